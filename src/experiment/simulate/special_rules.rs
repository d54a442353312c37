//! What each special rule costs or gives: the run's first games are played again without it.

use crate::data::Sheet;
use crate::data::columns::EFFECT;
use crate::engine::WHOLE_WIN;
use crate::experiment::design::Finished;
use crate::experiment::setup::Setup;
use crate::input::Result;
use crate::plugin::{Seating, SpecialRule};
use crate::run::{Group, Plan, PlanRow, Runner};
use crate::stats::{Confidence, Estimate};

pub(super) const TABLE: &str = "special_rules";

/// The rules share as many games as the run has, but each gets no more than this.
const MAX_GAMES: u64 = 50_000;

/// Each holds rules and tables of its own.
const MAX_RULES_AT_ONCE: usize = 16;

/// A rule's effect is the first seat's win rate with it, less that without it. The intervals of a
/// row hold together. A run that is too short or slow to sample only lists the rules.
pub(super) fn effects(setup: &mut Setup, run: &Finished) -> Result<Sheet> {
    let (rule_set, mut sheet) = (setup.rule_set.clone(), Sheet::new(TABLE));
    let rules = (rule_set.game.special_rules)(&*rule_set.games[0].game, &rule_set.file.body())?;
    let games = run.rows[0].tally.games.div_ceil(rules.len().max(1) as u64).min(MAX_GAMES);
    let trial = run.sample.map(|sample| Trial {
        runner: sample.runner,
        seed: run.plan.seed,
        games,
        family: Confidence::family(rules.len()),
    });
    for row in run.plan.rows() {
        for few in rules.chunks(MAX_RULES_AT_ONCE) {
            let effects = trial
                .as_ref()
                .map_or(Ok(vec![None; few.len()]), |trial| trial.effects(setup, row, few))?;
            for (rule, effect) in few.iter().zip(effects) {
                let line =
                    sheet.row().cell("difficulty", &*row.difficulty).cell("policy", &*row.label);
                line.cell("zone", &*rule.part).cell("rule", &*rule.words).cell("key", &*rule.key);
                line.cell("games", effect.and(Some(games)))
                    .estimate(EFFECT, effect)
                    .cell("zone_name", &*rule.part_name);
            }
        }
    }
    Ok(sheet)
}

struct Trial<'a> {
    runner: &'a Runner<'a>,
    seed: u64,
    games: u64,
    family: Confidence,
}

impl Trial<'_> {
    /// `None` where the game cannot be played without the rule, or not by this row's policy.
    fn effects(
        &self,
        setup: &mut Setup,
        with_all: &PlanRow,
        rules: &[SpecialRule],
    ) -> Result<Vec<Option<Estimate>>> {
        let (mut variants, policies) = (setup.rule_set.variants(), &mut setup.policies);
        let without = |rule: &SpecialRule| {
            let rules =
                variants.games_if_allowed(&rule.removal)?.find(&with_all.difficulty).ok()?;
            let seating = Seating {
                rules,
                policies: with_all.seats.iter().map(|seat| seat.policy.clone()).collect(),
            };
            policies.rows(vec![seating], 1).ok()?.pop()
        };
        let rows: Vec<_> = rules.iter().map(without).collect();
        setup.policies.forget_all_but(&setup.rule_set.games);
        let group = Group::against_first(
            [with_all].into_iter().chain(rows.iter().flatten()).cloned().collect(),
        );
        let tally = self
            .runner
            .run(&Plan { groups: vec![group], seed: self.seed, games: self.games })?
            .remove(0);
        let mut scores = (1..).map(|place| place * with_all.seats.len());
        let mut effect = || {
            Some(tally.moments.difference(
                &[(0, 1), (scores.next()?, -1)],
                WHOLE_WIN.into(),
                self.family,
            ))
        };
        Ok(rows.iter().map(|row| row.as_ref().and_then(|_| effect())).collect())
    }
}
