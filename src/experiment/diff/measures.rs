//! What moved between two versions of a game, as tables and in a sentence.

use crate::data::columns::DIFFERENCE;
use crate::data::{Cell, DataTable, Sheet};
use crate::engine::WHOLE_WIN;
use crate::input::{Edit, plural};
use crate::report::story::player;
use crate::report::{percent, points};
use crate::run::{GroupTally, Row};
use crate::stats::{Confidence, Estimate, Gap, Histogram, Leeway, Verdict};
use crate::study::Unit;

pub(super) const DIFF_SHEETS: [&str; 2] = ["edits", "diff"];

/// One number in both versions.
pub(super) struct Moved<'a> {
    /// The old version's.
    row: &'a Row,
    seat: Option<usize>,
    metric: String,
    unit: Unit,
    values: [f64; 2],
    difference: Estimate,
    leeway: Leeway,
}

impl Moved<'_> {
    pub fn gap(&self) -> Gap {
        Gap { estimate: self.difference, leeway: self.leeway }
    }

    fn verdict(&self) -> &'static str {
        match self.gap().verdict(None) {
            Verdict::FirstIsBetter => "higher",
            Verdict::SecondIsBetter => "lower",
            _ => "cannot tell",
        }
    }
}

/// Compared seed by seed; their intervals hold together. Where the number of seats changes, each
/// seat's lead over an even share follows its win rate.
pub(super) fn win_rates<'a>(rows: &'a [Row], tallies: &[GroupTally]) -> Vec<Moved<'a>> {
    let seats = |[old, new]: &[Row; 2]| old.seats.len().min(new.seats.len());
    let pairs = rows.as_chunks::<2>().0;
    let (family, mut all) = (Confidence::family(pairs.iter().map(seats).sum()), Vec::new());
    for (pair @ [old, new], tally) in pairs.iter().zip(tallies) {
        for seat in 0..seats(pair) {
            let blend = [(old.seats.len() + seat, 1), (seat, -1)];
            let rate = Moved {
                row: old,
                seat: Some(seat),
                metric: "win_rate".into(),
                unit: Unit::Rate,
                values: [old, new].map(|row| row.tally.win_rate(seat).value),
                difference: tally.moments.difference(&blend, WHOLE_WIN.into(), family),
                leeway: new.tally.leeway().less(old.tally.leeway()),
            };
            let lead = (old.seats.len() != new.seats.len()).then(|| Moved {
                metric: "lead_over_fair_share".into(),
                unit: Unit::Difference,
                values: [rate.values[0] - old.fair_share(), rate.values[1] - new.fair_share()],
                difference: rate.difference.less(new.fair_share() - old.fair_share()),
                ..rate
            });
            all.extend([rate].into_iter().chain(lead));
        }
    }
    all
}

/// The means and the endings that both versions have. They are compared as if the versions had
/// played different seeds, which makes the intervals wider than they need be.
fn other_measures<'a>([old, new]: &'a [Row; 2], family: Confidence) -> Vec<Moved<'a>> {
    let moved = |seat, metric, unit, values, difference| Moved {
        row: old,
        seat,
        metric,
        unit,
        values,
        difference,
        leeway: Leeway::default(),
    };
    let means = old.histograms().filter_map(|(name, seat, before)| {
        let (.., after) = new.histograms().find(|&(other, of, _)| (other, of) == (name, seat))?;
        let values = [before.mean()?, after.mean()?];
        let [of_before, of_after] = [before, after].map(Histogram::standard_error);
        let difference = family.around(values[1] - values[0], of_before.hypot(of_after));
        Some(moved(seat, format!("mean_{name}"), Unit::Count, values, difference))
    });
    let endings =
        old.measures.endings.iter().zip(&old.tally.endings).filter_map(|(name, before)| {
            let after =
                new.tally.endings[new.measures.endings.iter().position(|other| other == name)?];
            let (counts, games) = ([before.count, after.count], old.tally.games);
            let difference = family.gap((counts[1], games), (counts[0], games))?;
            Some(moved(
                None,
                format!("share_{name}"),
                Unit::Share,
                counts.map(|count| count as f64 / games as f64),
                difference,
            ))
        });
    means.chain(endings).collect()
}

pub(super) fn tables(edits: &[Edit], rates: Vec<Moved>, rows: &[Row]) -> Vec<DataTable> {
    let [mut listed, mut diff] = DIFF_SHEETS.map(Sheet::new);
    for edit in edits {
        let [before, after] =
            [&edit.before, &edit.after].map(|value| value.as_deref().map(Cell::typed));
        let row = listed.row().cell("key", &*edit.key).cell("before", before).cell("after", after);
        row.cell("entry", &*edit.entry).cell("change", &*edit.sentence());
    }
    let pairs = rows.as_chunks::<2>().0;
    let size = |[old, _]: &[Row; 2]| old.histograms().count() + old.measures.endings.len();
    let family = Confidence::family(pairs.iter().map(size).sum());
    for moved in rates.into_iter().chain(pairs.iter().flat_map(|pair| other_measures(pair, family)))
    {
        diff.row()
            .cell("difficulty", &*moved.row.difficulty)
            .cell("policy", &*moved.row.label)
            .cell("metric", &*moved.metric)
            .cell("before", moved.values[0])
            .cell("after", moved.values[1])
            .estimate(DIFFERENCE, moved.difference)
            .cell("seat", moved.seat.map_or("", |seat| &moved.row.seats[seat].name))
            .cell("verdict", moved.verdict())
            .cell("unit", moved.unit.name());
    }
    vec![listed.into(), diff.into()]
}

pub(super) fn finding(edits: &[Edit], rates: &[Moved]) -> String {
    if edits.is_empty() {
        return "The two versions have the same rules.".into();
    }
    let changes = plural(edits.len() as u64, "change");
    let has_other_seats = rates.iter().any(|moved| moved.unit == Unit::Difference);
    let comparable =
        rates.iter().filter(|moved| !has_other_seats || moved.unit == Unit::Difference);
    let clear = comparable.filter(|moved| moved.gap().verdict(None) != Verdict::CannotTell);
    let size = |moved: &&Moved| (moved.difference.value.abs() * 1e4).round() as u64;
    let Some(moved) = clear.rev().max_by_key(size) else {
        return match rates
            .iter()
            .any(|moved| moved.gap().rests_on_cut_offs(None) && moved.leeway.up > 0.01)
        {
            true => format!(
                "With {changes}, so many games are cut off that no win rate can be said to move."
            ),
            false => format!("With {changes}, no win rate clearly moves."),
        };
    };
    let whose = match moved.seat.filter(|_| !moved.row.is_solo()) {
        Some(seat) => format!("{} with {}", player(&moved.row.seats[seat].name), moved.row.label),
        None => moved.row.unvaried_name(),
    };
    let (what, [before, after]) = match has_other_seats {
        true => ("lead over an even share", moved.values.map(points)),
        false => ("win rate", moved.values.map(percent)),
    };
    let most = if rates.len() > 1 { " moves most: it" } else { "" };
    format!("With {changes}, the {what} of {whose}{most} goes from {before} to {after}.")
}
