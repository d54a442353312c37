//! A run spread over machines: `--plan` packs it, `play` plays a shard of it, and `merge` joins the shards.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::args::{MergeArgs, PartArgs, PlannedArgs};
use super::entry::Entry;
use super::run::{Delivery, Design, Played, Run, carry_out};
use super::setup::Setup;
use super::{Program, console};
use crate::input::{Error, FORMAT, Result};
use crate::plugin::Plugin;
use crate::run::Runner;
use crate::store::{Folder, Recipe, Shards, Solution, read_sealed, seal};
use crate::study::signatures;

const PLAN_FILE: &str = "plan.json";
/// The flags with which `merge` ends the run as its command asked, one a line.
const FLAGS_FILE: &str = "merge-flags.txt";

#[derive(Serialize, Deserialize)]
pub(super) struct StoredPlan {
    format: i64,
    per_game: bool,
    recipe: Recipe,
}

pub(super) fn write_plan<G: Plugin>(
    setup: &Setup<G>,
    (design, recipe): (Design<G>, Recipe),
    delivery: Delivery,
    path: &Path,
) -> Result<()> {
    // A folder that will refuse the result does so now, before any machine has worked for it.
    let (_, question) = design.into_plan(&recipe);
    drop(Run::open(setup, recipe.clone(), delivery.clone(), &question.files())?);
    let switches = [("--force", delivery.out.force), ("--json", delivery.machine.json)]
        .into_iter()
        .filter(|(_, is_on)| *is_on);
    let merge_flags: Vec<String> = [format!("--out={}", delivery.folder(&recipe).display())]
        .into_iter()
        .chain(switches.map(|(flag, _)| flag.into()))
        .collect();

    let (folder, file) = (Folder::open(path)?, path.join(PLAN_FILE));
    let is_same = read_sealed(&file)
        .is_ok_and(|earlier: StoredPlan| earlier.recipe.identity() == recipe.identity());
    if file.exists() && !is_same && !delivery.out.force {
        return Err(Error::refusal(format!("{} holds a different plan", path.display()))
            .hint("choose another folder, or replace it with --force"));
    }
    for (original, copy) in recipe
        .solutions
        .iter()
        .filter_map(|stored| Some((stored.folder.as_ref()?, path.join(stored.copy_folder()))))
    {
        let (solution, policy) = Solution::read(original)?;
        solution.write(&mut Folder::open(&copy)?, &policy)?;
    }
    let plan = StoredPlan { format: FORMAT, per_game: delivery.per_game, recipe };
    folder.put(FLAGS_FILE, &[(merge_flags.join("\n") + "\n").as_bytes()])?;
    folder.put(PLAN_FILE, &[format!("{:#}\n", seal(&plan)).as_bytes()])?;
    console::print(&format!(
        "Planned in {0}. Play each part with `oddsmith play {0} --shard I/N --out DIR`, then `merge` them.\n",
        path.display()
    ))
}

pub(super) fn play(program: &Program, args: &PlannedArgs) -> Result<()> {
    let plan: StoredPlan = read_sealed(&args.folder.join(PLAN_FILE))?;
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
    let real = |path: &PathBuf| path.canonicalize().ok();
    if let Some(out) = args
        .out
        .out
        .as_ref()
        .filter(|out| args.folders.iter().any(|shard| real(shard) == real(out)))
    {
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
        |rows, tallies, sample| question.conclude(&setup, &plan, (rows, tallies), sample),
    )
}
