//! The line-ups that a request needs, and what is made of their tallies. Both follow from the
//! request alone, so `merge` ends a run just as the run itself would have.

use std::sync::Arc;

use super::Conclusion;
use crate::cli::console;
use crate::cli::setup::Setup;
use crate::input::{Error, Result, Vary, every};
use crate::plugin::{Alteration, Plugin, grid_of, single_steps};
use crate::report::{
    COMPARISON_SHEETS, SWEEP_SHEETS, comparison_sheets, game_sheets, ranking_finding, ranking_text,
    summary_finding, summary_text, sweep_finding, sweep_sheets, sweep_text,
};
use crate::run::{Group, GroupTally, Lineup, Plan, Runner, Sample, Variant};
use crate::store::{Recipe, Request};
use crate::study::{
    Change, Comparison, Contest, Evidence, Row, SeatTrial, Series, Stopping, UNCHANGED, Warning,
    idle_rule_warnings, seat_warnings,
};

/// A search plays thousands of games for each one that is counted.
const DEFAULT_SEARCHED_GAMES: u64 = 100;
/// Each line-up keeps tables and tallies of its own.
const MOST_LINEUPS: usize = 20_000;

pub(in crate::cli) struct Design<G: Plugin> {
    groups: Vec<Group<G>>,
    question: Question,
}

pub(in crate::cli) enum Question {
    Simulate,
    Compare { contests: Vec<Contest>, margin: Option<f64> },
    Sweep(Vec<Change>),
}

impl<G: Plugin> Design<G> {
    pub fn of(setup: &mut Setup<G>, command: &str, request: &Request) -> Result<Self> {
        let games = request
            .difficulties
            .iter()
            .map(|name| setup.edition.find(name))
            .collect::<Result<Vec<_>>>()?;
        check_size(request.policies.len() * games.len())?;
        let design = match command {
            "simulate" => Self {
                groups: setup
                    .lineups(&request.policies, &games)?
                    .into_iter()
                    .map(Group::of)
                    .collect(),
                question: Question::Simulate,
            },
            "compare" => Self::of_compare(setup, request, &games)?,
            "sweep" => Self::of_sweep(setup, request, &games)?,
            _ => return Err(Error::refusal(format!("`{command}` cannot be played in parts"))),
        };
        if design.groups.is_empty() {
            Err(Error::refusal("this run has no games"))
        } else {
            Ok(design)
        }
    }

    fn of_compare(setup: &mut Setup<G>, request: &Request, games: &[Arc<G>]) -> Result<Self> {
        let policies = &request.policies;
        if let Some(table) = policies.iter().find(|spec| setup.catalog.seats_of(spec).len() > 1) {
            let error = Error::refusal("an entrant is one policy").hint("give each its own -p");
            return Err(error.for_flag("-p", table));
        }
        let most = Contest::most_entrants(setup.edition.games[0].seats());
        if !(2..=most).contains(&policies.len()) {
            let (count, default) = (policies.len(), G::DEFAULT_POLICY);
            let other = if default == "random" { "mcts" } else { "random" };
            return Err(Error::refusal(format!("compare takes 2 to {most} policies, not {count}"))
                .hint(format!("give each its own -p, as in `-p {default} -p {other}`")));
        }
        let mut contest = |game: &Arc<G>| {
            let entrant = |spec: &String| {
                setup
                    .catalog
                    .strategy(game, spec)
                    .map(Arc::new)
                    .map_err(|error| error.for_flag("-p", spec))
            };
            Ok(Contest::new(
                game,
                game.difficulty(),
                &policies.iter().map(entrant).collect::<Result<Vec<_>>>()?,
            ))
        };
        let (contests, groups) = games.iter().map(&mut contest).collect::<Result<_>>()?;
        Ok(Self {
            groups,
            question: Question::Compare {
                contests,
                margin: request.stopping.and_then(Stopping::margin),
            },
        })
    }

    fn of_sweep(setup: &mut Setup<G>, request: &Request, games: &[Arc<G>]) -> Result<Self> {
        let unchanged = setup.lineups(&request.policies, games)?;
        let specs = unchanged
            .iter()
            .flat_map(|lineup| &lineup.seats)
            .map(|seat| setup.catalog.parameters_of(&seat.label));
        let mut parameters = specs.collect::<Result<Vec<_>>>()?.concat();
        parameters.sort();
        parameters.dedup();
        let alterations = match &request.sensitivity {
            Some(patterns) => single_steps(&setup.edition, patterns, games)?,
            None => grid_of(
                &setup.edition,
                &every(request.vary.iter().map(|text| Vary::parse(text)))?,
                &parameters,
            )?,
        };
        check_size(unchanged.len() * (alterations.len() + 1))?;
        let mut group = |mut first: Lineup<G>| {
            first.variant.name = UNCHANGED.into();
            let varied = |alteration: &Alteration<G>| {
                altered(setup, &first, alteration).map_err(|error| {
                    error.note(format!("in the variant {}", alteration.change.name()))
                })
            };
            let varied = alterations.iter().map(varied).collect::<Result<Vec<_>>>()?;
            Ok(Group::against_first([vec![first], varied].concat()))
        };
        let groups = unchanged.into_iter().map(&mut group).collect::<Result<_>>()?;
        Ok(Self {
            groups,
            question: Question::Sweep(
                alterations.into_iter().map(|alteration| alteration.change).collect(),
            ),
        })
    }

    /// For each row, where `-n` is not given. Paired variants need fewer.
    pub fn usual_games(&self) -> u64 {
        let searches = self
            .groups
            .iter()
            .flat_map(|group| &group.lineups)
            .any(|lineup| lineup.simulations().is_some());
        match &self.question {
            _ if searches => DEFAULT_SEARCHED_GAMES,
            Question::Sweep(changes) => {
                G::DEFAULT_GAMES.div_ceil(if changes.len() > 100 { 50 } else { 10 })
            }
            _ => G::DEFAULT_GAMES,
        }
    }

    pub fn into_plan(self, recipe: &Recipe) -> (Plan<G>, Question) {
        (Plan { groups: self.groups, seed: recipe.seed, games: recipe.games }, self.question)
    }
}

fn check_size(rows: usize) -> Result<()> {
    if rows <= MOST_LINEUPS {
        return Ok(());
    }
    Err(Error::refusal(format!("that makes {rows} rows, and the limit is {MOST_LINEUPS}"))
        .hint("use fewer policies, difficulties or values"))
}

/// A parameter is set in the first seat that has it, so that it is played against the unchanged policy.
fn altered<G: Plugin>(
    setup: &mut Setup<G>,
    unchanged: &Lineup<G>,
    alteration: &Alteration<G>,
) -> Result<Lineup<G>> {
    let game = alteration.edition.find(&unchanged.difficulty)?;
    let mut specs: Vec<String> = unchanged.seats.iter().map(|seat| seat.label.clone()).collect();
    if specs.iter().all(|spec| *spec == specs[0]) {
        specs.resize(game.seats(), specs[0].clone());
    }
    for (name, value) in &alteration.parameters {
        let owner = specs
            .iter_mut()
            .find(|spec| setup.catalog.parameters_of(spec).is_ok_and(|known| known.contains(name)));
        *owner.ok_or_else(|| {
            Error::refusal(format!("`{}` has no parameter `{name}`", unchanged.label()))
        })? += &format!(":{name}={value}");
    }
    let variant = Variant {
        name: alteration.change.name(),
        settings: alteration.settings.iter().map(ToString::to_string).collect(),
    };
    Ok(Lineup { variant, ..setup.catalog.lineup(&game, &specs)? })
}

impl Question {
    /// Those that it adds to the files of every run.
    pub fn files(&self) -> Vec<String> {
        let sheets: &[&str] = match self {
            Self::Simulate => &["farming", "paths"],
            Self::Compare { .. } => &COMPARISON_SHEETS,
            Self::Sweep(_) => &SWEEP_SHEETS,
        };
        sheets.iter().map(|name| format!("{name}.csv")).collect()
    }

    pub fn evidence<G: Plugin>(&self, plan: &Plan<G>, tallies: &[GroupTally]) -> Evidence {
        let rows = Row::all(plan, tallies);
        let rates = rows
            .iter()
            .flat_map(|row| (0..row.seats.len()).map(|seat| row.tally.win_rate(seat)))
            .collect();
        let gaps = match self {
            Self::Simulate => Vec::new(),
            Self::Compare { contests, margin } => Contest::judge_all(contests, tallies, *margin)
                .iter()
                .flat_map(|one| &one.differences)
                .map(|difference| difference.gap)
                .collect(),
            Self::Sweep(changes) => Series::all(changes, &rows, tallies)
                .iter()
                .flat_map(|series| &series.points)
                .filter_map(|point| point.gap)
                .collect(),
        };
        Evidence { rates, gaps }
    }

    pub fn conclude<G: Plugin>(
        &self,
        setup: &Setup<G>,
        plan: &Plan<G>,
        (rows, tallies): (&[Row], &[GroupTally]),
        (sample, threads): (Option<&Sample>, usize),
    ) -> Result<Conclusion> {
        let stand_in = !setup.edition.file.stand_in().is_empty();
        let mut conclusion = match self {
            Self::Simulate => diagnosed(plan, rows, sample)?,
            Self::Compare { contests, margin } => {
                let mut all = Contest::judge_all(contests, tallies, *margin);
                let runner = Runner::new(threads, &|_| {}, console::interruption())?;
                let mut warnings = Vec::new();
                for ((comparison, group), tally) in all.iter_mut().zip(&plan.groups).zip(tallies) {
                    let games = SeatTrial::games(tally.games());
                    warnings.extend(try_seats(comparison, group, &runner, (plan.seed, games))?);
                }
                Conclusion {
                    warnings,
                    ..Conclusion::new(
                        ranking_finding(&all),
                        ranking_text(&all),
                        comparison_sheets(&all, stand_in),
                    )
                }
            }
            Self::Sweep(changes) => {
                let all = Series::all(changes, rows, tallies);
                return Ok(Conclusion::new(
                    sweep_finding(&all),
                    sweep_text(&all),
                    sweep_sheets(&all, stand_in),
                ));
            }
        };
        if let Some(sample) = sample {
            conclusion.warnings.extend(idle_rule_warnings(plan.lineups(), sample, |file| {
                setup.catalog.is_users_file(file)
            })?);
        }
        Ok(conclusion)
    }
}

/// Plays the leader of a tournament in every seat, and warns of a seat that is strong.
fn try_seats<G: Plugin>(
    comparison: &mut Comparison,
    group: &Group<G>,
    runner: &Runner,
    (seed, games): (u64, u64),
) -> Result<Vec<Warning>> {
    let Some(tournament) = &mut comparison.tournament else { return Ok(Vec::new()) };
    let leader = &comparison.entrants[comparison.ranking[0].entrant];
    let mut strategies = group.lineups.iter().flat_map(|lineup| &lineup.seats);
    let leader = strategies.find(|seat| seat.label == *leader).expect("every entrant is seated");
    let seats = vec![leader.clone(); tournament.seats];
    let lineup = Lineup { seats, ..group.lineups[0].clone() };
    let plan = Plan { groups: vec![Group::of(lineup)], seed, games };
    let mut rows = Row::all(&plan, &runner.run(&plan)?);
    let warnings = seat_warnings(&rows);
    tournament.seat_trial = rows.pop().map(SeatTrial);
    Ok(warnings)
}

fn diagnosed<G: Plugin>(
    plan: &Plan<G>,
    rows: &[Row],
    sample: Option<&Sample>,
) -> Result<Conclusion> {
    let mut conclusion = Conclusion {
        warnings: seat_warnings(rows),
        ..Conclusion::new(summary_finding(rows), summary_text(rows), Vec::new())
    };
    if let Some(diagnose) = G::WORKBENCH.diagnose {
        let diagnosis = diagnose(&plan.lineups().zip(rows).collect::<Vec<_>>(), sample)?;
        conclusion.text += &format!("\n{}", diagnosis.text);
        conclusion.sheets = game_sheets(rows.iter().zip(diagnosis.sheets));
        conclusion.warnings.extend(diagnosis.warnings);
    }
    Ok(conclusion)
}
