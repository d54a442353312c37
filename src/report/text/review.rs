//! What `review` prints: the gap between a policy and its judge, and where it comes from.

use std::path::Path;

use super::stored_run::StoredRun;
use crate::data::columns::{AT_STAKE, LOSS, VALUE};
use crate::data::{DataTable, SheetRow};
use crate::report::character::measure_in_words;
use crate::report::layout::{TextTable, bar, percent};
use crate::report::story::capitalised;
use crate::solve::Objective;
use crate::stats::Estimate;
use crate::store::{flag, shell_line};
use crate::study::review::REVIEW_SHEETS;

const MAX_MISTAKES_SHOWN: usize = 8;

/// The one line of `review_total`.
struct Total<'a> {
    line: &'a SheetRow,
    /// Whether the objective is a share of games, and not the mean of a measure.
    is_rate: bool,
}

impl Total<'_> {
    fn amount(&self, value: f64) -> String {
        format!("{:.2}", if self.is_rate { 100.0 * value } else { value })
    }

    fn ends(&self, estimate: Estimate) -> String {
        format!("{} to {}", self.amount(estimate.low), self.amount(estimate.high))
    }

    fn in_a_game(&self, estimate: Estimate) -> String {
        let unit = if self.is_rate { "points".into() } else { self.line.text("objective") };
        format!("{} {unit} a game ({})", self.amount(estimate.value), self.ends(estimate))
    }

    /// `side` is `policy` or `judge`.
    fn result(&self, side: &str) -> String {
        let [value, draws, cut_off] =
            ["value", "draws", "cut_off"].map(|what| self.line.amount(&format!("{side}_{what}")));
        let value = if self.is_rate { percent(value) } else { format!("{value:.3}") };
        let mut others = Vec::new();
        for (share, name) in [(draws, "draws"), (cut_off, "cut off")] {
            others.extend((share > 0.0).then(|| format!("{} {name}", percent(share))));
        }
        if others.is_empty() { value } else { format!("{value} (with {})", others.join(" and ")) }
    }
}

/// The two results and the gap between them, a sentence each. `line` is that of `review_total`.
pub(crate) fn review_finding(line: &SheetRow, is_rate: bool) -> Vec<String> {
    let (total, gap) = (Total { line, is_rate }, line.interval(LOSS));
    let (policy, judge) = (line.text("policy"), line.text("judge"));
    let (ours, theirs) = (total.result("policy"), total.result("judge"));
    let results = match &*line.text("objective") {
        Objective::WIN => format!("{policy} wins {ours} of these games, and {judge} {theirs}."),
        objective => format!("For `{objective}`, {policy} gets {ours} and {judge} {theirs}."),
    };
    let verdict = if line.flag("undecided") {
        "Neither can be called better: the games that were cut off could overturn the gap.".into()
    } else if gap.high < 0.0 {
        format!("{policy} is ahead of its judge by {}.", total.in_a_game(gap.negated()))
    } else if gap.low <= 0.0 {
        format!("Its choices give away {}, which may be luck.", total.in_a_game(gap))
    } else {
        format!("Its choices give away {}.", total.in_a_game(gap))
    };
    let unjudged = line.number("unjudged_share").filter(|share| *share > 0.0).map(|share| {
        let share = percent(share);
        format!("{share} of its choices are at positions that {judge} does not know, and are not judged.")
    });
    [results, verdict].into_iter().chain(unjudged).collect()
}

/// The losses by part of the game, and the game's word for a part, which heads their first column.
pub(crate) fn parts_table(tables: &[DataTable]) -> Option<(&DataTable, String)> {
    let is_of_parts = |name: &str| name.starts_with("review_") && !REVIEW_SHEETS.contains(&name);
    let table = tables.iter().find(|table| is_of_parts(table.name()))?;
    let word = table.rows().next()?.columns().next()?.to_owned();
    Some((table, word))
}

/// Whether a review's objective is a share of games, and not the mean of a measure.
pub(crate) fn is_of_rate(tables: &[DataTable]) -> bool {
    let first_row = |name: &str| tables.iter().find(|table| table.name() == name)?.rows().next();
    let objective = first_row("review_total").unwrap_or_default().text("objective").into_owned();
    objective == Objective::WIN
        || first_row("summary").is_none_or(|row| row.get(&format!("mean_{objective}")).is_none())
}

pub(super) fn review_text(run: StoredRun, folder: Option<&Path>) -> String {
    let line = &run.lines("review_total").next().unwrap_or_default();
    let total = Total { line, is_rate: is_of_rate(run.tables) };
    let mistakes: Vec<_> = run.lines("review_mistakes").take(MAX_MISTAKES_SHOWN).collect();

    let mut text = review_finding(line, total.is_rate).join("\n") + "\n";
    if line.flag("exact_judge") || line.amount("loss") > 0.0 {
        text += &breakdown(run, &total, &mistakes);
    }
    text += &character(run, &total);
    let costliest = mistakes.first().filter(|mistake| mistake.amount("loss") > 0.0);
    if let Some((mistake, folder)) = costliest.zip(folder) {
        let judge = run.manifest.facts.judge_as_typed.clone();
        let flags = [
            flag("--replay", &folder.to_string_lossy()),
            flag("--row", &mistake.text("example_lineup")),
            flag("--game-index", &mistake.text("example")),
            flag("--choice", &mistake.text("example_choice")),
            flag("--policy", &judge.unwrap_or(line.text("judge").into())),
        ];
        let (game, flags) = (&run.manifest.run_spec.game, shell_line(flags.concat()));
        text += &format!("\nTo look at the first: oddsmith advise {game} {flags}\n");
    }
    text
}

/// Empty for a review that did not measure it.
fn character(run: StoredRun, total: &Total) -> String {
    if run.lines("review_game").next().is_none() {
        return String::new();
    }
    let mut measures = TextTable::new(["", ">", ">95% interval"]);
    for line in run.lines("review_game") {
        measures.add(measure_in_words(&line.text("measure"), line.interval(VALUE), total.is_rate));
    }
    let mut stakes = TextTable::new([
        "decision",
        ">a game",
        ">choices",
        ">at stake",
        ">95% interval",
        ">no choice",
        ">key",
    ]);
    for line in run.lines("review_stakes") {
        let (at_stake, mean) =
            (line.interval(AT_STAKE), |column| format!("{:.1}", line.amount(column)));
        let share = |column| format!("{:.0}%", 100.0 * line.amount(column));
        let (name, amount, ends) =
            (line.text("decision").into(), total.amount(at_stake.value), total.ends(at_stake));
        stakes.add([
            name,
            mean("per_game"),
            mean("mean_choices"),
            amount,
            ends,
            share("no_choice_share"),
            share("key_share"),
        ]);
    }
    let values = if total.line.flag("exact_judge") { "exact values" } else { "estimates" };
    format!(
        "\nThe game itself, by {}'s {values}\n{measures}\nWhich decisions matter: at stake is what random choices would give away in a game\n{stakes}",
        total.line.text("judge")
    )
}

/// The gap by decision, by part of the game and by mistake.
fn breakdown(run: StoredRun, total: &Total, mistakes: &[SheetRow]) -> String {
    let (judge, is_exact) = (total.line.text("judge"), total.line.flag("exact_judge"));
    let mut text = match run.manifest.facts.exact_loss {
        Some([value, low, high]) => {
            let sum = total.in_a_game(Estimate { value, low, high });
            format!("By {judge}'s exact values, the choices below add up to {sum}.\n")
        }
        None if is_exact => String::new(),
        None => format!(
            "The gap is shared out below by {judge}'s estimates, and the intervals allow for their error.\n"
        ),
    };
    let has_seats = run.manifest.rows.iter().any(|row| !row.is_solo());
    if has_seats && total.line.amount("policy_draws") + total.line.amount("policy_cut_off") > 0.0 {
        text += "In a loss, the players share a game that nobody wins.\n";
    }
    text += &losses(total, "decision", run.lines("review_decisions").collect());
    if let Some((table, part)) = parts_table(run.tables) {
        text += &losses(total, &part, table.rows().collect());
    }
    if !mistakes.is_empty() {
        let heading = if is_exact { "Costliest mistakes" } else { "Likeliest mistakes" };
        text += &format!("\n{heading}\n{}", mistakes_table(total, mistakes, has_seats));
    }
    text
}

fn losses(total: &Total, by: &str, lines: Vec<SheetRow>) -> String {
    let Some(largest) = lines.first().map(|line| line.amount("loss")) else { return String::new() };
    let counted =
        if total.line.flag("exact_judge") { ">mistakes a game" } else { ">disagreements a game" };
    let mut table = TextTable::new([by, ">loss", ">95% interval", counted, ""]);
    for line in &lines {
        let loss = line.interval(LOSS);
        table.add([
            line.text(by).into(),
            total.amount(loss.value),
            total.ends(loss),
            format!("{:.2}", line.amount("mistakes_per_game")),
            bar(loss.value / largest, 24),
        ]);
    }
    format!("\nBy {by}\n{table}")
}

fn mistakes_table(total: &Total, mistakes: &[SheetRow], has_seats: bool) -> TextTable {
    let mut table = TextTable::new([">loss", ">95% interval", ""]);
    for line in mistakes {
        let [rule, game, choice, lineup] =
            ["rule", "example", "example_choice", "example_lineup"].map(|column| line.text(column));
        let row = if has_seats { format!(" of {lineup}") } else { String::new() };
        let (mistake, loss) = (capitalised(&line.text("mistake")), line.interval(LOSS));
        table.add([
            total.amount(loss.value),
            total.ends(loss),
            format!("{mistake}\n  [{rule}] see game {game}{row}, choice {choice}"),
        ]);
    }
    table
}
