//! A self-contained page, part by part. All text reaches it through [`element`], which escapes it.

use hotelling_plot::{printable, shorten};

use super::layout::{Plot, WIDTH};
use crate::findings::Table;
use crate::words::thousands;

/// The most entries of a list or a table, and the most characters of one.
const MOST_ENTRIES: usize = 20;
const ENTRY_LENGTH: usize = 600;

const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
"#;

/// A page in the making.
pub struct Page(String);

impl Page {
    pub fn new(title: &str, subtitle: &str) -> Self {
        let style = format!("<style>\n{}</style>\n<main>\n", include_str!("style.css"));
        Self(
            [
                HEAD,
                &element("title", title),
                &style,
                &element("h1", title),
                &element("p", subtitle),
            ]
            .concat(),
        )
    }

    pub fn heading(&mut self, text: &str) {
        self.0 += &element("h2", text);
    }

    pub fn paragraph(&mut self, text: &str) {
        self.0 += &element("p", text);
    }

    pub fn list(&mut self, class: &'static str, entries: &[String]) {
        if !entries.is_empty() {
            let items = String::from_iter(
                entries.iter().take(MOST_ENTRIES).map(|entry| element("li", entry)),
            );
            self.0 +=
                &format!("<ul class=\"{class}\">\n{items}</ul>\n{}", remainder(entries.len()));
        }
    }

    pub fn figures(&mut self, plots: &[Plot]) {
        self.0 += "<div class=\"figures\">\n";
        for Plot { name, caption, picture } in plots {
            let class = if picture.width() > WIDTH { " class=\"wide\"" } else { "" };
            let (svg, caption) = (picture.to_svg(), element("figcaption", caption));
            self.0 += &format!("<figure id=\"{name}\"{class}>\n{svg}\n{caption}</figure>\n");
        }
        self.0 += "</div>\n";
    }

    /// The first rows of a table.
    pub fn table(&mut self, table: &Table) {
        self.rows_of(table, MOST_ENTRIES, "scrolls");
        self.0 += &remainder(table.rows.len());
    }

    /// All of a table of numbers, which its maker has kept short.
    pub fn grid(&mut self, table: &Table) {
        self.rows_of(table, table.rows.len(), "scrolls numbers");
    }

    fn rows_of(&mut self, table: &Table, count: usize, class: &'static str) {
        let row = |tag: &str, cells: &[String]| {
            format!("<tr>{}</tr>\n", String::from_iter(cells.iter().map(|cell| element(tag, cell))))
        };
        let body = String::from_iter(table.rows.iter().take(count).map(|cells| row("td", cells)));
        self.heading(&table.title);
        self.0 += &format!(
            "<div class=\"{class}\"><table>\n{}{body}</table></div>\n",
            row("th", &table.header)
        );
    }

    pub fn finish(self) -> String {
        self.0 + "</main>\n</html>\n"
    }
}

fn element(tag: &str, content: &str) -> String {
    let content = printable(&shorten(content, ENTRY_LENGTH));
    let escaped = content.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!("<{tag}>{escaped}</{tag}>\n")
}

/// A paragraph that counts the entries left out of `total`, if there are any.
fn remainder(total: usize) -> String {
    match total.saturating_sub(MOST_ENTRIES) {
        0 => String::new(),
        more => element("p", &format!("… and {} more.", thousands(more))),
    }
}
