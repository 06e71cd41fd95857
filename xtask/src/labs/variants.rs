//! Other solutions of the labs, right and wrong. `crates/labs/variants/README.md` has their format.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::{END, START};

/// The environment variable that names the variant to run.
pub const CHOICE: &str = "LAB_VARIANT";

#[derive(Debug, Default)]
pub struct Variant {
    /// Its lab and its heading, as in "lab01_covariance, wrong: the divisor is m − 1".
    pub name: String,
    /// What a test must print. A right variant has none.
    pub advice: Option<String>,
    edits: Vec<Edit>,
}

#[derive(Debug)]
struct Edit {
    place: Place,
    new: Vec<String>,
}

#[derive(Debug)]
enum Place {
    Text(String),
    Function(String),
}

/// The variants of the lab with this module name.
pub fn of(lab: &str) -> Result<Vec<Variant>> {
    let path = crate::root().join(format!("crates/labs/variants/{lab}.txt"));
    let text = fs::read_to_string(&path).map_err(anyhow::Error::from);
    text.and_then(|text| parse(lab, &text)).with_context(|| format!("in {}", path.display()))
}

fn parse(lab: &str, text: &str) -> Result<Vec<Variant>> {
    text.trim().split("\n\n").map(|paragraph| parse_one(lab, paragraph)).collect()
}

fn parse_one(lab: &str, paragraph: &str) -> Result<Variant> {
    let mut lines = paragraph.lines();
    let heading = lines.next().unwrap_or_default();
    let mut variant = Variant { name: format!("{lab}, {heading}"), ..Variant::default() };
    for line in lines {
        let (key, rest) = line.split_once(' ').unwrap_or((line, ""));
        let rest = rest.trim().to_owned();
        match (key, variant.edits.last_mut()) {
            ("advice:", None) => variant.advice = Some(rest),
            ("@", _) => variant.edits.push(Edit { place: Place::Function(rest), new: Vec::new() }),
            ("-", Some(Edit { place: Place::Text(old), new })) if new.is_empty() => {
                *old += &format!("\n{rest}");
            }
            ("-", _) => variant.edits.push(Edit { place: Place::Text(rest), new: Vec::new() }),
            ("+", Some(edit)) => edit.new.push(rest),
            _ => bail!("`{line}` is out of place"),
        }
    }
    let kind = if variant.advice.is_some() { "wrong: " } else { "right: " };
    ensure!(heading.starts_with(kind), "`{heading}` must be wrong with advice, or right without");
    ensure!(!variant.edits.is_empty(), "`{heading}` changes nothing");
    Ok(variant)
}

/// The source of a file of the labs, in which each solution is a `match` on [`CHOICE`].
pub fn added_to(source: &str, file: &str) -> Result<String> {
    match Path::new(file).file_stem().and_then(|stem| stem.to_str()) {
        Some(lab) if source.contains(START) => with_arms(source, &of(lab)?),
        _ => Ok(source.to_owned()),
    }
}

fn with_arms(source: &str, variants: &[Variant]) -> Result<String> {
    let mut pieces = source.split(START);
    let mut text = pieces.next().unwrap_or_default().to_owned();
    let mut matches = Vec::from_iter(variants.iter().map(|variant| vec![0; variant.edits.len()]));
    for piece in pieces {
        let (solution, after) = piece.split_once(END).context("a solution has no end")?;
        let solution = Vec::from_iter(solution.lines().skip(1).map(str::trim)).join("\n");
        let function = text.rsplit("fn ").next().and_then(|rest| rest.split('(').next());
        let function = function.unwrap_or_default().to_owned();

        // Reading the variable in every call would slow the innermost loops.
        text += "static CHOICE: std::sync::OnceLock<String> = std::sync::OnceLock::new();\n";
        text += &format!("let choice = || std::env::var({CHOICE:?}).unwrap_or_default();\n");
        text += "match CHOICE.get_or_init(choice).as_str() {\n";
        for (variant, counts) in variants.iter().zip(&mut matches) {
            let mut body = solution.clone();
            for (edit, count) in variant.edits.iter().zip(counts) {
                *count += edit.apply(&function, &mut body);
            }
            if body != solution {
                text += &format!("{:?} => {{\n{body}\n}}\n", variant.name);
            }
        }
        text += &format!("_ => {{\n{solution}\n}}\n}}{after}");
    }
    for (variant, counts) in variants.iter().zip(matches) {
        let is_sound = counts.iter().all(|&count| count == 1);
        ensure!(is_sound, "{}: its edits fit {counts:?} times, not once each", variant.name);
    }
    Ok(text)
}

impl Edit {
    /// Changes the solution of one function, and returns in how many places.
    fn apply(&self, function: &str, solution: &mut String) -> usize {
        let old = match &self.place {
            Place::Text(old) => old.clone(),
            Place::Function(name) if name == function => solution.clone(),
            Place::Function(_) => return 0,
        };
        let count = solution.matches(&old).count();
        *solution = solution.replace(&old, &self.new.join("\n"));
        count
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn varied(variants: &str) -> Result<String> {
        let source = "fn f() {\n    // Solution: add\n    1 + 1\n    // End of solution\n}\n";
        with_arms(source, &parse("lab", variants)?)
    }

    #[test]
    fn each_variant_is_an_arm_beside_the_solution() {
        let text =
            varied("wrong: minus\nadvice: Add\n- + 1\n+ - 1\n\nright: two\n@ f\n+ 2\n").unwrap();
        let text = Vec::from_iter(text.split_whitespace()).join(" ");
        let arms = r#""lab, wrong: minus" => { 1 - 1 } "lab, right: two" => { 2 } _ => { 1 + 1 }"#;
        assert!(text.contains(arms), "{text}");
    }

    #[test]
    fn a_variant_that_would_test_nothing_is_refused() {
        for (variant, cause) in [
            ("right: stale\n- 2 + 2\n+ 4", "fit [0] times"),
            ("right: vague\n- 1\n+ 2", "fit [2] times"),
            ("right: elsewhere\n@ g\n+ 2", "fit [0] times"),
            ("right: the same", "changes nothing"),
            ("wrong: silent\n@ f\n+ 3", "wrong with advice"),
        ] {
            let message = varied(variant).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}
