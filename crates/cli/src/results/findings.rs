//! What any fit has found, in the one form from which the JSON, the summary and the report are made.

use hotelling::{Convergence, Dependency, Matrix, Pca, Real};
use hotelling_io::{Dialect, printable};
use hotelling_plot::{Suggestion, Table};
use serde_json::{Map, Value, json};

use super::doubles;
use crate::args::FitArgs;
use crate::explain::Naming;
use crate::input::Input;
use crate::words::{counted, listed, numbered};

pub struct Findings {
    pub method: &'static str,
    pub naming: Naming,
    pub labels: Vec<String>,
    pub dialect: Dialect,
    /// Unknown for a covariance matrix.
    pub rows: Option<u64>,
    /// The length of a row's code.
    pub kept: usize,
    pub components: Option<Matrix<f64>>,
    /// Whether score i lies along component i, as a picture of both assumes.
    pub scores_follow_components: bool,
    pub correlations: Option<Matrix<f64>>,
    /// The variances of the kept components and then of any dropped ones that are known.
    pub variances: Vec<f64>,
    pub total_variance: f64,
    /// Each feature's standard deviation, as the model sees it.
    pub deviations: Vec<f64>,
    scaled: bool,
    /// Whether the variances are those of a cleaned table, and not of the input.
    pub cleaned: bool,
    pub dependencies: Option<Vec<Dependency>>,
    pub suggestion: Option<Suggestion>,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    pub table: Option<Table>,
    /// The keys of the JSON that only this kind of fit has.
    pub keys: Map<String, Value>,
}

impl Findings {
    pub fn new(method: &'static str, naming: Naming, args: &FitArgs) -> Self {
        let prepared = match (args.scale, args.no_center) {
            (true, false) => "The columns are centred and scaled.",
            (true, true) => "The columns are scaled but not centred.",
            (false, false) => "The columns are centred, in their own units.",
            (false, true) => "The columns are neither centred nor scaled.",
        };
        Self {
            method,
            naming,
            labels: Vec::new(),
            dialect: Dialect::default(),
            rows: None,
            kept: 0,
            components: None,
            scores_follow_components: true,
            correlations: None,
            variances: Vec::new(),
            total_variance: 0.0,
            deviations: Vec::new(),
            scaled: args.scale,
            cleaned: false,
            dependencies: None,
            suggestion: None,
            notes: vec![prepared.to_owned()],
            warnings: Vec::new(),
            table: None,
            keys: Map::new(),
        }
    }

    /// For a fit to a table that has been read.
    pub fn of_table(method: &'static str, input: &Input, args: &FitArgs) -> Self {
        let mut findings = Self::new(method, input.naming.clone(), args);
        findings.labels.clone_from(&input.schema().labels);
        findings.dialect = input.schema().dialect;
        findings.rows = Some(input.table.tally().rows);
        findings.notes.extend(input.losses());
        findings.warnings = input.warnings();
        findings
    }

    pub fn of_covariance(method: &'static str, input: &Input, args: &FitArgs) -> Self {
        let scaled = if args.scale { ", scaled to correlations" } else { "" };
        let notes = vec![format!("The input is a covariance matrix{scaled}.")];
        Self {
            notes,
            dialect: input.schema().dialect,
            ..Self::new(method, input.naming.clone(), args)
        }
    }

    pub fn set_components<T: Real>(&mut self, components: &Matrix<T>, variances: &[T], total: T) {
        self.kept = components.rows();
        self.components = Some(components.cast());
        self.variances = doubles(variances);
        self.total_variance = total.to_f64();
    }

    pub fn set_pca<T: Real>(&mut self, pca: &Pca<T>) {
        self.set_components(pca.components(), pca.spectrum(), pca.total_variance());
        self.correlations = Some(pca.correlations().cast());
        self.set_deviations(pca.feature_deviations());
    }

    /// Also warns of columns that do not vary, and of one that drowns the others.
    pub fn set_deviations<T: Real>(&mut self, deviations: &[T]) {
        self.deviations = doubles(deviations);
        let named = || self.naming.features.iter().zip(self.deviations.iter().copied());
        let constant: Vec<_> =
            named().filter(|&(_, deviation)| deviation == 0.0).map(|(name, _)| name).collect();
        if !constant.is_empty() {
            let when = if self.cleaned { " once cleaned" } else { "" };
            self.warnings.push(format!(
                "Constant{when}, and so without weight in the components: {}.",
                listed(&constant)
            ));
        }
        let Some((name, widest)) = named().max_by(|a, b| a.1.total_cmp(&b.1)) else { return };
        let share = 1.0 / named().map(|(_, deviation)| (deviation / widest).powi(2)).sum::<f64>();
        let others = (self.deviations.len() - constant.len()) as f64 - 1.0;
        // Most of the variance, and twenty times that of the average other column.
        if !self.scaled && others > 0.0 && share > 0.5 && share * others > 20.0 * (1.0 - share) {
            self.warnings.push(format!(
                "Column \"{}\" alone has {:.1}% of the variance and swamps the rest. If the units differ, use --scale.",
                printable(name),
                (1000.0 * share).floor() / 10.0
            ));
        }
    }

    /// `remedy` is advice for a fit that has not converged.
    pub fn set_convergence(&mut self, convergence: Convergence, remedy: &str) {
        let steps = counted(convergence.iterations, "iteration");
        self.set("converged", convergence.converged);
        self.set("iterations", convergence.iterations);
        if !convergence.converged {
            let residual = convergence.residual;
            self.warnings.push(format!(
                "The fit has not converged after {steps} (residual {residual:.1e}). {remedy}"
            ));
        } else if convergence.iterations > 0 {
            self.notes.push(format!("Converged in {steps}."));
        }
    }

    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.keys.insert(key.to_owned(), value.into());
    }

    pub fn shares(&self) -> Vec<f64> {
        self.variances.iter().map(|variance| variance / self.total_variance).collect()
    }

    pub fn score_names(&self) -> Vec<String> {
        numbered("PC", self.kept)
    }

    pub fn to_json(&self) -> Value {
        let mut keys = self.keys.clone();
        let mut set = |key: &str, value| keys.insert(key.to_owned(), value);
        set("rows", json!(self.rows));
        set("features", json!(self.naming.features));
        set("labels", json!(self.labels));
        set("warnings", json!(self.warnings));
        if let Some(components) = &self.components {
            set("components", components.iter_rows().collect());
        }
        if !self.variances.is_empty() {
            set("explained_variance", json!(self.variances[..self.kept]));
            set("explained_variance_ratio", json!(self.shares()[..self.kept]));
        }
        keys.into()
    }
}
