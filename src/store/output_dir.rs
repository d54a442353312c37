//! The one guard that every writer goes through.
//!
//! Without `--force`, it replaces only the untouched files of the very same output. Even with it,
//! it replaces no input and no folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::Serialize;

use super::digest::{has_digest, is_untouched_page};
use super::games_file::DECISIONS_FILE;
use super::record::{Record, TableList};
use super::sealed::seal;
use super::{Checkpoint, Folder, GamesFile, Manifest, OutputKind, PAGE_FILE, Saved};
use crate::input::{Error, FORMAT, Result};

/// What a command is about to write.
pub(crate) struct Intent {
    pub kind: OutputKind,
    /// A digest of what was asked for.
    pub identity: String,
    /// The identity of an earlier output that this one takes over from.
    pub supersedes: Option<String>,
    /// Whether any earlier output of its kind may go, so long as nobody has edited it.
    pub replaces_untouched: bool,
    /// The files that it expects to write, so that it can be refused before the work is done.
    pub names: Vec<String>,
    /// The files that it has read.
    pub inputs: Vec<PathBuf>,
    pub force: bool,
    pub resume: bool,
}

impl Intent {
    pub fn new(kind: OutputKind, force: bool) -> Self {
        let (identity, names, inputs) = Default::default();
        Self {
            kind,
            identity,
            supersedes: None,
            replaces_untouched: false,
            names,
            inputs,
            force,
            resume: false,
        }
    }

    fn may_replace(&self, identity: &str) -> bool {
        self.replaces_untouched
            || self.identity == identity
            || self.supersedes.as_deref() == Some(identity)
    }
}

pub(crate) struct OutputDir {
    pub folder: Folder,
    intent: Intent,
    earlier: Vec<Record>,
    /// The files that may be replaced, unless they have been changed since `approved_at`.
    approved: BTreeSet<String>,
    approved_at: Option<SystemTime>,
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.symlink_metadata().and_then(|about| about.modified()).ok()
}

impl OutputDir {
    /// Locks the folder, or refuses if something would be lost. It gives any saved work too.
    pub fn claim(path: &Path, intent: Intent) -> Result<(Self, Option<Saved>)> {
        let (folder, now) = (Folder::open(path)?, SystemTime::now());
        let earlier = intent.kind.records(path);
        let mut dir = Self { folder, intent, earlier, approved: [].into(), approved_at: None };
        let names = dir.obsolete().chain(dir.intent.names.iter().map(String::as_str));
        dir.approved = names.map(String::from).collect();

        let Intent { kind, resume, force, .. } = dir.intent;
        let saved = match kind {
            OutputKind::Result => dir.checkpoint().take_up(resume, force)?,
            _ => None,
        };
        // What was there when unfinished work was saved had been approved when that work began.
        dir.approved_at = saved.as_ref().and_then(|_| modified(&dir.checkpoint().path()));
        let names = dir.approved.iter().map(|name| (name.clone(), None)).collect();
        dir.check(&names).map_err(|obstacle| obstacle.into_error(Error::refusal))?;
        dir.approved_at = Some(now);
        Ok((dir, saved))
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// The files of the earlier output, each record before the files that it lists.
    fn obsolete(&self) -> impl Iterator<Item = &str> {
        let replaced = self.earlier.iter().filter(|_| self.intent.kind != OutputKind::Page);
        replaced
            .flat_map(|record| [&record.file].into_iter().chain(record.files.keys()))
            .map(|s| &**s)
    }

    /// `files` are to be replaced or removed. Each has the digest of its new bytes, if that is known.
    fn check(&self, files: &BTreeMap<String, Option<String>>) -> Result<(), Obstacle> {
        let mut doomed = Vec::new();
        for (name, new_digest) in files {
            let path = self.path().join(name);
            let is_unchanged = |digest: &String| has_digest(&path, digest) == Ok(true);
            if modified(&path).is_none() || new_digest.as_ref().is_some_and(is_unchanged) {
                continue;
            }
            if path.is_dir() {
                return Err(Obstacle::Folder(path));
            }
            let is_it = |input: &&PathBuf| same_file::is_same_file(input, &path).unwrap_or(false);
            if let Some(input) = self.intent.inputs.iter().find(is_it) {
                return Err(Obstacle::Input(input.clone()));
            }
            let is_approved = self.approved.contains(name) && modified(&path) <= self.approved_at;
            doomed.extend((!self.intent.force && !is_approved).then_some(name));
        }
        let other = self.earlier.iter().find(|record| {
            !self.intent.may_replace(&record.identity) && doomed.contains(&&record.file)
        });
        let loss = other.map(|record| record.noun.to_owned());
        match loss.or_else(|| doomed.into_iter().find_map(|name| self.loss_of(name))) {
            Some(loss) => Err(Obstacle::Loss(self.path().into(), loss)),
            None => Ok(()),
        }
    }

    /// What the file is, unless it is as this program wrote it.
    fn loss_of(&self, name: &str) -> Option<String> {
        let path = self.path().join(name);
        if self.earlier.iter().any(|record| record.file == name) || is_untouched_page(&path) {
            return None;
        }
        match self.earlier.iter().find_map(|record| record.files.get(name)) {
            Some(Some(digest)) if has_digest(&path, digest) == Ok(true) => None,
            Some(None) if name != PAGE_FILE => None,
            Some(_) => Some(format!("a {name} that has been edited since it was written")),
            None => Some(format!("a {name} that is not from this command, or has been edited")),
        }
    }

    /// This very run, if it was finished here before.
    fn same_run(&self) -> Option<Manifest> {
        Manifest::read(self.path()).ok().filter(|run| run.identity == self.intent.identity)
    }

    pub fn checkpoint(&self) -> Checkpoint<'_> {
        Checkpoint { folder: &self.folder, identity: &self.intent.identity }
    }

    /// Removes all that is unfinished.
    pub fn clear_up(&self) -> Result<()> {
        self.checkpoint().remove()?;
        GamesFile::discard(&self.folder)
    }

    /// Stages a JSON record, with its checksum.
    pub fn stage_record(&mut self, name: &str, record: &impl Serialize) -> Result<()> {
        self.folder.stage(name, format!("{:#}\n", seal(record)).as_bytes())
    }

    /// Puts the staged files in place of the earlier output's.
    pub fn commit(&mut self) -> Result<()> {
        if let OutputKind::Tables(command) = self.intent.kind {
            let (identity, files) = (self.intent.identity.clone(), self.folder.digests());
            let list = TableList { format: FORMAT, identity, files };
            self.stage_record(&TableList::file_name(command), &list)?;
        }
        self.commit_keeping(&BTreeMap::new())
    }

    /// As [`OutputDir::commit`] for a run, whose manifest lists its files and is put in place last.
    pub fn commit_run(&mut self, manifest: &mut Manifest, games: Option<GamesFile>) -> Result<()> {
        games.map_or(Ok(()), |games| games.stage(&mut self.folder))?;
        manifest.files = self.folder.digests();
        // Repeating a run without `--per-game` or `--per-decision` keeps those files.
        let mut kept = self.same_run().map(|run| run.files).unwrap_or_default();
        kept.retain(|name, _| {
            [GamesFile::NAME, DECISIONS_FILE].contains(&&**name)
                && !manifest.files.contains_key(name)
                && self.path().join(name).exists()
        });
        manifest.files.extend(kept.clone());
        self.stage_record(Manifest::FILE, manifest)?;
        self.commit_keeping(&kept)
    }

    fn commit_keeping(&mut self, kept: &BTreeMap<String, String>) -> Result<()> {
        let obsolete: Vec<String> =
            self.obsolete().filter(|name| !kept.contains_key(*name)).map(String::from).collect();
        let mut files: BTreeMap<_, _> = obsolete.iter().map(|name| (name.clone(), None)).collect();
        files.extend(self.folder.digests().into_iter().map(|(name, digest)| (name, Some(digest))));
        // Work that is saved must outlast a file that came in its way meanwhile.
        let has_work = self.intent.kind == OutputKind::Result && self.checkpoint().exists();
        let error = if has_work { Error::failure } else { Error::refusal };
        self.check(&files).map_err(|obstacle| obstacle.into_error(error))?;
        self.folder.commit_replacing(&obsolete.iter().map(String::as_str).collect::<Vec<_>>())?;
        if self.intent.kind == OutputKind::Result { self.clear_up() } else { Ok(()) }
    }
}

enum Obstacle {
    Folder(PathBuf),
    Input(PathBuf),
    /// The folder, and what it holds.
    Loss(PathBuf, String),
}

impl Obstacle {
    fn into_error(self, error: fn(String) -> Error) -> Error {
        match self {
            Self::Folder(path) => {
                error(format!("{} is a folder, where a file is to go", path.display()))
                    .hint("move it, or write somewhere else")
            }
            Self::Input(path) => {
                error(format!("the result would replace its own input, {}", path.display()))
                    .hint("choose another folder with --out")
            }
            Self::Loss(folder, loss) => error(format!("{} holds {loss}", folder.display()))
                .hint("write somewhere else, or replace it with --force"),
        }
    }
}
