//! What a result of any table, or a trigger, does to the squad.

use super::squad::Fate;
use crate::input::{Field, Result, and_list, plural};

const MAX_AMOUNT: u8 = 100;

/// Its parts are applied in the order of the fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Effect {
    pub supplies: i8,
    pub ammo: i8,
    pub recruit: u8,
    pub heal: u8,
    pub wound: u8,
    pub kill_wounded: u8,
    pub kill_active: u8,
    /// Towards the Checkpoint.
    pub spaces: i8,
    /// The whole effect, if it is so simple. That is quicker to apply.
    pub fate: Option<Fate>,
}

/// Where an effect is written, which decides what it may say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    /// The injury, shortage and event tables.
    Harm,
    Recovery,
    /// Salvage and triggers, which may move the squad.
    Ground,
}

const HARM_WORDS: [(&str, Fate); 4] = [
    ("none", Fate::None),
    ("wound", Fate::Wound),
    ("kill_wounded", Fate::KillWounded),
    ("kill_active", Fate::KillActive),
];

const RECOVERY_WORDS: [(&str, Fate); 3] =
    [("die", Fate::KillWounded), ("stay", Fate::None), ("recover", Fate::Heal)];

impl Source {
    fn words(self) -> &'static [(&'static str, Fate)] {
        if self == Self::Recovery { &RECOVERY_WORDS } else { &HARM_WORDS }
    }
}

impl Effect {
    pub const KEYS: [&str; 8] =
        ["supplies", "ammo", "recruit", "heal", "wound", "kill_wounded", "kill_active", "move"];

    pub const NONE: Self = Self::of(Fate::None);

    pub const fn of(fate: Fate) -> Self {
        Self {
            supplies: 0,
            ammo: 0,
            recruit: 0,
            heal: matches!(fate, Fate::Heal) as u8,
            wound: matches!(fate, Fate::Wound) as u8,
            kill_wounded: matches!(fate, Fate::KillWounded) as u8,
            kill_active: matches!(fate, Fate::KillActive) as u8,
            spaces: 0,
            fate: Some(fate),
        }
    }

    /// From one of the table's words, or from a table of amounts.
    pub fn read(row: &Field, source: Source) -> Result<Self> {
        if row.is_text() {
            let hint = "an effect is one word, or amounts such as { ammo = -1, wound = 1 }";
            return row.word(source.words()).map(Self::of).map_err(|error| error.hint(hint));
        }
        row.with_keys(&Self::KEYS)?;
        let signed = |key| row.whole_or_zero(key, -(MAX_AMOUNT as i8)..=MAX_AMOUNT as i8);
        let count = |key| row.whole_or_zero(key, 0..=MAX_AMOUNT);
        let effect = Self {
            supplies: signed("supplies")?,
            ammo: signed("ammo")?,
            recruit: count("recruit")?,
            heal: count("heal")?,
            wound: count("wound")?,
            kill_wounded: count("kill_wounded")?,
            kill_active: count("kill_active")?,
            spaces: signed("move")?,
            fate: None,
        };
        if effect.spaces != 0 && source != Source::Ground {
            return Err(row
                .get("move")?
                .refuse("is not allowed: only salvage and triggers may move the squad"));
        }
        let fates = [Fate::None, Fate::Wound, Fate::KillWounded, Fate::KillActive, Fate::Heal];
        let simple = fates.map(Self::of).into_iter().find(|one| one.amounts() == effect.amounts());
        Ok(simple.unwrap_or(effect))
    }

    /// In the order of [`Effect::KEYS`].
    pub fn amounts(&self) -> [i8; 8] {
        let Self {
            supplies, ammo, recruit, heal, wound, kill_wounded, kill_active, spaces, ..
        } = *self;
        let [recruit, heal, wound, kill_wounded, kill_active] =
            [recruit, heal, wound, kill_wounded, kill_active].map(|count| count as i8);
        [supplies, ammo, recruit, heal, wound, kill_wounded, kill_active, spaces]
    }

    /// Whether it has only stores, recruits and wounds.
    #[inline]
    pub fn is_plain_find(&self) -> bool {
        self.heal | self.kill_wounded | self.kill_active | self.spaces as u8 == 0
    }

    /// The word for it in this table, if there is one.
    pub fn word(&self, source: Source) -> Option<&'static str> {
        source.words().iter().find(|(_, fate)| self.fate == Some(*fate)).map(|(word, _)| *word)
    }

    pub fn net_stores(&self) -> i32 {
        i32::from(self.supplies) + i32::from(self.ammo)
    }

    /// Wounds and kills, less the members who are healed or recruited.
    pub fn net_harm(&self) -> i32 {
        let [_, _, recruit, heal, wound, kill_wounded, kill_active, _] =
            self.amounts().map(i32::from);
        wound + kill_wounded + kill_active - recruit - heal
    }

    /// Whether it takes nothing from the squad.
    pub fn is_harmless(&self) -> bool {
        self.wound | self.kill_wounded | self.kill_active == 0
            && self.supplies.min(self.ammo).min(self.spaces) >= 0
    }

    /// Such as "ammo -1 and 2 wounds", or "nothing".
    pub fn in_words(&self) -> String {
        let way = if self.spaces > 0 { "on" } else { "back" };
        let parts = [
            format!("supplies {:+}", self.supplies),
            format!("ammo {:+}", self.ammo),
            plural(self.recruit, "recruit"),
            format!("heal {}", self.heal),
            plural(self.wound, "wound"),
            format!("kill {} wounded", self.kill_wounded),
            format!("kill {} active", self.kill_active),
            format!("{} {way}", plural(self.spaces.unsigned_abs(), "space")),
        ];
        let given = parts.into_iter().zip(self.amounts()).filter(|&(_, amount)| amount != 0);
        Some(and_list(given.map(|(words, _)| words)))
            .filter(|all| !all.is_empty())
            .unwrap_or("nothing".into())
    }
}
