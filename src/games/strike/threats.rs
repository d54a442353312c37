//! The danger on many squares at once. Each enemy piece's paths are traced once, and only where
//! the target itself could be in their way is a square worked out alone.

use smallvec::SmallVec;

use super::board::{Board, Square};
use super::paths::{Lengths, Level, SHORTEST_LOOP};
use super::position::{Phase, Position};
use super::rules::MAX_SPACES;
use super::{Arm, Choice, Strike};
use crate::engine::{Visit, vectorised};

/// A set of squares for each length of path.
type ByLength = [Board; MAX_SPACES as usize + 1];

struct Threats<'a> {
    game: &'a Strike,
    /// With the enemy to move.
    theirs: Position,
    lengths: Lengths,
    longest: u8,
    /// By the target's arm, where it is surely destroyed.
    deadly: [ByLength; 2],
    /// Enemy pieces, each with the squares on which it may do more than `deadly` says.
    doubts: SmallVec<[(Choice, Board); 8]>,
}

impl Strike {
    /// For each option, how many faces of the enemy's spaces die would let it destroy the piece there.
    pub(super) fn deadly_faces(&self, p: &Position, options: &[Choice], faces: &mut [i32]) {
        let is_move = p.phase == Phase::Move;
        let alone = |option| {
            if is_move {
                self.deadly_faces_after(p, option)
            } else {
                self.deadly_faces_at(p, option)
            }
        };
        if options.len() < 3 || self.rulings.no_revisit {
            return faces
                .iter_mut()
                .zip(options)
                .for_each(|(faces, &option)| *faces = alone(option));
        }
        let mut threats = Threats::new(self, p);
        let squares = options.iter().map(|option| option.square).collect();
        vectorised(
            self.arch,
            #[inline(always)]
            || {
                if is_move {
                    threats.find_for_mover(p.piece, squares)
                } else {
                    threats.find_for_standing(squares)
                }
            },
        );
        let at_risk =
            threats.deadly.as_flattened().iter().fold(Board::EMPTY, |all, &some| all | some);
        let at_risk = threats.doubts.iter().fold(at_risk, |all, &(_, some)| all | some);
        let enemies = p.enemy(Arm::Chopper) | p.enemy(Arm::Jeep);
        for (faces, &option) in faces.iter_mut().zip(options) {
            *faces = if is_move && (option.jumped != 0 || enemies.contains(option.square)) {
                alone(option)
            } else if at_risk.contains(option.square) {
                self.faces_outside(&threats.theirs, threats.safe_lengths(option))
            } else {
                0
            };
        }
    }
}

impl<'a> Threats<'a> {
    #[inline(always)]
    fn new(game: &'a Strike, p: &Position) -> Self {
        let theirs = Position { side: 1 - p.side, ..*p };
        let lengths = game.lengths[theirs.side()];
        Self {
            game,
            theirs,
            lengths,
            longest: lengths.ilog2() as u8,
            deadly: Default::default(),
            doubts: SmallVec::new(),
        }
    }

    /// The enemy's pieces of one arm that could come near enough to `squares` to strike there.
    #[inline(always)]
    fn in_range(&self, arm: Arm, squares: Board) -> Board {
        self.theirs.own(arm) & self.game.range_of(&self.theirs, arm, squares, self.longest)
    }

    /// For pieces that stand on `squares`.
    #[inline(always)]
    fn find_for_standing(&mut self, squares: Board) {
        for arm in Arm::BOTH {
            for square in self.in_range(arm, squares).squares() {
                self.trace(Choice { arm, square, jumped: 0 }, Board::EMPTY);
            }
        }
    }

    /// For a piece that is about to leave its square for one of `squares`.
    #[inline(always)]
    fn find_for_mover(&mut self, mover: Choice, squares: Board) {
        self.theirs.remove_enemies(mover.arm, Board::of(mover.square));
        for arm in Arm::BOTH {
            for square in self.in_range(arm, squares).squares() {
                let piece = Choice { arm, square, jumped: 0 };
                let doubt = match (arm, mover.arm) {
                    (Arm::Chopper, Arm::Chopper) => self.add_jumps(square),
                    // A long path could pass over the square before it ends there.
                    (Arm::Jeep, Arm::Jeep) => {
                        let near =
                            Board::of(square).widened(self.longest.saturating_sub(SHORTEST_LOOP));
                        self.trace(piece, near);
                        near
                    }
                    _ => {
                        self.trace(piece, Board::EMPTY);
                        Board::EMPTY
                    }
                };
                if !(doubt & squares).is_empty() {
                    self.doubts.push((piece, doubt));
                }
            }
        }
    }

    /// Adds all that a piece can strike, except on the squares that are in doubt.
    #[inline(never)]
    fn trace(&mut self, piece: Choice, doubt: Board) {
        let ([choppers, jeeps], targets) = (&mut self.deadly, self.theirs.enemy(Arm::Chopper));
        let _ = self.game.trace(
            &self.theirs,
            piece,
            self.lengths,
            #[inline(always)]
            |length, spared, ends| {
                jeeps[usize::from(length)] |= ends - doubt;
                choppers[usize::from(length)] |=
                    if piece.arm == Arm::Jeep { ends } else { targets - spared };
                Visit::Continue(())
            },
        );
    }

    /// Adds the empty squares on which the chopper on `start` could jump a chopper, and gives those
    /// that are in doubt. If it can jump on first reaching a square, and can circle where it lands,
    /// then any longer path can do so too, and no shorter one can but by a closing jump.
    #[inline(always)]
    fn add_jumps(&mut self, start: Square) -> Board {
        let (rulings, level) =
            (self.game.rulings, self.game.level(&self.theirs, Arm::Chopper, Board::of(start)));
        let (mut frontier, mut over_friends, loops) =
            ([Board::of(start); 4], [Board::EMPTY; 4], level.in_loops());
        let take_offs = [0, 1, 2, 3].map(|direction| loops.shifted(direction ^ 2));
        let (mut reached, mut sure) = (Board::EMPTY, Board::EMPTY);
        for spent in 1..=self.longest + u8::from(rulings.closing_jumps > 0) {
            let ahead = Level::ahead(&frontier);
            frontier = level.step::<true>(&ahead, &mut over_friends, rulings.own_jump_cost);
            let (mut jumped, mut met) = (Board::EMPTY, Board::EMPTY);
            for direction in 0..4 {
                jumped |= ahead[direction] & take_offs[direction];
                met |= ahead[direction] | frontier[direction];
            }
            sure |= (jumped & level.empty) - reached;
            reached |= met;
            let length = spent - u8::from(rulings.closing_jumps > 0);
            self.deadly[Arm::Chopper as usize][usize::from(length)] |= sure;
        }
        // Jumping another chopper first could take it anywhere.
        if (reached & level.enemies).is_empty() { reached - sure } else { level.empty }
    }

    /// The lengths with which no enemy piece can destroy the target.
    fn safe_lengths(&self, target: Choice) -> Lengths {
        let mut safe = self.lengths;
        for (length, deadly) in
            self.deadly[target.arm as usize][..=self.longest.into()].iter().enumerate()
        {
            safe &= !(Lengths::from(deadly.contains(target.square)) << length);
        }
        let mut suspects =
            self.doubts.iter().filter(|(_, squares)| squares.contains(target.square)).peekable();
        if safe == 0 || suspects.peek().is_none() {
            return safe;
        }
        let mut theirs = self.theirs;
        theirs.pieces[1 - theirs.side()][target.arm as usize] |= Board::of(target.square);
        self.game.safe_from(&theirs, suspects.map(|&(piece, _)| piece), target, safe)
    }
}
