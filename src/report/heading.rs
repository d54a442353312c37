//! The lines that a result begins with.

use super::layout::stand_in_notice;
use crate::input::plural;
use crate::stats::Stopping;
use crate::store::{Manifest, shell_line};

fn lines<const N: usize>(lines: [Option<String>; N]) -> String {
    lines.into_iter().flatten().map(|line| line + "\n").collect()
}

/// The game at a difficulty, which may be empty, and the stand-in notice.
pub(crate) fn game_heading(title: &str, difficulty: &str, stand_in: &[String]) -> String {
    let title =
        if difficulty.is_empty() { title.into() } else { format!("{title} on {difficulty}") };
    lines([Some(title), stand_in_notice(stand_in)])
}

pub(crate) fn run_heading(Manifest { run_spec, games_played, shard, .. }: &Manifest) -> String {
    let why = match (shard, run_spec.request.stopping.filter(|_| *games_played < run_spec.games)) {
        (Some(shard), _) => format!("; shard {shard} only"),
        (_, Some(Stopping::Precision(precision))) => {
            format!("; enough for ±{} points", (1e8 * precision).round() / 1e6)
        }
        (_, Some(Stopping::Decided { .. })) => "; enough to decide".into(),
        (None, None) => String::new(),
    };
    let games = plural(*games_played, "game");
    let first = format!("{}: {games} a row, seed {}{why}", run_spec.title, run_spec.seed);
    let changes =
        (!run_spec.changes.is_empty()).then(|| format!("With {}", shell_line(&run_spec.changes)));
    lines([Some(first), changes, stand_in_notice(&run_spec.stand_in)])
}
