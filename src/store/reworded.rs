//! Built-in policies whose text has changed while their play has not.

/// The digest of each, and the digest that it had. A run's identity takes the second, so that
/// stored checkpoints resume and stored shards merge.
pub(super) const REWORDED: &[(&str, &str)] = &[];
