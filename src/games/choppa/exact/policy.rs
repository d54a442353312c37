//! Playing a solution. Only the values at the start of a turn are stored, so when play first comes
//! to a zone, its turn is worked through once more to make tables for the decisions within it.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use foldhash::HashMap;
use rayon::prelude::*;

use super::contact::{Encounters, Fight};
use super::crossing::{Crossing, Landings, Scratch};
use super::holdings::Vector;
use super::lattice::Keeps;
use super::zone_values::{Leg, ZoneValues};
use crate::engine::{Answer, Cancel, Game, Hand, Outcomes};
use crate::games::choppa::face::{CONTACT, ENGAGE};
use crate::games::choppa::position::{Phase, Position};
use crate::games::choppa::{Choice, Choppa, Decision};
use crate::input::{ErrorKind, Result};
use crate::policy::oracle::{Oracle, SeatView, first_best};
use crate::run::thread_pool;
use crate::solve::{Lookahead, RewardModel};

/// Of a zone's share of the error, what one keep may lose.
const KEEP_SLACK: f32 = 0.1;

/// A game that waits for a guide looks this often at whether it has been cancelled.
const BETWEEN_CHECKS: Duration = Duration::from_millis(20);

pub(super) struct ZonePolicy {
    zone_values: ZoneValues,
    guides: BTreeMap<Leg, OnceLock<Guide>>,
    /// Held while a guide is made, which takes every thread and much memory.
    making: Mutex<()>,
    outcomes: Outcomes,
}

/// The tables for the decisions within a turn, in one zone.
struct Guide {
    at_recovery: Vec<Packed>,
    places: Vec<PlaceGuide>,
}

struct PlaceGuide {
    keeps: Vec<Vec<Keeps>>,
    contacts: HashMap<Hand, Packed>,
    presses: HashMap<Fight, Packed>,
    injuries: HashMap<Fight, Packed>,
}

/// A vector in 16 bits an entry.
struct Packed {
    least: f32,
    unit: f32,
    steps: Vec<u16>,
}

impl Packed {
    fn new(values: &Vector) -> Self {
        let (least, most) = values.iter().fold((f32::MAX, f32::MIN), |(least, most), &value| {
            (least.min(value), most.max(value))
        });
        let unit = ((most - least) / f32::from(u16::MAX)).max(f32::MIN_POSITIVE);
        Self {
            least,
            unit,
            steps: values.iter().map(|value| ((value - least) / unit + 0.5) as u16).collect(),
        }
    }

    fn get(&self, index: usize) -> f64 {
        (self.least + self.unit * f32::from(self.steps[index])).into()
    }
}

impl Guide {
    fn new(zone_values: &ZoneValues, leg: Leg) -> Result<Self> {
        let (crossing, values) = (Crossing::new(zone_values, leg), &zone_values.solved[&leg]);
        let work_out = |place| {
            let (hands, encounters) = crossing.after_marching(place, values)?;
            let pack = |stage: for<'e> fn(&'e Encounters) -> &'e HashMap<Fight, Arc<Vector>>| {
                let closed =
                    encounters.iter().flat_map(stage).filter(|(fight, _)| fight.open == [0; 6]);
                closed.map(|(&fight, values)| (fight, Packed::new(values))).collect()
            };
            let contacts =
                hands.iter().map(|(&hand, values)| (hand, Packed::new(values))).collect();
            let (presses, injuries) = (pack(|all| &all.presses), pack(|all| &all.injuries));
            let guide = PlaceGuide { keeps: Vec::new(), contacts, presses, injuries };
            Ok((guide, Some(crossing.healed(hands))))
        };
        let (mut places, landings): (Vec<PlaceGuide>, Landings) =
            (0..values.len()).into_par_iter().map(work_out).collect::<Result<_>>()?;
        places
            .par_iter_mut()
            .enumerate()
            .filter(|(place, _)| crossing.places[*place].spaces_to_go() > 0)
            .try_for_each(|(place, guide)| -> Result<()> {
                let mut scratch = Scratch::default();
                let last = crossing.after_last_roll(place, &landings, &mut scratch)?;
                guide.keeps = zone_values.lattice.keeps(
                    last,
                    zone_values.game.turn.rerolls,
                    zone_values.tolerance * KEEP_SLACK,
                )?;
                Ok(())
            })?;
        Ok(Self {
            at_recovery: crossing
                .checkpoint
                .at_recovery
                .iter()
                .map(|values| Packed::new(values))
                .collect(),
            places,
        })
    }

    /// On a pool of its own: a worker of the caller's pool that waited for part of the work could
    /// meanwhile start a game that needs this guide. It stops if the caller's thread is cancelled.
    fn on_own_pool(zone_values: &ZoneValues, leg: Leg) -> Result<Self> {
        let (stop, (sender, receiver)) = (Cancel::default(), mpsc::channel());
        let pool = thread_pool(rayon::current_num_threads(), &stop)?;
        std::thread::scope(|scope| {
            scope.spawn(move || _ = sender.send(pool.install(|| Self::new(zone_values, leg))));
            loop {
                match receiver.recv_timeout(BETWEEN_CHECKS) {
                    Ok(guide) => return guide,
                    Err(RecvTimeoutError::Timeout) if Cancel::check_thread().is_ok() => {}
                    Err(RecvTimeoutError::Timeout) => stop.cancel(),
                    Err(RecvTimeoutError::Disconnected) => panic!("a guide's thread has panicked"),
                }
            }
        })
    }
}

impl ZonePolicy {
    pub fn new(zone_values: ZoneValues) -> Self {
        let guides = zone_values.solved.keys().map(|&leg| (leg, OnceLock::new())).collect();
        Self { zone_values, guides, making: Mutex::new(()), outcomes: Outcomes::new() }
    }

    /// `None` for a leg that was not solved, and after a cancellation.
    fn guide(&self, leg: Leg) -> Option<&Guide> {
        let slot = self.guides.get(&leg)?;
        if let Some(guide) = slot.get() {
            return Some(guide);
        }
        let _making = self.making.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(guide) = slot.get() {
            return Some(guide);
        }
        Cancel::check_thread().ok()?;
        match Guide::on_own_pool(&self.zone_values, leg) {
            Ok(guide) => Some(slot.get_or_init(|| guide)),
            Err(error) if error.kind() == ErrorKind::Interrupted => None,
            // No answer would let the default policy play under the solution's name.
            Err(error) => panic!("{error}"),
        }
    }

    /// Under other rules, play can come to positions that the solved ones do not have.
    fn is_within(&self, p: &Position) -> bool {
        let own = &self.zone_values.game;
        let fits = p.squad.size() <= own.limits.squad
            && p.supplies <= own.limits.supplies
            && p.ammo <= own.limits.ammo;
        let has_same_dice = p.hand.len() <= own.turn.dice + own.limits.ammo
            && (p.phase != Phase::Keep || p.hand.len() == own.turn.dice);
        fits && has_same_dice
            && p.rerolls_left <= own.turn.rerolls
            && p.zones_passed < own.difficulty.zones
            && self.guides.contains_key(&self.zone_values.leg(p.dealt, p.zone))
    }

    /// The value of a position that is in the tables, in the form that [`Lookahead`] takes.
    fn known(&self, p: &Position) -> Option<Option<f64>> {
        let ZoneValues { game, holdings, .. } = &self.zone_values;
        let is_known = match p.phase {
            Phase::Roll => p.rerolls_left == game.turn.rerolls,
            Phase::Contact | Phase::Injury | Phase::Recovery | Phase::Press => {
                p.open_dice.is_empty() && !p.is_rerolling
            }
            Phase::Fire => !game.turn.command_rerolls,
            _ => false,
        };
        let look_up = || {
            let (leg, place, index) = (
                self.zone_values.leg(p.dealt, p.zone),
                self.zone_values.place(p),
                holdings.index(p),
            );
            if p.phase == Phase::Roll {
                return Some(self.zone_values.solved.get(&leg)?[place][index].into());
            }
            let (guide, fight) = (
                self.guide(leg)?,
                Fight { enemy: p.enemy, command: p.command_dice(), open: [0; 6] },
            );
            let values = match p.phase {
                Phase::Recovery => {
                    guide.at_recovery.get(usize::from(fight.command)).or(guide.at_recovery.last())
                }
                Phase::Contact => guide.places[place].contacts.get(&p.hand()),
                Phase::Injury => {
                    guide.places[place].injuries.get(&fight.as_injuries(game.turn.command_rerolls))
                }
                Phase::Press => guide.places[place].presses.get(&fight),
                _ => return self.before_firing(p, &guide.places[place], fight),
            };
            Some(values?.get(index))
        };
        // With rerolls, a table may lack a stage that is only ever met with dice open.
        is_known.then(look_up).filter(|value| {
            value.is_some()
                || matches!(p.phase, Phase::Roll | Phase::Contact)
                || Cancel::check_thread().is_err()
        })
    }

    fn before_firing(&self, p: &Position, guide: &PlaceGuide, mut fight: Fight) -> Option<f64> {
        let (hits, full) =
            (self.zone_values.game.ground(p).hit_chances(), usize::from(fight.enemy.firepower));
        let mut left = vec![0.0; full + 1];
        left[full] = 1.0;
        for _ in 0..p.hand.count(ENGAGE) {
            for firepower in 1..=full {
                let chance = std::mem::take(&mut left[firepower]);
                hits.iter().for_each(|&(hits, of_hits)| {
                    left[firepower.saturating_sub(hits.into())] += chance * f64::from(of_hits)
                });
            }
        }
        let value = |(firepower, chance): (u8, f64)| {
            fight.enemy.firepower = firepower;
            Some(chance * guide.presses.get(&fight)?.get(self.zone_values.holdings.index(p)))
        };
        (0..).zip(left).filter(|&(_, chance)| chance > 0.0).map(value).sum()
    }

    fn keep(&self, p: &Position) -> Option<Choice> {
        let ZoneValues { holdings, lattice, .. } = &self.zone_values;
        let guide =
            &self.guide(self.zone_values.leg(p.dealt, p.zone))?.places[self.zone_values.place(p)];
        let keeps = &guide.keeps[usize::from(p.rerolls_left) - 1][lattice.number(p.hand)?];
        let (_, kept) =
            keeps[keeps.partition_point(|&(start, _)| start as usize <= holdings.index(p)) - 1];
        Some(Choice::Keep(lattice.hands[kept as usize].without(CONTACT)))
    }
}

impl Oracle<Choppa> for ZonePolicy {
    /// Uses the rules that it was solved for, even if the run has edited them.
    fn values(&self, at: &SeatView<Choppa>, choices: &[Choice]) -> Option<Vec<f64>> {
        let ZoneValues { game, aim, .. } = &self.zone_values;
        let mut own_choices = Vec::new();
        self.is_within(at.view).then(|| game.list_choices(at.view, at.decision, &mut own_choices));
        let mut lookahead =
            Lookahead::new(RewardModel::new(game, *aim), &self.outcomes, |p| self.known(p));
        (own_choices == choices).then(|| {
            choices
                .iter()
                .map(|&choice| lookahead.after(*at.view, Answer::Choice(choice)))
                .collect()
        })?
    }

    fn best_choice(&self, at: &SeatView<Choppa>, list: &mut Vec<Choice>) -> Option<Choice> {
        if at.decision == Decision::Keep {
            return self.is_within(at.view).then(|| self.keep(at.view))?;
        }
        at.game.list_choices(at.view, at.decision, list);
        Some(list[first_best(self.values(at, list)?)])
    }

    fn is_slow(&self) -> bool {
        self.zone_values.game.turn.dice > 5
    }
}
