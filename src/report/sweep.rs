//! What `sweep` prints and writes.

use super::layout::{TextTable, bar, interval, percent, points};
use super::sheets::WIN_RATE;
use super::story::player;
use crate::data::Cell;
use crate::data::Sheet;
use crate::data::SheetRow;
use crate::data::free_column;
use crate::input::{and_list, plural};
use crate::run::Row;
use crate::stats::Verdict;
use crate::study::{Point, Series, UNCHANGED, ranks};

pub(crate) const SWEEP_SHEETS: [&str; 2] = ["sweep", "sensitivity"];
/// A column that `sweep.csv` has where the number of seats varies.
pub(super) const FAIR_SHARE: &str = "fair_share";

/// The columns of `sweep.csv` that a key must not be taken for.
const FIXED_COLUMNS: &[&str] = &[
    "difficulty",
    "policy",
    "seat",
    "variant",
    "games",
    "win_rate",
    "win_low",
    "win_high",
    "difference",
    "low",
    "high",
    "verdict",
    "mean_turns",
    "stand_in",
    FAIR_SHARE,
];

const POINTS_SHOWN: usize = 100;
const STEPS_SHOWN: usize = 15;

fn verdict(point: &Point) -> &'static str {
    match point.gap.map(|gap| gap.verdict(None)) {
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
    let varies_seats = all.iter().any(Series::varies_seats);
    for series @ Series { unchanged, points } in all {
        let mut add = |row: &Row, seat: usize, point: Option<&Point>| {
            let line = begin(&mut sweep, unchanged, row, seat).cell("variant", &*row.variant);
            for (place, key) in keys().enumerate() {
                let value = point.map_or("", |point| &point.change.values[place].1);
                line.cell(free_column(key, "key_", FIXED_COLUMNS, &[]), typed(value));
            }
            line.cell("games", row.tally.games).estimate(WIN_RATE, row.tally.win_rate(seat));
            end(line, row, point).cell("stand_in", stand_in);
            if varies_seats {
                line.cell(FAIR_SHARE, row.fair_share());
            }
        };
        (0..unchanged.seats.len()).for_each(|seat| add(unchanged, seat, None));
        points.iter().for_each(|point| add(point.row, point.seat, Some(point)));
        let ranked = series.ranked();
        for (rank, point) in ranks(ranked.iter().map(|point| point.size())).into_iter().zip(ranked)
        {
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
    line.estimate(["difference", "low", "high"], point.and_then(|point| point.difference()))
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
    let fair =
        "The number of seats varies, so each win rate is first set against its fair share.\n";
    let note = note + if all.iter().any(Series::varies_seats) { fair } else { "" };
    tables.chain([note + &sweep_finding(all) + "\n"]).collect::<Vec<_>>().join("\n")
}

fn difference_cells(point: &Point) -> [String; 3] {
    let cells = point
        .difference()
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

/// The points with the lowest and the highest win rate of the first seat, against its fair share.
fn extremes<'a>(points: impl Iterator<Item = &'a Point<'a>>) -> Option<[&'a Point<'a>; 2]> {
    let mut points: Vec<_> = points.filter(|point| point.seat == 0).collect();
    points.sort_by(|a, b| above_fair(a.row).total_cmp(&above_fair(b.row)));
    Some([points.first()?, points.last()?])
}

fn above_fair(row: &Row) -> f64 {
    row.tally.win_rate(0).value - row.fair_share()
}

pub(crate) fn sweep_finding(all: &[Series]) -> String {
    let series @ Series { unchanged, points } = &all[0];
    let rate = |row: &Row| match series.varies_seats() {
        true => format!("{} points", super::points(above_fair(row))),
        false => percent(row.tally.win_rate(0).value),
    };
    let whose = match unchanged.is_solo() {
        true => title(unchanged),
        false => format!("{} ({})", player(&unchanged.seats[0].name), unchanged.seats[0].policy),
    };
    let start = match series.varies_seats() {
        true => {
            format!("Unchanged, {whose} is at {} against a fair share of the wins", rate(unchanged))
        }
        false => format!("Unchanged, {whose} wins {}", rate(unchanged)),
    };
    let range = if is_of_steps(all) {
        let invented = || points.iter().filter(|point| point.seat == 0 && is_stand_in(point));
        let within = extremes(invented()).map(|[least, most]| {
            let steps = plural(invented().count() as u64, "step");
            let (least, most) = (rate(least.row), rate(most.row));
            format!(
                " The {steps} tried in the stand-in data, each alone, gave from {least} to {most}."
            )
        });
        format!(".{} {}", within.unwrap_or_default(), largest_step(series))
    } else {
        match extremes(points.iter())
            .expect("a sweep has a variant")
            .map(|point| format!("{} with {}", rate(point.row), describe(point)))
        {
            [least, most] if least == most => format!(", and {least}."),
            [least, most] => format!("; that runs from {least} to {most}."),
        }
    };
    let rests_on_cut_offs =
        |point: &Point| point.gap.is_some_and(|gap| gap.rests_on_cut_offs(None));
    let doubt = if is_of_steps(all) || points.iter().any(is_clear) {
        ""
    } else if points.iter().any(rests_on_cut_offs) {
        " Games that were cut off leave it open whether any variant differs."
    } else {
        " No variant clearly differs from the unchanged game."
    };
    start + &range + doubt + &order_of_policies(all).unwrap_or_default()
}

fn is_clear(point: &Point) -> bool {
    point.gap.is_some_and(|gap| gap.verdict(None) != Verdict::CannotTell)
}

fn largest_step(series: &Series) -> String {
    let ranked = series.ranked();
    let steps = plural(ranked.len() as u64, "step");
    match ranked.iter().find(|point| is_clear(point)) {
        Some(largest) => format!(
            "Of the {steps} tried, the largest with a clear effect is {} ({} points).",
            describe(largest),
            difference_cells(largest)[0]
        ),
        None => format!("None of the {steps} tried has a clear effect."),
    }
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
    let is_best = |rival: &&&Series| rival.unchanged.tally.wins(0) == best.unchanged.tally.wins(0);
    Some(
        match &rivals.iter().filter(is_best).map(|tied| &tied.unchanged.label).collect::<Vec<_>>()[..]
        {
            [best] => {
                format!(" Of the policies, {best} wins most unchanged, and in {led} of {variants}.")
            }
            tied => format!(" Of the policies, {} win equally often unchanged.", and_list(tied)),
        },
    )
}
