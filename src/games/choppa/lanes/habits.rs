//! Games in which the policy keeps to a habit in one zone, played in lanes.

use std::cell::RefCell;

use super::position::Positions;
use super::state::Lanes;
use crate::engine::lanes::{Column, InstructionSet, LANES, Mask, Simd, WithSimd};
use crate::engine::{Outcome, Stream};
use crate::games::choppa::choices::ADD_DIE;
use crate::games::choppa::face::{COMMAND, MARCH, SALVAGE};
use crate::games::choppa::habit::{GuidedGame, Habit, TURNS_OF_FARMING};
use crate::games::choppa::{Choppa, Decision};
use crate::input::Result;
use crate::policy::lanes::{Answers, Decider, FileDecider};
use crate::policy::{Finish, Strategy};
use crate::run::{Bookkeeper, Measured, Scorecard};

/// In place of a zone or a path.
const NONE: u8 = u8::MAX;

/// Plays `games`, and notes in each how it went.
pub(in crate::games::choppa) fn play_guided(
    (game, strategy): (&Choppa, &Strategy<Choppa>),
    (seed, games): (u64, &mut [GuidedGame]),
    instructions: InstructionSet,
) -> Result<()> {
    instructions.dispatch(Job { game, strategy, seed, games })
}

struct Job<'a> {
    game: &'a Choppa,
    strategy: &'a Strategy<Choppa>,
    seed: u64,
    games: &'a mut [GuidedGame],
}

impl WithSimd for Job<'_> {
    type Output = Result<()>;

    fn with_simd<S: Simd>(self, simd: S) -> Result<()> {
        let (count, games, none) =
            (self.games.len() as u64, RefCell::new(self.games), Column::all(simd, NONE));
        let guide = Guide {
            policy: FileDecider::new::<Positions<S>>(self.game, self.strategy, simd),
            games: &games,
            numbers: vec![0; LANES],
            zone: none,
            path: none,
            answers: [none; _],
        };
        let mut books = Outcomes { games: &games, card: Scorecard::new(&self.game.measures(), 1) };
        let index_of = |number: u64| games.borrow()[number as usize].index;
        Lanes::new(self.game, Box::new(guide), simd).play_games(
            self.seed,
            0..count,
            &index_of,
            &mut books,
        )
    }
}

/// Changes the policy's answers where a habit says so, and notes the paths that are taken.
struct Guide<'a, 'g, S> {
    policy: FileDecider<'a, Choppa, S>,
    games: &'a RefCell<&'g mut [GuidedGame]>,
    /// For each lane, its game's place among those.
    numbers: Vec<usize>,
    /// Each lane's habit: where it holds, and its path unless it is farming.
    zone: Column<S>,
    path: Column<S>,
    answers: Answers<S>,
}

impl<'p, S: Simd> Decider<Choppa, Positions<'p, S>> for Guide<'_, '_, S> {
    fn begin_game(&mut self, lane: usize, number: u64, stream: &dyn Fn() -> Stream) {
        self.numbers[lane] = number as usize;
        (self.zone[lane], self.path[lane]) = match self.games.borrow()[number as usize].habit {
            Some((zone, Habit::Path(path))) => (zone, path),
            Some((zone, Habit::Farm)) => (zone, NONE),
            None => (NONE, NONE),
        };
        Decider::<_, Positions<S>>::begin_game(&mut self.policy, lane, number, stream);
    }

    fn decide(&mut self, p: &Positions<'p, S>, decision: Decision, asked: &Mask<S>) -> &Answers<S> {
        if !matches!(decision, Decision::Keep | Decision::Search | Decision::March) {
            return self.policy.decide(p, decision, asked);
        }
        self.answers = *self.policy.decide(p, decision, asked);
        self.zone.simd.run(
            #[inline(always)]
            || {
                let is_there = *asked & p.zone.is(self.zone);
                let farms =
                    is_there & self.path.is(NONE) & p.turns_in_zone.is_at_most(TURNS_OF_FARMING);
                match decision {
                    Decision::Keep => {
                        for (face, kept) in (SALVAGE..=COMMAND).zip(&mut self.answers) {
                            kept.set(
                                farms,
                                if [SALVAGE, COMMAND].contains(&face) { u8::MAX } else { 0 },
                            );
                        }
                    }
                    Decision::Search => self.answers[0].set(farms, ADD_DIE),
                    _ => {
                        let forks =
                            *asked & (p.space + p.hand[MARCH] + self.answers[1]).exceeds(p.fork);
                        for lane in forks.lanes() {
                            self.at_fork(p, lane);
                        }
                    }
                }
            },
        );
        &self.answers
    }

    fn check(&mut self) -> Result<()> {
        Decider::<_, Positions<S>>::check(&mut self.policy)
    }
}

impl<S: Simd> Guide<'_, '_, S> {
    /// A march past the fork takes the habit's path, with as many of the proposed Command dice as fit.
    fn at_fork(&mut self, p: &Positions<S>, lane: usize) {
        let ([path, command, ..], zone) = (&mut self.answers, p.zone[lane]);
        if zone == self.zone[lane] && self.path[lane] != NONE {
            path[lane] = self.path[lane];
            let length = p.game.zones[usize::from(zone)].paths[usize::from(path[lane])].length();
            command[lane] =
                command[lane].min(length.saturating_sub(p.space[lane] + p.hand[MARCH][lane]));
        }
        self.games.borrow_mut()[self.numbers[lane]].paths.push((zone, path[lane]));
    }
}

struct Outcomes<'a, 'g> {
    games: &'a RefCell<&'g mut [GuidedGame]>,
    card: Scorecard,
}

impl Bookkeeper<Choppa> for Outcomes<'_, '_> {
    fn card(&mut self) -> &mut Scorecard {
        &mut self.card
    }

    fn close_game(&mut self, number: u64, finish: Finish<Choppa>) {
        let game = &mut self.games.borrow_mut()[number as usize];
        game.is_won = matches!(finish.outcome, Outcome::Won(_));
        game.zones.extend(Choppa::noted_deal(&finish.state, &self.card));
    }
}
