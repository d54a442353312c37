//! `KEY=VALUE`: one change to a rules file, made in its text so that the comments stay.

use std::fmt;
use std::str::FromStr;

use toml_edit::{Item, Value};

use super::leaf::address::Address;
use super::leaf::path::{Step, parse_key, split_assignment};
use super::leaf::resolve::{has_children, resolve};
use super::names::{look_alike, with_look_alikes};
use super::{Error, Result};

pub(super) const NOT_ADDED: &str =
    "a value replaces the old one and is not added to it, so leave out the `+`";

#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub key: String,
    pub value: String,
    /// The flag that it came from.
    flag: &'static str,
}

impl FromStr for Setting {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match split_assignment(text) {
            Some((_, value)) if value.starts_with('+') => Err(NOT_ADDED.into()),
            Some((key, value)) => Ok(Self { key: key.into(), value: value.into(), flag: "--set" }),
            None => {
                let hint = text.chars().find_map(look_alike).map(|hint| format!("; {hint}"));
                Err(format!(
                    "expected KEY=VALUE, such as limits.turns=100{}",
                    hint.unwrap_or_default()
                ))
            }
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.key, self.value)
    }
}

impl Setting {
    /// One of the values that `--vary` asks for.
    pub fn varied(key: &str, value: impl ToString) -> Self {
        Self { key: key.into(), value: value.to_string(), flag: "--vary" }
    }

    /// The places that it changes; see [`resolve`] for `optional`. With a `*` in the key, a single
    /// value goes to every value under each table or list that matches.
    pub(super) fn addresses(&self, root: &Item, optional: &[&str]) -> Result<Vec<Address>> {
        let has_wildcard = parse_key(&self.key)?.contains(&Step::Any);
        let is_opened = |old: &Item| has_wildcard && !has_children(&self.value_like(old).into());
        let found = resolve(root, &self.key, optional, &is_opened)?;
        Ok(found.into_iter().map(|(address, _)| address).collect())
    }

    pub(super) fn apply(&self, root: &mut Item, optional: &[&str]) -> Result<()> {
        for address in self.addresses(root, optional)? {
            self.replace(address.open(root));
        }
        Ok(())
    }

    pub(super) fn replace(&self, item: &mut Item) {
        let mut value = self.value_like(item);
        if let Some(old) = item.as_value() {
            *value.decor_mut() = old.decor().clone();
        }
        *item = Item::Value(value);
    }

    /// Names this setting in an error about its key.
    pub(super) fn refusal(&self, error: Error) -> Error {
        with_look_alikes(error.within(format!("{} {self}", self.flag)), &self.key)
    }

    /// Names this setting as the cause of an error in the edited rules.
    pub(super) fn blame(&self, error: Error) -> Error {
        let error = error.note(format!("this is after {} {self}", self.flag));
        with_look_alikes(error, &self.to_string())
    }

    /// Parses the value to replace `old`. The quotes round a text and the brackets round a list may
    /// be left out.
    fn value_like(&self, old: &Item) -> Value {
        let typed = self
            .value
            .parse::<Value>()
            .ok()
            .filter(|new| new.is_str() || new.is_inline_table() || !old.is_str());
        let is_new =
            old.as_inline_table().is_some_and(|table| table.is_empty()) && self.value.contains(',');
        let list = || format!("[{}]", self.value).parse().ok().filter(|_| old.is_array() || is_new);
        typed.or_else(list).unwrap_or_else(|| self.value.as_str().into())
    }
}

#[cfg(test)]
mod tests {
    use toml_edit::DocumentMut;

    use super::*;

    const FILE: &str = "pieces = [4, 4]\nties = \"reroll\" # or not\n\n[[zones]]\nid = \"bog\"\n\
                        [zones.foes]\n# Small fry.\n1-4 = { power = 1 }\n5-6 = { power = 2 }\n";

    fn set(setting: &str) -> Result<String> {
        let mut file: DocumentMut = FILE.parse().unwrap();
        setting.parse::<Setting>().unwrap().apply(file.as_item_mut(), &["zones.*.bonus.combat"])?;
        Ok(file.to_string())
    }

    #[test]
    fn a_value_is_replaced_and_its_comment_kept() {
        assert_eq!(set("ties=all_die").unwrap(), FILE.replace("reroll", "all_die"));
        assert_eq!(set("pieces=4, 3").unwrap(), FILE.replace("4, 4", "4, 3"));
        assert_eq!(set("pieces.2=3").unwrap(), FILE.replace("4, 4", "4, 3"));
    }

    #[test]
    fn a_roll_inside_a_range_splits_the_row() {
        let split = "1 = { power = 1 }\n2 = { power = 9 }\n3-4 = { power = 1 }";
        let expected = FILE.replace("1-4 = { power = 1 }", split);
        assert_eq!(set("zones.bog.foes.2.power=9").unwrap(), expected);
    }

    #[test]
    fn only_an_optional_key_can_be_added() {
        assert!(set("zones.bog.bonus.combat=1").unwrap().contains("bonus = { combat = 1 }"));
        for (setting, hint) in [
            ("tie=x", "did you mean `ties`?"),
            ("zones.bag.foes.1.power=1", "did you mean `bog`?"),
            ("zones.bog.bonnus.combat=1", "did you mean `bonus`?"),
            ("zones.bog.bonus.combt=1", "did you mean `combat`?"),
            ("zones.bog.foes.6-7.power=1", "choose from: 1-4, 5-6"),
            ("pieces.0=1", "choose from: 1, 2"),
            ("ties.x=1", "`ties` is one value"),
        ] {
            assert!(set(setting).unwrap_err().to_string().contains(hint), "{setting}");
        }
    }
}
