//! What `--target` asks for, and how far a game is from it.

use super::readings::{Reading, SideEffect, Unit};
use crate::input::{Error, Result, parse_share, unknown_name};
use crate::run::{Row, Seat};
use crate::stats::{Estimate, Leeway};

const EVEN: &str = "even";
/// A part's effect and a mean length are measured less exactly than a win rate, so they get this
/// many times its tolerance, the length as a share of itself.
const LOOSER: f64 = 2.0;

#[derive(Clone, Copy, PartialEq)]
enum Aim {
    WinRate { seat: usize, wanted: f64 },
    Turns(f64),
    EvenParts,
    EvenSeats,
}

/// The names that a game gives targets.
pub(crate) struct TargetNames<'a> {
    pub difficulties: &'a [&'a str],
    pub seats: &'a [String],
    /// The game's word for its parts, if it measures their effects.
    pub parts: Option<&'a str>,
}

/// One `--target`.
pub(crate) struct Target {
    /// What comes before `@`.
    pub policy: Option<String>,
    /// Given only by a solo game's win rate.
    pub difficulty: Option<String>,
    name: String,
    aim: Aim,
}

/// A policy at a difficulty.
#[derive(Clone, PartialEq)]
pub(crate) struct Pairing {
    pub policy: String,
    pub difficulty: String,
}

pub(crate) struct Targets {
    /// One for each row to play.
    pub pairings: Vec<Pairing>,
    /// Each with the place of its pairing.
    targets: Vec<(Target, usize)>,
    /// The policy of the targets that name none.
    usual_policy: String,
    tolerance: f64,
}

impl Target {
    /// From `[POLICY@]NAME=VALUE`.
    pub fn parse(text: &str, names: &TargetNames) -> Result<Self> {
        let (name, value) = text
            .rsplit_once('=')
            .ok_or_else(|| Error::refusal("expected NAME=VALUE, such as normal=0.6"))?;
        let whole = Self::named(name.trim(), value.trim(), names);
        match name.rsplit_once('@').filter(|_| whole.is_err()) {
            Some((policy, name)) => {
                let policy = Some(policy.trim().into());
                Ok(Self { policy, ..Self::named(name.trim(), value.trim(), names)? })
            }
            None => whole,
        }
    }

    fn named(
        name: &str,
        value: &str,
        &TargetNames { difficulties, seats, parts }: &TargetNames,
    ) -> Result<Self> {
        let is_solo = seats.len() == 1;
        let rated: Vec<&str> = match difficulties {
            _ if !is_solo => seats.iter().map(String::as_str).collect(),
            [""] => vec!["win"],
            _ => difficulties.to_vec(),
        };
        let (whole, even) =
            if is_solo { (parts, Aim::EvenParts) } else { (Some("seats"), Aim::EvenSeats) };
        let place = rated
            .iter()
            .position(|known| *known == name)
            .or_else(|| rated.iter().position(|known| known.eq_ignore_ascii_case(name)));
        let aim = match place {
            Some(place) => {
                Aim::WinRate { seat: if is_solo { 0 } else { place }, wanted: parse_rate(value)? }
            }
            None if Some(name) == whole && value == EVEN => even,
            None if Some(name) == whole => {
                return Err(Error::refusal(format!("the only such target is {name}={EVEN}")));
            }
            None if name == "turns" => {
                let turns = value.parse().ok().filter(|turns| (1.0..=1e6).contains(turns));
                Aim::Turns(turns.ok_or_else(|| {
                    Error::refusal("a length is a number of turns from 1 to a million")
                })?)
            }
            None => {
                return Err(unknown_name(
                    "target",
                    name,
                    rated.into_iter().chain(whole).chain(["turns"]),
                ));
            }
        };
        let difficulty = place.filter(|_| is_solo).map(|place| difficulties[place].into());
        Ok(Self {
            policy: None,
            difficulty,
            name: place.map_or(name, |place| rated[place]).into(),
            aim,
        })
    }
}

impl Targets {
    /// A target that names no policy or no difficulty is for that of `usual`.
    pub fn new(all: Vec<Target>, usual: &Pairing, tolerance: f64) -> Result<Self> {
        let (mut pairings, mut targets) = (Vec::new(), Vec::<(Target, usize)>::new());
        for target in all {
            let pairing = Pairing {
                policy: target.policy.clone().unwrap_or(usual.policy.clone()),
                difficulty: target.difficulty.clone().unwrap_or(usual.difficulty.clone()),
            };
            let place =
                pairings.iter().position(|known| *known == pairing).unwrap_or(pairings.len());
            if targets.iter().any(|(known, at)| (&known.name, *at) == (&target.name, place)) {
                return Err(Error::refusal(format!(
                    "--target: `{}` has a target already",
                    target.name
                )));
            }
            pairings.extend((place == pairings.len()).then_some(pairing));
            targets.push((target, place));
        }
        Ok(Self { pairings, targets, usual_policy: usual.policy.clone(), tolerance })
    }

    /// `rows` has one for each pairing. `parts` gives the ids of a row's parts, with their effects.
    pub fn read(
        &self,
        rows: &[&Row],
        parts: &dyn Fn(usize) -> Result<Vec<(String, Estimate)>>,
    ) -> Result<Vec<Reading>> {
        let mut readings = Vec::new();
        for (target, place) in &self.targets {
            let parts = if target.aim == Aim::EvenParts { parts(*place)? } else { Vec::new() };
            let whose = target.policy.as_ref().map_or(String::new(), |policy| format!("{policy}@"));
            let named =
                |reading: Reading| Reading { name: whose.clone() + &reading.name, ..reading };
            readings.extend(self.readings_of(target, rows[*place], parts).into_iter().map(named));
        }
        Ok(readings)
    }

    fn readings_of(
        &self,
        target: &Target,
        row: &Row,
        parts: Vec<(String, Estimate)>,
    ) -> Vec<Reading> {
        let (tally, tolerance, cut_off) = (&row.tally, self.tolerance, row.tally.cut_off_bound());
        let even = |name, tolerance, found, leeway| Reading {
            leeway,
            name,
            wanted: 0.0,
            tolerance,
            found,
            unit: Unit::Difference,
        };
        match target.aim {
            Aim::WinRate { seat, wanted } => {
                let (name, found) = (format!("{} win rate", target.name), tally.win_rate(seat));
                vec![Reading {
                    name,
                    wanted,
                    tolerance,
                    found,
                    leeway: tally.leeway(),
                    unit: Unit::Rate,
                }]
            }
            Aim::Turns(wanted) => vec![Reading {
                name: "mean turns".into(),
                wanted,
                tolerance: LOOSER * tolerance * wanted,
                found: tally.turns.estimate(),
                // As if each game that was cut off would have gone on as long again.
                leeway: Leeway { down: 0.0, up: cut_off * tally.turns.most() as f64 },
                unit: Unit::Turns,
            }],
            Aim::EvenParts => {
                let leeway = Leeway { down: cut_off, up: cut_off };
                let reading =
                    |(id, effect)| even(format!("{id} effect"), LOOSER * tolerance, effect, leeway);
                parts.into_iter().map(reading).collect()
            }
            Aim::EvenSeats => {
                let seats = row.seats.len();
                let mean_rate =
                    (0..seats).map(|seat| tally.win_rate(seat).value).sum::<f64>() / seats as f64;
                let advantage = |(seat, of): (usize, &Seat)| {
                    let (name, found) = (
                        format!("seat {} advantage", of.name),
                        tally.win_rate(seat).less(mean_rate),
                    );
                    even(name, tolerance, found, Leeway::of_share(cut_off, row.fair_share()))
                };
                row.seats.iter().enumerate().map(advantage).collect()
            }
        }
    }

    /// The numbers of a pairing that no target is about. Its endings are told only if it has a target.
    pub fn side_effects(&self, pairing: &Pairing, [before, after]: [&Row; 2]) -> Vec<SideEffect> {
        let place = self.pairings.iter().position(|known| known == pairing);
        let has = |is_it: &dyn Fn(Aim) -> bool| {
            self.targets.iter().any(|(target, at)| Some(*at) == place && is_it(target.aim))
        };
        let is_plain = pairing.policy == self.usual_policy
            && self.targets.iter().all(|(target, _)| target.policy.is_none());
        let whose = if is_plain { String::new() } else { format!("{}@", pairing.policy) };
        let effect = |what: &str, unit, read: &dyn Fn(&Row) -> Estimate| SideEffect {
            name: whose.clone() + [&pairing.difficulty, what.trim()].join(" ").trim(),
            before: read(before),
            after: read(after),
            unit,
            is_of_player_asked: self.pairings.iter().any(|known| known.policy == pairing.policy),
        };
        let seats = (0..before.seats.len()).filter(|&seat| {
            !has(&|aim| matches!(aim, Aim::WinRate { seat: of, .. } if of == seat))
        });
        let rates = seats.map(|seat| {
            effect(&format!("{} win rate", before.seats[seat].name), Unit::Rate, &|row| {
                row.tally.win_rate(seat)
            })
        });
        let turns = (!has(&|aim| matches!(aim, Aim::Turns(_))))
            .then(|| effect("mean turns", Unit::Turns, &|row| row.tally.turns.estimate()));
        let count = |row: &Row, name: &String| {
            row.measures
                .endings
                .iter()
                .position(|known| known == name)
                .map_or(0, |ending| row.tally.endings[ending].count)
        };
        let endings = before
            .measures
            .endings
            .iter()
            .filter(|name| place.is_some() && count(before, name) + count(after, name) > 0);
        let endings = endings.map(|name| {
            effect(&format!("{} share", name.replace('_', " ")), Unit::Share, &|row| {
                row.tally.rate(count(row, name) as f64)
            })
        });
        rates.chain(turns).chain(endings).collect()
    }

    /// The place of a pairing whose parts are to be even, if there is one.
    pub fn with_even_parts(&self) -> Option<usize> {
        self.targets
            .iter()
            .find(|(target, _)| target.aim == Aim::EvenParts)
            .map(|(_, place)| *place)
    }

    /// Whether any is about who wins.
    pub fn has_wins(&self) -> bool {
        self.targets
            .iter()
            .any(|(target, _)| matches!(target.aim, Aim::EvenSeats | Aim::WinRate { .. }))
    }
}

fn parse_rate(text: &str) -> Result<f64> {
    let rate = parse_share(text).filter(|rate| (0.0..=1.0).contains(rate));
    rate.ok_or_else(|| {
        Error::refusal("a win rate is from 0 to 1, such as 0.6, or a percentage, such as 60%")
    })
}
