//! What surrounds every page: the head, the contents, and the way to the next chapter.

use maud::{DOCTYPE, Markup, html};

use super::links::{Target, way_up};
use super::sections::Section;

/// The page for a reader's own table, whose text is `crates/web/site/table.html`.
pub const TABLE: &str = "table.html";

pub const SEARCH: &str = "search.html";

/// The table's page may talk to no other host, so the browser itself keeps a reader's file from leaving.
const TABLE_POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src \
    'self' 'unsafe-inline'; img-src 'self' data:; form-action 'none'";

/// Whether the book has its WebAssembly modules.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Motion {
    Live,
    Still,
}

impl Motion {
    /// What a reader must do if `what` does not run. A script that does run removes this.
    pub fn advice(self, what: &str) -> Markup {
        html! {
            p.advice {
                (what) " needs "
                @if self == Self::Live {
                    "JavaScript, and a server such as " code { "cargo xtask book --serve" } "."
                } @else {
                    "WebAssembly, which this copy of the book was built without. Run "
                    code { "rustup target add wasm32-unknown-unknown" } ", and build it again."
                }
            }
        }
    }
}

/// The part of a page that is its own.
#[derive(Debug, Default)]
pub struct Body {
    pub title: String,
    pub html: Markup,
    /// What it links to in the site, each with the anchor that it names, if any.
    pub links: Vec<(Target, String)>,
    pub sections: Vec<Section>,
    /// The module that it runs, if the book is live.
    pub script: Option<&'static str>,
}

/// A page in the contents.
#[derive(Debug, Clone)]
pub struct Entry {
    pub url: String,
    pub title: String,
}

#[derive(Debug, Default)]
pub struct Contents {
    pub start: Vec<Entry>,
    pub chapters: Vec<Entry>,
    pub appendices: Vec<Entry>,
    pub manual: Vec<Entry>,
}

impl Contents {
    /// The whole page that stands at `url`.
    pub fn frame(&self, url: &str, body: &Body, motion: Motion) -> Markup {
        let up = way_up(url);
        html! {
            (DOCTYPE)
            html lang="en" {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                @if url == TABLE {
                    meta http-equiv="Content-Security-Policy" content=(TABLE_POLICY);
                }
                title { (body.title) @if url != "index.html" { " · Hotelling" } }
                link rel="icon" href="data:,";
                link rel="stylesheet" href={ (up) "assets/book.css" };
                @for name in ["fit.js", "place.js"] {
                    script defer src={ (up) "assets/" (name) } {}
                }
                @if let (Some(name), Motion::Live) = (body.script, motion) {
                    script type="module" src={ (up) "assets/" (name) } {}
                }
                header {
                    a href={ (up) "index.html" } { "Hotelling" }
                    a href={ (up) (TABLE) } { "Your table" }
                    a href={ (up) (SEARCH) } { "Search" }
                    a href="#book-contents" { "Contents" }
                }
                main { (body.html) (self.neighbours(url)) }
                nav #book-contents aria-label="Contents" {
                    ul { (items(url, &self.start)) }
                    h2 { "The course" }
                    ol { (items(url, &self.chapters)) }
                    ul { (items(url, &self.appendices)) }
                    h2 { "The manual" }
                    ul { (items(url, &self.manual)) }
                }
            }
        }
    }

    fn neighbours(&self, url: &str) -> Markup {
        html! {
            @if let Some(place) = self.chapters.iter().position(|chapter| chapter.url == url) {
                footer {
                    @for (place, relation) in [(place.wrapping_sub(1), "prev"), (place + 1, "next")] {
                        @if let Some(chapter) = self.chapters.get(place) {
                            a href={ (way_up(url)) (chapter.url) } rel=(relation) { (chapter.title) }
                        }
                    }
                }
            }
        }
    }
}

/// The entries of a list on the page at `url`.
fn items(url: &str, entries: &[Entry]) -> Markup {
    html! {
        @for entry in entries {
            @let current = (entry.url == url).then_some("page");
            li { a href={ (way_up(url)) (entry.url) } aria-current=[current] { (entry.title) } }
        }
    }
}
