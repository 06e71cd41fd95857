//! What any fit has found, in the one form from which any report of it is made.

mod inference;
mod loadings;
mod map;
mod rows;
mod supplements;

use hotelling::{Convergence, Dependency, Matrix, Pca, Real, RowStep};
use hotelling_interpret::Intervals;
use hotelling_io::{Dialect, printable};
use hotelling_relatives::Goodness;
use serde_json::Value;

use crate::Setting;
use crate::input::Input;
use crate::message::Message;
use crate::naming::Naming;
use crate::settings::FitSettings;
use crate::words::{counted, listed, numbered};
pub use loadings::Loadings;
pub use map::{Map, MapPoint};
pub use rows::{Limits, Row, Sample};
pub use supplements::{Standing, Supplement};

/// What a fit has found. Each way of showing it shows whatever the model has.
#[derive(Debug, Clone, Default)]
pub struct Findings {
    /// The kind of model in words, such as "Sparse PCA".
    pub method: &'static str,
    /// What the input and its features are called.
    pub naming: Naming,
    /// The columns that were carried along, and not fitted.
    pub labels: Vec<String>,
    /// What was done to each row first.
    pub steps: Vec<RowStep>,
    /// How the input writes its cells.
    pub dialect: Dialect,
    /// Unknown for a covariance matrix.
    pub rows: Option<u64>,
    /// k, the length of a row's code.
    pub kept: usize,
    /// k x d. A nonlinear model has none.
    pub components: Option<Matrix<f64>>,
    /// If the model has these, they are shown in place of the components.
    pub loadings: Option<Loadings>,
    /// Only a model of categories or counts has one.
    pub map: Option<Map>,
    /// Whether the loadings have been rotated, so that their variances are not the components'.
    pub is_rotated: bool,
    /// The share of each column that the factors leave. Only factor analysis has these.
    pub uniquenesses: Vec<f64>,
    /// Each column's measure of sampling adequacy, if there are loadings to judge by it.
    pub feature_kmo: Vec<Option<f64>>,
    /// How well a factor model fits, if that can be tested.
    pub goodness: Option<Goodness>,
    /// Those of a bootstrap, if one was asked for.
    pub intervals: Option<Intervals>,
    /// Which variances it found too close to each other, as sentences.
    pub ties: Vec<String>,
    /// Whether the scores are a network's codes, and not coordinates along the components.
    pub has_codes: bool,
    /// Whether the scores are plain coordinates along orthonormal components.
    pub keeps_distances: bool,
    /// The correlation of each component's scores with each column, k x d.
    pub correlations: Option<Matrix<f64>>,
    /// The correlations among the scores or the factors, k x k, if those are known not to be zero.
    pub score_correlations: Option<Matrix<f64>>,
    /// The variances of the kept components and then of any dropped ones that are known.
    pub variances: Vec<f64>,
    /// That of all the features together.
    pub total_variance: f64,
    /// Each feature's standard deviation, as the model sees it.
    pub deviations: Vec<f64>,
    /// Whether each feature was divided by its spread.
    pub scaled: bool,
    /// Whether the variances are those of a cleaned table, and not of the input.
    pub cleaned: bool,
    /// `None` if nobody looked.
    pub dependencies: Option<Vec<Dependency>>,
    /// `None` if no advice was sought.
    pub suggestion: Option<Suggestion>,
    /// The variance that the chosen or the suggesting rule compares each component's with.
    pub thresholds: Vec<f64>,
    /// What it means, as a sentence, if the chosen rule has found no component.
    pub none_passed: Option<&'static str>,
    /// Which label goes with which component, as sentences.
    pub relations: Vec<String>,
    /// The supplementary columns.
    pub supplements: Vec<Supplement>,
    /// The rows for the pictures, if a report was asked for.
    pub sample: Sample,
    /// That of the control limits.
    pub confidence: f64,
    /// The components that the pictures show, unless they are the first two.
    pub axes: Option<[usize; 2]>,
    /// The reader's notes. The summary leaves these out, since the observer has been told them.
    pub reading: Vec<Message>,
    /// How the table was prepared, what was dropped, and how the fit ended.
    pub notes: Vec<Message>,
    /// What the reader must not miss.
    pub warnings: Vec<Message>,
    /// What only this kind of fit has to show, such as the worst cells of a robust one.
    pub tables: Vec<Table>,
    /// The keys of the JSON that only this kind of fit has.
    pub keys: serde_json::Map<String, Value>,
}

/// Advice on the number of components.
#[derive(Debug, Clone, Copy)]
pub struct Suggestion {
    /// `None` if the table meets the assumptions of no rule.
    pub components: Option<usize>,
    /// Why, as a whole sentence.
    pub reason: &'static str,
}

/// A table of text.
#[derive(Debug, Clone, Default)]
pub struct Table {
    /// What it shows.
    pub title: String,
    /// The name of each column.
    pub header: Vec<String>,
    /// The cells of each row.
    pub rows: Vec<Vec<String>>,
}

impl Findings {
    /// All that was left out, filled or read in a way of its own, and how the fit went.
    pub fn notes(&self) -> Vec<Message> {
        [&self.reading[..], &self.notes].concat()
    }

    pub(crate) fn new(
        method: &'static str,
        naming: Naming,
        settings: &FitSettings,
        is_centred: bool,
    ) -> Self {
        let prepared = match (settings.covariance, settings.scale, is_centred) {
            (true, true, _) => "The input is a covariance matrix, scaled to correlations.",
            (true, false, _) => "The input is a covariance matrix.",
            (false, true, true) => "The columns are centred and scaled.",
            (false, true, false) => "The columns are scaled but not centred.",
            (false, false, true) => "The columns are centred, in their own units.",
            (false, false, false) => "The columns are neither centred nor scaled.",
        };
        let (scaled, axes, notes) = (settings.scale, settings.axes, vec![prepared.into()]);
        Self {
            method,
            naming,
            scaled,
            axes,
            notes,
            confidence: settings.confidence,
            ..Self::default()
        }
    }

    /// For a fit to an input that has been read.
    pub(crate) fn of(
        method: &'static str,
        input: &Input<'_>,
        settings: &FitSettings,
        is_centred: bool,
    ) -> Self {
        let mut findings = Self::new(method, input.naming.clone(), settings, is_centred);
        (findings.dialect, findings.reading) = (input.schema().dialect, input.notes());
        if !settings.covariance {
            findings.labels.clone_from(&input.schema().labels);
            findings.rows = Some(input.rows());
            findings.steps.extend(input.preparation().iter().flat_map(|it| it.steps()));
            findings.notes.extend(input.losses());
        }
        findings
    }

    pub(crate) fn note(&mut self, note: impl Into<Message>) {
        self.notes.push(note.into());
    }

    pub(crate) fn warn(&mut self, warning: impl Into<Message>) {
        self.warnings.push(warning.into());
    }

    pub(crate) fn set_components<T: Real>(
        &mut self,
        components: &Matrix<T>,
        variances: &[T],
        total: T,
    ) {
        self.kept = components.rows();
        self.components = Some(components.cast());
        self.variances = doubles(variances);
        self.total_variance = total.to_f64();
    }

    pub(crate) fn set_pca<T: Real>(&mut self, pca: &Pca<T>) {
        self.set_components(pca.components(), pca.spectrum(), pca.total_variance());
        self.keeps_distances = !pca.is_whitened();
        self.correlations = Some(pca.correlations().cast());
        self.set_deviations(pca.feature_deviations());
    }

    /// Also warns of columns that do not vary, and of one that drowns the others.
    pub(crate) fn set_deviations<T: Real>(&mut self, deviations: &[T]) {
        self.deviations = doubles(deviations);
        self.check_deviations();
    }

    fn check_deviations(&mut self) {
        let named = || self.naming.features.iter().zip(self.deviations.iter().copied());
        let constant: Vec<_> =
            named().filter(|&(_, deviation)| deviation == 0.0).map(|(name, _)| name).collect();
        if !constant.is_empty() {
            let when = if self.cleaned { " once cleaned" } else { "" };
            let names = listed(&constant);
            let warning =
                format!("Constant{when}, and so without weight in the components: {names}.");
            self.warnings.push(warning.into());
        }
        let Some((name, widest)) = named().max_by(|a, b| a.1.total_cmp(&b.1)) else { return };
        let share = 1.0 / named().map(|(_, deviation)| (deviation / widest).powi(2)).sum::<f64>();
        let others = (self.deviations.len() - constant.len()) as f64 - 1.0;
        // Most of the variance, and twenty times that of the average other column.
        if !self.scaled && others > 0.0 && share > 0.5 && share * others > 20.0 * (1.0 - share) {
            let (name, share) = (printable(name), (1000.0 * share).floor() / 10.0);
            self.warn(message![
                format!("Column \"{name}\" alone has {share:.1}% of the variance "),
                "and swamps the rest. If the units differ, use ",
                Setting::Scale,
                ".",
            ]);
        }
    }

    /// `advice` is for a fit that has not converged.
    pub(crate) fn set_convergence(&mut self, convergence: Convergence, advice: Message) {
        let steps = counted(convergence.iterations, "iteration");
        self.set("converged", convergence.converged);
        self.set("iterations", convergence.iterations);
        if !convergence.converged {
            let residual = convergence.residual;
            let state =
                format!("The fit has not converged after {steps} (residual {residual:.1e}). ");
            self.warn(message![state, advice]);
        } else if convergence.iterations > 0 {
            self.note(format!("Converged in {steps}."));
        }
    }

    /// Adds a key to the JSON.
    pub(crate) fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.keys.insert(key.to_owned(), value.into());
    }

    /// The names of the fitted columns.
    pub fn features(&self) -> &[String] {
        &self.naming.features
    }

    /// The names of what the [`weights`](Self::weights) weigh: the features, or their categories.
    pub fn weighted_names(&self) -> &[String] {
        self.map.as_ref().map_or(self.features(), |map| &map.names)
    }

    /// The components that the pictures show across and up.
    pub fn axes(&self) -> [usize; 2] {
        self.axes.unwrap_or([0, 1])
    }

    /// The weight of each column in each score, if the scores lie along components.
    pub fn shown_loadings(&self) -> Option<&Matrix<f64>> {
        self.weights().filter(|_| !self.has_codes)
    }

    /// The same, or else the directions that an autoencoder's rebuilt rows span.
    pub fn weights(&self) -> Option<&Matrix<f64>> {
        self.loadings.as_ref().map(|loadings| &loadings.matrix).or(self.components.as_ref())
    }

    /// "PC1", or "F1" for a factor, or "code 1" for an autoencoder.
    pub fn component_name(&self, index: usize) -> String {
        let plain = if self.has_factors() { "F" } else { "PC" };
        format!("{}{}", if self.has_codes { "code " } else { plain }, index + 1)
    }

    /// Those of all the kept ones.
    pub fn component_names(&self) -> Vec<String> {
        (0..self.kept).map(|index| self.component_name(index)).collect()
    }

    /// PC1, PC2, …, as the files call the scores.
    pub fn score_names(&self) -> Vec<String> {
        numbered("PC", self.kept)
    }

    /// The variances that go with the [`weights`](Self::weights), and any further ones.
    pub fn shown_variances(&self) -> &[f64] {
        self.loadings.as_ref().map_or(&self.variances, |loadings| &loadings.variances)
    }

    /// Each as a fraction of the whole variance.
    pub fn shares(&self) -> Vec<f64> {
        self.shares_of(self.shown_variances())
    }

    /// Any variances, as fractions of the whole.
    pub fn shares_of(&self, variances: &[f64]) -> Vec<f64> {
        variances.iter().map(|variance| variance / self.total_variance).collect()
    }

    /// The share of the first component, of the first two, and so on.
    pub fn running_shares(&self) -> Vec<f64> {
        let add = |sum: &mut f64, share| {
            *sum += share;
            Some(*sum)
        };
        self.shares().into_iter().scan(0.0, add).collect()
    }
}

pub fn doubles<T: Real>(values: &[T]) -> Vec<f64> {
    values.iter().map(|value| value.to_f64()).collect()
}
