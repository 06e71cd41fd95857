//! A still picture, with its form for a narrow page if `cargo xtask figures` has drawn one.

use std::fs;
use std::path::Path;

use anyhow::Result;
use maud::{Markup, html};

use crate::figures::NARROW_FOLDER;

/// The smallest labels have 12 pixels, and 10 can still be read.
const LEAST_SCALE: f64 = 0.85;

/// From `book.css`, in pixels: what a page takes beside its text, alone and with the contents; the
/// screen from which the contents stand beside it; and the most room that the text gets.
const MARGINS: [u32; 2] = [32, 384];
const CONTENTS_FROM: u32 = 1024;
const MOST_ROOM: u32 = 832;

/// `file` is the picture on the disk, and `url` the way to it from the page.
pub fn picture(file: &Path, url: &str, description: &str) -> Result<Markup> {
    let (width, height) = size(&fs::read(file)?).unzip();
    let name = url.rsplit('/').next().unwrap_or(url);
    let narrow = fs::read(file.with_file_name(NARROW_FOLDER).join(name)).ok();
    let image = html! { img src=(url) alt=(description) width=[width] height=[height]; };
    let Some(((narrow_width, narrow_height), width)) = narrow.as_deref().and_then(size).zip(width)
    else {
        return Ok(html! { a.still href=(url) title="Show at full size" { (image) } });
    };
    let narrow_url = format!("{}{NARROW_FOLDER}/{name}", &url[..url.len() - name.len()]);
    Ok(html! {
        picture.still {
            source media=(screens_too_small_for(width)) srcset=(narrow_url)
                width=(narrow_width) height=(narrow_height);
            (image)
        }
    })
}

fn screens_too_small_for(width: u32) -> String {
    let room = ((LEAST_SCALE * f64::from(width)) as u32).min(MOST_ROOM);
    let [alone, beside] = MARGINS.map(|margin| room + margin);
    format!("screen and (width < {alone}px), screen and ({CONTENTS_FROM}px <= width < {beside}px)")
}

/// The size of a PNG or of one of our SVG files. A page that knows it does not jump as they load.
fn size(bytes: &[u8]) -> Option<(u32, u32)> {
    if bytes.starts_with(b"\x89PNG") {
        let number = |at: usize| Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?));
        return number(16).zip(number(20));
    }
    let rest = std::str::from_utf8(bytes).ok()?.strip_prefix(r#"<svg viewBox="0 0 "#)?;
    let mut numbers = rest.split([' ', '"']).map(|number| number.parse().ok());
    numbers.next()?.zip(numbers.next()?)
}
