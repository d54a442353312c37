//! One game at a time, played from outside by actions.

use std::sync::Arc;

use crate::engine::Outcome;
use crate::input::{Error, Result};
use crate::plugin::{Spaces, mark_legal};

/// An episode of any game, with its opponents.
pub(super) trait AnyEpisode: Send + Sync {
    fn copy(&self) -> Box<dyn AnyEpisode>;
    fn begin(&mut self, seed: u64, game_index: u64) -> Result<()>;
    /// The seat that is to choose, or else how the game ended.
    fn waiting(&self) -> Result<usize, Outcome>;
    /// The action of each legal choice.
    fn actions(&self) -> &[u32];
    fn choose(&mut self, choice: usize) -> Result<()>;
    fn observe(&self, seat: usize, out: &mut [f32]);
    fn text(&self) -> String;
}

/// Where the game of an [`Environment`] stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// This seat is to choose.
    Waiting(usize),
    /// It has ended by its rules, or been forfeited.
    Terminated,
    /// It has been cut off at its turn limit.
    Truncated,
}

/// A game in which you take the actions of one seat, or of all. A seed and a game index give the dice
/// of that game in a run, and the opponents choose as they would there.
///
/// ```
/// use oddsmith::{EnvironmentRequest, Play, Status, Workspace};
///
/// let mut game = Workspace::default().environment(&EnvironmentRequest::new(Play::new("choppa")))?;
/// game.reset(1, 7)?;
/// while let Some(first) = game.legal_actions().first() {
///     game.step(*first)?;
/// }
/// assert_ne!(game.status(), Status::Waiting(0));
/// # Ok::<(), oddsmith::Error>(())
/// ```
pub struct Environment {
    episode: Box<dyn AnyEpisode>,
    spaces: Arc<Spaces>,
    seat: Option<usize>,
    game: (u64, u64),
    history: Vec<usize>,
    is_forfeited: bool,
}

impl Clone for Environment {
    fn clone(&self) -> Self {
        Self {
            episode: self.episode.copy(),
            spaces: self.spaces.clone(),
            history: self.history.clone(),
            ..*self
        }
    }
}

impl Environment {
    pub(super) fn new(
        episode: Box<dyn AnyEpisode>,
        spaces: Arc<Spaces>,
        seat: Option<usize>,
        seed: u64,
    ) -> Result<Self> {
        let mut environment = Self {
            episode,
            spaces,
            seat,
            game: (seed, 0),
            history: Vec::new(),
            is_forfeited: false,
        };
        environment.reset(seed, 0).map(|()| environment)
    }

    /// What its observations and actions mean.
    pub fn spaces(&self) -> &Arc<Spaces> {
        &self.spaces
    }

    /// The seat that you play, unless you play them all.
    pub fn seat(&self) -> Option<usize> {
        self.seat
    }

    /// Begins a game, and plays it up to your first decision. A game may end before that.
    pub fn reset(&mut self, seed: u64, game_index: u64) -> Result<()> {
        (self.game, self.is_forfeited) = ((seed, game_index), false);
        self.history.clear();
        self.episode.begin(seed, game_index)
    }

    /// The seed and the index of the present game.
    pub fn game(&self) -> (u64, u64) {
        self.game
    }

    /// The actions taken in the present game. After the same [`Environment::reset`], they lead here again.
    pub fn history(&self) -> &[usize] {
        &self.history
    }

    /// Who is to choose, or how the game ended.
    pub fn status(&self) -> Status {
        match self.episode.waiting() {
            _ if self.is_forfeited => Status::Terminated,
            Ok(seat) => Status::Waiting(seat),
            Err(Outcome::CutOff) => Status::Truncated,
            Err(_) => Status::Terminated,
        }
    }

    /// A seat's share of the win, once the game is over. A draw and a cut-off give 0.
    pub fn reward(&self, seat: usize) -> f64 {
        self.episode.waiting().err().map_or(0.0, |outcome| outcome.share(seat))
    }

    fn actions(&self) -> &[u32] {
        if self.is_forfeited { &[] } else { self.episode.actions() }
    }

    /// None once the game is over.
    pub fn legal_actions(&self) -> Vec<usize> {
        self.actions()
            .iter()
            .map(|&action| action as usize)
            .filter(|&action| action < self.spaces.actions.len())
            .collect()
    }

    /// The place among the legal choices of an action. It refuses a number that is no action at all.
    pub(super) fn choice_of(&self, action: usize) -> Result<Option<usize>> {
        match self.spaces.actions.len() {
            count if action < count => {
                Ok(self.actions().iter().position(|&legal| legal as usize == action))
            }
            count => Err(Error::refusal(format!(
                "there is no action {action}: they are 0 to {}",
                count - 1
            ))),
        }
    }

    pub(super) fn illegal(&self, action: usize) -> Error {
        match self.status() {
            Status::Waiting(_) => Error::refusal(format!(
                "action {action}, `{}`, is not legal here",
                self.spaces.actions[action]
            ))
            .hint("the action mask has a 1 for each legal action"),
            _ => Error::refusal("the game is over").hint("reset the environment"),
        }
    }

    /// Takes an action, and plays on to your next decision or the end. An illegal one is refused,
    /// and changes nothing.
    pub fn step(&mut self, action: usize) -> Result<()> {
        let choice = self.choice_of(action)?.ok_or_else(|| self.illegal(action))?;
        self.take(action, Some(choice))
    }

    /// As [`Environment::step`], but an illegal action forfeits the game, which nobody then wins.
    pub fn step_or_forfeit(&mut self, action: usize) -> Result<()> {
        match (self.choice_of(action)?, self.status()) {
            (choice, Status::Waiting(_)) => self.take(action, choice),
            _ => Err(self.illegal(action)),
        }
    }

    pub(super) fn take(&mut self, action: usize, choice: Option<usize>) -> Result<()> {
        self.history.push(action);
        self.is_forfeited = choice.is_none();
        choice.map_or(Ok(()), |choice| self.episode.choose(choice))
    }

    /// Whether an illegal action has ended the game.
    pub fn is_forfeited(&self) -> bool {
        self.is_forfeited
    }

    /// Writes what a seat sees, and a 1 for each action that is legal for it now.
    ///
    /// # Panics
    /// If there is no such seat, or a slice is shorter than [`Spaces`] says. Both must be all zeros.
    pub fn observe(&self, seat: usize, observation: &mut [f32], mask: &mut [i8]) {
        self.episode.observe(seat, observation);
        if self.episode.waiting() == Ok(seat) {
            mark_legal(self.actions(), mask);
        }
    }

    /// The position in words, as the seat that is to choose sees it, or else how the game ended.
    pub fn render(&self) -> String {
        if self.is_forfeited {
            "The game was forfeited by an illegal action.".into()
        } else {
            self.episode.text()
        }
    }
}
