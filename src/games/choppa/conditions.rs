//! Reading a deck's conditions, and finding the zones that cannot be left.

use std::ops::RangeInclusive;

use super::effect::Effect;
use super::position::{Moment, Position};
use super::trigger::WrittenCondition;
use super::zone::Zone;
use super::{Choppa, Decision};
use crate::data::Warning;
use crate::input::{Result, and_list, every};
use crate::policy::{Conditions, Scripted, Variable};

/// The variables that can have several values on one zone's Checkpoint.
const OF_SQUAD: [&str; 8] =
    ["active", "wounded", "squad", "supplies", "ammo", "command_dice", "zones_left", "space"];

/// Those that vary only elsewhere in a zone.
const OF_GROUND: [&str; 4] = ["spaces_to_go", "in_open", "in_dense", "hits_per_die"];

/// Variables that are worked out from conditions cannot be read by one.
fn is_known(variable: &Variable<Choppa>, moment: Option<Moment>) -> bool {
    let is_of = |decision| variable.decisions.contains(&decision);
    let has_enemy = matches!(moment, Some(Moment::Avoid | Moment::Kill));
    is_of(Decision::Combat)
        && (has_enemy || is_of(Decision::Keep))
        && !variable.is_of_option()
        && variable.range.is_some()
        && variable.name != "may_leave"
}

impl Choppa {
    pub(super) fn read_conditions(&mut self, written: &[WrittenCondition]) -> Result<()> {
        if !written.is_empty() {
            let mut conditions = Conditions::new(self.vocabulary());
            every(
                written.iter().map(|one| conditions.add(&one.field, &|v| is_known(v, one.moment))),
            )?;
            self.conditions = Some(conditions);
        }
        Ok(())
    }

    /// Refuses a condition that could divide by zero, and a zone that no squad could leave.
    pub(super) fn check_conditions(&self, written: &[WrittenCondition]) -> Result<()> {
        let Some(conditions) = &self.conditions else { return Ok(()) };
        every(written.iter().enumerate().map(|(number, WrittenCondition { field, zone, moment })| {
            let bounds = |variable: &Variable<Self>| self.bounds(variable, *zone, moment.is_none());
            conditions.check_arithmetic(number, field, &bounds)?;
            if moment.is_none() && conditions.never_holds(number, &bounds) {
                let name = &self.zones[usize::from(*zone)].name;
                return Err(field
                    .refuse(format!("can never hold, so {name} can never be left"))
                    .hint("it is tested on the Checkpoint, with a squad and stores within `limits`"));
            }
            Ok(())
        }))
        .map(drop)
    }

    /// The values that a variable can have in a zone, or only on its Checkpoint.
    fn bounds(
        &self,
        variable: &Variable<Self>,
        zone: u8,
        is_on_checkpoint: bool,
    ) -> RangeInclusive<i32> {
        let range = variable.range.clone().unwrap_or(0..=0);
        let varies = OF_SQUAD.contains(&variable.name)
            || (!is_on_checkpoint && OF_GROUND.contains(&variable.name))
            || !variable.decisions.contains(&Decision::Keep);
        match variable.name {
            "squad" => 1..=*range.end(),
            "zones_left" => 1..=self.zones.len() as i32,
            _ if varies => range,
            _ => {
                let mut p = Position { zone, ..self.start };
                self.move_to(&mut p, 0, self.zones[usize::from(zone)].paths[0].length());
                let raw = (variable.value(self, &p, None) * variable.divisor).round() as i32;
                raw..=raw
            }
        }
    }

    /// What is amiss in the special rules, though they can be played.
    pub(super) fn inspect(&self) -> Vec<Warning> {
        let traps =
            (0..).zip(self.zones.iter()).filter_map(|(number, zone)| self.trap(number, zone));
        let idle = self.zones.iter().flat_map(|zone| {
            let moving = zone.triggers.iter().filter(|trigger| {
                trigger.moment == Moment::Checkpoint
                    && trigger.results.by_face().iter().any(|effect| effect.spaces != 0)
            });
            moving.map(|trigger| {
                let text = format!(
                    "`{}` in {} moves the squad as it leaves the zone, which changes nothing",
                    trigger.name, zone.name
                );
                Warning::new("idle_special_rule", text)
            })
        });
        traps.chain(idle).collect()
    }

    /// A warning if the zone asks for something that it never gives.
    fn trap(&self, number: u8, zone: &Zone) -> Option<Warning> {
        let (conditions, leave_when) = (self.conditions.as_ref()?, zone.leave_when?);
        let before_leaving =
            zone.triggers.iter().filter(|trigger| trigger.moment != Moment::Checkpoint);
        let tables = before_leaving
            .map(|trigger| &trigger.results)
            .chain([&zone.salvage, &zone.tables.injury]);
        let effects: Vec<&Effect> = tables.flat_map(|table| table.rows()).collect();
        let gives = |amount: fn(&Effect) -> i8| effects.iter().any(|effect| amount(effect) > 0);
        let needs: [(&str, &[&str], i32, bool); 3] = [
            ("supplies", &["supplies"], 0, gives(|effect| effect.supplies)),
            ("ammo", &["ammo"], 0, gives(|effect| effect.ammo)),
            ("members", &["squad", "active", "wounded"], 1, gives(|effect| effect.recruit as i8)),
        ];
        let is_lacking = |&&(_, names, least, is_given): &&(&str, &[&str], i32, bool)| {
            let poorest = |variable: &Variable<Self>| match self.bounds(variable, number, true) {
                bounds if names.contains(&variable.name) => *bounds.start()..=least,
                bounds => bounds,
            };
            !is_given && conditions.never_holds(leave_when, &poorest)
        };
        let lacking = and_list(needs.iter().filter(is_lacking).map(|(name, ..)| name));
        let text = format!(
            "{} can never be left by a squad that is short of {lacking}: its `leave_when` asks for more, and nothing there gives any",
            zone.name
        );
        (!lacking.is_empty()).then(|| Warning::new("zone_never_left", text))
    }
}
