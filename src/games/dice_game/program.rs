//! The steps of a turn, compiled: small instructions, each of which says where play goes next.

use super::formula::Formula;
use super::position::{Address, Detail, Slot};
use crate::input::Place;

pub(super) const BEGIN_TURN: Address = 0;
pub(super) const END_TURN: Address = 1;
pub(super) const END_GAME: Address = 2;

#[derive(Clone)]
pub(super) struct Instruction {
    pub operation: Operation,
    pub next: Address,
    /// Where a test that fails goes on, or a decision that has no legal option.
    pub otherwise: Address,
    /// One for each named choice, or for each roll of a table.
    pub branches: Vec<Address>,
    pub place: Place,
}

// `repr(u8)` gives the enum a separate tag, which is quicker to match on.
#[derive(Clone)]
#[repr(u8)]
pub(super) enum Operation {
    BeginTurn,
    EndTurn,
    EndGame,
    /// Does nothing but give an address to a step before it has been compiled.
    Label,
    /// Does nothing but show that a step or a choice has been reached.
    Mark,
    Test(Formula),
    Change(Change),
    /// Adds to a counter that the steps never read. A position with less detail than this has dropped it.
    Tally(Change, Detail),
    AllowRerolls(Formula),
    /// Picks up so many dice of a pool, or else all that have not been set aside.
    PickUp(usize, Option<Formula>),
    /// Rolls the dice that have been picked up.
    Roll(usize),
    /// Both of those at once, for a pool of one six-sided die.
    RollOnlyDie(usize),
    /// Sets aside the dice with a face, or up to so many of them.
    SetAside(usize, FaceRule, Option<Formula>),
    Gather(usize),
    Consult(Lookup),
    Say(String),
    /// The decision of this number.
    Decide(usize),
    /// The same, where it is among named choices that are always legal and have no points.
    Choose(usize),
}

#[derive(Clone)]
pub(super) struct Change {
    pub counter: usize,
    pub slot: Slot,
    /// The new number is the old one and the amount, each times its weight.
    pub weights: [i32; 2],
    pub amount: Formula,
    pub min: i32,
    pub max: i32,
}

#[derive(Clone)]
pub(super) enum FaceRule {
    /// By its place in the pool's faces.
    Fixed(usize),
    WithNumber(Box<Formula>),
}

/// A table, or the spaces of a track.
#[derive(Clone)]
pub(super) struct Lookup {
    /// `None` for a track.
    pub table: Option<String>,
    /// The roll of the first branch. One beyond the ends takes the nearest.
    pub first: i32,
    /// What is looked up. Without it, one die is rolled that has a side for each branch.
    pub by: Option<Formula>,
}

pub(super) struct Decision {
    pub name: &'static str,
    pub about: &'static str,
    pub options: Options,
    /// What any option must meet.
    pub only: Option<Formula>,
    /// Whether the file says what happens if nothing is legal.
    pub has_otherwise: bool,
    /// Whether one of its formulas could meet a mistake.
    pub may_fail: bool,
    /// Whether it is plain, and between two choices.
    pub is_plain_pair: bool,
}

pub(super) enum Options {
    Named(Vec<NamedChoice>),
    /// From the least to the most.
    Amounts(Box<[Formula; 2]>),
    SetAside(usize),
    /// The dice to keep. The first branch rolls the others.
    Reroll(usize),
}

pub(super) struct NamedChoice {
    pub name: &'static str,
    pub when: Option<Formula>,
    pub points: Option<Formula>,
    /// For a box, its bit among the used ones. Otherwise 0.
    pub bit: i32,
}

impl Decision {
    pub fn named(&self) -> &[NamedChoice] {
        if let Options::Named(choices) = &self.options { choices } else { &[] }
    }

    pub fn always_allows(&self, choice: &NamedChoice) -> bool {
        self.only.is_none() && choice.when.is_none() && choice.bit == 0
    }

    /// Whether its choices can be a policy's actions.
    pub fn is_plain(&self) -> bool {
        self.named().len() > 1
            && self
                .named()
                .iter()
                .all(|choice| self.always_allows(choice) && choice.points.is_none())
    }

    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let ends = if let Options::Amounts(ends) = &self.options { &ends[..] } else { &[] };
        let named = self.named().iter().flat_map(|choice| choice.when.iter().chain(&choice.points));
        named.chain(ends).chain(&self.only)
    }
}

impl Instruction {
    pub fn new(operation: Operation, next: Address, place: Place) -> Self {
        Self { operation, next, otherwise: next, branches: Vec::new(), place }
    }

    /// Where play can go from here within the turn.
    pub fn targets(&self) -> Vec<Address> {
        match self.operation {
            Operation::EndTurn | Operation::EndGame => Vec::new(),
            _ => [&[self.next, self.otherwise], &self.branches[..]].concat(),
        }
    }
}
