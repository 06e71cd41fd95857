//! What the reader has filled in, and the settings that it stands for.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::str::FromStr;

use hotelling::{Keep, Kernel, RotationMethod, Solver};
use hotelling_analysis::{
    Detail, Error, FitSettings, KernelSettings, Message, Method, MissingRule, PcaSettings, Result,
    Setting, Sparsity, TableSettings,
};
use hotelling_io::ReadOptions;

use super::fields::field_of;

const WHOLE: &str = "a whole number from 1 on";
const LISTED: &str = "one of its choices";

/// The text of each field, by its name.
#[derive(Debug, Clone, Default, serde::Deserialize)]
pub struct Form(BTreeMap<String, String>);

impl Form {
    /// The text of a setting's field, unless that is empty.
    pub fn text(&self, setting: Setting) -> Option<&str> {
        Some(self.0.get(field_of(setting)?.name)?.trim()).filter(|text| !text.is_empty())
    }

    pub fn set(&mut self, field: &str, text: String) {
        self.0.insert(field.to_owned(), text);
    }

    pub fn method_name(&self) -> &str {
        self.text(Setting::Command).unwrap_or("pca")
    }

    pub fn settings(&self) -> Result<FitSettings> {
        self.at_most_one(&[Setting::Components, Setting::Variance, Setting::Choose])?;
        self.at_most_one(&[Setting::Nonzeros, Setting::L1])?;
        for needs_rows in [Setting::Weights, Setting::Group, Setting::Missing] {
            self.at_most_one(&[Setting::Covariance, needs_rows])?;
        }
        let usual = FitSettings::default();
        let steps = |text: &str| each(text, |step| step.parse().ok());
        let level = |text: &str| positive(text).filter(|&level| level < 1.0);
        let confidence = self.read(Setting::Confidence, "between 0 and 1, such as 0.99", level)?;
        Ok(FitSettings {
            method: self.method()?,
            table: self.table()?,
            covariance: self.text(Setting::Covariance).is_some(),
            steps: (self.read(
                Setting::Prepare,
                "steps such as log, log1p, total=N, unit, snv or difference",
                steps,
            )?)
            .unwrap_or_default(),
            top: self.read(Setting::Top, WHOLE, count)?,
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
        let roles = [Gaps, Totals, Columns, Ignore, Id, Group, Supplementary, Weights];
        for setting in layout.into_iter().chain(roles) {
            let Some(text) = self.text(setting) else { continue };
            let refused = |error| usage(setting, ": ").then(Error::from(error).message());
            read.set(setting, text).map_err(|error| Error::Usage(refused(error)))?;
        }
        read.transpose = self.text(Setting::Transpose).is_some();
        read.as_is = self.text(Setting::AsIs).is_some();
        read.visible = self.text(Setting::Visible).is_some();
        let rules =
            [("drop", MissingRule::Drop), ("mean", MissingRule::Mean), ("zero", MissingRule::Zero)];
        let symmetrize = self.text(Setting::Symmetrize).is_some();
        Ok(TableSettings { read, missing: self.pick(Setting::Missing, &rules)?, symmetrize })
    }

    fn method(&self) -> Result<Method> {
        Ok(match self.method_name() {
            "pca" => Method::Pca(self.pca()?),
            "ppca" => Method::Probabilistic { em: false },
            "sparse" => Method::Sparse(self.sparsity()?),
            "robust" => Method::Robust { lambda: self.read(Setting::Lambda, "above 0", positive)? },
            "factor" => Method::Factor { rotation: self.rotation()? },
            "kernel" => Method::Kernel(self.kernel()?),
            _ => return Err(must_be(Setting::Command, LISTED)),
        })
    }

    fn pca(&self) -> Result<PcaSettings> {
        let share = |text: &str| positive(text).filter(|&share| share <= 1.0);
        let share = self.read(Setting::Variance, "above 0 and at most 1, such as 0.95", share)?;
        let rules = [
            ("parallel", Keep::Parallel),
            ("cv", Keep::default()),
            ("minka", Keep::Minka),
            ("gavish-donoho", Keep::GavishDonoho),
            ("screenot", Keep::ScreeNot),
            ("kaiser", Keep::Kaiser),
        ];
        let solvers = [
            ("covariance", Solver::Covariance),
            ("gram", Solver::Gram),
            ("svd", Solver::Svd),
            ("krylov", Solver::Krylov),
            ("randomized", Solver::Randomized),
        ];
        Ok(PcaSettings {
            keep: self
                .pick(Setting::Choose, &rules)?
                .or(share.map(Keep::Variance))
                .unwrap_or_default(),
            cross_validate: self.text(Setting::Choose) == Some("cv"),
            rotation: self.rotation()?,
            solver: self.pick(Setting::Solver, &solvers)?.unwrap_or_default(),
            ..PcaSettings::default()
        })
    }

    fn rotation(&self) -> Result<Option<RotationMethod>> {
        let rotations = [
            ("varimax", RotationMethod::Varimax),
            ("promax", RotationMethod::Promax),
            ("oblimin", RotationMethod::Oblimin),
        ];
        self.pick(Setting::Rotate, &rotations)
    }

    fn kernel(&self) -> Result<KernelSettings> {
        let kernels = [
            ("polynomial", Kernel::Polynomial),
            ("linear", Kernel::Linear),
            ("cosine", Kernel::Cosine),
        ];
        Ok(KernelSettings {
            save_rows: false,
            kernel: self.pick(Setting::Kernel, &kernels)?.unwrap_or(Kernel::Rbf),
            gamma: self.read(Setting::Gamma, "above 0", positive)?,
            degree: self.read(Setting::Degree, WHOLE, |text| count(text)?.try_into().ok())?,
        })
    }

    fn sparsity(&self) -> Result<Sparsity> {
        let penalties = |text: &str| each(text, |item| number(item).filter(|&l1| l1 >= 0.0));
        let counts = self.read(Setting::Nonzeros, WHOLE, |text| each(text, count))?;
        let penalties = self.read(Setting::L1, "0 or more", penalties)?;
        let needs = || Message::from("sparse PCA needs ").then(Setting::Nonzeros).then(" or ");
        let sparsity = counts.map(Sparsity::Nonzeros).or(penalties.map(Sparsity::L1));
        sparsity.ok_or_else(|| Error::Usage(needs().then(Setting::L1)))
    }

    /// A field that is not empty must be what `parse` takes, which `expected` puts into words.
    fn read<T>(
        &self,
        setting: Setting,
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        self.text(setting)
            .map(|text| parse(text).ok_or_else(|| must_be(setting, expected)))
            .transpose()
    }

    fn pick<T: Copy>(&self, setting: Setting, options: &[(&str, T)]) -> Result<Option<T>> {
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

fn must_be(setting: Setting, expected: &str) -> Error {
    Error::Usage(usage(setting, " must be ").then(expected))
}

fn count(text: &str) -> Option<usize> {
    NonZeroUsize::from_str(text).ok().map(NonZeroUsize::get)
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

fn positive(text: &str) -> Option<f64> {
    number(text).filter(|&number| number > 0.0)
}

fn each<T>(text: &str, parse: impl Fn(&str) -> Option<T>) -> Option<Vec<T>> {
    text.split(',').map(|item| parse(item.trim())).collect()
}

fn axes(text: &str) -> Option<[usize; 2]> {
    let [first, second] = each(text, count)?.try_into().ok()?;
    (first != second).then_some([first - 1, second - 1])
}
