//! The games that come with the program.

pub mod choppa;
