//! One value of a table.

use std::borrow::Cow;

use serde::{Serialize, Serializer};

/// `text` as a spreadsheet will show it rather than run it as a formula.
pub(crate) fn inert(text: &str) -> Cow<'_, str> {
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

/// Undoes [`inert`].
pub(super) fn plain(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| inert(rest) != *rest).unwrap_or(text)
}

/// A value in a table, made with `into` from text, a number, a `bool` or an `Option` of one.
#[derive(Clone, Debug, PartialEq)]
pub struct Cell(Value);

#[derive(Clone, Debug, PartialEq)]
enum Value {
    Empty,
    Flag(bool),
    Whole(i128),
    Real(f64),
    Text(String),
}

impl Cell {
    /// The value, if it is a number. It is rounded as in a CSV file.
    pub fn number(&self) -> Option<f64> {
        match self.0 {
            Value::Whole(number) => Some(number as f64),
            Value::Real(number) => Some(rounded(number)),
            _ => None,
        }
    }

    /// The value as text; empty for a blank cell.
    pub fn text(&self) -> Cow<'_, str> {
        match &self.0 {
            Value::Text(text) => text.into(),
            _ => self.to_csv(),
        }
    }

    /// A value of the rules. A number is written as one, so that a negative one is not marked as text.
    pub(crate) fn typed(value: &str) -> Self {
        value
            .parse::<f64>()
            .ok()
            .filter(|number| number.is_finite())
            .map_or(value.into(), Self::from)
    }

    pub(super) fn is_true(&self) -> bool {
        self.0 == Value::Flag(true)
    }

    /// Text stays text unless this program would have written a number or a flag just so.
    pub(super) fn from_csv(text: &str) -> Self {
        let whole = || text.parse().ok().map(Value::Whole);
        let real = || text.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Real);
        let value = whole().or_else(real).or_else(|| text.parse().ok().map(Value::Flag));
        match value.map(Self) {
            _ if text.is_empty() => Self(Value::Empty),
            Some(cell) if cell.to_csv() == text => cell,
            _ => plain(text).into(),
        }
    }

    pub(super) fn to_csv(&self) -> Cow<'_, str> {
        match self.0 {
            Value::Empty => "".into(),
            Value::Text(ref text) => inert(text),
            Value::Flag(flag) => flag.to_string().into(),
            Value::Whole(number) => number.to_string().into(),
            Value::Real(number) => rounded(number).to_string().into(),
        }
    }
}

/// To ten significant digits or four decimals, whichever keeps more.
fn rounded(number: f64) -> f64 {
    let text = if number.abs() < 1e6 { format!("{number:.9e}") } else { format!("{number:.4}") };
    // Adding 0 turns −0 into 0.
    text.parse().unwrap_or(number) + 0.0
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Empty => serializer.serialize_none(),
            Value::Text(ref text) => serializer.serialize_str(text),
            Value::Flag(flag) => serializer.serialize_bool(flag),
            Value::Whole(number) => serializer.serialize_i128(number),
            Value::Real(number) => match rounded(number) {
                whole if whole.fract() == 0.0 && whole.abs() < 1e15 => {
                    serializer.serialize_i64(whole as i64)
                }
                number => serializer.serialize_f64(number),
            },
        }
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self(if number.is_finite() { Value::Real(number) } else { Value::Empty })
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self(Value::Text(text.into()))
    }
}

impl From<bool> for Cell {
    fn from(flag: bool) -> Self {
        Self(Value::Flag(flag))
    }
}

macro_rules! cell_from_whole {
    ($($type:ty),*) => {$(
        impl From<$type> for Cell {
            fn from(number: $type) -> Self {
                Self(Value::Whole(number as i128))
            }
        }
    )*};
}
cell_from_whole!(i64, u64, usize);

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self(Value::Empty), Into::into)
    }
}
