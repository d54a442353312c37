//! How a position between turns is shown to the network. Stored networks depend on every number here.

use super::survey::{
    COST, CROSSING, Crossing, DETAILS, SPACES, Survey, TURNS, ZoneSurvey, kind_of_space,
};
use crate::engine::members;
use crate::games::choppa::Choppa;
use crate::games::choppa::position::{Phase, Position};
use crate::games::choppa::squad::Squad;
use crate::solve::net::Input;
use crate::solve::net::math::ln;

/// The network's rows, in groups. A group is a list of amounts, or has a row for each value of a count.
#[derive(Clone, Copy)]
enum Group {
    Later,
    Next,
    Here,
    Details,
    Squad,
    OfSupplies,
    OfAmmo,
    Way,
    Rest,
    Stage,
    ZonesLeft,
    HitPoints,
    Members,
    Wounded,
    Room,
    Supplies,
    Ammo,
    Shortfall,
    Upkeep,
    ToGo,
    Space,
}

const ZONES_LEFT: usize = 10;
const UPKEEPS: usize = 15;
const TO_GO: usize = 13;
#[rustfmt::skip]
const SIZES: [usize; Group::Space as usize + 1] = [
    CROSSING, CROSSING, CROSSING, DETAILS, 7, 3, 3, 8, 6,
    11, ZONES_LEFT, 33, 21, 9, 5, 21, 21, 8, 3 * UPKEEPS, 2 * TO_GO, SPACES,
];

const FIRSTS: [usize; SIZES.len() + 1] = {
    let (mut firsts, mut group) = ([0; SIZES.len() + 1], 0);
    while group < SIZES.len() {
        firsts[group + 1] = firsts[group] + SIZES[group];
        group += 1;
    }
    firsts
};

/// The rows that mean the same in every deck. A network for one deck has more, for its own zones and places.
pub(super) const COMMON_ROWS: usize = FIRSTS[SIZES.len()];
/// In a larger deck, which zones have gone matters too little to show.
const MAX_ZONES_TRACKED: usize = 12;
const MAX_PLACES_TRACKED: usize = 1000;

/// With those of the deck's own zones and places.
pub(super) fn rows_for(game: &Choppa) -> usize {
    COMMON_ROWS + game.zones.len() * (ZONES_LEFT + 1) + 2 * game.places.min(MAX_PLACES_TRACKED)
}

/// The size of each common row's first weights. Those of a count begin near 0, so that the network
/// starts out smooth.
pub(super) fn first_sizes() -> Vec<f32> {
    let size = |row| {
        if row < FIRSTS[Group::Squad as usize] {
            0.08
        } else if row < FIRSTS[Group::ZonesLeft as usize] {
            0.3
        } else {
            0.01
        }
    };
    (0..COMMON_ROWS).map(size).collect()
}

/// Leaves small amounts nearly as they are, and keeps those of extreme rules within what training meets.
#[inline]
fn soft(amount: f32) -> f32 {
    amount / (1.0 + amount.abs() / 8.0)
}

#[inline]
fn flag(is_so: bool) -> f32 {
    u8::from(is_so).into()
}

/// What the zones that are still to come add up to.
#[derive(Clone, Copy, Default)]
pub(super) struct Ahead {
    cost: f32,
    turns: f32,
}

/// Adds a position's inputs to a list.
pub(super) struct Describer<'a> {
    pub game: &'a Choppa,
    pub survey: &'a Survey,
    /// Whether the network has rows for this deck's own zones and places.
    pub knows_deck: bool,
    pub list: &'a mut Vec<Input>,
}

impl Position {
    pub(super) fn is_in_zone(&self) -> bool {
        self.phase > Phase::Deal
    }
}

impl Describer<'_> {
    #[inline(always)]
    fn amounts<const N: usize>(&mut self, group: Group, amounts: [f32; N]) {
        let (first, mut values) = (FIRSTS[group as usize], amounts);
        values.iter_mut().for_each(|value| *value = soft(*value));
        let inputs = (first as u32..).zip(values).filter(|(_, value)| *value != 0.0);
        self.list.extend(inputs.map(|(row, value)| Input { row, value }));
    }

    /// Larger counts share the group's last row.
    #[inline(always)]
    fn count(&mut self, group: Group, count: impl Into<usize>) {
        self.row(FIRSTS[group as usize] + count.into().min(SIZES[group as usize] - 1));
    }

    #[inline(always)]
    fn row(&mut self, row: usize) {
        self.list.push(Input { row: row as u32, value: 1.0 });
    }

    /// The zone and those to come, which stay the same until the next is dealt.
    pub fn zones(&mut self, p: &Position) -> Ahead {
        let (game, zones) = (self.game, &self.survey.zones);
        let later = game.zones_left(p) - u8::from(p.is_in_zone());
        let total = |numbers: &mut dyn Iterator<Item = usize>| {
            numbers.fold([0.0; CROSSING], |sum: Crossing, zone| {
                std::array::from_fn(|at| sum[at] + zones[zone].crossing[at])
            })
        };
        let (all, next) = match &game.route {
            _ if later == 0 => ([0.0; CROSSING], [0.0; CROSSING]),
            Some(route) => {
                let rest = &route[route.len() - usize::from(later)..];
                (
                    total(&mut rest.iter().map(|&zone| zone.into())),
                    zones[usize::from(rest[0])].crossing,
                )
            }
            None => {
                let (dealt, count) = (p.dealt, zones.len());
                let sum = total(&mut (0..count).filter(|zone| dealt >> zone & 1 == 0));
                let next = sum.map(|sum| sum / (count as u32 - dealt.count_ones()) as f32);
                (next.map(|mean| mean * f32::from(later)), next)
            }
        };
        self.amounts(Group::Later, all.map(|sum| sum / 2.0));
        self.amounts(Group::Next, next.map(|amount| amount / 2.0));
        self.count(Group::ZonesLeft, later);
        if p.is_in_zone() {
            let here = &zones[usize::from(p.zone)];
            self.amounts(Group::Here, here.crossing.map(|amount| amount / 2.0));
            self.amounts(Group::Details, here.details);
        }
        if self.knows_deck && p.is_in_zone() {
            self.row(
                COMMON_ROWS
                    + usize::from(p.zone) * ZONES_LEFT
                    + usize::from(later).min(ZONES_LEFT - 1),
            );
        }
        if self.knows_deck && later > 0 && game.route.is_none() && zones.len() <= MAX_ZONES_TRACKED
        {
            members(p.dealt as u64).for_each(|zone| {
                self.row(COMMON_ROWS + zones.len() * ZONES_LEFT + usize::from(zone))
            });
        }
        Ahead { cost: all[COST], turns: all[TURNS] }
    }

    pub fn squad(&mut self, squad: Squad) {
        let [active, wounded] = [squad.active, squad.wounded].map(f32::from);
        let (hit_points, room) = (2.0 * active + wounded, self.game.limits.squad - squad.size());
        self.amounts(
            Group::Squad,
            [
                active / 5.0 - 1.3,
                wounded / 3.0,
                ln(hit_points + 0.5) - 2.4,
                2.0 / (hit_points + 1.0),
                wounded / (active + wounded).max(1.0),
                nearness(room),
                ln(f32::from(self.game.limits.squad) / 15.0),
            ],
        );
        self.count(Group::HitPoints, hit_points as usize);
        self.count(Group::Members, squad.size());
        self.count(Group::Wounded, squad.wounded);
        self.count(Group::Room, room);
    }

    pub fn supplies(&mut self, held: u8) {
        self.amounts(Group::OfSupplies, stock(held, self.game.limits.supplies));
        self.count(Group::Supplies, held);
    }

    pub fn ammo(&mut self, held: u8) {
        self.amounts(Group::OfAmmo, stock(held, self.game.limits.ammo));
        self.count(Group::Ammo, held);
    }

    /// Where the squad is, and what it is waiting for. Gives the turns that the rest of the game will take.
    pub fn place(&mut self, p: &Position, ahead: Ahead) -> f32 {
        let game = self.game;
        let stage = match p.phase {
            Phase::Crash => 1,
            Phase::Deal => 2,
            Phase::Recovery => 3,
            Phase::Shortage => 4,
            Phase::Event => 5,
            Phase::Trigger => 6 + p.special.moment as usize,
            _ => 0,
        };
        self.count(Group::Stage, stage);
        if !p.is_in_zone() {
            self.amounts(Group::Way, [size_of_cost(ahead.cost)]);
            return 4.0 * ahead.turns;
        }
        let ZoneSurvey { danger, speed, .. } = &self.survey.zones[usize::from(p.zone)];
        let (place, space, to_go) = (game.place_number(p), kind_of_space(p), p.spaces_to_go());
        let (way, is_last, turns) =
            (self.survey.ways[place], game.zones_left(p) == 1, f32::from(to_go) / speed);
        let track = game.path(p).track[usize::from(p.space)..].iter().take(4).skip(1);
        let soon: f32 = track.map(|&terrain| danger[terrain as usize][COST]).sum();
        self.amounts(
            Group::Way,
            [
                size_of_cost(ahead.cost + way[COST] / 4.0),
                way[0] / 3.0,
                way[1] / 3.0,
                way[2] / 3.0,
                turns / 2.0,
                danger[space][0] / 2.0,
                danger[space][COST],
                soon / 3.0,
            ],
        );
        self.count(Group::ToGo, usize::from(is_last) * TO_GO + usize::from(to_go).min(TO_GO - 1));
        self.count(Group::Space, space);
        if self.knows_deck && place < MAX_PLACES_TRACKED {
            self.row(
                COMMON_ROWS
                    + game.zones.len() * (ZONES_LEFT + 1)
                    + 2 * place
                    + usize::from(is_last),
            );
        }
        4.0 * ahead.turns + turns
    }

    /// What depends on more than one of the above. `needed` turns are to come after `turns`.
    #[inline]
    pub fn rest(&mut self, p: &Position, turns: u32, needed: f32) {
        let (game, first) = (self.game, FIRSTS[Group::Rest as usize] as u32);
        let hurry = needed / (game.limits.turns.saturating_sub(turns) as f32 + 1.0) - 0.1;
        let leave_when = game.zone(p).leave_when.filter(|_| p.phase == Phase::Roll);
        let is_held = !game.holds(leave_when, p);
        let amounts = [
            2.0 * hurry.min(1.5),
            f32::from(p.squad.wounded.min(p.supplies).min(8)) / 2.0,
            f32::from(p.command_dice().min(6)) / 3.0,
            f32::from(p.shortfall.min(12)) / 3.0,
            flag(is_held),
            flag(is_held && p.spaces_to_go() == 0),
        ];
        for (row, value) in (first..).zip(amounts).filter(|(_, value)| *value > 0.0) {
            self.list.push(Input { row, value });
        }
        if p.shortfall > 0 {
            self.count(Group::Shortfall, p.shortfall);
        }
        if p.is_in_zone() && game.zones_left(p) > 1 && p.phase <= Phase::Recovery {
            let due = if p.phase < Phase::Recovery { game.zone(p).supplies } else { 0 };
            let held = p.supplies.saturating_add(due).min(game.limits.supplies);
            let spare =
                (usize::from(held) + UPKEEPS / 2).saturating_sub(p.squad.size().div_ceil(2).into());
            self.count(
                Group::Upkeep,
                usize::from(p.spaces_to_go().div_ceil(3).min(2)) * UPKEEPS + spare.min(UPKEEPS - 1),
            );
        }
    }
}

/// A cost is below 0 where a zone's rewards outweigh its dangers.
fn size_of_cost(cost: f32) -> f32 {
    ln(cost.max(0.0) + 0.2)
}

/// From 1 where there is no room left, to 0 where there is plenty.
fn nearness(room: u8) -> f32 {
    (1.0 - f32::from(room) / 6.0).max(0.0)
}

fn stock(held: u8, limit: u8) -> [f32; 3] {
    [f32::from(held) / 6.0 - 0.7, ln(f32::from(held) + 1.0) - 1.2, nearness(limit - held)]
}
