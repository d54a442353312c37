//! The numbers that balancing may change.

use std::collections::BTreeSet;

use crate::input::leaf::address::Address;
use crate::input::names::with_look_alikes;
use crate::input::{Error, Leaf, LeafValue, MAX_VARIANTS, Result, Vary, every, grouped};
use crate::plugin::RuleSet;
use crate::study::Lever;

/// A whole number that may change, and the values that it may take.
struct Candidate<'a> {
    address: Address,
    start: i64,
    values: &'a [i64],
}

/// A later `--vary` takes over the keys, or the rolls of them, that it shares with an earlier one.
pub(super) fn read_levers(rule_set: &RuleSet, given: &[String]) -> Result<Vec<Lever>> {
    let texts: Vec<&str> = if given.is_empty() {
        rule_set.game.levers.into()
    } else {
        given.iter().map(String::as_str).collect()
    };
    let ranges = every(texts.iter().map(|text| read_range(text)))?;
    let mut candidates = Vec::new();
    for (text, (key, values)) in texts.iter().zip(&ranges) {
        let within = |error: Error| error.within(format!("--vary {text}"));
        let whole = |(address, value)| match value {
            LeafValue::Whole(start) => Some(Candidate { address, start, values }),
            _ => None,
        };
        let found: Vec<_> =
            rule_set.leaves(key).map_err(within)?.into_iter().filter_map(whole).collect();
        if found.is_empty() {
            return Err(within(Error::refusal("there is no whole number under this key")));
        }
        check_count(found.len())?;
        found.into_iter().for_each(|candidate| take_over(&mut candidates, candidate));
        check_count(candidates.len())?;
    }
    if candidates.is_empty() {
        return Err(Error::refusal("no key may be changed").hint(format!(
            "name some with --vary KEY=1..8; `list {}` shows them",
            rule_set.game.name
        )));
    }
    Ok(candidates.iter().map(Candidate::lever).collect())
}

fn read_range(text: &str) -> Result<(String, Vec<i64>)> {
    let Vary { key, values } = Vary::parse(text)?;
    let values =
        values.iter().map(|value| value.parse()).collect::<Result<_, _>>().map_err(|_| {
            with_look_alikes(Error::refusal("balancing chooses among whole numbers"), text)
                .within(format!("--vary {text}"))
        })?;
    Ok((key, values))
}

/// Each key is tried a step each way.
fn check_count(keys: usize) -> Result<()> {
    if 2 * keys <= MAX_VARIANTS {
        return Ok(());
    }
    let limit = grouped(MAX_VARIANTS as u64 / 2);
    Err(Error::refusal(format!("--vary: that is {keys} keys, and the limit is {limit}")))
}

/// Adds `new`, in the place of the first that it overlaps. Those keep only what it does not reach.
fn take_over<'a>(all: &mut Vec<Candidate<'a>>, new: Candidate<'a>) {
    let overlaps = |old: &Candidate| old.address.overlaps(&new.address);
    let place = all.iter().position(overlaps).unwrap_or(all.len());
    let rest = |old: Candidate<'a>| {
        let left = old.address.without(&new.address).into_iter();
        left.map(move |address| Candidate { address, start: old.start, values: old.values })
    };
    let later: Vec<_> = all.drain(place..).flat_map(rest).collect();
    all.push(new);
    all.extend(later);
}

impl Candidate<'_> {
    fn lever(&self) -> Lever {
        let values: BTreeSet<i64> = self.values.iter().copied().chain([self.start]).collect();
        let leaf = Leaf::at(&self.address, LeafValue::Whole(self.start));
        Lever { leaf, start: self.start, values: values.into_iter().collect() }
    }
}
