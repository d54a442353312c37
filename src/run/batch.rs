//! One thread's work: a range of game indices, played by every line-up of a group.

use std::ops::Range;

use super::per_game::RowWriter;
use super::{Group, GroupTally, Lineup, Measured, Measures, Scorecard, Scoring, SeatIn, Tally};
use crate::engine::{Dice, Game, Outcome};
use crate::input::Result;
use crate::policy::{Player, Scripted, Watcher, play_game};

/// A line-up plays this many games in a row, which keeps its tables in the cache.
const GAMES_IN_BLOCK: usize = 512;

pub(super) struct Batch {
    pub tally: GroupTally,
    /// Pieces of `games.csv`, in order.
    pub rows: Vec<Vec<u8>>,
}

impl Batch {
    pub fn followed_by(mut self, mut later: Self) -> Self {
        self.tally.merge(&later.tally);
        self.rows.append(&mut later.rows);
        self
    }
}

/// What is the same for all of a group's batches.
pub(super) struct Job<'a, G: Game> {
    group: &'a Group<G>,
    seed: u64,
    layouts: Vec<(Measures, Option<RowWriter>)>,
}

impl<'a, G: Scripted + Measured> Job<'a, G> {
    pub fn new(group: &'a Group<G>, seed: u64, per_game: bool) -> Self {
        let layout =
            |lineup: &Lineup<G>| (lineup.game.measures(), per_game.then(|| RowWriter::new(lineup)));
        Self { group, seed, layouts: group.lineups.iter().map(layout).collect() }
    }

    pub fn play(&self, indices: Range<u64>) -> Result<Batch> {
        let tables = self.group.lineups.iter().zip(&self.layouts);
        let mut tables: Vec<Scorer<G>> =
            tables.map(|(lineup, (measures, rows))| Scorer::new(lineup, measures, rows)).collect();
        let (mut moments, mut rows) = (GroupTally::blank_moments(self.group), Vec::new());
        let mut scores = vec![0; self.group.scores.len()];
        let block_size = if self.layouts[0].1.is_some() { 1 } else { GAMES_IN_BLOCK };
        for first in indices.clone().step_by(block_size) {
            let (mut end, mut fault) = (indices.end.min(first + block_size as u64), None);
            for table in &mut tables {
                // Later line-ups stop short of a fault, so that the one reported is the earliest game's.
                if let Err(error) = table.play_block(self.seed, first..end, &mut rows) {
                    (end, fault) = (first + table.outcomes.len() as u64, Some(error));
                }
            }
            fault.map_or(Ok(()), Err)?;
            for game in 0..(end - first) as usize {
                let worth =
                    |&SeatIn { lineup, seat }: &SeatIn| match (self.group.scoring, &tables[lineup])
                    {
                        (Scoring::Shares, table) => {
                            table.outcomes[game].worth(seat, table.players.len())
                        }
                        (Scoring::WinsAgainstFirst, table) => table.outcomes[game].wins(seat),
                    };
                for (score, seats) in scores.iter_mut().zip(&self.group.scores) {
                    *score = seats.iter().map(worth).sum();
                }
                moments.add(&scores);
            }
        }
        let lineups = tables.into_iter().map(Scorer::into_tally).collect();
        Ok(Batch { tally: GroupTally { lineups, moments }, rows: vec![rows] })
    }
}

/// Plays one line-up's games and keeps their tally.
struct Scorer<'a, G: Game> {
    lineup: &'a Lineup<G>,
    measures: &'a Measures,
    row_writer: &'a Option<RowWriter>,
    players: Vec<Player<'a, G>>,
    card: Scorecard,
    /// Of the games of the last block.
    outcomes: Vec<Outcome>,
}

struct Counting<'a, G> {
    game: &'a G,
    card: &'a mut Scorecard,
}

impl<G: Measured> Watcher<G> for Counting<'_, G> {
    #[inline(always)]
    fn event(&mut self, state: &G::State, event: G::Event) {
        self.game.count_event(state, event, self.card);
    }
}

impl<'a, G: Scripted + Measured> Scorer<'a, G> {
    fn new(
        lineup: &'a Lineup<G>,
        measures: &'a Measures,
        row_writer: &'a Option<RowWriter>,
    ) -> Self {
        let players = lineup.seats.iter().map(|strategy| Player::new(strategy)).collect();
        let card = Scorecard::new(measures, lineup.seats.len());
        Self { lineup, measures, row_writer, players, card, outcomes: Vec::new() }
    }

    fn into_tally(mut self) -> Tally {
        let solved: Vec<_> = self.players.iter().map(|player| player.solved_choices).collect();
        self.card.tally.add_solved_choices(&solved);
        self.card.tally
    }

    fn play_block(&mut self, seed: u64, mut indices: Range<u64>, rows: &mut Vec<u8>) -> Result<()> {
        self.outcomes.clear();
        indices.try_for_each(|index| self.play(seed, index, rows))
    }

    fn play(&mut self, seed: u64, index: u64, rows: &mut Vec<u8>) -> Result<()> {
        let (game, card) = (&*self.lineup.game, &mut self.card);
        card.totals.fill(0);
        let (start, dice) = ((game.start(), 0), Dice::new(seed, index));
        let played = play_game(game, start, dice, &mut self.players, &mut Counting { game, card });
        let mut finish = played.map_err(|error| {
            let Lineup { difficulty, variant, .. } = self.lineup;
            let row = format!("{} {difficulty} {}", self.lineup.label(), variant.name);
            error.note(format!("in game {index} of {}", row.trim_end()))
        })?;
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
        if let Some(writer) = self.row_writer {
            let totals = self.measures.totals().map(|(metric, _)| card.totals[metric]);
            writer.write(rows, index, ending, (outcome, finish.turns), totals);
        }
        self.outcomes.push(outcome);
        Ok(())
    }
}
