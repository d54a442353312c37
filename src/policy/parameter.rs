//! The numbers of a policy file that can be set from the command line.

use std::ops::RangeInclusive;

use crate::input::names::with_look_alikes;
use crate::input::{Error, Field, Result};

const ANY: RangeInclusive<f64> = -1e9..=1e9;

#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub name: String,
    pub value: f64,
    pub range: Option<RangeInclusive<f64>>,
    /// Tuning keeps it to multiples of this.
    pub step: Option<f64>,
}

impl Parameter {
    /// Reads `name = 5` or `name = { value = 5, range = [0, 12], step = 1 }`.
    pub(super) fn read(field: &Field) -> Result<Self> {
        let name = field.key().to_owned();
        if !field.is_table() {
            return Ok(Self { name, value: field.number(ANY)?, range: None, step: None });
        }
        field.with_keys(&["value", "range", "step"])?;
        let range = field.optional("range").map(|range| read_range(&range)).transpose()?;
        let value = field.get("value")?.number(range.clone().unwrap_or(ANY))?;
        let step = field.optional("step").map(|step| step.number(1e-9..=1e9)).transpose()?;
        Ok(Self { name, value, range, step })
    }

    pub fn set(&mut self, text: &str) -> Result<()> {
        let range = self.range.clone().unwrap_or(ANY);
        self.value = text.parse().ok().filter(|value| range.contains(value)).ok_or_else(|| {
            let (name, min, max) = (&self.name, range.start(), range.end());
            let cause = format!("`{name}` must be a number from {min} to {max}, not `{text}`");
            with_look_alikes(Error::refusal(cause), text)
        })?;
        Ok(())
    }
}

fn read_range(field: &Field) -> Result<RangeInclusive<f64>> {
    let ends = field.items(2..=2)?;
    let min = ends[0].number(ANY)?;
    Ok(min..=ends[1].number(min..=*ANY.end())?)
}
