//! Numbers such as -999 that stand for a gap. Only the user can know, so each is a doubt.
//!
//! Such a code has a telling form, and lies far beyond all of a column's other values.

use std::collections::HashMap;

use hotelling_matrix::Real;

use crate::batch::Batch;
use crate::message::{counted, some_of};
use crate::ranges::Ranges;
use crate::{Doubt, Setting};

/// A column has no more kinds of gap than this.
const MOST_CODES: usize = 8;

/// What a column holds: the range of its ordinary values, and how often each code beyond it occurs.
#[derive(Clone)]
struct Values {
    from: f64,
    to: f64,
    codes: Vec<(f64, u64)>,
}

impl Values {
    fn see(&mut self, value: f64) {
        if !(value < self.from || value > self.to) {
            return;
        }
        if let Some((_, count)) = self.codes.iter_mut().find(|(code, _)| *code == value) {
            *count += 1;
        } else if !looks_like_code(value) {
            (self.from, self.to) = (self.from.min(value), self.to.max(value));
            self.codes.retain(|(code, _)| !(self.from..=self.to).contains(code));
        } else if self.codes.len() < MOST_CODES {
            self.codes.push((value, 1));
        }
    }

    /// Whether ordinary values of its sign come within two of the `digit`.
    fn reaches(&self, digit: f64) -> bool {
        (self.from - 2.0..=self.to + 2.0).contains(&digit) && (digit > 0.0 || self.from < 0.0)
    }

    /// The codes that are far from the ordinary values, each with its count. On a `scale` that many
    /// columns share, any repeated code off it is far.
    fn suspects(&self, is_scale: bool) -> impl Iterator<Item = (f64, u64)> {
        let Self { from, to, .. } = *self;
        self.codes.iter().copied().filter(move |&(code, count)| {
            let distance = (from - code).max(code - to) / (to - from);
            let is_impossible = code <= -9.0 && from >= 0.0;
            // 999 above 499 or 49.99 is a price.
            let is_price =
                code > 0.0 && to > 9.0 && (to % 100.0 == 99.0 || (to.fract() - 0.99).abs() < 1e-4);
            // 99 above 95 is a year or a percentage, and 9 is a code only beside single digits.
            let is_near = (0.9 * code..code).contains(&to) || (code == 9.0 && to > 9.0);
            let is_far = match (count, nines(code)) {
                (2.., _) => {
                    distance > 1.0 || is_impossible || (is_scale && distance * (to - from) > 1.0)
                }
                (_, 2..) => {
                    distance > if code < 0.0 { 2.0 } else { 10.0 }
                        || (is_impossible && distance > 0.1)
                }
                _ => false,
            };
            from < to && is_far && !is_near && !(is_price && distance < 10.0)
        })
    }
}

#[derive(Default)]
pub(super) struct CodeWatch {
    features: Vec<Values>,
}

impl CodeWatch {
    pub fn see<T: Real>(&mut self, batch: &mut Batch<T>) {
        let none = Values { from: f64::INFINITY, to: f64::NEG_INFINITY, codes: Vec::new() };
        self.features.resize(batch.features, none);
        let Ranges { lows, highs, .. } = batch.ranges().clone();
        for (feature, values) in self.features.iter_mut().enumerate() {
            let extremes = [lows[feature].to_f64(), highs[feature].to_f64()];
            if values.from <= extremes[0] && extremes[1] <= values.to {
                continue;
            }
            if extremes.into_iter().any(looks_like_code) {
                let column = batch.values[feature..].iter().step_by(batch.features);
                column.for_each(|value| values.see(value.to_f64()));
            } else if extremes[0] <= extremes[1] {
                extremes.into_iter().for_each(|value| values.see(value));
            }
        }
    }

    pub fn doubt(self, features: &[String]) -> Option<Doubt> {
        let (mut codes, mut columns, mut gaps, mut cells) = (Vec::new(), Vec::new(), Vec::new(), 0);
        let range = |values: &Values| [values.from, values.to].map(f64::to_bits);
        // A range that most columns share is the median of them all.
        let mut ranges = Vec::from_iter(self.features.iter().map(range));
        let middle = ranges.len().checked_sub(1)? / 2;
        let usual = *ranges.select_nth_unstable(middle).1;
        let is_shared = 2 * ranges.iter().filter(|&&it| it == usual).count() > ranges.len().max(5);
        // In a few rows of small numbers, some column of many has -9 or 9 at a distance by chance.
        let usual_digits = Vec::from_iter([-9.0, -1.0, 9.0].into_iter().filter(|&digit| {
            let reaching = self.features.iter().filter(|it| it.reaches(digit)).count();
            5 * reaching > features.len().max(10)
        }));
        let mut ordinary = HashMap::new();
        for (values, name) in self.features.iter().zip(features) {
            let is_scale = is_shared && range(values) == usual && values.to - values.from <= 6.0;
            for (code, count) in values.suspects(is_scale) {
                // Where 99 is also an age it must stay one, and among many columns it is often chance.
                let is_within = || self.features.iter().any(|it| (it.from..=it.to).contains(&code));
                let is_ordinary = *ordinary.entry(code.to_bits()).or_insert_with(is_within);
                let is_rare = count <= u64::from(features.len().ilog10());
                if (is_ordinary && code > 0.0 && is_rare)
                    || (count <= 3 && usual_digits.contains(&code))
                {
                    continue;
                }
                let is_single = f64::from(code as f32) == code && code.fract() != 0.0;
                let text = match code.abs() {
                    _ if is_single => (code as f32).to_string(),
                    ..1e15 => code.to_string(),
                    _ => format!("{code:e}"),
                };
                let is_own = is_ordinary && !name.contains(',');
                gaps.push(if is_own { format!("{name}={text}") } else { text.clone() });
                codes.push(text);
                columns.push(name);
                cells += count;
            }
        }
        for list in [&mut codes, &mut gaps] {
            list.sort();
            list.dedup();
        }
        columns.dedup();
        let (codes, columns) = (codes.join(" or "), some_of(columns));
        let evidence = format!(
            "{codes} lies far from the other values of {columns}, in {}",
            counted(cells, "cell")
        );
        let doubt = Doubt::new(evidence).or("if it marks a gap", Setting::Gaps.to(gaps.join(",")));
        (cells > 0).then(|| doubt.or_as_is("if it is a measurement"))
    }
}

/// 9, -999.9, 998 or -888; a round negative number such as -1 or -200; or the fill value of a format.
fn looks_like_code(value: f64) -> bool {
    // Well logs' own, the ends of 16-bit and 32-bit integers, and about where netCDF's begin.
    const FILLS: [f64; 6] = [-999.25, -32768.0, -32767.0, 32767.0, 65535.0, -2147483648.0];
    if value.abs() < 9.0 {
        return value == -1.0;
    }
    let is_fill = FILLS.contains(&value) || (1e20..f64::INFINITY).contains(&value.abs());
    let is_round = (-1e6..0.0).contains(&value) && value % 100.0 == 0.0;
    // Surveys count down from 99 or 999 for further kinds of gap, or use 77 and 888.
    let is_sibling = [1.0, 2.0, 3.0].into_iter().any(|step| nines(value.abs() + step) >= 2)
        || [6.0, 7.0, 8.0].into_iter().any(|digit| nines(value * 9.0 / digit) >= 2);
    is_fill
        || is_round
        || (value.fract() == 0.0 && is_sibling)
        || value == 9.0
        || nines(value) >= if value < 0.0 { 1 } else { 2 }
}

/// The number of nines before the point, if the value has no other digit.
fn nines(value: f64) -> usize {
    let is_near = |nines: f64| {
        let forms = [0.0, 0.9, 0.99, 0.999].map(|part| (nines + part) as f32);
        value.abs() < nines + 1.0 && forms.contains(&(value.abs() as f32))
    };
    let all = [9.0, 99.0, 999.0, 9999.0, 99_999.0, 999_999.0, 9_999_999.0];
    if value.abs() < 9.0 {
        0
    } else {
        all.into_iter().position(is_near).map_or(0, |index| index + 1)
    }
}
