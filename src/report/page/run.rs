//! The page of one run.

use maud::{Markup, html};

use super::document::{closing, document, opening, warning_list};
use super::excerpt::{Excerpt, Excerpts, Filter, ROW};
use super::own_section::own_section;
use super::{changes, outcomes, studies, sweeps};
use crate::data::{DataTable, Presentation};
use crate::input::{Edit, plural};
use crate::report::text::{is_of_rate, parts_table};
use crate::store::{Command, Manifest};
use crate::study::UNCHANGED;

/// A run, as a page needs it.
pub(crate) struct RunView<'a> {
    pub manifest: &'a Manifest,
    pub tables: &'a [DataTable],
    /// What its game adds.
    pub presentation: Presentation,
    /// How its rules differ from those that the page sets them against.
    pub changes: Vec<Edit>,
}

pub(crate) fn run_page(run: &RunView) -> String {
    let (run_spec, tables) = (&run.manifest.run_spec, run.excerpts());
    let is_solo = run.manifest.rows.iter().all(|row| row.is_solo());
    let body = html! { article {
        h1 { (run.manifest.finding) }
        (run.opening())
        (run.answer(&tables))
        (tables.section("summary", outcomes::win_rates))
        (run.warnings(&tables))
        (changes::changed_rules("Rules that differ from the built-in ones", &run.changes))
        (tables.section("special_rules", changes::special_rules))
        (tables.section("ladder", outcomes::ladder))
        @for own in run.presentation.sections { (tables.section(own.main.table, |lines| own_section(own, &tables, lines))) }
        (tables.section("victory_levels", |lines| outcomes::endings(lines, is_solo)))
        (tables.section("histograms", outcomes::histograms))
        (run.closing())
    } };
    document(&format!("{} {}", run_spec.command.name(), run_spec.game), "", body)
}

impl RunView<'_> {
    pub(super) fn opening(&self) -> Markup {
        let (manifest, run_spec) = (self.manifest, &self.manifest.run_spec);
        let shard = manifest.shard.map(|shard| format!(" This is only shard {shard} of the run."));
        let games = plural(manifest.games_played, "game");
        let facts = format!(
            "{}: {games} a row, seed {}.{}",
            run_spec.title,
            run_spec.seed,
            shard.unwrap_or_default()
        );
        opening(&facts, &run_spec.stand_in)
    }

    /// The sections that only its command has.
    pub(super) fn answer(&self, tables: &Excerpts) -> Markup {
        html! {
            (tables.section("balance", |lines| changes::balance(tables, lines)))
            (tables.section("diff", |lines| changes::diff(tables, lines)))
            (tables.section("sweep", |lines| sweeps::sweep(&tables.0["sweep"].columns, lines)))
            (tables.section("sensitivity", sweeps::sensitivity))
            (tables.section("review_decisions", |lines| studies::review(tables, lines, parts_table(self.tables))))
            (tables.section("review_game", |lines| studies::character(tables, lines, is_of_rate(self.tables))))
            (tables.section("ranking", |lines| studies::comparison(tables, lines)))
        }
    }

    pub(super) fn warnings(&self, tables: &Excerpts) -> Markup {
        tables.section("warnings", |lines| {
            warning_list(lines.iter().map(|line| line.text("warning")))
        })
    }

    pub(super) fn closing(&self) -> Markup {
        closing(&self.manifest.run_spec.command_line, &self.manifest.version, Manifest::FILE)
    }

    /// Reads as much of each table as a page can show.
    pub(super) fn excerpts(&self) -> Excerpts {
        let unchanged = (self.manifest.run_spec.command == Command::Sweep).then_some(UNCHANGED);
        let mut excerpts = Excerpts(Default::default());
        for table in self.tables {
            let (variant, rows_by): (_, &[&str]) = match table.name() {
                "sweep" | "sensitivity" | "warnings" | "ladder" | "diff" => (None, &[]),
                "summary" | "victory_levels" => (unchanged, &[]),
                "histograms" => (unchanged, &["lineup", "difficulty", "variant"]),
                "ranking" | "comparisons" | "cross_table" | "seats" => (None, &[]),
                "balance" | "edits" | "side_effects" | "bounds" => (None, &[]),
                "alternatives" | "alternative_effects" => (None, &[]),
                "special_rules" => (None, &ROW),
                name if name.starts_with("review_") => (None, &[]),
                name if self.presentation.sections.iter().any(|own| own.shows(name)) => {
                    (unchanged, &ROW)
                }
                _ => continue,
            };
            excerpts
                .0
                .insert(table.name().into(), Excerpt::read(table, &Filter { variant, rows_by }));
        }
        excerpts
    }
}
