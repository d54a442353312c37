//! The sections of `compare` and `review`.

use maud::{Markup, html};

use super::charts;
use super::excerpt::{ExcerptRow, Excerpts, grouped_by};
use super::parts::{MAX_ROWS_IN_CHART, figure, folded, forest, one_open, section, table};
use crate::data::Column::{Count, Measured, Number, Text};
use crate::data::columns::{ADVANTAGE, DIFFERENCE, ELO, LOSS, SHARE, WIN_RATE};
use crate::data::columns::{AT_STAKE, VALUE};
use crate::data::{DataTable, Scale};
use crate::report::character::measure_in_words;
use crate::stats::Estimate;

pub(super) fn comparison(tables: &Excerpts, ranks: &[ExcerptRow]) -> Markup {
    let at_difficulty = |(difficulty, ranks): (String, Vec<ExcerptRow>)| {
        let others = |name: &str| -> Vec<ExcerptRow> {
            tables
                .lines(name)
                .into_iter()
                .filter(|line| line.text("difficulty") == difficulty)
                .collect()
        };
        let (pairs, leader) = (others("comparisons"), ranks[0].text("policy"));
        let behind = ranks[1..]
            .iter()
            .map(|rank| (rank.label(&["policy"]), lead(&pairs, rank.text("policy"), leader)));
        let ratings = ranks.iter().map(|rank| (rank.label(&["policy"]), rank.estimate(ELO)));
        let seats = others("seats")
            .into_iter()
            .map(|seat| (seat.label(&["seat"]), seat.estimate(ADVANTAGE)));
        let rate = if ranks[0].number("elo").is_some() { "share" } else { "win rate" };
        let verdicts = [
            Text("a", "policy_a"),
            Text("b", "policy_b"),
            Measured("a less b", DIFFERENCE, Scale::Points),
            Text("verdict", "verdict"),
        ];
        let body = html! {
            div.figures {
                (forest(&format!("Against {leader}"), behind, (&format!("points of {rate}"), Scale::Points), Some(0.0)))
                (cross_table(&ranks, &others("cross_table")))
                (forest("Elo ratings", ratings, ("Elo", Scale::Plain), Some(0.0)))
                (forest("Advantage of each seat", seats, ("points above an even share", Scale::Points), Some(0.0)))
                (table(&ranks, &[Count("rank", "rank"), Text("policy", "policy"), Measured(rate, WIN_RATE, Scale::Percent), Measured("Elo", ELO, Scale::Plain)]))
            }
            (folded("Every pair", table(&pairs, &verdicts)))
        };
        (difficulty, body)
    };
    let about = "All policies played the same seeds. The intervals of the differences hold together, and one that crosses 0 means that the run cannot tell.";
    section("Comparison", about, one_open(grouped_by(ranks, &["difficulty"]), at_difficulty))
}

fn lead(pairs: &[ExcerptRow], of: &str, over: &str) -> Option<Estimate> {
    let listed = |a, b| {
        pairs
            .iter()
            .find(|pair| (pair.text("policy_a"), pair.text("policy_b")) == (a, b))?
            .estimate(DIFFERENCE)
    };
    listed(of, over).or_else(|| listed(over, of).map(Estimate::negated))
}

fn cross_table(ranks: &[ExcerptRow], shares: &[ExcerptRow]) -> Markup {
    let policies: Vec<_> =
        ranks.iter().take(MAX_ROWS_IN_CHART).map(|rank| rank.text("policy")).collect();
    let share = |policy: &str, opponent: &str| {
        shares
            .iter()
            .find(|line| (line.text("policy"), line.text("opponent")) == (policy, opponent))?
            .number(SHARE[0])
    };
    let cells: Vec<Vec<_>> = policies
        .iter()
        .map(|policy| policies.iter().map(|opponent| share(policy, opponent)).collect())
        .collect();
    let (rows, columns): (Vec<_>, Vec<_>) = (1..)
        .zip(&policies)
        .map(|(rank, policy)| (format!("{rank} {policy}"), rank.to_string()))
        .unzip();
    html! { @if !shares.is_empty() {
        (figure("Share of each row against each column, in percent", charts::heat_map(&cells, [&rows, &columns], "opponent, by rank")))
    } }
}

/// `parts` is the table of losses by part of the game, with the game's word for a part.
pub(super) fn review(
    tables: &Excerpts,
    decisions: &[ExcerptRow],
    parts: Option<(&DataTable, String)>,
) -> Markup {
    let chart = |by: &str, lines: &[ExcerptRow]| {
        let rows = lines.iter().map(|line| (line.label(&[by]), line.estimate(LOSS)));
        forest(
            &format!("Loss by {by}"),
            rows,
            ("hundredths of the objective, a game", Scale::Points),
            Some(0.0),
        )
    };
    let mistakes = tables.lines("review_mistakes");
    let columns = [
        Text("mistake", "mistake"),
        Text("rule", "rule"),
        Measured("loss", LOSS, Scale::Points),
        Count("game", "example"),
        Count("choice", "example_choice"),
    ];
    let body = html! {
        div.figures { (chart("decision", decisions)) @if let Some((table, part)) = parts { (chart(&part, &tables.lines(table.name()))) } }
        (table(&mistakes[..mistakes.len().min(MAX_ROWS_IN_CHART)], &columns))
    };
    let is_exact =
        tables.lines("review_total").iter().any(|line| line.text("exact_judge") == "true");
    let about = match is_exact {
        true => "What the policy's choices give away by exact values, and its costliest mistakes.",
        false => {
            "Where the policy seems to lose, by the solved policy's estimates, and its likeliest mistakes."
        }
    };
    section("Review", about, body)
}

pub(super) fn character(tables: &Excerpts, measures: &[ExcerptRow], is_rate: bool) -> Markup {
    let in_words = |line: &ExcerptRow| {
        Some(measure_in_words(line.text("measure"), line.estimate(VALUE)?, is_rate))
    };
    let columns = [
        Text("decision", "decision"),
        Number("a game", "per_game", Scale::Plain),
        Number("choices", "mean_choices", Scale::Plain),
        Measured("at stake", AT_STAKE, if is_rate { Scale::Points } else { Scale::Plain }),
        Number("no choice", "no_choice_share", Scale::Percent),
        Number("key", "key_share", Scale::Percent),
    ];
    let body = html! {
        div.table tabindex="0" { table {
            thead { tr { th scope="col" { "measure" } th.number scope="col" { "value" } th.number scope="col" { "95% interval" } } }
            tbody { @for [words, value, ends] in measures.iter().filter_map(in_words) {
                tr { td.long { (words) } td.number { (value) } td.number { (ends) } }
            } }
        } }
        (table(&tables.lines("review_stakes"), &columns))
    };
    let about = "By the solved policy's values. At stake is what random choices would give away in a game. A decision is no choice if all its choices are as good, and a key one if only one is.";
    section("The game itself", about, body)
}
