//! The targets and the levers that the flags name.

use std::collections::{BTreeMap, BTreeSet};

use crate::cli::args::BalanceArgs;
use crate::cli::setup::Setup;
use crate::input::{Error, Leaf, LeafValue, MOST_VARIANTS, Result, Vary, every, grouped};
use crate::plugin::{Edition, Plugin};
use crate::study::{Lever, Targets};

pub(super) fn read_targets<G: Plugin>(setup: &Setup<G>, args: &BalanceArgs) -> Result<Targets> {
    let (games, play) = (&setup.edition.games, &args.run.play);
    let chosen = play.difficulty.as_ref().map(|_| setup.game(play)).transpose()?;
    let known: Vec<_> = games.iter().map(|game| game.difficulty()).collect();
    let seats: Vec<_> = (0..games[0].seats()).map(|seat| games[0].seat_name(seat)).collect();
    let mut targets = Targets::parse(
        &args.targets,
        args.tolerance,
        (&known, chosen.as_ref().map(|game| game.difficulty())),
        &seats,
    )?;
    if targets.difficulties.is_empty() {
        targets.difficulties.push(setup.game(play)?.difficulty().into());
    }
    Ok(targets)
}

/// A later `--vary` takes over the keys that it shares with an earlier one.
pub(super) fn read_levers<G: Plugin>(edition: &Edition<G>, given: &[String]) -> Result<Vec<Lever>> {
    let texts: Vec<&str> = if given.is_empty() {
        G::WORKBENCH.levers.into()
    } else {
        given.iter().map(String::as_str).collect()
    };
    let (mut levers, mut places) = (Vec::new(), BTreeMap::new());
    for (text, Vary { key, values }) in
        texts.iter().zip(every(texts.iter().map(|text| Vary::parse(text)))?)
    {
        let refusal = |cause: &str| Error::refusal(cause).within(format!("--vary {text}"));
        let values: Vec<i64> = values
            .iter()
            .map(|value| value.parse())
            .collect::<Result<_, _>>()
            .map_err(|_| refusal("balancing chooses among whole numbers"))?;
        let leaves = edition.some_leaves(&key).map_err(|error| error.within("--vary"))?;
        let lever = |leaf: Leaf| {
            let LeafValue::Whole(start) = leaf.value else { return None };
            Some(Lever {
                leaf,
                start,
                values: values
                    .iter()
                    .copied()
                    .chain([start])
                    .collect::<BTreeSet<_>>()
                    .into_iter()
                    .collect(),
            })
        };
        let found = Some(leaves.into_iter().filter_map(lever).collect::<Vec<_>>())
            .filter(|found| !found.is_empty());
        for lever in found.ok_or_else(|| refusal("there is no whole number under this key"))? {
            match *places.entry(lever.leaf.key.clone()).or_insert(levers.len()) {
                place if place < levers.len() => levers[place] = lever,
                _ => levers.push(lever),
            }
        }
    }
    match 2 * levers.len() {
        0 => Err(Error::refusal("no key may be changed")
            .hint(format!("name some with --vary KEY=1..8; `list {}` shows them", G::NAME))),
        1..=MOST_VARIANTS => Ok(levers),
        _ => Err(Error::refusal(format!(
            "--vary: that is {} keys, and the limit is {}",
            levers.len(),
            grouped(MOST_VARIANTS as u64 / 2)
        ))),
    }
}
