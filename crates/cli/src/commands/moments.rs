//! `hotelling moments`, and the merging of what it writes.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use hotelling::saved::SavedMoments;
use hotelling::{Moments, Real};
use hotelling_io::{Batch, Missing, ReadOptions, Source, printable, same_name};

use super::push;
use crate::args::{MissingRule, MomentsArgs};
use crate::console::warn;
use crate::explain::{Naming, usage};
use crate::input::Input;
use crate::results::Run;
use crate::words::{counted, listed};

pub fn run(args: &MomentsArgs) -> Result<()> {
    if args.table.missing == Some(MissingRule::Mean) {
        return Err(usage(
            "--missing mean would fill each shard with its own means; use --missing drop",
        ));
    }
    let mut run = Run::new([&args.file], false);
    let file = run.create(&args.output)?;
    let options =
        ReadOptions { weights: args.weights.clone(), ..args.table.options(Missing::Refuse) };
    let mut input = Input::open(Source::open(&args.file)?, &options, args.table.missing)?;
    let moments = in_precision!(input.schema().precision, gather(&mut input))?;
    let Naming { file: name, features, .. } = &input.naming;
    let mut lines = vec![
        format!(
            "Moments of {name}: {}, {}",
            counted(moments.rows(), "row"),
            counted(features.len(), "feature")
        ),
        format!("Features: {}", listed(features)),
    ];
    lines.extend(input.losses());
    warn(&input.warnings());
    file.finish_with(SavedMoments::new(moments, features)?.to_json().as_bytes())?;
    run.finish_with_summary(lines.join("\n"))
}

fn gather<T: Real>(input: &mut Input) -> Result<Moments> {
    let mut moments = Moments::new(input.schema().features.len());
    input.each_batch("reading", |rows: &Batch<T>| Ok(push(&mut moments, rows)?))?;
    Ok(moments)
}

/// Merges the shards in `paths`, of which the `first` is open already.
pub fn merge(first: Source, paths: &[PathBuf]) -> Result<(Moments, Naming)> {
    let mut seen = HashSet::new();
    if let Some(path) = paths
        .iter()
        .find(|&path| !seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())))
    {
        return Err(usage(format!(
            "{} is given twice, and its rows would count twice",
            path.display()
        )));
    }
    let first_name = first.name().to_owned();
    let mut merged: Option<(Moments, Vec<String>)> = None;
    let others = paths[1..].iter().map(|path| Source::open(path)?.rewindable());
    for source in [Ok(first)].into_iter().chain(others) {
        let mut source = source?;
        let name = source.name().to_owned();
        if !source.is_json()? {
            bail!(
                "{name}: several files must all come from `hotelling moments`; run that on each table first"
            );
        }
        for shard in shards(&source.read_json()?) {
            let shard = SavedMoments::from_json(shard).context(name.clone())?;
            let width = shard.features().len();
            let (moments, features) =
                merged.get_or_insert_with(|| (Moments::new(width), shard.features().to_vec()));
            if let Some(difference) = difference(shard.features(), features) {
                bail!(
                    "{name}: its columns differ from those of {first_name}: {difference}; give `hotelling moments` the same --columns for every shard"
                );
            }
            moments.merge(shard.moments()).context(name.clone())?;
        }
    }
    let (moments, features) = merged.context("there are no shards")?;
    let file = if paths.len() > 1 {
        format!("{first_name} and {} more", paths.len() - 1)
    } else {
        first_name
    };
    Ok((moments, Naming { file, features, place: "row" }))
}

/// A file holds one shard on each line, unless somebody has indented it.
fn shards(text: &str) -> Vec<&str> {
    let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    if lines.first().is_some_and(|line| line.ends_with('}')) { lines } else { vec![text] }
}

fn difference(found: &[String], expected: &[String]) -> Option<String> {
    // If `a` and `A` are both columns, their case is all that tells them apart.
    let differ = |&(one, other): &(&String, &String)| {
        one != other && (!same_name(one, other) || expected.contains(one))
    };
    match found.iter().zip(expected).find(differ) {
        Some((found, expected)) => {
            Some(format!("\"{}\" stands in place of \"{}\"", printable(found), printable(expected)))
        }
        None => (found.len() != expected.len())
            .then(|| format!("there are {} and not {}", found.len(), expected.len())),
    }
}
