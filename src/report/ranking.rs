//! What `compare` prints: the ranking, the differences, and a verdict in a sentence.

use super::layout::{TextTable, bar, interval, percent, points};
use super::tournament::tournament_text;
use crate::input::{and_list, plural};
use crate::stats::Verdict;
use crate::study::{Comparison, Difference};

/// With more pairs than this, only neighbours in the ranking are shown.
const MAX_PAIRS_SHOWN: usize = 15;
const MAX_RIVALS_NAMED: usize = 3;
const BAR: usize = 24;

pub(crate) fn ranking_text(comparisons: &[Comparison]) -> String {
    let family: usize = comparisons.iter().map(|comparison| comparison.differences.len()).sum();
    let one = |comparison: &Comparison| {
        let (ranking, differences) = (ranking(comparison), differences(comparison, family));
        let verdict = verdict(comparison, " More games (-n) would narrow the intervals.");
        format!("{ranking}\n{differences}\nVerdict: {verdict}\n")
    };
    comparisons.iter().map(one).collect::<Vec<_>>().join("\n")
}

pub(crate) fn ranking_finding(comparisons: &[Comparison]) -> String {
    let [comparison] = comparisons else { return leaders(comparisons) };
    let verdict = match leads(comparison).as_slice() {
        all @ [nearest, ..] if all.iter().all(is_clear) => format!(
            "{} is better than every other, and {:.1} points ahead of {}.",
            leader(comparison),
            100.0 * nearest.gap.estimate.value,
            comparison.entrants[nearest.b]
        ),
        _ => verdict(comparison, ""),
    };
    match comparison.difficulty.as_str() {
        "" => format!("Verdict: {verdict}"),
        difficulty => format!("On {difficulty}: {verdict}"),
    }
}

/// Who ranks first on each of several difficulties, and where that is in doubt.
fn leaders(comparisons: &[Comparison]) -> String {
    let places = |holds: &dyn Fn(&Comparison) -> bool| {
        let found: Vec<_> =
            comparisons.iter().filter(|one| holds(one)).map(|one| &one.difficulty).collect();
        if found.len() == comparisons.len() { "every difficulty".into() } else { and_list(found) }
    };
    let mut names = Vec::new();
    for name in comparisons.iter().map(first_place) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let firsts: Vec<_> = names
        .iter()
        .map(|name| format!("{name} on {}", places(&|one| first_place(one) == *name)))
        .collect();
    let is_in_doubt = |one: &Comparison| !leads(one).iter().all(is_clear);
    let doubt = if comparisons.iter().any(is_in_doubt) {
        format!("The lead is in doubt on {}.", places(&is_in_doubt))
    } else {
        "No lead is in doubt.".into()
    };
    format!("First place: {}. {doubt}", firsts.join("; "))
}

fn leader(comparison: &Comparison) -> &str {
    &comparison.entrants[comparison.ranking[0].entrant]
}

/// The leader's lead over each of the others, in the order of the ranking.
fn leads(comparison: &Comparison) -> Vec<Difference> {
    let (first, others) = (&comparison.ranking[0], &comparison.ranking[1..]);
    others.iter().map(|other| comparison.lead(first.entrant, other.entrant)).collect()
}

fn hangs_on_cut_offs(lead: &Difference) -> bool {
    lead.gap.rests_on_cut_offs(lead.margin)
}

/// All who rank first.
fn first_place(comparison: &Comparison) -> String {
    let first = comparison.ranking.iter().filter(|standing| standing.rank == 1);
    and_list(first.map(|standing| &comparison.entrants[standing.entrant]))
}

fn is_clear(lead: &Difference) -> bool {
    lead.verdict() == Verdict::FirstIsBetter
}

fn ranking(comparison: &Comparison) -> String {
    if let Some(tournament) = &comparison.tournament {
        return tournament_text(comparison, tournament);
    }
    let mut table = TextTable::new([">rank", "policy", ">win rate", ">95% interval", ""]);
    for standing in &comparison.ranking {
        let (policy, rate) = (comparison.entrants[standing.entrant].clone(), standing.win_rate);
        table.add([
            standing.rank.to_string(),
            policy,
            percent(rate.value),
            interval(rate),
            bar(rate.value, BAR),
        ]);
    }
    match comparison.difficulty.as_str() {
        "" => format!("Ranking\n{table}"),
        difficulty => format!("Ranking on {difficulty}\n{table}"),
    }
}

fn differences(comparison: &Comparison, family: usize) -> String {
    let shows_all = comparison.differences.len() <= MAX_PAIRS_SHOWN;
    let mut table = TextTable::new(["policy", "against", ">points", ">interval", "verdict"]);
    for (place, upper) in comparison.ranking.iter().enumerate() {
        let below = &comparison.ranking[place + 1..];
        for lower in below.iter().take(if shows_all { below.len() } else { 1 }) {
            let lead = comparison.lead(upper.entrant, lower.entrant);
            let verdict = match lead.verdict() {
                Verdict::FirstIsBetter => "better",
                Verdict::SecondIsBetter => "worse",
                Verdict::NoRealDifference => "no real difference",
                Verdict::CannotTell if hangs_on_cut_offs(&lead) => {
                    "cannot tell: games were cut off"
                }
                Verdict::CannotTell => "cannot tell",
            };
            let (a, b) = (&comparison.entrants[lead.a], &comparison.entrants[lead.b]);
            table.add([
                a,
                b,
                &points(lead.gap.estimate.value),
                &interval(lead.gap.estimate),
                verdict,
            ]);
        }
    }
    let confidence = match family {
        1 => "a 95% interval".to_owned(),
        _ => format!("95% intervals corrected for {}", plural(family as u64, "comparison")),
    };
    let rest =
        if shows_all { "" } else { "  These are neighbours; comparisons.csv has every pair.\n" };
    let looks =
        if comparison.differences[0].margin.is_some() { ", valid at every look" } else { "" };
    format!("Differences on the same seeds, with {confidence}{looks}\n{table}{rest}")
}

/// `advice` follows a verdict of "cannot tell".
fn verdict(comparison: &Comparison, advice: &str) -> String {
    let name = |entrant: usize| comparison.entrants[entrant].clone();
    let (leader, leads) = (leader(comparison), leads(comparison));
    if let Some(lost) = leads.iter().find(|lead| lead.verdict() == Verdict::SecondIsBetter) {
        return format!(
            "{leader} has the best rating, but {} beats it head to head.",
            name(lost.b)
        );
    }
    let unbeaten = leads.iter().filter(|lead| !is_clear(lead));
    let mut rivals: Vec<String> = unbeaten.map(|lead| name(lead.b)).collect();
    if rivals.is_empty() {
        return format!("{leader} is better than every other.");
    }
    if rivals.len() > MAX_RIVALS_NAMED {
        let rest = rivals.split_off(MAX_RIVALS_NAMED - 1);
        rivals.push(plural(rest.len() as u64, "other"));
    }
    if leads.iter().any(hangs_on_cut_offs) {
        return format!(
            "cannot tell which is best. The games that were cut off could put {leader} ahead of {} or behind; a higher turn limit would let them end.",
            and_list(rivals)
        );
    }
    if let Some(margin) =
        leads[0].margin.filter(|_| leads.iter().all(|lead| lead.verdict() != Verdict::CannotTell))
    {
        return format!(
            "no real difference at the top. {leader} is within {:.2} points of {}.",
            100.0 * margin,
            and_list(rivals)
        );
    }
    if comparison.ranking[1].rank == 1 {
        return format!("cannot tell which is best. {} are tied.{advice}", first_place(comparison));
    }
    format!(
        "cannot tell which is best. {leader} is not clearly ahead of {}.{advice}",
        and_list(rivals)
    )
}
