//! Rules with a strategy in each seat, and the loop that plays and counts their games. This is the
//! only part of a run that is compiled for each game.

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::names::{RowNames, Seat, Variant, label_of};
use super::per_game::RowWriter;
use super::{Measured, Measures, Scorecard, Tally};
use crate::engine::{Dice, Game, Outcome};
use crate::input::Result;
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
    fn scorer<'a>(&'a self, measures: &'a Measures) -> Box<dyn Scorer + 'a>;

    /// The simulations that its seats have played, if any of them searches.
    fn simulations(&self) -> Option<u64>;
}

/// Plays one line-up's games on one thread, and keeps their tally.
pub(crate) trait Scorer {
    /// Adds each game's outcome to `played`, and its row of `games.csv` if there is a writer.
    fn play(&mut self, seed: u64, indices: Range<u64>, played: &mut Played) -> Result<()>;

    fn into_tally(self: Box<Self>) -> Tally;
}

/// What a [`Scorer`] tells of single games.
pub(crate) struct Played<'a> {
    pub outcomes: Vec<Outcome>,
    pub writer: Option<&'a RowWriter>,
    pub rows: Vec<u8>,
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
    fn scorer<'a>(&'a self, measures: &'a Measures) -> Box<dyn Scorer + 'a> {
        let players = self.seats.iter().map(|strategy| Player::new(strategy)).collect();
        let card = Scorecard::new(measures, self.seats.len());
        Box::new(LineupScorer { game: &*self.game, measures, players, card })
    }

    fn simulations(&self) -> Option<u64> {
        let mut counts: Vec<_> = self.seats.iter().flat_map(|seat| &seat.simulations).collect();
        counts.sort_by_key(|count| Arc::as_ptr(count));
        counts.dedup_by_key(|count| Arc::as_ptr(count));
        counts.iter().map(|count| count.load(Relaxed)).reduce(|sum, count| sum + count)
    }
}

struct LineupScorer<'a, G: Game> {
    game: &'a G,
    measures: &'a Measures,
    players: Vec<Player<'a, G>>,
    card: Scorecard,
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
    fn play(&mut self, seed: u64, mut indices: Range<u64>, played: &mut Played) -> Result<()> {
        indices.try_for_each(|index| self.play_one(seed, index, played))
    }

    fn into_tally(mut self: Box<Self>) -> Tally {
        let solved: Vec<_> = self.players.iter().map(|player| player.solved_choices).collect();
        self.card.tally.add_solved_choices(&solved);
        self.card.tally
    }
}

impl<G: Scripted + Measured> LineupScorer<'_, G> {
    fn play_one(&mut self, seed: u64, index: u64, played: &mut Played) -> Result<()> {
        let (game, card) = (self.game, &mut self.card);
        card.totals.fill(0);
        let (start, dice) = ((game.start(), 0), Dice::new(seed, index));
        let mut finish =
            play_game(game, start, dice, &mut self.players, &mut Counting { game, card })?;
        let outcome = finish.outcome;
        game.count_end(&finish.state, outcome, &mut finish.dice, card);
        let ending = self.measures.ending_of(game, &finish);

        let tally = &mut card.tally;
        tally.games += 1;
        tally.draws += u64::from(outcome == Outcome::Draw);
        for (seat, wins) in tally.wins.iter_mut().enumerate() {
            *wins += u64::from(outcome.wins(seat));
        }
        tally.endings[ending].count += 1;
        tally.endings[ending].example.get_or_insert(index);
        tally.turns.add(finish.turns.into(), 1);
        for (metric, _) in self.measures.totals() {
            tally.metrics[metric].add(card.totals[metric], 1);
        }
        if let Some(writer) = played.writer {
            let totals = self.measures.totals().map(|(metric, _)| card.totals[metric]);
            writer.write(&mut played.rows, index, ending, (outcome, finish.turns), totals);
        }
        played.outcomes.push(outcome);
        Ok(())
    }
}
