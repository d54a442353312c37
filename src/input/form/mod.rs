//! A rules file as a form: its values with what may be done to each, and the changes themselves.

mod change;
mod fields;
mod offer;
mod rows;

pub use change::Change;
pub use fields::FormField;
pub(crate) use fields::form_of;
pub(crate) use offer::{FormLayout, Offer};
