//! Shows how a call is getting on. Bars are drawn only on a terminal, and cleared afterwards.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressState, ProgressStyle};

use super::console;
use crate::data::Warning;
use crate::experiment::{Progress, Stage};
use crate::input::grouped;

/// The first games fill tables, and their pace says little about the rest.
const TIME_TO_FIND_PACE: Duration = Duration::from_millis(300);

/// A solver's bar has this many steps.
const SOLVER_STEPS: u64 = 1000;

pub(super) struct Display {
    /// Whether standard output is for JSON alone.
    pub is_json: bool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    bar: Option<ProgressBar>,
    has_heading: bool,
    warned: HashSet<String>,
}

impl Display {
    pub fn new(is_json: bool) -> Self {
        Self { is_json, state: Mutex::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn show(&self, progress: Progress) {
        let bar = || self.state().bar.clone().unwrap_or_else(ProgressBar::hidden);
        match progress {
            Progress::Began(stage) => self.state().bar = Some(bar_for(stage)),
            Progress::Played(games) => bar().inc(games),
            Progress::Solved(share) => bar().set_position((SOLVER_STEPS as f64 * share) as u64),
            Progress::Ended => bar().finish_and_clear(),
            Progress::Warning(warning) => self.warn(warning),
            Progress::Method { .. } if self.is_json => {}
            Progress::Method { heading, reason } => {
                let is_later = std::mem::replace(&mut self.state().has_heading, true);
                let text = format!("{}Method: {reason}.\n\n", if is_later { "" } else { heading });
                // If this cannot be printed, neither can the result, which will say so.
                let _ = bar().suspend(|| console::print(&text));
            }
        }
    }

    /// Each warning is given once.
    pub fn warn(&self, warning: &Warning) {
        if self.state().warned.insert(warning.text.clone()) {
            console::remark(&format!("warning: {}", warning.text));
        }
    }
}

fn bar_for(stage: Stage) -> ProgressBar {
    let style = |template| ProgressStyle::with_template(template).expect("the template is valid");
    match stage {
        Stage::Playing { done, total } => {
            let pace = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
                let _ = out.write_str(&pace(done..state.pos(), total, state.elapsed()));
            };
            let style =
                style("{bar:30} {percent:>3}%  {human_pos} games  {pace}").with_key("pace", pace);
            ProgressBar::new(total).with_style(style).with_position(done)
        }
        Stage::Searching => {
            ProgressBar::no_length().with_style(style("searching: {human_pos} games in {elapsed}"))
        }
        Stage::Solving => ProgressBar::new(SOLVER_STEPS)
            .with_style(style("{bar:30} {percent:>3}%  {elapsed} so far")),
        // It never redraws itself, which would take time from the benchmark.
        Stage::Timing(name) => {
            let line = ProgressBar::no_length().with_style(style("timing {msg}..."));
            line.set_message(console::printable(name));
            line
        }
    }
}

/// The rate and the time left, where the `played` games of `all` took `elapsed`.
fn pace(played: Range<u64>, all: u64, elapsed: Duration) -> String {
    if elapsed < TIME_TO_FIND_PACE || played.is_empty() {
        return String::new();
    }
    let rate = (played.end - played.start) as f64 / elapsed.as_secs_f64();
    let left = Duration::from_secs((all.saturating_sub(played.end) as f64 / rate).min(1e15) as u64);
    format!("{}/s  {:#} left", grouped(rate as u64), HumanDuration(left))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_from_before_a_resume_do_not_count_towards_the_pace() {
        assert_eq!(
            pace(1_000_000..1_002_000, 1_032_000, Duration::from_secs(2)),
            "1,000/s  30s left"
        );
    }
}
