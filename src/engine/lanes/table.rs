//! A table of bytes that all lanes look up at once.

use smallvec::SmallVec;

use super::column::Column;
use super::simd::{LANES, Simd};

/// It takes a shuffle for every 16 entries. A key beyond its end gets the last entry.
#[derive(Clone, Debug)]
pub(crate) struct ByteTable {
    pieces: SmallVec<[[u8; 16]; 2]>,
    last_key: u8,
}

impl ByteTable {
    /// From 1 to 256 entries.
    pub fn new(entries: impl IntoIterator<Item = u8>) -> Self {
        let mut entries: SmallVec<[u8; 256]> = entries.into_iter().collect();
        while matches!(entries[..], [.., before, last] if before == last) {
            entries.pop();
        }
        let last_key = (entries.len() - 1) as u8;
        entries.resize(entries.len().next_multiple_of(16), 0);
        Self { pieces: entries.as_chunks().0.into(), last_key }
    }

    pub fn max(&self) -> u8 {
        self.pieces.as_flattened().iter().copied().max().unwrap_or(0)
    }

    #[inline(always)]
    pub fn get<S: Simd>(&self, keys: Column<S>) -> Column<S> {
        let (simd, mut keys) = (keys.simd, keys.min(self.last_key));
        let mut found = keys.with(simd.shuffle(self.pieces[0], keys.bytes));
        for &piece in &self.pieces[1..] {
            keys.bytes = simd.wrapping_sub(keys.bytes, [16; LANES]);
            found |= keys.with(simd.shuffle(piece, keys.bytes));
        }
        found
    }
}
