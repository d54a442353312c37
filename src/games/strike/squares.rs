//! Why a board plays as it does: where pieces stand, where they are lost, and to what.

use super::board::Square;
use super::{Arm, Attack, Happening, Position, SIDES, Strike};
use crate::data::Column::{Number, Share, Text};
use crate::data::{DataTable, Diagram, Listing, Order, Scale, Section, Sheet, SheetRow};
use crate::run::Scorecard;
use crate::stats::ratio;

/// The counters: games, each side's turns, the losses of each kind of piece to each attack, and then
/// for each square how often each kind of piece stood there and was lost there.
pub(super) const GAMES: usize = 0;
const TURNS: usize = 1;
const LOSSES: usize = 3;
const SQUARES: usize = LOSSES + KINDS * ATTACKS;

/// The scorecard's note of whether this game's first turn has begun.
const IS_UNDER_WAY: usize = 0;

/// Each side's choppers and jeeps.
const KINDS: usize = 4;
const ATTACKS: usize = 4;

#[inline(always)]
fn kind(side: usize, arm: Arm) -> usize {
    2 * side + arm as usize
}

fn kinds() -> impl Iterator<Item = (usize, Arm)> {
    (0..SIDES.len()).flat_map(|side| Arm::BOTH.map(|arm| (side, arm)))
}

/// What an attack on a piece is called, if it can happen.
fn cause(arm: Arm, attack: Attack) -> Option<&'static str> {
    match (arm, attack) {
        (Arm::Chopper, Attack::Jump) => Some("jumped by a chopper"),
        (Arm::Chopper, Attack::Hit) => Some("shot down by a jeep"),
        (Arm::Jeep, Attack::Capture) => Some("captured by a jeep"),
        (Arm::Jeep, Attack::Hit) => Some("bombed by a chopper"),
        (_, Attack::LateHit) => Some("hit after a missed call"),
        _ => None,
    }
}

impl Strike {
    pub(super) fn square_counters(&self) -> usize {
        SQUARES + 2 * KINDS * self.rows.len() * self.width()
    }

    #[inline(always)]
    fn counters_of(&self, square: Square) -> usize {
        SQUARES + 2 * KINDS * (square.row() * self.width() + square.column())
    }

    /// A piece's stay on a square adds its side's count of turns when it ends, less that count when
    /// it began. That is much quicker than counting every piece in every turn.
    #[inline(always)]
    fn count_stay(
        &self,
        (side, arm, square): (usize, Arm, Square),
        ends: bool,
        card: &mut Scorecard,
    ) {
        let turns = card.sum(TURNS + side);
        card.count_wrapping(
            self.counters_of(square) + kind(side, arm),
            if ends { turns } else { turns.wrapping_neg() },
        );
    }

    /// Begins or ends the stays of all the pieces.
    #[inline(never)]
    pub(super) fn count_stays(&self, p: &Position, ends: bool, card: &mut Scorecard) {
        card.notes[IS_UNDER_WAY] = u16::from(!ends);
        for (side, arm) in kinds() {
            p.squares(side, arm)
                .for_each(|square| self.count_stay((side, arm, square), ends, card));
        }
    }

    #[inline(always)]
    pub(super) fn count_on_board(&self, p: &Position, happening: Happening, card: &mut Scorecard) {
        match happening {
            Happening::TurnBegan => {
                if card.notes[IS_UNDER_WAY] == 0 {
                    self.count_stays(p, false, card);
                }
                card.count(TURNS + p.side(), 1_u8);
            }
            Happening::Moved { from, .. } => {
                self.count_stay((p.side(), p.piece.arm, from), true, card);
                self.count_stay((p.side(), p.piece.arm, p.piece.square), false, card);
            }
            Happening::Destroyed { arm, square, how } => {
                let victim = kind(1 - p.side(), arm);
                self.count_stay((1 - p.side(), arm, square), true, card);
                card.count(LOSSES + victim * ATTACKS + how as usize, 1_u8);
                card.count(self.counters_of(square) + KINDS + victim, 1_u8);
            }
            _ => {}
        }
    }

    pub(super) fn square_sheets(&self, counters: &[u64]) -> Vec<Sheet> {
        let (mut squares, mut losses, games) =
            (Sheet::new("squares"), Sheet::new("losses"), counters[GAMES]);
        for (row, line) in self.rows.iter().enumerate() {
            for (column, ground) in line.chars().enumerate() {
                let square = Square::new(column, row);
                let (counts, cells) = (&counters[self.counters_of(square)..], squares.row());
                cells
                    .cell("square", &*square.to_string())
                    .cell("column", column + 1)
                    .cell("row", row + 1);
                cells.cell("mark", &*ground.to_string().replace('.', ""));
                for (side, arm) in kinds() {
                    let (name, kind) =
                        (format!("{}_{}", SIDES[side], Arm::NAMES[arm as usize]), kind(side, arm));
                    cells
                        .cell(format!("{name}_share"), ratio(counts[kind], counters[TURNS + side]))
                        .cell(format!("{name}_mean_lost"), ratio(counts[KINDS + kind], games));
                }
            }
        }
        for (side, arm) in kinds() {
            for attack in [Attack::Jump, Attack::Capture, Attack::Hit, Attack::LateHit] {
                let lost = counters[LOSSES + kind(side, arm) * ATTACKS + attack as usize];
                let may_happen = attack != Attack::LateHit || self.rulings.missed_hit_chance > 0.0;
                let Some(cause) = cause(arm, attack).filter(|_| may_happen) else { continue };
                let row =
                    losses.row().cell("side", SIDES[side]).cell("piece", Arm::NAMES[arm as usize]);
                row.cell("cause", cause)
                    .cell("games", games)
                    .cell("lost", lost)
                    .cell("mean_lost", ratio(lost, games));
            }
        }
        vec![squares, losses]
    }
}

pub(super) const BOARD: Section = Section::new(
    "The board",
    Listing::new(
        "losses",
        &[
            Text("side", "side"),
            Text("piece", "piece"),
            Text("how", "cause"),
            Number("lost a game", "mean_lost", Scale::Plain),
            Share("share of all losses", "lost"),
        ],
    )
    .sorted_by(&[Order::Descending("lost")]),
)
.about("Light starts at the bottom. A ~ is a lake, and a ^ the hill.")
.diagrams(&[
    Diagram::board(
        "Light's pieces on each square as its turn begins",
        "squares",
        &[("", "light_chopper_share"), ("", "light_jeep_share")],
    ),
    Diagram::board(
        "Dark's pieces on each square as its turn begins",
        "squares",
        &[("", "dark_chopper_share"), ("", "dark_jeep_share")],
    ),
    Diagram::board(
        "Choppers lost a game",
        "squares",
        &[("", "light_chopper_mean_lost"), ("", "dark_chopper_mean_lost")],
    ),
    Diagram::board(
        "Jeeps lost a game",
        "squares",
        &[("", "light_jeep_mean_lost"), ("", "dark_jeep_mean_lost")],
    ),
]);

pub(super) fn highlights(tables: &[DataTable]) -> Vec<String> {
    let losses: Vec<_> = DataTable::rows_of(tables, "losses").collect();
    let sum = |column: &str, text: &str| -> f64 {
        losses
            .iter()
            .filter(|line| line.text(column) == text)
            .map(|line| line.amount("mean_lost"))
            .sum()
    };
    let of_cause = |line: &SheetRow| sum("cause", &line.text("cause"));
    let commonest = losses.iter().max_by(|a, b| of_cause(a).total_cmp(&of_cause(b)));
    let Some(commonest) = commonest.filter(|line| of_cause(line) > 0.0) else { return Vec::new() };
    let [light, dark] = SIDES.map(|side| sum("side", side));
    vec![
        format!(
            "The commonest loss, at {:.0}%, is a {} {}.",
            100.0 * of_cause(commonest) / (light + dark),
            commonest.text("piece"),
            commonest.text("cause")
        ),
        format!("In an average game Light loses {light:.1} pieces, and Dark {dark:.1}."),
    ]
}
