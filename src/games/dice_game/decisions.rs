//! Compiles the steps in which a player chooses.

use super::layout::MAX_BOXES;
use super::names::{Subject, constant};
use super::position::Address;
use super::program::{Decision, Instruction, NamedChoice, Operation, Options};
use super::steps::{Compiler, Site, subject_of_choices};
use crate::input::{Error, Field, Result, every, interned};
use crate::policy::{MAX_DECISIONS, POLICY_HEADER};

/// A policy's `choose` has these words of its own.
const POLICY_WORDS: [&str; 3] = ["first", "random", "inherit"];

impl Compiler<'_> {
    pub fn decision(&mut self, step: &Field, action: &Field, next: Address) -> Result<Address> {
        let name = self.name_of_decision(step, action)?;
        let (options, subject, branches, about) = match action.key() {
            "set_aside" => {
                let pool = self.pool(action)?;
                (
                    Options::SetAside(pool),
                    Subject::Kept(pool),
                    Vec::new(),
                    "Which dice to set aside",
                )
            }
            "reroll" => {
                let pool = self.pool(action)?;
                // The roll leads back to the decision, which is the next instruction.
                let roll = self.add(
                    Operation::Roll(pool),
                    self.program.len() as Address + 1,
                    action.place(),
                )?;
                (
                    Options::Reroll(pool),
                    Subject::Kept(pool),
                    vec![roll],
                    "Which dice to keep; the others are rolled again",
                )
            }
            "amount" => {
                let ends = action.items(2..=2).map_err(|error| {
                    error.hint("write the least and the most, as in `[1, \"gold\"]`")
                })?;
                let [least, most] =
                    [0, 1].map(|end| self.scope.formula(&ends[end], Subject::Nothing));
                (Options::Amounts([least?, most?].into()), Subject::Amount, Vec::new(), "How much")
            }
            _ => {
                let fields = step.section(action.key(), MAX_BOXES)?;
                let each =
                    every(fields.iter().map(|field| self.named_choice(field, action, next)))?;
                let (choices, branches): (Vec<_>, Vec<_>) = each.into_iter().unzip();
                if choices.is_empty() {
                    return Err(action.refuse("offers nothing"));
                }
                (Options::Named(choices), subject_of_choices(action), branches, "Which to choose")
            }
        };
        let otherwise =
            step.optional("otherwise").map(|field| self.destination(&field)).transpose()?;
        let mut decision = Decision {
            name,
            about: step.optional("about").map_or(Ok(about), |about| about.name().map(interned))?,
            only: self.scope.optional_formula(step, "only", subject)?,
            has_otherwise: otherwise.is_some(),
            may_fail: false,
            is_plain_pair: false,
            options,
        };
        let may_fail = decision
            .formulas()
            .any(|formula| formula.range.is_none() || formula.may_divide_by_zero);
        (decision.may_fail, decision.is_plain_pair) =
            (may_fail, decision.is_plain() && branches.len() == 2);
        let next = if decision.named().is_empty() { next } else { branches[0] };
        let operation = if decision.is_plain() { Operation::Choose } else { Operation::Decide }(
            self.decisions.len(),
        );
        self.decisions.push(decision);
        let start = self.push(Instruction {
            operation,
            next,
            otherwise: otherwise.unwrap_or(next),
            branches,
            place: action.key_place(),
        })?;
        if action.key() != "reroll" {
            return Ok(start);
        }
        let times = self.scope.optional_formula(step, "times", Subject::Nothing)?;
        let times = times.map_or_else(|| self.scope.unwritten(&constant(1)), Ok)?;
        self.add(Operation::AllowRerolls(times), start, action.place())
    }

    fn name_of_decision(&self, step: &Field, action: &Field) -> Result<&'static str> {
        let refuse = |cause: String| Error::refusal(cause).at(&action.key_place());
        let name = step.optional("name").ok_or_else(|| {
            refuse("a step in which a player chooses needs a `name`".into())
                .hint("policies give their rules under that name")
        })?;
        if POLICY_HEADER.contains(&name.text()?) {
            return Err(name.refuse("has a meaning in policy files already: choose another name"));
        }
        if self.decisions.len() == MAX_DECISIONS {
            return Err(refuse(format!(
                "a turn can have {MAX_DECISIONS} steps in which a player chooses"
            )));
        }
        Ok(interned(name.text()?))
    }

    /// Also gives where it leads. A box that is not a table is just its points.
    fn named_choice(
        &mut self,
        field: &Field,
        action: &Field,
        next: Address,
    ) -> Result<(NamedChoice, Address)> {
        let (name, is_box, subject) =
            (field.key(), action.key() == "boxes", subject_of_choices(action));
        let is_word = !name.is_empty()
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        if !is_word || POLICY_WORDS.contains(&name) {
            let fault = if is_word {
                "has a meaning in policy files already"
            } else {
                "may have only letters from a to z, digits and `_`"
            };
            return Err(Error::refusal(format!("the name `{name}` {fault}")).at(&field.key_place()));
        }
        let formula = |key| self.scope.optional_formula(field, key, Subject::Nothing);
        let (when, mut points) = (formula("when")?, formula("points")?);
        let start = if field.is_table() {
            self.step(field, next, subject, Site::Choice)?
        } else if is_box {
            points = Some(self.scope.formula(field, Subject::Nothing)?);
            next
        } else {
            self.block(field, next, subject)?
        };
        let bit =
            self.scope.layout.box_named(name).filter(|_| is_box).map_or(0, |place| 1 << place);
        Ok((NamedChoice { name: interned(name), when, points, bit }, start))
    }
}
