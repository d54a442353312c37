//! The kinds of space on a path.

use bytemuck::NoUninit;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, NoUninit)]
#[repr(u8)]
pub(super) enum Terrain {
    Dense,
    #[default]
    Plain,
    Open,
}

impl Terrain {
    pub const WORDS: [(&str, Self); 3] =
        [("dense", Self::Dense), ("plain", Self::Plain), ("open", Self::Open)];

    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize].0
    }
}
