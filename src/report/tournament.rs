//! What `compare` prints of a round robin: ratings, the cross table, and the seats.

use super::layout::{TextTable, interval, percent, points};
use crate::input::plural;
use crate::stats::Estimate;
use crate::study::{Comparison, SeatTrial, Tournament};

/// A wider cross table would not fit a terminal.
const MAX_COLUMNS: usize = 10;

pub(super) fn tournament_text(comparison: &Comparison, tournament: &Tournament) -> String {
    let parts = [ratings(comparison, tournament), cross_table(comparison, tournament)];
    parts
        .into_iter()
        .chain(tournament.seat_trial.as_ref().map(seats))
        .collect::<Vec<_>>()
        .join("\n")
}

fn ratings(comparison: &Comparison, tournament: &Tournament) -> String {
    let mut table = TextTable::new([
        ">rank",
        "policy",
        ">Elo",
        ">95% interval",
        ">won",
        ">drawn",
        ">cut off",
        ">share",
        ">95% interval",
    ]);
    for standing in &comparison.ranking {
        let Estimate { value, low, high } = tournament.ratings[standing.entrant];
        let share = tournament.shares[standing.entrant];
        table.add([
            standing.rank.to_string(),
            comparison.entrants[standing.entrant].clone(),
            format!("{:+}", value.round() + 0.0),
            format!("{} to {}", low.floor(), high.ceil() + 0.0),
            percent(standing.win_rate.value),
            percent(standing.drawn),
            percent(standing.cut_off),
            percent(share.value),
            interval(share),
        ]);
    }
    let shutout = match tournament.has_shutout {
        true => {
            "  Some policies never took a game from the rest, so that gap in Elo may be far wider.\n"
        }
        false => "",
    };
    format!(
        "Ranking, with seats rotated; Elo and the share split each game that was drawn or cut off\n{table}{shutout}"
    )
}

fn cross_table(comparison: &Comparison, tournament: &Tournament) -> String {
    let order: Vec<usize> = comparison.ranking.iter().map(|standing| standing.entrant).collect();
    let columns = &order[..order.len().min(MAX_COLUMNS)];
    let headings = (1..=columns.len()).map(|rank| format!(">{rank}"));
    let mut table = TextTable::new([">".into(), String::new()].into_iter().chain(headings));
    for (rank, &row) in (1..).zip(&order) {
        let share = |&column: &usize| {
            tournament.cross_table[row][column].map_or("-".into(), |s| percent(s.value))
        };
        table.add(
            [format!("{rank}"), comparison.entrants[row].clone()]
                .into_iter()
                .chain(columns.iter().map(share)),
        );
    }
    let title = match tournament.seats {
        2 => "Share of each row against each column".into(),
        seats => format!(
            "Share of each row alone at a table of each column; {} is even",
            percent(1.0 / seats as f64)
        ),
    };
    let rest =
        if columns.len() < order.len() { "  cross_table.csv has every column.\n" } else { "" };
    format!("{title}\n{table}{rest}")
}

fn seats(trial @ SeatTrial(row): &SeatTrial) -> String {
    let mut table = TextTable::new(["seat", ">won", ">advantage", ">95% interval"]);
    for (number, seat) in row.seats.iter().enumerate() {
        let (advantage, won) = (trial.advantage(number), row.tally.win_rate(number).value);
        table.add([&seat.name, &percent(won), &points(advantage.value), &interval(advantage)]);
    }
    format!(
        "Seats, in {} with {} in every seat\n{table}",
        plural(row.tally.games, "game"),
        row.label
    )
}
