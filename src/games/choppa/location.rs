//! Where the squad is: its zone, path, space and terrain.

use super::Choppa;
use super::position::{NO_FORK, Position};
use super::zone::{Ground, Path, Zone};

impl Choppa {
    #[inline]
    pub(super) fn zone(&self, p: &Position) -> &Zone {
        &self.zones[usize::from(p.zone)]
    }

    #[inline]
    pub(super) fn path(&self, p: &Position) -> &Path {
        &self.zone(p).paths[usize::from(p.path)]
    }

    #[inline]
    pub(super) fn move_to(&self, p: &mut Position, path: u8, space: u8) {
        (p.path, p.space) = (path, space);
        let path = self.path(p);
        (p.to_go, p.terrain) = (path.length() - space, path.track[usize::from(space)]);
        p.fork = if space > p.fork { NO_FORK } else { p.fork };
    }

    #[inline]
    pub(super) fn ground(&self, p: &Position) -> &Ground {
        self.zone(p).ground(p.terrain)
    }

    /// A number below `places` for the zone, the path (or none, before the fork) and the space.
    #[inline]
    pub(super) fn place_number(&self, p: &Position) -> usize {
        let first = self.path(p).first_place;
        (if p.fork == NO_FORK { first } else { self.zone(p).first_place }) + usize::from(p.space)
    }

    /// The `id` of the zone that the squad is in.
    pub fn zone_id(&self, position: &Position) -> &str {
        &self.zone(position).id
    }

    /// Zones still to cross, this one included.
    #[inline]
    pub fn zones_left(&self, position: &Position) -> u8 {
        self.difficulty.zones - position.zones_passed
    }
}
