//! What the network makes of each choice.

use std::sync::Arc;

use super::features::Layout;
use super::network::Network;
use crate::engine::{Answer, Game, Hand, Luck, Node, Point};
use crate::games::choppa::face::{COMMAND, CONTACT};
use crate::games::choppa::position::{Phase, Position};
use crate::games::choppa::{Choice, Choppa, Decision};
use crate::policy::{Oracle, first_best};
use crate::solve::{Aim, Judge};

pub(super) struct Valuer<'a> {
    pub aim: Aim,
    pub layout: &'a Layout,
    network: &'a Network,
    /// The network counts totals in these, which keeps its outputs near 1.
    pub unit: f32,
}

impl<'a> Valuer<'a> {
    /// `own` is the game that the network is for.
    pub fn new(own: &Choppa, aim: Aim, layout: &'a Layout, network: &'a Network) -> Self {
        let unit = if let Aim::Total(metric) = aim { own.typical_total(metric) } else { 1.0 };
        Self { aim, layout, network, unit }
    }

    /// The choices that can be best. A Command die can do the work of any other but a 1, and only
    /// a score is ever helped by more enemies, so otherwise none is rerolled.
    pub fn list_candidates(
        &self,
        game: &Choppa,
        p: &Position,
        decision: Decision,
        list: &mut Vec<Choice>,
    ) {
        if decision != Decision::Keep || matches!(self.aim, Aim::Total(_)) {
            return game.list_choices(p, decision, list);
        }
        list.clear();
        list.push(Choice::Keep(Hand::of(p.command_dice(), COMMAND)));
        for face in p.hand.without(CONTACT).without(COMMAND).faces() {
            let known = list.len();
            for index in 0..known * usize::from(p.hand.count(face)) {
                let Choice::Keep(fewer) = list[index] else { unreachable!("these are all keeps") };
                list.push(Choice::Keep(fewer + Hand::of(1, face)));
            }
        }
    }

    pub fn appraise(
        &self,
        judge: &mut Judge<Choppa>,
        p: &Position,
        choices: &[Choice],
        values: &mut Vec<f32>,
    ) {
        values.clear();
        let game = judge.game;
        if p.phase != Phase::Keep {
            return values.extend(choices.iter().map(|&choice| self.after(judge, p, choice)));
        }
        let ones = Hand::of(p.hand.count(CONTACT), CONTACT);
        self.network.values(
            &self.layout.setting(game, p),
            choices.len(),
            #[inline(always)]
            |index, own| {
                let Choice::Keep(kept) = choices[index] else {
                    unreachable!("these are all keeps")
                };
                self.layout.add_keep(own, game, p, kept + ones, p.rerolls_left - 1);
            },
            values,
        );
    }

    fn after(&self, judge: &mut Judge<Choppa>, p: &Position, choice: Choice) -> f32 {
        let mut after = *p;
        let (node, earned) = judge.step(&mut after, &mut 0, Some(Answer::Choice(choice)));
        if !has_dice_pending(&after) {
            return earned as f32 / self.unit + self.value(judge.game, &after, node);
        }
        // The network is not shown a batch's dice, so a reroll is worth the mean of what it would
        // leave if the dice then stood.
        let standing = |face| {
            let mut stood = after;
            let (mut node, mut earned) =
                judge.step(&mut stood, &mut 0, Some(Answer::Luck(Luck::Die(face))));
            if has_dice_pending(&stood) {
                (node, earned) = judge.step(&mut stood, &mut 0, Some(Answer::Choice(Choice::Stop)));
            }
            earned as f32 / self.unit + self.value(judge.game, &stood, node)
        };
        (1..=6).map(standing).sum::<f32>() / 6.0
    }

    /// What is still to be earned.
    pub fn value(&self, game: &Choppa, p: &Position, node: Node<Decision>) -> f32 {
        if let Node::Over(_) = node { 0.0 } else { self.network.value(&self.layout.of(game, p)) }
    }
}

/// Whether dice that have been rolled on a table have yet to be applied.
pub(super) fn has_dice_pending(p: &Position) -> bool {
    !matches!(p.phase, Phase::Press | Phase::FireAgain)
        && (p.is_rerolling || !p.open_dice.is_empty())
}

pub(super) struct Learned {
    pub own: Arc<Choppa>,
    pub aim: Aim,
    pub layout: Layout,
    pub network: Network,
}

impl Learned {
    fn values(&self, game: &Choppa, p: &Position, choices: &[Choice]) -> Vec<f32> {
        let mut values = Vec::with_capacity(choices.len());
        self.valuer().appraise(&mut Judge::new(game, self.aim), p, choices, &mut values);
        values
    }

    fn valuer(&self) -> Valuer<'_> {
        Valuer::new(&self.own, self.aim, &self.layout, &self.network)
    }
}

impl Oracle<Choppa> for Learned {
    fn suits(&self, game: &Choppa) -> bool {
        self.own.check_same_ground(game).is_ok()
    }

    /// A choice that cannot be best was never practised. It is given no more than the same keep
    /// with its Command dice.
    fn appraise(&self, game: &Choppa, at: &Point<Choppa>, choices: &[Choice]) -> Option<Vec<f64>> {
        let with_command = |&choice: &Choice| match choice {
            Choice::Keep(kept) if !matches!(self.aim, Aim::Total(_)) => {
                Choice::Keep(kept.without(COMMAND) + Hand::of(at.state.command_dice(), COMMAND))
            }
            _ => choice,
        };
        let ceilings =
            self.values(game, &at.state, &choices.iter().map(with_command).collect::<Vec<_>>());
        let values = self.values(game, &at.state, choices).into_iter().zip(ceilings);
        Some(
            values
                .map(|(value, ceiling)| f64::from(value.min(ceiling) * self.valuer().unit))
                .collect(),
        )
    }

    fn choose(&self, game: &Choppa, at: &Point<Choppa>, list: &mut Vec<Choice>) -> Option<Choice> {
        self.valuer().list_candidates(game, &at.state, at.decision, list);
        Some(list[first_best(self.values(game, &at.state, list))])
    }
}
