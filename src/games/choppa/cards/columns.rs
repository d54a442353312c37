//! The columns of the zones sheet, and the header that names them.

use std::collections::{BTreeMap, BTreeSet};

use crate::input::{Error, Grid, GridCell, Result, and_list, nearest};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Column {
    Zone,
    Name,
    Roll,
    Contact,
    Firepower,
    Alertness,
    Boss,
    SalvageSupplies,
    SalvageAmmo,
    SalvageRecruit,
    SalvageWound,
    Path,
    Spaces,
    Approach,
    CheckpointSupplies,
    CheckpointAmmo,
    CombatModifier,
    InjuryModifier,
    AlertnessModifier,
    Event,
    EventResult,
    StandIn,
}

/// What a column has one value for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    Card,
    Roll,
    Path,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Id,
    Text,
    Rolls,
    /// It must be given.
    Number,
    /// A blank is 0.
    Amount,
    Flag,
    Terrain,
    Harm,
}

pub(super) struct ColumnSpec {
    pub column: Column,
    pub heading: &'static str,
    pub scope: Scope,
    pub kind: Kind,
}

const fn spec(column: Column, heading: &'static str, scope: Scope, kind: Kind) -> ColumnSpec {
    ColumnSpec { column, heading, scope, kind }
}

/// In the order of [`Column`], which is that of a written sheet.
pub(super) const COLUMNS: [ColumnSpec; 22] = [
    spec(Column::Zone, "zone", Scope::Card, Kind::Id),
    spec(Column::Name, "name", Scope::Card, Kind::Text),
    spec(Column::Roll, "roll", Scope::Roll, Kind::Rolls),
    spec(Column::Contact, "contact", Scope::Roll, Kind::Text),
    spec(Column::Firepower, "firepower", Scope::Roll, Kind::Number),
    spec(Column::Alertness, "alertness", Scope::Roll, Kind::Number),
    spec(Column::Boss, "boss", Scope::Roll, Kind::Flag),
    spec(Column::SalvageSupplies, "salvage_supplies", Scope::Roll, Kind::Amount),
    spec(Column::SalvageAmmo, "salvage_ammo", Scope::Roll, Kind::Amount),
    spec(Column::SalvageRecruit, "salvage_recruit", Scope::Roll, Kind::Amount),
    spec(Column::SalvageWound, "salvage_wound", Scope::Roll, Kind::Amount),
    spec(Column::Path, "path", Scope::Path, Kind::Text),
    spec(Column::Spaces, "spaces", Scope::Path, Kind::Terrain),
    spec(Column::Approach, "approach", Scope::Card, Kind::Terrain),
    spec(Column::CheckpointSupplies, "checkpoint_supplies", Scope::Card, Kind::Amount),
    spec(Column::CheckpointAmmo, "checkpoint_ammo", Scope::Card, Kind::Amount),
    spec(Column::CombatModifier, "combat_modifier", Scope::Card, Kind::Amount),
    spec(Column::InjuryModifier, "injury_modifier", Scope::Card, Kind::Amount),
    spec(Column::AlertnessModifier, "alertness_modifier", Scope::Card, Kind::Amount),
    spec(Column::Event, "event", Scope::Card, Kind::Text),
    spec(Column::EventResult, "event_result", Scope::Roll, Kind::Harm),
    spec(Column::StandIn, "stand_in", Scope::Card, Kind::Flag),
];

const REQUIRED: [Column; 6] = [
    Column::Zone,
    Column::Roll,
    Column::Contact,
    Column::Firepower,
    Column::Alertness,
    Column::Spaces,
];

/// The columns of the inline tables of a zone in a rules file, with their keys there.
pub(super) const MODIFIERS: [(Column, &str); 3] = [
    (Column::CombatModifier, "combat"),
    (Column::InjuryModifier, "injury"),
    (Column::AlertnessModifier, "alertness"),
];
pub(super) const CHECKPOINT: [(Column, &str); 2] =
    [(Column::CheckpointSupplies, "supplies"), (Column::CheckpointAmmo, "ammo")];
pub(super) const PATH: [(Column, &str); 2] = [(Column::Path, "name"), (Column::Spaces, "spaces")];
pub(super) const FIND: [(Column, &str); 4] = [
    (Column::SalvageSupplies, "supplies"),
    (Column::SalvageAmmo, "ammo"),
    (Column::SalvageRecruit, "recruit"),
    (Column::SalvageWound, "wound"),
];
pub(super) const CONTACT: [(Column, &str); 4] = [
    (Column::Contact, "name"),
    (Column::Firepower, "firepower"),
    (Column::Alertness, "alertness"),
    (Column::Boss, "boss"),
];

impl Column {
    pub fn heading(self) -> &'static str {
        COLUMNS[self as usize].heading
    }

    pub fn scope(self) -> Scope {
        COLUMNS[self as usize].scope
    }

    pub fn kind(self) -> Kind {
        COLUMNS[self as usize].kind
    }

    fn under(cell: &GridCell) -> Option<Self> {
        let heading = cell.as_key().replace('_', "");
        let is_spelt = |known: &str| known.bytes().filter(|&byte| byte != b'_').eq(heading.bytes());
        COLUMNS.iter().find(|spec| is_spelt(spec.heading)).map(|spec| spec.column)
    }
}

/// A row with this many known headings is the header. A title has fewer.
const MIN_HEADINGS: usize = 4;

pub(super) fn is_header(row: &[GridCell]) -> bool {
    let filled = row.iter().filter(|cell| !cell.text.is_empty());
    row.len() >= MIN_HEADINGS
        && filled.filter_map(Column::under).collect::<BTreeSet<_>>().len() >= MIN_HEADINGS
}

/// A note may list the headings, so a row that begins with `#` is the header only if no other is.
fn header_row(grid: &Grid) -> Option<usize> {
    let mut headers = (0..grid.rows.len()).filter(|&row| is_header(&grid.rows[row])).peekable();
    let first = *headers.peek()?;
    let is_marked = |row: usize| {
        let start = grid.rows[row].iter().find(|cell| !cell.is_blank()).map(GridCell::tidy);
        start.is_some_and(|text| text.starts_with('#') && text != "#")
    };
    headers.find(|&row| !is_marked(row)).or(Some(first))
}

/// The heading that `key` seems to misspell, or that shares a word with it.
fn resembled<'a>(key: &str, headings: &'a [String]) -> Option<&'a str> {
    let misspelt = nearest(key, headings).filter(|meant| strsim::jaro_winkler(meant, key) > 0.85);
    let shares_word = |heading: &&String| {
        key.split('_').any(|word| word.len() > 3 && heading.split('_').any(|own| own == word))
    };
    misspelt.or_else(|| headings.iter().find(shares_word).map(String::as_str))
}

pub(super) struct Header {
    pub row: usize,
    pub places: BTreeMap<Column, usize>,
}

impl Header {
    pub fn find(grid: &Grid) -> Result<Self> {
        let layout = "`init choppa DIR` writes a sheet to start from";
        let row = header_row(grid).ok_or_else(|| {
            Error::refusal(format!(
                "{} has no header row with {}",
                grid.name,
                and_list(REQUIRED.map(Column::heading))
            ))
            .hint(layout)
        })?;
        let (mut places, mut others) = (BTreeMap::new(), Vec::new());
        for (place, cell) in grid.rows[row].iter().enumerate() {
            match Column::under(cell) {
                Some(column) if places.insert(column, place).is_some() => {
                    return Err(Error::refusal(format!(
                        "there are two columns for `{}`",
                        column.heading()
                    ))
                    .within(grid.place((row, place))));
                }
                None if !cell.as_key().is_empty() => others.push((place, cell)),
                _ => {}
            }
        }
        let absent: Vec<String> = COLUMNS
            .iter()
            .filter(|spec| !places.contains_key(&spec.column))
            .map(|spec| spec.heading.into())
            .collect();
        for (place, cell) in &others {
            // Unknown columns are ignored, so refuse one that looks like a misspelling of a missing
            // column.
            if let Some(meant) = resembled(&cell.as_key(), &absent) {
                return Err(Error::refusal(format!("unknown column `{}`", cell.tidy()))
                    .within(grid.place((row, *place)))
                    .hint(format!("did you mean `{meant}`? If not, rename it, or add an empty `{meant}` column")));
            }
        }
        if let Some(column) = REQUIRED.iter().find(|column| !places.contains_key(column)) {
            return Err(Error::refusal(format!(
                "{}, row {}: the header has no `{}`",
                grid.name,
                row + 1,
                column.heading()
            ))
            .hint(layout));
        }
        Ok(Self { row, places })
    }
}
