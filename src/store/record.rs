//! What earlier commands left in a folder, by their own records.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::sealed::read_sealed;
use super::{Manifest, PAGE_FILE, Solution, StoredPlan};

/// What a command writes. A folder may hold one output of each kind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OutputKind {
    /// A run or a solution.
    Result,
    Plan,
    /// The tables of the command of this name, which a [`TableList`] lists.
    Tables(&'static str),
    /// A page, which may be that of the result beside it.
    Page,
    /// Files for the user to edit, of which no record is kept.
    Files,
}

/// The record of [`OutputKind::Tables`].
#[derive(Serialize, Deserialize)]
pub(super) struct TableList {
    pub format: i64,
    pub identity: String,
    pub files: BTreeMap<String, String>,
}

/// A finished output.
pub(super) struct Record {
    /// The file that it was read from.
    pub file: String,
    /// What to call it, if it is in the way.
    pub noun: &'static str,
    pub identity: String,
    /// Its other files, with their digests where those are known.
    pub files: BTreeMap<String, Option<String>>,
}

impl OutputKind {
    /// The outputs of this kind in a folder. A record that cannot be read is just somebody's file.
    pub(super) fn records(self, folder: &Path) -> Vec<Record> {
        match self {
            Self::Result | Self::Page => run(folder).into_iter().chain(solution(folder)).collect(),
            Self::Plan => plan(folder).into_iter().collect(),
            Self::Tables(command) => tables(folder, command).into_iter().collect(),
            Self::Files => Vec::new(),
        }
    }
}

fn known(files: BTreeMap<String, String>) -> BTreeMap<String, Option<String>> {
    files.into_iter().map(|(name, digest)| (name, Some(digest))).collect()
}

fn run(folder: &Path) -> Option<Record> {
    let Manifest { identity, files, .. } = Manifest::read(folder).ok()?;
    let noun = "the results of a different run";
    Some(Record { file: Manifest::FILE.into(), noun, identity, files: known(files) })
}

fn solution(folder: &Path) -> Option<Record> {
    let solution: Solution = read_sealed(&folder.join(Solution::FILE)).ok()?;
    let policy = Solution::policy_file_of(&solution.method);
    Some(Record {
        file: Solution::FILE.into(),
        noun: "a different result, a solution",
        identity: solution.identity,
        files: [(policy.into(), Some(solution.policy_digest)), (PAGE_FILE.into(), None)].into(),
    })
}

fn plan(folder: &Path) -> Option<Record> {
    let plan = StoredPlan::read(folder).ok()?;
    let copies = plan.run_spec.solutions.iter().flat_map(|solution| {
        let copy = solution.copy_folder();
        [Solution::FILE, Solution::DATA].map(|name| format!("{copy}/{name}"))
    });
    Some(Record {
        file: StoredPlan::FILE.into(),
        noun: "a different plan",
        identity: plan.run_spec.identity(),
        files: copies.chain([StoredPlan::FLAGS_FILE.into()]).map(|name| (name, None)).collect(),
    })
}

fn tables(folder: &Path, command: &str) -> Option<Record> {
    let file = TableList::file_name(command);
    let TableList { identity, mut files, .. } = read_sealed(&folder.join(&file)).ok()?;
    files.retain(|name, _| super::sealed::is_inside(name));
    Some(Record { file, noun: "different tables", identity, files: known(files) })
}

impl TableList {
    pub fn file_name(command: &str) -> String {
        format!("{command}.json")
    }
}
