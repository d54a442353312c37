//! What a game tells a form about its rules file, beyond what the file itself shows.

/// Some dotted paths, in which `*` is any key or place in a list, and what is offered at them.
/// The empty path is the whole file.
pub(crate) type FormLayout = &'static [(&'static [&'static str], &'static [Offer])];

/// A value is given as TOML, and a key as a dotted path from the place of the offer.
pub(crate) enum Offer {
    /// The text here is one of these.
    Words(&'static [&'static str]),
    /// It is any number of these, with spaces between them.
    Spaces(&'static [&'static str]),
    /// A label, a key that may be left out, and a value for it to begin with.
    Key(&'static str, &'static str, &'static str),
    /// A label, the key of a list, and a new entry for it.
    Entry(&'static str, &'static str, &'static str),
    /// A label, and a value of another kind that may take this one's place.
    Instead(&'static str, &'static str),
}

pub(super) fn steps(dotted: &str) -> impl Iterator<Item = &str> + Clone {
    dotted.split('.').filter(|step| !step.is_empty())
}

/// Whether the path is the pattern's, or with `may_stop` is on the way to it.
pub(super) fn fits<'a>(
    mut pattern: impl Iterator<Item = &'a str>,
    path: &[String],
    may_stop: bool,
) -> bool {
    path.iter().all(|key| pattern.next().is_some_and(|step| step == "*" || step == key))
        && (may_stop || pattern.next().is_none())
}
