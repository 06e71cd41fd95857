//! FAMD, MCA and CA against their definitions, written out in full.

use hotelling_matrix::{Matrix, Random};
use hotelling_pca::{Error, Model};
use hotelling_relatives::{CategoricalPca, Variable};
use hotelling_testkit::{jacobi, seeded};
use proptest::prelude::*;

/// A column of numbers for each 0 in `sizes`, and otherwise one of so many categories.
fn variables(sizes: &[usize]) -> Vec<Variable> {
    let variable = |&size: &usize| match size {
        0 => Variable::Number,
        _ => Variable::Categories((0..size).map(|code| code.to_string()).collect()),
    };
    sizes.iter().map(variable).collect()
}

/// Every category is in one of the first rows.
fn table(rows: usize, sizes: &[usize], seed: u64) -> Matrix<f64> {
    let noise = Random::new(seed).normal_matrix::<f64>(rows, sizes.len());
    Matrix::from_fn(rows, sizes.len(), |i, j| match sizes[j] {
        0 => 1e6 + noise[(i, j)],
        size if i < size => ((i + j) % size) as f64,
        size => (noise[(i, j)].abs() * 2.0).floor() % size as f64,
    })
}

/// The weighted mean of `value` over the rows.
fn mean(weights: &[f64], value: impl Fn(usize) -> f64) -> f64 {
    weights.iter().enumerate().map(|(i, w)| w * value(i)).sum::<f64>() / weights.iter().sum::<f64>()
}

/// The columns that FAMD sees.
fn recoded(x: &Matrix<f64>, sizes: &[usize], weights: &[f64]) -> Vec<Vec<f64>> {
    let mut columns = Vec::new();
    for (j, &size) in sizes.iter().enumerate() {
        let cells = x.column(j);
        if size == 0 {
            let center = mean(weights, |i| cells[i] - 1e6) + 1e6;
            let spread = mean(weights, |i| (cells[i] - center).powi(2)).sqrt();
            columns.push(cells.iter().map(|cell| (cell - center) / spread).collect());
        }
        for code in (0..size).map(|code| code as f64) {
            let p = mean(weights, |i| f64::from(cells[i] == code))
                / mean(weights, |i| f64::from(cells[i] != Variable::GAP));
            let y = |&cell: &f64| if cell == Variable::GAP { p } else { f64::from(cell == code) };
            columns.push(cells.iter().map(|cell| (y(cell) - p) / p.sqrt()).collect());
        }
    }
    columns
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-7, "{found} is not {expected}");
}

proptest! {
    #![proptest_config(seeded(24))]

    /// Few rows are held, and more go through the Burt table.
    #[test]
    fn famd_is_pca_of_the_recoded_table(
        rows in 6..30_usize,
        sizes in prop::collection::vec(prop::sample::select(&[0, 2, 3, 4][..]), 2..6),
        seed in any::<u64>(),
    ) {
        let mut x = table(rows, &sizes, seed);
        if sizes[0] > 0 {
            x[(5, 0)] = Variable::GAP;
        }
        let weights = Vec::from_iter((0..rows).map(|i| 0.5 + (i % 3) as f64));
        let mut fit = CategoricalPca::famd(variables(&sizes)).begin()?;
        fit.push_weighted(&x.view().block(0..2, 0..sizes.len()), &weights[..2])?;
        fit.push_weighted(&x.view().block(2..rows, 0..sizes.len()), &weights[2..])?;
        let model = fit.finish::<f64>()?;

        let (z, scores) = (recoded(&x, &sizes, &weights), model.transform(&x)?);
        let c = Matrix::from_fn(z.len(), z.len(), |a, b| mean(&weights, |i| z[a][i] * z[b][i]));
        assert_close(model.total_variance(), c.diagonal().iter().sum());
        let expected = jacobi(&c).0;
        for (k, &lambda) in model.explained_variance().iter().enumerate() {
            assert_close(lambda, expected[k]);
            assert_close(mean(&weights, |i| scores[(i, k)].powi(2)), lambda);
            assert_close(model.associations().row(k).iter().sum(), lambda);
            for (j, z) in z.iter().enumerate() {
                let covariance = mean(&weights, |i| z[i] * scores[(i, k)]);
                assert_close(model.contributions()[(k, j)], (covariance / lambda).powi(2));
                assert_close(model.squared_cosines()[(k, j)], covariance.powi(2) / lambda / c[(j, j)]);
            }
        }
        let left = model.squared_residuals(&x)?;
        let kept: f64 = model.explained_variance().iter().sum();
        assert_close(mean(&weights, |i| left[i]), model.total_variance() - kept);
    }

    #[test]
    fn a_category_lies_at_the_mean_of_its_rows_or_beyond_it(rows in 5..40_usize, seed in any::<u64>()) {
        let (sizes, x) = ([3, 2, 4], table(rows, &[3, 2, 4], seed));
        for (options, power) in [(CategoricalPca::famd(variables(&sizes)), 0.0), (CategoricalPca::mca(variables(&sizes)), 0.5)] {
            let model = options.components(1).fit(&x)?;
            let (scores, lambda) = (model.transform(&x)?, model.explained_variance()[0]);
            for code in 0..3 {
                let has = Vec::from_iter(x.column(0).iter().map(|&cell| f64::from(cell == code as f64)));
                let center = mean(&has, |i| scores[(i, 0)]);
                assert_close(model.coordinates()[(0, code)], center / lambda.powf(power));
                assert_close(model.supplementary_coordinates(&[center])[0], center / lambda.powf(power));
            }
        }
    }

    #[test]
    fn transposing_counts_swaps_the_rows_and_the_columns(m in 3..9_usize, d in 3..9_usize, seed in any::<u64>()) {
        let counts = Random::new(seed).normal_matrix::<f64>(m, d).map(|x| 1.0 + 9.0 * x * x);
        let (rows, columns) = (counts.clone(), counts.transposed().to_matrix());
        let (one, other) = (CategoricalPca::ca(d).fit(&rows)?, CategoricalPca::ca(m).fit(&columns)?);
        assert_eq!(one.spectrum().len(), m.min(d) - 1);
        let places = other.transform(&columns)?;
        (0..d).for_each(|j| assert_close(one.coordinates()[(0, j)].abs(), places[(j, 0)].abs()));

        let sum = |cells: &[f64]| cells.iter().sum::<f64>();
        let n = sum(counts.as_slice());
        let expected = Matrix::from_fn(m, d, |i, j| sum(rows.row(i)) * sum(columns.row(j)) / n);
        let terms = counts.as_slice().iter().zip(expected.as_slice()).map(|(o, e)| (o - e).powi(2) / e);
        assert_close(one.total_variance(), terms.sum::<f64>() / n);
    }
}

#[test]
fn mca_is_correspondence_analysis_of_the_indicators() {
    let x = table(30, &[3, 3, 3], 1);
    let indicators = Matrix::from_fn(30, 9, |i, j| f64::from(x[(i, j / 3)] == (j % 3) as f64));
    let mca = CategoricalPca::mca(variables(&[3, 3, 3])).fit(&x).unwrap();
    let ca = CategoricalPca::ca(9).fit(&indicators).unwrap();
    assert_close((mca.coordinates().map(f64::abs) - ca.coordinates().map(f64::abs)).norm(), 0.0);
    assert_close(mca.total_variance(), 9.0 / 3.0 - 1.0);
}

#[test]
fn bad_cells_and_columns_are_named() {
    let ca = |rows: &[[f64; 3]]| CategoricalPca::ca(3).fit(&Matrix::from_rows(rows)).unwrap_err();
    assert_eq!(
        ca(&[[1.0, 2.0, 3.0], [1.0, 2.0, -1.0]]),
        Error::NegativeCount { row: 1, column: 2 }
    );
    assert_eq!(ca(&[[1.0, 2.0, 3.0], [0.0; 3]]), Error::RowWithoutCounts { row: 1 });
    assert_eq!(ca(&[[1.0, 0.0, 3.0], [2.0, 0.0, 1.0]]), Error::ColumnWithoutCounts { column: 1 });
    assert_eq!(ca(&[[1.0, 2.0, 4.0], [3.0, 6.0, 12.0], [0.7, 1.4, 2.8]]), Error::NoVariance);
    assert_eq!(ca(&[[1.0, f64::NAN, 3.0]]), Error::NotFinite { row: 0, column: 1 });

    let names = CategoricalPca::mca(variables(&[2, 9])).fit(&table(10, &[2, 9], 0));
    assert_eq!(names, Err(Error::TooManyCategories { column: 1, categories: 9, rows: 10 }));
    let model = CategoricalPca::mca(variables(&[2, 3])).fit(&table(10, &[2, 2], 0)).unwrap();
    // No fitted row has the third category.
    for code in [2.0, 3.0, 0.5, -2.0] {
        let scores = model.transform(&Matrix::from_rows(&[[0.0, 0.0], [1.0, code]]));
        assert_eq!(scores, Err(Error::UnseenCategory { row: 1, column: 1 }));
    }
}

#[test]
fn constant_and_repeated_columns_give_no_component() {
    let x = Matrix::from_fn(20, 4, |i, j| [(i % 2) as f64, (i % 2) as f64, 0.0, 7.0][j]);
    let options = CategoricalPca::famd(variables(&[2, 2, 1, 0]));
    let model = options.fit(&x).unwrap();
    assert_eq!((model.code_length(), model.constant_features()), (1, vec![2, 3]));
    assert_close(model.explained_variance()[0], 2.0);
    assert_eq!(options.components(2).fit(&x), Err(Error::Rank { rank: 1, requested: 2 }));
}
