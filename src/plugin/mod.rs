//! What a game adds to the commands beyond its rules, and how names become rules and policies.

mod agent;
mod contract;
mod decision_log;
mod decision_view;
pub(crate) mod design_hooks;
mod flags;
mod game_files;
mod game_type;
mod loaded;
mod policies;
pub(crate) mod position_hooks;
mod resolver;
pub(crate) mod rule_set;
mod rules_files;
mod scene_hooks;
mod simulation;
mod solved;
mod sources;
mod space_hooks;
mod spaces;
mod spec;
mod variants;

pub(crate) use design_hooks::{Cards, DesignHooks, Diagnosis, SpecialRule, Transcript};
pub(crate) use game_files::{GAME_COPY, POLICIES, is_game_file, names_game_file};
pub(crate) use game_type::{GameType, Rules};
pub(crate) use loaded::CodeEntry;
pub(crate) use policies::{Policies, Seating};
pub(crate) use position_hooks::{Odds, PositionHooks, Typed};
pub(crate) use resolver::PolicyResolver;
pub(crate) use rule_set::RuleSet;
pub(crate) use rules_files::{
    LoadedRules, RULES_FILE, ReadLog, RulesPaths, edited_files, is_edited_file, with_cards_in_sheet,
};
#[cfg(test)]
pub(crate) use simulation::rules_with;
pub use simulation::{Simulation, SimulationBuilder, Summary};
pub(crate) use solved::{EXPERT, Solved, exact_solvers};
pub(crate) use sources::PolicySources;
pub(crate) use variants::{Alteration, grid_of, single_steps};

pub use contract::Plugin;
pub(crate) use contract::{CASUAL, built_in_policies};
pub use flags::{Flag, Flags};
pub(crate) use solved::{WhichExpert, built_in_solutions};

pub use agent::Agent;
pub(crate) use agent::Agents;
pub use decision_log::{DecisionLog, MadeChoice};
pub use decision_view::DecisionView;
pub(crate) use rules_files::{saved_files, sheet_named};
pub(crate) use scene_hooks::SceneHooks;
pub(crate) use space_hooks::{NO_ACTION, SpaceHooks};
pub use spaces::Spaces;
pub(crate) use spaces::{Observer, mark_legal};
