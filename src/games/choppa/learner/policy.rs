//! A trained network as a policy, and as it is stored.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::inputs::{COMMON_ROWS, rows_for};
use super::scorer::Model;
use super::survey::Survey;
use super::valuer::{Memory, Valuer};
use crate::games::choppa::{Choice, Choppa};
use crate::input::Result;
use crate::policy::oracle::{Oracle, SeatView};
use crate::solve::net::Network;
use crate::solve::{Aim, OpenContext, Packer, Unpacker};

/// Begins the data of this kind of network. That of a table network begins with a number.
const TAG: &[u8] = b"choppa lookahead 1";

pub(super) fn pack(network: &Network) -> Vec<u8> {
    network.pack(Packer::default().with(TAG)).0
}

/// `None` for the data of a table network.
pub(super) fn unpack(stored: &OpenContext<Choppa>) -> Result<Option<Network>> {
    let mut data = Unpacker(stored.data);
    if data.list::<u8>()? != TAG {
        return Ok(None);
    }
    let network = Network::unpack(&mut data)?;
    let fits = [COMMON_ROWS, rows_for(stored.solved_for)].contains(&network.input_count());
    if fits { Ok(Some(network)) } else { Err(Unpacker::misfit()) }
}

pub(super) struct LookaheadPolicy {
    /// No other has this number.
    id: u64,
    survey: Survey,
    network: Network,
    aim: Aim,
    unit: f32,
}

/// A review plays two policies by turns.
const MEMORIES_KEPT: usize = 2;

/// A policy's number and a difficulty's zones, and what was worked out for them.
type Remembered = ((u64, u8), Box<Memory>);

thread_local! {
    /// The policies that this thread last played, latest first, and room for values.
    static LATEST: RefCell<(Vec<Remembered>, Vec<f32>)> = RefCell::default();
}

impl LookaheadPolicy {
    pub fn open(network: Network, stored: &OpenContext<Choppa>) -> Result<Self> {
        static OPENED: AtomicU64 = AtomicU64::new(1);
        if network.input_count() > COMMON_ROWS {
            stored.solved_for.check_same_ground(stored.played)?;
        }
        let (aim, survey) = (stored.aim, Survey::new(stored.played));
        Ok(Self {
            id: OPENED.fetch_add(1, Relaxed),
            survey,
            network,
            aim,
            unit: stored.solved_for.unit_of(aim),
        })
    }

    fn with_valuer<T>(
        &self,
        at: &SeatView<Choppa>,
        work: impl FnOnce(Valuer, &mut Vec<f32>) -> T,
    ) -> T {
        let Self { survey, network, aim, unit, .. } = self;
        let knows_deck = network.input_count() > COMMON_ROWS;
        let model = Model { game: at.game, survey, network, knows_deck, aim: *aim, unit: *unit };
        // One policy may play several difficulties, whose positions look alike.
        let owner = (self.id, at.game.difficulty.zones);
        LATEST.with_borrow_mut(|(latest, values)| {
            let known = latest.iter().position(|(known, _)| *known == owner);
            let memory =
                known.map_or_else(|| (owner, Box::default()), |known| latest.remove(known));
            latest.insert(0, memory);
            latest.truncate(MEMORIES_KEPT);
            let memory = &mut latest[0].1;
            work(Valuer::new(model, memory, at.turns), values)
        })
    }
}

impl Oracle<Choppa> for LookaheadPolicy {
    fn suits(&self, game: &Choppa) -> bool {
        self.survey.is_of(game)
    }

    /// A choice that would never be played is capped by the value of one that would.
    fn values(&self, at: &SeatView<Choppa>, choices: &[Choice]) -> Option<Vec<f64>> {
        self.with_valuer(at, |mut valuer, values| {
            let mut candidates = Vec::new();
            let best = valuer.choose(at.view, at.decision, &mut candidates, values);
            valuer.appraise(at.view, &candidates[best..=best], values);
            let ceiling = values[0];
            valuer.appraise(at.view, choices, values);
            let capped = |(&choice, &value): (&Choice, &f32)| {
                let value = if choice == candidates[best] { ceiling } else { value.min(ceiling) };
                f64::from(value * self.unit)
            };
            Some(choices.iter().zip(&*values).map(capped).collect())
        })
    }

    fn best_choice(&self, at: &SeatView<Choppa>, list: &mut Vec<Choice>) -> Option<Choice> {
        let best = self.with_valuer(at, |mut valuer, values| {
            valuer.choose(at.view, at.decision, list, values)
        });
        Some(list[best])
    }
}
