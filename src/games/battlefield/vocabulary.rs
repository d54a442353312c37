//! What policy files may say about this game.

use super::position::{MAX_PIECES, Phase, Piece, Position};
use super::{Battlefield, Choice, Decision};
use crate::policy::{Scripted, Vocabulary};

use Decision::{Move, Spawn};

/// A piece's point takes four bits of a key, and one value of them is for the dead.
const MAX_POINTS_IN_KEY: usize = 15;
const MAX_FLAGS_IN_KEY: u32 = 10;

/// The variables that [`Battlefield::key`] determines.
const IN_KEY: &[&str] = &[
    "flags",
    "targets",
    "tanks",
    "enemy_tanks",
    "failed_roll",
    "is_tank",
    "on_target",
    "tank_roll",
    "stays",
    "is_own_flag",
    "is_target",
    "friends",
    "enemies",
    "fight_chance",
    "to_target",
    "to_free_target",
    "to_enemy",
    "to_friend",
    "to_base",
    "to_enemy_base",
];

// One variable a line reads as the table that it is.
#[rustfmt::skip]
impl Scripted for Battlefield {
    fn vocabulary(&self) -> Vocabulary<Self> {
        let (tickets, flags) = (|| 0..=i32::from(self.tickets[0].max(self.tickets[1])), || 0..=self.map.flags.count_ones() as i32);
        let (pieces, steps) = (|| 0..=MAX_PIECES as i32, || 0..=i32::from(self.map.longest_distance()));
        let mut words = Vocabulary::<Self>::default();
        words.decision(Spawn, "spawn", "Where a dead piece comes back, or whether it rolls for a tank; the base is first");
        words.decision(Move, "move", "A piece's next step; staying is first")
            .situations(self.move_situations(), Self::move_situation)
            .determining(&["stays", "is_own_flag", "is_target", "to_target", "to_base", "to_enemy_base"]);
        if self.map.names.len() <= MAX_POINTS_IN_KEY && self.map.flags.count_ones() <= MAX_FLAGS_IN_KEY {
            for kind in &mut words.decisions {
                kind.keyed(Self::key, IN_KEY);
            }
        }
        words.variables(&[Spawn, Move])
            .whole("tickets", "The team's tickets", tickets(), |_, p| p.tickets[p.team()].into())
            .whole("enemy_tickets", "The enemy's tickets", tickets(), |_, p| p.tickets[p.enemy()].into())
            .whole("flags", "Flags that the team owns", flags(), |_, p| p.flags[p.team()].count_ones() as i32)
            .whole("enemy_flags", "Flags that the enemy owns", flags(), |_, p| p.flags[p.enemy()].count_ones() as i32)
            .whole("targets", "Flags that the team does not own", flags(), |game, p| game.targets(p).count_ones() as i32)
            .whole("tanks", "The team's living tanks", pieces(), |_, p| p.count(p.team(), |piece| piece.is_tank).into())
            .whole("enemy_tanks", "The enemy's living tanks", pieces(), |_, p| p.count(p.enemy(), |piece| piece.is_tank).into())
            .whole("moves_first", "1 if the team acts first in this round", 0..=1, |_, p| (p.team() == usize::from(p.first)).into())
            .whole("piece", "This piece's place in the team's order, from 1", pieces(), |_, p| p.number() as i32 + 1);
        words.variables(&[Spawn])
            .whole("failed_roll", "1 if this piece has just failed the tank roll", 0..=1, |_, p| (p.phase == Phase::SpawnAfterFailure).into());
        words.variables(&[Move])
            .whole("is_tank", "1 if this piece is a tank", 0..=1, |_, p| p.piece().is_tank.into())
            .whole("steps_left", "Steps that it may still take, this one included", 1..=2, |_, p| p.steps_left.into())
            .whole("has_stood", "1 if staying completes a whole round on this point", 0..=1, |_, p| p.piece().has_stood.into())
            .whole("on_target", "1 if it is on a flag that the team does not own", 0..=1, |game, p| is_among(p.piece().point, game.targets(p)));
        words.option_variables(&[Spawn])
            .whole("tank_roll", "1 for the tank roll, whose other variables are those of the base", 0..=1, |_, _, option| (option == Choice::TankRoll).into());
        words.option_variables(&[Move])
            .whole("stays", "1 for staying", 0..=1, |_, p, option| (option == Choice::Point(p.piece().point)).into());
        words.option_variables(&[Spawn, Move])
            .whole("is_own_flag", "1 if the team owns a flag there", 0..=1, |game, p, to| is_among(game.point(p, to), p.flags[p.team()]))
            .whole("is_enemy_flag", "1 if the enemy owns a flag there", 0..=1, |game, p, to| is_among(game.point(p, to), p.flags[p.enemy()]))
            .whole("is_target", "1 if a flag there is not the team's", 0..=1, |game, p, to| is_among(game.point(p, to), game.targets(p)))
            .whole("friends", "The team's other pieces there", pieces(), |game, p, to| i32::from(game.force_with(p, to).0) - 1)
            .whole("enemies", "Enemy pieces there", pieces(), |game, p, to| p.force(p.enemy(), game.point(p, to)).0.into())
            .real("fight_chance", "The exact chance of winning a fight among the pieces there now; 1 with no enemy", |game, p, to| game.odds.of(p.team(), game.force_with(p, to), p.force(p.enemy(), game.point(p, to))))
            .whole("to_target", "Steps from there to a flag that the team does not own; like those below, 0 if there is none", steps(), |game, p, to| game.steps(p, to, game.targets(p)))
            .whole("to_free_target", "Steps to such a flag with none of the team's other pieces on it", steps(), |game, p, to| game.steps(p, to, game.targets(p) & !others(p)))
            .whole("to_enemy", "Steps to an enemy piece", steps(), |game, p, to| game.steps(p, to, p.occupied(p.enemy())))
            .whole("to_friend", "Steps to another of the team's pieces", steps(), |game, p, to| game.steps(p, to, others(p)))
            .whole("to_leader", "Steps to the team's first living piece, if that is another", steps(), |game, p, to| game.steps(p, to, leader(p)))
            .whole("to_base", "Steps to the team's base", steps(), |game, p, to| game.steps(p, to, 1 << game.map.bases[p.team()]))
            .whole("to_enemy_base", "Steps to the enemy's base", steps(), |game, p, to| game.steps(p, to, 1 << game.map.bases[p.enemy()]));
        words
    }
}

#[inline]
fn is_among(point: u8, points: u64) -> i32 {
    (points >> point & 1) as i32
}

/// Where the team's other pieces stand.
fn others(p: &Position) -> u64 {
    let mut without = *p;
    *without.piece_mut() = Piece::default();
    without.occupied(p.team())
}

fn leader(p: &Position) -> u64 {
    let earlier = &p.pieces[p.team()][..p.number()];
    earlier.iter().find(|piece| piece.is_alive()).map_or(0, |piece| 1 << piece.point)
}

impl Battlefield {
    fn move_situations(&self) -> usize {
        let points = self.map.names.len();
        2_usize.saturating_pow(points as u32 + 1).saturating_mul(points)
    }

    /// The team, its flags, and the piece's point.
    fn move_situation(&self, p: &Position) -> usize {
        (2 * p.flags[p.team()] as usize + p.team()) * self.map.names.len()
            + usize::from(p.piece().point)
    }

    /// The team, its flags, the acting piece, and where each team's pieces are in any order.
    fn key(&self, p: &Position) -> u64 {
        let code = |piece: Piece| u64::from(piece.point & 15) | u64::from(piece.is_tank) << 4;
        let in_order = |team: usize| {
            let [a, b, c, d] = p.pieces[team].map(code);
            let ([a, b], [c, d]) = ([a.min(b), a.max(b)], [c.min(d), c.max(d)]);
            let (second, third) = (a.max(c), b.min(d));
            a.min(c) | second.min(third) << 5 | second.max(third) << 10 | b.max(d) << 15
        };
        // A piece that is dead is no tank, which leaves that bit free.
        let acting = code(p.piece()) | u64::from(p.phase == Phase::SpawnAfterFailure) << 4;
        let pieces = in_order(0) | in_order(1) << 20 | acting << 40 | (p.team() as u64) << 45;
        pieces | self.map.flag_numbers(p.flags[p.team()]) << 46
    }

    #[inline]
    fn targets(&self, p: &Position) -> u64 {
        self.map.flags & !p.flags[p.team()]
    }

    #[inline]
    fn point(&self, p: &Position, option: Choice) -> u8 {
        if let Choice::Point(point) = option { point } else { self.map.bases[p.team()] }
    }

    #[inline]
    fn steps(&self, p: &Position, option: Choice, goals: u64) -> i32 {
        self.map.distance(self.point(p, option), goals).into()
    }

    /// The team's pieces and tanks there, with this piece among them.
    fn force_with(&self, p: &Position, option: Choice) -> (u8, u8) {
        let (piece, point) = (p.piece(), self.point(p, option));
        let ((pieces, tanks), joins) = (p.force(p.team(), point), piece.point != point);
        (pieces + u8::from(joins), tanks + u8::from(joins && piece.is_tank))
    }
}
