//! The sections of `sweep`: curves for one key, heat maps for more, and the ranking of steps.

use maud::{Markup, html};

use super::canvas::COLOURS;
use super::charts::{self, Curve};
use super::excerpt::{ExcerptRow, MAX_CHARTS, grouped_by, telling};
use super::parts::{figure, figures, folded, forest, one_open, section, table};
use crate::data::Column::{Count, Measured, Number, Text};
use crate::data::Scale;
use crate::data::columns::{DIFFERENCE, FAIR_SHARE, WIN_RATE};
use crate::stats::Estimate;
use crate::study::UNCHANGED;

const SERIES: [&str; 3] = ["policy", "difficulty", "seat"];
const STEPS_IN_CHART: usize = 15;

/// `columns` are those of `sweep.csv`, which has one for each key between `variant` and `games`.
pub(super) fn sweep(columns: &[String], lines: &[ExcerptRow]) -> Markup {
    let keys = columns
        .iter()
        .skip_while(|column| *column != "variant")
        .skip(1)
        .take_while(|column| *column != "games");
    let keys: Vec<&str> = keys.map(String::as_str).collect();
    let (unchanged, varied): (Vec<ExcerptRow>, Vec<ExcerptRow>) =
        lines.iter().partition(|line| line.text("variant") == UNCHANGED);
    let Some((&last, earlier)) = keys.split_last() else { return html! {} };
    let names = telling(lines, &SERIES);
    // Where the number of seats varies, so does a fair share of the wins.
    let (rate_name, rate) = match columns.iter().any(|column| column == FAIR_SHARE) {
        true => ("Win rate above a fair share", above_fair_share as fn(ExcerptRow) -> _),
        false => ("Win rate", (|line| line.estimate(WIN_RATE)) as fn(ExcerptRow) -> _),
    };
    let values = |key: &str| -> Vec<String> {
        grouped_by(&varied, &[key]).into_iter().map(|(value, _)| value).collect()
    };
    let (across, place) = (values(last), |values: &[String], line: &ExcerptRow, key: &str| {
        values.iter().position(|value| value == line.text(key))
    });
    let curves = |caption: &str, lines: &[ExcerptRow], by: &[&str]| -> Vec<Markup> {
        let curve = |(name, lines): &(String, Vec<ExcerptRow>)| Curve {
            name: if by == names { name.clone() } else { format!("{} = {name}", by[0]) },
            points: lines
                .iter()
                .filter_map(|line| place(&across, line, last).zip(rate(*line)))
                .collect(),
            unchanged: unchanged
                .iter()
                .find(|line| by == names && line.label(by) == *name)
                .and_then(|line| Some(rate(*line)?.value)),
        };
        let chart = |few: &[(String, Vec<ExcerptRow>)]| {
            figure(
                caption,
                charts::curves(&few.iter().map(curve).collect::<Vec<_>>(), &across, last),
            )
        };
        grouped_by(lines, by).chunks(COLOURS.len()).take(2).map(chart).collect()
    };
    let charts = match earlier.split_last() {
        None => {
            curves(&format!("{rate_name}; a dashed line is the unchanged game"), &varied, &names)
        }
        Some((&down, outer)) => {
            let (rows, maps) = (values(down), grouped_by(&varied, &[&names, outer].concat()));
            let charts = |(_, lines): &(String, Vec<ExcerptRow>)| {
                let mut cells = vec![vec![None; across.len()]; rows.len()];
                for (line, (row, column)) in lines.iter().filter_map(|line| {
                    Some((line, place(&rows, line, down).zip(place(&across, line, last))?))
                }) {
                    cells[row][column] = rate(*line).map(|rate| rate.value);
                }
                let title = outer.iter().fold(lines[0].label(&names), |title, key| {
                    format!("{title}, {key} = {}", lines[0].text(key))
                });
                let map = figure(
                    &format!("{rate_name}, in percent: {title}. Rows are {down}"),
                    charts::heat_map(&cells, [&rows, &across], last),
                );
                [vec![map], curves(&format!("{rate_name}: {title}"), lines, &[down])].concat()
            };
            maps.iter().take(MAX_CHARTS + 1).flat_map(charts).collect()
        }
    };
    let columns = [
        Text("policy", "policy"),
        Text("difficulty", "difficulty"),
        Text("variant", "variant"),
        Text("seat", "seat"),
        Measured("win rate", WIN_RATE, Scale::Percent),
        Number("fair share", FAIR_SHARE, Scale::Percent),
        Measured("difference", DIFFERENCE, Scale::Points),
        Text("verdict", "verdict"),
        Number("turns", "mean_turns", Scale::Plain),
    ];
    let about = "Every variant played the seeds of the unchanged game. The intervals of the differences from it hold together.";
    section(
        "Sweep",
        about,
        html! { (figures(charts.into_iter())) (folded("The numbers", table(lines, &columns))) },
    )
}

fn above_fair_share(line: ExcerptRow) -> Option<Estimate> {
    Some(line.estimate(WIN_RATE)?.less(line.number(FAIR_SHARE)?))
}

pub(super) fn sensitivity(lines: &[ExcerptRow]) -> Markup {
    let of_series = |(label, steps): (String, Vec<ExcerptRow>)| {
        let name = |step: &ExcerptRow| {
            format!(
                "{}: {} to {}",
                step.label(&["seat", "entry"]),
                step.text("before"),
                step.text("after")
            )
        };
        let largest =
            steps.iter().take(STEPS_IN_CHART).map(|step| (name(step), step.estimate(DIFFERENCE)));
        let columns = [
            Count("rank", "rank"),
            Text("entry", "entry"),
            Text("from", "before"),
            Text("to", "after"),
            Text("seat", "seat"),
            Measured("points", DIFFERENCE, Scale::Points),
            Text("stand-in", "stand_in"),
        ];
        let chart = forest(
            &format!("The largest steps: {label}"),
            largest,
            ("points of win rate", Scale::Points),
            Some(0.0),
        );
        (
            label,
            html! { div.figures { (chart) (table(&steps[..steps.len().min(STEPS_IN_CHART)], &columns)) } (folded("More steps", table(steps.get(STEPS_IN_CHART..).unwrap_or_default(), &columns))) },
        )
    };
    section(
        "Sensitivity",
        "Each value of the rules was moved a step each way, alone. The intervals hold together.",
        one_open(grouped_by(lines, &SERIES[..2]), of_series),
    )
}
