//! Distributions that are known in closed form.

use std::collections::BTreeMap;

use super::super::face::CONTACT;
use super::*;
use crate::engine::Dice;
use crate::policy::{Player, Watcher, play_game};
use crate::stats::assert_fits;

#[test]
fn a_normal_crash_leaves_the_squad_as_worked_out_by_hand() {
    let game = Simulation::<Choppa>::builder().build().unwrap().game().clone();
    let mut in_216ths = BTreeMap::new();
    for (luck, probability) in Chance::Dice(3).outcomes() {
        let squad = Sitting::of(game.clone()).draw(luck).squad();
        *in_216ths.entry(squad).or_insert(0) += (probability * 216.0).round() as u32;
    }
    let expected = [
        ((12, 0), 8),
        ((11, 1), 36),
        ((11, 0), 36),
        ((10, 2), 30),
        ((10, 1), 56),
        ((10, 0), 18),
        ((9, 3), 7),
        ((9, 2), 15),
        ((9, 1), 9),
        ((9, 0), 1),
    ];
    assert_eq!(in_216ths, BTreeMap::from(expected));
}

/// The 1s in the hand after the latest roll.
struct Ones(u8);

impl Watcher<Choppa> for Ones {
    fn event(&mut self, p: &Position, Event(happening): Event) {
        if let Happening::Rolled(_) = happening {
            self.0 = p.hand.count(CONTACT);
        }
    }
}

#[test]
fn the_number_of_ones_is_binomial() {
    for (keep, p) in [
        ("salvage = 9\nmarch = 9\nstealth = 9\nengage = 9\ncommand = 9", 1.0 / 6.0_f64),
        ("march = 'all'\ncommand = 'all'", 7.0 / 24.0),
        ("march = 0", 91.0 / 216.0),
    ] {
        let part = format!("format = 1\ngame = 'choppa'\n[[keep]]\n{keep}");
        let builder =
            Simulation::<Choppa>::builder().set("limits.turns=1").with_policy_text("part", &part);
        let lineup = builder.policy("textbook+part").build().unwrap().lineup;
        let (game, mut players) = (&*lineup.game, [Player::new(&lineup.seats[0])]);
        let mut counts = [0; 10];
        for index in 0..200_000 {
            let mut ones = Ones(0);
            play_game(game, (game.start(), 0), Dice::new(5, index), &mut players, &mut ones)
                .unwrap();
            counts[usize::from(ones.0)] += 1;
        }
        let ways = [1.0, 9.0, 36.0, 84.0, 126.0, 126.0, 84.0, 36.0, 9.0, 1.0];
        let binomial = (0..).zip(ways).map(|(k, ways)| ways * p.powi(k) * (1.0 - p).powi(9 - k));
        assert_fits(keep, &counts, &binomial.collect::<Vec<_>>());
    }
}
