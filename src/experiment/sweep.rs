//! `sweep`: how does the result move with this rule, table entry or policy parameter?

mod finding;
mod sheets;

use super::design::{Analysis, Design, Finished, check_size, games_of};
use super::request::{Output, Play};
use super::run::Conclusion;
use super::setup::{Setup, request_for};
use crate::input::{Error, Result, Vary, every};
use crate::plugin::{Alteration, Rules, Seating, WhichExpert, grid_of, single_steps};
use crate::run::{Group, GroupTally, PlanRow, Row, Variant};
use crate::stats::{Gap, Stopping};
use crate::store::Request;
use crate::study::{Change, Series, UNCHANGED};
use finding::sweep_finding;
use sheets::{SWEEP_SHEETS, sweep_tables};

/// The variants of a sweep.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Variation {
    /// Every combination of these ranges, each as `--vary` takes it: `start.ammo=0..9`.
    Grid(Vec<String>),
    /// A step each way of each value under these keys, or of every value if there are none.
    Sensitivity(Vec<String>),
}

/// What [`Workspace::sweep`](crate::Workspace::sweep) is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SweepRequest {
    /// The unchanged game.
    pub play: Play,
    /// What changes.
    pub variation: Variation,
    /// Play until every interval is within this of its value. The number of games is then a cap.
    pub precision: Option<f64>,
    /// What to write.
    pub output: Output,
}

impl SweepRequest {
    /// It writes nothing.
    pub fn new(play: Play, variation: Variation) -> Self {
        Self { play, variation, precision: None, output: Output::default() }
    }

    pub(super) fn recorded(&self, setup: &mut Setup) -> Result<Request> {
        let (vary, sensitivity) = match self.variation.clone() {
            Variation::Grid(ranges) if ranges.is_empty() => {
                return Err(Error::refusal("a sweep needs something to vary"));
            }
            Variation::Grid(ranges) => (ranges, None),
            Variation::Sensitivity(keys) => (Vec::new(), Some(keys)),
        };
        setup.policies.set_expert(WhichExpert::Generalist);
        let games = setup.games(&self.play)?;
        let policies = setup.policies(&self.play, &[setup.default_policy()])?;
        let stopping = self.precision.map(Stopping::Precision);
        Ok(Request { vary, sensitivity, stopping, ..request_for(policies, &games) })
    }
}

pub(super) fn design(setup: &mut Setup, request: &Request) -> Result<Design> {
    let games = games_of(setup, request)?;
    let unchanged = setup.rows(&request.policies, &games)?;
    let alterations = alterations(setup, request, &unchanged, &games)?;
    let rows_in_run = unchanged.len() * (alterations.len() + 1);
    check_size(rows_in_run)?;

    let mut group = |first: PlanRow| {
        let in_variant = |place: usize, error: Error| {
            error.note(format!("in the variant {}", alterations[place].change.name()))
        };
        let seating = |(place, alteration)| {
            seating(setup, &first, alteration).map_err(|e| in_variant(place, e))
        };
        let seatings = alterations.iter().enumerate().map(seating).collect::<Result<_>>()?;
        let varied = setup.policies.rows(seatings, rows_in_run);
        let varied = varied.map_err(|(place, error)| in_variant(place, error))?;
        let named = |(row, alteration): (PlanRow, &Alteration)| {
            let settings = alteration.settings.iter().map(ToString::to_string).collect();
            row.with_variant(Variant { name: alteration.change.name(), settings })
        };
        let first = first.with_variant(Variant { name: UNCHANGED.into(), settings: Vec::new() });
        Ok(Group::against_first(
            [first].into_iter().chain(varied.into_iter().zip(&alterations).map(named)).collect(),
        ))
    };
    let groups = unchanged.into_iter().map(&mut group).collect::<Result<_>>()?;
    let changes = alterations.into_iter().map(|alteration| alteration.change).collect();
    Ok(Design { groups, analysis: Box::new(Changes(changes)) })
}

fn alterations(
    setup: &mut Setup,
    request: &Request,
    unchanged: &[PlanRow],
    games: &[Rules],
) -> Result<Vec<Alteration>> {
    if let Some(keys) = &request.sensitivity {
        return single_steps(&setup.rule_set, keys, games);
    }
    let seats = unchanged.iter().flat_map(|row| &row.seats);
    let parameters = seats.map(|seat| setup.policies.parameters_of(&seat.policy));
    let mut parameters = parameters.collect::<Result<Vec<_>>>()?.concat();
    parameters.sort();
    parameters.dedup();
    let ranges = every(request.vary.iter().map(|text| Vary::parse(text)))?;
    grid_of(&setup.rule_set, &ranges, &parameters, games)
}

/// A parameter is set in the first seat that has it, so that it is played against the unchanged policy.
fn seating(setup: &mut Setup, unchanged: &PlanRow, alteration: &Alteration) -> Result<Seating> {
    let rules = alteration.games.find(&unchanged.difficulty)?;
    let mut policies: Vec<String> =
        unchanged.seats.iter().map(|seat| seat.policy.clone()).collect();
    if policies.iter().all(|policy| *policy == policies[0]) {
        policies.resize(rules.seat_names.len(), policies[0].clone());
    }
    for (name, value) in &alteration.parameters {
        let has_it = |policy: &&mut String| {
            setup.policies.parameters_of(policy).is_ok_and(|known| known.contains(name))
        };
        let lacking = || Error::refusal(format!("`{}` has no parameter `{name}`", unchanged.label));
        *policies.iter_mut().find(has_it).ok_or_else(lacking)? += &format!(":{name}={value}");
    }
    Ok(Seating { rules, policies })
}

struct Changes(Vec<Change>);

impl Analysis for Changes {
    fn tables(&self) -> Vec<&'static str> {
        SWEEP_SHEETS.into()
    }

    /// Variants on the same seeds need fewer games than rates do.
    fn games_divisor(&self) -> u64 {
        if self.0.len() > 100 { 50 } else { 10 }
    }

    fn gaps(&self, rows: &[Row], tallies: &[GroupTally]) -> Vec<Gap> {
        let all = Series::all(&self.0, rows, tallies);
        all.iter().flat_map(|series| &series.points).filter_map(|point| point.gap).collect()
    }

    fn conclude(&self, setup: &mut Setup, run: &Finished) -> Result<Conclusion> {
        let all = Series::all(&self.0, run.rows, run.tallies);
        let tables = sweep_tables(&all, !setup.rule_set.file.stand_in().is_empty());
        Ok(Conclusion::new(sweep_finding(&all), tables))
    }
}
