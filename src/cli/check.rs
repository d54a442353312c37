//! `check`: reads files as a run would, and tries each policy in a short run.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;
use serde_json::json;
use walkdir::{DirEntry, WalkDir};

use super::args::CheckArgs;
use super::entry::Entry;
use super::{Program, console};
use crate::input::{Document, Error, Grid, Result, Source, and_list, every, plural};
use crate::plugin::{Cards, Edition, Flags, LoadedRules, Plugin};
use crate::policy::PolicyFile;
use crate::study::trial;

#[derive(Serialize)]
pub(super) struct Checked {
    file: String,
    game: &'static str,
    kind: &'static str,
    detail: String,
    #[serde(skip)]
    warnings: Vec<String>,
}

pub(super) fn check(program: &Program, args: &CheckArgs) -> Result<()> {
    let rules = args.rules.as_deref().map(Source::read).transpose()?;
    let paths = every(args.files.iter().map(|path| files_at(path)))?.concat();
    let mut seen = HashSet::new();
    let results = paths.iter().filter(|path| seen.insert(real_path(path))).map(|path| {
        let Some(source) = read_unless_sheet(path)? else {
            let rules = rules.clone().or_else(|| Source::read(rules_for(path, &paths)?).ok());
            let checked =
                program.games.iter().find_map(|game| game.check_zones(path, rules.clone()));
            return checked.unwrap_or_else(|| Err(Error::refusal("no game here has zones")));
        };
        let document = Document::parse(source)?;
        let line = document.game()?;
        let game = program.game(line.text()?).map_err(|error| error.at(&line.place()))?;
        game.check(&document, rules.clone())
    });
    let results: Vec<Result<Checked>> = results.collect();
    let valid = results.iter().flatten();
    // A sheet is read twice if a rules file names it.
    let mut told = HashSet::new();
    let warnings = valid.clone().flat_map(|checked| &checked.warnings);
    warnings.filter(|warning| told.insert(*warning)).for_each(|warning| console::warn(warning));
    if args.json {
        console::print_json(&json!({ "valid": valid.collect::<Vec<_>>() }))?;
    } else {
        let line = |Checked { file, game, kind, detail, .. }: &Checked| {
            format!("{file}: valid {game} {kind}; {detail}\n")
        };
        console::print(&valid.map(line).collect::<String>())?;
    }
    every(results).map(drop)
}

/// The `rules.toml` that is being checked with a sheet: the one beside it, or else the only one.
fn rules_for<'a>(sheet: &Path, paths: &'a [PathBuf]) -> Option<&'a PathBuf> {
    let all: Vec<_> = paths.iter().filter(|path| path.ends_with("rules.toml")).collect();
    all.iter().find(|path| all.len() == 1 || path.parent() == sheet.parent()).copied()
}

/// `--rules` and `--zones` both take files of any name, so where the name does not tell, the text does.
fn read_unless_sheet(path: &Path) -> Result<Option<Source>> {
    if Grid::is_at(path) {
        return Ok(None);
    }
    if has_extension(path, "toml") {
        return Source::read(path).map(Some);
    }
    let begins_toml = |line: &str| {
        line.split_once('=').is_some_and(|(key, _)| ["format", "game"].contains(&key.trim()))
    };
    Ok(Source::read(path).ok().filter(|source| source.text().lines().any(begins_toml)))
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The same for every link to a file.
fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

/// The file itself, or a folder's TOML files and zones sheets. Hidden ones, such as the `._x.toml`
/// that macOS leaves, are passed over.
fn files_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let is_hidden = |name: &OsStr| name.as_encoded_bytes().starts_with(b".");
    let is_wanted = |path: &Path| {
        let is_zones = path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(Cards::KEY));
        let is_sheet = is_zones && (Grid::is_at(path) || has_extension(path, "txt"));
        (is_sheet || has_extension(path, "toml")) && !path.file_name().is_some_and(is_hidden)
    };
    let mut folders = HashSet::new();
    let is_new = |entry: &DirEntry| {
        (entry.depth() == 0 || !is_hidden(entry.file_name()))
            && (!entry.file_type().is_dir() || folders.insert(real_path(entry.path())))
    };
    let mut files = Vec::new();
    for entry in
        WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_new)
    {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_wanted(entry.path()) => {
                files.push(entry.into_path())
            }
            Ok(_) => {}
            // A loop leads to nothing new, and a broken link matters only if it is named like an input.
            Err(error) => match (error.path(), error.io_error()) {
                (Some(path), Some(cause)) if path.is_dir() || is_wanted(path) => {
                    return Err(Error::cannot_read(path, cause));
                }
                _ => {}
            },
        }
    }
    if files.is_empty() {
        return Err(Error::refusal(format!(
            "{} has no .toml files and no zones sheet",
            path.display()
        )));
    }
    Ok(files)
}

pub(super) fn check_file<G: Plugin>(
    entry: &Entry<G>,
    document: &Document,
    rules: Option<Source>,
) -> Result<Checked> {
    let (source, built_in) = (document.source().clone(), Edition::<G>::built_in()?);
    let (file, mut warnings) = (source.name().to_owned(), Vec::from_iter(source.notice()));
    if is_rules_file(document, &built_in)? {
        let detail = stand_in_of(&load_rules::<G>(source, &mut warnings)?);
        return Ok(Checked { file, game: G::NAME, kind: "rules", detail, warnings });
    }

    let edition = rules.map_or(Ok(built_in), |rules| load_rules(rules, &mut warnings))?;
    let mut setup = entry.set_up_with(edition);
    let game = setup.edition.usual().unwrap_or_else(|_| setup.edition.games[0].clone());
    let vocabulary = Arc::new(game.vocabulary());
    let scripts = PolicyFile::parse(source, G::NAME)?.compile(&vocabulary)?;
    let decided = scripts.iter().map(|script| vocabulary.decisions[script.decision.into()].name);
    let scope = match scripts.len() == vocabulary.decisions.len() {
        true => "every decision".to_owned(),
        false => and_list(decided),
    };
    let mut lineup = setup.catalog.lineup(&game, &[G::DEFAULT_POLICY])?;
    let mut strategy = setup.catalog.strategy(&game, G::DEFAULT_POLICY)?;
    strategy.lay_scripts(&scripts);
    lineup.seats.fill(Arc::new(strategy));
    let detail = format!("rules for {scope}, tried in {}", plural(trial(&lineup)?, "game"));
    Ok(Checked { file, game: G::NAME, kind: "policy", detail, warnings })
}

/// With the cards of the sheet that they name, if any.
fn load_rules<G: Plugin>(source: Source, warnings: &mut Vec<String>) -> Result<Edition<G>> {
    let path = Path::new(source.name());
    // A pipe cannot be read again, and has no sheet beside it.
    if !path.is_file() {
        return Edition::load(source, &[], Flags::default());
    }
    let loaded = LoadedRules::read(Some(path), None, &[], Flags::default())?;
    warnings.extend(loaded.notices.into_iter().map(|notice| notice.text));
    Ok(loaded.edition)
}

pub(super) fn check_zones<G: Plugin>(path: &Path, rules: Option<Source>) -> Result<Checked> {
    let rules = rules.unwrap_or_else(Edition::<G>::built_in_source);
    let (edition, _, warnings) = Edition::<G>::load_with_zones(rules, path, &[], Flags::default())?;
    let zones =
        plural(edition.file.body().get(Cards::KEY)?.items(0..=usize::MAX)?.len() as u64, "zone");
    let detail = format!(
        "{zones}, {}marked as a stand-in",
        if edition.file.is_stand_in(Cards::KEY) { "" } else { "not " }
    );
    Ok(Checked { file: path.display().to_string(), game: G::NAME, kind: "zones", detail, warnings })
}

fn stand_in_of<G>(edition: &Edition<G>) -> String {
    match edition.file.stand_in() {
        [] => "no stand-in data".to_owned(),
        parts => format!("stand-in data: {}", parts.join(", ")),
    }
}

/// Whether most of the file's sections are ones that the built-in rules have.
fn is_rules_file<G: Plugin>(document: &Document, built_in: &Edition<G>) -> Result<bool> {
    let sections = document.root(&["format", "game"]).entries()?;
    let is_of_rules = |key| key == "stand_in" || built_in.file.body().optional(key).is_some();
    let known = sections.iter().filter(|section| is_of_rules(section.key())).count();
    Ok(2 * known > sections.len())
}
