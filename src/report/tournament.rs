//! What `compare` prints of a round robin: ratings, the cross table, and the seats.

use super::layout::{TextTable, interval, percent};
use crate::stats::Estimate;
use crate::study::{Comparison, Tournament};

/// A wider cross table would not fit a terminal.
const MOST_COLUMNS: usize = 10;

pub(super) fn tournament_text(comparison: &Comparison, tournament: &Tournament) -> String {
    [ratings(comparison, tournament), cross_table(comparison, tournament), seats(tournament)]
        .join("\n")
}

fn ratings(comparison: &Comparison, tournament: &Tournament) -> String {
    let mut table =
        TextTable::new([">rank", "policy", ">Elo", ">95% interval", ">share", ">95% interval"]);
    for (rank, standing) in (1..).zip(&comparison.ranking) {
        let Estimate { value, low, high } = tournament.ratings[standing.entrant];
        table.add([
            format!("{rank}"),
            comparison.entrants[standing.entrant].clone(),
            format!("{:+}", value.round() + 0.0),
            format!("{} to {}", low.floor(), high.ceil() + 0.0),
            percent(standing.win_rate.value),
            interval(standing.win_rate),
        ]);
    }
    let shutout = match tournament.has_shutout {
        true => {
            "  Some policies never took a game from the rest, so that gap in Elo may be far wider.\n"
        }
        false => "",
    };
    format!("Ranking, with seats rotated; games drawn or cut off are shared\n{table}{shutout}")
}

fn cross_table(comparison: &Comparison, tournament: &Tournament) -> String {
    let order: Vec<usize> = comparison.ranking.iter().map(|standing| standing.entrant).collect();
    let columns = &order[..order.len().min(MOST_COLUMNS)];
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
    let title = match tournament.seats.len() {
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

fn seats(tournament: &Tournament) -> String {
    let mut table = TextTable::new(["seat", ">share", ">advantage", ">95% interval"]);
    for (seat, share) in &tournament.seats {
        let advantage = tournament.advantage(*share);
        table.add([
            seat,
            &percent(share.value),
            &format!("{:+.2}", advantage.value * 100.0),
            &interval(advantage),
        ]);
    }
    format!("Seats\n{table}")
}
