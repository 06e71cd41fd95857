//! The order of `--help`: a command's own and most used options first, and the rest under headings.

use clap::{Command, CommandFactory};

use super::Arguments;

/// About, usage and examples come before the options, since they are enough for a first run.
const TEMPLATE: &str = "{about}\n\n{usage-heading} {usage}{after-help}\n\n{all-args}";

/// These join a command's own options on its first screen.
const MOST_USED: &[&str] =
    &["k", "scale", "ignore", "missing", "group", "scores", "report", "model", "json"];

/// The options by their fields' names. One that is not listed here stays on the first screen.
const GROUPS: &[(&str, &[&str])] = &[
    ("Columns and rows", &["columns", "id", "supplementary", "labels", "weights", "totals"]),
    ("Preparing", &["prepare", "top", "no_center", "covariance", "rows", "symmetrize"]),
    ("Tuning", &["whiten", "ddof", "solver", "max_iterations", "seed"]),
    (
        "More results (an OUT ending in .npy is a bare matrix, and - is standard output)",
        &["loadings", "variables", "diagnostics", "plots", "plot_format", "axes", "confidence"],
    ),
    (
        "Reading the file (worked out unless given)",
        &[
            "as_is",
            "visible",
            "transpose",
            "na",
            "header",
            "delimiter",
            "decimal",
            "skip",
            "skip_lines",
            "quote",
            "sheet",
            "array",
            "encoding",
        ],
    ),
];

/// How much a command's help shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Help {
    FirstScreen,
    Whole,
}

pub fn command(help: Help) -> Command {
    Arguments::command().mut_subcommands(|command| arranged(command, help))
}

/// clap lists an option that has been changed after all the others.
fn arranged(mut command: Command, help: Help) -> Command {
    let first = MOST_USED.iter().map(|name| (None, name));
    let rest =
        GROUPS.iter().flat_map(|(heading, names)| names.iter().map(|name| (Some(*heading), name)));
    let mut hides = false;
    for (order, (heading, name)) in first.chain(rest).enumerate() {
        if command.get_arguments().any(|option| option.get_id() == name && !option.is_positional())
        {
            let is_hidden = heading.is_some() && help == Help::FirstScreen;
            // `-k` and `--scale` lead, and the command's own options come before the others.
            let order = if order < 2 { order } else { 100 + order };
            command = command.mut_arg(name, |it| {
                let is_hidden = is_hidden || it.is_hide_set();
                it.help_heading(heading).display_order(order).hide(is_hidden)
            });
            hides |= is_hidden;
        }
    }
    let more = if hides { "\n\n--help lists all the options." } else { "" };
    command.help_template(format!("{TEMPLATE}{more}"))
}

#[test]
fn every_listed_option_exists() {
    let program = command(Help::Whole);
    let all = Vec::from_iter(program.get_subcommands().flat_map(Command::get_arguments));
    for name in MOST_USED.iter().chain(GROUPS.iter().flat_map(|(_, names)| *names)) {
        assert!(all.iter().any(|option| option.get_id() == name), "{name}");
    }
    program.debug_assert();
}
