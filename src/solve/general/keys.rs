//! The positions that the explorer has met, by key.

use foldhash::HashMap;

/// One large map would stall for seconds each time it grew, and hold both its sizes meanwhile.
const MAPS: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct Position {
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

    pub fn get_mut(&mut self, key: u64) -> Option<&mut Position> {
        self.maps[map_of(key)].get_mut(&key)
    }

    pub fn add(&mut self, key: u64, position: Position) {
        self.maps[map_of(key)].insert(key, position);
        self.count += 1;
    }

    /// The key and the node of each position that a choice leads to, in the order of the keys.
    pub fn into_chosen(self) -> impl Iterator<Item = Vec<(u64, u32)>> {
        self.maps.into_iter().map(|map| {
            let chosen = map.into_iter().filter(|(_, position)| position.is_chosen);
            let mut chosen: Vec<_> = chosen.map(|(key, position)| (key, position.node)).collect();
            chosen.sort_unstable();
            chosen
        })
    }
}

fn map_of(key: u64) -> usize {
    (key >> (u64::BITS - MAPS.ilog2())) as usize
}

/// A map keeps an eighth of its slots free, and a byte beside each.
pub(super) fn map_bytes<K, V>(map: &HashMap<K, V>) -> usize {
    map.capacity() / 7 * 8 * (size_of::<(K, V)>() + 1)
}
