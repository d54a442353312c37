//! The numbers that balancing may change.

use std::rc::Rc;

use super::request::BalanceRequest;
use crate::input::leaf::address::Address;
use crate::input::names::with_look_alikes;
use crate::input::quoting::quote_if_needed;
use crate::input::{Error, Leaf, LeafValue, MAX_VARIANTS, Result, Vary, every, grouped};
use crate::plugin::{Cards, RuleSet};
use crate::study::balance::{Lever, Neighbour};

/// A number that only `--only` names may move by its own size, or by this much if that is more.
const MIN_REACH: i64 = 3;

/// Where a game file has the numbers that may change if a request names none.
const NAMED_VALUES: [&str; 2] = ["values", "difficulties"];

/// A whole number that may change, and the values that it may take.
#[derive(Clone)]
struct Candidate {
    address: Address,
    start: i64,
    values: Rc<[i64]>,
}

/// `usual` are the keys and ranges that hold if the request has none.
pub(super) fn read_levers(
    rule_set: &RuleSet,
    request: &BalanceRequest,
    usual: &[&str],
) -> Result<Vec<Lever>> {
    let given: Vec<&str> = request.vary.iter().map(String::as_str).collect();
    let mut candidates = in_ranges(rule_set, if given.is_empty() { usual } else { &given })?;
    let mut only: Vec<&str> = request.only.iter().map(String::as_str).collect();
    if rule_set.game.is_from_file() && given.is_empty() && only.is_empty() {
        only.extend(NAMED_VALUES.into_iter().filter(|key| whole_numbers(rule_set, key).is_ok()));
    }
    if !only.is_empty() {
        let (all, mut kept) = (candidates, Vec::new());
        for key in only {
            let within = only_within(rule_set, &all, key, given.is_empty());
            let within = within.map_err(|error| error.within(format!("--only {key}")))?;
            within.into_iter().for_each(|candidate| take_over(&mut kept, candidate));
        }
        candidates = kept;
    }
    check_count(candidates.len())?;
    if candidates.is_empty() {
        return Err(Error::refusal("no key may be changed").hint(format!(
            "name some with --vary KEY=1..8; `list {}` shows them",
            rule_set.game.argument
        )));
    }
    let mut levers: Vec<_> =
        candidates.iter().map(|candidate| candidate.lever(request.max_step)).collect();
    for (lever, candidate) in levers.iter_mut().zip(&candidates).filter(|_| request.keep_order) {
        keep_in_order(lever, &candidate.address, &candidates, rule_set)?;
    }
    Ok(levers)
}

fn whole_numbers(rule_set: &RuleSet, key: &str) -> Result<Vec<(Address, i64)>> {
    let whole = |(address, value)| {
        if let LeafValue::Whole(start) = value { Some((address, start)) } else { None }
    };
    Some(rule_set.leaves(key)?.into_iter().filter_map(whole).collect::<Vec<_>>())
        .filter(|found| !found.is_empty())
        .ok_or_else(|| Error::refusal("there is no whole number under this key"))
}

/// A later range takes over the keys, or the rolls of them, that it shares with an earlier one.
fn in_ranges(rule_set: &RuleSet, texts: &[&str]) -> Result<Vec<Candidate>> {
    let ranges = every(texts.iter().map(|text| read_range(text)))?;
    let mut candidates = Vec::new();
    for (text, (key, values)) in texts.iter().zip(&ranges) {
        let found =
            whole_numbers(rule_set, key).map_err(|error| error.within(format!("--vary {text}")))?;
        check_count(found.len())?;
        for (address, start) in found {
            take_over(&mut candidates, Candidate { address, start, values: values.clone() });
        }
        check_count(candidates.len())?;
    }
    Ok(candidates)
}

/// The candidates under a key or on a card. If there are none and it `may_add`, any whole number there is one.
fn only_within(
    rule_set: &RuleSet,
    all: &[Candidate],
    key: &str,
    may_add: bool,
) -> Result<Vec<Candidate>> {
    let of_card = format!("{}.{}", Cards::KEY, quote_if_needed(key));
    let is_key = rule_set.game.cards.is_none()
        || key.contains('.')
        || rule_set.file.body().optional(key).is_some();
    let key = if is_key && rule_set.file.reaches(&of_card, &[]).is_err() { key } else { &of_card };
    let places = rule_set.file.reaches(key, rule_set.game.optional_keys)?;
    let narrowed = |candidate: &Candidate, place: &Address| {
        Some(Candidate { address: candidate.address.within(place)?, ..candidate.clone() })
    };
    let kept: Vec<_> =
        all.iter().flat_map(|one| places.iter().filter_map(|place| narrowed(one, place))).collect();
    if !kept.is_empty() {
        return Ok(kept);
    }
    if !may_add {
        return Err(Error::refusal("no --vary reaches anything there"));
    }
    let near_start = |(address, start): (Address, i64)| {
        let reach = start.abs().clamp(MIN_REACH, MAX_VARIANTS as i64 / 2);
        Candidate {
            address,
            start,
            values: (start.saturating_sub(reach)..=start.saturating_add(reach)).collect(),
        }
    };
    Ok(whole_numbers(rule_set, key)?.into_iter().map(near_start).collect())
}

/// Ties the lever to the same number in the other rows of its roll table, if it is in one.
fn keep_in_order(
    lever: &mut Lever,
    address: &Address,
    candidates: &[Candidate],
    rule_set: &RuleSet,
) -> Result<()> {
    let rows =
        address.key_in_every_row().map_or(Ok(Vec::new()), |key| whole_numbers(rule_set, &key))?;
    for (row, value) in rows.into_iter().filter(|&(_, value)| value != lever.start) {
        let neighbours = if value < lever.start { &mut lever.weaker } else { &mut lever.stronger };
        let mut fixed = vec![row.clone()];
        for (place, other) in
            candidates.iter().enumerate().filter(|(_, other)| other.address.overlaps(&row))
        {
            neighbours.push(Neighbour::Lever(place));
            fixed = fixed.iter().flat_map(|rest| rest.without(&other.address)).collect();
        }
        neighbours.extend(fixed.first().map(|_| Neighbour::Fixed(value)));
    }
    Ok(())
}

fn read_range(text: &str) -> Result<(String, Rc<[i64]>)> {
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
fn take_over(all: &mut Vec<Candidate>, new: Candidate) {
    let overlaps = |old: &Candidate| old.address.overlaps(&new.address);
    let place = all.iter().position(overlaps).unwrap_or(all.len());
    let rest = |old: Candidate| {
        let left = old.address.without(&new.address).into_iter();
        left.map(move |address| Candidate { address, ..old.clone() })
    };
    let later: Vec<_> = all.drain(place..).flat_map(rest).collect();
    all.push(new);
    all.extend(later);
}

impl Candidate {
    fn lever(&self, max_step: Option<u64>) -> Lever {
        let mut values = [&self.values[..], &[self.start]].concat();
        values.sort_unstable();
        values.dedup();
        let mut lever =
            Lever::new(Leaf::at(&self.address, LeafValue::Whole(self.start)), self.start, values);
        lever.values.retain(|value| max_step.is_none_or(|step| value.abs_diff(self.start) <= step));
        lever
    }
}
