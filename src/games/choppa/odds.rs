//! The exact distribution of a turn's final hand, under any way of keeping dice.

use foldhash::{HashMap, HashMapExt};

use super::face::CONTACT;
use super::narration::FACE_NAMES;
use super::position::{Phase, Position};
use super::tables::TurnRules;
use super::{Choice, Choppa, Decision};
use crate::data::Sheet;
use crate::engine::{Chance, Hand, Luck};
use crate::input::{Error, Result};
use crate::plugin::Odds;
use crate::plugin::position_hooks::NamedPolicy;
use crate::report::{TextTable, percent};

/// For each number of dice, the hands of that many with their chances.
struct Spread(Vec<HashMap<Hand, f64>>);

impl Spread {
    fn new(dice: u8) -> Self {
        Self(vec![HashMap::new(); usize::from(dice) + 1])
    }

    fn add(&mut self, hand: Hand, chance: f64) {
        *self.0[usize::from(hand.len())].entry(hand).or_default() += chance;
    }

    /// Rolls the missing dice one at a time. Hands go in a fixed order, so that rounding does too.
    fn filled(mut self, order: &[Vec<Hand>]) -> HashMap<Hand, f64> {
        for (size, hands) in order[..order.len() - 1].iter().enumerate() {
            for &hand in hands {
                if let Some(&chance) = self.0[size].get(&hand) {
                    (1..=6).for_each(|face| self.add(hand + Hand::of(1, face), chance / 6.0));
                }
            }
        }
        self.0.pop().unwrap_or_default()
    }
}

impl Choppa {
    /// From the start of a turn, or from a keep decision.
    pub(super) fn final_hands(
        &self,
        p: &Position,
        policy: &mut NamedPolicy<Self>,
    ) -> Result<Vec<(Hand, f64)>> {
        let TurnRules { dice, rerolls, .. } = self.zone(p).turn;
        if !matches!(p.phase, Phase::NewTurn | Phase::Keep) {
            return Err(Error::refusal(
                "odds are for the start of a turn, or for dice that may still be rerolled",
            ));
        }
        let hand = |(luck, _)| {
            if let Luck::Dice(hand) = luck { hand } else { unreachable!("dice give a hand") }
        };
        let order: Vec<Vec<Hand>> = (0..=dice)
            .map(|size| Chance::Dice(size).outcomes().into_iter().map(hand).collect())
            .collect();
        let (mut kept, mut standing) = (Spread::new(dice), HashMap::<Hand, f64>::new());
        kept.add(p.hand, 1.0);
        let rerolls = if p.phase == Phase::Keep { p.rerolls_left } else { rerolls };
        for rerolls_left in (0..=rerolls).rev() {
            let rolled = std::mem::replace(&mut kept, Spread::new(dice)).filled(&order);
            for (hand, &chance) in
                order[usize::from(dice)].iter().filter_map(|&hand| Some((hand, rolled.get(&hand)?)))
            {
                let free = hand.without(CONTACT);
                let state = Position { phase: Phase::Keep, hand, rerolls_left, ..*p };
                let choices = if rerolls_left == 0 || free.is_empty() {
                    vec![(Choice::Keep(free), 1.0)]
                } else {
                    policy.choices(&state, 0, Decision::Keep)?
                };
                for (choice, share) in choices {
                    match (choice, chance * share) {
                        (Choice::Keep(chosen), chance) if chosen != free => {
                            kept.add(hand - free + chosen, chance)
                        }
                        (_, chance) => *standing.entry(hand).or_default() += chance,
                    }
                }
            }
        }
        Ok(order[usize::from(dice)]
            .iter()
            .filter_map(|&hand| Some((hand, *standing.get(&hand)?)))
            .collect())
    }

    pub(super) fn turn_odds(
        &self,
        p: &Position,
        policies: &mut [NamedPolicy<Self>],
    ) -> Result<Odds> {
        let (mut hands, mut counts, mut text) =
            (Sheet::new("hands"), Sheet::new("odds"), String::new());
        let names = FACE_NAMES.map(str::to_lowercase);
        let mut means = TextTable::new(
            ["policy".into(), ">any contact".into()]
                .into_iter()
                .chain(FACE_NAMES.map(|name| format!(">{name}"))),
        );
        for policy in policies {
            let mut chances = vec![vec![0.0; usize::from(self.zone(p).turn.dice) + 1]; 6];
            for (hand, chance) in self.final_hands(p, policy)? {
                let row = (1..)
                    .zip(&names)
                    .fold(hands.row().cell("policy", policy.name()), |row, (face, name)| {
                        row.cell(name, usize::from(hand.count(face)))
                    });
                row.cell("probability", chance);
                (1..)
                    .zip(&mut chances)
                    .for_each(|(face, chances)| chances[usize::from(hand.count(face))] += chance);
            }
            let at_least =
                |chances: &[f64], count: usize| chances[count..].iter().sum::<f64>().min(1.0);
            let mean = |chances: &Vec<f64>| {
                format!(
                    "{:.3}",
                    (0..)
                        .zip(chances)
                        .map(|(count, chance)| f64::from(count) * chance)
                        .sum::<f64>()
                )
            };
            means.add(
                [policy.name().into(), percent(at_least(&chances[0], 1))]
                    .into_iter()
                    .chain(chances.iter().map(mean)),
            );
            let shown = 1..=usize::from(self.zone(p).turn.dice).min(6);
            let mut table = TextTable::new(
                [String::new()].into_iter().chain(shown.clone().map(|count| format!(">{count}"))),
            );
            for ((name, title), chances) in names.iter().zip(FACE_NAMES).zip(&chances) {
                table.add(
                    [title.into()]
                        .into_iter()
                        .chain(shown.clone().map(|count| percent(at_least(chances, count)))),
                );
                for (count, &chance) in chances.iter().enumerate() {
                    counts
                        .row()
                        .cell("policy", policy.name())
                        .cell("kind", &**name)
                        .cell("dice", count)
                        .cell("probability", chance)
                        .cell("at_least", at_least(chances, count));
                }
            }
            text += &format!("\nThe chance of at least this many: {}\n{table}", policy.name());
        }
        Ok(Odds::new(
            format!("Exact odds of the final hand, and the mean dice of each kind\n{means}{text}"),
            vec![counts, hands],
        ))
    }
}
