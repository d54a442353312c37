//! A turn in one zone: the value of each place, from those of the places that it can lead to.

use std::sync::{Arc, Mutex};

use foldhash::HashMap;
use rayon::prelude::*;

use super::batch::Transitions;
use super::checkpoint::Checkpoint;
use super::contact::{Encounters, what_matters};
use super::hazards::Hazards;
use super::holdings::Vector;
use super::salvage::Salvage;
use super::zone_values::{Leg, ZoneValues};
use crate::engine::{Cancel, Game, Hand};
use crate::games::choppa::face::{COMMAND, CONTACT, ENGAGE, MARCH, SALVAGE, STEALTH};
use crate::games::choppa::position::{NO_FORK, Position};
use crate::games::choppa::{Choice, Decision};
use crate::input::Result;

pub(super) struct Crossing<'a> {
    pub zone_values: &'a ZoneValues,
    /// A position on each of the zone's places.
    pub places: Vec<Position>,
    pub checkpoint: Checkpoint,
    salvage: Salvage,
    hazards: Hazards<'a>,
}

/// For each place, the value of each hand before healing, once that has been worked out.
pub(super) type Landings = Vec<Option<HashMap<Hand, Vector>>>;

impl<'a> Crossing<'a> {
    pub fn new(zone_values: &'a ZoneValues, (dealt, zone): Leg) -> Self {
        let next = (dealt != 0).then(|| zone_values.before_deal(dealt));
        let ZoneValues { game, holdings, .. } = zone_values;
        let mut start = Position { zone, ..game.start };
        game.put_on_start(&mut start);
        let card = game.zone(&start);
        let unbound = (0..=card.approach)
            .filter(|_| start.fork != NO_FORK)
            .map(|space| (start.fork, start.path, space));
        let bound = (0..).zip(&card.paths).flat_map(|(number, path)| {
            (0..=path.length()).map(move |space| (NO_FORK, number, space))
        });
        let place = |(fork, path, space)| {
            let mut p = Position { fork, ..start };
            game.move_to(&mut p, path, space);
            p
        };
        let finds = Transitions::new(holdings, |p, face| {
            p.zone = zone;
            game.collect_find(p, face);
        });
        Self {
            zone_values,
            places: unbound.chain(bound).map(place).collect(),
            checkpoint: Checkpoint::new(zone_values, card, next),
            salvage: Salvage::new(holdings, finds, game.turn.command_rerolls),
            hazards: Hazards::new(zone_values, &start),
        }
    }

    /// The value of each hand before the contact is rolled, by [`what_matters`], and the fights behind it.
    pub fn after_marching(
        &self,
        place: usize,
        values: &[Vector],
    ) -> Result<(HashMap<Hand, Vector>, [Encounters<'_>; 2])> {
        let ZoneValues { game, holdings, .. } = self.zone_values;
        let (mut plain, mut bosses) =
            (self.encounters(place, values), self.encounters(place, values));
        let (hands, more) = rayon::join(|| plain.of_each_hand(false), || bosses.of_each_hand(true));
        let (mut hands, more) = (hands?, more?);
        hands
            .par_iter_mut()
            .for_each(|(hand, sum)| holdings.add_better(sum, 1.0, &more[hand], &more[hand]));
        hands
            .extend((0..=game.turn.dice).map(|command| {
                (Hand::of(command, COMMAND), Vector::clone(&plain.end(0, command)))
            }));
        Ok((hands, [plain, bosses]))
    }

    fn encounters(&self, place: usize, values: &[Vector]) -> Encounters<'_> {
        let p = self.places[place];
        let end = |place: usize| {
            let mut value = values[place].clone();
            self.zone_values.holdings.mark_wiped_out(&mut value);
            vec![Arc::new(value)]
        };
        let at_checkpoint = || self.checkpoint.on_arrival.clone();
        let ends = if p.spaces_to_go() == 0 {
            [at_checkpoint(), at_checkpoint()]
        } else {
            [end(place), end(place - usize::from(p.space > 0))]
        };
        Encounters::new(&self.hazards, p, ends)
    }

    pub fn healed(&self, mut hands: HashMap<Hand, Vector>) -> HashMap<Hand, Vector> {
        hands
            .par_iter_mut()
            .for_each(|(_, values)| self.zone_values.holdings.improve_by_healing(values));
        hands
    }

    /// The value of each full hand.
    pub fn after_last_roll<'r>(
        &self,
        place: usize,
        landings: &Landings,
        scratch: &'r mut Scratch,
    ) -> Result<&'r [Arc<Vector>]> {
        let ZoneValues { holdings, lattice, .. } = self.zone_values;
        scratch.0.resize(lattice.full_hands().len(), Arc::default());
        let slots: Vec<_> = scratch.0.iter_mut().map(Mutex::new).collect();
        // Hands that differ only in how many of the rest are Salvage or Command dice are worked out
        // together. Those that differ in their March dice too read the same landings, so they follow.
        let mut hands: Vec<Hand> =
            lattice.full_hands().iter().copied().filter(|hand| hand.count(COMMAND) == 0).collect();
        hands.sort_by_key(|hand| [CONTACT, STEALTH, ENGAGE].map(|face| hand.count(face)));
        let is_unique = |hand: &&Hand| hand.count(CONTACT) > 0 || hand.count(ENGAGE) == 0;
        hands.par_iter().filter(is_unique).try_for_each(|&hand| -> Result<()> {
            Cancel::check_thread()?;
            let (others, rest) = (hand.without(SALVAGE), hand.count(SALVAGE));
            let marches = (0..rest + 1).map(|command| {
                self.before_march(place, others + Hand::of(command, COMMAND), landings)
            });
            self.salvage.before(holdings, marches, |command, value| {
                let hand = others + Hand::of(command, COMMAND) + Hand::of(rest - command, SALVAGE);
                // Without a contact, Stealth and Engage dice are equally useless.
                for engage in 0..=if hand.count(CONTACT) > 0 { 0 } else { hand.count(STEALTH) } {
                    let full =
                        lattice.number(hand - Hand::of(engage, STEALTH) + Hand::of(engage, ENGAGE));
                    **slots[full.expect("it has all the dice")]
                        .lock()
                        .expect("each hand has a lock of its own") = value.clone();
                }
            });
            Ok(())
        })?;
        drop(slots);
        Ok(&scratch.0)
    }

    fn before_march(&self, place: usize, hand: Hand, landings: &Landings) -> Vector {
        let ZoneValues { game, holdings, .. } = self.zone_values;
        let (p, mut choices) = (Position { hand, ..self.places[place] }, Vec::new());
        game.list_choices(&p, Decision::March, &mut choices);
        let mut values = choices.into_iter().map(|choice| {
            let Choice::March(path, command) = choice else {
                unreachable!("these are all marches")
            };
            let ((steps, spare), mut landed) = (game.steps_and_spare(&p, path, command), p);
            game.move_to(&mut landed, path, p.space + steps);
            let left = hand.without(MARCH) - Hand::of(command, COMMAND) + Hand::of(spare, STEALTH);
            &landings[self.zone_values.place(&landed)].as_ref().expect("places ahead come first")
                [&what_matters(left)]
        });
        let first = values.next().expect("there is always a march");
        let mut best = holdings.better(first, values.next().unwrap_or(first));
        values.for_each(|value| holdings.improve(&mut best, value));
        best
    }
}

/// Holds one place's hands until the next one's replace them, so that their memory is used again.
#[derive(Default)]
pub(super) struct Scratch(Vec<Arc<Vector>>);
