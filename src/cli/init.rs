//! `init`: editable copies of a game's built-in files.

use std::fs;

use super::args::InitArgs;
use super::console;
use crate::input::{Error, Result, counted};
use crate::plugin::{Edition, Plugin, Shelf};

pub(super) fn init<G: Plugin>(args: &InitArgs) -> Result<()> {
    let shelf = Shelf::open(&Edition::<G>::built_in()?.games[0].vocabulary());
    let (rules, policies) = (args.folder.join("rules.toml"), args.folder.join("policies"));
    let policy_path = |name: &str| policies.join(format!("{name}.toml"));
    let copies = shelf.held().iter().map(|(name, source)| (policy_path(name), source.text()));
    let files: Vec<_> = [(rules.clone(), G::RULES)].into_iter().chain(copies).collect();

    let is_edited = |path, text: &str| fs::read(path).is_ok_and(|bytes| bytes != text.as_bytes());
    if let Some((path, _)) = files.iter().find(|(path, text)| !args.force && is_edited(path, text))
    {
        return Err(Error::refusal(format!("{} is there already, and differs", path.display()))
            .hint("choose another folder, or replace the files with --force"));
    }
    for (path, text) in &files {
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        made.and_then(|()| fs::write(path, text)).map_err(|e| Error::cannot_write(path, e))?;
    }
    console::print(&format!(
        "Wrote {rules} and {} in {}. Edit them, then:\n  \
         oddsmith check {}\n  \
         oddsmith simulate {} --rules {rules} -p {}\n",
        counted(shelf.held().len() as u64, "policy", "policies"),
        policies.display(),
        args.folder.display(),
        G::NAME,
        policy_path(G::DEFAULT_POLICY).display(),
        rules = rules.display(),
    ))
}
