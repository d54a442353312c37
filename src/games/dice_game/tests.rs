//! The quick ways of playing give the games that the program itself does.

use super::{DiceGame, Position};
use crate::engine::{Answer, Game, Node, Stream, step};
use crate::plugin::{Plugin, Simulation};

/// Every state that a game of random play waits in.
fn random_game(game: &DiceGame, seed: u64, is_traced: bool) -> Vec<(Position, Node<usize>)> {
    let (mut state, mut stream, mut turns) = (game.start(), Stream::new(seed), 0);
    let (mut answer, mut states) = (None, Vec::new());
    state.is_traced = is_traced;
    loop {
        let node = step(game, &mut state, &mut turns, answer, |_, _| {});
        let mut plain = state;
        (plain.is_traced, plain.work) = (false, 0);
        states.push((plain, node));
        answer = Some(match node {
            Node::Over(_) => return states,
            Node::Chance(chance) => Answer::Luck(chance.sample(&mut stream)),
            Node::Decision(_, decision) => {
                Answer::Choice(game.random_choice(&state, decision, &mut stream, &mut Vec::new()))
            }
        });
    }
}

#[test]
fn shortcuts_change_no_game() {
    for (name, text) in DiceGame::DESIGN.examples.unwrap() {
        let simulation = Simulation::<DiceGame>::builder().rules(text).build().unwrap();
        for seed in 0..50 {
            let [quick, plain] =
                [false, true].map(|is_traced| random_game(simulation.game(), seed, is_traced));
            assert!(quick == plain, "{name}, seed {seed}");
        }
    }
}
