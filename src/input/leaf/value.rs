//! One number, flag or text of a rules file.

use toml_edit::{Item, Value};

use crate::input::Field;

#[derive(Clone, PartialEq)]
pub(crate) enum LeafValue {
    Whole(i64),
    Real(f64),
    Flag(bool),
    Text(String),
}

impl std::fmt::Display for LeafValue {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Whole(number) => number.fmt(f),
            Self::Real(number) => number.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// The value that holds where a file leaves a key out, if that is not 0 or `false`. It is given the
/// whole file, the table that lacks the key if the file has that, and the names along the key.
pub(crate) type LeftOut = fn(&Field, Option<&Field>, &[&str]) -> Option<LeafValue>;

impl Field<'_> {
    /// `None` for a table or a list.
    pub(crate) fn leaf_value(&self) -> Option<LeafValue> {
        value_of(self.item())
    }
}

pub(super) fn value_of(item: &Item) -> Option<LeafValue> {
    Some(match item.as_value()? {
        Value::Integer(number) => LeafValue::Whole(*number.value()),
        Value::Float(number) => LeafValue::Real(*number.value()),
        Value::Boolean(flag) => LeafValue::Flag(*flag.value()),
        Value::String(text) => LeafValue::Text(text.value().clone()),
        _ => return None,
    })
}
