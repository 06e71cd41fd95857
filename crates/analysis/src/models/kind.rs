//! What each kind of model says of itself before it is fitted, so that nothing else need know it.

use hotelling::Moments;
use hotelling_io::Categories;

use crate::Setting;
use crate::error::{Error, Result};
use crate::files::FitFiles;
use crate::fit::Fitted;
use crate::input::Input;
use crate::message::Message;
use crate::naming::Naming;
use crate::settings::FitSettings;

/// What a kind of model can do. There is no default, so each kind must answer a new question.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Abilities {
    /// It is fitted to rows with missing cells, unless a rule says what to do about those.
    pub takes_gaps: bool,
    /// A file of [`moments`](crate::moments) can stand in for its table.
    pub takes_moments: bool,
    /// It subtracts the columns' means even if it does not scale them.
    pub centres_unscaled_rows: bool,
    /// Each feature has a weight in each component.
    pub has_loadings: bool,
    /// Its file would hold every fitted row.
    pub holds_rows: bool,
    /// It gives each category, or each column of counts, a place among the rows.
    pub has_categories: bool,
}

/// The settings of one kind of model.
pub trait Kind {
    fn abilities(&self) -> Abilities;

    /// One sentence for a fit that has not converged, which names what is most likely to help first.
    fn advice(&self, settings: &FitSettings) -> Message;

    /// Refuses settings that contradict each other, before anything is read.
    fn check(&self, _settings: &FitSettings, _files: &FitFiles) -> Result<()> {
        Ok(())
    }

    /// Which of a table's columns it takes as categories.
    fn categories(&self) -> Categories {
        Categories::Unexpected
    }

    /// Finds how those are to be coded, in a pass of its own before any other.
    fn find_coding(&self, _input: &mut Input<'_>, _settings: &FitSettings) -> Result<()> {
        Ok(())
    }

    /// Whether it needs nothing of the table but its correlations, which may then be pairwise.
    fn fits_correlations(&self, _settings: &FitSettings) -> bool {
        false
    }

    /// For a kind that [takes moments](Abilities::takes_moments).
    fn fit_moments(
        &self,
        _settings: &FitSettings,
        _files: &mut FitFiles,
        _moments: Moments,
        _naming: Naming,
    ) -> Result<Fitted<f64>> {
        Err(Error::Usage(message!["only ", Setting::Command.to("pca"), " takes moments"]))
    }
}
