//! Seeded property tests of expressions and of the flags that the project parses.
