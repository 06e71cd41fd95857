//! The options of kernel PCA.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use hotelling::Kernel;
use hotelling_analysis::{KernelSettings, Method};

use super::FitCommand;
use crate::args::shared::{FitArgs, positive};

#[derive(Debug, Args)]
#[command(mut_arg("no_center", |flag| flag.hide(true)), mut_arg("loadings", |flag| flag.hide(true)))]
pub struct KernelArgs {
    /// A table of up to 30,000 rows (- is standard input)
    pub file: PathBuf,

    /// How alike two rows are: exp(−γ‖x − y‖²), (γ x·y + 1)^degree, x·y, or the cosine of their angle
    #[arg(long, default_value = "rbf", ignore_case = true)]
    pub kernel: KernelName,

    /// γ; a larger one makes the rbf kernel narrower [default: 1/columns]
    #[arg(long, value_name = "X", value_parser = positive, allow_negative_numbers = true)]
    pub gamma: Option<f64>,

    /// The degree of the polynomial kernel [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub degree: Option<u32>,

    /// Allow --model, although a kernel model holds every row of the table
    #[arg(long)]
    pub save_rows: bool,

    #[command(flatten)]
    pub fit: FitArgs,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum KernelName {
    Rbf,
    #[value(alias = "poly")]
    Polynomial,
    Linear,
    Cosine,
}

impl FitCommand for KernelArgs {
    fn inputs(&self) -> &[PathBuf] {
        std::slice::from_ref(&self.file)
    }

    fn shared(&self) -> &FitArgs {
        &self.fit
    }

    fn method(&self) -> Method {
        let kernel = match self.kernel {
            KernelName::Rbf => Kernel::Rbf,
            KernelName::Polynomial => Kernel::Polynomial,
            KernelName::Linear => Kernel::Linear,
            KernelName::Cosine => Kernel::Cosine,
        };
        Method::Kernel(KernelSettings {
            kernel,
            gamma: self.gamma,
            degree: self.degree,
            save_rows: self.save_rows,
        })
    }
}
