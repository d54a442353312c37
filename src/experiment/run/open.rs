//! A run that has been accepted, and has a folder to go to if it wants one.

use std::path::PathBuf;

use crate::data::Sheet;
use crate::experiment::context::Context;
use crate::experiment::request::Output;
use crate::experiment::setup::Setup;
use crate::input::{Error, ErrorKind, Result};
use crate::plugin::{GAME_COPY, GameType};
use crate::report::ROW_SHEETS;
use crate::run::Runner;
use crate::store::{
    DECISIONS_FILE, GamesFile, Intent, Manifest, OutputDir, OutputKind, PAGE_FILE, RunSpec, Saved,
    Shard,
};

pub(in crate::experiment) struct Run {
    pub run_spec: RunSpec,
    pub output: Output,
    pub dir: Option<OutputDir>,
    /// The unfinished work that the folder held.
    pub saved: Option<Saved>,
    /// The finished run there that this one repeats, or extends to more games.
    pub(super) earlier: Option<Manifest>,
    /// The solutions that the result keeps copies of: the name of each copy, and its source.
    pub(super) copies: Vec<(String, PathBuf)>,
    /// The files that were read.
    pub(super) inputs: Vec<PathBuf>,
    pub(super) game: &'static GameType,
    pub(super) context: Context,
    pub(super) threads: usize,
    pub(super) runner: Runner<'static>,
}

/// The name ends with the run's identity, so different runs get different folders.
pub(in crate::experiment) fn default_folder(run_spec: &RunSpec, shard: Option<Shard>) -> String {
    let only_policy = if let [policy] = &run_spec.request.policies[..] { policy } else { "" };
    let words = only_policy
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| (1..=20).contains(&word.len()) && *word != "toml");
    let identity = run_spec.identity();
    let shard = shard.map(|Shard { number, of }| format!("shard-{number}-of-{of}"));
    let parts = [run_spec.command.name(), &run_spec.game].into_iter().chain(words.take(5));
    parts.chain([&identity[..8]]).chain(shard.as_deref()).collect::<Vec<_>>().join("-")
}

impl Run {
    /// `own_files` are those that the command will add to the files of every run.
    pub fn open(
        setup: &Setup,
        run_spec: RunSpec,
        output: &Output,
        own_files: &[String],
    ) -> Result<Self> {
        let mut run = Self {
            run_spec,
            output: output.clone(),
            dir: None,
            saved: None,
            earlier: None,
            copies: Vec::new(),
            inputs: setup.policies.log().inputs.clone(),
            game: setup.rule_set.game,
            context: setup.context.clone(),
            threads: setup.threads,
            runner: setup.runner()?,
        };
        if output.shard.is_some() && run.run_spec.request.stopping.is_some() {
            return Err(Error::refusal("a run that stops by a rule cannot be sharded"));
        }
        match output.folder(|| default_folder(&run.run_spec, output.shard)) {
            Some(folder) => run.claim(setup, setup.context.path(folder), own_files)?,
            None if output.per_game || output.per_decision || output.resume => {
                return Err(Error::refusal(
                    "--per-game, --per-decision and --resume need a folder to write to",
                ));
            }
            None => {}
        }
        setup.warn();
        Ok(run)
    }

    fn claim(&mut self, setup: &Setup, path: PathBuf, own_files: &[String]) -> Result<()> {
        let (output, rules) = (&self.output, &setup.rule_set.games[0]);
        let of_game = (self.game.sheets)(&*rules.game, &vec![0; rules.counters]);
        let tables = of_game.iter().map(|sheet: &Sheet| sheet.name).chain(ROW_SHEETS);
        let others = [PAGE_FILE, Manifest::TALLIES, Manifest::FILE]
            .into_iter()
            .chain(output.per_game.then_some(GamesFile::NAME))
            .chain(output.per_decision.then_some(DECISIONS_FILE))
            .chain(self.game.is_from_file().then_some(GAME_COPY));
        let names = tables.map(|name| format!("{name}.csv")).chain(others.map(String::from));

        let identity = Manifest::identity_of(&self.run_spec, output.shard);
        self.earlier = Manifest::read(&path).ok().filter(|earlier| {
            output.resume && (earlier.identity == identity || self.extends(earlier))
        });
        if self.earlier.as_ref().is_some_and(|earlier| {
            earlier.identity != identity
                && earlier.files.contains_key(GamesFile::NAME)
                && !output.per_game
        }) {
            return Err(Error::refusal(format!(
                "{} has a games.csv; add --per-game",
                path.display()
            )));
        }
        let intent = Intent {
            identity,
            supersedes: self.earlier.as_ref().map(|earlier| earlier.identity.clone()),
            names: names.chain(own_files.iter().cloned()).collect(),
            inputs: self.inputs.clone(),
            resume: output.resume,
            ..Intent::new(OutputKind::Result, output.force)
        };
        let (dir, saved) = OutputDir::claim(&path, intent)?;
        (self.dir, self.saved) = (Some(dir), saved);
        self.run_spec.solutions = setup.policies.solutions();
        let is_first = output.shard.is_none_or(|shard| shard.number == 1);
        self.copies = self.run_spec.locate_solutions(&path, is_first);
        Ok(())
    }

    /// Whether this is the `earlier` run with more games.
    fn extends(&self, earlier: &Manifest) -> bool {
        let shorter = RunSpec { games: earlier.run_spec.games, ..self.run_spec.clone() };
        self.output.shard.is_none()
            && earlier.run_spec.games < self.run_spec.games
            && Manifest::identity_of(&shorter, None) == earlier.identity
    }

    /// Input that was refused would be refused again, so nothing is kept of it.
    pub fn after_failure(&self, error: Error) -> Error {
        let Some(dir) = &self.dir else { return error };
        match error.kind() {
            ErrorKind::Refused => dir.clear_up().err().unwrap_or(error),
            _ if dir.checkpoint().exists() => error.with_work_saved(),
            _ => error,
        }
    }
}
