//! Checks that a policy cannot predict dice and cards from what it is given.

use std::sync::{Arc, Mutex};

use super::luck::MAX_DICE_LISTED;
use super::require::require;
use super::walk::Draw;
use crate::engine::{Answer, Chance, Game, Luck, Node, step};
use crate::input::Result;
use crate::policy::{Ask, Policy};
use crate::stats::MAX_STANDARD_ERRORS;

/// How many requests ahead the forecaster simulates.
const HORIZON: usize = 24;

/// The first outcome of each chance in the forecaster's own simulation.
pub(super) type Forecast = Vec<(Chance, Luck)>;

/// A policy that chooses at random. At each decision it also simulates the game ahead, using only
/// what a policy is given, and records the draws as a forecast.
#[derive(Clone, Default)]
pub(super) struct Forecaster(Arc<Mutex<Vec<Forecast>>>);

impl Forecaster {
    /// The forecasts made since the last call, one for each decision.
    pub fn take_forecasts(&self) -> Vec<Forecast> {
        std::mem::take(&mut self.0.lock().expect("nothing panics while it holds the lock"))
    }
}

impl<G: Game> Policy<G> for Forecaster {
    fn choose(&mut self, ask: Ask<'_, G>) -> Result<G::Choice> {
        let Ask { game, view, choices, stream, mut turns, .. } = ask;
        let chosen = choices[stream.pick(choices.len() as u32) as usize];
        let (mut state, mut answer) = (game.imagine(view, stream), Answer::Choice(chosen));
        let (mut forecast, mut choices) = (Forecast::new(), Vec::new());
        for _ in 0..HORIZON {
            answer = match step(game, &mut state, &mut turns, Some(answer), |_, _| {}) {
                Node::Over(_) => break,
                Node::Chance(chance) => {
                    let luck = chance.sample(stream);
                    if forecast.iter().all(|&(foreseen, _)| foreseen != chance) {
                        forecast.push((chance, luck));
                    }
                    Answer::Luck(luck)
                }
                Node::Decision(seat, decision) => {
                    game.list_choices(game.view(&state, seat), decision, &mut choices);
                    Answer::Choice(choices[stream.pick(choices.len() as u32) as usize])
                }
            };
        }
        self.0.lock().expect("nothing panics while it holds the lock").push(forecast);
        Ok(chosen)
    }
}

/// Counts correct forecasts, and how many would be correct by chance, for each kind of draw.
#[derive(Default)]
pub(super) struct ForecastTally {
    records: [Record; 4],
    outcomes: Vec<(Chance, Vec<(Luck, f64)>)>,
}

#[derive(Clone, Copy, Default)]
struct Record {
    correct: f64,
    expected: f64,
    variance: f64,
}

impl ForecastTally {
    /// Compares each draw with the latest unused forecast for the same chance.
    pub fn add_game(&mut self, draws: &[Draw], forecasts: &[Forecast]) {
        let (mut open, mut read): (Forecast, usize) = (Vec::new(), 0);
        for &Draw { chance, luck, decisions_before } in draws {
            for &(chance, luck) in forecasts.iter().take(decisions_before).skip(read).flatten() {
                open.retain(|&(earlier, _)| earlier != chance);
                open.push((chance, luck));
            }
            read = decisions_before;
            if let Some(index) = open.iter().position(|&(foreseen, _)| foreseen == chance) {
                self.add(chance, open.swap_remove(index).1, luck);
            }
        }
    }

    fn add(&mut self, chance: Chance, foreseen: Luck, drawn: Luck) {
        let sort = match chance {
            Chance::Dice(count) if count > MAX_DICE_LISTED => return,
            Chance::Die => 0,
            Chance::Dice(_) => 1,
            Chance::Pick(_) => 2,
            Chance::Happens(_) => 3,
        };
        let index =
            self.outcomes.iter().position(|(known, _)| *known == chance).unwrap_or_else(|| {
                self.outcomes.push((chance, chance.outcomes()));
                self.outcomes.len() - 1
            });
        let listed = self.outcomes[index].1.iter().find(|&&(luck, _)| luck == foreseen);
        let probability = listed.map_or(0.0, |&(_, probability)| probability);
        let record = &mut self.records[sort];
        record.correct += f64::from(foreseen == drawn);
        record.expected += probability;
        record.variance += probability * (1.0 - probability);
    }

    pub fn check(&self) -> Result<()> {
        self.records.iter().try_for_each(|&Record { correct, expected, variance }| {
            // The 1 allows for counts too small for the normal approximation.
            require(correct <= expected + MAX_STANDARD_ERRORS * variance.sqrt() + 1.0, || {
                format!("a policy foresaw {correct} draws, where chance would give {expected:.0}")
            })
        })
    }
}
