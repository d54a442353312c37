//! `--zones`: a sheet as people save it gives exactly the result of the rules file.

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use crate::support::Desk;

pub type Rows = Vec<Vec<String>>;

/// A desk with `init`'s files, and the cells of its sheet.
pub fn desk_and_rows() -> (Desk, Rows) {
    let desk = Desk::new();
    desk.ok("init choppa mine");
    let reader =
        csv::ReaderBuilder::new().has_headers(false).from_path(desk.path("mine/zones.csv"));
    let rows = reader.unwrap().deserialize().map(Result::unwrap).collect();
    (desk, rows)
}

pub fn joined(rows: &Rows, delimiter: &str) -> String {
    rows.iter().map(|row| row.join(delimiter) + "\n").collect()
}

/// With the cell in this row, as a spreadsheet numbers it, and under this heading changed.
pub fn with_cell(rows: &Rows, row: usize, heading: &str, text: &str) -> Rows {
    let mut rows = rows.clone();
    let column = rows[0].iter().position(|known| known == heading).unwrap();
    rows[row - 1][column] = text.into();
    rows
}

fn with_cells(rows: &Rows, change: impl Fn(&str, &str) -> String) -> Rows {
    let changed = |row: &Vec<String>| {
        rows[0].iter().zip(row).map(|(heading, cell)| change(heading, cell)).collect()
    };
    [rows[0].clone()].into_iter().chain(rows[1..].iter().map(changed)).collect()
}

/// The digest of the rules that these flags come to.
#[track_caller]
pub fn rules_digest(desk: &Desk, flags: &str) -> serde_json::Value {
    desk.ok(&format!("simulate choppa --difficulty easy -n 1 --out r --force {flags}"));
    serde_json::from_str::<serde_json::Value>(&desk.read("r/run.json")).unwrap()["rules"]["digest"]
        .take()
}

/// The cards on a second sheet, under a title, with numbers as numbers.
pub fn workbook(rows: &Rows) -> Workbook {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write(0, 0, "Notes").unwrap();
    let sheet = workbook.add_worksheet().set_name("Cards").unwrap();
    sheet.write(0, 1, "My cards").unwrap();
    for (row, cells) in (2..).zip(rows) {
        for (column, cell) in (1..).zip(cells) {
            match cell.parse::<f64>() {
                Ok(number) => sheet.write(row, column, number),
                Err(_) if cell == "yes" => sheet.write(row, column, true),
                Err(_) => sheet.write(row, column, cell),
            }
            .unwrap();
        }
    }
    workbook
}

#[test]
fn the_sheet_from_init_plays_exactly_as_the_rules_file_does() {
    let (desk, _) = desk_and_rows();
    desk.ok("simulate choppa -n 2000 --out file");
    desk.ok("simulate choppa -n 2000 --zones mine/zones.csv --out sheet");
    desk.assert_same_tables("file", "sheet");
    assert!(desk.ok("check mine/zones.csv").contains("valid choppa zones; 8 zones"));
}

#[test]
fn however_it_was_saved_it_is_the_same_rules() {
    let (desk, rows) = desk_and_rows();
    let (clean, expected) = (joined(&rows, ","), rules_digest(&desk, ""));
    let is_name = |heading: &str| ["name", "contact", "path", "event"].contains(&heading);
    let shouted =
        with_cells(
            &rows,
            |heading, cell| if is_name(heading) { cell.into() } else { cell.to_uppercase() },
        );
    let decimals = |point: &str| {
        with_cells(&rows, |_, cell| {
            cell.parse::<i8>().map_or(cell.into(), |n| format!("{n}{point}0"))
        })
    };
    let bosses = |mark: &str| {
        with_cells(&rows, |heading, cell| {
            if (heading, cell) == ("boss", "yes") { mark } else { cell }.into()
        })
    };
    let reversed: Rows =
        rows.iter().map(|row| row.iter().rev().cloned().chain(["note".into()]).collect()).collect();
    let (header, body) = clean.split_once('\n').unwrap();
    let utf_16 = format!("\u{feff}{}", joined(&rows, "\t"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let saved: [(&str, Vec<u8>); 15] = [
        ("semicolons", joined(&decimals(","), ";").into()),
        ("tabs", joined(&rows, "\t").into()),
        ("mark", format!("\u{feff}{clean}").into()),
        ("utf-16", utf_16),
        ("windows-1252", [b"Caf\xe9 notes\n", clean.as_bytes()].concat()),
        ("crlf", clean.replace('\n', "\r\n").into()),
        ("title", format!("My cards, third draft\n\n{clean}").into()),
        ("blank rows", clean.replace('\n', "\n\n,,,\n").into()),
        ("capitals", joined(&shouted, ",").into()),
        ("headings", format!("{}\n{body}", header.to_uppercase().replace('_', " ")).into()),
        ("spaces", joined(&rows, " , ").into()),
        ("columns", joined(&reversed, ",").into()),
        ("decimals", joined(&decimals("."), ",").into()),
        ("true", joined(&bosses("TRUE"), ",").into()),
        ("x", joined(&bosses("x"), ",").into()),
    ];
    for (how, bytes) in saved {
        desk.write("saved.csv", bytes);
        assert_eq!(rules_digest(&desk, "--zones saved.csv"), expected, "{how}");
    }
    workbook(&rows).save(desk.path("saved.xlsx")).unwrap();
    assert_eq!(rules_digest(&desk, "--zones saved.xlsx"), expected);
}

#[test]
fn a_range_with_an_en_dash_stands_for_its_rolls() {
    let (desk, rows) = desk_and_rows();
    let edited = |rows: &Rows| with_cell(rows, 3, "salvage_wound", "1");
    desk.write("rows.csv", joined(&edited(&rows), ","));
    let mut ranged = with_cell(&rows, 2, "roll", "1–2");
    let paths_only = |(heading, cell): (&String, &String)| {
        if ["path", "spaces"].contains(&&**heading) { cell.clone() } else { String::new() }
    };
    ranged[2] = rows[0].iter().zip(&rows[2]).map(paths_only).collect();
    desk.write("range.csv", joined(&ranged, ","));
    assert_eq!(rules_digest(&desk, "--zones range.csv"), rules_digest(&desk, "--zones rows.csv"));
    assert_ne!(rules_digest(&desk, "--zones range.csv"), rules_digest(&desk, ""));
}

#[test]
fn what_is_doubtful_is_refused_with_its_row_column_and_cause() {
    let (desk, rows) = desk_and_rows();
    for (row, heading, text, phrases) in [
        (3, "roll", "02-Jan", ["row 3, column C", "into a date"]),
        (3, "roll", "1", ["row 2, column A", "no row for roll 2"]),
        (4, "roll", "2-3", ["row 4, column D", "but row 3 has"]),
        (4, "firepower", "2.5", ["row 4, column E", "not a whole number"]),
        (4, "firepower", "", ["row 4, column E", "blank"]),
        (4, "firepower", "-2", ["row 4, column E", "from 0 to 200"]),
        (7, "boss", "maybe", ["row 7, column G", "neither yes nor no"]),
        (2, "spaces", "plain opne", ["row 2, column M", "did you mean `open`?"]),
        (1, "boss", "Is boss", ["row 1, column G", "did you mean `boss`?"]),
        (2, "zone", "#cartel", ["row 2, column A", "delete it"]),
        (1, "salvage_ammo", "salvage_amo", ["row 1, column I", "did you mean `salvage_ammo`?"]),
    ] {
        desk.write("bad.csv", joined(&with_cell(&rows, row, heading, text), ","));
        desk.refuses(
            "simulate choppa --zones bad.csv -n 1",
            &[&["bad.csv"][..], &phrases].concat(),
        );
    }
    let mut dated = workbook(&rows);
    let (date, format) =
        (ExcelDateTime::from_ymd(2026, 1, 2).unwrap(), Format::new().set_num_format("d-mmm"));
    dated.worksheet_from_index(1).unwrap().write_with_format(3, 3, &date, &format).unwrap();
    dated.save(desk.path("dated.xlsx")).unwrap();
    desk.refuses("check dated.xlsx", &["sheet Cards, row 4, column D", "a date, not a roll"]);
    desk.refuses("simulate strike --zones mine/zones.csv", &["strike has no --zones"]);
}

#[test]
fn a_merged_cell_is_read_in_each_row_and_a_formula_by_its_stored_result() {
    let (desk, rows) = desk_and_rows();
    let mut book = workbook(&rows);
    let sheet = book.worksheet_from_index(1).unwrap();
    // Cartel Fields finds 1 ammo on rolls 5 and 6, and its Lookouts have a firepower of 2.
    sheet.merge_range(7, 9, 8, 9, "1", &Format::new()).unwrap();
    sheet.write_formula(3, 5, "=1+1").unwrap().set_formula_result(3, 5, "2");
    book.save(desk.path("merged.xlsx")).unwrap();
    assert_eq!(rules_digest(&desk, "--zones merged.xlsx"), rules_digest(&desk, ""));

    // As openpyxl writes one.
    desk.write("unworked.xlsx", include_bytes!("../fixtures/formula-without-result.xlsx"));
    desk.refuses("check unworked.xlsx", &["row 2, column G", "no stored result"]);
}

#[test]
fn a_small_deck_is_refused_with_the_remedy_and_checked_under_the_rules_beside_it() {
    let (desk, rows) = desk_and_rows();
    desk.write("mine/zones.csv", joined(&rows[..1 + 5 * 6].into(), ","));
    desk.refuses("check mine/zones.csv", &["--set difficulties.fubar.zones=5"]);
    desk.write("mine/rules.toml", desk.read("mine/rules.toml").replace("zones = 6", "zones = 5"));
    desk.ok("check mine/zones.csv mine/rules.toml");
}

#[test]
fn real_cards_are_no_stand_in() {
    let (desk, rows) = desk_and_rows();
    let real =
        with_cells(&rows, |heading, cell| if heading == "stand_in" { "" } else { cell }.into());
    desk.write("real.csv", joined(&real, ","));
    let stand_in = desk.json("simulate choppa --zones real.csv -n 1")["stand_in"].to_string();
    assert!(stand_in.contains("scoring") && !stand_in.contains("zones"));
}

#[test]
fn rules_and_policy_files_take_other_encodings_too() {
    let (desk, _) = desk_and_rows();
    desk.ok(
        "simulate choppa -n 100 --rules mine/rules.toml -p mine/policies/balanced --out before",
    );
    let windows = |name| desk.read(name).replace('\n', "\r\n");
    let wide: Vec<u8> = format!("\u{feff}{}", windows("mine/rules.toml"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    desk.write("mine/rules.toml", wide);
    desk.write(
        "mine/policies/balanced.toml",
        [b"# Caf\xe9\r\n", windows("mine/policies/balanced.toml").as_bytes()].concat(),
    );
    desk.ok("simulate choppa -n 100 --rules mine/rules.toml -p mine/policies/balanced --out after");
    assert_eq!(desk.csv("after/warnings.csv")[0].text("kind"), "encoding");
    std::fs::remove_file(desk.path("after/warnings.csv")).unwrap();
    desk.assert_same_tables("before", "after");
}

/// With a last column of the user's own, which has these rows filled.
pub fn with_notes(rows: &Rows, notes: &[(usize, &str)]) -> Rows {
    let mut rows = rows.clone();
    rows.iter_mut().for_each(|row| row.push(String::new()));
    for &(row, note) in [(1, "notes")].iter().chain(notes) {
        *rows[row - 1].last_mut().unwrap() = note.into();
    }
    rows
}

/// What `check` says of a valid file besides its verdict.
#[track_caller]
pub fn warnings(desk: &Desk, file: &str) -> String {
    let (status, _, warnings) = desk.run(&format!("check {}", desk.path(file).display()));
    assert_eq!(status, 0, "{warnings}");
    assert!(!warnings.contains(desk.path("").to_str().unwrap()), "{warnings}");
    warnings
}

#[test]
fn a_quote_that_is_not_closed_is_refused_and_a_closed_one_may_span_lines() {
    let (desk, rows) = desk_and_rows();
    for delimiter in [",", ";", "\t"] {
        for notes in [
            &[(43, "\"check this")][..],
            &[(37, "\"check this"), (43, "\"and this\"")],
            &[(37, "\""), (43, "\"")],
            &[(49, "\"the last")],
        ] {
            desk.write(
                "open.csv",
                joined(&with_notes(&rows, notes), delimiter).trim_end_matches('\n'),
            );
            desk.refuses(
                "check open.csv",
                &[&format!("row {}, column W", notes[0].0), "not closed"],
            );
        }
    }
    let notes = [
        (5, "\"try 1, 2, 3, 4,\nor \"\"5\"\"\""),
        (6, "a 5\" die"),
        (7, "\"a, b\" "),
        (8, "“a, b”"),
    ];
    desk.write("closed.csv", joined(&with_notes(&rows, &notes), ","));
    assert_eq!(rules_digest(&desk, "--zones closed.csv"), rules_digest(&desk, ""));
}

#[test]
fn what_stands_apart_from_the_cards_does_not_join_one() {
    let (desk, rows) = desk_and_rows();
    let alone = |heading: &str, text: &str| {
        let blank = vec![rows[0].clone(), vec![String::new(); rows[0].len()]];
        joined(&with_cell(&blank, 2, heading, text).split_off(1), ",")
    };
    let (clean, first_card) = (joined(&rows, ","), joined(&rows[..7].into(), ","));
    let (modifier, path) = (alone("injury_modifier", "-1"), alone("spaces", "plain open"));
    for (sheet, row) in [
        (format!("{clean}\n\n{modifier}"), 52),
        (format!("{clean}{modifier}"), 50),
        (format!("{clean},,,\n{path}"), 51),
        (format!("{clean}# Legend\n{path}"), 51),
        (clean.replace(&first_card, &format!("{first_card}\n{modifier}")), 9),
    ] {
        desk.write("legend.csv", sheet);
        desk.refuses("check legend.csv", &[&format!("row {row}, column A"), "no zone", "legend"]);
    }
    desk.write("path.csv", format!("{clean}{path}"));
    assert!(warnings(&desk, "path.csv").contains(&format!("part of `{}`: 50.", rows[48][0])));

    let sorted = [&rows[1..7], &rows[..1], &rows[7..]].concat();
    desk.write("sorted.csv", joined(&sorted, ","));
    desk.refuses("check sorted.csv", &["row 1,", "above the header, which is row 7"]);
}

#[test]
fn a_note_may_have_commas_but_a_row_with_a_number_sign_is_no_note() {
    let (desk, rows) = desk_and_rows();
    let expected = rules_digest(&desk, "");
    let mut noted = rows.clone();
    for note in ["# too hard, ask again", "#was,2,3", "# a; b, c"] {
        noted.insert(4, vec![note.into()]);
    }
    noted.insert(0, vec!["# needed: zone, roll, contact, firepower, alertness, spaces".into()]);
    let numbered = rows.iter().enumerate().map(|(n, row)| [&[format!("# {n}")], &row[..]].concat());
    for sheet in [noted, numbered.collect()] {
        desk.write("notes.csv", joined(&sheet, ","));
        assert_eq!(rules_digest(&desk, "--zones notes.csv"), expected);
    }
}

#[test]
fn every_column_that_is_passed_over_is_named() {
    let (desk, rows) = desk_and_rows();
    assert_eq!(warnings(&desk, "mine/zones.csv"), "");
    desk.write("own.csv", joined(&with_notes(&rows, &[(3, "easy,,lose 2 ammo")]), ","));
    let warning = "In own.csv, these columns are not read: W (`notes`) and Y (no heading).";
    assert!(warnings(&desk, "own.csv").contains(warning));

    // The rules from `init` name the sheet beside them.
    desk.write("mine/zones.csv", desk.read("own.csv"));
    for files in [
        "mine/rules.toml",
        "mine/rules.toml mine/zones.csv",
        "mine/policies/keep/rush.toml --rules mine/rules.toml",
    ] {
        let (status, _, warnings) = desk.run(&format!("check {files}"));
        assert_eq!((status, warnings.matches("W (`notes`)").count()), (0, 1), "{warnings}");
    }
}

#[test]
fn a_guessed_encoding_is_named() {
    let (desk, rows) = desk_and_rows();
    for (name, encoding) in [
        ("Café Müller", encoding_rs::WINDOWS_1252),
        ("Заброшенная деревня у реки", encoding_rs::WINDOWS_1251),
    ] {
        let sheet = joined(&with_cell(&rows, 2, "name", name), ",");
        desk.write("unicode.csv", &sheet);
        desk.write("legacy.csv", encoding.encode(&sheet).0);
        assert_eq!(
            rules_digest(&desk, "--zones legacy.csv"),
            rules_digest(&desk, "--zones unicode.csv")
        );
        assert!(warnings(&desk, "legacy.csv").contains(encoding.name()));
        assert_eq!(warnings(&desk, "unicode.csv"), "");
    }
}

#[test]
fn curly_quotes_and_odd_spaces_are_read_or_named_as_the_cause() {
    let (desk, rows) = desk_and_rows();
    let typed = with_cell(
        &with_cell(&rows, 2, "firepower", "“2”"),
        2,
        "spaces",
        &rows[1][12].replace(' ', "\u{a0}"),
    );
    desk.write("typed.csv", joined(&typed, ","));
    assert_eq!(rules_digest(&desk, "--zones typed.csv"), rules_digest(&desk, ""));
    desk.write("split.csv", joined(&with_cell(&rows, 2, "name", "“Fields, east”"), ","));
    desk.refuses("check split.csv", &["row 2, column B", "curly quotes"]);

    for (line, cause) in [
        ("spend = “ammo - 1”", "curly quote"),
        ("spend = \"ammo - 1”", "curly quote"),
        ("spend = ‘1’ # it’s enough", "curly quote"),
        ("spend\u{a0}= \"1\" # “all”", "no-break space"),
        ("\u{a0}\u{a0}spend = “1”", "curly quote"),
        ("\u{200b}spend = 1", "invisible character"),
        ("spend = −1", "dash"),
    ] {
        desk.write("part.toml", format!("format = 1\ngame = 'choppa'\n[[ammo]]\n{line}\n"));
        desk.refuses("simulate choppa -p textbook+part.toml", &["part.toml:4", cause]);
    }
    desk.write("strike.toml", "format = 1\ngame = “strike”\n");
    desk.refuses("simulate strike --rules strike.toml", &["strike.toml:2", "curly quote"]);
    desk.write("other.toml", "format = 1 1 # “one”\n");
    let (status, _, error) = desk.run("check other.toml");
    assert!(status == 2 && !error.contains("curly"), "{error}");
}

#[test]
fn check_takes_a_file_of_any_name_for_what_it_is() {
    let (desk, rows) = desk_and_rows();
    let book = workbook(&rows).save_to_buffer().unwrap();
    let text = joined(&rows, "\t").into_bytes();
    for (name, bytes) in
        [("a.txt", &text), ("b", &text), ("c.xls", &text), ("d.XLSM", &book), ("e.dat", &book)]
    {
        desk.write(name, bytes);
        assert!(desk.ok(&format!("check {name}")).contains("8 zones"), "{name}");
        desk.ok(&format!("simulate choppa --difficulty easy -n 1 --zones {name} --out r --force"));
    }
    desk.write("rules.txt", include_str!("../../rules/charlie.toml"));
    assert!(desk.ok("check rules.txt").contains("valid charlie rules"));
    desk.write("folder/zones.txt", &text);
    desk.write("folder/zones.xlsm", &book);
    assert_eq!(desk.ok("check folder").matches("8 zones").count(), 2);
}

#[cfg(unix)]
#[test]
fn check_reads_each_file_of_a_folder_once() {
    let desk = Desk::new();
    let rules = include_str!("../../rules/charlie.toml");
    desk.write("mine/rules.toml", rules);
    desk.write("mine/1/2/3/4/5/6/7/8/9/deep.toml", rules);
    desk.write("elsewhere/linked.toml", rules);
    desk.write("mine/._rules.toml", b"\0\x05\x16\x07");
    for (link, target) in [
        ("a", "."),
        ("b", "."),
        ("1/up", ".."),
        ("twin.toml", "rules.toml"),
        ("out", "../elsewhere"),
        ("broken", "gone"),
        ("self", "self"),
    ] {
        std::os::unix::fs::symlink(target, desk.path("mine").join(link)).unwrap();
    }
    let report = desk.ok("check mine mine/rules.toml");
    assert_eq!(report.lines().count(), 3, "{report}");
    assert!(["rules.toml", "deep.toml", "linked.toml"].iter().all(|name| report.contains(name)));
    std::os::unix::fs::symlink("gone", desk.path("mine/lost.toml")).unwrap();
    desk.refuses("check mine", &["cannot read", "lost.toml"]);
}
