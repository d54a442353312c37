//! The notation of `-p`: `,` between seats, `+` between layers, `:` before each parameter.

use super::PolicySources;
use crate::input::{Error, Result};

/// The most policies that the wildcards of one `-p` may stand for.
const MAX_EXPANSIONS: usize = 1000;

/// One file or piece of code, with the parameters that follow its name.
pub(super) struct Layer<'a> {
    pub name: &'a str,
    pub parameters: Vec<(&'a str, &'a str)>,
}

/// Every `-p` that `spec`'s wildcards stand for, the last wildcard changing fastest.
pub(super) fn expand(spec: &str, sources: &PolicySources) -> Result<Vec<String>> {
    let mut expanded = vec![String::new()];
    let mut rest = spec;
    while let Some((before, after)) = rest.split_once('*') {
        let (head, prefix) = before.split_at(before.rfind([',', '+']).map_or(0, |at| at + 1));
        let prefix = prefix.trim_start();
        let after = after.strip_prefix(".toml").unwrap_or(after);
        let ends_name = after.is_empty() || after.starts_with([',', '+', ':', ' ']);
        if !ends_name || !(prefix.is_empty() || prefix.ends_with('/')) {
            return Err(Error::refusal("`*` stands for all of a folder, as in `keep/*`"));
        }
        let names = sources.names_in(prefix)?;
        if expanded.len() * names.len() > MAX_EXPANSIONS {
            let limit = format!("this stands for too many policies: the limit is {MAX_EXPANSIONS}");
            return Err(Error::refusal(limit));
        }
        let longer = expanded
            .iter()
            .flat_map(|so_far| names.iter().map(move |name| format!("{so_far}{head}{name}")));
        (expanded, rest) = (longer.collect(), after);
    }
    Ok(expanded.into_iter().map(|so_far| so_far + rest).collect())
}

/// Cuts `text` at each `separator`, but not inside the name of a file that `exists`.
pub(super) fn split<'a>(
    text: &'a str,
    separator: char,
    exists: &dyn Fn(&str) -> bool,
) -> Vec<&'a str> {
    let (mut pieces, mut rest) = (Vec::new(), text);
    loop {
        let boundaries = rest.match_indices([',', '+', ':']).map(|(at, _)| at).chain([rest.len()]);
        let file_end = boundaries.rev().find(|&end| exists(&rest[..end])).unwrap_or(0);
        match rest[file_end..].find(separator) {
            Some(offset) => {
                pieces.push(rest[..file_end + offset].trim());
                rest = &rest[file_end + offset + 1..];
            }
            None => {
                pieces.push(rest.trim());
                return pieces;
            }
        }
    }
}

pub(super) fn layers<'a>(spec: &'a str, exists: &dyn Fn(&str) -> bool) -> Result<Vec<Layer<'a>>> {
    let layer = |text: &'a str| {
        let pieces = split(text, ':', exists);
        let parameters = pieces[1..].iter().map(|piece| {
            let (name, value) = piece.split_once('=').ok_or_else(|| {
                Error::refusal(format!("`{piece}` is not a parameter's NAME=VALUE"))
            })?;
            Ok((name.trim(), value.trim()))
        });
        match pieces[0] {
            "" => Err(Error::refusal("a policy's name is missing")),
            name => Ok(Layer { name, parameters: parameters.collect::<Result<_>>()? }),
        }
    };
    split(spec, '+', exists).into_iter().map(layer).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layers_and_parameters_come_apart() {
        let found = layers("balanced:a=1:b=-2 + keep/rush", &|_| false).unwrap();
        assert_eq!(found.iter().map(|l| l.name).collect::<Vec<_>>(), ["balanced", "keep/rush"]);
        assert_eq!(found[0].parameters, [("a", "1"), ("b", "-2")]);
        assert!(layers("balanced+", &|_| false).is_err());
        assert!(layers("balanced:a", &|_| false).is_err());
    }

    #[test]
    fn a_file_may_have_separators_in_its_name() {
        let exists = |name: &str| name == r"C:\c++\mine.toml";
        let found = layers(r"balanced+C:\c++\mine.toml:a=1", &exists).unwrap();
        assert_eq!(found[1].name, r"C:\c++\mine.toml");
        assert_eq!(found[1].parameters, [("a", "1")]);
    }
}
