//! Effects and small tables as they are typed in one cell: `lose 1 ammo and 2 wounds`, or
//! `1-4: none; 5-6: wound`. Their standard form is `ammo -1, wound 2`.

use crate::games::choppa::effect::Effect;
use crate::input::{and_list, parse_rolls};

/// The results that stand alone, with no amount.
const WORDS: [&str; 7] = ["none", "wound", "kill_wounded", "kill_active", "die", "stay", "recover"];

/// Other ways to write a key.
const SPELLINGS: [(&str, &str); 6] = [
    ("supply", "supplies"),
    ("wounds", "wound"),
    ("recruits", "recruit"),
    ("heals", "heal"),
    ("nothing", "none"),
    ("no_effect", "none"),
];

/// `text` is in lower case. Gives its standard form, or says what is wrong.
pub(super) fn clean_effect(text: &str) -> Result<String, String> {
    let text = text.replace(" and ", ",").replace(['{', '}', '='], " ");
    let terms: Vec<&str> = text.split([',', ';']).filter(|term| !term.trim().is_empty()).collect();
    let mut amounts = [None; Effect::KEYS.len()];
    // In "lose 1 ammo and 2 supplies", both are lost.
    let mut is_lost = false;
    for term in &terms {
        let (key, amount) = read_term(term, &mut is_lost)?;
        if terms.len() == 1 && amount.is_none() && WORDS.contains(&&*key) {
            return Ok(key);
        }
        let place = Effect::KEYS.iter().position(|known| *known == key).ok_or_else(|| {
            format!(
                "`{}` is not an effect; write one such as `ammo -1, wound 2`, with any of {}",
                term.trim(),
                and_list(Effect::KEYS)
            )
        })?;
        if amounts[place].replace(amount.unwrap_or(1)).is_some() {
            return Err(format!("`{key}` comes twice"));
        }
    }
    let given = Effect::KEYS.iter().zip(amounts).filter_map(|(key, amount)| Some((*key, amount?)));
    Ok(standard_effect(given))
}

/// A key, and its amount if it has one.
fn read_term(term: &str, is_lost: &mut bool) -> Result<(String, Option<i64>), String> {
    let (mut words, mut amount, mut says_lose) = (Vec::new(), None, false);
    for word in term.split_whitespace() {
        match (word, word.parse::<i64>()) {
            (_, Ok(number)) if amount.is_none() => amount = Some(number),
            ("lose" | "gain", _) if words.is_empty() => {
                (*is_lost, says_lose) = (word == "lose", word == "lose")
            }
            _ => words.push(word.replace('-', "_")),
        }
    }
    let key = words.join("_");
    let key =
        SPELLINGS.iter().find(|(spelt, _)| *spelt == key).map_or(key, |(_, key)| (*key).into());
    let is_store = ["supplies", "ammo"].contains(&&*key);
    let has_sign = term.contains(['+', '-']);
    match amount {
        _ if says_lose && (!is_store || has_sign) => Err(format!(
            "`{}` is unclear; `lose` goes with a plain number of supplies or ammo",
            term.trim()
        )),
        _ if *is_lost && is_store && !has_sign => Ok((key, Some(-amount.unwrap_or(1)))),
        _ => Ok((key, amount)),
    }
}

pub(super) fn standard_effect<'a>(amounts: impl Iterator<Item = (&'a str, i64)>) -> String {
    let terms: Vec<_> = amounts.map(|(key, amount)| format!("{key} {amount}")).collect();
    if terms.is_empty() { "none".into() } else { terms.join(", ") }
}

pub(super) fn is_table(text: &str) -> bool {
    text.contains(':')
}

/// The standard form of a table, whose results `clean` reads.
pub(super) fn clean_table(
    text: &str,
    clean: impl Fn(&str) -> Result<String, String>,
) -> Result<String, String> {
    let mut rows: Vec<(String, String)> = Vec::new();
    for piece in text.split([',', ';']).filter(|piece| !piece.trim().is_empty()) {
        match (piece.split_once(':'), rows.last_mut()) {
            (Some((rolls, result)), _) if parse_rolls(rolls).is_some() => {
                rows.push((rolls.replace(' ', ""), result.into()));
            }
            (None, Some((_, result))) => *result += &format!(",{piece}"),
            _ => {
                return Err(format!(
                    "`{}` does not begin with a roll, as in `1-3: ...; 4-6: ...`",
                    piece.trim()
                ));
            }
        }
    }
    let cleaned = rows.iter().map(|(rolls, result)| match result.trim() {
        "" => Err(format!("the row `{rolls}:` has no result")),
        result => Ok((&**rolls, clean(result)?)),
    });
    Ok(standard_table(cleaned.collect::<Result<Vec<_>, _>>()?))
}

pub(super) fn standard_table(rows: Vec<(&str, String)>) -> String {
    rows.iter().map(|(rolls, result)| format!("{rolls}: {result}")).collect::<Vec<_>>().join("; ")
}

/// A number, an effect or a table in standard form, as a value of a rules file.
pub(super) fn as_toml(text: &str) -> String {
    let inline = |pairs: Vec<(&str, &str)>| {
        let entries = pairs.iter().map(|(key, value)| format!("{key} = {}", as_toml(value)));
        format!("{{ {} }}", entries.collect::<Vec<_>>().join(", "))
    };
    match text {
        _ if is_table(text) => {
            inline(text.split("; ").filter_map(|row| row.split_once(": ")).collect())
        }
        _ if text.contains(' ') => {
            inline(text.split(", ").filter_map(|term| term.split_once(' ')).collect())
        }
        _ if WORDS.contains(&text) => format!("\"{text}\""),
        number => number.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_effect_may_be_typed_in_many_ways() {
        for text in [
            "ammo -1, wound 2",
            "lose 1 ammo and 2 wounds",
            "2 wounds; -1 ammo",
            "{ ammo = -1, wound = 2 }",
        ] {
            assert_eq!(as_toml(&clean_effect(text).unwrap()), "{ ammo = -1, wound = 2 }", "{text}");
        }
        assert_eq!(clean_effect("lose 1 ammo and 2 supplies").unwrap(), "supplies -2, ammo -1");
        assert_eq!(clean_effect("lose 1 ammo, gain 2 supplies").unwrap(), "supplies 2, ammo -1");
        assert_eq!(clean_effect("kill wounded").unwrap(), "kill_wounded");
        assert_eq!(clean_effect("kill 2 active").unwrap(), "kill_active 2");
    }

    #[test]
    fn an_effect_in_doubt_is_refused() {
        for text in
            ["lose -1 ammo", "lose 1 wound", "ammo 1, ammo 2", "amo 1", "1 2 ammo", "none, ammo 1"]
        {
            assert!(clean_effect(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_table_has_a_row_for_each_colon() {
        let table = clean_table("1 - 4: nothing, 5-6: lose 1 ammo, wound", clean_effect).unwrap();
        assert_eq!(as_toml(&table), r#"{ 1-4 = "none", 5-6 = { ammo = -1, wound = 1 } }"#);
        assert!(clean_table("low: none", clean_effect).is_err());
        assert!(clean_table("1-6:", clean_effect).is_err());
    }
}
