//! One Markdown page as HTML, with its mathematics as MathML and its links turned to the site.

use std::path::Path;

use anyhow::{Result, anyhow};
use math_core::{LatexToMathML, MathDisplay};
use maud::{Markup, PreEscaped, html};
use pulldown_cmark::html::push_html;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::links::{Target, anchor, is_external, way_up};
use super::page::{Body, Motion};
use super::source::highlighted;

pub fn render(root: &Path, page: &Target, text: &str, motion: Motion) -> Result<Body> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_MATH;
    let mut events: Vec<Event<'_>> = Parser::new_ext(text, options).collect();
    let mut writer = Writer { root, page, motion, body: Body::default(), anchors: Vec::new() };
    let mut index = 0;
    while index < events.len() {
        if let Some((count, html)) = writer.replace(&events[index..])? {
            events.splice(index..index + count, [Event::Html(html.into_string().into())]);
        } else {
            writer.adjust(&mut events[index..])?;
        }
        index += 1;
    }
    let mut html = String::new();
    push_html(&mut html, events.into_iter());
    writer.body.html.0 = html
        .replace("<table>", r#"<div class="scrolls" tabindex="0"><table>"#)
        .replace("</table>", "</table></div>");
    Ok(writer.body)
}

struct Writer<'a> {
    root: &'a Path,
    page: &'a Target,
    motion: Motion,
    body: Body,
    anchors: Vec<String>,
}

impl Writer<'_> {
    /// If we write the first of `events` ourselves: how many of them that takes, and the HTML.
    fn replace(&mut self, events: &[Event<'_>]) -> Result<Option<(usize, Markup)>> {
        Ok(match events {
            [Event::InlineMath(latex), ..] => Some((1, mathml(latex, MathDisplay::Inline)?)),
            [Event::DisplayMath(latex), ..] => Some((1, mathml(latex, MathDisplay::Block)?)),
            [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))), ..] => {
                let (count, code) = text_until(events, TagEnd::CodeBlock);
                let listing = |code| html! { pre tabindex="0" { code { (code) } } };
                let html = match language.split(',').next() {
                    Some("math") => mathml(&code, MathDisplay::Block)?,
                    Some("rust") => listing(highlighted(&code)),
                    _ => listing(html!((code))),
                };
                Some((count, html))
            }
            [Event::Start(Tag::Paragraph), Event::Start(Tag::Image { dest_url, .. }), ..] => {
                let (count, description) = text_until(events, TagEnd::Image);
                let is_alone = events[count] == Event::End(TagEnd::Paragraph);
                if is_alone {
                    Some((count + 1, self.figure(dest_url, &description)?))
                } else {
                    None
                }
            }
            _ => None,
        })
    }

    /// Turns the first of `events` to the site, if it is a link, and names it if it is a heading.
    fn adjust(&mut self, events: &mut [Event<'_>]) -> Result<()> {
        let heading = match events[0] {
            Event::Start(Tag::Heading { level, .. }) => {
                text_until(events, TagEnd::Heading(level)).1
            }
            _ => String::new(),
        };
        match &mut events[0] {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                *dest_url = self.link(dest_url)?.into();
            }
            Event::Start(Tag::Heading { id, .. }) => *id = Some(self.name(heading).into()),
            _ => {}
        }
        Ok(())
    }

    /// The first heading is the title. A repeated heading is numbered.
    fn name(&mut self, heading: String) -> String {
        let name = anchor(&heading);
        if self.anchors.is_empty() {
            self.body.title = heading;
        }
        let earlier = self.anchors.iter().filter(|other| **other == name).count();
        self.anchors.push(name.clone());
        if earlier == 0 { name } else { format!("{name}-{earlier}") }
    }

    fn link(&mut self, link: &str) -> Result<String> {
        if is_external(link) {
            return Ok(link.to_owned());
        }
        let (path, fragment) = link.split_at(link.find('#').unwrap_or(link.len()));
        let target = match path {
            "" => self.page.clone(),
            _ => Target::linked(self.root, &self.page.path, path)?,
        };
        let url = format!("{}{}{fragment}", way_up(&self.page.url()), target.url());
        self.body.links.push((target, fragment.trim_start_matches('#').to_owned()));
        Ok(url)
    }

    /// In a chapter, a picture that has the name of a live figure comes alive.
    fn figure(&mut self, link: &str, description: &str) -> Result<Markup> {
        let image = html! { img src=(self.link(link)?) alt=(description); };
        let name = Path::new(link).file_stem().and_then(|stem| stem.to_str()).unwrap_or("");
        let is_live = name == "photograph" || hotelling_web::FIGURES.iter().any(|f| f.name == name);
        if !(is_live && self.page.path.starts_with("docs/learn/")) {
            return Ok(html! { figure { (image) } });
        }
        self.body.script = Some("chapter.js");
        let advice = self.motion.advice("To move, this figure");
        Ok(html! { figure data-live=(name) { (image) (advice) } })
    }
}

/// The number of events up to and with the first such end, and their text.
fn text_until(events: &[Event<'_>], end: TagEnd) -> (usize, String) {
    let count = events.iter().position(|event| *event == Event::End(end)).map_or(0, |at| at + 1);
    let texts = events[..count].iter().filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) | Event::InlineMath(text) => Some(text.as_ref()),
        _ => None,
    });
    (count, texts.collect())
}

fn mathml(latex: &str, display: MathDisplay) -> Result<Markup> {
    let converted = LatexToMathML::default().convert_with_local_state(latex, display);
    let mathml = converted.map_err(|error| anyhow!("in the formula `{latex}`: {error}"))?.mathml;
    Ok(match display {
        MathDisplay::Inline => PreEscaped(mathml),
        MathDisplay::Block => html! { span.scrolls.formula { (PreEscaped(mathml)) } },
    })
}
