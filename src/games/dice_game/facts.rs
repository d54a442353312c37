//! The variables that a game file gives its policies.

use std::ops::RangeInclusive;

use super::formula::{Formula, Input};
use super::layout::Per;
use super::names::{OTHER_SEATS, Scope, Subject, combined, constant};
use super::pool::Pool;
use super::position::{MAX_NUMBER, Slot};
use super::program::{Decision, Options};
use crate::input::interned;
use crate::policy::expr::Binary;

/// A policy can ask about sets of up to so many dice.
const LARGEST_SET: usize = 6;

pub(super) struct Fact {
    pub name: &'static str,
    pub about: &'static str,
    pub range: RangeInclusive<i32>,
    pub is_of_option: bool,
    /// Where it is nothing but a counter.
    pub slot: Option<Slot>,
    /// For each decision that knows it.
    pub formulas: Vec<Option<Formula>>,
}

/// A variable's name, and a line about it.
type Word = (String, String);

/// `idle` has, for each decision, the slots that no longer matter when it is asked.
pub(super) fn facts(
    scope: &Scope,
    decisions: &[Decision],
    idle: &[u64],
    has_countdown: bool,
) -> Vec<Fact> {
    let mut facts: Vec<Fact> = Vec::new();
    for (number, (decision, &idle)) in decisions.iter().zip(idle).enumerate() {
        for ((name, about), formula) in formulas(scope, decision, idle, has_countdown) {
            // Policies have no way to report a mistake in the game file.
            let Some(range) = formula.range.clone().filter(|_| !formula.may_divide_by_zero) else {
                continue;
            };
            let place = facts.iter().position(|fact| fact.name == name).unwrap_or_else(|| {
                facts.push(Fact {
                    name: interned(&name),
                    about: interned(&about),
                    range: range.clone(),
                    is_of_option: formula.reads & (Slot::OPTION.bit() | Slot::POINTS.bit()) != 0,
                    slot: formula.as_slot(),
                    formulas: vec![None; decisions.len()],
                });
                facts.len() - 1
            });
            let fact = &mut facts[place];
            fact.range =
                *range.start().min(fact.range.start())..=*range.end().max(fact.range.end());
            fact.slot =
                fact.slot.filter(|&slot| !fact.is_of_option && formula.as_slot() == Some(slot));
            fact.formulas[number] = Some(formula);
        }
    }
    // `list` shows those of the same decisions under one heading.
    facts.sort_by_cached_key(|fact| {
        let is_unknown: Vec<_> = fact.formulas.iter().map(Option::is_none).collect();
        (is_unknown.contains(&true), is_unknown, fact.is_of_option)
    });
    facts
}

fn formulas(
    scope: &Scope,
    decision: &Decision,
    idle: u64,
    has_countdown: bool,
) -> Vec<(Word, Formula)> {
    let word = |name: &str, about: &str| (name.to_owned(), about.to_owned());
    let mut words = position_words(scope);
    words.extend(has_countdown.then(|| {
        word("turns_left", "The turns left to all seats, with this one; 0 if no end is set")
    }));
    for pool in &scope.layout.pools {
        let hands = [
            (pool.showing, pool.name.clone(), "showing"),
            (pool.aside, format!("{}.aside", pool.name), "set aside"),
        ];
        for (slot, name, which) in hands.into_iter().filter(|(slot, ..)| idle & slot.bit() == 0) {
            let has_faces = slot == pool.showing || scope.faces_read.get() & slot.bit() != 0;
            words.extend(dice_words(pool, &name, which).into_iter().take(if has_faces {
                usize::MAX
            } else {
                1
            }));
        }
    }
    let subject = match decision.options {
        Options::Amounts(_) => Subject::Amount,
        Options::SetAside(pool) | Options::Reroll(pool) => Subject::Kept(pool),
        Options::Named(_) if decision.named().iter().any(|choice| choice.points.is_some()) => {
            Subject::Points
        }
        Options::Named(_) => Subject::Nothing,
    };
    if let Options::Reroll(_) = decision.options {
        words.push(word("rerolls_left", "The rerolls left, with this one"));
    }
    match subject {
        Subject::Nothing => {}
        Subject::Amount => words.push(word("amount", "The amount")),
        Subject::Points => words.push(word("points", "The points that it gives")),
        Subject::Kept(pool) => words.extend(dice_words(&scope.layout.pools[pool], "kept", "kept")),
    }
    words.extend(
        scope.definitions.iter().map(|definition| word(definition.name, definition.as_written)),
    );

    let each = words
        .into_iter()
        .filter_map(|word| Some((scope.formula_named(&word.0, subject).ok()?, word)));
    let mut formulas: Vec<_> = each.map(|(formula, word)| (word, formula)).collect();
    for (place, choice) in (0..).zip(decision.named()).filter(|_| !decision.is_plain()) {
        let is_it = combined(
            Binary::Equal,
            scope.variable(Input::number(Slot::OPTION, 0..=MAX_NUMBER)),
            constant(place),
        );
        let word = (format!("is_{}", choice.name), format!("1 for the choice `{}`", choice.name));
        formulas.extend(scope.unwritten(&is_it).ok().map(|formula| (word, formula)));
    }
    formulas
}

fn position_words(scope: &Scope) -> Vec<Word> {
    let (layout, mut words) = (scope.layout, Vec::new());
    // Between two seats, the words for other seats all mean the same.
    let others = &OTHER_SEATS[..if layout.seats == 2 { 2 } else { OTHER_SEATS.len() }];
    for counter in &layout.counters {
        let usual = match counter.per {
            Per::Seat => "The player's counter",
            Per::Turn => "A counter of this turn",
            Per::Game => "A counter that all seats share",
        };
        words.push((counter.name.clone(), counter.about.clone().unwrap_or(usual.into())));
        words.extend(
            others
                .iter()
                .map(|(whose, about)| (format!("{whose}.{}", counter.name), (*about).into())),
        );
    }
    words.extend((layout.seats > 1).then(|| ("seat".into(), "The player's seat, from 1".into())));
    words.push(("boxes_left".into(), "The boxes that the player has not used".into()));
    words.extend(
        layout
            .boxes
            .iter()
            .map(|name| (format!("used.{name}"), "1 if this box has been used".into())),
    );
    words.extend(
        scope
            .values
            .all
            .iter()
            .map(|(name, _)| ((*name).into(), "One of the game's values".into())),
    );
    words
}

/// `which` says what these dice are, as in "set aside". Their number comes first.
fn dice_words(pool: &Pool, dice: &str, which: &str) -> Vec<Word> {
    let plain = [
        ("count", "How many dice are"),
        ("sum", "The sum of the dice"),
        ("highest", "The highest of the dice"),
        ("lowest", "The lowest of the dice"),
        ("alike", "The most with one face, of the dice"),
        ("run", "The longest run of numbers in the dice"),
    ];
    let mut words = Vec::from(
        plain.map(|(function, about)| (format!("{function}({dice})"), format!("{about} {which}"))),
    );
    words.extend(pool.faces.iter().map(|face| {
        (format!("count({dice}, {face})"), format!("How many of the dice {which} are a {face}"))
    }));
    for size in 1..=LARGEST_SET {
        words.push((
            format!("sets({dice}, {size})"),
            format!("How many faces are on {size} or more of the dice {which}"),
        ));
        let highest = (
            format!("highest({dice}, {size})"),
            format!("The highest number on {size} or more of the dice {which}, or 0"),
        );
        words.extend((size > 1).then_some(highest));
    }
    words
}
