//! A review's measures of the game itself, in words.

use super::layout::percent;
use crate::stats::Estimate;

/// What a row of `review_game` measures, its value, and its interval. `is_rate` is of the objective.
pub(super) fn measure_in_words(measure: &str, estimate: Estimate, is_rate: bool) -> [String; 3] {
    let plain = |value: f64| format!("{value:.2}");
    let part =
        |value: f64| if is_rate { format!("{:.1} points", 100.0 * value) } else { plain(value) };
    let (words, shown): (&str, &dyn Fn(f64) -> String) = match measure {
        "luck" => ("Luck moves the policy's result by", &part),
        "choices" => ("Its choices move it by", &part),
        "choice_share" => ("The share of the two that is choice", &percent),
        "open_share" => ("With strong play, decisions made before a game is decided", &percent),
        "decided_turn" => ("The turn in which it is decided", &plain),
        "turns" => ("The turn in which it ends", &plain),
        "comebacks" => ("Wins that come from behind", &percent),
        "lead_changes" => ("Changes of the lead in a game", &plain),
        other => (other, &plain),
    };
    let ends = format!(
        "{} to {}",
        shown(estimate.low).trim_end_matches(" points"),
        shown(estimate.high).trim_end_matches(" points")
    );
    [words.into(), shown(estimate.value), ends]
}
