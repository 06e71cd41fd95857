//! Imports between sibling modules run one way, in every crate.
//!
//! A name counts for the module that defines it, however many others pass it on. What a submodule
//! imports counts for the modules around it too. Tests may import anything.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use rustc_lexer::TokenKind;

/// The parts of a path, such as `crate::a::B`.
type Names = Vec<String>;

/// For each module of a crate, the paths that it mentions.
#[derive(Default)]
struct Modules(BTreeMap<Names, Vec<Names>>);

/// The words and signs of a file, up to its tests.
fn tokens(code: &str) -> Vec<&str> {
    let (mut tokens, mut rest) = (Vec::new(), code);
    for token in rustc_lexer::tokenize(code) {
        let text;
        (text, rest) = rest.split_at(token.len);
        if !matches!(token.kind, TokenKind::Whitespace | TokenKind::LineComment) {
            tokens.push(text);
        }
    }
    let is_tests = |words: &[&str]| {
        matches!(words, ["test", ")", "]", "mod", _, "{"] | ["#", "[", "test", "]", ..])
    };
    tokens.truncate(tokens.windows(6).position(is_tests).unwrap_or(tokens.len()));
    tokens
}

/// Takes a path, or a tree such as `a::{b, c::d}`, off the front of `tokens`.
fn take_paths(tokens: &mut &[&str], mut start: Names, paths: &mut Vec<Names>) {
    while let [name, ":", ":", rest @ ..] = *tokens {
        start.push(name.to_string());
        *tokens = rest;
    }
    match tokens.split_off_first() {
        Some(&"{") => loop {
            take_paths(tokens, start.clone(), paths);
            match *tokens {
                ["}", rest @ ..] | [",", "}", rest @ ..] => return *tokens = rest,
                [",", rest @ ..] => *tokens = rest,
                _ => return,
            }
        },
        Some(name) => paths.push([start, vec![name.to_string()]].concat()),
        None => {}
    }
    if let ["as", _, rest @ ..] = *tokens {
        *tokens = rest;
    }
}

impl Modules {
    fn add(&mut self, module: Names, code: &str) {
        let (tokens, paths) = (tokens(code), self.0.entry(module).or_default());
        let mut rest = &tokens[..];
        while !rest.is_empty() {
            take_paths(&mut rest, Vec::new(), paths);
            while let ["{", others @ ..] = rest {
                rest = others;
            }
        }
        paths.retain(|path| path.len() > 1);
    }

    fn add_folder(&mut self, folder: &Path, module: &Names) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap();
            let inner = [&module[..], &[name.into()]].concat();
            match name {
                "tests" => {}
                _ if path.is_dir() => self.add_folder(&path, &inner),
                _ if path.extension().is_none_or(|ending| ending != "rs") => {}
                "lib" | "main" | "mod" => {
                    self.add(module.clone(), &fs::read_to_string(&path).unwrap());
                }
                _ => self.add(inner, &fs::read_to_string(&path).unwrap()),
            }
        }
    }

    /// The module that defines what `path` means in `from`. A foreign name stays in `from`.
    fn home(&self, from: &Names, path: &[String], hops: usize) -> Names {
        let mut module = from.clone();
        for name in path {
            let inner = [&module[..], std::slice::from_ref(name)].concat();
            match name.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ if self.0.contains_key(&inner) => module = inner,
                _ => {
                    let mut mentioned = self.0.get(&module).into_iter().flatten();
                    let import = mentioned.find(|path| path.last() == Some(name));
                    let import = import.filter(|_| hops > 0 && module != *from);
                    return import
                        .map_or(module.clone(), |path| self.home(&module, path, hops - 1));
                }
            }
        }
        module
    }

    /// Each set of siblings that can all reach each other.
    fn circles(&self) -> BTreeSet<String> {
        let mut imports = BTreeMap::<String, BTreeSet<String>>::new();
        for (from, path) in
            self.0.iter().flat_map(|(from, paths)| paths.iter().map(move |p| (from, p)))
        {
            let to = self.home(from, path, 8);
            if let Some(level) = from.iter().zip(&to).position(|(a, b)| a != b) {
                imports
                    .entry(from[..=level].join("::"))
                    .or_default()
                    .insert(to[..=level].join("::"));
            }
        }
        // Warshall's algorithm: whoever reaches a module reaches all that it does.
        for through in Vec::from_iter(imports.keys().cloned()) {
            let onward = imports[&through].clone();
            imports
                .values_mut()
                .filter(|reached| reached.contains(&through))
                .for_each(|reached| reached.extend(onward.clone()));
        }
        let circle = |(module, reached): (&String, &BTreeSet<String>)| {
            let returns =
                |other: &&String| imports.get(*other).is_some_and(|its| its.contains(module));
            Vec::from_iter(reached.iter().filter(returns).cloned()).join(", ")
        };
        imports.iter().map(circle).filter(|circle| !circle.is_empty()).collect()
    }
}

#[test]
fn sibling_modules_import_each_other_one_way() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let crates = fs::read_dir(root.join("crates")).unwrap().map(|entry| entry.unwrap().file_name());
    let crates = crates.map(|name| format!("crates/{}/src", name.display()));
    let mut found = BTreeSet::new();
    for sources in crates.chain(["xtask/src".into(), "benches/src".into()]) {
        let mut modules = Modules::default();
        modules.add_folder(&root.join(&sources), &Vec::new());
        found.extend(modules.circles().iter().map(|circle| format!("{sources}: {circle}")));
    }
    assert_eq!(found, BTreeSet::new());
}

#[test]
fn a_circle_is_found_through_a_submodule_and_a_name_that_is_passed_on() {
    let circles = |last: &str| {
        let mut modules = Modules::default();
        for (module, code) in [
            ("", "pub use a::A;"),
            ("a", "use crate::{b::{self as other, B}, d::D};"),
            ("b", ""),
            ("b c", last),
            ("d", "// crate::A\n#[cfg(test)] mod tests { use crate::A; }"),
        ] {
            modules.add(module.split_whitespace().map(String::from).collect(), code);
        }
        Vec::from_iter(modules.circles())
    };
    assert_eq!(circles("fn f() { crate::A::new(); }"), ["a, b"]);
    assert_eq!(circles("use super::super::a::*;"), ["a, b"]);
    assert!(circles("use crate::d::D;").is_empty());
}
