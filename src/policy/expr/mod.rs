//! The expression language of policy files: arithmetic and comparisons, with no loops.

pub(super) mod columns;
mod lexer;
mod number;
mod parser;
#[cfg(test)]
mod properties;
mod tree;

pub(super) use number::Number;
pub(super) use parser::{is_name, is_reserved, not_a_number, parse};
pub(super) use tree::{Binary, Expr, Unary};
