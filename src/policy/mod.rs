//! Policies: files of rules, their compiled form, policies in Rust, search, and games played by them.

mod cell;
mod code;
mod conditions;
mod expr;
mod file;
pub(crate) mod lanes;
mod memo;
pub(crate) mod oracle;
mod parameter;
mod player;
mod playout;
mod ranking;
mod rule;
mod scope;
mod script;
pub(crate) mod search;
mod strategy;
mod thresholds;
mod variable;
mod vocabulary;
mod watcher;
mod winners;

pub(crate) use code::CodePolicy;
pub use code::{Ask, Policy};
pub(crate) use conditions::Conditions;
pub(crate) use file::{PolicyFile, Scripts};
pub(crate) use oracle::{Oracle, first_best};
pub(crate) use parameter::Parameter;
pub(crate) use player::{Player, SolvedChoices};
pub(crate) use playout::{Finish, play_game};
pub(crate) use search::{Search, SearchSettings, roll_out};
pub(crate) use strategy::{Strategy, WrittenRules};
pub(crate) use variable::Variable;
pub use variable::{OptionVariables, Variables};
pub use vocabulary::{Amounts, DecisionKind, Scripted, Vocabulary};
pub(crate) use watcher::Watcher;
