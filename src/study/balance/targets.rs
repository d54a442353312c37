//! What `--target` asks for, and how far a game is from it.

use crate::input::{Error, Result, parse_share, unknown_name};
use crate::run::{Row, Seat};
use crate::stats::{Estimate, Leeway};

const EVEN: &str = "even";
/// A part's effect and a mean length are measured less exactly than a win rate, so they get this
/// many times its tolerance, the length as a share of itself.
const LOOSER: f64 = 2.0;

#[derive(Clone, Copy, PartialEq)]
enum Target {
    WinRate { row: usize, seat: usize, wanted: f64 },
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

pub(crate) struct Targets {
    /// One for each row to play. Targets that name none are of the first.
    pub difficulties: Vec<String>,
    targets: Vec<(String, Target)>,
    tolerance: f64,
}

/// One number that a target is about.
pub(crate) struct Reading {
    pub name: String,
    pub wanted: f64,
    pub tolerance: f64,
    pub found: Estimate,
    pub leeway: Leeway,
    pub unit: Unit,
}

/// A number that no target is about, before and after the edits.
pub(crate) struct SideEffect {
    pub name: String,
    pub before: Estimate,
    pub after: Estimate,
    pub unit: Unit,
}

impl SideEffect {
    /// Whether a win rate has surely moved, and by more than a target may be missed by.
    pub fn is_notable(&self, tolerance: f64) -> bool {
        let (before, after) = (self.before, self.after);
        self.unit == Unit::Rate
            && (after.value - before.value).abs() > tolerance
            && (after.low > before.high || after.high < before.low)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Unit {
    Rate,
    /// Of two rates.
    Difference,
    Turns,
}

impl Unit {
    pub fn name(self) -> &'static str {
        ["rate", "difference", "turns"][self as usize]
    }

    /// The unit that a table's `unit` column names.
    pub fn named(name: &str) -> Self {
        [Self::Rate, Self::Difference]
            .into_iter()
            .find(|unit| unit.name() == name)
            .unwrap_or(Self::Turns)
    }
}

impl Reading {
    /// In tolerances, if the games that were cut off had ended as badly for the target as they could.
    pub fn residual(&self) -> f64 {
        let miss = self.found.value - self.wanted;
        let (low, high) = (miss - self.leeway.down, miss + self.leeway.up);
        (if -low > high { low } else { high }) / self.tolerance
    }

    /// Whether it is missed only because of the games that were cut off.
    pub fn rests_on_cut_offs(&self) -> bool {
        let miss = self.found.value - self.wanted;
        !self.leeway.is_none()
            && !self.is_met()
            && miss - self.leeway.down <= self.tolerance
            && miss + self.leeway.up >= -self.tolerance
    }

    pub fn is_met(&self) -> bool {
        self.residual().abs() <= 1.0
    }
}

impl Targets {
    /// `first` is the difficulty of the targets that name none, if one was chosen.
    pub fn parse(
        texts: &[String],
        tolerance: f64,
        first: Option<&str>,
        names: &TargetNames,
    ) -> Result<Self> {
        let mut all = Self {
            difficulties: first.into_iter().map(String::from).collect(),
            targets: Vec::new(),
            tolerance,
        };
        for text in texts {
            all.add(text, names).map_err(|error| error.within(format!("--target {text}")))?;
        }
        Ok(all)
    }

    fn add(&mut self, text: &str, names: &TargetNames) -> Result<()> {
        let &TargetNames { difficulties, seats, parts } = names;
        let (name, value) = text
            .split_once('=')
            .ok_or_else(|| Error::refusal("expected NAME=VALUE, such as normal=0.6"))?;
        let (name, value, is_solo) = (name.trim(), value.trim(), seats.len() == 1);
        let rated: Vec<&str> = match difficulties {
            _ if !is_solo => seats.iter().map(String::as_str).collect(),
            [""] => vec!["win"],
            _ => difficulties.to_vec(),
        };
        let (whole, even) =
            if is_solo { (parts, Target::EvenParts) } else { (Some("seats"), Target::EvenSeats) };
        let place = rated
            .iter()
            .position(|known| *known == name)
            .or_else(|| rated.iter().position(|known| known.eq_ignore_ascii_case(name)));
        let target = match place {
            Some(seat) if !is_solo => Target::WinRate { row: 0, seat, wanted: parse_rate(value)? },
            Some(place) => {
                let row = self.difficulties.iter().position(|known| known == difficulties[place]);
                self.difficulties.extend(row.is_none().then(|| difficulties[place].into()));
                let row = row.unwrap_or(self.difficulties.len() - 1);
                Target::WinRate { row, seat: 0, wanted: parse_rate(value)? }
            }
            None if Some(name) == whole && value == EVEN => even,
            None if Some(name) == whole => {
                return Err(Error::refusal(format!("the only such target is {name}={EVEN}")));
            }
            None if name == "turns" => {
                let turns = value.parse().ok().filter(|turns| (1.0..=1e6).contains(turns));
                Target::Turns(turns.ok_or_else(|| {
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
        let name = place.map_or(name, |place| rated[place]);
        if self.targets.iter().any(|(known, _)| known == name) {
            return Err(Error::refusal(format!("`{name}` has a target already")));
        }
        self.targets.push((name.into(), target));
        Ok(())
    }

    /// `parts` are the ids of the first row's parts, with their effects.
    pub fn read(&self, rows: &[&Row], parts: &[(String, Estimate)]) -> Vec<Reading> {
        let (first, tolerance) = (rows[0], self.tolerance);
        let (cut_off, fair) = (first.tally.cut_off_bound(), first.fair_share());
        let even = |name, tolerance, found, leeway| Reading {
            leeway,
            name,
            wanted: 0.0,
            tolerance,
            found,
            unit: Unit::Difference,
        };
        let mean_rate =
            (0..first.seats.len()).map(|seat| first.tally.win_rate(seat).value).sum::<f64>()
                / first.seats.len() as f64;
        let readings = self.targets.iter().flat_map(|(name, target)| match *target {
            Target::WinRate { row, seat, wanted } => {
                vec![Reading {
                    name: format!("{name} win rate"),
                    wanted,
                    tolerance,
                    found: rows[row].tally.win_rate(seat),
                    leeway: rows[row].tally.leeway(),
                    unit: Unit::Rate,
                }]
            }
            Target::Turns(wanted) => {
                let (tolerance, found) =
                    (LOOSER * tolerance * wanted, first.tally.turns.estimate());
                vec![Reading {
                    name: "mean turns".into(),
                    wanted,
                    tolerance,
                    found,
                    // As if each game that was cut off would have gone on as long again.
                    leeway: Leeway { down: 0.0, up: cut_off * first.tally.turns.most() as f64 },
                    unit: Unit::Turns,
                }]
            }
            Target::EvenParts => parts
                .iter()
                .map(|(id, effect)| {
                    even(
                        format!("{id} effect"),
                        LOOSER * tolerance,
                        *effect,
                        Leeway { down: cut_off, up: cut_off },
                    )
                })
                .collect(),
            Target::EvenSeats => {
                let advantage = |(seat, of): (usize, &Seat)| {
                    even(
                        format!("seat {} advantage", of.name),
                        tolerance,
                        first.tally.win_rate(seat).less(mean_rate),
                        Leeway::of_share(cut_off, fair),
                    )
                };
                first.seats.iter().enumerate().map(advantage).collect()
            }
        });
        readings.collect()
    }

    /// The numbers of a row that no target is about.
    pub fn side_effects(&self, before: &Row, after: &Row) -> Vec<SideEffect> {
        let place = self.difficulties.iter().position(|name| *name == before.difficulty);
        let has = |is_it: &dyn Fn(Target) -> bool| self.targets.iter().any(|(_, t)| is_it(*t));
        let on = |what: &str| [&before.difficulty, what].join(" ").trim().to_owned();
        let is_free = |&seat: &usize| {
            !has(
                &|t| matches!(t, Target::WinRate { row, seat: s, .. } if (Some(row), s) == (place, seat)),
            )
        };
        let rates = (0..before.seats.len()).filter(is_free).map(|seat| SideEffect {
            name: on(format!("{} win rate", before.seats[seat].name).trim()),
            before: before.tally.win_rate(seat),
            after: after.tally.win_rate(seat),
            unit: Unit::Rate,
        });
        let turns = SideEffect {
            name: on("mean turns"),
            before: before.tally.turns.estimate(),
            after: after.tally.turns.estimate(),
            unit: Unit::Turns,
        };
        let has_length = place == Some(0) && has(&|t| matches!(t, Target::Turns(_)));
        rates.chain((!has_length).then_some(turns)).collect()
    }

    pub fn has_even_parts(&self) -> bool {
        self.targets.iter().any(|(_, target)| *target == Target::EvenParts)
    }
}

fn parse_rate(text: &str) -> Result<f64> {
    let rate = parse_share(text).filter(|rate| (0.0..=1.0).contains(rate));
    rate.ok_or_else(|| {
        Error::refusal("a win rate is from 0 to 1, such as 0.6, or a percentage, such as 60%")
    })
}
