//! A short look-ahead for choices that win or lose for certain, however the dice fall.

use foldhash::{HashSet, HashSetExt};

use crate::engine::{Answer, Chance, Game, Node, Outcomes, Stream, Visit, WHOLE_WIN, step};
use crate::stats::binomial;

/// The steps that the proof of one choice may take.
const MAX_STEPS: u64 = 20_000;

/// The most rolls and choices in one line of play.
const MAX_LINE: u32 = 32;

/// Enough for a rival to roll twice, pick a piece and move it.
const LOSS_DEPTH: u32 = 4;

/// With hidden information, a result must hold in this many sampled states.
const WORLDS: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    Win,
    Loss,
}

/// How much further a line of play is followed.
#[derive(Clone, Copy)]
struct Horizon {
    /// Each roll and each choice lowers this by one. At 0, rolls are still followed, but choices
    /// are not.
    depth: u32,
    line: u32,
}

pub(crate) struct Prover<'a, 'v, G: Game> {
    game: &'a G,
    outcomes: &'a Outcomes,
    view: G::View<'v>,
    seat: usize,
    turns: u32,
    stream: Stream,
    goal: Goal,
    steps_left: u64,
    /// At depth 1 choices cost no steps, so that none is missed however many there are.
    are_choices_free: bool,
    proven: HashSet<(G::State, u32)>,
}

/// How many ways a chance can come out.
pub(crate) fn outcome_count(chance: Chance) -> f64 {
    match chance {
        Chance::Die => 6.0,
        Chance::Dice(count) => binomial(u32::from(count) + 5, 5_u8),
        Chance::Pick(among) => among.into(),
        Chance::Happens(_) => 2.0,
    }
}

impl<'a, 'v, G: Game> Prover<'a, 'v, G> {
    /// For the decision that `seat` has in `view`, after `turns` turns have begun.
    pub fn new(
        game: &'a G,
        outcomes: &'a Outcomes,
        view: G::View<'v>,
        (seat, turns): (usize, u32),
        stream: Stream,
    ) -> Self {
        Self {
            game,
            outcomes,
            view,
            seat,
            turns,
            stream,
            goal: Goal::Win,
            steps_left: 0,
            are_choices_free: false,
            proven: HashSet::new(),
        }
    }

    /// The first of the choices that win soonest. A win by this choice and the seat's next is
    /// always found, and a later one if it can be proven in `steps`.
    pub fn winning_choice(&mut self, choices: &[G::Choice], steps: u64) -> Option<G::Choice> {
        for depth in [0, 1] {
            if let Some(&choice) = choices.iter().find(|&&choice| self.wins(choice, depth)) {
                return Some(choice);
            }
        }
        self.steps_left = steps;
        for depth in 2..MAX_LINE {
            if self.steps_left == 0 {
                break;
            }
            let found = choices.iter().find(|&&choice| self.proves(Goal::Win, choice, depth));
            if found.is_some() {
                return found.copied();
            }
        }
        None
    }

    /// Whether the seat is sure to win alone, within `depth` more choices.
    pub fn wins(&mut self, choice: G::Choice, depth: u32) -> bool {
        self.steps_left = MAX_STEPS;
        self.proves(Goal::Win, choice, depth)
    }

    /// Whether the rivals can then force the seat to lose, whatever it does and however the dice
    /// fall.
    pub fn loses(&mut self, choice: G::Choice) -> bool {
        [1, LOSS_DEPTH].into_iter().any(|depth| {
            self.steps_left = MAX_STEPS;
            self.proves(Goal::Loss, choice, depth)
        })
    }

    fn proves(&mut self, goal: Goal, choice: G::Choice, depth: u32) -> bool {
        (self.goal, self.are_choices_free) = (goal, depth <= 1);
        self.proven.clear();
        (0..if G::HAS_SECRETS { WORLDS } else { 1 }).all(|_| {
            let world = self.game.imagine(self.view, &mut self.stream);
            self.holds(
                (world, self.turns),
                Answer::Choice(choice),
                Horizon { depth, line: MAX_LINE },
            )
        })
    }

    /// Whether the goal is certain after `answer`.
    fn holds(
        &mut self,
        (mut state, mut turns): (G::State, u32),
        answer: Answer<G::Choice>,
        horizon: Horizon,
    ) -> bool {
        if !(self.are_choices_free && matches!(answer, Answer::Choice(_))) {
            let Some(left) = self.steps_left.checked_sub(1) else { return false };
            self.steps_left = left;
        }
        let (game, seat) = (self.game, self.seat);
        let node = step(game, &mut state, &mut turns, Some(answer), |_, _| {});
        let next = Horizon { depth: horizon.depth.saturating_sub(1), line: horizon.line - 1 };
        let at = (state, turns);
        let is_certain = match node {
            Node::Over(outcome) if self.goal == Goal::Win => {
                return outcome.wins(seat) == WHOLE_WIN;
            }
            Node::Over(outcome) => return outcome.worth(seat, game.seats()) == 0,
            _ if next.line == 0 => false,
            _ if self.proven.contains(&at) => return true,
            Node::Chance(chance) => {
                let outcomes = self.outcomes;
                outcome_count(chance) <= self.steps_left as f64
                    && outcomes.of(chance).iter().all(|&(luck, probability)| {
                        probability == 0.0 || self.holds(at, Answer::Luck(luck), next)
                    })
            }
            Node::Decision(..) if horizon.depth == 0 => false,
            Node::Decision(chooser, decision) => {
                // With hidden information, a player cannot know which choice suits this sampled
                // state, so every choice must reach the goal.
                let needs_one = !G::HAS_SECRETS && (chooser == seat) == (self.goal == Goal::Win);
                let stopped =
                    game.choices(game.view(&state, chooser), decision, |choice| {
                        match self.holds(at, Answer::Choice(choice), next) == needs_one {
                            true => Visit::Break(()),
                            false => Visit::Continue(()),
                        }
                    });
                stopped.is_break() == needs_one
            }
        };
        if is_certain {
            self.proven.insert(at);
        }
        is_certain
    }
}
