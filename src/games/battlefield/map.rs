//! The play field: named points joined by roads. A set of points is the bits of a word.

use crate::engine::members;
use crate::input::{Field, Result, and_list, every, unknown_name};

const MAX_POINTS: usize = 60;
const MAX_ROADS: usize = 2000;

#[derive(Clone, Debug)]
pub(super) struct Map {
    /// In the order in which the roads first name them.
    pub names: Vec<String>,
    pub bases: [u8; 2],
    pub flags: u64,
    /// Each road's points, for drawing.
    pub roads: Vec<Vec<u8>>,
    neighbours: [u64; 64],
    /// For each point and each byte of a set, the distance to the nearest of that byte's points.
    nearest: Vec<Vec<[u8; 256]>>,
    /// For each of the two low bytes of a set, [`Map::flag_numbers`] of its points.
    numbers: [[u16; 256]; 2],
}

impl Map {
    pub fn read(map: &Field) -> Result<Self> {
        map.with_keys(&["bases", "flags", "roads"])?;
        let (listed, mut names) = (map.get("roads")?, Vec::new());
        let roads =
            every(listed.items(1..=MAX_ROADS)?.iter().map(|road| read_road(road, &mut names)))?;
        let mut neighbours = [0; 64];
        for pair in roads.iter().flat_map(|road| road.windows(2)) {
            neighbours[usize::from(pair[0])] |= 1 << pair[1];
            neighbours[usize::from(pair[1])] |= 1 << pair[0];
        }
        let distances: Vec<Vec<u8>> =
            (0..names.len()).map(|from| distances(&neighbours, from)).collect();
        let cut_off = names.iter().zip(&distances[0]).filter(|&(_, &distance)| distance == u8::MAX);
        let cut_off = and_list(cut_off.map(|(name, _)| format!("`{name}`")));
        if !cut_off.is_empty() {
            return Err(listed.refuse(format!(
                "is not connected: no road leads from `{}` to {cut_off}",
                names[0]
            )));
        }

        let mut taken = 0_u64;
        let mut point = |field: &Field| {
            let name = field.text()?;
            let unknown =
                || unknown_name("point", name, &names).note("no road names it").at(&field.place());
            let point = names.iter().position(|known| known == name).ok_or_else(unknown)?;
            if taken >> point & 1 == 1 {
                return Err(field.refuse(format!("is `{name}`, which is a base or a flag already")));
            }
            taken |= 1 << point;
            Ok(point as u8)
        };
        let bases = every(map.get("bases")?.items(2..=2)?.iter().map(&mut point))?;
        let flags = every(map.get("flags")?.items(0..=MAX_POINTS)?.iter().map(&mut point))?;
        let flags: u64 = flags.iter().map(|flag| 1 << flag).sum();
        let numbers = |points: usize| {
            members(flags)
                .zip(0..16)
                .map(|(flag, number)| ((points as u64 >> flag) as u16 & 1) << number)
                .sum()
        };
        Ok(Self {
            bases: [bases[0], bases[1]],
            flags,
            numbers: [0, 8].map(|shift| std::array::from_fn(|byte| numbers(byte << shift))),
            nearest: distances
                .iter()
                .map(|from| from[..names.len()].chunks(8).map(nearest_of_each_set).collect())
                .collect(),
            names,
            roads,
            neighbours,
        })
    }

    #[inline]
    pub fn neighbours(&self, point: u8) -> u64 {
        self.neighbours[usize::from(point) % 64]
    }

    /// A set of flags among the first 16 points, with a bit for each flag of the map in turn.
    #[inline]
    pub fn flag_numbers(&self, flags: u64) -> u64 {
        let [low, high, ..] = flags.to_le_bytes().map(usize::from);
        (self.numbers[0][low] | self.numbers[1][high]).into()
    }

    /// The steps from `point` to the nearest of `goals`, or 0 if there is none.
    #[inline]
    pub fn distance(&self, point: u8, goals: u64) -> u8 {
        let tables = self.nearest[usize::from(point)].iter();
        let (nearest, _) = tables.fold((u8::MAX, goals), |(nearest, rest), table| {
            (nearest.min(table[usize::from(rest as u8)]), rest >> 8)
        });
        if goals == 0 { 0 } else { nearest }
    }

    pub fn longest_distance(&self) -> u8 {
        let points = || 0..self.names.len() as u8;
        points().flat_map(|a| points().map(move |b| self.distance(a, 1 << b))).max().unwrap_or(0)
    }
}

fn read_road(road: &Field, names: &mut Vec<String>) -> Result<Vec<u8>> {
    let mut points = Vec::new();
    for name in road.name()?.split_whitespace() {
        let point = names.iter().position(|known| known == name).unwrap_or(names.len());
        if point == MAX_POINTS {
            return Err(road.refuse(format!("adds `{name}`, and the limit is {MAX_POINTS} points")));
        }
        if points.last() == Some(&(point as u8)) {
            return Err(road.refuse(format!("joins `{name}` to itself")));
        }
        names.extend((point == names.len()).then(|| name.to_owned()));
        points.push(point as u8);
    }
    if points.len() < 2 {
        Err(road.refuse("must join at least two points, with spaces between them"))
    } else {
        Ok(points)
    }
}

/// The steps from `from` to each point, or 255 if it cannot be reached.
fn distances(neighbours: &[u64; 64], from: usize) -> Vec<u8> {
    let (mut distances, mut ring, mut seen) = (vec![u8::MAX; 64], 1_u64 << from, 0);
    for distance in 0..MAX_POINTS as u8 {
        members(ring).for_each(|point| distances[usize::from(point)] = distance);
        seen |= ring;
        ring = members(ring).fold(0, |next, point| next | neighbours[usize::from(point)]) & !seen;
    }
    distances
}

fn nearest_of_each_set(distances: &[u8]) -> [u8; 256] {
    let nearest =
        |set| members(set as u8).filter_map(|point| distances.get(usize::from(point))).min();
    std::array::from_fn(|set| nearest(set).copied().unwrap_or(u8::MAX))
}
