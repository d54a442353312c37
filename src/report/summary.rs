//! What `simulate` prints: win rates, and histograms of difficulties and endings.

use super::layout::{TextTable, bar, interval, percent};
use super::story::player;
use crate::input::{and_list, grouped};
use crate::run::Row;

const WIDE_BAR: usize = 40;

/// This many histograms of endings fit side by side in 100 columns.
const SIDE_BY_SIDE: usize = 4;
const NARROW_BAR: usize = 10;

pub(crate) fn summary_text(rows: &[Row]) -> String {
    let mut parts = vec![win_rates(rows)];
    if rows[0].is_solo() && rows.len() > 1 {
        parts.push(win_rate_bars(rows));
    }
    let by_lineup = rows.chunk_by(|a, b| a.label == b.label && a.difficulty != b.difficulty);
    parts.extend(by_lineup.flat_map(|rows| rows.chunks(SIDE_BY_SIDE)).map(endings));
    parts.join("\n")
}

pub(crate) fn summary_finding(rows: &[Row]) -> String {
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
    if rows.len() <= SIDE_BY_SIDE && rows.iter().all(|row| row.label == first.label) {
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

fn win_rates(rows: &[Row]) -> String {
    let first = &rows[0];
    let (has_difficulty, is_solo) = (!first.difficulty.is_empty(), first.is_solo());
    let means = || first.measures.totals().filter(|_| is_solo).take(2);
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
    let mean_headings = means().map(|(_, metric)| format!(">{}", metric.name));
    let mut table = TextTable::new(keep(headings.map(String::from)).chain(mean_headings));
    let mean = |mean: Option<f64>| format!("{:.2}", mean.unwrap_or_default());
    for Row { difficulty, seats, tally, .. } in rows {
        for (number, seat) in seats.iter().enumerate() {
            let rate = tally.win_rate(number);
            let once = |cell: String| if number == 0 { cell } else { String::new() };
            let cells = keep([
                difficulty.clone(),
                seat.name.clone(),
                seat.policy.clone(),
                percent(rate.value),
                interval(rate),
                once(grouped(tally.draws)),
                once(grouped(tally.cut_off())),
                once(mean(tally.turns.mean())),
            ]);
            table.add(cells.chain(means().map(|(index, _)| mean(tally.metrics[index].mean()))));
        }
    }
    table.to_string()
}

fn win_rate_bars(rows: &[Row]) -> String {
    let differ = |part: fn(&Row) -> &String| rows.iter().any(|row| part(row) != part(&rows[0]));
    let (by_difficulty, by_policy) = (differ(|row| &row.difficulty), differ(|row| &row.label));
    let mut table = TextTable::new(["", ">", ""]);
    for row in rows {
        let name = match (by_difficulty, by_policy) {
            (true, true) => format!("{}, {}", row.label, row.difficulty),
            (true, false) => row.difficulty.clone(),
            (false, _) => row.label.clone(),
        };
        let rate = row.tally.win_rate(0).value;
        table.add([name, percent(rate), bar(rate, WIDE_BAR)]);
    }
    format!("Win rate by {}\n{table}", if by_difficulty { "difficulty" } else { "policy" })
}

/// The endings of one line-up, with a histogram for each row's difficulty.
fn endings(rows: &[Row]) -> String {
    let first = &rows[0];
    let width = if rows.len() == 1 { WIDE_BAR } else { NARROW_BAR };
    let share = |row: &Row, ending: usize| row.tally.rate(row.tally.endings[ending].count as f64);
    let endings = 0..first.measures.endings.len();
    let shares = rows.iter().flat_map(|row| endings.clone().map(|ending| share(row, ending).value));
    let tallest = shares.fold(0.0, f64::max);

    let headings = rows.iter().map(|row| row.difficulty.clone());
    let mut table = TextTable::new([String::new()].into_iter().chain(headings));
    for (ending, name) in first.measures.endings.iter().enumerate() {
        let cells = rows.iter().map(|row| {
            let share = share(row, ending).value;
            format!("{:>7} {}", percent(share), bar(share / tallest, width))
        });
        table.add([name.replace('_', " ")].into_iter().chain(cells));
    }
    let title = if first.is_solo() { "Victory levels" } else { "How games ended" };
    format!("{title}: {}\n{table}", first.label)
}
