//! The figures, one to a file, and the little that they share.

mod autoencoder_angle;
mod autoencoder_curve;
mod boston_loadings;
mod boston_scatter;
mod boston_variance;
mod boston_violin;
mod centering;
mod graded_columns;
mod hair_and_eyes;
mod held_out_cells;
mod householder_steps;
mod mirror;
mod noise_spectrum;
mod noisy_feature;
mod penguins;
mod penguins_biplot;
mod penguins_circle;
mod penguins_held_out;
mod penguins_scores;
mod penguins_scree;
mod penguins_whitened;
mod photograph;
mod product_tiles;
mod ql_convergence;
mod randomized_sweeps;
mod reconstruction_error;
mod robust_outliers;
mod secular_equation;
mod solver_digits;
mod sparse_variance;
mod temperatures;
mod three_iterations;
mod two_lines;
mod two_rings;
mod two_ways_out;
mod variance_digits;
mod varimax_turn;
mod weather_parallel;

use std::f64::consts::PI;
use std::iter::zip;
use std::ops::ControlFlow;

use anyhow::{Context, Result, anyhow};
use hotelling::eigen::SymmetricEigen;
use hotelling::prelude::*;
use hotelling_matrix::Random;
use hotelling_plot::{Axis, Chart, Color, Mark, Picture, Point, Symbol};

use super::data::{Data, standardized_pca};

#[derive(Debug)]
pub struct Figure {
    pub file: &'static str,
    draw: fn(&Data) -> Result<Picture>,
}

pub const FIGURES: &[Figure] = &[
    Figure { file: "temperatures.svg", draw: temperatures::draw },
    Figure { file: "reconstruction-error.svg", draw: reconstruction_error::draw },
    Figure { file: "photograph.png", draw: photograph::draw },
    Figure { file: "two-lines.svg", draw: two_lines::draw },
    Figure { file: "centering.svg", draw: centering::draw },
    Figure { file: "boston-loadings.svg", draw: boston_loadings::draw },
    Figure { file: "boston-variance.svg", draw: boston_variance::draw },
    Figure { file: "boston-violin.svg", draw: boston_violin::draw },
    Figure { file: "boston-scatter.svg", draw: boston_scatter::draw },
    Figure { file: "penguins-scree.svg", draw: penguins_scree::draw },
    Figure { file: "penguins-scores.svg", draw: penguins_scores::draw },
    Figure { file: "penguins-biplot.svg", draw: penguins_biplot::draw },
    Figure { file: "penguins-circle.svg", draw: penguins_circle::draw },
    Figure { file: "penguins-whitened.svg", draw: penguins_whitened::draw },
    Figure { file: "penguins-held-out.svg", draw: penguins_held_out::draw },
    Figure { file: "variance-digits.svg", draw: variance_digits::draw },
    Figure { file: "mirror.svg", draw: mirror::draw },
    Figure { file: "three-iterations.svg", draw: three_iterations::draw },
    Figure { file: "noise-spectrum.svg", draw: noise_spectrum::draw },
    Figure { file: "weather-parallel.svg", draw: weather_parallel::draw },
    Figure { file: "held-out-cells.svg", draw: held_out_cells::draw },
    Figure { file: "varimax-turn.svg", draw: varimax_turn::draw },
    Figure { file: "two-ways-out.svg", draw: two_ways_out::draw },
    Figure { file: "householder-steps.svg", draw: householder_steps::draw },
    Figure { file: "ql-convergence.svg", draw: ql_convergence::draw },
    Figure { file: "secular-equation.svg", draw: secular_equation::draw },
    Figure { file: "solver-digits.svg", draw: solver_digits::draw },
    Figure { file: "product-tiles.svg", draw: product_tiles::draw },
    Figure { file: "sparse-variance.svg", draw: sparse_variance::draw },
    Figure { file: "robust-outliers.svg", draw: robust_outliers::draw },
    Figure { file: "autoencoder-angle.svg", draw: autoencoder_angle::draw },
    Figure { file: "autoencoder-curve.svg", draw: autoencoder_curve::draw },
    Figure { file: "graded-columns.svg", draw: graded_columns::draw },
    Figure { file: "randomized-sweeps.svg", draw: randomized_sweeps::draw },
    Figure { file: "noisy-feature.svg", draw: noisy_feature::draw },
    Figure { file: "two-rings.svg", draw: two_rings::draw },
    Figure { file: "hair-and-eyes.svg", draw: hair_and_eyes::draw },
    Figure { file: "turning-line.svg", draw: |_| still("turning-line") },
    Figure { file: "ellipse.svg", draw: |_| still("ellipse") },
    Figure { file: "eigen-steps.svg", draw: |_| still("eigen-steps") },
    Figure { file: "power-lanczos.svg", draw: |_| still("power-lanczos") },
    Figure { file: "ppca-noise.svg", draw: |_| still("ppca-noise") },
    Figure { file: "sparse-penalty.svg", draw: |_| still("sparse-penalty") },
    Figure { file: "one-outlier.svg", draw: |_| still("one-outlier") },
    Figure { file: "descent.svg", draw: |_| still("descent") },
];

impl Figure {
    pub fn name(&self) -> &'static str {
        self.file.split_once('.').map_or(self.file, |(name, _)| name)
    }

    /// The contents of the figure's file, and of its form for a phone.
    pub fn render(&self, data: &Data) -> Result<[Vec<u8>; 2]> {
        let is_png = self.file.ends_with(".png");
        let bytes = |picture: &Picture| {
            if is_png { picture.to_png(1) } else { Ok(picture.to_svg().into()) }
        };
        let picture = (self.draw)(data)?;
        Ok([bytes(&picture)?, bytes(&picture.narrowed(super::PHONE))?])
    }
}

/// One of the book's live figures, as a reader without a browser sees it.
fn still(name: &str) -> Result<Picture> {
    let figure = hotelling_web::FIGURES.iter().find(|figure| figure.name == name);
    figure.context("there is no such live figure")?.still().map_err(|error| anyhow!(error))
}

/// The first two entries of each row.
fn points(table: &Matrix<f64>) -> impl Iterator<Item = Point> {
    table.iter_rows().map(|row| (row[0], row[1]))
}

/// Each value over its number, counted from 1.
fn numbered(values: impl IntoIterator<Item = f64>) -> Vec<Point> {
    zip((1..).map(f64::from), values).collect()
}

/// A line with a dot at each point, in the colour and symbol of the series at `index`.
fn dotted_line(points: &[Point], index: usize, name: Option<&str>) -> [Mark; 2] {
    let color = Color::series(index);
    let dots = Mark::dots(points.to_vec()).color(color).symbol(Symbol::series(index));
    [Mark::line(points.to_vec()).color(color), name.into_iter().fold(dots, Mark::named)]
}

/// The largest principal angle between the spans of two sets of rows, in radians.
fn largest_angle(a: &Matrix<f64>, b: &Matrix<f64>) -> Result<f64> {
    Ok(hotelling::principal_angles(a, b)?.into_iter().fold(0.0, f64::max))
}

/// The tutorial's scores and the true ones, each with a title and a colour.
fn boston_scores(data: &Data) -> Result<[(&'static str, Matrix<f64>, Color); 2]> {
    let pca = standardized_pca(&data.boston)?;
    Ok([
        ("As in the tutorial: raw rows", &data.boston * pca.components().transposed(), Color::RED),
        ("Correct: standardised rows", pca.transform(&data.boston)?, Color::BLUE),
    ])
}

/// The matrix that the figures of the eigensolver follow.
fn symmetric_example() -> Matrix<f64> {
    Matrix::from_rows(&[
        [8.0, 3.0, 1.0, 3.0, 1.0],
        [3.0, 9.0, 3.0, -2.0, 2.0],
        [1.0, 3.0, 7.0, 1.0, -2.0],
        [3.0, -2.0, 1.0, 10.0, 4.0],
        [1.0, 2.0, -2.0, 4.0, 11.0],
    ])
}
