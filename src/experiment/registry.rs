//! A game in a workspace, with the questions that must be compiled for its own types.

use std::ops::Range;
use std::path::Path;

use super::advise::{AdviseRequest, AdviseResult, advise};
use super::describe::describe;
use super::environment::{Environment, EnvironmentRequest, environment};
use super::init::{InitResult, init};
use super::odds::{OddsRequest, OddsResult, odds};
use super::person::{GameInPlay, Hints, HintsRequest, Opening, hints, play_on};
use super::policy_trial::{TryPolicy, try_policy};
use super::record::Record;
use super::replay::{Replay, ReplayRequest, replay, replay_file};
use super::request::Play;
use super::result::RunResult;
use super::review::{
    GameReview, GameReviewRequest, ReviewRequest, review, review_game, review_record,
};
use super::scenes::{Scenes, scenes};
use super::setup::Entry;
use super::solve::{SolveRequest, SolveResult, solve};
use crate::input::{Result, Source};
use crate::plugin::Plugin;
use crate::report::description::Description;
use crate::store::Manifest;

#[derive(Clone)]
pub(super) struct Registered {
    pub entry: Entry,
    pub solve: fn(&Entry, &SolveRequest) -> Result<SolveResult>,
    pub advise: fn(&Entry, &AdviseRequest) -> Result<AdviseResult>,
    pub review: fn(&Entry, &ReviewRequest) -> Result<RunResult>,
    pub review_game: fn(&Entry, &GameReviewRequest, &Manifest) -> Result<GameReview>,
    pub odds: fn(&Entry, &OddsRequest) -> Result<OddsResult>,
    pub replay: fn(&Entry, &ReplayRequest, &Manifest) -> Result<Replay>,
    pub replay_file: fn(&Entry, &ReplayRequest) -> Result<Replay>,
    pub describe: fn(&Entry, &Play) -> Result<Description>,
    pub init: fn(&Entry, Option<Source>, &Path, bool) -> Result<InitResult>,
    pub try_policy: TryPolicy,
    pub review_record: fn(&Entry, &GameReviewRequest, &Record) -> Result<GameReview>,
    pub scenes: fn(&Entry, &ReplayRequest, &Manifest, Range<usize>) -> Result<Scenes>,
    pub play_on: fn(&Entry, Opening) -> Result<GameInPlay>,
    pub hints: fn(&Entry, &Record, &HintsRequest) -> Result<Hints>,
    pub environment: fn(&Entry, &EnvironmentRequest) -> Result<Environment>,
}

impl Registered {
    pub fn new<G: Plugin>() -> Self {
        Self {
            entry: Entry::new::<G>(),
            solve: solve::<G>,
            advise: advise::<G>,
            review: review::<G>,
            review_game: review_game::<G>,
            odds: odds::<G>,
            replay: replay::<G>,
            replay_file: replay_file::<G>,
            describe: describe::<G>,
            init: init::<G>,
            try_policy: try_policy::<G>,
            review_record: review_record::<G>,
            scenes: scenes::<G>,
            play_on: play_on::<G>,
            hints: hints::<G>,
            environment: environment::<G>,
        }
    }
}
