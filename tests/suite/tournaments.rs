//! `compare` in games with several seats.

use crate::support::{Desk, Record};

#[test]
fn it_prints_ratings_a_cross_table_and_the_seats() {
    insta::assert_snapshot!(
        Desk::new().ok("compare battlefield -p textbook -p captain -p rusher -n 500")
    );
}

/// The share of the win that a policy which sat alone took in each game of a seed, in all.
fn lone_share(games: &[Record], policy: &str) -> f64 {
    let share = |game: &Record| {
        let seats: Vec<&str> = game.text("policy").split(',').collect();
        let is_alone = seats.iter().filter(|&&seat| seat == policy).count() == 1;
        let winners: Vec<usize> =
            game.text("winners").split(' ').map(|seat| seat.parse().unwrap()).collect();
        f64::from(is_alone && winners.iter().any(|winner| seats[winner - 1] == policy))
            / winners.len() as f64
    };
    games.iter().map(share).sum()
}

#[test]
fn each_of_a_pair_plays_every_seat_alone_and_the_rotation_is_the_sample() {
    const SEEDS: f64 = 3000.0;
    let desk = Desk::new();
    desk.ok("compare charlie -p gambler -p textbook --set players=3 -n 3000 --per-game --out r");
    let games = desk.csv("r/games.csv");
    let lineups: Vec<_> = games[..6]
        .iter()
        .map(|game| game.text("policy").replace("gambler", "g").replace("textbook", "t"))
        .collect();
    assert_eq!(lineups, ["g,t,t", "t,g,t", "t,t,g", "t,g,g", "g,t,g", "g,g,t"]);

    let gaps: Vec<f64> = games
        .chunks(6)
        .map(|seed| (lone_share(seed, "gambler") - lone_share(seed, "textbook")) / 3.0)
        .collect();
    let mean = gaps.iter().sum::<f64>() / SEEDS;
    let error = (gaps.iter().map(|gap| (gap - mean).powi(2)).sum::<f64>() / SEEDS / SEEDS).sqrt();
    let row = &desk.csv("r/comparisons.csv")[0];
    assert!((row.number("difference") - mean).abs() < 1e-9);
    assert!(
        ((row.number("high") - row.number("low")) / (2.0 * 1.959_964 * error) - 1.0).abs() < 0.01
    );
    assert!(
        (desk.csv("r/cross_table.csv")[0].number("share")
            - lone_share(&games, "gambler") / 3.0 / SEEDS)
            .abs()
            < 1e-9
    );
}

#[test]
fn rotation_cancels_the_advantage_of_a_seat_and_reports_it() {
    let desk = Desk::new();
    desk.ok("compare battlefield -p textbook -p textbook -n 5000 --out r");
    let (pair, seats, ranks) =
        (&desk.csv("r/comparisons.csv")[0], desk.csv("r/seats.csv"), desk.csv("r/ranking.csv"));
    assert_eq!(
        (pair.number("difference"), pair.text("verdict"), ranks[0].number("elo")),
        (0.0, "cannot tell", 0.0)
    );
    assert_eq!(seats[1].text("seat"), "usa");
    assert!(
        seats[1].number("advantage_low") > 0.0
            && (seats[1].number("advantage_low")..seats[1].number("advantage_high"))
                .contains(&0.054)
    );
}

#[test]
fn the_gap_in_elo_between_two_players_is_that_of_their_score() {
    let desk = Desk::new();
    desk.ok("compare battlefield -p captain -p textbook -n 5000 --out r");
    let (share, ranks) =
        (desk.csv("r/cross_table.csv")[0].number("share"), desk.csv("r/ranking.csv"));
    let smoothed = (5000.0 * share + 0.5) / 5001.0;
    assert!(
        (ranks[0].number("elo")
            - ranks[1].number("elo")
            - 400.0 * (smoothed / (1.0 - smoothed)).log10())
        .abs()
            < 1e-4
    );
}

#[test]
fn a_shutout_is_flagged() {
    assert!(
        Desk::new().ok("compare strike -p hunter -p random -n 3").contains("never took a game")
    );
}

#[test]
fn results_do_not_depend_on_the_threads_even_with_a_search() {
    let desk = Desk::new();
    for threads in [1, 3] {
        desk.ok(&format!("compare charlie -p mcts:sims=8 -p reader -p random -n 6 --per-game --threads {threads} --out {threads}"));
    }
    for file in desk.list("1").iter().filter(|file| file.ends_with(".csv")) {
        assert_eq!(desk.read(&format!("1/{file}")), desk.read(&format!("3/{file}")), "{file}");
    }
}
