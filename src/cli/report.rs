//! `report`: one page for some result folders.

use std::path::{Path, PathBuf};

use super::args::ReportArgs;
use super::console;
use crate::input::{Error, Result, every};
use crate::report::{Exhibit, PAGE_FILE, page};
use crate::store::{Intent, Manifest, OutputDir, OutputKind, Solution};

pub(super) fn report(args: &ReportArgs) -> Result<()> {
    let page = page(&every(args.folders.iter().map(|folder| Exhibit::read(folder)))?);
    let path = match (&args.out, &args.folders[..]) {
        (Some(file), _)
            if file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("html")) =>
        {
            file.clone()
        }
        (Some(folder), _) | (None, [folder]) => folder.join(PAGE_FILE),
        (None, _) => PathBuf::from("results/report").join(PAGE_FILE),
    };
    let folder =
        path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_of_result =
        name == PAGE_FILE && (Solution::is_in(folder) || folder.join(Manifest::FILE).exists());
    let is_its_own = matches!(&args.folders[..], [only] if same_file::is_same_file(only, folder).unwrap_or(false));
    if path.exists() && !args.force && is_of_result && !is_its_own {
        return Err(Error::refusal(format!(
            "{} is there already, and is not a page of these results",
            path.display()
        ))
        .hint("choose another with --out, or replace it with --force"));
    }
    let (mut dir, _) = OutputDir::claim(folder, Intent::new(OutputKind::Page, args.force))?;
    dir.folder.stage(&name, page.as_bytes())?;
    dir.commit()?;
    console::print(&format!("Written to {}\n", path.display()))
}
