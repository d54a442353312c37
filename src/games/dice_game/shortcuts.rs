//! The commonest instructions in a compact form, each joined to the test that follows it.
//!
//! Going from one instruction to the next costs more than most of them do, so this makes
//! a game like Pig up to half as fast again. The program is the definition, and a test holds these to it.

use super::linear::{Linear, Threshold};
use super::pool::Pool;
use super::position::{Address, Slot};
use super::program::{BEGIN_TURN, Instruction, Operation};

/// It stands for the instruction at the same address.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Shortcut {
    pub action: Action,
    /// After the action, it picks the first of `targets` if it holds.
    pub test: Threshold,
    pub targets: [Address; 2],
}

#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum Action {
    /// The instruction must be carried out as it is.
    None,
    OnlyTest,
    /// Adds to a counter, if that leaves it from `min` to `max`.
    Add {
        slot: Slot,
        amount: Linear,
        min: i32,
        max: i32,
    },
    /// Rolls a pool of one six-sided die that is never set aside. It has the hand for each side.
    RollDie {
        pool: u8,
        slot: Slot,
        hands: [u8; 6],
    },
    /// The decision of this number picks one of the two targets.
    ChooseOfTwo(u8),
    /// Ends the turn and begins the next.
    EndTurn,
}

/// `never_aside` are the slots for dice that are set aside, where none ever is.
pub(super) fn shortcuts(
    program: &[Instruction],
    pools: &[Pool],
    never_aside: u64,
) -> Vec<Shortcut> {
    let as_test = |at: Address| match &program[usize::from(at)] {
        Instruction { operation: Operation::Test(when), next, otherwise, .. } => {
            Some((when.threshold?, [*next, *otherwise]))
        }
        _ => None,
    };
    let shortcut = |(at, instruction): (Address, &Instruction)| {
        let untested = |targets| (Threshold::ALWAYS, targets);
        let after = as_test(instruction.next).unwrap_or(untested([instruction.next; 2]));
        let (action, (test, targets)) = match &instruction.operation {
            Operation::Test(_) => (Action::OnlyTest, as_test(at)?),
            Operation::Change(change) if change.weights[0] == 1 => {
                let amount = change.amount.linear?.times(change.weights[1])?;
                (Action::Add { slot: change.slot, amount, min: change.min, max: change.max }, after)
            }
            &Operation::RollOnlyDie(place) if pools[place].aside.bit() & never_aside != 0 => {
                let hands = std::array::from_fn(|side| pools[place].hand_of_side(side) as u8);
                (Action::RollDie { pool: place as u8, slot: pools[place].showing, hands }, after)
            }
            &Operation::Choose(decision) => (
                Action::ChooseOfTwo(decision as u8),
                untested(instruction.branches[..].try_into().ok()?),
            ),
            Operation::EndTurn => {
                (Action::EndTurn, untested([program[usize::from(BEGIN_TURN)].next; 2]))
            }
            _ => return None,
        };
        Some(Shortcut { action, test, targets })
    };
    (0..).zip(program).map(|pair| shortcut(pair).unwrap_or(Shortcut::NONE)).collect()
}

impl Shortcut {
    pub const NONE: Self = Self { action: Action::None, test: Threshold::ALWAYS, targets: [0; 2] };
}
