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
        Setting::Categories => "--categories",
        Setting::IgnoreCase => "--ignore-case",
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
        Setting::TopBy => "--top-by",
        Setting::Components => "-k",
        Setting::Variance => "--variance",
        Setting::Choose => "--choose",
        Setting::Bootstrap => "--bootstrap",
        Setting::Rows => "--rows",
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

/// The command of these `words`, with the `remedies` in place of any flags that they replace.
pub fn command_with(mut words: Vec<String>, remedies: &[Remedy]) -> String {
    let files = words.iter().position(|word| word == "--").map(|at| words.split_off(at));
    for remedy in remedies.iter().filter(|it| !it.setting.is_list() && it.value.is_some()) {
        let name = flag(&remedy.setting.into());
        if let Some(at) = words.iter().position(|word| word.split('=').next() == Some(&name)) {
            words.drain(at..words.len().min(at + 1 + usize::from(words[at] == name)));
        }
    }
    let quoted = |words: Vec<String>| words.into_iter().map(|word| for_shell(&word));
    let mut all = Vec::from_iter(["hotelling".to_owned()].into_iter().chain(quoted(words)));
    all.extend(remedies.iter().map(flag).chain(quoted(files.unwrap_or_default())));
    all.join(" ")
}

/// A value in quotes, if a shell would otherwise split it or act on it.
fn for_shell(value: &str) -> String {
    if !value.is_empty() && value.chars().all(|c| c.is_alphanumeric() || "-_.,:=+/%@".contains(c)) {
        return value.to_owned();
    }
    format!("'{}'", value.replace('\'', r"'\''"))
}
