//! Source files and folders as pages.

use maud::{Markup, PreEscaped, html};
use rustc_lexer::{LiteralKind, TokenKind};

use super::links::{Target, way_up};
use super::page::Body;

const KEYWORDS: &str = "as break const continue crate dyn else enum false fn for if impl in let \
    loop match mod move mut pub ref return self Self static struct super trait true type use where \
    while";

/// A listing within a page. The lines of a program wrap under their own indent, but plain text
/// may be a table or a diagram, and so keeps its lines.
pub fn snippet(language: &str, code: &str) -> Markup {
    let html = match language {
        "" | "text" | "console" => return html! { pre tabindex="0" { code { (code) } } },
        "rust" => with_breaks(&highlighted(code).0),
        _ => with_whole_flags(code),
    };
    html! {
        pre.wraps {
            code {
                @for (line, html) in code.lines().zip(html.0.lines()) {
                    @let indent = line.len() - line.trim_start().len();
                    span style=[(indent > 0).then(|| format!("--indent:{indent}ch"))] {
                        (PreEscaped(html)) "\n"
                    }
                }
            }
        }
    }
}

/// A chain of calls has no spaces, and would otherwise break within a name or a number.
fn with_breaks(html: &str) -> Markup {
    PreEscaped(html.replace('(', "(<wbr>").replace("<wbr>)", ")").replace(").", ")<wbr>."))
}

/// Code that no line breaks at a hyphen, but in a word that is too long for a phone.
pub fn with_whole_flags(code: &str) -> Markup {
    const LONGEST: usize = 30;
    let is_gap = |c: char| c.is_whitespace() || matches!(c, '=' | '|');
    html! {
        @for piece in code.split_inclusive(is_gap) {
            @let word = piece.trim_end_matches(is_gap);
            @if word.contains('-') && word.len() <= LONGEST {
                span.whole { (word) } (piece[word.len()..])
            } @else {
                (piece)
            }
            @if piece.ends_with('|') { wbr; }
        }
    }
}

/// Rust code as HTML in which no tag spans two lines.
pub fn highlighted(code: &str) -> Markup {
    html! {
        @for (kind, text) in tokens(code) {
            @if let Some(class) = class(kind, text) {
                @for (number, line) in text.split('\n').enumerate() {
                    @if number > 0 { "\n" }
                    span class=(class) { (line) }
                }
            } @else {
                (text)
            }
        }
    }
}

fn tokens(code: &str) -> impl Iterator<Item = (TokenKind, &str)> {
    rustc_lexer::tokenize(code).scan(0, |end, token| {
        *end += token.len;
        Some((token.kind, &code[*end - token.len..*end]))
    })
}

fn class(kind: TokenKind, text: &str) -> Option<&'static str> {
    match kind {
        TokenKind::LineComment | TokenKind::BlockComment { .. } => Some("comment"),
        TokenKind::Literal {
            kind: LiteralKind::Int { .. } | LiteralKind::Float { .. }, ..
        } => Some("number"),
        TokenKind::Literal { .. } => Some("string"),
        TokenKind::Ident if KEYWORDS.split(' ').any(|keyword| keyword == text) => Some("keyword"),
        _ => None,
    }
}

/// Each line has an anchor such as `#L12`, as on GitHub.
pub fn file(source: &Target, text: &str) -> Body {
    let code = if source.path.ends_with(".rs") { highlighted(text) } else { html!((text)) };
    let listing = html! {
        pre.source tabindex="0" {
            code {
                @for (line, number) in code.0.lines().zip(1..) {
                    span.line id={ "L" (number) } { (PreEscaped(line)) } "\n"
                }
            }
        }
    };
    titled(source, &listing)
}

pub fn folder(folder: &Target, entries: Vec<Target>) -> Body {
    let list = html! {
        ul {
            @for entry in &entries {
                @let name = entry.path[folder.path.len()..].trim_matches('/');
                li { a href={ (way_up(&folder.url())) (entry.url()) } { (name) } }
            }
        }
    };
    let links = entries.into_iter().map(|entry| (entry, String::new())).collect();
    Body { links, ..titled(folder, &list) }
}

fn titled(target: &Target, content: &Markup) -> Body {
    let html = html! { h1.path { (target.path) } (content) };
    Body { title: target.path.clone(), html, ..Body::default() }
}
