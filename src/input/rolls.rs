//! Tables keyed by a die roll or a range of rolls.

use std::ops::RangeInclusive;

use super::{Error, Field, Result, and_list, every};

/// Modifiers can push a roll to 0 or 7, and a table may have rows for those.
const HIGHEST_ROW: u8 = 7;

/// Reads `4` or `1-3`.
pub(crate) fn parse_rolls(key: &str) -> Option<RangeInclusive<u8>> {
    let (first, last) = key.split_once(['-', '–']).unwrap_or((key, key));
    let (first, last) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
    (first <= last && last <= HIGHEST_ROW).then_some(first..=last)
}

/// Writes `4` or `1-3`.
pub(super) fn rolls_key(rolls: &RangeInclusive<u8>) -> String {
    let (first, last) = (rolls.start(), rolls.end());
    if first == last { first.to_string() } else { format!("{first}-{last}") }
}

/// A result for every roll from 0 to 7. Rows 0 and 7, if left out, repeat their neighbours.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RollTable<T>([T; HIGHEST_ROW as usize + 1]);

impl<T: Clone> RollTable<T> {
    /// Reads a table that covers rolls 1 to 6 once each.
    pub fn read(table: &Field, read_row: impl Fn(&Field) -> Result<T>) -> Result<Self> {
        let rows = table.entries()?;
        let mut row_for_roll: [Option<usize>; 8] = [None; 8];
        for (index, row) in rows.iter().enumerate() {
            let refuse = |fault: String| table.refuse(fault).at(&row.key_place());
            let rolls = parse_rolls(row.key()).ok_or_else(|| {
                refuse(format!("has a row `{}`, which is not a roll", row.key()))
                    .hint("a row is a roll from 0 to 7, such as 4, or a range, such as 1-3")
            })?;
            for roll in rolls {
                if let Some(earlier) = row_for_roll[usize::from(roll)].replace(index) {
                    let (earlier, later) = (rows[earlier].key(), row.key());
                    return Err(refuse(format!(
                        "has an overlap: rows `{earlier}` and `{later}` both cover roll {roll}"
                    )));
                }
            }
        }
        let gaps: Vec<usize> = (1..=6).filter(|&roll| row_for_roll[roll].is_none()).collect();
        if !gaps.is_empty() {
            return Err(gap(table, &gaps));
        }
        let results = every(rows.iter().map(read_row))?;
        Ok(Self(std::array::from_fn(|roll| {
            let row = row_for_roll[roll].or(row_for_roll[roll.clamp(1, 6)]);
            results[row.expect("rolls 1 to 6 are covered")].clone()
        })))
    }

    /// The same result for every roll.
    pub fn uniform(result: T) -> Self {
        Self(std::array::from_fn(|_| result.clone()))
    }

    /// The table with `modifier` built in: row `r` of the result is row `r + modifier` of this one.
    pub fn modified(&self, modifier: i8) -> Self {
        Self(std::array::from_fn(|roll| {
            let row = (roll as u8).saturating_add_signed(modifier).min(HIGHEST_ROW);
            self.get(row).clone()
        }))
    }
}

impl<T> RollTable<T> {
    #[inline]
    pub fn get(&self, roll: u8) -> &T {
        &self.0[usize::from(roll & HIGHEST_ROW)]
    }

    /// Six times the mean of `value` over one roll.
    #[inline]
    pub fn sum<V: Into<i32>>(&self, value: impl Fn(&T) -> V) -> i32 {
        self.by_face().iter().map(|row| value(row).into()).sum()
    }

    /// The results of rolls 0 to 7.
    pub fn rows(&self) -> &[T] {
        &self.0
    }

    /// Each run of faces that have equal results, as in `1-3`, with that result.
    pub fn runs(&self) -> Vec<(String, &T)>
    where
        T: PartialEq,
    {
        let alike = [1, 2, 3, 4, 5, 6].chunk_by(|&a, &b| self.get(a) == self.get(b));
        alike
            .map(|rolls| (rolls_key(&(rolls[0]..=rolls[rolls.len() - 1])), self.get(rolls[0])))
            .collect()
    }

    /// The results of rolls 1 to 6.
    pub fn by_face(&self) -> &[T] {
        &self.0[1..=6]
    }
}

fn gap(table: &Field, rolls: &[usize]) -> Error {
    let noun = if rolls.len() == 1 { "roll" } else { "rolls" };
    table
        .refuse(format!("has a gap: no row covers {noun} {}", and_list(rolls)))
        .hint("a table covers rolls 1 to 6 once each")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{Document, Source};

    fn read(rows: &str) -> Result<RollTable<u8>> {
        let document = Document::parse(Source::new("x", &format!("format = 1\nt = {rows}")))?;
        RollTable::read(&document.root(&[]).get("t")?, |row| row.whole(0..=9))
    }

    #[test]
    fn a_modified_roll_beyond_the_ends_reads_the_nearest_end() {
        let table = read("{ 1-3 = 0, 4-5 = 1, 6 = 2 }").unwrap();
        assert_eq!(table.modified(2).by_face(), [0, 1, 1, 2, 2, 2]);
        assert_eq!(table.modified(-2).by_face(), [0, 0, 0, 0, 0, 1]);
    }

    #[test]
    fn rows_0_and_7_are_the_ends_where_they_are_given() {
        let table = read("{ 0 = 9, 1-6 = 1, 7 = 3 }").unwrap();
        assert_eq!(table.by_face(), [1; 6]);
        assert_eq!(table.modified(2).by_face(), [1, 1, 1, 1, 3, 3]);
        assert_eq!(table.modified(-2).by_face(), [9, 9, 1, 1, 1, 1]);
    }

    #[test]
    fn gaps_overlaps_and_other_keys_are_refused() {
        for (rows, cause) in [
            ("{ 1-2 = 0, 5-6 = 1 }", "no row covers rolls 3 and 4"),
            ("{ 1-4 = 0, 4-6 = 1 }", "rows `1-4` and `4-6` both cover roll 4"),
            ("{ 1-8 = 0 }", "`1-8`, which is not a roll"),
            ("{ 6-1 = 0 }", "`6-1`, which is not a roll"),
        ] {
            assert!(read(rows).unwrap_err().to_string().contains(cause), "{rows}");
        }
    }
}
