//! Where one line-up's games are counted as they end, in any order.

use std::ops::Range;

use super::per_game::RowWriter;
use super::{Bookkeeper, Measured, Measures, Scorecard};
use crate::engine::{Game, Outcome};
use crate::policy::Finish;

pub(crate) struct Books<'a, G: Game> {
    game: &'a G,
    measures: &'a Measures,
    writer: Option<&'a RowWriter>,
    pub card: Scorecard,
    pub(super) played: Played,
}

/// What is kept of each game of a block, by its place in the block.
#[derive(Default)]
pub(crate) struct Played {
    first: u64,
    pub outcomes: Vec<Outcome>,
    /// If `games.csv` is wanted, where each game's line is in `text`.
    lines: Vec<Range<usize>>,
    text: Vec<u8>,
}

impl Played {
    pub fn line(&self, game: usize) -> &[u8] {
        &self.text[self.lines[game].clone()]
    }
}

impl<'a, G: Measured> Books<'a, G> {
    pub fn new(game: &'a G, measures: &'a Measures, writer: Option<&'a RowWriter>) -> Self {
        let card = Scorecard::new(measures, game.seats());
        Self { game, measures, writer, card, played: Played::default() }
    }

    pub fn begin_block(&mut self, indices: &Range<u64>) {
        let (played, games) = (&mut self.played, (indices.end - indices.start) as usize);
        played.first = indices.start;
        played.outcomes.resize(games, Outcome::CutOff);
        played.lines.resize(if self.writer.is_some() { games } else { 0 }, 0..0);
        played.text.clear();
        self.card.totals.fill(0);
    }
}

impl<G: Measured> Bookkeeper<G> for Books<'_, G> {
    fn card(&mut self) -> &mut Scorecard {
        &mut self.card
    }

    #[inline]
    fn close_game(&mut self, index: u64, mut finish: Finish<G>) {
        let (Self { game, measures, card, played, .. }, outcome) = (&mut *self, finish.outcome);
        game.count_end(&finish.state, outcome, &mut finish.dice, card);
        let (ending, tally) = (measures.ending_of(*game, &finish), &mut card.tally);
        tally.games += 1;
        tally.draws += u64::from(outcome == Outcome::Draw);
        for (seat, wins) in tally.wins.iter_mut().enumerate() {
            *wins += u64::from(outcome.wins(seat));
        }
        let of_ending = &mut tally.endings[ending];
        of_ending.count += 1;
        of_ending.example = Some(of_ending.example.unwrap_or(index).min(index));
        tally.turns.add(finish.turns.into(), 1);
        for (metric, _) in measures.totals() {
            tally.metrics[metric].add(card.totals[metric], 1);
        }
        let place = (index - played.first) as usize;
        played.outcomes[place] = outcome;
        if let Some(writer) = self.writer {
            let (played, totals) = (&mut self.played, &self.card.totals);
            let (start, totals) =
                (played.text.len(), self.measures.totals().map(|(metric, _)| totals[metric]));
            writer.write(&mut played.text, index, ending, (outcome, finish.turns), totals);
            self.game.write_deal(&self.card, &mut played.text);
            played.text.push(b'\n');
            played.lines[place] = start..played.text.len();
        }
        self.card.totals.fill(0);
    }
}
