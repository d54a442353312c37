//! `--zones` reads a workbook as a spreadsheet program shows it.
//!
//! In `workbook`'s sheet, the header is row 2 and `zone` is column 1, both counted from 0.

use std::io::{Cursor, Write};

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, Worksheet};

use crate::support::Desk;
use crate::zones_sheet::{
    Rows, desk_and_rows, joined, rules_digest, warnings, with_cell, with_notes, workbook,
};

/// The built-in cards, saved by LibreOffice 7.4. They have formulas (one gives "", and one 0), cells
/// merged down and across, hidden rows and a hidden column, dates in two more columns, and a hidden tab.
pub const SAVED: [(&str, &[u8]); 2] = [
    ("saved.ods", include_bytes!("../fixtures/libreoffice.ods")),
    ("saved.xlsx", include_bytes!("../fixtures/libreoffice.xlsx")),
];

fn save(desk: &Desk, rows: &Rows, edit: impl FnOnce(&mut Worksheet)) {
    let mut book = workbook(rows);
    edit(book.worksheet_from_index(1).unwrap());
    book.save(desk.path("book.xlsx")).unwrap();
}

/// A copy of a zip file in which `edit` has changed each part.
pub fn repacked(bytes: &[u8], mut edit: impl FnMut(&str, &mut Vec<u8>)) -> Vec<u8> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let mut copy = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..archive.len() {
        let (mut part, mut content) = (archive.by_index(index).unwrap(), Vec::new());
        std::io::copy(&mut part, &mut content).unwrap();
        let name = part.name().unwrap().to_string();
        edit(&name, &mut content);
        copy.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        copy.write_all(&content).unwrap();
    }
    copy.finish().unwrap().into_inner()
}

fn edited_ods(old: &str, new: &str) -> Vec<u8> {
    repacked(SAVED[0].1, |name, content| {
        if name == "content.xml" {
            let text = str::from_utf8(content).unwrap();
            assert!(text.contains(old));
            *content = text.replacen(old, new, 1).into();
        }
    })
}

#[test]
fn each_format_gives_the_same_cards_and_names_what_is_hidden() {
    let desk = Desk::new();
    let expected = rules_digest(&desk, "");
    for (name, bytes) in SAVED {
        desk.write(name, bytes);
        assert_eq!(rules_digest(&desk, &format!("--zones {name}")), expected, "{name}");
        let warnings = warnings(&desk, name);
        for phrase in [
            "hidden rows are read: 9-10 and 20.",
            "hidden columns are read: F (`alertness`).",
            "not read: W (`tested`) and X (`took`).",
        ] {
            assert!(warnings.contains(phrase), "{warnings}");
        }
    }
}

#[test]
fn a_formula_that_was_never_calculated_is_refused_where_it_is_read() {
    let (desk, rows) = desk_and_rows();
    save(&desk, &rows, |sheet| {
        sheet.write_formula(3, 5, "=1+1").unwrap();
        sheet.write_array_formula(7, 9, 8, 9, "{=ROW(A1:A2)^0}").unwrap();
    });
    desk.refuses(
        "check book.xlsx",
        &["never calculated", "row 4, column F", "row 8, column J", "row 9, column J"],
    );

    save(&desk, &with_notes(&rows, &[]), |sheet| {
        sheet.write_formula(3, 23, "=F4*2").unwrap();
    });
    assert_eq!(rules_digest(&desk, "--zones book.xlsx"), rules_digest(&desk, ""));

    let result = r#" office:value-type="float" office:value="0" calcext:value-type="float"><text:p>0</text:p>"#;
    desk.write("book.ods", edited_ods(result, ">"));
    desk.refuses("check book.ods", &["row 2, column J", "never calculated"]);
}

#[test]
fn a_result_that_is_whole_but_for_rounding_is_whole() {
    let (desk, rows) = desk_and_rows();
    let expected = rules_digest(&desk, "");
    for result in ["3.0000000000000004", "2.999999999999936"] {
        save(&desk, &rows, |sheet| {
            sheet.write_formula(3, 16, "=3*0.1*10").unwrap().set_formula_result(3, 16, result);
        });
        assert_eq!(rules_digest(&desk, "--zones book.xlsx"), expected);
        desk.write("export.csv", joined(&with_cell(&rows, 2, "checkpoint_ammo", result), ","));
        assert_eq!(rules_digest(&desk, "--zones export.csv"), expected);
    }
    assert!(warnings(&desk, "book.xlsx").contains("due to be calculated again"));
    save(&desk, &rows, |sheet| {
        sheet.write(3, 16, 3.00001).unwrap();
    });
    desk.refuses("check book.xlsx", &["`3.00001` is not a whole number"]);
}

#[test]
fn a_merged_block_counts_in_each_cell_but_a_title_heading_or_note_does_not() {
    let (desk, rows) = desk_and_rows();
    let mut filled = rows.clone();
    for (row, heading) in [(3, "firepower"), (3, "alertness"), (2, "firepower"), (2, "alertness")] {
        filled = with_cell(&filled, row, heading, "4");
    }
    desk.write("filled.csv", joined(&filled, ","));
    save(&desk, &rows, |sheet| {
        let format = Format::new();
        sheet.merge_range(3, 5, 4, 6, "4", &format).unwrap();
        sheet.merge_range(1, 1, 1, 9, "Zone", &format).unwrap();
        sheet.merge_range(2, 22, 2, 23, "stand_in", &format).unwrap();
        sheet.merge_range(51, 1, 51, 22, "# ask again", &format).unwrap();
    });
    assert_eq!(rules_digest(&desk, "--zones book.xlsx"), rules_digest(&desk, "--zones filled.csv"));
}

#[test]
fn the_limits_hold_for_the_tab_with_the_cards_alone() {
    let (desk, rows) = desk_and_rows();
    let far_cells = [(30_000, 0), (1, 300), (1_048_575, 16_383)];
    let mut book = workbook(&rows);
    for (row, column) in far_cells {
        book.worksheet_from_index(0).unwrap().write(row, column, "log").unwrap();
    }
    book.save(desk.path("log.xlsx")).unwrap();
    assert!(desk.ok("check log.xlsx").contains("8 zones"));
    for (row, column) in far_cells {
        save(&desk, &rows, |sheet| {
            sheet.write(row, column, "far").unwrap();
        });
        desk.refuses("check book.xlsx", &["sheet Cards", "limit is 20,000 rows and 200 columns"]);
    }

    let with_log = |rows: u32, columns: u32| {
        let cell = format!(
            r#"<table:table-cell table:number-columns-repeated="{columns}" office:value-type="float" office:value="1"/>"#
        );
        let row = format!(
            r#"<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>"#
        );
        let tab = format!(r#"</table:table><table:table table:name="Log">{row}</table:table>"#);
        edited_ods("</table:table>", &tab)
    };
    desk.write("log.ods", with_log(30_000, 2));
    assert!(desk.ok("check log.ods").contains("8 zones"));
    desk.write("log.ods", with_log(1_000_000, 90));
    desk.refuses("check log.ods", &["limit of 64 MB"]);
}

#[test]
fn a_workbook_without_cards_or_cut_short_is_refused() {
    let desk = Desk::new();
    Workbook::new().save(desk.path("empty.xlsx")).unwrap();
    desk.refuses("check empty.xlsx", &["has no header row"]);
    for (name, bytes) in SAVED {
        desk.write(name, &bytes[..1000]);
        desk.refuses(&format!("check {name}"), &[name, "damaged"]);
    }
    desk.write("old.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0");
    desk.refuses("check old.xls", &["xls or xlsb format", "save it again as xlsx"]);
}

#[test]
fn dates_in_a_users_own_columns_come_back_from_balance_as_dates() {
    let (desk, rows) = desk_and_rows();
    let balanced = |name: &str| {
        let flags = "-p textbook --target easy=0.5 --vary zones.cartel.checkpoint.ammo=2..4 -n 30";
        desk.ok(&format!("balance choppa {flags} --zones {name} --out for-{name}"));
        desk.read(&format!("for-{name}/zones.csv"))
    };
    for (name, bytes) in SAVED {
        desk.write(name, bytes);
        let sheet = balanced(name);
        for ending in [",2026-01-02,01:30:00\n", ",2026-01-02 13:05:00,36:00:00\n"] {
            assert!(sheet.contains(ending), "{name}: {sheet}");
        }
    }
    save(&desk, &with_notes(&rows, &[]), |sheet| {
        let date = ExcelDateTime::from_ymd(1999, 12, 31).unwrap();
        sheet.write_with_format(3, 23, &date, &Format::new().set_num_format("d-mmm")).unwrap();
    });
    assert!(balanced("book.xlsx").contains(",1999-12-31\n"));
}
