//! All the files of the site: the README, `docs/` but for its answers, and what those link to.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use maud::PreEscaped;
use ttf_parser::Face;
use ttf_parser::name::Name;

use super::links::{Kind, Target, join};
use super::modules::Modules;
use super::page::{Body, Contents, Entry, Motion, SEARCH, TABLE};
use super::{markdown, search, source};

/// The styles and the scripts.
const ASSETS: &str = "crates/web/site";
const COURSE: &str = "docs/learn/README.md";
/// The answers to the homework, which a lecturer must be able to keep from students.
const ANSWERS: &str = "docs/answers";

/// The contents of each file, by its path in the site.
pub type Files = BTreeMap<String, Vec<u8>>;
type Pages = BTreeMap<String, Body>;

pub fn build(root: &Path, modules: Option<&Modules>) -> Result<Files> {
    let motion = if modules.is_some() { Motion::Live } else { Motion::Still };
    let (mut pages, mut files) = follow_links(root, motion)?;
    check_anchors(&pages)?;
    pages.insert(SEARCH.to_owned(), search::page(&pages));
    pages.insert(TABLE.to_owned(), table_page(root, motion)?);
    let contents = contents(root, &pages)?;
    for (url, body) in &pages {
        files.insert(url.clone(), contents.frame(url, body, motion).into_string().into());
    }

    let mut assets = vec![("math.otf".to_owned(), math_font()?.to_vec())];
    for name in names_in(&root.join(ASSETS))?.into_iter().filter(|name| name != TABLE) {
        assets.push((name.clone(), fs::read(root.join(ASSETS).join(name))?));
    }
    assets.extend(modules.map_or(Ok(Vec::new()), Modules::files)?);
    files.extend(assets.into_iter().map(|(name, bytes)| (join("assets", &name), bytes)));
    Ok(files)
}

/// The pages, and the files that are only copied.
fn follow_links(root: &Path, motion: Motion) -> Result<(Pages, Files)> {
    let (mut pages, mut files) = (Pages::new(), Files::new());
    let mut waiting = vec![Target::at(root, "README.md")?];
    waiting.extend(files_under(root, "docs")?);
    while let Some(target) = waiting.pop() {
        let (url, path) = (target.url(), root.join(&target.path));
        if pages.contains_key(&url) || files.contains_key(&url) {
            continue;
        }
        let text = || fs::read_to_string(&path);
        let body = match target.kind {
            Kind::Markdown => markdown::render(root, &target, &text()?, motion),
            Kind::Source => Ok(source::file(&target, &text()?)),
            Kind::Folder => Ok(source::folder(&target, entries(root, &target.path)?)),
            Kind::Copy => {
                files.insert(url, fs::read(&path)?);
                continue;
            }
        };
        let body = body.with_context(|| format!("cannot make a page of {}", target.path))?;
        let shows_answers = body.links.iter().any(|(target, _)| is_answer(&target.path));
        ensure!(!shows_answers, "{} links to {ANSWERS}, which the book leaves out", target.path);
        waiting.extend(body.links.iter().map(|(target, _)| target.clone()));
        pages.insert(url, body);
    }
    Ok((pages, files))
}

fn is_answer(path: &str) -> bool {
    Path::new(path).starts_with(ANSWERS)
}

fn check_anchors(pages: &Pages) -> Result<()> {
    for (url, body) in pages {
        for (target, anchor) in body.links.iter().filter(|(_, anchor)| !anchor.is_empty()) {
            let has_anchor = |page: &Body| page.html.0.contains(&format!(" id=\"{anchor}\""));
            let is_sound = pages.get(&target.url()).is_some_and(has_anchor);
            ensure!(is_sound, "{url} links to #{anchor}, which {} does not have", target.path);
        }
    }
    Ok(())
}

/// New Computer Modern Math, for readers whose system has no font for mathematics.
fn math_font() -> Result<&'static [u8]> {
    let is_wanted = |name: Name<'_>| name.to_string().is_some_and(|name| name == "NewCMMath-Book");
    let has_name = |face: Face<'_>| face.names().into_iter().any(is_wanted);
    let font = typst_assets::fonts().find(|bytes| Face::parse(bytes, 0).is_ok_and(has_name));
    font.context("typst-assets no longer has the font for mathematics")
}

fn table_page(root: &Path, motion: Motion) -> Result<Body> {
    let html = fs::read_to_string(root.join(ASSETS).join(TABLE))?;
    let html = PreEscaped(html.replace("<!-- advice -->", &motion.advice("This page").0));
    Ok(Body { title: "Your own table".into(), html, script: Some("table.js"), ..Body::default() })
}

/// The chapters are the numbered rows of the course's table. The manual is in the order of the
/// README's last links to it, which are its table of pages.
fn contents(root: &Path, pages: &Pages) -> Result<Contents> {
    let entry = |url: &str| Entry { url: url.to_owned(), title: pages[url].title.clone() };
    let course = Target::at(root, COURSE)?.url();
    let mut contents =
        Contents { start: vec![entry(&course), entry(TABLE)], ..Contents::default() };
    for row in fs::read_to_string(root.join(COURSE))?.lines() {
        let cells: Vec<&str> = row.split('|').map(str::trim).collect();
        if let ["", number, chapter, ..] = cells[..]
            && let (Ok(_), Some((_, link))) = (number.parse::<u8>(), chapter.split_once("]("))
        {
            let chapter = Target::linked(root, COURSE, link.trim_end_matches(')'))?;
            contents.chapters.push(entry(&chapter.url()));
        }
    }
    let is_chapter = |url: &str| contents.chapters.iter().any(|chapter| chapter.url == url);
    let others = pages.keys().filter(|&url| *url != course && !is_chapter(url));
    for url in Vec::from_iter(others) {
        match url.rsplit_once('/') {
            Some(("docs/learn" | "crates/labs", _)) => contents.appendices.push(entry(url)),
            Some(("docs", name)) if name != "index.html" => contents.manual.push(entry(url)),
            _ => {}
        }
    }
    let links = &pages["index.html"].links;
    let place = |url: &str| links.iter().rposition(|(target, _)| target.url() == url);
    contents.manual.sort_by_key(|entry| place(&entry.url).unwrap_or(usize::MAX));
    Ok(contents)
}

/// What a folder holds, without what is hidden or built.
fn names_in(folder: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?
    {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.retain(|name| !name.starts_with('.') && name != "target" && name != "node_modules");
    names.sort();
    Ok(names)
}

/// The paths in a folder of the repository that the book may show.
fn paths_in(root: &Path, folder: &str) -> Result<impl Iterator<Item = String>> {
    let paths = names_in(&root.join(folder))?.into_iter().map(move |name| join(folder, &name));
    Ok(paths.filter(|path| !is_answer(path)))
}

fn entries(root: &Path, folder: &str) -> Result<Vec<Target>> {
    paths_in(root, folder)?.map(|path| Target::at(root, &path)).collect()
}

fn files_under(root: &Path, path: &str) -> Result<Vec<Target>> {
    if !root.join(path).is_dir() {
        return Ok(vec![Target::at(root, path)?]);
    }
    let inner = paths_in(root, path)?.map(|path| files_under(root, &path));
    Ok(inner.collect::<Result<Vec<_>>>()?.concat())
}
