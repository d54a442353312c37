//! Tests through the public interface: the program, and the library.

mod bad_input;
mod choppa;
mod commands;
mod compare;
mod folders;
#[path = "../../benches/plain_loop/mod.rs"]
mod plain_loop;
mod policies;
mod replay;
mod simulate;
mod support;
