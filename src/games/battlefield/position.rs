//! The state of one game.

pub(super) const MAX_PIECES: usize = 4;

/// Where dead pieces are: beyond the points of any map.
pub(super) const NOWHERE: u8 = 63;

/// A position in Battlefield re-enactment. Teams are numbered as seats are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) phase: Phase,
    /// A team of fewer than four has pieces that never spawn.
    pub(super) pieces: [[Piece; MAX_PIECES]; 2],
    /// The points whose flags each team owns.
    pub(super) flags: [u64; 2],
    pub(super) tickets: [u16; 2],
    /// The team that acts first in this round.
    pub(super) first: u8,
    /// Whose turn it is: the first team's pieces from 0, and the other's from 4.
    pub(super) acting: u8,
    pub(super) steps_left: u8,
    pub(super) has_stepped: bool,
    /// The points whose fights are still to come.
    pub(super) fights: u64,
    /// China's strength in the present fight, once it has rolled.
    pub(super) to_beat: Option<u16>,
    pub(super) has_ended_by_flags: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Piece {
    pub point: u8,
    pub is_tank: bool,
    /// It was on this point before the round's spawning, and has not stepped since.
    pub has_stood: bool,
    /// Frozen or pinned, until its turn to move.
    pub is_held: bool,
}

/// What the position is waiting at, in the order of play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Phase {
    #[default]
    NewRound,
    Spawn,
    TankRoll,
    SpawnAfterFailure,
    Sprint,
    Step,
    Fight,
}

impl Default for Piece {
    fn default() -> Self {
        Self::soldier(NOWHERE)
    }
}

impl Piece {
    pub fn soldier(point: u8) -> Self {
        Self { point, is_tank: false, has_stood: false, is_held: false }
    }

    pub fn is_alive(&self) -> bool {
        self.point != NOWHERE
    }
}

impl Position {
    pub(super) fn at_start(tickets: [u16; 2]) -> Self {
        Self { tickets, ..Self::default() }
    }

    /// The tickets that a team has left.
    pub fn tickets(&self, team: usize) -> u16 {
        self.tickets[team]
    }

    /// The team that owns the flag on this point, if any does.
    pub fn owner(&self, point: u8) -> Option<usize> {
        self.flags.iter().position(|flags| flags >> point & 1 == 1)
    }

    /// The points of a team's living pieces.
    pub fn points(&self, team: usize) -> impl Iterator<Item = u8> {
        self.pieces[team].iter().filter(|piece| piece.is_alive()).map(|piece| piece.point)
    }

    /// The team whose piece is spawning or moving.
    #[inline]
    pub(super) fn team(&self) -> usize {
        usize::from(self.first ^ (self.acting / MAX_PIECES as u8)) & 1
    }

    #[inline]
    pub(super) fn enemy(&self) -> usize {
        1 - self.team()
    }

    /// That piece's place in its team.
    #[inline]
    pub(super) fn number(&self) -> usize {
        usize::from(self.acting) % MAX_PIECES
    }

    #[inline]
    pub(super) fn piece(&self) -> Piece {
        self.pieces[self.team()][self.number()]
    }

    #[inline]
    pub(super) fn piece_mut(&mut self) -> &mut Piece {
        &mut self.pieces[self.team()][self.number()]
    }

    #[inline]
    pub(super) fn occupied(&self, team: usize) -> u64 {
        self.pieces[team].iter().fold(0, |points, piece| points | 1 << piece.point)
            & !(1 << NOWHERE)
    }

    #[inline]
    pub(super) fn count(&self, team: usize, is_counted: impl Fn(&Piece) -> bool) -> u8 {
        self.pieces[team].iter().map(|piece| u8::from(is_counted(piece))).sum()
    }

    /// A team's pieces on a point, and how many of them are tanks.
    #[inline]
    pub(super) fn force(&self, team: usize, point: u8) -> (u8, u8) {
        let is_there = |piece: &Piece| piece.point == point;
        (self.count(team, is_there), self.count(team, |piece| is_there(piece) & piece.is_tank))
    }

    #[inline]
    pub(super) fn hold(&mut self, team: usize, point: u8) {
        self.pieces[team].iter_mut().for_each(|piece| piece.is_held |= piece.point == point);
    }
}
