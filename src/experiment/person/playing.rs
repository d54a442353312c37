//! Takes a person's move, and plays on until the game needs them again.

use serde::{Deserialize, Serialize};

use crate::data::CardFace;
use crate::data::scene::{DiceRow, Prompt, Scene};
use crate::engine::{Answer, Chance, Dice, Node};
use crate::experiment::record::{Players, Record};
use crate::experiment::request::Play;
use crate::experiment::scenes::scene_of;
use crate::experiment::setup::{Entry, Setup};
use crate::input::{Error, Result, plural};
use crate::plugin::Plugin;
use crate::policy::{Player, PlayerMemory, Strategy};
use crate::study::history::{SavedRules, read_entry};
use crate::study::playthrough::Playthrough;
use crate::study::{ReplayLine, position_file};

/// What [`Workspace::start_game`](crate::Workspace::start_game) is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NewGame {
    /// Its policies are those of the seats in order, with an empty name for a person. With none, people play them all.
    pub play: Play,
    /// Whether the dice are real ones, which the person enters. Otherwise they come from the seed.
    pub enters_dice: bool,
}

impl NewGame {
    /// With dice from the seed.
    pub fn new(play: Play) -> Self {
        Self { play, enters_dice: false }
    }
}

/// What a person does next.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Move {
    /// Nothing.
    Look,
    /// An entry of a position file's history, such as `choose 2`, `roll 1 4 4` or `draw 3`.
    Enter(String),
    /// Takes back all but so many entries.
    BackTo(usize),
}

/// A game that waits for a person, or is over. It serialises for a page, without its record.
#[derive(Serialize)]
#[non_exhaustive]
pub struct GameInPlay {
    /// The text of its file.
    #[serde(skip)]
    pub record: String,
    /// Its game and its rules.
    #[serde(skip)]
    pub play: Play,
    title: &'static str,
    difficulty: String,
    stand_in: Vec<String>,
    seats: Vec<String>,
    enters_dice: bool,
    scene: Scene,
    cards: Vec<CardFace>,
    /// What came before the first entry, and then each entry.
    log: Vec<Logged>,
    waiting: Waiting,
}

#[derive(Serialize)]
struct Logged {
    /// Whether a person made it, and so may take it back.
    is_by_person: bool,
    lines: Vec<ReplayLine>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Waiting {
    Choice {
        seat: usize,
        about: &'static str,
        choices: Vec<Offered>,
    },
    /// With how many dice are to be entered, or none for a draw.
    Luck {
        dice: Option<u8>,
        prompt: Prompt,
    },
    Over {
        level: String,
        winners: Vec<usize>,
    },
}

#[derive(Serialize)]
struct Offered {
    text: String,
    kept: Option<DiceRow>,
}

/// Where a call finds the game so far.
pub(in crate::experiment) enum Opening<'a> {
    New(&'a NewGame),
    Saved(&'a Record, &'a Move),
}

struct Tabletop<'a, G: Plugin> {
    game: &'a G,
    players: &'a Players,
    playthrough: Playthrough<'a, G>,
    answers: Vec<Answer<G::Choice>>,
    log: Vec<Logged>,
}

pub(in crate::experiment) fn play_on<G: Plugin>(
    entry: &Entry,
    opening: Opening,
) -> Result<GameInPlay> {
    let (play, mut players) = match opening {
        Opening::New(NewGame { play, enters_dice }) => (
            play,
            Players { seats: play.policies.clone(), enters_dice: *enters_dice, seed: play.seed },
        ),
        Opening::Saved(record, _) => (&record.play, record.table.clone()),
    };
    let mut setup = entry.set_up(play)?;
    let game = setup.game(play)?.typed::<G>();
    let prompt = G::POSITIONS.scenes.prompt.ok_or_else(|| {
        Error::refusal(format!("{} can be watched, but not played by a person", G::TITLE))
    })?;
    if players.seats.is_empty() {
        players.seats = vec![String::new(); game.seats()];
    }
    if players.seats.len() != game.seats() || players.seats.iter().all(|policy| !policy.is_empty())
    {
        return Err(Error::refusal(format!(
            "this game has {}, and a person must take one",
            plural(game.seats() as u64, "seat")
        )));
    }
    let opponent = |spec: &String| {
        (!spec.is_empty()).then(|| setup.resolver::<G>().strategy(&game, spec)).transpose()
    };
    let opponents: Vec<_> = players.seats.iter().map(opponent).collect::<Result<_>>()?;

    let mut tabletop = Tabletop::new(&*game, &players);
    if let Opening::Saved(record, next) = opening {
        let kept = if let Move::BackTo(entries) = next { *entries } else { usize::MAX };
        record.answers(&*game)?.into_iter().take(kept).for_each(|answer| tabletop.answer(answer));
        if let Move::Enter(text) = next {
            tabletop.play_others(&opponents)?;
            let Playthrough { ref state, node, .. } = tabletop.playthrough;
            tabletop.answer(
                read_entry(&*game, (state, node), text)
                    .map_err(|due| Error::refusal(format!("`{text}` does not fit: {due}")))?,
            );
        }
    }
    entry.context.cancel.governing(|| tabletop.play_others(&opponents))?;
    setup.rule_set.check_play()?;
    let file = &setup.rule_set.file;
    Ok(GameInPlay {
        record: position_file(
            &*game,
            setup.rule_set.game.name,
            &tabletop.answers,
            &saved_rules(&setup, game.difficulty()),
        )? + &players.to_toml(),
        play: Play { policies: Vec::new(), ..play.clone() },
        title: setup.rule_set.game.title,
        difficulty: game.difficulty().into(),
        stand_in: file.stand_in().into(),
        seats: players.seats.clone(),
        enters_dice: players.enters_dice,
        scene: scene_of(&*game, &tabletop.playthrough).unwrap_or_default(),
        cards: (G::DESIGN.card_faces)(&game, &file.body())?,
        waiting: tabletop.waiting(prompt),
        log: tabletop.log,
    })
}

fn saved_rules(setup: &Setup, difficulty: &str) -> SavedRules {
    let document = setup.rule_set.file.document();
    SavedRules {
        digest: document.digest(),
        difficulty: difficulty.into(),
        flags: setup.rule_set.flags.0.clone(),
        source: document.source().clone(),
    }
}

impl<'a, G: Plugin> Tabletop<'a, G> {
    fn new(game: &'a G, players: &'a Players) -> Self {
        let mut playthrough = Playthrough::new(game);
        let log =
            vec![Logged { is_by_person: false, lines: std::mem::take(&mut playthrough.lines) }];
        Self { game, players, playthrough, answers: Vec::new(), log }
    }

    fn waits_for_person(&self) -> bool {
        match self.playthrough.node {
            Node::Decision(seat, _) => self.players.seats[seat].is_empty(),
            Node::Chance(chance) => self.players.enters_dice && chance != Chance::Pick(1),
            Node::Over(_) => true,
        }
    }

    fn answer(&mut self, answer: Answer<G::Choice>) {
        let is_by_person = self.waits_for_person();
        self.playthrough.answer(answer, "");
        self.answers.push(answer);
        self.log.push(Logged { is_by_person, lines: std::mem::take(&mut self.playthrough.lines) });
    }

    /// Luck depends on the seed and on the length of the history alone, so taking a choice back
    /// does not buy another roll.
    fn play_others(&mut self, opponents: &[Option<Strategy<G>>]) -> Result<()> {
        while !self.waits_for_person() {
            let mut dice = Dice::new(self.players.seed, self.answers.len() as u64);
            let opponent =
                self.playthrough.point().and_then(|at| Some((opponents[at.seat].as_ref()?, at)));
            let answer = match (self.playthrough.node, opponent) {
                (Node::Chance(chance), _) => Answer::Luck(chance.sample(dice.stream())),
                (_, Some((strategy, at))) => {
                    let mut memory = PlayerMemory::new(strategy, dice.stream_for_seat(at.seat));
                    Answer::Choice(Player::new(strategy).choose_in(&mut memory, self.game, &at)?)
                }
                _ => break,
            };
            self.answer(answer);
        }
        Ok(())
    }

    fn waiting(&self, prompt: fn(&G, &G::State, Chance) -> Prompt) -> Waiting {
        let (game, state) = (self.game, &self.playthrough.state);
        match self.playthrough.node {
            Node::Decision(seat, decision) => {
                let mut choices = Vec::new();
                game.list_choices(game.view(state, seat), decision, &mut choices);
                let offered = |choice| Offered {
                    text: game.tell_choice(state, decision, choice),
                    kept: (G::POSITIONS.scenes.kept)(game, state, decision, choice),
                };
                Waiting::Choice {
                    seat,
                    about: game.vocabulary().decisions[decision.into()].about,
                    choices: choices.into_iter().map(offered).collect(),
                }
            }
            Node::Chance(chance) => {
                let dice = if let Chance::Dice(count) = chance {
                    Some(count)
                } else {
                    (chance == Chance::Die).then_some(1)
                };
                Waiting::Luck { dice, prompt: prompt(game, state, chance) }
            }
            Node::Over(_) => {
                let (level, winners) = self.playthrough.ending().unwrap_or_default();
                Waiting::Over { level, winners }
            }
        }
    }
}
