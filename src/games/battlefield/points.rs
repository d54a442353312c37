//! Why a map plays as it does: who holds each flag and for how long, and where the fights are.

use super::{Battlefield, Happening, Position, TEAMS};
use crate::data::Column::{Number, Text};
use crate::data::{DataTable, Diagram, Listing, Scale, Section, Sheet, SheetRow};
use crate::engine::members;
use crate::run::Scorecard;
use crate::stats::ratio;

/// The run's counters, which those of the points follow.
pub(super) const GAMES: usize = 0;
const ROUNDS: usize = 1;

/// A point's counters. All but the first are followed by the same for the second team.
const FIGHTS: usize = 0;
const ROUNDS_HELD: usize = 1;
const CAPTURES: usize = 3;
const FIGHTS_WON: usize = 5;
const PIECES_LOST: usize = 7;
const PER_POINT: usize = 9;

#[inline(always)]
fn counters_of(point: u8) -> usize {
    ROUNDS + 1 + usize::from(point) * PER_POINT
}

#[inline(always)]
pub(super) fn count_on_map(p: &Position, happening: Happening, card: &mut Scorecard) {
    match happening {
        Happening::RoundBegan => {
            card.count(ROUNDS, 1_u8);
            for (team, flags) in p.flags.into_iter().enumerate() {
                members(flags)
                    .for_each(|flag| card.count(counters_of(flag) + ROUNDS_HELD + team, 1_u8));
            }
        }
        Happening::Captured { team, flag } => card.count(counters_of(flag) + CAPTURES + team, 1_u8),
        Happening::Fought { point, dies } => {
            card.count(counters_of(point) + FIGHTS, 1_u8);
            card.count(counters_of(point) + FIGHTS_WON + usize::from(dies[0]), dies[0] != dies[1]);
        }
        Happening::Died { team, point, pieces } => {
            card.count(counters_of(point) + PIECES_LOST + team, pieces)
        }
        _ => {}
    }
}

impl Battlefield {
    pub(super) fn point_counters(&self) -> usize {
        counters_of(self.map.names.len() as u8)
    }

    pub(super) fn point_sheets(&self, counters: &[u64]) -> Vec<Sheet> {
        let (mut points, mut roads, games) =
            (Sheet::new("points"), Sheet::new("roads"), counters[GAMES]);
        for (point, [x, y]) in (0..).zip(self.drawing_places()) {
            let (counts, is_flag) =
                (&counters[counters_of(point)..], self.map.flags >> point & 1 == 1);
            let kind = if is_flag {
                "flag"
            } else if self.map.bases.contains(&point) {
                "base"
            } else {
                "ground"
            };
            let row = points.row().cell("point", self.point_name(point)).cell("kind", kind);
            row.cell("x", x)
                .cell("y", y)
                .cell("games", games)
                .cell("mean_fights", ratio(counts[FIGHTS], games));
            for (team, name) in TEAMS.iter().enumerate() {
                let [held, captures, won, lost] = [ROUNDS_HELD, CAPTURES, FIGHTS_WON, PIECES_LOST]
                    .map(|which| counts[which + team]);
                row.cell(
                    format!("{name}_share"),
                    ratio(held, counters[ROUNDS]).filter(|_| is_flag),
                )
                .cell(format!("{name}_mean_captures"), ratio(captures, games).filter(|_| is_flag))
                .cell(format!("{name}_mean_hold"), ratio(held, captures))
                .cell(format!("{name}_mean_fights_won"), ratio(won, games))
                .cell(format!("{name}_mean_lost"), ratio(lost, games));
            }
            row.cell(
                "mean_ties",
                ratio(counts[FIGHTS] - counts[FIGHTS_WON] - counts[FIGHTS_WON + 1], games),
            );
            for other in members(self.map.neighbours(point)).filter(|&other| other > point) {
                roads.row().cell("from", self.point_name(point)).cell("to", self.point_name(other));
            }
        }
        vec![points, roads]
    }

    /// Where to draw each point: from left to right by its steps from China's base, with those that
    /// are equally far in the order of their neighbours, so that few roads cross.
    pub(super) fn drawing_places(&self) -> Vec<[usize; 2]> {
        let points = 0..self.map.names.len() as u8;
        let steps = |point: u8| usize::from(self.map.distance(point, 1 << self.map.bases[0]));
        let ring = |x: usize| points.clone().filter(|&point| steps(point) == x).collect::<Vec<_>>();
        let widest = points.clone().map(|point| ring(steps(point)).len()).max().unwrap_or(1);
        let mut places = vec![[0, 0]; points.len()];
        for x in 0..points.len() {
            let height = |&point: &u8| {
                let before = members(self.map.neighbours(point)).filter(|&other| steps(other) < x);
                let heights: Vec<usize> =
                    before.map(|other| places[usize::from(other)][1]).collect();
                60 * heights.iter().sum::<usize>() / heights.len().max(1)
            };
            let mut ring = ring(x);
            ring.sort_by_key(height);
            for (place, &point) in ring.iter().enumerate() {
                places[usize::from(point)] = [x, widest - ring.len() + 2 * place];
            }
        }
        places
    }
}

pub(super) const MAP: Section = Section::new(
    "The map",
    Listing::new(
        "points",
        &[
            Text("point", "point"),
            Text("kind", "kind"),
            Number("China holds", "china_share", Scale::Percent),
            Number("USA holds", "usa_share", Scale::Percent),
            Number("China's rounds a capture", "china_mean_hold", Scale::Plain),
            Number("USA's rounds a capture", "usa_mean_hold", Scale::Plain),
            Number("fights a game", "mean_fights", Scale::Plain),
            Number("China wins", "china_mean_fights_won", Scale::Plain),
            Number("USA wins", "usa_mean_fights_won", Scale::Plain),
        ],
    ),
)
.about(
    "A team holds a flag from the round in which it captures it. Shares are of all rounds played.",
)
.diagrams(&[
    Diagram::map(
        "Who holds each flag, in percent of the rounds",
        ["points", "roads"],
        &[("China", "china_share"), ("USA", "usa_share")],
    )
    .in_percent(),
    Diagram::map(
        "Fights a game, and who wins them",
        ["points", "roads"],
        &[
            ("China", "china_mean_fights_won"),
            ("USA", "usa_mean_fights_won"),
            ("tied", "mean_ties"),
        ],
    ),
]);

pub(super) fn highlights(tables: &[DataTable]) -> Vec<String> {
    let points: Vec<_> = DataTable::rows_of(tables, "points").collect();
    let sum = |column: &str| points.iter().map(|point| point.amount(column)).sum::<f64>();
    let by_fights =
        |a: &&SheetRow, b: &&SheetRow| a.amount("mean_fights").total_cmp(&b.amount("mean_fights"));
    let Some(busiest) = points.iter().max_by(by_fights) else { return Vec::new() };
    let flags = format!(
        "In an average round China holds {:.1} flags, and the USA {:.1}.",
        sum("china_share"),
        sum("usa_share")
    );
    let fights = (sum("mean_fights") > 0.0).then(|| {
        format!(
            "Of {:.1} fights a game, {:.0}% are on {}. China wins {:.0}% of all fights, and the USA {:.0}%.",
            sum("mean_fights"),
            100.0 * busiest.amount("mean_fights") / sum("mean_fights"),
            busiest.text("point"),
            100.0 * sum("china_mean_fights_won") / sum("mean_fights"),
            100.0 * sum("usa_mean_fights_won") / sum("mean_fights"),
        )
    });
    [flags].into_iter().chain(fights).collect()
}
