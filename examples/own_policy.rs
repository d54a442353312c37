//! A dice-keeping policy in Rust, added to the command line as `pairs`.

use std::process::ExitCode;

use oddsmith::games::choppa::{Choice, Choppa, Decision, face};
use oddsmith::{Ask, Hand, Policy, Program, Result};

#[derive(Clone)]
struct Pairs;

impl Policy<Choppa> for Pairs {
    fn decides(&self, decision: Decision) -> bool {
        decision == Decision::Keep
    }

    fn choose(&mut self, ask: Ask<'_, Choppa>) -> Result<Choice> {
        let free = ask.view.hand().without(face::CONTACT);
        let kept: Hand = free.highest_first().filter(|&face| free.count(face) >= 2).collect();
        Ok(Choice::Keep(kept))
    }
}

fn main() -> ExitCode {
    Program::default().with_policy("pairs", "Keeps every face that shows twice", Pairs).run()
}
