//! The table of the variables: how well the components describe each column.
//!
//! With r for a column's correlations with the k scores, its squared cosines are the r², and its
//! *communality* is the share of its variance that all the scores together explain: rᵀΦ⁻¹r, where
//! Φ holds the correlations among the scores. For plain PCA, Φ is the identity.

use hotelling::eigen::Svd;
use hotelling::{AnyModel, Matrix, Model, Real};
use hotelling_io::{Batch, OutputFile};

use crate::Setting;
use crate::error::{Error, Result};
use crate::files::write_matrix;
use crate::findings::Findings;
use crate::words::numbered;

/// `rows` serve a model that does not know its correlations.
pub fn write<T: Real>(
    file: OutputFile,
    findings: &Findings,
    model: &AnyModel<T>,
    rows: Option<&Batch<T>>,
) -> Result<()> {
    let (r, among_scores) = match (&findings.correlations, rows) {
        (Some(r), _) => (r.clone(), findings.score_correlations.clone()),
        (None, Some(rows)) => {
            let scores = model.transform(&rows.view())?.cast();
            let cell = |i, j| {
                (rows.view()[(i, j)].to_f64() - model.mean()[j].to_f64())
                    / model.scale()[j].to_f64()
            };
            let among = correlations(&scores, scores.columns(), &|i, j| scores[(i, j)]);
            (correlations(&scores, findings.features().len(), &cell), Some(among))
        }
        (None, None) => {
            let fault =
                " needs the rows for this model, and a covariance matrix does not hold them";
            return Err(Error::Usage(message![Setting::Variables, fault]));
        }
    };
    let k = r.rows();
    let shares = contributions(findings.shown_loadings().unwrap_or(&r));
    let communalities = communalities(&r, among_scores.as_ref())?;
    let values = Matrix::from_fn(r.columns(), 3 * k + 1, |feature, j| match j {
        _ if j < k => r[(j, feature)],
        _ if j == k => communalities[feature],
        _ if j <= 2 * k => r[(j - k - 1, feature)].powi(2),
        _ => shares[(j - 2 * k - 1, feature)],
    });
    let names = [
        numbered("PC", k),
        vec!["communality".to_owned()],
        numbered("cos2_PC", k),
        numbered("contribution_PC", k),
    ];
    let features = Some(("feature", findings.features()));
    write_matrix(file, findings.dialect, features, &names.concat(), &values)
}

/// Each feature's share of each component's squared loadings.
fn contributions(loadings: &Matrix<f64>) -> Matrix<f64> {
    let mut shares = loadings.clone();
    for row in shares.iter_rows_mut() {
        let length = row.iter().fold(f64::MIN_POSITIVE, |length: f64, &entry| length.hypot(entry));
        row.iter_mut().for_each(|entry| *entry = (*entry / length).powi(2));
    }
    shares
}

fn communalities(r: &Matrix<f64>, among_scores: Option<&Matrix<f64>>) -> Result<Vec<f64>> {
    let coefficients = match among_scores {
        Some(phi) => {
            let inverse = Svd::new(phi).and_then(|svd| svd.pseudo_inverse());
            &inverse.map_err(hotelling::Error::from)? * r
        }
        None => r.clone(),
    };
    let explained = |j| (0..r.rows()).map(|i| r[(i, j)] * coefficients[(i, j)]).sum::<f64>();
    Ok((0..r.columns()).map(|j| explained(j).clamp(0.0, 1.0)).collect())
}

/// The correlation of each score (a row) with each of some columns, over the rows where that
/// column has a value. The `cell`s are centred well enough for sums of squares.
fn correlations(
    scores: &Matrix<f64>,
    columns: usize,
    cell: &dyn Fn(usize, usize) -> f64,
) -> Matrix<f64> {
    let k = scores.columns();
    let mut sums = vec![Sums::default(); columns * k];
    for (i, row) in scores.iter_rows().enumerate() {
        for (j, sums) in sums.chunks_mut(k).enumerate() {
            let value = cell(i, j);
            if !value.is_nan() {
                sums.iter_mut().zip(row).for_each(|(sums, &score)| sums.push(value, score));
            }
        }
    }
    Matrix::from_fn(k, columns, |score, j| sums[j * k + score].correlation())
}

/// The running means and centred products of a pair of numbers (Welford 1962).
#[derive(Clone, Copy, Default)]
struct Sums {
    count: f64,
    means: [f64; 2],
    squares: [f64; 2],
    product: f64,
}

impl Sums {
    fn push(&mut self, x: f64, y: f64) {
        self.count += 1.0;
        let (share, dx, dy) = (1.0 / self.count, x - self.means[0], y - self.means[1]);
        self.means = [self.means[0] + share * dx, self.means[1] + share * dy];
        self.squares[0] += (1.0 - share) * dx * dx;
        self.squares[1] += (1.0 - share) * dy * dy;
        self.product += (1.0 - share) * dx * dy;
    }

    fn correlation(&self) -> f64 {
        let r = self.product / self.squares[0].sqrt() / self.squares[1].sqrt();
        if r.is_finite() { r.clamp(-1.0, 1.0) } else { 0.0 }
    }
}
