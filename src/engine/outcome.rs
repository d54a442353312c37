//! How a game ended, and what that is worth to each seat.

/// The most players that a game may have.
pub const MAX_SEATS: usize = 6;

/// Wins are tallied in sixtieths, which any number of winners up to [`MAX_SEATS`] shares evenly.
pub(crate) const WHOLE_WIN: u32 = 60;

/// A set of seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Seats(u8);

impl Seats {
    /// Whether `seat` is in the set.
    #[inline]
    pub fn contains(self, seat: usize) -> bool {
        self.0 >> seat & 1 == 1
    }

    /// How many seats are in the set.
    #[inline]
    pub fn count(self) -> u32 {
        self.0.count_ones()
    }
}

impl FromIterator<usize> for Seats {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(seats: I) -> Self {
        Self(seats.into_iter().fold(0, |set, seat| set | 1 << seat))
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// These seats share the win.
    Won(Seats),
    /// The game beat every player, as a solo game can.
    Lost,
    /// Nobody won, by the game's own rules.
    Draw,
    /// The turn limit was reached. The table decides this, not the rules.
    CutOff,
}

impl Outcome {
    /// A win for one seat alone.
    #[inline]
    pub fn win_for(seat: usize) -> Self {
        Self::Won(Seats::from_iter([seat]))
    }

    /// A seat's share of the win, from 0 to 1.
    pub fn share(self, seat: usize) -> f64 {
        if seat < MAX_SEATS { f64::from(self.wins(seat)) / f64::from(WHOLE_WIN) } else { 0.0 }
    }

    /// The seat's share of the win, in sixtieths.
    #[inline]
    pub(crate) fn wins(self, seat: usize) -> u32 {
        match self {
            Self::Won(winners) if winners.contains(seat) => WHOLE_WIN / winners.count(),
            _ => 0,
        }
    }

    /// The seat's reward in comparisons and search, in sixtieths. It equals [`Outcome::wins`],
    /// except that with several players a drawn or cut-off game is shared equally.
    #[inline]
    pub(crate) fn worth(self, seat: usize, seats: usize) -> u32 {
        match self {
            Self::Draw | Self::CutOff if seats > 1 => WHOLE_WIN / seats as u32,
            _ => self.wins(seat),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn winners_share_a_win() {
        let shared = Outcome::Won(Seats::from_iter([0, 2, 3]));
        assert_eq!([0, 1, 2, 3].map(|seat| shared.wins(seat)), [20, 0, 20, 20]);
    }

    #[test]
    fn a_cut_off_game_is_worth_nothing_alone_and_an_equal_share_in_company() {
        assert_eq!(Outcome::CutOff.worth(0, 1), 0);
        assert_eq!(Outcome::CutOff.worth(0, 4), 15);
        assert_eq!(Outcome::CutOff.wins(0), 0);
    }
}
