//! What `balance` prints: the edits, the targets before and after them, and the side effects.

use super::stored_run::StoredRun;
use crate::data::columns::AFTER;
use crate::data::{RunFacts, SheetRow};
use crate::input::counted;
use crate::report::layout::{TextTable, interval, percent, points};
use crate::stats::Estimate;
use crate::study::Unit;

pub(super) fn balance_text(run: StoredRun) -> String {
    let [edits, targets, side_effects]: [Vec<SheetRow>; 3] =
        ["edits", "balance", "side_effects"].map(|table| run.lines(table).collect());
    let (facts, mut parts) = (&run.manifest.facts, Vec::new());
    let alternatives: Vec<_> = run.lines("alternatives").collect();
    if !edits.is_empty() {
        let title = if alternatives.is_empty() { "Edits" } else { "Edits of option 1" };
        parts.push(format!("{title}\n{}", edits_table(&edits)));
    }
    let table = targets_table(&targets, facts);
    parts.push(format!("Before and after, on seeds that the search never saw\n{table}"));
    for option in alternatives.chunk_by(|a, b| a.count("option") == b.count("option")) {
        parts.push(format!(
            "Option {} meets the targets too\n{}",
            option[0].count("option"),
            edits_table(option)
        ));
    }
    if !side_effects.is_empty() {
        parts.push(format!("Side effects\n{}", side_effects_table(run, &side_effects)));
    }
    let bounds: Vec<_> = run.lines("bounds").collect();
    if !bounds.is_empty() {
        let mut table = TextTable::new(["entry", ">should go to", "held back by"]);
        bounds.iter().for_each(|line| {
            table.add(["entry", "wanted", "bound"].map(|column| line.text(column)))
        });
        parts.push(format!("Bounds in the way\n{table}"));
    }
    let advice = if bounds.is_empty() { advice(&targets, facts) } else { String::new() };
    parts.push(format!("{}\n{advice}", run.manifest.finding));
    parts.join("\n")
}

fn edits_table(edits: &[SheetRow]) -> TextTable {
    let mut table = TextTable::new(["entry", ">from", ">to", "key"]);
    for line in edits {
        table.add(["entry", "before", "after", "key"].map(|column| line.text(column)));
    }
    table
}

/// With a column for each option.
fn side_effects_table(run: StoredRun, of_first: &[SheetRow]) -> TextTable {
    let of_others: Vec<_> = run.lines("alternative_effects").collect();
    let others: Vec<_> =
        of_others.chunk_by(|a, b| a.count("option") == b.count("option")).collect();
    let first = if others.is_empty() { ">after" } else { ">option 1" };
    let headings = others.iter().map(|lines| format!(">option {}", lines[0].count("option")));
    let mut table =
        TextTable::new(["", ">before", first].map(String::from).into_iter().chain(headings));
    for line in of_first {
        let name = line.text("measure");
        let same =
            others.iter().map(|lines| lines.iter().find(|other| other.text("measure") == name));
        let cells = [name.to_string(), amount(line, "before"), amount(line, "after")];
        table.add(
            cells.into_iter().chain(
                same.map(|other| other.map_or(String::new(), |other| amount(other, "after"))),
            ),
        );
    }
    table
}

fn amount(line: &SheetRow, column: &str) -> String {
    shown(Unit::named(&line.text("unit")), line.amount(column))
}

fn targets_table(targets: &[SheetRow], facts: &RunFacts) -> TextTable {
    let mut table =
        TextTable::new(["target", ">wanted", ">±", ">before", ">after", ">95% interval", ""]);
    for line in targets {
        let (name, after) = (line.text("target").into_owned(), line.interval(AFTER));
        let (scale, ends) = match Unit::named(&line.text("unit")) {
            Unit::Turns | Unit::Count => (1.0, format!("{:.2} to {:.2}", after.low, after.high)),
            _ => (100.0, interval(after)),
        };
        let verdict = match line.flag("met") {
            true => "met",
            false if facts.undecided_targets.contains(&name) => "cannot tell",
            false => "missed",
        };
        table.add([
            name,
            amount(line, "wanted"),
            format!("{:.2}", scale * line.amount("tolerance")),
            amount(line, "before"),
            amount(line, "after"),
            ends,
            verdict.into(),
        ]);
    }
    table
}

/// A line on what to try, if a target was missed.
fn advice(targets: &[SheetRow], facts: &RunFacts) -> String {
    let is_far = |line: &SheetRow| {
        is_far(line.interval(AFTER), line.amount("wanted"), line.amount("tolerance"))
    };
    match facts.edits_at_bound {
        _ if targets.iter().all(|line| line.flag("met")) => String::new(),
        _ if !facts.undecided_targets.is_empty() => {
            "A higher turn limit would let those games end.\n".into()
        }
        _ if !targets.iter().any(is_far) => "More games (-n) may settle it.\n".into(),
        0 if targets.len() > 1 => "No one bound is in the way: these keys cannot serve all the targets at once. Try other keys with --vary, or a wider --tolerance.\n".into(),
        0 => "Try other keys with --vary, or a wider --tolerance.\n".into(),
        count => format!(
            "{} at a bound; try wider bounds or other keys with --vary.\n",
            counted(count, "edit is", "edits are")
        ),
    }
}

/// Whether the whole interval misses the target.
pub(crate) fn is_far(found: Estimate, wanted: f64, tolerance: f64) -> bool {
    (found.low - wanted).max(wanted - found.high) > tolerance
}

pub(crate) fn shown(unit: Unit, value: f64) -> String {
    match unit {
        Unit::Rate | Unit::Share => percent(value),
        Unit::Difference => points(value),
        Unit::Turns | Unit::Count => format!("{value:.2}"),
    }
}
