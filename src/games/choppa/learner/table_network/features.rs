//! How a position is shown to the network: as one row from each of several small tables.
//! Stored networks depend on every number here.

use crate::engine::{Hand, members};
use crate::games::choppa::Choppa;
use crate::games::choppa::face::{COMMAND, CONTACT, ENGAGE, MARCH, SALVAGE, STEALTH};
use crate::games::choppa::position::{Phase, Position};
use crate::games::choppa::trigger::MAX_TRIGGERS;
use crate::games::choppa::zone::Ground;

/// Larger counts share the last row of their table.
const DICE: usize = 12;
const STOCK: usize = 22;
const LARGE: usize = 18;
const ZONES_LEFT: usize = 8;
const ROUNDS: usize = 4;

/// In a larger deck, which zones have gone matters too little to show.
const MAX_ZONES_TRACKED: usize = 12;
/// In a deck with more places, a march is shown by the spaces to go instead.
const MAX_PLACES_TRACKED: usize = 400;

/// The three terrains, Start and the Checkpoint.
const LANDINGS: usize = 5;
/// Hits in six dice, from 0.
const SHARPNESSES: usize = 8;

pub(super) const STAGES: usize = 15;
const HAND_STAGES: usize = 5;
const FIGHT_STAGES: usize = 5;

/// A table of the network's rows. A few facts about a position pick a row from it.
#[derive(Clone, Copy)]
enum Embedding {
    Squad,
    Size,
    Supplies,
    Ammo,
    Place,
    Zone,
    Upkeep,
    Dealt,
    Risk,
    March,
    Reach,
    Cover,
    Forage,
    Slip,
    Arms,
    Stock,
    Danger,
    Foe,
    Odds,
    Volley,
    Ground,
    Reserve,
    Rest,
    /// These three are empty in a deck without special rules.
    Leaving,
    SpecialFoe,
    Trigger,
}

const TABLES: usize = Embedding::Trigger as usize + 1;
/// No stage uses more tables than a hand does.
const HAND_TABLES: usize = Embedding::Foe as usize - Embedding::Risk as usize;

/// The rows that stand for a position, and its stage, which has output weights of its own.
#[derive(Clone, Copy, Default)]
pub(super) struct Features {
    pub stage: u8,
    count: u8,
    /// How many of the first rows also have a gate.
    gated: u8,
    rows: [u32; Embedding::Dealt as usize + MAX_ZONES_TRACKED + HAND_TABLES + 1],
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

    #[inline(always)]
    pub fn gated_rows(&self) -> &[u32] {
        &self.rows[..self.gated.into()]
    }
}

pub(super) struct Layout {
    /// The first rows of all hold the stages' output weights.
    tables: [Extent; TABLES],
    rows: usize,
    /// How often the squad, supplies and ammo are halved, to fit their tables.
    halvings: [u32; 3],
    has_special_rules: bool,
}

/// Where a table's rows are.
#[derive(Clone, Copy)]
struct Extent {
    first: u32,
    /// The last index along each of its three sides.
    last: [u32; 3],
    strides: [u32; 2],
}

impl Layout {
    pub fn new(game: &Choppa) -> Self {
        let zones = game.zones.len();
        let special = if game.has_special_rules() { zones } else { 0 };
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
            [HAND_STAGES, game.places.min(MAX_PLACES_TRACKED), DICE],
            [HAND_STAGES, DICE, 2 * DICE],
            [2 * HAND_STAGES, DICE, DICE],
            [HAND_STAGES, zones, DICE],
            [HAND_STAGES, zones * LANDINGS, DICE],
            [HAND_STAGES * SHARPNESSES, DICE, DICE],
            [HAND_STAGES, STOCK, 2 * DICE],
            [HAND_STAGES * DICE, DICE, DICE],
            [FIGHT_STAGES, 3, LARGE],
            [2 * SHARPNESSES, LARGE, LARGE],
            [FIGHT_STAGES, LARGE, DICE],
            [FIGHT_STAGES, zones, 3],
            [2, LARGE, DICE],
            [STAGES, DICE, DICE],
            [special, 2, DICE],
            [special * 7, ROUNDS, LARGE],
            [special, MAX_TRIGGERS, 1],
        ];
        let mut rows = STAGES;
        let tables = sizes.map(|sizes| {
            let (first, [_, b, c]) = (rows as u32, sizes.map(|size| size as u32));
            rows += sizes.iter().product::<usize>();
            Extent {
                first,
                last: sizes.map(|size| (size as u32).saturating_sub(1)),
                strides: [b * c, c],
            }
        });
        let limits = [game.limits.squad, game.limits.supplies, game.limits.ammo];
        let halvings =
            limits.map(|limit| (limit / STOCK as u8).checked_ilog2().map_or(0, |log| log + 1));
        Self { tables, rows, halvings, has_special_rules: special > 0 }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The rows before this one have a gate: those of the squad, its stores and where it is.
    pub fn gates(&self) -> usize {
        self.tables[Embedding::Dealt as usize].first as usize
    }

    #[inline(always)]
    fn add(&self, features: &mut Features, table: Embedding, at: [u8; 3]) {
        self.add_wide(features, table, [at[0].into(), at[1].into(), at[2].into()]);
    }

    #[inline(always)]
    fn add_wide(&self, features: &mut Features, table: Embedding, at: [usize; 3]) {
        let Extent { first, last, strides } = &self.tables[table as usize];
        let within = |side: usize| (at[side] as u32).min(last[side]);
        features.rows[usize::from(features.count)] =
            first + within(0) * strides[0] + within(1) * strides[1] + within(2);
        features.count += 1;
    }

    /// What does not change while the dice are being rolled.
    #[inline(always)]
    pub fn add_setting(&self, f: &mut Features, game: &Choppa, p: &Position) {
        let (left, is_in_zone) = (game.zones_left(p) - 1, p.phase > Phase::Deal);
        let [squad, supplies, ammo] = self.halvings;
        self.add(
            f,
            Embedding::Squad,
            [p.squad.active >> squad, p.squad.wounded.div_ceil(1 << squad), 0],
        );
        self.add(f, Embedding::Size, [p.squad.size() >> squad, left, 0]);
        self.add(f, Embedding::Supplies, [p.supplies >> supplies, left, 0]);
        self.add(f, Embedding::Ammo, [p.ammo >> ammo, left, 0]);
        self.add_wide(
            f,
            Embedding::Place,
            [if is_in_zone { game.place_number(p) + 1 } else { 0 }, (left == 0).into(), 0],
        );
        self.add(f, Embedding::Zone, [if is_in_zone { p.zone + 1 } else { 0 }, left, 0]);
        if left > 0 && is_in_zone && p.phase <= Phase::Recovery {
            let to_collect = if p.phase < Phase::Recovery { game.zone(p).supplies } else { 0 };
            let spare = p
                .supplies
                .saturating_add(to_collect)
                .saturating_add(10)
                .saturating_sub(p.squad.size().div_ceil(2));
            self.add(f, Embedding::Upkeep, [spare, p.spaces_to_go().div_ceil(2), 0]);
        }
        f.gated = f.count;
        if self.has_special_rules && is_in_zone && game.zone(p).leave_when.is_some() {
            let may_leave = game.holds(game.zone(p).leave_when, p);
            self.add(f, Embedding::Leaving, [p.zone, may_leave.into(), p.spaces_to_go()]);
        }
        if (left > 0 || !is_in_zone)
            && game.route.is_none()
            && game.zones.len() <= MAX_ZONES_TRACKED
        {
            members(p.dealt as u64).for_each(|zone| self.add(f, Embedding::Dealt, [zone, 0, 0]));
        }
    }

    pub fn add_position(&self, f: &mut Features, game: &Choppa, p: &Position) {
        self.add_setting(f, game, p);
        let (fight, rest) = (HAND_STAGES as u8, (HAND_STAGES + FIGHT_STAGES) as u8);
        if self.has_special_rules && p.phase == Phase::Trigger {
            self.add(f, Embedding::Trigger, [p.zone, p.special.trigger, 0]);
        } else if self.has_special_rules && p.phase > Phase::Contact && p.special.contact > 0 {
            let foe = 7 * usize::from(p.zone) + usize::from(p.special.contact);
            self.add_wide(
                f,
                Embedding::SpecialFoe,
                [foe, game.rounds_left(p).into(), p.enemy.firepower.into()],
            );
        }
        match p.phase {
            Phase::Roll if p.rerolls_left < game.zone(p).turn.rerolls => {
                self.add_keep(f, game, p, p.hand, p.rerolls_left)
            }
            Phase::Salvage | Phase::Search => self.add_hand(f, 2, game, p, p.hand, 0),
            Phase::March => self.add_hand(f, 3, game, p, p.hand, 0),
            Phase::Heal | Phase::Contact => {
                self.add_hand(f, 4, game, p, p.hand, u8::from(p.phase == Phase::Heal))
            }
            Phase::Avoid | Phase::Ammo => self.add_fight(f, fight, game, p),
            Phase::Fire => self.add_fight(f, fight + 1, game, p),
            Phase::Press => self.add_fight(f, fight + 2, game, p),
            Phase::FireAgain => self.add_fight(f, fight + 3, game, p),
            Phase::Injury => self.add_fight(f, fight + 4, game, p),
            phase => {
                let later = [Phase::Recovery, Phase::Shortage, Phase::Event, Phase::Deal]
                    .iter()
                    .position(|&known| known == phase);
                let stage = rest + later.map_or(0, |place| place as u8 + 1);
                f.stage = stage;
                self.add(f, Embedding::Rest, [stage, p.command_dice(), p.shortfall]);
            }
        }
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
        let loose = game.zone(p).turn.dice - kept.len();
        self.add_hand(features, u8::from(rerolls_left > 0 && loose > 0), game, p, kept, loose);
    }

    #[inline(always)]
    fn add_hand(
        &self,
        f: &mut Features,
        stage: u8,
        game: &Choppa,
        p: &Position,
        hand: Hand,
        loose: u8,
    ) {
        let (contact, salvage, march) =
            (hand.count(CONTACT), hand.count(SALVAGE), hand.count(MARCH));
        let (stealth, engage, command) =
            (hand.count(STEALTH), hand.count(ENGAGE), hand.count(COMMAND));
        let (is_met, to_go) = (u8::from(contact > 0), p.spaces_to_go());
        let steps = march.min(to_go);
        let cover = stealth + (march - steps);
        let place =
            if game.places <= MAX_PLACES_TRACKED { game.place_number(p) } else { to_go.into() };
        f.stage = stage;
        self.add(f, Embedding::Risk, [stage, contact, loose]);
        self.add_wide(f, Embedding::March, [stage.into(), place, steps.into()]);
        self.add(f, Embedding::Reach, [stage, to_go - steps, 2 * command + is_met]);
        self.add(f, Embedding::Cover, [2 * stage + is_met, cover, command]);
        self.add(f, Embedding::Forage, [stage, p.zone, salvage]);
        if contact == 0 && loose == 0 {
            return;
        }
        // A contact is met where the March dice lead.
        let terrain = game.path(p).track[usize::from(p.space + steps)];
        let landing = match p.space + steps {
            0 => LANDINGS - 2,
            _ if steps == to_go => LANDINGS - 1,
            _ => terrain as usize,
        };
        let (ground, arms) = (usize::from(p.zone) * LANDINGS + landing, cover + engage + command);
        let sharpness = sharpness(game.zone(p).ground(terrain));
        self.add_wide(f, Embedding::Slip, [stage.into(), ground, (cover + command).into()]);
        self.add(f, Embedding::Arms, [stage * SHARPNESSES as u8 + sharpness, arms, contact]);
        self.add(f, Embedding::Stock, [stage, p.ammo, (arms + 8).saturating_sub(2 * contact)]);
        self.add(
            f,
            Embedding::Danger,
            [stage * DICE as u8 + contact.min(DICE as u8 - 1), loose, arms],
        );
    }

    #[inline(always)]
    fn add_fight(&self, f: &mut Features, stage: u8, game: &Choppa, p: &Position) {
        let (step, firepower, command) =
            (stage - HAND_STAGES as u8, p.enemy.firepower, p.command_dice());
        let dice = p.hand.count(ENGAGE) + u8::from(p.phase == Phase::FireAgain);
        // The only round, one that another follows, or the last of several.
        let kind = if game.rounds_left(p) > 0 { 1 } else { 2 * p.enemy.rounds_fought.min(1) };
        f.stage = stage;
        self.add(f, Embedding::Foe, [step, kind, firepower]);
        self.add(f, Embedding::Volley, [step, dice, command]);
        self.add(f, Embedding::Ground, [step, p.zone, p.terrain as u8]);
        let sharpness = sharpness(game.ground(p));
        let shots = if p.phase == Phase::Injury { 0 } else { dice.saturating_add(command) };
        self.add(f, Embedding::Odds, [2 * sharpness + u8::from(kind == 1), firepower, shots]);
        if p.phase == Phase::Ammo || kind == 1 {
            self.add(f, Embedding::Reserve, [(p.phase == Phase::Ammo).into(), firepower, p.ammo]);
        }
    }
}

#[inline(always)]
fn sharpness(ground: &Ground) -> u8 {
    ground.hits_in_sixths().min(SHARPNESSES as i32 - 1) as u8
}
