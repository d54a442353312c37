//! Many games in step. Each has a *lane*, and each number of their state is a column with a byte
//! for each lane, so that one vector instruction does a step of many games.

mod column;
mod dice;
mod generators;
mod simd;
mod table;

pub(crate) use column::{Column, Hands, Mask};
pub(crate) use dice::LaneDice;
pub(crate) use simd::{InstructionSet, LANES, Simd, WithSimd};
pub(crate) use table::ByteTable;
