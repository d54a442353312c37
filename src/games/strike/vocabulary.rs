//! What policy files may say about this game.

use super::board::SIDE;
use super::position::{Phase, Position};
use super::rules::{MAX_MOVES, MAX_SPACES};
use super::{Arm, Choice, Decision, Strike};
use crate::engine::vectorised;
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
            .of_all("to_enemy_chopper", "Steps to the nearest enemy chopper, as the crow flies; like those below, 0 if there is none", (steps(), 1), |game, p, options, steps| game.nearest(options, p.enemy(Chopper), steps))
            .of_all("to_enemy_jeep", "Steps to the nearest enemy jeep", (steps(), 1), |game, p, options, steps| game.nearest(options, p.enemy(Jeep), steps))
            .of_all("to_friend", "Steps to the nearest other piece of this side and arm", (steps(), 1), Self::nearest_friends);
        words.option_variables(&[Piece, Move])
            .of_all("danger", "The exact chance that the enemy's next roll lets one move destroy the piece there", (0..=self.whole_danger(), self.whole_danger()), Self::dangers)
            .of_all("kills", "Enemies that the move destroys, or the most that the piece can", (up_to(SIDE + 1), 1), |game, p, options, kills| game.max_kills(p, options, kills, |[choppers, jeeps]| choppers + jeeps))
            .of_all("chopper_kills", "The same, of choppers alone", (choppers(), 1), |game, p, options, kills| game.max_kills(p, options, kills, |[choppers, _]| choppers))
            .of_all("jeep_kills", "The same, of jeeps alone", (0..=1, 1), |game, p, options, kills| game.max_kills(p, options, kills, |[_, jeeps]| jeeps));
        words.stop_reserving_names();
        words.option_variables(&[Piece, Move])
            .of_all("to_enemy", "Steps to the nearest enemy piece of either arm", (steps(), 1), |game, p, options, steps| game.nearest(options, p.enemy(Chopper) | p.enemy(Jeep), steps))
            .of_all("cover", "The chance that this side's next roll would bring another of its pieces to the square, on an empty board", (0..=self.whole_danger(), self.whole_danger()), Self::covers)
            .of_all("targets", "Enemy pieces within the longest roll of the square, as the crow flies", (up_to(2 * SIDE), 1), Self::targets);
        words
    }
}

impl Strike {
    /// What a danger of 1 is counted as: a number above 1 that both sides' numbers of faces divide.
    pub(super) fn whole_danger(&self) -> i32 {
        let [light, dark] = self.spaces_die.each_ref().map(|die| die.len() as i32);
        if light == dark { light.max(2) } else { light * dark }
    }

    fn dangers(&self, p: &Position, options: &[Choice], dangers: &mut [i32]) {
        self.deadly_faces(p, options, dangers);
        let of_face = self.whole_danger() / self.spaces_die[1 - p.side()].len() as i32;
        dangers.iter_mut().for_each(|faces| *faces *= of_face);
    }

    /// `count` of the choppers and jeeps that each move destroys. For a piece, the maximum over its
    /// moves.
    #[inline(always)]
    fn max_kills(
        &self,
        p: &Position,
        options: &[Choice],
        kills: &mut [i32],
        count: fn([u32; 2]) -> u32,
    ) {
        if p.phase == Phase::Move {
            return kills
                .iter_mut()
                .zip(options)
                .for_each(|(kills, &option)| *kills = count(p.kills(option)) as i32);
        }
        self.max_kills_of_pieces(p, options, kills, count);
    }

    fn max_kills_of_pieces(
        &self,
        p: &Position,
        pieces: &[Choice],
        kills: &mut [i32],
        count: fn([u32; 2]) -> u32,
    ) {
        let enemies = p.enemy(Chopper) | p.enemy(Jeep);
        let in_range = vectorised(
            self.arch,
            #[inline(always)]
            || {
                [
                    self.range_of(p, Chopper, enemies, p.spaces),
                    self.range_of(p, Jeep, enemies, p.spaces),
                ]
            },
        );
        for (kills, &piece) in kills.iter_mut().zip(pieces) {
            *kills = 0;
            if in_range[piece.arm as usize].contains(piece.square) {
                let mut results = self.results(p, piece);
                results.plain = results.plain & enemies;
                *kills = results
                    .iter(piece.arm)
                    .map(|result| count(p.kills(result)) as i32)
                    .max()
                    .unwrap_or(0);
            }
        }
    }
}
