//! Steps for each row and a choice of columns, between the file and the model.

use hotelling::{Matrix, Preparation, Real, RowStep, TopColumns};
use hotelling_io::Batch;
use hotelling_pca::Preparer;

use super::gaps::{Gaps, Tally};
use super::{Input, Means};
use crate::Setting;
use crate::error::Result;
use crate::message::Message;
use crate::naming::Naming;
use crate::settings::{FitSettings, MissingRule};
use crate::words::{counted, listed, thousands};

impl Input<'_> {
    /// Prepares the rows of later passes as the `settings` say. The means that fill gaps take a
    /// pass, and so do each mean spectrum and the choice of columns.
    pub fn prepare<T: Real>(&mut self, settings: &FitSettings) -> Result<()> {
        let mut whole = self.steps(settings)?;
        // It is a difference that is missing, and so the mean of the differences that fills it.
        if settings.steps.contains(&RowStep::Difference) {
            whole = whole.map(|steps| self.fit_steps(steps)).transpose()?;
        }
        if self.rule == Some(MissingRule::Mean) && self.schema.stored_entries.is_none() {
            self.gaps = Gaps::Fill(self.find_means()?);
        }
        let Some(whole) = whole else { return Ok(()) };
        let whole = self.fit_steps(whole)?;
        if let Some(count) = settings.top.filter(|&count| count < whole.columns()) {
            let top = self.rank::<T>(whole, count, settings.table.read.weights.is_some())?;
            self.set_preparation(top);
        }
        Ok(())
    }

    /// Gives the `steps` the mean spectra that they lack, and sets them.
    fn fit_steps(&mut self, mut steps: Preparation) -> Result<Preparation> {
        while let Some(earlier) = steps.before_unfitted() {
            self.set_preparation(earlier);
            let mean = self.find_means()?;
            steps = steps.with_mean_spectrum(&mean).map_err(|_| {
                let fault =
                    " has nothing to fit the rows to, since their mean is flat or overflows";
                self.naming.error(message![Setting::Prepare.to(RowStep::Msc), fault])
            })?;
        }
        self.set_preparation(steps.clone());
        Ok(steps)
    }

    /// The `whole` preparation, with the `count` columns that vary most.
    fn rank<T: Real>(
        &mut self,
        whole: Preparation,
        count: usize,
        is_weighted: bool,
    ) -> Result<Preparation> {
        if self.keeps_zeros()
            && !is_weighted
            && let Some(stored) = self.table.read_sparse::<T>()?
        {
            let top = whole.top_sparse(count, &stored.view());
            return top.map_err(|error| self.naming.explain_in(stored.labels(), error));
        }
        self.set_preparation(whole.for_ranking());
        let mut top = TopColumns::new(whole.columns());
        self.each_batch("ranking", &mut |rows: &Batch<T>| match rows.weights() {
            Some(weights) => Ok(top.push_weighted(&rows.view(), weights)?),
            None => Ok(top.push(&rows.view())?),
        })?;
        whole.keep_top(count, &top).map_err(|error| self.naming.explain(error))
    }

    fn find_means(&mut self) -> Result<Vec<f64>> {
        let mut means = Means::new(self.schema.features.len());
        self.each_batch("averaging", &mut |rows: &Batch<f64>| {
            means.push(rows);
            Ok(())
        })?;
        let Some(empty) = means.empty() else { return Ok(means.finish()) };
        let (column, ignore) =
            (self.naming.column(empty), Setting::Ignore.to(&self.schema.features[empty]));
        Err(self.naming.error(message![column, " has no values, and so no mean; use ", ignore]))
    }

    /// The steps with all columns kept, unless nothing is to be prepared.
    fn steps(&self, settings: &FitSettings) -> Result<Option<Preparation>> {
        let columns = self.table.schema().features.len();
        if settings.steps.is_empty() && settings.top.is_none_or(|count| count >= columns) {
            return Ok(None);
        }
        let is_wider =
            |step: &&RowStep| matches!(step, RowStep::Savgol { window, .. } if *window > columns);
        if let Some(step) = settings.steps.iter().find(is_wider) {
            let fault = format!(" has a window wider than the {}", counted(columns, "feature"));
            return Err(self.naming.error(message![Setting::Prepare.to(step), fault]));
        }
        let preparation = Preparation::new(&settings.steps, columns);
        let preparation = preparation.map(|it| Some(it.ranked_by(settings.ranking)));
        preparation.map_err(|error| self.naming.explain(error))
    }

    /// From now on the batches, the schema and the names are those after the `preparation`.
    pub fn set_preparation(&mut self, preparation: Preparation) {
        let all = &self.table.schema().features;
        self.schema.features = preparation.kept().iter().map(|&j| all[j].clone()).collect();
        self.naming.features.clone_from(&self.schema.features);
        self.preparation = Some(preparation);
    }

    pub fn preparation(&self) -> Option<&Preparation> {
        self.preparation.as_ref()
    }

    /// What the parts of the file are called before any preparation.
    pub(super) fn unprepared_naming(&self) -> Naming {
        let schema = if self.coding.is_some() { &self.schema } else { self.table.schema() };
        Naming { features: schema.features.clone(), ..self.naming.clone() }
    }

    /// The rows that only start a difference.
    pub fn starting_rows(&self) -> u64 {
        differences(self.preparation.as_ref())
    }

    /// What the preparation did, as sentences.
    pub(super) fn preparation_notes(&self) -> Vec<Message> {
        let Some(preparation) = &self.preparation else { return Vec::new() };
        let steps = Vec::from_iter(preparation.steps().iter().map(RowStep::to_string));
        let (kept, all) = (preparation.kept().len(), preparation.columns());
        let starting = self.starting_rows();
        let notes = [
            (!steps.is_empty()).then(|| format!("Prepared each row by {}.", listed(&steps))),
            (starting > 0).then(|| {
                format!("Left out {} at the start for the differences.", counted(starting, "row"))
            }),
            (kept < all).then(|| {
                format!(
                    "Kept the {} of largest {}, of {}.",
                    counted(kept, "column"),
                    preparation.ranking(),
                    thousands(all)
                )
            }),
        ];
        notes.into_iter().flatten().map(Message::from).collect()
    }
}

fn differences(preparation: Option<&Preparation>) -> u64 {
    let steps = preparation.into_iter().flat_map(Preparation::steps);
    steps.filter(|&&step| step == RowStep::Difference).count() as u64
}

/// What one pass does to its rows: it treats their gaps, and prepares them.
///
/// Gaps come first, unless differences are taken. A difference across a gap is itself missing, and
/// is dropped or filled as such.
pub(super) struct Steps<'a> {
    preparation: Option<(&'a Preparation, Preparer<'a>)>,
    gaps: &'a Gaps,
    /// That of the file, and that of the prepared rows.
    namings: [&'a Naming; 2],
    differences: u64,
    /// The later rows whose differences still reach across a dropped one.
    spoiled: u64,
    pub tally: Tally,
    /// Whether a row that a step refuses goes on as gaps, like one that cannot be read.
    pub keeps_bad_rows: bool,
}

impl<'a> Steps<'a> {
    pub fn new(
        preparation: Option<&'a Preparation>,
        gaps: &'a Gaps,
        namings: [&'a Naming; 2],
    ) -> Self {
        let (differences, tally) = (differences(preparation), Tally::default());
        let preparation = preparation.map(|it| (it, it.in_batches()));
        Self { preparation, gaps, namings, differences, spoiled: 0, tally, keeps_bad_rows: false }
    }

    /// The next rows as a model takes them, unless they are so already. `see` is shown what goes
    /// into the preparation.
    pub fn apply<T: Real>(
        &mut self,
        rows: &Batch<T>,
        see: &mut dyn FnMut(&Batch<T>),
    ) -> Result<Option<Batch<T>>> {
        let fills_later = self.differences > 0 && !matches!(self.gaps, Gaps::Drop);
        let spoiled = if self.differences > 0 { self.spoiled_places(rows) } else { Vec::new() };
        let [file, prepared] = self.namings;
        let treated =
            if fills_later { None } else { self.gaps.treat(rows, None, file, &mut self.tally)? };
        let rows = treated.as_ref().unwrap_or(rows);
        see(rows);
        let Some((preparation, preparer)) = &mut self.preparation else { return Ok(treated) };
        let before = self.keeps_bad_rows.then(|| preparer.clone());
        let rows = match (preparer.push(&rows.view()), before) {
            (Ok(values), _) => rows.with_values(rows.rows() - values.rows()..rows.rows(), values),
            (Err(error), None) => return Err(file.explain_in(rows, error)),
            (Err(_), Some(before)) => {
                *preparer = before;
                one_by_one(preparer, rows, preparation.kept().len(), file)?
            }
        };
        let treated = if fills_later {
            self.gaps.treat(&rows, Some(preparation.kept()), prepared, &mut self.tally)?
        } else {
            self.tally.drop_unless(&rows, |row| spoiled.binary_search(&rows.place(row)).is_err())
        };
        Ok(treated.or(Some(rows)))
    }

    /// The places of the rows whose differences reach across a row with a gap.
    fn spoiled_places<T: Real>(&mut self, rows: &Batch<T>) -> Vec<u64> {
        let is_spoiled = |&row: &usize| {
            let left =
                if rows.has_gap(row) { self.differences } else { self.spoiled.saturating_sub(1) };
            std::mem::replace(&mut self.spoiled, left) > 0
        };
        (0..rows.rows()).filter(is_spoiled).map(|row| rows.place(row)).collect()
    }
}

/// The prepared `rows`, of this `width`. Those that a step refuses are spoiled, and leave no trace
/// in later differences.
fn one_by_one<T: Real>(
    preparer: &mut Preparer<'_>,
    rows: &Batch<T>,
    width: usize,
    file: &Naming,
) -> Result<Batch<T>> {
    let mut all = Batch::new(width);
    for row in 0..rows.rows() {
        let (mut trial, cells) =
            (preparer.clone(), rows.view().block(row..row + 1, 0..file.features.len()));
        let prepared = trial.push(&cells);
        // A batch of its own has the row's labels, and gives an error its place.
        let mut one =
            rows.with_values(row..row + 1, Matrix::from_fn(1, width, |_, _| T::from_f64(f64::NAN)));
        match prepared {
            Ok(values) => {
                *preparer = trial;
                if values.rows() == 0 {
                    continue;
                }
                one.values_mut().copy_from_slice(values.as_slice());
            }
            Err(_) if rows.is_spoiled(row) => {}
            Err(error) => one.spoil(0, file.explain_in(&one, error).message()),
        }
        all.append(&one)?;
    }
    Ok(all)
}
