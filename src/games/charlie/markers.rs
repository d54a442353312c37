//! The scoring markers. A set of them is the bits of a word.

use crate::engine::members;
use crate::input::{Field, Result, every};

const MAX_OF_A_COLOUR: usize = 20;
pub(super) const MAX_MARKERS: usize = 3 * MAX_OF_A_COLOUR;
const MAX_VALUE: i8 = 100;

/// What the Stasi marker replaces, and what it counts if the game ends while it is held.
const STASI_REPLACES: i8 = -1;
const STASI_AT_END: i32 = -2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Colour {
    #[default]
    Gold,
    White,
    Black,
}

impl Colour {
    pub const ALL: [Self; 3] = [Self::Gold, Self::White, Self::Black];
    pub const NAMES: [&str; 3] = ["gold", "white", "black"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Markers {
    /// Each marker's value. The Stasi marker has 0 here.
    values: Vec<i8>,
    colours: [u64; 3],
    pub adler: u64,
    pub stasi: u64,
}

impl Markers {
    pub fn read(file: &Field) -> Result<Self> {
        let (listed, options) = (
            file.table("markers", &Colour::NAMES)?,
            file.table("options", &["stasi", "cafe_adler"])?,
        );
        let mut markers = Self::default();
        for colour in Colour::ALL {
            for item in listed.get(colour.name())?.items(1..=MAX_OF_A_COLOUR)? {
                markers.colours[colour as usize] |= 1 << markers.values.len();
                markers.values.push(item.whole(-MAX_VALUE..=MAX_VALUE)?);
            }
        }
        let stasi = options.get("stasi")?;
        if stasi.flag()? {
            let replaced = markers.plain(Colour::Black, STASI_REPLACES);
            let replaced = replaced.ok_or_else(|| {
                stasi.refuse("needs a black -1 marker to replace, and there is none")
            })?;
            (markers.stasi, markers.values[usize::from(replaced)]) = (1 << replaced, 0);
        }
        let is_on = options.get("cafe_adler")?.flag()?;
        if is_on || file.optional("adler").is_some() {
            markers.mark_adlers(&file.table("adler", &Colour::NAMES)?, is_on)?;
        }
        Ok(markers)
    }

    /// While the option is off, the table is checked for its form alone.
    fn mark_adlers(&mut self, listed: &Field, is_on: bool) -> Result<()> {
        for colour in Colour::ALL {
            let items = listed
                .optional(colour.name())
                .map_or(Ok(Vec::new()), |list| list.items(0..=MAX_OF_A_COLOUR))?;
            every(items.iter().map(|item| {
                let (value, name) = (item.whole(-MAX_VALUE..=MAX_VALUE)?, colour.name());
                match self.plain(colour, value) {
                    _ if !is_on => {}
                    Some(replaced) => self.adler |= 1 << replaced,
                    None => {
                        return Err(item.refuse(format!(
                            "replaces nothing: no {name} {value} is left in `markers.{name}`"
                        )));
                    }
                }
                Ok(())
            }))?;
        }
        Ok(())
    }

    /// One of this colour and value that has not been replaced.
    fn plain(&self, colour: Colour, value: i8) -> Option<u8> {
        members(self.of(colour) & !self.adler & !self.stasi)
            .find(|&marker| self.value(marker) == i32::from(value))
    }

    pub fn all(&self) -> u64 {
        self.colours.iter().sum()
    }

    pub fn of(&self, colour: Colour) -> u64 {
        self.colours[colour as usize]
    }

    /// A marker's value when testing whether a player has reached the target.
    pub fn value(&self, marker: u8) -> i32 {
        self.values[usize::from(marker)].into()
    }

    pub fn final_value(&self, marker: u8) -> i32 {
        if self.stasi >> marker & 1 == 1 { STASI_AT_END } else { self.value(marker) }
    }

    /// 0 for an empty set.
    pub fn mean_value(&self, markers: u64) -> f64 {
        f64::from(members(markers).map(|marker| self.value(marker)).sum::<i32>())
            / f64::from(markers.count_ones().max(1))
    }
}
