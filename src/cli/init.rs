//! `init`: editable copies of a game's built-in files.

use std::fs;

use super::args::InitArgs;
use super::console;
use crate::input::{Error, Result, counted};
use crate::plugin::{Cards, Edition, Plugin, Shelf};
use crate::store::shell_line;

pub(super) fn init<G: Plugin>(args: &InitArgs) -> Result<()> {
    let edition = Edition::<G>::built_in()?;
    let (shelf, sheet) = (Shelf::open(&edition.games[0].vocabulary()), edition.zones_sheet(None)?);
    let [rules, zones, policies] =
        ["rules.toml", Cards::FILE, "policies"].map(|name| args.folder.join(name));
    let policy_path = |name: &str| policies.join(format!("{name}.toml"));
    let copies =
        shelf.held().iter().map(|(name, source)| (policy_path(name), source.text().as_bytes()));
    let data = [(rules.clone(), G::RULES.as_bytes())]
        .into_iter()
        .chain(sheet.as_deref().map(|sheet| (zones.clone(), sheet)));
    let files: Vec<_> = data.chain(copies).collect();

    let is_edited = |path, text: &[u8]| fs::read(path).is_ok_and(|bytes| bytes != text);
    if let Some((path, _)) = files.iter().find(|(path, text)| !args.force && is_edited(path, text))
    {
        return Err(Error::refusal(format!("{} is there already, and differs", path.display()))
            .hint("choose another folder, or replace the files with --force"));
    }
    for (path, text) in &files {
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        made.and_then(|()| fs::write(path, text)).map_err(|e| Error::cannot_write(path, e))?;
    }
    let [folder, rules, zones, policy] =
        [&args.folder, &rules, &zones, &policy_path(G::DEFAULT_POLICY)]
            .map(|path| shell_line([path.to_string_lossy()]));
    let (and_zones, zones_flag) = sheet
        .as_ref()
        .map(|_| (format!(", {zones}"), format!(" --zones {zones}")))
        .unwrap_or_default();
    console::print(&format!(
        "Wrote {rules}{and_zones} and {} in {}. Edit them, then:\n  \
         oddsmith check {folder}\n  \
         oddsmith simulate {} --rules {rules}{zones_flag} -p {policy}\n",
        counted(shelf.held().len() as u64, "policy", "policies"),
        policies.display(),
        G::NAME,
    ))
}
