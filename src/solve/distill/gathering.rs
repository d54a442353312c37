//! Playing games, and asking the teacher about the decisions that come up.

use std::sync::Arc;

use rayon::prelude::*;

use super::examples::{Examples, FIRST, Grammar, NAMED, RANDOM, Word};
use crate::engine::{Answer, Cancel, Node, Point, Stream, step};
use crate::input::Result;
use crate::policy::{Amounts, Player, Scripted, Strategy, Vocabulary};

/// A round is played in this many parts, whatever the number of threads.
const PARTS: u64 = 8;
/// Each plays whole games until it holds this many numbers, or has asked about this many decisions.
const NUMBERS_IN_PART: usize = 400_000;
const DECISIONS_IN_PART: usize = 25_000;
/// The teacher is asked about this share of the decisions, since those of one game are much alike.
const SHARE_ASKED: f64 = 0.3;
/// An example is sure to be kept if this many times the usual amount is at stake in it.
const STAKE_TO_KEEP: f32 = 2.0;
/// A game with more decisions than this is given up.
const MAX_DECISIONS: usize = 3000;
/// A decision with more combinations of amounts than this is passed over.
const MAX_TABLE: usize = 1 << 14;

pub(super) struct Gatherer<'a, G: Scripted> {
    pub game: &'a G,
    pub vocabulary: &'a Vocabulary<G>,
    pub grammars: &'a [Grammar],
    pub teacher: &'a Strategy<G>,
    /// Empty in a solo game.
    pub opponents: &'a [Arc<Strategy<G>>],
    /// What the odds of winning are multiplied by, for a player who is weaker than the teacher. With
    /// that, a lead which is safe for the teacher is still worth adding to.
    pub handicap: Option<f64>,
}

pub(super) fn grammars<G: Scripted>(vocabulary: &Vocabulary<G>) -> Vec<Grammar> {
    let grammars = vocabulary.decisions.iter().map(|kind| {
        let words = |of_option: bool| {
            let variables = vocabulary
                .variables_of(kind.id)
                .filter(|variable| variable.is_of_option() == of_option);
            let words = variables.map(|variable| {
                let is_whole = variable.range.is_some() && variable.divisor == 1.0;
                let is_count =
                    is_whole && variable.range.as_ref().is_some_and(|range| *range.start() == 0);
                let is_flag = is_whole && variable.range == Some(0..=1);
                Word { name: variable.name, about: variable.about, is_whole, is_count, is_flag }
            });
            words.collect()
        };
        Grammar {
            decision: kind.name,
            about: kind.about,
            amounts: kind.amounts,
            actions: kind.actions.iter().map(|&(name, _)| name).collect(),
            of_position: words(false),
            of_option: words(true),
        }
    });
    grammars.collect()
}

/// Whether to keep an example. One with little at stake is seldom kept, and then counts for those that were not.
fn thin_out(regrets: &mut [f32], (count, total): &mut (f32, f32), stream: &mut Stream) -> bool {
    let stake = regrets.iter().sum::<f32>() / regrets.len().max(1) as f32;
    (*count, *total) = (*count + 1.0, *total + stake);
    if stake <= 0.0 {
        return false;
    }
    let chance = (stake * *count / *total / STAKE_TO_KEEP).min(1.0);
    regrets.iter_mut().for_each(|regret| *regret /= chance * SHARE_ASKED as f32);
    stream.happens(chance.into())
}

impl<G: Scripted> Gatherer<'_, G> {
    /// The examples of each kind of decision, from games that `driver` plays.
    pub fn round(&self, driver: &Strategy<G>, seed: u64) -> Result<Vec<Examples>> {
        let part =
            |part| self.part(driver, Stream::new(seed.wrapping_mul(PARTS).wrapping_add(part)));
        let parts = (0..PARTS).into_par_iter().map(part).collect::<Result<Vec<_>>>()?;
        let games: usize = parts.iter().map(|(games, _)| games).sum();
        let mut all: Vec<_> = self.grammars.iter().map(Examples::new).collect();
        for (_, part) in &parts {
            all.iter_mut().zip(part).for_each(|(all, part)| all.append(part, 1.0 / games as f32));
        }
        Ok(all)
    }

    /// Gives the number of games too.
    fn part(&self, driver: &Strategy<G>, mut stream: Stream) -> Result<(usize, Vec<Examples>)> {
        let (game, mut all) =
            (self.game, self.grammars.iter().map(Examples::new).collect::<Vec<_>>());
        let (mut teacher, mut choices, mut games, mut work) =
            (Player::new(self.teacher), Vec::new(), 0, 0);
        // For each kind of decision, how many were asked about and what was at stake in all.
        let mut stakes = vec![(0.0, 0.0); all.len()];
        let limit =
            if self.teacher.is_slow() { DECISIONS_IN_PART / 100 } else { DECISIONS_IN_PART };
        while work < limit && all.iter().map(Examples::size).sum::<usize>() < NUMBERS_IN_PART {
            let own_seat = games % game.seats();
            let opponent = self.opponents.get(games / game.seats() % self.opponents.len().max(1));
            let mut players =
                [driver, opponent.map_or(driver, |opponent| opponent)].map(Player::new);
            for player in players.iter_mut().chain([&mut teacher]) {
                player.begin_game(Stream::new(stream.pick(u32::MAX).into()));
            }
            let (mut state, mut turns, mut answer, mut decisions) = (game.start(), 0, None, 0);
            while decisions < MAX_DECISIONS {
                Cancel::check_thread()?;
                answer = Some(match step(game, &mut state, &mut turns, answer, |_, _| {}) {
                    Node::Over(_) => break,
                    Node::Chance(chance) => Answer::Luck(chance.sample(&mut stream)),
                    Node::Decision(seat, decision) => {
                        let player = &mut players[usize::from(seat != own_seat)];
                        let chosen = player.choose(game, &state, (seat, decision), turns)?.0;
                        if seat == own_seat && stream.happens(SHARE_ASKED) {
                            let at = Point { state, turns, seat, decision };
                            at.list_choices(game, &mut choices);
                            let mut regrets = self.regrets(&mut teacher, &at, &choices)?;
                            if thin_out(&mut regrets, &mut stakes[decision.into()], &mut stream) {
                                self.note(&at, &choices, &regrets, &mut all[decision.into()]);
                            }
                            work += 1;
                        }
                        decisions += 1;
                        Answer::Choice(chosen)
                    }
                });
            }
            (games, work) = (games + 1, work + 1);
        }
        Ok((games, all))
    }

    /// A teacher that has no values is simply copied: any choice but its own has a regret of 1.
    fn regrets(
        &self,
        teacher: &mut Player<G>,
        at: &Point<G>,
        choices: &[G::Choice],
    ) -> Result<Vec<f32>> {
        let Some(oracle) = self.teacher.sole_oracle() else {
            let own = teacher.choose(self.game, &at.state, (at.seat, at.decision), at.turns)?.0;
            return Ok(choices.iter().map(|choice| f32::from(*choice != own)).collect());
        };
        let mut values = oracle.appraise(self.game, at, choices).unwrap_or_default();
        if let Some(factor) = self.handicap {
            values
                .iter_mut()
                .for_each(|chance| *chance = *chance * factor / (*chance * factor + 1.0 - *chance));
        }
        let best = values.iter().copied().fold(f64::MIN, f64::max);
        Ok(values.iter().map(|value| (best - value) as f32).collect())
    }

    fn note(&self, at: &Point<G>, choices: &[G::Choice], regrets: &[f32], examples: &mut Examples) {
        let (game, view) = (self.game, self.game.view(&at.state, at.seat));
        let kind = &self.vocabulary.decisions[at.decision.into()];
        let worst = regrets.iter().copied().fold(0.0, f32::max);
        let regret = |choice| {
            choices.iter().position(|legal| *legal == choice).map_or(worst, |place| regrets[place])
        };

        let by_amounts =
            |amounts: &[u8]| game.choice_from_amounts(view, at.decision, Amounts::of(amounts));
        let mut amounts = vec![u8::MAX; kind.amounts.len()];
        let caps: Vec<u8> = (0..amounts.len())
            .map(|place| {
                let (most, mut amounts) = (by_amounts(&amounts), amounts.clone());
                let gives_most = |amount: &u8| {
                    amounts[place] = *amount;
                    by_amounts(&amounts) == most
                };
                (0..u8::MAX).find(gives_most).unwrap_or(u8::MAX)
            })
            .collect();
        let cells: usize = caps.iter().map(|&cap| usize::from(cap) + 1).product();
        if cells > MAX_TABLE {
            return;
        }
        examples.tables.push(examples.amount_regrets.len() as u32);
        for mut cell in (0..cells).filter(|_| !caps.is_empty()) {
            for (amount, &cap) in amounts.iter_mut().zip(&caps) {
                (*amount, cell) =
                    ((cell % (usize::from(cap) + 1)) as u8, cell / (usize::from(cap) + 1));
            }
            examples.amount_regrets.push(regret(by_amounts(&amounts)));
        }
        examples.caps.iter_mut().zip(caps).for_each(|(column, cap)| column.push(cap));

        examples.fixed[FIRST].push(regrets[0]);
        examples.fixed[RANDOM].push(regrets.iter().sum::<f32>() / regrets.len() as f32);
        for (column, &(_, action)) in examples.fixed[NAMED..].iter_mut().zip(&kind.actions) {
            column.push(regret(action));
        }

        let variables = |of_option| {
            self.vocabulary
                .variables_of(at.decision)
                .filter(move |variable| variable.is_of_option() == of_option)
        };
        for (variable, column) in variables(false).zip(&mut examples.positions) {
            column.push(variable.value(game, view, None) as f32);
        }
        let is_option = |(choice, _): &(G::Choice, f32)| {
            !examples.option_columns.is_empty()
                && kind.actions.iter().all(|(_, action)| action != choice)
        };
        let (options, regrets): (Vec<_>, Vec<_>) =
            choices.iter().copied().zip(regrets.iter().copied()).filter(is_option).unzip();
        let (first, mut values) = (examples.option_regrets.len() as u32, Vec::new());
        examples.options.push(first..first + options.len() as u32);
        examples.option_regrets.extend(regrets);
        for (variable, column) in variables(true).zip(&mut examples.option_columns) {
            variable.add_values(game, view, &options, &mut values);
            column.extend(values.drain(..).map(|value| value as f32));
        }
    }
}
