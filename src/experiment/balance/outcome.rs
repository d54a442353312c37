//! What balancing found, as tables and in a sentence.

use crate::data::columns::{AFTER, BEFORE};
use crate::data::{DataTable, RunFacts, Sheet};
use crate::input::{and_list, plural};
use crate::report::percent;
use crate::report::text::{is_far, shown};
use crate::study::{Lever, Reading, SideEffect, Unit};

pub(super) const BALANCE_SHEETS: [&str; 3] = ["balance", "edits", "side_effects"];

/// The edits, and each target's reading before and after them.
pub(super) struct Balanced<'a> {
    pub edits: Vec<(&'a Lever, i64)>,
    pub readings: Vec<[Reading; 2]>,
    pub side_effects: Vec<SideEffect>,
    /// How near a win rate must come to its target.
    pub tolerance: f64,
}

impl Balanced<'_> {
    pub fn tables(&self, stand_in: bool) -> Vec<DataTable> {
        let [mut targets, mut edits, mut others] = BALANCE_SHEETS.map(Sheet::new);
        for [before, after] in &self.readings {
            let row = targets
                .row()
                .cell("target", &*after.name)
                .cell("wanted", after.wanted)
                .cell("tolerance", after.tolerance);
            row.estimate(BEFORE, before.found)
                .estimate(AFTER, after.found)
                .cell("met", after.is_met())
                .cell("unit", after.unit.name())
                .cell("stand_in", stand_in);
        }
        for &(Lever { leaf, start, .. }, value) in &self.edits {
            edits
                .row()
                .cell("key", &*leaf.key)
                .cell("entry", &*leaf.words)
                .cell("before", *start)
                .cell("after", value);
        }
        for effect in &self.side_effects {
            others
                .row()
                .cell("measure", &*effect.name)
                .estimate(BEFORE, effect.before)
                .estimate(AFTER, effect.after)
                .cell("unit", effect.unit.name());
        }
        vec![targets.into(), edits.into(), others.into()]
    }

    pub fn finding(&self) -> String {
        let size = |effect: &&SideEffect| (effect.after.value - effect.before.value).abs();
        let notable = self.side_effects.iter().filter(|effect| effect.is_notable(self.tolerance));
        // Where no target is a win rate, the rate beside the targets matters most, and comes first.
        let has_rate = self.readings.iter().any(|[_, after]| after.unit == Unit::Rate);
        let told = match has_rate {
            true => notable.max_by(|a, b| size(a).total_cmp(&size(b))),
            false => notable.into_iter().next(),
        };
        let side_effect = told.map(|SideEffect { name, before, after, .. }| {
            format!(
                " With that, the {name} goes from {} to {}.",
                percent(before.value),
                percent(after.value)
            )
        });
        self.verdict() + &side_effect.unwrap_or_default()
    }

    fn verdict(&self) -> String {
        let steps = plural(
            self.edits.iter().map(|(lever, value)| lever.start.abs_diff(*value)).sum::<u64>(),
            "step",
        );
        let edit = format!("{}, of {steps} in all", plural(self.edits.len() as u64, "edit"));
        let missed: Vec<_> =
            self.readings.iter().map(|[_, after]| after).filter(|after| !after.is_met()).collect();
        let Some(worst) =
            missed.iter().max_by(|a, b| a.residual().abs().total_cmp(&b.residual().abs()))
        else {
            let [before, after] = &self.readings[0];
            let (name, from, to) = (
                &after.name,
                shown(after.unit, before.found.value),
                shown(after.unit, after.found.value),
            );
            return match self.edits.len() {
                0 => format!("Every target is met with no edit: {name} is {to}."),
                _ => format!("Every target is met with {edit}: {name} goes from {from} to {to}."),
            };
        };
        let names = if missed.len() > 3 {
            plural(missed.len() as u64, "target")
        } else {
            and_list(missed.iter().map(|reading| &reading.name))
        };
        if missed.iter().all(|reading| reading.rests_on_cut_offs()) {
            return format!(
                "Cannot tell: so many games are cut off that {names} could be met or missed."
            );
        }
        let (found, wanted) =
            (shown(worst.unit, worst.found.value), shown(worst.unit, worst.wanted));
        let verdict = if is_far(worst.found, worst.wanted, worst.tolerance) {
            "Out of reach of this search"
        } else {
            "Narrowly missed"
        };
        let nearest = match self.edits.len() {
            0 => "No edit that was tried helps, which leaves".into(),
            _ => format!("The nearest found, with {edit}, has"),
        };
        format!("{verdict}: {names}. {nearest} {} at {found}, not {wanted}.", worst.name)
    }

    pub fn facts(&self) -> RunFacts {
        let mut facts = RunFacts::default();
        for [_, after] in &self.readings {
            facts.undecided_targets.extend(after.rests_on_cut_offs().then(|| after.name.clone()));
        }
        for (lever, value) in &self.edits {
            let bounds = [lever.values.first(), lever.values.last()];
            facts.edits_at_bound += u64::from(bounds.contains(&Some(value)));
        }
        facts
    }
}
