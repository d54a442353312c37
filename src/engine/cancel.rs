//! Stopping work from outside, even in the middle of a slow game.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use crate::input::{Error, Result};

/// Asks work to stop. Clones share one flag, so any thread can stop work that holds a clone.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    flag: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

thread_local! {
    static OF_THREAD: RefCell<Option<Cancel>> = const { RefCell::new(None) };
}

impl Cancel {
    /// Stops the work soon, with an error of the kind `Interrupted`.
    pub fn cancel(&self) {
        self.flag.store(true, Relaxed);
    }

    /// Whether the work has been asked to stop.
    pub fn is_cancelled(&self) -> bool {
        self.flag.load(Relaxed) || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    /// A copy that also stops at `deadline`.
    pub(crate) fn until(&self, deadline: Instant) -> Self {
        Self { flag: self.flag.clone(), deadline: Some(deadline) }
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::interruption()) } else { Ok(()) }
    }

    /// Makes [`Cancel::check_thread`] on this thread obey this token.
    pub(crate) fn govern_thread(&self) {
        OF_THREAD.set(Some(self.clone()));
    }

    /// Does `work` on this thread, with [`Cancel::check_thread`] obeying this token meanwhile.
    pub(crate) fn governing<T>(&self, work: impl FnOnce() -> T) -> T {
        let outer = OF_THREAD.replace(Some(self.clone()));
        let result = work();
        OF_THREAD.set(outer);
        result
    }

    /// Checks the token of the thread pool that this runs in. Games, searches and solvers nest too
    /// deeply to be handed one.
    #[inline]
    pub(crate) fn check_thread() -> Result<()> {
        OF_THREAD.with_borrow(|cancel| cancel.as_ref().map_or(Ok(()), Self::check))
    }
}

/// Setting the flag cancels, as a signal handler can.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self { flag, deadline: None }
    }
}
