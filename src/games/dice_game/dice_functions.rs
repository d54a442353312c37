//! The functions that count faces, add them, and find sets and runs.

use super::names::{Scope, Subject, combined, constant};
use super::pool::DiceFact;
use super::position::Slot;
use super::values::as_whole;
use crate::input::{Error, Result};
use crate::policy::expr::{Binary, Expr};

impl Scope<'_> {
    /// The first argument names some dice.
    pub fn dice_function(
        &self,
        function: &str,
        arguments: &[&str],
        subject: Subject,
    ) -> Result<Expr> {
        let (pool, slot) = self.dice_named(arguments[0], subject)?;
        let fact = match (function, &arguments[1..]) {
            ("sum" | "highest" | "lowest" | "run", _) if !self.layout.pools[pool].has_numbers() => {
                return Err(Error::refusal(format!("`{function}` needs faces with numbers")).hint(
                    format!(
                        "count a named face, as in `count({}, {})`",
                        arguments[0], self.layout.pools[pool].faces[0]
                    ),
                ));
            }
            ("count", []) => DiceFact::Size,
            ("count", [first, rest @ ..]) => {
                let count = |face| self.count_of(face, (pool, slot), subject);
                return rest.iter().try_fold(count(first)?, |sum, face| {
                    Ok(combined(Binary::Add, sum, count(face)?))
                });
            }
            ("sum", []) => DiceFact::Sum,
            ("alike", []) => DiceFact::Alike,
            ("run", []) => DiceFact::Run,
            ("highest", []) => DiceFact::Highest(1),
            ("lowest", []) => DiceFact::Lowest(1),
            ("highest", [size]) => DiceFact::Highest(self.size_of_set(size)?),
            ("lowest", [size]) => DiceFact::Lowest(self.size_of_set(size)?),
            ("sets", [size]) => DiceFact::Sets(self.size_of_set(size)?),
            ("sets" | "highest" | "lowest", _) => return Err(usage(function, "dice, size")),
            _ => return Err(usage(function, "dice")),
        };
        Ok(self.dice_variable(pool, slot, fact))
    }

    /// A pool, and the slot of one of its hands.
    fn dice_named(&self, name: &str, subject: Subject) -> Result<(usize, Slot)> {
        match (name, subject) {
            ("kept", Subject::Kept(pool)) => Ok((pool, Slot::OPTION)),
            ("kept", _) => Err(Error::refusal("`kept` is known only where a player chooses dice")
                .hint("that is in the `only` of `set_aside` and `reroll`, and in the `do` of `set_aside`")),
            _ => {
                let bare = name.strip_suffix(".aside");
                let place = self.layout.pool(bare.unwrap_or(name))?;
                let pool = &self.layout.pools[place];
                Ok((place, if bare.is_some() { pool.aside } else { pool.showing }))
            }
        }
    }

    fn size_of_set(&self, word: &str) -> Result<u8> {
        let size = self.values.get(word).and_then(as_whole).or(word.parse().ok());
        size.and_then(|size| u8::try_from(size).ok()).filter(|&size| size > 0).ok_or_else(|| {
            Error::refusal(format!(
                "the size of a set is a number from 1, or one of the [values], not `{word}`"
            ))
        })
    }

    /// The dice that show a face, or else the number that `word` is the name of.
    fn count_of(&self, word: &str, (pool, slot): (usize, Slot), subject: Subject) -> Result<Expr> {
        let showing = |face| self.dice_variable(pool, slot, DiceFact::Showing(face));
        let unknown = match self.layout.pools[pool].face(word) {
            Ok(face) => return Ok(showing(face)),
            Err(unknown) => unknown,
        };
        let wanted = self.meaning(word, subject).map_err(|_| unknown.clone())?;
        let numbers =
            self.layout.pools[pool].faces.iter().map_while(|face| face.number()).enumerate();
        let each = numbers.map(|(face, number)| {
            Expr::If(
                [
                    combined(Binary::Equal, wanted.clone(), constant(number)),
                    showing(face),
                    constant(0),
                ]
                .into(),
            )
        });
        each.reduce(|a, b| combined(Binary::Add, a, b)).ok_or(unknown)
    }
}

fn usage(function: &str, arguments: &str) -> Error {
    Error::refusal(format!("`{function}` is used as `{function}({arguments})`"))
}
