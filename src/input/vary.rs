//! `KEY=1..8`, `KEY=0..1:0.25` or `KEY=a,b,c`: the values that a key may take.

use super::setting::NOT_ADDED;
use super::{Error, Result, grouped};

/// The most variants of one sweep, and so the most values of one key.
pub(crate) const MOST_VARIANTS: usize = 2500;

pub(crate) struct Vary {
    pub key: String,
    pub values: Vec<String>,
}

impl Vary {
    pub fn parse(text: &str) -> Result<Self> {
        let read =
            || {
                let (key, values) = text
                    .split_once('=')
                    .filter(|(key, _)| !key.trim().is_empty())
                    .ok_or("expected KEY=1..8 or KEY=a,b,c")?;
                if values.split([',', '.']).any(|value| value.trim().starts_with('+')) {
                    return Err(NOT_ADDED.into());
                }
                if values.trim().split_once('-').is_some_and(|(low, high)| {
                    [low, high].iter().all(|end| end.parse::<u64>().is_ok())
                }) {
                    return Err("a range is written 1..8".into());
                }
                let is_range = values.contains("..")
                    && values.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '-');
                let values = if is_range { range(values)? } else { list(values)? };
                Ok(Self { key: key.trim().into(), values })
            };
        read().map_err(|cause: String| Error::refusal(cause).within(format!("--vary {text}")))
    }
}

fn too_many() -> String {
    format!("that is too many values: the limit is {}", grouped(MOST_VARIANTS as u64))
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
        .filter(|&steps| steps < MOST_VARIANTS as i128)
        .ok_or_else(too_many)?;
    Ok((0..=steps)
        .map(|steps| ((low + steps * step) as f64 / 10_u32.pow(decimals as u32) as f64).to_string())
        .collect())
}

/// A comma inside brackets belongs to its value.
fn list(text: &str) -> Result<Vec<String>, String> {
    let mut depth = 0;
    let is_separator = |c: char| {
        depth += i32::from("[{".contains(c)) - i32::from("]}".contains(c));
        c == ',' && depth == 0
    };
    let values: Vec<String> = text.split(is_separator).map(|value| value.trim().into()).collect();
    if values.len() > MOST_VARIANTS {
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
