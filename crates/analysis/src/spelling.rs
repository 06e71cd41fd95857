//! Which spellings are the same category.
//!
//! Spaces never tell two categories apart, and nor do the zeros of `1.0`. Case does not in a word,
//! such as `Yes` and `yes`, but it may in a code, such as the genotypes `Aa` and `aa`.

use std::collections::BTreeMap;

/// What to make of spellings that differ only in case.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Case {
    /// They are the same if they are words, and in doubt otherwise.
    Judged,
    /// They are the same.
    Ignored,
    /// They differ.
    Kept,
}

/// The categories of one column.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Spellings {
    /// Each by its commonest spelling, in the order of their numbers or else of the alphabet.
    pub names: Vec<String>,
    /// The pairs that differ only in case, the commoner first, whether or not they were merged.
    pub alike: Vec<[String; 2]>,
}

impl Spellings {
    /// From each text that was `seen`, and how often.
    ///
    /// # Errors
    /// Two spellings that are in doubt.
    pub fn of<'a>(
        seen: impl IntoIterator<Item = (&'a str, u64)>,
        case: Case,
    ) -> Result<Self, [String; 2]> {
        let mut groups = BTreeMap::<String, BTreeMap<String, u64>>::new();
        for (text, count) in seen {
            let name = tidy(text);
            *groups.entry(name.to_lowercase()).or_default().entry(name).or_default() += count;
        }
        let mut found = Self::default();
        for group in groups.into_values() {
            let mut group = Vec::from_iter(group);
            group.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
            let names = Vec::from_iter(group.into_iter().map(|(name, _)| name));
            let mut pairs = names[1..].iter().map(|other| [names[0].clone(), other.clone()]);
            let is_open = case == Case::Judged && !names.iter().all(|name| is_word(name));
            if is_open && let Some(pair) = pairs.next() {
                return Err(pair);
            }
            found.alike.extend(pairs);
            found.names.extend(names.into_iter().take(if case == Case::Kept {
                usize::MAX
            } else {
                1
            }));
        }
        let number = |name: &String| name.parse().unwrap_or(f64::INFINITY);
        found.names.sort_by(|a, b| number(a).total_cmp(&number(b)));
        Ok(found)
    }
}

/// The position of a text among the `names` of categories. Its case counts only if theirs does.
pub fn find(names: &[String], text: &str) -> Option<usize> {
    let text = tidy(text);
    names.iter().position(|name| *name == text).or_else(|| {
        let folded = text.to_lowercase();
        let mut alike = (0..names.len()).filter(|&it| tidy(&names[it]).to_lowercase() == folded);
        alike.next().filter(|_| alike.next().is_none())
    })
}

pub(crate) fn tidy(text: &str) -> String {
    let is_whole = |(whole, zeros): &(&str, &str)| {
        whole.parse::<i64>().is_ok() && !zeros.is_empty() && zeros.bytes().all(|it| it == b'0')
    };
    let text = text.trim().split_once('.').filter(is_whole).map_or(text, |(whole, _)| whole);
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// Whether a name is longer than a code, and each of its words is cased as words are.
fn is_word(name: &str) -> bool {
    let is_usual = |word: &str| {
        !word.contains(char::is_lowercase) || !word.chars().skip(1).any(char::is_uppercase)
    };
    let is_long = name.matches(char::is_alphabetic).count() > 2 || name.eq_ignore_ascii_case("no");
    is_long && name.split(|c: char| !c.is_alphabetic()).all(is_usual)
}
