//! A run, from being let into its folder to its result.

mod decisions_file;
mod finishing;
mod open;
mod playing;

pub(super) use finishing::Conclusion;
pub(super) use open::{Run, default_folder};
pub(super) use playing::Played;
