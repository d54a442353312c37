//! A draft as a policy file, and as lines that a person can follow.

use super::draft::Draft;
use super::examples::{FIRST, Grammar, NAMED, RANDOM, Word};
use super::rules::{Action, Amount, Rule, Sum, Test};
use crate::input::{FORMAT, and_list};

/// One rule in words.
pub(crate) struct Wording {
    pub decision: &'static str,
    pub name: String,
    /// Empty if it always applies.
    pub when: String,
    pub then: String,
    /// Its keys in a policy file besides those, with their values as they are written there.
    keys: Vec<(&'static str, String)>,
}

fn quoted(text: &str) -> String {
    toml_edit::Value::from(text).to_string()
}

/// Without the last digits that arithmetic leaves.
fn number(value: f32) -> String {
    format!("{}", format!("{value:.4e}").parse::<f64>().unwrap_or(0.0) + 0.0)
}

fn spaced(name: &str) -> String {
    name.replace('_', " ")
}

/// What is added comes before what is taken away, so it begins with a minus only if it must.
fn formula(sum: &Sum, constant: f32, words: &[Word]) -> String {
    let term = |&(variable, factor): &(usize, f32)| match words[variable].name {
        name if factor.abs() == 1.0 => (factor, name.to_owned()),
        name => (factor, format!("{} * {name}", number(factor.abs()))),
    };
    let mut terms: Vec<_> = sum.0.iter().map(term).collect();
    terms.extend((constant != 0.0 || terms.is_empty()).then(|| (constant, number(constant.abs()))));
    terms.sort_by_key(|(factor, _)| *factor < 0.0);
    let signed =
        terms.iter().enumerate().map(|(place, (factor, text))| match (place, *factor < 0.0) {
            (0, false) => text.clone(),
            (0, true) => format!("-{text}"),
            (_, false) => format!(" + {text}"),
            (_, true) => format!(" - {text}"),
        });
    signed.collect()
}

/// The test as an expression, and in a few words for a name.
fn test_text(test: &Test, words: &[Word]) -> (String, String) {
    let is_whole = test.sum.0.iter().all(|&(variable, _)| words[variable].is_whole);
    let (mut sign, mut limit) = match test.is_below {
        true if is_whole => ("<=", test.limit - 1.0),
        true => ("<", test.limit),
        false => (">=", test.limit),
    };
    let side = |factor: f32| {
        Sum(test.sum.0.iter().filter(|term| term.1 == factor).map(|term| (term.0, 1.0)).collect())
    };
    let (mut left, mut right) = (side(1.0), side(-1.0));
    if left.0.is_empty() {
        (left, right, limit) = (right, left, -limit);
        sign = match sign {
            "<=" => ">=",
            "<" => ">",
            _ => "<=",
        };
    }
    let is_low = sign.starts_with('<');
    let names = |sum: &Sum| and_list(sum.0.iter().map(|term| spaced(words[term.0].name)));
    let expression =
        format!("{} {sign} {}", formula(&left, 0.0, words), formula(&right, limit, words));
    match (&left.0[..], right.0.is_empty()) {
        (&[(only, _)], true) if words[only].is_flag => {
            let not = if is_low { "not " } else { "" };
            (format!("{not}{}", words[only].name), format!("{not}{}", names(&left)))
        }
        (&[(only, _)], true) if words[only].is_count && is_low && limit == 0.0 => {
            (format!("{} == 0", words[only].name), format!("no {}", names(&left)))
        }
        (_, true) => {
            (expression, format!("{} {}", if is_low { "low" } else { "high" }, names(&left)))
        }
        (_, false) => (
            expression,
            format!("{} {} {}", names(&left), if is_low { "under" } else { "over" }, names(&right)),
        ),
    }
}

/// The keys that say what a rule does, and the same as a sentence.
fn action_text(action: &Action, grammar: &Grammar) -> (Vec<(&'static str, String)>, String) {
    match action {
        Action::Fixed(FIRST) => (vec![("choose", quoted("first"))], "the first choice".into()),
        Action::Fixed(RANDOM) => (vec![("choose", quoted("random"))], "any choice".into()),
        Action::Fixed(column) => {
            let name = grammar.actions[column - NAMED];
            (vec![("choose", quoted(name))], spaced(name))
        }
        Action::Amounts(amounts) => {
            let (mut keys, mut parts) = (Vec::new(), Vec::new());
            for (&name, Amount { sum, constant }) in grammar.amounts.iter().zip(amounts) {
                let text = match *constant {
                    Amount::ALL => "all".into(),
                    _ if sum.0.is_empty() => constant.max(&0).to_string(),
                    _ => formula(sum, *constant as f32, &grammar.of_position),
                };
                parts.push(format!("{}: {text}", spaced(name)));
                keys.push((name, if text.parse::<u8>().is_ok() { text } else { quoted(&text) }));
            }
            (keys, parts.join("; "))
        }
        Action::Best { only, prefer } => {
            let only = only.as_ref().map(|only| test_text(only, &grammar.of_option).0);
            let is_least = !prefer.0.is_empty() && prefer.0.iter().all(|term| term.1 < 0.0);
            let negated =
                Sum(prefer.0.iter().map(|&(variable, factor)| (variable, -factor)).collect());
            let [most, least] = [prefer, &negated].map(|sum| formula(sum, 0.0, &grammar.of_option));
            let best = match prefer.0[..] {
                [] => "any option".to_owned(),
                _ if is_least => format!("the option with the least {least}"),
                _ => format!("the option with the most {most}"),
            };
            let sentence =
                only.iter().fold(best, |best, only| format!("{best}, among those with {only}"));
            let keys = only.map(|only| ("only", quoted(&only))).into_iter();
            (
                keys.chain([("prefer", quoted(&most)), ("ties", quoted("random"))]).collect(),
                sentence,
            )
        }
    }
}

impl Wording {
    fn of(rule: &Rule, grammar: &Grammar, is_alone: bool) -> Self {
        let (tests, mut names): (Vec<_>, Vec<_>) =
            rule.when.iter().map(|test| test_text(test, &grammar.of_position)).unzip();
        if let Action::Best { only: Some(only), .. } = &rule.action {
            names.push(format!("an option with {}", test_text(only, &grammar.of_option).1));
        }
        let name = match (names.is_empty(), is_alone) {
            (true, true) => "always".into(),
            (true, false)
                if matches!(rule.action, Action::Best { .. }) && !grammar.actions.is_empty() =>
            {
                "there is an option".into()
            }
            (true, false) => "otherwise".into(),
            (false, _) => names.join(", "),
        };
        let (keys, then) = action_text(&rule.action, grammar);
        Self { decision: grammar.decision, name, when: tests.join(" and "), then, keys }
    }
}

impl Draft {
    pub(super) fn wordings(&self, grammars: &[Grammar]) -> Vec<Wording> {
        let lists = grammars.iter().zip(&self.0);
        lists
            .flat_map(|(grammar, rules)| {
                rules.iter().map(|rule| Wording::of(rule, grammar, rules.len() == 1))
            })
            .collect()
    }

    pub(super) fn file(&self, grammars: &[Grammar], game: &str, about: &str) -> String {
        let mut text =
            format!("format = {FORMAT}\ngame = {}\nabout = {}\n", quoted(game), quoted(about));
        for Wording { decision, name, when, keys, .. } in self.wordings(grammars) {
            let when = (!when.is_empty()).then(|| ("when", quoted(&when)));
            text += &format!("\n[[{decision}]]\nname = {}\n", quoted(&name));
            text.extend(
                when.into_iter().chain(keys).map(|(key, value)| format!("{key} = {value}\n")),
            );
        }
        text
    }

    /// Each decision, and then each variable that the rules read, with the line about it.
    pub(super) fn glossary(&self, grammars: &[Grammar]) -> Vec<(&'static str, &'static str)> {
        let mut read = Vec::new();
        for (grammar, rules) in grammars.iter().zip(&self.0) {
            let mut add = |sum: &Sum, words: &[Word]| {
                read.extend(sum.0.iter().map(|term| (words[term.0].name, words[term.0].about)))
            };
            for Rule { when, action } in rules {
                when.iter().for_each(|test| add(&test.sum, &grammar.of_position));
                match action {
                    Action::Fixed(_) => {}
                    Action::Amounts(amounts) => {
                        amounts.iter().for_each(|amount| add(&amount.sum, &grammar.of_position))
                    }
                    Action::Best { only, prefer } => {
                        only.iter()
                            .map(|only| &only.sum)
                            .chain([prefer])
                            .for_each(|sum| add(sum, &grammar.of_option));
                    }
                }
            }
        }
        read.sort_unstable();
        read.dedup();
        grammars.iter().map(|grammar| (grammar.decision, grammar.about)).chain(read).collect()
    }
}
