//! Keeps a thread's reading and writing inside one folder. Files name other files, such as sheets
//! and solutions, so the check is made wherever one is opened.

use std::cell::RefCell;
use std::path::{Component, Path, PathBuf};

use super::{Error, Result};

thread_local! {
    static FOLDER: RefCell<Option<PathBuf>> = const { RefCell::new(None) };
}

/// Does `work` on this thread, which may meanwhile open nothing outside `folder`. That path must have no links in it.
pub(crate) fn confined_to<T>(folder: &Path, work: impl FnOnce() -> T) -> T {
    let outer = FOLDER.replace(Some(folder.into()));
    let result = work();
    FOLDER.set(outer);
    result
}

/// Refuses a path that leads out of the thread's folder, if it has one. The path need not exist.
pub(crate) fn check_confinement(path: &Path) -> Result<()> {
    FOLDER.with_borrow(|folder| match folder {
        Some(folder) if !leads_into(folder, path) => {
            let shown = path.strip_prefix(folder).unwrap_or(path).display();
            Err(Error::refusal(format!(
                "{shown} is outside the folder that the studio was started in"
            )))
        }
        _ => Ok(()),
    })
}

/// A broken link leads nowhere that is known, and so not into the folder.
fn leads_into(folder: &Path, path: &Path) -> bool {
    let Some(existing) = path.ancestors().find(|part| part.symlink_metadata().is_ok()) else {
        return false;
    };
    let only_descends =
        |rest: &Path| rest.components().all(|step| matches!(step, Component::Normal(_)));
    existing.canonicalize().is_ok_and(|real| real.starts_with(folder))
        && path.strip_prefix(existing).is_ok_and(only_descends)
}
