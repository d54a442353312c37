//! The bytes of a general solution's `policy.bin`.
//!
//! They are three lists: a fingerprint and the number of a layout; which positions there are; and
//! the values of those that a choice leads to. The second list is just two counts, because the
//! values are in the order of a walk through the game, which is repeated to open them. The old
//! encoding has a hash of each position there, which holds only while foldhash and `derive(Hash)`
//! stay as they were. It is still read, and never written.

use foldhash::HashMap;

use super::graph::Graph;
use super::keys::state_key;
use super::table::{Layers, Values};
use super::walk::{chosen_keys, play_at_random};
use crate::engine::Stream;
use crate::input::Result;
use crate::run::Measured;
use crate::solve::objective::Aim;
use crate::solve::packing::{Packer, Unpacker};

const GAMES_IN_FINGERPRINT: usize = 50;
const MAX_STATES_PER_GAME: usize = 1000;

/// The layouts of the old encoding.
const HASHED: u64 = 0;
const HASHED_WITH_TURN: u64 = 1;
const HASHED_LAYERS: u64 = 2;
/// The layouts that are written: an `f64` for each position, or rows of `f32` as in [`Layers`].
const WALKED: u64 = 3;
const WALKED_LAYERS: u64 = 4;

/// The graph's present values, or `layers` of them.
pub(super) fn encode<G: Measured>(
    game: &G,
    aim: Aim,
    graph: Graph,
    layers: Option<Layers>,
) -> Vec<u8> {
    let value = |&(key, node): &(u64, u32)| (key, graph.values[node as usize]);
    let (keys, values): (Vec<u64>, Vec<f64>) = graph.chosen.iter().map(value).unzip();
    let counts = [graph.positions as u64, keys.len() as u64];
    drop(graph);
    let fingerprint = fingerprint_of_order(game, aim, &keys);
    let head = |layout| Packer::default().with(&[fingerprint, layout]).with(&counts);
    match layers {
        Some(layers) => head(WALKED_LAYERS).with(&layers.values).0,
        None => head(WALKED).with(&values).0,
    }
}

/// Whether the data is in the old encoding.
pub(crate) fn is_keyed_by_hash(data: &[u8]) -> bool {
    Unpacker(data).list_of::<u64>(2).is_ok_and(|header| header[1] < WALKED)
}

/// `None` if the values cannot be matched to this game's positions, so that it must be solved again.
pub(super) fn decode<G: Measured>(game: &G, aim: Aim, data: &[u8]) -> Result<Option<Values>> {
    let mut data = Unpacker(data);
    let header = data.list_of::<u64>(2)?;
    let (fingerprint, layout) = (header[0], header[1]);
    let keys = match layout {
        HASHED | HASHED_WITH_TURN | HASHED_LAYERS => {
            Some(data.list()?).filter(|_| fingerprint == fingerprint_of_hashes(game, aim))
        }
        WALKED | WALKED_LAYERS => {
            let counts = data.list_of::<u64>(2)?;
            chosen_keys(game, aim, counts[0] as usize)?.filter(|keys| {
                keys.len() as u64 == counts[1]
                    && fingerprint == fingerprint_of_order(game, aim, keys)
            })
        }
        _ => return Err(Unpacker::misfit().hint("a newer oddsmith may have written it")),
    };
    keys.map(|keys| read_values(layout, keys, &mut data)).transpose()
}

fn read_values(layout: u64, keys: Vec<u64>, data: &mut Unpacker) -> Result<Values> {
    let (columns, keys) = (keys.len(), keys.into_iter());
    Ok(match layout {
        HASHED | WALKED => Values::Fixed(keys.zip(data.list_of(columns)?).collect()),
        HASHED_WITH_TURN => Values::KeyedByTurn(keys.zip(data.list_of(columns)?).collect()),
        _ => {
            let values = data.list()?;
            if values.len() < columns || !values.len().is_multiple_of(columns) {
                return Err(Unpacker::misfit());
            }
            Values::Layered(keys.zip(0..).collect(), Layers { columns, values })
        }
    })
}

fn simplified_key<G: Measured>(game: &G, aim: Aim, mut state: G::State) -> u64 {
    aim.simplify(game, &mut state);
    state_key(&state, 0)
}

/// A digest of some random games: where each of their positions comes in `keys`, and who won. It
/// changes if the game's code does so as to reorder the walk, and not if only the keys change.
fn fingerprint_of_order<G: Measured>(game: &G, aim: Aim, keys: &[u64]) -> u64 {
    let (mut stream, mut digest, mut met) = (Stream::new(0), blake3::Hasher::new(), Vec::new());
    for _ in 0..GAMES_IN_FINGERPRINT {
        let end = met.len() + MAX_STATES_PER_GAME;
        let outcome = play_at_random(game, &mut stream, |state| {
            met.push(simplified_key(game, aim, *state));
            met.len() < end
        });
        digest.update(&[outcome.is_some_and(|outcome| outcome.wins(0) > 0).into()]);
    }
    let mut places: HashMap<u64, u32> = met.iter().map(|&key| (key, u32::MAX)).collect();
    for (key, place) in keys.iter().zip(0..) {
        if let Some(known) = places.get_mut(key) {
            *known = place;
        }
    }
    for key in &met {
        digest.update(&places[key].to_le_bytes());
    }
    let mut first_bytes = [0; 8];
    digest.finalize_xof().fill(&mut first_bytes);
    u64::from_le_bytes(first_bytes)
}

/// The old encoding's fingerprint, which changes if positions get other keys.
fn fingerprint_of_hashes<G: Measured>(game: &G, aim: Aim) -> u64 {
    let (mut stream, mut fingerprint) = (Stream::new(0), 0_u64);
    for _ in 0..GAMES_IN_FINGERPRINT {
        play_at_random(game, &mut stream, |state| {
            fingerprint = fingerprint.rotate_left(1) ^ simplified_key(game, aim, *state);
            true
        });
    }
    fingerprint
}
