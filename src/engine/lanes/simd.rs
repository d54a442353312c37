//! The few vector operations that lanes need, for each kind of processor.

use bytemuck::must_cast;

/// How many games are played in step. More would leave more lanes idle at the end of a batch.
pub(crate) const LANES: usize = 128;

pub(super) type Bytes = [u8; LANES];

/// Proof that the processor has some vector instructions. Each operation works on every byte alone.
pub(crate) trait Simd: Copy + Send + Sync + 'static {
    /// Compiles `work` with these instructions. Mark it, and what it calls, `#[inline(always)]`.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    #[inline(always)]
    fn splat(self, value: u8) -> Bytes {
        [value; LANES]
    }

    fn saturating_add(self, a: Bytes, b: Bytes) -> Bytes;
    fn saturating_sub(self, a: Bytes, b: Bytes) -> Bytes;
    fn wrapping_sub(self, a: Bytes, b: Bytes) -> Bytes;
    fn min(self, a: Bytes, b: Bytes) -> Bytes;
    fn and(self, a: Bytes, b: Bytes) -> Bytes;
    fn or(self, a: Bytes, b: Bytes) -> Bytes;
    fn xor(self, a: Bytes, b: Bytes) -> Bytes;

    /// 255 where they are equal, and otherwise 0.
    fn equal(self, a: Bytes, b: Bytes) -> Bytes;

    /// The entry of `table` at each key, or 0 for a key from 16 up.
    fn shuffle(self, table: [u8; 16], keys: Bytes) -> Bytes;

    /// A bit for each byte, which must be 0 or 255.
    fn bits(self, mask: Bytes) -> u128;
}

/// Work that can be compiled for any [`Simd`].
pub(crate) trait WithSimd {
    type Output;

    fn with_simd<S: Simd>(self, simd: S) -> Self::Output;
}

/// Vector instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum InstructionSet {
    #[cfg(target_arch = "x86_64")]
    Avx512(pulp::x86::V4),
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
    #[cfg(target_arch = "aarch64")]
    Neon(pulp::aarch64::Neon),
    Portable,
}

impl InstructionSet {
    /// The widest first.
    pub fn all() -> impl Iterator<Item = Self> {
        let found = [
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V4::try_new().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V3::try_new().map(Self::Avx2),
            #[cfg(target_arch = "aarch64")]
            pulp::aarch64::Neon::try_new().map(Self::Neon),
            Some(Self::Portable),
        ];
        found.into_iter().flatten()
    }

    pub fn widest() -> Self {
        Self::all().next().unwrap_or(Self::Portable)
    }

    pub fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "AVX-512",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "AVX2",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "NEON",
            Self::Portable => "portable",
        }
    }

    pub fn dispatch<W: WithSimd>(self, work: W) -> W::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => work.with_simd(simd),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => work.with_simd(simd),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(simd) => work.with_simd(simd),
            Self::Portable => work.with_simd(Portable),
        }
    }
}

/// Plain loops. They are not inlined, which keeps this seldom used copy of a game quick to compile.
#[derive(Clone, Copy)]
struct Portable;

macro_rules! by_byte {
    ($($name:ident => $operation:expr,)*) => {$(
        #[inline(never)]
        fn $name(self, a: Bytes, b: Bytes) -> Bytes {
            std::array::from_fn(|lane| $operation(a[lane], b[lane]))
        }
    )*};
}

impl Simd for Portable {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    by_byte! {
        saturating_add => u8::saturating_add,
        saturating_sub => u8::saturating_sub,
        wrapping_sub => u8::wrapping_sub,
        min => u8::min,
        and => |a, b| a & b,
        or => |a, b| a | b,
        xor => |a, b| a ^ b,
        equal => |a, b| if a == b { u8::MAX } else { 0 },
    }

    #[inline(never)]
    fn shuffle(self, table: [u8; 16], keys: Bytes) -> Bytes {
        keys.map(|key| table.get(usize::from(key)).copied().unwrap_or(0))
    }

    #[inline(never)]
    fn bits(self, mask: Bytes) -> u128 {
        // The multiplication gathers the top bits of eight bytes in its own top byte.
        let of_word = |word: [u8; 8]| {
            let tops = u64::from_le_bytes(word) & 0x8080_8080_8080_8080;
            (tops.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8
        };
        u128::from_le_bytes(must_cast::<Bytes, [[u8; 8]; 16]>(mask).map(of_word))
    }
}

/// Operations that are one instruction of `$unit` on each of the registers that a column fills.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! by_register {
    ($registers:ty, $places:tt, $($name:ident => $unit:ident.$instruction:ident,)*) => {$(
        #[inline(always)]
        fn $name(self, a: Bytes, b: Bytes) -> Bytes {
            let (a, b): ($registers, $registers) = (must_cast(a), must_cast(b));
            by_register!(@each $places, self.$unit, $instruction, a, b)
        }
    )*};
    (@each [$($place:literal)*], $unit:expr, $instruction:ident, $a:ident, $b:ident) => {
        must_cast([$($unit.$instruction($a[$place], $b[$place])),*])
    };
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{__m256i, __m512i};

    use pulp::x86::{V3, V4};

    use super::{Bytes, LANES, Simd, must_cast};

    /// The shuffle instruction gives 0 for a key whose top bit is set. Adding this sets it from 16 up.
    const TO_TOP_BIT: Bytes = [0x70; LANES];

    impl Simd for V3 {
        #[inline(always)]
        fn run<R>(self, work: impl FnOnce() -> R) -> R {
            self.vectorize(work)
        }

        #[inline(always)]
        fn splat(self, value: u8) -> Bytes {
            must_cast([self.avx._mm256_set1_epi8(value.cast_signed()); 4])
        }

        by_register! { [__m256i; 4], [0 1 2 3],
            saturating_add => avx2._mm256_adds_epu8,
            saturating_sub => avx2._mm256_subs_epu8,
            wrapping_sub => avx2._mm256_sub_epi8,
            min => avx2._mm256_min_epu8,
            and => avx2._mm256_and_si256,
            or => avx2._mm256_or_si256,
            xor => avx2._mm256_xor_si256,
            equal => avx2._mm256_cmpeq_epi8,
        }

        #[inline(always)]
        fn shuffle(self, table: [u8; 16], keys: Bytes) -> Bytes {
            let table = [self.avx2._mm256_broadcastsi128_si256(must_cast(table)); 4];
            let keys: [__m256i; 4] = must_cast(Simd::saturating_add(self, keys, TO_TOP_BIT));
            by_register!(@each [0 1 2 3], self.avx2, _mm256_shuffle_epi8, table, keys)
        }

        #[inline(always)]
        fn bits(self, mask: Bytes) -> u128 {
            let ([a, b, c, d], unit): ([__m256i; 4], _) = (must_cast(mask), self.avx2);
            must_cast([
                unit._mm256_movemask_epi8(a),
                unit._mm256_movemask_epi8(b),
                unit._mm256_movemask_epi8(c),
                unit._mm256_movemask_epi8(d),
            ])
        }
    }

    impl Simd for V4 {
        #[inline(always)]
        fn run<R>(self, work: impl FnOnce() -> R) -> R {
            self.vectorize(work)
        }

        #[inline(always)]
        fn splat(self, value: u8) -> Bytes {
            must_cast([self.avx512f._mm512_set1_epi8(value.cast_signed()); 2])
        }

        by_register! { [__m512i; 2], [0 1],
            saturating_add => avx512bw._mm512_adds_epu8,
            saturating_sub => avx512bw._mm512_subs_epu8,
            wrapping_sub => avx512bw._mm512_sub_epi8,
            min => avx512bw._mm512_min_epu8,
            and => avx512f._mm512_and_si512,
            or => avx512f._mm512_or_si512,
            xor => avx512f._mm512_xor_si512,
        }

        #[inline(always)]
        fn equal(self, a: Bytes, b: Bytes) -> Bytes {
            let ([a, b], unit): ([[__m512i; 2]; 2], _) = (must_cast([a, b]), self.avx512bw);
            must_cast([
                unit._mm512_movm_epi8(unit._mm512_cmpeq_epi8_mask(a[0], b[0])),
                unit._mm512_movm_epi8(unit._mm512_cmpeq_epi8_mask(a[1], b[1])),
            ])
        }

        #[inline(always)]
        fn shuffle(self, table: [u8; 16], keys: Bytes) -> Bytes {
            let table = [self.avx512f._mm512_broadcast_i32x4(must_cast(table)); 2];
            let keys: [__m512i; 2] = must_cast(Simd::saturating_add(self, keys, TO_TOP_BIT));
            by_register!(@each [0 1], self.avx512bw, _mm512_shuffle_epi8, table, keys)
        }

        #[inline(always)]
        fn bits(self, mask: Bytes) -> u128 {
            let ([low, high], unit): ([__m512i; 2], _) = (must_cast(mask), self.avx512bw);
            must_cast([unit._mm512_movepi8_mask(low), unit._mm512_movepi8_mask(high)])
        }
    }
}

#[cfg(target_arch = "aarch64")]
mod aarch64 {
    use std::arch::aarch64::uint8x16_t;

    use pulp::aarch64::Neon;

    use super::{Bytes, Portable, Simd, must_cast};

    impl Simd for Neon {
        #[inline(always)]
        fn run<R>(self, work: impl FnOnce() -> R) -> R {
            self.vectorize(work)
        }

        by_register! { [uint8x16_t; 8], [0 1 2 3 4 5 6 7],
            saturating_add => neon.vqaddq_u8,
            saturating_sub => neon.vqsubq_u8,
            wrapping_sub => neon.vsubq_u8,
            min => neon.vminq_u8,
            and => neon.vandq_u8,
            or => neon.vorrq_u8,
            xor => neon.veorq_u8,
            equal => neon.vceqq_u8,
        }

        #[inline(always)]
        fn shuffle(self, table: [u8; 16], keys: Bytes) -> Bytes {
            let (table, keys): (_, [uint8x16_t; 8]) = ([must_cast(table); 8], must_cast(keys));
            by_register!(@each [0 1 2 3 4 5 6 7], self.neon, vqtbl1q_u8, table, keys)
        }

        /// NEON has no instruction for this.
        #[inline(always)]
        fn bits(self, mask: Bytes) -> u128 {
            Portable.bits(mask)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Everything(Bytes, Bytes);

    impl WithSimd for Everything {
        type Output = ([Bytes; 9], u128);

        fn with_simd<S: Simd>(self, simd: S) -> Self::Output {
            let Self(a, b) = self;
            let results = [
                simd.saturating_add(a, b),
                simd.saturating_sub(a, b),
                simd.wrapping_sub(a, b),
                simd.min(a, b),
                simd.and(a, b),
                simd.or(a, b),
                simd.xor(a, b),
                simd.equal(a, b),
                simd.shuffle(*b.first_chunk().unwrap(), a),
            ];
            (results, simd.bits(simd.equal(simd.min(a, b), a)))
        }
    }

    #[test]
    fn every_instruction_set_agrees_on_every_pair_of_bytes() {
        for (first, gap) in (0..=255).flat_map(|gap| [(0, gap), (128, gap)]) {
            let a: Bytes = std::array::from_fn(|lane| first + lane as u8);
            let b = a.map(|byte| byte.wrapping_add(gap));
            let expected = Everything(a, b).with_simd(Portable);
            assert!((0..LANES).all(|lane| (expected.1 >> lane & 1 == 1) == (a[lane] <= b[lane])));
            for set in InstructionSet::all() {
                assert_eq!(set.dispatch(Everything(a, b)), expected, "{}", set.name());
            }
        }
    }
}
