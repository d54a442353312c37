//! `KEY=1..8`, `KEY=0..1:0.25` or `KEY=a,b,c`: the values that a key may take.

use super::leaf::path::split_assignment;
use super::names::{look_alike, with_look_alikes};
use super::quoting::quoted_length;
use super::setting::NOT_ADDED;
use super::{Error, Result, grouped};

/// The most variants of one sweep, and so the most values of one key.
pub(crate) const MAX_VARIANTS: usize = 2500;

pub(crate) struct Vary {
    pub key: String,
    pub values: Vec<String>,
}

impl Vary {
    pub fn parse(text: &str) -> Result<Self> {
        let read = || {
            let (key, values) = split_assignment(text).ok_or("expected KEY=1..8 or KEY=a,b,c")?;
            Ok(Self { key: key.into(), values: read_values(values)? })
        };
        read().map_err(|cause: String| {
            with_look_alikes(Error::refusal(cause), text).within(format!("--vary {text}"))
        })
    }
}

fn read_values(text: &str) -> Result<Vec<String>, String> {
    let is_dash = |c: char| c == '-' || look_alike(c).is_some();
    let is_whole = |end: &str| end.trim().parse::<u64>().is_ok();
    if text.split_once(is_dash).is_some_and(|(low, high)| is_whole(low) && is_whole(high)) {
        return Err("a range is written 1..8".into());
    }
    let starts_as_number = text.starts_with(|c: char| c.is_ascii_digit() || "+-−–".contains(c));
    if text.contains("..") && starts_as_number {
        return if text.contains('+') { Err(NOT_ADDED.into()) } else { range(text) };
    }
    list(text)
}

fn too_many() -> String {
    format!("that is too many values: the limit is {}", grouped(MAX_VARIANTS as u64))
}

/// Both ends are included. It counts in units of the last decimal, so no value is rounded.
fn range(text: &str) -> Result<Vec<String>, String> {
    let (ends, step) = text.split_once(':').map_or((text, None), |(ends, step)| (ends, Some(step)));
    let (low, high) =
        ends.split_once("..").ok_or("the step comes after the range, as in 0..1:0.25")?;
    let numbers = [low, high, step.unwrap_or("1")].map(str::trim);
    let decimals = numbers
        .iter()
        .map(|number| number.split_once('.').map_or(0, |(_, fraction)| fraction.len()))
        .max()
        .unwrap_or(0);
    if decimals > 0 && step.is_none() {
        return Err("a range of fractions needs a step, as in 0..1:0.25".into());
    }
    let [low, high, step] = numbers.map(|number| {
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let units = (!whole.is_empty() && decimals <= 9)
            .then(|| format!("{whole}{fraction:0<decimals$}").parse::<i64>().ok());
        units.flatten().map(i128::from).ok_or(format!(
            "`{number}` is not a number of at most nine decimals; a range is written 1..8"
        ))
    });
    let (low, high, step) = (low?, high?, step?);
    if low > high || step <= 0 {
        return Err("a range must rise, by a step above 0".into());
    }
    let steps = Some((high - low) / step)
        .filter(|&steps| steps < MAX_VARIANTS as i128)
        .ok_or_else(too_many)?;
    Ok((0..=steps).map(|steps| in_decimals(low + steps * step, decimals)).collect())
}

/// Writes `units / 10^decimals` exactly, with no trailing zeros in the fraction.
fn in_decimals(units: i128, decimals: usize) -> String {
    let (sign, one) = (if units < 0 { "-" } else { "" }, 10_i128.pow(decimals as u32));
    let fraction = format!(".{:0decimals$}", units.abs() % one);
    format!("{sign}{}{}", units.abs() / one, fraction.trim_end_matches(['0', '.']))
}

/// Where the first of a list of values ends. A comma inside brackets or quotes belongs to it.
fn value_end(text: &str) -> usize {
    let (mut depth, mut quoted_until) = (0_usize, 0);
    let start = text.len() - text.trim_start().len();
    for (at, character) in text.char_indices() {
        match character {
            _ if at < quoted_until => {}
            '"' | '\'' if depth > 0 || at == start => {
                quoted_until = at + quoted_length(&text[at..]).unwrap_or(0);
            }
            '[' | '{' => depth += 1,
            ']' | '}' => depth = depth.saturating_sub(1),
            ',' if depth == 0 => return at,
            _ => {}
        }
    }
    text.len()
}

fn list(text: &str) -> Result<Vec<String>, String> {
    let (mut values, mut rest) = (Vec::<String>::new(), Some(text));
    while let Some(text) = rest {
        let (value, after) = text.split_at(value_end(text));
        values.push(value.trim().into());
        rest = after.strip_prefix(',');
    }
    if values.iter().any(|value| value.starts_with('+')) {
        return Err(NOT_ADDED.into());
    }
    if values.len() > MAX_VARIANTS {
        return Err(too_many());
    }
    match values
        .iter()
        .enumerate()
        .find(|(place, value)| value.is_empty() || values[..*place].contains(value))
    {
        Some((_, value)) if value.is_empty() => Err("a value is missing".into()),
        Some((_, value)) => Err(format!("`{value}` comes twice")),
        None => Ok(values),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_include_both_ends_and_lists_keep_their_brackets() {
        for (text, values) in [
            ("k=-1..2", "-1 0 1 2"),
            ("k=0..0.3:0.1", "0 0.1 0.2 0.3"),
            ("k=-0.5..1:0.75", "-0.5 0.25 1"),
            ("k=9007199254740993..9007199254740994", "9007199254740993 9007199254740994"),
            ("k=0..20:10", "0 10 20"),
            ("k='a,b',it's,c's", "'a,b' it's c's"),
            ("k=on, off", "on off"),
            ("k=[4,3],[4,4]", "[4,3] [4,4]"),
        ] {
            assert_eq!(Vary::parse(text).unwrap().values.join(" "), values);
        }
    }

    #[test]
    fn anything_doubtful_is_refused() {
        for text in [
            "k",
            "=1",
            "k=",
            "k=8..1",
            "k=1..",
            "k=0.1..0.9",
            "k=1..2:0",
            "k=1,1",
            "k=+1,+2",
            "k=4-9",
            "k=0..999999999999",
        ] {
            assert!(Vary::parse(text).is_err(), "{text}");
        }
    }
}
