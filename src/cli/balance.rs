//! `balance`: searches for the edit, confirms it on fresh seeds, and writes the edited files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::args::BalanceArgs;
use super::console;
use super::run::{Conclusion, Delivery, Run};
use super::setup::Setup;
use crate::input::{Error, Leaf, LeafValue, MOST_VARIANTS, Result, Setting, Vary, every, grouped};
use crate::plugin::{Cards, Edition, Plugin};
use crate::report::{BALANCE_SHEETS, Balanced};
use crate::run::{Group, Lineup, Plan, Runner, Scoring, Variant};
use crate::store::Request;
use crate::study::{Lever, Proving, Reading, Row, Targets, Warning, search};

const RULES_FILE: &str = "rules.toml";
/// For the confirmation; these measure a win rate to a fifth of a point.
const USUAL_GAMES: u64 = 240_000;
const USUAL_SEARCHED_GAMES: u64 = 240;
/// The search checks a setting in this share of the confirmation's games, and scouts a move in that.
const CHECK_SHARE: u64 = 4;
const SCOUT_SHARE: u64 = 30;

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
    [&play.rules.rules, &play.rules.zones]
        .into_iter()
        .flatten()
        .try_for_each(|input| check_apart(input, &delivery.folder(&recipe)))?;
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

fn read_targets<G: Plugin>(setup: &Setup<G>, args: &BalanceArgs) -> Result<Targets> {
    let (games, play) = (&setup.edition.games, &args.run.play);
    let chosen = play.difficulty.as_ref().map(|_| setup.game(play)).transpose()?;
    let known: Vec<_> = games.iter().map(|game| game.difficulty()).collect();
    let seats: Vec<_> = (0..games[0].seats()).map(|seat| games[0].seat_name(seat)).collect();
    let mut targets = Targets::parse(
        &args.targets,
        args.tolerance,
        (&known, chosen.as_ref().map(|game| game.difficulty())),
        &seats,
    )?;
    if targets.difficulties.is_empty() {
        targets.difficulties.push(setup.game(play)?.difficulty().into());
    }
    Ok(targets)
}

/// A later `--vary` takes over the keys that it shares with an earlier one.
fn read_levers<G: Plugin>(edition: &Edition<G>, given: &[String]) -> Result<Vec<Lever>> {
    let texts: Vec<&str> = if given.is_empty() {
        G::WORKBENCH.levers.into()
    } else {
        given.iter().map(String::as_str).collect()
    };
    let (mut levers, mut places) = (Vec::new(), BTreeMap::new());
    for (text, Vary { key, values }) in
        texts.iter().zip(every(texts.iter().map(|text| Vary::parse(text)))?)
    {
        let refusal = |cause: &str| Error::refusal(cause).within(format!("--vary {text}"));
        let values: Vec<i64> = values
            .iter()
            .map(|value| value.parse())
            .collect::<Result<_, _>>()
            .map_err(|_| refusal("balancing chooses among whole numbers"))?;
        let leaves = edition.some_leaves(&key).map_err(|error| error.within("--vary"))?;
        let lever = |leaf: Leaf| {
            let LeafValue::Whole(start) = leaf.value else { return None };
            Some(Lever {
                leaf,
                start,
                values: values
                    .iter()
                    .copied()
                    .chain([start])
                    .collect::<BTreeSet<_>>()
                    .into_iter()
                    .collect(),
            })
        };
        let found = Some(leaves.into_iter().filter_map(lever).collect::<Vec<_>>())
            .filter(|found| !found.is_empty());
        for lever in found.ok_or_else(|| refusal("there is no whole number under this key"))? {
            match *places.entry(lever.leaf.key.clone()).or_insert(levers.len()) {
                place if place < levers.len() => levers[place] = lever,
                _ => levers.push(lever),
            }
        }
    }
    match 2 * levers.len() {
        0 => Err(Error::refusal("no key may be changed")
            .hint(format!("name some with --vary KEY=1..8; `list {}` shows them", G::NAME))),
        1..=MOST_VARIANTS => Ok(levers),
        _ => Err(Error::refusal(format!(
            "--vary: that is {} keys, and the limit is {}",
            levers.len(),
            grouped(MOST_VARIANTS as u64 / 2)
        ))),
    }
}

/// Not even `--force` replaces an input.
fn check_apart(input: &Path, folder: &Path) -> Result<()> {
    let is_input = |name: &&str| {
        folder
            .join(name)
            .canonicalize()
            .is_ok_and(|output| input.canonicalize().is_ok_and(|input| input == output))
    };
    match [RULES_FILE, Cards::FILE].iter().find(|name| is_input(name)) {
        Some(_) => Err(Error::refusal(format!(
            "the result would replace its own input, {}",
            input.display()
        ))
        .hint("choose another folder with --out")),
        None => Ok(()),
    }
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

/// Of the line-ups at this place in each of the plan's groups.
fn read<G: Plugin>(targets: &Targets, plan: &Plan<G>, rows: &[Row], place: usize) -> Vec<Reading> {
    let lineups = &plan.groups[0].lineups;
    let rows: Vec<&Row> = rows.iter().skip(place).step_by(lineups.len()).collect();
    targets.read(&rows, &(G::WORKBENCH.zone_effects)(&lineups[place].game, &rows[0].tally.counters))
}

/// Where the search's settings are played.
struct Ground<'a, 'e, G: Plugin> {
    setup: &'a mut Setup<'e, G>,
    runner: Runner<'a>,
    policy: &'a String,
    targets: &'a Targets,
    levers: &'a [Lever],
    seed: u64,
    /// Those of the confirmation.
    games: u64,
}

impl<G: Plugin> Ground<'_, '_, G> {
    fn settings(&self, values: &[i64]) -> Vec<Setting> {
        let edits = self.levers.iter().zip(values).filter(|(lever, value)| lever.start != **value);
        edits.map(|(lever, value)| Setting::varied(&lever.leaf.key, value)).collect()
    }

    fn check_zones_can_differ(&mut self) -> Result<()> {
        if !self.targets.has_even_zones() {
            return Ok(());
        }
        let lineup = self.lineups(&self.setup.edition.shared())?.remove(0);
        let plan = Plan {
            groups: vec![Group::of(lineup.clone())],
            seed: self.seed,
            games: self.games.div_ceil(SCOUT_SHARE),
        };
        if (G::WORKBENCH.zone_effects)(
            &lineup.game,
            &self.runner.run(&plan)?[0].lineups[0].counters,
        )
        .is_empty()
        {
            return Err(Error::refusal("--target zones=even: every game here is dealt the same zones, so none has an effect to measure")
                .hint("leave out --route, deal fewer zones than the deck has, or raise -n"));
        }
        Ok(())
    }

    /// One for each difficulty.
    fn lineups(&mut self, edition: &Edition<G>) -> Result<Vec<Lineup<G>>> {
        let games = self
            .targets
            .difficulties
            .iter()
            .map(|name| edition.find(name))
            .collect::<Result<Vec<_>>>()?;
        if games[0].seats() != self.setup.edition.games[0].seats() {
            return Err(Error::refusal("balancing cannot change the number of seats"));
        }
        self.setup.lineups(std::slice::from_ref(self.policy), &games)
    }

    /// The residuals of each edition that can be played.
    fn measure(
        &mut self,
        editions: Vec<Option<Edition<G>>>,
        games: u64,
    ) -> Result<Vec<Option<Vec<f64>>>> {
        let tables: Vec<_> =
            editions.iter().map(|edition| self.lineups(edition.as_ref()?).ok()).collect();
        self.setup.catalog.forget_all_but(&self.setup.edition.games);
        let group = |row: usize| Group {
            lineups: tables.iter().flatten().map(|lineups| lineups[row].clone()).collect(),
            scores: Vec::new(),
            scoring: Scoring::Shares,
        };
        let groups = (0..self.targets.difficulties.len())
            .map(group)
            .filter(|group| !group.lineups.is_empty())
            .collect();
        let plan = Plan { groups, seed: self.seed, games };
        let (rows, mut places) = (Row::all(&plan, &self.runner.run(&plan)?), 0..);
        let mut residuals = || {
            Some(
                read(self.targets, &plan, &rows, places.next()?)
                    .iter()
                    .map(Reading::residual)
                    .collect(),
            )
        };
        Ok(tables.iter().map(|table| table.as_ref().and_then(|_| residuals())).collect())
    }
}

impl<G: Plugin> Proving for Ground<'_, '_, G> {
    fn scout(&mut self, base: &[i64], moves: &[(usize, i64)]) -> Result<Vec<Option<Vec<f64>>>> {
        let base = self.setup.edition.with(&self.settings(base))?;
        let moved: Vec<_> = moves
            .iter()
            .map(|&(lever, value)| {
                base.with(&[Setting::varied(&self.levers[lever].leaf.key, value)]).ok()
            })
            .collect();
        self.measure(
            [Some(base)].into_iter().chain(moved).collect(),
            self.games.div_ceil(SCOUT_SHARE),
        )
    }

    fn check(&mut self, setting: &[i64]) -> Result<Option<Vec<f64>>> {
        let edition = self.setup.edition.with(&self.settings(setting)).ok();
        Ok(self.measure(vec![edition], self.games.div_ceil(CHECK_SHARE))?.remove(0))
    }
}
