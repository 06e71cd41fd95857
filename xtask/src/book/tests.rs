//! The book without its modules, and single pages of it.

use std::io::Write;
use std::net::TcpStream;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::links::{Kind, Target};
use super::page::{Body, Motion};
use super::{formula, markdown, serve, site, source};

fn chapter(text: &str) -> Result<Body> {
    let page = Target { path: "docs/learn/qr.md".into(), kind: Kind::Markdown };
    markdown::render(&crate::root(), &page, text, Motion::Live)
}

#[test]
fn every_link_of_the_still_book_leads_to_one_of_its_files() {
    let files = site::build(&crate::root(), None).unwrap();
    let mut links = 0;
    for (url, bytes) in files.iter().filter(|(url, _)| url.ends_with(".html")) {
        let html = std::str::from_utf8(bytes).unwrap();
        assert!(!html.contains("<script type=\"module\""), "{url}");
        let values = html.split(" href=\"").skip(1).chain(html.split(" src=\"").skip(1));
        for link in values.filter_map(|rest| rest.split(['"', '#']).next()) {
            if link.is_empty() || link.contains(':') {
                continue;
            }
            let mut parts: Vec<&str> = url.split('/').collect();
            parts.truncate(parts.len() - 1 - link.matches("../").count());
            parts.push(link.trim_start_matches("../"));
            assert!(files.contains_key(&parts.join("/")), "{url} links to {link}");
            links += 1;
        }
    }
    assert!(links > 1000, "{links}");

    let first = String::from_utf8_lossy(&files["docs/learn/variance.html"]);
    for part in ["<math", "turning-line.svg", "rustup target add", "reading.html\" rel=\"next\""] {
        assert!(first.contains(part), "{part}");
    }
}

#[test]
fn every_exercise_has_a_folded_answer_with_a_snippet_that_is_tested() {
    let registered =
        std::fs::read_to_string(crate::root().join("crates/testkit/src/pages.rs")).unwrap();
    let mut exercises = 0;
    for entry in std::fs::read_dir(crate::root().join("docs/learn")).unwrap() {
        let path = entry.unwrap().path();
        let text = std::fs::read_to_string(&path).unwrap().replace('\r', "");
        let Some((_, section)) = text.split_once("\n## Exercises\n") else { continue };
        assert!(registered.contains(path.file_name().unwrap().to_str().unwrap()), "{path:?}");
        let count =
            (1..).take_while(|number| section.contains(&format!("\n**{number}.**"))).count();
        let answers: Vec<&str> = section.split("<details>").skip(1).collect();
        assert!(count > 0 && answers.len() == count, "{path:?}");
        assert!(
            answers.iter().all(|answer| answer.contains("fn main()") && answer.contains("assert"))
        );
        exercises += count;
    }
    assert!(exercises >= 30, "{exercises}");
}

#[test]
fn each_chapter_builds_on_the_earlier_ones_that_the_table_names() {
    let read = |name: &str| std::fs::read_to_string(crate::root().join("docs/learn").join(name));
    let course = read("README.md").unwrap();
    let chapter = |row: &str| {
        let cells: Vec<&str> = row.split('|').map(str::trim).collect();
        let ["", number, link, _, needs, ""] = cells[..] else { return None };
        number.parse::<usize>().ok()?;
        let needs = needs.split(", ").filter_map(|need| need.parse::<usize>().ok());
        Some((link.split(['(', ')']).nth(1)?.to_owned(), Vec::from_iter(needs)))
    };
    let chapters = Vec::from_iter(course.lines().filter_map(chapter));
    assert!(chapters.len() >= 17);
    for (number, (file, needs)) in (1..).zip(&chapters) {
        let text = read(file).unwrap();
        let claim = text.lines().find(|line| line.starts_with("This chapter builds on"));
        let is_linked = |other: &usize| {
            claim.is_some_and(|claim| claim.contains(&format!("({})", chapters[other - 1].0)))
        };
        assert_eq!(&Vec::from_iter((1..=chapters.len()).filter(is_linked)), needs, "{file}");
        assert!(needs.iter().all(|&need| need < number), "{file}");
    }
}

#[test]
fn every_chapter_has_a_figure_sorted_claims_and_homework_with_tested_answers() {
    let read = |path: &str| std::fs::read_to_string(crate::root().join(path)).unwrap();
    let registered = read("crates/testkit/src/pages.rs");
    for entry in std::fs::read_dir(crate::root().join("docs/learn")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if ["README.md", "bibliography.md"].contains(&name.as_str()) {
            continue;
        }
        let (text, answers) = (read(&format!("docs/learn/{name}")), format!("docs/answers/{name}"));
        assert!(text.contains("](../figures/") && text.contains("## Proved and quoted"), "{name}");
        assert!(registered.contains(&answers), "{name}");
        for number in 1..=3 {
            assert!(text.contains(&format!("**H{number}.**")), "{name}");
            assert!(read(&answers).contains(&format!("## H{number}")), "{name}");
        }
    }
}

#[test]
fn a_dead_link_or_a_broken_formula_is_an_error_that_names_it() {
    for (text, cause) in [
        ("[a](gone.md)", "docs/learn/gone.md does not exist"),
        ("[a](../../../x)", "leaves the repository"),
        (r"$\nonsense x$", r"\nonsense"),
    ] {
        let message = chapter(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn headings_get_the_anchors_that_github_gives_them() {
    let body = chapter("# The paper's `own` data\n## Same\n## Same\n").unwrap();
    assert_eq!(body.title, "The paper's own data");
    for id in ["the-papers-own-data", "same", "same-1"] {
        assert!(body.html.0.contains(&format!("id=\"{id}\"")), "{id}");
    }
}

/// The text of each `<math>` element.
fn pieces(html: &maud::Markup) -> Vec<String> {
    let xml = format!("<p>{}</p>", html.0.replace("<wbr>", ""));
    let document = roxmltree::Document::parse(&xml).unwrap();
    let text = |math: roxmltree::Node<'_, '_>| {
        math.descendants().filter(roxmltree::Node::is_text).filter_map(|node| node.text()).collect()
    };
    document.descendants().filter(|node| node.has_tag_name("math")).map(text).collect()
}

#[test]
fn a_formula_can_break_between_terms_but_not_in_brackets_or_after_a_sign() {
    for (latex, expected) in [
        (r"a = -b + (c - d)^2 - e, \qquad f \le g", "a|=−b|+(c−d)2|−e,|f|≤g"),
        (r"\lVert x - y \rVert^2 = \frac{a + b}{c}", "‖x−y‖2|=a+bc"),
        (r"\begin{aligned} a &= b \\ &= c + d \end{aligned}", "a|=b|=c|+d"),
    ] {
        assert_eq!(pieces(&formula::displayed(latex).unwrap()).join("|"), expected);
    }
    assert_eq!(pieces(&formula::inline("k = n + 1", "").unwrap()), ["k=n+1"]);
    assert_eq!(pieces(&formula::inline("10000000 + 20000000 = x", "").unwrap()).len(), 3);
    let sentence = formula::inline("x", ". Next").unwrap().0;
    assert_eq!(sentence, r#"<span class="whole"><math><mi>x</mi></math>.</span> Next"#);
}

#[test]
fn the_answers_to_the_homework_stay_out_and_a_link_to_them_is_an_error() {
    let root = tempfile::tempdir().unwrap();
    let write = |path: &str, text: &str| {
        let path = root.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    };
    write("README.md", "# Start\n[The folder](docs)");
    write("docs/learn/README.md", "# Course\nA riddle.");
    write("docs/answers/qr.md", "# Answers\nIts solution.");
    write("crates/web/site/table.html", "");
    let files = site::build(root.path(), None).unwrap();
    let pages = files.iter().filter(|(url, _)| url.ends_with(".html"));
    let text: String = pages.map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect();
    assert!(String::from_utf8_lossy(&files["search.html"]).contains("A riddle."));
    assert!(!text.contains("solution") && !text.contains("answers"));

    write("docs/learn/README.md", "# Course\n[Look](../answers/qr.md)");
    let message = site::build(root.path(), None).unwrap_err().to_string();
    assert!(message.contains("docs/learn/README.md links to docs/answers"), "{message}");
}

#[test]
fn only_a_picture_with_a_live_figures_name_loads_the_script() {
    assert_eq!(chapter("![a](../figures/descent.svg)").unwrap().script, Some("chapter.js"));
    assert_eq!(chapter("![a](../figures/centering.svg)").unwrap().script, None);
}

#[test]
fn markup_in_source_stays_text() {
    assert_eq!(
        source::highlighted("let a = b<c; // <i>").into_string(),
        r#"<span class="keyword">let</span> a = b&lt;c; <span class="comment">// &lt;i&gt;</span>"#
    );
}

#[test]
fn the_server_names_no_file_outside_its_folder() {
    let folder = Path::new("book");
    assert_eq!(serve::file_of(folder, "/a/b.html?x=1"), Some(folder.join("a/b.html")));
    for url in ["/../Cargo.toml", "/a/../../Cargo.toml", "//a"] {
        assert_eq!(serve::file_of(folder, url), None, "{url}");
    }
}

#[test]
fn the_server_answers_while_a_burst_of_connections_stays_open() {
    let server = serve::Server::bind(0).unwrap();
    let host = server.address.trim_start_matches("http://").trim_end_matches('/').to_owned();
    let burst = Vec::from_iter((0..20).map(|_| TcpStream::connect(&host).unwrap()));
    std::thread::spawn(move || server.serve(&crate::root()));
    let cases = [("/README.md", "200 OK", "# Hotelling"), ("/gone", "404", "no such page")];
    for (mut stream, (url, status, text)) in burst.iter().rev().zip(cases) {
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        write!(stream, "GET {url} HTTP/1.1\r\nHost: {host}\r\n\r\n").unwrap();
        let reply = std::io::read_to_string(stream).unwrap();
        assert!(reply.starts_with(&format!("HTTP/1.1 {status}")) && reply.contains(text), "{url}");
    }
}
