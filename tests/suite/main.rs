//! Tests through the public interface: the program, and the library.

mod advising;
mod arithmetic;
mod bad_input;
mod balancing;
mod battlefield;
mod brief;
mod budgets;
mod character;
mod charlie;
mod choppa;
mod commands;
mod compare;
mod design_hooks;
mod diagnosis;
mod diff;
mod distilling;
mod editing;
mod engines;
mod folders;
mod game_file_commands;
mod game_file_mistakes;
mod game_files;
#[cfg(unix)]
mod interruption;
mod keys;
mod layers;
mod learning;
mod library;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
mod manual;
mod maps;
#[cfg(unix)]
mod mutations;
mod names;
mod parsers;
mod people;
mod per_decision;
mod pig;
#[path = "../../examples/pig.rs"]
pub mod pig_example;
#[path = "../../benches/plain_loop/mod.rs"]
mod plain_loop;
mod policies;
mod replay;
mod reports;
mod reviewing;
mod search;
mod shards;
mod sharing;
mod sheet_properties;
mod simulate;
mod solver_hooks;
mod solving;
mod special_rules;
mod stopping;
mod stored;
mod strike;
mod studio;
mod support;
mod sweeps;
mod tournaments;
mod verdicts;
mod workbooks;
mod zones_sheet;
