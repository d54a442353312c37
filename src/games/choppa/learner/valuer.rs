//! What each choice is worth. Within a turn that comes from exact odds, and between turns from the network.

use super::candidates;
use super::keeps::Keeps;
use super::landing::Needs;
use super::outlook::{Outlook, Recent};
use super::scorer::Model;
use super::threat::ContactValues;
use super::volley::is_worth_trying;
use crate::engine::{Answer, Game, Hand, Luck, Node, step};
use crate::games::choppa::face::{COMMAND, CONTACT, ENGAGE, SALVAGE, STEALTH};
use crate::games::choppa::position::{Moment, Phase, Position};
use crate::games::choppa::{Choice, Decision, Event, Happening};
use crate::policy::first_best;
use crate::solve::net::math::squash;
use crate::solve::{Aim, RewardModel};

/// What a valuer keeps from one decision to the next, for one network and deck. It changes no value.
#[derive(Default)]
pub(super) struct Memory {
    recent: Recent,
    keeps: Keeps,
    contacts: ContactValues,
}

/// A position that play has passed through, and what had been earned by then.
pub(super) type Waypoint = Option<(Position, f32)>;

/// What came of one step of the game. Amounts are in the network's units.
pub(super) struct Passage {
    pub node: Node<Decision>,
    pub earned: f32,
    /// At a Checkpoint with its stores collected, and at the start of a turn before its triggers.
    pub arrived: Waypoint,
    pub began: Waypoint,
}

pub(super) struct Valuer<'a> {
    pub outlook: Outlook<'a>,
    pub keeps: &'a mut Keeps,
    contacts: &'a mut ContactValues,
}

impl<'a> Valuer<'a> {
    pub fn new(model: Model<'a>, memory: &'a mut Memory, turns: u32) -> Self {
        let Memory { recent, keeps, contacts } = memory;
        Self {
            outlook: Outlook {
                model,
                recent,
                turns,
                rewards: RewardModel::new(model.game, model.aim),
            },
            keeps,
            contacts,
        }
    }

    pub fn step(
        &mut self,
        p: &mut Position,
        turns: &mut u32,
        answer: Option<Answer<Choice>>,
    ) -> Passage {
        let (mut earned, mut arrived, mut began, outlook) = (0.0, None, None, &mut self.outlook);
        let node = step(outlook.model.game, p, turns, answer, |p, Event(happening)| {
            earned += outlook.earned(p, happening);
            match happening {
                Happening::ReachedCheckpoint => arrived = Some((*p, earned)),
                Happening::TurnBegan => began = Some((p.bare(), earned)),
                _ => {}
            }
        });
        if let Node::Over(outcome) = node {
            earned += outlook.rewards.at_end(p, outcome) as f32 / outlook.model.unit;
        }
        Passage { node, earned, arrived, began }
    }

    /// Lists the choices that can be best with their values, and gives the place of the best.
    /// A choice that stands alone may go without a value.
    pub fn choose(
        &mut self,
        p: &Position,
        decision: Decision,
        list: &mut Vec<Choice>,
        values: &mut Vec<f32>,
    ) -> usize {
        let Model { game, aim, .. } = self.outlook.model;
        if decision == Decision::Keep || !matches!(aim, Aim::Total(_)) {
            candidates::list(game, p, decision, list);
        } else {
            game.list_choices(p, decision, list);
        }
        match decision {
            // Of keeps that are worth the same, it takes the fullest.
            Decision::Keep => list.reverse(),
            _ => list.retain(|&choice| is_worth_trying(p, choice)),
        }
        if list.len() == 1 && decision != Decision::Keep {
            values.splice(.., [0.0]);
        } else {
            self.appraise(p, list, values);
        }
        first_best(&*values)
    }

    pub fn appraise(&mut self, p: &Position, choices: &[Choice], values: &mut Vec<f32>) {
        values.clear();
        if p.phase != Phase::Keep {
            return values.extend(choices.iter().map(|&choice| self.after(p, choice)));
        }
        let kept =
            |choice: &Choice| if let Choice::Keep(kept) = *choice { kept } else { Hand::EMPTY };
        let keeps_command =
            choices.iter().all(|choice| kept(choice).count(COMMAND) == p.command_dice());
        self.keeps.survey_turn(&mut self.outlook, p);
        self.keeps.weigh(&self.outlook.model, p, keeps_command);
        values.extend(
            choices.iter().map(|choice| self.keeps.of_keep(&self.outlook.model, p, kept(choice))),
        );
    }

    fn after(&mut self, p: &Position, choice: Choice) -> f32 {
        let mut after = *p;
        match (p.phase, choice) {
            (Phase::Salvage, Choice::Stop) => self.after_finds(p, Hand::EMPTY),
            (Phase::Search, Choice::Stop) => {
                self.best_march(&Position { phase: Phase::March, ..*p })
            }
            (Phase::Search, _) => {
                after.spend_command(1);
                self.best_march(&Position { hand: after.hand + Hand::of(1, SALVAGE), ..after })
            }
            (Phase::March, _) => self.march(p, choice),
            (Phase::Ammo, Choice::Ammo(spent)) => self.fire(p, spent),
            (Phase::Press, Choice::Stop) => self.fire(&Position { phase: Phase::Injury, ..*p }, 0),
            _ => {
                let passage = self.step(
                    &mut after,
                    &mut self.outlook.turns.clone(),
                    Some(Answer::Choice(choice)),
                );
                if !after.is_rerolling || after.phase == Phase::FireAgain {
                    return self.worth(&passage, &after);
                }
                // A reroll is worth the mean of what it would leave if the dice then stood.
                self.by_face(&after, Luck::Die).iter().sum::<f32>() / 6.0
            }
        }
    }

    /// All ways to a Checkpoint or to a turn are valued there, so that they are on the same footing.
    pub fn worth(&mut self, passage: &Passage, p: &Position) -> f32 {
        match (passage.node, passage.arrived.or(passage.began)) {
            (Node::Over(_), _) => passage.earned,
            (_, Some((waypoint, earned))) => earned + self.value(&waypoint),
            _ => passage.earned + self.value(p),
        }
    }

    /// What `luck` leaves, if no die of it is rerolled.
    pub fn standing(&mut self, p: &Position, luck: Luck) -> f32 {
        let (mut stood, mut turns) = (*p, self.outlook.turns);
        let mut passage = self.step(&mut stood, &mut turns, Some(Answer::Luck(luck)));
        if matches!(passage.node, Node::Decision(..)) && stood.has_dice_pending() {
            passage = self.step(&mut stood, &mut turns, Some(Answer::Choice(Choice::Stop)));
        }
        self.worth(&passage, &stood)
    }

    /// [`Valuer::standing`] for each face. Faces that read the same are valued once.
    pub fn by_face(&mut self, p: &Position, luck: impl Fn(u8) -> Luck) -> [f32; 6] {
        let (zone, mut last) = (self.outlook.model.game.zone(p), 0.0);
        let is_as_before = |face: u8| match p.phase {
            _ if face == 1 => false,
            Phase::Salvage => zone.salvage.get(face) == zone.salvage.get(face - 1),
            Phase::Contact => {
                p.special.contact == 0 && zone.contacts.get(face) == zone.contacts.get(face - 1)
            }
            _ => false,
        };
        [1, 2, 3, 4, 5, 6].map(|face| {
            last = match p.phase {
                _ if is_as_before(face) => last,
                Phase::Salvage => self.after_finds(p, Hand::of(1, face)),
                _ => self.standing(p, luck(face)),
            };
            last
        })
    }

    /// Once the salvage dice that lie there, and these, have been applied.
    fn after_finds(&mut self, p: &Position, more: Hand) -> f32 {
        let mut found =
            Position { phase: Phase::Search, hand: p.hand.without(SALVAGE), ..p.bare() };
        for face in (p.open_dice + p.settled_dice + more).highest_first() {
            self.outlook.model.game.collect_find(&mut found, face);
            if found.squad.is_wiped_out() {
                return self.outlook.wiped_out(&found);
            }
        }
        self.best_march(&found)
    }

    fn best_march(&mut self, p: &Position) -> f32 {
        let mut marches = Vec::new();
        self.outlook.model.game.list_choices(p, Decision::March, &mut marches);
        marches.into_iter().map(|march| self.march(p, march)).fold(f32::MIN, f32::max)
    }

    /// Before the search is over, the Command dice that are left may salvage too.
    fn march(&mut self, p: &Position, choice: Choice) -> f32 {
        let (Choice::March(path, command), mut there) = (choice, *p) else {
            unreachable!("these are marches")
        };
        self.outlook.model.game.make_march(&mut there, path, command);
        let salvage = p.phase != Phase::March && there.command_dice() + p.hand.count(SALVAGE) > 0;
        let needs = Needs { contact: p.hand.count(CONTACT) > 0, salvage, healing: true };
        self.hand_at(&there, if there.spaces_to_go() == 0 { &there } else { p }, needs)
    }

    fn hand_at(&mut self, p: &Position, anchor: &Position, needs: Needs) -> f32 {
        let (threat, anchor) = (self.outlook.model.threat(p), self.outlook.anchor(anchor, needs));
        let [contact, stealth, engage, salvage] =
            [CONTACT, STEALTH, ENGAGE, SALVAGE].map(|face| p.hand.count(face));
        let row = usize::from(contact.div_ceil(threat.unit));
        let landing = self.outlook.land(p, &anchor, row..=row, self.contacts);
        let with = |added: u8| {
            let command = p.command_dice() - added;
            let slot = threat.grounds[p.terrain as usize]
                .slot([contact, stealth, engage, command], threat.unit);
            landing.salvage((salvage + added).into())
                + if contact > 0 { self.contacts.of(slot) } else { landing.quiet(command) }
        };
        (0..=if needs.salvage { p.command_dice() } else { 0 }).map(with).fold(f32::MIN, f32::max)
    }

    fn fire(&mut self, p: &Position, spent: u8) -> f32 {
        let aftermath = self.outlook.aftermath(p);
        self.outlook.volley(p, &aftermath, spent).mean
    }

    /// What is still to be earned, in a game that goes on. The position is not in the middle of a roll or a march.
    pub fn value(&mut self, p: &Position) -> f32 {
        let aim = self.outlook.model.aim;
        match p.phase {
            Phase::Contact => {
                self.hand_at(p, p, Needs { contact: true, salvage: false, healing: false })
            }
            Phase::Avoid => self.after(p, Choice::Avoid).max(self.after(p, Choice::Fight)),
            Phase::Ammo => {
                let amounts = (0..=p.ammo).filter(|&spent| is_worth_trying(p, Choice::Ammo(spent)));
                amounts.map(|spent| self.fire(p, spent)).fold(f32::MIN, f32::max)
            }
            phase if phase.is_of_contact() => self.fire(p, 0),
            Phase::Trigger if matches!(p.special.moment, Moment::Avoid | Moment::Kill) => {
                let shift = self.outlook.triggered(&p.bare(), p.special.moment);
                squash(aim, self.outlook.at_rest(p, p.command_dice()) + shift)
            }
            _ => squash(aim, self.outlook.score(p)),
        }
    }
}
