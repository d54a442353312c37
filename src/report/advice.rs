//! What `advise` prints.

use super::layout::{TextTable, interval, percent};
use super::story::{capitalised, player};
use crate::data::Sheet;
use crate::input::plural;
use crate::solve::{Aim, Objective};
use crate::stats::{Confidence, Estimate};
use crate::study::advice::scoring::Endings;
use crate::study::advice::{Basis, Consequences, Standing};
use crate::study::{Advice, Advised};

const OPTIONS_SHOWN: usize = 8;

/// A smaller difference between two chances explains nothing, however sure it is.
const MIN_DIFFERENCE: f64 = 0.02;

/// A chance below this is rounding, or beyond what an exact value is good to.
const NEGLIGIBLE: f64 = 1e-7;

fn standing_name(standing: Standing) -> &'static str {
    match standing {
        Standing::Best => "best",
        Standing::Equal => "equal",
        Standing::Undecided => "undecided",
        Standing::Worse => "worse",
    }
}

pub(crate) fn advice_sheet(advice: &Advice) -> Sheet {
    let mut sheet = Sheet::new("options");
    for (place, Advised { text, value, is_exact, worth, cost, endings, standing, .. }) in
        advice.options.iter().enumerate()
    {
        let row = sheet.row();
        row.cell("choice", &**text).cell("value", value.value).cell("cost", cost.value);
        if advice.rollouts.is_some() {
            row.cell("value_low", value.low)
                .cell("value_high", value.high)
                .cell("cost_low", cost.low)
                .cell("cost_high", cost.high);
        }
        row.cell("draws", endings.map(|endings| endings.draws))
            .cell("cut_off", endings.map(|endings| endings.cut_off))
            .cell("worth", *worth)
            .cell("exact", *is_exact)
            .cell("standing", standing_name(*standing));
        if let Some(followed) = &advice.consequences {
            for (kind, name) in followed.names.iter().enumerate() {
                let words = name
                    .split(' ')
                    .map(|word| word.replace(|letter: char| !letter.is_alphanumeric(), ""));
                let chance = followed
                    .counts
                    .get(place)
                    .map(|counts| counts[kind] as f64 / followed.trials as f64);
                row.cell(format!("chance_of_{}", words.collect::<Vec<_>>().join("_")), chance);
            }
            row.cell(
                "explanation",
                followed.counts.get(place).map(|_| explanation(followed, place)).as_deref(),
            );
        }
    }
    sheet
}

/// Whether any option has more than a negligible chance of an ending.
pub(crate) fn ever_ends(advice: &Advice, chance: fn(Endings) -> f64) -> bool {
    advice.options.iter().filter_map(|option| option.endings).any(|of| chance(of) > NEGLIGIBLE)
}

/// A column's heading, whether it is shown, and its cell for an option.
type Column<'a> = (String, bool, &'a dyn Fn(&Advised) -> String);

pub(crate) fn advice_text(advice: &Advice, seat: &str, objective: &Objective) -> String {
    let is_rate = objective.is_rate();
    let measure = if objective.aim == Aim::Win { "wins" } else { &objective.name };
    let ends = |estimate: Estimate| match is_rate {
        true => interval(estimate),
        false => format!("{:.3} to {:.3}", estimate.low, estimate.high),
    };
    let value = |option: &Advised| match is_rate {
        true => share(option.value.value),
        false => format!("{:.3}", option.value.value),
    };
    let is_first = |option: &Advised| std::ptr::eq(option, &advice.options[0]);
    let cost = |option: &Advised| match (is_first(option), is_rate) {
        (true, _) => String::new(),
        (_, true) => format!("{:.2}", 100.0 * option.cost.value),
        (_, false) => format!("{:.3}", option.cost.value),
    };
    let is_sampled = matches!(advice.basis, Basis::Learned | Basis::Rollouts);
    let (has_draws, has_cut_offs) =
        (ever_ends(advice, |of| of.draws), ever_ends(advice, |of| of.cut_off));
    let columns: [Column; 8] = [
        (player(seat), true, &|option| capitalised(&option.text)),
        (format!(">{measure}"), true, &value),
        (">95% interval".into(), advice.rollouts.is_some(), &|option| {
            if option.is_exact { "proven".into() } else { ends(option.value) }
        }),
        (">draws".into(), has_draws, &|option| share(option.endings.unwrap_or_default().draws)),
        (">cut off".into(), has_cut_offs, &|option| {
            share(option.endings.unwrap_or_default().cut_off)
        }),
        (">gives away".into(), true, &cost),
        (">95% interval".into(), is_sampled, &|option| {
            if is_first(option) || option.is_exact { String::new() } else { ends(option.cost) }
        }),
        (String::new(), true, &|option| match option.standing {
            Standing::Worse => String::new(),
            standing => standing_name(standing).into(),
        }),
    ];
    let shown = || columns.iter().filter(|(_, is_shown, _)| *is_shown);
    let mut table = TextTable::new(shown().map(|(heading, ..)| heading));
    for option in advice.options.iter().take(OPTIONS_SHOWN) {
        table.add(shown().map(|(.., cell)| cell(option)));
    }
    let remarks = [
        (advice.choices > OPTIONS_SHOWN)
            .then(|| format!("These are the first {OPTIONS_SHOWN} of {} choices.", advice.choices)),
        verdict(advice).map(String::from),
        (!seat.is_empty() && (has_draws || has_cut_offs)).then(|| {
            "In what a choice gives away, the players share a game that nobody wins.".into()
        }),
    ];
    let text = remarks
        .into_iter()
        .flatten()
        .fold(table.to_string(), |text, line| format!("{text}  {line}\n"));
    text + &what_follows(advice).unwrap_or_default()
}

/// None if nothing that the game names follows from any of the choices.
fn what_follows(advice: &Advice) -> Option<String> {
    let followed = advice
        .consequences
        .as_ref()
        .filter(|of| of.counts.iter().flatten().any(|&count| count > 0))?;
    let time = match followed.turns_ahead {
        0 => format!("In the rest of this {}", followed.turn),
        1 => format!("By the end of the next {}", followed.turn),
        turns => format!("Within {} of this one", plural(turns, followed.turn)),
    };
    let lines = advice.options.iter().zip(0..followed.counts.len()).map(|(option, place)| {
        format!("  {}:\n    {}.\n", capitalised(&option.text), explanation(followed, place))
    });
    Some(format!(
        "\n{time}, estimated from {} of each choice\n{}",
        plural(followed.trials, "short trial"),
        lines.collect::<String>()
    ))
}

/// The chances after the first option, and for any other those that clearly differ from them.
pub(crate) fn explanation(followed: &Consequences, place: usize) -> String {
    let mut parts = Vec::new();
    for (kind, name) in followed.names.iter().enumerate() {
        let rate = |place: usize| {
            Confidence::single().rate(followed.counts[place][kind] as f64, followed.trials)
        };
        let Some((own, first)) = rate(place).zip(rate(0)) else { continue };
        let shown = |chance: Estimate| match 100.0 * chance.value {
            points if points > 0.0 && points < 0.5 => "under 1%".into(),
            points if points > 99.5 && points < 100.0 => "over 99%".into(),
            points => format!("{points:.0}%"),
        };
        if place == 0 && followed.counts.iter().any(|counts| counts[kind] > 0) {
            parts.push(format!("{name} {}", shown(own)));
        } else if (own.low > first.high || own.high < first.low)
            && (own.value - first.value).abs() >= MIN_DIFFERENCE
        {
            let way = if own.value > first.value { "more" } else { "less" };
            parts.push(format!("{way} chance of {name} ({} against {})", shown(own), shown(first)));
        }
    }
    if parts.is_empty() { "much the same chances".into() } else { parts.join(", ") }
}

fn share(chance: f64) -> String {
    percent((chance / NEGLIGIBLE).round() / NEGLIGIBLE.recip().round())
}

fn verdict(advice: &Advice) -> Option<&'static str> {
    match (advice.options[0].standing, advice.basis) {
        (Standing::Undecided, _) => {
            Some("No choice can be singled out: the games that are cut off could change the order.")
        }
        (Standing::Equal, Basis::Learned | Basis::Rollouts) => {
            Some("The choices marked equal cannot be told apart. A larger -n may separate them.")
        }
        _ => None,
    }
}

/// A sentence on where the values come from.
pub(crate) fn advice_source(advice: &Advice, adviser: &str) -> String {
    let rollouts = format!("{} of each choice", plural(advice.rollouts.unwrap_or(0), "rollout"));
    let source = match advice.basis {
        Basis::Endgame { error } => format!(
            "Values are exact, to within {error:.0e}: the rest of the game is small, and was worked out with the best play"
        ),
        Basis::Solution { error } if advice.rollouts.is_none() => {
            format!("Values are those of the exact solution `{adviser}`, to within {error:.0e}")
        }
        Basis::Solution { error } => format!(
            "What each choice gives away is from the exact solution `{adviser}`, to within {error:.0e}. How the games end is estimated from {rollouts}"
        ),
        Basis::Learned => format!(
            "Values are the estimates of the solved policy `{adviser}`, and the intervals are from {rollouts}"
        ),
        Basis::Rollouts => {
            format!("Values are estimates from {rollouts}, with `{adviser}` playing on")
        }
    };
    match advice.unknown_share > 0.0 {
        true => format!(
            "{source}. The game's default policy made {} of the choices in them, at positions that `{adviser}` does not know",
            percent(advice.unknown_share)
        ),
        false => source,
    }
}
