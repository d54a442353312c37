//! The value of reaching a zone's Checkpoint.

use std::sync::Arc;

use super::batch::{Batch, Transitions};
use super::holdings::Vector;
use super::zone_values::ZoneValues;
use crate::engine::Outcome;
use crate::games::choppa::position::Position;
use crate::games::choppa::zone::Zone;
use crate::games::choppa::{Event, Happening};
use crate::solve::RewardModel;

/// Each by the Command dice in hand, or for none alone where they cannot reroll.
pub(super) struct Checkpoint {
    pub on_arrival: Vec<Arc<Vector>>,
    pub at_recovery: Vec<Arc<Vector>>,
}

impl Checkpoint {
    /// `next` is the value before the next zone is turned up, unless this is the last.
    pub fn new(zone_values: &ZoneValues, zone: &Zone, next: Option<Vector>) -> Self {
        let ZoneValues { game, holdings, .. } = zone_values;
        let mut reward_model = RewardModel::new(game, zone_values.aim);
        let levels = if game.turn.command_rerolls { usize::from(game.turn.dice) + 1 } else { 1 };
        let after_recovery = match next {
            Some(next) => before_upkeep(zone_values, zone, next, levels),
            None => {
                let outcome = |p: &Position| {
                    if p.squad.is_wiped_out() { Outcome::Lost } else { Outcome::win_for(0) }
                };
                let ends = holdings.all.iter().map(|p| reward_model.at_end(p, outcome(p)) as f32);
                std::iter::repeat_n(Arc::new(ends.collect()), levels).collect()
            }
        };
        let recovery = Transitions::new(holdings, |p, face| {
            if p.squad.wounded > 0 {
                game.apply(p, game.tables.recovery.get(face));
            }
        });
        let at_recovery = before_batch(zone_values, &recovery, after_recovery, |p| p.squad.wounded);
        let reward = reward_model.of_event(&game.start, Event(Happening::ReachedCheckpoint)) as f32;
        let collected = holdings.moves(|p| game.collect_stores(p, zone));
        let arrive = |then: &Arc<Vector>| {
            let mut value: Vector =
                collected.iter().map(|&to| then[to as usize] + reward).collect();
            holdings.mark_wiped_out(&mut value);
            Arc::new(value)
        };
        Self { on_arrival: at_recovery.iter().map(arrive).collect(), at_recovery }
    }
}

fn before_upkeep(
    zone_values: &ZoneValues,
    zone: &Zone,
    next: Vector,
    levels: usize,
) -> Vec<Arc<Vector>> {
    let ZoneValues { game, holdings, .. } = zone_values;
    let mut after = vec![Arc::new(next)];
    if let Some(event) = &zone.event {
        after =
            before_batch(zone_values, &Transitions::of_harm(holdings, &event.table), after, |p| {
                p.squad.wounded
            });
    }
    let due = |p: &Position| p.squad.size().div_ceil(2);
    let shortage = Transitions::of_harm(holdings, &game.tables.shortage);
    let mut batch = Batch::new(holdings, &shortage, vec![after.remove(0); levels]);
    let paid = holdings.moves(|p| p.supplies = p.supplies.saturating_sub(due(p)));
    let level = |command: u8| {
        let by_dice: Vec<Vector> =
            (0..=game.limits.squad.div_ceil(2)).map(|dice| batch.roll(dice, command)).collect();
        let entries = holdings.all.iter().zip(&paid);
        Arc::new(
            entries
                .map(|(p, &to)| {
                    by_dice[usize::from(due(p).saturating_sub(p.supplies))][to as usize]
                })
                .collect(),
        )
    };
    (0..levels as u8).map(level).collect()
}

/// A batch whose number of dice depends on the squad.
fn before_batch(
    zone_values: &ZoneValues,
    table: &Transitions,
    after: Vec<Arc<Vector>>,
    dice: fn(&Position) -> u8,
) -> Vec<Arc<Vector>> {
    let (holdings, levels) = (&zone_values.holdings, after.len() as u8);
    let mut batch = Batch::new(holdings, table, after);
    let level = |command: u8| {
        let by_dice: Vec<Vector> =
            (0..=zone_values.game.limits.squad).map(|dice| batch.roll(dice, command)).collect();
        Arc::new(
            holdings
                .all
                .iter()
                .enumerate()
                .map(|(index, p)| by_dice[usize::from(dice(p))][index])
                .collect(),
        )
    };
    (0..levels).map(level).collect()
}
