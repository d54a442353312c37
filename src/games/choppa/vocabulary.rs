//! What policy files may say about this game.

use std::mem::offset_of;
use std::ops::RangeInclusive;

use super::effect::Effect;
use super::enemy::{MAX_INJURY_DICE, MAX_ROUNDS};
use super::face::{COMMAND, CONTACT, ENGAGE, MARCH, SALVAGE, STEALTH};
use super::position::{Moment, Phase, Position};
use super::terrain::Terrain;
use super::zone::{Ground, MAX_PATHS, Zone};
use super::{Choice, Choppa, Decision};
use crate::engine::Hand;
use crate::policy::{Amounts, Scripted, Vocabulary};

use Decision::{
    Ammo, Avoid, Combat, Heal, Keep, March, RerollInjury, RerollRecovery, RerollSalvage,
    RerollShortage, Search,
};

impl Scripted for Choppa {
    fn vocabulary(&self) -> Vocabulary<Self> {
        let mut words = Vocabulary::default();
        words.in_lanes(Choice::as_amounts);
        self.declare_decisions(&mut words);
        let all: Vec<Decision> = words.decisions.iter().map(|kind| kind.id).collect();
        self.declare_zone(&mut words, &all);
        self.declare_squad_and_dice(&mut words, &all);
        self.declare_enemy(&mut words);
        self.declare_marches(&mut words);
        self.declare_die_results(&mut words);
        words.stop_reserving_names();
        self.declare_special_rules(&mut words, &all);
        words
    }

    #[inline(always)]
    fn bytes<'a>(p: Self::View<'a>) -> &'a [u8] {
        bytemuck::bytes_of(p)
    }

    #[inline(always)]
    fn choice_from_amounts(&self, p: &Position, decision: Decision, amounts: Amounts) -> Choice {
        match decision {
            Heal => Choice::Heal(amounts.get(0).min(p.squad.wounded).min(p.supplies)),
            Ammo => Choice::Ammo(amounts.get(0).min(p.ammo)),
            _ => Choice::Keep(p.hand.limited_to(amounts.as_twos_to_sixes())),
        }
    }
}

// One variable a line reads as the table that it is.
#[rustfmt::skip]
impl Choppa {
    fn declare_decisions(&self, words: &mut Vocabulary<Self>) {
        let (marches, rerolls) = (self.march_situations(), self.reroll_situations());
        words.decision(Keep, "keep", "How many dice of each kind to keep; the rest are rerolled")
            .amounts(&["salvage", "march", "stealth", "engage", "command"]);
        words.decision(RerollSalvage, "reroll_salvage", "Which salvage die a Command die rerolls")
            .action("stop", Choice::Stop).situations(rerolls, Self::reroll_situation);
        words.decision(Search, "search", "Whether to spend a Command die as one more Salvage die")
            .action("stop", Choice::Stop).action("add_die", Choice::AddDie);
        words.decision(March, "march", "Which path to take, and how many Command dice to march with")
            .situations(marches, Self::march_situation);
        words.decision(Heal, "heal", "How many wounded to heal, at a supply each")
            .amounts(&["members"]);
        words.decision(Avoid, "avoid", "Whether to avoid a contact that can be avoided")
            .action("fight", Choice::Fight).action("avoid", Choice::Avoid);
        words.decision(Ammo, "ammo", "How much ammo to spend in this round")
            .amounts(&["spend"]);
        words.decision(Combat, "combat", "Whether a Command die adds a combat die or rerolls one")
            .action("stop", Choice::Stop).action("add_die", Choice::AddDie).situations(rerolls, Self::reroll_situation);
        for (id, name, about) in [
            (RerollInjury, "reroll_injury", "Which injury die a Command die rerolls"),
            (RerollRecovery, "reroll_recovery", "Which recovery die a Command die rerolls"),
            (RerollShortage, "reroll_shortage", "Which shortage die a Command die rerolls"),
        ] {
            words.decision(id, name, about).action("stop", Choice::Stop).situations(rerolls, Self::reroll_situation);
        }
    }

    fn declare_squad_and_dice(&self, words: &mut Vocabulary<Self>, all: &[Decision]) {
        let up_to = |most: u8| 0..=i32::from(most);
        let showing = |face| offset_of!(Position, hand) + Hand::byte_of(face);
        let (members, dice) = (|| up_to(self.limits.squad), || up_to(self.most_dice));
        words.variables(all)
            .by_byte("active", "Members who are not wounded", offset_of!(Position, squad.active), members())
            .by_byte("wounded", "Members who are wounded", offset_of!(Position, squad.wounded), members())
            .whole("squad", "All members", members(), |_, p| p.squad.size().into())
            .by_byte("supplies", "Supplies held", offset_of!(Position, supplies), up_to(self.limits.supplies))
            .by_byte("ammo", "Ammo held", offset_of!(Position, ammo), up_to(self.limits.ammo))
            .by_byte("command_dice", "Command dice not yet spent", showing(COMMAND), dice());
        words.variables(&[Keep, RerollSalvage, Search, March, Heal])
            .by_byte("contact_dice", "Dice that show 1", showing(CONTACT), dice())
            .by_byte("march_dice", "March dice not yet spent", showing(MARCH), dice())
            .by_byte("stealth_dice", "Stealth dice", showing(STEALTH), dice())
            .by_byte("engage_dice", "Engage dice", showing(ENGAGE), dice());
        words.variables(&[Keep])
            .by_byte("salvage_dice", "Salvage dice", showing(SALVAGE), dice())
            .by_byte("rerolls_left", "Rerolls left, this one included", offset_of!(Position, rerolls_left), up_to(self.most_rerolls()));
    }

    fn declare_zone(&self, words: &mut Vocabulary<Self>, all: &[Decision]) {
        const ZONE: usize = offset_of!(Position, zone);
        let spaces = self.longest_path();
        let is_on = |wanted| Terrain::WORDS.map(|(_, terrain)| i32::from(terrain == wanted));
        let of_zones = |fact: fn(&Zone) -> i32| self.zones.iter().map(fact);
        let grounds = self.zones.iter().flat_map(|zone| Terrain::WORDS.map(|(_, kind)| zone.ground(kind)));
        words.variables(all)
            .by_byte("zones_left", "Zones still to cross, this one included", offset_of!(Position, zones_passed), (1..=self.difficulty.zones.into()).rev())
            .by_byte("zone", "This zone's place in the rules file, from 1", offset_of!(Position, zone), 1..=self.zones.len() as i32)
            .by_byte("space", "Spaces from Start", offset_of!(Position, space), 0..=spaces)
            .by_byte("spaces_to_go", "Spaces to the Checkpoint, by the shortest path until one is chosen", offset_of!(Position, to_go), 0..=spaces)
            .by_byte("in_open", "1 on an open space", offset_of!(Position, terrain), is_on(Terrain::Open))
            .by_byte("in_dense", "1 on a dense space", offset_of!(Position, terrain), is_on(Terrain::Dense))
            .sixths("hits_per_die", "Mean hits of a combat die on this space", span(grounds.map(Ground::hits_in_sixths)), |game, p| game.ground(p).hits_in_sixths())
            .by_byte("checkpoint_supplies", "Supplies that this zone's Checkpoint gives", ZONE, of_zones(|zone| zone.supplies.into()))
            .by_byte("checkpoint_ammo", "Ammo that this zone's Checkpoint gives", ZONE, of_zones(|zone| zone.ammo.into()))
            .by_byte("has_event", "1 if this zone has an event", ZONE, of_zones(|zone| zone.event.is_some().into()))
            .fraction_by_byte("mean_firepower", "Mean listed firepower of this zone's contacts", (ZONE, 36), of_zones(|zone| zone.contacts.sum(|enemy| enemy.firepower_in_sixths())))
            .fraction_by_byte("mean_alertness", "Mean alertness of this zone's contacts on a plain space", (ZONE, 6), of_zones(|zone| zone.alertness_in_sixths))
            .fraction_by_byte("supplies_per_die", "Mean supplies from a Salvage die here", (ZONE, 6), of_zones(|zone| zone.salvage.sum(|find| find.supplies)))
            .fraction_by_byte("ammo_per_die", "Mean ammo from a Salvage die here", (ZONE, 6), of_zones(|zone| zone.salvage.sum(|find| find.ammo)))
            .fraction_by_byte("recruits_per_die", "Mean recruits from a Salvage die here", (ZONE, 6), of_zones(|zone| zone.salvage.sum(|find| find.recruit)))
            .fraction_by_byte("wounds_per_die", "Mean wounds from a Salvage die here", (ZONE, 6), of_zones(|zone| zone.salvage.sum(|find| find.wound)));
    }

    fn declare_enemy(&self, words: &mut Vocabulary<Self>) {
        let dice = i32::from(self.most_dice);
        let listed = self.zones.iter().flat_map(|zone| zone.contacts.by_face()).map(|enemy| enemy.firepower);
        let firepower = listed.max().map_or(0, i32::from) + dice;
        words.variables(&[Avoid, Ammo, Combat, RerollInjury])
            .by_byte("firepower", "Firepower that the enemy has left", offset_of!(Position, enemy.firepower), 0..=firepower)
            .by_byte("boss", "1 if the enemy is a boss", offset_of!(Position, enemy.boss), 0..=1)
            .by_byte("combat_round", "The round of this fight, from 1", offset_of!(Position, enemy.rounds_fought), 1..=MAX_ROUNDS.into());
        words.variables(&[Avoid, Ammo])
            .whole("combat_dice", "Engage and Stealth dice that a fight begins with", 0..=dice, |_, p| (p.hand.count(ENGAGE) + p.hand.count(STEALTH)).into());
        words.variables(&[Avoid])
            .whole("command_to_avoid", "Command dice that avoiding takes, besides the Stealth dice", 0..=dice, |_, p| p.command_to_avoid().into());
    }

    fn declare_marches(&self, words: &mut Vocabulary<Self>) {
        let (dice, spaces) = (i32::from(self.most_dice), self.longest_path());
        words.option_variables(&[March])
            .whole("path", "The path's place on the card, from 1", 1..=MAX_PATHS as i32, |game, p, march| i32::from(game.landing(p, march).path) + 1)
            .whole("path_length", "Spaces from Start to the Checkpoint by this path", 0..=spaces, |game, p, march| game.landing(p, march).length())
            .whole("command_spent", "Command dice added", 0..=dice, |game, p, march| game.landing(p, march).command.into())
            .whole("steps", "Spaces moved", 0..=dice, |game, p, march| game.landing(p, march).space as i32 - i32::from(p.space))
            .whole("spaces_left", "Spaces to the Checkpoint afterwards", 0..=spaces, |game, p, march| game.landing(p, march).ahead().len() as i32)
            .whole("reaches_checkpoint", "1 if it ends on the Checkpoint", 0..=1, |game, p, march| game.landing(p, march).ahead().is_empty().into())
            .whole("lands_open", "1 if it ends on an open space", 0..=1, |game, p, march| game.landing(p, march).is_on(Terrain::Open))
            .whole("lands_dense", "1 if it ends on a dense space", 0..=1, |game, p, march| game.landing(p, march).is_on(Terrain::Dense))
            .whole("open_ahead", "Open spaces still ahead afterwards", 0..=spaces, |game, p, march| game.landing(p, march).count_ahead(Terrain::Open))
            .whole("dense_ahead", "Dense spaces still ahead afterwards", 0..=spaces, |game, p, march| game.landing(p, march).count_ahead(Terrain::Dense));
    }

    fn declare_die_results(&self, words: &mut Vocabulary<Self>) {
        let tables = || self.zones.iter().flat_map(|zone| [&zone.tables.injury, &zone.tables.recovery, &zone.tables.shortage]);
        let up_to = |count: fn(&Effect) -> u8| 0..=tables().flat_map(|table| table.rows()).map(count).max().map_or(1, |most| most.max(1).into());
        words.option_variables(&[RerollSalvage, Combat, RerollInjury, RerollRecovery, RerollShortage])
            .whole("face", "What the die shows, before modifiers", 1..=6, |_, _, die| face_of(die).into());
        words.option_variables(&[RerollSalvage])
            .whole("finds_supplies", "Supplies that the die finds, or loses", -100..=100, |game, p, die| game.result(p, die).supplies.into())
            .whole("finds_ammo", "Ammo that the die finds, or loses", -100..=100, |game, p, die| game.result(p, die).ammo.into())
            .whole("finds_recruits", "Members that the die recruits", 0..=100, |game, p, die| game.result(p, die).recruit.into())
            .whole("finds_wounds", "Wounds that the die deals", 0..=100, |game, p, die| game.result(p, die).wound.into());
        words.option_variables(&[Combat])
            .whole("hits", "Hits that the die scored", 0..=20, |game, p, die| game.ground(p).hits.of(face_of(die)).into());
        words.option_variables(&[RerollInjury, RerollShortage])
            .whole("wounds", "The die's `wound`: 1 if it reads that word", up_to(|effect| effect.wound), |game, p, die| game.result(p, die).wound.into())
            .whole("kills_wounded", "The same, of `kill_wounded`", up_to(|effect| effect.kill_wounded), |game, p, die| game.result(p, die).kill_wounded.into())
            .whole("kills_active", "The same, of `kill_active`", up_to(|effect| effect.kill_active), |game, p, die| game.result(p, die).kill_active.into());
        words.option_variables(&[RerollRecovery])
            .whole("dies", "1 if the die reads `die`, or kills in another way", 0..=1, |game, p, die| (game.result(p, die).kill_wounded | game.result(p, die).kill_active != 0).into())
            .whole("recovers", "1 if the die reads `recover`, or heals in another way", 0..=1, |game, p, die| (game.result(p, die).heal > 0).into());
    }

    fn declare_special_rules(&self, words: &mut Vocabulary<Self>, all: &[Decision]) {
        const ZONE: usize = offset_of!(Position, zone);
        let of_zones = |fact: fn(&Zone) -> i32| self.zones.iter().map(fact);
        let always_leaves = self.zones.iter().all(|zone| zone.leave_when.is_none());
        words.variables(all)
            .by_byte("turn_dice", "Dice in a turn in this zone", ZONE, of_zones(|zone| zone.turn.dice.into()))
            .by_byte("turn_rerolls", "Rerolls in a turn in this zone", ZONE, of_zones(|zone| zone.turn.rerolls.into()))
            .by_byte("command_rerolls", "1 if Command dice may reroll in this zone", ZONE, of_zones(|zone| zone.turn.command_rerolls.into()))
            .by_byte("ammo_allowed", "1 if ammo may be spent in this zone", ZONE, of_zones(|zone| zone.turn.ammo_allowed.into()))
            .fraction_by_byte("nobody_chance", "The chance that a contact here is nobody", (ZONE, 6), of_zones(|zone| zone.contacts.sum(|enemy| enemy.is_nobody)))
            .fraction_by_byte("unavoidable_chance", "The chance that a contact here cannot be avoided", (ZONE, 6), of_zones(|zone| zone.contacts.sum(|enemy| enemy.is_unavoidable && !enemy.is_nobody)))
            .whole("may_leave", "1 unless this zone has a `leave_when` that does not hold now", always_leaves.into()..=1, |game, p| game.holds(game.zone(p).leave_when, p).into())
            .real("turn_stores", "Mean supplies and ammo that the `turn` triggers would give now; below 0 if they take", |game, p| game.mean_of_triggers(p, Moment::Turn, Effect::net_stores))
            .real("turn_harm", "Their mean wounds and kills, less those healed or recruited", |game, p| game.mean_of_triggers(p, Moment::Turn, Effect::net_harm))
            .real("avoid_stores", "As `turn_stores`, of the `avoid` triggers", |game, p| game.mean_of_triggers(p, Moment::Avoid, Effect::net_stores))
            .real("avoid_harm", "As `turn_harm`, of the `avoid` triggers", |game, p| game.mean_of_triggers(p, Moment::Avoid, Effect::net_harm))
            .real("kill_stores", "As `turn_stores`, of the `kill` triggers", |game, p| game.mean_of_triggers(p, Moment::Kill, Effect::net_stores))
            .real("kill_harm", "As `turn_harm`, of the `kill` triggers", |game, p| game.mean_of_triggers(p, Moment::Kill, Effect::net_harm))
            .real("checkpoint_stores", "As `turn_stores`, of the `checkpoint` triggers", |game, p| game.mean_of_triggers(p, Moment::Checkpoint, Effect::net_stores))
            .real("checkpoint_harm", "As `turn_harm`, of the `checkpoint` triggers", |game, p| game.mean_of_triggers(p, Moment::Checkpoint, Effect::net_harm));
        words.variables(&[Avoid, Ammo, Combat, RerollInjury])
            .whole("rounds_left", "Rounds that the enemy can fight after this one", 0..=MAX_ROUNDS.into(), |game, p| game.rounds_left(p).into())
            .whole("injury_dice", "Injury dice for each point of its firepower", 0..=MAX_INJURY_DICE.into(), |game, p| game.injury_dice(p).into());
        words.option_variables(&[RerollSalvage, RerollInjury, RerollRecovery, RerollShortage])
            .whole("result_stores", "Supplies and ammo that the die gives; below 0 if it takes", -200..=200, |game, p, die| game.result(p, die).net_stores())
            .whole("result_harm", "Its wounds and kills, less those that it heals or recruits", -200..=300, |game, p, die| game.result(p, die).net_harm());
        words.option_variables(&[RerollSalvage])
            .whole("result_move", "Spaces that the die moves the squad; below 0 if back", -100..=100, |game, p, die| game.result(p, die).spaces.into());
    }
}

/// A tight range keeps the tables that policies compile to small.
fn span(values: impl Iterator<Item = i32> + Clone) -> RangeInclusive<i32> {
    values.clone().min().unwrap_or(0)..=values.max().unwrap_or(0)
}

fn face_of(option: Choice) -> u8 {
    let Choice::Reroll(face) = option else { super::choices::wrong_kind() };
    face
}

/// Where a march would end.
struct Landing<'a> {
    path: u8,
    command: u8,
    track: &'a [Terrain],
    space: usize,
}

impl Landing<'_> {
    fn length(&self) -> i32 {
        self.track.len() as i32 - 1
    }

    fn ahead(&self) -> &[Terrain] {
        &self.track[self.space + 1..]
    }

    fn is_on(&self, terrain: Terrain) -> i32 {
        (self.track[self.space] == terrain).into()
    }

    fn count_ahead(&self, terrain: Terrain) -> i32 {
        self.ahead().iter().map(|&space| i32::from(space == terrain)).sum()
    }
}

impl Choppa {
    fn longest_path(&self) -> i32 {
        let paths = self.zones.iter().flat_map(|zone| &zone.paths);
        paths.map(|path| path.length().into()).max().unwrap_or(0)
    }

    fn march_situations(&self) -> usize {
        self.places * usize::from(self.most_dice + 1).pow(2)
    }

    fn march_situation(&self, p: &Position) -> usize {
        let counts = usize::from(self.most_dice + 1);
        (self.place_number(p) * counts + usize::from(p.hand.count(MARCH))) * counts
            + usize::from(p.command_dice())
    }

    fn reroll_situations(&self) -> usize {
        (self.zones.len() * Terrain::WORDS.len()) << 6
    }

    fn reroll_situation(&self, p: &Position) -> usize {
        (usize::from(p.zone) * Terrain::WORDS.len() + p.terrain as usize) << 6
            | p.open_dice.face_bits()
    }

    #[inline(always)]
    fn landing(&self, p: &Position, option: Choice) -> Landing<'_> {
        let Choice::March(path, command) = option else { super::choices::wrong_kind() };
        let space = usize::from(p.space + self.steps_and_spare(p, path, command).0);
        Landing { path, command, track: &self.zone(p).paths[usize::from(path)].track, space }
    }

    /// What a die reads on the table that it has just been rolled on.
    fn result(&self, p: &Position, die: Choice) -> &Effect {
        let zone = self.zone(p);
        let table = match p.phase {
            Phase::Salvage => &zone.salvage,
            Phase::Recovery => &zone.tables.recovery,
            Phase::Shortage => &zone.tables.shortage,
            _ => &self.ground(p).injuries,
        };
        table.get(face_of(die))
    }
}
