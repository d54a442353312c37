//! What policy files may say about this game.

use super::board::{Board, SIDE};
use super::position::{Phase, Position};
use super::rules::{MAX_MOVES, MAX_SPACES};
use super::{Arm, Choice, Decision, Strike};
use crate::policy::{Scripted, Vocabulary};

use Arm::{Chopper, Jeep};
use Decision::{Move, Piece, Place};

// One variable a line reads as the table that it is.
#[rustfmt::skip]
impl Scripted for Strike {
    fn vocabulary(&self) -> Vocabulary<Self> {
        let up_to = |max: usize| 0..=max as i32;
        let (choppers, jeeps) = (|| up_to(self.most_of(Chopper).into()), || up_to(self.most_of(Jeep).into()));
        let steps = || up_to(self.width() + self.rows.len());
        let mut words = Vocabulary::<Self>::default();
        words.decision(Place, "place", "Where on the back row the next piece starts; choppers are placed first");
        words.decision(Piece, "piece", "Which piece moves next");
        words.decision(Move, "move", "Where that piece ends, and what it destroys");
        words.variables(&[Place, Piece, Move])
            .whole("choppers", "This side's choppers on the board", choppers(), |_, p| p.own(Chopper).len() as i32)
            .whole("jeeps", "This side's jeeps on the board", jeeps(), |_, p| p.own(Jeep).len() as i32)
            .whole("enemy_choppers", "The enemy's choppers on the board", choppers(), |_, p| p.enemy(Chopper).len() as i32)
            .whole("enemy_jeeps", "The enemy's jeeps on the board", jeeps(), |_, p| p.enemy(Jeep).len() as i32);
        words.variables(&[Piece, Move])
            .whole("spaces", "The spaces that each piece must move", up_to(MAX_SPACES.into()), |_, p| p.spaces.into())
            .whole("moves_left", "Moves left in this turn, this one included", up_to(MAX_MOVES.into()), |_, p| p.moves_left.into());
        words.option_variables(&[Place, Piece, Move])
            .whole("is_chopper", "1 for a chopper, 0 for a jeep", 0..=1, |_, _, option| (option.arm == Chopper).into())
            .whole("column", "The square's column, from 1", up_to(SIDE), |_, _, option| option.square.column() as i32 + 1)
            .whole("to_edge", "Squares between it and the nearer side of the board", up_to(SIDE), |game, _, option| option.square.column().min(game.width() - 1 - option.square.column()) as i32)
            .whole("advance", "Rows from this side's back row", up_to(SIDE), |game, p, option| option.square.row().abs_diff(p.side() * (game.rows.len() - 1)) as i32)
            .whole("to_enemy_chopper", "Steps to the nearest enemy chopper, as the crow flies; like those below, 0 if there is none", steps(), |_, p, option| nearest(option, p.enemy(Chopper)))
            .whole("to_enemy_jeep", "Steps to the nearest enemy jeep", steps(), |_, p, option| nearest(option, p.enemy(Jeep)))
            .whole("to_friend", "Steps to the nearest other piece of this side and arm", steps(), |_, p, option| nearest(option, friends(p, option)));
        words.option_variables(&[Piece, Move])
            .real("danger", "The exact chance that the enemy's next roll lets one move destroy the piece there", |game, p, option| if p.phase == Phase::Move { game.danger_after(p, option) } else { game.danger(p, option) })
            .whole("kills", "Enemies that the move destroys, or the most that the piece can", up_to(SIDE + 1), |game, p, option| game.max_kills(p, option, |[choppers, jeeps]| choppers + jeeps))
            .whole("chopper_kills", "The same, of choppers alone", choppers(), |game, p, option| game.max_kills(p, option, |[choppers, _]| choppers))
            .whole("jeep_kills", "The same, of jeeps alone", 0..=1, |game, p, option| game.max_kills(p, option, |[_, jeeps]| jeeps));
        words
    }
}

fn nearest(option: Choice, pieces: Board) -> i32 {
    pieces.squares().map(|square| square.distance(option.square) as i32).min().unwrap_or(0)
}

fn friends(p: &Position, option: Choice) -> Board {
    p.own(option.arm)
        - Board::of(if p.phase == Phase::Move { p.piece.square } else { option.square })
}

impl Strike {
    /// `count` of the choppers and jeeps that a move destroys. For a piece, the maximum over its
    /// moves.
    fn max_kills(&self, p: &Position, option: Choice, count: fn([u32; 2]) -> u32) -> i32 {
        if p.phase == Phase::Move {
            return count(p.kills(option)) as i32;
        }
        let mut results = self.results(p, option);
        results.plain = results.plain & (p.enemy(Chopper) | p.enemy(Jeep));
        results.iter(option.arm).map(|result| count(p.kills(result)) as i32).max().unwrap_or(0)
    }
}
