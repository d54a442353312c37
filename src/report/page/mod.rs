//! One HTML page for some results. It has no script and asks for nothing over the network.

mod canvas;
mod charts;
mod outcomes;
mod parts;
mod studies;
mod sweeps;
mod table;
mod zones;

use std::collections::BTreeMap;
use std::path::Path;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::sheets::WIN_RATE;
use super::{solution_finding, stand_in_notice};
use crate::input::{Error, Result, and_list, plural};
use crate::stats::Estimate;
use crate::store::{Manifest, Solution};
use crate::study::UNCHANGED;
use canvas::Scale;
use parts::{MOST_CHARTS, folded, forest, left_out, section};
use table::{Line, Table};

pub(crate) const PAGE_FILE: &str = "report.html";
const START: &str = "<!DOCTYPE html><html lang=\"en\" data-made-by=\"oddsmith\">";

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

    /// The section for a table, if the run has any lines for it. A sweep's variants are left to its own section.
    fn section(&self, name: &str, is_sweep: bool, make: impl FnOnce(&[Line]) -> Markup) -> Markup {
        let mut lines = self.lines(name);
        lines.retain(|line| !is_sweep || line.text("variant") == UNCHANGED);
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
        let files = names
            .map(|name| Ok((name.clone(), manifest.read_file(folder, name)?)))
            .collect::<Result<Vec<_>>>()?;
        Ok(Self::of_run(&manifest, &files))
    }

    /// `files` are the run's, by name.
    pub fn of_run(manifest: &Manifest, files: &[(String, Vec<u8>)]) -> Self {
        let csv = files.iter().filter_map(|(name, bytes)| {
            Some((name.strip_suffix(".csv")?.to_owned(), Table::parse(bytes)))
        });
        let (tables, recipe) = (Tables(csv.collect()), &manifest.recipe);
        let (summary, is_sweep) = (tables.lines("summary"), tables.0.contains_key("sweep"));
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
            (tables.section("balance", false, |lines| studies::balance(&tables, lines)))
            (tables.section("sweep", false, |lines| sweeps::sweep(&tables.0["sweep"].columns, lines)))
            (tables.section("sensitivity", false, sweeps::sensitivity))
            (tables.section("review_decisions", false, |lines| studies::review(&tables, lines)))
            (tables.section("ranking", false, |lines| studies::comparison(&tables, lines)))
            (tables.section("summary", is_sweep, outcomes::win_rates))
            (tables.section("warnings", false, |lines| section("Worth a look", "", warnings(lines))))
            (tables.section("victory_levels", is_sweep, |lines| outcomes::endings(lines, is_solo)))
            (tables.section("zone_stats", is_sweep, |lines| zones::zones(&tables, lines)))
            (tables.section("histograms", is_sweep, outcomes::histograms))
            (closing(&recipe.command_line, &manifest.version, Manifest::FILE))
        };
        let rates = summary.iter().filter(|line| !is_sweep || line.text("variant") == UNCHANGED);
        let rates = rates
            .map(|line| {
                (line.label(&["lineup", "difficulty", "variant", "seat"]), line.estimate(WIN_RATE))
            })
            .collect();
        Self {
            name: String::new(),
            title: format!("{} {}", recipe.command, recipe.game),
            finding: manifest.finding.clone(),
            rates,
            body,
        }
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
    let count = groups.len();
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
    page.into_string().replace(|c: char| c.is_control() && c != '\n', "\u{fffd}") + "\n"
}

/// Whether a file is one that [`page`] made, and so can be made again.
pub(crate) fn is_our_page(path: &Path) -> bool {
    let mut start = [0; START.len()];
    std::fs::File::open(path)
        .and_then(|mut file| std::io::Read::read_exact(&mut file, &mut start))
        .is_ok()
        && start == START.as_bytes()
}
