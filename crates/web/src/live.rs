//! A figure with the reader's settings, which are a list of numbers.

use hotelling_plot::{Picture, Point};
use serde_json::{Value, json};

use crate::Result;
use crate::figures::{Control, FIGURES, Figure, Frame, Plane, read_entry};

/// A figure as the reader has left it.
#[derive(Debug)]
pub struct Live {
    figure: &'static Figure,
    values: Vec<f64>,
    frame: Frame,
}

impl Live {
    /// The figure of that name, as the reader first sees it.
    ///
    /// # Errors
    /// If there is no such figure.
    pub fn new(name: &str) -> Result<Self> {
        let figure = FIGURES.iter().find(|figure| figure.name == name).ok_or("no such figure")?;
        let values = figure.start.to_vec();
        Ok(Self { figure, frame: (figure.draw)(&values)?, values })
    }

    /// Moves the control of the value at `index`, as far as that control goes.
    ///
    /// # Errors
    /// If no control has that index, or the figure cannot be computed. Nothing changes then.
    pub fn set(&mut self, index: usize, value: f64) -> Result<()> {
        let range = self.frame.controls.iter().find_map(|control| control.range_of(index));
        let (low, high) = range.ok_or("no such control")?;
        self.change(&[(index, value.clamp(low, high))])
    }

    /// Takes a matrix's entry as it was typed, and goes back to the first step.
    ///
    /// # Errors
    /// If no entry has that index, or the text cannot be taken as typed. Nothing changes then.
    pub fn enter(&mut self, index: usize, text: &str) -> Result<()> {
        let (mut changes, mut is_entry) = (vec![(index, read_entry(text)?)], false);
        for control in &self.frame.controls {
            match control {
                Control::Steps { index: step, .. } => changes.push((*step, 0.0)),
                Control::Matrix { indices, .. } => is_entry |= indices.concat().contains(&index),
                _ => {}
            }
        }
        if is_entry { self.change(&changes) } else { Err("no such entry".into()) }
    }

    /// Goes to an option of the presets at that place among the controls.
    ///
    /// # Errors
    /// If there is no such option, or the figure cannot be computed. Nothing changes then.
    pub fn pick(&mut self, control: usize, option: usize) -> Result<()> {
        let Some(Control::Presets { options, .. }) = self.frame.controls.get(control) else {
            return Err("no such control".into());
        };
        let values = options.get(option).ok_or("no such option")?.values.clone();
        self.restore(&values)
    }

    /// Moves a point to a place in its panel, in fractions of its width and height.
    ///
    /// # Errors
    /// If there is no such point, or the figure cannot be computed. Nothing changes then.
    pub fn drag(&mut self, point: usize, (across, down): Point) -> Result<()> {
        let plane = self.frame.plane.as_ref().filter(|plane| point < plane.names.len());
        let Plane { chart, panel, first, reach, grid, .. } = plane.ok_or("no such point")?;
        let panel = &self.frame.panels[*panel];
        let (x, y) = chart.point_at((across * panel.width(), down * panel.height()));
        let snap = |value: f64| grid.map_or(value, |lines| (value * lines).round() / lines);
        let [x, y] = [x, y].map(|coordinate| snap(coordinate).clamp(-reach, *reach));
        self.change(&[(first + 2 * point, x), (first + 2 * point + 1, y)])
    }

    /// Goes to the state that another copy of this figure has told in its [`view`](Self::view).
    ///
    /// # Errors
    /// If the number of values is not this figure's, or the figure cannot be computed.
    pub fn restore(&mut self, values: &[f64]) -> Result<()> {
        if values.len() != self.values.len() {
            return Err("these are the values of another figure".into());
        }
        self.change(&Vec::from_iter(values.iter().copied().enumerate()))
    }

    fn change(&mut self, changes: &[(usize, f64)]) -> Result<()> {
        let mut values = self.values.clone();
        for &(index, value) in changes {
            values[index] = Some(value).filter(|value| value.is_finite()).ok_or("not a number")?;
        }
        self.frame = (self.figure.draw)(&values)?;
        self.values = values;
        Ok(())
    }

    /// The main results, for tests to compare.
    pub fn numbers(&self) -> &[f64] {
        &self.frame.numbers
    }

    /// All that a page shows. `site/figure.js` describes its keys.
    pub fn view(&self) -> Value {
        let Frame { panels, caption, numbers, controls, .. } = &self.frame;
        json!({
            "prompt": self.figure.prompt,
            "panels": Vec::from_iter(panels.iter().map(Picture::to_svg)),
            "caption": caption,
            "controls": controls,
            "handles": self.handles(),
            "values": self.values,
            "numbers": numbers,
        })
    }

    /// Each point that can be dragged, with its place in the units of [`drag`](Self::drag).
    fn handles(&self) -> Vec<Value> {
        let Some(Plane { chart, panel, first, names, .. }) = &self.frame.plane else {
            return Vec::new();
        };
        let picture = &self.frame.panels[*panel];
        let handle = |(name, point): (&String, &[f64])| {
            let (x, y) = chart.pixel_of((point[0], point[1]))?;
            let place = (x / picture.width(), y / picture.height());
            Some(json!({ "name": name, "panel": panel, "place": place }))
        };
        names.iter().zip(self.values[*first..].chunks(2)).filter_map(handle).collect()
    }
}
