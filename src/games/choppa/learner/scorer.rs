//! Runs the network. Neighbouring positions share most of their inputs, so the sums of each part are kept.

use super::inputs::{Ahead, Describer};
use super::survey::Survey;
use super::threat::Threat;
use crate::games::choppa::Choppa;
use crate::games::choppa::position::{Phase, Position};
use crate::solve::Aim;
use crate::solve::net::{Input, Network, Sums};

/// A network, with what is needed to use it on one game.
#[derive(Clone, Copy)]
pub(super) struct Model<'a> {
    pub game: &'a Choppa,
    pub survey: &'a Survey,
    pub network: &'a Network,
    /// See [`Describer::knows_deck`].
    pub knows_deck: bool,
    pub aim: Aim,
    /// See [`Choppa::unit_of`].
    pub unit: f32,
}

/// Keeps the latest value for each of `N` groups of keys.
struct Cache<Value, const N: usize>(Vec<Option<(u32, Value)>>);

impl<Value, const N: usize> Default for Cache<Value, N> {
    fn default() -> Self {
        Self(std::iter::repeat_with(|| None).take(N).collect())
    }
}

impl<Value, const N: usize> Cache<Value, N> {
    #[inline(always)]
    fn get(&mut self, key: u32, make: impl FnOnce() -> Value) -> &Value {
        let slot = &mut self.0[key as usize % N];
        slot.take_if(|(known, _)| *known != key);
        &slot.get_or_insert_with(|| (key, make())).1
    }
}

#[derive(Default)]
pub(super) struct Scorer {
    zones: Option<((u128, [u8; 3]), Sums, Ahead)>,
    /// With the sums of the zones, and the turns that the rest of the game will take.
    places: Cache<(Sums, f32), 61>,
    squads: Cache<Sums, 241>,
    supplies: Cache<Sums, 32>,
    ammo: Cache<Sums, 32>,
    list: Vec<Input>,
}

impl<'a> Model<'a> {
    fn describer<'l>(&self, list: &'l mut Vec<Input>) -> Describer<'l>
    where
        'a: 'l,
    {
        Describer { game: self.game, survey: self.survey, knows_deck: self.knows_deck, list }
    }

    /// Adds all of a position's inputs to `list`.
    pub fn describe(&self, p: &Position, turns: u32, list: &mut Vec<Input>) {
        let mut describer = self.describer(list);
        let ahead = describer.zones(p);
        let needed = describer.place(p, ahead);
        describer.squad(p.squad);
        describer.supplies(p.supplies);
        describer.ammo(p.ammo);
        describer.rest(p, turns, needed);
    }

    pub fn threat(&self, p: &Position) -> &'a Threat {
        &self.survey.zones[usize::from(p.zone)].threat
    }

    /// The sums of `parts`, and of what `describe` adds.
    #[inline(never)]
    fn sums<T>(&self, parts: &[&Sums], describe: &dyn Fn(&mut Describer) -> T) -> (Sums, T) {
        let mut list = Vec::with_capacity(96);
        let found = describe(&mut self.describer(&mut list));
        (self.network.sums(parts, &list), found)
    }
}

impl Scorer {
    /// Of a position between turns, or at a checkpoint.
    pub fn score(&mut self, model: &Model, p: &Position, turns: u32) -> f32 {
        let zones = (p.dealt, [p.zone, model.game.zones_left(p), p.is_in_zone().into()]);
        if self.zones.as_ref().is_none_or(|known| known.0 != zones) {
            let (sums, ahead) = model.sums(&[], &|describer| describer.zones(p));
            self.zones = Some((zones, sums, ahead));
            self.places.0.iter_mut().for_each(|place| *place = None);
        }
        let (_, of_zones, ahead) = self.zones.as_ref().expect("it was just set");
        let stage =
            if p.phase == Phase::Trigger { 32 + p.special.moment as u32 } else { p.phase as u32 };
        let place = if p.is_in_zone() { model.game.place_number(p) as u32 } else { 0 };
        let (place, needed) = self.places.get(place + 1_000_003 * stage, || {
            model.sums(&[of_zones], &|describer| describer.place(p, *ahead))
        });
        let squad = u32::from(p.squad.active) + 256 * u32::from(p.squad.wounded);
        let parts = [
            place,
            self.squads.get(squad, || model.sums(&[], &|describer| describer.squad(p.squad)).0),
            self.supplies.get(p.supplies.into(), || {
                model.sums(&[], &|describer| describer.supplies(p.supplies)).0
            }),
            self.ammo.get(p.ammo.into(), || model.sums(&[], &|describer| describer.ammo(p.ammo)).0),
        ];
        self.list.clear();
        model.describer(&mut self.list).rest(p, turns, *needed);
        model.network.output(&parts, &self.list)
    }
}
