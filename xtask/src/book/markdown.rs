//! One Markdown page as HTML, with its mathematics as MathML and its links turned to the site.

use std::path::Path;

use anyhow::Result;
use maud::{Markup, PreEscaped, html};
use pulldown_cmark::html::push_html;
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::links::{Target, is_external, way_up};
use super::page::{Body, Motion, TABLE};
use super::picture::picture;
use super::sections::{self, text_until};
use super::{formula, source};

/// Outside the book, the README can only link to the words about the page for a reader's table.
const ABOUT_THE_TABLE: &str = "docs/book.md#your-own-table";

const FOLDED: &str =
    r#"<span class="printed">: unfold this in the book, to read or print it.</span></summary>"#;

pub fn render(root: &Path, page: &Target, text: &str, motion: Motion) -> Result<Body> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_MATH;
    let mut events: Vec<Event<'_>> = Parser::new_ext(text, options).collect();
    let sections = sections::sections(&events)?;
    let title = sections.first().map_or_else(String::new, |first| first.heading.clone());
    let body = Body { title, sections, ..Body::default() };
    let mut writer = Writer { root, page, motion, body, headings: 0 };
    let mut index = 0;
    while index < events.len() {
        if let Some((count, html)) = writer.replace(&events[index..])? {
            events.splice(index..index + count, [Event::Html(html.into_string().into())]);
        } else {
            writer.adjust(&mut events[index])?;
        }
        index += 1;
    }
    let mut html = String::new();
    push_html(&mut html, events.into_iter());
    writer.body.html.0 = html
        .replace("<table>", r#"<div class="scrolls" tabindex="0"><table>"#)
        .replace("</table>", "</table></div>")
        .replace("</summary>", FOLDED);
    Ok(writer.body)
}

struct Writer<'a> {
    root: &'a Path,
    page: &'a Target,
    motion: Motion,
    body: Body,
    /// How many have been written.
    headings: usize,
}

impl Writer<'_> {
    /// If we write the first of `events` ourselves: how many of them that takes, and the HTML.
    fn replace(&mut self, events: &[Event<'_>]) -> Result<Option<(usize, Markup)>> {
        Ok(match events {
            [Event::InlineMath(latex), Event::Text(after), ..] => {
                Some((2, formula::inline(latex, after)?))
            }
            [Event::InlineMath(latex), ..] => Some((1, formula::inline(latex, "")?)),
            [Event::DisplayMath(latex), ..] => Some((1, formula::displayed(latex)?)),
            [Event::Code(code), ..] => {
                Some((1, html! { code { (source::with_whole_flags(code)) } }))
            }
            [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))), ..] => {
                let (count, code) = text_until(events, TagEnd::CodeBlock);
                let html = match language.split(',').next().unwrap_or("") {
                    "math" => formula::displayed(&code)?,
                    language => source::snippet(language, &code),
                };
                Some((count, html))
            }
            [Event::End(TagEnd::Heading(HeadingLevel::H1)), ..] if self.headings == 1 => {
                Some((1, html! { (PreEscaped("</h1>")) (sections::list(&self.body.sections)) }))
            }
            [Event::Html(tag), ..] if tag.starts_with("<img ") => {
                let value = |name| tag.split(name).nth(1).and_then(|rest| rest.split('"').next());
                let [link, description] =
                    [" src=\"", " alt=\""].map(|name| value(name).unwrap_or(""));
                Some((1, self.figure(link, description)?))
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

    /// Turns a link to the site, and names a heading.
    fn adjust(&mut self, event: &mut Event<'_>) -> Result<()> {
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                *dest_url = self.link(dest_url)?.into();
            }
            Event::Start(Tag::Heading { id, .. }) => {
                *id = Some(self.body.sections[self.headings].anchor.clone().into());
                self.headings += 1;
            }
            _ => {}
        }
        Ok(())
    }

    fn link(&mut self, link: &str) -> Result<String> {
        if is_external(link) {
            return Ok(link.to_owned());
        }
        if link == ABOUT_THE_TABLE {
            return Ok(TABLE.to_owned());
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
        let file = Target::linked(self.root, &self.page.path, link)?.path;
        let image = picture(&self.root.join(file), &self.link(link)?, description)?;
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
