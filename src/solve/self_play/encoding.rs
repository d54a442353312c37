//! How a seat's view and its choices become a network's inputs.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::input::{Error, Result};
use crate::policy::{Scripted, Vocabulary};
use crate::solve::features::{FeatureHook, Features};
use crate::solve::net::Input;

/// A choice that has no name and no variables is known by its place among the legal ones, up to this.
const PLACES: usize = 16;
/// A whole number that takes no more values than this gets a row for each, besides the one for its size.
const MAX_VALUES: f64 = 24.0;
/// No input is further than this many standard deviations from its mean.
const MAX_INPUT: f32 = 6.0;
/// The first rows are a bias, the share of the turn limit that has gone, how far down the list a
/// choice is, and the places.
const CLOCK: usize = 1;
const DEPTH: usize = 2;
const FIRST_PLACE: usize = 3;

/// What each of a network's inputs means. It is stored with the network, and names what it reads,
/// so a game may gain variables without spoiling the policies that have been learned.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Encoding {
    /// Each decision, and each of its actions as `decision.action`.
    words: Vec<String>,
    variables: Vec<Scale>,
    features: usize,
}

#[derive(Clone, Serialize, Deserialize)]
struct Scale {
    name: String,
    mean: f32,
    deviation: f32,
    /// The least value that has a row, and how many have.
    least: i32,
    values: usize,
}

/// The inputs of one decision: those of the position, and then those of each choice.
#[derive(Default)]
pub(super) struct Description {
    pub inputs: Vec<Input>,
    pub position: Range<usize>,
    pub choices: Vec<Range<usize>>,
    /// Each option variable's values in turn.
    columns: Vec<f64>,
}

/// An encoding, with its names looked up in one game's vocabulary.
pub(super) struct Encoder<G: Scripted> {
    pub vocabulary: Vocabulary<G>,
    hook: Option<FeatureHook<G>>,
    decisions: Vec<DecisionRows>,
    first_feature: usize,
    features: usize,
}

#[derive(Default)]
struct DecisionRows {
    own: Option<usize>,
    actions: Vec<Option<usize>>,
    /// A variable's place in the vocabulary, its first row, and its scale.
    of_position: Vec<(usize, usize, Scale)>,
    of_option: Vec<(usize, usize, Scale)>,
}

impl Scale {
    fn new(name: &str, seen: &[f64], is_whole: bool) -> Self {
        let count = seen.len().max(1) as f64;
        let mean = seen.iter().sum::<f64>() / count;
        let variance =
            seen.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>() / count;
        let least = seen.iter().copied().fold(mean, f64::min);
        let span = seen.iter().copied().fold(mean, f64::max) - least;
        let has_rows = is_whole && (2.0..MAX_VALUES).contains(&span);
        Self {
            name: name.into(),
            mean: mean as f32,
            // A value that is seldom met must not become a huge input.
            deviation: if span > 0.0 { variance.sqrt().max(span / 5.0) as f32 } else { 1.0 },
            least: least as i32,
            values: if has_rows { span as usize + 1 } else { 0 },
        }
    }

    #[inline]
    fn add(&self, row: usize, value: f64, inputs: &mut Vec<Input>) {
        let size = ((value as f32 - self.mean) / self.deviation).clamp(-MAX_INPUT, MAX_INPUT);
        inputs.push(Input { row: row as u32, value: size });
        if self.values > 0 {
            let place = (value as i64 - i64::from(self.least)).clamp(0, self.values as i64 - 1);
            inputs.push(mark(row + 1 + place as usize));
        }
    }
}

fn mark(row: usize) -> Input {
    Input { row: row as u32, value: 1.0 }
}

impl Encoding {
    /// `seen` has values that each variable took in some games.
    pub fn new<G: Scripted>(
        vocabulary: &Vocabulary<G>,
        seen: &[Vec<f64>],
        hook: Option<FeatureHook<G>>,
    ) -> Self {
        let mut words = Vec::new();
        for kind in &vocabulary.decisions {
            words.push(kind.name.to_owned());
            words.extend(kind.actions.iter().map(|(action, _)| format!("{}.{action}", kind.name)));
        }
        let variables = vocabulary.variables.iter().zip(seen).map(|(variable, seen)| {
            Scale::new(variable.name, seen, variable.range.is_some() && variable.divisor == 1.0)
        });
        Self { words, variables: variables.collect(), features: hook.map_or(0, |hook| hook.count) }
    }

    /// The size of each row's first weights. Those for single values begin near 0, so that the
    /// network starts out smooth.
    pub fn first_sizes(&self) -> Vec<f32> {
        let size = (1.5 / (self.variables.len() as f32 + 2.0).sqrt()).min(0.6);
        let mut sizes =
            [vec![0.5, 0.05, 0.05], vec![0.05; PLACES], vec![0.5; self.words.len()]].concat();
        for scale in &self.variables {
            sizes.extend([size].into_iter().chain(std::iter::repeat_n(0.02, scale.values)));
        }
        [sizes, vec![0.08; self.features]].concat()
    }

    pub fn rows(&self) -> usize {
        let of_variables =
            self.variables.iter().fold(0_usize, |rows, scale| rows.saturating_add(scale.values));
        (FIRST_PLACE + PLACES + self.words.len() + self.variables.len())
            .saturating_add(of_variables)
            .saturating_add(self.features)
    }
}

impl<G: Scripted> Encoder<G> {
    pub fn new(encoding: &Encoding, game: &G, hook: Option<FeatureHook<G>>) -> Result<Self> {
        let (vocabulary, first_word) = (game.vocabulary(), FIRST_PLACE + PLACES);
        let row_of =
            |word: &str| Some(first_word + encoding.words.iter().position(|known| known == word)?);
        let rows = vocabulary.decisions.iter().map(|kind| DecisionRows {
            own: row_of(kind.name),
            actions: kind
                .actions
                .iter()
                .map(|(action, _)| row_of(&format!("{}.{action}", kind.name)))
                .collect(),
            ..DecisionRows::default()
        });
        let (mut decisions, mut row) =
            (rows.collect::<Vec<_>>(), first_word + encoding.words.len());
        for scale in &encoding.variables {
            let place =
                vocabulary.variables.iter().position(|variable| variable.name == scale.name);
            let place = place.ok_or_else(|| {
                Error::refusal(format!(
                    "it reads the variable `{}`, which these rules lack",
                    scale.name
                ))
            })?;
            let variable = &vocabulary.variables[place];
            for &decision in &variable.decisions {
                let DecisionRows { of_position, of_option, .. } = &mut decisions[decision.into()];
                if variable.is_of_option() { of_option } else { of_position }.push((
                    place,
                    row,
                    scale.clone(),
                ));
            }
            row += 1 + scale.values;
        }
        if encoding.features > hook.map_or(0, |hook| hook.count) {
            return Err(Error::refusal("it reads features that this game no longer has"));
        }
        Ok(Self { vocabulary, hook, decisions, first_feature: row, features: encoding.features })
    }

    fn add_features(
        &self,
        game: &G,
        view: G::View<'_>,
        choice: Option<G::Choice>,
        inputs: &mut Vec<Input>,
    ) {
        if let Some(FeatureHook { count, describe }) = self.hook {
            let mut features = Features {
                inputs,
                first_row: self.first_feature,
                declared: count,
                known: self.features,
            };
            describe(game, view, choice, &mut features);
        }
    }

    /// `choices` are all the legal ones, in their order.
    pub fn describe(
        &self,
        (game, view, turns): (&G, G::View<'_>, u32),
        (decision, choices): (G::Decision, &[G::Choice]),
        into: &mut Description,
    ) {
        let Description { inputs, columns, .. } = into;
        let (rows, variables) = (&self.decisions[decision.into()], &self.vocabulary.variables);
        inputs.clear();
        inputs.extend([
            mark(0),
            Input { row: CLOCK as u32, value: 2.0 * turns as f32 / game.turn_limit() as f32 },
        ]);
        inputs.extend(rows.own.map(mark));
        for (place, row, scale) in &rows.of_position {
            scale.add(*row, variables[*place].value(game, view, None), inputs);
        }
        self.add_features(game, view, None, inputs);
        into.position = 0..inputs.len();

        let actions = &self.vocabulary.decisions[decision.into()].actions;
        let action = |choice: &G::Choice| actions.iter().position(|(_, named)| named == choice);
        let options: smallvec::SmallVec<[G::Choice; 32]> =
            choices.iter().copied().filter(|choice| action(choice).is_none()).collect();
        columns.clear();
        for (place, ..) in &rows.of_option {
            variables[*place].add_values(game, view, &options, columns);
        }
        into.choices.clear();
        let mut option = 0;
        for (place, choice) in choices.iter().enumerate() {
            let first = inputs.len();
            match action(choice) {
                Some(action) => inputs.extend(rows.actions[action].map(mark)),
                None if rows.of_option.is_empty() => {
                    inputs.push(mark(FIRST_PLACE + place.min(PLACES - 1)));
                    inputs.push(Input {
                        row: DEPTH as u32,
                        value: 2.0 * place as f32 / choices.len() as f32,
                    });
                }
                None => {
                    for ((_, row, scale), column) in
                        rows.of_option.iter().zip(columns.chunks(options.len()))
                    {
                        scale.add(*row, column[option], inputs);
                    }
                    option += 1;
                }
            }
            self.add_features(game, view, Some(*choice), inputs);
            into.choices.push(first..inputs.len());
        }
    }
}
