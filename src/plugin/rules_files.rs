//! Rules as the user keeps them: a TOML file, and perhaps a sheet that holds its cards.

use std::path::{Path, PathBuf};

use toml_edit::DocumentMut;

use super::{Cards, Edition, Flags, Plugin};
use crate::input::{Document, Error, Grid, Result, Setting, Source};
use crate::store::{recorded_name, shell_line};
use crate::study::Warning;

/// What `init` and `balance` call the rules file that they write.
pub(crate) const RULES_FILE: &str = "rules.toml";

pub(crate) struct LoadedRules<G> {
    pub edition: Edition<G>,
    /// The sheet that the cards came from.
    pub sheet: Option<Grid>,
    /// The files that were read.
    pub inputs: Vec<PathBuf>,
    pub notices: Vec<Warning>,
}

impl<G: Plugin> LoadedRules<G> {
    /// The built-in rules if there is no file. A `sheet` takes the place of the rules' own cards.
    pub fn read(
        rules: Option<&Path>,
        sheet: Option<&Path>,
        settings: &[Setting],
        flags: Flags,
    ) -> Result<Self> {
        if let Some(sheet) = rules.filter(|path| Grid::is_at(path)) {
            return Err(Error::refusal(format!(
                "--rules {}: that is a spreadsheet",
                sheet.display()
            ))
            .hint("give a sheet of zones with --zones"));
        }
        let (mut source, mut notices) = (Edition::<G>::built_in_source(), Vec::new());
        if let Some(path) = rules {
            let read = Source::read(path)?;
            source = Source::new(&recorded_name(path), read.text());
        }
        let sheet = match (sheet, rules) {
            (None, Some(rules)) => sheet_of::<G>(&source, rules)?,
            _ => sheet.map(PathBuf::from),
        };
        let inputs = rules.map(PathBuf::from).into_iter().chain(sheet.clone()).collect();
        let Some(path) = sheet else {
            let edition = Edition::load(source, settings, flags)?;
            return Ok(Self { edition, sheet: None, inputs, notices });
        };
        let (edition, grid, remarks) = Edition::load_with_zones(source, &path, settings, flags)?;
        let (given, recorded) = (path.display().to_string(), recorded_name(&path));
        notices.extend(
            remarks.iter().map(|text| Warning::new("sheet", text.replace(&given, &recorded))),
        );
        Ok(Self { edition, sheet: Some(grid), inputs, notices })
    }
}

/// The sheet that a rules file names as the home of its cards.
fn sheet_of<G: Plugin>(source: &Source, path: &Path) -> Result<Option<PathBuf>> {
    let document = Document::parse(source.clone())?;
    let folder = path.parent().unwrap_or(Path::new(""));
    match document.root(&[]).optional(Cards::KEY).filter(|_| G::WORKBENCH.cards.is_some()) {
        Some(cards) if cards.is_text() => {
            let sheet = folder.join(cards.text()?);
            if sheet.exists() {
                return Ok(Some(sheet));
            }
            Err(cards.refuse("names a sheet that is not there").hint("keep it beside this file"))
        }
        Some(_) if path.ends_with(RULES_FILE) => {
            check_not_passed_over::<G>(source, &folder.join(Cards::FILE)).map(|()| None)
        }
        _ => Ok(None),
    }
}

/// Refuses to play the built-in cards of a rules file while the user's own lie beside it.
fn check_not_passed_over<G: Plugin>(rules: &Source, sheet: &Path) -> Result<()> {
    if !sheet.exists() {
        return Ok(());
    }
    let cards = |edition: Result<Edition<G>>| {
        let (edition, layout) = (edition.ok()?, G::WORKBENCH.cards?);
        let grid = (layout.write)(&edition.file.body().get(Cards::KEY).ok()?, false, None).ok()?;
        Some(grid.to_csv(|text| text.into()))
    };
    let built_in = cards(Edition::built_in());
    let of_sheet = || Edition::load_with_zones(rules.clone(), sheet, &[], Flags::default());
    if cards(Edition::load(rules.clone(), &[], Flags::default())) != built_in
        || cards(of_sheet().map(|(edition, ..)| edition)) == built_in
    {
        return Ok(());
    }
    let sheet = sheet.display().to_string();
    Err(Error::refusal(format!(
        "{} holds the built-in cards, and {sheet} beside it holds others",
        rules.name()
    ))
    .hint(format!("to play the sheet's, add --zones {}", shell_line([&sheet])))
    .hint("to play the built-in ones, move or rename the sheet"))
}

/// A rules file that names the sheet beside it in place of holding cards. The sheet says whether
/// they are a stand-in.
pub(crate) fn with_cards_in_sheet(rules: &str) -> Result<String> {
    let mut rules: DocumentMut =
        rules.parse().map_err(|error| Error::failure(format!("{error}")))?;
    rules.remove(Cards::KEY);
    if let Some(parts) = rules.get_mut("stand_in").and_then(|parts| parts.as_array_mut()) {
        parts.retain(|part| part.as_str().and_then(|p| p.split('.').next()) != Some(Cards::KEY));
    }
    rules[Cards::KEY] = toml_edit::value(Cards::FILE);
    if let Some(mut key) = rules.key_mut(Cards::KEY) {
        let note = "# The cards are in this sheet, which also says whether they are a stand-in.\n";
        key.leaf_decor_mut().set_prefix(note);
    }
    Ok(rules.to_string().trim_end().to_owned() + "\n")
}
