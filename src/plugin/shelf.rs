//! Where policy files come from: the program, the disk, or a stored run.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::Plugin;
use crate::input::{Error, Result, Source};
use crate::policy::Vocabulary;
use crate::store::{Recipe, Solution, StoredSolution};

pub(crate) struct Shelf {
    /// Names with their files. These come before anything on disk.
    held: Vec<(String, Source)>,
    /// Where other names are looked up, after being tried as paths. Nowhere, for a stored run.
    folders: Vec<PathBuf>,
    /// Those of a stored run.
    pub(super) solutions: Vec<StoredSolution>,
}

impl Shelf {
    /// The built-in policies, and the files on disk.
    pub fn open<G: Plugin>(vocabulary: &Vocabulary<G>) -> Self {
        let mut texts: Vec<(&str, String)> =
            G::POLICIES.iter().map(|&(name, text)| (name, text.into())).collect();
        if texts.iter().all(|&(name, _)| name != "random") {
            texts.push(("random", random_policy(vocabulary)));
        }
        let held = texts
            .iter()
            .map(|(name, text)| ((*name).to_owned(), Source::new(&format!("{name}.toml"), text)));
        let policies = Path::new("policies");
        Self {
            held: held.collect(),
            folders: vec![policies.join(G::NAME), policies.into()],
            solutions: Vec::new(),
        }
    }

    /// Those of the run or the plan in `folder`.
    pub fn of_run(recipe: &Recipe, folder: &Path) -> Self {
        let held =
            recipe.policies.iter().map(|policy| (policy.name.clone(), policy.stored.source()));
        let mut solutions = recipe.solutions.clone();
        for solution in &mut solutions {
            let copy =
                Some(folder.join(solution.copy_folder())).filter(|copy| Solution::is_in(copy));
            solution.folder = copy.or(solution.folder.take());
        }
        Self { held: held.collect(), folders: Vec::new(), solutions }
    }

    /// Adds a file that is not on disk, in place of any of that name.
    pub(super) fn hold(&mut self, name: &str, text: &str) {
        self.held.insert(0, (name.into(), Source::new(name, text)));
    }

    pub fn held(&self) -> &[(String, Source)] {
        &self.held
    }

    fn find_held(&self, name: &str) -> Option<&Source> {
        self.held.iter().find(|(held, _)| held == name).map(|(_, source)| source)
    }

    fn find_on_disk(&self, name: &str) -> Option<PathBuf> {
        let here = self.folders.first().map(|_| Path::new(""));
        let folders = here.into_iter().chain(self.folders.iter().map(PathBuf::as_path));
        let paths = folders.flat_map(|f| [f.join(name), f.join(format!("{name}.toml"))]);
        paths.into_iter().find(|path| path.exists() && !path.is_dir())
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.find_held(name).is_some()
            || self.find_on_disk(name).is_some()
            || self.find_solution(name).is_some()
    }

    /// The folder that `solve` wrote, unless a file has this name. A stored run's may have moved
    /// along with the run.
    pub(super) fn find_solution(&self, name: &str) -> Option<PathBuf> {
        let stored = self
            .solutions
            .iter()
            .filter(|solution| solution.name == name)
            .find_map(|solution| solution.folder.clone());
        let folder =
            stored.clone().into_iter().chain([name.into()]).find(|folder| Solution::is_in(folder));
        folder.or(stored).filter(|_| !name.is_empty() && self.find_held(name).is_none())
    }

    pub(super) fn get(&self, name: &str) -> Option<Result<Source>> {
        let held = self.find_held(name).cloned().map(Ok);
        held.or_else(|| self.find_on_disk(name).map(|path| Source::read(&path)))
    }

    /// An edited copy on disk that the built-in policy of this name hides.
    pub(super) fn hidden_copy(&self, name: &str) -> Option<PathBuf> {
        let (held, path) = (self.find_held(name)?, self.find_on_disk(name)?);
        let copy = Source::read(&path).ok()?;
        let game_line = held.text().lines().find(|line| line.starts_with("game"))?;
        (copy.text() != held.text() && copy.text().contains(game_line)).then_some(path)
    }

    /// The names that `prefix*` stands for, where the prefix is empty or a folder and a slash.
    pub(super) fn names_in(&self, prefix: &str) -> Result<BTreeSet<String>> {
        let is_directly_in =
            |name: &&String| name.strip_prefix(prefix).is_some_and(|n| !n.contains('/'));
        let mut names: BTreeSet<String> =
            self.held.iter().map(|(name, _)| name).filter(is_directly_in).cloned().collect();
        let folders = self.folders.iter().map(|folder| folder.join(prefix)).chain([prefix.into()]);
        for entry in folders.filter_map(|folder| folder.read_dir().ok()).flatten().flatten() {
            if let Some(stem) = entry.file_name().to_str().and_then(|n| n.strip_suffix(".toml")) {
                names.insert(format!("{prefix}{stem}"));
            }
        }
        if names.is_empty() {
            return Err(Error::refusal(format!("`{prefix}*` matches no policy")));
        }
        Ok(names)
    }

    /// Every name that could have been meant.
    pub(super) fn known_names(&self) -> impl Iterator<Item = String> {
        let held = self.held.iter().map(|(name, _)| name.clone());
        let on_disk = self.names_in("").unwrap_or_default().into_iter();
        held.chain(on_disk.filter(|name| self.find_held(name).is_none()))
    }
}

fn random_policy<G: Plugin>(vocabulary: &Vocabulary<G>) -> String {
    let rules = vocabulary.decisions.iter();
    let rules: String =
        rules.map(|kind| format!("\n[[{}]]\nchoose = \"random\"\n", kind.name)).collect();
    format!(
        "format = 1\ngame = \"{}\"\nabout = \"Picks evenly among the legal choices\"\n{rules}",
        G::NAME
    )
}
