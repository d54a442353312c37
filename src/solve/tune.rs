//! Tuning a policy's parameters by the cross-entropy method, and writing the result as a file.

use toml_edit::{DocumentMut, Item, Value};

use super::context::SolveContext;
use super::packing::{Packer, Unpacker};
use crate::engine::Stream;
use crate::input::{Error, ErrorKind, Result};
use crate::policy::{Parameter, PolicyFile};

const CANDIDATES: usize = 24;
const ELITE: usize = 6;

/// Plays this many games with each list of values, all on one seed, and gives each one's score.
/// It is interrupted if its time runs out.
pub(crate) type Trial<'a> = &'a mut dyn FnMut(&[Vec<f64>], u64, u64) -> Result<Vec<f64>>;

pub(crate) struct Tuner {
    /// Each has a range.
    pub parameters: Vec<Parameter>,
    /// For each candidate of the first step. Later steps have smaller gaps to find, and play more.
    pub games: u64,
}

impl Tuner {
    /// The best values that it found, and the whole steps that it took.
    pub fn tune(&self, trial: Trial, context: &mut SolveContext) -> Result<(Vec<f64>, u64)> {
        let widths: Vec<f64> =
            self.parameters.iter().flat_map(|p| &p.range).map(|r| r.end() - r.start()).collect();
        let mut means: Vec<f64> = self.parameters.iter().map(|p| p.value).collect();
        let (mut spreads, mut steps): (Vec<f64>, u64) =
            (widths.iter().map(|width| width / 4.0).collect(), 0);
        if let Some(mut saved) = context.saved.as_deref().map(Unpacker) {
            (steps, means, spreads) =
                (saved.list_of(1)?[0], saved.list_of(widths.len())?, saved.list_of(widths.len())?);
        }
        let (allowed, mut last_step) = (context.budget.seconds, 0.0);
        while context
            .budget
            .steps
            .map_or(steps == 0 || context.seconds() + 1.3 * last_step < allowed, |all| steps < all)
        {
            let (started, seed) = (context.seconds(), context.seed.wrapping_add(1 + steps));
            let mut stream = Stream::new(!seed);
            let mut draw = || {
                self.rounded(
                    means
                        .iter()
                        .zip(&spreads)
                        .map(|(mean, spread)| mean + spread * bell(&mut stream)),
                )
            };
            let mut candidates = vec![self.rounded(means.iter().copied())];
            candidates.resize_with(CANDIDATES, &mut draw);
            let scores = match trial(&candidates, self.games_of_step(steps), seed) {
                Ok(scores) => scores,
                Err(error) => {
                    context.checkpoint(1.0, || pack(steps, &means, &spreads))?;
                    if error.kind() == ErrorKind::Interrupted { break } else { return Err(error) }
                }
            };
            let mut ranked: Vec<_> = scores.iter().zip(&candidates).collect();
            ranked.sort_by(|a, b| b.0.total_cmp(a.0));
            for (index, width) in widths.iter().enumerate() {
                let elite = || ranked[..ELITE].iter().map(|(_, values)| values[index]);
                // Measured from the old mean, the spread stays wide for as long as the mean is on the move.
                let spread = (elite().map(|value| (value - means[index]).powi(2)).sum::<f64>()
                    / ELITE as f64)
                    .sqrt();
                let least = (width / 100.0).max(self.parameters[index].step.unwrap_or(0.0) / 3.0);
                spreads[index] = (spreads[index].midpoint(spread) * 0.95).max(least);
                means[index] = elite().sum::<f64>() / ELITE as f64;
            }
            (steps, last_step) = (steps + 1, context.seconds() - started);
            let done = context
                .budget
                .steps
                .map_or(context.seconds() / allowed, |all| steps as f64 / all as f64);
            context.checkpoint(done, || pack(steps, &means, &spreads))?;
        }
        Ok((self.rounded(means.into_iter()), steps))
    }

    /// For each candidate; steps are counted from 0.
    pub fn games_of_step(&self, step: u64) -> u64 {
        self.games + self.games * step / 2
    }

    /// To each parameter's step, or else to about a hundredth of its range, so that a file reads well.
    fn rounded(&self, values: impl Iterator<Item = f64>) -> Vec<f64> {
        let round = |(value, parameter): (f64, &Parameter)| {
            let (least, most) = parameter.range.clone().expect("it has a range").into_inner();
            let mut tens = std::iter::successors(Some(1e9), |step| Some(step / 10.0)).take(19);
            let step = parameter
                .step
                .or_else(|| tens.find(|step| *step <= (most - least) / 50.0))
                .unwrap_or(1.0);
            let text = format!("{:.9}", (value / step).round() * step);
            text.parse().unwrap_or(value).clamp(least, most) + 0.0
        };
        values.zip(&self.parameters).map(round).collect()
    }
}

fn pack(steps: u64, means: &[f64], spreads: &[f64]) -> Vec<u8> {
    Packer::default().with(&[steps]).with(means).with(spreads).0
}

/// Nearly a standard normal draw, in arithmetic that is the same on every machine.
fn bell(stream: &mut Stream) -> f64 {
    (0..12).map(|_| f64::from(stream.pick(1001)) / 1000.0).sum::<f64>() - 6.0
}

/// One file with the rules of all `layers`, their comments, and their parameters' present values.
pub(crate) fn tuned_file(layers: &[PolicyFile], about: &str) -> Result<String> {
    let mut whole = DocumentMut::new();
    for (index, layer) in layers.iter().enumerate() {
        let source = layer.document().source();
        let mut text: DocumentMut =
            source.text().parse().map_err(|error| Error::failure(format!("{error}")))?;
        for Parameter { name, value, .. } in &layer.parameters {
            let entry = &mut text["parameters"][name];
            set_number(if entry.is_table_like() { &mut entry["value"] } else { entry }, *value);
        }
        if index == 0 {
            whole = text;
            continue;
        }
        if layer.slips != layers[0].slips || inherits(&text) {
            let cause = format!(
                "{} inherits, or has other `slips` than the first layer, so they cannot be one file",
                source.name()
            );
            return Err(
                Error::refusal(cause).hint("copy its rules into a whole policy, and tune that")
            );
        }
        for (key, item) in
            text.iter().filter(|(key, _)| !["format", "game", "about", "slips"].contains(key))
        {
            let Some(names) = item.as_table_like() else {
                whole[key] = unplaced(item.clone());
                continue;
            };
            let ours = whole.entry(key).or_insert_with(toml_edit::table);
            for (name, meaning) in names.iter() {
                if ours.get(name).is_some() {
                    return Err(Error::refusal(format!(
                        "two layers both have a `{name}`, so they cannot be one file"
                    )));
                }
                ours[name] = meaning.clone();
            }
        }
    }
    whole["about"] = toml_edit::value(about);
    Ok(whole.to_string())
}

fn inherits(file: &DocumentMut) -> bool {
    let mut rules =
        file.iter().flat_map(|(_, rules)| (0..).map_while(|number: usize| rules.get(number)));
    rules.any(|rule| rule.get("choose").and_then(Item::as_str) == Some("inherit"))
}

fn set_number(item: &mut Item, number: f64) {
    let mut value =
        if number.fract() == 0.0 { Value::from(number as i64) } else { Value::from(number) };
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}

/// Rules that will be written after the others, and not at their places in the file that they came from.
fn unplaced(mut rules: Item) -> Item {
    rules
        .as_array_of_tables_mut()
        .into_iter()
        .flat_map(|all| all.iter_mut())
        .for_each(|rule| rule.set_position(Some(isize::MAX)));
    rules
}
