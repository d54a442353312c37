//! Two-player Pig as a game of your own, with the whole command line:
//! `cargo run --release --example pig -- simulate pig -p random`

use std::process::ExitCode;

use oddsmith::{
    Field, Flags, Game, Measured, Measures, Narrated, Outcome, Plugin, Program, Result, Scorecard,
    Scripted, Step, Stream, Table, Visit, Vocabulary,
};

/// The rules: the first to bank `goal` points wins.
pub struct Pig {
    goal: u16,
    turn_limit: u32,
}

/// Everything that affects the rest of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    banked: [u16; 2],
    at_stake: u16,
    seat: usize,
    phase: Phase,
}

/// What a position is waiting for, so that play can resume there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Phase {
    #[default]
    NewTurn,
    Choice,
    Die,
}

/// The answers to the only decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Roll the die: a 1 loses what is at stake, and anything else adds to it.
    Roll,
    /// Bank what is at stake.
    Stop,
}

const TURN: usize = 0;

impl Game for Pig {
    type State = Position;
    type View<'a> = &'a Position;
    type Decision = usize;
    type Choice = Choice;
    /// The face of a die.
    type Event = u8;

    fn seats(&self) -> usize {
        2
    }

    fn turn_limit(&self) -> u32 {
        self.turn_limit
    }

    fn start(&self) -> Position {
        Position::default()
    }

    fn play(&self, p: &mut Position, table: &mut impl Table<Self>) -> Step<Outcome> {
        while p.banked[p.seat] + p.at_stake < self.goal {
            if p.phase == Phase::NewTurn {
                table.begin_turn()?;
                p.phase = Phase::Choice;
            }
            if p.phase == Phase::Choice && table.decide(p, p.seat, TURN)? == Choice::Stop {
                p.banked[p.seat] += p.at_stake;
            } else {
                p.phase = Phase::Die;
                let face = table.die()?;
                table.record(p, face);
                if face > 1 {
                    (p.phase, p.at_stake) = (Phase::Choice, p.at_stake + u16::from(face));
                    continue;
                }
            }
            (p.phase, p.at_stake, p.seat) = (Phase::NewTurn, 0, 1 - p.seat);
        }
        Ok(Outcome::win_for(p.seat))
    }

    fn view<'a>(&self, position: &'a Position, _seat: usize) -> &'a Position {
        position
    }

    fn choices(&self, _: &Position, _: usize, mut visit: impl FnMut(Choice) -> Visit) -> Visit {
        visit(Choice::Roll)?;
        visit(Choice::Stop)
    }

    fn imagine(&self, position: &Position, _: &mut Stream) -> Position {
        *position
    }
}

impl Scripted for Pig {
    fn vocabulary(&self) -> Vocabulary<Self> {
        let (mut words, points) = (Vocabulary::<Self>::default(), || 0..=i32::from(self.goal));
        let turn = words.decision(TURN, "turn", "Whether to roll again");
        turn.action("roll", Choice::Roll).action("stop", Choice::Stop);
        words
            .variables(&[TURN])
            .whole("at_stake", "This turn's points", points(), |_, p| p.at_stake.into())
            .whole("mine", "Points banked", points(), |_, p| p.banked[p.seat].into())
            .whole("theirs", "The rival's points", points(), |_, p| p.banked[1 - p.seat].into());
        words
    }
}

impl Measured for Pig {
    fn measures(&self) -> Measures {
        Measures::new(["win"]).total("rolls", None)
    }

    fn count_event(&self, _: &Position, _face: u8, card: &mut Scorecard) {
        card.add(0, 1);
    }
}

impl Narrated for Pig {
    fn tell_event(&self, _: &Position, face: u8) -> String {
        format!("The die shows {face}.")
    }

    fn tell_choice(&self, p: &Position, _: usize, choice: Choice) -> String {
        let verb = if choice == Choice::Roll { "rolls" } else { "stops" };
        format!("{verb} with {} at stake, at {} to {}", p.at_stake, p.banked[0], p.banked[1])
    }
}

const HOLD: &str = r#"format = 1
game = "pig"
about = "Rolls until enough is at stake"
parameters = { at = { value = 20, range = [1, 100], step = 1 } }
turn = [{ when = "at_stake < at", choose = "roll" }, { choose = "stop" }]
"#;

impl Plugin for Pig {
    const NAME: &str = "pig";
    const TITLE: &str = "Pig";
    const RULES: &str = "format = 1\ngame = \"pig\"\ngoal = 100\nturn_limit = 1000\n";
    const POLICIES: &[(&str, &str)] = &[("hold", HOLD)];
    const DEFAULT_POLICY: &str = "hold";

    fn read(rules: &Field, _: &Flags) -> Result<Vec<Self>> {
        rules.with_keys(&["goal", "turn_limit"])?;
        let goal = rules.get("goal")?.whole(1..=1000)?;
        Ok(vec![Self { goal, turn_limit: rules.get("turn_limit")?.whole(1..=1_000_000)? }])
    }
}

/// The built-in commands and games, and Pig.
pub fn main() -> ExitCode {
    Program::default().with_game::<Pig>().run()
}
