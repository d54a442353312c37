//! The expression language of policy files: arithmetic and comparisons, with no loops.

pub(super) mod columns;
mod lexer;
mod number;
mod parser;
#[cfg(test)]
mod properties;
mod tree;

pub(crate) use number::Number;
pub(crate) use parser::{is_name, is_reserved, not_a_number, parse};
pub(crate) use tree::{Binary, Expr, Unary};
