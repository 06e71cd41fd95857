//! The manual's recipes, run as they are printed.

use crate::*;

const RECIPES: &str = include_str!("../../../../docs/recipes.md");

/// The lines of the blocks in one `language`.
fn fenced<'a>(section: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    let blocks = section.split("```").skip(1).step_by(2);
    blocks.filter_map(move |block| block.strip_prefix(language)).flat_map(|it| it.trim().lines())
}

#[test]
fn each_recipe_prints_the_lines_that_it_quotes_and_no_warning() {
    let recipes = Vec::from_iter(RECIPES.split("\n## ").skip(1));
    assert!(recipes.len() >= 7);
    for recipe in recipes {
        let (desk, mut printed) = (Desk::new(), String::new());
        for command in fenced(recipe, "sh") {
            let line = command.strip_prefix("hotelling").unwrap().replace("docs/data/", "data/");
            let (output, warnings) = desk.run(&line);
            assert!(
                warnings.lines().all(|line| line.starts_with("note:")),
                "{command}: {warnings}"
            );
            printed += &output.replace(bundled("").to_str().unwrap(), "docs/data/");
        }
        let quoted = Vec::from_iter(fenced(recipe, "text"));
        assert!(!quoted.is_empty(), "{recipe}");
        assert_says(&printed, &quoted);
    }
}
