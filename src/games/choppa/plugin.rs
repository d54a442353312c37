//! What the game brings to the commands: its data, policies, flags and tables.

use super::{Choppa, design, scene, solvers, spaces};
use crate::data::Sheet;
use crate::input::{Field, Result};
use crate::plugin::{DesignHooks, Flag, Flags, Plugin, PositionHooks, built_in_policies};
use crate::solve::Solvers;

impl Plugin for Choppa {
    const NAME: &str = "choppa";
    const TITLE: &str = "Get to da Choppa!";
    const RULES: &str = include_str!("../../../rules/choppa.toml");
    const DEFAULT_POLICY: &str = "balanced";
    const ROLLOUT_POLICY: &str = "balanced";
    const BENCH_POLICIES: &[&str] = &["textbook", "balanced"];

    const POLICIES: &[(&str, &str)] = built_in_policies!(
        "choppa":
        "balanced",
        "veteran",
        "casual",
        "textbook",
        "keep/adaptive",
        "keep/fight",
        "keep/forage",
        "keep/never",
        "keep/rush",
        "keep/sneak",
        "move/covered",
        "move/dash",
        "move/open",
        "move/steady",
        "tactics/bold",
        "tactics/cautious",
    );

    const FLAGS: &[Flag] = &[Flag::new(
        "route",
        "ZONE,ZONE",
        "These zones in this order, known to the player; the difficulty gives only the crash dice",
    )];

    const OPTIONAL_KEYS: &[&str] = &[
        "tables.*.0",
        "tables.*.7",
        "zones.*.approach",
        "zones.*.checkpoint.*",
        "zones.*.contacts.*.boss",
        "zones.*.event",
        "zones.*.modifiers",
        "zones.*.modifiers.*",
        "zones.*.salvage.*.*",
        "tables.*.*.*",
        "turn.ammo_allowed",
        "zones.*.contacts.*.injury_dice",
        "zones.*.contacts.*.nobody",
        "zones.*.contacts.*.rounds",
        "zones.*.contacts.*.unavoidable",
        "zones.*.event.table.*.*",
        "zones.*.leave_when",
        "zones.*.overrides",
        "zones.*.overrides.tables",
        "zones.*.overrides.tables.*",
        "zones.*.overrides.tables.*.*.*",
        "zones.*.overrides.turn",
        "zones.*.overrides.turn.*",
        "zones.*.paths.*.length",
        "zones.*.triggers",
        "zones.*.triggers.*.effect.*",
        "zones.*.triggers.*.table.*.*",
        "zones.*.triggers.*.when",
    ];

    const SOLVERS: Solvers<Self> = solvers::SOLVERS;
    const POSITIONS: PositionHooks<Self> =
        solvers::POSITIONS.with_spaces(spaces::SPACES).with_scenes(scene::SCENES);
    const DESIGN: DesignHooks<Self> = design::DESIGN;

    fn read(rules: &Field, flags: &Flags) -> Result<Vec<Self>> {
        Self::at_each_difficulty(rules, flags.get("route"))
    }

    fn difficulty(&self) -> &str {
        &self.difficulty.name
    }

    fn sheets(&self, counters: &[u64]) -> Vec<Sheet> {
        self.zone_sheets(counters)
    }
}
