//! Splits an expression into numbers, words and symbols.

use std::ops::Range;

use crate::input::names::look_alike;
use crate::input::{Error, Place, Result};

/// Longer symbols come first, so that `<=` is not read as `<`.
const SYMBOLS: [&str; 14] =
    ["<=", ">=", "==", "!=", "<", ">", "+", "-", "*", "/", "%", "(", ")", ","];

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    /// Empty for the end of the expression.
    pub text: &'a str,
    pub span: Range<usize>,
}

pub(super) fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// The tokens of `text`, which is written at `place`, and then one for its end.
pub(super) fn tokens<'a>(text: &'a str, place: &Place) -> Result<Vec<Token<'a>>> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let length = match SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
            Some(symbol) => symbol.len(),
            None if is_in_word(first) => word_length(rest),
            None => {
                return Err(stray(first).at(&place.of_part(text, start..start + first.len_utf8())));
            }
        };
        tokens.push(Token { text: &rest[..length], span: start..start + length });
        rest = rest[length..].trim_start();
    }
    tokens.push(Token { text: "", span: text.len()..text.len() });
    Ok(tokens)
}

fn is_in_word(character: char) -> bool {
    is_word_character(character) || character == '.'
}

/// The sign of an exponent, as in `1e-3`, is part of its number.
fn word_length(text: &str) -> usize {
    let end_from = |start: usize| {
        text[start..].find(|c| !is_in_word(c)).map_or(text.len(), |length| start + length)
    };
    let (word, rest) = text.split_at(end_from(0));
    let is_mantissa =
        |digits: &str| !digits.is_empty() && digits.chars().all(|c| c.is_ascii_digit() || c == '.');
    let has_signed_exponent = word.strip_suffix(['e', 'E']).is_some_and(is_mantissa)
        && matches!(rest.as_bytes(), [b'+' | b'-', b'0'..=b'9', ..]);
    if has_signed_exponent { end_from(word.len() + 1) } else { word.len() }
}

fn stray(character: char) -> Error {
    let error = Error::refusal(format!("`{character}` has no meaning in an expression"));
    match character {
        '=' => error.hint("write `==` to compare"),
        '&' => error.hint("write `and`"),
        '|' => error.hint("write `or`"),
        '!' => error.hint("write `not`"),
        _ => look_alike(character).into_iter().fold(error, Error::hint),
    }
}
