//! An environment's game, with a policy in each seat that is not played from outside.

use std::sync::Arc;

use super::single::{AnyEpisode, Environment};
use crate::engine::{Episode, Outcome};
use crate::experiment::request::Play;
use crate::experiment::setup::Entry;
use crate::input::{Error, Result, plural};
use crate::plugin::{Observer, Plugin};
use crate::policy::{Player, PlayerMemory, Strategy};

/// What [`Workspace::environment`](crate::Workspace::environment) is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EnvironmentRequest {
    /// Its policies are the opponents: one for all the other seats, or one for each in order.
    pub play: Play,
    /// The seat that you play, from 0. With `None` you play them all.
    pub seat: Option<usize>,
}

impl EnvironmentRequest {
    /// For the first seat.
    pub fn new(play: Play) -> Self {
        Self { play, seat: Some(0) }
    }
}

struct Seated<G: Plugin> {
    observer: Arc<Observer<G>>,
    /// For each seat that a policy plays.
    opponents: Arc<[Option<Strategy<G>>]>,
    memories: Vec<Option<PlayerMemory<G>>>,
    episode: Episode<G>,
    actions: Vec<u32>,
}

pub(in crate::experiment) fn environment<G: Plugin>(
    entry: &Entry,
    request: &EnvironmentRequest,
) -> Result<Environment> {
    let (EnvironmentRequest { play, seat: own }, mut setup) =
        (request, entry.set_up(&request.play)?);
    let game = setup.game(play)?.typed::<G>();
    let seats = game.seats();
    if let Some(seat) = own.filter(|&seat| seat >= seats) {
        return Err(Error::refusal(format!(
            "there is no seat {seat}: this game has {}, counted from 0",
            plural(seats as u64, "seat")
        )));
    }
    let others = own.map_or(0, |_| seats - 1);
    let specs = setup.policies(play, &[setup.default_policy()])?;
    let specs: Vec<_> = specs.iter().flat_map(|spec| setup.policies.seats_of(spec)).collect();
    if !play.policies.is_empty() && (others == 0 || ![1, others].contains(&specs.len())) {
        let (named, others) =
            (plural(specs.len() as u64, "opponent"), plural(others as u64, "other seat"));
        return Err(Error::refusal(format!("this names {named} for {others}")));
    }
    let mut specs = specs.iter().cycle();
    let mut opponent = |seat: usize| {
        let spec = own.filter(|&own| own != seat).and_then(|_| specs.next());
        spec.map(|spec| {
            setup.resolver::<G>().strategy(&game, spec).map_err(|error| error.for_flag("-p", spec))
        })
        .transpose()
    };
    let opponents = (0..seats).map(&mut opponent).collect::<Result<_>>()?;
    setup.warn();
    let (observer, episode) = (Observer::new(&game), Episode::new(game, play.seed, 0));
    let spaces = observer.spaces.clone();
    if spaces.actions.is_empty() {
        return Err(Error::refusal("this game has no decisions"));
    }
    let seated = Seated { observer, opponents, memories: Vec::new(), episode, actions: Vec::new() };
    Environment::new(Box::new(seated), spaces, *own, play.seed)
}

impl<G: Plugin> Seated<G> {
    fn play_opponents(&mut self) -> Result<()> {
        self.actions.clear();
        while let Some((seat, decision)) = self.episode.seat().zip(self.episode.decision()) {
            let Some((strategy, memory)) =
                self.opponents[seat].as_ref().zip(self.memories[seat].as_mut())
            else {
                self.observer.number(decision, self.episode.choices(), &mut self.actions);
                break;
            };
            let at = self.episode.point().expect("a seat is to choose");
            let choice = Player::new(strategy).choose_in(memory, &self.observer.game, &at)?;
            self.episode.advance(choice, &mut |_, _| {})?;
        }
        self.episode.mistake().cloned().map_or(Ok(()), Err)
    }
}

impl<G: Plugin> AnyEpisode for Seated<G> {
    fn copy(&self) -> Box<dyn AnyEpisode> {
        Box::new(Self {
            observer: self.observer.clone(),
            opponents: self.opponents.clone(),
            memories: self.memories.clone(),
            episode: self.episode.clone(),
            actions: self.actions.clone(),
        })
    }

    fn begin(&mut self, seed: u64, game_index: u64) -> Result<()> {
        self.episode = Episode::new(self.observer.game.clone(), seed, game_index);
        let memory = |(seat, opponent): (usize, &Option<Strategy<G>>)| {
            Some(PlayerMemory::new(opponent.as_ref()?, self.episode.dice().stream_for_seat(seat)))
        };
        self.memories = self.opponents.iter().enumerate().map(memory).collect();
        self.play_opponents()
    }

    fn waiting(&self) -> Result<usize, Outcome> {
        self.episode.seat().ok_or_else(|| self.episode.outcome().unwrap_or(Outcome::CutOff))
    }

    fn actions(&self) -> &[u32] {
        &self.actions
    }

    fn choose(&mut self, choice: usize) -> Result<()> {
        let advanced = self.episode.advance(self.episode.choices()[choice], &mut |_, _| {});
        self.play_opponents().and(advanced)
    }

    fn observe(&self, seat: usize, out: &mut [f32]) {
        let decision = self.episode.decision().filter(|_| self.episode.seat() == Some(seat));
        self.observer.observe(self.episode.state(), (seat, self.episode.turns()), decision, out);
    }

    fn text(&self) -> String {
        let (game, state, turns) =
            (&self.observer.game, self.episode.state(), self.episode.turns());
        match (self.episode.point(), self.episode.outcome()) {
            (Some(at), _) => {
                let kind = &self.observer.vocabulary.decisions[at.decision.into()];
                format!(
                    "{}\nTo decide: {}. {}.",
                    game.tell_position(state, at.seat).trim_end(),
                    kind.name,
                    kind.about
                )
            }
            (_, None | Some(Outcome::CutOff)) => {
                format!("The game was cut off after {}.", plural(turns, G::TURN))
            }
            (_, Some(outcome)) => {
                let level = game.measures().endings[game.ending(state, outcome)].replace('_', " ");
                format!("The game ended after {}: {level}.", plural(turns, G::TURN))
            }
        }
    }
}
