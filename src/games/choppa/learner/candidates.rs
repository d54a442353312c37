//! Choices that another always equals or betters, and that so need not be valued or trained on.
//! This holds where more members, stores and hits never hurt, which is not so for every total.

use crate::engine::{Game, Hand};
use crate::games::choppa::effect::{Effect, Source};
use crate::games::choppa::face::{ENGAGE, MARCH, SALVAGE, STEALTH};
use crate::games::choppa::position::{Phase, Position};
use crate::games::choppa::tables::is_plain;
use crate::games::choppa::{Choice, Choppa, Decision};
use crate::input::RollTable;

/// The choices that [`improved`] leaves as they are.
pub(super) fn list(game: &Choppa, p: &Position, decision: Decision, list: &mut Vec<Choice>) {
    if decision != Decision::Keep {
        game.list_choices(p, decision, list);
        return list.retain(|&choice| improved(game, p, choice) == choice);
    }
    list.clear();
    for fighters in 0..=fighters(p.hand) {
        for march in 0..=p.hand.count(MARCH) {
            let keep = |salvage| best_keep(p, salvage, march, fighters);
            list.extend((0..p.hand.count(SALVAGE) + 1).map(keep));
        }
    }
}

/// A candidate that is at least as good as `choice`.
#[inline]
pub(super) fn improved(game: &Choppa, p: &Position, choice: Choice) -> Choice {
    match choice {
        Choice::Keep(kept) => best_keep(p, kept.count(SALVAGE), kept.count(MARCH), fighters(kept)),
        // The Command die can add a combat or salvage die instead, which keeps the one that fell.
        Choice::Reroll(_) if p.phase == Phase::Press => Choice::AddDie,
        Choice::Reroll(face) if is_harmless(game, p, face) => Choice::Stop,
        _ => choice,
    }
}

/// Special rules can make it worth rerolling even a die that takes nothing.
fn is_harmless(game: &Choppa, p: &Position, face: u8) -> bool {
    let zone = game.zone(p);
    let is_idle = |table: &RollTable<Effect>| {
        *table.get(face) == Effect::NONE && is_plain(table, Source::Harm)
    };
    match p.phase {
        Phase::Salvage => zone.salvage.get(face).is_harmless() && !zone.has_special_rules,
        Phase::Injury => is_idle(&game.ground(p).injuries) && zone.leave_when.is_none(),
        Phase::Shortage => is_idle(&zone.tables.shortage),
        _ => false,
    }
}

fn fighters(hand: Hand) -> u8 {
    hand.count(STEALTH) + hand.count(ENGAGE)
}

/// A Command die can do the work of any other but a 1, so all are kept. A Stealth die can do the
/// work of an Engage die, so the `fighters` are Stealth dice as far as possible.
#[inline]
fn best_keep(p: &Position, salvage: u8, march: u8, fighters: u8) -> Choice {
    let stealth = fighters.min(p.hand.count(STEALTH));
    let engage = fighters - stealth;
    Choice::Keep(Hand::from_counts([0, salvage, march, stealth, engage, p.command_dice()]))
}
