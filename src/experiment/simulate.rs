//! `simulate`: how often does this policy win, and how do the games end?

mod finding;
mod ladder;
mod special_rules;

use super::design::{Analysis, Design, Finished, games_of};
use super::request::{Output, Play};
use super::run::Conclusion;
use super::setup::{Setup, request_for};
use crate::input::Result;
use crate::run::{Group, GroupTally, Row};
use crate::stats::{Gap, Stopping};
use crate::store::Request;
use crate::study::row_tables::game_sheets;
use crate::study::seat_warnings;
use finding::summary_finding;

/// What [`Workspace::simulate`](crate::Workspace::simulate) is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SimulateRequest {
    /// Without a difficulty, it plays them all.
    pub play: Play,
    /// Play until every interval is within this of its value. The number of games is then a cap.
    pub precision: Option<f64>,
    /// What to write.
    pub output: Output,
}

impl SimulateRequest {
    /// It writes nothing.
    pub fn new(play: Play) -> Self {
        Self { play, precision: None, output: Output::default() }
    }

    pub(super) fn recorded(&self, setup: &mut Setup) -> Result<Request> {
        let games = match self.play.difficulty {
            Some(_) => setup.games(&self.play)?,
            None => setup.rule_set.games.clone(),
        };
        let policies = setup.policies(&self.play, &[setup.default_policy()])?;
        Ok(Request {
            stopping: self.precision.map(Stopping::Precision),
            ..request_for(policies, &games)
        })
    }
}

pub(super) fn design(setup: &mut Setup, request: &Request) -> Result<Design> {
    let rows = setup.rows(&request.policies, &games_of(setup, request)?)?;
    let analysis = Box::new(Rates { diagnosis_tables: setup.rule_set.game.diagnosis_tables });
    Ok(Design { groups: rows.into_iter().map(Group::of).collect(), analysis })
}

struct Rates {
    diagnosis_tables: &'static [&'static str],
}

impl Analysis for Rates {
    fn tables(&self) -> Vec<&'static str> {
        [self.diagnosis_tables, &[ladder::TABLE, special_rules::TABLE]].concat()
    }

    fn gaps(&self, _: &[Row], _: &[GroupTally]) -> Vec<Gap> {
        Vec::new()
    }

    fn conclude(&self, setup: &mut Setup, run: &Finished) -> Result<Conclusion> {
        let rows = run.rows;
        let mut conclusion = Conclusion::new(summary_finding(rows), Vec::new());
        conclusion.warnings = seat_warnings(rows);
        if let Some(diagnosis) = (setup.rule_set.game.diagnose)(run.plan, rows, run.sample)? {
            let sheets = game_sheets(rows.iter().zip(diagnosis.sheets));
            conclusion.tables = sheets.into_iter().map(Into::into).collect();
            conclusion.warnings.extend(diagnosis.warnings);
        }
        if let Some(sample) = run.sample {
            conclusion.tables.push(ladder::ladder(setup, run, sample.runner)?.into());
        }
        conclusion.tables.push(special_rules::effects(setup, run)?.into());
        conclusion.warnings.extend(run.idle_rules(setup)?);
        Ok(conclusion)
    }
}
