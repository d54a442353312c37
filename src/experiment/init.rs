//! `init`: editable copies of a game's built-in files.

use std::path::{Path, PathBuf};

use super::setup::Entry;
use crate::input::{Result, counted};
use crate::plugin::{Cards, Plugin, PolicySources, RULES_FILE, RuleSet, with_cards_in_sheet};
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

pub(super) fn init<G: Plugin>(entry: &Entry, folder: &Path, force: bool) -> Result<InitResult> {
    let rule_set = RuleSet::built_in(entry.game)?;
    let sources = PolicySources::open(&rule_set.games[0].typed::<G>().vocabulary(), Path::new(""));
    write_copies(&rule_set, &sources, &entry.context.path(folder), force)
}

fn write_copies(
    rule_set: &RuleSet,
    sources: &PolicySources,
    folder: &Path,
    force: bool,
) -> Result<InitResult> {
    let (game, sheet) = (rule_set.game, rule_set.zones_sheet(None)?);
    let rules = if sheet.is_some() {
        with_cards_in_sheet(game.rules, Cards::FILE)?
    } else {
        game.rules.into()
    };
    let policy_file = |name: &str| format!("policies/{name}.toml");

    let (mut dir, _) = OutputDir::claim(folder, Intent::new(OutputKind::Files, force))?;
    dir.folder.stage(RULES_FILE, rules.as_bytes())?;
    sheet.iter().try_for_each(|sheet| dir.folder.stage(Cards::FILE, sheet))?;
    for (name, source) in sources.held() {
        dir.folder.stage(&policy_file(name), source.text().as_bytes())?;
    }
    dir.commit()?;

    let path = |name: &str| folder.join(name).display().to_string();
    let flags =
        [flag("--rules", &path(RULES_FILE)), flag("-p", &path(&policy_file(game.default_policy)))];
    let message = format!(
        "Wrote {}{} and {} in {}. Edit them, then:\n  oddsmith check {}\n  oddsmith simulate {} {}\n",
        path(RULES_FILE),
        sheet.as_ref().map(|_| format!(", {}", path(Cards::FILE))).unwrap_or_default(),
        counted(sources.held().len() as u64, "policy", "policies"),
        path("policies"),
        path_word(folder),
        game.name,
        shell_line(flags.concat()),
    );
    Ok(InitResult {
        rules: folder.join(RULES_FILE),
        sheet: sheet.map(|_| folder.join(Cards::FILE)),
        policies: sources.held().iter().map(|(name, _)| folder.join(policy_file(name))).collect(),
        message,
    })
}
