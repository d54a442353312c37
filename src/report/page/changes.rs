//! The sections about rules and changes to them: those of `balance` and `diff`, the special rules,
//! and how a run's rules differ from others.

use maud::{Markup, html};

use super::excerpt::{ExcerptRow, Excerpts, ROW, grouped_by, telling};
use super::parts::{folded, forest, left_out, one_open, section, table};
use crate::data::Column::{self, Measured, Number, Text};
use crate::data::Scale;
use crate::data::columns::{AFTER, BEFORE, DIFFERENCE, EFFECT};
use crate::input::Edit;
use crate::study::Unit;

const MAX_CHANGES_SHOWN: usize = 60;

const EDITS: &[Column] =
    &[Text("entry", "entry"), Text("from", "before"), Text("to", "after"), Text("key", "key")];

/// An axis's name, and how a value and a difference of two are written.
fn scales(unit: &str) -> (&'static str, Scale, Scale) {
    match Unit::named(unit) {
        Unit::Rate => ("share of games won", Scale::Percent, Scale::Points),
        Unit::Share => ("share of games", Scale::Percent, Scale::Points),
        Unit::Difference => ("points of win rate", Scale::Points, Scale::Points),
        Unit::Turns | Unit::Count => ("turns", Scale::Plain, Scale::Plain),
    }
}

pub(super) fn changed_rules(title: &str, changes: &[Edit]) -> Markup {
    let list = html! {
        ul { @for edit in changes.iter().take(MAX_CHANGES_SHOWN) { li { (edit.sentence()) } } }
        @if changes.len() > MAX_CHANGES_SHOWN { p.quiet { "There are " (changes.len()) " in all; `oddsmith diff` lists them." } }
    };
    html! { @if !changes.is_empty() { (section(title, "", list)) } }
}

pub(super) fn special_rules(lines: &[ExcerptRow]) -> Markup {
    let of_row = |(label, mut lines): (String, Vec<ExcerptRow>)| {
        let effect = |line: &ExcerptRow| line.number("effect").unwrap_or_default();
        lines.sort_by(|a, b| effect(a).total_cmp(&effect(b)));
        let dots = lines.iter().map(|line| (line.label(&["rule"]), line.estimate(EFFECT)));
        let columns = [
            Text("zone", "zone_name"),
            Text("rule", "rule"),
            Measured("effect", EFFECT, Scale::Points),
        ];
        let chart = forest(
            &format!("What each rule costs or gives: {label}"),
            dots,
            ("points of win rate", Scale::Points),
            Some(0.0),
        );
        (label, html! { div.figures { (chart) (table(&lines, &columns)) } })
    };
    let about = "A rule's effect is the win rate with it less that without it, on the same seeds and over all games, whether its zone is dealt or not.";
    section("Special rules", about, one_open(grouped_by(lines, &ROW), of_row))
}

pub(super) fn balance(tables: &Excerpts, targets: &[ExcerptRow]) -> Markup {
    let of_unit = |(unit, lines): (String, Vec<ExcerptRow>)| {
        let (axis, scale, _) = scales(&unit);
        let rows = lines.iter().flat_map(|line| {
            [BEFORE, AFTER].map(|names| {
                (format!("{}, {}", line.text("target"), names[0]), line.estimate(names))
            })
        });
        let wanted = lines[0]
            .number("wanted")
            .filter(|&wanted| lines.iter().all(|line| line.number("wanted") == Some(wanted)));
        let columns = [
            Text("target", "target"),
            Number("wanted", "wanted", scale),
            Number("before", "before", scale),
            Measured("after", AFTER, scale),
            Text("met", "met"),
        ];
        html! { div.figures { (forest("Before and after the edits", rows, (axis, scale), wanted)) (table(&lines, &columns)) } }
    };
    let bounds =
        [Text("entry", "entry"), Text("should go to", "wanted"), Text("held back by", "bound")];
    let alternative = |(option, edits): (String, Vec<ExcerptRow>)| {
        let mut effects = tables.lines("alternative_effects");
        effects.retain(|line| line.text("option") == option);
        let about =
            format!("These edits meet the targets too. They are made in rules-{option}.toml.");
        section(
            &format!("Option {option}"),
            &about,
            html! { (table(&edits, EDITS)) (folded("What they do", before_and_after(&effects))) },
        )
    };
    html! {
        (section("Targets", "Measured on seeds that the search never saw.", html! { @for group in grouped_by(targets, &["unit"]) { (of_unit(group)) } }))
        (tables.section("bounds", |lines| section("Bounds in the way", "A step past each of these brings the targets nearer.", table(lines, &bounds))))
        (tables.section("edits", |lines| section("Edits", "They are made in rules.toml, beside this page.", table(lines, EDITS))))
        (tables.section("side_effects", |lines| section("Side effects", "What became of the numbers that had no target.", before_and_after(lines))))
        @for option in grouped_by(&tables.lines("alternatives"), &["option"]) { (alternative(option)) }
    }
}

/// A table for each unit.
fn before_and_after(lines: &[ExcerptRow]) -> Markup {
    let of_unit = |(unit, lines): (String, Vec<ExcerptRow>)| {
        let (_, scale, _) = scales(&unit);
        table(
            &lines,
            &[
                Text("measure", "measure"),
                Number("before", "before", scale),
                Measured("after", AFTER, scale),
            ],
        )
    };
    html! { div.figures { @for group in grouped_by(lines, &["unit"]) { (of_unit(group)) } } }
}

pub(super) fn diff(tables: &Excerpts, lines: &[ExcerptRow]) -> Markup {
    let listed = |unit: &str, lines: &[ExcerptRow]| {
        let (_, scale, of_change) = scales(unit);
        let names = [
            Text("policy", "policy"),
            Text("difficulty", "difficulty"),
            Text("seat", "seat"),
            Text("measure", "metric"),
        ];
        let values = [
            Number("before", "before", scale),
            Number("after", "after", scale),
            Measured("change", DIFFERENCE, of_change),
            Text("verdict", "verdict"),
        ];
        table(lines, &[names, values].concat())
    };
    let of_unit = |(unit, lines): (String, Vec<ExcerptRow>)| match Unit::named(&unit) {
        Unit::Share => folded("How games end", listed(&unit, &lines)),
        Unit::Count => folded("Lengths, and the game's other means", listed(&unit, &lines)),
        _ => {
            let names = telling(&lines, &["policy", "difficulty", "seat"]);
            let changes = lines.iter().map(|line| (line.label(&names), line.estimate(DIFFERENCE)));
            let caption = format!("Change in the {}", lines[0].text("metric").replace('_', " "));
            html! { div.figures { (forest(&caption, changes, ("points", Scale::Points), Some(0.0))) (listed(&unit, &lines)) } }
        }
    };
    let edits = |edits: &[ExcerptRow]| {
        let list = html! { ul { @for edit in edits.iter().take(MAX_CHANGES_SHOWN) { li { (edit.text("change")) } } } };
        section(
            "Changes",
            "",
            html! { (list) (left_out(MAX_CHANGES_SHOWN, edits.len(), "changes")) },
        )
    };
    let about = "Both versions played the same seeds. An interval that crosses 0 means that the run cannot tell.";
    html! {
        (tables.section("edits", edits))
        (section("What moved", about, html! { @for group in grouped_by(lines, &["unit"]) { (of_unit(group)) } }))
    }
}
