//! The crib sheet of a distilled policy, to print and keep beside the game.

use maud::{Markup, html};

use super::parts::{forest, section};
use crate::data::Scale;
use crate::report::crib_sheet::HOW_TO_READ;
use crate::stats::Estimate;
use crate::store::{CribSheet, Strength};

pub(super) fn crib_sheet(sheet: &CribSheet, objective: &str, is_rate: bool) -> Markup {
    let (decisions, variables) =
        sheet.glossary.split_at(sheet.by_decision().count().min(sheet.glossary.len()));
    let rules = html! { div.table tabindex="0" { table.crib {
        thead { tr {
            th scope="col" { "when" } th scope="col" { "do" }
            th.number scope="col" { @if is_rate { "worth, in points" } @else { "worth" } }
            th.number scope="col" { "95% interval" }
        } }
        @for (list, [decision, about]) in sheet.by_decision().zip(decisions) { tbody {
            tr { th colspan="4" scope="rowgroup" { (about) " (" (decision) ")" } }
            @for (place, rule) in list.iter().enumerate() { tr {
                td { (rule.condition(place, list.len())) } td { (rule.then) }
                @for amount in rule.worth_text(is_rate) { td.number { (amount) } }
            } }
        } }
    } } };
    let words = html! { dl.glossary { @for [word, about] in variables { div { dt { (word) } dd { (about) } } } } };
    let points = sheet.curve.iter().map(|point @ &Strength { value, low, high, rules, .. }| {
        let unit = if rules.is_some() { " rules" } else { "" };
        (sheet.label(point) + unit, Some(Estimate { value, low, high }))
    });
    let axis = (objective, if is_rate { Scale::Percent } else { Scale::Plain });
    html! {
        (section("Crib sheet", HOW_TO_READ, html! { (rules) (words) }))
        (section("Strength by the number of rules", "", forest("Shorter lists, the whole one, and its teacher", points, axis, None)))
    }
}
