//! What balancing found, as tables and in a sentence.

use super::problem::Problem;
use crate::data::columns::{AFTER, BEFORE};
use crate::data::{DataTable, RunFacts, Sheet, SheetRow};
use crate::input::{and_list, plural};
use crate::report::percent;
use crate::report::text::{is_far, shown};
use crate::stats::Estimate;
use crate::study::balance::{Bound, Lever, Obstacle, Reading, SideEffect, Unit};

pub(super) const BALANCE_SHEETS: [&str; 6] =
    ["balance", "edits", "side_effects", "alternatives", "alternative_effects", "bounds"];

/// Some edits, and what comes of them.
pub(super) struct Proposal<'a> {
    pub edits: Vec<(&'a Lever, i64)>,
    pub readings: Vec<Reading>,
    pub side_effects: Vec<SideEffect>,
}

pub(super) struct Balanced<'a> {
    pub problem: &'a Problem<'a>,
    /// Each target's reading with no edit.
    pub before: Vec<Reading>,
    /// The best that was found, and then any alternatives.
    pub proposals: Vec<Proposal<'a>>,
    pub obstacles: Vec<Obstacle>,
}

fn add_edit(row: &mut SheetRow, &(Lever { leaf, start, .. }, value): &(&Lever, i64)) {
    row.cell("key", &*leaf.key)
        .cell("entry", &*leaf.words)
        .cell("before", *start)
        .cell("after", value);
}

fn add_measure<'r>(
    row: &'r mut SheetRow,
    name: &str,
    [before, after]: [Estimate; 2],
    unit: Unit,
) -> &'r mut SheetRow {
    row.cell("measure", name)
        .estimate(BEFORE, before)
        .estimate(AFTER, after)
        .cell("unit", unit.name())
}

impl Balanced<'_> {
    pub fn tables(&self, stand_in: bool) -> Vec<DataTable> {
        let mut sheets = BALANCE_SHEETS.map(Sheet::new);
        let ([targets, edits, side_effects, alternatives, their_effects, bounds], best) =
            (&mut sheets, &self.proposals[0]);
        for (before, after) in self.before.iter().zip(&best.readings) {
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
        best.edits.iter().for_each(|edit| add_edit(edits.row(), edit));
        for effect in &best.side_effects {
            add_measure(
                side_effects.row(),
                &effect.name,
                [effect.before, effect.after],
                effect.unit,
            );
        }
        for (option, proposal) in (1_u64..).zip(&self.proposals).skip(1) {
            proposal
                .edits
                .iter()
                .for_each(|edit| add_edit(alternatives.row().cell("option", option), edit));
            let readings = self.before.iter().zip(&proposal.readings);
            let targets = readings.map(|(before, after)| {
                (&after.name, [before.found, after.found], after.unit, true)
            });
            let others = proposal
                .side_effects
                .iter()
                .map(|effect| (&effect.name, [effect.before, effect.after], effect.unit, false));
            for (name, values, unit, is_target) in targets.chain(others) {
                add_measure(their_effects.row().cell("option", option), name, values, unit)
                    .cell("is_target", is_target);
            }
        }
        for obstacle in self.obstacles_in_the_way() {
            let leaf = &self.problem.levers[obstacle.lever].leaf;
            let row = bounds.row().cell("key", &*leaf.key).cell("entry", &*leaf.words);
            row.cell("wanted", obstacle.value).cell("bound", &*self.bound_name(obstacle));
        }
        sheets.map(DataTable::from).into()
    }

    fn obstacles_in_the_way(&self) -> &[Obstacle] {
        let is_missed = |after: &Reading| !after.is_met() && !after.rests_on_cut_offs();
        if self.proposals[0].readings.iter().any(is_missed) { &self.obstacles } else { &[] }
    }

    fn bound_name(&self, obstacle: &Obstacle) -> String {
        let [least, most] = self.problem.levers[obstacle.lever].range;
        match obstacle.bound {
            Bound::Range => format!("its range of {least}..{most}"),
            Bound::MaxStep => {
                format!("the flag --max-step {}", self.problem.request.max_step.unwrap_or_default())
            }
            Bound::Order => "the flag --keep-order".into(),
        }
    }

    pub fn finding(&self) -> String {
        let Proposal { readings, side_effects, .. } = &self.proposals[0];
        let size = |effect: &&SideEffect| (effect.after.value - effect.before.value).abs();
        let notable =
            side_effects.iter().filter(|effect| effect.is_notable(self.problem.request.tolerance));
        // Where no target is a win rate, the rate beside the targets matters most, and comes first.
        let told = match readings.iter().any(|after| after.unit == Unit::Rate) {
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
        let obstacle = self.obstacles_in_the_way().first().map(|obstacle| {
            let (entry, bound) =
                (&self.problem.levers[obstacle.lever].leaf.words, self.bound_name(obstacle));
            format!(" Most in the way is {bound}, which keeps {entry} from {}.", obstacle.value)
        });
        self.verdict() + &side_effect.unwrap_or_default() + &obstacle.unwrap_or_default()
    }

    fn verdict(&self) -> String {
        let Proposal { edits, readings, .. } = &self.proposals[0];
        let steps = plural(
            edits.iter().map(|(lever, value)| lever.start.abs_diff(*value)).sum::<u64>(),
            "step",
        );
        let edit = format!("{}, of {steps} in all", plural(edits.len() as u64, "edit"));
        let missed: Vec<_> = readings.iter().filter(|after| !after.is_met()).collect();
        let Some(worst) =
            missed.iter().max_by(|a, b| a.residual().abs().total_cmp(&b.residual().abs()))
        else {
            let (before, after) = (&self.before[0], &readings[0]);
            let (name, from, to) = (
                &after.name,
                shown(after.unit, before.found.value),
                shown(after.unit, after.found.value),
            );
            return match edits.len() {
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
        let nearest = match edits.len() {
            0 => "No edit that was tried helps, which leaves".into(),
            _ => format!("The nearest found, with {edit}, has"),
        };
        format!("{verdict}: {names}. {nearest} {} at {found}, not {wanted}.", worst.name)
    }

    pub fn facts(&self) -> RunFacts {
        let mut facts = RunFacts::default();
        for after in &self.proposals[0].readings {
            facts.undecided_targets.extend(after.rests_on_cut_offs().then(|| after.name.clone()));
        }
        for (lever, value) in &self.proposals[0].edits {
            let bounds = [lever.values.first(), lever.values.last()];
            facts.edits_at_bound += u64::from(bounds.contains(&Some(value)));
        }
        facts
    }
}
