//! What `solve` prints.

use super::layout::{TextTable, percent};
use crate::input::plural;
use crate::store::{Finding, Measurement, Solution};

pub(crate) fn solution_finding(solution: &Solution) -> String {
    let Solution { objective, value, error, .. } = solution;
    let (value, error) = if solution.is_rate {
        (percent(*value), 100.0 * error)
    } else {
        (format!("{value:.3}"), *error)
    };
    let unit = if solution.is_rate { " points" } else { "" };
    match solution.solver {
        Some(_) => format!(
            "With the best play, `{objective}` is worth {value} to the first or only seat, to within {error:.1e}{unit}."
        ),
        None => format!(
            "For `{objective}`, the policy that was found is worth an estimated {value}, give or take {error:.2}{unit}."
        ),
    }
}

pub(crate) fn solution_text(solution: &Solution, is_solo: bool) -> String {
    let is_rate = solution.is_rate;
    let scale = if is_rate { 100.0 } else { 1.0 };
    let shown = |value: f64| if is_rate { percent(value) } else { format!("{value:.3}") };
    let mut table = TextTable::new(["", ">value", ">95% ±", ">baseline", ">gain", ">95% interval"]);
    let mut text = String::new();
    for Finding { difficulty, value, error, measured } in &solution.results {
        let Some(Measurement { games, baseline, baseline_value, gain, gain_low, gain_high }) =
            measured
        else {
            let digits = (-error.log10()).clamp(1.0, 7.0) as usize + 1;
            let whose = if is_solo { "" } else { " for the first seat" };
            text = format!(
                "With the best play, `{}` is worth {value:.digits$}{whose}, to within {error:.1e}.\n",
                solution.objective
            );
            continue;
        };
        let games = plural(*games, "game");
        text = format!(
            "`{}`, estimated from {games} on a fresh seed; the baseline is {baseline}\n",
            solution.objective
        );
        let [error, gain, low, high] =
            [error, gain, gain_low, gain_high].map(|points| points * scale);
        table.add([
            difficulty.clone(),
            shown(*value),
            format!("{error:.2}"),
            shown(*baseline_value),
            format!("{gain:+.2}"),
            format!("{low:.2} to {high:.2}"),
        ]);
    }
    let table = if solution.method == "exact" { String::new() } else { table.to_string() };
    text + &table
        + &solution.caveat.as_ref().map_or(String::new(), |caveat| format!("Note: {caveat}.\n"))
}
