//! The moments of one shard of a table, and the merging of such shards.

use hotelling::saved::SavedMoments;
use hotelling::{Moments, Real};
use hotelling_io::{Batch, Missing, OutputFile, Source, printable, same_name};
use serde_json::json;

use crate::Setting;
use crate::error::{Error, Result};
use crate::files::check_json_memory;
use crate::input::{Input, push};
use crate::message::lines;
use crate::naming::Naming;
use crate::observer::Observer;
use crate::outcome::Outcome;
use crate::settings::{MissingRule, TableSettings};
use crate::words::{counted, listed};

/// Files of moments, each opened only when its turn comes, since there may be thousands.
pub type Shards<'a> = &'a mut dyn ExactSizeIterator<Item = Result<Source>>;

/// Reduces a table, in one pass, to what plain PCA needs of it, and writes that to `file`.
///
/// # Errors
/// If the table cannot be read, or the file cannot be written.
pub fn moments(
    table: Source,
    settings: &TableSettings,
    file: OutputFile,
    observer: &dyn Observer,
) -> Result<Outcome> {
    let fault = match settings.missing {
        Some(MissingRule::Mean) => {
            Some(("mean", " would fill each shard with its own means; use "))
        }
        Some(MissingRule::Pairwise) => Some(("pairwise", " needs the whole table at once; use ")),
        _ => None,
    };
    if let Some((rule, fault)) = fault {
        return Err(Error::Usage(message![
            Setting::Missing.to(rule),
            fault,
            Setting::Missing.to("drop")
        ]));
    }
    let options = settings.options(Missing::Refuse);
    let mut input = Input::open(table, &options, settings.missing, observer)?;
    let moments = in_precision!(input.schema().precision, gather(&mut input))?;
    let Naming { file: name, features, columns, units, gap_codes, .. } = &input.naming;
    let (rows, count) = (counted(moments.rows(), "row"), counted(features.len(), "feature"));
    let heading = format!("Moments of {name}: {rows}, {count}\nFeatures: {}", listed(features));
    check_json_memory(features.len(), features.len() / 2)?;
    let saved = SavedMoments::new(moments, features.iter())
        .and_then(|it| it.with_gap_codes(gap_codes).with_table_columns(columns.iter()))
        .and_then(|it| match units {
            Some(units) => it.with_units(units.iter()),
            None => Ok(it),
        });
    let saved = saved.map_err(Error::about(name))?;
    file.finish_with(saved.to_json().as_bytes())?;
    let summary = lines([vec![heading.into()], input.losses()].concat());
    let json = json!({ "rows": input.rows(), "dropped_rows": input.tally.dropped_rows });
    Ok(Outcome {
        summary,
        json,
        notes: [input.notes(), input.losses()].concat(),
        warnings: Vec::new(),
    })
}

fn gather<T: Real>(input: &mut Input<'_>) -> Result<Moments> {
    let mut moments = Moments::new(input.naming.features.len());
    let add = &mut |rows: &Batch<T>, known| Ok(push(&mut moments, rows, known)?);
    input.each_batch_with_moments("reading", true, add)?;
    Ok(moments)
}

pub fn merge(files: Shards<'_>) -> Result<(Moments, Naming)> {
    let others = files.len().saturating_sub(1);
    let mut merged: Option<(Moments, Naming)> = None;
    for source in files {
        let (file, text) = read(source?)?;
        for shard in shards(&text) {
            let shard = SavedMoments::from_json(shard).map_err(Error::about(&file))?;
            let columns = shard.table_columns().unwrap_or_default();
            let (moments, first) = merged.get_or_insert_with(|| {
                let (features, columns) = (shard.features().to_vec(), columns.to_vec());
                (
                    Moments::new(features.len()),
                    Naming {
                        file: file.clone(),
                        features: features.into(),
                        columns: columns.into(),
                        place: "row",
                        ..Naming::default()
                    },
                )
            });
            if let Some(difference) = difference(shard.features(), &first.features) {
                let fault = message![
                    format!("its columns differ from those of {}: {difference}; give ", first.file),
                    Setting::Command.to("moments"),
                    " the same ",
                    Setting::Columns,
                    " for every shard",
                ];
                return Err(Error::in_file(&file, fault));
            }
            if let Some(units) = shard.units() {
                let known = first.units.get_or_insert_with(|| units.into());
                if let Some(at) =
                    units.iter().zip(known.iter()).position(|(one, other)| one != other)
                {
                    let (column, earlier) = (first.column(at), &first.file);
                    let fault = format!("{column} has another unit than in {earlier}; convert it");
                    return Err(Error::in_file(&file, fault));
                }
            }
            let codes = shard.gap_codes().iter().filter(|code| !first.gap_codes.contains(code));
            first.gap_codes.extend(Vec::from_iter(codes.cloned()));
            if columns != &*first.columns {
                // Shards of different layouts agree only on where the features alone would stand.
                first.columns.clone_from(&first.features);
            }
            moments.merge(shard.moments()).map_err(Error::about(&file))?;
        }
    }
    let (moments, mut naming) = merged.ok_or_else(|| Error::Usage("there are no shards".into()))?;
    if others > 0 {
        naming.file += &format!(" and {others} more");
    }
    Ok((moments, naming))
}

/// The name and the text of a file of moments.
fn read(source: Source) -> Result<(String, String)> {
    let mut source = source.rewindable()?;
    let name = source.name().to_owned();
    if !source.is_saved_file()? {
        let rule = message!["several files must all come from ", Setting::Command.to("moments")];
        return Err(Error::in_file(&name, message![rule, "; run that on each table first"]));
    }
    Ok((name, source.read_json()?))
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
