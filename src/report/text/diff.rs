//! What `diff` prints: the edits, the win rates, and what else clearly moved.

use super::balance::shown;
use super::stored_run::StoredRun;
use crate::data::SheetRow;
use crate::data::columns::DIFFERENCE;
use crate::report::layout::{TextTable, interval, points};
use crate::run::DEFAULT_DIFFICULTY;
use crate::study::Unit;

const MAX_EDITS_SHOWN: usize = 40;

pub(super) fn diff_text(run: StoredRun) -> String {
    let [edits, lines]: [Vec<SheetRow>; 2] =
        ["edits", "diff"].map(|table| run.lines(table).collect());
    let mut parts = Vec::new();
    if !edits.is_empty() {
        let listed: String = edits
            .iter()
            .take(MAX_EDITS_SHOWN)
            .map(|edit| format!("  {}\n", edit.text("change")))
            .collect();
        let rest = (edits.len() > MAX_EDITS_SHOWN)
            .then(|| format!("  edits.csv has all {}.\n", edits.len()));
        parts.push(format!("Changes\n{listed}{}", rest.unwrap_or_default()));
    }
    let is_of_wins =
        |line: &&SheetRow| matches!(Unit::named(&line.text("unit")), Unit::Rate | Unit::Difference);
    let (rates, mut others): (Vec<_>, Vec<_>) = lines.iter().partition(is_of_wins);
    parts.push(format!("Win rates, on the same seeds\n{}", table(&rates)));

    let difficulties = &run.manifest.run_spec.request.difficulties;
    let usual =
        difficulties.iter().find(|name| *name == DEFAULT_DIFFICULTY).or(difficulties.first());
    others.retain(|line| {
        line.text("verdict") != "cannot tell"
            && usual.is_some_and(|name| *name == line.text("difficulty"))
    });
    if !others.is_empty() {
        let rest =
            if difficulties.len() > 1 { "  diff.csv has the other difficulties.\n" } else { "" };
        parts.push(format!("What else clearly moved\n{}{rest}", table(&others)));
    }
    parts.push(format!("{}\n", run.manifest.finding));
    parts.join("\n")
}

fn table(lines: &[&SheetRow]) -> TextTable {
    let is_telling =
        |column: &&str| lines.iter().any(|line| !["", "win_rate"].contains(&&*line.text(column)));
    let names: Vec<&str> =
        ["policy", "difficulty", "seat", "metric"].into_iter().filter(is_telling).collect();
    let mut table =
        TextTable::new(names.iter().chain(&[">before", ">after", ">change", ">95% interval", ""]));
    for line in lines {
        let (unit, change) = (Unit::named(&line.text("unit")), line.interval(DIFFERENCE));
        let [before, after] = ["before", "after"].map(|column| shown(unit, line.amount(column)));
        let [size, ends] = match unit {
            Unit::Count => [
                format!("{:+.2}", change.value),
                format!("{:.2} to {:.2}", change.low, change.high),
            ],
            _ => [points(change.value), interval(change)],
        };
        let name = |&column: &&str| {
            if column == "metric" {
                line.text(column).replace('_', " ")
            } else {
                line.text(column).into()
            }
        };
        table.add(names.iter().map(name).chain([
            before,
            after,
            size,
            ends,
            line.text("verdict").into(),
        ]));
    }
    table
}
