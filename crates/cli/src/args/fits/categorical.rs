//! The options of PCA of categories and counts.

use std::path::PathBuf;

use clap::{Args, Command};
use hotelling::Recoding;
use hotelling_analysis::{CategoricalSettings, FitSettings, Method};

use super::FitCommand;
use crate::args::shared::FitArgs;

#[derive(Debug, Args)]
#[command(reworded())]
pub struct CategoricalArgs<const KIND: usize> {
    /// A table of any length (- is standard input)
    pub file: PathBuf,

    /// Take these columns as categories, whatever they hold; * stands for any text
    #[arg(long, value_name = "A,B", hide = KIND == CA)]
    pub categories: Vec<String>,

    /// Merge codes that differ only in case, as M and m, and not only words
    #[arg(long, hide = KIND == CA)]
    pub ignore_case: bool,

    /// Count each row as many times as this column says
    #[arg(long, value_name = "COLUMN")]
    pub weights: Option<String>,

    #[command(flatten)]
    pub fit: FitArgs,
}

/// The three commands have the same options, and differ in their `KIND`.
pub const FAMD: usize = 0;
pub const MCA: usize = 1;
pub const CA: usize = 2;

trait Reworded {
    /// Hides the shared options that these commands have no use for, and rewords others.
    fn reworded(self) -> Self;
}

impl Reworded for Command {
    fn reworded(self) -> Self {
        let unused = ["scale", "prepare", "top", "no_center", "ddof", "seed", "confidence"];
        let helps = [
            ("k", "The number of components [default: 5]"),
            (
                "missing",
                "At a missing cell: stop, drop its row, use its column's mean, or use 0 for a number and the category (none) for an answer [default: refuse]",
            ),
            ("variables", "Write each category's coordinates, squared cosines and contributions"),
            ("loadings", "Write each category's weight in each component, as unit vectors"),
            ("model", "Save the model as JSON, for `transform`"),
        ];
        let command = unused.iter().fold(self, |it, name| it.mut_arg(name, |flag| flag.hide(true)));
        helps.into_iter().fold(command, |it, (name, help)| it.mut_arg(name, |flag| flag.help(help)))
    }
}

impl<const KIND: usize> FitCommand for CategoricalArgs<KIND> {
    fn inputs(&self) -> &[PathBuf] {
        std::slice::from_ref(&self.file)
    }

    fn shared(&self) -> &FitArgs {
        &self.fit
    }

    fn method(&self) -> Method {
        let recoding = [Recoding::Famd, Recoding::Mca, Recoding::Ca][KIND];
        Method::Categorical(CategoricalSettings { recoding, ignore_case: self.ignore_case })
    }

    fn settings(&self) -> FitSettings {
        let mut settings = self.fit.settings();
        settings.table.read.weights.clone_from(&self.weights);
        settings.table.read.coded.clone_from(&self.categories);
        settings
    }
}
