//! `bench`: times each game's policies, and prints the signature of their play.

use serde_json::json;

use super::args::{BenchArgs, PlayArgs};
use super::setup::Setup;
use super::tables::claim_tables;
use super::{Program, console};
use crate::input::{Error, Result};
use crate::plugin::{Flags, Plugin};
use crate::report::{bench_sheet, bench_text};
use crate::run::Lineup;
use crate::study::{Benchmark, benchmark};

pub(super) fn bench(program: &Program, args: &BenchArgs, flags: &Flags) -> Result<()> {
    let play = &args.play;
    let is_of_one_game = !play.policies.is_empty()
        || play.rules.are_given()
        || play.difficulty.is_some()
        || !flags.0.is_empty();
    let games = match &args.game {
        Some(name) => vec![program.game(name)?],
        None if program.games.len() > 1 && is_of_one_game => {
            return Err(
                Error::refusal("these flags belong to one game").hint("name it: `bench GAME`")
            );
        }
        None => program.games.iter().map(|game| &**game).collect(),
    };
    let (mut dir, path) = claim_tables("bench", args.out.as_deref(), args.force)?;
    if cfg!(debug_assertions) {
        console::warn("this is a debug build; time a release build");
    }
    let benchmarks = games.iter().map(|game| game.bench(play, flags.clone()));
    let benchmarks: Vec<_> =
        benchmarks.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
    let sheet = bench_sheet(&benchmarks);
    dir.folder.stage(&sheet.file_name(), &sheet.to_csv())?;
    dir.commit()?;
    if play.machine.json {
        return console::print_json(&json!({ "bench": sheet.to_json() }));
    }
    let path = path.join(sheet.file_name());
    console::print(&format!("{}\nWritten to {}\n", bench_text(&benchmarks), path.display()))
}

pub(super) fn bench_game<G: Plugin>(
    mut setup: Setup<G>,
    args: &PlayArgs,
) -> Result<Vec<Benchmark>> {
    let lineups = setup.lineups(&setup.policies(args, G::BENCH_POLICIES)?, &setup.games(args)?)?;
    let time = |lineup: Lineup<G>| {
        let _status = console::status(&format!("timing {} {}", G::NAME, lineup.label()));
        benchmark(
            G::NAME,
            lineup,
            (args.seed, args.games),
            args.machine.threads(),
            console::interruption(),
        )
    };
    lineups.into_iter().map(time).collect()
}
