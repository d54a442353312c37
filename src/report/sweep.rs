//! What `sweep` prints and writes.

use super::layout::{TextTable, bar, interval, percent, points};
use super::sheets::WIN_RATE;
use super::story::player;
use super::{Cell, Sheet, SheetRow};
use crate::input::plural;
use crate::study::{Point, Row, Series, UNCHANGED, Verdict};

pub(crate) const SWEEP_SHEETS: [&str; 2] = ["sweep", "sensitivity"];
const POINTS_SHOWN: usize = 100;
const STEPS_SHOWN: usize = 15;

fn verdict(point: &Point) -> &'static str {
    match point.difference.map(|difference| Verdict::of(difference, None)) {
        Some(Verdict::FirstIsBetter) => "higher",
        Some(Verdict::SecondIsBetter) => "lower",
        Some(_) => "cannot tell",
        None => "",
    }
}

fn is_of_steps(all: &[Series]) -> bool {
    all[0].points[0].change.stepped.is_some()
}

pub(crate) fn sweep_sheets(all: &[Series], stand_in: bool) -> Vec<Sheet> {
    let [mut sweep, mut steps] = SWEEP_SHEETS.map(Sheet::new);
    let keys =
        || all[0].points[0].change.values.iter().map(|(key, _)| key).filter(|_| !is_of_steps(all));
    for series @ Series { unchanged, points } in all {
        let mut add = |row: &Row, seat: usize, point: Option<&Point>| {
            let line = begin(&mut sweep, unchanged, row, seat).cell("variant", &*row.variant);
            for (place, key) in keys().enumerate() {
                let value = point.map_or("", |point| &point.change.values[place].1);
                line.cell(key, typed(value));
            }
            line.cell("games", row.tally.games).estimate(WIN_RATE, row.tally.win_rate(seat));
            end(line, row, point).cell("stand_in", stand_in);
        };
        (0..unchanged.seats.len()).for_each(|seat| add(unchanged, seat, None));
        points.iter().for_each(|point| add(point.row, point.seat, Some(point)));
        for (rank, point) in (1_u64..).zip(series.ranked()) {
            let (Some(stepped), (key, after)) = (&point.change.stepped, &point.change.values[0])
            else {
                continue;
            };
            let line = begin(&mut steps, unchanged, point.row, point.seat)
                .cell("rank", rank)
                .cell("key", &**key)
                .cell("entry", &*stepped.words);
            line.cell("before", typed(&stepped.before)).cell("after", typed(after));
            end(line.estimate(WIN_RATE, point.win_rate()), point.row, Some(point))
                .cell("stand_in", stepped.is_stand_in);
        }
    }
    vec![sweep, steps]
}

/// A number is written as one, so that a negative one is not marked as text.
fn typed(value: &str) -> Cell {
    value.parse::<f64>().ok().filter(|number| number.is_finite()).map_or(value.into(), Cell::from)
}

fn begin<'a>(sheet: &'a mut Sheet, unchanged: &Row, row: &Row, seat: usize) -> &'a mut SheetRow {
    sheet
        .row()
        .cell("difficulty", &*row.difficulty)
        .cell("policy", &*unchanged.label)
        .cell("seat", &*row.seats[seat].name)
}

fn end<'a>(line: &'a mut SheetRow, row: &Row, point: Option<&Point>) -> &'a mut SheetRow {
    line.estimate(["difference", "low", "high"], point.and_then(|point| point.difference))
        .cell("verdict", point.map_or("", verdict))
        .cell("mean_turns", row.tally.turns.mean())
}

/// What a point changes, in the game's words if it is a step.
fn describe(point: &Point) -> String {
    match &point.change.stepped {
        Some(stepped) => {
            format!("{}: {} to {}", stepped.words, stepped.before, point.change.values[0].1)
        }
        None => point.change.name(),
    }
}

fn title(row: &Row) -> String {
    row.name().replace(&format!(" with {UNCHANGED}"), "")
}

pub(crate) fn sweep_text(all: &[Series]) -> String {
    let family =
        plural(all.iter().map(|series| series.points.len() as u64).sum::<u64>(), "difference");
    let tables = all
        .iter()
        .map(|series| if is_of_steps(all) { steps_table(series) } else { grid_table(series) });
    let note = format!(
        "Differences are from the unchanged game on the same seeds, with 95% intervals corrected for {family}.\n"
    );
    tables.chain([note + &sweep_finding(all) + "\n"]).collect::<Vec<_>>().join("\n")
}

fn difference_cells(point: &Point) -> [String; 3] {
    let cells = point
        .difference
        .map(|difference| [points(difference.value), interval(difference), verdict(point).into()]);
    cells.unwrap_or_default()
}

fn grid_table(Series { unchanged, points }: &Series) -> String {
    let keys = || points[0].change.values.iter().map(|(key, _)| key.clone());
    let seat = |name: &str| (!unchanged.is_solo()).then(|| name.to_owned());
    let headings = [">win rate", ">points", ">interval", "", ">turns", ""].map(String::from);
    let mut table = TextTable::new(keys().chain(seat("seat")).chain(headings));
    let mut add = |values: Vec<String>, row: &Row, number: usize, difference: [String; 3]| {
        let (rate, turns) = (
            row.tally.win_rate(number).value,
            format!("{:.2}", row.tally.turns.mean().unwrap_or_default()),
        );
        let values =
            values.into_iter().map(|value| if number == 0 { value } else { String::new() });
        table.add(
            values
                .chain(seat(&row.seats[number].name))
                .chain([percent(rate)])
                .chain(difference)
                .chain([turns, bar(rate, 12)]),
        );
    };
    (0..unchanged.seats.len()).for_each(|seat| {
        add(keys().map(|_| UNCHANGED.into()).collect(), unchanged, seat, Default::default())
    });
    for point in points.iter().take(POINTS_SHOWN) {
        add(
            point.change.values.iter().map(|(_, value)| value.clone()).collect(),
            point.row,
            point.seat,
            difference_cells(point),
        );
    }
    let rest = if points.len() > POINTS_SHOWN { "  sweep.csv has the rest.\n" } else { "" };
    format!("{}\n{table}{rest}", title(unchanged))
}

fn steps_table(series: &Series) -> String {
    let (unchanged, ranked) = (series.unchanged, series.ranked());
    let mut table = TextTable::new([
        "step",
        if unchanged.is_solo() { "" } else { "seat" },
        ">points",
        ">interval",
        "",
        "",
    ]);
    for point in ranked.iter().take(STEPS_SHOWN) {
        let stand_in = if is_stand_in(point) { "stand-in" } else { "" };
        table.add(
            [describe(point), point.row.seats[point.seat].name.clone()]
                .into_iter()
                .chain(difference_cells(point))
                .chain([stand_in.into()]),
        );
    }
    format!(
        "{}: the largest of {}; sensitivity.csv ranks them all\n{table}",
        title(unchanged),
        plural(ranked.len() as u64, "step")
    )
}

fn is_stand_in(point: &Point) -> bool {
    point.change.stepped.as_ref().is_some_and(|stepped| stepped.is_stand_in)
}

/// The points with the lowest and the highest win rate of the first seat.
fn extremes<'a>(points: impl Iterator<Item = &'a Point<'a>>) -> Option<[&'a Point<'a>; 2]> {
    let mut points: Vec<_> = points.filter(|point| point.seat == 0).collect();
    points.sort_by(|a, b| a.win_rate().value.total_cmp(&b.win_rate().value));
    Some([points.first()?, points.last()?])
}

pub(crate) fn sweep_finding(all: &[Series]) -> String {
    let series @ Series { unchanged, points } = &all[0];
    let (rate, first_seat) =
        (|point: &Point| percent(point.win_rate().value), player(&unchanged.seats[0].name));
    let whose = if unchanged.is_solo() {
        title(unchanged)
    } else {
        format!("{first_seat} ({})", unchanged.seats[0].policy)
    };
    let start = format!("Unchanged, {whose} wins {}", percent(unchanged.tally.win_rate(0).value));
    let range = if is_of_steps(all) {
        let largest = series.ranked()[0];
        let within =
            extremes(points.iter().filter(|point| is_stand_in(point))).map(|[least, most]| {
                format!(
                    " One step in the stand-in data leaves that between {} and {}.",
                    rate(least),
                    rate(most)
                )
            });
        format!(
            ".{} The largest step is {} ({} points).",
            within.unwrap_or_default(),
            describe(largest),
            difference_cells(largest)[0]
        )
    } else {
        match extremes(points.iter())
            .expect("a sweep has a variant")
            .map(|point| format!("{} with {}", rate(point), describe(point)))
        {
            [least, most] if least == most => format!(", and {least}."),
            [least, most] => format!("; that runs from {least} to {most}."),
        }
    };
    start + &range + &order_of_policies(all).unwrap_or_default()
}

/// Whether the best policy at the first difficulty stays the best.
fn order_of_policies(all: &[Series]) -> Option<String> {
    let rivals: Vec<&Series> = all
        .iter()
        .filter(|series| {
            series.unchanged.is_solo() && series.unchanged.difficulty == all[0].unchanged.difficulty
        })
        .collect();
    let best = rivals
        .iter()
        .filter(|_| rivals.len() > 1)
        .max_by(|a, b| a.unchanged.tally.wins(0).total_cmp(&b.unchanged.tally.wins(0)))?;
    let leads = |(place, point): &(usize, &Point)| {
        rivals.iter().all(|rival| rival.points[*place].row.tally.wins(0) <= point.row.tally.wins(0))
    };
    let (led, variants) = (
        best.points.iter().enumerate().filter(leads).count(),
        plural(best.points.len() as u64, "variant"),
    );
    Some(format!(
        " Of the policies, {} wins most unchanged, and in {led} of {variants}.",
        best.unchanged.label
    ))
}
