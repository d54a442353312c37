//! A special rule that fires at some moment in a zone, and how it is read.

use super::effect::{Effect, Source};
use super::position::Moment;
use super::squad::Squad;
use super::tables::read_effects;
use crate::input::{Field, Result, RollTable, every};

pub(super) const MAX_TRIGGERS: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Trigger {
    pub name: String,
    pub moment: Moment,
    /// The number of its condition.
    pub when: Option<usize>,
    /// Without one, the effect is the same in every row of `results`.
    pub roll: Option<Roll>,
    pub results: RollTable<Effect>,
}

/// How many dice a trigger rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Roll {
    Once,
    EachActive,
    EachWounded,
    EachMember,
}

impl Roll {
    pub const WORDS: [(&str, Self); 4] = [
        ("once", Self::Once),
        ("each_active", Self::EachActive),
        ("each_wounded", Self::EachWounded),
        ("each_member", Self::EachMember),
    ];

    pub fn dice(self, squad: Squad) -> u8 {
        [1, squad.active, squad.wounded, squad.size()][self as usize]
    }
}

/// A condition that is still text, for it can be parsed only once the whole game is known.
pub(super) struct WrittenCondition<'a> {
    pub field: Field<'a>,
    pub zone: u8,
    /// `None` for a condition for leaving.
    pub moment: Option<Moment>,
}

/// The conditions of a deck so far, and the zone that is being read.
#[derive(Default)]
pub(super) struct WrittenConditions<'a> {
    pub all: Vec<WrittenCondition<'a>>,
    pub zone: u8,
}

impl<'a> WrittenConditions<'a> {
    /// Gives its number.
    pub fn add(&mut self, field: Field<'a>, moment: Option<Moment>) -> usize {
        self.all.push(WrittenCondition { field, zone: self.zone, moment });
        self.all.len() - 1
    }
}

impl Trigger {
    pub fn read_all<'a>(
        list: &Field<'a>,
        conditions: &mut WrittenConditions<'a>,
    ) -> Result<Vec<Self>> {
        let fields = list.items(0..=MAX_TRIGGERS)?;
        let triggers = every(fields.iter().map(|field| Self::read(field, conditions)))?;
        Field::check_distinct(&fields, "name").map(|()| triggers)
    }

    fn read<'a>(field: &Field<'a>, conditions: &mut WrittenConditions<'a>) -> Result<Self> {
        field.with_keys(&["name", "on", "when", "effect", "roll", "table"])?;
        let moment = field.get("on")?.word(&Moment::WORDS)?;
        let (roll, results) = match ["effect", "roll", "table"].map(|key| field.optional(key)) {
            [Some(effect), None, None] => {
                (None, RollTable::uniform(Effect::read(&effect, Source::Ground)?))
            }
            [None, Some(roll), Some(table)] => {
                (Some(roll.word(&Roll::WORDS)?), read_effects(&table, Source::Ground)?)
            }
            _ => {
                return Err(
                    field.refuse("must have either an `effect`, or a `roll` with a `table`")
                );
            }
        };
        Ok(Self {
            name: field.get("name")?.name()?.to_owned(),
            moment,
            when: field.optional("when").map(|when| conditions.add(when, Some(moment))),
            roll,
            results,
        })
    }
}
