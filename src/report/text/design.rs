//! What `simulate` tells a designer beyond its own rows: what skill is worth, and each special rule.

use crate::data::columns::EFFECT;
use crate::data::{DataTable, SheetRow};
use crate::input::and_list;
use crate::report::layout::{TextTable, interval, points};

const MAX_RULES_SHOWN: usize = 20;
const MAX_RULE_WIDTH: usize = 56;

/// The ladder at one difficulty, if the run has one.
pub(in crate::report) fn skill_sentence(tables: &[DataTable], difficulty: &str) -> Option<String> {
    let rungs: Vec<_> = DataTable::rows_of(tables, "ladder")
        .filter(|rung| rung.text("difficulty") == difficulty)
        .collect();
    let on = if difficulty.is_empty() { String::new() } else { format!(" on {difficulty}") };
    let against = Some(rungs.first()?.text("opponent"))
        .filter(|name| !name.is_empty())
        .map(|name| format!(" against {name}"));
    let rates = rungs
        .iter()
        .map(|rung| format!("{:.0}% for {}", 100.0 * rung.amount("win_rate"), rung.text("policy")));
    Some(format!(
        "What skill is worth{on}: the win rate{} is about {}.",
        against.unwrap_or_default(),
        and_list(rates)
    ))
}

/// `tables` hold only the lines of one row. The rules that move its win rate most come first.
fn rules_by_effect(tables: &[DataTable]) -> Vec<SheetRow> {
    let mut rules: Vec<_> = DataTable::rows_of(tables, "special_rules").collect();
    rules.sort_by(|a, b| b.amount("effect").abs().total_cmp(&a.amount("effect").abs()));
    rules
}

pub(super) fn special_rules_text(row_name: &str, tables: &[DataTable]) -> Option<String> {
    let rules = rules_by_effect(tables);
    rules.iter().find_map(|rule| rule.get_estimate(EFFECT))?;
    let mut table = TextTable::new(["zone", "rule", ">effect", ">95% interval"]);
    for rule in rules.iter().take(MAX_RULES_SHOWN) {
        let (words, effect) = (rule.text("rule"), rule.get_estimate(EFFECT));
        let start: String = words.chars().take(MAX_RULE_WIDTH - 1).collect();
        table.add([
            rule.text("zone").into(),
            if words.chars().count() > MAX_RULE_WIDTH { start + "…" } else { words.into() },
            effect.map_or(String::new(), |effect| points(effect.value)),
            effect.map_or(String::new(), interval),
        ]);
    }
    let rest = if rules.len() > MAX_RULES_SHOWN { " special_rules.csv has them all." } else { "" };
    Some(format!(
        "Special rules: {row_name}\n{table}  The effect is the win rate with the rule less that without it, in points.{rest}\n"
    ))
}

/// The special rule that surely moves a row's win rate most, if any does.
pub(in crate::report) fn costliest_rule(tables: &[DataTable]) -> Option<String> {
    let is_clear = |rule: &SheetRow| {
        rule.get_estimate(EFFECT).is_some_and(|effect| effect.low > 0.0 || effect.high < 0.0)
    };
    let rule = rules_by_effect(tables).into_iter().find(is_clear)?;
    let (effect, zone) = (100.0 * rule.amount("effect"), rule.text("zone_name"));
    let place = if zone.is_empty() { String::new() } else { format!(" in {zone}") };
    let verb = if effect < 0.0 { "costs" } else { "gives" };
    Some(format!(
        "The special rule that matters most is “{}”{place}. It {verb} {} {:.1} points of win rate.",
        rule.text("rule"),
        rule.text("policy"),
        effect.abs()
    ))
}
