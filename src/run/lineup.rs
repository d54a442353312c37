//! Rules with a strategy in each seat, and the loop that plays and counts their games. This is the
//! only part of a run that is compiled for each game.

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::batched::BatchedTable;
use super::books::{Books, Played};
use super::engine::{Bookkeeper, Engine, LanePlayer};
use super::names::{RowNames, Seat, Variant, label_of};
use super::per_game::RowWriter;
use super::{Measured, Measures, Scorecard, Tally};
use crate::engine::{Dice, Game};
use crate::input::{Error, Result};
use crate::policy::{Player, Scripted, Strategy, Watcher, play_game};

/// Rules, and a strategy in each seat.
pub(crate) struct Lineup<G: Game> {
    pub game: Arc<G>,
    /// Empty in a game that has no difficulties.
    pub difficulty: String,
    pub seats: Vec<Arc<Strategy<G>>>,
}

/// A [`Lineup`] of any game.
pub(crate) trait Playable: Any + Send + Sync {
    fn scorer<'a>(
        &'a self,
        measures: &'a Measures,
        writer: Option<&'a RowWriter>,
        engine: Engine,
    ) -> Box<dyn Scorer + 'a>;

    /// The simulations that its seats have played, if any of them searches.
    fn simulations(&self) -> Option<u64>;
}

/// Plays one line-up's games on one thread, and keeps their tally.
pub(crate) trait Scorer {
    /// An error comes with the index of the earliest game that fails.
    fn play(&mut self, seed: u64, indices: Range<u64>) -> Result<Played, (u64, Error)>;

    fn into_tally(self: Box<Self>) -> Tally;
}

impl<G: Game> Clone for Lineup<G> {
    fn clone(&self) -> Self {
        Self::new(&self.game, &self.difficulty, self.seats.clone())
    }
}

impl<G: Game> Lineup<G> {
    pub fn new(game: &Arc<G>, difficulty: &str, seats: Vec<Arc<Strategy<G>>>) -> Self {
        Self { game: game.clone(), difficulty: difficulty.into(), seats }
    }

    /// See [`RowNames::label`].
    pub fn label(&self) -> String {
        label_of(&self.seats.iter().map(|seat| seat.label.as_str()).collect::<Vec<_>>())
    }

    /// Why it cannot be played in lanes, if it cannot.
    pub fn obstacle_to_lanes(&self) -> Option<&'static str>
    where
        G: Scripted + Measured,
    {
        match G::LANES {
            None => Some("this game has no lanes"),
            Some(_) if !self.seats[0].is_of_files_alone() => Some(
                "lanes play only policy files, and not search, solutions, agents or policies in Rust",
            ),
            Some(kernel) => (kernel.obstacle)(&self.game),
        }
    }

    /// The largest batch that any of its agents takes, if it has any.
    pub fn batch_size(&self) -> Option<usize>
    where
        G: Scripted,
    {
        self.seats.iter().filter_map(|seat| seat.batch_size()).max()
    }

    pub(super) fn names(&self) -> RowNames
    where
        G: Measured,
    {
        let seat = |(seat, strategy): (usize, &Arc<Strategy<G>>)| Seat {
            name: self.game.seat_name(seat),
            policy: strategy.label.clone(),
        };
        RowNames {
            difficulty: self.difficulty.clone(),
            label: self.label(),
            variant: Variant::default(),
            seats: self.seats.iter().enumerate().map(seat).collect(),
            measures: self.game.measures(),
        }
    }
}

impl<G: Scripted + Measured> Playable for Lineup<G> {
    fn scorer<'a>(
        &'a self,
        measures: &'a Measures,
        writer: Option<&'a RowWriter>,
        engine: Engine,
    ) -> Box<dyn Scorer + 'a> {
        Box::new(LineupScorer {
            lineup: self,
            engine: if self.obstacle_to_lanes().is_some() { Engine::Scalar } else { engine },
            players: self.seats.iter().map(|strategy| Player::new(strategy)).collect(),
            lanes: None,
            books: Books::new(&*self.game, measures, writer),
        })
    }

    fn simulations(&self) -> Option<u64> {
        let mut counts: Vec<_> = self.seats.iter().flat_map(|seat| &seat.simulations).collect();
        counts.sort_by_key(|count| Arc::as_ptr(count));
        counts.dedup_by_key(|count| Arc::as_ptr(count));
        counts.iter().map(|count| count.load(Relaxed)).reduce(|sum, count| sum + count)
    }
}

struct LineupScorer<'a, G: Game> {
    lineup: &'a Lineup<G>,
    engine: Engine,
    players: Vec<Player<'a, G>>,
    lanes: Option<Box<dyn LanePlayer<G> + 'a>>,
    books: Books<'a, G>,
}

struct Counting<'a, G> {
    game: &'a G,
    card: &'a mut Scorecard,
}

impl<G: Measured> Watcher<G> for Counting<'_, G> {
    const IS_INLINED: bool = true;

    #[inline(always)]
    fn event(&mut self, state: &G::State, event: G::Event) {
        self.game.count_event(state, event, self.card);
    }
}

impl<G: Scripted + Measured> Scorer for LineupScorer<'_, G> {
    fn play(&mut self, seed: u64, indices: Range<u64>) -> Result<Played, (u64, Error)> {
        self.books.begin_block(&indices);
        if let Some(size @ 2..) = self.lineup.batch_size() {
            let table = BatchedTable { game: &self.lineup.game, seats: &self.lineup.seats, seed };
            table.play(indices, size, &mut self.players, &mut self.books)?;
            return Ok(std::mem::take(&mut self.books.played));
        }
        let in_lanes = self.play_in_lanes(seed, indices.clone());
        // Lanes do not know which game fails first, so after a failure this finds out.
        if !matches!(in_lanes, Some(Ok(()))) {
            indices
                .clone()
                .try_for_each(|index| self.play_one(seed, index).map_err(|error| (index, error)))?;
        }
        in_lanes.transpose().map_err(|error| (indices.start, error))?;
        Ok(std::mem::take(&mut self.books.played))
    }

    fn into_tally(self: Box<Self>) -> Tally {
        let solved: Vec<_> = self.players.iter().map(|player| player.solved_choices).collect();
        let mut tally = self.books.card.tally;
        tally.add_solved_choices(&solved);
        tally
    }
}

impl<G: Scripted + Measured> LineupScorer<'_, G> {
    /// `None` if these games are to be played one at a time.
    fn play_in_lanes(&mut self, seed: u64, indices: Range<u64>) -> Option<Result<()>> {
        let (kernel, lineup) = (G::LANES?, self.lineup);
        let instructions = self.engine.instructions(indices.end - indices.start)?;
        let lanes = self
            .lanes
            .get_or_insert_with(|| (kernel.open)(&lineup.game, &lineup.seats[0], instructions));
        Some(lanes.play(seed, indices, &mut self.books))
    }

    fn play_one(&mut self, seed: u64, index: u64) -> Result<()> {
        let (game, card) = (&*self.lineup.game, &mut self.books.card);
        let (start, dice) = ((game.start(), 0), Dice::new(seed, index));
        let finish = play_game(game, start, dice, &mut self.players, &mut Counting { game, card })?;
        self.books.close_game(index, finish);
        Ok(())
    }
}

#[cfg(test)]
impl<G: Scripted + Measured> Lineup<G> {
    /// Each game's line of `games.csv`, and then all that was counted. With `lanes` the games are
    /// played in those, unless there is an obstacle.
    pub fn transcript(
        &self,
        lanes: Option<crate::engine::lanes::InstructionSet>,
        seed: u64,
        indices: Range<u64>,
    ) -> String {
        let names = self.names();
        let writer = RowWriter::new(&names);
        let lanes = lanes.filter(|_| self.obstacle_to_lanes().is_none());
        let mut scorer = LineupScorer {
            lineup: self,
            engine: if lanes.is_some() { Engine::Lanes } else { Engine::Scalar },
            players: self.seats.iter().map(|strategy| Player::new(strategy)).collect(),
            lanes: lanes
                .zip(G::LANES)
                .map(|(set, kernel)| (kernel.open)(&self.game, &self.seats[0], set)),
            books: Books::new(&*self.game, &names.measures, Some(&writer)),
        };
        let played = scorer.play(seed, indices).unwrap();
        let lines =
            (0..played.outcomes.len()).map(|game| str::from_utf8(played.line(game)).unwrap());
        lines.collect::<String>() + &serde_json::to_string_pretty(&scorer.books.card.tally).unwrap()
    }
}
