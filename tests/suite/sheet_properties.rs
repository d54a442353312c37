//! Seeded properties of the sheet readers. `SHEET_CASES=2000 cargo test sheet_properties` tries more.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestCaseResult, TestRunner};

use crate::support::Desk;
use crate::workbooks::{SAVED, repacked};
use crate::zones_sheet::{Rows, desk_and_rows, joined, rules_digest, with_notes, workbook};

const DEFAULT_CASES: u32 = 32;

fn check<S: Strategy>(strategy: S, property: impl Fn(S::Value) -> TestCaseResult) {
    let config = Config {
        cases: std::env::var("SHEET_CASES").map_or(DEFAULT_CASES, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    };
    TestRunner::new(config).run(&strategy, property).unwrap_or_else(|failure| panic!("{failure}"));
}

/// Ways in which two sheets of the same cards may differ.
#[derive(Debug)]
struct Style {
    columns: Vec<usize>,
    notes: Vec<(Index, String)>,
    blank_rows: Vec<Index>,
    names_zone_once: bool,
    padding: &'static str,
    /// `None` is a workbook.
    delimiter: Option<u8>,
    line_end: &'static str,
}

prop_compose! {
    fn styles(width: usize)(
        columns in Just(Vec::from_iter(0..width)).prop_shuffle(),
        notes in vec((any::<Index>(), "[a-cé#,;|\t\n\"' 1]{0,12}"), 0..5),
        blank_rows in vec(any::<Index>(), 0..5),
        names_zone_once: bool,
        padding in select(&["", " ", "\u{a0}"][..]),
        delimiter in proptest::option::weighted(0.8, select(&b",;\t|"[..])),
        line_end in select(&["\n", "\r\n", "\r"][..]),
    ) -> Style {
        Style { columns, notes, blank_rows, names_zone_once, padding, delimiter, line_end }
    }
}

impl Style {
    fn save(&self, cards: &Rows) -> Vec<u8> {
        let notes = self.notes.iter().map(|(row, note)| (2 + row.index(cards.len() - 1), &**note));
        let mut rows = with_notes(cards, &notes.collect::<Vec<_>>());
        for row in &mut rows {
            if self.names_zone_once && !["roll", "1"].contains(&&*row[2]) {
                row[0].clear();
            }
            *row = self.columns.iter().map(|&column| row[column].clone() + self.padding).collect();
        }
        for row in &self.blank_rows {
            rows.insert(row.index(rows.len()), vec![String::new(); self.columns.len()]);
        }
        let Some(delimiter) = self.delimiter else {
            return workbook(&rows).save_to_buffer().unwrap();
        };
        let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
        rows.iter().for_each(|row| writer.write_record(row).unwrap());
        String::from_utf8(writer.into_inner().unwrap()).unwrap().replace('\n', self.line_end).into()
    }
}

#[test]
fn the_style_of_a_sheet_does_not_change_its_cards() {
    let (desk, rows) = desk_and_rows();
    let expected = rules_digest(&desk, "");
    check(styles(rows[0].len() + 1), |style| {
        desk.write("sheet", style.save(&rows));
        prop_assert_eq!(&rules_digest(&desk, "--zones sheet"), &expected);
        Ok(())
    });
}

#[test]
fn stray_quotes_in_notes_never_lose_a_card() {
    let (desk, rows) = desk_and_rows();
    let expected = rules_digest(&desk, "");
    // After a card's last row, what a quote swallows may be whole cards, which nothing else misses.
    let notes = vec(((1..=8_usize).prop_map(|card| 1 + 6 * card), "[a \"]{1,3}"), 1..4);
    check(notes, |notes| {
        let notes: Vec<_> = notes.iter().map(|(row, note)| (*row, &**note)).collect();
        desk.write("sheet.csv", joined(&with_notes(&rows, &notes), ","));
        match desk.run("check sheet.csv") {
            (0, ..) => prop_assert_eq!(&rules_digest(&desk, "--zones sheet.csv"), &expected),
            (status, _, error) => {
                prop_assert!(status == 2 && error.contains("not closed"), "{error}")
            }
        }
        Ok(())
    });
}

fn damages() -> impl Strategy<Value = Vec<(Index, u8)>> {
    vec((any::<Index>(), prop_oneof![any::<u8>(), select(&b"019\",\n#"[..])]), 1..4)
}

fn damage(bytes: &mut [u8], damages: &[(Index, u8)]) {
    damages.iter().for_each(|(place, byte)| *place.get_mut(bytes) = *byte);
}

fn is_read_or_refused(desk: &Desk, name: &str, bytes: &[u8]) -> TestCaseResult {
    desk.write(name, bytes);
    let (status, _, error) = desk.run(&format!("check {name}"));
    prop_assert!(status == 0 || (status == 2 && error.contains(name)), "{status}: {error}");
    Ok(())
}

#[test]
fn a_damaged_file_is_read_or_refused_by_name() {
    let (desk, rows) = desk_and_rows();
    let text = joined(&rows, ",");
    let files = [("saved.csv", text.as_bytes()), SAVED[0], SAVED[1]];
    check((0..files.len(), damages()), |(file, damages)| {
        let (name, mut bytes) = (files[file].0, files[file].1.to_vec());
        if ["saved.ods", "saved.xlsx"].contains(&name) {
            // Damage to the zip file itself would seldom get past its checksums.
            bytes = repacked(&bytes, |part, content| {
                if part == "content.xml" || part.ends_with("sheet2.xml") {
                    damage(content, &damages);
                }
            });
        } else {
            damage(&mut bytes, &damages);
        }
        is_read_or_refused(&desk, name, &bytes)
    });
}
