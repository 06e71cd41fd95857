//! A symmetric matrix after each Householder reflection.

use hotelling::eigen::Event;
use hotelling_plot::{HeatMap, Shading};

use super::*;

pub fn draw(_: &Data) -> Result<Picture> {
    let a = symmetric_example();
    let mut steps = vec![("The symmetric matrix".to_owned(), a.clone())];
    SymmetricEigen::options().decompose_observed(&a, |event| {
        if let Event::Reflection { row: row @ 2.., matrix, .. } = event {
            let title = format!("Step {} clears row and column {}", steps.len(), row + 1);
            steps.push((title, matrix.clone()));
        }
        ControlFlow::Continue(())
    })?;
    let panel = |(title, matrix)| {
        HeatMap::new(matrix).title(title).shading(Shading::FullAt(14.0)).size(320.0, 46.0).draw()
    };
    Ok(Picture::grid(2, steps.into_iter().map(panel)))
}
