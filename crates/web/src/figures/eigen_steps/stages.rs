//! The solver's events, as the matrices and sentences that the reader steps through.
//!
//! Rows count from 1 in the words, and from 0 in the events.

use std::ops::ControlFlow;

use hotelling::Matrix;
use hotelling::eigen::{EigenError, Event, Shift, SymmetricEigen};

use crate::Result;
use crate::figures::digits::any_size;

/// Without a shift a matrix may need any number of sweeps.
const MAX_SWEEPS: usize = 300;
/// The decimals that the chapter gives to a matrix, and to a guess at an eigenvalue.
const FEW: usize = 3;
const MANY: usize = 9;

/// The matrix after one step.
pub struct Stage {
    pub matrix: Matrix<f64>,
    pub title: String,
    pub words: String,
    /// The entry to look at.
    pub marked: Option<(usize, usize)>,
}

/// The name of the entry that joins row i to the next.
pub fn name_of_coupling(i: usize) -> &'static str {
    ["e₁", "e₂", "e₃", "e₄", "e₅"][i]
}

pub fn stages(a: &Matrix<f64>, shift: Shift) -> Result<Vec<Stage>> {
    let first =
        Stage { matrix: a.clone(), title: "The matrix".into(), words: String::new(), marked: None };
    let mut story = Story { stages: vec![first], reflections: 0, sweeps: 0 };
    let options =
        SymmetricEigen::options().shift(shift).max_sweeps(MAX_SWEEPS).observe_bulges(true);
    let outcome = options.decompose_observed(a, |event| {
        story.tell(event);
        ControlFlow::Continue(())
    });
    story.add(&match outcome {
        Ok(_) => "The matrix is diagonal.".to_owned(),
        Err(EigenError::NotConverged { .. }) => format!("{MAX_SWEEPS} sweeps were not enough."),
        Err(error) => return Err(error.into()),
    });
    story.stages[0].words = match story.reflections {
        0 => "It is tridiagonal already, and needs no reflection.".into(),
        1 => "One reflection will make it tridiagonal.".into(),
        count => format!("It takes {count} reflections to make it tridiagonal."),
    };
    Ok(story.stages)
}

struct Story {
    stages: Vec<Stage>,
    reflections: usize,
    sweeps: usize,
}

impl Story {
    fn tell(&mut self, event: &Event<f64>) {
        match *event {
            Event::Reflection { row, tau, ref matrix, .. } if tau != 0.0 => {
                self.reflections += 1;
                self.stages.push(Stage {
                    matrix: matrix.clone(),
                    title: format!("Reflection {}", self.reflections),
                    words: format!("A mirror gathers row {} into the marked entry.", row + 1),
                    marked: Some((row, row - 1)),
                });
            }
            Event::Bulge { row, bulge, shift, ref tridiagonal, .. } => {
                let title = format!("Sweep {}, shift {}", self.sweeps + 1, any_size(shift, MANY));
                self.stages.push(rotation(title, tridiagonal.to_matrix(), row, bulge));
            }
            Event::Sweep { ref rows, ref tridiagonal, .. } => {
                self.sweeps += 1;
                let (top, name) = (rows.start, name_of_coupling(rows.start));
                let entry = any_size(tridiagonal.diagonal()[top], MANY);
                let coupling = any_size(tridiagonal.off_diagonal()[top], FEW);
                self.add(&format!(
                    "Diagonal entry {} is {entry}, and {name} is {coupling}.",
                    top + 1
                ));
            }
            Event::Deflation { row, eigenvalue, .. } => {
                let before = &self.stages[self.stages.len() - 1].matrix;
                self.stages.push(deflation(before, row, eigenvalue));
            }
            _ => {}
        }
    }

    /// Adds a sentence to the latest stage.
    fn add(&mut self, sentence: &str) {
        if let Some(stage) = self.stages.last_mut() {
            stage.words = format!("{} {sentence}", stage.words);
        }
    }
}

fn rotation(title: String, mut matrix: Matrix<f64>, row: usize, bulge: f64) -> Stage {
    let marked = (bulge != 0.0).then(|| (row - 1, row + 1));
    marked.iter().for_each(|&(i, j)| (matrix[(i, j)], matrix[(j, i)]) = (bulge, bulge));
    let left = marked.map_or("no bulge".into(), |_| format!("a bulge of {}", any_size(bulge, FEW)));
    let words = format!("Rotating rows {} and {} leaves {left}.", row + 1, row + 2);
    Stage { matrix, title, words, marked }
}

fn deflation(before: &Matrix<f64>, row: usize, eigenvalue: f64) -> Stage {
    let is_cut = |i: usize, j: usize| i != j && (i == row || j == row);
    let entry = |i, j| if is_cut(i, j) { 0.0 } else { before[(i, j)] };
    Stage {
        matrix: Matrix::from_fn(before.rows(), before.rows(), entry),
        title: "Deflation".into(),
        words: format!("Row {} comes loose, with λ = {}.", row + 1, any_size(eigenvalue, MANY)),
        marked: Some((row, row)),
    }
}
