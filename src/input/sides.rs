//! Values of the rules that each side of a game may have for itself, under `[sides.NAME]`.

use super::{Field, LeafValue, Result};

const KEY: &str = "sides";

/// The sides' names, and each key that a side may have with the table that holds the shared value.
pub(crate) struct Sides {
    pub names: [&'static str; 2],
    pub keys: &'static [(&'static str, &'static str)],
}

impl Sides {
    /// Refuses an unknown side or key.
    pub fn check(&self, file: &Field) -> Result<()> {
        let Some(sides) = file.optional(KEY) else { return Ok(()) };
        let keys: Vec<&str> = self.keys.iter().map(|(key, _)| *key).collect();
        sides
            .with_keys(&self.names)?
            .entries()?
            .iter()
            .try_for_each(|side| side.with_keys(&keys).map(drop))
    }

    /// Each side's value of `key`: its own, or else the shared one.
    pub fn read<T>(
        &self,
        file: &Field,
        key: &str,
        read: impl Fn(usize, &Field) -> Result<T>,
    ) -> Result<[T; 2]> {
        let shared = self.shared(file, key)?;
        let [first, second] = [0, 1].map(|side| {
            let own = file
                .optional(KEY)
                .and_then(|sides| sides.optional(self.names[side])?.optional(key));
            read(side, own.as_ref().unwrap_or(&shared))
        });
        Ok([first?, second?])
    }

    fn shared<'a>(&self, file: &Field<'a>, key: &str) -> Result<Field<'a>> {
        let table =
            self.keys.iter().find(|(known, _)| *known == key).map_or("", |(_, table)| table);
        file.get(table)?.get(key)
    }

    /// See [`LeftOut`](super::LeftOut).
    pub fn left_out(&self, file: &Field, key: &[&str]) -> Option<LeafValue> {
        let [KEY, _, key] = *key else { return None };
        self.shared(file, key).ok()?.leaf_value()
    }
}
