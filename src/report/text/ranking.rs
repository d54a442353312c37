//! What `compare` prints: the ranking, the differences, and a verdict in a sentence.

use super::standings::Standings;
use super::stored_run::StoredRun;
use super::tournament::tournament_text;
use super::verdict::verdict;
use crate::data::columns::WIN_RATE;
use crate::input::plural;
use crate::report::layout::{TextTable, bar, interval, percent, points};
use crate::stats::{Stopping, Verdict};

/// With more pairs than this, only neighbours in the ranking are shown.
const MAX_PAIRS_SHOWN: usize = 15;
const BAR: usize = 24;

pub(super) fn ranking_text(run: StoredRun) -> String {
    let request = &run.manifest.run_spec.request;
    let all = Standings::read(run.tables, request.policies.len());
    let margin = request.stopping.and_then(Stopping::margin);
    let confidence = match all.iter().map(|standings| standings.pairs as u64).sum() {
        1 => "a 95% interval".to_owned(),
        pairs => format!("95% intervals corrected for {}", plural(pairs, "comparison")),
    };
    let looks = if margin.is_some() { ", valid at every look" } else { "" };
    let mut parts = Vec::new();
    for standings in &all {
        let row = run.manifest.rows.iter().find(|row| row.difficulty == standings.difficulty);
        parts.push(match row.map_or(1, |row| row.seats.len()) {
            1 => ranking(standings),
            seats => tournament_text(run, standings, seats),
        });
        let differences = differences(standings);
        parts.push(format!(
            "Differences on the same seeds, with {confidence}{looks}\n{differences}"
        ));
        let advice = " More games (-n) would narrow the intervals.";
        parts.push(format!("Verdict: {}\n", verdict(standings, margin, advice)));
    }
    parts.join("\n")
}

fn ranking(standings: &Standings) -> String {
    let mut table = TextTable::new([">rank", "policy", ">win rate", ">95% interval", ""]);
    for line in &standings.ranking {
        let rate = line.interval(WIN_RATE);
        table.add([
            line.text("rank").into(),
            line.text("policy").into(),
            percent(rate.value),
            interval(rate),
            bar(rate.value, BAR),
        ]);
    }
    match standings.difficulty.as_str() {
        "" => format!("Ranking\n{table}"),
        difficulty => format!("Ranking on {difficulty}\n{table}"),
    }
}

fn differences(standings: &Standings) -> String {
    let (count, shows_all) = (standings.ranking.len(), standings.pairs <= MAX_PAIRS_SHOWN);
    let mut table = TextTable::new(["policy", "against", ">points", ">interval", "verdict"]);
    for upper in 0..count {
        for lower in (upper + 1..count).take(if shows_all { count } else { 1 }) {
            let lead = standings.lead(upper, lower);
            let verdict = match lead.verdict {
                Verdict::FirstIsBetter => "better",
                Verdict::SecondIsBetter => "worse",
                Verdict::NoRealDifference => "no real difference",
                Verdict::CannotTell if lead.rests_on_cut_offs => "cannot tell: games were cut off",
                Verdict::CannotTell => "cannot tell",
            };
            table.add([
                standings.name(upper),
                standings.name(lower),
                points(lead.estimate.value),
                interval(lead.estimate),
                verdict.into(),
            ]);
        }
    }
    let rest =
        if shows_all { "" } else { "  These are neighbours; comparisons.csv has every pair.\n" };
    format!("{table}{rest}")
}
