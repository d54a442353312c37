//! `compare`: which of these policies is better, by how much, and how sure is that?

mod sheets;

use super::design::{Analysis, Design, Finished, games_of};
use super::request::{Output, Play};
use super::run::Conclusion;
use super::setup::{Setup, request_for};
use crate::data::Warning;
use crate::input::{Error, Result};
use crate::report::text::ranking_finding;
use crate::run::{Group, GroupTally, Plan, Row, Scoring};
use crate::stats::{Gap, Stopping};
use crate::store::Request;
use crate::study::{Comparison, Contest, SeatTrial, seat_warnings};
use sheets::{COMPARISON_SHEETS, comparison_tables};

/// What [`Workspace::compare`](crate::Workspace::compare) is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CompareRequest {
    /// Its policies are the entrants, of which there must be at least two.
    pub play: Play,
    /// A rule for stopping early. The number of games is then a cap.
    pub stopping: Option<Stopping>,
    /// What to write.
    pub output: Output,
}

impl CompareRequest {
    /// It writes nothing.
    pub fn new(play: Play) -> Self {
        Self { play, stopping: None, output: Output::default() }
    }

    pub(super) fn recorded(&self, setup: &mut Setup) -> Result<Request> {
        let (games, policies) = (setup.games(&self.play)?, setup.policies(&self.play, &[])?);
        Ok(Request { stopping: self.stopping, ..request_for(policies, &games) })
    }
}

pub(super) fn design(setup: &mut Setup, request: &Request) -> Result<Design> {
    let entrants = &request.policies;
    check_entrants(setup, entrants)?;
    let (mut contests, mut groups) = (Vec::new(), Vec::new());
    for rules in games_of(setup, request)? {
        let contest = Contest::new(&rules.difficulty, entrants, rules.seat_names.len());
        let (tables, scores) = contest.schedule();
        let rows = match rules.seat_names.len() {
            1 => setup.rows(entrants, &[rules])?,
            _ => setup.policies.tables(&rules, entrants, &tables)?,
        };
        groups.push(Group { rows, scores, scoring: Scoring::Shares });
        contests.push(contest);
    }
    let margin = request.stopping.and_then(Stopping::margin);
    Ok(Design { groups, analysis: Box::new(Ranking { contests, margin }) })
}

fn check_entrants(setup: &Setup, entrants: &[String]) -> Result<()> {
    if let Some(table) = entrants.iter().find(|spec| setup.policies.seats_of(spec).len() > 1) {
        let error = Error::refusal("an entrant is one policy").hint("give each its own -p");
        return Err(error.for_flag("-p", table));
    }
    let most = Contest::most_entrants(setup.rule_set.games[0].seat_names.len());
    if (2..=most).contains(&entrants.len()) {
        return Ok(());
    }
    let (count, default) = (entrants.len(), setup.default_policy());
    let other = if default == "random" { "mcts" } else { "random" };
    Err(Error::refusal(format!("compare takes 2 to {most} policies, not {count}"))
        .hint(format!("give each its own -p, as in `-p {default} -p {other}`")))
}

struct Ranking {
    /// One for each difficulty.
    contests: Vec<Contest>,
    margin: Option<f64>,
}

impl Analysis for Ranking {
    fn tables(&self) -> Vec<&'static str> {
        COMPARISON_SHEETS.into()
    }

    fn gaps(&self, _: &[Row], tallies: &[GroupTally]) -> Vec<Gap> {
        let all = Contest::judge_all(&self.contests, tallies, self.margin);
        all.iter().flat_map(|one| &one.differences).map(|difference| difference.gap).collect()
    }

    fn conclude(&self, setup: &mut Setup, run: &Finished) -> Result<Conclusion> {
        let mut all = Contest::judge_all(&self.contests, run.tallies, self.margin);
        let (games, mut warnings) = (SeatTrial::games(run.tallies[0].games()), Vec::new());
        for comparison in &mut all {
            warnings.extend(try_seats(setup, comparison, run.plan.seed, games)?);
        }
        warnings.extend(run.idle_rules(setup)?);
        let tables = comparison_tables(&all, !setup.rule_set.file.stand_in().is_empty());
        let finding = ranking_finding(&tables, all[0].entrants.len(), self.margin);
        Ok(Conclusion { warnings, ..Conclusion::new(finding, tables) })
    }
}

/// Plays the leader of a tournament in every seat, and warns of a seat that is strong.
fn try_seats(
    setup: &mut Setup,
    comparison: &mut Comparison,
    seed: u64,
    games: u64,
) -> Result<Vec<Warning>> {
    let Some(tournament) = &mut comparison.tournament else { return Ok(Vec::new()) };
    let leader = comparison.entrants[comparison.ranking[0].entrant].clone();
    let rules = setup.rule_set.find(&comparison.difficulty)?;
    let plan = Plan::of(setup.rows(&[leader], &[rules])?, seed, games);
    let mut rows = Row::all(&plan, &setup.runner()?.run(&plan)?);
    let warnings = seat_warnings(&rows);
    tournament.seat_trial = rows.pop().map(SeatTrial);
    Ok(warnings)
}
