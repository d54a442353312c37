//! The columns of the zones sheet.

use crate::input::GridCell;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Column {
    Zone,
    Name,
    Roll,
    Contact,
    Firepower,
    Alertness,
    Boss,
    SalvageSupplies,
    SalvageAmmo,
    SalvageRecruit,
    SalvageWound,
    Path,
    Spaces,
    Approach,
    CheckpointSupplies,
    CheckpointAmmo,
    CombatModifier,
    InjuryModifier,
    AlertnessModifier,
    Event,
    EventResult,
    StandIn,
    Rounds,
    InjuryDice,
    Unavoidable,
    Nobody,
    SalvageHeal,
    SalvageKillWounded,
    SalvageKillActive,
    SalvageMove,
    LeaveWhen,
    Trigger,
    TriggerOn,
    TriggerWhen,
    TriggerRoll,
    TriggerEffect,
    TurnDice,
    TurnRerolls,
    CommandRerolls,
    AmmoAllowed,
    CombatHits,
    InjuryResult,
    RecoveryResult,
    ShortageResult,
}

/// What a column has one value for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    Card,
    Roll,
    Path,
    Trigger,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Id,
    Text,
    Rolls,
    /// A blank is left out.
    Number,
    /// A number, or one for each range of rolls.
    Firepower,
    /// A blank is 0.
    Amount,
    /// A blank is no.
    Flag,
    /// As a flag, but a blank is left out.
    Switch,
    Terrain,
    Word,
    Condition,
    Effect,
    /// An effect, or one for each range of rolls.
    Effects,
}

pub(super) struct ColumnSpec {
    pub column: Column,
    pub heading: &'static str,
    pub scope: Scope,
    pub kind: Kind,
}

const fn spec(column: Column, heading: &'static str, scope: Scope, kind: Kind) -> ColumnSpec {
    ColumnSpec { column, heading, scope, kind }
}

/// In the order of [`Column`], which is that of a written sheet.
pub(super) const COLUMNS: [ColumnSpec; 44] = [
    spec(Column::Zone, "zone", Scope::Card, Kind::Id),
    spec(Column::Name, "name", Scope::Card, Kind::Text),
    spec(Column::Roll, "roll", Scope::Roll, Kind::Rolls),
    spec(Column::Contact, "contact", Scope::Roll, Kind::Text),
    spec(Column::Firepower, "firepower", Scope::Roll, Kind::Firepower),
    spec(Column::Alertness, "alertness", Scope::Roll, Kind::Number),
    spec(Column::Boss, "boss", Scope::Roll, Kind::Flag),
    spec(Column::SalvageSupplies, "salvage_supplies", Scope::Roll, Kind::Amount),
    spec(Column::SalvageAmmo, "salvage_ammo", Scope::Roll, Kind::Amount),
    spec(Column::SalvageRecruit, "salvage_recruit", Scope::Roll, Kind::Amount),
    spec(Column::SalvageWound, "salvage_wound", Scope::Roll, Kind::Amount),
    spec(Column::Path, "path", Scope::Path, Kind::Text),
    spec(Column::Spaces, "spaces", Scope::Path, Kind::Terrain),
    spec(Column::Approach, "approach", Scope::Card, Kind::Terrain),
    spec(Column::CheckpointSupplies, "checkpoint_supplies", Scope::Card, Kind::Amount),
    spec(Column::CheckpointAmmo, "checkpoint_ammo", Scope::Card, Kind::Amount),
    spec(Column::CombatModifier, "combat_modifier", Scope::Card, Kind::Amount),
    spec(Column::InjuryModifier, "injury_modifier", Scope::Card, Kind::Amount),
    spec(Column::AlertnessModifier, "alertness_modifier", Scope::Card, Kind::Amount),
    spec(Column::Event, "event", Scope::Card, Kind::Text),
    spec(Column::EventResult, "event_result", Scope::Roll, Kind::Effect),
    spec(Column::StandIn, "stand_in", Scope::Card, Kind::Flag),
    spec(Column::Rounds, "rounds", Scope::Roll, Kind::Number),
    spec(Column::InjuryDice, "injury_dice", Scope::Roll, Kind::Number),
    spec(Column::Unavoidable, "unavoidable", Scope::Roll, Kind::Flag),
    spec(Column::Nobody, "nobody", Scope::Roll, Kind::Flag),
    spec(Column::SalvageHeal, "salvage_heal", Scope::Roll, Kind::Amount),
    spec(Column::SalvageKillWounded, "salvage_kill_wounded", Scope::Roll, Kind::Amount),
    spec(Column::SalvageKillActive, "salvage_kill_active", Scope::Roll, Kind::Amount),
    spec(Column::SalvageMove, "salvage_move", Scope::Roll, Kind::Amount),
    spec(Column::LeaveWhen, "leave_when", Scope::Card, Kind::Condition),
    spec(Column::Trigger, "trigger", Scope::Trigger, Kind::Text),
    spec(Column::TriggerOn, "trigger_on", Scope::Trigger, Kind::Word),
    spec(Column::TriggerWhen, "trigger_when", Scope::Trigger, Kind::Condition),
    spec(Column::TriggerRoll, "trigger_roll", Scope::Trigger, Kind::Word),
    spec(Column::TriggerEffect, "trigger_effect", Scope::Trigger, Kind::Effects),
    spec(Column::TurnDice, "turn_dice", Scope::Card, Kind::Number),
    spec(Column::TurnRerolls, "turn_rerolls", Scope::Card, Kind::Number),
    spec(Column::CommandRerolls, "command_rerolls", Scope::Card, Kind::Switch),
    spec(Column::AmmoAllowed, "ammo_allowed", Scope::Card, Kind::Switch),
    spec(Column::CombatHits, "combat_hits", Scope::Roll, Kind::Number),
    spec(Column::InjuryResult, "injury_result", Scope::Roll, Kind::Effect),
    spec(Column::RecoveryResult, "recovery_result", Scope::Roll, Kind::Effect),
    spec(Column::ShortageResult, "shortage_result", Scope::Roll, Kind::Effect),
];

/// The columns of the inline tables of a zone in a rules file, with their keys there.
pub(super) const MODIFIERS: [(Column, &str); 3] = [
    (Column::CombatModifier, "combat"),
    (Column::InjuryModifier, "injury"),
    (Column::AlertnessModifier, "alertness"),
];
pub(super) const CHECKPOINT: [(Column, &str); 2] =
    [(Column::CheckpointSupplies, "supplies"), (Column::CheckpointAmmo, "ammo")];
pub(super) const PATH: [(Column, &str); 2] = [(Column::Path, "name"), (Column::Spaces, "spaces")];
pub(super) const FIND: [(Column, &str); 8] = [
    (Column::SalvageSupplies, "supplies"),
    (Column::SalvageAmmo, "ammo"),
    (Column::SalvageRecruit, "recruit"),
    (Column::SalvageHeal, "heal"),
    (Column::SalvageWound, "wound"),
    (Column::SalvageKillWounded, "kill_wounded"),
    (Column::SalvageKillActive, "kill_active"),
    (Column::SalvageMove, "move"),
];
pub(super) const CONTACT: [(Column, &str); 8] = [
    (Column::Contact, "name"),
    (Column::Firepower, "firepower"),
    (Column::Alertness, "alertness"),
    (Column::Boss, "boss"),
    (Column::Rounds, "rounds"),
    (Column::InjuryDice, "injury_dice"),
    (Column::Unavoidable, "unavoidable"),
    (Column::Nobody, "nobody"),
];
pub(super) const TURN: [(Column, &str); 4] = [
    (Column::TurnDice, "dice"),
    (Column::TurnRerolls, "rerolls"),
    (Column::CommandRerolls, "command_rerolls"),
    (Column::AmmoAllowed, "ammo_allowed"),
];
pub(super) const TABLES: [(Column, &str); 4] = [
    (Column::CombatHits, "combat"),
    (Column::InjuryResult, "injury"),
    (Column::RecoveryResult, "recovery"),
    (Column::ShortageResult, "shortage"),
];

/// A trigger's columns. Its effect has another key where it is a table.
pub(super) fn trigger_columns(is_rolled: bool) -> [(Column, &'static str); 5] {
    [
        (Column::Trigger, "name"),
        (Column::TriggerOn, "on"),
        (Column::TriggerWhen, "when"),
        (Column::TriggerRoll, "roll"),
        (Column::TriggerEffect, if is_rolled { "table" } else { "effect" }),
    ]
}

impl Column {
    pub fn heading(self) -> &'static str {
        COLUMNS[self as usize].heading
    }

    /// Whether it is only for special rules.
    pub fn is_special(self) -> bool {
        self > Self::StandIn
    }

    pub fn scope(self) -> Scope {
        COLUMNS[self as usize].scope
    }

    pub fn kind(self) -> Kind {
        COLUMNS[self as usize].kind
    }

    pub fn under(cell: &GridCell) -> Option<Self> {
        let heading = cell.as_key().replace('_', "");
        let is_spelt = |known: &str| known.bytes().filter(|&byte| byte != b'_').eq(heading.bytes());
        COLUMNS.iter().find(|spec| is_spelt(spec.heading)).map(|spec| spec.column)
    }
}
