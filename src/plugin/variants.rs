//! The variants of a sweep: each point of a grid, or each value of the rules moved a step.

use std::collections::HashSet;

use super::rule_set::Games;
use super::{GameType, RuleSet, Rules};
use crate::input::leaf::address::Address;
use crate::input::leaf::path::{Step, parse_key};
use crate::input::{
    Error, Leaf, LeafValue, MAX_VARIANTS, Result, Setting, Vary, grouped, key_fits, unknown_name,
};
use crate::study::{Change, Stepped};

/// What marks a key as a policy's parameter, which is needed only where the rules have that key too.
const OF_POLICY: &str = "policy.";
const STEP_OF_FRACTION: f64 = 0.1;

pub(crate) struct Alteration {
    pub change: Change,
    pub settings: Vec<Setting>,
    pub games: Games,
    /// The name and the new value of each policy parameter that it sets.
    pub parameters: Vec<(String, String)>,
}

/// What one `--vary` sets.
enum AxisTarget {
    Rules(Vec<Address>),
    Parameter(String),
}

fn check_size(variants: f64, hint: &str) -> Result<()> {
    if variants <= MAX_VARIANTS as f64 {
        return Ok(());
    }
    Err(Error::refusal(format!(
        "that makes {variants} variants, and the limit is {}",
        grouped(MAX_VARIANTS as u64)
    ))
    .hint(hint))
}

/// Every combination of the values, the last key changing fastest. `parameters` are the policies'.
pub(crate) fn grid_of(
    rule_set: &RuleSet,
    axes: &[Vary],
    parameters: &[String],
    played: &[Rules],
) -> Result<Vec<Alteration>> {
    check_size(
        axes.iter().map(|axis| axis.values.len() as f64).product(),
        "vary fewer keys at a time, or over fewer values",
    )?;
    let targets = axes.iter().map(|axis| target_of(rule_set, axis, parameters));
    let targets = targets.collect::<Result<Vec<_>>>()?;
    check_apart(axes, &targets)?;
    let mut variants = rule_set.variants();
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
                AxisTarget::Rules(_) => {
                    settings.push(Setting::varied(&axis.key, value));
                    values.push((axis.key.clone(), value.clone()));
                }
                AxisTarget::Parameter(name) => {
                    parameters.push((name.clone(), value.clone()));
                    values.push((format!("{OF_POLICY}{name}"), value.clone()));
                }
            }
        }
        let mut games = variants.games_with(&settings)?;
        games.keep(played);
        Ok(Alteration { change: Change { values, stepped: None }, settings, games, parameters })
    };
    points.into_iter().map(alter).collect()
}

fn target_of(rule_set: &RuleSet, axis: &Vary, parameters: &[String]) -> Result<AxisTarget> {
    let key = &*axis.key;
    let name = key.strip_prefix(OF_POLICY).unwrap_or(key);
    if parameters.iter().any(|known| known == name) && rule_set.file.body().optional(key).is_none()
    {
        return Ok(AxisTarget::Parameter(name.into()));
    }
    let setting = Setting::varied(key, &axis.values[0]);
    rule_set.file.addresses(&setting, rule_set.game.optional_keys).map(AxisTarget::Rules).map_err(
        |error| {
            if name == key && !matches!(parse_key(key).as_deref(), Ok([Step::Name(_)])) {
                return error;
            }
            let of_rules =
                rule_set.leaves("").unwrap_or_default().into_iter().filter(|_| name == key);
            let known =
                parameters.iter().cloned().chain(of_rules.map(|(address, _)| address.key()));
            unknown_name("key or parameter", name, known)
                .hint(format!("`list {}` shows them", rule_set.game.argument))
                .within("--vary")
        },
    )
}

/// Refuses two axes that reach one value, for the later would undo the earlier.
fn check_apart(axes: &[Vary], targets: &[AxisTarget]) -> Result<()> {
    for (later, target) in targets.iter().enumerate() {
        for (earlier, other) in targets[..later].iter().enumerate() {
            if let Some(twice) = target.shared_with(other) {
                let (earlier, later) = (&axes[earlier].key, &axes[later].key);
                return Err(Error::refusal(format!("--vary: `{twice}` is varied twice"))
                    .note(format!("both `{earlier}` and `{later}` reach it")));
            }
        }
    }
    Ok(())
}

impl AxisTarget {
    /// The key of something that both set.
    fn shared_with(&self, other: &Self) -> Option<String> {
        match (self, other) {
            (Self::Parameter(ours), Self::Parameter(theirs)) => {
                (ours == theirs).then(|| format!("{OF_POLICY}{ours}"))
            }
            (Self::Rules(ours), Self::Rules(theirs)) => ours
                .iter()
                .find(|one| theirs.iter().any(|other| one.overlaps(other)))
                .map(Address::key),
            _ => None,
        }
    }
}

/// A step each way of each value that fits one of the `patterns`, or of every value that bears on
/// one of `games`. Steps that the rules do not allow are left out.
pub(crate) fn single_steps(
    rule_set: &RuleSet,
    patterns: &[String],
    games: &[Rules],
) -> Result<Vec<Alteration>> {
    let leaves_of = |pattern: &str| -> Result<Vec<Leaf>> {
        let found =
            rule_set.leaves(pattern).map_err(|error| error.within(format!("--keys {pattern}")))?;
        Ok(found.into_iter().map(|(address, value)| Leaf::at(&address, value)).collect())
    };
    let named = patterns.iter().map(|pattern| leaves_of(pattern));
    let (mut leaves, mut seen) = (named.collect::<Result<Vec<_>>>()?.concat(), HashSet::new());
    if patterns.is_empty() {
        leaves = leaves_of("")?;

        leaves.retain(|leaf| {
            games.iter().any(|rules| (rule_set.game.bears_on_winning)(&*rules.game, &leaf.key))
        });
    }
    leaves.retain(|leaf| seen.insert(leaf.key.clone()));
    let steps: Vec<_> = leaves
        .iter()
        .flat_map(|leaf| {
            neighbours(rule_set.game, leaf).into_iter().map(move |value| (leaf, value))
        })
        .collect();
    check_size(
        steps.len() as f64,
        &format!("narrow it with --keys; `list {}` shows them", rule_set.game.argument),
    )?;
    let mut variants = rule_set.variants();
    let alter = |(leaf, value): (&Leaf, String)| {
        let settings = vec![Setting::varied(&leaf.key, &value)];
        let stepped = Stepped {
            words: leaf.words.clone(),
            before: leaf.value.to_string(),
            is_stand_in: rule_set.file.is_stand_in(&leaf.key),
        };
        let change = Change { values: vec![(leaf.key.clone(), value)], stepped: Some(stepped) };
        let mut changed = variants.games_if_allowed(&settings)?;
        changed.keep(games);
        Some(Alteration { change, games: changed, settings, parameters: Vec::new() })
    };
    Some(steps.into_iter().filter_map(alter).collect::<Vec<_>>())
        .filter(|all| !all.is_empty())
        .ok_or_else(|| Error::refusal("--sensitivity: no value here can be moved a step"))
}

fn neighbours(game: &GameType, leaf: &Leaf) -> Vec<String> {
    match &leaf.value {
        LeafValue::Whole(number) => {
            [-1, 1].map(|step| number.saturating_add(step).to_string()).into()
        }
        LeafValue::Real(number) => [-1.0, 1.0]
            .map(|sign| (((number + sign * STEP_OF_FRACTION) * 1e9).round() / 1e9).to_string())
            .into(),
        LeafValue::Flag(flag) => vec![(!flag).to_string()],
        LeafValue::Text(word) => {
            let ladders = game.ladders.iter().filter(|(pattern, _)| key_fits(pattern, &leaf.key));
            let rungs = ladders.flat_map(|(_, words)| words.windows(2));
            rungs
                .filter_map(|pair| {
                    Some(pair[1 - pair.iter().position(|known| known == word)?].to_owned())
                })
                .collect()
        }
    }
}
