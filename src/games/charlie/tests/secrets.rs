use std::hash::BuildHasher;

use super::*;
use crate::engine::{Answer, step};
use crate::plugin::Simulation;
use crate::policy::Player;
use crate::stats::assert_fits;

/// Positions from random games in which players seldom accuse, each with the seat that is asked.
fn positions(game: &Charlie, count: usize) -> Vec<(Position, usize)> {
    let (mut stream, mut found, mut choices) = (Stream::new(5), Vec::new(), Vec::new());
    let (mut p, mut turns, mut answer) = (game.start(), 0, None);
    while found.len() < count {
        answer = match step(game, &mut p, &mut turns, answer, |_, _| {}) {
            Node::Chance(chance) => Some(Answer::Luck(chance.sample(&mut stream))),
            Node::Decision(seat, decision) => {
                found.extend(
                    (decision == Decision::Accuse && stream.pick(10) == 0).then_some((p, seat)),
                );
                game.list_choices(game.view(&p, seat), decision, &mut choices);
                let waits = decision == Decision::Accuse && stream.pick(8) > 0;
                Some(Answer::Choice(
                    choices[if waits { 0 } else { stream.pick(choices.len() as u32) as usize }],
                ))
            }
            Node::Over(_) => {
                (p, turns) = (game.start(), 0);
                None
            }
        };
    }
    found
}

/// By trying every clue for every holder against the cards themselves.
fn chances_by_brute_force(p: &Position, seat: usize) -> [f64; 32] {
    let (round, mut ways) = (&p.round, [0.0; 32]);
    for world in 0..100_000_u32 {
        let clues: [Clue; TRAITS] =
            std::array::from_fn(|holder| Clue((world / 10_u32.pow(holder as u32) % 10) as u8));
        if clues.iter().fold(0, |tokens, clue| tokens | 1 << clue.token()) != 0b11111 {
            continue;
        }
        let fits = |(holder, clue): (usize, &Clue)| {
            let matches = |card: u8| (card >> clue.token() & 1 == 1) == clue.side();
            let is_known = holder == seat || round.public >> holder & 1 == 1;
            (!is_known || *clue == round.clues[holder])
                && members(round.rows[holder]).all(matches)
                && !members(round.discards[holder]).any(matches)
        };
        let spymaster: usize =
            clues.iter().map(|clue| usize::from(clue.side()) << clue.token()).sum();
        ways[spymaster] += f64::from(clues.iter().enumerate().all(fits));
    }
    ways.map(|count| count / ways.iter().sum::<f64>())
}

fn with_every_option(players: u8) -> Charlie {
    table(players, &["options.stasi=true", "options.cafe_adler=true", "target=6"]).game
}

#[test]
fn the_odds_are_exact() {
    for game in (3..=5).map(with_every_option) {
        for (p, seat) in positions(&game, 100) {
            let (view, expected) = (game.view(&p, seat), chances_by_brute_force(&p, seat));
            for card in 0..32_u8 {
                let as_assistant: f64 = (0..32_u8)
                    .filter(|other| (other ^ card).count_ones() == 1)
                    .map(|other| expected[usize::from(other)])
                    .sum();
                assert!((view.spymaster_chance(card) - expected[usize::from(card)]).abs() < 1e-12);
                assert!((view.assistant_chance(card) - as_assistant).abs() < 1e-12);
            }
        }
    }
}

#[test]
fn imagined_worlds_have_those_odds() {
    let (game, mut stream) = (with_every_option(5), Stream::new(1));
    for (p, seat) in positions(&game, 10) {
        let mut counts = [0; 32];
        (0..5000).for_each(|_| {
            counts[usize::from(game.imagine(game.view(&p, seat), &mut stream).round.spymaster())] +=
                1
        });
        assert_fits("spymasters", &counts, &chances_by_brute_force(&p, seat));
    }
}

#[test]
fn a_view_and_what_is_imagined_from_it_are_the_same_in_every_world_that_fits() {
    let (game, hasher, mut changed) =
        (with_every_option(4), foldhash::quality::FixedState::default(), [0; 2]);
    for (p, seat) in positions(&game, 1000) {
        let other = game.imagine(game.view(&p, seat), &mut Stream::new(1));
        game.check(&other).unwrap();
        changed[0] += u32::from(other.round.clues != p.round.clues);
        changed[1] += u32::from(other.places != p.places);
        let [ours, theirs] = [&p, &other]
            .map(|p| game.view(p, seat))
            .map(|view| (hasher.hash_one(view), game.imagine(view, &mut Stream::new(2))));
        assert_eq!(ours, theirs);
    }
    assert!(changed.iter().all(|&count| count > 300), "{changed:?}");
}

#[test]
fn changing_only_what_a_seat_cannot_see_never_changes_the_choice_of_a_search() {
    let settings = [
        "options.stasi=true",
        "options.cafe_adler=true",
        "target=6",
        "rulings.accuse_discards=true",
    ];
    let builder = settings
        .iter()
        .fold(Simulation::<Charlie>::builder(), |builder, setting| builder.set(setting));
    let lineup = builder.policy("mcts:sims=60:caution=0").build().unwrap().lineup;
    let (game, mut chosen) = (&*lineup.game, Vec::new());
    for (p, seat) in positions(game, 40) {
        let mut player = Player::new(&lineup.seats[seat]);
        let mut choose = |p: &Position| {
            player.begin_game(Stream::new(1));
            player.choose(game, p, (seat, Decision::Accuse), p.rounds.into()).unwrap().0
        };
        let choice = choose(&p);
        for seed in 0..3 {
            assert_eq!(choose(&game.imagine(game.view(&p, seat), &mut Stream::new(seed))), choice);
        }
        chosen.extend((!chosen.contains(&choice)).then_some(choice));
    }
    assert!(chosen.len() > 5, "a search that always waits would prove nothing");
}
