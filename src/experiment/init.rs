//! `init`: editable copies of a game's built-in files.

use std::path::{Path, PathBuf};

use super::setup::Entry;
use crate::input::{Result, Source, counted};
use crate::plugin::{
    Cards, Flags, Plugin, PolicySources, RULES_FILE, RuleSet, with_cards_in_sheet,
};
use crate::store::{Intent, OutputDir, OutputKind, flag, path_word, shell_line};

/// The files that [`Workspace::init`](crate::Workspace::init) wrote.
#[non_exhaustive]
pub struct InitResult {
    /// The rules file.
    pub rules: PathBuf,
    /// The sheet that holds the cards, in a game that has one.
    pub sheet: Option<PathBuf>,
    /// The policy files.
    pub policies: Vec<PathBuf>,
    /// What was written, and the commands to try next.
    pub message: String,
}

/// `source` is the game file, if the game has one.
pub(super) fn init<G: Plugin>(
    entry: &Entry,
    source: Option<Source>,
    folder: &Path,
    force: bool,
) -> Result<InitResult> {
    let source = source.unwrap_or_else(|| RuleSet::built_in_source(entry.game));
    let rule_set = RuleSet::load(entry.game, source, &[], Flags::default())?;
    let sources = PolicySources::open(
        rule_set.game,
        &rule_set.games[0].typed::<G>().vocabulary(),
        Path::new(""),
    );
    write_copies(&rule_set, &sources, &entry.context.path(folder), force)
}

fn write_copies(
    rule_set: &RuleSet,
    sources: &PolicySources,
    folder: &Path,
    force: bool,
) -> Result<InitResult> {
    let (game, sheet) = (rule_set.game, rule_set.zones_sheet(None)?);
    let rules = rule_set.file.document().source().text();
    let rules =
        if sheet.is_some() { with_cards_in_sheet(rules, Cards::FILE)? } else { rules.into() };
    let rules_file =
        &if game.is_from_file() { format!("{}.toml", game.name) } else { RULES_FILE.into() };
    let policy_file = |name: &str| format!("policies/{name}.toml");

    let (mut dir, _) = OutputDir::claim(folder, Intent::new(OutputKind::Files, force))?;
    dir.folder.stage(rules_file, rules.as_bytes())?;
    sheet.iter().try_for_each(|sheet| dir.folder.stage(Cards::FILE, sheet))?;
    for (name, source) in sources.held() {
        dir.folder.stage(&policy_file(name), source.text().as_bytes())?;
    }
    dir.commit()?;

    let path = |name: &str| folder.join(name).display().to_string();
    let rules_words = match game.is_from_file() {
        true => path_word(&folder.join(rules_file)),
        false => format!("{} {}", game.name, shell_line(flag("--rules", &path(rules_file)))),
    };
    let message = format!(
        "Wrote {}{} and {} in {}. Edit them, then:\n  oddsmith check {}\n  oddsmith simulate {} {}\n",
        path(rules_file),
        sheet.as_ref().map(|_| format!(", {}", path(Cards::FILE))).unwrap_or_default(),
        counted(sources.held().len() as u64, "policy", "policies"),
        path("policies"),
        path_word(folder),
        rules_words,
        shell_line(flag("-p", &path(&policy_file(game.default_policy)))),
    );
    Ok(InitResult {
        rules: folder.join(rules_file),
        sheet: sheet.map(|_| folder.join(Cards::FILE)),
        policies: sources.held().iter().map(|(name, _)| folder.join(policy_file(name))).collect(),
        message,
    })
}
