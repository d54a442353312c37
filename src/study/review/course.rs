//! The course of one game, as a solved policy sees it.

use crate::engine::{Answer, Cancel, Chance, Dice, Node, Outcome, Point, step};
use crate::input::Result;
use crate::policy::{Finish, Oracle, Player, Scripted, Watcher, first_best};
use crate::run::{Lineup, Measured};
use crate::solve::{Aim, RewardModel};
use crate::study::advice::scoring::{SCORE_UNIT, Scorer};
use crate::study::replay::play_again;

/// A seat's prospects before any luck are worked out over every opening if there are no more than
/// this, and are otherwise the mean over this many.
const OPENINGS: u64 = 400;

/// A choice that was made, with the values of the choices that there were.
pub(crate) struct Appraisal<G: Scripted> {
    pub at: Point<G>,
    /// From 1, as a replay numbers it.
    pub number: usize,
    pub choice: G::Choice,
    pub best_choice: G::Choice,
    pub choices: usize,
    pub chosen: f64,
    pub best: f64,
    pub second: f64,
    pub mean: f64,
    pub worst: f64,
}

pub(crate) struct Course<G: Scripted> {
    /// Those of all seats, at the positions that the solved policy knows.
    pub appraisals: Vec<Appraisal<G>>,
    /// What the game was worth to each seat, in [`SCORE_UNIT`]s.
    pub scores: Vec<i64>,
    pub outcome: Outcome,
    pub turns: u32,
}

/// A seat's result is the sum of these three.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Split {
    /// What the best play is worth before any luck.
    pub expected: f64,
    /// All that was out of the seat's hands, its rivals' mistakes included.
    pub luck: f64,
    /// What its choices gave away, so at most 0.
    pub choices: f64,
}

impl Split {
    pub fn new(result: f64, expected: f64, given_away: f64) -> Self {
        Self { expected, luck: result - expected + given_away, choices: 0.0 - given_away }
    }
}

impl<G: Scripted> Appraisal<G> {
    /// None at a position that the oracle does not know.
    pub fn of(
        game: &G,
        oracle: &dyn Oracle<G>,
        at: Point<G>,
        (number, choice): (usize, G::Choice),
    ) -> Option<Self> {
        let mut choices = Vec::new();
        at.list_choices(game, &mut choices);
        let values = oracle.appraise(game, &at, &choices)?;
        let (best, chosen) =
            (first_best(&values), choices.iter().position(|&other| other == choice)?);
        let others =
            values.iter().enumerate().filter(|&(place, _)| place != best).map(|(_, value)| *value);
        Some(Self {
            at,
            number,
            choice,
            best_choice: choices[best],
            choices: choices.len(),
            chosen: values[chosen],
            best: values[best],
            second: others.reduce(f64::max).unwrap_or(values[best]),
            mean: values.iter().sum::<f64>() / values.len() as f64,
            worst: values.iter().copied().fold(f64::INFINITY, f64::min),
        })
    }

    pub fn cost(&self) -> f64 {
        self.best - self.chosen
    }
}

impl<G: Scripted + Measured> Course<G> {
    /// Of game `index` of `seed`, as a run played it.
    pub fn follow(
        lineup: &Lineup<G>,
        oracle: &dyn Oracle<G>,
        aim: Aim,
        game: (u64, u64),
    ) -> Result<Self> {
        let scorer = Scorer::new(&*lineup.game, aim);
        let mut follower = Follower {
            game: &*lineup.game,
            oracle,
            scorer,
            appraisals: Vec::new(),
            choices: 0,
            turns: 0,
        };
        let finish = play_again(lineup, game, &mut follower)?;
        let scores =
            (0..lineup.game.seats()).map(|seat| follower.scorer.score(&finish, seat)).collect();
        Ok(Self {
            appraisals: follower.appraisals,
            scores,
            outcome: finish.outcome,
            turns: finish.turns,
        })
    }

    /// Of a game that is given by its rolls and choices. The second value is whether it has ended.
    pub fn of_answers(
        game: &G,
        oracle: &dyn Oracle<G>,
        aim: Aim,
        answers: &[Answer<G::Choice>],
    ) -> (Self, bool) {
        let scorer = Scorer::new(game, aim);
        let mut follower =
            Follower { game, oracle, scorer, appraisals: Vec::new(), choices: 0, turns: 0 };
        let (mut state, mut turns) = (game.start(), 0);
        let mut node =
            step(game, &mut state, &mut turns, None, |state, event| follower.event(state, event));
        for &answer in answers {
            if let (Node::Decision(seat, decision), Answer::Choice(choice)) = (node, answer) {
                follower.turn(turns);
                follower.choice(&state, (seat, decision), choice, 0);
            }
            node = step(game, &mut state, &mut turns, Some(answer), |state, event| {
                follower.event(state, event)
            });
        }
        let ending = if let Node::Over(outcome) = node { Some(outcome) } else { None };
        let finish = Finish {
            state,
            outcome: ending.unwrap_or(Outcome::CutOff),
            turns,
            dice: Dice::new(0, 0),
        };
        let scores = (0..game.seats()).map(|seat| follower.scorer.score(&finish, seat)).collect();
        (
            Self { appraisals: follower.appraisals, scores, outcome: finish.outcome, turns },
            ending.is_some(),
        )
    }

    pub fn result(&self, seat: usize) -> f64 {
        self.scores[seat] as f64 * SCORE_UNIT
    }

    pub fn of_seat(&self, seat: usize) -> impl Iterator<Item = &Appraisal<G>> {
        self.appraisals.iter().filter(move |appraisal| appraisal.at.seat == seat)
    }
}

struct Follower<'a, G: Scripted> {
    game: &'a G,
    oracle: &'a dyn Oracle<G>,
    scorer: Scorer<'a, G>,
    appraisals: Vec<Appraisal<G>>,
    choices: usize,
    turns: u32,
}

impl<G: Scripted + Measured> Watcher<G> for Follower<'_, G> {
    fn event(&mut self, state: &G::State, event: G::Event) {
        self.scorer.event(state, event);
    }

    fn choice(
        &mut self,
        state: &G::State,
        (seat, decision): (usize, G::Decision),
        choice: G::Choice,
        _: usize,
    ) {
        self.choices += 1;
        let at = Point { state: *state, turns: self.turns, seat, decision };
        self.appraisals.extend(Appraisal::of(self.game, self.oracle, at, (self.choices, choice)));
    }

    fn turn(&mut self, number: u32) {
        self.turns = number;
    }
}

/// What the best play is worth to a seat before any luck: the mean value of its first decision,
/// when the line-up plays up to that. It is the same for every game and seed.
pub(crate) fn expected<G: Scripted + Measured>(
    lineup: &Lineup<G>,
    oracle: &dyn Oracle<G>,
    aim: Aim,
    own: usize,
) -> Result<f64> {
    let (game, mut total, mut choices) = (&*lineup.game, 0.0, Vec::new());
    if let Some(value) = over_every_opening(game, oracle, aim, own) {
        return Ok(value);
    }
    let mut players: Vec<_> = lineup.seats.iter().map(|seat| Player::new(seat)).collect();
    let mut rewards = RewardModel::new(game, aim);
    for dice in (0..OPENINGS).map(|opening| Dice::new(0, opening)) {
        players
            .iter_mut()
            .enumerate()
            .for_each(|(seat, player)| player.begin_game(dice.stream_for_seat(seat)));
        let (mut state, mut turns, mut answer, mut luck) =
            (game.start(), 0, None, dice.stream_for_seat(game.seats()));
        let value = loop {
            Cancel::check_thread()?;
            let node = step(game, &mut state, &mut turns, answer, |state, event| {
                total += rewards.of_event(state, event)
            });
            answer = Some(match node {
                Node::Over(outcome) if game.seats() == 1 => break rewards.at_end(&state, outcome),
                Node::Over(outcome) => {
                    break f64::from(outcome.worth(own, game.seats())) * SCORE_UNIT;
                }
                Node::Chance(chance) => Answer::Luck(chance.sample(&mut luck)),
                Node::Decision(seat, decision) => {
                    let at = Point { state, turns, seat, decision };
                    at.list_choices(game, &mut choices);
                    if let Some(values) =
                        (seat == own).then(|| oracle.appraise(game, &at, &choices)).flatten()
                    {
                        break values[first_best(&values)];
                    }
                    Answer::Choice(players[seat].choose(game, &state, (seat, decision), turns)?.0)
                }
            });
        };
        total += value;
    }
    Ok(total / OPENINGS as f64)
}

/// None if there are too many, or the seat is not the first to decide in them all.
fn over_every_opening<G: Scripted + Measured>(
    game: &G,
    oracle: &dyn Oracle<G>,
    aim: Aim,
    own: usize,
) -> Option<f64> {
    let (mut open, mut total, mut choices) = (vec![(game.start(), 0, None, 1.0)], 0.0, Vec::new());
    let mut rewards = RewardModel::new(game, aim);
    for _ in 0..OPENINGS {
        let Some((mut state, mut turns, answer, chance)) = open.pop() else { return Some(total) };
        match step(game, &mut state, &mut turns, answer, |state, event| {
            total += chance * rewards.of_event(state, event)
        }) {
            Node::Chance(Chance::Dice(6..)) => return None,
            Node::Chance(draw) => open.extend(
                draw.outcomes()
                    .into_iter()
                    .map(|(luck, own)| (state, turns, Some(Answer::Luck(luck)), chance * own)),
            ),
            Node::Decision(seat, decision) if seat == own => {
                let at = Point { state, turns, seat, decision };
                at.list_choices(game, &mut choices);
                total +=
                    chance * oracle.appraise(game, &at, &choices)?.into_iter().reduce(f64::max)?;
            }
            _ => return None,
        }
    }
    None
}

/// A word for a choice that gives away so much of the chance of winning.
pub(crate) fn grade(cost: f64) -> &'static str {
    match cost {
        ..1e-6 => "best",
        ..0.01 => "good",
        ..0.03 => "doubtful",
        ..0.08 => "mistake",
        _ => "blunder",
    }
}
