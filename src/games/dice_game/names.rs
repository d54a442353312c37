//! What the names in a game file's expressions mean, and where each may be used.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use super::formula::{Formula, Input, Reading};
use super::layout::{Layout, Per};
use super::pool::DiceFact;
use super::position::{MAX_NUMBER, Slot};
use super::values::{Values, new_name, read_expression};
use crate::input::{Error, Field, Place, Result, Source, unknown_name};
use crate::policy::expr::{self, Binary, Expr, Number};

const MAX_DEFINITIONS: usize = 100;
pub(super) const MAX_AMOUNT: i32 = 255;
pub(super) const MAX_REROLLS: i32 = 100;

/// What may stand before a counter's name, to mean that of other seats.
pub(super) const OTHER_SEATS: [(&str, &str); 5] = [
    ("next", "That of the next seat"),
    ("most", "The most that another seat has"),
    ("previous", "That of the seat before"),
    ("least", "The least that another seat has"),
    ("others", "That of all other seats together"),
];

/// What is being chosen where an expression stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    Nothing,
    Amount,
    /// A named choice or a box, which has `points`.
    Points,
    /// Some dice of the pool at this place.
    Kept(usize),
}

pub(super) struct Definition<'a> {
    pub name: &'a str,
    /// For each of [`Scope::subjects`], its meaning or why it has none.
    meanings: Vec<Result<Expr>>,
    pub as_written: &'a str,
}

pub(super) struct Scope<'a> {
    pub values: &'a Values<'a>,
    pub layout: &'a Layout,
    pub definitions: Vec<Definition<'a>>,
    /// The slots of the hands about which some expression asks more than their size.
    pub faces_read: Cell<u64>,
    /// The variables of all the file's expressions.
    inputs: RefCell<Vec<Input>>,
    /// Each fact of a pool is worked out once.
    tables: RefCell<Vec<FactTable>>,
}

/// A pool, a fact, and its value for each hand.
type FactTable = (usize, DiceFact, Arc<[i32]>);

/// For an expression that the file does not spell out.
fn nowhere() -> Place {
    Source::new("", "").place(0..0)
}

pub(super) fn combined(operation: Binary, a: Expr, b: Expr) -> Expr {
    Expr::Binary(operation, [a, b].into(), nowhere().into())
}

pub(super) fn constant(number: i32) -> Expr {
    Expr::Number(Number::exact(number.into()))
}

impl<'a> Scope<'a> {
    pub fn read(root: &Field<'a>, values: &'a Values<'a>, layout: &'a Layout) -> Result<Self> {
        let (faces_read, inputs, tables) = Default::default();
        let mut scope =
            Self { values, layout, definitions: Vec::new(), faces_read, inputs, tables };
        root.section("definitions", MAX_DEFINITIONS)?
            .iter()
            .try_for_each(|field| scope.define(field))?;
        Ok(scope)
    }

    fn subjects(&self) -> impl Iterator<Item = Subject> + use<> {
        let kept = (0..self.layout.pools.len()).map(Subject::Kept);
        [Subject::Nothing, Subject::Amount, Subject::Points].into_iter().chain(kept)
    }

    /// Gives the field's key the meaning of its expression.
    pub fn define(&mut self, field: &Field<'a>) -> Result<()> {
        let name = new_name(field, self.own_names().any(|known| known == field.key()))?;
        let meanings: Vec<_> =
            self.subjects().map(|subject| self.expression(field, subject)).collect();
        if meanings.iter().all(Result::is_err) {
            // The reading that gets furthest is the one that was meant.
            let errors = meanings.into_iter().filter_map(Result::err);
            let reach = |error: &Error| error.place().map(|place| (place.line, place.column));
            return Err(errors.max_by_key(reach).expect("there are subjects"));
        }
        self.definitions.push(Definition {
            name,
            meanings,
            as_written: field.text().unwrap_or(field.as_written()),
        });
        Ok(())
    }

    fn own_names(&self) -> impl Iterator<Item = &str> {
        let counters = self.layout.counters.iter().map(|counter| counter.name.as_str());
        let definitions = self.definitions.iter().map(|definition| definition.name);
        self.values.all.iter().map(|&(name, _)| name).chain(counters).chain(definitions)
    }

    fn expression(&self, field: &Field, subject: Subject) -> Result<Expr> {
        read_expression(field, &|name| self.meaning(name, subject))
    }

    pub fn formula(&self, field: &Field, subject: Subject) -> Result<Formula> {
        self.compiled(&self.expression(field, subject)?, field.place())
    }

    pub fn optional_formula(
        &self,
        table: &Field,
        key: &str,
        subject: Subject,
    ) -> Result<Option<Formula>> {
        table.optional(key).map(|field| self.formula(&field, subject)).transpose()
    }

    /// Of a part of a field's text.
    pub fn formula_in(&self, text: &str, place: Place, subject: Subject) -> Result<Formula> {
        let parsed = expr::parse(text, &place, &|name| self.meaning(name, subject))?;
        if parsed.depends_on_all() {
            Err(expr::not_a_number(&place))
        } else {
            self.compiled(&parsed, place)
        }
    }

    pub fn formula_named(&self, name: &str, subject: Subject) -> Result<Formula> {
        self.unwritten(&self.meaning(name, subject)?)
    }

    /// Of an expression that the file does not spell out.
    pub fn unwritten(&self, expr: &Expr) -> Result<Formula> {
        self.compiled(expr, nowhere())
    }

    fn compiled(&self, expr: &Expr, place: Place) -> Result<Formula> {
        Formula::new(expr, &self.inputs.borrow(), place)
    }

    pub fn variable(&self, input: Input) -> Expr {
        let mut inputs = self.inputs.borrow_mut();
        inputs.push(input);
        Expr::Variable(inputs.len() - 1)
    }

    /// A fact about the hand in `slot`, which holds dice of this pool.
    pub fn dice_variable(&self, pool: usize, slot: Slot, fact: DiceFact) -> Expr {
        if fact != DiceFact::Size {
            self.faces_read.set(self.faces_read.get() | slot.bit());
        }
        let mut tables = self.tables.borrow_mut();
        let known = tables.iter().position(|(of, known, _)| (*of, *known) == (pool, fact));
        let place = known.unwrap_or_else(|| {
            tables.push((pool, fact, self.layout.pools[pool].table(fact).into()));
            tables.len() - 1
        });
        self.variable(Input::table(slot, tables[place].2.clone()))
    }

    pub fn meaning(&self, name: &str, subject: Subject) -> Result<Expr> {
        if let Some((function, arguments)) =
            name.strip_suffix(')').and_then(|call| call.split_once('('))
        {
            return self.dice_function(
                function,
                &arguments.split(", ").collect::<Vec<_>>(),
                subject,
            );
        }
        if let Some(value) = self.values.get(name) {
            return Ok(Expr::Number(value));
        }
        if let Some(definition) = self.definitions.iter().find(|definition| definition.name == name)
        {
            let mut meanings = self.subjects().zip(&definition.meanings);
            return meanings
                .find(|(of, _)| *of == subject)
                .expect("each subject has a meaning")
                .1
                .clone();
        }
        if let Some(counter) = self.layout.counter(name).map(|place| &self.layout.counters[place]) {
            return Ok(self.variable(Input::number(counter.slot, counter.range.clone())));
        }
        let only_in = |step: &str| {
            Err(Error::refusal(format!("`{name}` is known only in a step with {step}")))
        };
        let (slot, range) = match (name, name.split_once('.')) {
            ("seat", _) => (Slot::SEAT, 1..=self.layout.seats as i32),
            ("turns_left", _) => (Slot::TURNS_LEFT, 0..=MAX_NUMBER),
            ("rerolls_left", _) => (Slot::REROLLS_LEFT, 0..=MAX_REROLLS),
            ("amount", _) if subject == Subject::Amount => (Slot::OPTION, 0..=MAX_AMOUNT),
            ("amount", _) => return only_in("`amount`"),
            ("points", _) if subject == Subject::Points => (Slot::POINTS, -MAX_NUMBER..=MAX_NUMBER),
            ("points", _) => return only_in("`boxes`, or with choices that have `points`"),
            ("boxes_left", _) if !self.layout.boxes.is_empty() => {
                let count = self.layout.boxes.len();
                return Ok(combined(
                    Binary::Subtract,
                    constant(count as i32),
                    self.boxes_used((1 << count) - 1),
                ));
            }
            (_, Some(("used", name))) => {
                let unknown = || unknown_name("box", name, &self.layout.boxes);
                return Ok(self.boxes_used(1 << self.layout.box_named(name).ok_or_else(unknown)?));
            }
            (_, Some((whose, name))) if self.layout.pool(whose).is_err() => {
                return self.of_other_seats(whose, name);
            }
            _ => return Err(self.unknown(name)),
        };
        Ok(self.variable(Input::number(slot, range)))
    }

    fn boxes_used(&self, mask: i32) -> Expr {
        let (slot, range) = (self.layout.used_boxes, 0..=mask.count_ones() as i32);
        self.variable(Input { slot, reading: Reading::Bits(mask), range })
    }

    fn unknown(&self, name: &str) -> Error {
        let pool = name.split('.').next().unwrap_or(name);
        if name == "kept" || self.layout.pool(pool).is_ok() {
            return Error::refusal(format!("`{name}` is some dice, and not a number"))
                .hint(format!("write `sum({name})` or `count({name})`"));
        }
        unknown_name("name", name, self.own_names())
    }

    /// The counter of this name, and the seats that `whose` means, as places after the playing one.
    pub fn other_seats(&self, whose: &str, name: &str) -> Result<(usize, Vec<usize>)> {
        let (seats, words) = (self.layout.seats, OTHER_SEATS.map(|(word, _)| word));
        let counters = self.layout.counters.iter().map(|counter| &counter.name);
        let counter =
            self.layout.counter(name).ok_or_else(|| unknown_name("counter", name, counters))?;
        let places = match whose {
            _ if !words.contains(&whose) => {
                return Err(unknown_name("word for other seats", whose, words));
            }
            _ if seats == 1 => return Err(Error::refusal("a game for one has no other seat")),
            _ if self.layout.counters[counter].per != Per::Seat => {
                return Err(Error::refusal(format!("the seats do not each have a `{name}`")));
            }
            "next" => vec![1],
            "previous" => vec![seats - 1],
            _ => (1..seats).collect(),
        };
        Ok((counter, places))
    }

    fn of_other_seats(&self, whose: &str, name: &str) -> Result<Expr> {
        let (counter, places) = self.other_seats(whose, name)?;
        let counter = &self.layout.counters[counter];
        let each = places.iter().map(|&place| {
            self.variable(Input::number(counter.slot.of_seat(place), counter.range.clone()))
        });
        let operation = match whose {
            "most" => Binary::Max,
            "least" => Binary::Min,
            _ => Binary::Add,
        };
        Ok(each.reduce(|a, b| combined(operation, a, b)).expect("there is another seat"))
    }
}
