//! `balance`: searches for the edit, confirms it on fresh seeds, and writes the edited files.

mod aims;
mod ground;

use super::args::BalanceArgs;
use super::console;
use super::run::{Conclusion, Delivery, Run};
use super::setup::Setup;
use crate::input::{Error, Result, Setting};
use crate::plugin::{Cards, Plugin};
use crate::report::{BALANCE_SHEETS, Balanced};
use crate::run::{Group, Lineup, Plan, Runner, Variant};
use crate::store::Request;
use crate::study::{Warning, search};
use aims::{read_levers, read_targets};
use ground::{Ground, read};

const RULES_FILE: &str = "rules.toml";
/// For the confirmation; these measure a win rate to a fifth of a point.
const USUAL_GAMES: u64 = 240_000;
const USUAL_SEARCHED_GAMES: u64 = 240;

pub(super) fn balance<G: Plugin>(mut setup: Setup<G>, args: &BalanceArgs) -> Result<()> {
    let play = &args.run.play;
    let (targets, levers) = (read_targets(&setup, args)?, read_levers(&setup.edition, &args.vary)?);
    let games = targets
        .difficulties
        .iter()
        .map(|name| setup.edition.find(name))
        .collect::<Result<Vec<_>>>()?;
    let mut request = setup.request(play, &games, &[G::DEFAULT_POLICY])?;
    let [policy] = &request.policies.clone()[..] else {
        return Err(Error::refusal("balancing takes one -p"));
    };
    let before = setup.lineups(&request.policies, &games)?;
    request.difficulties.truncate(1);
    let request = Request {
        vary: args.vary.clone(),
        targets: args.targets.clone(),
        tolerance: Some(args.tolerance),
        ..request
    };
    let usual_games = if before[0].simulations().is_some() {
        USUAL_SEARCHED_GAMES
    } else {
        USUAL_GAMES.min(G::DEFAULT_GAMES)
    };
    let (recipe, delivery) =
        (setup.recipe("balance", request, play, usual_games), Delivery::of(&args.run));

    let outputs =
        [RULES_FILE].into_iter().chain(setup.zones.as_ref().map(|_| Cards::FILE)).map(String::from);
    let files: Vec<_> = outputs.chain(BALANCE_SHEETS.map(|name| format!("{name}.csv"))).collect();
    let (run, _) = Run::open(&setup, recipe, delivery, &files)?;

    let warned = setup.catalog.strays(&setup.edition);
    let bar = console::counter("searching");
    let count = |games| bar.inc(games);
    let runner = Runner::new(play.machine.threads(), &count, console::interruption())?;
    let mut ground = Ground {
        setup: &mut setup,
        runner,
        policy,
        targets: &targets,
        levers: &levers,
        seed: !play.seed,
        games: run.recipe.games,
    };
    ground.check_zones_can_differ()?;
    let values = search(&levers, &mut ground)?;
    let settings = ground.settings(&values);
    let edited = ground.setup.edition.with(&settings)?;
    let after = ground.lineups(&edited)?;
    bar.finish_and_clear();

    setup
        .catalog
        .strays(&setup.edition)
        .iter()
        .filter(|line| !warned.contains(line))
        .for_each(|line| console::warn(line));
    let named = |lineup: Lineup<G>, name: &str, settings: &[Setting]| Lineup {
        variant: Variant {
            name: name.into(),
            settings: settings.iter().map(ToString::to_string).collect(),
        },
        ..lineup
    };
    let pair = |(before, after)| {
        Group::against_first(vec![named(before, "before", &[]), named(after, "after", &settings)])
    };
    let plan = Plan {
        groups: before.into_iter().zip(after).map(pair).collect(),
        seed: play.seed,
        games: run.recipe.games,
    };
    let played = run.play(&plan)?;
    run.finish(&plan, played, |rows, _, _| {
        let [before, after] = [0, 1].map(|place| read(&targets, &plan, rows, place));
        let edits =
            levers.iter().zip(values).filter(|(lever, value)| lever.start != *value).collect();
        let balanced =
            Balanced { edits, readings: before.into_iter().zip(after).map(Into::into).collect() };
        let mut conclusion = Conclusion::new(
            balanced.finding(),
            balanced.text(),
            balanced.sheets(!edited.file.stand_in().is_empty()),
        );
        conclusion.files.push((RULES_FILE.into(), edited.file.document().source().text().into()));
        if let Some(original) = &setup.zones {
            conclusion.files.extend(
                edited.zones_sheet(Some(original))?.map(|sheet| (Cards::FILE.into(), sheet)),
            );
        }
        conclusion.warnings.extend(too_few_games(&balanced));
        Ok(conclusion)
    })
}

fn too_few_games(balanced: &Balanced) -> Option<Warning> {
    let [_, vague] =
        balanced.readings.iter().find(|[_, after]| after.found.reach() > after.tolerance)?;
    let text = format!(
        "these games cannot measure {} to within its tolerance; raise -n or --tolerance",
        vague.name
    );
    Some(Warning { kind: "too_few_games", text })
}
