//! The order in which a solution's values are stored. It depends on nothing but the rules, and
//! stored solutions rely on it, so it must never change.
//!
//! The walk goes depth first from the start of the game. It tries choices in the order of
//! `Game::choices`, and luck in the order of `Chance::outcomes`. A position that begins a turn is
//! put aside, once if a choice leads to it and once if luck does. When nothing else is left, the
//! walk goes on from the last one that was put aside. A position takes its place in the order when
//! all its answers have been tried.

use foldhash::HashSet;

use super::keys::{Keys, Position, state_key};
use crate::engine::{Answer, Cancel, Game, Node, Outcome, Outcomes, Stream, Visit, step};
use crate::input::Result;
use crate::run::Measured;
use crate::solve::objective::Aim;

/// The walk looks this often at whether it has been cancelled.
const POSITIONS_BETWEEN_CHECKS: u32 = 1 << 12;

/// A simplified state that an answer has led to.
struct Arrival<G: Game> {
    state: G::State,
    key: u64,
    node: Node<G::Decision>,
    is_chosen: bool,
}

/// A position whose answers are being tried.
struct Frame<G: Game> {
    state: G::State,
    key: u64,
    /// Where its answers begin in [`Walk::answers`].
    first_answer: usize,
}

struct Walk<'a, G: Game> {
    game: &'a G,
    aim: Aim,
    outcomes: Outcomes,
    keys: Keys,
    frames: Vec<Frame<G>>,
    /// The untried answers of all the frames, with the next one last.
    answers: Vec<Answer<G::Choice>>,
    put_aside: Vec<Arrival<G>>,
    ever_put_aside: HashSet<u64>,
    finished: u32,
}

/// The keys of the positions that a choice leads to, in the order of the walk. It is `None` unless
/// the game has just so many `positions`, and the walk never goes beyond that many.
pub(super) fn chosen_keys<G: Measured>(
    game: &G,
    aim: Aim,
    positions: usize,
) -> Result<Option<Vec<u64>>> {
    let mut walk = Walk {
        game,
        aim,
        outcomes: Outcomes::new(),
        keys: Keys::new(),
        frames: Vec::new(),
        answers: Vec::new(),
        put_aside: Vec::new(),
        ever_put_aside: HashSet::default(),
        finished: 0,
    };
    walk.follow(game.start(), None);
    while walk.keys.count() <= positions && walk.advance()? {}
    if walk.keys.count() != positions {
        return Ok(None);
    }
    let chosen = walk.keys.into_chosen(Cancel::check_thread)?;
    Ok(Some(chosen.into_iter().map(|(key, _)| key).collect()))
}

impl<G: Measured> Walk<'_, G> {
    /// Takes one step, and says whether there was one to take.
    fn advance(&mut self) -> Result<bool> {
        match self.frames.last() {
            Some(frame) if self.answers.len() > frame.first_answer => {
                let (state, answer) = (frame.state, self.answers.pop());
                self.follow(state, answer);
            }
            Some(frame) => {
                self.keys.get_mut(frame.key).expect("a frame's key is known").node = self.finished;
                self.frames.pop();
                self.finished += 1;
                if self.finished.is_multiple_of(POSITIONS_BETWEEN_CHECKS) {
                    Cancel::check_thread()?;
                }
            }
            None => {
                let Some(arrival) = self.put_aside.pop() else { return Ok(false) };
                self.enter(arrival);
            }
        }
        Ok(true)
    }

    fn follow(&mut self, mut state: G::State, answer: Option<Answer<G::Choice>>) {
        let mut turns = 0;
        let node = step(self.game, &mut state, &mut turns, answer, |_, _| {});
        if let Node::Over(_) = node {
            return;
        }
        self.aim.simplify(self.game, &mut state);
        let (key, is_chosen) = (state_key(&state, 0), matches!(answer, Some(Answer::Choice(_))));
        let arrival = Arrival { state, key, node, is_chosen };
        if turns == 0 {
            self.enter(arrival);
        } else if self.ever_put_aside.insert(key ^ u64::from(is_chosen)) {
            self.put_aside.push(arrival);
        }
    }

    fn enter(&mut self, Arrival { state, key, node, is_chosen }: Arrival<G>) {
        if let Some(known) = self.keys.get_mut(key) {
            known.is_chosen |= is_chosen;
            return;
        }
        self.keys.add(key, Position { node: 0, is_chosen });
        let first_answer = self.answers.len();
        match node {
            Node::Chance(chance) => {
                let outcomes = self.outcomes.of(chance);
                self.answers.extend(outcomes.iter().map(|&(luck, _)| Answer::Luck(luck)));
            }
            Node::Decision(seat, decision) => {
                let _ = self.game.choices(self.game.view(&state, seat), decision, |choice| {
                    self.answers.push(Answer::Choice(choice));
                    Visit::Continue(())
                });
            }
            Node::Over(_) => unreachable!("an ending is no position"),
        }
        self.answers[first_answer..].reverse();
        self.frames.push(Frame { state, key, first_answer });
    }
}

/// Plays a game at random, and shows `visit` each state that waits for luck or a choice. It gives
/// the outcome, or `None` as soon as `visit` returns false.
pub(super) fn play_at_random<G: Game>(
    game: &G,
    stream: &mut Stream,
    mut visit: impl FnMut(&G::State) -> bool,
) -> Option<Outcome> {
    let (mut state, mut turns, mut answer, mut list) = (game.start(), 0, None, Vec::new());
    loop {
        answer = Some(match step(game, &mut state, &mut turns, answer, |_, _| {}) {
            Node::Over(outcome) => return Some(outcome),
            _ if !visit(&state) => return None,
            Node::Chance(chance) => Answer::Luck(chance.sample(stream)),
            Node::Decision(seat, decision) => {
                let view = game.view(&state, seat);
                Answer::Choice(game.random_choice(view, decision, stream, &mut list))
            }
        });
    }
}
