//! What the reader has filled in, and the settings that it stands for.

use std::num::NonZeroUsize;
use std::str::FromStr;

use hotelling_analysis::{
    Detail, Error, FitSettings, Message, MissingRule, Result, Setting, TableSettings,
};
use hotelling_io::ReadOptions;

pub const WHOLE: &str = "a whole number from 1 on";
pub const LISTED: &str = "one of its choices";

/// Each group has several ways to say one thing, of which the form takes one.
const ALTERNATIVES: [&[Setting]; 2] =
    [&[Setting::Components, Setting::Variance, Setting::Choose], &[Setting::Nonzeros, Setting::L1]];

/// The text of each setting's field.
#[derive(Debug, Clone, Default)]
pub struct Form(Vec<(Setting, String)>);

impl Form {
    /// The text of a setting's field, unless that is empty.
    pub fn text(&self, setting: Setting) -> Option<&str> {
        let (_, text) = self.0.iter().find(|(found, _)| *found == setting)?;
        Some(text.trim()).filter(|text| !text.is_empty())
    }

    pub fn set(&mut self, setting: Setting, text: String) {
        self.0.retain(|(found, _)| *found != setting);
        self.0.push((setting, text));
    }

    /// The fields that must be emptied before this one is filled.
    pub fn rivals(&self, setting: Setting) -> Vec<Setting> {
        let group = ALTERNATIVES.into_iter().filter(|group| group.contains(&setting)).flatten();
        group.copied().filter(|&other| other != setting && self.text(other).is_some()).collect()
    }

    pub fn method_name(&self) -> &str {
        self.text(Setting::Command).unwrap_or("pca")
    }

    pub fn settings(&self) -> Result<FitSettings> {
        ALTERNATIVES.iter().try_for_each(|group| self.at_most_one(group))?;
        for needs_rows in [Setting::Weights, Setting::Group, Setting::Missing] {
            self.at_most_one(&[Setting::Covariance, needs_rows])?;
        }
        let usual = FitSettings::default();
        let steps = |text: &str| each(text, |step| step.parse().ok());
        let level = |text: &str| positive(text).filter(|&level| level < 1.0);
        let confidence = self.read(Setting::Confidence, "between 0 and 1, such as 0.99", level)?;
        Ok(FitSettings {
            table: self.table()?,
            covariance: self.text(Setting::Covariance).is_some(),
            rows: self.read(Setting::Rows, WHOLE, count)?.map(|rows| rows as u64),
            bootstrap: self.read(Setting::Bootstrap, WHOLE, count)?,
            steps: (self.read(
                Setting::Prepare,
                "steps such as log, log1p, sqrt, clr, total=N, unit, snv, msc, difference or \
                savgol=15:2:1 (an odd window, a degree and a derivative)",
                steps,
            )?)
            .unwrap_or_default(),
            top: self.read(Setting::Top, WHOLE, count)?,
            ranking: self.read(Setting::TopBy, LISTED, |it| it.parse().ok())?.unwrap_or_default(),
            components: self.read(Setting::Components, WHOLE, count)?,
            scale: self.text(Setting::Scale).is_some(),
            ddof: self.pick(Setting::Ddof, &[("0", 0)])?.unwrap_or(usual.ddof),
            max_iterations: self.read(Setting::MaxIterations, WHOLE, count)?,
            axes: self.read(Setting::Axes, "two different components, such as 1,3", axes)?,
            confidence: confidence.unwrap_or(usual.confidence),
            detail: Detail::Report,
            ..usual
        })
    }

    fn table(&self) -> Result<TableSettings> {
        use Setting::{
            Array, Columns, Decimal, Delimiter, Encoding, Gaps, Group, Header, Id, Ignore,
        };
        use Setting::{Quote, Sheet, Skip, SkipLines, Supplementary, Totals, Weights};
        let mut read = ReadOptions::default();
        let layout = [Delimiter, Decimal, Header, Skip, SkipLines, Quote, Encoding, Sheet, Array];
        let roles =
            [Gaps, Totals, Setting::Categories, Columns, Ignore, Id, Group, Supplementary, Weights];
        for setting in layout.into_iter().chain(roles) {
            let Some(text) = self.text(setting) else { continue };
            let refused = |error| usage(setting, ": ").then(Error::from(error).message());
            read.set(setting, text).map_err(|error| Error::Usage(refused(error)))?;
        }
        read.transpose = self.text(Setting::Transpose).is_some();
        read.as_is = self.text(Setting::AsIs).is_some();
        read.visible = self.text(Setting::Visible).is_some();
        let rules = [
            ("drop", MissingRule::Drop),
            ("mean", MissingRule::Mean),
            ("zero", MissingRule::Zero),
            ("pairwise", MissingRule::Pairwise),
        ];
        let symmetrize = self.text(Setting::Symmetrize).is_some();
        Ok(TableSettings { read, missing: self.pick(Setting::Missing, &rules)?, symmetrize })
    }

    /// A field that is not empty must be what `parse` takes, which `expected` puts into words.
    pub fn read<T>(
        &self,
        setting: Setting,
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        self.text(setting)
            .map(|text| parse(text).ok_or_else(|| must_be(setting, expected)))
            .transpose()
    }

    pub fn pick<T: Copy>(&self, setting: Setting, options: &[(&str, T)]) -> Result<Option<T>> {
        self.read(setting, LISTED, |text| Some(options.iter().find(|(name, _)| *name == text)?.1))
    }

    fn at_most_one(&self, settings: &[Setting]) -> Result<()> {
        let mut given = settings.iter().copied().filter(|&setting| self.text(setting).is_some());
        match (given.next(), given.next()) {
            (Some(first), Some(second)) => {
                Err(Error::Usage(usage(first, " cannot be used with ").then(second)))
            }
            _ => Ok(()),
        }
    }
}

fn usage(setting: Setting, words: &str) -> Message {
    Message::from(setting).then(words)
}

pub fn must_be(setting: Setting, expected: &str) -> Error {
    Error::Usage(usage(setting, " must be ").then(expected))
}

pub fn count(text: &str) -> Option<usize> {
    NonZeroUsize::from_str(text).ok().map(NonZeroUsize::get)
}

pub fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

pub fn positive(text: &str) -> Option<f64> {
    number(text).filter(|&number| number > 0.0)
}

pub fn each<T>(text: &str, parse: impl Fn(&str) -> Option<T>) -> Option<Vec<T>> {
    text.split(',').map(|item| parse(item.trim())).collect()
}

fn axes(text: &str) -> Option<[usize; 2]> {
    let [first, second] = each(text, count)?.try_into().ok()?;
    (first != second).then_some([first - 1, second - 1])
}
