//! The positions that a walk through the game has met, by key.

use std::hash::{BuildHasher, Hash};

use foldhash::HashMap;
use foldhash::quality::FixedState;

use crate::input::Result;

/// One large map would stall for seconds each time it grew, and hold both its sizes meanwhile.
const MAPS: usize = 256;

/// Tells positions apart in memory. Among ten million, two share a key about once in 400,000
/// solutions. Keys can change with foldhash or the compiler, so they must not be stored.
pub(super) fn state_key(state: &impl Hash, turns: u32) -> u64 {
    FixedState::default().hash_one((state, turns))
}

#[derive(Clone, Copy)]
pub(super) struct Position {
    /// Of two positions, the one that was finished later has the higher number.
    pub node: u32,
    /// Whether a choice leads straight to it.
    pub is_chosen: bool,
}

pub(super) struct Keys {
    maps: Vec<HashMap<u64, Position>>,
    count: usize,
}

impl Keys {
    pub fn new() -> Self {
        Self { maps: vec![HashMap::default(); MAPS], count: 0 }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn bytes(&self) -> usize {
        self.maps.iter().map(map_bytes).sum()
    }

    #[inline]
    pub fn get_mut(&mut self, key: u64) -> Option<&mut Position> {
        self.maps[map_of(key)].get_mut(&key)
    }

    #[inline]
    pub fn add(&mut self, key: u64, position: Position) {
        self.maps[map_of(key)].insert(key, position);
        self.count += 1;
    }

    /// The key and the node of each position that a choice leads to, in the order of the nodes.
    /// `check` is called now and then, and can stop the work.
    pub fn into_chosen(self, check: impl Fn() -> Result<()>) -> Result<Vec<(u64, u32)>> {
        let mut chosen = Vec::new();
        for map in self.maps {
            check()?;
            let positions = map.into_iter().filter(|(_, position)| position.is_chosen);
            chosen.extend(positions.map(|(key, position)| (key, position.node)));
        }
        chosen.sort_unstable_by_key(|&(_, node)| node);
        Ok(chosen)
    }
}

#[inline]
fn map_of(key: u64) -> usize {
    (key >> (u64::BITS - MAPS.ilog2())) as usize
}

/// A map keeps an eighth of its slots free, and a byte beside each.
pub(super) fn map_bytes<K, V>(map: &HashMap<K, V>) -> usize {
    map.capacity() / 7 * 8 * (size_of::<(K, V)>() + 1)
}
