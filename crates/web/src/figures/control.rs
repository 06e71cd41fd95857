//! The controls that a page builds for a figure. Most change the figure's value at their `index`.

use serde::Serialize;

#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Control {
    /// `shown` is the value in words.
    Slider {
        label: &'static str,
        index: usize,
        min: f64,
        max: f64,
        step: f64,
        shown: String,
    },
    /// A count from 0 to `max`, with buttons to go back, go on, and play at a rate a second.
    Steps {
        label: &'static str,
        index: usize,
        max: usize,
        rate: u32,
    },
    Choice {
        label: &'static str,
        index: usize,
        options: &'static [&'static str],
    },
    /// A choice that replaces all the values. `chosen` is the option that they now fit, if any.
    Presets {
        label: &'static str,
        options: Vec<Preset>,
        chosen: Option<usize>,
    },
    /// A grid of numbers. Cells with the same index hold the same number.
    Matrix {
        label: &'static str,
        indices: Vec<Vec<usize>>,
    },
}

#[derive(Debug, Serialize)]
pub struct Preset {
    pub name: String,
    #[serde(skip)]
    pub values: Vec<f64>,
}

impl Control {
    /// The least and the greatest value that this control gives to `wanted`, if it has such limits.
    pub fn range_of(&self, wanted: usize) -> Option<(f64, f64)> {
        match self {
            Self::Slider { index, min, max, .. } => (*index == wanted).then_some((*min, *max)),
            Self::Steps { index, max, .. } => (*index == wanted).then_some((0.0, *max as f64)),
            Self::Choice { index, options, .. } => {
                (*index == wanted).then_some((0.0, options.len() as f64 - 1.0))
            }
            Self::Presets { .. } | Self::Matrix { .. } => None,
        }
    }
}
