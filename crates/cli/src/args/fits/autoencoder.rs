//! The options of an autoencoder.

use std::path::PathBuf;

use clap::Args;
use hotelling::Decoder;
use hotelling_analysis::{AutoencoderSettings, FitSettings, Method};

use super::FitCommand;
use crate::args::shared::{FitArgs, count};

#[derive(Debug, Args)]
pub struct AutoencoderArgs {
    /// A table (- is standard input)
    pub file: PathBuf,

    /// The widths of the encoder's tanh layers; the decoder mirrors them
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = count)]
    pub hidden: Vec<usize>,

    /// Give the decoder no hidden layers
    #[arg(long)]
    pub linear_decoder: bool,

    /// The most passes over the table
    #[arg(long, value_name = "N", value_parser = count)]
    pub epochs: Option<usize>,

    #[command(flatten)]
    pub fit: FitArgs,
}

impl FitCommand for AutoencoderArgs {
    fn inputs(&self) -> &[PathBuf] {
        std::slice::from_ref(&self.file)
    }

    fn shared(&self) -> &FitArgs {
        &self.fit
    }

    fn method(&self) -> Method {
        let decoder = if self.linear_decoder { Decoder::Linear } else { Decoder::Mirrored };
        Method::Autoencoder(AutoencoderSettings { hidden: self.hidden.clone(), decoder })
    }

    fn settings(&self) -> FitSettings {
        FitSettings { max_iterations: self.epochs, ..self.fit.settings() }
    }
}
