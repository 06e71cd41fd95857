//! `hotelling transform` and `hotelling reconstruct`

use anyhow::{Context, Result, bail};
use hotelling::saved::{AnyModel, SavedModel};
use hotelling::{Model, Real};
use hotelling_io::{Missing, OutputFile, Precision, ReadOptions, Source};

use crate::args::{ApplyArgs, MissingRule};
use crate::console::warn;
use crate::input::Input;
use crate::results::{RowFile, Run};
use crate::words::{counted, numbered};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Job {
    Transform,
    Reconstruct,
}

pub fn run(args: &ApplyArgs, job: Job) -> Result<()> {
    let mut run = Run::new([&args.model, &args.file], false);
    let file = run.create(&args.output)?;
    let mut source = Source::open(&args.model)?.rewindable()?;
    let name = source.name().to_owned();
    if !source.is_json()? {
        bail!(
            "{name}: this is not a model; the file that --model saved comes first, and then the table"
        );
    }
    let json = source.read_json()?;
    let saved = SavedModel::<f64>::from_json(&json).context(name.clone())?;

    let takes_gaps = matches!(saved.model(), AnyModel::Probabilistic(_));
    let options = args.table.options(if takes_gaps { Missing::Keep } else { Missing::Refuse });
    let options = ReadOptions { model_features: saved.features().to_vec(), ..options };
    let mut input = Input::open(Source::open(&args.file)?, &options, args.table.missing)?;
    if args.table.missing == Some(MissingRule::Mean) {
        input.table.set_missing(Missing::Fill(saved.model().mean().to_vec()));
    }
    match input.schema().precision {
        Precision::Double => apply(saved.model(), job, &mut input, file),
        Precision::Single => {
            apply(SavedModel::<f32>::from_json(&json).context(name)?.model(), job, &mut input, file)
        }
    }?;

    warn(&input.warnings());
    let rows = counted(input.table.tally().rows, "row");
    let done = if job == Job::Transform { "Scored" } else { "Rebuilt" };
    run.finish_with_summary(
        [vec![format!("{done} {rows} of {}.", input.naming.file)], input.losses()]
            .concat()
            .join("\n"),
    )
}

fn apply<T: Real>(
    model: &AnyModel<T>,
    job: Job,
    input: &mut Input,
    file: OutputFile,
) -> Result<()> {
    let columns = match job {
        Job::Transform => numbered("PC", model.code_length()),
        Job::Reconstruct => input.schema().features.clone(),
    };
    let mut file = RowFile::new(file, input.schema(), &columns)?;
    input.each_batch("applying", |rows| {
        let scores = model.transform(&rows.view())?;
        file.write(
            rows,
            &if job == Job::Transform { scores } else { model.inverse_transform(&scores)? },
        )
    })?;
    file.finish()
}
