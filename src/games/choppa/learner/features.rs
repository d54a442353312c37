//! How a position is shown to the network: as one row from each of several small tables.
//! Stored networks depend on every number here.

use crate::engine::{Hand, members};
use crate::games::choppa::Choppa;
use crate::games::choppa::face::{COMMAND, CONTACT, ENGAGE, MARCH, SALVAGE, STEALTH};
use crate::games::choppa::position::{Phase, Position};

/// Larger counts share the last row of their table.
const DICE: usize = 12;
const STOCK: usize = 22;
const LARGE: usize = 18;
const ZONES_LEFT: usize = 8;

/// In a larger deck, which zones have gone matters too little to show.
const MOST_ZONES_TRACKED: usize = 12;

pub(super) const STAGES: usize = 15;
const HAND_STAGES: usize = 5;
const FIGHT_STAGES: usize = 5;

#[derive(Clone, Copy)]
enum Table {
    Squad,
    Size,
    Supplies,
    Ammo,
    Place,
    Zone,
    Upkeep,
    Dealt,
    Risk,
    Pace,
    Reach,
    Cover,
    Slip,
    Arms,
    Forage,
    Foe,
    Odds,
    Volley,
    Ground,
    Reserve,
    Rest,
}

const TABLES: usize = Table::Rest as usize + 1;

/// The rows that stand for a position, and its stage, which has output weights of its own.
#[derive(Clone, Copy, Default)]
pub(super) struct Features {
    pub stage: u8,
    count: u8,
    rows: [u32; 8 + MOST_ZONES_TRACKED + 7],
}

impl Features {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.count = 0;
    }

    #[inline(always)]
    pub fn rows(&self) -> &[u32] {
        &self.rows[..self.count.into()]
    }
}

pub(super) struct Layout {
    /// Each table's first row, and its sizes. The first rows of all hold the stages' output weights.
    tables: [(usize, [usize; 3]); TABLES],
    /// What the squad, supplies and ammo are divided by, to fit their tables.
    divisors: [u8; 3],
}

impl Layout {
    pub fn new(game: &Choppa) -> Self {
        let zones = game.zones.len();
        let sizes: [[usize; 3]; TABLES] = [
            [STOCK, STOCK, 1],
            [STOCK, ZONES_LEFT, 1],
            [STOCK, ZONES_LEFT, 1],
            [STOCK, ZONES_LEFT, 1],
            [game.places + 1, 2, 1],
            [zones + 1, ZONES_LEFT, 1],
            [STOCK, 6, 1],
            [zones, 1, 1],
            [HAND_STAGES, DICE, DICE],
            [HAND_STAGES, DICE, DICE],
            [HAND_STAGES, DICE, 2 * DICE],
            [2 * HAND_STAGES, DICE, DICE],
            [HAND_STAGES + 2, zones, DICE],
            [HAND_STAGES, DICE, DICE],
            [HAND_STAGES, zones, DICE],
            [FIGHT_STAGES, 3, LARGE],
            [2 * 8, LARGE, LARGE],
            [FIGHT_STAGES, LARGE, DICE],
            [FIGHT_STAGES, zones, 3],
            [2, LARGE, DICE],
            [STAGES, DICE, DICE],
        ];
        let mut next = STAGES;
        let tables = sizes.map(|sizes| {
            next += sizes.iter().product::<usize>();
            (next - sizes.iter().product::<usize>(), sizes)
        });
        let limits = [game.limits.squad, game.limits.supplies, game.limits.ammo];
        Self { tables, divisors: limits.map(|limit| limit / STOCK as u8 + 1) }
    }

    pub fn rows(&self) -> usize {
        let (first, sizes) = self.tables[TABLES - 1];
        first + sizes.iter().product::<usize>()
    }

    /// The rows of the tables that every position has.
    pub fn rows_of_squads(&self) -> std::ops::Range<usize> {
        STAGES..self.tables[Table::Place as usize].0
    }

    #[inline(always)]
    fn add(&self, features: &mut Features, table: Table, at: [u8; 3]) {
        self.add_wide(features, table, [at[0].into(), at[1].into(), at[2].into()]);
    }

    #[inline(always)]
    fn add_wide(&self, features: &mut Features, table: Table, at: [usize; 3]) {
        let (first, sizes) = self.tables[table as usize];
        let (a, b, c) = (at[0].min(sizes[0] - 1), at[1].min(sizes[1] - 1), at[2].min(sizes[2] - 1));
        let cell = (a * sizes[1] + b) * sizes[2] + c;
        features.rows[usize::from(features.count)] = (first + cell) as u32;
        features.count += 1;
    }

    /// What does not change while the dice are being rolled.
    #[inline]
    pub fn setting(&self, game: &Choppa, p: &Position) -> Features {
        let (mut features, left, is_in_zone) =
            (Features::default(), game.zones_left(p) - 1, p.phase > Phase::Deal);
        let [squad, supplies, ammo] = self.divisors;
        let f = &mut features;
        self.add(f, Table::Squad, [p.squad.active / squad, p.squad.wounded.div_ceil(squad), 0]);
        self.add(f, Table::Size, [p.squad.size() / squad, left, 0]);
        self.add(f, Table::Supplies, [p.supplies / supplies, left, 0]);
        self.add(f, Table::Ammo, [p.ammo / ammo, left, 0]);
        self.add_wide(
            f,
            Table::Place,
            [if is_in_zone { game.place_number(p) + 1 } else { 0 }, (left == 0).into(), 0],
        );
        self.add(f, Table::Zone, [if is_in_zone { p.zone + 1 } else { 0 }, left, 0]);
        if left > 0 && is_in_zone && p.phase <= Phase::Recovery {
            let to_collect = if p.phase < Phase::Recovery { game.zone(p).supplies } else { 0 };
            let spare = p
                .supplies
                .saturating_add(to_collect)
                .saturating_add(10)
                .saturating_sub(p.squad.size().div_ceil(2));
            self.add(f, Table::Upkeep, [spare, p.spaces_to_go().div_ceil(2), 0]);
        }
        if (left > 0 || !is_in_zone)
            && game.route.is_none()
            && game.zones.len() <= MOST_ZONES_TRACKED
        {
            members(p.dealt as u64).for_each(|zone| self.add(f, Table::Dealt, [zone, 0, 0]));
        }
        features
    }

    #[inline]
    pub fn of(&self, game: &Choppa, p: &Position) -> Features {
        let mut features = self.setting(game, p);
        let (fight, rest) = (HAND_STAGES as u8, (HAND_STAGES + FIGHT_STAGES) as u8);
        match p.phase {
            Phase::Roll if p.rerolls_left < game.turn.rerolls => {
                self.add_keep(&mut features, game, p, p.hand, p.rerolls_left)
            }
            Phase::Salvage | Phase::Search => self.add_hand(&mut features, 2, p, p.hand, 0),
            Phase::March => self.add_hand(&mut features, 3, p, p.hand, 0),
            Phase::Heal | Phase::Contact => {
                self.add_hand(&mut features, 4, p, p.hand, u8::from(p.phase == Phase::Heal))
            }
            Phase::Avoid | Phase::Ammo => self.add_fight(&mut features, fight, game, p),
            Phase::Fire => self.add_fight(&mut features, fight + 1, game, p),
            Phase::Press => self.add_fight(&mut features, fight + 2, game, p),
            Phase::FireAgain => self.add_fight(&mut features, fight + 3, game, p),
            Phase::Injury => self.add_fight(&mut features, fight + 4, game, p),
            phase => {
                let later = [Phase::Recovery, Phase::Shortage, Phase::Event, Phase::Deal]
                    .iter()
                    .position(|&known| known == phase);
                let stage = rest + later.map_or(0, |place| place as u8 + 1);
                features.stage = stage;
                self.add(&mut features, Table::Rest, [stage, p.command_dice(), p.shortfall]);
            }
        }
        features
    }

    /// The dice that are kept, 1s included, with `rerolls_left` to follow the one that is coming.
    #[inline(always)]
    pub fn add_keep(
        &self,
        features: &mut Features,
        game: &Choppa,
        p: &Position,
        kept: Hand,
        rerolls_left: u8,
    ) {
        let loose = game.turn.dice - kept.len();
        self.add_hand(features, u8::from(rerolls_left > 0 && loose > 0), p, kept, loose);
    }

    #[inline(always)]
    fn add_hand(&self, f: &mut Features, stage: u8, p: &Position, hand: Hand, loose: u8) {
        let (contact, salvage, march) =
            (hand.count(CONTACT), hand.count(SALVAGE), hand.count(MARCH));
        let (stealth, engage, command) =
            (hand.count(STEALTH), hand.count(ENGAGE), hand.count(COMMAND));
        let (is_met, to_go) = (u8::from(contact > 0), p.spaces_to_go());
        let spare = march.saturating_sub(to_go);
        f.stage = stage;
        self.add(f, Table::Risk, [stage, contact, loose]);
        self.add(f, Table::Pace, [stage, march, to_go]);
        self.add(f, Table::Reach, [stage, to_go.saturating_sub(march), 2 * command + is_met]);
        self.add(f, Table::Cover, [2 * stage + is_met, stealth + spare, command]);
        self.add(f, Table::Forage, [stage, p.zone, salvage]);
        if contact > 0 || loose > 0 {
            let ground = if stage == 4 { p.terrain as u8 } else { 0 };
            self.add(f, Table::Slip, [stage + ground, p.zone, stealth + spare + command]);
            self.add(f, Table::Arms, [stage, stealth + spare + engage + command, contact]);
        }
    }

    #[inline(always)]
    fn add_fight(&self, f: &mut Features, stage: u8, game: &Choppa, p: &Position) {
        let (step, firepower, command) =
            (stage - HAND_STAGES as u8, p.enemy.firepower, p.command_dice());
        let dice = p.hand.count(ENGAGE) + u8::from(p.phase == Phase::FireAgain);
        let kind = u8::from(p.enemy.boss) + u8::from(p.enemy.in_second_round);
        f.stage = stage;
        self.add(f, Table::Foe, [step, kind, firepower]);
        self.add(f, Table::Volley, [step, dice, command]);
        self.add(f, Table::Ground, [step, p.zone, p.terrain as u8]);
        let sharpness = game.ground(p).hits_in_sixths().min(7) as u8;
        let shots = if p.phase == Phase::Injury { 0 } else { dice.saturating_add(command) };
        self.add(f, Table::Odds, [2 * sharpness + u8::from(kind == 1), firepower, shots]);
        if p.phase == Phase::Ammo || kind == 1 {
            self.add(f, Table::Reserve, [(p.phase == Phase::Ammo).into(), firepower, p.ammo]);
        }
    }
}
