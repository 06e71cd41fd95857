//! The recoded table, which has a column for each number and an *indicator* for each category.
//!
//! An indicator is 1 in the rows of its category and 0 in all others, so a row is stored as the
//! short list of the indicators that are 1.

use alloc::vec::Vec;
use core::ops::Range;

use hotelling_matrix::{MatrixView, Real};
use hotelling_pca::Error;

use super::Variable;

/// How a table is recoded and weighted for PCA. With p for a category's share of the rows:
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Recoding {
    /// Factor analysis of mixed data. A number is divided by its standard deviation and an
    /// indicator by √p, so that no column of either kind can give a component more than 1.
    Famd,
    /// Multiple correspondence analysis of q columns of categories. An indicator is divided by √(qp).
    Mca,
    /// Correspondence analysis of counts. A row is divided by its sum, and then weighs as much as
    /// that sum. A column is divided by the root of its share of all the counts.
    Ca,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Layout {
    pub recoding: Recoding,
    pub variables: Vec<Variable>,
    /// The recoded columns of each variable.
    pub spans: Vec<Range<usize>>,
    /// The recoded columns that hold numbers.
    pub numbers: Vec<usize>,
}

/// One recoded row, before it is centred and scaled.
#[derive(Debug, Clone, Default)]
pub(super) struct Row {
    pub numbers: Vec<f64>,
    /// The indicators that are 1, each after its variable.
    pub ones: Vec<(usize, usize)>,
    /// The sum of a row of counts, and otherwise 1.
    pub mass: f64,
}

impl Layout {
    pub fn new(recoding: Recoding, variables: Vec<Variable>) -> Self {
        let (mut spans, mut numbers, mut end) = (Vec::new(), Vec::new(), 0);
        for variable in &variables {
            numbers.extend(variable.categories().is_none().then_some(end));
            spans.push(end..end + variable.width());
            end += variable.width();
        }
        Self { recoding, variables, spans, numbers }
    }

    /// The number of recoded columns.
    pub fn width(&self) -> usize {
        self.spans.last().map_or(0, |span| span.end)
    }

    /// The indicators of each column of categories, after the position of that column.
    pub fn indicators(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let spans = self.spans.iter().cloned().enumerate();
        spans.filter(|(column, _)| self.variables[*column].categories().is_some())
    }

    /// Whether the recoding suits the kinds of column.
    pub fn is_sound(&self) -> bool {
        match self.recoding {
            Recoding::Famd => true,
            Recoding::Mca => self.numbers.is_empty(),
            Recoding::Ca => self.numbers.len() == self.variables.len(),
        }
    }

    /// Recodes one `row` of a table into `recoded`.
    pub fn read<T: Real>(
        &self,
        x: MatrixView<'_, T>,
        row: usize,
        recoded: &mut Row,
    ) -> Result<(), Error> {
        recoded.numbers.clear();
        recoded.ones.clear();
        for (column, (variable, span)) in self.variables.iter().zip(&self.spans).enumerate() {
            let value = x[(row, column)].to_f64();
            match variable {
                _ if !value.is_finite() => return Err(Error::NotFinite { row, column }),
                Variable::Number if self.recoding == Recoding::Ca && value < 0.0 => {
                    return Err(Error::NegativeCount { row, column });
                }
                Variable::Number => recoded.numbers.push(value),
                _ if value == Variable::GAP => {}
                _ if value == value as u32 as f64 && (value as usize) < span.len() => {
                    recoded.ones.push((column, span.start + value as usize));
                }
                _ => return Err(Error::UnseenCategory { row, column }),
            }
        }
        recoded.mass = 1.0;
        if self.recoding == Recoding::Ca {
            let sum: f64 = recoded.numbers.iter().sum();
            match sum {
                0.0 => return Err(Error::RowWithoutCounts { row }),
                f64::INFINITY => return Err(Error::OutputOverflow { row }),
                _ => recoded.numbers.iter_mut().for_each(|count| *count /= sum),
            }
            recoded.mass = sum;
        }
        Ok(())
    }
}
