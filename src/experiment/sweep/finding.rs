//! The result of `sweep` in a few sentences.

use crate::input::{and_list, plural};
use crate::report::story::player;
use crate::report::{self, percent};
use crate::run::Row;
use crate::study::sweep::is_of_steps;
use crate::study::{Point, Series};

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
    match row.difficulty.as_str() {
        "" => row.label.clone(),
        difficulty => format!("{} on {difficulty}", row.label),
    }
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

pub(super) fn sweep_finding(all: &[Series]) -> String {
    let series @ Series { unchanged, points } = &all[0];
    let rate = |row: &Row| match series.varies_seats() {
        true => format!("{} points", report::points(above_fair(row))),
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
    let doubt = if is_of_steps(all) || points.iter().any(Point::is_clear) {
        ""
    } else if points.iter().any(rests_on_cut_offs) {
        " Games that were cut off leave it open whether any variant differs."
    } else {
        " No variant clearly differs from the unchanged game."
    };
    start + &range + doubt + &order_of_policies(all).unwrap_or_default()
}

fn largest_step(series: &Series) -> String {
    let ranked = series.ranked();
    let steps = plural(ranked.len() as u64, "step");
    match ranked.iter().find(|point| point.is_clear()) {
        Some(largest) => format!(
            "Of the {steps} tried, the largest with a clear effect is {} ({} points).",
            describe(largest),
            report::points(largest.difference().map_or(0.0, |difference| difference.value))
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
