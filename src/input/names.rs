//! Wording that messages and reports share: near misses, lists, plurals and large numbers.

use unicode_normalization::UnicodeNormalization;

use super::Error;

/// The similarity below which a name is not suggested as the one that was meant.
const MIN_SIMILARITY: f64 = 0.7;

const MAX_NAMES_LISTED: usize = 24;

/// The error for an unknown `name` of some `kind`. It suggests the nearest of `known`, and lists
/// them if they are few.
pub(crate) fn unknown_name(
    kind: &str,
    name: &str,
    known: impl IntoIterator<Item = impl AsRef<str>>,
) -> Error {
    let known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
    let mut error = Error::refusal(format!("unknown {kind} `{name}`"));
    if let Some(nearest) = nearest(name, &known) {
        error = error.hint(format!("did you mean `{nearest}`?"));
    }
    error = with_look_alikes(error, name);
    match known.len() {
        0 => error.hint("there are none here"),
        1..=MAX_NAMES_LISTED => error.hint(format!("choose from: {}", known.join(", "))),
        _ => error,
    }
}

/// A name from a file, in the form that the names of a game in Rust have. Each is kept once, for good.
pub(crate) fn interned(name: &str) -> &'static str {
    internment::Intern::<str>::from(name).as_ref()
}

pub(crate) fn nearest<'a>(name: &str, known: &'a [String]) -> Option<&'a str> {
    let name: String = name.to_lowercase().chars().take(100).collect();
    let similarity = |candidate: &str| {
        let candidate: String = candidate.to_lowercase().chars().take(100).collect();
        let last_part = candidate.rsplit('/').next().unwrap_or_default();
        let whole = strsim::jaro_winkler(&name, &candidate);
        let edits = strsim::normalized_damerau_levenshtein(&name, &candidate);
        // Edits break ties, which Jaro-Winkler leaves between names with a long common start.
        whole.max(strsim::jaro_winkler(&name, last_part)) + edits / 10.0
    };
    let scored = known.iter().rev().map(|candidate| (similarity(candidate), candidate.as_str()));
    let (best, candidate) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (best >= MIN_SIMILARITY).then_some(candidate)
}

/// What to type in place of a character that word processors and web pages put for a plain one.
pub(crate) fn look_alike(character: char) -> Option<String> {
    let (kind, plain) = match character {
        '\u{a0}' | '\u{2007}' | '\u{202f}' => ("a no-break space", " ".into()),
        '\u{2000}'..='\u{200a}' | '\u{3000}' => ("a typographic space", " ".into()),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {
            ("an invisible character", String::new())
        }
        '“' | '”' | '„' | '«' | '»' => ("a curly quote", "\"".into()),
        '‘' | '’' | '‚' => ("a curly quote", "'".into()),
        '−' | '‐'..='―' => ("a typographic dash", "-".into()),
        '×' | '·' | '⋅' | '∗' => ("a typographic sign", "*".into()),
        '÷' | '⁄' | '∕' => ("a typographic sign", "/".into()),
        '≤' => ("a typographic sign", "<=".into()),
        '≥' => ("a typographic sign", ">=".into()),
        '≠' => ("a typographic sign", "!=".into()),
        '…' => ("an ellipsis", "..".into()),
        '！'..='～' => ("a full-width character", character.nfkc().collect()),
        _ => return None,
    };
    let code = format!("U+{:04X}", u32::from(character));
    Some(match &*plain {
        "" => format!("this has {kind} ({code}): delete it"),
        " " => format!("this has {kind} ({code}): write a plain space"),
        _ => format!("`{character}` is {kind} ({code}): write a plain `{plain}`"),
    })
}

/// Adds a hint about the first [`look_alike`] in `text`, which was refused.
pub(crate) fn with_look_alikes(error: Error, text: &str) -> Error {
    let hint = text.chars().find_map(look_alike);
    hint.filter(|hint| !error.to_string().contains(hint)).into_iter().fold(error, Error::hint)
}

/// `a`, `a and b`, or `a, b and c`.
pub(crate) fn and_list(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
        None => String::new(),
    }
}

/// `1 die` or `2 dice`.
pub(crate) fn counted(count: impl Into<u64>, one: &str, many: &str) -> String {
    let count = count.into();
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}

/// `1 game` or `2 games`.
pub(crate) fn plural(count: impl Into<u64>, noun: &str) -> String {
    counted(count, noun, &format!("{noun}s"))
}

/// `1,000,000`.
pub(crate) fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_name_is_one_that_was_probably_meant() {
        let known = ["supplies", "squad", "ammo", "keep/rush"].map(String::from);
        assert_eq!(nearest("suplies", &known), Some("supplies"));
        assert_eq!(nearest("Amo", &known), Some("ammo"));
        assert_eq!(nearest("rush", &known), Some("keep/rush"));
        assert_eq!(nearest("zzz", &known), None);
    }

    #[test]
    fn lists_and_counts_read_as_english() {
        assert_eq!(and_list([1]), "1");
        assert_eq!(and_list([1, 2, 3]), "1, 2 and 3");
        assert_eq!(counted(1_u8, "die", "dice"), "1 die");
        assert_eq!(plural(1200_u32, "game"), "1,200 games");
    }
}
