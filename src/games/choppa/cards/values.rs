//! A cell as someone typed it, turned into what a clean sheet would show.

use super::columns::Kind;
use crate::input::{GridCell, parse_rolls};

pub(super) const YES: &str = "yes";
const DASHES: [char; 7] = ['‐', '‑', '‒', '–', '—', '―', '−'];
const NO_DATES: &str = "give each roll from 1 to 6 a row of its own, for a spreadsheet turns a range such as 1-2 into a date";

/// Empty for a blank, or else the cause of a refusal. `delimiter` is the file's.
pub(super) fn clean(cell: &GridCell, kind: Kind, delimiter: u8) -> Result<String, String> {
    let text = cell.tidy();
    let plain = text.to_lowercase().replace(DASHES, "-");
    match (cell.oddity, kind) {
        (Some(oddity), Kind::Rolls) => Err(format!("this is {oddity}, not a roll; {NO_DATES}")),
        (Some(oddity), _) => Err(format!("this is {oddity}")),
        _ if ["", "-"].contains(&&*plain) => Ok(String::new()),
        (_, Kind::Text) => Ok(text),
        (_, Kind::Id) if text.starts_with('#') => {
            Err(format!("`{text}` begins with `#`; to leave a row out, delete it"))
        }
        (_, Kind::Id) => Ok(id(&text)),
        (_, Kind::Rolls) => {
            rolls(&plain, delimiter).ok_or(format!("`{text}` is not a roll; {NO_DATES}"))
        }
        (_, Kind::Number | Kind::Amount) => whole(&plain, delimiter)
            .map(|number| number.to_string())
            .ok_or(format!("`{text}` is not a whole number")),
        (_, Kind::Flag) => {
            match &*whole(&plain, delimiter).map_or(plain, |number| number.to_string()) {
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
        (_, Kind::Harm) => Ok(plain.replace([' ', '-'], "_")),
    }
}

/// A zone may be known by its name alone, so its id is made fit for a dotted path.
fn id(text: &str) -> String {
    let kept: String =
        text.to_lowercase().chars().filter(|&c| c.is_alphanumeric() || " _-".contains(c)).collect();
    Some(kept.split_whitespace().collect::<Vec<_>>().join("_"))
        .filter(|id| !id.is_empty())
        .unwrap_or(text.into())
}

/// `2`, `+2`, `2.0` or `2e0`, and `2,0` where commas are not the delimiter. `2.000` may be two thousand.
fn whole(text: &str, delimiter: u8) -> Option<i64> {
    if text.contains('e') {
        return text
            .parse()
            .ok()
            .filter(|number: &f64| number.fract() == 0.0)
            .map(|number| number as i64);
    }
    let (digits, fraction) =
        text.split_once(|c| c == '.' || (c == ',' && delimiter != b',')).unwrap_or((text, ""));
    digits
        .parse()
        .ok()
        .filter(|_| fraction.len() != 3 && fraction.bytes().all(|digit| digit == b'0'))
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
        clean(&GridCell { text: text.into(), oddity: None }, kind, b';')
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
        for (text, number) in
            [("2.0", "2"), ("2,00", "2"), ("+2", "2"), ("1.20E+01", "12"), ("\u{a0}−1 ", "-1")]
        {
            assert_eq!(read(text, Kind::Number).unwrap(), number);
        }
        for text in ["2.5", "2.000", "2,000", "two", "2 3", "2%"] {
            assert!(read(text, Kind::Number).is_err(), "{text}");
        }
    }
}
