//! One game of a run, played again by the same code with a narrator watching.

use serde::Serialize;

use crate::engine::{Dice, Game, Outcome};
use crate::input::Result;
use crate::policy::{Player, Scripted, Watcher, play_game};
use crate::run::{Lineup, Measured, Scorecard};

/// A game that can be told in words. The defaults show events and choices as Rust prints them.
pub trait Narrated: Game {
    /// What the game calls the stretch of play that [`Table::begin_turn`](crate::Table) counts.
    const TURN: &str = "turn";

    /// Any number of lines about an event. `state` is as the event left it.
    fn tell_event(&self, _state: &Self::State, event: Self::Event) -> String {
        format!("{event:?}")
    }

    /// What a seat does, as a phrase such as "spends 2 ammo". `state` is as it was when asked.
    fn tell_choice(
        &self,
        _state: &Self::State,
        _decision: Self::Decision,
        choice: Self::Choice,
    ) -> String {
        format!("chooses {choice:?}")
    }
}

#[derive(Serialize)]
pub(crate) struct Story {
    pub lines: Vec<Line>,
    /// As in `victory_levels.csv`.
    pub level: String,
    pub winners: Vec<String>,
    pub turns: u32,
    /// As in `games.csv`.
    pub measures: serde_json::Map<String, serde_json::Value>,
    /// The same, each as its name, its seat's name if it has one, and its value.
    #[serde(skip)]
    pub totals: Vec<(&'static str, Option<String>, i64)>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Line {
    Turn { number: u32 },
    Event { text: String },
    Choice { seat: String, text: String, rule: String },
}

struct Narrator<'a, G: Game> {
    lineup: &'a Lineup<G>,
    card: Scorecard,
    lines: Vec<Line>,
}

impl<G: Scripted + Measured + Narrated> Watcher<G> for Narrator<'_, G> {
    fn event(&mut self, state: &G::State, event: G::Event) {
        self.lineup.game.count_event(state, event, &mut self.card);
        let text = self.lineup.game.tell_event(state, event);
        if !text.is_empty() {
            self.lines.push(Line::Event { text });
        }
    }

    fn choice(
        &mut self,
        state: &G::State,
        (seat, decision): (usize, G::Decision),
        choice: G::Choice,
        rule: usize,
    ) {
        self.lines.push(Line::Choice {
            seat: self.lineup.game.seat_name(seat),
            text: self.lineup.game.tell_choice(state, decision, choice),
            rule: self.lineup.seats[seat].describe_rule(decision, rule),
        });
    }

    fn turn(&mut self, number: u32) {
        self.lines.push(Line::Turn { number });
    }
}

pub(crate) fn replay<G: Scripted + Measured + Narrated>(
    lineup: &Lineup<G>,
    seed: u64,
    index: u64,
) -> Result<Story> {
    let (game, measures) = (&*lineup.game, lineup.game.measures());
    let card = Scorecard::new(&measures, game.seats());
    let mut narrator = Narrator { lineup, card, lines: Vec::new() };
    let mut players: Vec<_> = lineup.seats.iter().map(|seat| Player::new(seat)).collect();
    let dice = Dice::new(seed, index);
    let mut finish = play_game(game, (game.start(), 0), dice, &mut players, &mut narrator)?;
    game.count_end(&finish.state, finish.outcome, &mut finish.dice, &mut narrator.card);

    let has_won = |&seat: &usize| matches!(finish.outcome, Outcome::Won(won) if won.contains(seat));
    let totals = measures
        .totals()
        .map(|(number, metric)| (metric.column(game), narrator.card.total(number).into()));
    Ok(Story {
        level: measures.endings[measures.ending_of(game, &finish)].clone(),
        winners: (0..game.seats()).filter(has_won).map(|seat| game.seat_name(seat)).collect(),
        turns: finish.turns,
        measures: totals.collect(),
        totals: measures
            .totals()
            .map(|(n, m)| (m.name, m.seat.map(|seat| game.seat_name(seat)), narrator.card.total(n)))
            .collect(),
        lines: narrator.lines,
    })
}
