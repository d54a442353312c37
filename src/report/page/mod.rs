//! One HTML page for some results. It has no script and asks for nothing over the network.

mod canvas;
mod charts;
mod excerpt;
mod labels;
mod outcomes;
mod own_section;
mod parts;
mod studies;
mod sweeps;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::layout::stand_in_notice;
use super::solution::solution_finding;
use super::text::parts_table;
use crate::data::columns::WIN_RATE;
use crate::data::{DataTable, Scale, Section};
use crate::input::{and_list, plural};
use crate::stats::Estimate;
use crate::store::{Command, Manifest, Solution, sign_page};
use crate::study::UNCHANGED;
use excerpt::{Excerpt, Excerpts, Filter, ROW};
use own_section::own_section;
use parts::{forest, section};

/// A result, ready to go on a page.
pub(crate) struct ReportSection {
    name: String,
    title: String,
    finding: String,
    /// Its win rates, for an overview of several results.
    rates: Vec<(String, Option<Estimate>)>,
    body: Markup,
}

impl ReportSection {
    /// With the name that an overview calls it by, if that is not its title.
    pub fn named(self, name: Option<String>) -> Self {
        Self { name: name.unwrap_or(self.title.clone()), ..self }
    }

    /// `sections` are the game's own.
    pub fn of_run(manifest: &Manifest, tables: &[DataTable], sections: &[Section]) -> Self {
        let review_parts = || parts_table(tables);
        let tables = excerpts(manifest, tables, sections);
        let run_spec = &manifest.run_spec;
        let summary = tables.lines("summary");
        let is_solo = summary.iter().all(|line| line.text("seat").is_empty());
        let shard = manifest.shard.map(|shard| format!(" This is only shard {shard} of the run."));
        let facts = format!(
            "{}: {} a row, seed {}.{}",
            run_spec.title,
            plural(manifest.games_played, "game"),
            run_spec.seed,
            shard.unwrap_or_default()
        );
        let body = html! {
            (opening(&facts, &run_spec.stand_in))
            (tables.section("balance", |lines| studies::balance(&tables, lines)))
            (tables.section("side_effects", studies::side_effects))
            (tables.section("sweep", |lines| sweeps::sweep(&tables.0["sweep"].columns, lines)))
            (tables.section("sensitivity", sweeps::sensitivity))
            (tables.section("review_decisions", |lines| studies::review(&tables, lines, review_parts())))
            (tables.section("ranking", |lines| studies::comparison(&tables, lines)))
            (tables.section("summary", outcomes::win_rates))
            (tables.section("warnings", |lines| warning_list(lines.iter().map(|line| line.text("warning")))))
            (tables.section("victory_levels", |lines| outcomes::endings(lines, is_solo)))
            @for own in sections { (tables.section(own.main.table, |lines| own_section(own, &tables, lines))) }
            (tables.section("histograms", outcomes::histograms))
            (closing(&run_spec.command_line, &manifest.version, Manifest::FILE))
        };
        let rates = summary
            .iter()
            .map(|line| {
                (line.label(&["lineup", "difficulty", "variant", "seat"]), line.estimate(WIN_RATE))
            })
            .collect();
        Self {
            name: String::new(),
            title: format!("{} {}", run_spec.command.name(), run_spec.game),
            finding: manifest.finding.clone(),
            rates,
            body,
        }
    }

    pub fn of_solution(solution: &Solution) -> Self {
        let is_rate = solution.is_rate && !solution.counts_half_wins();
        let scale = if is_rate { Scale::Percent } else { Scale::Plain };
        let axis =
            if solution.counts_half_wins() { "expected points" } else { &solution.objective };
        let around = |value: f64, error: f64| {
            Some(Estimate { value, low: value - error, high: value + error })
        };
        let name = |difficulty: &str| {
            if difficulty.is_empty() { solution.objective.clone() } else { difficulty.into() }
        };
        let values: Vec<_> = solution
            .results
            .iter()
            .map(|result| (name(&result.difficulty), around(result.value, result.error)))
            .collect();
        let gains = solution.results.iter().filter_map(|result| {
            let measured = result.measured.as_ref()?;
            let gain =
                Estimate { value: measured.gain, low: measured.gain_low, high: measured.gain_high };
            Some((format!("{}, over {}", name(&result.difficulty), measured.baseline), Some(gain)))
        });
        let charts = html! { div.figures {
            (forest(&format!("Value, with its {}", solution.error_kind), values.clone(), (axis, scale), None))
            (endings_of(solution))
            (forest("Gain", gains, if solution.is_rate { ("points", Scale::Points) } else { (&solution.objective, scale) }, Some(0.0)))
        } };
        let body = html! {
            (opening(&format!("{}, solved by the method {}.", solution.game, solution.method), &solution.stand_in))
            (section("Value", solution.caveat.as_deref().unwrap_or_default(), charts))
            @if !solution.warnings.is_empty() { (warning_list(solution.warnings.iter().map(|warning| &*warning.text))) }
            (closing(&solution.command, &solution.version, Solution::FILE))
        };
        let rates = if is_rate { values } else { Vec::new() };
        Self {
            name: String::new(),
            title: format!("solve {}", solution.game),
            finding: solution_finding(solution),
            rates,
            body,
        }
    }
}

/// Reads as much of each table as a page can show.
fn excerpts(manifest: &Manifest, tables: &[DataTable], sections: &[Section]) -> Excerpts {
    let unchanged = (manifest.run_spec.command == Command::Sweep).then_some(UNCHANGED);
    let mut excerpts = Excerpts(Default::default());
    for table in tables {
        let (variant, rows_by): (_, &[&str]) = match table.name() {
            "sweep" | "sensitivity" | "warnings" => (None, &[]),
            "summary" | "victory_levels" => (unchanged, &[]),
            "histograms" => (unchanged, &["lineup", "difficulty", "variant"]),
            "ranking" | "comparisons" | "cross_table" | "seats" => (None, &[]),
            "balance" | "edits" | "side_effects" => (None, &[]),
            name if name.starts_with("review_") => (None, &[]),
            name if sections.iter().any(|own| own.shows(name)) => (unchanged, &ROW),
            _ => continue,
        };
        excerpts.0.insert(table.name().into(), Excerpt::read(table, &Filter { variant, rows_by }));
    }
    excerpts
}

fn warning_list<'a>(warnings: impl Iterator<Item = &'a str>) -> Markup {
    let list = html! { ul { @for warning in warnings { li { (super::story::capitalised(warning)) "." } } } };
    section("Worth a look", "", list)
}

/// The wins, draws and cut-offs of a solution's policy, and of its baseline.
fn endings_of(solution: &Solution) -> Markup {
    let mut rows = Vec::new();
    for result in &solution.results {
        let baseline = result
            .measured
            .as_ref()
            .and_then(|of| Some((&*of.baseline, of.baseline_endings.as_ref()?)));
        for (name, ended) in result.endings.iter().map(|ended| ("policy", ended)).chain(baseline) {
            let rest = (1.0 - ended.wins[0] - ended.draws - ended.cut_off).max(0.0);
            let label = format!("{name} {}", result.difficulty).trim_end().to_owned();
            rows.push((label, vec![rest, ended.cut_off, ended.draws, ended.wins[0]]));
        }
    }
    let parts = ["lost", "cut off", "drawn", "won"].map(String::from);
    html! { @if !rows.is_empty() { (parts::figure("How games end, in percent", charts::stacked(&rows, &parts))) } }
}

fn opening(facts: &str, stand_in: &[String]) -> Markup {
    html! { p.quiet { (facts) } @if let Some(notice) = stand_in_notice(stand_in) { p.notice { (notice) } } }
}

fn closing(command: &str, version: &str, record: &str) -> Markup {
    section(
        "To reproduce this",
        &format!("Made by oddsmith {version}. The result's {record} holds the rules in full."),
        html! { pre { code { (command) } } },
    )
}

pub(crate) fn page(report_sections: &[ReportSection]) -> String {
    let numbered = || (1..).zip(report_sections);
    let rates = report_sections.iter().flat_map(|report_section| {
        report_section
            .rates
            .iter()
            .map(move |(label, rate)| (format!("{}: {label}", report_section.name), *rate))
    });
    let page = html! {
        (DOCTYPE)
        html lang="en" data-made-by="oddsmith" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { @if let [only] = report_sections { (only.title) } @else { (and_list(report_sections.iter().map(|report_section| &report_section.name))) } }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                @if report_sections.len() > 1 {
                    article {
                        h1 { (plural(report_sections.len() as u64, "result")) }
                        ol { @for (number, report_section) in numbered() { li { a href={ "#result-" (number) } { (report_section.name) } ": " (report_section.finding) } } }
                        div.figures { (forest("Win rates", rates, ("share of games won", Scale::Percent), None)) }
                    }
                }
                @for (number, report_section) in numbered() { article id={ "result-" (number) } { h1 { (report_section.finding) } (report_section.body) } }
            }
        }
    };
    sign_page(
        &(page.into_string().replace(|c: char| c.is_control() && c != '\n', "\u{fffd}") + "\n"),
    )
}
