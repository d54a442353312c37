//! The variants of a sweep: each point of a grid, or each value of the rules moved a step.

use std::collections::HashSet;

use super::{Edition, Plugin};
use crate::input::{
    Error, Leaf, LeafValue, MOST_VARIANTS, Result, Setting, Vary, grouped, key_fits, unknown_name,
};
use crate::study::{Change, Stepped};

/// What marks a key as a policy's parameter, which is needed only where the rules have that key too.
const OF_POLICY: &str = "policy.";
const STEP_OF_FRACTION: f64 = 0.1;

pub(crate) struct Alteration<G> {
    pub change: Change,
    pub settings: Vec<Setting>,
    pub edition: Edition<G>,
    /// Each as `NAME=VALUE`.
    pub parameters: Vec<(String, String)>,
}

/// What one `--vary` sets.
enum Target {
    Rules(Vec<String>),
    Parameter(String),
}

fn check_size(variants: f64, hint: &str) -> Result<()> {
    if variants <= MOST_VARIANTS as f64 {
        return Ok(());
    }
    Err(Error::refusal(format!(
        "that makes {variants} variants, and the limit is {}",
        grouped(MOST_VARIANTS as u64)
    ))
    .hint(hint))
}

/// Every combination of the values, the last key changing fastest. `parameters` are the policies'.
pub(crate) fn grid_of<G: Plugin>(
    edition: &Edition<G>,
    axes: &[Vary],
    parameters: &[String],
) -> Result<Vec<Alteration<G>>> {
    check_size(
        axes.iter().map(|axis| axis.values.len() as f64).product(),
        "vary fewer keys at a time, or over fewer values",
    )?;
    let target = |axis: &Vary| {
        target_of(edition, &axis.key, parameters).map_err(|error| error.within("--vary"))
    };
    let targets = axes.iter().map(target).collect::<Result<Vec<_>>>()?;
    let mut names = HashSet::new();
    for target in &targets {
        let keys = match target {
            Target::Rules(keys) => keys.clone(),
            Target::Parameter(name) => vec![format!("{OF_POLICY}{name}")],
        };
        if let Some(twice) = keys.into_iter().find(|key| !names.insert(key.clone())) {
            return Err(Error::refusal(format!("--vary: `{twice}` is varied twice")));
        }
    }
    let points = axes.iter().fold(vec![Vec::new()], |points, axis| {
        points
            .iter()
            .flat_map(|point| axis.values.iter().map(move |value| [&point[..], &[value]].concat()))
            .collect()
    });
    let alter = |point: Vec<&String>| {
        let (mut settings, mut parameters, mut values) = (Vec::new(), Vec::new(), Vec::new());
        for ((axis, target), value) in axes.iter().zip(&targets).zip(point) {
            match target {
                Target::Rules(keys) => {
                    settings.extend(keys.iter().map(|key| Setting::varied(key, value)));
                    values.push((axis.key.clone(), value.clone()));
                }
                Target::Parameter(name) => {
                    parameters.push((name.clone(), value.clone()));
                    values.push((format!("{OF_POLICY}{name}"), value.clone()));
                }
            }
        }
        let edition =
            if settings.is_empty() { edition.shared() } else { edition.with(&settings)? };
        Ok(Alteration { change: Change { values, stepped: None }, settings, edition, parameters })
    };
    points.into_iter().map(alter).collect()
}

fn target_of<G: Plugin>(edition: &Edition<G>, key: &str, parameters: &[String]) -> Result<Target> {
    let is_of_rules = key.contains('.') || edition.file.body().optional(key).is_some();
    match key.strip_prefix(OF_POLICY).or((!is_of_rules).then_some(key)) {
        Some(name) if parameters.iter().any(|known| known == name) => {
            Ok(Target::Parameter(name.into()))
        }
        Some(name) => {
            let of_rules =
                edition.leaves("").into_iter().map(|leaf| leaf.key).filter(|_| name == key);
            Err(unknown_name("key or parameter", name, parameters.iter().cloned().chain(of_rules))
                .hint(format!("`list {}` shows them", G::NAME)))
        }
        None if key.contains('*') => {
            Ok(Target::Rules(edition.some_leaves(key)?.into_iter().map(|leaf| leaf.key).collect()))
        }
        None => Ok(Target::Rules(vec![key.into()])),
    }
}

/// A step each way of each value that fits one of the `patterns`, or of every value that bears on
/// one of `games`. Steps that the rules do not allow are left out.
pub(crate) fn single_steps<G: Plugin>(
    edition: &Edition<G>,
    patterns: &[String],
    games: &[std::sync::Arc<G>],
) -> Result<Vec<Alteration<G>>> {
    let named = patterns
        .iter()
        .map(|pattern| edition.some_leaves(pattern).map_err(|error| error.within("--keys")));
    let (mut leaves, mut seen) = (named.collect::<Result<Vec<_>>>()?.concat(), HashSet::new());
    if patterns.is_empty() {
        leaves = edition.leaves("");
        leaves.retain(|leaf| {
            games.iter().any(|game| (G::WORKBENCH.bears_on_winning)(game, &leaf.key))
        });
    }
    leaves.retain(|leaf| seen.insert(leaf.key.clone()));
    let steps: Vec<_> = leaves
        .iter()
        .flat_map(|leaf| neighbours::<G>(leaf).into_iter().map(move |value| (leaf, value)))
        .collect();
    check_size(steps.len() as f64, "narrow it with --keys, as in --keys 'tables.*'")?;
    let alter = |(leaf, value): (&Leaf, String)| {
        let settings = vec![Setting::varied(&leaf.key, &value)];
        let stepped = Stepped {
            words: leaf.words.clone(),
            before: leaf.value.to_string(),
            is_stand_in: edition.file.is_stand_in(&leaf.key),
        };
        let change = Change { values: vec![(leaf.key.clone(), value)], stepped: Some(stepped) };
        Some(Alteration {
            change,
            edition: edition.with(&settings).ok()?,
            settings,
            parameters: Vec::new(),
        })
    };
    Some(steps.into_iter().filter_map(alter).collect::<Vec<_>>())
        .filter(|all| !all.is_empty())
        .ok_or_else(|| Error::refusal("--sensitivity: no value here can be moved a step"))
}

fn neighbours<G: Plugin>(leaf: &Leaf) -> Vec<String> {
    match &leaf.value {
        LeafValue::Whole(number) => {
            [-1, 1].map(|step| number.saturating_add(step).to_string()).into()
        }
        LeafValue::Real(number) => [-1.0, 1.0]
            .map(|sign| (((number + sign * STEP_OF_FRACTION) * 1e9).round() / 1e9).to_string())
            .into(),
        LeafValue::Flag(flag) => vec![(!flag).to_string()],
        LeafValue::Text(word) => {
            let ladders =
                G::WORKBENCH.ladders.iter().filter(|(pattern, _)| key_fits(pattern, &leaf.key));
            let rungs = ladders.flat_map(|(_, words)| words.windows(2));
            rungs
                .filter_map(|pair| {
                    Some(pair[1 - pair.iter().position(|known| known == word)?].to_owned())
                })
                .collect()
        }
    }
}
