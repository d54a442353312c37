//! The rules again, for many games in step. The files and functions have the names of those one
//! folder up, which are the definition; tests hold the two to the same games.
//!
//! Every lane plays one turn in each pass, and a lane whose game has ended takes the next game.
//! A step is done in all lanes at once, and a mask says in which of them it counts.

mod checkpoint;
mod contact;
mod firing;
mod habits;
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
use crate::engine::lanes::{Column, Mask, Simd, WithSimd};
use crate::engine::{Cancel, Outcome};
use crate::input::Result;
use crate::policy::lanes::FileDecider;
use crate::policy::{Finish, Strategy};
use crate::run::{Bookkeeper, LaneKernel, LanePlayer};
pub(super) use habits::play_guided;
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
        let decider = FileDecider::new::<Positions<S>>(game, strategy, simd);
        Box::new(Lanes::new(game, Box::new(decider), simd))
    }
}

impl<S: Simd> LanePlayer<Choppa> for Lanes<'_, S> {
    fn play(
        &mut self,
        seed: u64,
        indices: Range<u64>,
        books: &mut dyn Bookkeeper<Choppa>,
    ) -> Result<()> {
        self.play_games(seed, indices, &|index| index, books)
    }
}

impl<S: Simd> Lanes<'_, S> {
    /// Each game is known by its number, and `index_of` that says which dice it gets.
    #[inline(never)]
    fn play_games(
        &mut self,
        seed: u64,
        mut numbers: Range<u64>,
        index_of: &dyn Fn(u64) -> u64,
        books: &mut dyn Bookkeeper<Choppa>,
    ) -> Result<()> {
        self.simd.run(
            #[inline(always)]
            || {
                let (mut busy, mut leaving) = (Mask::none(self.simd), Mask::none(self.simd));
                while busy.any() || !numbers.is_empty() {
                    Cancel::check_thread()?;
                    let mut new = Mask::none(self.simd);
                    for (lane, number) in (!busy).lanes().zip(&mut numbers) {
                        self.dice.begin_game(lane, seed, index_of(number));
                        self.begin_game(lane, number);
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

    #[inline(always)]
    fn begin_game(&mut self, lane: usize, number: u64) {
        let (p, start) = (&mut self.p, &self.game.start);
        (p.active[lane], p.wounded[lane]) = (start.squad.active, start.squad.wounded);
        (p.supplies[lane], p.ammo[lane]) = (start.supplies, start.ammo);
        (p.dealt[lane], p.zones_passed[lane], p.zone[lane]) = (0, 0, 0);
        (self.turns[lane], self.records[lane]) = (0, Record { number, ..Record::default() });
        self.decider.begin_game(lane, number, &|| self.dice.of_game(lane).stream_for_seat(0));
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
        self.p.turns_in_zone += 1;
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
            record.number,
            Finish { state, outcome, turns: self.turns[lane], dice: self.dice.of_game(lane) },
        );
    }
}
