//! Victory levels and the advanced score.

use super::position::Position;
use super::rules::{FAILURE, Scoring};
use super::{Choppa, Event, Happening, lanes};
use crate::data::inert;
use crate::engine::{Dice, Outcome};
use crate::run::{LaneKernel, Measured, Measures, Scorecard};
use crate::solve::Aim;

const SURVIVORS: usize = 0;
const SCORE: usize = 1;
const ZONES_CLEARED: usize = 2;

impl Measured for Choppa {
    const LANES: Option<LaneKernel<Self>> = Some(lanes::KERNEL);

    fn measures(&self) -> Measures {
        let levels = self.victory.iter().map(|(name, _)| name.as_str());
        let measures = Measures::new([FAILURE].into_iter().chain(levels))
            .total("survivors", None)
            .total("score", None)
            .total("zones_cleared", None)
            .counters(self.zone_counters());
        Measures { deal: Some("zones"), ..measures }
    }

    #[inline(always)]
    fn count_event(&self, p: &Position, Event(happening): Event, card: &mut Scorecard) {
        self.count_in_zone(p, happening, card);
        match happening {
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
        self.count_deal(p, outcome, dice, card);
    }

    fn write_deal(&self, card: &Scorecard, line: &mut Vec<u8>) {
        for (place, zone) in self.whole_deal(card).enumerate() {
            line.extend((place > 0).then_some(b' '));
            line.extend_from_slice(
                if place == 0 { inert(&zone.id) } else { (&zone.id).into() }.as_bytes(),
            );
        }
    }

    #[inline]
    fn ending(&self, p: &Position, _outcome: Outcome) -> usize {
        self.victory.iter().filter(|&&(_, fewest)| p.squad.size() >= fewest).count()
    }
}

impl Choppa {
    /// For a game whose events were not counted: its points for kills, and its Checkpoints.
    #[inline]
    pub(super) fn count_progress(&self, kill_points: i64, zones_cleared: u8, card: &mut Scorecard) {
        card.add(SCORE, kill_points + i64::from(self.scoring.zone) * i64::from(zones_cleared));
        card.add(ZONES_CLEARED, zones_cleared);
    }

    /// The size of what is played for, within a small factor. Networks count in these.
    pub(super) fn unit_of(&self, aim: Aim) -> f32 {
        let Aim::Total(metric) = aim else { return 1.0 };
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
}
