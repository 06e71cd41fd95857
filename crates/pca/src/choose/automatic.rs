//! Advice on k: ask each rule, and believe only those whose assumptions the table meets.
//!
//! A rule always gives a number, also where its picture of the noise is wrong. What it drops tells
//! whether to believe it. A rule that fits can still miss a weak component, but seldom invents one,
//! so the one that finds most is taken.

use alloc::vec::Vec;

use super::{Keep, Scree, Verdict};

/// Variances that differ by less than this share are equal, as in a correlation matrix.
const EQUAL: f64 = 1e-3;
/// With more columns than this, parallel analysis takes far longer than the fit, and the
/// eigenvalues are enough to measure the noise.
const FEW_COLUMNS: usize = 100;
/// Correlated noise beats unrelated columns too. Parallel analysis then cuts where the eigenvalues
/// lie close together, and seldom where one is this many times the next.
const STEP: f64 = 1.3;
/// Among smoothly falling eigenvalues, one is seldom this many times the next.
const GAP: f64 = 2.5;
/// Hardly ever is it this many times.
const CLIFF: f64 = 100.0;
/// The smallest eigenvalues of noise in a square table lie that far apart, up to about so many.
const STRAGGLERS: usize = 12;
/// If under one eigenvalue in so many is dropped, those are columns that repeat others, not noise.
const NOISE_SHARE: usize = 5;

impl Scree {
    /// The rule that finds most among those that fit, and the first of them at a tie.
    pub(super) fn advice(&self) -> Option<(Keep, Verdict)> {
        self.require_all().ok()?;
        let values = self.positive_values();
        let (n, d) = (values.len(), self.variances.len());
        let falls_after = |k: usize, by: f64| k > 0 && k < n && values[k - 1] >= by * values[k];
        // A table without noise drops to rounding at once, and smooth curves fade into it.
        let rank = values.partition_point(|&value| value > self.rounding);
        if rank < n && !falls_after(rank, CLIFF) {
            return None;
        }
        let are_equal = self.variances.iter().all(|v| (v / self.variances[0] - 1.0).abs() < EQUAL);
        let is_clear = |k: usize| {
            falls_after(k, GAP) && NOISE_SHARE * (n - k) >= n && self.drops_white_noise(k)
        };
        let ask = |rule: Keep, fits: &dyn Fn(usize) -> bool| {
            let verdict = rule.verdict(self, self.order, 0).ok()?;
            (fits(verdict.count) && !self.drops_a_gap(verdict.count)).then_some((rule, verdict))
        };

        let mut answers = Vec::new();
        if are_equal && d == self.order && d <= FEW_COLUMNS {
            answers.extend(ask(Keep::Parallel, &|k| k == 0 || falls_after(k, STEP)));
        }
        answers.extend(ask(Keep::GavishDonoho, &|k| self.drops_white_noise(k)));
        // If nothing stands out, smooth curves cannot be told from correlated noise.
        answers.extend(ask(Keep::ScreeNot, &|k| k > 0));
        if (1..n).any(is_clear) {
            answers.extend(ask(Keep::Minka, &is_clear));
        }
        answers.into_iter().rev().max_by_key(|(_, verdict)| verdict.count)
    }

    /// Whether some eigenvalues after the first k stand well above the rest, as no noise does.
    pub(super) fn drops_a_gap(&self, k: usize) -> bool {
        let values = self.positive_values();
        let last = (values.len() / 2).max(values.len().saturating_sub(STRAGGLERS));
        values.windows(2).take(last).skip(k).any(|pair| pair[0] >= GAP * pair[1])
    }
}
