//! Policy variables that go by distance as the crow flies, for all of a decision's options at once.

use super::board::Board;
use super::position::{Phase, Position};
use super::rules::MAX_SPACES;
use super::{Arm, Choice, Strike};
use crate::engine::{Visit, vectorised};

/// The options that are worked out side by side.
const WIDTH: usize = 32;

/// Farther than any two squares.
const NOWHERE: u8 = u8::MAX;

impl Strike {
    /// The steps from each option to the nearest of `pieces`, or 0 if there are none.
    pub(super) fn nearest(&self, options: &[Choice], pieces: Board, steps: &mut [i32]) {
        self.fold_distances(
            options,
            [pieces],
            steps,
            [NOWHERE],
            |_, _, [least], distance| [least.min(distance)],
            or_zero,
        );
    }

    /// The same for the other pieces of the option's side and arm.
    pub(super) fn nearest_friends(&self, p: &Position, options: &[Choice], steps: &mut [i32]) {
        let is_move = p.phase == Phase::Move;
        let nearer = |arm, option_arm, [least]: [u8; 1], distance| {
            let is_friend = arm == option_arm && (is_move || distance > 0);
            [least.min(if is_friend { distance } else { NOWHERE })]
        };
        self.fold_distances(options, companions(p), steps, [NOWHERE], nearer, or_zero);
    }

    /// On an empty board, a piece reaches a square by any roll that is its distance, or longer by an
    /// even number. So only the nearest piece at an even distance counts, and the nearest at an odd one.
    pub(super) fn covers(&self, p: &Position, options: &[Choice], covers: &mut [i32]) {
        let die = &self.spaces_die[p.side()];
        let of_face = self.whole_danger() / die.len() as i32;
        let mut reaching = [0; MAX_SPACES as usize + 3];
        die.iter().for_each(|&face| reaching[usize::from(face)] += of_face);
        for distance in (1..=usize::from(MAX_SPACES)).rev() {
            reaching[distance] += reaching[distance + 2];
        }
        let nearer = |_, _, [even, odd]: [u8; 2], distance: u8| {
            let is_odd = distance % 2 == 1;
            [
                even.min(if is_odd || distance == 0 { NOWHERE } else { distance }),
                odd.min(if is_odd { distance } else { NOWHERE }),
            ]
        };
        let chance = |least: [u8; 2]| {
            least.iter().map(|&least| reaching[usize::from(least.min(MAX_SPACES + 1))]).sum()
        };
        self.fold_distances(options, companions(p), covers, [NOWHERE; 2], nearer, chance);
    }

    /// The enemy pieces within the side's longest roll of each option.
    pub(super) fn targets(&self, p: &Position, options: &[Choice], targets: &mut [i32]) {
        let longest = self.lengths[p.side()].ilog2() as u8;
        let counted = |_, _, [count]: [u8; 1], distance| [count + u8::from(distance <= longest)];
        let enemies = Arm::BOTH.map(|arm| p.enemy(arm));
        self.fold_distances(options, enemies, targets, [0], counted, |[count]| count.into());
    }

    /// For each option, folds its distances to all the pieces into `N` bytes, and makes its value of
    /// those. `fold` is also told the index of the piece's board, and the option's arm. The inner loop
    /// goes over the options, so that the compiler can take many at once.
    #[inline(always)]
    fn fold_distances<const BOARDS: usize, const N: usize>(
        &self,
        options: &[Choice],
        boards: [Board; BOARDS],
        values: &mut [i32],
        start: [u8; N],
        fold: impl Fn(u8, u8, [u8; N], u8) -> [u8; N],
        value: impl Fn([u8; N]) -> i32,
    ) {
        vectorised(
            self.arch,
            #[inline(always)]
            || {
                for (options, values) in options.chunks(WIDTH).zip(values.chunks_mut(WIDTH)) {
                    let [mut columns, mut rows, mut arms] = [[0_u8; WIDTH]; 3];
                    for (place, option) in options.iter().enumerate() {
                        columns[place] = option.square.column() as u8;
                        rows[place] = option.square.row() as u8;
                        arms[place] = option.arm as u8;
                    }
                    let mut folded = start.map(|byte| [byte; WIDTH]);
                    for (board, pieces) in boards.into_iter().enumerate() {
                        let _ = pieces.visit(
                            #[inline(always)]
                            |square| {
                                let (column, row) = (square.column() as u8, square.row() as u8);
                                for place in 0..WIDTH {
                                    let distance =
                                        columns[place].abs_diff(column) + rows[place].abs_diff(row);
                                    let before = std::array::from_fn(|byte| folded[byte][place]);
                                    let after = fold(board as u8, arms[place], before, distance);
                                    (0..N).for_each(|byte| folded[byte][place] = after[byte]);
                                }
                                Visit::Continue(())
                            },
                        );
                    }
                    for (place, slot) in values.iter_mut().enumerate() {
                        *slot = value(std::array::from_fn(|byte| folded[byte][place]));
                    }
                }
            },
        );
    }
}

fn or_zero([least]: [u8; 1]) -> i32 {
    if least == NOWHERE { 0 } else { least.into() }
}

/// By arm, the side's pieces but for one that is moving.
fn companions(p: &Position) -> [Board; 2] {
    let mut pieces = p.pieces[p.side()];
    if p.phase == Phase::Move {
        let arm = p.piece.arm as usize;
        pieces[arm] = pieces[arm] - Board::of(p.piece.square);
    }
    pieces
}
