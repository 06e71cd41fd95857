//! Factor analysis, with what a paper prints beside it.

use hotelling::prelude::*;
use hotelling::{Adequacy, Real};

use crate::call::Call;
use crate::failure::{Outcome, refusal};
use crate::found::{Found, intervals};
use crate::options::{Options, chosen, given};

/// The test of the fit takes O(d³) operations, and is left out beyond so many columns.
const MOST_COLUMNS: usize = 2500;

pub fn fit<T: Real>(x: MatrixView<'_, T>, it: &Options, call: &Call) -> Outcome<Found<T>> {
    let options = FactorAnalysis::options().allow_unidentified(true);
    let options = given!(options, it, components, standardize, max_iterations);
    let chooses = chosen("n_components", &it.rule, &[("parallel", ())])?.is_some();
    let mut moments = None;
    if it.pairwise {
        moments = Some(Moments::pairwise(&x, None)?);
    } else if chooses || x.columns() < x.rows().min(MOST_COLUMNS) {
        moments.insert(Moments::new(x.columns())).push(&x)?;
    }
    let model = match &moments {
        None => options.observe(call.observer()).fit(&x)?,
        Some(moments) if !chooses => options.fit_moments_observed(moments, call.observer())?,
        Some(moments) => match options.parallel_analysis(moments, it.seed.unwrap_or(0))? {
            0 => return Err(refusal("no factor passes parallel analysis; use n_components=1")),
            count => options.components(count).fit_moments_observed(moments, call.observer())?,
        },
    };
    let goodness = moments.as_ref().map(|moments| model.goodness(moments)).transpose()?.flatten();
    let adequacy = moments.as_ref().map(Adequacy::of).transpose()?.flatten();
    let kmo = |j: usize| adequacy.as_ref().and_then(|it| it.feature_kmo[j]).unwrap_or(f64::NAN);
    Ok(Found {
        tables: vec![Matrix::from_fn(1, x.columns(), |_, j| T::from_f64(kmo(j)))],
        intervals: intervals(&model, x, None, it, call)?,
        goodness,
        model: it.rotation()?.map_or(Ok(model.clone()), |method| model.rotated(method))?.into(),
    })
}
