//! LaTeX as MathML, in pieces between which a narrow page can break the line.
//!
//! Browsers do not break MathML. So a formula becomes several `<math>` elements in nested boxes,
//! and the outer boxes wrap first: statements, then the sides of a relation, then terms.

use anyhow::{Result, anyhow};
use math_core::{LatexToMathML, MathDisplay};
use maud::{Markup, PreEscaped, html};
use roxmltree::{Document, Node};

const RELATIONS: &str = "=≈≤≥<>≲≪≫≠≡∝→⟶⇒⟹⇔⟺←";
const SIGNS: &str = "+−×";

/// A formula within a sentence stays whole up to this many characters, which any line holds.
const SHORT: usize = 18;

type Row<'a> = [Node<'a, 'a>];

/// `after` is the text that follows. A full stop or the like stays on the formula's last line.
pub fn inline(latex: &str, after: &str) -> Result<Markup> {
    let mathml = convert(latex, MathDisplay::Inline)?;
    let document = Document::parse(&mathml)?;
    let row = Vec::from_iter(document.root_element().children());
    let is_long = text(document.root()).chars().count() > SHORT;
    let starts_piece =
        |node: Node<'_, '_>| is_operator(node, RELATIONS) || is_operator(node, SIGNS);
    let pieces = split(&row, |node| is_long && (starts_piece(node) || follows_comma(node)));
    let (attached, rest) = after.split_at(after.find(' ').unwrap_or(after.len()));
    Ok(html! {
        @for (piece, number) in pieces.iter().zip(1..) {
            @if number > 1 { wbr; }
            @if number == pieces.len() && !attached.is_empty() {
                span.whole { math { (source(piece)) } (attached) }
            } @else {
                math { (source(piece)) }
            }
        }
        (rest)
    })
}

pub fn displayed(latex: &str) -> Result<Markup> {
    let mathml = convert(latex, MathDisplay::Block)?;
    let document = Document::parse(&mathml)?;
    let row = Vec::from_iter(document.root_element().children());
    Ok(html! {
        span.scrolls.formula {
            @match row[..] {
                [table] if table.attribute("displaystyle") == Some("true") && table.has_tag_name("mtable") => (aligned(table)),
                _ => (statements(&row)),
            }
        }
    })
}

/// Its letters and signs alone, to be searched.
pub fn plain(latex: &str) -> Result<String> {
    Ok(text(Document::parse(&convert(latex, MathDisplay::Inline)?)?.root()))
}

fn convert(latex: &str, display: MathDisplay) -> Result<String> {
    let converted = LatexToMathML::default().convert_with_local_state(latex, display);
    Ok(converted.map_err(|error| anyhow!("in the formula `{latex}`: {error}"))?.mathml)
}

/// The environments `aligned` and `gathered`, as a grid in which each cell can wrap.
fn aligned(table: Node<'_, '_>) -> Markup {
    let columns = table.children().map(|row| row.children().count()).max().unwrap_or(1);
    html! {
        span class={ "rows" @if columns > 1 { " aligned" } } style={ "--columns:" (columns) } {
            @for row in table.children() {
                span.row {
                    @for cell in row.children() { (statements(&Vec::from_iter(cell.children()))) }
                }
            }
        }
    }
}

fn statements(row: &Row<'_>) -> Markup {
    html! {
        span.statements {
            @for statement in split(row, is_gap) {
                // The styles part the statements, so only an indent is kept.
                @let is_parted = is_gap(statement[0]) && statement[0] != row[0];
                @let statement = &statement[usize::from(is_parted)..];
                @if !statement.is_empty() { span { (sides(statement)) } }
            }
        }
    }
}

fn sides(statement: &Row<'_>) -> Markup {
    html! {
        @for side in split(statement, |node| is_operator(node, RELATIONS)) {
            span {
                @for term in split(side, |node| is_operator(node, SIGNS) || follows_comma(node)) {
                    math displaystyle="true" { (source(term)) }
                }
            }
        }
    }
}

/// Cuts before each node that `starts_piece`, unless brackets are open there.
fn split<'a, 'r>(
    row: &'r Row<'a>,
    starts_piece: impl Fn(Node<'_, '_>) -> bool,
) -> Vec<&'r Row<'a>> {
    let mut open = 0;
    let belong_together = |before: &Node<'_, '_>, node: &Node<'_, '_>| {
        open += opening(*before);
        open > 0 || !starts_piece(*node)
    };
    row.chunk_by(belong_together).collect()
}

/// 1 for an opening bracket, and −1 for a closing one, which may bear an exponent.
fn opening(node: Node<'_, '_>) -> i32 {
    match (node.tag_name().name(), node.text(), node.attribute("form")) {
        ("msub" | "msup" | "msubsup", ..) => node.first_child().map_or(0, opening),
        ("mo", Some("(" | "[" | "{" | "⟨"), _) | ("mo", Some("|" | "‖"), Some("prefix")) => 1,
        ("mo", Some(")" | "]" | "}" | "⟩"), _) | ("mo", Some("|" | "‖"), Some("postfix")) => -1,
        _ => 0,
    }
}

/// Whether it is one of `signs` and stands between two things. A number's own sign has no space.
fn is_operator(node: Node<'_, '_>, signs: &str) -> bool {
    match node.tag_name().name() {
        "mover" | "munderover" => node.first_child().is_some_and(|base| is_operator(base, signs)),
        "mo" => signs.contains(&text(node)) && node.attribute("lspace") != Some("0"),
        _ => false,
    }
}

fn follows_comma(node: Node<'_, '_>) -> bool {
    node.prev_sibling().is_some_and(|before| before.has_tag_name("mo") && text(before) == ",")
}

/// `\quad` or `\qquad`.
fn is_gap(node: Node<'_, '_>) -> bool {
    node.has_tag_name("mspace") && matches!(node.attribute("width"), Some("1em" | "2em"))
}

/// At the start of a piece, a browser would take a minus between two terms for a number's sign.
fn source(piece: &Row<'_>) -> Markup {
    let mut mathml: String =
        piece.iter().map(|node| &node.document().input_text()[node.range()]).collect();
    if is_operator(piece[0], SIGNS) && mathml.starts_with("<mo>") {
        mathml.insert_str("<mo".len(), r#" form="infix""#);
    }
    PreEscaped(
        mathml
            .replace("<mo>′", r#"<mo class="prime">′"#)
            .replace("<mo>″", r#"<mo class="prime">″"#),
    )
}

fn text(node: Node<'_, '_>) -> String {
    node.descendants().filter(Node::is_text).filter_map(|node| node.text()).collect()
}
