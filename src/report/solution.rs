//! What `solve` prints.

use super::crib_sheet::crib_text;
use super::layout::{TextTable, percent};
use crate::input::{and_list, grouped, plural};
use crate::solve::{Endings, Objective, Verdict};
use crate::store::{Finding, Measurement, Solution};

/// The result in a few sentences, for the top of a page.
pub(crate) fn solution_finding(solution: &Solution) -> String {
    if solution.solver.is_some() {
        return exact_sentences(solution).join(" ");
    }
    let Solution { objective, value, error, .. } = solution;
    let unit = if solution.is_rate { " points" } else { "" };
    let (value, error) = (shown(solution, *value), error * scale(solution));
    let worth = format!(
        "For `{objective}`, the policy is worth an estimated {value}, give or take {error:.2}{unit}."
    );
    let sentences =
        [Some(worth), solution.endings.as_ref().map(ending_sentence), reservation(solution)];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

pub(crate) fn solution_text(solution: &Solution) -> String {
    let text = match solution.solver {
        Some(_) => exact_sentences(solution).join("\n") + "\n",
        None => {
            let crib = solution.crib_sheet.as_ref().map(|sheet| crib_text(sheet, solution.is_rate));
            crib.unwrap_or_default() + &estimates(solution)
        }
    };
    let note = solution.caveat.as_ref().map(|caveat| format!("Note: {caveat}."));
    [note, reservation(solution)].into_iter().flatten().fold(text, |text, line| text + &line + "\n")
}

fn scale(solution: &Solution) -> f64 {
    if solution.is_rate { 100.0 } else { 1.0 }
}

fn shown(solution: &Solution, value: f64) -> String {
    if solution.is_rate { percent(value) } else { format!("{value:.3}") }
}

fn exact_sentences(solution: &Solution) -> Vec<String> {
    let Solution { objective, value, error, endings, .. } = solution;
    let digits = (-error.log10()).clamp(1.0, 7.0) as usize + 1;
    let value = format!("{value:.digits$}, to within {error:.1e}");
    match endings {
        Some(endings) if solution.counts_half_wins() => vec![
            ending_sentence(endings),
            format!(
                "Each side plays for points: 1 for a win, and half for a draw or a cut-off. The first seat expects {value}."
            ),
        ],
        Some(endings) => {
            let whose = if endings.wins.len() > 1 { ", for the first seat," } else { "" };
            vec![
                format!("With the best play, `{objective}` is worth{whose} {value}."),
                ending_sentence(endings),
            ]
        }
        None if objective == Objective::WIN && solution.value_means.is_none() => vec![format!(
            "With the best play, the first or only seat expects {value}. Between two sides, a draw or a cut-off counts as half."
        )],
        None => vec![format!("With the best play, `{objective}` is worth {value}.")],
    }
}

fn ending_sentence(Endings { wins, draws, cut_off, games }: &Endings) -> String {
    let wins = match wins[..] {
        [first, second] => format!(
            "The first seat wins {} of games and the second {}",
            percent(first),
            percent(second)
        ),
        _ => format!("The policy wins {} of games", percent(wins[0])),
    };
    let (draws, cut_off) = (percent(*draws), percent(*cut_off));
    match games {
        Some(games) => format!(
            "{wins}; of {} played, {draws} were draws and {cut_off} were cut off.",
            plural(*games, "game")
        ),
        None => format!("{wins}; {draws} are draws and {cut_off} are cut off."),
    }
}

fn measurements(solution: &Solution) -> impl Iterator<Item = (&Finding, &Measurement)> {
    solution.results.iter().filter_map(|finding| Some((finding, finding.measured.as_ref()?)))
}

fn estimates(solution: &Solution) -> String {
    let mut gains = TextTable::new([
        "",
        ">games",
        ">value",
        ">95% ±",
        ">baseline",
        ">gain",
        ">95% interval",
        "verdict",
    ]);
    let mut endings = TextTable::new(["", "", ">wins", ">draws", ">cut off"]);
    let mut heading = String::new();
    for (finding, measured) in measurements(solution) {
        heading = format!(
            "`{}`, estimated on a fresh seed; the baseline is {}",
            solution.objective, measured.baseline
        );
        let [error, gain, low, high] =
            [finding.error, measured.gain, measured.gain_low, measured.gain_high]
                .map(|amount| amount * scale(solution));
        gains.add([
            finding.difficulty.clone(),
            grouped(measured.games),
            shown(solution, finding.value),
            format!("{error:.2}"),
            shown(solution, measured.baseline_value),
            format!("{gain:+.2}"),
            format!("{low:.2} to {high:.2}"),
            measured.verdict.map_or("", Verdict::words).into(),
        ]);
        for (name, ended) in
            [("policy", &finding.endings), ("baseline", &measured.baseline_endings)]
        {
            let Some(Endings { wins, draws, cut_off, .. }) = ended else { continue };
            let shares = [wins[0], *draws, *cut_off].map(percent);
            endings.add([finding.difficulty.clone(), name.into()].into_iter().chain(shares));
        }
    }
    format!("{heading}\n{gains}\n{endings}")
}

/// Why a learned or tuned policy is not recommended, if it is not.
fn reservation(solution: &Solution) -> Option<String> {
    let (_, first) = measurements(solution).next().filter(|_| !solution.earns_recommendation())?;
    let baseline = &first.baseline;
    let has =
        |verdict| measurements(solution).any(|(_, measured)| measured.verdict == Some(verdict));
    let behind: Vec<&str> = measurements(solution)
        .filter(|(_, measured)| measured.gain < 0.0)
        .map(|(finding, _)| finding.difficulty.as_str())
        .collect();
    let on = if solution.results.len() > 1 {
        format!(" on {}", and_list(&behind))
    } else {
        String::new()
    };
    Some(if has(Verdict::Unchanged) {
        format!("Nothing better was found, so the policy is `{baseline}`, unchanged.")
    } else if has(Verdict::Worse) {
        format!(
            "This failed: the policy is worse than `{baseline}`{on}. Do not play it; use -p {baseline}, or solve for longer."
        )
    } else if !behind.is_empty() {
        format!(
            "This failed: the policy scored less than `{baseline}`{on}. Do not play it; use -p {baseline}, or solve for longer."
        )
    } else if has(Verdict::TooManyCutOff) {
        format!(
            "Too many games were cut off to tell whether it improves on `{baseline}`; raise the turn limit."
        )
    } else {
        format!("It is not clearly better than `{baseline}`.")
    })
}
