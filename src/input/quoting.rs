//! Quotes around the names in a dotted key, such as `zones."St. Elmo".name`.

use std::borrow::Cow;

pub(super) const QUOTES: [char; 2] = ['"', '\''];

/// `name` as a step of a key: in quotes, if it would otherwise be read as something else.
pub(crate) fn quote_if_needed(name: &str) -> Cow<'_, str> {
    let is_plain = !matches!(name, "" | "*")
        && !name.starts_with(QUOTES)
        && !name.bytes().any(|byte| matches!(byte, b'.' | b'=' | ..b' '))
        && name.trim().len() == name.len();
    // A JSON string is a TOML string too.
    if is_plain { name.into() } else { serde_json::Value::from(name).to_string().into() }
}

/// The length of the text in quotes that `text` begins with, the quotes included.
pub(super) fn quoted_length(text: &str) -> Option<usize> {
    let quote = text.chars().next().filter(|first| QUOTES.contains(first))?;
    let mut is_escaped = false;
    let inside = text[1..].find(|character| {
        let closes = character == quote && !is_escaped;
        is_escaped = quote == '"' && character == '\\' && !is_escaped;
        closes
    });
    Some(inside? + 2)
}
