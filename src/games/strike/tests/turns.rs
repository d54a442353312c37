use super::*;
use crate::engine::{Chance, Luck, Node};

type Sitting = crate::engine::Sitting<Strike>;

/// Far from the action, so that neither side is beaten from the start.
const RESERVES: &str = "C15,0 J14,0 c15,15 j14,15";
const SOMETIMES_MISSED: &str = "rulings.missed_hit_chance=0.25";

fn scene(settings: &[&str], pieces: &str) -> Sitting {
    Sitting::at(
        open_field(settings),
        Position { phase: Phase::NewTurn, piece: Choice::default(), ..position(pieces, 0) },
    )
}

fn at(arm: Arm, x: usize, y: usize) -> Choice {
    Choice { arm, square: Square::new(x, y), jumped: 0 }
}

impl Sitting {
    #[track_caller]
    fn throw(&mut self, pieces: u32, spaces: u32) -> &mut Self {
        self.draw(Luck::Pick(2 * (pieces - 1))).draw(Luck::Pick(spaces - 1))
    }

    #[track_caller]
    fn go(&mut self, arm: Arm, from: (usize, usize), to: (usize, usize)) -> &mut Self {
        self.choose(Decision::Piece, at(arm, from.0, from.1))
            .choose(Decision::Move, at(arm, to.0, to.1))
    }

    fn left(&self) -> [[u32; 2]; 2] {
        self.p.pieces.map(|arms| arms.map(|pieces| pieces.len()))
    }
}

#[test]
fn light_and_then_dark_place_each_level_on_the_back_row_with_jeeps_on_ground() {
    let mut game =
        Sitting::of(rules_with(&["board=.~. ... ~..", "forces={ choppers = 1, jeeps = 1 }"]));
    for (side, arm, row, columns) in [
        (0, Arm::Chopper, 0, &[0, 1, 2][..]),
        (0, Arm::Jeep, 0, &[1, 2]),
        (1, Arm::Chopper, 2, &[0, 1, 2]),
        (1, Arm::Jeep, 2, &[0, 2]),
    ] {
        let expected: Vec<_> = columns.iter().map(|&column| at(arm, column, row)).collect();
        assert_eq!((game.asked(), game.choices(Decision::Place)), (side, expected));
        game.choose(Decision::Place, at(arm, 2, row));
    }
    assert_eq!((game.turns, game.throw(1, 1).asked()), (1, 0));
}

#[test]
fn each_move_takes_another_piece_and_the_turn_ends_when_none_can_move() {
    let mut game = scene(&[], "C5,5 J9,9 c15,15 j14,15");
    game.throw(3, 1).go(Arm::Chopper, (5, 5), (5, 6));
    assert_eq!(
        (game.p.piece, game.turns),
        (at(Arm::Jeep, 9, 9), 1),
        "the jeep is the only piece left"
    );
    assert_eq!((game.choose(Decision::Move, at(Arm::Jeep, 9, 8)).turns, game.p.side), (2, 1));
}

#[test]
fn a_piece_without_a_full_path_cannot_be_chosen_until_it_is_freed() {
    let mut game = scene(&[], &format!("J0,0 J1,0 j0,1 {RESERVES}"));
    assert!(!game.throw(2, 2).choices(Decision::Piece).contains(&at(Arm::Jeep, 0, 0)));
    assert!(game.go(Arm::Jeep, (1, 0), (3, 0)).choices(Decision::Piece).contains(&at(
        Arm::Jeep,
        0,
        0
    )));
}

#[test]
fn passing_over_a_jeep_does_nothing_and_ending_there_bombs_it() {
    let mut game = scene(&[], &format!("C0,0 j0,1 j0,2 {RESERVES}"));
    game.throw(1, 2).go(Arm::Chopper, (0, 0), (0, 2));
    assert_eq!(
        game.p.squares(1, Arm::Jeep).collect::<Vec<_>>(),
        [Square::new(0, 1), Square::new(14, 15)]
    );
}

#[test]
fn a_missed_hit_lets_the_enemy_strike_before_its_roll_but_a_capture_needs_no_call() {
    for (is_missed, left) in [(false, [[1, 2], [1, 1]]), (true, [[1, 1], [2, 1]])] {
        let mut game = scene(&[SOMETIMES_MISSED], &format!("J0,0 j0,2 c0,2 {RESERVES}"));
        assert_eq!(
            game.throw(1, 2).go(Arm::Jeep, (0, 0), (0, 2)).waiting,
            Node::Chance(Chance::Happens(0.25))
        );
        assert_eq!(
            (game.draw(Luck::Happens(is_missed)).left(), game.p.phase),
            (left, Phase::PiecesDie)
        );
    }
}

#[test]
fn the_opening_hit_can_win_and_that_turn_counts() {
    let mut game = scene(&[SOMETIMES_MISSED], "C0,0 J9,9 j0,1 c15,15");
    game.throw(1, 1).go(Arm::Chopper, (0, 0), (0, 1)).draw(Luck::Happens(true));
    assert_eq!((game.waiting, game.turns), (Node::Over(Outcome::win_for(1)), 2));
}

#[test]
fn destroying_either_arm_wins_at_once() {
    let mut game = scene(&[], "J0,0 C9,9 j0,1 c15,15");
    assert_eq!(
        game.throw(3, 1).go(Arm::Jeep, (0, 0), (0, 1)).waiting,
        Node::Over(Outcome::win_for(0))
    );
}

#[test]
fn even_a_winning_jump_needs_a_full_path() {
    let game = rules_with(&["board=. . .", "forces={ choppers = 1, jeeps = 1 }"]);
    let p = Position {
        phase: Phase::NewTurn,
        piece: Choice::default(),
        ..position("C0,0 J0,0 c0,1 j0,1", 0)
    };
    let mut game = Sitting::at(game, p);
    assert_eq!((game.throw(1, 2).turns, game.left()), (2, [[1, 1]; 2]));
}

#[test]
fn the_turn_limit_cuts_a_game_off() {
    let mut game = scene(&["limits.turns=1"], RESERVES);
    assert_eq!(
        game.throw(1, 1).go(Arm::Jeep, (14, 0), (14, 1)).waiting,
        Node::Over(Outcome::CutOff)
    );
}
