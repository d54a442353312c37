//! Win rates that sharpen as games come in, for a designer who is editing the rules.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::request::Play;
use super::setup::{Entry, Setup};
use crate::data::columns::WIN_RATE;
use crate::data::{DataTable, Sheet};
use crate::engine::WHOLE_WIN;
use crate::input::{Result, Source};
use crate::plugin::{CASUAL, Rules, WhichExpert};
use crate::report::drawings;
use crate::run::{Group, Plan, Row, Runner, Tallies};
use crate::stats::Confidence;
use crate::study::row_tables::game_tables;

const MAX_DIFFICULTIES: usize = 8;
/// Each player in turn plays for about this long.
const STRETCH: Duration = Duration::from_millis(120);
/// A player stops once every rate is known to within this, and all stop after so long.
const PRECISION: f64 = 0.001;
const LONGEST: Duration = Duration::from_secs(20);
/// The strongest player is slow, so it waits until the others are this precise, or for so long.
const EARLY_PRECISION: f64 = 0.005;
const HEAD_START: Duration = Duration::from_secs(2);

/// What [`Workspace::watch`](crate::Workspace::watch) is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WatchRequest {
    /// The rules. Its number of games is a cap, and its policies and difficulty are not used.
    pub play: Play,
    /// The text of other rules, which play the same dice so that the change can be given.
    pub before: Option<String>,
}

impl WatchRequest {
    /// With nothing to set the rates against.
    pub fn new(play: Play) -> Self {
        Self { play, before: None }
    }
}

/// The rates so far of `casual`, the default and the strongest player, each in every seat.
#[derive(serde::Serialize)]
#[non_exhaustive]
pub struct LiveRates {
    /// A row for each player, difficulty and seat. A player that has not begun has blanks.
    pub rates: DataTable,
    /// For the default player on the usual difficulty: what being dealt each card does to the win rate.
    pub parts: DataTable,
    /// Its results on the board or the map, as HTML.
    pub drawings: String,
}

struct Rung {
    name: &'static str,
    policy: String,
    /// Once it has begun.
    run: Option<(Plan, Tallies)>,
    spent: Duration,
    next_games: u64,
}

impl Rung {
    fn games(&self) -> u64 {
        self.run.as_ref().map_or(0, |(_, tallies)| tallies.games_due())
    }

    fn is_within(&self, precision: f64) -> bool {
        let Some((plan, tallies)) = &self.run else { return false };
        let is_precise = |row: &Row| {
            (0..row.seats.len()).all(|seat| row.tally.win_rate(seat).reach() <= precision)
        };
        Row::all(plan, &tallies.tallies).iter().all(is_precise)
    }
}

struct Watch {
    setup: Setup,
    /// At each difficulty, the rules before if they can be set against these, and these.
    versions: Vec<(Option<Rules>, Rules)>,
    seed: u64,
}

pub(super) fn watch(
    entry: &Entry,
    request: &WatchRequest,
    listener: &mut dyn FnMut(&LiveRates),
) -> Result<LiveRates> {
    let (started, mut watch) = (Instant::now(), Watch::new(entry, request)?);
    let (runner, mut rungs, cap) =
        (watch.setup.runner()?, watch.rungs(), request.play.games.unwrap_or(u64::MAX));
    loop {
        let is_early = started.elapsed() < HEAD_START
            && rungs.iter().any(|rung| {
                rung.name != "strongest" && rung.games() < cap && !rung.is_within(EARLY_PRECISION)
            });
        let is_due = |rung: &&mut Rung| {
            let has_time = started.elapsed() < LONGEST || rung.run.is_none();
            has_time
                && rung.games() < cap
                && !rung.is_within(PRECISION)
                && !(is_early && rung.name == "strongest")
        };
        let Some(rung) = rungs.iter_mut().filter(is_due).min_by_key(|rung| rung.spent) else {
            return watch.rates(&rungs);
        };
        watch.play(&runner, rung, cap)?;
        listener(&watch.rates(&rungs)?);
    }
}

impl Watch {
    fn new(entry: &Entry, request: &WatchRequest) -> Result<Self> {
        let mut setup = entry.set_up(&request.play)?;
        // One network plays both versions, or its own change would pass for that of the rules.
        setup.policies.set_expert(WhichExpert::Generalist);
        let rule_set = &setup.rule_set;
        let before = request.before.as_ref().and_then(|text| {
            rule_set.of_source(Source::of_limited_size("before", text).ok()?).ok()
        });
        let before = before.filter(|before| !rule_set.edits_from(before).is_empty());
        let version = |rules: &Rules| {
            let old = before.as_ref().and_then(|before| before.find(&rules.difficulty).ok());
            (old.filter(|old| old.seat_names == rules.seat_names), rules.clone())
        };
        let versions = rule_set.games.iter().take(MAX_DIFFICULTIES).map(version).collect();
        Ok(Self { setup, versions, seed: request.play.seed })
    }

    fn rungs(&self) -> Vec<Rung> {
        let game = self.setup.rule_set.game;
        let (games, has_casual) = (
            (game.default_games / 1000).max(4),
            game.policies.iter().any(|(name, _)| *name == CASUAL),
        );
        let rungs = [
            ("default", Some(game.default_policy.into()), games),
            (CASUAL, (has_casual && game.default_policy != CASUAL).then(|| CASUAL.into()), games),
            ("strongest", self.setup.policies.strongest(), (games / 32).max(2)),
        ];
        let rung = |(name, policy, next_games): (_, Option<String>, _)| {
            Some(Rung { name, policy: policy?, run: None, spent: Duration::ZERO, next_games })
        };
        rungs.into_iter().filter_map(rung).collect()
    }

    fn plan(&mut self, policy: &str) -> Result<Plan> {
        let (policy, mut groups) = ([policy.to_owned()], Vec::new());
        for (before, rules) in &self.versions {
            // A game file's policy may read something that its older version lacks.
            let old = before
                .as_ref()
                .and_then(|rules| self.setup.rows(&policy, std::slice::from_ref(rules)).ok());
            groups.push(Group::against_first(
                [old.unwrap_or_default(), self.setup.rows(&policy, std::slice::from_ref(rules))?]
                    .concat(),
            ));
        }
        Ok(Plan { groups, seed: self.seed, games: u64::MAX })
    }

    fn play(&mut self, runner: &Runner, rung: &mut Rung, cap: u64) -> Result<()> {
        let (plan, tallies) = match &mut rung.run {
            Some(run) => run,
            none => {
                let plan = self.plan(&rung.policy)?;
                let tallies = Tallies::start(&plan, 0..0);
                none.insert((plan, tallies))
            }
        };
        let started = Instant::now();
        tallies.games.end = cap.min(tallies.games.end + rung.next_games);
        runner.advance(plan, tallies, false, &mut |_, _| Ok(()))?;
        let took = started.elapsed();
        // The figures need not be shown so often once they hardly move.
        let growth = STRETCH.max(rung.spent / 4).div_duration_f64(took).clamp(0.5, 8.0);
        (rung.spent, rung.next_games) =
            (rung.spent + took, (rung.next_games as f64 * growth).ceil() as u64);
        self.setup.rule_set.check_play()
    }

    fn rates(&self, rungs: &[Rung]) -> Result<LiveRates> {
        let (mut rates, mut parts, mut drawn) =
            (Sheet::new("rates"), Sheet::new("parts"), String::new());
        for rung in rungs {
            for (place, (_, rules)) in self.versions.iter().enumerate() {
                let group = rung.run.as_ref().map(|(_, tallies)| &tallies.tallies[place]);
                for (seat, name) in rules.seat_names.iter().enumerate() {
                    let row = rates.row().cell("rung", rung.name).cell("policy", &*rung.policy);
                    row.cell("difficulty", &*rules.difficulty)
                        .cell("seat", &**name)
                        .cell("games", rung.games());
                    let tally = group.and_then(|group| group.lineups.last());
                    row.estimate(WIN_RATE, tally.map(|tally| tally.win_rate(seat)));
                    let change = group.filter(|group| group.lineups.len() > 1).map(|group| {
                        let blend = [(rules.seat_names.len() + seat, 1), (seat, -1)];
                        group.moments.difference(&blend, WHOLE_WIN.into(), Confidence::single())
                    });
                    row.estimate(["change", "change_low", "change_high"], change);
                    row.cell(
                        "cut_off_share",
                        tally.map(|tally| tally.cut_off() as f64 / tally.games as f64),
                    );
                }
            }
        }
        let (game, usual) = (self.setup.rule_set.game, self.setup.rule_set.usual().ok());
        let place = self
            .versions
            .iter()
            .position(|(_, rules)| usual.as_ref().is_some_and(|usual| usual.is(&rules.game)))
            .unwrap_or(0);
        if let Some((plan, tallies)) = &rungs[0].run {
            let (rules, skipped) = (
                &self.versions[place].1,
                plan.groups[..=place].iter().map(|group| group.rows.len()).sum::<usize>() - 1,
            );
            let rows: Arc<[Row]> =
                Row::all(plan, &tallies.tallies).into_iter().skip(skipped).take(1).collect();
            for (id, effect) in game.part_effects(&*rules.game, &rows[0].tally)? {
                parts
                    .row()
                    .cell("id", &*id)
                    .cell("difficulty", &*rules.difficulty)
                    .estimate(["effect", "effect_low", "effect_high"], effect);
            }
            if game.presentation.sections.iter().any(|section| !section.diagrams.is_empty()) {
                let played = rules.game.clone();
                drawn = drawings(
                    game.presentation,
                    &game_tables(
                        &rows,
                        Arc::new(move |_, row| (game.sheets)(&*played, &row.tally.counters)),
                    ),
                );
            }
        }
        Ok(LiveRates { rates: rates.into(), parts: parts.into(), drawings: drawn })
    }
}
