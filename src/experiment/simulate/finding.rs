//! The win rates of `simulate` in a sentence.

use crate::input::and_list;
use crate::report::percent;
use crate::report::story::player;
use crate::run::Row;

/// With more difficulties than this, only the lowest and the highest rate are told.
const MAX_RATES_TOLD: usize = 4;

pub(super) fn summary_finding(rows: &[Row]) -> String {
    let cut_off = |row: &Row| row.tally.cut_off() as f64 / row.tally.games as f64;
    let most = rows.iter().map(cut_off).fold(0.0, f64::max);
    let up_to = if rows.len() > 1 { "Up to " } else { "" };
    match most {
        ..0.01 => rates_in_words(rows),
        _ => format!("{} {up_to}{} of the games are cut off.", rates_in_words(rows), percent(most)),
    }
}

fn rates_in_words(rows: &[Row]) -> String {
    let (first, rate) = (&rows[0], |row: &Row| row.tally.win_rate(0).value);
    if !first.is_solo() {
        let seats = first.seats.iter().enumerate().map(|(seat, of)| {
            format!("{} wins {}", player(&of.name), percent(first.tally.win_rate(seat).value))
        });
        let drawn = first.tally.draws as f64 / first.tally.games as f64;
        let draws = (drawn > 0.0).then(|| format!("{} are drawn", percent(drawn)));
        return format!("With {} playing, {}.", first.name(), and_list(seats.chain(draws)));
    }
    if rows.len() <= MAX_RATES_TOLD && rows.iter().all(|row| row.label == first.label) {
        let on = |row: &Row| {
            format!(
                "{} of its games {}",
                percent(rate(row)),
                if row.difficulty.is_empty() {
                    "here".into()
                } else {
                    format!("on {}", row.difficulty)
                }
            )
        };
        let rest =
            rows[1..].iter().map(|row| format!("{} on {}", percent(rate(row)), row.difficulty));
        return format!(
            "The policy {} wins {}.",
            first.label,
            and_list([on(first)].into_iter().chain(rest))
        );
    }
    let mut order: Vec<&Row> = rows.iter().collect();
    order.sort_by(|a, b| rate(a).total_cmp(&rate(b)));
    let [least, most] = [order[0], order[rows.len() - 1]]
        .map(|row| format!("{} for {}", percent(rate(row)), row.name()));
    format!("Win rates run from {least} to {most}.")
}
