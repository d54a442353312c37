//! Exponentials and logarithms that vectorise, and that are the same on every machine, as those of
//! the standard library are not. They are good to about six digits.

use std::f32::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

use crate::solve::objective::Aim;

#[inline(always)]
pub(crate) fn exp(x: f32) -> f32 {
    // Beside this number a float's last bit is worth 1, so adding it rounds.
    const SHIFT: f32 = (3 << 22) as f32;
    let x = lesser(greater(x, -60.0), 60.0);
    let shifted = x * LOG2_E + SHIFT;
    let r = x - (shifted - SHIFT) * LN_2;
    let series = 1.0 + r * (1.0 + r * (0.5 + r * (0.166_67 + r * (0.041_9 + r * 0.008_33))));
    series * f32::from_bits(shifted.to_bits().wrapping_add(127) << 23)
}

/// `x` must be above 0.
#[inline(always)]
pub(crate) fn ln(x: f32) -> f32 {
    let power = (x.to_bits() as i32 - FRAC_1_SQRT_2.to_bits() as i32) >> 23;
    let near_one = f32::from_bits((x.to_bits() as i32 - (power << 23)) as u32);
    let z = (near_one - 1.0) / (near_one + 1.0);
    let square = z * z;
    power as f32 * LN_2 + 2.0 * z * (1.0 + square * (1.0 / 3.0 + square * (0.2 + square / 7.0)))
}

#[inline(always)]
pub(crate) fn logistic(x: f32) -> f32 {
    1.0 / (1.0 + exp(-x))
}

/// What a network's score stands for: a total is the score itself, and a chance is its logistic function.
#[inline(always)]
pub(crate) fn squash(aim: Aim, score: f32) -> f32 {
    if let Aim::Total(_) = aim { score } else { logistic(score) }
}

/// The reverse of [`squash`].
#[inline(always)]
pub(crate) fn unsquash(aim: Aim, value: f32) -> f32 {
    let chance = lesser(greater(value, 1e-5), 1.0 - 1e-5);
    if let Aim::Total(_) = aim { value } else { ln(chance / (1.0 - chance)) }
}

/// One instruction, where `f32::max` takes three to deal with NaN.
#[inline(always)]
pub(crate) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub(crate) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(crate) fn add_scaled<const N: usize>(sums: &mut [f32; N], row: &[f32; N], factor: f32) {
    for at in 0..N {
        sums[at] += factor * row[at];
    }
}

/// Which way a score should move, and how far, to come nearer to a target.
///
/// Taking the luck out of a target can leave it beyond 0 or 1, which no score reaches. So an extreme
/// score is also drawn back, or else the weights would grow without end where games are nearly sure.
#[inline]
pub(crate) fn shortfall(aim: Aim, score: f32, target: f32) -> f32 {
    const EXTREME: f32 = 6.0;
    const PULL: f32 = 0.01;
    let excess = if let Aim::Total(_) = aim { 0.0 } else { score - score.clamp(-EXTREME, EXTREME) };
    target - squash(aim, score) - PULL * excess
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_agree_with_the_standard_library() {
        for x in (-400..400).map(|tenths| tenths as f32 / 10.0 + 0.013) {
            assert!((exp(x) / x.exp() - 1.0).abs() < 1e-5, "exp({x})");
            assert!((ln(x.exp()) - x).abs() < 1e-5, "ln of exp({x})");
        }
    }
}
