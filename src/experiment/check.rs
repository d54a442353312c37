//! `check`: reads files as a run would, and tries each policy in a short run.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;
use serde_json::json;

use super::context::Context;
use super::result::{Render, write_object, write_text};
use super::setup::Entry;
use crate::data::Warning;
use crate::input::{
    Document, Error, Result, Source, and_list, every, files_at, plural, read_unless_sheet,
    real_path,
};
use crate::plugin::{Cards, Flags, GameType, LoadedRules, Plugin, RULES_FILE, RuleSet, RulesPaths};
use crate::policy::PolicyFile;
use crate::study::trial;

/// What [`Workspace::check`](crate::Workspace::check) is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckRequest {
    /// Rules, sheets and policy files, or folders of them.
    pub files: Vec<PathBuf>,
    /// The rules that sheets and policies are tried under. The default is the built-in ones, or
    /// for a sheet a `rules.toml` that is checked with it.
    pub rules: Option<PathBuf>,
}

impl CheckRequest {
    /// For these files and folders.
    pub fn new(files: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { files: files.into_iter().map(Into::into).collect(), rules: None }
    }
}

/// Which files are valid, and what is wrong with the others.
#[non_exhaustive]
pub struct CheckResult {
    /// In the order in which they were found.
    pub valid: Vec<ValidFile>,
    /// What was found in those.
    pub warnings: Vec<Warning>,
    /// The problems of all the others.
    pub error: Option<Error>,
}

/// A file that has passed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ValidFile {
    /// Its path.
    pub file: String,
    /// The game that it is for.
    pub game: &'static str,
    /// `rules`, `zones` or `policy`.
    pub kind: &'static str,
    /// What it holds, in a few words.
    pub detail: String,
}

/// Compiles a policy under some rules and plays it. It says what it decides and how it was tried.
pub(super) type TryPolicy = fn(&Entry, LoadedRules, Source) -> Result<String>;

/// A workspace's games, as `check` needs them.
pub(super) struct Checker<'a> {
    pub context: &'a Context,
    pub find_game: &'a dyn Fn(&str) -> Result<(Entry, TryPolicy)>,
    /// The game whose cards a sheet is taken for.
    pub game_with_cards: Option<&'static GameType>,
}

impl Checker<'_> {
    pub fn check(&self, request: &CheckRequest) -> Result<CheckResult> {
        let rules = request
            .rules
            .as_ref()
            .map(|path| Source::read(&self.context.path(path)))
            .transpose()?;
        let paths =
            every(request.files.iter().map(|path| files_at(&self.context.path(path), Cards::KEY)))?
                .concat();
        let (mut seen, mut warnings) = (HashSet::new(), Vec::new());
        let check_one = |path: &PathBuf| match read_unless_sheet(path)? {
            Some(source) => self.check_toml(source, rules.clone(), &mut warnings),
            None => {
                let rules = rules.clone().or_else(|| Source::read(rules_for(path, &paths)?).ok());
                self.check_sheet(path, rules, &mut warnings)
            }
        };
        let results: Vec<_> =
            paths.iter().filter(|path| seen.insert(real_path(path))).map(check_one).collect();
        // A sheet is read twice if a rules file names it.
        let mut told = HashSet::new();
        warnings.retain(|warning| told.insert(warning.text.clone()));
        let valid = results.iter().flatten().cloned().collect();
        Ok(CheckResult { valid, warnings, error: every(results).err() })
    }

    fn check_toml(
        &self,
        source: Source,
        rules: Option<Source>,
        warnings: &mut Vec<Warning>,
    ) -> Result<ValidFile> {
        warnings.extend(source.notice().map(|text| Warning::new("encoding", text)));
        let (file, document) = (source.name().to_owned(), Document::parse(source.clone())?);
        let line = document.game()?;
        let (entry, try_policy) =
            (self.find_game)(line.text()?).map_err(|error| error.at(&line.place()))?;
        let (game, built_in) = (entry.game, RuleSet::built_in(entry.game)?);
        let mut load = |source| -> Result<_> {
            let loaded = self.load_rules(game, source)?;
            warnings.extend(loaded.log.notices.iter().cloned());
            Ok(loaded)
        };
        let (kind, detail) = match is_rules_file(&document, &built_in)? {
            true => ("rules", stand_in_of(&load(source)?.rule_set)),
            false => {
                ("policy", try_policy(&entry, rules.map_or(Ok(built_in.into()), load)?, source)?)
            }
        };
        Ok(ValidFile { file, game: game.name, kind, detail })
    }

    /// With the cards of the sheet that they name, if any.
    fn load_rules(&self, game: &'static GameType, source: Source) -> Result<LoadedRules> {
        let path = Path::new(source.name());
        // A pipe cannot be read again, and has no sheet beside it.
        if !path.is_file() {
            return Ok(RuleSet::load(game, source, &[], Flags::default())?.into());
        }
        let paths = RulesPaths { base: &self.context.folder, rules: Some(path), sheet: None };
        LoadedRules::read(game, paths, &[], Flags::default())
    }

    fn check_sheet(
        &self,
        path: &Path,
        rules: Option<Source>,
        warnings: &mut Vec<Warning>,
    ) -> Result<ValidFile> {
        let game = self.game_with_cards.ok_or_else(|| Error::refusal("no game here has zones"))?;
        let rules = rules.unwrap_or_else(|| RuleSet::built_in_source(game));
        let (rule_set, _, remarks) =
            RuleSet::load_with_zones(game, rules, path, &[], Flags::default())?;
        warnings.extend(remarks.into_iter().map(|text| Warning::new("sheet", text)));
        warnings.extend(rule_set.inspect());
        let zones = rule_set.file.body().get(Cards::KEY)?.items(0..=usize::MAX)?.len();
        let not = if rule_set.file.is_stand_in(Cards::KEY) { "" } else { "not " };
        let detail = format!("{}, {not}marked as a stand-in", plural(zones as u64, "zone"));
        Ok(ValidFile { file: path.display().to_string(), game: game.name, kind: "zones", detail })
    }
}

/// The `rules.toml` that is being checked with a sheet: the one beside it, or else the only one.
fn rules_for<'a>(sheet: &Path, paths: &'a [PathBuf]) -> Option<&'a PathBuf> {
    let all: Vec<_> = paths.iter().filter(|path| path.ends_with(RULES_FILE)).collect();
    all.iter().find(|path| all.len() == 1 || path.parent() == sheet.parent()).copied()
}

/// See [`TryPolicy`]. A part is laid over the game's default policy.
pub(super) fn try_policy<G: Plugin>(
    entry: &Entry,
    rules: LoadedRules,
    source: Source,
) -> Result<String> {
    let mut setup = entry.set_up_with(rules, None)?;
    let game =
        setup.rule_set.usual().unwrap_or_else(|_| setup.rule_set.games[0].clone()).typed::<G>();
    let vocabulary = Arc::new(game.vocabulary());
    let scripts = PolicyFile::parse(source, G::NAME)?.compile(&vocabulary)?;
    let decided = scripts.iter().map(|script| vocabulary.decisions[script.decision.into()].name);
    let scope = match scripts.len() == vocabulary.decisions.len()
        && !scripts.iter().any(|script| script.inherits())
    {
        true => "every decision".to_owned(),
        false => and_list(decided),
    };
    let mut lineup = setup.resolver::<G>().lineup(&game, &[G::DEFAULT_POLICY])?;
    let mut strategy = setup.resolver::<G>().strategy(&game, G::DEFAULT_POLICY)?;
    strategy.lay_scripts(&scripts);
    lineup.seats.fill(Arc::new(strategy));
    Ok(format!(
        "rules for {scope}, tried in {}",
        plural(trial(&setup.runner()?, &lineup.into())?, "game")
    ))
}

fn stand_in_of(rule_set: &RuleSet) -> String {
    match rule_set.file.stand_in() {
        [] => "no stand-in data".to_owned(),
        parts => format!("stand-in data: {}", parts.join(", ")),
    }
}

/// Whether most of the file's sections are ones that the built-in rules have.
fn is_rules_file(document: &Document, built_in: &RuleSet) -> Result<bool> {
    let sections = document.root(&["format", "game"]).entries()?;
    let is_of_rules = |key| key == "stand_in" || built_in.file.body().optional(key).is_some();
    let known = sections.iter().filter(|section| is_of_rules(section.key())).count();
    Ok(2 * known > sections.len())
}

impl Render for CheckResult {
    fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        let line = |ValidFile { file, game, kind, detail }: &ValidFile| {
            format!("{file}: valid {game} {kind}; {detail}\n")
        };
        write_text(out, &self.valid.iter().map(line).collect::<String>())
    }

    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        write_object(out, &json!({ "valid": self.valid }), &[])
    }
}
