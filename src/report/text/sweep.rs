//! What `sweep` prints: a table for each policy and difficulty.

use super::stored_run::{StoredRun, row_title};
use crate::data::SheetRow;
use crate::data::columns::{DIFFERENCE, KEY_PREFIX};
use crate::input::{Vary, plural};
use crate::report::layout::{TextTable, bar, interval, percent, points};
use crate::store::RowName;
use crate::study::UNCHANGED;

const MAX_POINTS_SHOWN: usize = 100;
const MAX_STEPS_SHOWN: usize = 15;

pub(super) fn sweep_text(run: StoredRun) -> String {
    let request = &run.manifest.run_spec.request;
    let axes: Vec<Vary> = request.vary.iter().flat_map(|range| Vary::parse(range)).collect();
    let is_of_steps = request.sensitivity.is_some();
    let mut lines = run.lines(if is_of_steps { "sensitivity" } else { "sweep" });
    let (mut parts, mut differences, mut varies_seats) = (Vec::new(), 0, false);
    // Each series is the unchanged game and then its variants.
    for series in run.manifest.rows.chunk_by(|_, next| next.variant.name != UNCHANGED) {
        let points: usize = series[1..].iter().map(|row| row.seats.len()).sum();
        differences += points as u64;
        varies_seats |= series.iter().any(|row| row.seats.len() != series[0].seats.len());
        let (in_table, most) = match is_of_steps {
            true => (series.len() - 1, MAX_STEPS_SHOWN),
            false => (series[0].seats.len() + points, series[0].seats.len() + MAX_POINTS_SHOWN),
        };
        let shown: Vec<_> = lines.by_ref().take(in_table.min(most)).collect();
        let left_out = lines.by_ref().take(in_table - shown.len()).count();
        parts.push(match is_of_steps {
            true => steps_table(series, &shown),
            false if left_out > 0 => {
                grid_table(series, &axes, &shown) + "  sweep.csv has the rest.\n"
            }
            false => grid_table(series, &axes, &shown),
        });
    }
    let fair = match varies_seats {
        true => {
            "The number of seats varies, so each win rate is first set against its fair share.\n"
        }
        false => "",
    };
    parts.push(format!(
        "Differences are from the unchanged game on the same seeds, with 95% intervals corrected for {}.\n{fair}{}\n",
        plural(differences, "difference"),
        run.manifest.finding
    ));
    parts.join("\n")
}

fn difference_cells(line: &SheetRow) -> [String; 3] {
    let Some(difference) = line.get_estimate(DIFFERENCE) else { return Default::default() };
    [points(difference.value), interval(difference), line.text("verdict").into()]
}

/// The values of the grid's variant number `index`, as they were typed. The last key changes fastest.
fn values_at(axes: &[Vary], mut index: usize) -> Vec<String> {
    let mut values = Vec::new();
    for axis in axes.iter().rev() {
        values.insert(0, axis.values[index % axis.values.len()].clone());
        index /= axis.values.len();
    }
    values
}

/// The table has a column for each key, just after `variant`.
fn keys(line: &SheetRow, axes: &[Vary]) -> Vec<String> {
    let columns = line.columns().skip_while(|column| *column != "variant").skip(1);
    let key = |(column, axis): (&str, &Vary)| match column.strip_prefix(KEY_PREFIX) {
        Some(key) if key == axis.key => key.to_owned(),
        _ => column.to_owned(),
    };
    columns.zip(axes).map(key).collect()
}

fn grid_table(series: &[RowName], axes: &[Vary], lines: &[SheetRow]) -> String {
    let has_seats = !series[0].is_solo();
    let mut headings = lines.first().map(|line| keys(line, axes)).unwrap_or_default();
    headings.extend(has_seats.then(|| "seat".into()));
    headings.extend([">win rate", ">points", ">interval", "", ">turns", ""].map(String::from));
    let (mut table, mut lines) = (TextTable::new(headings), lines.iter());
    for (place, row) in series.iter().enumerate() {
        for (seat, line) in lines.by_ref().take(row.seats.len()).enumerate() {
            let mut cells = match (seat, place) {
                (0, 0) => vec![UNCHANGED.into(); axes.len()],
                (0, _) => values_at(axes, place - 1),
                _ => vec![String::new(); axes.len()],
            };
            let rate = line.amount("win_rate");
            cells.extend(has_seats.then(|| line.text("seat").into()));
            cells.push(percent(rate));
            cells.extend(difference_cells(line));
            cells.extend([format!("{:.2}", line.amount("mean_turns")), bar(rate, 12)]);
            table.add(cells);
        }
    }
    format!("{}\n{table}", row_title(&series[0]))
}

fn steps_table(series: &[RowName], lines: &[SheetRow]) -> String {
    let seat = if series[0].is_solo() { "" } else { "seat" };
    let mut table = TextTable::new(["step", seat, ">points", ">interval", "", ""]);
    for line in lines {
        let [entry, before, after, seat] =
            ["entry", "before", "after", "seat"].map(|c| line.text(c));
        let mut cells = vec![format!("{entry}: {before} to {after}"), seat.into()];
        cells.extend(difference_cells(line));
        cells.push(if line.flag("stand_in") { "stand-in" } else { "" }.into());
        table.add(cells);
    }
    format!(
        "{}: the largest of {}; sensitivity.csv ranks them all\n{table}",
        row_title(&series[0]),
        plural(series.len() as u64 - 1, "step")
    )
}
