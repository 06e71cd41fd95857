//! The page that searches the book. It holds the text of every section, and so needs no server.

use std::collections::BTreeMap;

use maud::{PreEscaped, html};
use serde_json::{Value, json};

use super::page::Body;

pub fn page(pages: &BTreeMap<String, Body>) -> Body {
    let sections = pages.iter().flat_map(|(url, page)| {
        page.sections.iter().map(move |section| {
            let url = format!("{url}#{}", section.anchor);
            json!({ "url": url, "page": page.title, "heading": section.heading, "text": section.text })
        })
    });
    // Without a `<`, no text can end the element that holds it.
    let index = Value::from_iter(sections).to_string().replace('<', r"\u003c");
    let html = html! {
        h1 { "Search" }
        input #query type="search" aria-label="Words to find" placeholder="A word, a flag or a message"
            autocapitalize="off" autofocus;
        p #found role="status" { "The search needs JavaScript." }
        ol #results {}
        script #sections type="application/json" { (PreEscaped(index)) }
        script src="assets/search.js" {}
    };
    Body { title: "Search".into(), html, ..Body::default() }
}
