//! The kept components, turned to axes that are easier to name.

use hotelling::{Interpret, Real, RotationMethod};

use crate::Setting;
use crate::error::Result;
use crate::findings::{Loadings, doubles};
use crate::fit::Fitted;

/// The JSON keeps its keys of the unrotated fit. All else is of the rotated model from now on.
pub fn rotated<T: Real>(
    mut fitted: Fitted<T>,
    method: Option<RotationMethod>,
) -> Result<Fitted<T>> {
    let Some((method, pca)) = method.zip(fitted.model.pca()) else { return Ok(fitted) };
    let findings = &mut fitted.findings;
    let model = pca.rotated(method).map_err(|error| findings.naming.explain(error))?;
    let (matrix, variances) = (model.loadings().cast(), doubles(model.explained_variance()));
    findings.set("rotated_variance", variances.clone());
    let (with_columns, among_scores) = (model.correlations(), model.component_correlations());
    findings.set_loadings(Loadings { matrix, variances }, with_columns.cast(), among_scores.cast());
    findings.set_rotation(method);
    findings.note("The scores have variance one.");
    if findings.kept == findings.features().len() && findings.kept > 1 {
        findings.warn(message![
            "Rotating every component gives little more than the columns back. Keep fewer, with ",
            Setting::Components,
            " or ",
            Setting::Choose.to("parallel"),
            ".",
        ]);
    }
    Ok(Fitted { model: model.into(), ..fitted })
}
