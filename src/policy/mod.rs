//! Policies: files of rules, their compiled form, policies in Rust, search, and games played by them.

pub(crate) mod code;
pub(crate) mod expr;
pub(crate) mod file;
pub(crate) mod memo;
pub(crate) mod oracle;
pub(crate) mod parameter;
pub(crate) mod player;
pub(crate) mod playout;
pub(crate) mod ranking;
pub(crate) mod rule;
pub(crate) mod scope;
pub(crate) mod script;
pub(crate) mod search;
pub(crate) mod strategy;
pub(crate) mod variable;
pub(crate) mod vocabulary;
mod watcher;

pub(crate) use code::CodePolicy;
pub use code::{Ask, Policy};
pub(crate) use file::{PolicyFile, Scripts};
pub(crate) use oracle::{Oracle, first_best};
pub(crate) use parameter::Parameter;
pub(crate) use player::{Player, SolvedChoices};
pub(crate) use playout::{Finish, play_game};
pub(crate) use search::{Search, SearchSettings, roll_out};
pub(crate) use strategy::Strategy;
pub use variable::{OptionVariables, Variables};
pub use vocabulary::{Amounts, DecisionKind, Scripted, Vocabulary};
pub(crate) use watcher::Watcher;
