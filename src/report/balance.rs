//! What `balance` prints and writes.

use super::layout::{TextTable, interval, percent, points};
use crate::data::Sheet;
use crate::input::{and_list, counted, plural};
use crate::stats::Estimate;
use crate::study::{Lever, Reading, SideEffect, Unit};

pub(crate) const BALANCE_SHEETS: [&str; 3] = ["balance", "edits", "side_effects"];

/// The edits, and each target's reading before and after them.
pub(crate) struct Balanced<'a> {
    pub edits: Vec<(&'a Lever, i64)>,
    pub readings: Vec<[Reading; 2]>,
    pub side_effects: Vec<SideEffect>,
    /// That of a win rate.
    pub tolerance: f64,
}

impl Balanced<'_> {
    pub fn sheets(&self, stand_in: bool) -> Vec<Sheet> {
        let [mut targets, mut edits, mut others] = BALANCE_SHEETS.map(Sheet::new);
        for [before, after] in &self.readings {
            let row = targets
                .row()
                .cell("target", &*after.name)
                .cell("wanted", after.wanted)
                .cell("tolerance", after.tolerance);
            row.estimate(["before", "before_low", "before_high"], before.found)
                .estimate(["after", "after_low", "after_high"], after.found)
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
                .estimate(["before", "before_low", "before_high"], effect.before)
                .estimate(["after", "after_low", "after_high"], effect.after)
                .cell("unit", effect.unit.name());
        }
        vec![targets, edits, others]
    }

    pub fn text(&self) -> String {
        let mut edits = TextTable::new(["entry", ">from", ">to", "key"]);
        for (Lever { leaf, start, .. }, value) in &self.edits {
            edits.add([&leaf.words, &start.to_string(), &value.to_string(), &leaf.key]);
        }
        let mut targets =
            TextTable::new(["target", ">wanted", ">±", ">before", ">after", ">95% interval", ""]);
        for [before, after] in &self.readings {
            let Estimate { value, low, high } = after.found;
            targets.add([
                after.name.clone(),
                shown(after.unit, after.wanted),
                format!(
                    "{:.2}",
                    after.tolerance * if after.unit != Unit::Turns { 100.0 } else { 1.0 }
                ),
                shown(after.unit, before.found.value),
                shown(after.unit, value),
                if after.unit != Unit::Turns {
                    interval(after.found)
                } else {
                    format!("{low:.2} to {high:.2}")
                },
                match after {
                    _ if after.is_met() => "met",
                    _ if after.rests_on_cut_offs() => "cannot tell",
                    _ => "missed",
                }
                .into(),
            ]);
        }
        let mut others = TextTable::new(["", ">before", ">after"]);
        for SideEffect { name, before, after, unit } in &self.side_effects {
            others.add([name, &shown(*unit, before.value), &shown(*unit, after.value)]);
        }
        let others = if self.side_effects.is_empty() {
            String::new()
        } else {
            format!("Side effects\n{others}\n")
        };
        let edits = if self.edits.is_empty() { String::new() } else { format!("Edits\n{edits}\n") };
        format!(
            "{edits}Before and after, on seeds that the search never saw\n{targets}\n{others}{}\n{}",
            self.finding(),
            self.advice()
        )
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
        let verdict = if is_far(worst) { "Out of reach of this search" } else { "Narrowly missed" };
        let nearest = match self.edits.len() {
            0 => "No edit that was tried helps, which leaves".into(),
            _ => format!("The nearest found, with {edit}, has"),
        };
        format!("{verdict}: {names}. {nearest} {} at {found}, not {wanted}.", worst.name)
    }

    /// A line on what to try, if a target was missed.
    fn advice(&self) -> String {
        let after = || self.readings.iter().map(|[_, after]| after);
        let is_at_bound = |(lever, value): &&(&Lever, i64)| {
            [lever.values.first(), lever.values.last()].contains(&Some(value))
        };
        match self.edits.iter().filter(is_at_bound).count() as u64 {
            _ if after().all(Reading::is_met) => String::new(),
            _ if after().any(Reading::rests_on_cut_offs) => {
                "A higher turn limit would let those games end.\n".into()
            }
            _ if !after().any(is_far) => "More games (-n) may settle it.\n".into(),
            0 => "Try other keys with --vary, or a wider --tolerance.\n".into(),
            count => format!(
                "{} at a bound; try wider bounds or other keys with --vary.\n",
                counted(count, "edit is", "edits are")
            ),
        }
    }
}

/// Whether all of its interval misses the target.
fn is_far(reading: &Reading) -> bool {
    (reading.found.low - reading.wanted).max(reading.wanted - reading.found.high)
        > reading.tolerance
}

fn shown(unit: Unit, value: f64) -> String {
    match unit {
        Unit::Rate => percent(value),
        Unit::Difference => points(value),
        Unit::Turns => format!("{value:.2}"),
    }
}
