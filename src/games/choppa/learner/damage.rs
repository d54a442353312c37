//! A rough common measure of effects, for describing zones. An active member has two hit points, and a wounded one has one.

use crate::games::choppa::effect::Effect;
use crate::games::choppa::position::Moment;
use crate::games::choppa::squad::Squad;
use crate::games::choppa::trigger::Trigger;
use crate::games::choppa::zone::Zone;
use crate::input::RollTable;

/// The hit points that an effect takes. A wound is soon healed, and a store counts as a third of one.
pub(super) fn damage(effect: &Effect) -> f32 {
    let [supplies, ammo, recruit, heal, wound, kill_wounded, kill_active, spaces] =
        effect.amounts().map(f32::from);
    let loss = 0.6 * wound + kill_wounded + 2.0 * kill_active;
    (loss - 2.0 * recruit - 0.6 * heal - (supplies + ammo + spaces) / 3.0).clamp(-4.0, 6.0)
}

pub(super) fn mean(table: &RollTable<Effect>, amount: impl Fn(&Effect) -> f32) -> f32 {
    table.by_face().iter().map(amount).sum::<f32>() / 6.0
}

/// Over a moment's triggers, for a squad of middling size. One with a condition counts half.
pub(super) fn mean_of_triggers(
    zone: &Zone,
    moment: Moment,
    amount: impl Fn(&Effect) -> f32,
) -> f32 {
    let of_one = |trigger: &Trigger| {
        let dice = trigger.roll.map_or(1, |roll| roll.dice(Squad { active: 6, wounded: 2 }));
        let share = if trigger.when.is_some() { 0.5 } else { 1.0 };
        share * f32::from(dice) * mean(&trigger.results, &amount)
    };
    zone.triggers.iter().filter(|trigger| trigger.moment == moment).map(of_one).sum()
}
