//! The pass that finds each column's categories, before a fit.

use hotelling::{Real, Variable};
use hotelling_io::{Batch, CategoryColumn, CellReader, Doubt, ReadOptions, printable};

use super::Input;
use super::coding::{Known, NONE, origins};
use crate::Setting;
use crate::dates::is_date;
use crate::error::Result;
use crate::message::Message;
use crate::naming::{Naming, too_many_categories};
use crate::settings::MissingRule;
use crate::spelling::{Case, Spellings};
use crate::words::{listed, thousands};

/// A column with more spellings than this is refused at once, so that memory stays bounded.
const MOST_SPELLINGS: usize = 10_000;
/// A row that is like the header more often than this is a row of data.
const MOST_HEADERS: usize = 1000;

/// The texts of one column, and how often each came.
struct Listing<'a> {
    column: &'a CategoryColumn,
    /// The position of each among the counts, which is `None` for a gap.
    known: Known<Option<usize>>,
    /// That of the gaps comes first.
    counts: Vec<u64>,
}

impl Input<'_> {
    /// Codes the categories of later passes. Unless they were listed, a column of dates stays a
    /// label, and so does the first that could name the rows, if no other has been asked to.
    pub fn find_categories(&mut self, case: Case, read: &ReadOptions) -> Result<()> {
        let (needs_names, as_is) = (read.id.is_none(), read.as_is);
        let (schema, cells) = (self.table.schema().clone(), self.table.cell_reader());
        let (naming, rule) = (self.naming.clone(), self.rule);
        let (mut listings, mut notes, mut headers) = (None, Vec::new(), Vec::new());
        if !schema.categories.is_empty() {
            self.each_batch("listing", &mut |rows: &Batch<f64>| {
                let chosen = || choose(&schema.categories, rows, &cells, needs_names, &mut notes);
                let listings = listings.get_or_insert_with(chosen);
                let repeats_header = |&row: &usize| {
                    listings
                        .iter()
                        .all(|it| rows.label(row, it.column.label).trim() == it.column.name)
                };
                let room = MOST_HEADERS - headers.len();
                headers.extend(
                    (0..rows.rows()).filter(repeats_header).take(room).map(|it| rows.place(it)),
                );
                let drops = rule == Some(MissingRule::Drop);
                count(listings, rows, &cells, drops, &naming)
            })?;
        }
        let listings = listings.unwrap_or_default();
        let is_only_there = |it: &Listing<'_>| it.count_of(&it.column.name) == headers.len() as u64;
        if !as_is && !headers.is_empty() && listings.len() > 1 && listings.iter().all(is_only_there)
        {
            let lines = Vec::from_iter(headers.iter().map(u64::to_string)).join(",");
            let doubt = Doubt::new(format!("{} {} repeats the header", naming.place, headers[0]));
            let doubt = doubt.or("to leave out such rows", Setting::SkipLines.to(lines));
            return Err(naming.doubt(doubt.or_as_is("if these are categories")));
        }
        let mut variables = vec![Some(Variable::Number); origins(&schema).len()];
        schema.categories.iter().for_each(|column| variables[column.position] = None);
        let mut alike = Vec::new();
        for listing in listings {
            let spellings = listing.spellings(case, rule == Some(MissingRule::Zero), &naming)?;
            let pair = |[one, other]: &[String; 2]| format!("\"{other}\" and \"{one}\"");
            alike.extend(spellings.alike.iter().map(pair));
            variables[listing.column.position] = Some(Variable::Categories(spellings.names));
        }
        notes.extend((!alike.is_empty()).then(|| match case {
            Case::Kept => {
                format!("Kept apart what differs only in case: {}.", listed(&alike)).into()
            }
            _ => message![
                format!(
                    "Merged what differs only in case: {}. To keep them apart, use ",
                    listed(&alike)
                ),
                Setting::AsIs,
                "."
            ],
        }));
        let variables = variables.into_iter().enumerate().filter_map(|(at, it)| Some((at, it?)));
        self.set_coding(variables.collect(), notes);
        if self.variables().is_empty() {
            return Err(naming.error("no column is left to analyse, besides names and dates"));
        }
        Ok(())
    }
}

/// The columns that hold categories, going by the first `rows`.
fn choose<'a, T: Real>(
    columns: &'a [CategoryColumn],
    rows: &Batch<T>,
    cells: &CellReader,
    mut needs_names: bool,
    notes: &mut Vec<Message>,
) -> Vec<Listing<'a>> {
    let mut listings = Vec::new();
    for column in columns {
        let mut texts = (0..rows.rows()).map(|row| rows.label(row, column.label));
        let holds = match texts.find(|text| !cells.is_gap(text)) {
            _ if column.is_listed => None,
            Some(first) if is_date(first) => Some("holding dates"),
            _ if column.could_name_rows && std::mem::take(&mut needs_names) => {
                Some("naming the rows")
            }
            _ => None,
        };
        match holds {
            None => listings.push(Listing { column, known: Known::default(), counts: vec![0] }),
            Some(why) => notes.push(message![
                format!("Took column \"{}\" as a label, for {why}. ", printable(&column.name)),
                "To analyse it, list it in ",
                Setting::Categories,
                "."
            ]),
        }
    }
    listings
}

/// Counts the texts of the `rows`, but not of one with a gap if the fit `drops` those.
fn count<T: Real>(
    listings: &mut [Listing<'_>],
    rows: &Batch<T>,
    cells: &CellReader,
    drops: bool,
    naming: &Naming,
) -> Result<()> {
    let mut places = vec![0; listings.len()];
    for row in 0..rows.rows() {
        for (Listing { column, known, counts }, place) in listings.iter_mut().zip(&mut places) {
            let text = rows.label(row, column.label);
            if let Some(known) = known.get(text) {
                *place = known.unwrap_or(0);
                continue;
            } else if known.len() == MOST_SPELLINGS {
                let has = format!("over {} categories", thousands(MOST_SPELLINGS));
                let name = format!("column \"{}\"", printable(&column.name));
                return Err(naming.error(too_many_categories(&name, &has)));
            }
            let new = (!cells.is_no_answer(&column.name, text)).then_some(counts.len());
            counts.extend(new.and(Some(0)));
            *place = known.entry(text.to_owned()).or_insert(new).unwrap_or(0);
        }
        if !(drops && places.contains(&0)) {
            listings.iter_mut().zip(&places).for_each(|(listing, &at)| listing.counts[at] += 1);
        }
    }
    Ok(())
}

impl Listing<'_> {
    fn count_of(&self, text: &str) -> u64 {
        self.known.get(text).copied().flatten().map_or(0, |at| self.counts[at])
    }

    fn spellings(&self, case: Case, keeps_gaps: bool, naming: &Naming) -> Result<Spellings> {
        let seen = self.known.iter().filter_map(|(text, &at)| Some((&text[..], self.counts[at?])));
        let seen = seen.chain(keeps_gaps.then_some((NONE, self.counts[0])));
        Spellings::of(seen.filter(|&(_, count)| count > 0), case).map_err(|pair| {
            let [name, one, other] =
                [&self.column.name, &pair[0], &pair[1]].map(|it| printable(it));
            let doubt = Doubt::new(format!("column \"{name}\" has both \"{one}\" and \"{other}\""));
            let doubt = doubt.or("if they are one category", Setting::IgnoreCase);
            naming.doubt(doubt.or_as_is("if they are two"))
        })
    }
}
