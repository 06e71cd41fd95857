//! Columns that the others nearly determine.
//!
//! A direction of almost no variance is a dependency among the features. But where there are
//! several, the last eigenvectors mix them, and each seems to involve every column. So go through
//! the columns in order instead, and regress each on those before it. One that leaves almost
//! nothing has closed a new dependency. Then look for the few columns that do about as well as all.
//!
//! All of it uses the correlation matrix, so units do not matter. It takes about 2d³/3 operations.

mod made_by_steps;

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::Matrix;
use hotelling_pca::support::{Frame, MomentsParts, Preprocessing};
use hotelling_pca::{Error, Moments, RowStep};
use libm::sqrt;

use self::made_by_steps::without_those_of;
use crate::distributions::beta_below;
use crate::regression::{Predictors, Relation};

/// A dependency leaves at most this share of a column's variance: a variance inflation of 100.
const MOST_UNEXPLAINED: f64 = 0.01;
/// It must be less likely than this that unrelated columns would fit as well.
const SIGNIFICANCE: f64 = 1e-6;
/// A column closes a new dependency only if it raises an inflation by this multiple of itself.
const INFLATION_RISE: f64 = 3.0;
/// Leaving columns out may multiply the residual variance by this much.
const SLACK: f64 = 2.0;
/// Correlations are off by up to this many ε, and a predictor must stand well clear of that.
const ROUNDING: f64 = 16.0;
const CLEARANCE: f64 = 16.0;
/// The search for few columns stops at this many, and is made for this many dependencies.
const MOST_TERMS: usize = 64;
const MOST_DEPENDENCIES: usize = 100;

/// One column as a nearly exact function of others: column ≈ intercept + Σ coefficient·other.
#[derive(Debug, Clone, PartialEq)]
pub struct Dependency {
    column: usize,
    terms: Vec<(usize, f64)>,
    intercept: f64,
    unexplained: f64,
    deviation: f64,
}

impl Dependency {
    /// The index of the column that the others determine best.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The indices of the others, rising, and their coefficients in the table's own units.
    pub fn terms(&self) -> &[(usize, f64)] {
        &self.terms
    }

    /// The constant term, in the column's unit.
    pub fn intercept(&self) -> f64 {
        self.intercept
    }

    /// The share of the column's variance that is left, 1 − R². It is 0 if rounding explains it.
    pub fn unexplained(&self) -> f64 {
        self.unexplained
    }

    /// The standard deviation of what is left, in the column's unit.
    pub fn residual_deviation(&self) -> f64 {
        self.deviation
    }
}

/// The search for columns that others determine, as a method of [`Moments`].
pub trait Dependencies {
    /// The columns that others determine to within 1% of their variance, the most exact first.
    ///
    /// Each dependency names as few columns as it can, and at most 100 are returned. Constant
    /// columns take no part. A table with no more rows than varying columns gives none, because
    /// there any column is a sum of the others. It takes O(d³) operations.
    ///
    /// ```
    /// use hotelling_interpret::Dependencies;
    /// use hotelling_matrix::Matrix;
    /// use hotelling_pca::Moments;
    ///
    /// // Degrees Celsius, hours of sun, and degrees Fahrenheit.
    /// let days = [[0.0, 3.0, 32.0], [10.0, 1.0, 50.0], [20.0, 9.0, 68.0], [25.0, 4.0, 77.0]];
    /// let mut moments = Moments::new(3);
    /// moments.push(&Matrix::from_rows(&days))?;
    /// let found = &moments.dependencies()?[0];
    /// assert_eq!((found.column(), found.unexplained()), (2, 0.0));
    /// assert_eq!(format!("{:.1} {:.1?}", found.intercept(), found.terms()), "32.0 [(0, 1.8)]");
    /// # Ok::<(), hotelling_pca::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there are fewer than two rows, no column varies, or a number is out of range.
    #[doc(alias = "collinearity", alias = "vif")]
    fn dependencies(&self) -> Result<Vec<Dependency>, Error>;

    /// The same for rows that have been through some `steps`, without the dependencies that those
    /// make: shares sum to 1 whatever the table. It is `None` after a filter, which makes each
    /// column depend on its neighbours.
    ///
    /// # Errors
    /// Those of [`dependencies`](Self::dependencies).
    fn dependencies_after(&self, steps: &[RowStep]) -> Result<Option<Vec<Dependency>>, Error>;
}

impl Dependencies for Moments {
    fn dependencies_after(&self, steps: &[RowStep]) -> Result<Option<Vec<Dependency>>, Error> {
        if steps.iter().any(|step| matches!(step, RowStep::Savgol { .. })) {
            return Ok(None);
        }
        without_those_of(self.dependencies()?, self, steps).map(Some)
    }

    fn dependencies(&self) -> Result<Vec<Dependency>, Error> {
        let frame =
            self.frame::<f64>(Preprocessing { center: true, standardize: true, ddof: 0 })?;
        if frame.tally.rows <= frame.varying.len() as u64 {
            return Ok(Vec::new());
        }
        let search = Search {
            correlations: self.in_frame(&frame, &frame.varying)?,
            freedom: (frame.tally.effective_rows - 1.0).max(frame.varying.len() as f64),
            epsilon: ROUNDING * self.epsilon(),
        };
        let mut found = (search.candidates().into_iter())
            .filter_map(|candidate| search.simplified(candidate))
            .map(|relation| in_own_units(&relation, &frame, search.epsilon))
            .collect::<Result<Vec<_>, _>>()?;
        found.sort_by(|a, b| a.unexplained.total_cmp(&b.unexplained));
        // Two candidates can come down to the same columns.
        let mut seen = Vec::new();
        found.retain(|dependency| {
            let others: Vec<usize> = dependency.terms.iter().map(|&(j, _)| j).collect();
            let key = (dependency.column, others);
            !seen.contains(&key) && {
                seen.push(key);
                true
            }
        });
        Ok(found)
    }
}

struct Search {
    correlations: Matrix<f64>,
    freedom: f64,
    epsilon: f64,
}

/// A regression on all the earlier columns that left almost nothing.
struct Candidate {
    relation: Relation,
    /// The residual variance that a regression on fewer columns should reach.
    goal: f64,
    /// The columns without any one of which it cannot.
    needed: Vec<usize>,
}

impl Search {
    /// The columns that close a dependency, the most exact first.
    fn candidates(&self) -> Vec<Candidate> {
        let (mut earlier, mut found) = (Predictors::none(&self.correlations), Vec::new());
        for column in 0..self.correlations.rows() {
            let relation = earlier.regress(column);
            found.extend(self.candidate(&relation, &earlier.inflations));
            if self.stands_clear(&relation) {
                earlier.add(relation);
            }
        }
        found.sort_by(|a, b| a.goal.total_cmp(&b.goal));
        found.truncate(MOST_DEPENDENCIES);
        found
    }

    fn stands_clear(&self, relation: &Relation) -> bool {
        relation.variance > CLEARANCE * relation.rounding(self.epsilon)
    }

    fn candidate(&self, relation: &Relation, inflations: &[f64]) -> Option<Candidate> {
        let (predictors, variance) = (inflations.len() as f64, relation.variance.max(0.0));
        let spare = self.freedom - predictors;
        // Even unrelated predictors explain their share of the degrees of freedom.
        let unbiased = variance * self.freedom / spare;
        // The new column raises the inflation of predictor i by wᵢ²/variance.
        let squares = || relation.weights.iter().map(|weight| weight * weight).zip(inflations);
        let heaviest = squares()
            .filter(|&(square, inflation)| square >= INFLATION_RISE * inflation * variance)
            .fold(1.0, |most, (square, _)| square.max(most));
        if unbiased > MOST_UNEXPLAINED * heaviest {
            return None;
        }
        let rounding = relation.rounding(self.epsilon);
        if variance > rounding && beta_below(variance, 0.5 * spare, 0.5 * predictors) > SIGNIFICANCE
        {
            return None;
        }
        let goal = (SLACK * unbiased).min(MOST_UNEXPLAINED * heaviest) + rounding;
        // Leaving out predictor i alone raises the variance by wᵢ²/inflation.
        let needed = squares()
            .zip(&relation.columns)
            .filter(|&((square, inflation), _)| variance + square / inflation > goal);
        let needed = needed.map(|(_, &column)| column).collect();
        Some(Candidate { relation: relation.clone(), goal, needed })
    }

    /// The dependency in few columns, solved for the one that it determines best.
    fn simplified(&self, candidate: Candidate) -> Option<Relation> {
        let relation = if candidate.needed.len() > MOST_TERMS {
            without_negligible_terms(candidate.relation, self.epsilon)
        } else {
            let mut columns = self.few_columns(&candidate);
            let heaviest = self.regress_last(&columns);
            columns.clone_from(&heaviest.columns);
            columns[heaviest.heaviest()..].rotate_left(1);
            self.regress_last(&columns)
        };
        (relation.variance <= MOST_UNEXPLAINED).then_some(relation)
    }

    /// Takes the needed columns, and then whichever helps most until the goal is met.
    /// The dependent column comes last.
    fn few_columns(&self, Candidate { relation, goal, needed }: &Candidate) -> Vec<usize> {
        let (earlier, target) = relation.columns.split_at(relation.columns.len() - 1);
        let mut chosen = Predictors::none(&self.correlations);
        // What the chosen leave of each column's variance, and of its covariance with the target.
        let mut variances = vec![1.0; self.correlations.rows()];
        let mut covariances = self.correlations.row(target[0]).to_vec();
        for step in 0..MOST_TERMS {
            let gain = |j: usize| covariances[j] * covariances[j] / variances[j];
            let most_helpful = || {
                let open = earlier.iter().filter(|&&j| variances[j] > CLEARANCE * self.epsilon);
                open.max_by(|&&i, &&j| gain(i).total_cmp(&gain(j)))
                    .filter(|_| variances[target[0]] > *goal)
            };
            let Some(&next) = needed.get(step).or_else(most_helpful) else { break };
            let residual = chosen.regress(next);
            if !self.stands_clear(&residual) {
                variances[next] = 0.0;
                continue;
            }
            chosen.add(residual);
            let overlaps = chosen.newest_overlaps();
            for (j, overlap) in overlaps.iter().enumerate() {
                variances[j] -= overlap * overlap;
                covariances[j] -= overlap * overlaps[target[0]];
            }
        }
        [&chosen.columns, target].concat()
    }

    /// Regresses the last of the columns on the others.
    fn regress_last(&self, columns: &[usize]) -> Relation {
        let mut predictors = Predictors::none(&self.correlations);
        for &column in &columns[..columns.len() - 1] {
            let residual = predictors.regress(column);
            if self.stands_clear(&residual) {
                predictors.add(residual);
            }
        }
        predictors.regress(columns[columns.len() - 1])
    }
}

/// A long relation without the terms that are smaller than its residual, and the heaviest last.
fn without_negligible_terms(relation: Relation, epsilon: f64) -> Relation {
    let (heaviest, least) = (relation.heaviest(), relation.variance.max(epsilon));
    let Relation { columns, weights, variance } = relation;
    let others = (0..columns.len()).filter(|&i| i != heaviest && weights[i] * weights[i] > least);
    let unit = weights[heaviest];
    let (columns, weights) =
        others.chain([heaviest]).map(|i| (columns[i], weights[i] / unit)).unzip();
    Relation { columns, weights, variance: variance / (unit * unit) }
}

fn in_own_units(relation: &Relation, frame: &Frame, epsilon: f64) -> Result<Dependency, Error> {
    let mut columns: Vec<usize> = relation.columns.iter().map(|&j| frame.varying[j]).collect();
    let column = columns.pop().ok_or(Error::NoColumns)?;
    let term = |(j, weight): (usize, &f64)| (j, -weight * frame.scale[column] / frame.scale[j]);
    let mut terms: Vec<(usize, f64)> =
        columns.into_iter().zip(&relation.weights).map(term).collect();
    terms.sort_by_key(|&(j, _)| j);
    let explained: f64 = terms.iter().map(|&(j, coefficient)| coefficient * frame.mean[j]).sum();
    let intercept = frame.mean[column] - explained;
    if !intercept.is_finite() {
        return Err(Error::Overflow { column });
    }
    let is_exact = relation.variance <= relation.rounding(epsilon);
    let unexplained = if is_exact { 0.0 } else { relation.variance };
    let deviation = sqrt(unexplained) * frame.scale[column];
    Ok(Dependency { column, terms, intercept, unexplained, deviation })
}
