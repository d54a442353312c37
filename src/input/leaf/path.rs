//! How a key is written: steps with dots between them, each `*`, a name, or a name in quotes.

use crate::input::quoting::{QUOTES, quoted_length};
use crate::input::{Error, Result};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    Any,
    Name(String),
}

/// Where the first step of `text` ends: at a `.` or an `=` outside its quotes, or at the end.
fn step_end(text: &str) -> usize {
    let step = text.trim_start();
    let start = text.len() - step.len() + quoted_length(step).unwrap_or(0);
    text[start..].find(['.', '=']).map_or(text.len(), |length| start + length)
}

/// The two sides of `KEY=VALUE`, trimmed, if there is a key.
pub(crate) fn split_assignment(text: &str) -> Option<(&str, &str)> {
    let mut end = step_end(text);
    while text[end..].starts_with('.') {
        end += 1 + step_end(&text[end + 1..]);
    }
    let (key, value) = (text[..end].trim(), text[end..].strip_prefix('=')?.trim());
    (!key.is_empty()).then_some((key, value))
}

/// An empty key has no steps, and stands for the whole file.
pub(crate) fn parse_key(key: &str) -> Result<Vec<Step>> {
    let (mut steps, mut rest) = (Vec::new(), Some(key).filter(|key| !key.is_empty()));
    while let Some(text) = rest {
        let (step, after) = text.split_at(step_end(text));
        if after.starts_with('=') {
            return Err(Error::refusal(format!("`{key}` is not a key alone"))
                .hint("leave out the value, or put a name that has an `=` in quotes"));
        }
        steps.push(parse_step(step.trim())?);
        rest = after.strip_prefix('.');
    }
    Ok(steps)
}

fn parse_step(step: &str) -> Result<Step> {
    match step {
        "" => Err(Error::refusal("a name is missing before or after a dot")),
        "*" => Ok(Step::Any),
        _ if step.starts_with(QUOTES) => match step.parse::<toml_edit::Key>() {
            Ok(name) => Ok(Step::Name(name.get().into())),
            Err(_) => Err(Error::refusal(format!("`{step}` is not a name between two quotes"))),
        },
        _ => Ok(Step::Name(step.into())),
    }
}

/// Whether `key` has the steps of `pattern`, in which `*` is any name.
pub(crate) fn key_fits(pattern: &str, key: &str) -> bool {
    let (Ok(pattern), Ok(key)) = (parse_key(pattern), parse_key(key)) else { return false };
    pattern.len() == key.len()
        && pattern.iter().zip(&key).all(|(wanted, step)| *wanted == Step::Any || wanted == step)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::input::quoting::quote_if_needed;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_names_survive_being_printed_and_read(
            names in prop::collection::vec("[a1 .=*\"'\\\\é\u{a0}\t,#-]{0,5}", 1..4),
            value in "[a.=\"']{0,5}",
        ) {
            let key = names.iter().map(|name| quote_if_needed(name)).collect::<Vec<_>>().join(".");
            let setting = format!("{key}={value}");
            prop_assert_eq!(split_assignment(&setting), Some((&*key, &*value)));
            prop_assert_eq!(parse_key(&key), Ok(names.into_iter().map(Step::Name).collect()));
        }
    }
}
