//! The game's actions, and what an observation has besides the policy variables.

use super::face::{COMMAND, SALVAGE};
use super::position::{NO_FORK, Position};
use super::{Choice, Choppa};
use crate::engine::Hand;
use crate::plugin::SpaceHooks;

pub(super) const SPACES: SpaceHooks<Choppa> = SpaceHooks {
    actions: Choppa::action_names,
    number: |game, _, choices, actions| {
        let numbers = game.action_numbers();
        actions.extend(choices.iter().map(|&choice| numbers.of(choice)));
    },
    fields: Choppa::field_names,
    observe: |game, p, _, out| game.observe(p, out),
};

const WORDS: [&str; 4] = ["stop", "add_die", "avoid", "fight"];
const FIRST_REROLL: u32 = WORDS.len() as u32;
const FIRST_HEAL: u32 = FIRST_REROLL + 6;

/// `WAYS[k][n]` is the number of ways to have fewer than `n` dice among `k + 1` faces.
static WAYS: [[u32; 32]; 5] = {
    let (mut ways, mut cell) = ([[0; 32]; 5], 0);
    while cell < 5 * 32 {
        let (faces, dice) = (cell / 32, cell % 32);
        if dice > 0 {
            ways[faces][dice] =
                ways[faces][dice - 1] + if faces == 0 { 1 } else { ways[faces - 1][dice] };
        }
        cell += 1;
    }
    ways
};

/// Where each kind of action begins.
struct ActionNumbers {
    ammo: u32,
    march: u32,
    /// The marches of one path.
    commands: u32,
    keep: u32,
}

impl ActionNumbers {
    #[inline]
    fn of(&self, choice: Choice) -> u32 {
        match choice {
            Choice::Stop => 0,
            Choice::AddDie => 1,
            Choice::Avoid => 2,
            Choice::Fight => 3,
            Choice::Reroll(face) => FIRST_REROLL + u32::from(face) - 1,
            Choice::Heal(members) => FIRST_HEAL + u32::from(members),
            Choice::Ammo(ammo) => self.ammo + u32::from(ammo),
            Choice::March(path, command) => {
                self.march + u32::from(path) * self.commands + u32::from(command)
            }
            Choice::Keep(kept) => self.keep + rank(kept),
        }
    }
}

/// The place of some kept dice in the combinatorial number system, which has fewer dice first.
#[inline]
fn rank(kept: Hand) -> u32 {
    let (mut dice, mut rank) = (0, 0);
    for (ways, face) in WAYS.iter().zip((SALVAGE..=COMMAND).rev()) {
        dice += usize::from(kept.count(face));
        rank += ways[dice % 32];
    }
    rank
}

impl Choppa {
    fn most_paths(&self) -> u8 {
        self.zones.iter().map(|zone| zone.paths.len() as u8).max().unwrap_or(1)
    }

    fn action_numbers(&self) -> ActionNumbers {
        let ammo = FIRST_HEAL + u32::from(self.limits.squad) + 1;
        let (march, commands) =
            (ammo + u32::from(self.limits.ammo) + 1, u32::from(self.most_dice) + 1);
        ActionNumbers {
            ammo,
            march,
            commands,
            keep: march + u32::from(self.most_paths()) * commands,
        }
    }

    fn action_names(&self) -> Vec<String> {
        let mut names = Vec::from(WORDS.map(String::from));
        names.extend((1..=6).map(|face| format!("reroll {face}")));
        names.extend((0..=self.limits.squad).map(|members| format!("heal {members}")));
        names.extend((0..=self.limits.ammo).map(|ammo| format!("ammo {ammo}")));
        for path in 1..=self.most_paths() {
            names.extend(
                (0..=self.most_dice).map(|command| format!("march path {path} command {command}")),
            );
        }
        let more = |hands: Vec<Hand>, face| -> Vec<Hand> {
            let with_face = |hand: Hand| {
                (0..=self.most_dice - hand.len()).map(move |count| hand + Hand::of(count, face))
            };
            hands.into_iter().flat_map(with_face).collect()
        };
        let mut keeps = (SALVAGE..=COMMAND).fold(vec![Hand::EMPTY], more);
        keeps.sort_by_key(|&kept| rank(kept));
        let name =
            |kept: Hand| if kept.is_empty() { "keep none".into() } else { format!("keep {kept}") };
        names.extend(keeps.into_iter().map(name));
        names
    }

    fn field_names(&self) -> Vec<(String, u8)> {
        let mut names = Vec::from(
            [
                ("path:chosen", self.most_paths()),
                ("enemy:alertness", u8::MAX),
                ("upkeep:shortfall", u8::MAX),
            ]
            .map(|(name, most)| (name.into(), most)),
        );
        for dice in ["rolled", "rerolled"] {
            names.extend((1..=6).map(|face| (format!("{dice}:{face}"), u8::MAX)));
        }
        names.extend(self.zones.iter().map(|zone| (format!("dealt:{}", zone.id), 1)));
        names
    }

    fn observe(&self, p: &Position, out: &mut [f32]) {
        let path = if p.fork == NO_FORK { p.path + 1 } else { 0 };
        out[..3].copy_from_slice(&[path, p.enemy.alertness, p.shortfall].map(f32::from));
        for (counts, dice) in out[3..15].chunks_mut(6).zip([p.open_dice, p.settled_dice]) {
            (1..).zip(counts).for_each(|(face, count)| *count = dice.count(face).into());
        }
        (0..)
            .zip(&mut out[15..])
            .for_each(|(zone, dealt): (u32, _)| *dealt = f32::from((p.dealt >> zone) as u8 & 1));
    }
}
