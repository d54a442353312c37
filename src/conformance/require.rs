//! The assertion that every check is made of.

use crate::input::{Error, Result};

pub(super) fn require(holds: bool, fault: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::failure(fault())) }
}
