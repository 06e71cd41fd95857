//! How a row's group becomes its colour: one for each category, or a scale for a quantity.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use hotelling_analysis::words::counted;
use hotelling_analysis::{Findings, Row};
use hotelling_io::Decimal;
use hotelling_plot::{Color, Mark, Point, Symbol, number, shorten};

/// As many as there are pairs of a colour and a symbol; smaller groups share grey.
const MOST_GROUPS: usize = 12;
/// The shades of a scale, more than the eye tells apart in small dots.
const SHADES: f64 = 32.0;
/// The most ellipses that can be told apart, and the fewest rows that one is drawn around.
const MOST_ELLIPSES: usize = 6;
const FEWEST_IN_ELLIPSE: usize = 5;
/// The share of a Gaussian group that its ellipse holds.
pub const ELLIPSE_SHARE: f64 = 0.95;

/// Rows that are drawn alike.
pub struct Group<'a> {
    pub rows: Vec<&'a Row>,
    pub color: Color,
    pub symbol: Symbol,
    /// Its entry in the legend.
    pub name: Option<String>,
}

/// All rows by their look.
pub struct Groups<'a> {
    pub groups: Vec<Group<'a>>,
    /// The key to the colours, if they are a scale.
    pub scale: Option<Mark>,
}

impl<'a> Groups<'a> {
    pub fn of(findings: &Findings, rows: &[&'a Row]) -> Self {
        if rows.iter().all(|row| row.group.is_none()) {
            return Self { groups: vec![Group::new(rows.to_vec(), Color::BLUE)], scale: None };
        }
        let mut by_name: BTreeMap<&str, Vec<&Row>> = BTreeMap::new();
        for row in rows {
            by_name.entry(row.group.as_deref().unwrap_or("").trim()).or_default().push(row);
        }
        Self::by_quantity(findings, &by_name).unwrap_or_else(|| Self::by_category(by_name))
    }

    /// A few whole numbers are taken for the codes of categories.
    fn by_quantity(findings: &Findings, by_name: &BTreeMap<&str, Vec<&'a Row>>) -> Option<Self> {
        let mark = if findings.dialect.decimal == Decimal::Comma { "," } else { "." };
        let value =
            |name: &str| name.replace(mark, ".").parse().ok().filter(|x: &f64| x.is_finite());
        let (known, unknown): (Vec<_>, Vec<_>) =
            by_name.iter().partition(|(name, _)| value(name).is_some());
        let values = Vec::from_iter(known.iter().filter_map(|(name, _)| value(name)));
        let has_fractions = values.len() > 2 && values.iter().any(|value| value.fract() != 0.0);
        // Besides the empty cell, one text can stand for a gap.
        let words = unknown.iter().filter(|(name, _)| !name.is_empty()).count();
        if words > 1 || !(has_fractions || values.len() > MOST_GROUPS) {
            return None;
        }

        let (low, high) =
            (values.iter().copied().reduce(f64::min)?, values.iter().copied().reduce(f64::max)?);
        let shade = |((_, rows), value): (&(_, &Vec<&'a Row>), &f64)| {
            let share = (value / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0).max(f64::MIN_POSITIVE);
            Group::new(rows.to_vec(), Color::scale((share * SHADES).round() / SHADES))
        };
        let gaps = Vec::from_iter(unknown.into_iter().flat_map(|(_, rows)| rows).copied());
        let gaps = (!gaps.is_empty()).then(|| Group::grey(gaps, "no value".to_owned()));
        let name = findings.sample.group_name.clone().unwrap_or_default();
        Some(Self {
            groups: gaps.into_iter().chain(known.iter().zip(&values).map(shade)).collect(),
            scale: Some(Mark::scale_key(name, [low, high].map(number))),
        })
    }

    fn by_category(by_name: BTreeMap<&str, Vec<&'a Row>>) -> Self {
        let mut large = Vec::from_iter(by_name);
        let mut groups = Vec::new();
        if large.len() > MOST_GROUPS {
            large.sort_by_key(|(_, rows)| std::cmp::Reverse(rows.len()));
            let small = large.split_off(MOST_GROUPS - 1);
            let name = counted(small.len(), "other group");
            groups.push(Group::grey(small.into_iter().flat_map(|(_, rows)| rows).collect(), name));
        }
        // The shorter of two codes is the smaller, so that 2 comes before 10.
        let is_code = |name: &str| name.bytes().all(|byte| byte.is_ascii_digit());
        large.sort_by_key(|&(name, _)| (if is_code(name) { name.len() } else { usize::MAX }, name));
        groups.extend(large.into_iter().enumerate().map(|(index, (name, rows))| Group {
            rows,
            color: Color::series(index),
            symbol: Symbol::series(index),
            name: Some(if name.is_empty() { "(no group)".to_owned() } else { shorten(name, 22) }),
        }));
        Self { groups, scale: None }
    }

    /// An ellipse around each category that is large enough, if they are few.
    pub fn ellipses(&self, place: &dyn Fn(&Row) -> Option<Point>) -> Vec<Mark> {
        if self.scale.is_some() || !(2..=MOST_ELLIPSES).contains(&self.groups.len()) {
            return Vec::new();
        }
        let around = |group: &Group<'_>| {
            let points = Vec::from_iter(group.rows.iter().filter_map(|row| place(row)));
            let outline = (points.len() >= FEWEST_IN_ELLIPSE).then(|| ellipse(&points))?;
            Some(Mark::area(outline).color(group.color).opacity(0.08).size(1.0))
        };
        self.groups.iter().filter_map(around).collect()
    }
}

impl<'a> Group<'a> {
    pub fn dots(&self, points: impl IntoIterator<Item = Point>) -> Mark {
        Mark::dots(points).color(self.color).symbol(self.symbol)
    }

    fn new(rows: Vec<&'a Row>, color: Color) -> Self {
        Self { rows, color, symbol: Symbol::Circle, name: None }
    }

    fn grey(rows: Vec<&'a Row>, name: String) -> Self {
        Self { name: Some(name), ..Self::new(rows, Color::GREY.tint(0.7)) }
    }
}

/// The contour of the Gaussian with the points' mean and covariance L·Lᵀ: a circle, mapped by L.
fn ellipse(points: &[Point]) -> Vec<Point> {
    let count = points.len() as f64;
    let sum = |term: &dyn Fn(&Point) -> f64| points.iter().map(term).sum::<f64>();
    let (x0, y0) = (sum(&|p| p.0) / count, sum(&|p| p.1) / count);
    let moment =
        |term: &dyn Fn(f64, f64) -> f64| sum(&|p| term(p.0 - x0, p.1 - y0)) / (count - 1.0);
    let l11 = moment(&|x, _| x * x).sqrt();
    let l21 = if l11 > 0.0 { moment(&|x, y| x * y) / l11 } else { 0.0 };
    let l22 = (moment(&|_, y| y * y) - l21 * l21).max(0.0).sqrt();
    // In two dimensions, the squared radius of a standard Gaussian is exponential with mean 2.
    let radius = (-2.0 * (1.0 - ELLIPSE_SHARE).ln()).sqrt();
    let circle = (0..72).map(|step| (TAU * f64::from(step) / 72.0).sin_cos());
    circle.map(|(v, u)| (x0 + radius * l11 * u, y0 + radius * (l21 * u + l22 * v))).collect()
}

#[test]
fn an_ellipse_holds_its_share_of_a_gaussian_cloud() {
    // Box and Muller's map of evenly spread points.
    let points = Vec::from_iter((0..4000).map(|i| {
        let radius = (-2.0 * ((f64::from(i) + 0.5) / 4000.0).ln()).sqrt();
        let (u, v) = (radius * (2.4 * f64::from(i)).cos(), radius * (2.4 * f64::from(i)).sin());
        (5.0 + 3.0 * u, -2.0 * u + 0.5 * v)
    }));
    let outline = ellipse(&points);
    let is_inside = |&&(x, y): &&Point| {
        let sides = outline.iter().zip(outline.iter().cycle().skip(1));
        sides.into_iter().all(|(a, b)| (b.0 - a.0) * (y - a.1) >= (b.1 - a.1) * (x - a.0))
    };
    assert!((3760..3840).contains(&points.iter().filter(is_inside).count()));
}
