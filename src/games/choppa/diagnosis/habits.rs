//! What a policy would gain from a habit in one zone: standing still to salvage, or always taking
//! one path. Each game of a sample that reaches the zone is played again with the habit.

use crate::engine::{Hand, Outcome};
use crate::games::choppa::face::{COMMAND, MARCH, SALVAGE};
use crate::games::choppa::position::{NO_FORK, Position};
use crate::games::choppa::{Choice, Choppa, Decision, Event, Happening};
use crate::input::Result;
use crate::policy::Watcher;
use crate::run::{Lineup, Sample};
use crate::stats::{Confidence, Estimate};

pub(super) const TURNS_OF_FARMING: u8 = 3;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Habit {
    /// For its first turns in the zone the squad keeps only Salvage and Command dice, and
    /// searches with the Command dice.
    Farm,
    Path(u8),
}

pub(super) struct Trial {
    pub zone: u8,
    pub habit: Habit,
    /// Games that reached the zone.
    pub games: u64,
    /// Those in which the policy took this path of its own accord.
    pub taken: u64,
    /// To the win rate of those games. The intervals of a row hold together.
    pub gain: Option<Estimate>,
}

/// Notes the zones that are reached and the paths that are taken, and keeps to any habit.
struct Guide<'a> {
    game: &'a Choppa,
    habit: Option<(u8, Habit)>,
    turns_in_zone: u8,
    visits: Vec<(u8, Option<u8>)>,
}

impl Watcher<Choppa> for Guide<'_> {
    const REVISES: bool = true;

    fn revise(
        &mut self,
        p: &Position,
        (_, decision): (usize, Decision),
        proposed: Choice,
    ) -> Choice {
        match self.habit.filter(|&(zone, _)| zone == p.zone) {
            Some((_, Habit::Farm)) if self.turns_in_zone <= TURNS_OF_FARMING => match decision {
                Decision::Keep => Choice::Keep(
                    Hand::of(p.hand.count(SALVAGE), SALVAGE) + Hand::of(p.command_dice(), COMMAND),
                ),
                Decision::Search => Choice::AddDie,
                _ => proposed,
            },
            Some((_, Habit::Path(path))) => self.onto_path(p, path, proposed),
            _ => proposed,
        }
    }

    fn event(&mut self, p: &Position, Event(happening): Event) {
        match (happening, self.visits.last_mut()) {
            (Happening::EnteredZone, _) => {
                self.turns_in_zone = 0;
                self.visits.push((p.zone, None));
            }
            (Happening::TurnBegan, _) => self.turns_in_zone = self.turns_in_zone.saturating_add(1),
            (Happening::Marched { .. }, Some((_, path))) if p.fork == NO_FORK => {
                *path = Some(p.path)
            }
            _ => {}
        }
    }
}

impl Guide<'_> {
    /// A march past the fork takes `path`, with as many of the proposed Command dice as fit.
    fn onto_path(&self, p: &Position, path: u8, proposed: Choice) -> Choice {
        let Choice::March(_, command) = proposed else { return proposed };
        let marched_to = p.space + p.hand.count(MARCH);
        let room = self.game.zone(p).paths[usize::from(path)].length().saturating_sub(marched_to);
        if marched_to + command > p.fork {
            Choice::March(path, command.min(room))
        } else {
            proposed
        }
    }
}

pub(super) fn try_habits(lineup: &Lineup<Choppa>, sample: &Sample) -> Result<Vec<Trial>> {
    let game = &*lineup.game;
    let mut habits = Vec::new();
    for (zone, card) in (0..).zip(game.zones.iter()) {
        let paths = (0..card.paths.len() as u8).filter(|_| card.paths.len() > 1).map(Habit::Path);
        habits.extend([Habit::Farm].into_iter().chain(paths).map(|habit| (zone, habit)));
    }
    let play = |index, habit| -> Result<_> {
        let mut guide = Guide { game, habit, turns_in_zone: 0, visits: Vec::new() };
        let finish = sample.watch(lineup, index, &mut guide)?;
        Ok((matches!(finish.outcome, Outcome::Won(_)), guide.visits))
    };
    let sums = sample.sum(4 * habits.len(), |index, sums| {
        let (won, visits) = play(index, None)?;
        // Each game tries only some of a long deal's zones, which keeps the work in step with the run's.
        let stride = usize::from(game.difficulty.zones).div_ceil(6);
        for &(zone, path) in visits.iter().skip(index as usize % stride).step_by(stride) {
            let first = habits.partition_point(|&(earlier, _)| earlier < zone);
            for (place, &(_, habit)) in
                habits.iter().enumerate().skip(first).take_while(|(_, habit)| habit.0 == zone)
            {
                let is_own = path.map(Habit::Path) == Some(habit);
                let wins = if is_own { won } else { play(index, Some((zone, habit)))?.0 };
                let counts = [true, is_own, wins && !won, won && !wins];
                sums[4 * place..]
                    .iter_mut()
                    .zip(counts)
                    .for_each(|(sum, count)| *sum += u64::from(count));
            }
        }
        Ok(())
    })?;
    let family = Confidence::family(habits.len());
    let trial = |(&(zone, habit), &[games, taken, gained, lost]): (_, &[u64; 4])| {
        let gain = (games > 0).then(|| {
            family.paired_difference(gained as f64 - lost as f64, (gained + lost) as f64, games)
        });
        Trial { zone, habit, games, taken, gain }
    };
    Ok(habits.iter().zip(sums.as_chunks().0).map(trial).collect())
}
