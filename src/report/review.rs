//! What `review` prints and writes.

use super::layout::{TextTable, bar, percent};
use super::story::capitalised;
use crate::data::Sheet;
use crate::solve::{Aim, Objective};
use crate::stats::Estimate;
use crate::study::review::Record;
use crate::study::{Loss, Review};

pub(crate) const REVIEW_SHEETS: [&str; 4] =
    ["review_decisions", "review_zones", "review_mistakes", "review_total"];
const MISTAKES_SHOWN: usize = 8;
const MISTAKES_WRITTEN: usize = 1000;

/// What a review's figures are about.
pub(crate) struct Subject<'a> {
    pub policy: &'a str,
    pub judge: &'a str,
    pub objective: &'a Objective,
    /// The labels of the rows in which the policy sat in each seat.
    pub lineups: &'a [String],
}

impl Subject<'_> {
    fn amount(&self, value: f64) -> String {
        format!("{:.2}", if self.objective.is_rate() { 100.0 * value } else { value })
    }

    fn ends(&self, estimate: Estimate) -> String {
        format!("{} to {}", self.amount(estimate.low), self.amount(estimate.high))
    }

    fn in_a_game(&self, estimate: Estimate) -> String {
        let unit = if self.objective.is_rate() { "points" } else { &self.objective.name };
        format!("{} {unit} a game ({})", self.amount(estimate.value), self.ends(estimate))
    }

    fn result(&self, Record { value, endings }: &Record) -> String {
        let value = if self.objective.is_rate() { percent(*value) } else { format!("{value:.3}") };
        let others = [(endings.draws, "draws"), (endings.cut_off, "cut off")].into_iter();
        let others: Vec<_> = others
            .filter(|&(share, _)| share > 0.0)
            .map(|(share, name)| format!("{} {name}", percent(share)))
            .collect();
        if others.is_empty() { value } else { format!("{value} (with {})", others.join(" and ")) }
    }
}

pub(crate) fn review_sheets(review: &Review, subject: &Subject) -> Vec<Sheet> {
    let parts = [
        (&review.by_decision, &["decision"][..]),
        (&review.by_zone, &["zone"]),
        (&review.mistakes, &["decision", "rule", "mistake"]),
    ];
    let sheet = |(name, (losses, columns)): (&'static str, (&Vec<Loss>, &[&str]))| {
        let mut sheet = Sheet::new(name);
        for Loss { names, cost, mistakes, worst } in losses.iter().take(MISTAKES_WRITTEN) {
            let row = columns
                .iter()
                .zip(names)
                .fold(sheet.row(), |row, (&column, name)| row.cell(column, &**name));
            row.estimate(["loss", "loss_low", "loss_high"], *cost)
                .cell("mistakes_per_game", *mistakes)
                .cell("example", worst.game)
                .cell("example_choice", worst.choice)
                .cell("example_lineup", &*subject.lineups[worst.seat]);
        }
        sheet
    };
    REVIEW_SHEETS.into_iter().zip(parts).map(sheet).chain([total_sheet(review, subject)]).collect()
}

fn total_sheet(review: &Review, subject: &Subject) -> Sheet {
    let mut sheet = Sheet::new(REVIEW_SHEETS[3]);
    let row = sheet.row();
    row.cell("policy", subject.policy)
        .cell("judge", subject.judge)
        .cell("objective", &*subject.objective.name)
        .estimate(["loss", "loss_low", "loss_high"], review.gap)
        .cell("undecided", review.is_undecided)
        .cell("exact_judge", review.exact_total.is_some())
        .cell("unjudged_share", review.unjudged_share);
    for (side, record) in [("policy", &review.policy), ("judge", &review.judge)] {
        row.cell(format!("{side}_value"), record.value)
            .cell(format!("{side}_draws"), record.endings.draws)
            .cell(format!("{side}_cut_off"), record.endings.cut_off);
    }
    sheet
}

/// The two results and the gap between them, a sentence each.
pub(crate) fn review_finding(review: &Review, subject: &Subject) -> Vec<String> {
    let (Subject { policy, judge, objective, .. }, gap) = (subject, review.gap);
    let (ours, theirs) = (subject.result(&review.policy), subject.result(&review.judge));
    let results = match objective.aim {
        Aim::Win => format!("{policy} wins {ours} of these games, and {judge} {theirs}."),
        _ => format!("For `{}`, {policy} gets {ours} and {judge} {theirs}.", objective.name),
    };
    let verdict = if review.is_undecided {
        "Neither can be called better: the games that were cut off could overturn the gap.".into()
    } else if gap.high < 0.0 {
        format!("{policy} is ahead of its judge by {}.", subject.in_a_game(gap.negated()))
    } else if gap.low <= 0.0 {
        format!("Its choices give away {}, which may be luck.", subject.in_a_game(gap))
    } else {
        format!("Its choices give away {}.", subject.in_a_game(gap))
    };
    let unjudged = (review.unjudged_share > 0.0).then(|| {
        let share = percent(review.unjudged_share);
        format!("{share} of its choices are at positions that {judge} does not know, and are not judged.")
    });
    [results, verdict].into_iter().chain(unjudged).collect()
}

pub(crate) fn review_text(review: &Review, subject: &Subject) -> String {
    let (mut text, judge) = (review_finding(review, subject).join("\n") + "\n", subject.judge);
    let (counted, heading) = match review.exact_total {
        Some(total) => {
            let total = subject.in_a_game(total);
            text += &format!("By {judge}'s exact values, the choices below add up to {total}.\n");
            (">mistakes a game", "Costliest mistakes")
        }
        None if review.gap.value <= 0.0 => return text,
        None => {
            text += &format!(
                "The gap is shared out below by {judge}'s estimates, and the intervals allow for their error.\n"
            );
            (">disagreements a game", "Likeliest mistakes")
        }
    };
    if subject.lineups.len() > 1
        && review.policy.endings.draws + review.policy.endings.cut_off > 0.0
    {
        text += "In a loss, the players share a game that nobody wins.\n";
    }
    for (by, losses) in [("decision", &review.by_decision), ("zone", &review.by_zone)] {
        let mut table = TextTable::new([by, ">loss", ">95% interval", counted, ""]);
        for loss in losses {
            table.add([
                &loss.names[0],
                &subject.amount(loss.cost.value),
                &subject.ends(loss.cost),
                &format!("{:.2}", loss.mistakes),
                &bar(loss.cost.value / losses[0].cost.value, 24),
            ]);
        }
        if !losses.is_empty() {
            text += &format!("\nBy {by}\n{table}");
        }
    }
    match review.mistakes.is_empty() {
        true => text,
        false => format!("{text}\n{heading}\n{}", mistakes_table(review, subject)),
    }
}

fn mistakes_table(review: &Review, subject: &Subject) -> TextTable {
    let mut table = TextTable::new([">loss", ">95% interval", ""]);
    for loss in review.mistakes.iter().take(MISTAKES_SHOWN) {
        let (worst, [_, rule, mistake]) = (loss.worst, &loss.names[..]) else { continue };
        let row = match subject.lineups {
            [_] => String::new(),
            lineups => format!(" of {}", lineups[worst.seat]),
        };
        let (mistake, game, choice) = (capitalised(mistake), worst.game, worst.choice);
        table.add([
            subject.amount(loss.cost.value),
            subject.ends(loss.cost),
            format!("{mistake}\n  [{rule}] see game {game}{row}, choice {choice}"),
        ]);
    }
    table
}
