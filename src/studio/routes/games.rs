//! A person's games. Each is a file, which is saved after every move.

use serde::Deserialize;
use serde_json::{Value, json};

use super::subject::{Subject, as_json, command};
use crate::experiment::{
    GameInPlay, GameReviewRequest, HintsRequest, Move, NewGame, Output, Play, ReplayRequest,
    SolveRequest,
};
use crate::input::{Error, Result, Source};
use crate::store::Solution;
use crate::studio::jobs::Job;

const FOLDER: &str = "saved-games";
/// For a game that has no `expert`: what solving it may take, and the games that measure an estimate.
const JUDGE_SECONDS: f64 = 15.0;
const JUDGE_GIGABYTES: f64 = 0.25;
const JUDGE_GAMES: u64 = 2000;

fn record_of(job: &Job, file: &str) -> Result<String> {
    Ok(Source::read(&job.folder.find(file)?)?.text().into())
}

fn shown(job: &Job, file: &str, game: &GameInPlay) -> Result<Value> {
    let mut value = json!(game);
    (value["file"], value["version"]) = (file.into(), job.folder.version(file)?.into());
    Ok(value)
}

#[derive(Deserialize)]
pub(super) struct Starting {
    rules: Subject,
    difficulty: Option<String>,
    /// The policy in each seat, or an empty name for a person.
    seats: Vec<String>,
    enters_dice: bool,
    seed: Option<u64>,
}

pub(super) fn start(
    job: &Job,
    Starting { rules, difficulty, seats, enters_dice, seed }: Starting,
) -> Result<Value> {
    let play = Play {
        policies: seats,
        difficulty,
        seed: seed.unwrap_or_else(rand::random),
        ..rules.play(job)?
    };
    let (name, game) = (
        job.workspace.game_type(&play)?.name,
        job.workspace.start_game(&NewGame { play, enters_dice })?,
    );
    let saver = job.folder.saver();
    let mut names = (1..).map(|number| format!("{FOLDER}/{name}-{number}.toml"));
    let file = names
        .find(|file| job.folder.path().join(file).symlink_metadata().is_err())
        .unwrap_or_default();
    saver.write(&job.folder.find(&file)?, game.record.as_bytes())?;
    shown(job, &file, &game)
}

#[derive(Deserialize)]
pub(super) struct Playing {
    file: String,
    /// Of the game that the page shows. A move needs it.
    version: Option<String>,
    #[serde(rename = "move")]
    next: Move,
}

pub(super) fn play(job: &Job, Playing { file, version, next }: Playing) -> Result<Value> {
    let (before, record) = (job.folder.version(&file)?, record_of(job, &file)?);
    let game = job.workspace.continue_game(&record, &next)?;
    let saver = job.folder.saver();
    if !matches!(next, Move::Look) {
        if version != before || job.folder.version(&file)? != before {
            return Err(Error::refusal(
                "this game has moved on in another tab, or its file has changed",
            ));
        }
        saver.write(&job.folder.find(&file)?, game.record.as_bytes())?;
    }
    shown(job, &file, &game)
}

#[derive(Deserialize)]
pub(super) struct Judging {
    file: String,
    /// What the call `judge` gave.
    judge: Option<String>,
    #[serde(default)]
    explained: Vec<usize>,
    seat: Option<String>,
}

/// The folder of a solution for a saved game's rules, which is made if need be. Null if the game has an `expert`.
pub(super) fn judge(job: &Job, Judging { file, .. }: Judging) -> Result<Value> {
    let play = job.workspace.continue_game(&record_of(job, &file)?, &Move::Look)?.play;
    let game = job.workspace.game_type(&play)?;
    if game.has_expert {
        return Ok(Value::Null);
    }
    let digest =
        blake3::hash(json!([play.rules_text, play.difficulty]).to_string().as_bytes()).to_string();
    let (folder, _turn) =
        (format!("results/tutor-{}-{}", game.name, &digest[..8]), job.folder.turn_to_solve());
    if !Solution::is_in(&job.folder.find(&folder)?) {
        job.workspace.solve(&SolveRequest {
            seconds: Some(JUDGE_SECONDS),
            gigabytes: JUDGE_GIGABYTES,
            output: Output { resume: true, ..Output::to(&folder) },
            ..SolveRequest::new(play.games(JUDGE_GAMES))
        })?;
    }
    Ok(folder.into())
}

/// A game file is named by the copy that its solution holds.
fn words(job: &Job, name: &str, asked: &Judging) -> Result<[String; 3]> {
    let game = asked.judge.as_ref().map(|judge| format!("{judge}/game.toml"));
    let built_in = || {
        Ok::<_, Error>(
            job.workspace
                .identify(Source::read(&job.folder.find(&asked.file)?)?)
                .map(|(game, _)| game)
                .unwrap_or_default(),
        )
    };
    Ok(["oddsmith".into(), name.into(), game.map_or_else(built_in, Ok)?])
}

pub(super) fn hints(job: &Job, asked: Judging) -> Result<Value> {
    let judge = asked.judge.as_deref();
    let request = HintsRequest { judge: asked.judge.clone(), explained: asked.explained.clone() };
    let mut hints = json!(job.workspace.hints(&record_of(job, &asked.file)?, &request)?);
    hints["command"] = command(
        words(job, "advise", &asked)?,
        &[("--position", &asked.file), ("-p", judge.unwrap_or_default())],
    )
    .into();
    Ok(hints)
}

pub(super) fn review(job: &Job, asked: Judging) -> Result<Value> {
    let game = ReplayRequest::new(job.folder.find(&asked.file)?, 0);
    let mut review = as_json(&job.workspace.review_game(&GameReviewRequest {
        game,
        seat: asked.seat.clone(),
        against: asked.judge.clone(),
    })?)?;
    let flags = [
        ("--replay", &*asked.file),
        ("--against", asked.judge.as_deref().unwrap_or_default()),
        ("--seat", asked.seat.as_deref().unwrap_or_default()),
    ];
    review["command"] = command(words(job, "review", &asked)?, &flags).into();
    Ok(review)
}
