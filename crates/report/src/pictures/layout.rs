//! What the pictures share: their size, and the names of their axes and columns.

use hotelling_analysis::Findings;
use hotelling_analysis::words::percent;
use hotelling_plot::{Picture, shorten};

/// The size of the charts, in pixels: two fit a laptop, and one stays legible on a phone.
pub const WIDTH: f64 = 480.0;
pub const HEIGHT: f64 = 360.0;
/// The size of the charts that take a whole line of the page.
pub const WIDE: f64 = 2.0 * WIDTH;
pub const WIDE_HEIGHT: f64 = 300.0;
/// The height of charts that stand above each other, and the room for their upright axes.
pub const PANEL_HEIGHT: f64 = 130.0;
pub const STACK_MARGIN: f64 = 84.0;
/// The most characters of a name that are shown.
pub const NAME_LENGTH: usize = 40;

/// One picture of a report.
#[derive(Debug)]
pub struct Plot {
    /// A name for its file, such as `scree` or `biplot`.
    pub name: &'static str,
    /// How to read it.
    pub caption: String,
    /// The picture.
    pub picture: Picture,
}

/// The shares of the variance, if the scores lie along the components.
pub fn drawn_shares(findings: &Findings) -> Vec<f64> {
    if findings.has_codes { Vec::new() } else { findings.shares() }
}

/// The first `count` components, and those on the axes.
pub fn leading_and_axes(findings: &Findings, count: usize) -> Vec<usize> {
    (0..findings.kept).filter(|index| *index < count || findings.axes().contains(index)).collect()
}

/// The component's name, with its share where that is known.
pub fn axis_label(findings: &Findings, index: usize) -> String {
    let name = findings.component_name(index);
    match drawn_shares(findings).get(index) {
        Some(&share) => format!("{name} ({} of the variance)", percent(share, 1)),
        None => name,
    }
}

pub fn feature_name(findings: &Findings, index: usize) -> String {
    shorten(&findings.weighted_names()[index], NAME_LENGTH)
}

/// The indices below `count`, from the largest `size` to the smallest. NaN counts as least.
pub fn largest_first(count: usize, size: &dyn Fn(usize) -> f64) -> Vec<usize> {
    let sizes: Vec<f64> = (0..count).map(|index| size(index).max(f64::NEG_INFINITY)).collect();
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by(|&a, &b| sizes[b].total_cmp(&sizes[a]));
    order
}

/// If some of `names` are over `limit` characters, drops the ending and then the beginning that all
/// of them share, so that shortening does not make them alike. Numbers and words stay whole.
pub fn without_shared_ends(mut names: Vec<String>, limit: usize) -> Vec<String> {
    let is_long =
        |names: &[String]| names.len() > 1 && names.iter().any(|name| name.chars().count() > limit);
    let breaks = |name: &str| -> Vec<usize> {
        name.match_indices([' ', '_', '-', '.', '/', ':']).map(|(at, _)| at).collect()
    };
    if is_long(&names) {
        let mut endings = breaks(&names[0]).into_iter().map(|at| &names[0][at..]);
        let shared = endings.find(|ending| names.iter().all(|name| name.ends_with(ending)));
        if let Some(length) = shared.map(str::len) {
            names.iter_mut().for_each(|name| name.replace_range(name.len() - length.., "…"));
        }
    }
    if is_long(&names) {
        let mut beginnings = breaks(&names[0]).into_iter().rev().map(|at| &names[0][..=at]);
        let shared = beginnings.find(|start| names.iter().all(|name| name.starts_with(start)));
        if let Some(length) = shared.map(str::len) {
            names.iter_mut().for_each(|name| name.replace_range(..length, "…"));
        }
    }
    names
}
