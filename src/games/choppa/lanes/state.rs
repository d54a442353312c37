//! Everything that the games in the lanes hold, and what is counted as they go.

use super::position::Positions;
use crate::engine::lanes::{Column, LANES, LaneDice, Mask, Simd};
use crate::games::choppa::counters::TURNS;
use crate::games::choppa::{Cause, Choppa, Decision};
use crate::policy::lanes::{Answers, Decider};

pub(super) struct Lanes<'a, S: Simd> {
    pub game: &'a Choppa,
    pub simd: S,
    pub p: Positions<'a, S>,
    pub dice: LaneDice<S>,
    pub decider: Box<dyn Decider<Choppa, Positions<'a, S>> + 'a>,
    pub turns: [u32; LANES],
    pub records: [Record; LANES],
    /// For each lane in turn, the zone at each place of its deal.
    pub deals: Vec<u8>,
    /// As in a tally, for the games of one call.
    pub counters: Vec<u64>,
}

/// What is noted of one game, apart from its position.
#[derive(Clone, Copy, Default)]
pub(super) struct Record {
    pub number: u64,
    pub kill_points: i64,
    /// How many of its turns have been counted to their zones.
    pub counted_turns: u32,
    pub zones_cleared: u8,
    /// Where the counters of this visit and of the latest contact begin.
    pub visit: u16,
    pub contact: u16,
}

impl<'a, S: Simd> Lanes<'a, S> {
    pub fn new(
        game: &'a Choppa,
        decider: Box<dyn Decider<Choppa, Positions<'a, S>> + 'a>,
        simd: S,
    ) -> Self {
        Self {
            game,
            simd,
            p: Positions::new(game, simd),
            dice: LaneDice::new(simd),
            decider,
            turns: [0; LANES],
            records: [Record::default(); LANES],
            deals: vec![0; LANES * usize::from(game.difficulty.zones)],
            counters: vec![0; game.zone_counters()],
        }
    }

    #[inline(always)]
    pub fn ask(&mut self, lanes: Mask<S>, decision: Decision) -> &Answers<S> {
        self.decider.decide(&self.p, decision, &lanes)
    }

    /// The one number of a decision's answer in these lanes, and 0 in the others.
    #[inline(always)]
    pub fn ask_number(&mut self, lanes: Mask<S>, decision: Decision) -> Column<S> {
        self.ask(lanes, decision)[0].only(lanes)
    }

    /// Adds the turns that have not been counted to the zone that the squad is in.
    #[inline(always)]
    pub fn count_turns(&mut self, lane: usize) {
        let (record, turns) = (&mut self.records[lane], self.turns[lane]);
        self.counters[usize::from(record.visit) + TURNS] += u64::from(turns - record.counted_turns);
        record.counted_turns = turns;
    }

    #[inline(always)]
    pub fn count_lost(&mut self, cause: Cause, members: Column<S>) {
        for lane in members.is_nonzero().lanes() {
            self.count_in_visit(lane, cause as usize, members[lane]);
        }
    }

    #[inline(always)]
    pub fn count_in_visit(&mut self, lane: usize, counter: usize, amount: u8) {
        self.counters[usize::from(self.records[lane].visit) + counter] += u64::from(amount);
    }

    #[inline(always)]
    pub fn count_in_contact(&mut self, lane: usize, counter: usize, amount: u8) {
        self.counters[usize::from(self.records[lane].contact) + counter] += u64::from(amount);
    }
}
