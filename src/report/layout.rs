//! The pieces that terminal output is made of: tables, bars and percentages.

use std::fmt;

use comfy_table::{CellAlignment, Table, presets};

use crate::stats::Estimate;

/// Columns without rules. A heading that begins with `>` is that of a right-aligned column.
pub(crate) struct TextTable {
    table: Table,
    right_aligned: Vec<bool>,
}

impl TextTable {
    pub fn new(headings: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let (mut titles, mut right_aligned) = (Vec::new(), Vec::new());
        for heading in headings {
            let title = heading.as_ref().strip_prefix('>');
            right_aligned.push(title.is_some());
            titles.push(title.unwrap_or(heading.as_ref()).to_owned());
        }
        let mut table = Table::new();
        table.load_style(presets::NOTHING);
        if titles.iter().any(|title| !title.is_empty()) {
            table.set_header(titles);
        }
        Self { table, right_aligned }
    }

    pub fn add(&mut self, cells: impl IntoIterator<Item = impl ToString>) {
        self.table.add_row(cells.into_iter().map(|cell| cell.to_string()).collect::<Vec<_>>());
    }
}

/// Indented by two spaces, and ending in a newline.
impl fmt::Display for TextTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = self.table.clone();
        for (column, &is_right) in table.column_iter_mut().zip(&self.right_aligned) {
            column.set_padding((2, 0));
            column.set_cell_alignment(if is_right {
                CellAlignment::Right
            } else {
                CellAlignment::Left
            });
        }
        writeln!(f, "{}", table.trim_fmt())
    }
}

/// `share` of `width` characters, to an eighth of one. Only a share of 0 draws nothing.
pub(crate) fn bar(share: f64, width: usize) -> String {
    let eighths = (share * width as f64 * 8.0).round() as usize;
    let eighths = eighths.max(usize::from(share > 0.0));
    let partial = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
    format!("{:width$}", "█".repeat(eighths / 8) + partial)
}

/// Rounding never makes a rate look like 0% or 100% when it is not.
pub(crate) fn percent(rate: f64) -> String {
    match format!("{:.2}%", rate * 100.0).as_str() {
        "0.00%" if rate > 0.0 => "<0.01%".into(),
        "100.00%" if rate < 1.0 => ">99.99%".into(),
        shown => shown.into(),
    }
}

/// A difference of rates, with its sign.
pub(crate) fn points(difference: f64) -> String {
    format!("{:+.2}", difference * 100.0)
}

/// The ends in percent or points, rounded outwards.
pub(crate) fn interval(estimate: Estimate) -> String {
    let (low, high) = ((estimate.low * 1e4).floor(), (estimate.high * 1e4).ceil() + 0.0);
    format!("{:.2} to {:.2}", low / 100.0, high / 100.0)
}

/// The line that every result carries while any of its rules are invented.
pub(crate) fn stand_in_notice(stand_in: &[String]) -> Option<String> {
    let parts = stand_in.join(", ");
    (!stand_in.is_empty()).then(|| format!("Stand-in data, not the published game's: {parts}."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_rare_does_not_vanish() {
        assert_eq!([0.0, 1e-9, 0.5, 1.0].map(|share| bar(share, 3)), ["   ", "▏  ", "█▌ ", "███"]);
        let shown = [0.0, 1e-9, 0.125, 1.0 - 1e-9, 1.0].map(percent);
        assert_eq!(shown, ["0.00%", "<0.01%", "12.50%", ">99.99%", "100.00%"]);
    }
}
