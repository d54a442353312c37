//! One game of a stored run as a series of scenes, for stepping through it.

use std::ops::Range;

use serde::Serialize;

use super::replay::{ReplayRequest, fitting_rows, rebuild};
use super::setup::Entry;
use crate::data::CardFace;
use crate::data::scene::Scene;
use crate::engine::{Answer, Luck, Node};
use crate::input::Result;
use crate::plugin::Plugin;
use crate::policy::Watcher;
use crate::run::Lineup;
use crate::store::Manifest;
use crate::study::ReplayLine;
use crate::study::playthrough::Playthrough;
use crate::study::replay::play_again;

/// Some of the steps of a game. It serialises for a page.
#[derive(Serialize)]
pub struct Scenes {
    /// The number of the first that is given, from 0, and how many the game has.
    first: usize,
    total: usize,
    steps: Vec<SceneStep>,
    cards: Vec<CardFace>,
    seats: Vec<String>,
    level: String,
    winners: Vec<usize>,
}

/// What happened, and how that left the game.
#[derive(Serialize)]
struct SceneStep {
    lines: Vec<ReplayLine>,
    turn: u32,
    scene: Scene,
}

pub(super) fn scene_of<G: Plugin>(game: &G, playthrough: &Playthrough<G>) -> Option<Scene> {
    match (G::POSITIONS.scenes.draw, playthrough.node) {
        (Some(draw), _) => Some(draw(game, &playthrough.state)),
        (None, Node::Decision(seat, _)) => {
            Some(Scene { text: game.tell_position(&playthrough.state, seat), ..Scene::default() })
        }
        (None, _) => None,
    }
}

struct Painter<'a, G: Plugin> {
    lineup: &'a Lineup<G>,
    playthrough: Playthrough<'a, G>,
    wanted: Range<usize>,
    total: usize,
    steps: Vec<SceneStep>,
}

impl<G: Plugin> Painter<'_, G> {
    /// A game that draws nothing gets a step only at each decision, and at its end.
    fn note_step(&mut self) {
        let is_drawn =
            G::POSITIONS.scenes.draw.is_some() || !matches!(self.playthrough.node, Node::Chance(_));
        if !is_drawn || self.playthrough.lines.is_empty() {
            return;
        }
        let lines = std::mem::take(&mut self.playthrough.lines);
        if self.wanted.contains(&self.total) {
            let scene = scene_of(&*self.lineup.game, &self.playthrough).unwrap_or_default();
            self.steps.push(SceneStep { lines, turn: self.playthrough.turns, scene });
        }
        self.total += 1;
    }
}

impl<G: Plugin> Watcher<G> for Painter<'_, G> {
    fn choice(
        &mut self,
        _: &G::State,
        (seat, decision): (usize, G::Decision),
        choice: G::Choice,
        rule: usize,
    ) {
        self.playthrough
            .answer(Answer::Choice(choice), &self.lineup.seats[seat].describe_rule(decision, rule));
        self.note_step();
    }

    fn luck(&mut self, luck: Luck) {
        self.playthrough.answer(Answer::Luck(luck), "");
        self.note_step();
    }
}

pub(super) fn scenes<G: Plugin>(
    entry: &Entry,
    request: &ReplayRequest,
    run: &Manifest,
    wanted: Range<usize>,
) -> Result<Scenes> {
    let (setup, lineup) = rebuild::<G>(
        entry,
        run,
        &entry.context.path(&request.folder),
        fitting_rows(run, request)?[0],
    )?;
    let (game, first) = (&*lineup.game, wanted.start);
    let mut painter = Painter {
        lineup: &lineup,
        playthrough: Playthrough::new(game),
        wanted,
        total: 0,
        steps: Vec::new(),
    };
    painter.note_step();
    entry
        .context
        .cancel
        .governing(|| play_again(&lineup, (run.run_spec.seed, request.game_index), &mut painter))?;
    let (level, winners) = painter.playthrough.ending().unwrap_or_default();
    Ok(Scenes {
        first,
        total: painter.total,
        steps: painter.steps,
        cards: (G::DESIGN.card_faces)(game, &setup.rule_set.file.body())?,
        seats: (0..game.seats()).map(|seat| game.seat_name(seat)).collect(),
        level,
        winners,
    })
}
