//! The expression language of policy files: arithmetic and comparisons, with no loops.

mod lexer;
mod parser;
mod tree;

pub(super) use parser::{is_name, is_reserved, parse};
pub(super) use tree::Expr;
