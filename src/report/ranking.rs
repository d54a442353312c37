//! What `compare` prints: the ranking, the differences, and a verdict in a sentence.

use super::layout::{TextTable, bar, interval, percent, points};
use super::tournament::tournament_text;
use crate::input::{and_list, plural};
use crate::study::{Comparison, Difference, Verdict};

/// With more pairs than this, only neighbours in the ranking are shown.
const MOST_PAIRS_SHOWN: usize = 15;
const MOST_RIVALS_NAMED: usize = 3;
const BAR: usize = 24;

pub(crate) fn ranking_text(comparisons: &[Comparison]) -> String {
    let family: usize = comparisons.iter().map(|comparison| comparison.differences.len()).sum();
    let one = |comparison: &Comparison| {
        format!(
            "{}\n{}\nVerdict: {}\n",
            ranking(comparison),
            differences(comparison, family),
            verdict(comparison)
        )
    };
    comparisons.iter().map(one).collect::<Vec<_>>().join("\n")
}

pub(crate) fn ranking_finding(comparisons: &[Comparison]) -> String {
    let one = |comparison: &Comparison| {
        let (verdict, lead) = (
            verdict(comparison),
            comparison.lead(comparison.ranking[0].entrant, comparison.ranking[1].entrant),
        );
        let verdict = match verdict.strip_suffix("every other.") {
            Some(start) => format!(
                "{start}every other, and {:.1} points ahead of {}.",
                100.0 * lead.estimate.value,
                comparison.entrants[lead.b]
            ),
            None => verdict,
        };
        format!(
            "{}: {verdict}",
            if comparison.difficulty.is_empty() {
                "Verdict".into()
            } else {
                format!("On {}", comparison.difficulty)
            }
        )
    };
    comparisons.iter().map(one).collect::<Vec<_>>().join(" ")
}

fn ranking(comparison: &Comparison) -> String {
    if let Some(tournament) = &comparison.tournament {
        return tournament_text(comparison, tournament);
    }
    let mut table = TextTable::new([">rank", "policy", ">win rate", ">95% interval", ""]);
    for (rank, standing) in (1..).zip(&comparison.ranking) {
        let (policy, rate) = (comparison.entrants[standing.entrant].clone(), standing.win_rate);
        table.add([
            format!("{rank}"),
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
    let shows_all = comparison.differences.len() <= MOST_PAIRS_SHOWN;
    let mut table = TextTable::new(["policy", "against", ">points", ">interval", "verdict"]);
    for (place, upper) in comparison.ranking.iter().enumerate() {
        let below = &comparison.ranking[place + 1..];
        for lower in below.iter().take(if shows_all { below.len() } else { 1 }) {
            let lead = comparison.lead(upper.entrant, lower.entrant);
            let verdict = match lead.verdict() {
                Verdict::FirstIsBetter => "better",
                Verdict::SecondIsBetter => "worse",
                Verdict::NoRealDifference => "no real difference",
                Verdict::CannotTell => "cannot tell",
            };
            let (a, b) = (&comparison.entrants[lead.a], &comparison.entrants[lead.b]);
            table.add([a, b, &points(lead.estimate.value), &interval(lead.estimate), verdict]);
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

fn verdict(comparison: &Comparison) -> String {
    let name = |entrant: usize| comparison.entrants[entrant].clone();
    let leader = comparison.ranking[0].entrant;
    let others = comparison.ranking[1..].iter();
    let leads: Vec<Difference> =
        others.map(|other| comparison.lead(leader, other.entrant)).collect();
    if let Some(lost) = leads.iter().find(|lead| lead.verdict() == Verdict::SecondIsBetter) {
        return format!(
            "{} has the best rating, but {} beats it head to head.",
            name(leader),
            name(lost.b)
        );
    }
    let unbeaten = leads.iter().filter(|lead| lead.verdict() != Verdict::FirstIsBetter);
    let mut rivals: Vec<String> = unbeaten.map(|lead| name(lead.b)).collect();
    if rivals.is_empty() {
        return format!("{} is better than every other.", name(leader));
    }
    if rivals.len() > MOST_RIVALS_NAMED {
        let rest = rivals.split_off(MOST_RIVALS_NAMED - 1);
        rivals.push(plural(rest.len() as u64, "other"));
    }
    if let Some(margin) =
        leads[0].margin.filter(|_| leads.iter().all(|lead| lead.verdict() != Verdict::CannotTell))
    {
        return format!(
            "no real difference at the top. {} is within {:.2} points of {}.",
            name(leader),
            100.0 * margin,
            and_list(rivals)
        );
    }
    format!(
        "cannot tell which is best. {} is not clearly ahead of {}; more games (-n) \
         would narrow the intervals.",
        name(leader),
        and_list(rivals),
    )
}
