//! Victory levels, the advanced score, and what each zone cost.

use std::convert::Infallible;

use super::checkpoint::zone_stage;
use super::position::Position;
use super::rules::{FAILURE, Scoring};
use super::{Cause, Choppa, Event, Happening, Purpose};
use crate::engine::{Dice, Outcome};
use crate::report::{Cell, Sheet};
use crate::run::{Measured, Measures, Scorecard};
use crate::stats::Confidence;

const SURVIVORS: usize = 0;
const SCORE: usize = 1;
const ZONES_CLEARED: usize = 2;

/// Each zone's counters: members lost to each [`Cause`], and then these.
const ENTERED: usize = Cause::Crash as usize + 1;
const WIPED_OUT: usize = ENTERED + 1;
const TURNS: usize = ENTERED + 2;
const DEALT: usize = ENTERED + 3;
const WON_WHEN_DEALT: usize = ENTERED + 4;
const COUNTERS_PER_ZONE: usize = ENTERED + 5;

#[inline]
fn counter(zone: u8, which: usize) -> usize {
    usize::from(zone) * COUNTERS_PER_ZONE + which
}

impl Measured for Choppa {
    fn measures(&self) -> Measures {
        let levels = self.victory.iter().map(|(name, _)| name.as_str());
        Measures::new([FAILURE].into_iter().chain(levels))
            .total("survivors", None)
            .total("score", None)
            .total("zones_cleared", None)
            .counters(self.zones.len() * COUNTERS_PER_ZONE)
    }

    #[inline(always)]
    fn count_event(&self, p: &Position, Event(happening): Event, card: &mut Scorecard) {
        let mut count = |which: usize, amount: u8| card.count(counter(p.zone, which), amount);
        match happening {
            Happening::EnteredZone => count(ENTERED, 1),
            Happening::TurnBegan => count(TURNS, 1),
            Happening::Salvaged { died, .. } => count(Cause::Salvage as usize, died),
            Happening::Lost { cause, members } => count(cause as usize, members),
            Happening::Killed { boss } => {
                card.add(SCORE, if boss { self.scoring.boss_kill } else { self.scoring.kill });
            }
            Happening::ReachedCheckpoint => {
                card.add(SCORE, self.scoring.zone);
                card.add(ZONES_CLEARED, 1);
            }
            _ => {}
        }
    }

    #[inline]
    fn count_end(&self, p: &Position, outcome: Outcome, dice: &mut Dice, card: &mut Scorecard) {
        let won = matches!(outcome, Outcome::Won(_));
        card.add(SURVIVORS, if won { p.squad.size() } else { 0 });
        card.add(SCORE, self.points_held(p));
        card.count(counter(p.zone, WIPED_OUT), outcome == Outcome::Lost && p.dealt != 0);
        let mut zones = self.whole_deal(p, dice);
        while zones != 0 {
            let zone = zones.trailing_zeros() as u8;
            card.count(counter(zone, DEALT), 1_u8);
            card.count(counter(zone, WON_WHEN_DEALT), won);
            zones &= zones - 1;
        }
    }

    #[inline]
    fn ending(&self, p: &Position, _outcome: Outcome) -> usize {
        self.victory.iter().filter(|&&(_, fewest)| p.squad.size() >= fewest).count()
    }
}

impl Choppa {
    /// The size of one of the totals, within a small factor.
    pub(super) fn typical_total(&self, metric: usize) -> f32 {
        let Scoring { active, wounded, zone, kill, boss_kill, supplies, ammo } = self.scoring;
        let (members, zones) = (i32::from(self.limits.squad), self.zones.len().min(4) as i32);
        let most = |a: i32, b: i32| a.abs().max(b.abs());
        let score = members * most(active, wounded) / 3
            + zones * (zone.abs() + most(kill, boss_kill)) / 2
            + most(supplies, ammo);
        [members / 3, score, zones / 2][metric].max(1) as f32
    }

    fn points_held(&self, p: &Position) -> i32 {
        let points = &self.scoring;
        points.active * i32::from(p.squad.active)
            + points.wounded * i32::from(p.squad.wounded)
            + points.supplies * i32::from(p.supplies)
            + points.ammo * i32::from(p.ammo)
    }

    /// Every zone of the game, with those that it ended too soon to turn up. Counting only the
    /// zones that were reached would credit late zones with the wins of squads that got that far.
    #[inline]
    fn whole_deal(&self, p: &Position, dice: &mut Dice) -> u128 {
        let turned_up = if p.dealt == 0 { 0 } else { p.zones_passed + 1 };
        (turned_up..self.difficulty.zones).fold(p.dealt, |dealt, place| {
            dice.begin_stage(zone_stage(place));
            dice.begin_phase(Purpose::Deal as u32);
            let pick = |among| Ok::<_, Infallible>(dice.stream().pick(among));
            let Ok(zone) = self.next_zone(dealt, place, pick);
            dealt | 1 << zone
        })
    }

    pub(super) fn zone_stats(&self, counters: &[u64]) -> Sheet {
        let mut sheet = Sheet::new("zone_stats");
        for (zone, counts) in self.zones.iter().zip(counters.chunks(COUNTERS_PER_ZONE)) {
            let entered = counts[ENTERED];
            let rate = |count: u64, of: u64| Confidence::single().rate(count as f64, of);
            let lost = |cause: Cause| Cell::from(counts[cause as usize]);
            sheet
                .row()
                .cell("zone", zone.id.as_str())
                .cell("entered", entered)
                .cell("wiped_out", counts[WIPED_OUT])
                .cell("mean_turns", (entered > 0).then(|| counts[TURNS] as f64 / entered as f64))
                .cell("lost_to_salvage", lost(Cause::Salvage))
                .cell("lost_to_combat", lost(Cause::Combat))
                .cell("lost_to_recovery", lost(Cause::Recovery))
                .cell("lost_to_shortage", lost(Cause::Shortage))
                .cell("lost_to_event", lost(Cause::Event))
                .estimate(["wipe_rate", "wipe_low", "wipe_high"], rate(counts[WIPED_OUT], entered))
                .cell("dealt", counts[DEALT])
                .cell("wins", counts[WON_WHEN_DEALT])
                .estimate(
                    ["win_rate", "win_low", "win_high"],
                    rate(counts[WON_WHEN_DEALT], counts[DEALT]),
                );
        }
        sheet
    }
}
