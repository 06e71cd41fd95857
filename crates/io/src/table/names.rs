//! Finding a column by the name that a user typed.

use std::collections::HashMap;

use crate::error::{Error, Result, printable};

/// Column names, indexed as they are spelled and without regard to case or spacing.
pub(crate) struct Names<'a> {
    names: &'a [String],
    exact: HashMap<&'a str, usize>,
    folded: HashMap<String, Vec<usize>>,
}

fn fold(name: &str) -> String {
    name.chars().filter(|&c| !c.is_whitespace() && c != '_').flat_map(char::to_lowercase).collect()
}

/// Whether two column names differ at most in case, spaces and underscores.
pub fn same_name(a: &str, b: &str) -> bool {
    fold(a) == fold(b)
}

impl<'a> Names<'a> {
    pub fn new(names: &'a [String]) -> Self {
        let mut folded: HashMap<_, Vec<_>> = HashMap::new();
        for (index, name) in names.iter().enumerate() {
            folded.entry(fold(name)).or_default().push(index);
        }
        let exact = names.iter().map(String::as_str).zip(0..).collect();
        Self { names, exact, folded }
    }

    fn matches(&self, name: &str) -> &[usize] {
        match self.exact.get(name) {
            Some(index) => std::slice::from_ref(index),
            None => self.folded.get(&fold(name)).map_or(&[], Vec::as_slice),
        }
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

    pub fn find_for(&self, flag: &str, name: &str) -> Result<usize> {
        self.find(name).map_err(|why| Error::usage(format!("{flag}: {why}")))
    }

    /// Splits each entry at its commas, unless the whole of it is a name.
    pub fn find_all(&self, flag: &str, entries: &[String]) -> Result<Vec<usize>> {
        let mut found = Vec::new();
        for entry in entries {
            if let Ok(index) = self.find(entry) {
                found.push(index);
                continue;
            }
            for name in entry.split(',').filter(|name| !name.trim().is_empty()) {
                found.push(self.find_for(flag, name.trim())?);
            }
        }
        Ok(found)
    }

    fn suggest(&self, name: &str) -> String {
        let typed = fold(&printable(name));
        let likeness = |name: &String| strsim::jaro_winkler(&typed, &fold(&printable(name)));
        let nearest = self
            .names
            .iter()
            .rev()
            .map(|name| (likeness(name), name))
            .max_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((0.75.., name)) = nearest {
            return format!("did you mean \"{}\"?", printable(name));
        }
        let first: Vec<_> = self.names.iter().take(12).map(|name| printable(name)).collect();
        let more = if self.names.len() > first.len() { ", …" } else { "" };
        format!("the columns are {}{more}", first.join(", "))
    }
}

/// The positions in `names` of the columns that a flag lists, as [`ReadOptions::columns`] does.
///
/// # Errors
/// If an entry matches no name or several. The message starts with `flag`.
///
/// [`ReadOptions::columns`]: crate::ReadOptions::columns
pub fn find_columns(names: &[String], flag: &str, entries: &[String]) -> Result<Vec<usize>> {
    Names::new(names).find_all(flag, entries)
}

/// Calls nameless columns X1, X2, … and numbers the repeats of a name: a, a.2, a.3.
pub(crate) fn complete(header: &[String], notes: &mut Vec<String>) -> Vec<String> {
    let mut uses: HashMap<String, usize> = HashMap::new();
    let mut renamed = None;
    let names = header.iter().enumerate().map(|(index, name)| {
        let base = if name.is_empty() { format!("X{}", index + 1) } else { name.clone() };
        let mut name = base.clone();
        while uses.contains_key(&name) {
            let count = uses.entry(base.clone()).and_modify(|count| *count += 1).or_default();
            name = format!("{base}.{count}");
            renamed.get_or_insert_with(|| name.clone());
        }
        uses.insert(name.clone(), 1);
        name
    });
    let names = names.collect();
    notes.extend(
        renamed.map(|name| {
            format!("repeated column names are numbered, as in \"{}\"", printable(&name))
        }),
    );
    names
}
