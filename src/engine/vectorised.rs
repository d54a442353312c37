//! Runs a loop with the widest vector instructions that the processor has.

use pulp::Arch;

/// Mark `work`, and what it calls, `#[inline(always)]`. Taking it as `FnOnce` matters: any other
/// closure is called through a shim, which is compiled for the oldest processors.
#[inline(always)]
pub(crate) fn vectorised<R>(arch: Arch, work: impl FnOnce() -> R) -> R {
    arch.dispatch(work)
}
