//! `init`: editable copies of a game's built-in files.

use super::args::InitArgs;
use super::console;
use crate::input::{Result, counted};
use crate::plugin::{Cards, Edition, Plugin, RULES_FILE, Shelf, with_cards_in_sheet};
use crate::store::{Intent, OutputDir, OutputKind, flag, shell_line};

pub(super) fn init<G: Plugin>(args: &InitArgs) -> Result<()> {
    let edition = Edition::<G>::built_in()?;
    let (shelf, sheet) = (Shelf::open(&edition.games[0].vocabulary()), edition.zones_sheet(None)?);
    let rules = if sheet.is_some() { with_cards_in_sheet(G::RULES)? } else { G::RULES.into() };
    let policy_file = |name: &str| format!("policies/{name}.toml");

    let (mut dir, _) = OutputDir::claim(&args.folder, Intent::new(OutputKind::Files, args.force))?;
    dir.folder.stage(RULES_FILE, rules.as_bytes())?;
    sheet.iter().try_for_each(|sheet| dir.folder.stage(Cards::FILE, sheet))?;
    for (name, source) in shelf.held() {
        dir.folder.stage(&policy_file(name), source.text().as_bytes())?;
    }
    dir.commit()?;

    let path = |name: &str| args.folder.join(name).display().to_string();
    let words =
        [flag("--rules", &path(RULES_FILE)), flag("-p", &path(&policy_file(G::DEFAULT_POLICY)))];
    console::print(&format!(
        "Wrote {}{} and {} in {}. Edit them, then:\n  \
         oddsmith check {}\n  \
         oddsmith simulate {} {}\n",
        path(RULES_FILE),
        sheet.map(|_| format!(", {}", path(Cards::FILE))).unwrap_or_default(),
        counted(shelf.held().len() as u64, "policy", "policies"),
        path("policies"),
        console::path_word(&args.folder),
        G::NAME,
        shell_line(words.concat()),
    ))
}
