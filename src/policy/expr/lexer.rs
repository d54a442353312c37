//! Splits an expression into numbers, words and symbols.

use std::ops::Range;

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
        let in_word = |c: char| is_word_character(c) || c == '.';
        let length = match SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
            Some(symbol) => symbol.len(),
            None if in_word(first) => rest.find(|c| !in_word(c)).unwrap_or(rest.len()),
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

fn stray(character: char) -> Error {
    let error = Error::refusal(format!("`{character}` has no meaning in an expression"));
    match character {
        '=' => error.hint("write `==` to compare"),
        '&' => error.hint("write `and`"),
        '|' => error.hint("write `or`"),
        '!' => error.hint("write `not`"),
        '−' | '–' => error.hint("write a plain `-`"),
        _ => error,
    }
}
