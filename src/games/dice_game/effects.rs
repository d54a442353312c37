//! Compiles the sentences that change a counter, such as "add 2 to gold".

use super::formula::Formula;
use super::names::Subject;
use super::position::Address;
use super::program::{Change, Operation};
use super::steps::Compiler;
use crate::input::{Error, Field, Place, Result, unknown_name};

/// Each verb, the word between its two parts, and the weights of the old number and of the amount.
const VERBS: [(&str, &str, [i32; 2]); 3] =
    [("add", "to", [1, 1]), ("take", "from", [1, -1]), ("set", "to", [0, 1])];

const FORMS: &str =
    "an effect is `add AMOUNT to COUNTER`, `take AMOUNT from COUNTER` or `set COUNTER to AMOUNT`";

impl Compiler<'_> {
    pub fn effect(&mut self, field: &Field, next: Address, subject: Subject) -> Result<Address> {
        let text = field.text()?;
        let words: Vec<&str> = text.split_whitespace().collect();
        let place_of = |first: &str, last: &str| {
            let offset = |word: &str| word.as_ptr() as usize - text.as_ptr() as usize;
            let span = offset(first)..offset(last) + last.len();
            (&text[span.clone()], field.place().of_part(text, span))
        };
        let form = VERBS.iter().find_map(|&(verb, link, weights)| {
            let is = |word: &str, known: &str| word.eq_ignore_ascii_case(known);
            match words[..] {
                [first, name, second, start, ..]
                    if verb == "set" && is(first, verb) && is(second, link) =>
                {
                    Some((name, place_of(start, words[words.len() - 1]), weights))
                }
                [first, start, .., second, name]
                    if verb != "set" && is(first, verb) && is(second, link) =>
                {
                    Some((name, place_of(start, words[words.len() - 3]), weights))
                }
                _ => None,
            }
        });
        let (name, (amount, place), weights) = form.ok_or_else(|| {
            let error =
                Error::refusal(format!("`{text}` is not an effect")).at(&field.place()).hint(FORMS);
            if self.destination(field).is_ok() {
                error.hint(format!("to go there, write `then = \"{text}\"`"))
            } else {
                error
            }
        })?;
        let amount = self.scope.formula_in(amount, place, subject)?;
        let (counter, seats) =
            self.target(name).map_err(|error| error.at(&place_of(name, name).1))?;
        seats.into_iter().try_rfold(next, |next, seat| {
            self.change((counter, seat), weights, amount.clone(), next, field.place())
        })
    }

    /// A counter, and whose it is, as places after the seat that is playing.
    fn target(&self, name: &str) -> Result<(usize, Vec<usize>)> {
        let layout = self.scope.layout;
        match name.split_once('.') {
            Some((whose @ ("most" | "least"), _)) => {
                Err(Error::refusal(format!("`{whose}` is no one seat"))
                    .hint("change `next`, `previous` or `others`"))
            }
            Some((whose, name)) => self.scope.other_seats(whose, name),
            None => {
                let unknown = || {
                    unknown_name(
                        "counter",
                        name,
                        layout.counters.iter().map(|counter| &counter.name),
                    )
                };
                Ok((layout.counter(name).ok_or_else(unknown)?, vec![0]))
            }
        }
    }

    pub fn change(
        &mut self,
        (counter, seat): (usize, usize),
        weights: [i32; 2],
        amount: Formula,
        next: Address,
        place: Place,
    ) -> Result<Address> {
        let of = &self.scope.layout.counters[counter];
        let (slot, (min, max)) = (of.slot.of_seat(seat), of.range.clone().into_inner());
        self.add(
            Operation::Change(Change { counter, slot, weights, amount, min, max }),
            next,
            place,
        )
    }
}
