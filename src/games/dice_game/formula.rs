//! An expression of a game file, made ready to be worked out in play.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::linear::{Linear, Threshold};
use super::position::{MAX_NUMBER, Position, Slot};
use super::span::Span;
use super::values::as_whole;
use crate::input::{Error, Place, Result, grouped};
use crate::policy::expr::{Expr, Number};

/// What a variable of an expression reads.
#[derive(Clone)]
pub(super) struct Input {
    pub slot: Slot,
    pub reading: Reading,
    pub range: RangeInclusive<i32>,
}

#[derive(Clone)]
pub(super) enum Reading {
    Number,
    /// The slot holds a hand, and this has a number for each.
    Table(Arc<[i32]>),
    /// How many of these bits are set.
    Bits(i32),
}

impl Input {
    pub fn number(slot: Slot, range: RangeInclusive<i32>) -> Self {
        Self { slot, reading: Reading::Number, range }
    }

    pub fn table(slot: Slot, table: Arc<[i32]>) -> Self {
        let ends =
            table.iter().fold((i32::MAX, i32::MIN), |(min, max), &x| (min.min(x), max.max(x)));
        // So it is with the sum of one plain die.
        let is_identity = (0..).zip(&table[..]).all(|(hand, &number)| hand == number);
        Self {
            slot,
            reading: if is_identity { Reading::Number } else { Reading::Table(table) },
            range: ends.0..=ends.1,
        }
    }

    #[inline(always)]
    fn read(&self, held: i32) -> i32 {
        match &self.reading {
            Reading::Number => held,
            Reading::Table(table) => table[held as usize],
            Reading::Bits(mask) => (held & mask).count_ones() as i32,
        }
    }
}

/// The numbers of [`Slot::OPTION`] and [`Slot::POINTS`], for an option that is only being considered.
pub(super) type Considered = [i32; 2];

#[derive(Clone)]
pub(super) struct Formula {
    pub linear: Option<Linear>,
    pub threshold: Option<Threshold>,
    expr: Expr,
    inputs: Vec<Input>,
    /// The slots that it names, even where the present values make them idle.
    pub reads: u64,
    /// `None` unless it is surely whole, and within the limit on numbers.
    pub range: Option<RangeInclusive<i32>>,
    pub may_divide_by_zero: bool,
    pub place: Place,
}

impl Formula {
    /// The variables of `expr` are places in `inputs`.
    pub fn new(expr: &Expr, inputs: &[Input], place: Place) -> Result<Self> {
        let reads = expr.variables().iter().fold(0, |set, &index| set | inputs[index].slot.bit());
        let mut own = Vec::new();
        let expr = tabulated(expr, inputs, &mut own);
        let range = Span::of(&expr, &|index| own[index].range.clone()).as_range();
        let expr = expr.folded()?;
        let slot_of =
            |index: usize| matches!(own[index].reading, Reading::Number).then_some(own[index].slot);
        Ok(Self {
            linear: Linear::of(&expr, &slot_of).filter(|_| range.is_some()),
            threshold: Threshold::of(&expr, &slot_of),
            may_divide_by_zero: expr.may_fault(),
            expr,
            inputs: own,
            reads,
            range,
            place,
        })
    }

    /// Its slot, if it is nothing but the number there.
    pub fn as_slot(&self) -> Option<Slot> {
        match (&self.expr, &self.inputs[..]) {
            (Expr::Variable(_), [Input { slot, reading: Reading::Number, .. }]) => Some(*slot),
            _ => None,
        }
    }

    pub fn is_always_true(&self) -> bool {
        self.expr.constant().is_some() && !self.expr.is_never_true()
    }

    #[inline(always)]
    pub fn holds(&self, position: &Position) -> Result<bool> {
        match &self.threshold {
            Some(threshold) => Ok(threshold.holds(position)),
            None => self.holds_for(position, [position[Slot::OPTION], position[Slot::POINTS]]),
        }
    }

    #[inline(always)]
    pub fn whole(&self, position: &Position) -> Result<i32> {
        match &self.linear {
            Some(linear) => Ok(linear.value(position) as i32),
            None => self.whole_for(position, [position[Slot::OPTION], position[Slot::POINTS]]),
        }
    }

    pub fn holds_for(&self, position: &Position, option: Considered) -> Result<bool> {
        match self.expr {
            Expr::Variable(index) => Ok(self.read(index, position, option) != 0),
            _ => Ok(!self.value(position, option)?.is_zero()),
        }
    }

    pub fn whole_for(&self, position: &Position, option: Considered) -> Result<i32> {
        if let Expr::Variable(index) = self.expr {
            return Ok(self.read(index, position, option));
        }
        let number = self.value(position, option)?;
        if self.range.is_some() {
            Ok(number.value as i32)
        } else {
            as_whole(number).ok_or_else(|| self.misfit(number))
        }
    }

    #[inline(always)]
    fn read(&self, index: usize, position: &Position, option: Considered) -> i32 {
        let input = &self.inputs[index];
        input.read(option.get(usize::from(input.slot.0)).map_or(position[input.slot], |&held| held))
    }

    fn value(&self, position: &Position, option: Considered) -> Result<Number> {
        Ok(self.expr.value(&|index| Number::exact(self.read(index, position, option).into()))?)
    }

    #[cold]
    fn misfit(&self, Number { value, .. }: Number) -> Error {
        let error = if value.abs() > MAX_NUMBER.into() {
            Error::refusal(format!(
                "this comes to {value}, and numbers end at {}",
                grouped(MAX_NUMBER as u64)
            ))
        } else {
            Error::refusal(format!("this comes to {value}, where a whole number is needed"))
                .hint("say how it is rounded, with `floor`, `ceil` or `round`")
        };
        error.at(&self.place)
    }
}

/// The expression over its `own` inputs. Each largest part that reads only one hand of dice
/// becomes a single look-up.
fn tabulated(expr: &Expr, inputs: &[Input], own: &mut Vec<Input>) -> Expr {
    let input = match expr {
        Expr::Variable(index) => Some(inputs[*index].clone()),
        _ => as_table(expr, inputs),
    };
    if let Some(input) = input {
        own.push(input);
        return Expr::Variable(own.len() - 1);
    }
    let mut part = |part| tabulated(part, inputs, own);
    match expr {
        Expr::Unary(operation, x) => Expr::Unary(*operation, part(x).into()),
        Expr::Binary(operation, operands, place) => {
            Expr::Binary(*operation, operands.each_ref().map(part).into(), place.clone())
        }
        Expr::If(parts) => Expr::If(parts.each_ref().map(part).into()),
        _ => expr.clone(),
    }
}

/// `None` unless it reads one hand alone, and is a whole number for every hand.
fn as_table(expr: &Expr, inputs: &[Input]) -> Option<Input> {
    let read: Vec<_> = expr.variables().into_iter().map(|index| &inputs[index]).collect();
    let slot = read.first()?.slot;
    let hands = read.iter().find_map(|input| {
        if let Reading::Table(table) = &input.reading { Some(table.len()) } else { None }
    })?;
    if read.iter().any(|input| input.slot != slot) {
        return None;
    }
    let entry =
        |hand| as_whole(expr.value(&|index| Number::exact(inputs[index].read(hand).into())).ok()?);
    Some(Input::table(slot, (0..hands as i32).map(entry).collect::<Option<_>>()?))
}
