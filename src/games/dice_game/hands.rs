//! Every hand that some dice can show, numbered, so that any fact about a hand is one look-up.

use std::sync::OnceLock;

use smallvec::SmallVec;

/// How many dice show each face.
pub(super) type Counts = SmallVec<[u8; 24]>;

/// The hands of up to so many dice. Hand 0 is empty, and hand `n` is one die with the `n`th face.
pub(super) struct Hands {
    faces: usize,
    dice: usize,
    /// The counts of each hand in turn.
    counts: Vec<u8>,
    sizes: Vec<u8>,
    /// By a face and the dice that show it or a later one, what that adds to a hand's number.
    weights: Vec<i32>,
    subsets: Vec<OnceLock<Box<[i32]>>>,
}

impl Hands {
    /// How many hands there are.
    pub fn count(dice: usize, faces: usize) -> f64 {
        (1..=dice).fold(1.0, |count, die| (count * (faces + die) as f64 / die as f64).round())
    }

    /// Hands are numbered in the combinatorial number system.
    pub fn new(dice: usize, faces: usize) -> Self {
        let weight = |face: usize, showing: usize| match showing.checked_sub(1) {
            Some(fewer) => Self::count(fewer, faces - face) as i32,
            None => 0,
        };
        let weights =
            (0..faces).flat_map(|face| (0..=dice).map(move |showing| weight(face, showing)));
        let total = Self::count(dice, faces) as usize;
        let mut hands = Self {
            faces,
            dice,
            counts: vec![0; total * faces],
            sizes: vec![0; total],
            weights: weights.collect(),
            subsets: (0..total).map(|_| OnceLock::new()).collect(),
        };
        hands.fill(&mut Counts::from_elem(0, faces), 0, 0);
        hands
    }

    /// Notes this hand of `size` dice, and all that add dice to it from `first_face` on.
    fn fill(&mut self, counts: &mut Counts, first_face: usize, size: usize) {
        let number = self.number(counts) as usize;
        self.counts[number * self.faces..][..self.faces].copy_from_slice(counts);
        self.sizes[number] = size as u8;
        for face in (first_face..self.faces).filter(|_| size < self.dice).collect::<Vec<_>>() {
            counts[face] += 1;
            self.fill(counts, face, size + 1);
            counts[face] -= 1;
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &[u8]> {
        self.counts.chunks(self.faces)
    }

    #[inline]
    pub fn counts(&self, hand: i32) -> &[u8] {
        &self.counts[hand as usize * self.faces..][..self.faces]
    }

    #[inline]
    pub fn size(&self, hand: i32) -> i32 {
        self.sizes[hand as usize].into()
    }

    #[inline]
    pub fn number(&self, counts: &[u8]) -> i32 {
        self.number_of(|face| counts[face])
    }

    #[inline]
    pub fn number_of(&self, count: impl Fn(usize) -> u8) -> i32 {
        let (mut showing, mut number) = (0, 0);
        for face in (0..self.faces).rev() {
            showing += usize::from(count(face));
            number += self.weights[face * (self.dice + 1) + showing];
        }
        number
    }

    #[inline]
    pub fn joined(&self, hand: i32, more: i32) -> i32 {
        let (hand, more) = (self.counts(hand), self.counts(more));
        self.number_of(|face| hand[face] + more[face])
    }

    #[inline]
    pub fn without(&self, hand: i32, part: i32) -> i32 {
        let (hand, part) = (self.counts(hand), self.counts(part));
        self.number_of(|face| hand[face] - part[face])
    }

    /// Each distinct part of a hand, from the whole of it down to nothing.
    #[inline]
    pub fn subsets(&self, hand: i32) -> &[i32] {
        self.subsets[hand as usize].get_or_init(|| {
            let whole = self.counts(hand);
            let (mut part, mut all) = (Counts::from(whole), vec![hand]);
            while let Some(face) = part.iter().position(|&count| count > 0) {
                part[face] -= 1;
                part[..face].copy_from_slice(&whole[..face]);
                all.push(self.number(&part));
            }
            all.into()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_hand_has_a_number_of_its_own() {
        for (dice, faces, total) in [(1, 6, 7), (5, 6, 462), (3, 20, 1771), (13, 2, 105)] {
            let hands = Hands::new(dice, faces);
            let numbers: Vec<_> = hands.all().map(|counts| hands.number(counts)).collect();
            assert_eq!(numbers, Vec::from_iter(0..total));
            assert_eq!(hands.counts(2)[..2], [0, 1]);
        }
    }

    #[test]
    fn a_full_house_has_twelve_parts() {
        let hands = Hands::new(5, 6);
        let house = hands.number(&[0, 3, 0, 0, 2, 0]);
        let parts = hands.subsets(house);
        assert_eq!((parts.len(), parts[0], parts[11]), (12, house, 0));
        assert!(parts.iter().all(|&part| hands.joined(hands.without(house, part), part) == house));
    }
}
