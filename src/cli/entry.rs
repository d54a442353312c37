//! A game in the program's list, behind one interface that hides its types.

use std::any::Any;
use std::path::Path;

use super::args::{
    AdviseArgs, BalanceArgs, CompareArgs, InitArgs, ListArgs, LongRunArgs, MergeArgs, OddsArgs,
    PlannedArgs, PlayArgs, ReplayArgs, ReviewArgs, SolveArgs, SweepArgs,
};
use super::check::Checked;
use super::{advise, balance, bench, check, init, list, replay, review, run, solve, spread};
use crate::input::{Document, Result, Source};
use crate::plugin::{CodeEntry, Flag, Flags, Plugin};
use crate::store::{Manifest, Shards, StoredPlan};
use crate::study::Benchmark;

pub(super) trait AnyGame: Any {
    fn name(&self) -> &'static str;
    fn title(&self) -> &'static str;
    fn default_policy(&self) -> &'static str;
    /// Those of its rules, and if asked those that give a position.
    fn flags(&self, of_positions: bool) -> Vec<Flag>;
    fn simulate(&self, args: &LongRunArgs, flags: Flags) -> Result<()>;
    fn compare(&self, args: &CompareArgs, flags: Flags) -> Result<()>;
    fn sweep(&self, args: &SweepArgs, flags: Flags) -> Result<()>;
    fn balance(&self, args: &BalanceArgs, flags: Flags) -> Result<()>;
    fn play(&self, args: &PlannedArgs, plan: StoredPlan) -> Result<()>;
    fn merge(&self, args: &MergeArgs, shards: &Shards) -> Result<()>;
    /// `None` if the game has no zones.
    fn check_zones(&self, file: &Path, rules: Option<Source>) -> Option<Result<Checked>>;
    fn solve(&self, args: &SolveArgs, flags: Flags) -> Result<()>;
    fn advise(&self, args: &AdviseArgs, flags: Flags) -> Result<()>;
    fn review(&self, args: &ReviewArgs, flags: Flags) -> Result<()>;
    fn odds(&self, args: &OddsArgs, flags: Flags) -> Result<()>;
    fn replay(&self, args: &ReplayArgs, run: &Manifest) -> Result<()>;
    fn bench(&self, args: &PlayArgs, flags: Flags) -> Result<Vec<Benchmark>>;
    fn init(&self, args: &InitArgs) -> Result<()>;
    fn check(&self, file: &Document, rules: Option<Source>) -> Result<Checked>;
    fn describe(&self, args: &ListArgs) -> Result<()>;
}

pub(super) struct Entry<G: Plugin> {
    pub code: Vec<CodeEntry<G>>,
}

impl<G: Plugin> Default for Entry<G> {
    fn default() -> Self {
        Self { code: Vec::new() }
    }
}

impl<G: Plugin> AnyGame for Entry<G> {
    fn name(&self) -> &'static str {
        G::NAME
    }

    fn title(&self) -> &'static str {
        G::TITLE
    }

    fn default_policy(&self) -> &'static str {
        G::DEFAULT_POLICY
    }

    fn flags(&self, of_positions: bool) -> Vec<Flag> {
        [G::FLAGS, if of_positions { G::TABLETOP.flags } else { &[] }].concat()
    }

    fn simulate(&self, args: &LongRunArgs, flags: Flags) -> Result<()> {
        run::simulate(self.set_up(&args.run.play.rules, flags)?, args)
    }

    fn compare(&self, args: &CompareArgs, flags: Flags) -> Result<()> {
        run::compare(self.set_up(&args.long.run.play.rules, flags)?, args)
    }

    fn sweep(&self, args: &SweepArgs, flags: Flags) -> Result<()> {
        run::sweep(self.set_up(&args.long.run.play.rules, flags)?, args)
    }

    fn balance(&self, args: &BalanceArgs, flags: Flags) -> Result<()> {
        balance::balance(self.set_up(&args.run.play.rules, flags)?, args)
    }

    fn play(&self, args: &PlannedArgs, plan: StoredPlan) -> Result<()> {
        spread::play_plan(self, args, plan)
    }

    fn merge(&self, args: &MergeArgs, shards: &Shards) -> Result<()> {
        spread::merge_shards(self, args, shards)
    }

    fn check_zones(&self, file: &Path, rules: Option<Source>) -> Option<Result<Checked>> {
        G::WORKBENCH.cards.map(|_| check::check_zones::<G>(file, rules))
    }

    fn solve(&self, args: &SolveArgs, flags: Flags) -> Result<()> {
        solve::solve(self.set_up(&args.play.rules, flags)?, args)
    }

    fn advise(&self, args: &AdviseArgs, flags: Flags) -> Result<()> {
        advise::advise(self, args, flags)
    }

    fn review(&self, args: &ReviewArgs, flags: Flags) -> Result<()> {
        review::review(self.set_up(&args.run.play.rules, flags)?, args)
    }

    fn odds(&self, args: &OddsArgs, flags: Flags) -> Result<()> {
        advise::odds(self, args, flags)
    }

    fn replay(&self, args: &ReplayArgs, run: &Manifest) -> Result<()> {
        replay::replay_game(self, args, run)
    }

    fn bench(&self, args: &PlayArgs, flags: Flags) -> Result<Vec<Benchmark>> {
        bench::bench_game(self.set_up(&args.rules, flags)?, args)
    }

    fn init(&self, args: &InitArgs) -> Result<()> {
        init::init::<G>(args)
    }

    fn check(&self, file: &Document, rules: Option<Source>) -> Result<Checked> {
        check::check_file(self, file, rules)
    }

    fn describe(&self, args: &ListArgs) -> Result<()> {
        list::describe(self, args)
    }
}
