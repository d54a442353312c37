//! When accusations come, and how often they are right.

use super::clues::TRAITS;
use super::{Happening, Position};
use crate::data::Column::{Count, Measured, Number, Ratio};
use crate::data::{DataTable, Diagram, Listing, Scale, Section, Sheet, SheetRow};
use crate::run::Scorecard;
use crate::stats::{Confidence, ratio};

/// What the accused card turns out to be, in the order of the colours that it earns.
const VERDICTS: [&str; 3] = ["spymaster", "assistant", "innocent"];

/// The most cards that a round can draw: the suspects, and the spare investigators.
const MAX_DRAWS: usize = 32 + TRAITS;

/// The counters: rounds, and then each verdict by the accuser's place in the order and by the cards drawn.
const ROUNDS: usize = 0;
const BY_ORDER: usize = 1;
const BY_CARD: usize = BY_ORDER + TRAITS * VERDICTS.len();
pub(super) const COUNTERS: usize = BY_CARD + (MAX_DRAWS + 1) * VERDICTS.len();

/// Each seat's note on the scorecard is the card on which it last accused.
#[inline(always)]
pub(super) fn count_accusations(p: &Position, happening: Happening, card: &mut Scorecard) {
    match happening {
        Happening::Accused { seat } => card.notes[usize::from(seat)] = p.round.draws.into(),
        Happening::Unmasked => {
            card.count(ROUNDS, 1_u8);
            for (place, &(seat, accused)) in p.round.order().iter().enumerate() {
                let Some(accused) = accused else { break };
                let verdict = ((accused ^ p.round.spymaster()).count_ones() as usize).min(2);
                let drawn = usize::from(card.notes[usize::from(seat)]);
                card.count(BY_ORDER + place * VERDICTS.len() + verdict, 1_u8);
                card.count(BY_CARD + drawn * VERDICTS.len() + verdict, 1_u8);
            }
        }
        _ => {}
    }
}

pub(super) fn sheets(counters: &[u64]) -> Vec<Sheet> {
    let sheet = |name, column: &str, first: usize, counts: &[u64]| {
        let mut sheet = Sheet::new(name);
        for (number, verdicts) in (first..).zip(counts.chunks(VERDICTS.len())) {
            let (made, rounds) = (verdicts.iter().sum::<u64>(), counters[ROUNDS]);
            if made == 0 {
                continue;
            }
            let row =
                sheet.row().cell(column, number).cell("rounds", rounds).cell("accusations", made);
            for (name, &count) in VERDICTS.iter().zip(verdicts) {
                row.cell(*name, count).cell(format!("mean_{name}"), ratio(count, rounds));
            }
            row.cell("mean_accusations", ratio(made, rounds))
                .estimate(RIGHT, Confidence::single().rate(verdicts[0] as f64, made));
        }
        sheet
    };
    vec![
        sheet("accusations", "card", 0, &counters[BY_CARD..]),
        sheet("accusers", "order", 1, &counters[BY_ORDER..BY_CARD]),
    ]
}

const RIGHT: [&str; 3] = ["right_rate", "right_low", "right_high"];

pub(super) const ACCUSATIONS: Section = Section::new(
    "Accusations",
    Listing::new(
        "accusers",
        &[
            Count("accuser, in order", "order"),
            Number("share of rounds with one", "mean_accusations", Scale::Percent),
            Measured("names the spymaster", RIGHT, Scale::Percent),
            Ratio("an assistant", ["assistant", "accusations"], Scale::Percent),
            Ratio("an innocent", ["innocent", "accusations"], Scale::Percent),
        ],
    ),
)
.diagrams(&[Diagram::bars(
    "Accusations a round, by the cards drawn before them",
    ["accusations", "card"],
    &[
        ("the spymaster", "mean_spymaster"),
        ("an assistant", "mean_assistant"),
        ("an innocent", "mean_innocent"),
    ],
)])
.folded(&[(
    "By the cards drawn",
    Listing::new(
        "accusations",
        &[
            Count("card", "card"),
            Number("accusations a round", "mean_accusations", Scale::Plain),
            Measured("names the spymaster", RIGHT, Scale::Percent),
        ],
    ),
)]);

pub(super) fn highlights(tables: &[DataTable]) -> Vec<String> {
    let by_card: Vec<_> = DataTable::rows_of(tables, "accusations").collect();
    let sum = |amount: &dyn Fn(&SheetRow) -> f64| by_card.iter().map(amount).sum::<f64>();
    let Some(first) = DataTable::rows_of(tables, "accusers").next() else { return Vec::new() };
    let made = sum(&|line| line.amount("accusations"));
    vec![
        format!(
            "An accusation comes after {:.1} cards on average, and {:.0}% of them name the spymaster.",
            sum(&|line| line.amount("card") * line.amount("accusations")) / made,
            100.0 * sum(&|line| line.amount("spymaster")) / made
        ),
        format!("The first to accuse is right {:.0}% of the time.", 100.0 * first.amount(RIGHT[0])),
    ]
}
