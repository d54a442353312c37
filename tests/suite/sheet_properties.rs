//! Seeded property tests of the zones sheet.
