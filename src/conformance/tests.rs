//! The suite must be able to fail: a toy game is given one flaw at a time.

use super::foresight::ForecastTally;
use super::luck::LuckTally;
use super::walk::Draw;
use super::*;
use crate::engine::{Chance, Game, Luck, Outcome, Step, Stream, Table, Visit};
use crate::input::Field;
use crate::plugin::Flags;
use crate::policy::{Scripted, Vocabulary};
use crate::run::Measured;
use crate::study::Narrated;

/// A die is hidden, and the player calls it high or low.
struct Guess {
    flaw: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Call;

impl From<Call> for usize {
    fn from(_: Call) -> Self {
        0
    }
}

impl Game for Guess {
    type State = Option<u8>;
    type View<'a> = Option<u8>;
    type Decision = Call;
    type Choice = u8;
    type Event = ();

    fn seats(&self) -> usize {
        1
    }

    fn turn_limit(&self) -> u32 {
        1
    }

    fn start(&self) -> Option<u8> {
        None
    }

    fn play(&self, die: &mut Option<u8>, table: &mut impl Table<Self>) -> Step<Outcome> {
        if die.is_none() {
            *die = Some(table.die()?);
        }
        if self.flaw == "event before the request" {
            table.record(die, ());
        }
        let call = table.decide(die, 0, Call)?;
        Ok(if (call == 1) == (*die > Some(3)) { Outcome::win_for(0) } else { Outcome::Lost })
    }

    fn view(&self, die: &Option<u8>, _: usize) -> Option<u8> {
        die.filter(|_| self.flaw == "leak")
    }

    fn choices(&self, _: Option<u8>, _: Call, visit: impl FnMut(u8) -> Visit) -> Visit {
        (0..if self.flaw == "no choice" { 1 } else { 2 }).try_for_each(visit)
    }

    fn imagine(&self, _: Option<u8>, stream: &mut Stream) -> Option<u8> {
        Some(stream.die())
    }

    fn check(&self, die: &Option<u8>) -> Result<(), String> {
        if self.flaw == "invariant" && *die == Some(6) { Err("a six".into()) } else { Ok(()) }
    }
}

impl Scripted for Guess {
    fn vocabulary(&self) -> Vocabulary<Self> {
        let mut words = Vocabulary::default();
        words.decision(Call, "call", "").action("odd", if self.flaw == "action" { 9 } else { 0 });
        let least = i32::from(self.flaw == "range");
        words
            .variables(&[Call])
            .whole("die", "", least..=6, |_, die: Option<u8>| die.map_or(0, i32::from));
        words
    }
}

impl Measured for Guess {}

impl Narrated for Guess {}

impl Plugin for Guess {
    const NAME: &str = "guess";
    const RULES: &str = "format = 1\ngame = 'guess'\nflaw = 'none'";

    fn read(rules: &Field, _: &Flags) -> Result<Vec<Self>> {
        Ok(vec![Self { flaw: rules.get("flaw")?.text()?.into() }])
    }
}

fn check(flaw: &str) -> Result<()> {
    check_conformance(&Simulation::<Guess>::builder().set(&format!("flaw={flaw}")).build()?, 200)
}

#[test]
fn a_sound_game_passes_and_each_flaw_is_found() {
    assert_eq!(check("none"), Ok(()));
    for (flaw, fault) in [
        ("event before the request", "repeats work"),
        ("leak", "`die` depends on what is hidden"),
        ("no choice", "nothing to choose"),
        ("invariant", "a six"),
        ("action", "9 is 0 times among the legal choices"),
        ("range", "outside its range"),
    ] {
        let message = check(flaw).unwrap_err().to_string();
        assert!(message.contains(fault), "{flaw}: {message}");
    }
}

fn draw(face: u8) -> Draw {
    Draw { chance: Chance::Die, luck: Luck::Die(face), decisions_before: 1 }
}

#[test]
fn a_die_that_never_shows_six_is_found() {
    let mut tally = LuckTally::default();
    (0..1000_u32).for_each(|roll| tally.add(&draw((roll % 5) as u8 + 1)));
    assert!(tally.check().unwrap_err().to_string().contains("standard errors"));
}

#[test]
fn a_seer_that_shares_the_dice_is_found() {
    let judge = |seer_seed: u64| {
        let (mut dice, mut forecaster, mut foresight) =
            (Stream::new(1), Stream::new(seer_seed), ForecastTally::default());
        for _ in 0..200 {
            foresight
                .add_game(&[draw(dice.die())], &[vec![(Chance::Die, Luck::Die(forecaster.die()))]]);
        }
        foresight.check()
    };
    assert!(judge(1).unwrap_err().to_string().contains("foresaw 200 draws"));
    assert_eq!(judge(2), Ok(()));
}
