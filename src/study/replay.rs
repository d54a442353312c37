//! One game of a run, played again by the same code with a narrator watching.

use serde::Serialize;

use crate::engine::{Dice, Game, Outcome};
use crate::input::Result;
use crate::policy::{Finish, Player, Scripted, Watcher, play_game};
use crate::run::{Lineup, Measured, Scorecard};

/// A game that can be told in words. The defaults show events and choices as Rust prints them.
pub trait Narrated: Game {
    /// What the game calls the stretch of play that [`Table::begin_turn`](crate::Table) counts.
    const TURN: &str = "turn";

    /// What the game calls one of its parts, such as a room or a card. See [`Narrated::part_of`].
    const PART: &str = "part";

    /// The plural of [`Narrated::PART`].
    const PARTS: &str = "parts";

    /// What may follow from a choice, as phrases such as "losing a piece". `advise` says how the
    /// chance of each differs between the best choices. See [`Narrated::consequence`].
    const CONSEQUENCES: &[&str] = &[];

    /// How many turns after the present one count towards a choice's consequences.
    const TURNS_AHEAD: u32 = 0;

    /// The place in [`Narrated::CONSEQUENCES`] of what an event is to a seat, if it is any of them.
    fn consequence(
        &self,
        _state: &Self::State,
        _event: Self::Event,
        _seat: usize,
    ) -> Option<usize> {
        None
    }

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

    /// Whether a choice only lets play go on. A replay tells a run of such choices in one line.
    fn is_waiting(&self, _decision: Self::Decision, _choice: Self::Choice) -> bool {
        false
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

    /// The part of the game that a position is in, if it has parts. `review` adds up losses by it.
    fn part_of(&self, _state: &Self::State) -> &str {
        ""
    }
}

/// How a game that was told came out.
pub(crate) struct Story {
    /// As in `victory_levels.csv`.
    pub level: String,
    pub winners: Vec<String>,
    pub turns: u32,
    /// As in `games.csv`.
    pub measures: serde_json::Map<String, serde_json::Value>,
    /// The same, with each one's seat apart from its name.
    pub totals: Vec<MeasureTotal>,
}

/// What one of the game's measures came to.
pub(crate) struct MeasureTotal {
    pub name: &'static str,
    /// The name of its seat, if it has one.
    pub seat: Option<String>,
    pub value: i64,
}

/// One step of a replay.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ReplayLine {
    /// A turn begins.
    Turn {
        /// From 1.
        number: u32,
    },
    /// Something happens.
    Event {
        /// It may have several lines.
        text: String,
    },
    /// A seat chooses.
    #[non_exhaustive]
    Choice {
        /// From 1, over the whole game.
        number: usize,
        /// Empty in a solo game.
        seat: String,
        /// What it does.
        text: String,
        /// The rule of its policy that decided.
        rule: String,
        /// See [`Narrated::is_waiting`].
        #[serde(skip)]
        is_waiting: bool,
    },
}

/// Plays game `index` of `seed` again, as a run played it.
pub(crate) fn play_again<G: Scripted>(
    lineup: &Lineup<G>,
    (seed, index): (u64, u64),
    watcher: &mut impl Watcher<G>,
) -> Result<Finish<G>> {
    let game = &*lineup.game;
    let mut players: Vec<_> = lineup.seats.iter().map(|seat| Player::new(seat)).collect();
    play_game(game, (game.start(), 0), Dice::new(seed, index), &mut players, watcher)
}

/// Puts a game into words as it is played, and keeps none of them.
pub(crate) struct Narrator<'a, G: Game> {
    lineup: &'a Lineup<G>,
    card: Scorecard,
    choices: usize,
    listener: &'a mut dyn FnMut(ReplayLine),
}

impl<'a, G: Measured> Narrator<'a, G> {
    pub fn new(lineup: &'a Lineup<G>, listener: &'a mut dyn FnMut(ReplayLine)) -> Self {
        let card = Scorecard::new(&lineup.game.measures(), lineup.game.seats());
        Self { lineup, card, choices: 0, listener }
    }
}

impl<G: Scripted + Measured + Narrated> Watcher<G> for Narrator<'_, G> {
    fn event(&mut self, state: &G::State, event: G::Event) {
        self.lineup.game.count_event(state, event, &mut self.card);
        let text = self.lineup.game.tell_event(state, event);
        if !text.is_empty() {
            (self.listener)(ReplayLine::Event { text });
        }
    }

    fn choice(
        &mut self,
        state: &G::State,
        (seat, decision): (usize, G::Decision),
        choice: G::Choice,
        rule: usize,
    ) {
        self.choices += 1;
        (self.listener)(ReplayLine::Choice {
            number: self.choices,
            seat: self.lineup.game.seat_name(seat),
            text: self.lineup.game.tell_choice(state, decision, choice),
            rule: self.lineup.seats[seat].describe_rule(decision, rule),
            is_waiting: self.lineup.game.is_waiting(decision, choice),
        });
    }

    fn turn(&mut self, number: u32) {
        (self.listener)(ReplayLine::Turn { number });
    }
}

/// Tells game `index` of `seed` through the narrator, and gives its ending.
pub(crate) fn replay<G: Scripted + Measured + Narrated>(
    mut narrator: Narrator<G>,
    (seed, index): (u64, u64),
) -> Result<Story> {
    let lineup = narrator.lineup;
    let (game, measures) = (&*lineup.game, lineup.game.measures());
    let mut finish = play_again(lineup, (seed, index), &mut narrator)?;
    game.count_end(&finish.state, finish.outcome, &mut finish.dice, &mut narrator.card);

    let has_won = |&seat: &usize| matches!(finish.outcome, Outcome::Won(won) if won.contains(seat));
    let totals = measures.totals().map(|(number, metric)| {
        (metric.column(|seat| game.seat_name(seat)), narrator.card.total(number).into())
    });
    Ok(Story {
        level: measures.endings[measures.ending_of(game, &finish)].clone(),
        winners: (0..game.seats()).filter(has_won).map(|seat| game.seat_name(seat)).collect(),
        turns: finish.turns,
        measures: totals.collect(),
        totals: measures
            .totals()
            .map(|(n, m)| MeasureTotal {
                name: m.name,
                seat: m.seat.map(|seat| game.seat_name(seat)),
                value: narrator.card.total(n),
            })
            .collect(),
    })
}
