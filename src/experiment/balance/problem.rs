//! A request for a balance, with its targets and levers read.

use super::levers::read_levers;
use super::request::{BalanceRequest, MAX_OPTIONS};
use crate::experiment::setup::Setup;
use crate::input::{Error, Result, check_fraction};
use crate::study::balance::{Lever, Pairing, Target, TargetNames, Targets};

pub(super) struct Problem<'a> {
    pub request: &'a BalanceRequest,
    /// That of the targets that name no policy or no difficulty.
    pub usual: Pairing,
    pub targets: Targets,
    /// As the request has them, but with no absolute path.
    pub target_texts: Vec<String>,
    pub levers: Vec<Lever>,
}

impl<'a> Problem<'a> {
    pub fn read(setup: &mut Setup, request: &'a BalanceRequest) -> Result<Self> {
        let (play, game) = (&request.play, setup.rule_set.game);
        let tolerance = check_fraction(request.tolerance).map_err(Error::refusal)?;
        if request.targets.is_empty() || request.output.shard.is_some() {
            return Err(Error::refusal("balancing needs a target, and cannot be sharded"));
        }
        if !(1..=MAX_OPTIONS).contains(&request.options) {
            return Err(Error::refusal(format!("--options: it must be from 1 to {MAX_OPTIONS}")));
        }
        if request.max_step == Some(0) {
            return Err(Error::refusal("--max-step: with 0, nothing could change"));
        }
        let read = |text: &String| {
            read_target(setup, text).map_err(|error| error.within(format!("--target {text}")))
        };
        let (targets, target_texts): (Vec<_>, _) =
            request.targets.iter().map(read).collect::<Result<_>>()?;
        let first_named = targets.iter().find_map(|target| target.difficulty.clone());
        let difficulty = match first_named.filter(|_| play.difficulty.is_none()) {
            Some(named) => named,
            None => setup.game(play)?.difficulty,
        };
        let [policy] =
            <[_; 1]>::try_from(setup.policies(play, &[game.default_policy])?).map_err(|_| {
                Error::refusal("balancing takes one -p")
                    .hint("for several players, name each in its target: casual@normal=0.5")
            })?;
        let usual = Pairing { policy, difficulty };
        let targets = Targets::new(targets, &usual, tolerance)?;
        let needs_handicap = targets.has_wins() && !game.handicaps.is_empty();
        let levers = read_levers(
            &setup.rule_set,
            request,
            if needs_handicap { game.handicaps } else { game.levers },
        )?;
        Ok(Self { request, usual, targets, target_texts, levers })
    }
}

/// The target, and its text for the record.
fn read_target(setup: &mut Setup, text: &str) -> Result<(Target, String)> {
    let games = setup.rule_set.games.clone();
    let difficulties: Vec<_> = games.iter().map(|game| game.difficulty.as_str()).collect();
    let names = TargetNames {
        difficulties: &difficulties,
        seats: &games[0].seat_names,
        parts: setup.rule_set.game.counted_parts,
    };
    let mut target = Target::parse(text, &names)?;
    let Some(typed) = target.policy.take() else { return Ok((target, text.into())) };
    let [policy] = <[_; 1]>::try_from(setup.policies.expand(&typed)?)
        .map_err(|_| Error::refusal("a target is for one policy"))?;
    for seat in setup.policies.seats_of(&policy) {
        setup.policies.parameters_of(&seat)?;
    }
    let text = text.replacen(&typed, &policy, 1);
    target.policy = Some(policy);
    Ok((target, text))
}
