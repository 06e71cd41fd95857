//! A sparse table in memory, handed on as it is or as dense batches.

use std::any::Any;
use std::sync::Arc;

use hotelling_matrix::{Real, SparseMatrix, SparseView};

use super::entries::{Entries, unbuilt};
use crate::batch::Batch;
use crate::columns::plan::{Plan, Role};
use crate::error::Result;
use crate::formats::distribute::{batch_rows, label_text, push_row};
use crate::survey::{Column, Precision, Survey};

/// All the rows of a sparse table.
#[derive(Debug, Clone)]
pub struct SparseRows<T> {
    matrix: Arc<SparseMatrix<T>>,
    pub(crate) labels: Batch<T>,
}

impl<T: Real> SparseRows<T> {
    /// The features, by rows, with each row's entries in order and none repeated.
    pub fn matrix(&self) -> &SparseMatrix<T> {
        &self.matrix
    }

    /// The same, as the library takes them.
    pub fn view(&self) -> SparseView<'_, T> {
        self.matrix.view()
    }

    /// The rows' labels, places and weights, in a batch without features.
    pub fn labels(&self) -> &Batch<T> {
        &self.labels
    }
}

/// The matrix, in the precision of its file.
enum Held {
    Single(Arc<SparseMatrix<f32>>),
    Double(Arc<SparseMatrix<f64>>),
}

pub(crate) struct SparseReader {
    held: Held,
    /// If there are any, they are the table's first column.
    row_names: Vec<String>,
    rows: usize,
    pub next_row: usize,
}

impl SparseReader {
    /// `names` are those of the rows and of the columns, if the format has them.
    pub fn new<T: Real>(
        mut entries: Entries<T>,
        mut names: Option<[Vec<String>; 2]>,
        transpose: bool,
    ) -> Result<(Self, Survey)> {
        if transpose {
            entries = entries.transposed();
            names.iter_mut().for_each(|names| names.reverse());
        }
        let matrix = entries.into_matrix()?;
        let ((rows, width), stored) = (matrix.view().shape(), matrix.view().stored() as u64);
        let [row_names, mut column_names] = names.unwrap_or_default();
        column_names.resize(width, String::new());
        let heading = (!row_names.is_empty()).then(|| Column::row_names(String::new()));
        let (held, precision) = match (Arc::new(matrix) as Arc<dyn Any + Send + Sync>).downcast() {
            Ok(single) => (Held::Single(single), Precision::Single),
            Err(other) => (Held::Double(other.downcast().expect("f64")), Precision::Double),
        };
        let numbers = column_names.into_iter().map(|name| Column::numbers(name, precision));
        let survey = Survey::new(heading.into_iter().chain(numbers).collect(), Some(rows as u64));
        Ok((
            Self { held, row_names, rows, next_row: 0 },
            Survey { stored_entries: Some(stored), ..survey },
        ))
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn fill<T: Real>(&mut self, plan: &Plan, batch: &mut Batch<T>) -> Result<bool> {
        let rows = self.next_row..self.rows.min(self.next_row + batch_rows(plan.roles.len()));
        let dense = match &self.held {
            Held::Single(matrix) => matrix.dense_rows(rows.clone()).cast(),
            Held::Double(matrix) => matrix.dense_rows(rows.clone()),
        };
        for (index, row) in rows.clone().enumerate() {
            let name = self.row_names.get(row).map(String::as_str).into_iter();
            push_row(row as u64 + 1, name, dense.row(index), plan, batch)?;
        }
        self.next_row = rows.end;
        Ok(!rows.is_empty())
    }

    pub fn read<T: Real>(&self, plan: &Plan) -> Result<SparseRows<T>> {
        match &self.held {
            Held::Single(matrix) => self.select(matrix, plan),
            Held::Double(matrix) => self.select(matrix, plan),
        }
    }

    fn select<U: Real, T: Real>(
        &self,
        all: &Arc<SparseMatrix<U>>,
        plan: &Plan,
    ) -> Result<SparseRows<T>> {
        let (name_role, roles) = plan.roles.split_at(usize::from(!self.row_names.is_empty()));
        if let [Role::Feature(_) | Role::Weight] = name_role {
            return Err(plan.at(1, 0, "this is text, and a number is needed"));
        }
        let takes_all =
            roles.iter().enumerate().all(|(column, &role)| role == Role::Feature(column));
        let matrix = match (all as &dyn Any).downcast_ref::<Arc<SparseMatrix<T>>>() {
            Some(same) if takes_all => Arc::clone(same),
            _ => {
                let entries =
                    all.view().entries().filter_map(|(row, column, value)| match roles[column] {
                        Role::Feature(feature) => Some((row, feature, T::from_f64(value.to_f64()))),
                        _ => None,
                    });
                let chosen =
                    SparseMatrix::from_entries(entries, self.rows, plan.schema.features.len());
                Arc::new(chosen.map_err(unbuilt)?)
            }
        };
        let names = if name_role == [Role::Label] { &self.row_names[..] } else { &[] };
        Ok(SparseRows { matrix, labels: labels_and_weights(all.view(), roles, names) })
    }
}

/// The `names` of the rows, and the columns whose `roles` make them labels or weights.
fn labels_and_weights<U: Real, T: Real>(
    all: SparseView<'_, U>,
    roles: &[Role],
    names: &[String],
) -> Batch<T> {
    let dense_column = |column: usize| {
        let mut values = vec![0.0; all.rows()];
        all.entries()
            .filter(|entry| entry.1 == column)
            .for_each(|(row, _, x)| values[row] = x.to_f64());
        values
    };
    let with_role =
        |role| (0..roles.len()).filter(move |&column| roles[column] == role).map(dense_column);
    let labels: Vec<_> = with_role(Role::Label).collect();
    let mut batch = Batch::new(0);
    batch.weights.extend(with_role(Role::Weight).flatten().map(T::from_f64));
    batch.places.extend(1..=all.rows() as u64);
    for row in 0..all.rows() {
        names.get(row).into_iter().for_each(|name| batch.push_label(name));
        labels.iter().for_each(|column| batch.push_label(&label_text(column[row])));
    }
    batch
}
