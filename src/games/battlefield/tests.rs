//! The rulings, case by case, on the line whose points are 0 (china) to 8 (usa).

use super::position::{NOWHERE, Piece};
use super::*;
use crate::engine::{Chance, Node};
use crate::plugin::rules_with;

type Sitting = crate::engine::Sitting<Battlefield>;

const DEAD: u8 = NOWHERE;

/// The start of a round in which china acts first, with soldiers on these points.
fn scene(settings: &[&str], teams: [&[u8]; 2], change: impl Fn(&mut Position)) -> Sitting {
    let sizes = format!("teams.pieces={},{}", teams[0].len(), teams[1].len());
    let game: Battlefield = rules_with(&[&[sizes.as_str()], settings].concat());
    let mut p = game.start();
    for (pieces, points) in p.pieces.iter_mut().zip(teams) {
        pieces.iter_mut().zip(points).for_each(|(piece, &point)| *piece = Piece::soldier(point));
    }
    change(&mut p);
    Sitting::at(game, p)
}

fn flags(points: impl IntoIterator<Item = u8>) -> u64 {
    points.into_iter().map(|point| 1 << point).sum()
}

impl Sitting {
    #[track_caller]
    fn step(&mut self, to: u8) -> &mut Self {
        self.choose(Decision::Move, Choice::Point(to))
    }

    /// A soldier fails its roll and stays.
    #[track_caller]
    fn stay(&mut self) -> &mut Self {
        let point = self.p.piece().point;
        self.roll("1").step(point)
    }

    #[track_caller]
    fn spawn(&mut self, point: u8) -> &mut Self {
        self.choose(Decision::Spawn, Choice::Point(point))
    }

    #[track_caller]
    fn roll_for_tank(&mut self, face: &str) -> &mut Self {
        self.choose(Decision::Spawn, Choice::TankRoll).roll(face)
    }

    fn points(&self) -> [Vec<u8>; 2] {
        [0, 1].map(|team| self.p.points(team).collect())
    }

    fn is_fighting(&self) -> bool {
        matches!(self.waiting, Node::Chance(Chance::Dice(_)))
    }
}

#[test]
fn the_first_example_captures_a_flag_each_in_round_three() {
    let mut game = scene(&[], [&[DEAD; 2]; 2], |_| {});
    game.roll_for_tank("6").spawn(0).spawn(8).spawn(8);
    game.step(1).roll("5").step(1).step(2).roll("2").step(7).roll("3").step(7);
    assert_eq!((game.turns, game.p.team()), (2, 1), "usa acts first in round 2");
    game.stay().roll("4").step(6).step(5).step(1).roll("1").step(3);
    assert_eq!((game.turns, game.p.flags, game.p.tickets), (3, [flags([1]), flags([7])], [20, 20]));
}

#[test]
fn the_second_example_freezes_the_middle_flag_and_then_loses_it() {
    let mut game = scene(&[], [&[DEAD; 2], &[4, DEAD]], |p| {
        (p.flags, p.tickets) = ([flags(1..=4), flags(5..=7)], [20, 19])
    });
    game.spawn(4).spawn(4).roll_for_tank("3");
    assert_eq!((game.p.team(), game.p.number()), (1, 1), "only the piece at the base may move");
    game.roll("2").step(7).roll("1 3").roll("5");
    assert_eq!((game.p.tickets, game.p.flags), ([18, 18], [flags(1..=3), flags(4..=7)]));
}

#[test]
fn a_sprinter_stops_at_an_enemy_and_pins_it() {
    let mut game = scene(&[], [&[3], &[4]], |_| {});
    assert!(game.roll("6").step(4).is_fighting());
}

#[test]
fn with_pass_enemies_only_those_where_it_stops_are_pinned() {
    let mut game = scene(&["rulings.pass_enemies=true"], [&[3], &[4, 5]], |_| {});
    game.roll("6").step(4).step(5).roll("1").step(3);
    assert!(game.is_fighting());
    assert_eq!(game.points(), [vec![5], vec![3, 5]]);
}

#[test]
fn a_piece_that_stays_pins_nobody() {
    let mut game = scene(&[], [&[4], &[4]], |_| {});
    assert_eq!(game.stay().roll("1").step(5).turns, 2);
}

#[test]
fn spawning_at_a_base_freezes_nobody() {
    let mut game = scene(&[], [&[DEAD], &[0]], |_| {});
    assert_eq!(game.spawn(0).roll("1").step(1).stay().points(), [[1], [0]]);
}

#[test]
fn fights_decide_the_game_before_flags_do() {
    let mut game = scene(&[], [&[4], &[4]], |p| (p.tickets, p.flags[0]) = ([1, 1], flags([1])));
    assert_eq!(game.stay().stay().roll("1").roll("2").waiting, Node::Over(Outcome::win_for(1)));
}

#[test]
fn each_losing_its_last_ticket_is_a_draw() {
    let mut game = scene(&[], [&[2, 6], &[2, 6]], |p| p.tickets = [1, 1]);
    game.stay().stay().stay().stay().roll("1").roll("2").roll("6").roll("5");
    assert_eq!(game.waiting, Node::Over(Outcome::Draw));
}

#[test]
fn fewer_flags_cost_one_ticket_a_round_whatever_the_gap() {
    for usa in [flags(5..=7), 0] {
        let mut game = scene(&[], [&[0], &[8]], |p| p.flags = [flags(1..=4), usa]);
        (0..20).for_each(|_| _ = game.stay().stay());
        assert_eq!(
            (game.waiting, game.turns, game.p.tickets),
            (Node::Over(Outcome::win_for(0)), 20, [20, 0])
        );
    }
}

#[test]
fn ties_follow_the_ruling_and_a_contested_flag_is_not_captured() {
    let tied = |ruling: &str| {
        let mut game = scene(&[&format!("rulings.ties={ruling}")], [&[4], &[4]], |_| {});
        game.stay().stay().roll("3").roll("3");
        game
    };
    let (nobody, all, mut again) = (tied("nobody_dies"), tied("all_die"), tied("reroll"));
    assert_eq!((nobody.turns, nobody.p.flags, nobody.p.tickets), (2, [0, 0], [20, 20]));
    assert_eq!((all.turns, all.p.flags, all.p.tickets), (2, [0, 0], [19, 19]));
    again.roll("4").roll("3");
    assert_eq!(
        (again.p.flags, again.p.tickets),
        ([flags([4]), 0], [20, 19]),
        "the winner stood there all round"
    );
}

#[test]
fn a_piece_that_steps_away_and_back_does_not_capture() {
    let mut game = scene(&[], [&[2], &[8]], |_| {});
    assert_eq!(game.roll("6").step(3).step(2).stay().p.flags, [0, 0]);
}

#[test]
fn a_failed_tank_roll_spawns_at_the_base_or_anywhere_by_the_ruling() {
    let failed = |ruling: &str| {
        let mut game =
            scene(&[&format!("rulings.failed_tank_roll={ruling}")], [&[DEAD], &[8]], |p| {
                p.flags[0] = flags([3])
            });
        game.roll_for_tank("5");
        game
    };
    assert_eq!(failed("base").p.pieces[0][0], Piece::soldier(0));
    let mut free = failed("free");
    assert_eq!(free.choices(Decision::Spawn), [Choice::Point(0), Choice::Point(3)]);
    assert_eq!(free.spawn(3).p.pieces[0][0], Piece::soldier(3));
}

#[test]
fn tanks_are_limited_start_at_the_base_take_one_step_and_add_their_bonus() {
    let mut game = scene(&[], [&[DEAD; 3], &[1]], |p| p.flags[0] = flags([3]));
    game.roll_for_tank("6").roll_for_tank("6");
    assert!(!game.choices(Decision::Spawn).contains(&Choice::TankRoll));
    game.spawn(3).step(1).step(0).stay().roll("4").roll("5");
    assert_eq!(game.p.tickets, [20, 18], "4 and 2 beat 5, and usa has fewer flags too");
}

#[test]
fn fights_have_their_known_odds() {
    let cases = [
        ((1, 0), (1, 0), [15.0, 6.0, 36.0]),
        ((1, 1), (1, 0), [26.0, 4.0, 36.0]),
        ((2, 0), (1, 0), [181.0, 15.0, 216.0]),
        ((2, 0), (1, 1), [135.0, 25.0, 216.0]),
        ((3, 0), (2, 2), [3108.0, 780.0, 7776.0]),
    ];
    for (ours, theirs, [wins, ties, all]) in cases {
        for (ruling, expected) in [("reroll", wins / (all - ties)), ("nobody_dies", wins / all)] {
            let setting = format!("rulings.ties={ruling}");
            assert!(
                (rules_with::<Battlefield>(&[&setting]).odds.of(0, ours, theirs) - expected).abs()
                    < 1e-12
            );
        }
        // The rules themselves, over every roll of both sides.
        let mut game = scene(&[], [&[4; 3][..ours.0.into()], &[4; 3][..theirs.0.into()]], |p| {
            p.pieces[0][..ours.1.into()].iter_mut().for_each(|piece| piece.is_tank = true);
            p.pieces[1][..theirs.1.into()].iter_mut().for_each(|piece| piece.is_tank = true);
            (p.phase, p.fights) = (Phase::Fight, 1 << 4);
        });
        let (start, waiting, mut found) = (game.p, game.waiting, [0.0; 2]);
        for (first, of_first) in Chance::Dice(ours.0).outcomes() {
            for (second, of_second) in Chance::Dice(theirs.0).outcomes() {
                (game.p, game.waiting, game.turns) = (start, waiting, 0);
                game.draw(first).draw(second);
                found[0] += f64::from(game.p.tickets[1] < 20) * of_first * of_second;
                found[1] += f64::from(game.p == start) * of_first * of_second;
            }
        }
        assert!(
            (found[0] - wins / all).abs() + (found[1] - ties / all).abs() < 1e-12,
            "{ours:?} {theirs:?}"
        );
    }
}

#[test]
fn distances_follow_the_roads() {
    let game: Battlefield = rules_with(&[
        "map.roads=['china farm mill ridge bridge quarry depot harbour usa', 'farm x depot']",
    ]);
    assert_eq!([1 << 8, flags([4, 6]), 0].map(|goals| game.map.distance(0, goals)), [5, 3, 0]);
}
