//! Moving the rolls of a roll table between its rows, so that each roll keeps exactly one.

use toml_edit::{Item, Key};

use crate::input::rolls::rolls_key;
use crate::input::{Error, Result, parse_rolls};

/// For each roll from 0 to 7, the place of its row.
type Owners = [Option<usize>; 8];

/// `change` gets the owners and the place of the row `key`. A place beyond the rows is a copy of that one.
fn regroup(table: &mut Item, key: &str, change: impl FnOnce(&mut Owners, usize)) -> Result<()> {
    let not_rolls = || Error::refusal("this is not a row of a table of rolls");
    let table = table.as_table_like_mut().ok_or_else(not_rolls)?;
    let rows: Vec<(Key, Item)> = table
        .iter()
        .filter_map(|(key, item)| Some((table.key(key)?.clone(), item.clone())))
        .collect();
    let (mut owners, own) =
        ([None; 8], rows.iter().position(|(known, _)| known.get() == key).ok_or_else(not_rolls)?);
    for (place, (key, _)) in rows.iter().enumerate() {
        parse_rolls(key.get())
            .ok_or_else(not_rolls)?
            .for_each(|roll| owners[usize::from(roll)] = Some(place));
    }
    change(&mut owners, own);
    for roll in (2..=6).chain((1..=5).rev()) {
        let neighbour =
            if roll > 1 { owners[roll - 1].filter(|&other| other != own) } else { None };
        owners[roll] =
            owners[roll].or(neighbour).or(owners[roll + 1].filter(|&other| other != own));
    }
    table.clear();
    let rolls: Vec<u8> = (0..8).collect();
    for run in rolls.chunk_by(|&a, &b| owners[usize::from(a)] == owners[usize::from(b)]) {
        let owner = owners[usize::from(run[0])];
        // Rolls that no other row can take get a row like the one that gave them up.
        let first = if owner.is_none() { run[0].max(1) } else { run[0] };
        let last = if owner.is_none() { run[run.len() - 1].min(6) } else { run[run.len() - 1] };
        if first <= last {
            let (old, item) = owner.and_then(|place| rows.get(place)).unwrap_or(&rows[own]);
            let key =
                Key::new(rolls_key(&(first..=last))).with_leaf_decor(old.leaf_decor().clone());
            table.entry_format(&key).or_insert(item.clone());
        }
    }
    Ok(())
}

fn release(owners: &mut Owners, own: usize) {
    owners.iter_mut().filter(|owner| **owner == Some(own)).for_each(|owner| *owner = None);
}

pub(super) fn set_rolls(table: &mut Item, key: &str, text: &str) -> Result<()> {
    let rolls = parse_rolls(text).ok_or_else(|| {
        Error::refusal(format!("`{text}` is not a roll, such as 4, or a range, such as 1-3"))
    })?;
    regroup(table, key, |owners, own| {
        release(owners, own);
        rolls.for_each(|roll| owners[usize::from(roll)] = Some(own));
    })
}

pub(super) fn remove(table: &mut Item, key: &str) -> Result<()> {
    regroup(table, key, release)
}

/// The row's last roll gets a row of its own.
pub(super) fn split(table: &mut Item, key: &str) -> Result<()> {
    regroup(table, key, |owners, own| {
        owners
            .iter_mut()
            .rfind(|owner| **owner == Some(own))
            .into_iter()
            .for_each(|owner| *owner = Some(usize::MAX))
    })
}
