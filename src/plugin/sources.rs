//! Where policy files come from: the program, the disk, or a stored run.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use super::{GameType, Plugin};
use crate::input::{Document, Error, Result, Source, and_list};
use crate::policy::Vocabulary;
use crate::store::{RunSpec, Solution, StoredSolution, recorded_name, relative_path, shell_line};

/// Before a name, this means the policy that comes with the program, whatever is on the disk.
pub(super) const BUILT_IN: &str = "built-in/";

#[derive(Clone)]
pub(crate) struct PolicySources {
    /// The folder that relative paths begin at.
    pub(super) base: PathBuf,
    pub(super) game: &'static GameType,
    /// The sections that a policy file has.
    decisions: Vec<&'static str>,
    /// Names with their files. These come before anything on disk.
    held: Vec<(String, Source)>,
    /// Where other names are looked up. Nowhere, for a stored run.
    folders: Vec<PathBuf>,
    /// The absolute paths that were given, under the names that results call them by.
    renamed: BTreeMap<String, PathBuf>,
    /// Those of a stored run.
    pub(super) solutions: Vec<StoredSolution>,
    /// Whether the stored run's expressions were subject to binary rounding.
    pub(super) is_binary: bool,
}

impl PolicySources {
    /// The built-in policies, and the files on disk.
    pub fn open<G: Plugin>(
        game: &'static GameType,
        vocabulary: &Vocabulary<G>,
        base: &Path,
    ) -> Self {
        let mut texts: Vec<(&str, String)> =
            game.policies.iter().map(|&(name, text)| (name, text.into())).collect();
        if texts.iter().all(|&(name, _)| name != "random") {
            texts.push(("random", random_policy(game.name, vocabulary)));
        }
        let held = texts
            .iter()
            .map(|(name, text)| ((*name).to_owned(), Source::new(&format!("{name}.toml"), text)));
        let policies = Path::new("policies");
        Self {
            base: base.into(),
            game,
            decisions: vocabulary.decisions.iter().map(|kind| kind.name).collect(),
            held: held.collect(),
            folders: vec![PathBuf::new(), policies.join(game.name), policies.into()],
            renamed: BTreeMap::new(),
            solutions: Vec::new(),
            is_binary: false,
        }
    }

    pub(super) fn without_files(self) -> Self {
        Self { folders: Vec::new(), ..self }
    }

    /// Those of the run or the plan in `folder`.
    pub fn of_run(game: &'static GameType, run_spec: &RunSpec, folder: &Path) -> Self {
        let held =
            run_spec.policies.iter().map(|policy| (policy.name.clone(), policy.stored.source()));
        let mut solutions = run_spec.solutions.clone();
        for solution in &mut solutions {
            let recorded = solution.folder.as_ref().map(|way| folder.join(way));
            let places = [Some(folder.join(solution.copy_folder())), recorded.clone()];
            solution.folder =
                places.into_iter().flatten().find(|place| Solution::is_in(place)).or(recorded);
        }
        Self {
            base: PathBuf::new(),
            game,
            decisions: Vec::new(),
            held: held.collect(),
            folders: Vec::new(),
            renamed: BTreeMap::new(),
            solutions,
            is_binary: run_spec.arithmetic_version.is_none(),
        }
    }

    /// Adds a file that is not on disk, in place of any of that name.
    pub(crate) fn hold(&mut self, name: &str, text: &str) {
        self.held.insert(0, (name.into(), Source::new(name, text)));
    }

    pub fn held(&self) -> &[(String, Source)] {
        &self.held
    }

    pub(super) fn find_held(&self, name: &str) -> Option<&Source> {
        let find = |name: &str| self.held.iter().find(|(held, _)| held == name);
        find(name).or_else(|| find(name.strip_prefix(BUILT_IN)?)).map(|(_, source)| source)
    }

    /// Where a name leads from the base folder.
    fn path_of(&self, name: &str) -> PathBuf {
        self.renamed.get(name).cloned().unwrap_or_else(|| name.into())
    }

    /// Every file that the name could mean. A path from `.`, `..` or the root means just that path.
    fn files_named(&self, name: &str) -> Vec<PathBuf> {
        let path = self.path_of(name);
        let is_searched = matches!(path.components().next(), Some(Component::Normal(_)));
        let folders = self.folders.iter().take(if is_searched { usize::MAX } else { 1 });
        let paths = folders.map(|folder| self.base.join(folder).join(&path)).flat_map(|bare| {
            let mut with_extension = bare.clone().into_os_string();
            with_extension.push(".toml");
            [bare, with_extension.into()]
        });
        paths.filter(|path| path.exists() && !path.is_dir()).collect()
    }

    /// A policy of this game, if there is one. Any other file is found only to be refused.
    pub(super) fn find_file(&self, name: &str) -> Option<PathBuf> {
        let files = self.files_named(name);
        let policy = || files.iter().find(|path| self.policy_digest(path).is_some());
        if files.len() > 1 { policy().or(files.first()) } else { files.first() }.cloned()
    }

    /// What the file says, if it is a policy of this game or a TOML file with a mistake in it.
    fn policy_digest(&self, path: &Path) -> Option<String> {
        let Ok(document) = Source::read(path).and_then(Document::parse) else {
            let is_toml = path.extension().is_some_and(|extension| extension == "toml");
            return is_toml.then(|| path.display().to_string());
        };
        let root = document.root(&[]);
        let has_rules = |decision: &&str| {
            root.optional(decision).is_some_and(|rules| rules.items(1..=usize::MAX).is_ok())
        };
        (document.expect_game(self.game.name).is_ok() && self.decisions.iter().any(has_rules))
            .then(|| document.digest())
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.find_held(name).is_some()
            || !self.files_named(name).is_empty()
            || self.find_solution(name).is_some()
    }

    /// The folder that `solve` wrote, unless a held file has this name. A stored run's may have
    /// moved along with the run.
    pub(super) fn find_solution(&self, name: &str) -> Option<PathBuf> {
        let stored = self
            .solutions
            .iter()
            .filter(|solution| solution.name == name)
            .find_map(|solution| solution.folder.clone());
        let places = stored.clone().into_iter().chain([self.base.join(self.path_of(name))]);
        let folder = places.into_iter().find(|folder| Solution::is_in(folder));
        folder.or(stored).filter(|_| !name.is_empty() && self.find_held(name).is_none())
    }

    /// Refuses a name that could mean two different policies. `is_in_program` is whether it is
    /// that of a search, a solved policy or code that comes with the program.
    pub(super) fn check_one_meaning(&self, name: &str, is_in_program: bool) -> Result<()> {
        let held = self.find_held(name).and_then(|source| Document::parse(source.clone()).ok());
        let built_in = held.map(|file| file.digest()).or(is_in_program.then(String::new));
        let typed = |path: &Path| {
            Path::new(".").join(path.strip_prefix(&self.base).unwrap_or(path)).display().to_string()
        };
        let mut meanings: Vec<(String, String)> =
            built_in.map(|digest| (digest, format!("{BUILT_IN}{name}"))).into_iter().collect();
        let files = self.files_named(name);
        let mut on_disk: Vec<_> = files
            .iter()
            .filter_map(|path| Some((self.policy_digest(path)?, typed(path))))
            .collect();
        if Solution::is_in(&self.base.join(self.path_of(name))) {
            on_disk.push(("a solution".into(), typed(&self.path_of(name)) + "/"));
        }
        for (digest, way) in on_disk {
            if meanings.iter().all(|(known, _)| *known != digest) {
                meanings.push((digest, way));
            }
        }
        if meanings.len() < 2 {
            return Ok(());
        }
        let ways = meanings.iter().map(|(_, way)| format!("-p {}", shell_line([way])));
        let which = and_list(meanings.iter().map(|(_, way)| format!("`{way}`")));
        Err(Error::refusal(format!("`{name}` could mean different policies: {which}"))
            .hint(format!("say which: {}", ways.collect::<Vec<_>>().join(" or "))))
    }

    /// A name for an absolute path that does not give it away, and means nothing else.
    pub(super) fn rename(&mut self, path: &str) -> String {
        let path = Path::new(path);
        let plain = recorded_name(path, &self.base);
        let mut names = vec![plain.clone()];
        if relative_path(path, &self.base.join(".")).is_some() {
            names.push(format!("./{plain}"));
        }
        let folder = path.parent().and_then(Path::file_name).map(|name| name.to_string_lossy());
        names.extend(folder.map(|folder| format!("{folder}/{plain}")));
        let is_free = |name: &String| {
            let place = self.path_of(name);
            let is_it = place == path
                || relative_path(path, &self.base.join("."))
                    .is_some_and(|way| Path::new(".").join(way) == Path::new(".").join(&place));
            let is_taken = self.renamed.contains_key(name) || self.has(name);
            !name.contains('*') && self.find_held(name).is_none() && (is_it || !is_taken)
        };
        let numbered = (2..).map(|number| format!("{number}/{}", plain.replace('*', "_")));
        let name = names.into_iter().chain(numbered).find(is_free).expect("numbers do not end");
        self.renamed.insert(name.clone(), path.into());
        name
    }

    /// The names that `prefix*` stands for, where the prefix is empty or a folder and a slash.
    pub(super) fn names_in(&self, prefix: &str) -> Result<BTreeSet<String>> {
        let held_prefix = prefix.strip_prefix(BUILT_IN).unwrap_or(prefix);
        let held = self.held.iter().filter_map(|(name, _)| name.strip_prefix(held_prefix));
        let mut stems: BTreeSet<String> =
            held.filter(|stem| !stem.contains('/')).map(String::from).collect();
        let folders = self.folders.iter().map(|folder| self.base.join(folder).join(prefix));
        for entry in folders.filter_map(|folder| folder.read_dir().ok()).flatten().flatten() {
            // As in a shell, `*` passes over hidden files, such as those that macOS leaves.
            let name = entry.file_name().into_string().ok().filter(|name| !name.starts_with('.'));
            stems.extend(name.and_then(|name| Some(name.strip_suffix(".toml")?.to_owned())));
        }
        if stems.is_empty() {
            return Err(Error::refusal(format!("`{prefix}*` matches no policy")));
        }
        Ok(stems.iter().map(|stem| format!("{prefix}{stem}")).collect())
    }

    /// Every name that could have been meant.
    pub(super) fn known_names(&self) -> impl Iterator<Item = String> {
        let held = self.held.iter().map(|(name, _)| name.clone());
        let on_disk = self.names_in("").unwrap_or_default().into_iter();
        held.chain(on_disk.filter(|name| self.find_held(name).is_none()))
    }
}

fn random_policy<G: Plugin>(game: &str, vocabulary: &Vocabulary<G>) -> String {
    let rules = vocabulary.decisions.iter();
    let rules: String =
        rules.map(|kind| format!("\n[[{}]]\nchoose = \"random\"\n", kind.name)).collect();
    format!(
        "format = 1\ngame = \"{game}\"\nabout = \"Picks evenly among the legal choices\"\n{rules}"
    )
}
