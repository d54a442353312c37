//! A workbook's stored values as text that a spreadsheet would read back as the same values.

use calamine::{Data, ExcelDateTime};

use crate::input::GridCell;

/// Excel counts days, and the last that it can show is the end of the year 9999.
const MAX_DAYS: f64 = 2_958_465.0;
const SECONDS_PER_DAY: f64 = 86_400.0;

pub(super) fn shown(value: &Data) -> GridCell {
    let (text, unusual_content) = match value {
        Data::Float(number) => (rounded(*number).to_string(), None),
        Data::Bool(flag) => (flag.to_string().to_uppercase(), None),
        Data::DateTime(date) => (date_text(date), Some(GridCell::DATE)),
        Data::DateTimeIso(text) => {
            (text.trim_end_matches("T00:00:00").replace('T', " "), Some(GridCell::DATE))
        }
        Data::DurationIso(text) => {
            (iso_time_text(text).unwrap_or(text.clone()), Some(GridCell::DATE))
        }
        Data::Error(error) => (error.to_string(), Some("a formula's error")),
        Data::Empty | Data::Int(_) | Data::String(_) => (value.to_string(), None),
    };
    GridCell { text, unusual_content }
}

pub(super) fn uncalculated() -> GridCell {
    let unusual_content = "a formula with no stored result, as it was never calculated; open the file in a \
                  spreadsheet program, recalculate it (Ctrl+Shift+F9) and save it";
    GridCell { text: "=".into(), unusual_content: Some(unusual_content) }
}

pub(super) fn is_zero_or_blank(value: &Data) -> bool {
    match value {
        Data::DateTime(date) => date.as_f64() == 0.0,
        _ => ["", "0"].contains(&&*value.to_string()),
    }
}

/// To the 15 digits that spreadsheets show.
fn rounded(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number)
}

/// `2026-01-02`, `2026-01-02 13:05:00` or `13:05:00`.
fn date_text(date: &ExcelDateTime) -> String {
    let days = date.as_f64();
    if !(0.0..=MAX_DAYS).contains(&days) {
        return days.to_string();
    }
    if date.is_duration() || days < 1.0 {
        return time_text((days * SECONDS_PER_DAY).round() as u64);
    }
    match date.to_ymd_hms_milli() {
        (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
        (year, month, day, hour, minute, second, _) => {
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
    }
}

/// From `PT13H05M00S`.
fn iso_time_text(text: &str) -> Option<String> {
    let (hours, rest) = text.strip_prefix("PT")?.strip_suffix('S')?.split_once('H')?;
    let (minutes, seconds) = rest.split_once('M')?;
    let [hours, minutes, seconds] = [hours, minutes, seconds].map(|part| part.parse::<f64>().ok());
    Some(time_text((hours? * 3600.0 + minutes? * 60.0 + seconds?).round() as u64))
}

fn time_text(seconds: u64) -> String {
    format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
