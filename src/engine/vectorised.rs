//! Lets the compiler use the processor's vector instructions in a loop.

use pulp::Arch;

/// Mark `work`, and what it calls, `#[inline(always)]`. Taking it as `FnOnce` matters: any other
/// closure is called through a shim, which is compiled for the oldest processors.
///
/// Processors with AVX-512 get the code for AVX2, which saves compiling a third copy.
#[inline(always)]
pub(crate) fn vectorised<R>(arch: Arch, work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    {
        let avx2 = match arch {
            Arch::V3(avx2) => avx2,
            Arch::V4(avx512) => *avx512,
            _ => return work(),
        };
        avx2.vectorize(work)
    }
    #[cfg(not(target_arch = "x86_64"))]
    arch.dispatch(work)
}
