//! Floating-point numbers that carry a bound on their rounding error.
//!
//! Each operation adds to the bound, so the exact result is always within it. Where a tiny error
//! could change the answer, as in a comparison or in rounding down, numbers whose bounds overlap
//! are treated as equal.

/// A game may have rounded a few times in working out a variable.
const ROUNDINGS_IN_VARIABLE: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Number {
    pub value: f64,
    /// The bound, in units of `f64::EPSILON`. One rounding of `x` adds `|x|`, which is twice what
    /// it can be, and so covers the rounding of the bound itself.
    error: f64,
}

impl Number {
    pub const ZERO: Self = Self::exact(0.0);
    pub const ONE: Self = Self::exact(1.0);

    #[inline]
    pub const fn exact(value: f64) -> Self {
        Self { value, error: 0.0 }
    }

    /// A number that was written in decimals. Binary holds halves, quarters and so on exactly.
    pub fn written(value: f64) -> Self {
        let is_exact = value.abs() < 1e15 && (value * 16.0).fract() == 0.0;
        Self { value, error: if is_exact { 0.0 } else { value.abs() } }
    }

    /// A fraction that a game has worked out.
    #[inline]
    pub fn rounded(value: f64) -> Self {
        Self { value, error: ROUNDINGS_IN_VARIABLE * value.abs() }
    }

    /// The result of an operation: the error `inherited` from its operands, plus one rounding.
    #[inline]
    fn result(value: f64, inherited: f64) -> Self {
        Self { value, error: inherited + value.abs() }
    }

    /// False after an overflow or a division by zero.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.error < f64::INFINITY
    }

    #[inline]
    pub fn is_zero(self) -> bool {
        self.value.abs() <= self.error * f64::EPSILON
    }

    /// The lower and upper bounds of the exact value.
    #[inline]
    pub fn bounds(self) -> [f64; 2] {
        let reach = self.error * f64::EPSILON;
        [self.value - reach, self.value + reach]
    }

    /// A key that is equal for two numbers only if both their values and their error bounds are.
    pub fn to_bits(self) -> [u64; 2] {
        [self.value, self.error].map(f64::to_bits)
    }

    #[inline]
    pub fn is_below(self, other: Self) -> bool {
        other.value - self.value > (self.error + other.error) * f64::EPSILON
    }

    #[inline]
    pub fn is_equal_to(self, other: Self) -> bool {
        (other.value - self.value).abs() <= (self.error + other.error) * f64::EPSILON
    }

    #[inline]
    pub fn negated(self) -> Self {
        Self { value: -self.value, ..self }
    }

    #[inline]
    pub fn abs(self) -> Self {
        Self { value: self.value.abs(), ..self }
    }

    #[inline]
    pub fn plus(self, other: Self) -> Self {
        Self::result(self.value + other.value, self.error + other.error)
    }

    #[inline]
    pub fn times(self, other: Self) -> Self {
        let inherited = self.value.abs() * other.error + other.value.abs() * self.error;
        Self::result(self.value * other.value, inherited)
    }

    /// It is not finite if `divisor` is zero.
    #[inline]
    pub fn over(self, divisor: Self) -> Self {
        let quotient = self.value / divisor.value;
        let min_divisor = divisor.abs().bounds()[0].max(0.0);
        Self::result(quotient, (self.error + quotient.abs() * divisor.error) / min_divisor)
    }

    /// From 0 up to the size of `divisor`. It is not finite if `divisor` is zero.
    pub fn remainder(self, divisor: Self) -> Self {
        let quotient = self.over(divisor.abs());
        if !quotient.is_finite() {
            return quotient;
        }
        let rest = self.plus(quotient.floor().times(divisor.abs()).negated());
        if rest.is_zero() { Self::ZERO } else { rest }
    }

    #[inline]
    pub fn min(self, other: Self) -> Self {
        let min = if other.value < self.value { other } else { self };
        let error = if self.is_equal_to(other) { self.error.max(other.error) } else { min.error };
        Self { error, ..min }
    }

    #[inline]
    pub fn max(self, other: Self) -> Self {
        self.negated().min(other.negated()).negated()
    }

    pub fn floor(self) -> Self {
        let nearest = Self::exact(self.value.round());
        let whole = nearest.value - f64::from(self.is_below(nearest));
        // If the error bound is a half or more, rounding down does not remove it.
        let error = if self.error * f64::EPSILON < 0.5 { 0.0 } else { self.error };
        Self { value: whole, error }
    }

    pub fn ceil(self) -> Self {
        self.negated().floor().negated()
    }

    /// Halves go away from zero.
    pub fn round(self) -> Self {
        let size = self.abs().plus(Self::exact(0.5)).floor();
        if self.value < 0.0 { size.negated() } else { size }
    }

    /// The value to round down when a whole amount is needed. It is raised by the error bound, so
    /// that 2.999… from rounding gives 3.
    #[inline]
    pub fn as_amount(self) -> f64 {
        self.bounds()[1].min(self.value + 0.5)
    }
}

impl From<bool> for Number {
    #[inline]
    fn from(truth: bool) -> Self {
        Self::exact(truth.into())
    }
}
