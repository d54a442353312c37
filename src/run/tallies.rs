//! How far a run has got. It is all that a checkpoint or a shard needs to keep.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Group, GroupTally, Plan};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Tallies {
    /// The games that are being played. Each group has played the first so many of them.
    pub games: Range<u64>,
    pub tallies: Vec<GroupTally>,
}

impl Tallies {
    pub fn start(plan: &Plan, games: Range<u64>) -> Self {
        Self { games, tallies: plan.groups.iter().map(Group::blank_tally).collect() }
    }

    /// For each row.
    pub fn games_due(&self) -> u64 {
        self.games.end.saturating_sub(self.games.start)
    }

    /// The games that have been played and those that are due, in all rows together.
    pub fn totals(&self) -> (u64, u64) {
        self.tallies.iter().fold((0, 0), |(played, due), group| {
            let rows = group.lineups.len() as u64;
            (played + group.games() * rows, due + self.games_due() * rows)
        })
    }

    /// Whether this, having been stored, can be of `plan`.
    pub fn fits(&self, plan: &Plan) -> bool {
        let fits = |(tally, group): (&GroupTally, &Group)| {
            tally.games() <= self.games_due() && tally.has_shape_of(&group.blank_tally())
        };
        !self.games.is_empty()
            && self.games.end <= plan.games
            && self.tallies.len() == plan.groups.len()
            && self.tallies.iter().zip(&plan.groups).all(fits)
    }

    /// Adds the games that come next.
    pub fn extend(&mut self, later: &Self) {
        self.games.end += later.games_due();
        self.tallies.iter_mut().zip(&later.tallies).for_each(|(ours, theirs)| ours.merge(theirs));
    }
}

#[cfg(test)]
mod tests {
    use crate::engine::Cancel;

    use super::*;
    use crate::games::choppa::Choppa;
    use crate::plugin::Simulation;
    use crate::run::Runner;
    use crate::stats::Confidence;

    #[test]
    fn counts_hold_a_trillion_games_and_are_stored_whole() {
        let lineup =
            |policy| Simulation::<Choppa>::builder().policy(policy).build().unwrap().lineup.into();
        let groups = vec![Group::against_first(["textbook", "balanced"].map(lineup).into())];
        let plan = Plan { groups, seed: 1, games: 1000 };
        let few = Runner::new(1, &|_| {}, &Cancel::default()).unwrap().run(&plan).unwrap();
        let mut many = Tallies { games: 0..1000, tallies: few.clone() };
        (0..30).for_each(|_| many.extend(&many.clone()));
        let many: Tallies = serde_json::from_str(&serde_json::to_string(&many).unwrap()).unwrap();

        let (few, many) = (&few[0], &many.tallies[0]);
        assert!(many.games() > 1_000_000_000_000);
        assert_eq!(many.lineups[0].win_rate(0).value, few.lineups[0].win_rate(0).value);
        assert_eq!(many.lineups[0].turns.mean(), few.lineups[0].turns.mean());
        let gain = |tally: &GroupTally| {
            tally.moments.difference(&[(1, 1), (0, -1)], 60.0, Confidence::single())
        };
        assert_eq!(gain(many).value, gain(few).value);
        assert!((1e-7..1e-6).contains(&gain(many).reach()));
    }
}
