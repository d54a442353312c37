//! A distilled policy as `solve` prints it, and the words that its page shares with that.

use super::layout::{TextTable, bar, percent};
use crate::input::grouped;
use crate::store::{CribRule, CribSheet, Strength};

pub(super) const HOW_TO_READ: &str = "At each decision, follow its first rule that applies. A rule's worth is what the policy loses without it; in place of a decision's last rule it then chooses at random.";

impl CribRule {
    /// `place` is its place among its decision's rules, of which there are `count`.
    pub(super) fn condition(&self, place: usize, count: usize) -> String {
        match &*self.when {
            "" if count == 1 => "always".into(),
            "" if place + 1 == count => "otherwise".into(),
            "" => "if there is such an option".into(),
            when => format!("if {when}"),
        }
    }

    /// Its worth, and the interval.
    pub(super) fn worth_text(&self, is_rate: bool) -> [String; 2] {
        let shown = |amount: f64| {
            if is_rate { format!("{:.1}", 100.0 * amount) } else { format!("{amount:.3}") }
        };
        [shown(self.worth), format!("{} to {}", shown(self.worth_low), shown(self.worth_high))]
    }
}

impl CribSheet {
    pub(super) fn by_decision(&self) -> impl Iterator<Item = &[CribRule]> {
        self.rules.chunk_by(|one, next| one.decision == next.decision)
    }

    pub(super) fn label(&self, point: &Strength) -> String {
        point.rules.map_or(self.teacher.clone(), |rules| rules.to_string())
    }
}

pub(super) fn crib_text(sheet: &CribSheet, is_rate: bool) -> String {
    let mut rules =
        TextTable::new([if is_rate { ">points" } else { ">worth" }, ">95% interval", ""]);
    for list in sheet.by_decision() {
        for (place, rule) in list.iter().enumerate() {
            let ([worth, ends], when) =
                (rule.worth_text(is_rate), rule.condition(place, list.len()));
            rules.add([worth, ends, format!("{}, {when}\n  {}", rule.decision, rule.then)]);
        }
    }
    let shown = |value: f64| if is_rate { percent(value) } else { format!("{value:.3}") };
    let most = sheet.curve.iter().map(|point| point.value).fold(f64::MIN_POSITIVE, f64::max);
    let mut curve = TextTable::new([">rules", ">games", ">value", ">95% interval", ""]);
    for point @ Strength { games, value, low, high, .. } in &sheet.curve {
        let ends = format!("{} to {}", shown(*low), shown(*high));
        curve.add([
            sheet.label(point),
            grouped(*games),
            shown(*value),
            ends,
            bar((value / most).max(0.0), 24),
        ]);
    }
    format!("{HOW_TO_READ}\n{rules}\nStrength by the number of rules\n{curve}\n")
}
