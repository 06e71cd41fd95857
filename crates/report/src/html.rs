//! The parts of a self-contained page. maud escapes all that goes into them, but our own style sheet
//! and pictures.

use hotelling_analysis::Table;
use hotelling_analysis::words::thousands;
use hotelling_plot::{printable, shorten};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::pictures::{Plot, WIDTH};

/// The most entries of a list or a table, and the most characters of one.
const MOST_ENTRIES: usize = 20;
const ENTRY_LENGTH: usize = 600;

pub fn page(title: &str, subtitle: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta http-equiv="Content-Security-Policy"
                content="default-src 'none'; style-src 'unsafe-inline'";
            title { (tidy(title)) }
            style { (PreEscaped(include_str!("style.css"))) }
            main {
                h1 { (tidy(title)) }
                p { (tidy(subtitle)) }
                (body)
            }
        }
        "\n"
    };
    page.into_string()
}

pub fn list(class: &str, entries: &[String]) -> Markup {
    html! {
        @if !entries.is_empty() {
            ul class=(class) {
                @for entry in entries.iter().take(MOST_ENTRIES) { li { (tidy(entry)) } "\n" }
            }
            (remainder(entries.len()))
        }
    }
}

pub fn figures(plots: &[Plot]) -> Markup {
    html! {
        .figures {
            @for Plot { name, caption, picture } in plots {
                figure id=(name) class=[(picture.width() > WIDTH).then_some("wide")] {
                    (PreEscaped(picture.to_svg()))
                    figcaption { (tidy(caption)) }
                }
                "\n"
            }
        }
    }
}

/// The first rows of a table.
pub fn table(table: &Table) -> Markup {
    html! { (rows_of(table, MOST_ENTRIES, "scrolls")) (remainder(table.rows.len())) }
}

/// All of a table of numbers, which its maker has kept short.
pub fn grid(table: &Table) -> Markup {
    rows_of(table, table.rows.len(), "scrolls numbers")
}

fn rows_of(table: &Table, count: usize, class: &str) -> Markup {
    html! {
        h2 { (tidy(&table.title)) }
        div class=(class) {
            table {
                tr { @for cell in &table.header { th { (tidy(cell)) } "\n" } }
                @for row in table.rows.iter().take(count) {
                    tr { @for cell in row { td { (tidy(cell)) } "\n" } }
                }
            }
        }
    }
}

/// A paragraph that counts the entries left out of `total`, if there are any.
fn remainder(total: usize) -> Markup {
    html! { @if total > MOST_ENTRIES { p { "… and " (thousands(total - MOST_ENTRIES)) " more." } } }
}

/// Text of bounded length, without control characters.
fn tidy(text: &str) -> String {
    printable(&shorten(text, ENTRY_LENGTH))
}
