//! New tables that lack some of the columns that the fit read and did not keep.

use hotelling::saved::SavedModel;

use crate::Setting;
use crate::error::Result;
use crate::input::Input;
use crate::settings::MissingRule;
use crate::words::{counted, listed, percent};

/// The positions of the input features that a table may lack.
pub fn spare_columns(saved: &SavedModel<f64>) -> Vec<usize> {
    let Some(steps) = saved.preparation().filter(|it| it.spares_columns()) else {
        return Vec::new();
    };
    (0..steps.columns()).filter(|column| steps.kept().binary_search(column).is_err()).collect()
}

/// The model for the columns that the `input` has, unless that is all of them.
///
/// The others change no score, unless a step measures the whole row. Then only the user knows
/// whether they are 0.
pub fn narrowed(
    saved: &SavedModel<f64>,
    input: &mut Input<'_>,
    rule: Option<MissingRule>,
) -> Result<Option<SavedModel<f64>>> {
    let absent = &input.table.schema().absent_features;
    let Some(preparation) = saved.preparation().filter(|_| !absent.is_empty()) else {
        return Ok(None);
    };
    let names = Vec::from_iter(absent.iter().map(|&column| &saved.input_features()[column]));
    let lack = format!(
        "{} that the model does not keep ({})",
        counted(names.len(), "column"),
        listed(&names)
    );
    let share = share_of(saved, absent).map_or(String::new(), |share| {
        format!(" In the fitted table, that was {} of the sum of all cells.", percent(share, 2))
    });
    input.absence = Some(match preparation.steps().iter().find(|step| step.mixes_columns()) {
        None => format!("The table lacks {lack}, which changes no score."),
        Some(_) if rule == Some(MissingRule::Zero) => format!("Counted {lack} as 0.{share}"),
        Some(step) => {
            return Err(input.naming.error(message![
                format!("it lacks {lack}, and the step {step} measures the whole row.{share} "),
                "To count what is absent as 0, add ",
                Setting::Missing.to("zero"),
            ]));
        }
    });
    saved.clone().without_columns(absent).map(Some).map_err(|error| input.naming.explain(error))
}

/// How much of the fitted table lay in some `columns`, if it was of amounts.
fn share_of(saved: &SavedModel<f64>, columns: &[usize]) -> Option<f64> {
    let means = saved.table_means().filter(|means| means.iter().all(|&mean| mean >= 0.0))?;
    let share =
        columns.iter().map(|&column| means[column]).sum::<f64>() / means.iter().sum::<f64>();
    share.is_finite().then_some(share)
}
