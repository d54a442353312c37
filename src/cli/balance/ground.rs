//! Turns the search's settings into rules, plays them, and reads the targets from the tallies.

use crate::cli::setup::Setup;
use crate::input::{Error, Result, Setting};
use crate::plugin::edition::Games;
use crate::plugin::{Edition, Plugin};
use crate::run::{Group, Lineup, Plan, Runner, Scoring};
use crate::study::{Lever, Proving, Reading, Row, Targets};

/// The search checks a setting in this share of the confirmation's games, and scouts a move in that.
const CHECK_SHARE: u64 = 4;
const SCOUT_SHARE: u64 = 30;
/// Each line-up holds rules, tables and tallies of its own, so only this many are played at once.
const MAX_LINEUPS_AT_ONCE: usize = 32;

/// Of the line-ups at this place in each of the plan's groups.
pub(super) fn read<G: Plugin>(
    targets: &Targets,
    plan: &Plan<G>,
    rows: &[Row],
    place: usize,
) -> Vec<Reading> {
    let lineups = &plan.groups[0].lineups;
    let rows: Vec<&Row> = rows.iter().skip(place).step_by(lineups.len()).collect();
    targets.read(&rows, &(G::WORKBENCH.zone_effects)(&lineups[place].game, &rows[0].tally.counters))
}

/// Where the search's settings are played.
pub(super) struct Ground<'a, 'e, G: Plugin> {
    pub setup: &'a mut Setup<'e, G>,
    pub runner: Runner<'a>,
    pub policy: &'a String,
    pub targets: &'a Targets,
    pub levers: &'a [Lever],
    pub seed: u64,
    /// Those of the confirmation.
    pub games: u64,
}

impl<G: Plugin> Ground<'_, '_, G> {
    pub fn settings(&self, values: &[i64]) -> Vec<Setting> {
        let edits = self.levers.iter().zip(values).filter(|(lever, value)| lever.start != **value);
        edits.map(|(lever, value)| Setting::varied(&lever.leaf.key, value)).collect()
    }

    pub fn check_zones_can_differ(&mut self) -> Result<()> {
        if !self.targets.has_even_zones() {
            return Ok(());
        }
        let lineup = self.lineups_of(&Games(self.setup.edition.games.clone()))?.remove(0);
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
    pub fn lineups(&mut self, edition: &Edition<G>) -> Result<Vec<Lineup<G>>> {
        self.lineups_of(&Games(edition.games.clone()))
    }

    fn lineups_of(&mut self, variant: &Games<G>) -> Result<Vec<Lineup<G>>> {
        let games = self
            .targets
            .difficulties
            .iter()
            .map(|name| variant.find(name))
            .collect::<Result<Vec<_>>>()?;
        let players = |game: &G| Vec::from_iter((0..game.seats()).map(|seat| game.seat_name(seat)));
        if players(&games[0]) != players(&self.setup.edition.games[0]) {
            return Err(Error::refusal("balancing cannot change who plays"));
        }
        self.setup.lineups(std::slice::from_ref(self.policy), &games)
    }

    /// The residuals of each variant that can be played.
    fn measure(
        &mut self,
        variants: &[Option<Games<G>>],
        games: u64,
    ) -> Result<Vec<Option<Vec<f64>>>> {
        let tables: Vec<_> =
            variants.iter().map(|variant| self.lineups_of(variant.as_ref()?).ok()).collect();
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
        let mut variants = base.variants();
        let moved = moves
            .iter()
            .map(|&(lever, value)| vec![Setting::varied(&self.levers[lever].leaf.key, value)]);
        let edits: Vec<_> = [Vec::new()].into_iter().chain(moved).collect();
        let mut residuals = Vec::new();
        for few in edits.chunks(MAX_LINEUPS_AT_ONCE.div_ceil(self.targets.difficulties.len())) {
            let few: Vec<_> = few.iter().map(|edit| variants.games_if_allowed(edit)).collect();
            residuals.extend(self.measure(&few, self.games.div_ceil(SCOUT_SHARE))?);
        }
        Ok(residuals)
    }

    fn check(&mut self, setting: &[i64]) -> Result<Option<Vec<f64>>> {
        let variant = self.setup.edition.variants().games_if_allowed(&self.settings(setting));
        Ok(self.measure(&[variant], self.games.div_ceil(CHECK_SHARE))?.remove(0))
    }
}
