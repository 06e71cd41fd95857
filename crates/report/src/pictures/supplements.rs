//! Supplementary columns in the pictures: a number as an arrow, and a category as the centroids
//! of its groups.

use hotelling_analysis::words::counted;
use hotelling_analysis::{Findings, Standing};
use hotelling_plot::{Color, Mark, Point, Symbol, shorten};

use super::layout::{NAME_LENGTH, largest_first};

/// As many as can be named legibly, and as many characters in a name.
const MOST_ARROWS: usize = 12;
const MOST_CENTROIDS: usize = 24;
const LABEL_LENGTH: usize = 20;

/// What a picture gains.
#[derive(Default)]
pub struct Overlay {
    pub marks: Vec<Mark>,
    /// A sentence that says so if some are left out, and otherwise nothing.
    pub note: String,
}

/// A dashed arrow for each column of numbers, to its correlations with the components on the axes.
pub fn arrows(findings: &Findings) -> Overlay {
    let tips = findings.supplements.iter().filter_map(|it| match &it.standing {
        Standing::Correlations(values) => Some((&it.name, in_plane(findings, values)?)),
        Standing::Centroids(_) => None,
    });
    let tips = Vec::from_iter(tips.filter(|&(_, tip)| tip != (0.0, 0.0)));
    let longest = largest_first(tips.len(), &|index| tips[index].1.0.hypot(tips[index].1.1));
    let mut marks = Vec::new();
    for (name, tip) in longest.into_iter().take(MOST_ARROWS).map(|index| tips[index]) {
        let arrow = Mark::arrow((0.0, 0.0), tip).size(1.75).dashed().color(Color::RED);
        let arrow = if marks.is_empty() { arrow.named("supplementary") } else { arrow };
        marks.push(arrow.hints([shorten(name, NAME_LENGTH)]));
        marks.push(Mark::label(tip, shorten(name, LABEL_LENGTH)).color(Color::RED));
    }
    Overlay { marks, note: note(MOST_ARROWS, "longest", tips.len(), "supplementary arrow") }
}

/// A named diamond at the mean scores of each group of each category.
pub fn centroids(findings: &Findings, color: Color) -> Overlay {
    let (groups, note) = largest_groups(findings);
    let placed = groups.iter().filter_map(|it| Some((in_plane(findings, it.scores)?, it)));
    let (points, groups): (Vec<Point>, Vec<&Group<'_>>) = placed.unzip();
    if points.is_empty() {
        return Overlay::default();
    }
    let diamonds = Mark::dots(points.clone()).symbol(Symbol::Diamond).size(5.5).opacity(0.85);
    let diamonds = diamonds.hints(groups.iter().map(|it| it.hint.clone()));
    let labels = points.iter().zip(groups).map(|(&at, it)| Mark::label(at, &it.label));
    let marks = [diamonds.named("mean of a supplementary group")].into_iter().chain(labels);
    let marks = marks.map(|mark| mark.color(color)).collect();
    Overlay { marks, note }
}

/// The same for a single score, as level lines that are named at `across`.
pub fn levels(findings: &Findings, across: f64) -> Overlay {
    let (groups, note) = largest_groups(findings);
    let level = |group: &Group<'_>| {
        let &score = group.scores.first()?;
        Some([Mark::horizontal(score).dashed(), Mark::label((across, score), &group.label)])
    };
    Overlay { marks: groups.iter().filter_map(level).flatten().collect(), note }
}

struct Group<'a> {
    label: String,
    hint: String,
    scores: &'a [f64],
}

/// The categories take turns to name their largest groups, so that each is represented.
fn largest_groups(findings: &Findings) -> (Vec<Group<'_>>, String) {
    let mut all = Vec::new();
    for supplement in &findings.supplements {
        if let Standing::Centroids(groups) = &supplement.standing {
            all.extend(groups.iter().enumerate().map(|(rank, it)| (rank, &supplement.name, it)));
        }
    }
    all.sort_by_key(|&(rank, ..)| rank);
    let note = note(MOST_CENTROIDS, "largest", all.len(), "supplementary group");
    all.truncate(MOST_CENTROIDS);
    let groups = all.iter().map(|&(_, column, (name, scores))| {
        let whole = format!("{}: {}", shorten(column, LABEL_LENGTH), shorten(name, LABEL_LENGTH));
        // "yes" alone does not tell of which question.
        let is_shared = all.iter().any(|other| other.1 != column && other.2.0 == *name);
        let label = if is_shared { whole.clone() } else { shorten(name, LABEL_LENGTH) };
        Group { label, hint: whole, scores }
    });
    (groups.collect(), note)
}

fn in_plane(findings: &Findings, values: &[f64]) -> Option<Point> {
    let [across, up] = findings.axes();
    Some((*values.get(across)?, *values.get(up)?))
}

fn note(most: usize, which: &str, count: usize, noun: &str) -> String {
    if count > most {
        format!("The {most} {which} of {} are drawn.", counted(count, noun))
    } else {
        String::new()
    }
}
