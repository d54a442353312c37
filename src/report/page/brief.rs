//! One screen about a game, for somebody who will not run the program.

use maud::{Markup, html};

use super::cards::cards;
use super::diagrams::diagrams;
use super::document::document;
use super::excerpt::{ExcerptRow, Excerpts, ROW, grouped_by};
use super::run::RunView;
use crate::data::columns::WIN_RATE;
use crate::data::{CardFace, DataTable, SheetRow};
use crate::input::plural;
use crate::report::layout::stand_in_notice;
use crate::report::story::capitalised;
use crate::report::text::{StoredRun, costliest_rule, row_title, skill_sentence};
use crate::stats::Estimate;
use crate::store::{BEFORE, Command};

const THINGS_TO_KNOW: usize = 3;
const MAX_PLAYERS: usize = 6;
const MAX_DIFFICULTIES: usize = 6;
const MAX_CHANGES: usize = 6;

/// The warnings that put the rates themselves in doubt, and so come first.
const GRAVE: [&str; 4] = ["zone_never_left", "too_few_games", "fallback", "other_rules"];

/// The rates, the cards and the map are those of the last run. The others add what they found.
pub(crate) fn brief_page(
    title: &str,
    notes: &str,
    runs: &[RunView],
    card_faces: &[(CardFace, bool)],
) -> String {
    let run = &runs[runs.len() - 1];
    let (tables, run_spec) = (run.excerpts(), &run.manifest.run_spec);
    let lines: Vec<&str> = notes.lines().map(str::trim).collect();
    let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
    let mut stand_in: Vec<String> =
        runs.iter().flat_map(|run| run.manifest.run_spec.stand_in.clone()).collect();
    stand_in.sort_unstable();
    stand_in.dedup();
    let body = html! { article {
        h1 { (title) }
        div.notes { @for paragraph in paragraphs { p { (paragraph.join("\n")) } } }
        div.lead {
            section { h2 { "How often it is won" } (rates(run, &tables)) }
            section { h2 { "Worth knowing" } ol { @for thing in things_to_know(runs) { li { (thing) } } } }
        }
        (cards(card_faces))
        @if card_faces.is_empty() { (map(run, &tables)) }
        @if let Some(notice) = stand_in_notice(&stand_in) { p.notice { (notice) } }
        p.quiet {
            (run_spec.title) ", from " (plural(run.manifest.games_played, "simulated game")) " for each rate"
            @if let Some(shard) = run.manifest.shard { " in shard " (shard) " of a run" }
            ". The ± is a 95% interval. The players are programs, and casual is a model of a beginner that no data has calibrated. Made by oddsmith " (run.manifest.version) "."
        }
    } };
    document(title, include_str!("brief.css"), body)
}

/// A row for each player and a column for each difficulty. An edited game has its old rate too.
fn rates(run: &RunView, tables: &Excerpts) -> Markup {
    let (before, mut lines): (Vec<_>, Vec<_>) =
        tables.lines("summary").into_iter().partition(|line| line.text("variant") == BEFORE);
    if run.manifest.run_spec.command == Command::Compare {
        lines.sort_by(|a, b| {
            b.number("win_rate").unwrap_or(0.0).total_cmp(&a.number("win_rate").unwrap_or(0.0))
        });
    }
    let mut difficulties: Vec<&str> = Vec::new();
    for row in &run.manifest.rows {
        difficulties.extend(Some(&*row.difficulty).filter(|name| !difficulties.contains(name)));
    }
    let (who, all_difficulties) = (["lineup", "seat"], difficulties.len());
    difficulties.truncate(MAX_DIFFICULTIES);
    let players = grouped_by(&lines, &who);
    let rate_in = |lines: &[ExcerptRow], player: &str, difficulty: &str| {
        lines
            .iter()
            .find(|line| line.label(&who) == player && line.text("difficulty") == difficulty)?
            .estimate(WIN_RATE)
    };
    let cell = |rate: Estimate, old: Option<Estimate>| {
        html! {
            div.bar { i style={ "width: " (format!("{:.0}", 100.0 * rate.value)) "%" } {} }
            b { (whole_percent(rate.value)) } " " small {
                (format!("±{:.1}", (1000.0 * rate.reach()).ceil() / 10.0))
                @if let Some(old) = old { ", was " (whole_percent(old.value)) }
            }
        }
    };
    html! {
        div.table { table.rates {
            @if difficulties != [""] { tr { td {} @for name in &difficulties { th scope="col" { (name) } } } }
            @for (player, _) in players.iter().take(MAX_PLAYERS) { tr {
                th scope="row" { (player) }
                @for name in &difficulties { td { @if let Some(rate) = rate_in(&lines, player, name) { (cell(rate, rate_in(&before, player, name))) } } }
            } }
        } }
        @if players.len() > MAX_PLAYERS || all_difficulties > MAX_DIFFICULTIES { p.quiet { "The full report has more." } }
    }
}

/// Rounding never makes a rate look like 0% or 100% when it is not.
fn whole_percent(rate: f64) -> String {
    match (100.0 * rate).round() {
        0.0 if rate > 0.0 => "<1%".into(),
        100.0 if rate < 1.0 => ">99%".into(),
        whole => format!("{whole}%"),
    }
}

/// The game's diagrams for the usual row, and how its rules differ from the built-in ones.
fn map(run: &RunView, tables: &Excerpts) -> Markup {
    let is_drawn = |line: &ExcerptRow| line.text("variant") != BEFORE;
    let changes: Vec<_> =
        run.changes.iter().take(MAX_CHANGES).map(|edit| edit.entry.as_str()).collect();
    html! {
        @for section in run.presentation.sections {
            @if let Some(line) = tables.lines(section.main.table).into_iter().find(is_drawn) {
                div.figures { (diagrams(section, tables, &line.label(&ROW))) }
            }
        }
        @if !changes.is_empty() { p.quiet { "Changed from the built-in rules: " (changes.join("; ")) @if run.changes.len() > MAX_CHANGES { "; and more" } "." } }
    }
}

/// Each run's candidates are ranked in tiers, and the latest run comes first within a tier.
fn things_to_know(runs: &[RunView]) -> Vec<String> {
    let tiers: Vec<_> = runs.iter().rev().map(candidates).collect();
    let mut things = Vec::new();
    for thing in (0..TIERS).flat_map(|tier| tiers.iter().flat_map(move |of_run| &of_run[tier])) {
        things.extend(Some(thing.clone()).filter(|thing| !things.contains(thing)));
    }
    things.truncate(THINGS_TO_KNOW);
    things
}

const TIERS: usize = 7;

fn candidates(run: &RunView) -> [Vec<String>; TIERS] {
    if run.manifest.rows.is_empty() {
        return Default::default();
    }
    let (row, of_row) = StoredRun { manifest: run.manifest, tables: run.tables }.usual_row();
    let has_many_cut_off = DataTable::rows_of(run.tables, "summary")
        .any(|line| 100.0 * line.amount("cut_off") >= line.amount("games"));
    let warnings = |is_wanted: &dyn Fn(&str) -> bool| -> Vec<String> {
        let wanted =
            DataTable::rows_of(run.tables, "warnings").filter(|line| is_wanted(&line.text("kind")));
        wanted.map(|line| capitalised(line.text("warning").trim_end_matches('.')) + ".").collect()
    };
    let is_grave = |kind: &str| GRAVE.contains(&kind) || (kind == "cut_off" && has_many_cut_off);
    let finding =
        (run.manifest.run_spec.command != Command::Simulate).then(|| run.manifest.finding.clone());
    let mut highlights = (run.presentation.highlights)(&of_row).into_iter();
    let summary =
        DataTable::rows_of(run.tables, "summary").filter(|line| line.text("variant") != BEFORE);
    let length = summary
        .filter(|line| {
            line.text("lineup") == row.policy && line.text("difficulty") == row.difficulty
        })
        .take(1);
    let length = length.map(|line| {
        format!(
            "A game lasts {:.1} turns on average for {}.",
            line.amount("mean_turns"),
            row_title(row)
        )
    });
    let edits: Vec<_> = DataTable::rows_of(run.tables, "edits").collect();
    let edit = |line: &SheetRow| match line.text("change") {
        told if told.is_empty() => format!(
            "{}: from {} to {}",
            line.text("entry"),
            line.text("before"),
            line.text("after")
        ),
        told => told.into(),
    };
    let rest = (edits.len() > THINGS_TO_KNOW)
        .then(|| format!("And {} more", edits.len() - THINGS_TO_KNOW));
    let edits = Some(edits.iter().take(THINGS_TO_KNOW).map(edit).chain(rest).collect::<Vec<_>>())
        .filter(|all| !all.is_empty());
    [
        warnings(&is_grave).into_iter().take(1).collect(),
        finding.into_iter().collect(),
        edits.map(|all| format!("What changed. {}.", all.join(". "))).into_iter().collect(),
        costliest_rule(&of_row)
            .into_iter()
            .chain(warnings(&|kind| kind == "seat_advantage").into_iter().take(1))
            .collect(),
        highlights.next().into_iter().collect(),
        skill_sentence(run.tables, &row.difficulty).into_iter().chain(highlights).collect(),
        length
            .chain(warnings(&|kind| !is_grave(kind) && !["sheet", "encoding"].contains(&kind)))
            .collect(),
    ]
}
