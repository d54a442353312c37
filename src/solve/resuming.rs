//! Work that is interrupted and resumed ends as if it had not been.

use std::sync::Mutex;

use super::context::{Budget, SolveContext};
use crate::engine::Cancel;
use crate::input::Result;

/// The result of `solve` must be the same if it is stopped once it is `share` done.
#[track_caller]
pub(crate) fn assert_resumes<T: PartialEq>(
    steps: u64,
    share: f64,
    solve: impl Fn(&mut SolveContext) -> Result<T>,
) {
    let budget = Budget { steps: Some(steps), ..SolveContext::unlimited().budget };
    let (stop, saved) = (Cancel::default(), Mutex::new(None));
    let save = |work: &[u8], _| {
        *saved.lock().unwrap() = Some(work.to_vec());
        Ok(())
    };
    let unbroken = solve(&mut SolveContext::new(budget, 1, &stop, &|_| {}, &save)).unwrap();
    assert!(
        solve(&mut SolveContext::new(
            budget,
            1,
            &stop,
            &|done| _ = (done >= share).then(|| stop.cancel()),
            &save
        ))
        .is_err()
    );

    let mut again = SolveContext::new(budget, 1, &Cancel::default(), &|_| {}, &save);
    again.saved = saved.lock().unwrap().take();
    assert!(again.saved.is_some() && solve(&mut again).unwrap() == unbroken);
}
