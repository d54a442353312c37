//! `bench`: how fast does it play here?

use std::io::Write;
use std::path::PathBuf;

use serde_json::json;

use super::context::{Context, Stage};
use super::request::{Destination, Output, Play};
use super::result::{Render, write_object, write_text};
use super::setup::Entry;
use super::tables_folder::TablesFolder;
use crate::data::{DataTable, Sheet};
use crate::input::Result;
use crate::report::bench_text;
use crate::study::{Benchmark, benchmark};

/// What [`Workspace::bench`](crate::Workspace::bench) measured.
#[non_exhaustive]
pub struct BenchResult {
    /// The rows of `bench.csv`.
    pub table: DataTable,
    /// Where it was written, if anywhere.
    pub folder: Option<PathBuf>,
}

pub(super) fn bench(
    context: &Context,
    games: &[(Entry, &Play)],
    output: &Output,
) -> Result<BenchResult> {
    let asked = json!(games.iter().map(|(_, play)| format!("{play:?}")).collect::<Vec<_>>());
    // The default folder is for the latest timings. A folder that the user names keeps its own.
    let is_default = output.destination == Destination::DefaultFolder;
    let folder = TablesFolder::claim(context, "bench", output, &asked, is_default)?;
    let mut benchmarks = Vec::new();
    for (entry, play) in games {
        benchmarks.extend(time(entry, play)?);
    }
    let table = DataTable::from(bench_sheet(&benchmarks));
    let folder = folder.write(std::slice::from_ref(&table))?;
    Ok(BenchResult { table, folder })
}

fn time(entry: &Entry, play: &Play) -> Result<Vec<Benchmark>> {
    let (mut setup, context) = (entry.set_up(play)?, &entry.context);
    let (policies, games) =
        (setup.policies(play, setup.rule_set.game.bench_policies)?, setup.games(play)?);
    let rows = setup.rows(&policies, &games)?;
    context.check_engine(&rows)?;
    setup.warn();
    let time = |row: &crate::run::PlanRow| {
        let name = format!("{} {}", entry.game.name, row.label);
        let _stage = context.begin(Stage::Timing(&name));
        benchmark(
            entry.game.name,
            row,
            (play.seed, play.games),
            (setup.threads, context.engine),
            &context.cancel,
        )
    };
    rows.iter().map(time).collect()
}

fn bench_sheet(benchmarks: &[Benchmark]) -> Sheet {
    let mut sheet = Sheet::new("bench");
    for benchmark in benchmarks {
        for timing in &benchmark.timings {
            let per_second = |count: u64| count as f64 / timing.seconds;
            sheet
                .row()
                .cell("game", benchmark.game)
                .cell("difficulty", &*benchmark.difficulty)
                .cell("policy", &*benchmark.policy)
                .cell("threads", timing.threads)
                .cell("games", benchmark.games)
                .cell("seconds", timing.seconds)
                .cell("games_per_second", per_second(benchmark.games))
                .cell("turns_per_second", per_second(benchmark.turns))
                .cell("scaling", benchmark.timings[0].seconds / timing.seconds)
                .cell("signature", &*benchmark.signature)
                .cell("moves_per_second", benchmark.moves.map(per_second))
                .cell("simulations_per_second", benchmark.simulations.map(per_second))
                .cell("engine", &*benchmark.engine);
        }
    }
    sheet
}

impl Render for BenchResult {
    fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        let file = self.folder.as_ref().map(|folder| folder.join(self.table.file_name()));
        let written = file.map(|file| format!("\nWritten to {}\n", file.display()));
        write_text(out, &format!("{}{}", bench_text(&self.table), written.unwrap_or_default()))
    }

    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        write_object(out, &json!({}), std::slice::from_ref(&self.table))
    }
}
