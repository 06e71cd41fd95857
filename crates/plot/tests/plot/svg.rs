//! Reads a picture back with an XML parser.

use hotelling_plot::{Picture, Point};

/// Maps the elements called `tag`. Panics unless the picture is well-formed XML.
fn elements<T>(picture: &Picture, tag: &str, read: impl Fn(roxmltree::Node) -> T) -> Vec<T> {
    let svg = picture.to_svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    document.descendants().filter(|node| node.has_tag_name(tag)).map(read).collect()
}

fn point(node: roxmltree::Node, x: &str, y: &str) -> Point {
    let number = |name| node.attribute(name).unwrap().parse().unwrap();
    (number(x), number(y))
}

pub fn texts(picture: &Picture) -> Vec<String> {
    placed_texts(picture).into_iter().map(|(text, _)| text).collect()
}

pub fn placed_texts(picture: &Picture) -> Vec<(String, Point)> {
    elements(picture, "text", |node| (node.text().unwrap_or("").to_owned(), point(node, "x", "y")))
}

pub fn hints(picture: &Picture) -> Vec<String> {
    elements(picture, "title", |node| node.text().unwrap_or("").to_owned())
}

pub fn dots(picture: &Picture) -> Vec<Point> {
    elements(picture, "circle", |node| point(node, "cx", "cy"))
}
