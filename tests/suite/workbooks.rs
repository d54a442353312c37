//! Zones from workbooks.
