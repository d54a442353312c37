//! The decisions of a line-up's games, for imitation and analysis.

use super::request::Play;
use super::setup::Entry;
use crate::input::{Error, Result};
use crate::plugin::DecisionLog;

pub(super) fn decisions(entry: &Entry, play: &Play) -> Result<DecisionLog> {
    let mut setup = entry.set_up(play)?;
    let (rules, policies) = (setup.game(play)?, setup.policies(play, &[setup.default_policy()])?);
    if policies.len() > 1 {
        return Err(Error::refusal("decisions are those of one policy, or of one table of them"));
    }
    let rows = setup.rows(&policies, &[rules])?;
    setup.warn();
    Ok((setup.rule_set.game.decision_log)(&rows[0], play.seed)?
        .cancelled_by(entry.context.cancel.clone()))
}
