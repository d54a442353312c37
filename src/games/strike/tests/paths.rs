use std::collections::BTreeSet;

use super::enumerator::{Fate, fates, spot};
use super::*;

const NO_REVISIT: &str = "rulings.path=no_revisit";

/// Each result's square, and how many enemies it destroys.
fn results(settings: &[&str], pieces: &str, spaces: u8) -> Vec<((i32, i32), u32)> {
    let p = position(pieces, spaces);
    let results = open_field(settings).results(&p, p.piece);
    let mut found: Vec<_> = results
        .iter(p.piece.arm)
        .map(|end| (spot(end.square), p.kills(end).iter().sum()))
        .collect();
    found.sort_unstable();
    found
}

#[test]
fn a_lone_piece_reaches_the_known_numbers_of_squares() {
    let counts = |settings: &[&str], piece| {
        [1, 2, 3, 4, 5, 6].map(|spaces| results(settings, piece, spaces).len())
    };
    for (middle, corner) in [("C9,9", "C15,15"), ("J9,9", "J15,0")] {
        assert_eq!(counts(&[], middle), [4, 8, 16, 25, 36, 49]);
        assert_eq!(counts(&[NO_REVISIT], middle), [4, 8, 16, 24, 36, 48]);
        assert_eq!(counts(&[], corner), [2, 3, 6, 9, 12, 16]);
        assert_eq!(counts(&[NO_REVISIT], corner), [2, 3, 6, 8, 12, 15]);
    }
}

#[test]
fn a_chopper_jumps_one_enemy_onto_an_empty_square() {
    assert_eq!(results(&[], "C0,0 c0,1", 1), [((0, 2), 1), ((1, 0), 0)]);
    assert_eq!(results(&[], "C0,0 c0,1 c0,2", 1), [((1, 0), 0)]);
}

#[test]
fn closing_jumps_are_free_optional_and_as_many_as_the_ruling_allows() {
    let with =
        |ruling: &str| results(&[&format!("rulings.closing_jumps={ruling}")], "C0,0 c0,2 c0,4", 1);
    assert_eq!(with("chain"), [((0, 1), 0), ((0, 3), 1), ((0, 5), 2), ((1, 0), 0)]);
    assert_eq!(with("one"), [((0, 1), 0), ((0, 3), 1), ((1, 0), 0)]);
    assert_eq!(with("off"), [((0, 1), 0), ((1, 0), 0)]);
}

#[test]
fn jumping_a_friend_costs_what_the_ruling_says() {
    let squares = |settings: &[&str]| {
        results(settings, "C0,0 C0,1", 2).iter().map(|result| result.0).collect::<Vec<_>>()
    };
    assert_eq!(squares(&[]), [(0, 2), (1, 1), (2, 0)]);
    assert_eq!(squares(&["rulings.own_jump_cost=1"]), [(0, 3), (1, 1), (1, 2), (2, 0)]);
}

#[test]
fn a_jeep_captures_only_with_its_last_step() {
    assert_eq!(
        [1, 2, 3].map(|spaces| results(&[], "J0,0 J1,0 j0,1", spaces)),
        [vec![((0, 1), 1)], vec![], vec![]]
    );
    let captures = |spaces| results(&[], "J3,4 j3,6", spaces).contains(&((3, 6), 1));
    assert_eq!([1, 2, 3, 4, 5, 6].map(captures), [false, false, false, true, false, true]);
}

#[test]
fn one_move_can_destroy_a_jeep_and_a_chopper() {
    assert!(results(&[], "J0,0 j0,2 c0,2", 2).contains(&((0, 2), 2)));
    assert!(results(&[], "C0,0 c0,1 j0,2", 1).contains(&((0, 2), 2)));
}

/// A random board, with pieces crowded round a random square.
fn random_scene(rulings: &[String], stream: &mut Stream) -> (Strike, Position) {
    let (width, height) = (2 + stream.pick(15) as usize, 2 + stream.pick(15) as usize);
    let mut cell = |row| {
        if row % (height - 1) == 0 { '.' } else { b"......~^"[stream.pick(8) as usize].into() }
    };
    let rows: Vec<String> =
        (0..height).map(|row| (0..width).map(|_| cell(row)).collect()).collect();
    let settings =
        [format!("board={}", rows.join(" ")), "forces={ choppers = 1, jeeps = 1 }".into()];
    let game: Strike =
        rules_with(&settings.iter().chain(rulings).map(String::as_str).collect::<Vec<_>>());

    let mut p =
        Position { side: stream.pick(2) as u8, spaces: stream.die(), ..Position::default() };
    let (centre, spread) = (
        Square::new(stream.pick(width as u32) as usize, stream.pick(height as u32) as usize),
        2 + stream.pick(8) as usize,
    );
    for (side, arm) in [0, 1].into_iter().flat_map(|side| [(side, 0), (side, 1)]) {
        for _ in 0..stream.die() + 1 {
            let free = game.levels[arm]
                - p.pieces[0][arm]
                - p.pieces[1][arm]
                - p.pieces[1 - side][1 - arm];
            let near: Vec<Square> =
                free.squares().filter(|square| square.distance(centre) <= spread).collect();
            p.pieces[side][arm] |= near
                .get(stream.pick(near.len().max(1) as u32) as usize)
                .copied()
                .into_iter()
                .collect();
        }
    }
    (game, p)
}

fn fate(p: &Position, result: Choice) -> Fate {
    let there = Arm::BOTH
        .into_iter()
        .filter(|&arm| p.enemy(arm).contains(result.square))
        .map(|arm| (arm as usize, result.square));
    let destroyed: BTreeSet<_> = there
        .chain(p.jumped_by(result).squares().map(|square| (0, square)))
        .map(|(level, square)| (level, spot(square)))
        .collect();
    assert_eq!(destroyed.len() as u32, p.kills(result).iter().sum::<u32>());
    (spot(result.square), destroyed)
}

#[test]
fn bitboards_agree_with_the_enumerator_under_every_switch() {
    let (mut stream, mut most_kills, mut stuck, mut dangers) =
        (Stream::new(1), 0, 0, BTreeSet::new());
    for scene in 0..360 {
        let rulings = [
            format!("rulings.closing_jumps={}", ["chain", "one", "off"][scene % 3]),
            format!("rulings.own_jump_cost={}", 1 + scene / 3 % 2),
            format!("rulings.path={}", ["no_reversal", "no_revisit"][scene / 6 % 2]),
        ];
        let (game, p) = random_scene(&rulings, &mut stream);
        let pieces = |p: &Position| {
            Arm::BOTH
                .map(|arm| {
                    p.own(arm).squares().map(move |square| Choice { arm, square, jumped: 0 })
                })
                .into_iter()
                .flatten()
        };
        let theirs = Position { side: 1 - p.side, ..p };
        let victims = |spaces| {
            pieces(&theirs)
                .flat_map(|piece| fates(&game, &theirs, piece, spaces))
                .flat_map(|(_, destroyed)| destroyed)
                .collect()
        };
        let victims: [BTreeSet<_>; 6] = [1, 2, 3, 4, 5, 6].map(victims);
        for piece in pieces(&p) {
            let mut fast: Vec<Fate> =
                game.results(&p, piece).iter(piece.arm).map(|result| fate(&p, result)).collect();
            fast.sort();
            assert!(
                fast.iter().eq(&fates(&game, &p, piece, p.spaces)),
                "{piece:?} in {p:?} under {game:?}"
            );
            assert_eq!(game.movable(&p, piece.arm).contains(piece.square), !fast.is_empty());

            let deadly = victims
                .iter()
                .filter(|all| all.contains(&(piece.arm as usize, spot(piece.square))))
                .count();
            assert_eq!(
                game.deadly_faces_at(&p, piece),
                deadly as i32,
                "{piece:?} in {p:?} under {game:?}"
            );
            dangers.insert(deadly);
            stuck += u32::from(fast.is_empty());
            most_kills =
                fast.iter().map(|(_, destroyed)| destroyed.len()).fold(most_kills, usize::max);
        }
    }
    assert!(
        most_kills >= 5 && stuck >= 100 && dangers.len() == 7,
        "the scenes are too tame to tell"
    );
}

#[test]
fn every_result_has_a_route_that_ends_on_it() {
    let crowds = ["C4,4 C4,5 c5,4 c7,4 c6,5 c3,3 C2,4 c4,7", "J3,4 J4,4 j3,6 j2,3 j5,5"];
    for settings in
        [&[][..], &[NO_REVISIT], &["rulings.own_jump_cost=1", "rulings.closing_jumps=one"]]
    {
        for (pieces, spaces) in
            crowds.iter().flat_map(|pieces| (1..=6).map(move |spaces| (pieces, spaces)))
        {
            let (game, before) = (open_field(settings), position(pieces, spaces));
            let Choice { arm, square: from, .. } = before.piece;
            for end in game.results(&before, before.piece).iter(arm) {
                let mut p = Position { piece: Choice { jumped: 0, ..end }, ..before };
                p.pieces[0][arm as usize] =
                    (p.pieces[0][arm as usize] - Board::of(from)) | Board::of(end.square);
                let route = game.route(&p, from, end.jumped);
                assert_eq!(route.last(), Some(&end.square), "{pieces}, {spaces} spaces");
            }
        }
    }
}

#[test]
fn the_danger_on_many_squares_at_once_is_that_on_each_alone() {
    let (mut stream, mut seen) = (Stream::new(2), BTreeSet::new());
    for scene in 0..3000 {
        let rulings = [
            format!("rulings.closing_jumps={}", ["chain", "one", "off"][scene % 3]),
            format!("rulings.own_jump_cost={}", 1 + scene / 3 % 2),
            format!("dice.spaces={}", ["[1,2,3,4,5,6]", "[2,2,7]", "[1,3]"][scene / 6 % 3]),
        ];
        let (game, mut p) = random_scene(&rulings, &mut stream);
        for pieces in p.pieces.as_flattened_mut().iter_mut().filter(|_| scene % 5 > 1) {
            *pieces = pieces.squares().step_by(3).collect();
        }
        if p.has_won() {
            continue;
        }
        let of_arm =
            |arm| p.own(arm).squares().map(move |square| Choice { arm, square, jumped: 0 });
        let pieces: Vec<_> = Arm::BOTH.into_iter().flat_map(of_arm).collect();
        let moving = pieces.iter().map(|&piece| {
            (
                Position { phase: Phase::Move, piece, ..p },
                game.results(&p, piece).iter(piece.arm).collect(),
            )
        });
        for (p, options) in moving.chain([(p, pieces.clone())]) {
            let (mut together, mut alone) = (vec![0; options.len()], vec![0; options.len()]);
            game.deadly_faces(&p, &options, &mut together);
            options
                .chunks(1)
                .zip(alone.chunks_mut(1))
                .for_each(|(one, faces)| game.deadly_faces(&p, one, faces));
            assert_eq!(together, alone, "{options:?} in {p:?} under {game:?}");
            seen.extend(alone);
        }
    }
    assert_eq!(seen.len(), 7);
}
