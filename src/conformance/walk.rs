//! Plays a game straight through, then walks it again one request at a time, checking each.

use super::observing::{check_actions, check_observation};
use super::require::require;
use crate::engine::{Answer, Chance, Dice, Game, Luck, Node, Stream, step};
use crate::input::{Error, Result};
use crate::plugin::{Observer, Plugin};
use crate::policy::{Amounts, Player, Vocabulary, Watcher, play_game};
use crate::run::Lineup;

/// Of more choices than this, only an even sample is tried at each decision.
const MAX_CHOICES_TRIED: usize = 8;

/// One chance of a game, and how it came out.
pub(super) struct Draw {
    pub chance: Chance,
    pub luck: Luck,
    pub decisions_before: usize,
}

pub(super) struct Walk<'a, G: Plugin> {
    pub lineup: &'a Lineup<G>,
    pub vocabulary: &'a Vocabulary<G>,
    pub observer: &'a Observer<G>,
}

struct Transcript<G: Game> {
    answers: Vec<Answer<G::Choice>>,
    events: Vec<(G::State, G::Event)>,
}

impl<G: Game> Watcher<G> for Transcript<G> {
    fn event(&mut self, state: &G::State, event: G::Event) {
        self.events.push((*state, event));
    }

    fn choice(&mut self, _: &G::State, _: (usize, G::Decision), choice: G::Choice, _: usize) {
        self.answers.push(Answer::Choice(choice));
    }

    fn luck(&mut self, luck: Luck) {
        self.answers.push(Answer::Luck(luck));
    }
}

impl<G: Plugin> Walk<'_, G> {
    pub fn check_game(&self, seed: u64, index: u64) -> Result<Vec<Draw>> {
        let game = &*self.lineup.game;
        let mut players: Vec<_> = self.lineup.seats.iter().map(|seat| Player::new(seat)).collect();
        let mut played = Transcript { answers: Vec::new(), events: Vec::new() };
        let finish =
            play_game(game, (game.start(), 0), Dice::new(seed, index), &mut players, &mut played)?;

        let (mut state, mut turns, mut events) = (game.start(), 0, Vec::new());
        let (mut draws, mut decisions_before, mut stream) = (Vec::new(), 0, Stream::new(index));
        let mut node =
            step(game, &mut state, &mut turns, None, |&s, event| events.push((s, event)));
        for answer in played.answers {
            self.check_request(&state, turns, node)?;
            match (node, answer) {
                (Node::Chance(chance), Answer::Luck(luck)) => {
                    draws.push(Draw { chance, luck, decisions_before });
                }
                (Node::Decision(seat, decision), Answer::Choice(choice)) => {
                    self.check_decision(&state, (seat, decision), choice, &mut stream)
                        .map_err(|error| error.note(format!("at {decision:?} in {state:?}")))?;
                    decisions_before += 1;
                }
                _ => {
                    return Err(Error::failure(format!(
                        "stepping met {node:?} where play met {answer:?}"
                    )));
                }
            }
            node = step(game, &mut state, &mut turns, Some(answer), |&s, event| {
                events.push((s, event))
            });
        }
        let same_end =
            (node, state, turns) == (Node::Over(finish.outcome), finish.state, finish.turns);
        require(same_end && events == played.events, || {
            "stepping and playing gave different games".into()
        })?;
        self.check_state(&state)?;
        Ok(draws)
    }

    fn check_state(&self, state: &G::State) -> Result<()> {
        self.lineup.game.check(state).map_err(|fault| Error::failure(format!("{fault}: {state:?}")))
    }

    /// Asking again, with no answer, must change nothing.
    fn check_request(&self, state: &G::State, turns: u32, node: Node<G::Decision>) -> Result<()> {
        self.check_state(state)?;
        let (mut again, mut turns_again, mut events) = (*state, turns, 0);
        let asked =
            step(&*self.lineup.game, &mut again, &mut turns_again, None, |_, _| events += 1);
        require((asked, again, turns_again, events) == (node, *state, turns, 0), || {
            format!("resuming at {node:?} repeats work that was done before it: {state:?}")
        })
    }

    fn check_decision(
        &self,
        state: &G::State,
        (seat, decision): (usize, G::Decision),
        chosen: G::Choice,
        stream: &mut Stream,
    ) -> Result<()> {
        let game = &*self.lineup.game;
        let (view, mut choices) = (game.view(state, seat), Vec::new());
        game.list_choices(view, decision, &mut choices);
        require(choices.len() >= 2, || "a policy is asked with nothing to choose".into())?;

        let listed = choices[stream.clone().pick(choices.len() as u32) as usize];
        let picked = game.random_choice(view, decision, stream, &mut Vec::new());
        // Of two choices, a coin picks.
        require(picked == listed || (choices.len() == 2 && choices.contains(&picked)), || {
            format!("a random choice is {picked:?}, but by the list {listed:?}")
        })?;

        let kind = &self.vocabulary.decisions[decision.into()];
        let tries = [[0.0; 6], [255.0; 6], [(); 6].map(|()| stream.pick(4).into())];
        let amounts = tries.into_iter().filter(|_| !kind.amounts.is_empty());
        let amounts =
            amounts.map(|all| game.choice_from_amounts(view, decision, Amounts::new(all)));
        let actions = kind.actions.iter().map(|&(_, choice)| choice);
        for choice in actions.chain(amounts).chain([chosen]) {
            let listed = choices.iter().filter(|&&legal| legal == choice).count();
            require(listed == 1, || {
                format!("{choice:?} is {listed} times among the legal choices")
            })?;
        }

        let tried: Vec<G::Choice> =
            choices.iter().copied().step_by(choices.len().div_ceil(MAX_CHOICES_TRIED)).collect();
        for &choice in &tried {
            let mut after = *state;
            step(game, &mut after, &mut 0, Some(Answer::Choice(choice)), |_, _| {});
            self.check_state(&after)?;
        }

        let imagined = game.imagine(view, stream);
        self.check_request(&imagined, 0, Node::Decision(seat, decision))?;
        let mut imagined_choices = Vec::new();
        game.list_choices(game.view(&imagined, seat), decision, &mut imagined_choices);
        require(choices == imagined_choices, || "the choices depend on what is hidden".into())?;
        let is_option =
            |choice: &G::Choice| kind.actions.iter().all(|(_, action)| action != choice);
        let options: Vec<_> = tried.into_iter().filter(is_option).map(Some).collect();
        self.check_variables([state, &imagined], (seat, decision), &options)?;
        check_observation(self.observer, [state, &imagined], (seat, decision))?;
        check_actions(self.observer, decision, &choices)
    }

    fn check_variables(
        &self,
        states: [&G::State; 2],
        (seat, decision): (usize, G::Decision),
        options: &[Option<G::Choice>],
    ) -> Result<()> {
        let game = &*self.lineup.game;
        for variable in self.vocabulary.variables_of(decision) {
            for &option in if variable.is_of_option() { options } else { &[None] } {
                let [real, imagined] =
                    states.map(|s| variable.value(game, game.view(s, seat), option));
                let (name, raw) = (variable.name, (real * variable.divisor).round() as i32);
                let fits =
                    real.is_finite() && variable.range.as_ref().is_none_or(|r| r.contains(&raw));
                require(fits, || format!("`{name}` is {real}, outside its range"))?;
                require(real == imagined, || format!("`{name}` depends on what is hidden"))?;
            }
        }
        Ok(())
    }
}
