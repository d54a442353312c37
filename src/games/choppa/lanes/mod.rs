//! The rules again, for many games in step. The files and functions have the names of those one
//! folder up, which are the definition; tests hold the two to the same games.
//!
//! Every lane plays one turn in each pass, and a lane whose game has ended takes the next game.
//! A step is done in all lanes at once, and a mask says in which of them it counts.

mod checkpoint;
mod contact;
mod firing;
mod position;
mod rerolls;
mod results;
mod state;
mod tables;
#[cfg(test)]
mod tests;
mod turn;

use std::ops::Range;

use super::Choppa;
use super::position::{Moment, Phase};
use crate::engine::lanes::{Column, LANES, LaneDice, Mask, Simd, WithSimd};
use crate::engine::{Cancel, Outcome};
use crate::input::Result;
use crate::policy::lanes::FileDecider;
use crate::policy::{Finish, Strategy};
use crate::run::{Bookkeeper, LaneKernel, LanePlayer};
use position::Positions;
use state::{Lanes, Record};

pub(super) const KERNEL: LaneKernel<Choppa> = LaneKernel {
    obstacle: tables::obstacle,
    open: |game, strategy, instructions| instructions.dispatch(Opening { game, strategy }),
};

struct Opening<'a> {
    game: &'a Choppa,
    strategy: &'a Strategy<Choppa>,
}

impl<'a> WithSimd for Opening<'a> {
    type Output = Box<dyn LanePlayer<Choppa> + 'a>;

    fn with_simd<S: Simd>(self, simd: S) -> Self::Output {
        let Self { game, strategy } = self;
        Box::new(Lanes {
            game,
            simd,
            p: Positions::new(game, simd),
            dice: LaneDice::new(simd),
            decider: Box::new(FileDecider::new::<Positions<S>>(game, strategy, simd)),
            turns: [0; LANES],
            records: [Record::default(); LANES],
            deals: vec![0; LANES * usize::from(game.difficulty.zones)],
            counters: vec![0; game.zone_counters()],
        })
    }
}

impl<S: Simd> LanePlayer<Choppa> for Lanes<'_, S> {
    fn play(
        &mut self,
        seed: u64,
        mut indices: Range<u64>,
        books: &mut dyn Bookkeeper<Choppa>,
    ) -> Result<()> {
        self.simd.run(
            #[inline(always)]
            || {
                let (mut busy, mut leaving) = (Mask::none(self.simd), Mask::none(self.simd));
                while busy.any() || !indices.is_empty() {
                    Cancel::check_thread()?;
                    let mut new = Mask::none(self.simd);
                    for (lane, index) in (!busy).lanes().zip(&mut indices) {
                        self.begin_game(lane, seed, index);
                        new.set(lane, true);
                    }
                    busy |= new;
                    self.crash(new);
                    self.enter_zone(leaving | new & self.p.is_alive());
                    let cut_off = self.begin_turn(busy & self.p.is_alive());
                    let arrived = self.play_turn(busy & !cut_off);
                    leaving = self.checkpoint(arrived);
                    self.decider.check()?;

                    let over = busy & (cut_off | !self.p.is_alive() | arrived & !leaving);
                    let is_cut_off = cut_off.times(1);
                    for lane in over.lanes() {
                        self.end_game(lane, is_cut_off[lane] > 0, books);
                    }
                    busy &= !over;
                }
                books.card().count_all(&self.counters);
                self.counters.fill(0);
                Ok(())
            },
        )
    }
}

impl<S: Simd> Lanes<'_, S> {
    #[inline(always)]
    fn begin_game(&mut self, lane: usize, seed: u64, index: u64) {
        let (p, start) = (&mut self.p, &self.game.start);
        (p.active[lane], p.wounded[lane]) = (start.squad.active, start.squad.wounded);
        (p.supplies[lane], p.ammo[lane]) = (start.supplies, start.ammo);
        (p.dealt[lane], p.zones_passed[lane], p.zone[lane]) = (0, 0, 0);
        (self.turns[lane], self.records[lane]) = (0, Record { index, ..Record::default() });
        self.dice.begin_game(lane, seed, index);
        self.decider.begin_game(lane, &|| self.dice.of_game(lane).stream_for_seat(0));
    }

    /// Counts a turn in these lanes, and gives those that are cut off instead.
    #[inline(always)]
    fn begin_turn(&mut self, lanes: Mask<S>) -> Mask<S> {
        let (limit, mut has_room) = (self.game.limits.turns, Column::all(self.simd, 0));
        for (lane, turns) in self.turns.iter().enumerate() {
            has_room[lane] = (*turns < limit).into();
        }
        let begins = has_room.only(lanes);
        for (lane, turns) in self.turns.iter_mut().enumerate() {
            *turns += u32::from(begins[lane]);
        }
        self.dice.begin_turn();
        lanes & has_room.is(0)
    }

    /// Gives the lanes in which the Checkpoint resolves.
    #[inline(always)]
    fn play_turn(&mut self, lanes: Mask<S>) -> Mask<S> {
        self.fire_triggers(Moment::Turn, lanes);
        self.roll(lanes & self.p.is_alive());
        self.salvage(lanes & self.p.is_alive());
        let lanes = lanes & self.p.is_alive();
        self.march(lanes);
        self.heal(lanes);
        self.meet_enemy(lanes);
        self.end_turn(lanes & self.p.is_alive())
    }

    #[inline(never)]
    fn end_game(&mut self, lane: usize, is_cut_off: bool, books: &mut dyn Bookkeeper<Choppa>) {
        self.count_turns(lane);
        let (state, record) = (self.p.of_lane(lane, Phase::Over), &self.records[lane]);
        let outcome = if is_cut_off { Outcome::CutOff } else { state.outcome() };
        let places = usize::from(self.game.difficulty.zones);
        Choppa::note_deal(&self.deals[lane * places..][..places], books.card());
        self.game.count_progress(record.kill_points, record.zones_cleared, books.card());
        books.close_game(
            record.index,
            Finish { state, outcome, turns: self.turns[lane], dice: self.dice.of_game(lane) },
        );
    }
}
