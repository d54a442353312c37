//! `check`: reads files as a run would, and tries each policy in a short run.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::json;

use super::games::Games;
use super::registry::Registered;
use super::replay::with_replay_hint;
use super::result::{Render, write_object, write_text};
use crate::data::Warning;
use crate::input::{
    Document, Error, Field, Result, RulesFile, Source, every, files_at, plural, read_unless_sheet,
    real_path,
};
use crate::plugin::{
    Cards, Flags, GameType, LoadedRules, RULES_FILE, RuleSet, RulesPaths, is_game_file,
};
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
    /// `rules`, `zones`, `game` or `policy`.
    pub kind: &'static str,
    /// What it holds, in a few words.
    pub detail: String,
}

struct Checker<'a> {
    games: &'a Games,
    /// All the files that are being checked.
    paths: &'a [PathBuf],
    /// Those of `--rules`.
    rules: Option<Source>,
}

pub(super) fn check(games: &Games, request: &CheckRequest) -> Result<CheckResult> {
    let context = &games.context;
    let rules = request.rules.as_ref().map(|path| Source::read(&context.path(path))).transpose()?;
    let paths =
        every(request.files.iter().map(|path| files_at(&context.path(path), Cards::KEY)))?.concat();
    let checker = Checker { games, paths: &paths, rules };
    let (mut seen, mut warnings) = (HashSet::new(), Vec::new());
    let check_one = |path: &PathBuf| match read_unless_sheet(path)? {
        Some(source) => checker.check_toml(source, &mut warnings),
        None => checker.check_sheet(path, &mut warnings),
    };
    let results: Vec<_> =
        paths.iter().filter(|path| seen.insert(real_path(path))).map(check_one).collect();
    // A sheet is read twice if a rules file names it.
    let mut told = HashSet::new();
    warnings.retain(|warning| told.insert(warning.text.clone()));
    let valid = results.iter().flatten().cloned().collect();
    Ok(CheckResult { valid, warnings, error: every(results).err() })
}

impl Checker<'_> {
    fn check_toml(&self, source: Source, warnings: &mut Vec<Warning>) -> Result<ValidFile> {
        warnings.extend(source.notice().map(|text| Warning::new("encoding", text)));
        let (file, document) = (source.name().to_owned(), Document::parse(source.clone())?);
        let line = document.game()?;
        let Some(Registered { entry, try_policy, .. }) = self.games.in_rust(line.text()?) else {
            return match is_game_file(&document) {
                true => self.check_game_file(source, warnings),
                false => self.check_policy_of_game_file(source, &line),
            };
        };
        let (game, built_in) = (entry.game, RuleSet::built_in(entry.game)?);
        let mut load = |source| -> Result<_> {
            let loaded = self.load_rules(game, source)?;
            warnings.extend(loaded.log.notices.iter().cloned());
            Ok(loaded)
        };
        let (kind, detail) = match is_rules_file(&document, &built_in.file)? {
            true => ("rules", stand_in_of(&load(source)?.rule_set)),
            false => {
                let rules = self.rules.clone().map_or(Ok(built_in.into()), load)?;
                ("policy", try_policy(&entry, rules, source)?.summary)
            }
        };
        Ok(ValidFile { file, game: game.name, kind, detail })
    }

    /// Plays each of its policies, and `random`, at each difficulty.
    fn check_game_file(&self, source: Source, warnings: &mut Vec<Warning>) -> Result<ValidFile> {
        let (file, entry) = (source.name().to_owned(), self.games.of_file(source.clone())?.entry);
        let mut setup = entry.set_up_with(self.load_rules(entry.game, source)?, None)?;
        let (game, all) = (setup.rule_set.game, setup.rule_set.games.clone());
        let policies = game.policies.iter().map(|&(name, _)| name).chain(["random"]);
        let mut games = 0;
        for row in setup.rows(&policies.map(String::from).collect::<Vec<_>>(), &all)? {
            games += trial(&setup.runner()?, &row)
                .map_err(|error| with_replay_hint(error, Path::new(&file), &[]))?;
        }
        // A step may be meant for one difficulty alone.
        let found: Vec<_> = all.iter().map(|rules| (game.try_out)(&*rules.game)).collect();
        setup.rule_set.check_play()?;
        warnings.extend(
            found[0].iter().filter(|warning| found.iter().all(|of| of.contains(warning))).cloned(),
        );
        let detail =
            format!("{}, tried in {}", stand_in_of(&setup.rule_set), plural(games, "game"));
        Ok(ValidFile { file, game: game.name, kind: "game", detail })
    }

    /// Its game is that of `--rules`, or else one that is being checked with it.
    fn check_policy_of_game_file(&self, source: Source, line: &Field) -> Result<ValidFile> {
        let name = line.text()?;
        let is_its_game = |source: &Source| {
            Document::parse(source.clone())
                .is_ok_and(|file| is_game_file(&file) && file.expect_game(name).is_ok())
        };
        let others = self
            .paths
            .iter()
            .filter(|path| path.is_file())
            .filter_map(|path| Source::read(path).ok());
        let rules =
            self.rules.clone().into_iter().chain(others).find(is_its_game).ok_or_else(|| {
                self.games
                    .unknown(name)
                    .at(&line.place())
                    .hint("if this is a policy for a game file, check that file with it")
            })?;
        let Registered { entry, try_policy, .. } = self.games.of_file(rules.clone())?;
        let file = source.name().to_owned();
        let detail = try_policy(&entry, self.load_rules(entry.game, rules)?, source)?.summary;
        Ok(ValidFile { file, game: entry.game.name, kind: "policy", detail })
    }

    /// With the cards of the sheet that they name, if any.
    fn load_rules(&self, game: &'static GameType, source: Source) -> Result<LoadedRules> {
        let path = Path::new(source.name());
        // A pipe cannot be read again, and has no sheet beside it.
        if !path.is_file() {
            return Ok(RuleSet::load(game, source, &[], Flags::default())?.into());
        }
        let paths = RulesPaths { base: &self.games.context.folder, rules: Some(path), sheet: None };
        LoadedRules::read(game, paths, &[], Flags::default())
    }

    fn check_sheet(&self, path: &Path, warnings: &mut Vec<Warning>) -> Result<ValidFile> {
        let game = self.games.types().into_iter().find(|game| game.cards.is_some());
        let game = game.ok_or_else(|| Error::refusal("no game here has zones"))?;
        let rules = self.rules.clone().or_else(|| Source::read(rules_for(path, self.paths)?).ok());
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

fn stand_in_of(rule_set: &RuleSet) -> String {
    match rule_set.file.stand_in() {
        [] => "no stand-in data".to_owned(),
        parts => format!("stand-in data: {}", parts.join(", ")),
    }
}

/// Whether most of the file's sections are ones that the built-in rules have.
pub(super) fn is_rules_file(document: &Document, built_in: &RulesFile) -> Result<bool> {
    let sections = document.root(&["format", "game"]).entries()?;
    let is_of_rules = |key| key == "stand_in" || built_in.body().optional(key).is_some();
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
