//! From a solver's answer to a model: constant columns, signs, units, rank and whitening.

use alloc::vec::Vec;

use hotelling_eigen::orient;
use hotelling_matrix::{Matrix, Real, memory};

use super::PcaOptions;
use crate::columns::Columns;
use crate::frame::Frame;
use crate::solvers::{Level, Spectrum};
use crate::{Error, Pca};

impl<T: Real> Pca<T> {
    /// `epsilon` is that of the data, which may be coarser than the model's.
    pub(crate) fn assemble(
        options: &PcaOptions,
        frame: &Frame,
        spectrum: Spectrum,
        epsilon: f64,
    ) -> Result<Self, Error> {
        let Spectrum { mut values, vectors, unresolved, solver, convergence, floor, is_resolved } =
            spectrum;
        let count = options.wanted(frame)?.fixed().unwrap_or(vectors.rows());
        values.resize(if solver.is_partial() { count } else { frame.limit }, 0.0);

        // The directions, the components, and the encoder and decoder.
        memory::check::<f64>([count, frame.mean.len(), 3])?;
        let directions = with_constant_columns(vectors, frame, count);
        let is_real =
            |&i: &usize| values[i] > floor + frame.rounding_variance(directions.row(i), epsilon);
        let spectrum: Vec<T> =
            values.iter().map(|value| T::from_f64(frame.model_variance(value.max(0.0)))).collect();
        let rank =
            (0..count).take_while(is_real).take_while(|&i| spectrum[i] >= T::MIN_POSITIVE).count();
        if options.whiten && rank < count {
            return Err(Error::Rank { rank, requested: count });
        }
        let mut components = directions.cast();
        orient(&mut components);
        let in_model =
            |level: Level| Level { variance: frame.model_variance(level.variance), ..level };

        Ok(Self {
            columns: Columns::of(frame),
            sample: Some(frame.tally),
            whitened: options.whiten.then(|| whitening(&components, &spectrum)),
            total_variance: T::from_f64(frame.model_variance(frame.total_variance())),
            components,
            spectrum,
            unresolved: unresolved
                .into_iter()
                .map(in_model)
                .filter(|level| level.variance > 0.0)
                .collect(),
            rank,
            epsilon: frame.epsilon,
            needs_second_pass: !is_resolved,
            solver,
            convergence,
        })
    }
}

/// Puts zeros where the constant columns are, and makes up `count` rows with their axes.
pub(crate) fn with_constant_columns(
    vectors: Matrix<f64>,
    frame: &Frame,
    count: usize,
) -> Matrix<f64> {
    let width = frame.mean.len();
    if frame.varying.len() == width {
        return vectors;
    }
    let mut directions = Matrix::zeros(count, width);
    for (direction, vector) in directions.iter_rows_mut().zip(vectors.iter_rows()) {
        frame.varying.iter().zip(vector).for_each(|(&j, &entry)| direction[j] = entry);
    }
    let constant = (0..width).filter(|&j| frame.factors[j] == 0.0);
    (vectors.rows()..count).zip(constant).for_each(|place| directions[place] = 1.0);
    directions
}

/// The encoder divides each score by its standard deviation, and the decoder multiplies again.
///
/// Both are zero for the components that come after the `variances`.
pub fn whitening<T: Real>(components: &Matrix<T>, variances: &[T]) -> [Matrix<T>; 2] {
    let mut encoder = components.clone();
    encoder.as_mut_slice()[variances.len().min(components.rows()) * components.columns()..]
        .fill(T::ZERO);
    let mut decoder = encoder.clone();
    for ((w, r), variance) in encoder.iter_rows_mut().zip(decoder.iter_rows_mut()).zip(variances) {
        let deviation = variance.sqrt();
        w.iter_mut().for_each(|entry| *entry /= deviation);
        r.iter_mut().for_each(|entry| *entry *= deviation);
    }
    [encoder, decoder]
}
