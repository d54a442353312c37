//! A measured value with its interval, and the doubt that unfinished games add to it.

/// A measured value with its interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// The interval that holds however the games that were cut off would have ended.
    pub fn widened(self, leeway: Leeway) -> Self {
        Self { value: self.value, low: self.low - leeway.down, high: self.high + leeway.up }
    }

    /// The larger of the distances from the value to the ends of the interval.
    pub fn reach(self) -> f64 {
        (self.high - self.value).max(self.value - self.low)
    }

    pub fn negated(self) -> Self {
        Self { value: 0.0 - self.value, low: -self.high, high: -self.low }
    }

    pub fn less(self, amount: f64) -> Self {
        Self { value: self.value - amount, low: self.low - amount, high: self.high - amount }
    }
}

/// How far a value could move if the games that were cut off had been played to their end.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Leeway {
    pub down: f64,
    pub up: f64,
}

impl Leeway {
    /// The leeway of a win rate, where a fraction `cut_off` of the games was cut off and each of
    /// those counted as `credit` of a win.
    pub fn of_share(cut_off: f64, credit: f64) -> Self {
        Self { down: cut_off * credit, up: cut_off * (1.0 - credit) }
    }

    /// The leeway of the difference between this value and the other.
    pub fn less(self, other: Self) -> Self {
        Self { down: self.down + other.up, up: self.up + other.down }
    }

    pub fn is_none(self) -> bool {
        self == Self::default()
    }
}
