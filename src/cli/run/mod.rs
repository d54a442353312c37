//! `simulate`, `compare` and `sweep`: a request, its games, and the result in a folder.

mod design;
mod playing;
mod results;

use super::args::{CompareArgs, LongRunArgs, SweepArgs};
use super::setup::Setup;
use super::spread;
use crate::input::Result;
use crate::plugin::Plugin;
use crate::store::{Recipe, Request};
use crate::study::Stopping;
pub(super) use design::Design;
pub(super) use playing::Played;
pub(super) use results::{Conclusion, Delivery, Run};

pub(super) fn simulate<G: Plugin>(setup: Setup<G>, args: &LongRunArgs) -> Result<()> {
    let play = &args.run.play;
    let games =
        if play.difficulty.is_some() { setup.games(play)? } else { setup.edition.games.clone() };
    let request = setup.request(play, &games, &[G::DEFAULT_POLICY])?;
    begin(setup, "simulate", request, args)
}

pub(super) fn compare<G: Plugin>(setup: Setup<G>, args: &CompareArgs) -> Result<()> {
    let play = &args.long.run.play;
    let stopping = args.until_decided.then_some(Stopping::Decided { margin: args.margin });
    let request = Request { stopping, ..setup.request(play, &setup.games(play)?, &[])? };
    begin(setup, "compare", request, &args.long)
}

pub(super) fn sweep<G: Plugin>(setup: Setup<G>, args: &SweepArgs) -> Result<()> {
    let play = &args.long.run.play;
    let (vary, sensitivity) = (args.vary.clone(), args.sensitivity.then(|| args.keys.clone()));
    let request = Request {
        vary,
        sensitivity,
        ..setup.request(play, &setup.games(play)?, &[G::DEFAULT_POLICY])?
    };
    begin(setup, "sweep", request, &args.long)
}

fn begin<G: Plugin>(
    mut setup: Setup<G>,
    command: &str,
    mut request: Request,
    args: &LongRunArgs,
) -> Result<()> {
    request.stopping = request.stopping.or(args.precision.map(Stopping::Precision));
    let design = Design::of(&mut setup, command, &request)?;
    let recipe = setup.recipe(command, request, &args.run.play, design.usual_games());
    let delivery = Delivery { part: args.part, ..Delivery::of(&args.run) };
    match &args.plan {
        Some(folder) => spread::write_plan(&setup, (design, recipe), delivery, folder),
        None => carry_out(&setup, design, recipe, delivery),
    }
}

pub(super) fn carry_out<G: Plugin>(
    setup: &Setup<G>,
    design: Design<G>,
    recipe: Recipe,
    delivery: Delivery,
) -> Result<()> {
    let ((plan, question), threads) = (design.into_plan(&recipe), delivery.machine.threads());
    let (run, saved) = Run::open(setup, recipe, delivery, &question.files())?;
    let played = run.play_saving(&plan, saved, |tallies| question.evidence(&plan, tallies))?;
    run.finish(&plan, played, |rows, tallies, sample| {
        question.conclude(setup, &plan, (rows, tallies), (sample, threads))
    })
}
