//! A position that a user types, for `advise` and `odds`.

use std::ops::RangeInclusive;

use super::layout::Per;
use super::names::MAX_REROLLS;
use super::pool::Pool;
use super::position::{MAX_NUMBER, Position, Slot};
use super::program::{BEGIN_TURN, Options};
use super::rules::{DiceGame, address_of};
use crate::input::{Error, Field, Result, and_list, unknown_name};
use crate::plugin::{Flag, Typed};

pub(super) const FLAGS: &[Flag] = &[
    Flag::new(
        "step",
        "NAME",
        "The step in which the player chooses [default: the first that has --dice, or else the start of a turn]",
    ),
    Flag::new(
        "counters",
        "LIST",
        "Such as gold=4,next.gold=7,rerolls_left=1; gold=4/7/2 gives each seat's, the player's first",
    ),
    Flag::new(
        "dice",
        "FACES",
        "The dice that are showing, such as 1,4,4; with several pools, 'red:1,4;blue:6'",
    ),
    Flag::new("aside", "FACES", "The dice that have been set aside"),
    Flag::new(
        "used",
        "BOXES",
        "The boxes that the player has used; a / comes before those of each further seat",
    ),
    Flag::new("turn", "N", "The number of the turn"),
];

/// What a key holds, as text even if it is a number.
fn text_of<'a>(field: &Field<'a>) -> &'a str {
    field.text().unwrap_or(field.as_written())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ' ', ';']).filter(|word| !word.is_empty())
}

pub(super) fn read_position(game: &DiceGame, root: &Field) -> Result<Typed<DiceGame>> {
    let mut typist = Typist { game, position: game.start, given: 0 };
    let mut read = |key, read: &dyn Fn(&mut Typist, &str) -> Result<()>| match root.optional(key) {
        Some(field) => read(&mut typist, text_of(&field)).map_err(|error| error.at(&field.place())),
        None => Ok(()),
    };
    read("counters", &|typist, text| typist.counters(text))?;
    read("used", &|typist, text| typist.boxes(text))?;
    read("dice", &|typist, text| typist.dice(text, |pool| pool.showing))?;
    read("aside", &|typist, text| typist.dice(text, |pool| pool.aside))?;
    let decision = match root.optional("step") {
        Some(name) => Some(name.word(
            &game.decisions.iter().map(|decision| decision.name).zip(0..).collect::<Vec<_>>(),
        )?),
        None => {
            (0..game.decisions.len()).find(|&decision| typist.reads_dice(decision, typist.given))
        }
    };
    let notes = typist.go_to(decision, root)?;
    Ok((typist.position, notes))
}

struct Typist<'a> {
    game: &'a DiceGame,
    position: Position,
    /// The slots that have been typed.
    given: u64,
}

impl Typist<'_> {
    fn set(&mut self, slot: Slot, number: i32) {
        (self.position[slot], self.given) = (number, self.given | slot.bit());
    }

    fn counters(&mut self, text: &str) -> Result<()> {
        let text = text.split('=').map(str::trim).collect::<Vec<_>>().join("=");
        for entry in words(&text) {
            let (name, numbers) = entry
                .split_once('=')
                .ok_or_else(|| Error::refusal(format!("`{entry}` is not NAME=NUMBER")))?;
            let (slots, range) = self.slots_named(name)?;
            if numbers.split('/').count() > slots.len() {
                return Err(Error::refusal(format!(
                    "`{entry}` gives more numbers than there are of `{name}`"
                )));
            }
            for (slot, word) in slots.into_iter().zip(numbers.split('/')) {
                let (min, max) = (range.start(), range.end());
                let refuse = || {
                    Error::refusal(format!(
                        "`{name}` must be a whole number from {min} to {max}, not `{word}`"
                    ))
                };
                self.set(
                    slot,
                    word.parse().ok().filter(|number| range.contains(number)).ok_or_else(refuse)?,
                );
            }
        }
        Ok(())
    }

    /// That of the seat that is named, and those of the seats after it.
    fn slots_named(&self, name: &str) -> Result<(Vec<Slot>, RangeInclusive<i32>)> {
        let layout = &self.game.layout;
        let own = [
            ("seat", Slot::SEAT, 1..=layout.seats as i32),
            ("rerolls_left", Slot::REROLLS_LEFT, 0..=MAX_REROLLS),
            ("turns_left", Slot::TURNS_LEFT, 0..=MAX_NUMBER),
        ];
        let mut known: Vec<_> = own
            .into_iter()
            .map(|(name, slot, range)| (name.to_owned(), vec![slot], range))
            .collect();
        for counter in &layout.counters {
            let slots: Vec<_> = layout.slots_of(counter).collect();
            for (whose, first) in [("", 0), ("next.", 1), ("previous.", layout.seats - 1)]
                .into_iter()
                .take(if slots.len() > 1 { 3 } else { 1 })
            {
                known.push((
                    format!("{whose}{}", counter.name),
                    slots[first..].into(),
                    counter.range.clone(),
                ));
            }
        }
        let found = known
            .iter()
            .find(|(known, ..)| known == name)
            .map(|(_, slots, range)| (slots.clone(), range.clone()));
        found.ok_or_else(|| unknown_name("counter", name, known.iter().map(|(name, ..)| name)))
    }

    fn boxes(&mut self, text: &str) -> Result<()> {
        let layout = &self.game.layout;
        for (places_on, names) in text.split('/').enumerate() {
            if places_on == layout.seats {
                return Err(Error::refusal("this gives the boxes of more seats than there are"));
            }
            for name in words(names) {
                let place = layout
                    .box_named(name)
                    .ok_or_else(|| unknown_name("box", name, &layout.boxes))?;
                self.position[layout.used_boxes.of_seat(places_on)] |= 1 << place;
            }
        }
        Ok(())
    }

    fn dice(&mut self, text: &str, slot_of: fn(&Pool) -> Slot) -> Result<()> {
        let layout = &self.game.layout;
        for part in text.split(';') {
            let (pool, faces) = match (part.split_once(':'), &layout.pools[..]) {
                (Some((name, faces)), _) => (&layout.pools[layout.pool(name.trim())?], faces),
                (None, [only]) => (only, part),
                (None, _) => {
                    return Err(Error::refusal("these dice do not say which pool they are of")
                        .hint("write POOL:FACES"));
                }
            };
            self.set(slot_of(pool), pool.read_hand(faces)?);
            let count = pool.hands.size(self.position[pool.showing])
                + pool.hands.size(self.position[pool.aside]);
            if count > pool.dice {
                return Err(Error::refusal(format!(
                    "with those showing these are {count} dice, and `{}` has {}",
                    pool.name, pool.dice
                )));
            }
        }
        Ok(())
    }

    /// Whether a decision depends on dice that are showing in one of these slots.
    fn reads_dice(&self, decision: usize, slots: u64) -> bool {
        let idle = self.game.idle[usize::from(address_of(&self.game.program, decision))];
        self.game.layout.pools.iter().any(|pool| pool.showing.bit() & slots & !idle != 0)
    }

    /// To a decision, or else to the first step of a turn. It gives what had to be assumed.
    fn go_to(&mut self, decision: Option<usize>, root: &Field) -> Result<Vec<String>> {
        let (game, mut notes) = (self.game, Vec::new());
        self.position.at = game.program[usize::from(BEGIN_TURN)].next;
        let left_out = game.layout.counters.iter().filter(|counter| {
            game.layout.slots_of(counter).any(|slot| slot.bit() & self.given == 0)
        });
        let left_out = and_list(
            left_out
                .filter(|counter| decision.is_some() || counter.per != Per::Turn)
                .map(|counter| &counter.name),
        );
        notes.extend(
            (!left_out.is_empty())
                .then(|| format!("Where not given, these are as at the start: {left_out}.")),
        );
        let Some(decision) = decision else { return Ok(notes) };

        let name = game.decisions[decision].name;
        if self.reads_dice(decision, !self.given) {
            return Err(Error::refusal(format!(
                "the step `{name}` depends on dice that are not given"
            ))
            .hint("give them with --dice"));
        }
        self.position.at = address_of(&game.program, decision);
        notes.extend(
            root.optional("step")
                .is_none()
                .then(|| format!("No step is given, so this is `{name}`.")),
        );
        if matches!(game.decisions[decision].options, Options::Reroll(_))
            && self.given & Slot::REROLLS_LEFT.bit() == 0
        {
            self.position[Slot::REROLLS_LEFT] = 1;
            notes.push("No rerolls_left is given, so this reroll is the last.".into());
        }
        for pool in game.layout.pools.iter().filter(|pool| pool.showing.bit() & self.given != 0) {
            let count = pool.hands.size(self.position[pool.showing])
                + pool.hands.size(self.position[pool.aside]);
            notes.extend((count < pool.dice).then(|| {
                format!("Only {count} of the {} dice of {} are given.", pool.dice, pool.name)
            }));
        }
        Ok(notes)
    }
}
