//! The library's own calls.
