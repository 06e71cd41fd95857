//! A matrix as a grid of shaded cells.

use std::ops::Range;

use hotelling_matrix::Matrix;

use crate::canvas::{Canvas, MARGIN, TEXT};
use crate::element::{Align, Area, Pen};
use crate::heading::Heading;
use crate::picture::Narrow;
use crate::{Color, Picture, text};

/// How a cell's value becomes its colour: blue if positive, orange if negative, white at zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shading {
    /// The colour is full at the largest magnitude in the matrix.
    Own,
    /// The colour is full at this magnitude, so that several maps can be compared.
    FullAt(f64),
}

/// A small matrix as a grid of shaded cells, each with its value. An exact zero is a dot.
///
/// ```
/// use hotelling_matrix::Matrix;
/// use hotelling_plot::HeatMap;
///
/// let loadings = Matrix::from_vec(vec![0.6, -0.8, 0.8, 0.6], 2, 2)?;
/// let picture = HeatMap::new(loadings).names(["height", "weight"], ["PC1", "PC2"]).draw();
/// assert!(picture.to_svg().contains("−0.80"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct HeatMap {
    heading: Heading,
    values: Matrix<f64>,
    row_names: Vec<String>,
    column_names: Vec<String>,
    shading: Shading,
    cell_text: Option<fn(f64) -> String>,
    outlined: Vec<(usize, usize)>,
    width: f64,
    row_height: f64,
}

impl Narrow for HeatMap {
    fn narrowed(&self, width: f64) -> Picture {
        /// The room for a number such as −0.25, in pixels.
        const NUMBER: f64 = 42.0;
        let map = self.clone().size(width, self.row_height);
        let columns = self.values.columns();
        let names = self.column_names.iter().map(|name| text::width(name, TEXT) + 6.0);
        let needed = names.fold(NUMBER, f64::max);
        // A map without names, or whose cells never had room for numbers, is meant to be seen whole.
        let is_table = !self.column_names.is_empty() && self.room() >= NUMBER * columns as f64;
        if !is_table || map.room() >= needed * columns as f64 {
            return map.draw();
        }
        let blocks = columns.div_ceil(((map.room() / needed) as usize).max(1));
        let block =
            |index: usize| map.block(index * columns / blocks..(index + 1) * columns / blocks);
        Picture::grid(1, (0..blocks).map(|index| block(index).draw()))
    }
}

impl HeatMap {
    /// A map of `values`, 720 pixels wide.
    pub fn new(values: Matrix<f64>) -> Self {
        Self {
            heading: Heading::default(),
            values,
            row_names: Vec::new(),
            column_names: Vec::new(),
            shading: Shading::Own,
            cell_text: None,
            outlined: Vec::new(),
            width: 720.0,
            row_height: 24.0,
        }
    }

    /// Sets the title.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.heading.title = title.into();
        self
    }

    /// Sets a sentence or two under the title.
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.heading.note = note.into();
        self
    }

    /// Names the rows and the columns.
    pub fn names(
        mut self,
        rows: impl IntoIterator<Item = impl Into<String>>,
        columns: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        self.row_names = rows.into_iter().map(Into::into).take(self.values.rows()).collect();
        self.column_names =
            columns.into_iter().map(Into::into).take(self.values.columns()).collect();
        self
    }

    /// Sets the scale of the colours.
    pub fn shading(mut self, shading: Shading) -> Self {
        self.shading = shading;
        self
    }

    /// Sets how a value is written. At first, the scale of the colours decides its decimals.
    pub fn cell_text(mut self, write: fn(f64) -> String) -> Self {
        self.cell_text = Some(write);
        self
    }

    /// Draws a box round each of these cells, given by row and column.
    pub fn outline(mut self, cells: impl IntoIterator<Item = (usize, usize)>) -> Self {
        self.outlined = cells.into_iter().collect();
        self
    }

    /// Sets the width of the picture and the height of a row, in pixels.
    pub fn size(mut self, width: f64, row_height: f64) -> Self {
        (self.width, self.row_height) = (width, row_height);
        self
    }

    /// Draws the map.
    pub fn draw(&self) -> Picture {
        let mut canvas = Canvas::default();
        let (rows, columns) = (self.values.rows(), self.values.columns());
        let names_height = if self.column_names.is_empty() { 0.0 } else { 20.0 };
        let top = self.heading.write(&mut canvas, self.width, &[]) + names_height;
        let (row_names, left) = (self.fitted_row_names(), self.width - MARGIN - self.room());
        let width = (self.room() / columns as f64).floor().min(110.0);
        let height = self.row_height;
        let cell = |i: usize, j: usize| Area {
            left: left + j as f64 * width,
            top: top + i as f64 * height,
            width,
            height,
        };

        for (i, name) in row_names.iter().enumerate() {
            canvas.text((left - 8.0, cell(i, 0).centre().1), name, TEXT, Align::Right, Color::INK);
        }
        for (j, name) in self.column_names.iter().enumerate() {
            let at = (cell(0, j).centre().0, top - 11.0);
            canvas.text(at, &text::fit(name, TEXT, width), TEXT, Align::Centre, Color::INK);
        }
        let full = self.full_magnitude();
        for (i, j) in (0..rows).flat_map(|i| (0..columns).map(move |j| (i, j))) {
            draw_cell(&mut canvas, cell(i, j), self.values[(i, j)], full, self.cell_text);
        }
        let whole = Area { left, top, width: columns as f64 * width, height: rows as f64 * height };
        canvas.outline(&whole.corners(), Pen::solid(Color::GREY, 1.0));
        for &(i, j) in &self.outlined {
            canvas.outline(&cell(i, j).corners(), Pen::solid(Color::INK, 3.0));
        }
        Picture::new(canvas, self.width, whole.bottom() + MARGIN).drawn_from(self.clone())
    }

    fn fitted_row_names(&self) -> Vec<String> {
        self.row_names.iter().map(|name| text::fit(name, TEXT, 0.33 * self.width)).collect()
    }

    /// The width that is left for the cells.
    fn room(&self) -> f64 {
        let widths = self.fitted_row_names().into_iter().map(|name| text::width(&name, TEXT) + 8.0);
        self.width - MARGIN - (MARGIN + widths.fold(0.0, f64::max)).round()
    }

    /// Some columns as a map of their own, in the same colours. Only the first has the heading.
    fn block(&self, columns: Range<usize>) -> Self {
        let Range { start, end } = columns;
        let outlined = self.outlined.iter().filter(|(_, j)| columns.contains(j));
        Self {
            heading: if start == 0 { self.heading.clone() } else { Heading::default() },
            values: Matrix::from_fn(self.values.rows(), end - start, |i, j| {
                self.values[(i, start + j)]
            }),
            column_names: self.column_names.iter().take(end).skip(start).cloned().collect(),
            shading: Shading::FullAt(self.full_magnitude()),
            outlined: outlined.map(|&(i, j)| (i, j - start)).collect(),
            ..self.clone()
        }
    }

    fn full_magnitude(&self) -> f64 {
        let magnitudes = self.values.as_slice().iter().map(|value| value.abs());
        match self.shading {
            Shading::Own => magnitudes.filter(|value| value.is_finite()).fold(0.0, f64::max),
            Shading::FullAt(magnitude) => magnitude,
        }
    }
}

fn draw_cell(
    canvas: &mut Canvas,
    cell: Area,
    value: f64,
    full: f64,
    write: Option<fn(f64) -> String>,
) {
    if value == 0.0 {
        return canvas.disc(cell.centre(), 1.5, Color::GREY, 1.0);
    }
    if !value.is_finite() {
        return;
    }
    let hue = if value > 0.0 { Color::BLUE } else { Color::RED };
    let color = hue.tint((value.abs() / full).min(1.0));
    canvas.rectangle(cell, color);

    let content = match (write, full) {
        (Some(write), _) => write(value),
        (None, 0.1..3.0) => text::fixed(value, 2),
        (None, 0.01..0.1) => text::fixed(value, 3),
        (None, 3.0..100.0) => text::fixed(value, 1),
        (None, _) => text::number(value),
    };
    let fits = |&size: &f64| text::width(&content, size) < cell.width;
    if let Some(size) = [12.0, 11.0, 10.0].into_iter().find(fits) {
        canvas.text(cell.centre(), &content, size, Align::Centre, color.contrasting());
    }
}
