//! What is said of one row.

/// How one row stands to the model.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// Its T² and its SPE.
    pub statistics: [f64; 2],
    /// Whether each is above its limit.
    pub is_beyond: [bool; 2],
    /// Whether it moves one of the [watched constants](super::Monitor::watched_constants).
    pub moves_constant: bool,
    /// That feature, or else the one whose correction would make the row most ordinary.
    pub blame: usize,
}

impl Verdict {
    /// Whether anything is wrong with the row.
    pub fn is_alarm(&self) -> bool {
        self.is_beyond != [false; 2] || self.moves_constant
    }
}

/// Is given a statistic that is beyond its limit, 0 for T² or 1 for SPE, and each feature's part.
pub(super) type Explainer<'a> = &'a mut dyn FnMut(usize, &[f64]);

/// The index of the first of the largest parts.
pub(super) fn largest(parts: impl Iterator<Item = f64>) -> usize {
    let larger = |best: (usize, f64), next: (usize, f64)| if next.1 > best.1 { next } else { best };
    parts.enumerate().fold((0, f64::NEG_INFINITY), larger).0
}
