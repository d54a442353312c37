//! What `compare` prints of a round robin: ratings, the cross table, and the seats.

use super::standings::Standings;
use super::stored_run::StoredRun;
use crate::data::SheetRow;
use crate::data::columns::{ADVANTAGE, ELO, SHARE};
use crate::input::plural;
use crate::report::layout::{TextTable, interval, percent, points};
use crate::stats::Estimate;
use crate::study::round_robin::has_shutout;

/// A wider cross table would not fit a terminal.
const MAX_COLUMNS: usize = 10;

/// The share of each entrant against each other one, in the order of the ranking.
type Shares = [Vec<Option<f64>>];

pub(super) fn tournament_text(run: StoredRun, standings: &Standings, seats: usize) -> String {
    let lines = |table: &str| -> Vec<SheetRow> {
        run.lines(table).filter(|line| line.text("difficulty") == standings.difficulty).collect()
    };
    let names: Vec<_> = (0..standings.ranking.len()).map(|place| standings.name(place)).collect();
    let mut shares = vec![vec![None; names.len()]; names.len()];
    for line in lines("cross_table") {
        let (policy, opponent) = (line.text("policy"), line.text("opponent"));
        for row in (0..names.len()).filter(|&row| names[row] == policy) {
            for column in (0..names.len()).filter(|&at| at != row && names[at] == opponent) {
                shares[row][column] = line.number("share");
            }
        }
    }
    let mut parts = vec![ratings(standings, &shares), cross_table(&names, &shares, seats)];
    parts.extend(lines("seats").get(..seats).and_then(seat_trial));
    parts.join("\n")
}

fn ratings(standings: &Standings, shares: &Shares) -> String {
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
    for line in &standings.ranking {
        let (Estimate { value, low, high }, share) = (line.interval(ELO), line.interval(SHARE));
        table.add([
            line.text("rank").into(),
            line.text("policy").into(),
            format!("{:+}", value.round() + 0.0),
            format!("{} to {}", low.floor(), high.ceil() + 0.0),
            percent(line.amount("win_rate")),
            percent(line.amount("draw_rate")),
            percent(line.amount("cut_off_rate")),
            percent(share.value),
            interval(share),
        ]);
    }
    let shutout = match has_shutout(shares) {
        true => {
            "  Some policies never took a game from the rest, so that gap in Elo may be far wider.\n"
        }
        false => "",
    };
    format!(
        "Ranking, with seats rotated; Elo and the share split each game that was drawn or cut off\n{table}{shutout}"
    )
}

fn cross_table(names: &[String], shares: &Shares, seats: usize) -> String {
    let columns = names.len().min(MAX_COLUMNS);
    let headings = (1..=columns).map(|rank| format!(">{rank}"));
    let mut table = TextTable::new([">".into(), String::new()].into_iter().chain(headings));
    for (place, name) in names.iter().enumerate() {
        let mut cells = vec![(place + 1).to_string(), name.clone()];
        cells
            .extend(shares[place][..columns].iter().map(|share| share.map_or("-".into(), percent)));
        table.add(cells);
    }
    let title = match seats {
        2 => "Share of each row against each column".into(),
        _ => format!(
            "Share of each row alone at a table of each column; {} is even",
            percent(1.0 / seats as f64)
        ),
    };
    let rest = if columns < names.len() { "  cross_table.csv has every column.\n" } else { "" };
    format!("{title}\n{table}{rest}")
}

fn seat_trial(seats: &[SheetRow]) -> Option<String> {
    let (games, policy) = (seats.first()?.count("games"), seats[0].text("policy"));
    let mut table = TextTable::new(["seat", ">won", ">advantage", ">95% interval"]);
    for line in seats {
        table.add([
            line.text("seat").into(),
            percent(line.amount("wins") / games as f64),
            points(line.amount("share") - 1.0 / seats.len() as f64),
            interval(line.interval(ADVANTAGE)),
        ]);
    }
    Some(format!("Seats, in {} with {policy} in every seat\n{table}", plural(games, "game")))
}
