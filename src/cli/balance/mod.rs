//! `balance`: searches for the edit, confirms it on fresh seeds, and writes the edited files.

mod aims;
mod ground;

use super::args::{BalanceArgs, PlayArgs};
use super::console;
use super::run::{Conclusion, Delivery, Run};
use super::setup::Setup;
use crate::input::{Error, Result, Setting};
use crate::plugin::{Cards, Edition, Plugin, RULES_FILE, with_cards_in_sheet};
use crate::report::{BALANCE_SHEETS, Balanced};
use crate::run::{Group, Lineup, Plan, Runner, Variant};
use crate::store::Request;
use crate::study::{Row, Targets, Warning, search};
use aims::{read_levers, read_targets};
use ground::{Ground, read};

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

    let elsewhere = match settings.is_empty() {
        true => Vec::new(),
        false => {
            other_difficulties(&mut setup, &edited, policy, &targets, (play, run.recipe.games))?
        }
    };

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
        let pairs = rows.chunks(2).chain(elsewhere.chunks(2)).filter(|_| !settings.is_empty());
        let balanced = Balanced {
            edits,
            readings: before.into_iter().zip(after).map(Into::into).collect(),
            side_effects: pairs.flat_map(|pair| targets.side_effects(&pair[0], &pair[1])).collect(),
            tolerance: args.tolerance,
        };
        let mut conclusion = Conclusion::new(
            balanced.finding(),
            balanced.text(),
            balanced.sheets(!edited.file.stand_in().is_empty()),
        );
        let rules = edited.file.document().source().text();
        conclusion.files = match setup.zones.as_ref().map(|sheet| edited.zones_sheet(Some(sheet))) {
            Some(sheet) => vec![
                (RULES_FILE.into(), with_cards_in_sheet(rules)?.into()),
                (Cards::FILE.into(), sheet?.unwrap_or_default()),
            ],
            None => vec![(RULES_FILE.into(), rules.into())],
        };
        conclusion.warnings.extend(too_few_games(&balanced).into_iter().chain(setup.notices()));
        Ok(conclusion)
    })
}

/// The rows before and after the edits, at each difficulty that has no target. A quarter of the
/// games shows what became of them.
fn other_difficulties<G: Plugin>(
    setup: &mut Setup<G>,
    edited: &Edition<G>,
    policy: &String,
    targets: &Targets,
    (play, games): (&PlayArgs, u64),
) -> Result<Vec<Row>> {
    let pairs = setup.edition.games.iter().zip(&edited.games);
    let others =
        pairs.filter(|(game, _)| targets.difficulties.iter().all(|name| name != game.difficulty()));
    let others: Vec<_> =
        others.flat_map(|(before, after)| [before.clone(), after.clone()]).collect();
    let lineups = setup.lineups(std::slice::from_ref(policy), &others)?;
    let groups = lineups.into_iter().map(Group::of).collect();
    let plan = Plan { groups, seed: play.seed, games: games.div_ceil(4) };
    let runner = Runner::new(play.machine.threads(), &|_| {}, console::interruption())?;
    Ok(Row::all(&plan, &runner.run(&plan)?))
}

fn too_few_games(balanced: &Balanced) -> Option<Warning> {
    let [_, vague] =
        balanced.readings.iter().find(|[_, after]| after.found.reach() > after.tolerance)?;
    let text = format!(
        "these games cannot measure {} to within its tolerance; raise -n or --tolerance",
        vague.name
    );
    Some(Warning::new("too_few_games", text))
}
