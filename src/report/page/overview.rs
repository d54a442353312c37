//! One page for several results. It leads with what differs between them, and then gives each one's
//! answer. A run's own page has the rest.

use maud::{Markup, html};

use super::changes::changed_rules;
use super::document::document;
use super::excerpt::{ExcerptRow, Excerpts, telling};
use super::outcomes::rates_table;
use super::parts::{MAX_ROWS_IN_CHART, figures, folded, forest, section};
use super::run::RunView;
use super::solution::solution_body;
use crate::data::Scale;
use crate::data::columns::WIN_RATE;
use crate::input::{and_list, grouped, plural};
use crate::report::solution::solution_finding;
use crate::store::Solution;

/// A result. A run's changes are from the first run of its game, or for that one from the built-in rules.
pub(crate) enum Shown<'a> {
    Run(RunView<'a>),
    Solution(&'a Solution),
}

/// A run with its name and its tables.
struct Named<'a> {
    name: &'a str,
    run: &'a RunView<'a>,
    tables: Excerpts,
    /// The name of the first run of its game, unless it is that one.
    reference: Option<&'a str>,
}

type Describe = fn(&Named) -> String;

const MAX_CHANGES_LISTED: usize = 4;

pub(crate) fn overview_page(results: &[(String, Shown)]) -> String {
    let mut runs: Vec<Named> = Vec::new();
    for (name, shown) in results {
        if let Shown::Run(run) = shown {
            let reference = runs
                .iter()
                .find(|other| other.title() == run.manifest.run_spec.title)
                .map(|other| other.name);
            runs.push(Named { name, run, tables: run.excerpts(), reference });
        }
    }
    let mut of_runs = runs.iter();
    let articles = results.iter().map(|(_, shown)| match shown {
        Shown::Solution(solution) => (solution_finding(solution), solution_body(solution)),
        Shown::Run(run) => {
            (run.manifest.finding.clone(), of_runs.next().map(Named::answer).unwrap_or_default())
        }
    });
    let articles: Vec<_> = (1..).zip(results.iter().map(|(name, _)| name).zip(articles)).collect();
    let body = html! {
        article {
            h1 { (plural(results.len() as u64, "result")) }
            (differences(&runs))
            (win_rates(&runs))
            (section("Findings", "Each result's own report.html has all its charts.", html! {
                ol { @for (number, (name, (finding, _))) in &articles { li { a href={ "#result-" (number) } { (name) } ": " (finding) } } }
            }))
        }
        @for (number, (name, (finding, body))) in &articles { article id={ "result-" (number) } { p.name { (name) } h1 { (finding) } (body) } }
    };
    document(&and_list(results.iter().map(|(name, _)| name)), "", body)
}

impl Named<'_> {
    fn title(&self) -> &str {
        &self.run.manifest.run_spec.title
    }

    fn answer(&self) -> Markup {
        let title = format!(
            "Rules that differ from {}",
            self.reference.map_or("the built-in ones".into(), |name| format!("those of {name}"))
        );
        html! {
            (self.run.opening())
            (self.run.answer(&self.tables))
            (self.run.warnings(&self.tables))
            @if self.run.changes.len() > MAX_CHANGES_LISTED { (changed_rules(&title, &self.run.changes)) }
            (folded("Its win rates", self.tables.section("summary", rates_table)))
            (self.run.closing())
        }
    }

    fn rules(&self) -> String {
        let (changes, like) = (&self.run.changes, self.reference.unwrap_or("the built-in ones"));
        let listed: Vec<_> =
            changes.iter().take(MAX_CHANGES_LISTED).map(|edit| edit.sentence()).collect();
        match changes.len() {
            0 => format!("as {like}"),
            1..=MAX_CHANGES_LISTED => format!("as {like}, but {}", listed.join("; ")),
            count => {
                format!("as {like}, but {}; and {} more", listed.join("; "), count - listed.len())
            }
        }
    }
}

/// A table of the runs, with only the columns in which they are not all alike.
fn differences(runs: &[Named]) -> Markup {
    let columns: [(&str, Describe); 7] = [
        ("game", |named| named.title().into()),
        ("command", |named| named.run.manifest.run_spec.command.name().into()),
        ("policies", |named| match &named.run.manifest.run_spec.request.policies[..] {
            few @ ([_] | [_, _] | [_, _, _]) => few.join("; "),
            many => format!("{} policies", many.len()),
        }),
        ("difficulties", |named| named.run.manifest.run_spec.request.difficulties.join(", ")),
        ("flags", |named| {
            and_list(
                named
                    .run
                    .manifest
                    .run_spec
                    .flags
                    .iter()
                    .map(|(name, value)| format!("--{name} {value}")),
            )
        }),
        ("games a row", |named| grouped(named.run.manifest.games_played)),
        ("seed", |named| named.run.manifest.run_spec.seed.to_string()),
    ];
    let (differing, shared): (Vec<_>, Vec<_>) = columns
        .into_iter()
        .partition(|(_, text)| runs.iter().any(|run| text(run) != text(&runs[0])));
    let has_changes = runs.iter().any(|named| !named.run.changes.is_empty());
    let shared = shared
        .iter()
        .flat_map(|(name, text)| Some((name, text(runs.first()?))))
        .filter(|(_, text)| !text.is_empty());
    let about = shared.map(|(name, text)| format!("{name}: {text}")).collect::<Vec<_>>().join("; ");
    let about = if about.is_empty() { about } else { format!("The same in all: {about}.") };
    let table = html! { div.table tabindex="0" { table {
        thead { tr { th scope="col" { "result" } @for (name, _) in &differing { th scope="col" { (name) } } @if has_changes { th scope="col" { "rules" } } } }
        tbody { @for named in runs { tr {
            td { (named.name) }
            @for (_, text) in &differing { td { (text(named)) } }
            @if has_changes { td.long { (named.rules()) } }
        } } }
    } } };
    html! { @if runs.len() > 1 { (section("What differs", &about, table)) } }
}

/// A chart for each game and difficulty, with the runs side by side.
fn win_rates(runs: &[Named]) -> Markup {
    let mut charts: Vec<(String, Vec<(&str, ExcerptRow)>)> = Vec::new();
    for named in runs {
        for line in named.tables.lines("summary") {
            let caption = [named.title(), line.text("difficulty")]
                .join(", ")
                .trim_end_matches(", ")
                .to_owned();
            let place =
                charts.iter().position(|(known, _)| *known == caption).unwrap_or(charts.len());
            charts.extend((place == charts.len()).then(|| (caption, Vec::new())));
            charts[place].1.push((named.name, line));
        }
    }
    let chart = |(caption, lines): &(String, Vec<(&str, ExcerptRow)>)| {
        let all: Vec<_> = lines.iter().map(|(_, line)| *line).collect();
        let columns = telling(&all, &["lineup", "variant", "seat"]);
        let few = lines
            .chunk_by(|a, b| a.0 == b.0)
            .flat_map(|of_run| of_run.iter().take((MAX_ROWS_IN_CHART / runs.len()).max(2)));
        let rates = few.map(|(name, line)| {
            (format!("{name}: {}", line.label(&columns)), line.estimate(WIN_RATE))
        });
        forest(caption, rates, ("share of games won", Scale::Percent), None)
    };
    let about = "A run with many rows has only its first few here.";
    html! { @if !charts.is_empty() { (section("Win rates", about, figures(charts.iter().map(chart)))) } }
}
