//! `report`: one page for some result folders.

use std::path::{Path, PathBuf};

use super::context::Context;
use super::request::{Destination, Output};
use super::result::RunResult;
use crate::input::{Error, Result, every};
use crate::plugin::GameType;
use crate::report::{ReportSection, page};
use crate::store::{Intent, Manifest, OutputDir, OutputKind, PAGE_FILE, Solution};

/// What [`Workspace::report`](crate::Workspace::report) is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReportRequest {
    /// The folders of runs or solutions.
    pub results: Vec<PathBuf>,
    /// Its folder may also be a file that ends in `.html`. The default folder is the one result's
    /// own, or else `results/report`.
    pub output: Output,
}

impl ReportRequest {
    /// It writes nothing.
    pub fn new(results: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { results: results.into_iter().map(Into::into).collect(), output: Output::default() }
    }
}

/// The page that [`Workspace::report`](crate::Workspace::report) made.
#[non_exhaustive]
pub struct Page {
    /// Its text.
    pub html: String,
    /// Where it was written, if anywhere.
    pub file: Option<PathBuf>,
}

pub(super) fn report(
    context: &Context,
    games: &[&GameType],
    request: &ReportRequest,
) -> Result<Page> {
    let folders: Vec<_> = request.results.iter().map(|folder| context.path(folder)).collect();
    if folders.is_empty() {
        return Err(Error::refusal("a report needs at least one result"));
    }
    let html = page(&every(folders.iter().map(|folder| report_section(folder, games)))?);
    let is_page =
        |path: &Path| path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("html"));
    let file = match (&request.output.destination, &folders[..]) {
        (Destination::Nowhere, _) => return Ok(Page { html, file: None }),
        (Destination::Folder(file), _) if is_page(file) => context.path(file),
        (Destination::Folder(folder), _) => context.path(folder).join(PAGE_FILE),
        (Destination::DefaultFolder, [only]) => only.join(PAGE_FILE),
        (Destination::DefaultFolder, _) => context.path("results/report").join(PAGE_FILE),
    };
    write(&file, &html, &folders, request.output.force)?;
    Ok(Page { html, file: Some(file) })
}

/// In an overview a result goes by its folder's name.
fn report_section(folder: &Path, games: &[&GameType]) -> Result<ReportSection> {
    let report_section = if Solution::is_in(folder) {
        ReportSection::of_solution(&Solution::read(folder)?.0)
    } else if folder.join(Manifest::FILE).exists() {
        RunResult::read(folder, games)?.report_section()
    } else {
        return Err(Error::refusal(format!("{} holds no finished result", folder.display())).hint(
            "give a folder that simulate, compare, sweep, balance, review, solve or merge wrote",
        ));
    };
    Ok(report_section.named(folder.file_name().map(|name| name.to_string_lossy().into_owned())))
}

fn write(file: &Path, html: &str, results: &[PathBuf], force: bool) -> Result<()> {
    let folder =
        file.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let is_of_result =
        name == PAGE_FILE && (Solution::is_in(folder) || folder.join(Manifest::FILE).exists());
    let is_its_own =
        matches!(results, [only] if same_file::is_same_file(only, folder).unwrap_or(false));
    if file.exists() && !force && is_of_result && !is_its_own {
        let cause =
            format!("{} is there already, and is not a page of these results", file.display());
        return Err(
            Error::refusal(cause).hint("choose another with --out, or replace it with --force")
        );
    }
    let (mut dir, _) = OutputDir::claim(folder, Intent::new(OutputKind::Page, force))?;
    dir.folder.stage(&name, html.as_bytes())?;
    dir.commit()
}
