//! Command-line flags that belong to one game.

use std::collections::BTreeMap;

/// A command-line flag that takes a value and belongs to one game.
#[derive(Clone, Copy, Debug)]
pub struct Flag {
    pub(crate) name: &'static str,
    pub(crate) value_name: &'static str,
    pub(crate) help: &'static str,
}

impl Flag {
    /// `--name VALUE_NAME`, with a line for `--help`.
    pub const fn new(name: &'static str, value_name: &'static str, help: &'static str) -> Self {
        Self { name, value_name, help }
    }
}

/// The values given for a game's [`Flag`]s.
#[derive(Clone, Debug, Default)]
pub struct Flags(pub(crate) BTreeMap<String, String>);

impl Flags {
    /// The value of `--name`, if it was given.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }
}
