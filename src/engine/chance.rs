//! Random events, which can be sampled or have their outcomes listed.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::{Hand, Stream};

/// What the rules have asked the table to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Chance {
    /// One die.
    Die,
    /// This many dice together.
    Dice(u8),
    /// One of this many, numbered from 0.
    Pick(u32),
    /// Something with this probability.
    Happens(f64),
}

/// How a [`Chance`] came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Luck {
    /// The face of one die.
    Die(u8),
    /// The faces of dice rolled together.
    Dice(Hand),
    /// The number that was picked.
    Pick(u32),
    /// Whether it happened.
    Happens(bool),
}

impl Chance {
    /// Draws one outcome, exactly as a simulation does.
    #[inline]
    pub fn sample(self, stream: &mut Stream) -> Luck {
        match self {
            Self::Die => Luck::Die(stream.die()),
            Self::Dice(count) => Luck::Dice(stream.dice(count)),
            Self::Pick(among) => Luck::Pick(stream.pick(among)),
            Self::Happens(probability) => Luck::Happens(stream.happens(probability)),
        }
    }

    /// Every outcome with its probability.
    pub fn outcomes(self) -> Vec<(Luck, f64)> {
        match self {
            Self::Die => (1..=6).map(|face| (Luck::Die(face), 1.0 / 6.0)).collect(),
            Self::Dice(count) => hands(count),
            Self::Pick(among) => {
                (0..among).map(|picked| (Luck::Pick(picked), 1.0 / f64::from(among))).collect()
            }
            Self::Happens(probability) => {
                vec![(Luck::Happens(true), probability), (Luck::Happens(false), 1.0 - probability)]
            }
        }
    }
}

/// A cache of [`Chance::outcomes`] for dice.
pub(crate) struct Outcomes {
    die: Vec<(Luck, f64)>,
    dice: [OnceLock<Vec<(Luck, f64)>>; 256],
}

impl Outcomes {
    pub fn new() -> Self {
        Self { die: Chance::Die.outcomes(), dice: [const { OnceLock::new() }; 256] }
    }

    pub fn of(&self, chance: Chance) -> Cow<'_, [(Luck, f64)]> {
        match chance {
            Chance::Die => self.die.as_slice().into(),
            Chance::Dice(count) => {
                self.dice[usize::from(count)].get_or_init(|| hands(count)).into()
            }
            _ => chance.outcomes().into(),
        }
    }
}

/// The multinomial distribution of `count` dice, built up a face at a time.
fn hands(count: u8) -> Vec<(Luck, f64)> {
    let mut partial = vec![(Hand::EMPTY, 6.0_f64.powi(-i32::from(count)))];
    for face in 1..=5 {
        let mut longer = Vec::new();
        for (hand, mut weight) in partial {
            let left = count - hand.len();
            for showing in 0..=left {
                longer.push((hand + Hand::of(showing, face), weight));
                weight *= f64::from(left - showing) / (f64::from(showing) + 1.0);
            }
        }
        partial = longer;
    }
    let with_sixes = |hand: Hand| Luck::Dice(hand + Hand::of(count - hand.len(), 6));
    partial.into_iter().map(|(hand, probability)| (with_sixes(hand), probability)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nine_dice_are_2002_hands() {
        let hands = Chance::Dice(9).outcomes();
        assert_eq!(hands.len(), 2002);
        assert!((hands.iter().map(|(_, p)| p).sum::<f64>() - 1.0).abs() < 1e-12);
    }

    #[test]
    fn a_mixed_pair_is_twice_as_likely_as_a_double() {
        let pairs = Chance::Dice(2).outcomes();
        let of = |faces| pairs.iter().find(|(luck, _)| *luck == Luck::Dice(Hand::from_iter(faces)));
        assert!((of([2, 5]).unwrap().1 - 2.0 / 36.0).abs() < 1e-15);
        assert!((of([6, 6]).unwrap().1 - 1.0 / 36.0).abs() < 1e-15);
    }
}
