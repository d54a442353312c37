//! What the game brings to the commands: its data, policies, flags and tables.

use super::exact::ZoneSolver;
use super::learner::ChoppaLearner;
use super::{Choppa, cards, diagnosis, typed};
use crate::data::Sheet;
use crate::input::leaf::path::{Step, parse_key};
use crate::input::{Field, Result};
use crate::plugin::{DesignHooks, Flag, Flags, Plugin, PositionHooks, built_in_policies};
use crate::solve::Solvers;

/// From the mildest to the worst.
const HARMS: &[&str] = &["none", "wound", "kill_wounded", "kill_active"];

impl Choppa {
    fn bears_on_winning(&self, key: &str) -> bool {
        let is_dealt = |id: &str| {
            self.route.as_ref().is_none_or(|route| {
                route.iter().any(|&zone| self.zones[usize::from(zone)].id == id)
            })
        };
        let steps = parse_key(key).unwrap_or_default();
        let names: Vec<&str> = steps
            .iter()
            .map(|step| if let Step::Name(name) = step { &**name } else { "" })
            .collect();
        match names[..] {
            ["scoring" | "victory", ..] => false,
            ["difficulties", name, ..] => name == self.difficulty.name,
            ["zones", id, ..] => is_dealt(id),
            _ => true,
        }
    }
}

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
    ];

    const SOLVERS: Solvers<Self> = Solvers {
        positions: Some(Self::positions),
        exact: Some(&ZoneSolver),
        learner: Some(&ChoppaLearner),
        expert: Some((
            include_str!("../../../policies/choppa/expert/solution.json"),
            include_bytes!("../../../policies/choppa/expert/policy.bin"),
        )),
    };

    const POSITIONS: PositionHooks<Self> = PositionHooks {
        flags: typed::FLAGS,
        read_position: Some(Self::read_position),
        odds: Some(Self::turn_odds),
    };

    const DESIGN: DesignHooks<Self> = DesignHooks {
        cards: Some(cards::CARDS),
        diagnose: Some(diagnosis::diagnose),
        zone_effects: Self::zone_effects,
        ladders: &[
            ("tables.injury.*", HARMS),
            ("tables.shortage.*", HARMS),
            ("zones.*.event.table.*", HARMS),
            ("tables.recovery.*", &["recover", "stay", "die"]),
        ],
        bears_on_winning: Self::bears_on_winning,
        levers: &[
            "zones.*.contacts.*.firepower=1..9",
            "zones.*.checkpoint.supplies=0..6",
            "zones.*.checkpoint.ammo=0..6",
        ],
    };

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
