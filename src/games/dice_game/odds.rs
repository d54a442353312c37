//! The exact odds of what one turn leaves on the score and the counters.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::position::Position;
use super::rules::DiceGame;
use crate::data::Sheet;
use crate::engine::{Answer, Cancel, Node, Outcomes, step};
use crate::input::{Error, Result, grouped};
use crate::plugin::Odds;
use crate::plugin::position_hooks::NamedPolicy;
use crate::report::{TextTable, bar, percent};

/// A turn that can go round and round is followed until the chance that it still does is below this.
const MIN_CHANCE_IN_PLAY: f64 = 1e-13;
const MAX_BRANCHES: u64 = 30_000_000;
const MAX_POSITIONS_AT_ONCE: usize = 1_000_000;
const VALUES_SHOWN: usize = 12;
const BAR_WIDTH: usize = 30;

/// For each of the game's totals, the chance of each value.
type Distributions = Vec<BTreeMap<i32, f64>>;

pub(super) fn odds_of_turn(
    game: &DiceGame,
    start: &Position,
    policies: &mut [NamedPolicy<DiceGame>],
) -> Result<Odds> {
    let (mut sheet, mut text) = (Sheet::new("turn"), String::new());
    for policy in policies {
        for (total, chances) in game.totals.iter().zip(follow_turn(game, start, policy)?) {
            for (&value, &chance) in &chances {
                sheet
                    .row()
                    .cell("policy", policy.name())
                    .cell("counter", total.name)
                    .cell("value", i64::from(value))
                    .cell("probability", chance);
            }
            let mean: f64 = chances.iter().map(|(&value, chance)| f64::from(value) * chance).sum();
            text += &format!(
                "{}: {} after the turn is {mean:.4} on average\n{}\n",
                policy.name(),
                total.name,
                likeliest(&chances)
            );
        }
    }
    if game.totals.is_empty() {
        return Err(Error::refusal(
            "this game has no score and no counter that outlasts a turn, so there are no odds to give",
        ));
    }
    Ok(Odds::new(text.trim_end().to_owned() + "\n", vec![sheet]))
}

fn likeliest(chances: &BTreeMap<i32, f64>) -> TextTable {
    let mut all: Vec<_> = chances.iter().collect();
    all.sort_by(|a, b| b.1.total_cmp(a.1));
    let (tallest, rest) = (all[0].1, all.split_off(all.len().min(VALUES_SHOWN)));
    all.sort_by_key(|(value, _)| **value);
    let mut table = TextTable::new([">value", ">chance", ""]);
    all.iter().for_each(|(value, chance)| {
        table.add([value.to_string(), percent(**chance), bar(*chance / tallest, BAR_WIDTH)])
    });
    if !rest.is_empty() {
        table.add([
            "others".into(),
            percent(rest.iter().map(|(_, chance)| *chance).sum()),
            String::new(),
        ]);
    }
    table
}

/// Follows every line of play at once, a roll or a choice at a time.
fn follow_turn(
    game: &DiceGame,
    start: &Position,
    policy: &mut NamedPolicy<DiceGame>,
) -> Result<Distributions> {
    let (outcomes, mut ends) = (Outcomes::new(), vec![BTreeMap::new(); game.totals.len()]);
    // A policy may read a counter that the rules have no more use for.
    let unseen =
        game.layout.counters.iter().fold(u64::MAX, |slots, counter| slots & !counter.slot.bit());
    // With no turn left, the game stops as the next would begin.
    let advance = |mut position: Position, answer| {
        let node = step(game, &mut position, &mut game.turn_limit.clone(), answer, |_, _| {});
        game.drop_idle(&mut position, unseen);
        (position, node)
    };
    let (mut waiting, mut branches) = (vec![(advance(*start, None), 1.0)], 0);
    while waiting.iter().map(|(_, chance)| chance).sum::<f64>() > MIN_CHANCE_IN_PLAY {
        let mut places = HashMap::default();
        for ((position, node), chance) in std::mem::take(&mut waiting) {
            let answers: Vec<_> = match node {
                Node::Chance(draw) => outcomes
                    .of(draw)
                    .iter()
                    .map(|&(luck, share)| (Answer::Luck(luck), share))
                    .collect(),
                Node::Decision(seat, decision) => policy
                    .choices(&position, seat, decision)?
                    .into_iter()
                    .map(|(choice, share)| (Answer::Choice(choice), share))
                    .collect(),
                Node::Over(_) => {
                    let seen = game.layout.seen_from(position, start.seat());
                    for (total, chances) in game.totals.iter().zip(&mut ends) {
                        *chances.entry(total.formula.whole(&seen)?).or_default() += chance;
                    }
                    continue;
                }
            };
            branches += answers.len() as u64;
            for (answer, share) in answers {
                let next = advance(position, Some(answer));
                let place = *places.entry(next.0).or_insert(waiting.len());
                waiting.extend((place == waiting.len()).then_some((next, 0.0)));
                waiting[place].1 += chance * share;
            }
            Cancel::check_thread()?;
            if branches > MAX_BRANCHES || waiting.len() > MAX_POSITIONS_AT_ONCE {
                let cause = format!(
                    "this turn has too many lines of play to count: over {}",
                    grouped(branches)
                );
                return Err(Error::refusal(cause).hint("`simulate` gives estimates for any game"));
            }
        }
    }
    Ok(ends)
}
