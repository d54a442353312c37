//! What the network makes of each choice, and of each roll.

use smallvec::SmallVec;

use super::features::{Features, Layout};
use super::model::TableNetwork;
use crate::engine::{Answer, Game, Hand, Luck, Node};
use crate::games::choppa::face::CONTACT;
use crate::games::choppa::learner::candidates;
use crate::games::choppa::position::{Phase, Position};
use crate::games::choppa::{Choice, Choppa, Decision};
use crate::solve::{Aim, RewardModel};

pub(super) struct Valuer<'a> {
    model: &'a TableNetwork,
    reward_model: RewardModel<'a, Choppa>,
    unit: f32,
    /// What the present roll or rerolls have led to. Many faces lead to the same.
    seen: SmallVec<[(Position, f32); 8]>,
}

impl<'a> Valuer<'a> {
    pub fn new(model: &'a TableNetwork, game: &'a Choppa) -> Self {
        Self {
            model,
            reward_model: RewardModel::new(game, model.aim),
            unit: model.own.unit_of(model.aim),
            seen: SmallVec::new(),
        }
    }

    pub fn game(&self) -> &'a Choppa {
        self.reward_model.game
    }

    pub fn layout(&self) -> &'a Layout {
        &self.model.layout
    }

    /// As [`RewardModel::step`], in the network's units.
    pub fn step(
        &mut self,
        p: &mut Position,
        turns: &mut u32,
        answer: Option<Answer<Choice>>,
    ) -> (Node<Decision>, f32) {
        let (node, earned) = self.reward_model.step(p, turns, answer);
        (node, earned as f32 / self.unit)
    }

    fn prunes(&self) -> bool {
        !matches!(self.model.aim, Aim::Total(_))
    }

    /// The choices that can be best.
    pub fn list_candidates(&self, p: &Position, decision: Decision, list: &mut Vec<Choice>) {
        if self.prunes() {
            candidates::list(self.game(), p, decision, list);
        } else {
            self.game().list_choices(p, decision, list);
        }
    }

    /// A candidate that is at least as good as `choice`.
    pub fn improved(&self, p: &Position, choice: Choice) -> Choice {
        if self.prunes() { candidates::improved(self.game(), p, choice) } else { choice }
    }

    pub fn appraise(&mut self, p: &Position, choices: &[Choice], values: &mut Vec<f32>) {
        values.clear();
        if p.phase != Phase::Keep {
            self.seen.clear();
            return values.extend(choices.iter().map(|&choice| self.after(p, choice)));
        }
        let held = |index: usize| {
            let Choice::Keep(kept) = choices[index] else { unreachable!("these are all keeps") };
            held(p, kept)
        };
        self.value_keeps(p, choices.len(), held, p.rerolls_left - 1, values);
    }

    #[inline(always)]
    fn value_keeps(
        &self,
        p: &Position,
        count: usize,
        held: impl Fn(usize) -> Hand,
        rerolls_left: u8,
        values: &mut Vec<f32>,
    ) {
        let (game, layout, mut setting) = (self.game(), self.layout(), Features::default());
        layout.add_setting(&mut setting, game, p);
        self.model.network.values(
            &setting,
            count,
            #[inline(always)]
            |index, own| layout.add_keep(own, game, p, held(index), rerolls_left),
            values,
        );
    }

    fn after(&mut self, p: &Position, choice: Choice) -> f32 {
        let mut after = *p;
        let (node, earned) = self.step(&mut after, &mut 0, Some(Answer::Choice(choice)));
        match node {
            Node::Over(_) => earned,
            // The network is not shown a batch's dice, so a reroll is worth the mean of what it
            // would leave if the dice then stood.
            _ if after.has_dice_pending() => {
                (1..=6).map(|face| self.standing(&after, Luck::Die(face))).sum::<f32>() / 6.0
            }
            _ => earned + self.value(&after),
        }
    }

    /// What `luck` leaves, if no die of it is rerolled.
    fn standing(&mut self, p: &Position, luck: Luck) -> f32 {
        let mut stood = *p;
        let (mut node, mut earned) = self.step(&mut stood, &mut 0, Some(Answer::Luck(luck)));
        if stood.has_dice_pending() {
            (node, earned) = self.step(&mut stood, &mut 0, Some(Answer::Choice(Choice::Stop)));
        }
        if let Node::Over(_) = node {
            return earned;
        }
        if let Some((_, value)) = self.seen.iter().find(|(seen, _)| *seen == stood) {
            return earned + value;
        }
        let value = self.value(&stood);
        self.seen.push((stood, value));
        earned + value
    }

    /// What is still to be earned, in a game that goes on.
    pub fn value(&self, p: &Position) -> f32 {
        let mut features = Features::default();
        self.layout().add_position(&mut features, self.game(), p);
        self.model.network.value(&features)
    }
}

/// The dice that stay on the table after a keep: 1s cannot be rerolled.
#[inline(always)]
fn held(p: &Position, kept: Hand) -> Hand {
    kept + Hand::of(p.hand.count(CONTACT), CONTACT)
}

impl TableNetwork {
    /// What is still to be earned between turns, in units of [`Choppa::unit_of`].
    pub fn value(&self, game: &Choppa, p: &Position) -> f32 {
        // Only the rerolls that are left tell this network the start of a turn from its middle.
        let rerolls_left =
            if p.phase == Phase::Roll { game.zone(p).turn.rerolls } else { p.rerolls_left };
        Valuer::new(self, game).value(&Position { rerolls_left, ..*p })
    }
}
