//! Text as it is shown: cleaned, measured, shortened and wrapped, and numbers in few digits.

/// Replaces what XML forbids, and what would reverse the text that follows, with spaces.
pub fn printable(text: &str) -> String {
    let is_unprintable = |c: char| {
        c.is_control()
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    text.replace(is_unprintable, " ")
}

/// The width of `text` in pixels, a little over that of DejaVu Sans.
///
/// An estimate is all there can be, since the viewer of an SVG chooses the font.
pub fn width(text: &str, size: f64) -> f64 {
    let ems = |c| match c {
        ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' | '|' | '/' => 0.32,
        'f' | 'r' | 't' | '(' | ')' | '-' | '!' | '⁰'..='₎' | '¹' | '²' | '³' => 0.42,
        'm' | 'w' | 'M' | 'W' | '%' | '@' | '…' | '\u{2e80}'.. => 1.0,
        '<' | '>' | '=' | '+' | '−' | '×' | '&' | '#' => 0.84,
        _ if c.is_uppercase() => 0.74,
        _ => 0.63,
    };
    size * text.chars().map(ems).sum::<f64>()
}

/// At most `limit` characters of `text`. The middle goes, since names often differ at the end.
pub fn shorten(text: &str, limit: usize) -> String {
    let length = text.chars().count();
    if length <= limit {
        return text.to_owned();
    }
    let tail = limit / 3;
    let head = text.chars().take(limit.saturating_sub(tail + 1));
    head.chain(['…']).chain(text.chars().skip(length - tail)).collect()
}

/// Shortens `text` until it is at most `room` pixels wide.
pub fn fit(text: &str, size: f64, room: f64) -> String {
    let most = (room / width("i", size)) as usize;
    let mut attempts = (1..=most).rev().map(|limit| shorten(text, limit));
    attempts.find(|attempt| width(attempt, size) <= room).unwrap_or_default()
}

/// Breaks `text` at spaces into lines of at most `room` pixels.
pub fn wrap(text: &str, size: f64, room: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if width(&format!("{line} {word}"), size) <= room => {
                *line = format!("{line} {word}");
            }
            _ => lines.push(fit(word, size, room)),
        }
    }
    lines
}

/// As [`wrap`], in at most so many `lines`. The last is shortened if the rest is too long for it.
pub fn wrap_to(lines: usize, text: &str, size: f64, room: f64) -> Vec<String> {
    if !text.is_empty() && width(text, size) <= room {
        return vec![text.to_owned()];
    }
    let mut wrapped = wrap(text, size, room);
    if wrapped.len() > lines {
        let rest = wrapped.split_off(lines - 1).join(" ");
        wrapped.push(fit(&rest, size, room));
    }
    wrapped
}

/// `value` to three significant digits, with an exponent if it is very large or small.
pub fn number(value: f64) -> String {
    let text = if !value.is_finite() {
        return "–".to_owned();
    } else if value == 0.0 {
        return "0".to_owned();
    } else if (1e-3..1e6).contains(&value.abs()) {
        let decimals = (2.0 - value.abs().log10().floor()).max(0.0) as usize;
        format!("{value:.decimals$}")
    } else {
        format!("{value:.2e}")
    };
    with_minus_signs(&text)
}

/// `value` to a fixed number of decimals, never as a negative zero.
pub fn fixed(value: f64, decimals: usize) -> String {
    let magnitude = format!("{:.decimals$}", value.abs());
    let is_negative = value < 0.0 && magnitude.contains(|c| ('1'..='9').contains(&c));
    if is_negative { format!("−{magnitude}") } else { magnitude }
}

/// Sets the hyphens of a number as minus signs.
pub fn with_minus_signs(number: &str) -> String {
    number.replace('-', "−")
}

/// 10 with `exponent` raised.
pub fn power_of_ten(exponent: i32) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let raise = |c: char| c.to_digit(10).map_or('⁻', |digit| RAISED[digit as usize]);
    "10".chars().chain(exponent.to_string().chars().map(raise)).collect()
}
