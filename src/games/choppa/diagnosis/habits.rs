//! What a policy would gain from a habit in one zone: standing still to salvage, or always taking
//! one path. Each game of a sample that reaches the zone is played again with the habit.

use crate::engine::{Hand, Outcome};
use crate::games::choppa::face::{COMMAND, MARCH, SALVAGE};
use crate::games::choppa::habit::{GuidedGame, Habit, TURNS_OF_FARMING};
use crate::games::choppa::lanes::play_guided;
use crate::games::choppa::position::{NO_FORK, Position};
use crate::games::choppa::{Choice, Choppa, Decision, Event, Happening};
use crate::input::Result;
use crate::policy::Watcher;
use crate::run::{Lineup, Sample};
use crate::stats::{Confidence, Estimate};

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
    guided: &'a mut GuidedGame,
    turns_in_zone: u8,
}

impl Watcher<Choppa> for Guide<'_> {
    const REVISES: bool = true;

    fn revise(
        &mut self,
        p: &Position,
        (_, decision): (usize, Decision),
        proposed: Choice,
    ) -> Choice {
        match self.guided.habit.filter(|&(zone, _)| zone == p.zone) {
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
        let has_chosen = self.guided.paths.last().is_some_and(|&(zone, _)| zone == p.zone);
        match happening {
            Happening::EnteredZone => {
                self.turns_in_zone = 0;
                self.guided.zones.push(p.zone);
            }
            Happening::TurnBegan => self.turns_in_zone = self.turns_in_zone.saturating_add(1),
            Happening::Marched { .. } if p.fork == NO_FORK && !has_chosen => {
                self.guided.paths.push((p.zone, p.path))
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

fn play(
    lineup: &Lineup<Choppa>,
    sample: &Sample,
    mut games: Vec<GuidedGame>,
) -> Result<Vec<GuidedGame>> {
    if let Some(instructions) = sample.lanes_for(lineup, games.len() as u64) {
        let mut in_lanes = games.clone();
        // After a failure the games are played one by one, which finds the first that fails.
        if play_guided((&lineup.game, &lineup.seats[0]), (sample.seed, &mut in_lanes), instructions)
            .is_ok()
        {
            return Ok(in_lanes);
        }
    }
    for guided in &mut games {
        let finish = sample.watch(
            lineup,
            guided.index,
            &mut Guide { game: &lineup.game, guided, turns_in_zone: 0 },
        )?;
        guided.is_won = matches!(finish.outcome, Outcome::Won(_));
    }
    Ok(games)
}

pub(super) fn try_habits(lineup: &Lineup<Choppa>, sample: &Sample) -> Result<Vec<Trial>> {
    let game = &*lineup.game;
    let mut habits = Vec::new();
    for (zone, card) in (0..).zip(game.zones.iter()) {
        let paths = (0..card.paths.len() as u8).filter(|_| card.paths.len() > 1).map(Habit::Path);
        habits.extend([Habit::Farm].into_iter().chain(paths).map(|habit| (zone, habit)));
    }
    let sums = sample.sum(4 * habits.len(), |indices, sums| {
        let unguided = play(
            lineup,
            sample,
            indices.map(|index| GuidedGame { index, ..GuidedGame::default() }).collect(),
        )?;
        let (mut guided, mut compared) = (Vec::new(), Vec::new());
        for own in &unguided {
            // Each game tries only some of a long deal's zones, which keeps the work in step with the run's.
            let stride = usize::from(game.difficulty.zones).div_ceil(6);
            for &zone in own.zones.iter().skip(own.index as usize % stride).step_by(stride) {
                let first = habits.partition_point(|&(earlier, _)| earlier < zone);
                for (place, &(_, habit)) in
                    habits.iter().enumerate().skip(first).take_while(|(_, habit)| habit.0 == zone)
                {
                    let is_own =
                        matches!(habit, Habit::Path(path) if own.paths.contains(&(zone, path)));
                    sums[4 * place] += 1;
                    sums[4 * place + 1] += u64::from(is_own);
                    if !is_own {
                        guided.push(GuidedGame {
                            index: own.index,
                            habit: Some((zone, habit)),
                            ..GuidedGame::default()
                        });
                        compared.push((place, own.is_won));
                    }
                }
            }
        }
        for (game, (place, was_won)) in play(lineup, sample, guided)?.iter().zip(compared) {
            sums[4 * place + 2] += u64::from(game.is_won && !was_won);
            sums[4 * place + 3] += u64::from(was_won && !game.is_won);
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
