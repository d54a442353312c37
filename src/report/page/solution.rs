//! The page of what `solve` found.

use maud::{Markup, html};

use super::charts;
use super::crib_sheet::crib_sheet;
use super::document::{closing, document, opening, warning_list};
use super::parts::{figure, forest, section};
use crate::data::Scale;
use crate::report::solution::solution_finding;
use crate::stats::Estimate;
use crate::store::Solution;

pub(crate) fn solution_page(solution: &Solution) -> String {
    let body = html! { article { h1 { (solution_finding(solution)) } (solution_body(solution)) } };
    document(&format!("solve {}", solution.game), "", body)
}

pub(super) fn solution_body(solution: &Solution) -> Markup {
    let is_rate = solution.is_rate && !solution.counts_half_wins();
    let scale = if is_rate { Scale::Percent } else { Scale::Plain };
    let axis = if solution.counts_half_wins() { "expected points" } else { &solution.objective };
    let around =
        |value: f64, error: f64| Some(Estimate { value, low: value - error, high: value + error });
    let name = |difficulty: &str| {
        if difficulty.is_empty() { solution.objective.clone() } else { difficulty.into() }
    };
    let values: Vec<_> = solution
        .results
        .iter()
        .map(|result| (name(&result.difficulty), around(result.value, result.error)))
        .collect();
    let gains = solution.results.iter().filter_map(|result| {
        let measured = result.measured.as_ref()?;
        let gain =
            Estimate { value: measured.gain, low: measured.gain_low, high: measured.gain_high };
        Some((format!("{}, over {}", name(&result.difficulty), measured.baseline), Some(gain)))
    });
    let charts = html! { div.figures {
        (forest(&format!("Value, with its {}", solution.error_kind), values, (axis, scale), None))
        (endings_of(solution))
        (forest("Gain", gains, if solution.is_rate { ("points", Scale::Points) } else { (&solution.objective, scale) }, Some(0.0)))
    } };
    html! {
        (opening(&format!("{}, solved by the method {}.", solution.game, solution.method), &solution.stand_in))
        @if let Some(sheet) = &solution.crib_sheet { (crib_sheet(sheet, &solution.objective, solution.is_rate)) }
        (section("Value", solution.caveat.as_deref().unwrap_or_default(), charts))
        @if !solution.warnings.is_empty() { (warning_list(solution.warnings.iter().map(|warning| &*warning.text))) }
        (closing(&solution.command, &solution.version, Solution::FILE))
    }
}

/// The wins, draws and cut-offs of a solution's policy, and of its baseline.
fn endings_of(solution: &Solution) -> Markup {
    let mut rows = Vec::new();
    for result in &solution.results {
        let baseline = result
            .measured
            .as_ref()
            .and_then(|of| Some((&*of.baseline, of.baseline_endings.as_ref()?)));
        for (name, ended) in result.endings.iter().map(|ended| ("policy", ended)).chain(baseline) {
            let rest = (1.0 - ended.wins[0] - ended.draws - ended.cut_off).max(0.0);
            let label = format!("{name} {}", result.difficulty).trim_end().to_owned();
            rows.push((label, vec![rest, ended.cut_off, ended.draws, ended.wins[0]]));
        }
    }
    let parts = ["lost", "cut off", "drawn", "won"].map(String::from);
    html! { @if !rows.is_empty() { (figure("How games end, in percent", charts::stacked(&rows, &parts))) } }
}
