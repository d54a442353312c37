//! What `simulate` prints: win rates, and histograms of difficulties and endings.

use super::design::{skill_sentence, special_rules_text};
use super::stored_run::{StoredRun, row_title};
use crate::data::columns::WIN_RATE;
use crate::data::{Presentation, SheetRow};
use crate::input::grouped;
use crate::report::layout::{TextTable, bar, interval, percent};
use crate::store::RowName;

const WIDE_BAR: usize = 40;
const NARROW_BAR: usize = 10;

/// This many histograms of endings fit side by side in 100 columns.
const SIDE_BY_SIDE: usize = 4;

/// How many of a solo game's own measures are shown beside the turns.
const MAX_MEANS: usize = 2;

/// Each ending of a row, with its share of the games.
type EndingShares = Vec<(String, f64)>;

pub(super) fn summary_text(run: StoredRun, presentation: Presentation) -> String {
    let rows = &run.manifest.rows;
    let Some(first) = rows.first() else { return String::new() };
    let mut parts = vec![win_rates(run, first)];
    if first.is_solo() && rows.len() > 1 {
        parts.push(win_rate_bars(run));
    }
    let mut levels = run.lines("victory_levels").peekable();
    let mut next_shares = |row: &RowName| {
        let mut shares = EndingShares::new();
        while let Some(line) = levels.next_if(|line| belongs(line, row, &shares)) {
            shares.push((line.text("level").into(), line.amount("share")));
        }
        shares
    };
    for lineup in rows.chunk_by(|a, b| a.policy == b.policy && a.difficulty != b.difficulty) {
        for few in lineup.chunks(SIDE_BY_SIDE) {
            let shares: Vec<_> = few.iter().map(&mut next_shares).collect();
            parts.push(endings(few, &shares));
        }
    }
    let (row, tables) = run.usual_row();
    parts.extend(presentation.summary.map(|summary| summary(&row_title(row), &tables)));
    parts.extend(special_rules_text(&row_title(row), &tables));
    parts.extend(skill_sentence(run.tables, &row.difficulty).map(|sentence| sentence + "\n"));
    parts.join("\n")
}

/// Whether a line of `victory_levels` is one more ending of this row.
fn belongs(line: &SheetRow, row: &RowName, so_far: &EndingShares) -> bool {
    line.is_of(&row.policy, &row.difficulty)
        && so_far.first().is_none_or(|(level, _)| *level != line.text("level"))
}

/// The game's own measures that have a column `mean_NAME`.
fn own_measures(line: &SheetRow) -> Vec<String> {
    let names = line.columns().filter_map(|column| column.strip_prefix("mean_"));
    names.filter(|name| *name != "turns").take(MAX_MEANS).map(String::from).collect()
}

fn win_rates(run: StoredRun, first: &RowName) -> String {
    let (has_difficulty, is_solo) = (!first.difficulty.is_empty(), first.is_solo());
    let mut lines = run.lines("summary").peekable();
    let measures = lines.peek().filter(|_| is_solo).map(own_measures).unwrap_or_default();
    let shown = [has_difficulty, !is_solo, true, true, true, !is_solo, true, true];
    let keep =
        |cells: [String; 8]| cells.into_iter().zip(shown).filter_map(|(c, on)| on.then_some(c));

    let headings = [
        "difficulty",
        "seat",
        "policy",
        ">win rate",
        ">95% interval",
        ">draws",
        ">cut off",
        ">turns",
    ];
    let mean_headings = measures.iter().map(|name| format!(">{name}"));
    let mut table = TextTable::new(keep(headings.map(String::from)).chain(mean_headings));
    for row in &run.manifest.rows {
        for (seat, line) in lines.by_ref().take(row.seats.len()).enumerate() {
            let rate = line.interval(WIN_RATE);
            let once = |cell: String| if seat == 0 { cell } else { String::new() };
            let mean = |name: &str| format!("{:.2}", line.amount(&format!("mean_{name}")));
            let cells = keep([
                row.difficulty.clone(),
                line.text("seat").into(),
                line.text("policy").into(),
                percent(rate.value),
                interval(rate),
                once(grouped(line.count("draws"))),
                once(grouped(line.count("cut_off"))),
                once(mean("turns")),
            ]);
            table.add(cells.chain(measures.iter().map(|name| mean(name))));
        }
    }
    table.to_string()
}

/// For a solo game, where `summary` has one line for each row.
fn win_rate_bars(run: StoredRun) -> String {
    let rows = &run.manifest.rows;
    let by_difficulty = rows.iter().any(|row| row.difficulty != rows[0].difficulty);
    let by_policy = rows.iter().any(|row| row.policy != rows[0].policy);
    let mut table = TextTable::new(["", ">", ""]);
    for (row, line) in rows.iter().zip(run.lines("summary")) {
        let name = match (by_difficulty, by_policy) {
            (true, true) => format!("{}, {}", row.policy, row.difficulty),
            (true, false) => row.difficulty.clone(),
            (false, _) => row.policy.clone(),
        };
        let rate = line.amount("win_rate");
        table.add([name, percent(rate), bar(rate, WIDE_BAR)]);
    }
    format!("Win rate by {}\n{table}", if by_difficulty { "difficulty" } else { "policy" })
}

/// The endings of one line-up, with a histogram for each row's difficulty.
fn endings(rows: &[RowName], shares: &[EndingShares]) -> String {
    let width = if rows.len() == 1 { WIDE_BAR } else { NARROW_BAR };
    let tallest = shares.iter().flatten().map(|(_, share)| *share).fold(0.0, f64::max);
    let headings = rows.iter().map(|row| row.difficulty.clone());
    let mut table = TextTable::new([String::new()].into_iter().chain(headings));
    for (place, (name, _)) in shares[0].iter().enumerate() {
        let mut cells = vec![name.replace('_', " ")];
        for of_row in shares {
            let share = of_row.get(place).map_or(0.0, |(_, share)| *share);
            cells.push(format!("{:>7} {}", percent(share), bar(share / tallest, width)));
        }
        table.add(cells);
    }
    let title = if rows[0].is_solo() { "Victory levels" } else { "How games ended" };
    format!("{title}: {}\n{table}", rows[0].policy)
}
