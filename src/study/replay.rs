//! One game of a run, played again by the same code with a narrator watching.

use serde::Serialize;

use crate::engine::{Answer, Dice, Game, Luck, Outcome, Point};
use crate::input::Result;
use crate::policy::{Finish, Player, Scripted, Watcher, play_game};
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

    /// What `advise` shows of a position, which must be no more than the seat knows.
    fn tell_position(&self, _state: &Self::State, _seat: usize) -> String {
        String::new()
    }

    /// A phrase for making one choice where another was better. `review` adds up those that read the same.
    fn tell_mistake(
        &self,
        state: &Self::State,
        decision: Self::Decision,
        [chosen, better]: [Self::Choice; 2],
    ) -> String {
        let [chosen, better] =
            [chosen, better].map(|choice| self.tell_choice(state, decision, choice));
        format!("{chosen}, where the best play {better}")
    }

    /// The part of the game that a position is in, if it has parts.
    fn zone_of(&self, _state: &Self::State) -> &str {
        ""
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
    Choice { number: usize, seat: String, text: String, rule: String },
}

/// A choice that was made in a game.
pub(crate) struct Moment<G: Game> {
    pub at: Point<G>,
    pub choice: G::Choice,
    /// For `Strategy::describe_rule`.
    pub rule: usize,
    /// How many of the game's answers came before it.
    pub answers_before: usize,
}

/// All that happened in a game, and if it is to be told, the words for it.
pub(crate) struct Narrator<'a, G: Game> {
    lineup: &'a Lineup<G>,
    card: Scorecard,
    is_telling: bool,
    lines: Vec<Line>,
    turns: u32,
    pub moments: Vec<Moment<G>>,
    pub answers: Vec<Answer<G::Choice>>,
}

impl<'a, G: Scripted + Measured + Narrated> Narrator<'a, G> {
    pub fn follow(
        lineup: &'a Lineup<G>,
        (seed, index): (u64, u64),
        is_telling: bool,
    ) -> Result<(Self, Finish<G>)> {
        let (game, lines, moments, answers) = (&*lineup.game, Vec::new(), Vec::new(), Vec::new());
        let card = Scorecard::new(&game.measures(), game.seats());
        let mut narrator = Self { lineup, card, is_telling, lines, turns: 0, moments, answers };
        let mut players: Vec<_> = lineup.seats.iter().map(|seat| Player::new(seat)).collect();
        let finish = play_game(
            game,
            (game.start(), 0),
            Dice::new(seed, index),
            &mut players,
            &mut narrator,
        )?;
        Ok((narrator, finish))
    }
}

impl<G: Scripted + Measured + Narrated> Watcher<G> for Narrator<'_, G> {
    fn event(&mut self, state: &G::State, event: G::Event) {
        self.lineup.game.count_event(state, event, &mut self.card);
        let text =
            if self.is_telling { self.lineup.game.tell_event(state, event) } else { String::new() };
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
        let at = Point { state: *state, turns: self.turns, seat, decision };
        self.moments.push(Moment { at, choice, rule, answers_before: self.answers.len() });
        self.answers.push(Answer::Choice(choice));
        if !self.is_telling {
            return;
        }
        self.lines.push(Line::Choice {
            number: self.moments.len(),
            seat: self.lineup.game.seat_name(seat),
            text: self.lineup.game.tell_choice(state, decision, choice),
            rule: self.lineup.seats[seat].describe_rule(decision, rule),
        });
    }

    fn luck(&mut self, luck: Luck) {
        self.answers.push(Answer::Luck(luck));
    }

    fn turn(&mut self, number: u32) {
        self.turns = number;
        self.lines.push(Line::Turn { number });
    }
}

pub(crate) fn replay<G: Scripted + Measured + Narrated>(
    lineup: &Lineup<G>,
    seed: u64,
    index: u64,
) -> Result<Story> {
    let (game, measures) = (&*lineup.game, lineup.game.measures());
    let (mut narrator, mut finish) = Narrator::follow(lineup, (seed, index), true)?;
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
