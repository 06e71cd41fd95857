//! The driver: check the options, scale the table, choose the defaults, train.
//!
//! Training sees the table scaled to a mean column variance of 1. So one step size and one
//! tolerance serve data in any unit.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use hotelling_matrix::product::symmetric_product;
use hotelling_matrix::qr;
use hotelling_matrix::vector::norm;
use hotelling_matrix::{AsMatrix, Matrix, MatrixView, Random, Real, memory};
use hotelling_pca::support::{Frame, Monitor, Observer, Stopping, Table, ignore};
use hotelling_pca::{Error, Step};

use crate::assemble::{Sample, Trained};
use crate::linear::Linear;
use crate::network::Network;
use crate::schedule::{Decay, Schedule};
use crate::span::Optimality;
use crate::train::{Trainable, Training};
use crate::{Autoencoder, AutoencoderOptions, Decoder, Optimizer};

/// Training keeps about a dozen numbers for each of the encoder's weights: 2 GB at this limit.
const MOST_WEIGHTS: f64 = 2e7;
const MOST_LAYERS: usize = 64;

/// With hidden layers the span settles within about 0.01 of PCA's. One this far off is not learnt.
const WRONG_SPAN: f64 = 0.1;

/// With hidden layers the loss has local minima, so training starts this many times.
const STARTS: u64 = 3;

/// The defaults, as the table of [`AutoencoderOptions`] lists them.
const MINI_BATCH: usize = 64;
const EXACT_GRADIENTS: Stopping = Stopping::by_default(100_000, 1e-7);
const NOISY_GRADIENTS: Stopping = Stopping::by_default(10_000, 1e-3);
/// The loss sees only the square of the angle to the best subspace.
const LINEAR_DECODER: Stopping = Stopping::by_default(10_000, 1e-5);
/// An epoch of a short table is a single move, so its cap is raised to allow this many.
const LEAST_MOVES: usize = 100_000;

/// Adam's first step for a layer of one unit, found by trial. No layer counts as under 16 wide.
const ADAM_STEP: f64 = 0.04;
const NARROWEST_LAYER: usize = 16;

/// The first step as a share of 1/λ₁. At its optimum the linear loss has curvature 4λ₁.
const EXACT_STEP: f64 = 0.25;
/// Noisy gradients need a shorter one, and momentum adds up about ten of their moves.
const NOISY_STEP: f64 = 0.05;
const NOISY_MOMENTUM_STEP: f64 = 0.02;

impl AutoencoderOptions {
    /// Trains on m rows of d features, in `f64` and on a copy of the table.
    ///
    /// An epoch takes O(m) operations for each weight. A linear autoencoder without mini-batches
    /// takes O(md²) once, and then only O(d²k) for each epoch. With hidden layers the loss has local
    /// minima, so the best of three starts is kept, unless a linear decoder shows that the first is it.
    ///
    /// # Errors
    /// If the table has too few rows, no column that varies, a cell that is not finite or a
    /// variance out of range; if it has fewer components than asked for; if an option makes no
    /// sense; or if it reaches the default cap.
    pub fn fit<T: Real>(&self, x: &impl AsMatrix<T>) -> Result<Autoencoder<T>, Error> {
        self.fit_observed(x, ignore)
    }

    /// The same as `observe(observer).fit(x)`, which shows each epoch.
    ///
    /// The objective is the reconstruction error, and the components are a linear decoder's rows,
    /// which are not orthonormal. If the observer breaks, the model is unconverged.
    ///
    /// # Errors
    /// Those of `fit`.
    pub fn fit_observed<T: Real>(
        &self,
        x: &impl AsMatrix<T>,
        mut observer: impl FnMut(&Step<'_, T>) -> ControlFlow<()>,
    ) -> Result<Autoencoder<T>, Error> {
        fit(self, x.as_matrix(), &mut observer)
    }
}

hotelling_pca::observable!(AutoencoderOptions, Autoencoder);

fn fit<T: Real>(
    options: &AutoencoderOptions,
    x: MatrixView<'_, T>,
    observer: Observer<'_, T>,
) -> Result<Autoencoder<T>, Error> {
    let plan = Plan::new(options, x.shape())?;
    let table = Table::new(x);
    let frame = table.frame(options.shared.preprocessing)?;
    // The scaled table, and two more for its factorisation or for its errors.
    memory::check::<f64>([x.rows(), x.columns(), 3])?;
    let unit = Real::sqrt(frame.total_variance() / frame.varying.len() as f64);
    let mut z = table.standardized(&frame).operand().to_matrix().cast::<f64>() * (1.0 / unit);
    if plan.is_linear() && plan.batches == 1 {
        z = condensed(z);
    }
    let sample = Sample::new(frame, options.shared.preprocessing, x.rows(), unit);

    let mut monitor = plan.stopping.monitor(observer);
    let (trained, loss) = plan.train(options, &z, &sample, &mut monitor)?;
    Ok(Autoencoder::assemble(trained, &z, &sample, loss, monitor.finish()?))
}

/// At most d rows with the same covariance, which is all that a linear autoencoder's loss sees.
fn condensed(z: Matrix<f64>) -> Matrix<f64> {
    let (m, d) = z.shape();
    if m <= d { z } else { qr::factor(z.view()).r() * Real::sqrt(d as f64 / m as f64) }
}

/// The options, checked and with their defaults filled in.
struct Plan {
    /// The widths of the features, the hidden layers and the code.
    widths: Vec<usize>,
    optimizer: Optimizer,
    batch_size: usize,
    batches: usize,
    stopping: Stopping,
}

impl Plan {
    fn new(options: &AutoencoderOptions, (m, d): (usize, usize)) -> Result<Self, Error> {
        let limit = options.shared.preprocessing.component_limit(m, d)?;
        let widths = [&[d], options.hidden.as_slice(), &[options.shared.count(limit)?]].concat();
        check(options, &widths)?;

        let (optimizer, batch_size, mut stopping) = match options.batch_size {
            _ if !options.hidden.is_empty() => match options.decoder {
                Decoder::Mirrored => (Optimizer::Adam, MINI_BATCH, NOISY_GRADIENTS),
                Decoder::Linear => (Optimizer::Adam, MINI_BATCH, LINEAR_DECODER),
            },
            Some(rows) if rows < m => (Optimizer::Momentum, rows, NOISY_GRADIENTS),
            _ => (Optimizer::Momentum, m, EXACT_GRADIENTS),
        };
        let batch_size = options.batch_size.unwrap_or(batch_size).min(m);
        let batches = m.div_ceil(batch_size);
        stopping.max_iterations = stopping.max_iterations.max(LEAST_MOVES / batches);
        Ok(Self {
            widths,
            optimizer: options.optimizer.unwrap_or(optimizer),
            batch_size,
            batches,
            stopping: options.shared.stopping(stopping)?,
        })
    }

    fn is_linear(&self) -> bool {
        self.widths.len() == 2
    }

    fn decay(&self) -> Decay {
        let is_exact = self.is_linear() && self.batches == 1 && self.optimizer != Optimizer::Adam;
        if is_exact { Decay::Never } else { Decay::OnPlateau }
    }

    fn default_step_size(&self, z: &Matrix<f64>) -> f64 {
        if self.optimizer == Optimizer::Adam {
            // Adam moves every weight by about one step, and a wide layer adds those moves up.
            let widest =
                self.widths.iter().fold(NARROWEST_LAYER, |widest, &width| width.max(widest));
            return ADAM_STEP / Real::sqrt(widest as f64);
        }
        // λ₁ ≤ ‖C‖ in the Frobenius norm.
        let tall = if z.rows() >= z.columns() { z.view() } else { z.transposed() };
        let bound = norm(symmetric_product(tall).as_slice()) / z.rows() as f64;
        let share = match (self.decay(), self.optimizer) {
            (Decay::Never, _) => EXACT_STEP,
            (Decay::OnPlateau, Optimizer::Momentum) => NOISY_MOMENTUM_STEP,
            (Decay::OnPlateau, _) => NOISY_STEP,
        };
        share / bound
    }

    fn train<T: Real>(
        &self,
        options: &AutoencoderOptions,
        z: &Matrix<f64>,
        sample: &Sample,
        monitor: &mut Monitor<'_, T>,
    ) -> Result<(Trained, f64), Error> {
        let Frame { varying, spreads, .. } = &sample.frame;
        let mut random = Random::new(options.shared.seed);
        let step_size = options.step_size.unwrap_or_else(|| self.default_step_size(z));
        let training = |random| Training {
            z,
            loss_unit: sample.size * sample.size,
            batch_size: self.batch_size,
            optimizer: self.optimizer,
            schedule: Schedule::new(step_size, self.decay(), self.batches, varying.len() as f64),
            random,
        };
        let narrowest = varying.iter().map(|&j| spreads[j] / sample.unit).fold(1.0, f64::min);
        let optimality = |k| Optimality::new(z, k, narrowest * narrowest, T::EPSILON.to_f64());
        if let [d, k] = self.widths[..] {
            let (mut linear, optimality) =
                (Linear::random((k, d), varying, &mut random), optimality(k));
            let residual = |linear: &Linear, loss, _| optimality.residual(linear, loss);
            let loss = training(random).run(&mut linear, residual, monitor);
            return Ok((Trained::Linear(linear), loss));
        }
        // A settled loss hides a faint direction. A linear decoder's span shows it, unless a hidden
        // layer is too narrow to pass the whole code.
        let k = self.widths[self.widths.len() - 1];
        let should_span =
            options.decoder == Decoder::Linear && options.hidden.iter().all(|&width| width >= k);
        let optimality = should_span.then(|| optimality(k));
        let residual = |network: &Network<f64>, _, loss_range: f64| {
            let to_check = optimality.as_ref().filter(|_| loss_range <= self.stopping.tolerance);
            let angle = to_check.and_then(|check| Some(check.angle(&network.linear_decoder()?)));
            angle.filter(|&angle| angle > WRONG_SPAN).unwrap_or(loss_range)
        };
        let train = |mut random: Random, monitor: &mut Monitor<'_, T>| {
            let mut network = Network::random(&self.widths, options.decoder, varying, &mut random);
            let loss = training(random).run(&mut network, residual, monitor);
            Ok((loss, (Trained::Layered(network), loss)))
        };
        let first = train(random, monitor)?;
        // A span that passes its check is the best there is.
        let others =
            (1..if should_span { 1 } else { STARTS }).map(|n| options.shared.seed ^ (n << 32));
        let tie = self.stopping.tolerance * first.0;
        monitor.best_of(first, tie, others.map(Random::new), train)
    }
}

fn check(options: &AutoencoderOptions, widths: &[usize]) -> Result<(), Error> {
    let weights: f64 = widths.windows(2).map(|pair| pair[0] as f64 * pair[1] as f64).sum();
    let (name, requirement) = if options.hidden.contains(&0) {
        ("the width of a hidden layer", "at least 1")
    } else if options.hidden.len() > MOST_LAYERS {
        ("the number of hidden layers", "at most 64")
    } else if weights > MOST_WEIGHTS {
        ("the layers", "narrow enough for the encoder to have at most 20 million weights")
    } else if options.batch_size == Some(0) {
        ("the batch size", "at least 1")
    } else if options.step_size.is_some_and(|step| !(step > 0.0 && step.is_finite())) {
        ("the step size", "positive and finite")
    } else {
        return Ok(());
    };
    Err(Error::InvalidOption { name, requirement })
}
