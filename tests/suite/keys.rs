//! Keys reach every value that they name.
