//! For `check`: the steps and choices that some games of random play never come to.

use std::collections::BTreeMap;

use super::events::{Event, Happening};
use super::position::Position;
use super::program::Operation;
use super::rules::DiceGame;
use crate::data::Warning;
use crate::engine::{Answer, Game, Node, Stream, step};

const MAX_GAMES: u64 = 5000;
/// Rolls and choices, over all the games.
const MAX_REQUESTS: u32 = 1_000_000;

pub(super) fn idle_steps(game: &DiceGame) -> Vec<Warning> {
    let mut start = game.start();
    start.is_traced = true;
    let (mut is_reached, mut stream, mut list) =
        (vec![false; game.program.len()], Stream::new(0), Vec::new());
    let mut watch = |_: &Position, Event(happening)| {
        if let Happening::Reached(at) = happening {
            is_reached[usize::from(at)] = true;
        }
    };
    let (mut games, mut state, mut turns, mut answer) = (0, start, 0, None);
    for _ in 0..MAX_REQUESTS {
        answer = match step(game, &mut state, &mut turns, answer, &mut watch) {
            Node::Chance(chance) => Some(Answer::Luck(chance.sample(&mut stream))),
            Node::Decision(_, decision) => {
                Some(Answer::Choice(game.random_choice(&state, decision, &mut stream, &mut list)))
            }
            Node::Over(_) => {
                (games, state, turns) = (games + 1, start, 0);
                if games == MAX_GAMES {
                    break;
                }
                None
            }
        };
    }

    // A step in a table has a mark for each use of the table.
    let mut by_place = BTreeMap::new();
    for (instruction, is_reached) in game.marked_program.iter().zip(is_reached) {
        if let Operation::Mark = instruction.operation {
            by_place
                .entry(instruction.place.span.start)
                .or_insert((&instruction.place, false))
                .1 |= is_reached;
        }
    }
    let idle = by_place.into_values().filter(|(_, is_reached)| !is_reached);
    let warn = |(place, _)| {
        Warning::new(
            "idle_step",
            format!(
                "{place}: this step or choice never came about in random play; can its `when` be met?"
            ),
        )
    };
    idle.map(warn).collect()
}
