//! Counts and shares as people type them.

/// Reads `1000000`, `1_000_000`, `1e6`, `1M` or `2.5k`, without rounding.
pub(crate) fn parse_count(text: &str) -> Result<u64, String> {
    let malformed = || "expected a whole number such as 1000000, 1_000_000, 1e6 or 1M".to_owned();
    let too_large = || "that is too large".to_owned();
    let plain = text.trim().replace('_', "");
    if plain.starts_with('-') {
        return Err("a count cannot be negative".into());
    }
    let digits_end = plain.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(plain.len());
    let (number, suffix) = plain.split_at(digits_end);
    let exponent: u32 = match suffix {
        "" => 0,
        "k" | "K" => 3,
        "m" | "M" => 6,
        "g" | "G" | "b" | "B" => 9,
        "t" | "T" => 12,
        _ => suffix.strip_prefix(['e', 'E']).and_then(|e| e.parse().ok()).ok_or_else(malformed)?,
    };
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    // `1.000` may be one or a thousand, so a point needs a suffix.
    if whole.is_empty() || fraction.contains('.') || (number.contains('.') && suffix.is_empty()) {
        return Err(malformed());
    }
    let fraction = fraction.trim_end_matches('0');
    let zeros = exponent.checked_sub(fraction.len() as u32).ok_or_else(malformed)?;
    let digits: u64 = format!("{whole}{fraction}").parse().map_err(|_| too_large())?;
    10_u64.checked_pow(zeros).and_then(|scale| digits.checked_mul(scale)).ok_or_else(too_large)
}

/// Reads `0.6` or `60%`.
pub(crate) fn parse_share(text: &str) -> Option<f64> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    Some(number.trim().parse::<f64>().ok()? / whole)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_million_can_be_written_many_ways() {
        for text in ["1000000", "1_000_000", "1e6", "1M", "1000k", "0.001G", "1.0E6", "1e+6"] {
            assert_eq!(parse_count(text), Ok(1_000_000), "{text}");
        }
    }

    #[test]
    fn anything_doubtful_is_refused() {
        for text in ["", "-1", "1.5", "1.000", "1,000", "1.2345k", "1e", "1e-2", "M", "1e30", "x"] {
            assert!(parse_count(text).is_err(), "{text}");
        }
    }
}
