//! What every page has: its head, and the lines that open and close a result.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::parts::section;
use crate::report::layout::stand_in_notice;
use crate::report::story::capitalised;
use crate::store::sign_page;

/// `style` is added to that of every page.
pub(super) fn document(title: &str, style: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" data-made-by="oddsmith" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) }
                style { (PreEscaped(include_str!("style.css"))) (PreEscaped(style)) }
            }
            body { (body) }
        }
    };
    sign_page(
        &(page.into_string().replace(|c: char| c.is_control() && c != '\n', "\u{fffd}") + "\n"),
    )
}

pub(super) fn opening(facts: &str, stand_in: &[String]) -> Markup {
    html! { p.quiet { (facts) } @if let Some(notice) = stand_in_notice(stand_in) { p.notice { (notice) } } }
}

pub(super) fn warning_list<'a>(warnings: impl Iterator<Item = &'a str>) -> Markup {
    let list = html! { ul { @for warning in warnings { li { (capitalised(warning.trim_end_matches('.'))) "." } } } };
    section("Worth a look", "", list)
}

pub(super) fn closing(command: &str, version: &str, record: &str) -> Markup {
    section(
        "To reproduce this",
        &format!("Made by oddsmith {version}. The result's {record} holds the rules in full."),
        html! { pre { code { (command) } } },
    )
}
