//! What `advise` prints.

use super::Sheet;
use super::layout::{TextTable, interval, percent};
use super::story::{capitalised, player};
use crate::study::{Advice, Advised};

const OPTIONS_SHOWN: usize = 8;

pub(crate) fn advice_sheet(advice: &Advice) -> Sheet {
    let mut sheet = Sheet::new("options");
    for Advised { text, value, cost } in &advice.options {
        let row = sheet.row();
        row.cell("choice", &**text).cell("value", value.value).cell("cost", cost.value);
        if advice.rollouts.is_some() {
            row.cell("value_low", value.low)
                .cell("value_high", value.high)
                .cell("cost_low", cost.low)
                .cell("cost_high", cost.high);
        }
    }
    sheet
}

/// `measure` names the value, and `is_rate` is whether it is a probability.
pub(crate) fn advice_text(advice: &Advice, seat: &str, measure: &str, is_rate: bool) -> String {
    let has_intervals = advice.rollouts.is_some();
    let keep = |cells: [String; 5]| {
        cells
            .into_iter()
            .zip([true, true, has_intervals, true, has_intervals])
            .filter_map(|(cell, is_shown)| is_shown.then_some(cell))
    };
    let mut table = TextTable::new(keep([
        player(seat),
        format!(">{measure}"),
        ">95% interval".into(),
        ">gives away".into(),
        ">95% interval".into(),
    ]));
    for (place, Advised { text, value, cost }) in
        advice.options.iter().take(OPTIONS_SHOWN).enumerate()
    {
        let (shown, behind) = match is_rate {
            true => (percent(value.value), format!("{:.2}", 100.0 * cost.value)),
            false => (format!("{:.3}", value.value), format!("{:.3}", cost.value)),
        };
        let unless_first = |cell: String| if place == 0 { String::new() } else { cell };
        table.add(keep([
            capitalised(text),
            shown,
            interval(*value),
            unless_first(behind),
            unless_first(interval(*cost)),
        ]));
    }
    match advice.choices > OPTIONS_SHOWN {
        true => {
            format!("{table}  These are the best {OPTIONS_SHOWN} of {} choices.\n", advice.choices)
        }
        false => table.to_string(),
    }
}
