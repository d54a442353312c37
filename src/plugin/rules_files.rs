//! Rules as the user keeps them: a TOML file, and perhaps a sheet that holds its cards.

use std::path::{Path, PathBuf};

use toml_edit::DocumentMut;

use super::rule_set::as_csv;
use super::{Cards, Flags, GameType, RuleSet};
use crate::data::Warning;
use crate::input::{Document, Error, Grid, Result, Setting, Source, read_bytes};
use crate::store::{recorded_name, shell_line};

/// What `init` and `balance` call the rules file that they write.
pub(crate) const RULES_FILE: &str = "rules.toml";

/// The files that rules come from.
#[derive(Clone, Copy)]
pub(crate) struct RulesPaths<'a> {
    /// The folder that results name these from.
    pub base: &'a Path,
    /// `None` for the built-in rules.
    pub rules: Option<&'a Path>,
    /// A sheet that takes the place of the rules' own cards.
    pub sheet: Option<&'a Path>,
}

pub(crate) struct LoadedRules {
    pub rule_set: RuleSet,
    /// The sheet that the cards came from.
    pub sheet: Option<Grid>,
    pub log: ReadLog,
}

/// The files that have been read, and what was found in them that bears on a result.
#[derive(Clone, Default)]
pub(crate) struct ReadLog {
    pub inputs: Vec<PathBuf>,
    pub notices: Vec<Warning>,
}

impl ReadLog {
    /// Reads a text file, under the name that results give it.
    pub fn read(&mut self, path: &Path, base: &Path) -> Result<Source> {
        let source = Source::read(path)?;
        self.inputs.push(path.into());
        self.notices.extend(source.notice().map(|text| Warning::new("encoding", text)));
        Ok(Source::new(&recorded_name(path, base), source.text()))
    }
}

impl From<RuleSet> for LoadedRules {
    fn from(rule_set: RuleSet) -> Self {
        Self { rule_set, sheet: None, log: ReadLog::default() }
    }
}

impl LoadedRules {
    pub fn read(
        game: &'static GameType,
        RulesPaths { base, rules, sheet }: RulesPaths,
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
        let mut log = ReadLog::default();
        let source = rules.map(|path| log.read(path, base)).transpose()?;
        let source = source.unwrap_or_else(|| RuleSet::built_in_source(game));
        let sheet = match (sheet, rules) {
            (None, Some(rules)) => sheet_of(game, &source, rules)?,
            _ => sheet.map(PathBuf::from),
        };
        let Some(path) = sheet else {
            let rule_set = RuleSet::load(game, source, settings, flags)?;
            log.notices.extend(rule_set.inspect());
            return Ok(Self { rule_set, sheet: None, log });
        };
        let (rule_set, grid, remarks) =
            RuleSet::load_with_zones(game, source, &path, settings, flags)?;
        log.notices.extend(remarks.into_iter().map(|text| Warning::new("sheet", text)));
        log.notices.extend(rule_set.inspect());
        log.inputs.push(path);
        Ok(Self { rule_set, sheet: Some(grid), log })
    }
}

/// The sheet that a rules file names as the home of its cards.
fn sheet_of(game: &'static GameType, source: &Source, path: &Path) -> Result<Option<PathBuf>> {
    let document = Document::parse(source.clone())?;
    let folder = path.parent().unwrap_or(Path::new(""));
    match document.root(&[]).optional(Cards::KEY).filter(|_| game.cards.is_some()) {
        Some(cards) if cards.is_text() => {
            let sheet = folder.join(cards.text()?);
            if sheet.exists() {
                return Ok(Some(sheet));
            }
            Err(cards.refuse("names a sheet that is not there").hint("keep it beside this file"))
        }
        Some(_) if path.ends_with(RULES_FILE) => {
            check_not_passed_over(game, source, &folder.join(Cards::FILE)).map(|()| None)
        }
        _ => Ok(None),
    }
}

/// Refuses to play the built-in cards of a rules file while the user's own lie beside it.
fn check_not_passed_over(game: &'static GameType, rules: &Source, sheet: &Path) -> Result<()> {
    if !sheet.exists() {
        return Ok(());
    }
    let cards = |rule_set: Result<RuleSet>| {
        let (rule_set, layout) = (rule_set.ok()?, game.cards?);
        let grid = (layout.write)(&rule_set.file.body().get(Cards::KEY).ok()?, false, None).ok()?;
        Some(grid.to_csv(|text| text.into()))
    };
    let built_in = cards(RuleSet::built_in(game));
    let of_sheet = || RuleSet::load_with_zones(game, rules.clone(), sheet, &[], Flags::default());
    if cards(RuleSet::load(game, rules.clone(), &[], Flags::default())) != built_in
        || cards(of_sheet().map(|(rule_set, ..)| rule_set)) == built_in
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

/// The files that hold edited rules, with `suffix` in their names. Cards that came from a sheet go
/// back to one, and those from a workbook to a workbook too.
pub(crate) fn edited_files(
    edited: &RuleSet,
    original: Option<&Grid>,
    suffix: &str,
) -> Result<Vec<(String, Vec<u8>)>> {
    let (rules, name) = (edited.file.document().source().text(), |file: &str| {
        file.replace('.', &format!("{suffix}."))
    });
    let Some(original) = original else { return Ok(vec![(name(RULES_FILE), rules.into())]) };
    let mut files =
        vec![(name(Cards::FILE), edited.zones_sheet(Some(original))?.unwrap_or_default())];
    if let Some((workbook, grid)) =
        original.workbook.as_ref().zip(edited.zones_grid(Some(original))?)
    {
        files.insert(0, (name(Cards::WORKBOOK), workbook.rewritten(original, &grid)?));
    }
    files.insert(0, (name(RULES_FILE), with_cards_in_sheet(rules, &files[0].0)?.into()));
    Ok(files)
}

/// Whether [`edited_files`] can give this name.
pub(crate) fn is_edited_file(name: &str) -> bool {
    let plain = name.replace(|c: char| c == '-' || c.is_ascii_digit(), "");
    [RULES_FILE, Cards::FILE, Cards::WORKBOOK].contains(&&*plain)
}

/// A rules file that names the sheet beside it in place of holding cards. The sheet says whether
/// they are a stand-in.
pub(crate) fn with_cards_in_sheet(rules: &str, sheet: &str) -> Result<String> {
    let mut rules: DocumentMut =
        rules.parse().map_err(|error| Error::failure(format!("{error}")))?;
    rules.remove(Cards::KEY);
    if let Some(parts) = rules.get_mut("stand_in").and_then(|parts| parts.as_array_mut()) {
        parts.retain(|part| part.as_str().and_then(|p| p.split('.').next()) != Some(Cards::KEY));
    }
    rules[Cards::KEY] = toml_edit::value(sheet);
    if let Some(mut key) = rules.key_mut(Cards::KEY) {
        let note = "# The cards are in this sheet, which also says whether they are a stand-in.\n";
        key.leaf_decor_mut().set_prefix(note);
    }
    Ok(rules.to_string().trim_end().to_owned() + "\n")
}

/// The name of the sheet that holds a rules file's cards, if it has one.
pub(crate) fn sheet_named(rules: &Source) -> Option<String> {
    Some(Document::parse(rules.clone()).ok()?.root(&[]).optional(Cards::KEY)?.text().ok()?.into())
}

/// The files to write so that the rules at `path`, whose cards are in a sheet, become `edited`.
/// Where the user's own layout, columns or formulas cannot be kept, the first is a copy of the old sheet.
pub(crate) fn saved_files(path: &Path, edited: &RuleSet) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let (source, folder) = (Source::read(path)?, path.parent().unwrap_or(Path::new("")));
    let mut name = PathBuf::from(sheet_named(&source).unwrap_or_default());
    let (old, sheet, _) = RuleSet::load_with_zones(
        edited.game,
        source.clone(),
        &folder.join(&name),
        &[],
        Flags::default(),
    )?;
    let (new, mut files) = (edited.file.document().source(), Vec::new());
    let holds_the_cards = |grid: &Grid| {
        let read = RuleSet::load_with_grid(edited.game, new.clone(), grid, &[], Flags::default());
        read.is_ok_and(|(read, _)| edited.edits_from(&read).is_empty())
    };
    if !holds_the_cards(&sheet) {
        let patched = edited
            .zones_grid(Some(&sheet))?
            .filter(|grid| grid.name == sheet.name && holds_the_cards(grid));
        if patched.is_none() || sheet.workbook.is_some() {
            let (stem, kind) = (
                name.file_stem().unwrap_or_default().display(),
                name.extension().unwrap_or_default().display(),
            );
            let mut copies = (1..).map(|number| {
                folder.join(&name).with_file_name(format!("{stem}-old-{number}.{kind}"))
            });
            files.push((
                copies.find(|copy| copy.symlink_metadata().is_err()).unwrap_or_default(),
                read_bytes(&folder.join(&name))?,
            ));
        }
        let grid =
            patched.map_or_else(|| edited.zones_grid(None).map(Option::unwrap_or_default), Ok)?;
        let bytes = sheet
            .workbook
            .as_ref()
            .map_or_else(|| Ok(as_csv(&grid)), |book| book.rewritten(&sheet, &grid))?;
        if sheet.workbook.is_some()
            && name.extension().is_none_or(|kind| !kind.eq_ignore_ascii_case("xlsx"))
        {
            let mut names = (1..).map(|number| name.with_extension(format!("{number}.xlsx")));
            name = names
                .find(|name| folder.join(name).symlink_metadata().is_err())
                .unwrap_or_default();
        }
        files.push((folder.join(&name), bytes));
    }
    let name = name.to_string_lossy();
    let [before, after] =
        [old.file.document().source(), new].map(|rules| with_cards_in_sheet(rules.text(), &name));
    if before? != after.clone()? || sheet_named(&source).as_deref() != Some(&name) {
        files.push((path.into(), with_note_on_sheet(&after?, &source)?.into()));
    }
    Ok(files)
}

/// Puts back the comments that `original` has on the line that names its sheet.
fn with_note_on_sheet(rules: &str, original: &Source) -> Result<String> {
    let [rules, original] = [rules, original.text()].map(|text| {
        text.parse::<DocumentMut>().map_err(|error| Error::failure(format!("{error}")))
    });
    let (mut rules, original) = (rules?, original?);
    if let Some(((mut key, item), (old_key, old))) =
        rules.get_key_value_mut(Cards::KEY).zip(original.get_key_value(Cards::KEY))
    {
        key.leaf_decor_mut().clone_from(old_key.leaf_decor());
        item.as_value_mut()
            .zip(old.as_value())
            .into_iter()
            .for_each(|(value, old)| value.decor_mut().clone_from(old.decor()));
    }
    Ok(rules.to_string())
}
