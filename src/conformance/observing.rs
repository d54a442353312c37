//! What an environment shows of a decision.

use super::require::require;
use crate::input::Result;
use crate::plugin::{NO_ACTION, Observer, Plugin};

/// `states` differ only in what the seat cannot see.
pub(super) fn check_observation<G: Plugin>(
    observer: &Observer<G>,
    states: [&G::State; 2],
    (seat, decision): (usize, G::Decision),
) -> Result<()> {
    let spaces = &observer.spaces;
    let [real, imagined] = states.map(|state| {
        let mut numbers = vec![0.0; spaces.observation.len()];
        observer.observe(state, (seat, 0), Some(decision), &mut numbers);
        numbers
    });
    for (place, name) in spaces.observation.iter().enumerate() {
        let number = real[place];
        require((spaces.low[place]..=spaces.high[place]).contains(&number), || {
            format!("`{name}` is observed as {number}, outside its bounds")
        })?;
        require(number == imagined[place], || format!("observing `{name}` shows what is hidden"))?;
    }
    Ok(())
}

pub(super) fn check_actions<G: Plugin>(
    observer: &Observer<G>,
    decision: G::Decision,
    choices: &[G::Choice],
) -> Result<()> {
    let mut actions = Vec::new();
    observer.number(decision, choices, &mut actions);
    require(actions.len() == choices.len(), || "some choices are not numbered".into())?;
    actions.retain(|&action| action != NO_ACTION);
    actions.sort_unstable();
    let fit = actions.last().is_some_and(|&last| (last as usize) < observer.spaces.actions.len());
    require(fit && actions.is_sorted_by(|a, b| a < b), || {
        format!("the choices need an action each, and have {actions:?}")
    })
}
