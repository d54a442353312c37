//! The single values of a rules file, and the keys that reach them.

pub(crate) mod address;
pub(crate) mod edits;
pub(crate) mod path;
pub(super) mod resolve;
mod value;

use super::document::RULES_HEADER;
use super::{Field, Result};
use address::Address;
pub(crate) use path::key_fits;
use value::value_of;
pub(crate) use value::{LeafValue, LeftOut};

#[derive(Clone)]
pub(crate) struct Leaf {
    /// Its dotted key, as `--set` takes it.
    pub key: String,
    /// The key in words, with the names that the game shows.
    pub words: String,
    pub value: LeafValue,
}

impl Leaf {
    pub fn at(address: &Address, value: LeafValue) -> Self {
        Self { key: address.key(), words: address.words(), value }
    }
}

/// The single values at or under `key`, or in the whole file if `key` is empty. The value is `None`
/// where the file leaves out a key that fits one of the `optional` paths.
pub(crate) fn leaves(
    root: &Field,
    key: &str,
    optional: &[&str],
) -> Result<Vec<(Address, Option<LeafValue>)>> {
    let found = resolve::resolve(root.item(), key, optional, &|_| true)?.into_iter();
    let found = found.filter(|(address, _)| !address.is_under(RULES_HEADER));
    let with_value = |(address, item)| match item {
        Some(item) => Some((address, Some(value_of(item)?))),
        None => Some((address, None)),
    };
    Ok(found.filter_map(with_value).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{Document, Source};

    fn found(pattern: &str) -> Vec<String> {
        let text = "format = 1\npieces = [4, 3]\n[[zones]]\nid = 'bog'\nname = 'The Bog'\nfoes = { 1-6 = { name = 'Eel', power = 2 } }";
        let document = Document::parse(Source::new("x", text)).unwrap();
        let found = leaves(&document.root(&["format"]), pattern, &["zones.*.bonus.*"]);
        let line = |(address, value): (Address, Option<LeafValue>)| {
            let leaf = Leaf::at(&address, value.unwrap_or(LeafValue::Whole(0)));
            format!("{}={} {}", leaf.key, leaf.value, leaf.words)
        };
        found.unwrap_or_default().into_iter().map(line).collect()
    }

    #[test]
    fn a_pattern_finds_values_rolls_inside_rows_and_what_may_be_added() {
        assert_eq!(found("pieces"), ["pieces.1=4 pieces, 1", "pieces.2=3 pieces, 2"]);
        assert_eq!(
            found("zones.*.foes.*.power"),
            ["zones.bog.foes.1-6.power=2 The Bog, Eel (roll 1-6), power"]
        );
        assert_eq!(
            found("zones.1.foes.3.power"),
            ["zones.bog.foes.3.power=2 The Bog, Eel (roll 3), power"]
        );
        assert_eq!(
            found("zones.*.bonus.combat"),
            ["zones.bog.bonus.combat=0 The Bog, bonus, combat"]
        );
        assert_eq!(found("").len(), 6);
        assert!(found("zones.*.bonnus.combat").is_empty());
    }
}
