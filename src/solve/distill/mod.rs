//! `distill`: a short list of rules that loses as little as it can by a teacher's values.
//!
//! Each step plays the present draft, has the teacher value the choices in those games, and fits
//! the rules to the last few steps' examples. So a draft learns about the positions that its own
//! mistakes lead to. Whole games then say which of the changes to keep.

mod actions;
mod conditions;
mod draft;
mod examples;
mod gathering;
mod list;
mod rules;
mod steps;
mod wording;

use std::sync::Arc;

pub(crate) use draft::Draft;
pub(crate) use steps::{Distilled, Distiller, Trainee};
pub(crate) use wording::Wording;

use crate::input::{Result, Source};
use crate::policy::{PolicyFile, Scripted, Strategy, Vocabulary};
use examples::{Examples, Grammar};
use gathering::Gatherer;

/// A game, its teacher, and the way from a draft to a policy.
pub(crate) struct Classroom<'a, G: Scripted> {
    game: &'a G,
    game_name: &'a str,
    vocabulary: Arc<Vocabulary<G>>,
    grammars: Vec<Grammar>,
    teacher: &'a Strategy<G>,
    opponents: &'a [Arc<Strategy<G>>],
}

impl<'a, G: Scripted> Classroom<'a, G> {
    pub fn new(
        (game, game_name): (&'a G, &'a str),
        teacher: &'a Strategy<G>,
        opponents: &'a [Arc<Strategy<G>>],
    ) -> Self {
        let vocabulary = Arc::new(game.vocabulary().with_small_tables());
        Self {
            game,
            game_name,
            grammars: gathering::grammars(&vocabulary),
            vocabulary,
            teacher,
            opponents,
        }
    }

    pub fn file(&self, draft: &Draft, about: &str) -> String {
        draft.file(&self.grammars, self.game_name, about)
    }

    pub fn wordings(&self, draft: &Draft) -> Vec<Wording> {
        draft.wordings(&self.grammars)
    }

    pub fn glossary(&self, draft: &Draft) -> Vec<(&'static str, &'static str)> {
        draft.glossary(&self.grammars)
    }

    /// The draft as its file plays.
    pub fn strategy(&self, draft: &Draft) -> Result<Arc<Strategy<G>>> {
        let file = PolicyFile::parse(
            Source::new("distilled", &self.file(draft, "A draft")),
            self.game_name,
        )?;
        let mut strategy = Strategy::new("distilled", &self.vocabulary);
        strategy.lay_scripts(&file.compile(&self.vocabulary)?);
        Ok(Arc::new(strategy))
    }
}

impl<G: Scripted> Trainee for Classroom<'_, G> {
    fn grammars(&self) -> &[Grammar] {
        &self.grammars
    }

    fn gather(
        &self,
        driver: Option<&Draft>,
        handicap: Option<f64>,
        seed: u64,
    ) -> Result<Vec<Examples>> {
        let Self { game, vocabulary, grammars, teacher, opponents, .. } = self;
        let driver = driver.map(|draft| self.strategy(draft)).transpose()?;
        let gatherer = Gatherer { game: *game, vocabulary, grammars, teacher, opponents, handicap };
        gatherer.round(driver.as_deref().unwrap_or(teacher), seed)
    }
}
