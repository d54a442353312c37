//! `diff`: what did my change do? Two versions of a game play the same seeds.

mod measures;

use std::path::{Path, PathBuf};

use super::design::{Analysis, Design, Finished, check_size, games_of};
use super::request::{Output, Play};
use super::run::Conclusion;
use super::setup::{Entry, Setup, request_for, settings};
use super::versions::latest_rules;
use crate::input::{Edit, Error, Grid, Result, read_unless_sheet};
use crate::plugin::{Flags, LoadedRules, RuleSet, WhichExpert};
use crate::run::{Group, GroupTally, PlanRow, Row, Variant};
use crate::stats::{Gap, Stopping};
use crate::store::{
    AFTER, BEFORE, Manifest, Request, Solution, StoredFile, Versions, recorded_name,
};
use measures::{DIFF_SHEETS, Moved};

/// As a version, this means the rules that the request has without one.
const BUILT_IN: &str = "built-in";

/// What [`Workspace::diff`](crate::Workspace::diff) is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DiffRequest {
    /// What both versions share. Without a difficulty, it plays all that both have.
    pub play: Play,
    /// A rules file, a sheet of cards, a result folder, or `built-in`.
    pub old: PathBuf,
    /// The same, for the changed game.
    pub new: PathBuf,
    /// Play until every interval of a win rate is within this of its value. The number of games is then a cap.
    pub precision: Option<f64>,
    /// What to write.
    pub output: Output,
}

impl DiffRequest {
    /// It writes nothing.
    pub fn new(play: Play, old: impl Into<PathBuf>, new: impl Into<PathBuf>) -> Self {
        Self { play, old: old.into(), new: new.into(), precision: None, output: Output::default() }
    }

    /// The setup is for the old version, and the request holds the new one.
    pub(super) fn recorded(&self, entry: &Entry) -> Result<(Setup, Request)> {
        let play = &self.play;
        let (mut old, new) =
            (load_version(entry, play, &self.old)?, load_version(entry, play, &self.new)?);
        old.log.inputs.extend(new.log.inputs);
        for notice in new.log.notices {
            old.log.notices.extend(Some(notice).filter(|notice| !old.log.notices.contains(notice)));
        }
        let (mut setup, new) = (entry.set_up_with(old, play.threads)?, new.rule_set);
        setup.policies.set_expert(WhichExpert::Generalist);
        let mut games = play
            .difficulty
            .as_ref()
            .map_or(Ok(setup.rule_set.games.clone()), |_| setup.games(play))?;
        if play.difficulty.as_deref().is_none_or(|asked| asked == "all") {
            games.retain(|game| new.find(&game.difficulty).is_ok());
        }
        if games.is_empty() {
            return Err(Error::refusal("the two versions have no difficulty in common"));
        }
        let name = |path: &PathBuf| match recorded_name(
            &entry.context.path(path),
            &entry.context.folder,
        ) {
            name if name.starts_with('-') => format!("./{name}"),
            name => name,
        };
        let versions = Versions {
            names: [&self.old, &self.new].map(name),
            new_rules: StoredFile::of(new.file.document()),
            new_stand_in: new.file.stand_in().into(),
        };
        let policies = setup.policies(play, &[setup.default_policy()])?;
        let (versions, stopping) = (Some(versions), self.precision.map(Stopping::Precision));
        Ok((setup, Request { versions, stopping, ..request_for(policies, &games) }))
    }
}

fn load_version(entry: &Entry, play: &Play, version: &Path) -> Result<LoadedRules> {
    let (path, play) = (entry.context.path(version), play.clone());
    if path.is_dir() {
        return rules_in_folder(entry, &play, &path).map(Into::into);
    }
    // A pipe can be read only once.
    let is_sheet = Grid::is_at(&path) || (path.is_file() && read_unless_sheet(&path)?.is_none());
    entry.load_rules(&match path.exists() {
        false if version == Path::new(BUILT_IN) => play,
        _ if is_sheet => play.zones(version),
        _ => play.rules(version),
    })
}

/// Those that the run or the solution there ends with.
fn rules_in_folder(entry: &Entry, play: &Play, folder: &Path) -> Result<RuleSet> {
    let (source, flags) = if Solution::is_in(folder) {
        let (solution, _) = Solution::read(folder)?;
        (solution.rules.source(), solution.flags)
    } else {
        let run = Manifest::read(folder)?;
        (latest_rules(entry.game, &run)?.file.document().source().clone(), run.run_spec.flags)
    };
    if let Some((name, value)) = flags.iter().find(|(name, _)| !play.flags.contains_key(*name)) {
        return Err(Error::refusal(format!(
            "{} was played with --{name} {value}",
            folder.display()
        ))
        .hint(format!("give --{name} here too; it then holds for both versions")));
    }
    let sheet = play.zones.as_ref().map(|sheet| entry.context.path(sheet));
    let (settings, flags) = (settings(&play.settings)?, Flags(play.flags.clone()));
    match sheet {
        Some(sheet) => {
            Ok(RuleSet::load_with_zones(entry.game, source, &sheet, &settings, flags)?.0)
        }
        None => RuleSet::load(entry.game, source, &settings, flags),
    }
}

pub(super) fn design(setup: &mut Setup, request: &Request) -> Result<Design> {
    let versions =
        request.versions.as_ref().ok_or_else(|| Error::refusal("this run has only one version"))?;
    let (new, old_games) =
        (setup.rule_set.of_source(versions.new_rules.source())?, games_of(setup, request)?);
    check_size(2 * old_games.len() * request.policies.len())?;
    let in_new = |error: Error| error.note(format!("this is in {}", versions.names[1]));
    let new_games =
        request.difficulties.iter().map(|name| new.find(name)).collect::<Result<Vec<_>>>();
    let before = setup.rows(&request.policies, &old_games)?;
    let after =
        new_games.and_then(|games| setup.rows(&request.policies, &games)).map_err(in_new)?;
    let named = |row: PlanRow, name: &str| {
        row.with_variant(Variant { name: name.into(), settings: Vec::new() })
    };
    let pair =
        |(before, after)| Group::against_first(vec![named(before, BEFORE), named(after, AFTER)]);
    let groups = before.into_iter().zip(after).map(pair).collect();
    Ok(Design { groups, analysis: Box::new(Edits(new.edits_from(&setup.rule_set))) })
}

struct Edits(Vec<Edit>);

impl Analysis for Edits {
    fn tables(&self) -> Vec<&'static str> {
        DIFF_SHEETS.into()
    }

    fn games_divisor(&self) -> u64 {
        4
    }

    fn gaps(&self, rows: &[Row], tallies: &[GroupTally]) -> Vec<Gap> {
        measures::win_rates(rows, tallies).iter().map(Moved::gap).collect()
    }

    fn conclude(&self, _: &mut Setup, run: &Finished) -> Result<Conclusion> {
        let rates = measures::win_rates(run.rows, run.tallies);
        let finding = measures::finding(&self.0, &rates);
        Ok(Conclusion::new(finding, measures::tables(&self.0, rates, run.rows)))
    }
}
