//! How the result moves with the rules or a policy's parameters. Every variant plays the seeds
//! of the unchanged game, and is set against it seed by seed.

use crate::engine::WHOLE_WIN;
use crate::run::{GroupTally, Row};
use crate::stats::{Confidence, Estimate, Gap, Verdict};

/// What the results call the game as it was given.
pub(crate) const UNCHANGED: &str = "unchanged";

pub(crate) struct Change {
    /// Each key, and its new value.
    pub values: Vec<(String, String)>,
    /// If it is one value moved a step.
    pub stepped: Option<Stepped>,
}

pub(crate) struct Stepped {
    pub words: String,
    pub before: String,
    pub is_stand_in: bool,
}

impl Change {
    pub fn name(&self) -> String {
        self.values
            .iter()
            .map(|(key, value)| format!("{key}={value}"))
            .collect::<Vec<_>>()
            .join(" ")
    }
}

/// One policy at one difficulty.
pub(crate) struct Series<'a> {
    pub unchanged: &'a Row,
    /// For each change, each of its seats.
    pub points: Vec<Point<'a>>,
}

pub(crate) struct Point<'a> {
    pub change: &'a Change,
    pub row: &'a Row,
    pub seat: usize,
    /// The win rate less the unchanged one, unless the unchanged game lacks this seat. Where the
    /// number of seats differs, each rate is first set against its own fair share.
    pub gap: Option<Gap>,
}

impl<'a> Series<'a> {
    /// One for each group, whose line-ups are the unchanged game and then the `changes`.
    /// All the differences are one family: their intervals hold together.
    pub fn all(changes: &'a [Change], rows: &'a [Row], tallies: &[GroupTally]) -> Vec<Self> {
        let family = Confidence::family(
            rows.iter().filter(|row| row.variant != UNCHANGED).map(|row| row.seats.len()).sum(),
        );
        let series = |(rows, tally): (&'a [Row], &GroupTally)| {
            let seats = rows[0].seats.len();
            let all = changes.iter().zip(&rows[1..]).flat_map(|(change, row)| {
                (0..row.seats.len()).map(move |seat| (change, row, seat))
            });
            let point = |((change, row, seat), score): ((_, &'a Row, _), _)| {
                let gap = || {
                    let blend = [(score, 1), (seat, -1)];
                    let rise = tally.moments.difference(&blend, WHOLE_WIN.into(), family);
                    Gap {
                        estimate: rise.less(row.fair_share() - rows[0].fair_share()),
                        leeway: row.tally.leeway().less(rows[0].tally.leeway()),
                    }
                };
                Point { change, row, seat, gap: (seat < seats).then(gap) }
            };
            Self { unchanged: &rows[0], points: all.zip(seats..).map(point).collect() }
        };
        rows.chunks(changes.len() + 1).zip(tallies).map(series).collect()
    }

    pub fn varies_seats(&self) -> bool {
        self.points.iter().any(|point| point.row.seats.len() != self.unchanged.seats.len())
    }

    /// Each change at the seat that it moves most, the largest first. Of seats that are moved almost
    /// equally, such as those of a two-player game, the first is taken.
    pub fn ranked(&self) -> Vec<&Point<'a>> {
        let by_change = self.points.chunk_by(|a, b| std::ptr::eq(a.change, b.change));
        let most_moved = |seats: &'_ [Point<'a>]| seats.iter().map(Point::size).fold(0.0, f64::max);
        let mut ranked: Vec<_> = by_change
            .filter_map(|seats| seats.iter().find(|point| point.size() >= 0.9 * most_moved(seats)))
            .collect();
        ranked.sort_by(|a, b| b.size().total_cmp(&a.size()));
        ranked
    }
}

impl Point<'_> {
    pub fn win_rate(&self) -> Estimate {
        self.row.tally.win_rate(self.seat)
    }

    pub fn difference(&self) -> Option<Estimate> {
        self.gap.map(|gap| gap.estimate)
    }

    /// Whether the win rate surely differs from the unchanged one.
    pub fn is_clear(&self) -> bool {
        self.gap.is_some_and(|gap| gap.verdict(None) != Verdict::CannotTell)
    }

    pub fn size(&self) -> f64 {
        self.difference().map_or(0.0, |difference| difference.value.abs())
    }
}

/// Whether each change moves one value a step, as in `sweep --sensitivity`.
pub(crate) fn is_of_steps(all: &[Series]) -> bool {
    all[0].points[0].change.stepped.is_some()
}
