//! A game behind an interface that hides its types, so that reading rules, planning runs and
//! storing results are compiled once for all games.

use std::any::Any;
use std::sync::Arc;

use super::design_hooks::{Cards, CountParts, Diagnosis, SpecialRule};
use super::{DecisionLog, Flag, Flags, Plugin};
use crate::data::{CardFace, Presentation, Sheet, Warning};
use crate::input::form::FormLayout;
use crate::input::{Error, Field, LeftOut, Result};
use crate::run::{Plan, PlanRow, Row, Sample, Tally};
use crate::stats::Estimate;
use crate::study::idle_rule_warnings;

type AnyGame = dyn Any + Send + Sync;
type Diagnose = fn(&Plan, &[Row], Option<&Sample>) -> Result<Option<Diagnosis>>;
type FindIdleRules = fn(&Plan, &Sample, &dyn Fn(&str) -> bool) -> Result<Vec<Warning>>;

/// What a [`Plugin`] declares. Each field is the constant or the hook of the same name.
#[derive(Clone)]
pub(crate) struct GameType {
    /// Empty for game files as a whole. Each file has a type of its own.
    pub name: &'static str,
    /// What a command calls it: its name, or the path of its game file.
    pub argument: &'static str,
    pub title: &'static str,
    pub rules: &'static str,
    pub policies: &'static [(&'static str, &'static str)],
    pub default_policy: &'static str,
    pub rollout_policy: &'static str,
    pub examples: Option<&'static [(&'static str, &'static str)]>,
    pub mistake: fn(&AnyGame) -> Option<Error>,
    pub try_out: fn(&AnyGame) -> Vec<Warning>,
    pub default_games: u64,
    pub bench_policies: &'static [&'static str],
    pub flags: &'static [Flag],
    pub position_flags: &'static [Flag],
    pub optional_keys: &'static [&'static str],
    pub cards: Option<Cards>,
    pub ladders: &'static [(&'static str, &'static [&'static str])],
    pub levers: &'static [&'static str],
    pub handicaps: &'static [&'static str],
    pub left_out: LeftOut,
    pub form: FormLayout,
    pub has_expert: bool,
    /// Whether a person can play it.
    pub is_playable: bool,
    pub inspect: fn(&AnyGame) -> Vec<Warning>,
    pub special_rules: fn(&AnyGame, &Field) -> Result<Vec<SpecialRule>>,
    pub card_faces: fn(&AnyGame, &Field) -> Result<Vec<CardFace>>,
    pub read: fn(&Field, &Flags) -> Result<Vec<Rules>>,
    pub sheets: fn(&AnyGame, &[u64]) -> Vec<Sheet>,
    /// The game's word for its parts, if it counts them.
    pub counted_parts: Option<&'static str>,
    pub(super) part_counts: CountParts<AnyGame>,
    pub same_parts_hint: &'static str,
    pub presentation: Presentation,
    pub diagnosis_tables: &'static [&'static str],
    pub bears_on_winning: fn(&AnyGame, &str) -> bool,
    pub diagnose: Diagnose,
    pub idle_rules: FindIdleRules,
    /// The name of each policy variable, and whether it is a fact about an option.
    pub variables: fn(&AnyGame) -> Vec<(&'static str, bool)>,
    /// Of a row's games on a seed.
    pub decision_log: fn(&PlanRow, u64) -> Result<DecisionLog>,
}

/// The rules of some game at one difficulty.
#[derive(Clone)]
pub(crate) struct Rules {
    pub game: Arc<AnyGame>,
    /// Empty in a game that has no difficulties.
    pub difficulty: String,
    pub seat_names: Vec<String>,
    /// How many sums its scorecard keeps.
    pub counters: usize,
}

fn typed<G: Plugin>(game: &AnyGame) -> &G {
    game.downcast_ref().expect("rules are given to the game that read them")
}

impl GameType {
    pub fn of<G: Plugin>() -> &'static Self {
        &const {
            Self {
                name: G::NAME,
                title: G::TITLE,
                rules: G::RULES,
                argument: G::NAME,
                policies: G::POLICIES,
                default_policy: G::DEFAULT_POLICY,
                rollout_policy: G::ROLLOUT_POLICY,
                examples: G::DESIGN.examples,
                mistake: |game| typed::<G>(game).mistake().cloned(),
                try_out: |game| (G::DESIGN.try_out)(typed(game)),
                default_games: G::DEFAULT_GAMES,
                bench_policies: G::BENCH_POLICIES,
                flags: G::FLAGS,
                position_flags: G::POSITIONS.flags,
                optional_keys: G::OPTIONAL_KEYS,
                cards: G::DESIGN.cards,
                ladders: G::DESIGN.ladders,
                levers: G::DESIGN.levers,
                handicaps: G::DESIGN.handicaps,
                left_out: G::DESIGN.left_out,
                form: G::DESIGN.form,
                has_expert: G::SOLVERS.expert.is_some(),
                is_playable: G::POSITIONS.scenes.prompt.is_some(),
                inspect: |game| (G::DESIGN.inspect)(typed(game)),
                special_rules: |game, file| (G::DESIGN.special_rules)(typed(game), file),
                card_faces: |game, file| (G::DESIGN.card_faces)(typed(game), file),
                read: |file, flags| Ok(G::read(file, flags)?.into_iter().map(Rules::of).collect()),
                sheets: |game, counters| {
                    let game = typed::<G>(game);
                    // A stored tally may be from before the game kept any counters.
                    if counters.len() < game.measures().counters {
                        Vec::new()
                    } else {
                        game.sheets(counters)
                    }
                },
                counted_parts: if G::DESIGN.part_counts.is_some() { Some(G::PARTS) } else { None },
                part_counts: |game, counters| {
                    G::DESIGN.part_counts.map_or(Vec::new(), |count| count(typed(game), counters))
                },
                same_parts_hint: G::DESIGN.same_parts_hint,
                presentation: G::DESIGN.presentation,
                diagnosis_tables: G::DESIGN.diagnosis_tables,
                bears_on_winning: |game, key| (G::DESIGN.bears_on_winning)(typed(game), key),
                diagnose: |plan, rows, sample| {
                    let planned: Vec<_> = plan.rows().collect();
                    let lineup = |row: usize| planned[row].lineup::<G>();
                    G::DESIGN.diagnose.map(|diagnose| diagnose(rows, &lineup, sample)).transpose()
                },
                variables: |game| {
                    let variables = typed::<G>(game).vocabulary().variables;
                    variables
                        .iter()
                        .map(|variable| (variable.name, variable.is_of_option()))
                        .collect()
                },
                decision_log: DecisionLog::of::<G>,
                idle_rules: |plan, sample, is_watched| {
                    idle_rule_warnings::<G>(&mut plan.rows(), sample, is_watched)
                },
            }
        }
    }

    pub fn card_layout(&self) -> Result<Cards> {
        self.cards.ok_or_else(|| Error::refusal(format!("{} has no --zones", self.name)))
    }

    /// The id of each part that some games had and some lacked, and its effect on the win rate.
    pub fn part_effects(&self, game: &AnyGame, tally: &Tally) -> Result<Vec<(String, Estimate)>> {
        let mut effects = Vec::new();
        for part in (self.part_counts)(game, &tally.counters) {
            effects.extend(part.effect(tally.games, tally.wins(0) as u64)?);
        }
        Ok(effects)
    }
}

impl Rules {
    fn of<G: Plugin>(game: G) -> Self {
        Self {
            difficulty: game.difficulty().into(),
            seat_names: (0..game.seats()).map(|seat| game.seat_name(seat)).collect(),
            counters: game.measures().counters,
            game: Arc::new(game),
        }
    }

    /// For code that knows which game these are the rules of.
    pub fn typed<G: Plugin>(&self) -> Arc<G> {
        self.game.clone().downcast().expect("rules are given to the game that read them")
    }

    /// Whether this is that very game, and not merely an equal one.
    pub fn is<G: ?Sized>(&self, game: &Arc<G>) -> bool {
        std::ptr::addr_eq(Arc::as_ptr(&self.game), Arc::as_ptr(game))
    }
}
