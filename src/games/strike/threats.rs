//! The danger on many squares at once. The paths of all the enemy's pieces of one arm are traced
//! together, and only where that may go wrong is a square worked out alone.

use super::board::Board;
use super::paths::{Lengths, Level, SHORTEST_LOOP};
use super::position::{Phase, Position};
use super::rules::MAX_SPACES;
use super::{Arm, Choice, Strike};
use crate::engine::vectorised;

/// A set of squares for each length of path.
type ByLength = [Board; MAX_SPACES as usize + 1];

struct Threats<'a> {
    game: &'a Strike,
    /// With the enemy to move, and without any piece that is about to leave its square.
    theirs: Position,
    longest: u8,
    /// By the target's arm, where it is surely destroyed.
    deadly: [ByLength; 2],
    /// By the target's arm and the enemy's, where more may be deadly.
    doubts: [[Board; 2]; 2],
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
        if options.len() < 2 || self.rulings.no_revisit {
            return faces
                .iter_mut()
                .zip(options)
                .for_each(|(faces, &option)| *faces = alone(option));
        }
        vectorised(
            self.arch,
            #[inline(always)]
            || {
                let threats = Threats::new(self, p);
                let at_risk = [threats.at_risk(Arm::Chopper), threats.at_risk(Arm::Jeep)];
                let victims =
                    if is_move { p.enemy(Arm::Chopper) | p.enemy(Arm::Jeep) } else { Board::EMPTY };
                for (faces, &option) in faces.iter_mut().zip(options) {
                    *faces = if option.jumped != 0 || victims.contains(option.square) {
                        alone(option)
                    } else if at_risk[option.arm as usize].contains(option.square) {
                        self.faces_outside(&threats.theirs, threats.safe_lengths(option))
                    } else {
                        0
                    };
                }
            },
        );
    }
}

impl<'a> Threats<'a> {
    #[inline(always)]
    fn new(game: &'a Strike, p: &Position) -> Self {
        let mut theirs = Position { side: 1 - p.side, ..*p };
        if p.phase == Phase::Move {
            theirs.remove_enemies(p.piece.arm, Board::of(p.piece.square));
        }
        let longest = game.lengths[theirs.side()].ilog2() as u8;
        let mut threats =
            Self { game, theirs, longest, deadly: Default::default(), doubts: Default::default() };
        threats.add_jeeps();
        threats.add_choppers();
        threats
    }

    /// Tracing pieces together goes wrong only for a path that returns to its start. This is where
    /// such a path, or one that passes over its target's square, could end.
    #[inline(always)]
    fn after_loops(&self, arm: Arm) -> Board {
        let Some(spaces) = self.longest.checked_sub(SHORTEST_LOOP) else { return Board::EMPTY };
        self.theirs.own(arm).widened(match arm {
            Arm::Chopper if self.game.rulings.own_jump_cost == 1 => 2 * spaces + 1,
            _ => spaces,
        })
    }

    #[inline(always)]
    fn add_jeeps(&mut self) {
        let (level, doubt) =
            (self.game.level(&self.theirs, Arm::Jeep, Board::EMPTY), self.after_loops(Arm::Jeep));
        let mut frontier = [level.friends; 4];
        for spent in 1..=usize::from(self.longest) {
            let ahead = Level::ahead(&frontier);
            frontier = level.step::<false>(&ahead, &mut [Board::EMPTY; 4], 0);
            let ends = ((ahead[0] | ahead[1] | ahead[2] | ahead[3])
                & (level.empty | level.enemies))
                - doubt;
            (self.deadly[0][spent], self.deadly[1][spent]) = (ends, ends);
        }
        (self.doubts[0][Arm::Jeep as usize], self.doubts[1][Arm::Jeep as usize]) = (doubt, doubt);
    }

    /// A jeep is destroyed where a path ends. If a chopper can be jumped when a path first comes
    /// to its square, and there is room to circle behind it, then any longer path can jump it too,
    /// and no shorter one can but by a closing jump. Paths that jump another chopper first are not
    /// traced: all that they could come near is left in doubt.
    #[inline(always)]
    fn add_choppers(&mut self) {
        let (rulings, level) =
            (self.game.rulings, self.game.level(&self.theirs, Arm::Chopper, Board::EMPTY));
        let (doubt, loops) = (self.after_loops(Arm::Chopper), level.in_loops());
        let take_offs = [loops.shifted(2), loops.shifted(3), loops.shifted(0), loops.shifted(1)];
        let (mut frontier, mut over_friends) = ([level.friends; 4], [Board::EMPTY; 4]);
        let [mut reached, mut sure, mut after_jumps] = [Board::EMPTY; 3];
        let (longest, closing) =
            (usize::from(self.longest), usize::from(rulings.closing_jumps > 0));
        let [choppers, jeeps] = &mut self.deadly;
        for spent in 1..=longest + closing {
            let ahead = Level::ahead(&frontier);
            frontier = level.step::<true>(&ahead, &mut over_friends, rulings.own_jump_cost);
            let (mut jumped, mut met, mut ends) = (Board::EMPTY, Board::EMPTY, Board::EMPTY);
            for direction in 0..4 {
                jumped |= ahead[direction] & take_offs[direction];
                met |= ahead[direction];
                ends |= frontier[direction];
            }
            sure |= (jumped & level.empty) - reached;
            reached |= met | ends;
            choppers[spent - closing] |= sure;
            if spent <= longest {
                jeeps[spent] |= ends - doubt;
            }
            if !(reached & level.enemies).is_empty() {
                let widened = after_jumps.widened(3 - rulings.own_jump_cost);
                let victims = (reached | widened) & level.enemies;
                after_jumps =
                    victims.neighbours() | if spent <= longest { widened } else { after_jumps };
            }
        }
        if closing > 0 {
            after_jumps = after_closing_jumps(after_jumps, level.enemies);
        }
        self.doubts[Arm::Chopper as usize][Arm::Chopper as usize] =
            (reached - sure) | after_jumps.widened(1);
        self.doubts[Arm::Jeep as usize][Arm::Chopper as usize] = doubt | after_jumps;
    }

    #[inline(always)]
    fn at_risk(&self, arm: Arm) -> Board {
        let [of_choppers, of_jeeps] = self.doubts[arm as usize];
        let mut squares = of_choppers | of_jeeps;
        for &deadly in &self.deadly[arm as usize] {
            squares |= deadly;
        }
        squares
    }

    /// The lengths with which no enemy piece can destroy the target.
    #[inline(always)]
    fn safe_lengths(&self, target: Choice) -> Lengths {
        let mut safe = self.game.lengths[self.theirs.side()];
        for (length, deadly) in self.deadly[target.arm as usize].iter().enumerate() {
            safe &= !(Lengths::from(deadly.contains(target.square)) << length);
        }
        let [choppers, jeeps] = &self.doubts[target.arm as usize];
        match [choppers.contains(target.square), jeeps.contains(target.square)] {
            arms if safe == 0 || arms == [false; 2] => safe,
            arms => self.safe_alone(target, arms, safe),
        }
    }

    #[inline(never)]
    fn safe_alone(&self, target: Choice, arms: [bool; 2], safe: Lengths) -> Lengths {
        let mut theirs = self.theirs;
        theirs.pieces[1 - theirs.side()][target.arm as usize] |= Board::of(target.square);
        self.game.safe_from(&theirs, arms, target, safe)
    }
}

/// These squares, and all on which a chain of jumps from one of them might land.
#[inline(always)]
fn after_closing_jumps(mut squares: Board, mut enemies: Board) -> Board {
    loop {
        let victims = squares.neighbours() & enemies;
        if victims.is_empty() {
            return squares;
        }
        squares |= victims.neighbours();
        enemies = enemies - victims;
    }
}
