//! A run's hold on its folder. Nothing that is there is lost without `--force`.

use std::path::Path;

use super::sealed::seal;
use super::{Checkpoint, Folder, GamesFile, Manifest, Saved};
use crate::input::{Error, Result};

pub(crate) struct Claim {
    pub folder: Folder,
    identity: String,
    /// The finished run that is there.
    earlier: Option<Manifest>,
}

impl Claim {
    /// For the run with this identity, which will write files of these `names`; and its saved work.
    pub fn stake(
        path: &Path,
        identity: &str,
        names: &[String],
        (resume, force): (bool, bool),
    ) -> Result<(Self, Option<Saved>)> {
        let claim = Self {
            folder: Folder::open(path)?,
            identity: identity.into(),
            earlier: Manifest::read(path).ok(),
        };
        let saved = claim.checkpoint().take_up(resume, force)?;
        // A run that has a checkpoint was let in when it began.
        match claim.obstacle(names).filter(|_| !force && saved.is_none()) {
            Some(obstacle) => Err(Error::refusal(format!("{} holds {obstacle}", path.display()))
                .hint("choose another folder with --out, or replace it with --force")),
            None => Ok((claim, saved)),
        }
    }

    fn obstacle(&self, names: &[String]) -> Option<String> {
        if self.earlier.is_some() && self.same_run().is_none() {
            return Some("the results of a different run".into());
        }
        if let Some(name) = self.edited_file() {
            return Some(format!("a {name} that has been edited since this run wrote it"));
        }
        let is_earlier = |name: &str| {
            self.earlier
                .as_ref()
                .is_some_and(|run| name == Manifest::FILE || run.files.contains_key(name))
        };
        let mut names = [Manifest::FILE].into_iter().chain(names.iter().map(String::as_str));
        let foreign =
            names.find(|name| self.folder.path().join(name).exists() && !is_earlier(name))?;
        Some(format!("a {foreign} that is not from this run"))
    }

    /// The page is remade by `report`, and the games are too many to read again.
    fn edited_file(&self) -> Option<&String> {
        let (run, folder) = (self.earlier.as_ref()?, self.folder.path());
        let mut editable =
            run.files.keys().filter(|name| !name.ends_with(".html") && *name != GamesFile::NAME);
        editable.find(|name| folder.join(name).exists() && run.check_file(folder, name).is_err())
    }

    /// Not even `--force` replaces or removes an input.
    pub fn check_apart(&self, input: &Path, names: &[String]) -> Result<()> {
        let Ok(real) = input.canonicalize() else { return Ok(()) };
        let mut doomed = names.iter().chain(self.earlier.iter().flat_map(|run| run.files.keys()));
        if !doomed
            .any(|name| self.folder.path().join(name).canonicalize().is_ok_and(|path| path == real))
        {
            return Ok(());
        }
        Err(Error::refusal(format!("the result would replace its own input, {}", input.display()))
            .hint("choose another folder with --out"))
    }

    /// This very run, if it was finished here before.
    pub fn same_run(&self) -> Option<&Manifest> {
        self.earlier.as_ref().filter(|run| run.identity == self.identity)
    }

    pub fn checkpoint(&self) -> Checkpoint<'_> {
        Checkpoint { folder: &self.folder, identity: &self.identity }
    }

    /// Removes all that is unfinished.
    pub fn clear_up(&self) -> Result<()> {
        self.checkpoint().remove()?;
        GamesFile::discard(&self.folder)
    }

    /// Puts the staged files in place of the earlier run's, with the manifest last.
    pub fn commit(mut self, manifest: &mut Manifest, games: Option<GamesFile>) -> Result<()> {
        manifest.files = self.folder.digests();
        let has_games = self.folder.path().join(GamesFile::NAME).exists();
        let kept = || self.same_run()?.files.get(GamesFile::NAME).filter(|_| has_games).cloned();
        if let Some(digest) = games.as_ref().map(GamesFile::digest).or_else(kept) {
            manifest.files.insert(GamesFile::NAME.into(), digest);
        }
        self.folder.stage(Manifest::FILE, format!("{:#}\n", seal(manifest)).as_bytes())?;
        let earlier = self.earlier.iter().flat_map(|run| run.files.keys());
        earlier
            .filter(|name| !manifest.files.contains_key(*name))
            .try_for_each(|name| self.folder.remove(name))?;
        games.map_or(Ok(()), |games| games.finish(&self.folder))?;
        self.folder.commit()?;
        self.clear_up()
    }
}
