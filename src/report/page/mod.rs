//! One HTML page for some results. It has no script and asks for nothing over the network.

mod canvas;
mod charts;
mod labels;
mod outcomes;
mod parts;
mod studies;
mod sweeps;
mod table;
mod zones;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::sheets::WIN_RATE;
use super::{solution_finding, stand_in_notice};
use crate::input::{Error, Result, and_list, plural};
use crate::stats::Estimate;
use crate::store::{Manifest, Solution, sign_page};
use crate::study::UNCHANGED;
use canvas::Scale;
use parts::Shown::{Measured, Number, Text};
use parts::{MOST_CHARTS, folded, forest, left_out, section};
use table::{Filter, Line, Table};

/// A result, ready to go on a page.
pub(crate) struct Exhibit {
    name: String,
    title: String,
    finding: String,
    /// Its win rates, for an overview of several results.
    rates: Vec<(String, Option<Estimate>)>,
    body: Markup,
}

struct Tables(BTreeMap<String, Table>);

impl Tables {
    fn lines(&self, name: &str) -> Vec<Line<'_>> {
        self.0.get(name).map(Table::lines).unwrap_or_default()
    }

    /// The section for a table, if the run has any lines for it.
    fn section(&self, name: &str, make: impl FnOnce(&[Line]) -> Markup) -> Markup {
        let lines = self.lines(name);

        html! { @if !lines.is_empty() { (make(&lines)) } }
    }
}

impl Exhibit {
    /// In an overview it goes by its folder's name.
    pub fn read(folder: &Path) -> Result<Self> {
        let name = folder.file_name().map(|name| name.to_string_lossy().into_owned());
        Self::unnamed(folder)
            .map(|exhibit| Self { name: name.unwrap_or(exhibit.title.clone()), ..exhibit })
    }

    fn unnamed(folder: &Path) -> Result<Self> {
        if Solution::is_in(folder) {
            return Ok(Self::of_solution(&Solution::read(folder)?.0));
        }
        if !folder.join(Manifest::FILE).exists() {
            return Err(Error::refusal(format!("{} holds no finished result", folder.display()))
                .hint("give a folder that simulate, compare, sweep, balance, review, solve or merge wrote"));
        }
        let manifest = Manifest::read(folder)?;
        let names = manifest
            .files
            .keys()
            .filter(|name| name.ends_with(".csv") && *name != crate::store::GamesFile::NAME);
        let checked = |name: &String| {
            manifest.check_file(folder, name).map(|()| (folder.join(name), name.clone()))
        };
        Self::of_run(&manifest, names.map(checked).collect::<Result<_>>()?)
    }

    /// `files` are the run's tables: where each is, and its name.
    pub fn of_run(manifest: &Manifest, files: Vec<(PathBuf, String)>) -> Result<Self> {
        let is_sweep = files.iter().any(|(_, name)| name == "sweep.csv");
        let read = |(path, name): &(PathBuf, String)| {
            let name = name.trim_end_matches(".csv");
            let is_by_variant = matches!(name, "sweep" | "sensitivity" | "warnings");
            let filter = Filter {
                variant: (is_sweep && !is_by_variant).then_some(UNCHANGED),
                rows_by: match name {
                    "histograms" => &["lineup", "difficulty", "variant"],
                    "zone_stats" | "zone_places" | "contacts" => {
                        &["policy", "difficulty", "variant"]
                    }
                    _ => &[],
                },
            };
            Ok((name.to_owned(), Table::read(path, &filter)?))
        };
        let tables = Tables(files.iter().map(read).collect::<Result<_>>()?);
        let recipe = &manifest.recipe;
        let summary = tables.lines("summary");
        let is_solo = summary.iter().all(|line| line.text("seat").is_empty());
        let shard = manifest.shard.map(|shard| format!(" This is only shard {shard} of the run."));
        let facts = format!(
            "{}: {} a row, seed {}.{}",
            recipe.title,
            plural(manifest.games_played, "game"),
            recipe.seed,
            shard.unwrap_or_default()
        );
        let warnings = |lines: &[Line]| html! { ul { @for line in lines { li { (super::story::capitalised(line.text("warning"))) "." } } } };
        let body = html! {
            (opening(&facts, &recipe.stand_in))
            (tables.section("balance", |lines| studies::balance(&tables, lines)))
            (tables.section("side_effects", side_effects))
            (tables.section("sweep", |lines| sweeps::sweep(&tables.0["sweep"].columns, lines)))
            (tables.section("sensitivity", sweeps::sensitivity))
            (tables.section("review_decisions", |lines| studies::review(&tables, lines)))
            (tables.section("ranking", |lines| studies::comparison(&tables, lines)))
            (tables.section("summary", outcomes::win_rates))
            (tables.section("warnings", |lines| section("Worth a look", "", warnings(lines))))
            (tables.section("victory_levels", |lines| outcomes::endings(lines, is_solo)))
            (tables.section("zone_stats", |lines| zones::zones(&tables, lines)))
            (tables.section("histograms", outcomes::histograms))
            (closing(&recipe.command_line, &manifest.version, Manifest::FILE))
        };
        let rates = summary
            .iter()
            .map(|line| {
                (line.label(&["lineup", "difficulty", "variant", "seat"]), line.estimate(WIN_RATE))
            })
            .collect();
        Ok(Self {
            name: String::new(),
            title: format!("{} {}", recipe.command, recipe.game),
            finding: manifest.finding.clone(),
            rates,
            body,
        })
    }

    pub fn of_solution(solution: &Solution) -> Self {
        let scale = if solution.is_rate { Scale::Percent } else { Scale::Plain };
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
            (forest(&format!("Value, with its {}", solution.error_kind), values.clone(), (&solution.objective, scale), None))
            (forest("Gain", gains, if solution.is_rate { ("points", Scale::Points) } else { (&solution.objective, scale) }, Some(0.0)))
        } };
        let body = html! {
            (opening(&format!("{}, solved by the method {}.", solution.game, solution.method), &solution.stand_in))
            (section("Value", solution.caveat.as_deref().unwrap_or_default(), charts))
            (closing(&solution.command, &solution.version, Solution::FILE))
        };
        let rates = if solution.is_rate { values } else { Vec::new() };
        Self {
            name: String::new(),
            title: format!("solve {}", solution.game),
            finding: solution_finding(solution),
            rates,
            body,
        }
    }
}

fn side_effects(lines: &[Line]) -> Markup {
    let of_unit = |(unit, lines): (String, Vec<Line>)| {
        let scale = if unit == "rate" { Scale::Percent } else { Scale::Plain };
        let after = Measured("after", ["after", "after_low", "after_high"], scale);
        parts::table(
            &lines,
            &[Text("measure", "measure"), Number("before", "before", scale), after],
        )
    };
    let tables = html! { @for group in table::grouped_by(lines, &["unit"]) { (of_unit(group)) } };
    section("Side effects", "What became of the numbers that had no target.", tables)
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

/// Shows the usual difficulty's part, or else the first, and folds the others away.
fn one_open<'a>(
    mut groups: Vec<(String, Vec<Line<'a>>)>,
    make: impl Fn((String, Vec<Line<'a>>)) -> (String, Markup),
) -> Markup {
    let usual = groups
        .iter()
        .position(|(_, lines)| lines[0].text("difficulty") == crate::run::USUAL_DIFFICULTY)
        .unwrap_or(0);
    groups[..=usual].rotate_right(1);
    let count = groups[0].1[0].rows_in_file().max(groups.len());
    html! {
        @for (place, (label, body)) in groups.into_iter().take(MOST_CHARTS).map(make).enumerate() {
            @if place == 0 { (body) } @else { (folded(&format!("The same for {label}"), body)) }
        }
        (left_out(MOST_CHARTS, count, "rows"))
    }
}

pub(crate) fn page(exhibits: &[Exhibit]) -> String {
    let numbered = || (1..).zip(exhibits);
    let rates = exhibits.iter().flat_map(|exhibit| {
        exhibit.rates.iter().map(move |(label, rate)| (format!("{}: {label}", exhibit.name), *rate))
    });
    let page = html! {
        (DOCTYPE)
        html lang="en" data-made-by="oddsmith" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { @if let [only] = exhibits { (only.title) } @else { (and_list(exhibits.iter().map(|exhibit| &exhibit.name))) } }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                @if exhibits.len() > 1 {
                    article {
                        h1 { (plural(exhibits.len() as u64, "result")) }
                        ol { @for (number, exhibit) in numbered() { li { a href={ "#result-" (number) } { (exhibit.name) } ": " (exhibit.finding) } } }
                        div.figures { (forest("Win rates", rates, ("share of games won", Scale::Percent), None)) }
                    }
                }
                @for (number, exhibit) in numbered() { article id={ "result-" (number) } { h1 { (exhibit.finding) } (exhibit.body) } }
            }
        }
    };
    sign_page(
        &(page.into_string().replace(|c: char| c.is_control() && c != '\n', "\u{fffd}") + "\n"),
    )
}
