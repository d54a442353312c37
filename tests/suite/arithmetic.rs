//! Expressions give what a person with a pencil gets.
