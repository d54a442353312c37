//! Compiles a roll on a table, and a move along a track.

use std::collections::BTreeMap;

use super::layout::{HIGHEST_ROW, numbers_of_row};
use super::names::Subject;
use super::position::Address;
use super::program::{Instruction, Lookup, Operation};
use super::steps::Compiler;
use crate::input::{Error, Field, Result, and_list, every, unknown_name};

const MAX_TABLES: usize = 100;

impl<'a> Compiler<'a> {
    pub fn roll_on_table(
        &mut self,
        step: &Field,
        name: &Field,
        next: Address,
        subject: Subject,
    ) -> Result<Address> {
        let table = self.consult("tables", "table", name)?;
        let rows = self.rows(&table, next, subject)?;
        let (first, last) = rows
            .keys()
            .next()
            .copied()
            .zip(rows.keys().next_back().copied())
            .ok_or_else(|| table.refuse("has no rows"))?;
        let by = self.scope.optional_formula(step, "by", subject)?;
        let least = if by.is_some() { first } else { 1 };
        let gaps: Vec<_> = (least..=last).filter(|roll| !rows.contains_key(roll)).take(5).collect();
        if !gaps.is_empty() || first != least {
            let fault = if gaps.is_empty() {
                "has a row 0, which no die shows".into()
            } else {
                format!("has no row for {}", and_list(gaps))
            };
            return Err(table.refuse(fault).hint("a row with `{}` does nothing; with `by`, a step looks up a number of its own in place of one die"));
        }
        let lookup = Lookup { table: Some(table.key().into()), first, by };
        self.branch(lookup, rows.into_values().collect(), name)
    }

    /// A move of 0 lands nowhere.
    pub fn move_on_track(
        &mut self,
        step: &Field,
        name: &Field,
        next: Address,
        subject: Subject,
    ) -> Result<Address> {
        let (track, layout) = (self.consult("tracks", "track", name)?, self.scope.layout);
        let counter = layout.counter(track.key()).expect("a track is a counter");
        let spaces = track
            .optional("spaces")
            .map(|spaces| self.rows(&spaces, next, subject))
            .transpose()?
            .unwrap_or_default();
        let length = layout.counters[counter].range.end();
        if let Some(beyond) = spaces.keys().next_back().filter(|last| *last > length) {
            return Err(track.refuse(format!("has a space {beyond}, and ends at {length}")));
        }
        let branches = layout.counters[counter]
            .range
            .clone()
            .map(|space| spaces.get(&space).copied().unwrap_or(next));
        let lookup = Lookup {
            table: None,
            first: 0,
            by: Some(self.scope.formula_named(track.key(), subject)?),
        };
        let (land, by) = (
            self.branch(lookup, branches.collect(), name)?,
            self.scope.formula(&step.get("by")?, subject)?,
        );
        let go = self.change((counter, 0), [1, 1], by.clone(), land, name.place())?;
        self.push(Instruction {
            otherwise: next,
            ..Instruction::new(Operation::Test(by), go, name.place())
        })
    }

    fn branch(&mut self, lookup: Lookup, branches: Vec<Address>, name: &Field) -> Result<Address> {
        let instruction = Instruction::new(Operation::Consult(lookup), branches[0], name.place());
        self.push(Instruction { branches, ..instruction })
    }

    /// The entry of a section that `name` names.
    fn consult(&mut self, section: &str, kind: &str, name: &Field) -> Result<Field<'a>> {
        let (all, wanted) = (self.root.section(section, MAX_TABLES)?, name.text()?);
        let unknown = || unknown_name(kind, wanted, all.iter().map(Field::key)).at(&name.place());
        let found = all.iter().find(|entry| entry.key() == wanted).ok_or_else(unknown)?.clone();
        self.consulted.push(found.path().into());
        Ok(found)
    }

    /// What happens for each number that has a row.
    fn rows(
        &mut self,
        table: &Field,
        next: Address,
        subject: Subject,
    ) -> Result<BTreeMap<i32, Address>> {
        let mut rows = BTreeMap::new();
        for row in table.entries()? {
            let refuse = |fault: String| table.refuse(fault).at(&row.key_place());
            let mut numbers = numbers_of_row(row.key()).ok_or_else(|| {
                refuse(format!("has a row `{}`, which is not a number or a range", row.key())).hint(
                    format!(
                        "write a number from 0 to {HIGHEST_ROW}, such as 4, or a range, such as 1-3"
                    ),
                )
            })?;
            let start = self.block(&row, next, subject)?;
            if let Some(twice) = numbers.find(|&number| rows.insert(number, start).is_some()) {
                return Err(refuse(format!("has two rows for {twice}")));
            }
        }
        Ok(rows)
    }

    /// Nothing would find the mistakes in a table that is never used.
    pub fn check_all_consulted(&self) -> Result<()> {
        let tables =
            self.root.section("tables", MAX_TABLES)?.into_iter().map(|table| (table, "table"));
        let tracks =
            self.root.section("tracks", MAX_TABLES)?.into_iter().map(|track| (track, "move"));
        let idle = tables
            .chain(tracks)
            .filter(|(field, _)| !self.consulted.iter().any(|path| path == field.path()));
        let refuse = |(field, key): (Field, &str)| {
            Err::<(), _>(
                Error::refusal(format!("no step uses `{}`", field.path()))
                    .at(&field.key_place())
                    .hint(format!("add a step with `{key} = \"{}\"`", field.key())),
            )
        };
        every(idle.map(refuse)).map(drop)
    }
}
