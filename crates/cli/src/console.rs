//! The terminal: results on standard output, and everything else on standard error.
//!
//! All text goes through here, and loses the characters that a terminal would obey.

use std::io::{self, Write};

use hotelling_analysis::{Error, Message, Result};

use crate::flags;

/// Whether a terminal would obey a character, or turn the text after it around, and not show it.
pub fn is_command(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A user's text for one line.
pub fn one_line(text: &str) -> String {
    text.replace(is_command, "\u{fffd}")
}

fn harmless(text: &str) -> String {
    text.split('\n').map(one_line).collect::<Vec<_>>().join("\n")
}

/// Prints lines of results.
pub fn print(text: &str) -> Result<()> {
    print_raw(&harmless(text))
}

/// Prints JSON, whose strings keep every character, as an escape if need be.
pub fn print_json(json: &str) -> Result<()> {
    // This crate is not optimised, and the loop below would take longer than many a fit.
    if hotelling_io::is_plain_ascii(json) {
        return print_raw(json);
    }
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        if is_command(c) {
            escaped += &format!("\\u{:04x}", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    print_raw(&escaped)
}

/// Prints the program's own text as it is. Unlike `println!`, it reports a closed pipe as an error.
pub fn print_raw(text: &str) -> Result<()> {
    let mut output = io::stdout().lock();
    writeln!(output, "{text}").and_then(|()| output.flush()).map_err(|error| {
        Error::Io(io::Error::new(error.kind(), format!("standard output: {error}")).into())
    })
}

/// Prints lines beside the results. Nothing can be done if that fails.
pub fn aside(text: &str) {
    let _ = writeln!(io::stderr(), "{}", harmless(text));
}

/// Prints a note, a warning or an error, on one line.
pub fn tell(kind: &str, message: &Message) {
    aside(&format!("{kind}: {}", one_line(&flags::worded(message))));
}
