//! The positions of the games in the lanes, with a column for each field of a [`Position`].

use std::mem::offset_of;
use std::rc::Rc;

use super::tables::Tables;
use crate::engine::Hand;
use crate::engine::lanes::{Column, Hands, LANES, Mask, Simd};
use crate::games::choppa::face::{COMMAND, ENGAGE, MARCH, STEALTH};
use crate::games::choppa::position::{Enemy, NO_FORK, Phase, Position, Special};
use crate::games::choppa::squad::Squad;
use crate::games::choppa::terrain::Terrain;
use crate::games::choppa::{Choppa, Decision};
use crate::policy::{Amounts, lanes};

pub(super) struct Positions<'a, S> {
    pub game: &'a Choppa,
    pub tables: Rc<Tables<'a>>,
    pub dealt: [u128; LANES],
    /// The place number of Start, by the path that the squad is bound to or else by the approach.
    pub first_place: [u32; LANES],
    pub hand: Hands<S>,
    pub open_dice: Hands<S>,
    pub rerolls_left: Column<S>,
    pub active: Column<S>,
    pub wounded: Column<S>,
    pub supplies: Column<S>,
    pub ammo: Column<S>,
    pub zones_passed: Column<S>,
    pub zone: Column<S>,
    pub path: Column<S>,
    pub fork: Column<S>,
    pub space: Column<S>,
    pub to_go: Column<S>,
    pub terrain: Column<S>,
    pub enemy: Enemies<S>,
    /// This one included. No rule reads it.
    pub turns_in_zone: Column<S>,
}

#[derive(Clone, Copy)]
pub(super) struct Enemies<S> {
    pub firepower: Column<S>,
    pub alertness: Column<S>,
    pub boss: Column<S>,
    pub rounds_fought: Column<S>,
    /// The roll that named it, if it has special rules.
    pub special_contact: Column<S>,
}

impl<S: Simd> Enemies<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        let zero = Column::all(simd, 0);
        Self {
            firepower: zero,
            alertness: zero,
            boss: zero,
            rounds_fought: zero,
            special_contact: zero,
        }
    }
}

impl<'a, S: Simd> Positions<'a, S> {
    pub fn new(game: &'a Choppa, simd: S) -> Self {
        let zero = Column::all(simd, 0);
        Self {
            game,
            tables: Tables::new(game).into(),
            dealt: [0; LANES],
            first_place: [0; LANES],
            hand: Hands::empty(simd),
            open_dice: Hands::empty(simd),
            rerolls_left: zero,
            active: zero,
            wounded: zero,
            supplies: zero,
            ammo: zero,
            zones_passed: zero,
            zone: zero,
            path: zero,
            fork: zero,
            space: zero,
            to_go: zero,
            terrain: zero,
            enemy: Enemies::none(simd),
            turns_in_zone: zero,
        }
    }

    /// One lane's position. It lacks the dice that have been rerolled and the shortfall, which no
    /// variable reads.
    #[inline(never)]
    pub fn of_lane(&self, lane: usize, phase: Phase) -> Position {
        let (enemy, lane) = (&self.enemy, lane % LANES);
        Position {
            dealt: self.dealt[lane],
            hand: self.hand.of_lane(lane),
            open_dice: self.open_dice.of_lane(lane),
            rerolls_left: self.rerolls_left[lane],
            phase,
            squad: Squad { active: self.active[lane], wounded: self.wounded[lane] },
            supplies: self.supplies[lane],
            ammo: self.ammo[lane],
            zones_passed: self.zones_passed[lane],
            zone: self.zone[lane],
            path: self.path[lane],
            fork: self.fork[lane],
            space: self.space[lane],
            to_go: self.to_go[lane],
            terrain: Terrain::WORDS[usize::from(self.terrain[lane])].1,
            enemy: Enemy {
                firepower: enemy.firepower[lane],
                alertness: enemy.alertness[lane],
                boss: enemy.boss[lane] > 0,
                rounds_fought: enemy.rounds_fought[lane],
            },
            special: Special { contact: enemy.special_contact[lane], ..Special::default() },
            ..Position::default()
        }
    }

    #[inline(always)]
    pub fn squad_size(&self) -> Column<S> {
        self.active + self.wounded
    }

    #[inline(always)]
    pub fn is_alive(&self) -> Mask<S> {
        self.squad_size().is_nonzero()
    }

    #[inline(always)]
    pub fn has_command(&self) -> Mask<S> {
        self.hand[COMMAND].is_nonzero()
    }

    #[inline(always)]
    pub fn command_to_avoid(&self) -> Column<S> {
        self.enemy.alertness - self.hand[STEALTH]
    }

    /// Each lane's kind of ground.
    #[inline(always)]
    pub fn ground(&self) -> Column<S> {
        let mut kind = Column::all(self.zone.simd, 0);
        for (terrain, kinds) in (0..).zip(&self.tables.grounds) {
            kind |= kinds.get(self.zone).only(self.terrain.is(terrain));
        }
        kind
    }

    #[inline(always)]
    pub fn put_on_start(&mut self, lane: usize) {
        let start = self.tables.starts[usize::from(self.zone[lane])];
        (self.space[lane], self.terrain[lane], self.turns_in_zone[lane]) =
            (0, Terrain::Plain as u8, 0);
        (self.path[lane], self.fork[lane], self.to_go[lane]) =
            (start.path, start.fork, start.to_go);
        self.first_place[lane] = start.place;
    }

    #[inline(always)]
    pub fn bind_to_path(&mut self, lane: usize, number: u8) {
        let path = &self.game.zones[usize::from(self.zone[lane])].paths[usize::from(number)];
        (self.path[lane], self.fork[lane]) = (number, NO_FORK);
        self.to_go[lane] = path.length() - self.space[lane];
        self.first_place[lane] = path.first_place as u32;
    }

    /// Each lane moves along its path, either `on` or `back`.
    #[inline(always)]
    pub fn move_by(&mut self, on: Column<S>, back: Column<S>) {
        self.space = self.space + on - back;
        self.to_go = self.to_go + back - on;
        for lane in (on | back).is_nonzero().lanes() {
            self.terrain[lane] = self.tables.terrains[self.place_number(lane) as usize];
        }
    }

    #[inline(always)]
    fn place_number(&self, lane: usize) -> u32 {
        self.first_place[lane] + u32::from(self.space[lane])
    }
}

impl<S: Simd> lanes::Positions<Choppa> for Positions<'_, S> {
    type Simd = S;

    const VARIABLES: &'static [&'static str] =
        &["squad", "hits_per_die", "combat_dice", "command_to_avoid"];

    fn first_choice(decision: Decision) -> Amounts {
        Amounts::of(if decision == Decision::Keep { &[u8::MAX; 5] } else { &[] })
    }

    fn state(&self, lane: usize, decision: Decision) -> Position {
        let phase = match decision {
            Decision::Keep => Phase::Keep,
            Decision::RerollSalvage => Phase::Salvage,
            Decision::Search => Phase::Search,
            Decision::March => Phase::March,
            Decision::Heal => Phase::Heal,
            Decision::Avoid => Phase::Avoid,
            Decision::Ammo => Phase::Ammo,
            Decision::Combat => Phase::Press,
            Decision::RerollInjury => Phase::Injury,
            Decision::RerollRecovery => Phase::Recovery,
            Decision::RerollShortage => Phase::Shortage,
        };
        self.of_lane(lane, phase)
    }

    #[inline(always)]
    fn byte(&self, at: usize) -> &Column<S> {
        macro_rules! by_field {
            ($($($field:ident).+ => $column:expr,)*) => {
                match at {
                    $(_ if at == offset_of!(Position, $($field).+) => &$column,)*
                    _ => &self.hand[Hand::face_of_byte(at - offset_of!(Position, hand))],
                }
            };
        }
        by_field! {
            rerolls_left => self.rerolls_left,
            squad.active => self.active,
            squad.wounded => self.wounded,
            supplies => self.supplies,
            ammo => self.ammo,
            zones_passed => self.zones_passed,
            zone => self.zone,
            space => self.space,
            to_go => self.to_go,
            terrain => self.terrain,
            enemy.firepower => self.enemy.firepower,
            enemy.boss => self.enemy.boss,
            enemy.rounds_fought => self.enemy.rounds_fought,
        }
    }

    #[inline(always)]
    fn variable(&self, place: usize) -> Column<S> {
        match place {
            0 => self.squad_size(),
            1 => self.tables.hits_in_sixths.get(self.ground()),
            2 => self.hand[ENGAGE] + self.hand[STEALTH],
            _ => self.command_to_avoid(),
        }
    }

    /// The numbers that `Choppa::march_situation` and `Choppa::reroll_situation` give.
    #[inline(always)]
    fn situations(&self, decision: Decision, numbers: &mut [u32; LANES]) {
        if decision == Decision::March {
            let counts = u32::from(self.game.most_dice) + 1;
            for (lane, number) in numbers.iter_mut().enumerate() {
                let [march, command] = [self.hand[MARCH][lane], self.hand[COMMAND][lane]];
                *number = (self.place_number(lane) * counts + u32::from(march)) * counts
                    + u32::from(command);
            }
            return;
        }
        let mut faces = Column::all(self.zone.simd, 0);
        for face in 1..=6 {
            faces |= self.open_dice[face].is_nonzero().times(1 << Hand::byte_of(face));
        }
        for (lane, number) in numbers.iter_mut().enumerate() {
            let ground = u32::from(self.zone[lane]) * 3 + u32::from(self.terrain[lane]);
            *number = ground << 6 | u32::from(faces[lane]);
        }
    }
}
