//! What a designer would want to know of any game, though they did not ask.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::data::Warning;
use crate::engine::Game;
use crate::input::{Result, plural};
use crate::policy::{Scripted, Watcher, WrittenRules};
use crate::run::{PlanRow, Row, Sample};
use crate::stats::{Confidence, Estimate};

/// A seat's share must be surely this far above an even one.
const STRONG_ADVANTAGE: f64 = 0.03;

/// For each solved policy, the row in which another policy made the most of its choices.
pub(crate) fn fallback_warnings(rows: &[Row]) -> Vec<Warning> {
    let mut most: BTreeMap<&str, f64> = BTreeMap::new();
    for row in rows {
        for (number, seat) in row.seats.iter().enumerate() {
            if let Some(share) = row.tally.fallback_share(number) {
                let known = most.entry(&seat.policy).or_default();
                *known = known.max(share);
            }
        }
    }
    let warn = |(policy, share): (&str, f64)| {
        let share = (1e4 * share).ceil() / 100.0;
        let text = format!(
            "`{policy}` did not know some positions, and the game's default policy made up to {share}% of its choices"
        );
        Warning::new("fallback", text)
    };
    most.into_iter().map(warn).collect()
}

pub(crate) fn cut_off_warning(rows: &[Row]) -> Option<Warning> {
    let share = |row: &&Row| row.tally.cut_off() as f64 / row.tally.games as f64;
    let worst =
        rows.iter().max_by(|a, b| share(a).total_cmp(&share(b))).filter(|row| share(row) > 0.0)?;
    let games = plural(rows.iter().map(|row| row.tally.cut_off()).sum::<u64>(), "game");
    let mut text = format!("{games} reached the turn limit: not won, and counted as cut off");
    if share(&worst) >= 0.01 {
        text += &format!(
            ". That is {:.0}% of the games of {}; a higher limit would let them end",
            100.0 * share(&worst),
            worst.name()
        );
    }
    Some(Warning::new("cut_off", text))
}

/// Only a table of one policy shows what the seat itself is worth.
pub(crate) fn seat_warnings(rows: &[Row]) -> Vec<Warning> {
    let of_one_policy = rows
        .iter()
        .filter(|row| !row.is_solo() && row.seats.iter().all(|seat| seat.policy == row.label));
    of_one_policy.filter_map(strong_seat).collect()
}

fn strong_seat(row: &Row) -> Option<Warning> {
    let wins: Vec<f64> = (0..row.seats.len()).map(|seat| row.tally.wins(seat)).collect();
    let (best, won) = (crate::policy::first_best(&wins), wins.iter().sum::<f64>().round() as u64);
    // The advantage must stand even if the other seats would have won every game that was cut off.
    let Estimate { low, .. } =
        Confidence::family(wins.len()).rate(wins[best], won + row.tally.cut_off())?;
    let even = 1.0 / wins.len() as f64;
    let text = format!(
        "seat {} has a strong advantage: it takes {:.1}% of the games that are won with {} in every seat, where {:.1}% is even",
        row.seats[best].name,
        100.0 * wins[best] / won as f64,
        row.label,
        100.0 * even
    );
    (low > even + STRONG_ADVANTAGE).then(|| Warning::new("seat_advantage", text))
}

struct RuleCounter<'a> {
    /// By seat and decision: the counter of its choices, which those of its rules follow.
    counters: &'a BTreeMap<(usize, usize), Range<usize>>,
    counts: &'a mut [u64],
}

impl<G: Game> Watcher<G> for RuleCounter<'_> {
    fn choice(
        &mut self,
        _: &G::State,
        (seat, decision): (usize, G::Decision),
        _: G::Choice,
        rule: usize,
    ) {
        if let Some(counters) = self.counters.get(&(seat, decision.into()))
            && let [asked, rules @ ..] = &mut self.counts[counters.clone()]
        {
            *asked += 1;
            rules.get_mut(rule).into_iter().for_each(|count| *count += 1);
        }
    }
}

/// The rules of the files that `is_watched` that made no choice in any line-up, though their decision came up.
pub(crate) fn idle_rule_warnings<'a, G: Scripted>(
    rows: &mut dyn Iterator<Item = &'a PlanRow>,
    sample: &Sample,
    is_watched: &dyn Fn(&str) -> bool,
) -> Result<Vec<Warning>> {
    // For each rule: how often it chose, and how often its decision came up.
    let mut uses: BTreeMap<String, (u64, u64)> = BTreeMap::new();
    for row in rows {
        let lineup = &row.lineup::<G>()?;
        let (mut counters, mut scripts, mut size) = (BTreeMap::new(), Vec::new(), 0);
        for (seat, strategy) in lineup.seats.iter().enumerate() {
            for rules in strategy.written_rules().filter(|rules| is_watched(rules.file)) {
                let of_decision = counters.entry((seat, rules.decision)).or_insert(size..size);
                size = of_decision.start + 1 + rules.first + rules.descriptions.len();
                of_decision.end = size;
                scripts.push((of_decision.start, rules));
            }
        }
        if scripts.is_empty() {
            continue;
        }
        let counts = sample.sum(size, |mut indices, counts| {
            let mut counter = RuleCounter { counters: &counters, counts };
            indices.try_for_each(|index| sample.watch(lineup, index, &mut counter).map(drop))
        })?;
        for (start, WrittenRules { first, descriptions, .. }) in scripts {
            for (rule, count) in descriptions.into_iter().zip(&counts[start + 1 + first..]) {
                let Some(rule) = rule else { continue };
                let (chose, asked) = uses.entry(rule).or_default();
                (*chose, *asked) = (*chose + count, *asked + counts[start]);
            }
        }
    }
    let idle = uses.into_iter().filter(|&(_, (chose, asked))| chose == 0 && asked > 0);
    let warn = |(rule, (_, asked)): (String, (u64, u64))| Warning {
        kind: "idle_rule".into(),
        text: format!(
            "the policy rule [{rule}] never fires in the first {}, where its decision comes up {}",
            plural(sample.games, "game"),
            plural(asked, "time")
        ),
    };
    Ok(idle.map(warn).collect())
}
