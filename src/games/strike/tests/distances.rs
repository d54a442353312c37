use super::*;

type OfAll = fn(&Strike, &Position, &[Choice], &mut [i32]);

const SCENE: &str = "C5,5 J5,7 J8,5 c5,11 j11,5";
const PIECES: [(Arm, usize, usize); 3] =
    [(Arm::Chopper, 5, 5), (Arm::Jeep, 5, 7), (Arm::Jeep, 8, 5)];

fn values(variable: OfAll, phase: Phase, options: &[(Arm, usize, usize)]) -> Vec<i32> {
    let option = |&(arm, x, y)| Choice { arm, square: Square::new(x, y), jumped: 0 };
    let options: Vec<_> = options.iter().map(option).collect();
    let mut values = vec![-1; options.len()];
    variable(&open_field(&[]), &Position { phase, ..position(SCENE, 1) }, &options, &mut values);
    values
}

#[test]
fn cover_counts_each_face_that_brings_some_friend_there() {
    // The chopper has friends at 2 and 3 steps, which every face but the 1 can go.
    assert_eq!(values(Strike::covers, Phase::Piece, &PIECES), [5, 4, 2]);
    // A piece does not cover itself from the square that it leaves.
    assert_eq!(values(Strike::covers, Phase::Move, &[(Arm::Chopper, 4, 5)]), [4]);
}

#[test]
fn targets_are_within_the_longest_roll() {
    assert_eq!(values(Strike::targets, Phase::Piece, &PIECES), [2, 1, 1]);
}

#[test]
fn the_nearest_friend_is_another_piece_of_the_same_arm() {
    assert_eq!(values(Strike::nearest_friends, Phase::Piece, &PIECES), [0, 5, 5]);
}

#[test]
fn every_option_of_a_long_list_gets_its_own_distance() {
    let options: Vec<_> = (0..80_usize).map(|at| (Arm::Jeep, at % 16, at / 16)).collect();
    let to_jeep: OfAll = |game, p, options, steps| game.nearest(options, p.enemy(Arm::Jeep), steps);
    let expected = options.iter().map(|&(_, x, y)| (x.abs_diff(11) + y.abs_diff(5)) as i32);
    assert_eq!(values(to_jeep, Phase::Piece, &options), expected.collect::<Vec<_>>());
}
