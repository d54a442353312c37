//! Choices that another always equals or betters, and that so need not be valued or trained on.
//! This holds where more members, stores and hits never hurt, which is not so for every total.

use crate::engine::{Game, Hand};
use crate::games::choppa::face::{ENGAGE, MARCH, SALVAGE, STEALTH};
use crate::games::choppa::position::{Phase, Position};
use crate::games::choppa::squad::Harm;
use crate::games::choppa::{Choice, Choppa, Decision};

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

fn is_harmless(game: &Choppa, p: &Position, face: u8) -> bool {
    match p.phase {
        Phase::Salvage => {
            let find = game.zone(p).salvage.get(face);
            find.wounds == 0 && find.supplies >= 0 && find.ammo >= 0
        }
        Phase::Injury => *game.ground(p).injuries.get(face) == Harm::None,
        Phase::Shortage => *game.tables.shortage.get(face) == Harm::None,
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
