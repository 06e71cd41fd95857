//! The scree plot: each component's share of the variance, over their running total.

use hotelling_analysis::Findings;
use hotelling_plot::{Axis, Chart, Color, Mark, Picture};

use super::layout::{Plot, STACK_MARGIN, WIDTH, drawn_shares};
use crate::components::{advice, count_of};

/// The bars shown, unless the suggestion lies further out.
const USUAL_BARS: usize = 30;
/// More bars than this would be under two pixels wide.
const MOST_BARS: usize = 200;

pub fn plot(findings: &Findings) -> Option<Plot> {
    let suggested = findings.suggestion.and_then(|suggestion| suggestion.components);
    // A rule that was asked for has a threshold, and its count is that of the kept components.
    let cut = suggested.unwrap_or(if findings.thresholds.is_empty() { 0 } else { findings.kept });
    let wanted = cut.saturating_add(5).clamp(USUAL_BARS, MOST_BARS);
    // A rotation shares out the kept variance anew, and leaves the dropped components as they are.
    let (unrotated, mut all) = (findings.shares_of(&findings.variances), drawn_shares(findings));
    all.extend(unrotated.iter().skip(all.len()).filter(|_| !findings.has_codes));
    let shares = &all[..wanted.min(all.len())];
    if shares.is_empty() {
        return None;
    }
    let in_percent = |(index, share): (usize, f64)| (index as f64 + 1.0, 100.0 * share);

    let (kept, dropped) = (Color::BLUE, Color::GREY.tint(0.7));
    let passed = if findings.none_passed.is_some() { 0 } else { findings.kept };
    let mut marks = Vec::new();
    marks.extend((passed > 0).then(|| Mark::area([]).color(kept).named("kept")));
    marks.extend((passed < shares.len()).then(|| Mark::area([]).color(dropped).named("dropped")));
    for (index, &share) in shares.iter().enumerate() {
        let (x, height) = in_percent((index, share));
        let color = if index < passed { kept } else { dropped };
        marks.push(Mark::rectangle((x - 0.4, 0.0), (x + 0.4, height)).color(color));
    }
    if let Some([low, high]) = findings.shown_intervals() {
        let ends = low.shares.iter().zip(&high.shares).take(shares.len()).enumerate();
        marks.extend(ends.map(|(index, (&low, &high))| {
            let line = Mark::line([low, high].map(|share| in_percent((index, share)))).size(2.0);
            if index == 0 { line.named("95% interval") } else { line }
        }));
    }
    let points = |shares: &[f64], count: usize| {
        Vec::from_iter(shares.iter().copied().take(count).enumerate().map(in_percent))
    };
    if findings.is_rotated {
        let before = points(&unrotated, findings.kept.min(shares.len()));
        marks.push(Mark::dots(before).size(3.0).color(Color::ORANGE).named("before rotation"));
    }
    let threshold = points(&findings.shares_of(&findings.thresholds), shares.len());
    if threshold.len() > 1 {
        marks.push(Mark::line(threshold).size(1.5).named("the rule's threshold"));
    }
    if let Some(count) = suggested.filter(|&count| count <= shares.len()) {
        let line = Mark::vertical(count as f64 + 0.5).color(Color::RED).size(2.0).dashed();
        marks.push(line.named(format!("suggested: {count}")));
    }

    let mut note = String::new();
    if shares.len() < all.len() {
        note = format!("The first {} of {}.", shares.len(), count_of(findings, all.len()));
    }
    let panel = |across: &str, up: &str, height: f64| {
        let x = Axis::whole(across).range(0.3, shares.len() as f64 + 0.7);
        Chart::new(x, Axis::linear(up).including(0.0)).size(WIDTH, height).left_margin(STACK_MARGIN)
    };
    let noun = findings.noun();
    let bars = panel("", "share of the variance (%)", 220.0).title(format!("Variance by {noun}"));
    // The running total has an axis of its own, on which it cannot flatten the bars.
    let running = (1..=shares.len()).map(|count| shares[..count].iter().sum::<f64>());
    let running = Vec::from_iter(running.enumerate().map(in_percent));
    let hints = running.iter().map(|(k, total)| format!("first {k}: {total:.1}%"));
    let total = panel(noun, "together (%)", 95.0)
        .mark(Mark::line(running.clone()).size(1.5))
        .mark(Mark::dots(running.clone()).size(2.5).hints(hints));
    let picture = Picture::grid(1, [bars.note(note).marks(marks).draw(), total.draw()]);

    let mut caption = format!(
        "Each bar is the share of the whole variance that one {noun} carries, and the curve below \
         adds them up."
    );
    if findings.is_rotated && !findings.thresholds.is_empty() {
        caption += " The rule judges the shares before rotation.";
    }
    caption.extend(advice(findings).map(|sentence| format!(" {sentence}")));
    Some(Plot { name: "scree", caption, picture })
}
