//! When a game is over, and who has won.

use super::formula::Formula;
use super::layout::Layout;
use super::names::{Scope, Subject};
use super::position::{Detail, MAX_NUMBER, Position, Slot};
use crate::engine::{MAX_SEATS, Outcome, Seats};
use crate::input::{Error, Field, Result, every};
use crate::run::Measures;

const MAX_LEVELS: usize = 20;
pub(super) const SCORE: &str = "score";

/// The turns that are still played once the end has been reached.
#[derive(Clone, Copy)]
enum LastTurns {
    None,
    RestOfRound,
    OneEach,
}

pub(super) struct Ending {
    pub when: Option<Formula>,
    last_turns: LastTurns,
    /// Of all seats together, or 0 if there is no such number.
    pub turns: i32,
    pub score: Option<Formula>,
    pub is_low_best: bool,
    win: Option<Formula>,
    /// From the least to the best.
    levels: Vec<(String, Formula)>,
}

impl Ending {
    /// It gives `score` a meaning in the scope, unless it has one.
    pub fn read<'a>(end: &Field<'a>, scope: &mut Scope<'a>) -> Result<Self> {
        end.with_keys(&["when", "last_turns", "rounds", SCORE, "best", "win", "levels"])?;
        if let Some(score) = end.optional(SCORE).filter(|score| score.text() != Ok(SCORE)) {
            scope.define(&score)?;
        }
        let score = match end.optional(SCORE) {
            Some(score) => Some(scope.formula(&score, Subject::Nothing)?),
            None => scope
                .layout
                .counter(SCORE)
                .map(|_| scope.formula_named(SCORE, Subject::Nothing))
                .transpose()?,
        };
        let (win, seats) =
            (scope.optional_formula(end, "win", Subject::Nothing)?, scope.layout.seats as i32);
        if win.is_none() && seats == 1 {
            return Err(end.refuse("has no `win`, which a game for one needs").hint(
                "if it is played for points, name a score to beat, as in `win = \"score >= 100\"`",
            ));
        }
        if win.is_none() && score.is_none() {
            return Err(end
                .refuse("does not say who wins")
                .hint("give a `score`, or a condition under `win`"));
        }
        let ways = [
            ("none", LastTurns::None),
            ("rest of the round", LastTurns::RestOfRound),
            ("one each", LastTurns::OneEach),
        ];
        Ok(Self {
            when: scope.optional_formula(end, "when", Subject::Nothing)?,
            last_turns: end
                .optional("last_turns")
                .map_or(Ok(LastTurns::None), |way| way.word(&ways))?,
            turns: seats * scope.values.whole_or(end, "rounds", 1..=MAX_NUMBER / seats, 0)?,
            is_low_best: end
                .optional("best")
                .map_or(Ok(false), |best| best.word(&[("highest", false), ("lowest", true)]))?,
            levels: every(
                end.section("levels", MAX_LEVELS)?.iter().map(|level| read_level(level, scope)),
            )?,
            score,
            win,
        })
    }

    pub fn has_countdown(&self) -> bool {
        self.turns > 0 || !matches!(self.last_turns, LastTurns::None)
    }

    /// The slots that decide who wins, and how well.
    pub fn reads(&self) -> u64 {
        let merit = self.win.iter().chain(&self.score).take(1);
        merit
            .chain(self.levels.iter().map(|(_, when)| when))
            .fold(0, |slots, formula| slots | formula.reads)
    }

    /// Counts the turn that has just been played, and says whether it was the last.
    #[inline(always)]
    pub fn is_over(&self, position: &mut Position, seats: usize) -> Result<bool> {
        let left = position[Slot::TURNS_LEFT];
        if left > 0 {
            position[Slot::TURNS_LEFT] -= 1;
        }
        if left == 1 || !self.when.as_ref().map_or(Ok(false), |when| when.holds(position))? {
            return Ok(left == 1);
        }
        let more = match self.last_turns {
            LastTurns::None => 0,
            LastTurns::RestOfRound => seats - 1 - position.seat(),
            LastTurns::OneEach => seats - 1,
        } as i32;
        position[Slot::TURNS_LEFT] = if left > 0 { more.min(left - 1) } else { more };
        Ok(more == 0)
    }

    /// As [`Measured::measures`](crate::Measured::measures) lists them. Levels rise, as `--objective` expects.
    pub fn names(&self, seats: usize) -> Vec<&str> {
        let plain = self.has_plain_win().then_some("win");
        let wins = plain.into_iter().chain(self.levels.iter().map(|(name, _)| name.as_str()));
        [if seats == 1 { "loss" } else { "draw" }].into_iter().chain(wins).collect()
    }

    /// Whether a win can fall short of every level.
    fn has_plain_win(&self) -> bool {
        self.levels.first().is_none_or(|(_, when)| !when.is_always_true())
    }

    /// The last place in [`Ending::names`].
    pub fn best_level(&self) -> usize {
        self.levels.len() + usize::from(self.has_plain_win())
    }

    /// How many levels the first winner is below the best is left in [`Slot::OPTION`].
    #[inline(never)]
    pub fn outcome(&self, position: &mut Position, layout: &Layout) -> Result<Outcome> {
        if position.detail == Detail::Play {
            return Ok(Outcome::Lost);
        }
        let (mut seen, mut merits, seats) = (*position, [0; MAX_SEATS], layout.seats);
        for _ in 0..seats {
            let score = self.score.as_ref().map_or(Ok(0), |score| score.whole(&seen))?;
            merits[seen.seat()] = match &self.win {
                Some(win) => win.holds(&seen)?.into(),
                None if self.is_low_best => -score,
                None => score,
            };
            seen.pass(&layout.own, seats);
        }
        let best = if self.win.is_some() {
            1
        } else {
            merits[..seats].iter().copied().fold(i32::MIN, i32::max)
        };
        let winners: Seats = (0..seats).filter(|&seat| merits[seat] == best).collect();
        let Some(first) = (0..seats).find(|&seat| winners.contains(seat)) else {
            return Ok(if seats == 1 { Outcome::Lost } else { Outcome::Draw });
        };
        if self.win.is_none() && winners.count() as usize == seats {
            return Ok(Outcome::Draw);
        }
        position[Slot::OPTION] = 0;
        for (_, when) in self.levels.iter().rev() {
            if when.holds(&layout.seen_from(seen, first))? {
                break;
            }
            position[Slot::OPTION] += 1;
        }
        Ok(Outcome::Won(winners))
    }
}

fn read_level(level: &Field, scope: &Scope) -> Result<(String, Formula)> {
    let name = level.key_as_name()?;
    let is_taken = Measures::NOT_WON.contains(&name) || ["win", "draw", SCORE].contains(&name);
    if is_taken || scope.layout.counter(name).is_some() {
        return Err(Error::refusal(format!("`{name}` has a meaning already: choose another name"))
            .at(&level.key_place()));
    }
    Ok((name.into(), scope.formula(level, Subject::Nothing)?))
}
