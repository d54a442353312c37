//! The search. It measures what a step of each lever does, takes the steps that promise most as if
//! their effects added up, checks them in more games, and measures again. Once the targets are met
//! it takes back the steps that can be spared. Every trial plays the same seeds.

use super::lever::{Bound, Lever};
use crate::input::Result;

/// The search aims within this share of each tolerance, so that fresh games still meet it.
const AIM: f64 = 0.6;
/// A round goes on until this share of the miss is left, for effects change along the way.
const MISS_LEFT_BY_ROUND: f64 = 0.4;
/// A round that removes less of the miss than this is following luck.
const MIN_GAIN: f64 = 0.02;
const MAX_ROUNDS: usize = 40;
/// How many of the most promising single moves, or savings, are checked before giving up.
const TRIES: usize = 6;
const MAX_OBSTACLES: usize = 3;

/// What a search ends with.
pub(crate) struct Found {
    /// The first is the best setting found, which may miss the targets.
    pub options: Vec<LeverValues>,
    /// If it misses them: the bounds that are most in the way, the worst first.
    pub obstacles: Vec<Obstacle>,
}

/// A step that would bring the targets nearer, and is not allowed.
pub(crate) struct Obstacle {
    pub lever: usize,
    pub value: i64,
    pub bound: Bound,
}

/// A value for each lever.
type LeverValues = Vec<i64>;
/// For each reading, how many tolerances it is from its target.
pub(super) type Residuals = Vec<f64>;

/// Plays games. A result is `None` where the rules do not allow that setting.
pub(crate) trait TrialPlayer {
    /// In a few games: `base`, and then `base` with each one of the levers at its value.
    fn scout(&mut self, base: &[i64], moves: &[(usize, i64)]) -> Result<Vec<Option<Residuals>>>;
    /// In many.
    fn check(&mut self, setting: &[i64]) -> Result<Option<Residuals>>;
}

/// What moving one lever some places along its values does to the residuals.
struct Move {
    lever: usize,
    places: isize,
    effect: Residuals,
}

/// A setting with its residuals, measured or predicted.
#[derive(Clone)]
struct RatedSetting {
    setting: LeverValues,
    residuals: Residuals,
}

impl RatedSetting {
    /// The squared distance to where every target is well met.
    fn miss(&self) -> f64 {
        self.residuals.iter().map(|residual| (residual.abs() - AIM / 2.0).max(0.0).powi(2)).sum()
    }

    fn is_met(&self) -> bool {
        self.residuals.iter().all(|residual| residual.abs() <= 1.0)
    }

    fn is_on_target(&self) -> bool {
        self.residuals.iter().all(|residual| residual.abs() <= AIM)
    }
}

struct Search<'a, P> {
    levers: &'a [Lever],
    /// The places of those that must stay as they are.
    frozen: Vec<usize>,
    trials: &'a mut P,
    here: RatedSetting,
}

/// Looks for up to `options` different edits that meet the targets. A later one leaves alone all
/// that the earlier ones change, or failing that the largest change of each.
pub(crate) fn search(
    levers: &[Lever],
    options: usize,
    trials: &mut impl TrialPlayer,
) -> Result<Found> {
    let setting: LeverValues = levers.iter().map(|lever| lever.start).collect();
    let start = RatedSetting { residuals: trials.check(&setting)?.unwrap_or_default(), setting };
    let mut search = Search { levers, frozen: Vec::new(), trials, here: start.clone() };
    search.run()?;
    let mut found = Found { options: vec![search.here.setting.clone()], obstacles: Vec::new() };
    if !search.here.is_on_target() {
        found.obstacles = search.obstacles()?;
    }
    let (mut can_go_on, mut shares_nothing) =
        (search.here.is_met() && search.size(&search.here.setting) > 0, true);
    while can_go_on && found.options.len() < options {
        let changed = |setting: &LeverValues| {
            let step = |lever: &usize| levers[*lever].start.abs_diff(setting[*lever]);
            let all = (0..levers.len()).filter(|lever| step(lever) > 0);
            if shares_nothing { all.collect() } else { Vec::from_iter(all.max_by_key(step)) }
        };
        (search.frozen, search.here) =
            (found.options.iter().flat_map(changed).collect(), start.clone());
        search.run()?;
        match search.here.is_met() && search.here.setting != start.setting {
            true => found.options.push(search.here.setting.clone()),
            false => can_go_on = std::mem::take(&mut shares_nothing),
        }
    }
    Ok(found)
}

impl<P: TrialPlayer> Search<'_, P> {
    fn run(&mut self) -> Result<()> {
        let (mut stride, span) =
            (1, self.levers.iter().map(|lever| lever.values.len()).max().unwrap_or(0) as isize);
        for _ in 0..MAX_ROUNDS {
            if self.here.is_on_target() || stride >= span {
                break;
            }
            // On a plateau, such as a game that is never won, only a longer stride shows the way.
            stride = if self.approach(stride)? { 1 } else { 2 * stride };
        }
        for _ in 0..MAX_ROUNDS {
            if !self.economise()? {
                break;
            }
        }
        Ok(())
    }

    /// Tries a step past each bound that a lever stands at, and checks the most promising.
    fn obstacles(&mut self) -> Result<Vec<Obstacle>> {
        let setting = self.here.setting.clone();
        let steps = (0..self.levers.len())
            .flat_map(|lever| [-1, 1].map(|step| (lever, setting[lever].saturating_add(step))));
        let barred: Vec<_> = steps
            .filter_map(|(lever, value)| {
                Some(Obstacle { lever, value, bound: self.levers[lever].bound(value, &setting)? })
            })
            .collect();
        let moves: Vec<_> = barred.iter().map(|step| (step.lever, step.value)).collect();
        let miss = |residuals| RatedSetting { setting: Vec::new(), residuals }.miss();
        let scouted = self.trials.scout(&setting, &moves)?.into_iter().skip(1);
        let mut ranked: Vec<_> =
            scouted.zip(barred).filter_map(|(found, step)| Some((miss(found?), step))).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut obstacles = Vec::new();
        for (_, step) in ranked.into_iter().take(MAX_OBSTACLES) {
            let mut beyond = setting.clone();
            beyond[step.lever] = step.value;
            let is_nearer =
                self.trials.check(&beyond)?.is_some_and(|found| miss(found) < self.here.miss());
            obstacles.extend(is_nearer.then_some(step));
        }
        Ok(obstacles)
    }

    fn size(&self, setting: &[i64]) -> u64 {
        self.levers.iter().zip(setting).map(|(lever, value)| lever.start.abs_diff(*value)).sum()
    }

    fn moved(&self, setting: &[i64], lever: usize, places: isize) -> Option<i64> {
        let values = &self.levers[lever].values;
        let place = values.binary_search(&setting[lever]).ok()?.saturating_add_signed(places);
        let value = values[place.min(values.len() - 1)];
        let is_allowed =
            !self.frozen.contains(&lever) && self.levers[lever].bound(value, setting).is_none();
        Some(value).filter(|&value| value != setting[lever] && is_allowed)
    }

    /// Where a move would lead if effects added up.
    fn foresee(&self, from: &RatedSetting, step: &Move) -> Option<RatedSetting> {
        let mut setting = from.setting.clone();
        setting[step.lever] = self.moved(&from.setting, step.lever, step.places)?;
        Some(RatedSetting {
            setting,
            residuals: from
                .residuals
                .iter()
                .zip(&step.effect)
                .map(|(now, effect)| now + effect)
                .collect(),
        })
    }

    fn measure_moves(&mut self, stride: isize) -> Result<Vec<Move>> {
        let all = (0..self.levers.len()).flat_map(|lever| [(lever, -stride), (lever, stride)]);
        let (moves, values): (Vec<_>, Vec<_>) = all
            .filter_map(|(lever, places)| {
                Some(((lever, places), (lever, self.moved(&self.here.setting, lever, places)?)))
            })
            .unzip();
        let mut found = self.trials.scout(&self.here.setting, &values)?.into_iter();
        let base = found.next().flatten().unwrap_or_default();
        let measured = |((lever, places), after): (_, Option<Residuals>)| {
            let after = after.filter(|after| after.len() == base.len())?;
            Some(Move {
                lever,
                places,
                effect: after.iter().zip(&base).map(|(after, before)| after - before).collect(),
            })
        };
        Ok(moves.into_iter().zip(found).filter_map(measured).collect())
    }

    /// Goes to the first of `candidates` that really is `is_better`; whether there was one.
    fn go_to_first(
        &mut self,
        candidates: Vec<RatedSetting>,
        is_better: impl Fn(&RatedSetting) -> bool,
    ) -> Result<bool> {
        for RatedSetting { setting, .. } in candidates {
            let real = self
                .trials
                .check(&setting)?
                .filter(|found| found.len() == self.here.residuals.len());
            if let Some(found) =
                real.map(|residuals| RatedSetting { setting, residuals }).filter(&is_better)
            {
                self.here = found;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The moves from `from` that promise to lessen the miss, the best for their size first.
    fn promising(&self, from: &RatedSetting, moves: &[Move]) -> Vec<RatedSetting> {
        let gain = |to: &RatedSetting| {
            let cost = self.size(&to.setting).saturating_sub(self.size(&from.setting)).max(1);
            (from.miss() - to.miss()) / cost as f64
        };
        let mut candidates: Vec<_> = moves
            .iter()
            .filter_map(|step| self.foresee(from, step))
            .map(|to| (gain(&to), to))
            .filter(|(gain, _)| *gain > 0.0)
            .collect();
        candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
        candidates.into_iter().map(|(_, found)| found).collect()
    }

    /// One round; whether it got nearer.
    fn approach(&mut self, stride: isize) -> Result<bool> {
        let (moves, miss) = (self.measure_moves(stride)?, self.here.miss());
        let mut path = vec![self.here.clone()];
        while let Some(last) = path
            .last()
            .filter(|last| !last.is_on_target() && last.miss() > MISS_LEFT_BY_ROUND * miss)
            && let Some(next) = self.promising(last, &moves).into_iter().next()
        {
            path.push(next);
        }
        let halved = std::iter::successors(Some(path.len() - 1), |length| Some(length / 2))
            .take_while(|&length| length > 1);
        let singles = self.promising(&self.here, &moves).into_iter().take(TRIES);
        let candidates = halved.map(|length| path[length].clone()).chain(singles).collect();
        self.go_to_first(candidates, |found| {
            found.is_on_target() || found.miss() < (1.0 - MIN_GAIN) * miss
        })
    }

    /// Takes a step back, or trades two steps for one, where that loses nothing; whether it could.
    fn economise(&mut self) -> Result<bool> {
        let (size, was_on_target, miss) =
            (self.size(&self.here.setting), self.here.is_on_target(), self.here.miss());
        if size == 0 {
            return Ok(false);
        }
        let is_as_good = move |found: &RatedSetting| {
            found.is_on_target() || (!was_on_target && found.miss() <= miss)
        };
        let moves = self.measure_moves(1)?;
        let steps_back = |from: &RatedSetting| -> Vec<RatedSetting> {
            let all = moves.iter().filter_map(|step| self.foresee(from, step));
            all.filter(|to| self.size(&to.setting) < self.size(&from.setting)).collect()
        };
        let mut candidates = steps_back(&self.here);
        let mut two_back: Vec<RatedSetting> = candidates.iter().flat_map(steps_back).collect();
        two_back.sort_by(|a, b| a.setting.cmp(&b.setting));
        two_back.dedup_by(|a, b| a.setting == b.setting);
        candidates.extend(
            two_back.iter().filter_map(|from| self.promising(from, &moves).into_iter().next()),
        );
        candidates.retain(|found| is_as_good(found) && self.size(&found.setting) < size);
        candidates.sort_by(|a, b| a.miss().total_cmp(&b.miss()));
        candidates.dedup_by(|a, b| a.setting == b.setting);
        candidates.truncate(TRIES);
        self.go_to_first(candidates, is_as_good)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{Leaf, LeafValue};
    use crate::study::balance::Neighbour;

    struct Formula(fn(&[i64]) -> Residuals);

    impl TrialPlayer for Formula {
        fn scout(
            &mut self,
            base: &[i64],
            moves: &[(usize, i64)],
        ) -> Result<Vec<Option<Residuals>>> {
            let moved = |&(lever, value): &(usize, i64)| {
                [&base[..lever], &[value], &base[lever + 1..]].concat()
            };
            Ok([base.to_vec()]
                .into_iter()
                .chain(moves.iter().map(moved))
                .map(|setting| Some(self.0(&setting)))
                .collect())
        }

        fn check(&mut self, setting: &[i64]) -> Result<Option<Residuals>> {
            Ok(Some(self.0(setting)))
        }
    }

    /// Three that begin at 0 and go from −9 to 9.
    fn levers() -> [Lever; 3] {
        let leaf = Leaf { key: String::new(), words: String::new(), value: LeafValue::Whole(0) };
        [(); 3].map(|()| Lever::new(leaf.clone(), 0, (-9..=9).collect()))
    }

    fn solve(formula: fn(&[i64]) -> Residuals) -> LeverValues {
        search(&levers(), 1, &mut Formula(formula)).unwrap().options.remove(0)
    }

    #[test]
    fn alternatives_change_other_levers() {
        let found = search(
            &levers(),
            3,
            &mut Formula(|x| vec![(6 * x[0] + 3 * x[1] + 2 * x[2] - 6) as f64]),
        );
        assert_eq!(found.unwrap().options, [[1, 0, 0], [0, 2, 0], [0, 0, 3]]);
    }

    #[test]
    fn a_lever_keeps_its_place_in_the_order_and_that_is_named() {
        let mut levers = levers();
        levers[0].stronger = vec![Neighbour::Fixed(4), Neighbour::Lever(1)];
        let found =
            search(&levers, 3, &mut Formula(|x| vec![(9 * x[0] + x[1].min(6) - 90) as f64]))
                .unwrap();
        assert_eq!(found.options, [[4, 6, 0]]);
        assert!(matches!(
            found.obstacles[..],
            [Obstacle { lever: 0, value: 5, bound: Bound::Order }]
        ));
    }

    #[test]
    fn the_strongest_lever_does_the_most_and_a_weak_one_the_rest() {
        assert_eq!(solve(|x| vec![(x[0] + 5 * x[1] - 21) as f64]), [1, 4, 0]);
    }

    #[test]
    fn several_targets_are_met_at_once() {
        assert_eq!(
            solve(|x| vec![(2 * x[0] + 2 * x[1] - 10) as f64, (2 * x[0] - 2 * x[1] - 2) as f64]),
            [3, 2, 0]
        );
    }

    #[test]
    fn a_plateau_is_crossed_and_no_further_than_need_be() {
        assert_eq!(solve(|x| vec![if x[2] <= -6 { 0.0 } else { 9.0 }]), [0, 0, -6]);
    }

    #[test]
    fn a_target_out_of_reach_gets_the_nearest_setting_and_no_idle_edit() {
        assert_eq!(solve(|x| vec![(x[0] - 20) as f64]), [9, 0, 0]);
    }
}
