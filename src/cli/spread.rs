//! A run spread over machines: `--plan` packs it, `play` plays a shard of it, and `merge` joins the shards.

use std::collections::BTreeMap;
use std::path::Path;

use super::args::{MergeArgs, PartArgs, PlannedArgs};
use super::entry::Entry;
use super::run::{Delivery, Design, Played, Run, carry_out};
use super::setup::Setup;
use super::{Program, console};
use crate::input::{Error, FORMAT, Result};
use crate::plugin::Plugin;
use crate::run::Runner;
use crate::store::{Intent, OutputDir, OutputKind, Recipe, Shards, StoredPlan, relative_path};
use crate::study::signatures;

pub(super) fn write_plan<G: Plugin>(
    setup: &Setup<G>,
    (design, mut recipe): (Design<G>, Recipe),
    delivery: Delivery,
    path: &Path,
) -> Result<()> {
    // A folder that will refuse the result does so now, before any machine has worked for it.
    let (_, question) = design.into_plan(&recipe);
    drop(Run::open(setup, recipe.clone(), delivery.clone(), &question.files())?);
    let switches = [("--force", delivery.out.force), ("--json", delivery.machine.json)]
        .into_iter()
        .filter(|(_, is_on)| *is_on);
    let out = delivery.folder(&recipe);
    let out = relative_path(&out, Path::new(".")).filter(|_| out.is_absolute()).unwrap_or(out);
    let merge_flags: Vec<String> = [format!("--out={}", out.display())]
        .into_iter()
        .chain(switches.map(|(flag, _)| flag.into()))
        .collect();
    if merge_flags[0].contains(['\n', '\r']) {
        return Err(Error::refusal(
            "--out: a planned run's folder cannot have a line break in its name",
        ));
    }

    let intent = Intent {
        identity: recipe.identity(),
        inputs: setup.catalog.inputs.clone(),
        ..Intent::new(OutputKind::Plan, delivery.out.force)
    };
    let (mut dir, _) = OutputDir::claim(path, intent)?;
    let copies: BTreeMap<_, _> = (recipe.solutions.iter_mut())
        .filter_map(|solution| Some((solution.copy_folder(), solution.folder.take()?)))
        .collect();
    copies.iter().try_for_each(|(name, source)| dir.folder.stage_solution(name, source))?;
    dir.folder.stage(StoredPlan::FLAGS_FILE, (merge_flags.join("\n") + "\n").as_bytes())?;
    let plan = StoredPlan { format: FORMAT, per_game: delivery.per_game, recipe };
    dir.stage_record(StoredPlan::FILE, &plan)?;
    dir.commit()?;
    console::print(&format!(
        "Planned in {}. Play each part with `oddsmith play {} --shard I/N --out DIR`, then `merge` them.\n",
        path.display(),
        console::path_word(path)
    ))
}

pub(super) fn play(program: &Program, args: &PlannedArgs) -> Result<()> {
    let plan = StoredPlan::read(&args.folder)?;
    program.game(&plan.recipe.game)?.play(args, plan)
}

pub(super) fn play_plan<G: Plugin>(
    entry: &Entry<G>,
    args: &PlannedArgs,
    StoredPlan { recipe, per_game, .. }: StoredPlan,
) -> Result<()> {
    let mut setup = entry.set_up_again(&recipe, &args.folder)?;
    let design = Design::of(&mut setup, &recipe.command, &recipe.request)?;
    carry_out(
        &setup,
        design,
        recipe,
        Delivery { out: args.out.clone(), per_game, part: args.part, machine: args.machine },
    )
}

pub(super) fn merge(program: &Program, args: &MergeArgs) -> Result<()> {
    let shards = Shards::gather(&args.folders)?;
    let is_shard = |out: &Path| {
        shards.folders().any(|shard| same_file::is_same_file(shard, out).unwrap_or(false))
    };
    if let Some(out) = args.out.out.as_deref().filter(|out| is_shard(out)) {
        return Err(Error::refusal(format!("--out {} is one of the shards", out.display())));
    }
    program.game(&shards.first().1.recipe.game)?.merge(args, &shards)
}

pub(super) fn merge_shards<G: Plugin>(
    entry: &Entry<G>,
    args: &MergeArgs,
    shards: &Shards,
) -> Result<()> {
    let (folder, first) = shards.first();
    let mut setup = entry.set_up_again(&first.recipe, folder)?;
    let (plan, question) = Design::of(&mut setup, &first.recipe.command, &first.recipe.request)?
        .into_plan(&first.recipe);
    let runner = Runner::new(args.machine.threads(), &|_| {}, console::interruption())?;
    if signatures(&runner, plan.lineups(), (plan.seed, first.signed_games))?
        .iter()
        .ne(first.rows.iter().map(|row| &row.signature))
    {
        return Err(Error::refusal(
            "this program does not play the shards' games as they were played",
        )
        .hint(format!("merge them with the oddsmith {} that made them", first.version)));
    }
    let progress = shards.add_up(&plan)?;
    let delivery = Delivery {
        out: args.out.clone(),
        per_game: shards.have_games(),
        part: PartArgs::default(),
        machine: args.machine,
    };
    let (run, _) = Run::open(&setup, first.recipe.clone(), delivery, &question.files())?;
    let mut games_file = run.new_games_file(&plan)?;
    games_file.iter_mut().try_for_each(|file| shards.join_games(&plan, file))?;
    run.finish(
        &plan,
        Played::new(progress, games_file, shards.seconds()),
        |rows, tallies, sample| {
            question.conclude(&setup, &plan, (rows, tallies), (sample, args.machine.threads()))
        },
    )
}
