//! Tests through the public interface: the program, and the library.

mod advising;
mod bad_input;
mod battlefield;
mod charlie;
mod choppa;
mod commands;
mod compare;
mod folders;
mod pig;
#[path = "../../examples/pig.rs"]
pub mod pig_example;
#[path = "../../benches/plain_loop/mod.rs"]
mod plain_loop;
mod policies;
mod replay;
mod search;
mod simulate;
mod solving;
mod strike;
mod support;
mod tournaments;
