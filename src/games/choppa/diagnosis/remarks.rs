//! What is worth a warning about the cards.

use super::habits::Trial;
use super::tables::ZoneCounters;
use crate::games::choppa::Choppa;
use crate::games::choppa::counters::ENTERED;
use crate::games::choppa::habit::{Habit, TURNS_OF_FARMING};
use crate::games::choppa::terrain::Terrain;
use crate::games::choppa::zone::{Path, Zone};
use crate::report::{percent, points};
use crate::run::Row;
use crate::stats::{Confidence, Estimate};

/// A zone is far from the rest if its effect is surely this large, and this many times the median zone's.
const FAR_EFFECT: f64 = 0.05;
const FAR_RATIO: f64 = 3.0;

/// A warning that one row of a run gives cause for.
pub(super) struct Remark {
    pub kind: &'static str,
    /// The zone or the path that it is about.
    pub subject: String,
    /// Of the remarks of one kind and subject, only the strongest is told.
    pub strength: f64,
    pub text: String,
}

pub(super) fn far_zones(counted: ZoneCounters, row: &Row) -> Vec<Remark> {
    let effects = counted.effects(Confidence::family(counted.zones().len()));
    let mut sizes: Vec<f64> = effects.iter().map(|(_, effect)| effect.value.abs()).collect();
    sizes.sort_by(f64::total_cmp);
    let far = sizes
        .get(sizes.len().saturating_sub(1) / 2)
        .map_or(0.0, |median| FAR_RATIO * median)
        .max(FAR_EFFECT);
    let remark = |(zone, effect): (u8, Estimate)| {
        let (name, size) =
            (&counted.game.zones[usize::from(zone)].name, 100.0 * effect.value.abs());
        let text = match counted.worst_cause(zone).filter(|_| effect.value < 0.0) {
            Some(cause) => format!(
                "{name} is far deadlier than the rest: it costs {} {size:.1} points, and members are lost most of all to {cause}",
                row.name()
            ),
            None => format!(
                "{name} is far from the rest: it moves {} by {} points",
                row.name(),
                points(effect.value)
            ),
        };
        Remark { kind: "zone_far_from_rest", subject: name.clone(), strength: size, text }
    };
    effects
        .into_iter()
        .filter(|(_, effect)| effect.low > far || effect.high < -far)
        .map(remark)
        .collect()
}

/// The zones with special rules in which games are cut off.
pub(super) fn never_left(counted: ZoneCounters, row: &Row) -> Vec<Remark> {
    let special =
        counted.zones().zip(counted.game.zones.iter()).filter(|(_, card)| card.has_special_rules);
    let remark = |(zone, card): (u8, &Zone)| {
        let share = counted.cut_off(zone) as f64 / counted.visits(zone).0[ENTERED] as f64;
        let text = format!(
            "{} is never left in {} of the visits of {}: those games reach the turn limit there",
            card.name,
            percent(share),
            row.name()
        );
        (share > 0.0).then(|| Remark {
            kind: "zone_never_left",
            subject: card.name.clone(),
            strength: share,
            text,
        })
    };
    special.filter_map(remark).collect()
}

pub(super) fn farmable(game: &Choppa, trial: &Trial, row: &Row) -> Option<Remark> {
    let gain = trial.gain.filter(|gain| trial.habit == Habit::Farm && gain.low > 0.0)?;
    let name = &game.zones[usize::from(trial.zone)].name;
    let text = format!(
        "{name} is worth farming: standing still to salvage for {TURNS_OF_FARMING} turns gains {} {:.1} points",
        row.name(),
        100.0 * gain.value
    );
    Some(Remark { kind: "zone_worth_farming", subject: name.clone(), strength: gain.value, text })
}

/// A path that the policy never takes, and that would cost it dearly.
pub(super) fn shunned(game: &Choppa, trial: &Trial, row: &Row) -> Option<Remark> {
    let (Habit::Path(path), Some(gain)) = (trial.habit, trial.gain) else { return None };
    let (zone, cost) = (&game.zones[usize::from(trial.zone)], -100.0 * gain.value);
    let subject = format!("the path `{}` of {}", zone.paths[usize::from(path)].name, zone.name);
    let text = format!(
        "{subject} seems never better: {} never takes it, and would lose {cost:.1} points by it",
        row.name()
    );
    (trial.taken == 0 && gain.high < -FAR_EFFECT).then_some(Remark {
        kind: "path_never_better",
        subject,
        strength: cost,
        text,
    })
}

/// The paths that have as many spaces of each terrain as another, and more.
pub(super) fn detours(zone: &Zone) -> Vec<Remark> {
    let count = |path: &Path, terrain| path.track.iter().filter(|&&space| space == terrain).count();
    let remark = |path: &Path| {
        let is_within = |other: &&Path| {
            other.length() < path.length()
                && Terrain::WORDS
                    .iter()
                    .all(|&(_, terrain)| count(other, terrain) <= count(path, terrain))
                && count(other, Terrain::Dense) == count(path, Terrain::Dense)
        };
        let (other, subject) = (
            zone.paths.iter().find(is_within)?,
            format!("the path `{}` of {}", path.name, zone.name),
        );
        let text = format!(
            "{subject} seems never better than `{}`: it has the same spaces and more, and no more cover",
            other.name
        );
        Some(Remark { kind: "path_never_better", subject, strength: f64::INFINITY, text })
    };
    zone.paths.iter().filter_map(remark).collect()
}
