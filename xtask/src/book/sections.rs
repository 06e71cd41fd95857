//! The sections of a page, for its list of them and for the search.

use anyhow::Result;
use maud::{Markup, html};
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Tag, TagEnd};

use super::formula;
use super::links::anchor;

/// A heading, and the text from there to the next one.
#[derive(Debug)]
pub struct Section {
    pub level: HeadingLevel,
    pub anchor: String,
    pub heading: String,
    pub text: String,
}

pub fn sections(events: &[Event<'_>]) -> Result<Vec<Section>> {
    let (mut sections, mut names) = (Vec::new(), Vec::new());
    let starts = events.chunk_by(|_, next| !matches!(next, Event::Start(Tag::Heading { .. })));
    for events in starts {
        let Event::Start(Tag::Heading { level, .. }) = events[0] else { continue };
        let (count, source) = text_until(events, TagEnd::Heading(level));
        // A repeated heading is numbered.
        let name = anchor(&source);
        let earlier = names.iter().filter(|other| **other == name).count();
        let anchor = if earlier == 0 { name.clone() } else { format!("{name}-{earlier}") };
        names.push(name);
        let (heading, text) = (words(&events[..count])?, words(&events[count..])?);
        sections.push(Section { level, anchor, heading, text });
    }
    Ok(sections)
}

/// Links to the main sections, if there are several.
pub fn list(sections: &[Section]) -> Markup {
    let main = Vec::from_iter(sections.iter().filter(|section| section.level == HeadingLevel::H2));
    html! {
        @if main.len() > 1 {
            nav.sections aria-label="On this page" {
                @for section in main { a href={ "#" (section.anchor) } { (section.heading) } " " }
            }
        }
    }
}

/// The number of events up to and with the first such end, and their text as it was written.
pub fn text_until(events: &[Event<'_>], end: TagEnd) -> (usize, String) {
    let count = events.iter().position(|event| *event == Event::End(end)).map_or(0, |at| at + 1);
    let texts = events[..count].iter().filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) | Event::InlineMath(text) => Some(text.as_ref()),
        _ => None,
    });
    (count, texts.collect())
}

/// What a reader sees, on one line and without the displayed formulas.
fn words(events: &[Event<'_>]) -> Result<String> {
    let (mut words, mut is_formula) = (String::new(), false);
    for event in events {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => {
                is_formula = language.as_ref() == "math";
            }
            Event::Text(_) if is_formula => {}
            Event::Text(text) | Event::Code(text) => words.push_str(text),
            Event::InlineMath(latex) => words.push_str(&formula::plain(latex)?),
            Event::Start(_) | Event::End(TagEnd::Link | TagEnd::Emphasis | TagEnd::Strong) => {}
            _ => {
                is_formula = false;
                words.push(' ');
            }
        }
    }
    Ok(Vec::from_iter(words.split_whitespace()).join(" "))
}
