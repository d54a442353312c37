//! A cell as someone typed it, turned into what a clean sheet would show.

use unicode_normalization::UnicodeNormalization;

use super::columns::Kind;
use super::effects::{clean_effect, clean_table, is_table};
use crate::input::{GridCell, parse_rolls};

pub(super) const YES: &str = "yes";
const DASHES: [char; 7] = ['‐', '‑', '‒', '–', '—', '―', '−'];
/// What a word processor makes of the quotes around a cell, or of the mark before a range.
const CURLY_QUOTES: [char; 5] = ['“', '”', '„', '‘', '’'];
/// A formula's result that is this near a whole number differs from it only by rounding.
const MAX_ROUNDING_ERROR: f64 = 1e-9;
const NO_DATES: &str = "give each roll from 1 to 6 a row of its own, for a spreadsheet turns a range such as 1-2 into a date";

/// The cell's value in standard form, which is empty for a blank cell. An error says why the cell
/// is refused. `delimiter` is the file's.
pub(super) fn clean(cell: &GridCell, kind: Kind, delimiter: u8) -> Result<String, String> {
    let text = cell.tidy();
    let bare: String = text.trim_matches(CURLY_QUOTES).trim().nfkc().collect();
    let plain = bare.to_lowercase().replace(DASHES, "-");
    let number = |part: &str| {
        let typed = if part == plain { &text } else { part };
        whole(part, delimiter)
            .map(|number| number.to_string())
            .ok_or(format!("`{typed}` is not a whole number"))
    };
    match (cell.unusual_content, kind) {
        (Some(GridCell::DATE), Kind::Rolls) => {
            Err(format!("this is a date, not a roll; {NO_DATES}"))
        }
        (Some(unusual_content), _) => Err(format!("this is {unusual_content}")),
        _ if ["", "-"].contains(&&*plain) => Ok(String::new()),
        (_, Kind::Text) => Ok(text),
        (_, Kind::Id) if text.starts_with('#') => {
            Err(format!("`{text}` begins with `#`; to leave a row out, delete it"))
        }
        (_, Kind::Id) => Ok(id(&text)),
        (_, Kind::Rolls) => {
            rolls(&plain, delimiter).ok_or(format!("`{text}` is not a roll; {NO_DATES}"))
        }
        (_, Kind::Firepower) if is_table(&plain) => clean_table(&plain, number),
        (_, Kind::Number | Kind::Amount | Kind::Firepower) => number(&plain),
        (_, Kind::Flag | Kind::Switch) => {
            match &*whole(&plain, delimiter).map_or(plain.clone(), |number| number.to_string()) {
                "yes" | "y" | "true" | "t" | "x" | "1" | "boss" | "✓" | "✔" | "wahr" | "vrai" => {
                    Ok(YES.into())
                }
                "no" | "n" | "false" | "f" | "0" | "falsch" | "faux" => Ok("no".into()),
                _ => Err(format!("`{text}` is neither yes nor no")),
            }
        }
        (_, Kind::Terrain) => Ok(plain
            .split([' ', ',', ';', '/', '-'])
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join(" ")),
        (_, Kind::Word) => Ok(plain.replace([' ', '-'], "_")),
        (_, Kind::Condition) => Ok(plain.replace('≥', ">=").replace('≤', "<=").replace('≠', "!=")),
        (_, Kind::Effects) if is_table(&plain) => clean_table(&plain, clean_effect),
        (_, Kind::Effect | Kind::Effects) => clean_effect(&plain),
    }
}

/// Makes an id that can be used in a dotted key, since the `zone` column may hold a name.
fn id(text: &str) -> String {
    let kept: String =
        text.to_lowercase().chars().filter(|&c| c.is_alphanumeric() || " _-".contains(c)).collect();
    Some(kept.split_whitespace().collect::<Vec<_>>().join("_"))
        .filter(|id| !id.is_empty())
        .unwrap_or(text.into())
}

/// `2`, `+2`, `2.0` or `2e0`, and `2,0` where commas are not the delimiter. `2.000` may be two thousand.
fn whole(text: &str, delimiter: u8) -> Option<i64> {
    let text = if delimiter == b',' { text.into() } else { text.replace(',', ".") };
    let may_be_thousands = text.split_once('.').is_some_and(|(_, fraction)| {
        fraction.len() == 3 && fraction.bytes().all(|digit| digit.is_ascii_digit())
    });
    let number: f64 = text.parse().ok().filter(|_| !may_be_thousands)?;
    ((number - number.round()).abs() <= MAX_ROUNDING_ERROR).then_some(number.round() as i64)
}

/// A range is taken only as `1-2`: `01-02` and `1/2` are how dates are written.
fn rolls(text: &str, delimiter: u8) -> Option<String> {
    let text = whole(text, delimiter)
        .map_or(text.replace("to", "-").replace("..", "-").replace(' ', ""), |roll| {
            roll.to_string()
        });
    parse_rolls(&text)
        .filter(|rolls| text.len() <= 3 && *rolls.start() >= 1 && *rolls.end() <= 6)
        .map(|_| text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, kind: Kind) -> Result<String, String> {
        clean(&GridCell::new(text), kind, b';')
    }

    #[test]
    fn a_range_is_read_but_never_a_date_that_it_became() {
        for range in ["1-2", "1 – 2", "1 to 2", "'1-2"] {
            assert_eq!(read(range, Kind::Rolls).unwrap(), "1-2");
        }
        for date in
            ["2-Jan", "01-02", "1/2", "1.2", "01.02.2026", "2026-01-02", "46024", "2-1", "0", "7"]
        {
            assert!(read(date, Kind::Rolls).unwrap_err().contains("into a date"), "{date}");
        }
    }

    #[test]
    fn a_number_is_whole_and_beyond_doubt() {
        for (text, number) in [
            ("2.0", "2"),
            ("2,00", "2"),
            ("+2", "2"),
            ("２", "2"),
            ("1.20E+01", "12"),
            ("\u{a0}−1 ", "-1"),
        ] {
            assert_eq!(read(text, Kind::Number).unwrap(), number);
        }
        for text in ["2.5", "2.000", "2,000", "two", "2 3", "2%"] {
            assert!(read(text, Kind::Number).is_err(), "{text}");
        }
    }
}
