//! How a report writes numbers.

/// How numbers are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scale {
    /// A share: 0.25 is `25.00%`.
    Percent,
    /// A difference of shares: 0.25 is `+25.00`. A chart has a mark at 0.
    Points,
    /// As they are, to two decimals.
    Plain,
}
