//! The remedies in messages, as a user would type them.

use hotelling_analysis::{Message, Remedy, Setting};

pub fn worded(message: &Message) -> String {
    message.worded(flag)
}

pub fn flag(remedy: &Remedy) -> String {
    let name = match remedy.setting {
        Setting::Command => {
            return format!("`hotelling {}`", remedy.value.as_deref().unwrap_or("--help"));
        }
        Setting::AsIs => "--as-is",
        Setting::Visible => "--visible",
        Setting::Delimiter => "--delimiter",
        Setting::Decimal => "--decimal",
        Setting::Header => "--header",
        Setting::Skip => "--skip",
        Setting::SkipLines => "--skip-lines",
        Setting::Quote => "--quote",
        Setting::Encoding => "--encoding",
        Setting::Sheet => "--sheet",
        Setting::Array => "--array",
        Setting::Gaps => "--na",
        Setting::Totals => "--totals",
        Setting::Transpose => "--transpose",
        Setting::Labels => "--labels",
        Setting::Supplementary => "--supplementary",
        Setting::Columns => "--columns",
        Setting::Ignore => "--ignore",
        Setting::Id => "--id",
        Setting::Group => "--group",
        Setting::Weights => "--weights",
        Setting::Missing => "--missing",
        Setting::Covariance => "--covariance",
        Setting::Calibrate => "--calibrate",
        Setting::Confidence => "--confidence",
        Setting::Symmetrize => "--symmetrize",
        Setting::Prepare => "--prepare",
        Setting::Top => "--top",
        Setting::Components => "-k",
        Setting::Variance => "--variance",
        Setting::Choose => "--choose",
        Setting::Rotate => "--rotate",
        Setting::Scale => "--scale",
        Setting::Ddof => "--ddof",
        Setting::Solver => "--solver",
        Setting::MaxIterations => "--max-iterations",
        Setting::Epochs => "--epochs",
        Setting::LinearDecoder => "--linear-decoder",
        Setting::Nonzeros => "--nonzeros",
        Setting::L1 => "--l1",
        Setting::Lambda => "--lambda",
        Setting::Kernel => "--kernel",
        Setting::Gamma => "--gamma",
        Setting::Degree => "--degree",
        Setting::Patch => "--patch",
        Setting::Axes => "--axes",
        Setting::Scores => "--scores",
        Setting::Loadings => "--loadings",
        Setting::Variables => "--variables",
        Setting::Diagnostics => "--diagnostics",
        Setting::Model => "--model",
        Setting::SaveRows => "--save-rows",
        Setting::Report => "--report",
    };
    match remedy.value.as_deref() {
        None => name.to_owned(),
        Some(value) if value.starts_with('-') => format!("{name}={}", for_shell(value)),
        Some(value) => format!("{name} {}", for_shell(value)),
    }
}

/// A value in quotes, if a shell would otherwise split it or act on it.
fn for_shell(value: &str) -> String {
    if value.chars().all(|c| c.is_alphanumeric() || "-_.,:=+/%@".contains(c)) {
        return value.to_owned();
    }
    format!("'{}'", value.replace('\'', r"'\''"))
}
