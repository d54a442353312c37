//! What `review` prints and writes.

use super::Sheet;
use super::layout::{TextTable, bar};
use super::story::capitalised;
use crate::input::plural;
use crate::study::{Loss, Review};

pub(crate) const REVIEW_SHEETS: [&str; 3] = ["review_decisions", "review_zones", "review_mistakes"];
const MISTAKES_SHOWN: usize = 8;
const MISTAKES_WRITTEN: usize = 1000;

/// `lineups` are the labels of the rows in which the policy sat in each seat.
pub(crate) fn review_sheets(review: &Review, lineups: &[String]) -> Vec<Sheet> {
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
                .cell("example_lineup", &*lineups[worst.seat]);
        }
        sheet
    };
    REVIEW_SHEETS.into_iter().zip(parts).map(sheet).collect()
}

/// `scale` turns values into the `unit`.
pub(crate) fn review_text(
    review: &Review,
    lineups: &[String],
    (scale, unit): (f64, &str),
) -> String {
    let amount = |loss: &Loss| format!("{:.2}", loss.cost.value * scale);
    let interval =
        |loss: &Loss| format!("{:.2} to {:.2}", loss.cost.low * scale, loss.cost.high * scale);
    let table = |by: &str, losses: &[Loss]| {
        let mut table = TextTable::new([by, ">loss", ">95% interval", ">mistakes a game", ""]);
        for loss in losses {
            table.add([
                &loss.names[0],
                &amount(loss),
                &interval(loss),
                &format!("{:.2}", loss.mistakes),
                &bar(loss.cost.value / losses[0].cost.value, 24),
            ]);
        }
        if losses.is_empty() { String::new() } else { format!("\nBy {by}\n{table}") }
    };
    let mut text = format!(
        "Its choices give away {} {unit} a game ({}).\n",
        amount(&review.total),
        interval(&review.total)
    );
    if review.unjudged > 0 {
        text += &format!(
            "That leaves out {} at positions that the solved policy does not know.\n",
            plural(review.unjudged, "choice")
        );
    }
    text = text + &table("decision", &review.by_decision) + &table("zone", &review.by_zone);
    let mut mistakes = TextTable::new([">loss", ""]);
    for loss in review.mistakes.iter().take(MISTAKES_SHOWN) {
        let (worst, [_, rule, mistake]) = (loss.worst, &loss.names[..]) else { continue };
        let row =
            if lineups.len() > 1 { format!(" of {}", lineups[worst.seat]) } else { String::new() };
        mistakes.add([
            amount(loss),
            format!(
                "{}\n  [{rule}] see game {}{row}, choice {}",
                capitalised(mistake),
                worst.game,
                worst.choice
            ),
        ]);
    }
    if review.mistakes.is_empty() {
        text
    } else {
        format!("{text}\nCostliest mistakes\n{mistakes}")
    }
}
