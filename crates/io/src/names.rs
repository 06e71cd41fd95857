//! Finding a column by the name that a user typed.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use crate::Setting;
use crate::error::{Error, Result};
use crate::message::{Message, Remarks, printable, some_of, without_controls};

/// Names, indexed as they are spelled and without regard to case or spacing. An index is made when
/// it is first asked, since a table may have a million names that nobody looks up.
pub(crate) struct Names<'a> {
    names: &'a [String],
    exact: OnceCell<HashMap<&'a str, usize>>,
    folded: OnceCell<HashMap<String, Vec<usize>>>,
}

fn fold(name: &str) -> String {
    let letters = name.trim_start_matches('\'').chars();
    letters.filter(|&c| !c.is_whitespace() && c != '_').flat_map(char::to_lowercase).collect()
}

/// Whether two column names differ at most in case, spaces and underscores.
pub fn same_name(a: &str, b: &str) -> bool {
    fold(a) == fold(b)
}

impl<'a> Names<'a> {
    pub fn new(names: &'a [String]) -> Self {
        Self { names, exact: OnceCell::new(), folded: OnceCell::new() }
    }

    fn matches(&self, name: &str) -> &[usize] {
        let numbered = || self.names.iter().map(String::as_str).zip(0..);
        if let Some(index) = self.exact.get_or_init(|| numbered().collect()).get(name) {
            return std::slice::from_ref(index);
        }
        let folded = self.folded.get_or_init(|| {
            let mut folded: HashMap<_, Vec<_>> = HashMap::new();
            numbered().for_each(|(name, index)| folded.entry(fold(name)).or_default().push(index));
            folded
        });
        folded.get(&fold(name)).map_or(&[], Vec::as_slice)
    }

    /// The one column that answers to `name`.
    pub fn get(&self, name: &str) -> Option<usize> {
        if let [index] = *self.matches(name) { Some(index) } else { None }
    }

    /// The one column that answers to `name`, or a sentence about why there is none. That offers
    /// the nearest name whole, as a value of the `setting`, so that it can be pasted.
    pub fn find(
        &self,
        name: &str,
        setting: Option<Setting>,
    ) -> std::result::Result<usize, Message> {
        let offered = |name: &String| match setting {
            Some(setting) => setting.to(name).into(),
            None => Message::from(format!("\"{}\"", without_controls(name))),
        };
        let start = |name: &str| fold(&name[..name.floor_char_boundary(300)]);
        let (shown, typed) = (printable(name), start(name));
        match *self.matches(name) {
            [index] => return Ok(index),
            [a, b, ..] => {
                let one = Message::from(format!("\"{shown}\" could be ")) + offered(&self.names[a]);
                return Err(one + " or " + offered(&self.names[b]));
            }
            [] => {}
        }
        let likeness = |other: &String| strsim::jaro_winkler(&typed, &start(other));
        let scored = self.names.iter().rev().map(|name| (likeness(name), name));
        let lacking = Message::from(format!("there is no column \"{shown}\"; "));
        Err(match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((0.75.., name)) => lacking + "did you mean " + offered(name) + " ?",
            _ => lacking + format!("the columns are {}", some_of(self.names)),
        })
    }

    pub fn find_for(&self, setting: Setting, name: &str) -> Result<usize> {
        self.find(name, Some(setting))
            .map_err(|why| Error::usage(Message::from(setting) + ": " + why))
    }

    /// Splits each entry at its commas, but not at those within a name.
    pub fn split<'e>(&self, entries: &'e [String]) -> Vec<&'e str> {
        const MOST_COMMAS: usize = 16;
        let mut names = Vec::new();
        for mut rest in entries.iter().map(String::as_str) {
            while !rest.is_empty() {
                let commas = rest.match_indices(',').map(|(at, _)| at).take(MOST_COMMAS);
                let ends = Vec::from_iter(commas.chain([rest.len()]));
                let longest = ends.iter().rfind(|&&end| self.get(&rest[..end]).is_some());
                let end = *longest.unwrap_or(&ends[0]);
                names.extend(Some(rest[..end].trim()).filter(|name| !name.is_empty()));
                rest = rest.get(end + 1..).unwrap_or_default();
            }
        }
        names
    }

    /// The columns that one name stands for: its own, or those that its `*` matches, or for `v`
    /// all of `v[1]`, `v[2]`, and so on.
    pub fn expand(&self, name: &str) -> Vec<usize> {
        let pattern = name.to_lowercase();
        let is_like = |&column: &usize| fits(&pattern, &self.names[column].to_lowercase());
        match self.get(name) {
            Some(column) => vec![column],
            None if name.contains('*') => (0..self.names.len()).filter(is_like).collect(),
            None => (1..).map_while(|item| self.get(&format!("{name}[{item}]"))).collect(),
        }
    }

    /// The columns that the entries list. A `*` takes only those that are `eligible`, and each once.
    pub fn find_all(
        &self,
        setting: Setting,
        entries: &[String],
        eligible: &dyn Fn(usize) -> bool,
    ) -> Result<Vec<usize>> {
        let mut found = Vec::new();
        for name in self.split(entries) {
            let mut columns = self.expand(name);
            if columns.is_empty() {
                columns.push(self.find_for(setting, name)?);
            } else if name.contains('*') && self.get(name).is_none() {
                let earlier = HashSet::<_>::from_iter(found.iter().copied());
                columns.retain(|&column| eligible(column) && !earlier.contains(&column));
            }
            found.extend(columns);
        }
        Ok(found)
    }
}

/// Whether a name fits a pattern in which `*` stands for any text.
fn fits(pattern: &str, name: &str) -> bool {
    let mut parts = pattern.split('*');
    let rest = name.strip_prefix(parts.next().unwrap_or_default());
    let rest = rest.and_then(|rest| rest.strip_suffix(parts.next_back().unwrap_or_default()));
    rest.and_then(|rest| parts.try_fold(rest, |rest, part| Some(rest.split_once(part)?.1)))
        .is_some()
}

/// The positions in `names` of the columns that a setting lists, as `ReadOptions::columns` does.
///
/// # Errors
/// If an entry matches no name or several.
pub fn find_columns(names: &[String], setting: Setting, entries: &[String]) -> Result<Vec<usize>> {
    Names::new(names).find_all(setting, entries, &|_| true)
}

pub(crate) fn are_distinct<'a>(names: impl IntoIterator<Item = &'a str>) -> bool {
    let mut names = names.into_iter();
    let mut seen = HashSet::with_capacity(names.size_hint().0);
    names.all(|name| seen.insert(name))
}

/// Calls nameless columns X1, X2, … and numbers the repeats of a name: a, a.2, a.3.
pub(crate) fn complete<'a>(
    header: impl Iterator<Item = &'a str>,
    remarks: &mut Remarks,
) -> Vec<String> {
    let filled =
        |(name, n): (&str, usize)| if name.is_empty() { format!("X{n}") } else { name.into() };
    let mut names: Vec<String> = header.zip(1..).map(filled).collect();
    if are_distinct(names.iter().map(String::as_str)) {
        return names;
    }
    let mut uses: HashMap<String, usize> = HashMap::new();
    let mut renamed = None;
    for name in &mut names {
        let base = name.clone();
        while uses.contains_key(name) {
            let count = uses.entry(base.clone()).and_modify(|count| *count += 1).or_default();
            *name = format!("{base}.{count}");
            renamed.get_or_insert_with(|| printable(name));
        }
        uses.insert(name.clone(), 1);
    }
    let example = renamed.unwrap_or_default();
    remarks.note(format!("repeated column names are numbered, as in \"{example}\""));
    names
}
