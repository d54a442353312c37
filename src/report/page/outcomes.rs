//! The sections that every run has: win rates, the ladder of skill, endings and histograms.

use maud::{Markup, html};

use super::charts;
use super::excerpt::{ExcerptRow, ROW, grouped_by, telling};
use super::parts::{MAX_ROWS_IN_CHART, figure, figures, folded, forest, one_open, section, table};
use crate::data::Column::{Count, Measured, Number, Ratio, Text};
use crate::data::Scale;
use crate::data::columns::WIN_RATE;

pub(super) fn win_rates(lines: &[ExcerptRow]) -> Markup {
    let names = telling(lines, &["lineup", "difficulty", "variant", "seat"]);
    let rates = lines.iter().map(|line| (line.label(&names), line.estimate(WIN_RATE)));
    let chart = forest("Win rate", rates, ("share of games won", Scale::Percent), None);
    let about = "Each has a 95% interval, which may be narrower than its dot.";
    section("Win rates", about, html! { div.figures { (chart) (rates_table(lines)) } })
}

pub(super) fn rates_table(lines: &[ExcerptRow]) -> Markup {
    let is_mixed = lines.iter().any(|line| line.text("lineup") != line.text("policy"));
    let has_draws = lines.iter().any(|line| line.text("draws") != "0");
    let columns = [
        Text("table", if is_mixed { "lineup" } else { "" }),
        Text("policy", "policy"),
        Text("difficulty", "difficulty"),
        Text("rules", "variant"),
        Text("seat", "seat"),
        Measured("win rate", WIN_RATE, Scale::Percent),
        Ratio("drawn", [if has_draws { "draws" } else { "" }, "games"], Scale::Percent),
        Ratio("cut off", ["cut_off", "games"], Scale::Percent),
        Number("mean turns", "mean_turns", Scale::Plain),
    ];
    table(lines, &columns)
}

pub(super) fn ladder(lines: &[ExcerptRow]) -> Markup {
    let chart = |(difficulty, rungs): (String, Vec<ExcerptRow>)| {
        let rates = rungs.iter().map(|rung| (rung.label(&["policy"]), rung.estimate(WIN_RATE)));
        let caption = match rungs[0].text("opponent") {
            "" => format!("Ladder of skill: {difficulty}"),
            opponent => format!("Ladder of skill: one seat against {opponent} {difficulty}"),
        };
        forest(
            caption.trim_end_matches([':', ' ']),
            rates,
            ("share of games won", Scale::Percent),
            None,
        )
    };
    let about = "The built-in players, from the weakest up. The distance between them is what skill is worth. \
        casual is a model of a beginner that no data has calibrated, and a learned player knows only the built-in rules. \
        Those that the run did not ask for played fewer games.";
    section(
        "What skill is worth",
        about,
        figures(grouped_by(lines, &["difficulty"]).into_iter().map(chart)),
    )
}

pub(super) fn endings(lines: &[ExcerptRow], is_solo: bool) -> Markup {
    let mut levels = grouped_by(lines, &["level"]);
    levels.retain(|(_, lines)| lines.iter().any(|line| line.number("count") > Some(0.0)));
    let names: Vec<_> = levels.iter().map(|(level, _)| level.replace('_', " ")).collect();
    let shares = |(label, lines): (String, Vec<ExcerptRow>)| {
        let share = |(level, _): &(String, _)| {
            lines
                .iter()
                .find(|line| line.text("level") == level)
                .and_then(|line| line.number("share"))
        };
        (label, levels.iter().map(|level| share(level).unwrap_or_default()).collect())
    };
    let rows: Vec<_> = grouped_by(lines, &telling(lines, &ROW)).into_iter().map(shares).collect();
    let title = if is_solo { "Victory levels" } else { "How games ended" };
    let charts = rows
        .chunks(MAX_ROWS_IN_CHART / 4)
        .map(|rows| figure(&format!("{title}, in percent"), charts::stacked(rows, &names)));
    let share = Measured("share", ["share", "share_low", "share_high"], Scale::Percent);
    let columns = [
        Text("policy", "policy"),
        Text("difficulty", "difficulty"),
        Text("rules", "variant"),
        Text("level", "level"),
        share,
        Count("first game", "example"),
    ];
    section(title, "", html! { (figures(charts)) (folded("The numbers", table(lines, &columns))) })
}

pub(super) fn histograms(lines: &[ExcerptRow]) -> Markup {
    let row = ["lineup", "difficulty", "variant"];
    let of_row = |(label, lines): (String, Vec<ExcerptRow>)| {
        let chart = |(name, lines): (String, Vec<ExcerptRow>)| {
            let mut counts: Vec<_> = lines
                .iter()
                .map(|line| {
                    (
                        line.number("value").unwrap_or_default() as i64,
                        line.number("count").unwrap_or_default(),
                    )
                })
                .collect();
            counts.sort_by_key(|&(value, _)| value);
            let (name, metric) =
                (name.replace('_', " "), lines[0].text("metric").replace('_', " "));
            figure(&format!("{name}: {label}"), charts::histogram(&counts, &metric))
        };
        (label.clone(), figures(grouped_by(&lines, &["metric", "seat"]).into_iter().map(chart)))
    };
    section(
        "Histograms",
        "How often each value came up.",
        one_open(grouped_by(lines, &telling(lines, &row)), of_row),
    )
}
