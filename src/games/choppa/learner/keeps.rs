//! Which dice to keep. Every hand that the turn can end with is valued, and the rest is exact odds.

use std::array::from_fn;

use super::hands::{ArmsOrder, HandValues, Lattice, LatticeValues};
use super::landing::{Landing, Needs};
use super::outlook::Outlook;
use super::scorer::Model;
use super::threat::{ContactValues, Slot};
use crate::engine::Hand;
use crate::games::choppa::face::{COMMAND, CONTACT};
use crate::games::choppa::position::{NO_FORK, Position};
use crate::solve::net::math::greater;

pub(super) struct Keeps {
    /// The start of the turn that `finals` is for, and its number.
    turn: Option<(Position, u32)>,
    finals: HandValues,
    /// The values of the hands with so many March dice, by one path, and those with one fewer.
    rows: [Vec<f32>; 2],
    values: Box<LatticeValues>,
    /// The Command dice that are kept in all of `values`.
    fixed_command: u8,
    contacts: ContactValues,
}

impl Default for Keeps {
    fn default() -> Self {
        let values = bytemuck::zeroed_box();
        let (finals, rows) = Default::default();
        Self {
            turn: None,
            finals,
            rows,
            values,
            fixed_command: 0,
            contacts: ContactValues::default(),
        }
    }
}

/// A hand's counts where `unit` dice count as one, and a turn has `dice` of those.
fn in_units(hand: Hand, unit: u8, dice: usize) -> [u8; 6] {
    let (mut left, mut carried) = (dice as u8, unit - 1);
    from_fn(|face| {
        let count = hand.count(face as u8 + 1) + carried;
        let units = (count / unit).min(left);
        (left, carried) = (left - units, count % unit);
        units
    })
}

/// The values of hands whose March dice lead to one space. `spare` is how many other dice there
/// are, and those of them that are not among a hand's arms salvage.
fn value_hands(
    landing: &Landing,
    (contacts, slots): (&ContactValues, &[Slot]),
    (spare, unit): (usize, u8),
    values: &mut Vec<f32>,
) {
    let order = ArmsOrder::get();
    values.clear();
    for size in 0..=spare {
        let ((quiet, met), salvage) =
            (order.split(size), landing.salvage((spare - size) * usize::from(unit)));
        values
            .extend(order.all[quiet].iter().map(|&[.., command]| landing.quiet(command) + salvage));
        values.extend(slots[met].iter().map(|&slot| contacts.of(slot) + salvage));
    }
}

impl Keeps {
    /// Values every hand that this turn can end with, unless that is done already.
    pub fn survey_turn(&mut self, outlook: &mut Outlook, p: &Position) {
        let (start, Model { game, .. }) = (p.bare(), outlook.model);
        if self.turn.replace((start, outlook.turns)) == Some((start, outlook.turns)) {
            return;
        }
        let (threat, order) = (outlook.model.threat(p), ArmsOrder::get());
        let (dice, needs) = (threat.dice, Needs { contact: true, salvage: true, healing: true });
        let (on_the_way, mut on_arrival) = (outlook.anchor(&start, needs), None);
        self.finals.dice = dice;
        self.finals.by_march.iter_mut().for_each(Vec::clear);
        for (number, path) in (0..).zip(&game.zone(p).paths) {
            if p.fork == NO_FORK && number != p.path {
                continue;
            }
            let reach = |march: usize| p.space + march as u8 * threat.unit;
            for march in (0..=dice).filter(|&march| number == p.path || reach(march) > p.fork) {
                self.rows.swap(0, 1);
                let [row, before] = &mut self.rows;
                if march > 0 && reach(march - 1) >= path.length() {
                    // A March die that is left over at the Checkpoint is a Stealth die.
                    let hands = &order.more_stealth[..order.up_to(dice - march)];
                    row.clear();
                    row.extend(hands.iter().map(|&hand| before[usize::from(hand)]));
                } else {
                    let mut there = start;
                    game.move_to(&mut there, number, reach(march).min(path.length()));
                    // A hand that arrives from afar has few dice left for anything else, and is rare.
                    let is_near = march > 0 && there.spaces_to_go() == 0 && march <= dice * 2 / 3;
                    let anchor = if is_near {
                        &*on_arrival.get_or_insert_with(|| outlook.anchor(&there, needs))
                    } else {
                        &on_the_way
                    };
                    let landing =
                        outlook.land(&there, anchor, 1..=dice - march, &mut self.contacts);
                    let slots = &threat.grounds[there.terrain as usize].slots;
                    value_hands(
                        &landing,
                        (&self.contacts, slots),
                        (dice - march, threat.unit),
                        row,
                    );
                }
                match &mut self.finals.by_march[march] {
                    best if best.is_empty() => best.extend_from_slice(row),
                    best => best
                        .iter_mut()
                        .zip(&*row)
                        .for_each(|(best, &own)| *best = greater(*best, own)),
                }
            }
        }
        self.spend_command_dice();
    }

    /// A Command die may march or salvage instead.
    fn spend_command_dice(&mut self) {
        let (order, dice) = (ArmsOrder::get(), self.finals.dice);
        for march in (0..dice).rev() {
            let [values, further] =
                self.finals.by_march.get_disjoint_mut([march, march + 1]).expect("they differ");
            for &[hand, less] in &order.with_command[..order.with_command_up_to(dice - march)] {
                let (hand, less) = (usize::from(hand), usize::from(less));
                values[hand] = greater(values[hand], greater(values[less], further[less]));
            }
        }
    }

    /// What the turn is worth if it ends with this hand. It must have been surveyed.
    pub fn of_final(&self, model: &Model, p: &Position, hand: Hand) -> f32 {
        self.finals.of(in_units(hand, model.threat(p).unit, self.finals.dice))
    }

    /// What a turn that has been surveyed is worth with the best keeps.
    pub fn before_first_roll(&mut self, rerolls: u8) -> f32 {
        Lattice::get().value_keeps(&self.finals, (0, 0), rerolls + 1, &mut self.values);
        self.values[0]
    }

    /// Readies [`Keeps::of_keep`] for a position in a turn that has been surveyed.
    pub fn weigh(&mut self, model: &Model, p: &Position, keeps_command: bool) {
        let hand = in_units(p.hand, model.threat(p).unit, self.finals.dice);
        self.fixed_command = if keeps_command { hand[usize::from(COMMAND) - 1] } else { 0 };
        let fixed = (hand[usize::from(CONTACT) - 1], self.fixed_command);
        Lattice::get().value_keeps(&self.finals, fixed, p.rerolls_left, &mut self.values);
    }

    pub fn of_keep(&self, model: &Model, p: &Position, kept: Hand) -> f32 {
        let unit = model.threat(p).unit;
        let hand = in_units(p.hand, unit, self.finals.dice);
        let share = |face: usize| match (kept.count(face as u8 + 1), p.hand.count(face as u8 + 1)) {
            (kept, _) if unit == 1 => kept,
            (kept, held) if kept == held => hand[face],
            (kept, held) => {
                ((2 * u16::from(kept) * u16::from(hand[face]) + u16::from(held))
                    / (2 * u16::from(held))) as u8
            }
        };
        let mut counts: [u8; 6] = from_fn(share);
        if counts[1..] == hand[1..] {
            // Keeping all ends the rolling.
            return self.finals.of(hand);
        }
        (counts[0], counts[5]) = (0, counts[5] - self.fixed_command);
        self.values[Lattice::get().number(counts)]
    }
}
