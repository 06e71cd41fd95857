//! Finding a column by the name that a user typed.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use crate::Setting;
use crate::error::{Error, Result};
use crate::message::{Message, Remarks, printable, some_of};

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

    /// The one column that answers to `name`, or a sentence about why there is none.
    pub fn find(&self, name: &str) -> std::result::Result<usize, String> {
        match *self.matches(name) {
            [index] => Ok(index),
            [] => {
                Err(format!("there is no column \"{}\"; {}", printable(name), self.suggest(name)))
            }
            [a, b, ..] => Err(format!(
                "\"{}\" could be \"{}\" or \"{}\"; spell it exactly",
                printable(name),
                printable(&self.names[a]),
                printable(&self.names[b])
            )),
        }
    }

    pub fn find_for(&self, setting: Setting, name: &str) -> Result<usize> {
        let refused = |why| Message::from("").offer("", setting) + format!(": {why}");
        self.find(name).map_err(|why| Error::usage(refused(why)))
    }

    /// Splits each entry at its commas, unless the whole of it is a name.
    pub fn split<'e>(&self, entries: &'e [String]) -> Vec<&'e str> {
        let parts = |entry: &'e String| match self.get(entry) {
            Some(_) => vec![entry.as_str()],
            None => entry.split(',').map(str::trim).filter(|name| !name.is_empty()).collect(),
        };
        entries.iter().flat_map(parts).collect()
    }

    /// The columns that the entries list. `v` also stands for all of `v[1]`, `v[2]`, and so on.
    pub fn find_all(&self, setting: Setting, entries: &[String]) -> Result<Vec<usize>> {
        let mut found = Vec::new();
        for name in self.split(entries) {
            let before = found.len();
            found.extend((1..).map_while(|item| self.get(&format!("{name}[{item}]"))));
            if found.len() == before || self.get(name).is_some() {
                found.truncate(before);
                found.push(self.find_for(setting, name)?);
            }
        }
        Ok(found)
    }

    fn suggest(&self, name: &str) -> String {
        let typed = fold(&printable(name));
        let likeness = |name: &String| strsim::jaro_winkler(&typed, &fold(&printable(name)));
        let scored = self.names.iter().rev().map(|name| (likeness(name), name));
        match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((0.75.., name)) => format!("did you mean \"{}\"?", printable(name)),
            _ => format!("the columns are {}", some_of(self.names)),
        }
    }
}

/// The positions in `names` of the columns that a setting lists, as `ReadOptions::columns` does.
///
/// # Errors
/// If an entry matches no name or several.
pub fn find_columns(names: &[String], setting: Setting, entries: &[String]) -> Result<Vec<usize>> {
    Names::new(names).find_all(setting, entries)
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
