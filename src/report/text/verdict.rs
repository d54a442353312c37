//! Which policy of a comparison is best, in a sentence.

use super::standings::{Lead, Standings};
use crate::data::DataTable;
use crate::input::{and_list, plural};
use crate::stats::Verdict;

const MAX_RIVALS_NAMED: usize = 3;

/// `margin` is that of a run that stops when it is decided.
pub(crate) fn ranking_finding(
    tables: &[DataTable],
    entrants: usize,
    margin: Option<f64>,
) -> String {
    let all = Standings::read(tables, entrants);
    let [standings] = &all[..] else { return leaders(&all) };
    let verdict = match has_clear_leader(standings) {
        true => format!(
            "{} is better than every other, and {:.1} points ahead of {}.",
            standings.name(0),
            100.0 * standings.lead(0, 1).estimate.value,
            standings.name(1)
        ),
        false => verdict(standings, margin, ""),
    };
    match standings.difficulty.as_str() {
        "" => format!("Verdict: {verdict}"),
        difficulty => format!("On {difficulty}: {verdict}"),
    }
}

/// Who ranks first on each of several difficulties, and where that is in doubt.
fn leaders(all: &[Standings]) -> String {
    let places = |holds: &dyn Fn(&Standings) -> bool| {
        let found: Vec<_> =
            all.iter().filter(|one| holds(one)).map(|one| &one.difficulty).collect();
        if found.len() == all.len() { "every difficulty".into() } else { and_list(found) }
    };
    let (mut names, mut firsts) = (Vec::new(), Vec::new());
    for name in all.iter().map(first_place) {
        if !names.contains(&name) {
            firsts.push(format!("{name} on {}", places(&|one| first_place(one) == name)));
            names.push(name);
        }
    }
    let doubt = match all.iter().all(has_clear_leader) {
        true => "No lead is in doubt.".into(),
        false => format!("The lead is in doubt on {}.", places(&|one| !has_clear_leader(one))),
    };
    format!("First place: {}. {doubt}", firsts.join("; "))
}

/// The leader's lead over each of the others, in the order of the ranking.
fn leads(standings: &Standings) -> Vec<Lead> {
    (1..standings.ranking.len()).map(|place| standings.lead(0, place)).collect()
}

fn has_clear_leader(standings: &Standings) -> bool {
    leads(standings).iter().all(Lead::is_clear)
}

/// All who rank first.
fn first_place(standings: &Standings) -> String {
    let first = standings.ranking.iter().filter(|line| line.count("rank") == 1);
    let mut names: Vec<_> = first.map(|line| line.text("policy")).collect();
    names.dedup();
    and_list(names)
}

/// `advice` follows a verdict of "cannot tell".
pub(super) fn verdict(standings: &Standings, margin: Option<f64>, advice: &str) -> String {
    let (leader, leads) = (standings.name(0), leads(standings));
    if let Some(lost) = leads.iter().position(|lead| lead.verdict == Verdict::SecondIsBetter) {
        let winner = standings.name(lost + 1);
        return format!("{leader} has the best rating, but {winner} beats it head to head.");
    }
    let unbeaten = (1..).zip(&leads).filter(|(_, lead)| !lead.is_clear());
    let mut rivals: Vec<String> = unbeaten.map(|(place, _)| standings.name(place)).collect();
    if rivals.is_empty() {
        return format!("{leader} is better than every other.");
    }
    if rivals.len() > MAX_RIVALS_NAMED {
        let rest = rivals.split_off(MAX_RIVALS_NAMED - 1);
        rivals.push(plural(rest.len() as u64, "other"));
    }
    let rivals = and_list(rivals);
    if leads.iter().any(|lead| lead.rests_on_cut_offs) {
        return format!(
            "cannot tell which is best. The games that were cut off could put {leader} ahead of {rivals} or behind; a higher turn limit would let them end."
        );
    }
    let is_settled = leads.iter().all(|lead| lead.verdict != Verdict::CannotTell);
    if let Some(margin) = margin.filter(|_| is_settled) {
        return format!(
            "no real difference at the top. {leader} is within {:.2} points of {rivals}.",
            100.0 * margin
        );
    }
    if standings.ranking[1].count("rank") == 1 && first_place(standings) != leader {
        return format!("cannot tell which is best. {} are tied.{advice}", first_place(standings));
    }
    format!("cannot tell which is best. {leader} is not clearly ahead of {rivals}.{advice}")
}
