//! Whether games are played one at a time or many in step, and what a game supplies for the latter.

use std::ops::Range;

use super::Scorecard;
use crate::engine::Game;
use crate::engine::lanes::InstructionSet;
use crate::input::{Error, Result};
use crate::policy::{Finish, Strategy};

/// How games are played. No result depends on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Engine {
    /// In lanes where that is possible and faster, and otherwise one at a time.
    #[default]
    Auto,
    /// One at a time.
    Scalar,
    /// Many in step, with the processor's vector instructions. What lanes cannot play is refused.
    Lanes,
}

/// Lanes would be mostly idle with fewer games than this.
const MIN_GAMES_FOR_LANES: u64 = 64;

impl Engine {
    /// The instructions with which to play so many games in lanes, unless they are to be played
    /// one at a time. Portable lanes are slower than that.
    pub(crate) fn instructions(self, games: u64) -> Option<InstructionSet> {
        let widest = InstructionSet::widest();
        let pays = games >= MIN_GAMES_FOR_LANES && !matches!(widest, InstructionSet::Portable);
        (self == Self::Lanes || self == Self::Auto && pays).then_some(widest)
    }

    /// Refuses `what` if lanes were asked for, since `obstacle` keeps it from them.
    pub(crate) fn check_obstacle(self, what: &str, obstacle: &str) -> Result<()> {
        if self != Self::Lanes {
            return Ok(());
        }
        let refusal = Error::refusal(format!("--engine lanes cannot play {what}: {obstacle}"));
        Err(refusal.hint("leave --engine out"))
    }

    /// Which engine plays so many games of a row, and why.
    pub(crate) fn describe(self, obstacle: Option<&str>, games: u64) -> String {
        let reason = match (obstacle, self.instructions(games)) {
            (None, Some(instructions)) => return format!("lanes: {}", instructions.name()),
            (Some(obstacle), _) => obstacle,
            _ if self == Self::Scalar => "as asked",
            _ if games < MIN_GAMES_FOR_LANES => "too few games to fill the lanes",
            _ => "this processor has no vector instructions that would make lanes faster",
        };
        format!("scalar: {reason}")
    }
}

/// A solo game's rules in lanes. Only the built-in games can make one.
pub struct LaneKernel<G: Game> {
    /// Why these rules cannot be played in lanes, if they cannot.
    pub(crate) obstacle: fn(&G) -> Option<&'static str>,
    /// The strategy must be made of files alone.
    pub(crate) open: OpenLanes<G>,
}

type OpenLanes<G> =
    for<'a> fn(&'a G, &'a Strategy<G>, InstructionSet) -> Box<dyn LanePlayer<G> + 'a>;

pub(crate) trait LanePlayer<G: Game> {
    /// Closes the games in any order. After an error, neither it nor `books` is of any more use.
    fn play(&mut self, seed: u64, indices: Range<u64>, books: &mut dyn Bookkeeper<G>)
    -> Result<()>;
}

/// Counts games as they end.
pub(crate) trait Bookkeeper<G: Game> {
    fn card(&mut self) -> &mut Scorecard;

    /// The card must hold this game's totals. They are cleared for the next.
    fn close_game(&mut self, index: u64, finish: Finish<G>);
}
