//! What the learner is shown besides the policy variables: what the accusations suggest, what an
//! accusation would earn, and how near the rivals are to making one.
//! Learned policies depend on every number here.

use super::clues::{TRAITS, matched_by};
use super::deduction::Odds;
use super::markers::Colour;
use super::position::Phase;
use super::{Charlie, Choice, View};
use crate::engine::members;
use crate::solve::features::Features;

const UNDECIDED: usize = 0;
const UNASKED: usize = UNDECIDED + TRAITS + 1;
const STANDING: usize = UNASKED + 2;
const MARKERS: usize = STANDING + 8;
const CLUES_LEFT: usize = MARKERS + 6;
/// The next three are by the cards alone, and then by the accusations too.
const PROSPECTS: usize = CLUES_LEFT + 3 + TRAITS;
const WAITING: usize = PROSPECTS + 2 * 6;
const ACCUSING: usize = WAITING + 2 * 2;
const KIN: usize = ACCUSING + 2 * 5;
pub(super) const COUNT: usize = KIN + TRAITS + 1;

impl View<'_> {
    /// The odds by the cards, and those if each card that a rival accused also fits that rival's clue.
    fn both_odds(&self) -> [Odds; 2] {
        let (mut fits, plain) = (self.with_own_clue(self.position.round.fits), self.odds());
        let mut read = plain;
        for (seat, card) in self.accusations() {
            let narrowed = fits.narrowed(seat, matched_by(card));
            let odds = Odds::count(narrowed, self.seat.into());
            if odds.possible() != 0 {
                (fits, read) = (narrowed, odds);
            }
        }
        [plain, read]
    }
}

impl Charlie {
    pub(super) fn describe(&self, view: View<'_>, choice: Option<Choice>, features: &mut Features) {
        let (p, mut add) = (view.position, |first: usize, values: &[f64]| {
            (first..).zip(values).for_each(|(number, &value)| features.add(number, value as f32));
        });
        let left = Colour::ALL
            .map(|colour| self.markers.of(colour).count_ones() as f64 - self.drawn(view, colour));
        let worth = Colour::ALL.map(|colour| {
            self.markers.mean_value(self.markers.of(colour)) * left[colour as usize].clamp(0.0, 1.0)
        });
        let scale = Colour::ALL
            .map(|colour| self.markers.mean_value(self.markers.of(colour)).abs())
            .into_iter()
            .fold(1.0, f64::max);
        let earns = |gold: f64, white: f64| {
            (gold * worth[0] + white * worth[1] + (1.0 - gold - white) * worth[2]) / scale
        };
        if choice.is_none() {
            let own = f64::from(self.points(p, view.seat));
            let mut rivals: smallvec::SmallVec<[f64; TRAITS]> =
                members(self.everyone() & !(1 << view.seat))
                    .map(|rival| self.apparent_points(view, rival))
                    .collect();
            rivals.sort_by(|a, b| b.total_cmp(a));
            let (leads, rounds) = (
                [0, 1].map(|place| (own - rivals[place]) / scale),
                f64::from(self.rounds - p.rounds),
            );
            let is_last = f64::from(rounds == 0.0);
            add(
                STANDING,
                &[
                    leads[0],
                    leads[1],
                    leads[0] / (rounds + 1.0).sqrt(),
                    leads[1] / (rounds + 1.0).sqrt(),
                ],
            );
            add(
                STANDING + 4,
                &[
                    is_last,
                    is_last * leads[0].clamp(-1.0, 1.0),
                    (leads[0] + 1.0).min(0.0),
                    leads[0].max(0.0),
                ],
            );
            add(MARKERS, &left.map(|left| left.min(6.0) / 3.0));
            add(MARKERS + 3, &left.map(|left| f64::from(left <= 1.0)));
        }
        if !matches!(p.phase, Phase::Pass | Phase::LastPass) {
            return;
        }
        let round = &p.round;
        for (kind, odds) in view.both_odds().iter().enumerate() {
            let of_card = |card: u8| earns(odds.of_spymaster(card), odds.of_assistant(card));
            let (best, in_deck) =
                (members(round.open).map(of_card).fold(-1.0, f64::max), odds.of_any(round.deck));
            let (favourite, waiting) = (odds.best_of_spymaster(round.open), earns(0.0, in_deck));
            match choice {
                None => {
                    let doubt = f64::from(odds.possible().count_ones()).sqrt() / 2.0;
                    let values = [
                        best,
                        favourite,
                        in_deck,
                        odds.of_any(round.open),
                        odds.best_of_spymaster(round.deck),
                        doubt / 2.0,
                    ];
                    add(PROSPECTS + 6 * kind, &values.map(|value| 2.0 * value));
                }
                Some(Choice::Accuse(card)) => {
                    let (own, gold) = (of_card(card), odds.of_spymaster(card));
                    let values = [own, own - best, own - waiting, gold, odds.of_assistant(card)];
                    add(ACCUSING + 5 * kind, &values.map(|value| 3.0 * value));
                }
                Some(_) => add(WAITING + 2 * kind, &[3.0 * waiting, 3.0 * (waiting - best)]),
            }
        }
        match choice {
            None => {
                add(UNDECIDED + round.undecided.count_ones() as usize, &[1.0]);
                add(
                    UNASKED,
                    &[
                        f64::from(round.unasked.count_ones()) / 2.0,
                        f64::from(round.pass_had_accusation),
                    ],
                );
                // What is public about this seat's clue says how much the rivals know.
                let open_clues =
                    |holder: usize| f64::from(round.fits.of(holder).count_ones()).sqrt() - 1.0;
                let mut doubts: [f64; TRAITS] = std::array::from_fn(|holder| {
                    if holder < round.dealt.into() { open_clues(holder) } else { 2.0 }
                });
                add(CLUES_LEFT, &[std::mem::take(&mut doubts[usize::from(view.seat)])]);
                let waiting = members(round.undecided).map(|seat| doubts[usize::from(seat)]);
                add(
                    CLUES_LEFT + 1,
                    &[waiting.clone().sum::<f64>() / 2.0, waiting.fold(0.0, f64::max)],
                );
                doubts.sort_by(f64::total_cmp);
                add(CLUES_LEFT + 3, &doubts);
            }
            Some(Choice::Accuse(card)) => {
                round
                    .accused()
                    .for_each(|other| add(KIN + (card ^ other).count_ones() as usize, &[1.0]));
            }
            Some(_) => {}
        }
    }

    /// How many markers of a colour the players hold.
    fn drawn(&self, view: View<'_>, colour: Colour) -> f64 {
        view.position.places().iter().filter(|place| place.colour == colour).count() as f64
    }
}
