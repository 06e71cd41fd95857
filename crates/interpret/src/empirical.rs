//! A control limit that assumes nothing about the distribution.
//!
//! A new value is as likely to fall in any one of the n + 1 gaps that n sorted values leave. So it
//! stays under the j-th of them with the chance j/(n + 1), whatever they were drawn from.

use alloc::vec::Vec;

use hotelling_matrix::Real;
use hotelling_pca::Error;
use hotelling_pca::support::require;

/// The limit under which a new T² or SPE stays with at least the chance `confidence`, from the
/// `values` of rows that are known to be normal. It takes O(n) operations.
///
/// Use it where the rows are not Gaussian. They should be other rows than the fitted ones, which
/// lie nearer to the model than new rows do.
///
/// ```
/// let spe = Vec::from_iter((1..=199).map(f64::from));
/// assert_eq!(hotelling_interpret::empirical_limit(&spe, 0.99)?, 198.0);
/// assert!(hotelling_interpret::empirical_limit(&spe[..98], 0.99).is_err());
/// # Ok::<(), hotelling_pca::Error>(())
/// ```
///
/// # Errors
/// Unless the confidence lies between 0 and 1, and there are at least confidence/(1 − confidence)
/// values, all finite.
#[doc(alias = "calibrate")]
pub fn empirical_limit<T: Real>(values: &[T], confidence: f64) -> Result<f64, Error> {
    require(confidence > 0.0 && confidence < 1.0, "the confidence", "above 0 and below 1")?;
    if let Some(row) = values.iter().position(|value| !value.is_finite()) {
        return Err(Error::NotFinite { row, column: 0 });
    }
    // 0.99 is not stored exactly, which must not push 99 to 100.
    let whole = |count: f64| libm::ceil(count * (1.0 - 1e-12)) as usize;
    let rank = whole(confidence * (values.len() + 1) as f64);
    if rank > values.len() {
        let needed = whole(confidence / (1.0 - confidence));
        return Err(Error::TooFewRows { rows: values.len(), needed });
    }
    let mut values = Vec::from_iter(values.iter().map(|value| value.to_f64()));
    Ok(*values.select_nth_unstable_by(rank - 1, f64::total_cmp).1)
}

#[test]
fn one_new_value_in_twenty_exceeds_the_limit_of_a_heavy_tailed_few() {
    let mut random = hotelling_matrix::Random::new(1);
    let mut draw = || 1.0 / random.uniform();
    let is_beyond = |_: &i32| {
        let normal = Vec::from_iter((0..39).map(|_| draw()));
        draw() > empirical_limit(&normal, 0.95).unwrap()
    };
    assert!((170..230).contains(&(0..4000).filter(is_beyond).count()));
}
