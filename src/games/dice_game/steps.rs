//! Compiles the steps of a turn. Each part is given the address at which play goes on after it,
//! and gives the address at which it begins.

use super::names::{Scope, Subject};
use super::position::Address;
use super::program::{BEGIN_TURN, Decision, END_GAME, END_TURN, FaceRule, Instruction, Operation};
use crate::input::{Error, Field, Place, Result, every, grouped, unknown_name};
use crate::policy::expr::is_name;

pub(super) const MAX_STEPS: usize = 200;
const MAX_INSTRUCTIONS: usize = 20_000;
const MAX_NESTING: usize = 12;

const ENDS: [(&str, Address); 2] = [("end turn", END_TURN), ("end game", END_GAME)];

/// What a step can do before its `say`, `do` and `then`, with the other keys that go with each.
const ACTIONS: [(&str, &[&str]); 9] = [
    ("roll", &["count"]),
    ("gather", &[]),
    ("table", &["by"]),
    ("move", &["by"]),
    ("set_aside", &["only", "otherwise", "face", "count"]),
    ("reroll", &["only", "otherwise", "times"]),
    ("choose", &["only", "otherwise"]),
    ("boxes", &["only", "otherwise"]),
    ("amount", &["only", "otherwise"]),
];

/// Where a step is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Site {
    Turn,
    /// In a `do`, a row or a space.
    Nested,
    /// As a named choice or a box, whose `when` says whether it is legal.
    Choice,
}

pub(super) struct Compiler<'a> {
    pub root: &'a Field<'a>,
    pub scope: &'a Scope<'a>,
    pub program: Vec<Instruction>,
    pub decisions: Vec<Decision>,
    /// The paths of the tables and tracks that a step uses.
    pub consulted: Vec<String>,
    labels: Vec<(&'a str, Address)>,
    nesting: usize,
}

impl<'a> Compiler<'a> {
    pub fn compile(root: &'a Field<'a>, steps: &[Field<'a>], scope: &'a Scope<'a>) -> Result<Self> {
        let first = END_GAME + 1;
        let fixed = [
            (Operation::BeginTurn, first),
            (Operation::EndTurn, BEGIN_TURN),
            (Operation::EndGame, END_GAME),
        ];
        let program = fixed
            .map(|(operation, next)| Instruction::new(operation, next, steps[0].place()))
            .into();
        let (decisions, consulted) = Default::default();
        let mut compiler =
            Self { root, scope, program, decisions, consulted, labels: ENDS.into(), nesting: 0 };
        for step in steps {
            let label = compiler.add(Operation::Label, END_TURN, step.place())?;
            step.optional("name").map(|name| compiler.name_step(&name, label)).transpose()?;
        }
        every((first..).zip(steps).map(|(label, step)| {
            let next =
                if usize::from(label - first) + 1 == steps.len() { END_TURN } else { label + 1 };
            let start = compiler.step(step, next, Subject::Nothing, Site::Turn)?;
            compiler.program[usize::from(label)] =
                Instruction::new(Operation::Label, start, step.place());
            Ok(())
        }))?;
        compiler.check_all_consulted()?;
        Ok(compiler)
    }

    fn name_step(&mut self, field: &Field<'a>, label: Address) -> Result<()> {
        let name = field.text()?;
        if !is_name(name) {
            return Err(field.refuse(
                "must have only letters from a to z, digits and `_`, and not begin with a digit",
            ));
        }
        if self.labels.iter().any(|(known, _)| *known == name) {
            return Err(Error::refusal(format!("two steps are named `{name}`")).at(&field.place()));
        }
        self.labels.push((name, label));
        Ok(())
    }

    pub fn add(&mut self, operation: Operation, next: Address, place: Place) -> Result<Address> {
        self.push(Instruction::new(operation, next, place))
    }

    pub fn push(&mut self, instruction: Instruction) -> Result<Address> {
        if self.program.len() == MAX_INSTRUCTIONS {
            let cause = format!(
                "the turn is too long: the limit is {} tests and effects",
                grouped(MAX_INSTRUCTIONS as u64)
            );
            return Err(Error::refusal(cause)
                .at(&self.program[0].place)
                .hint("a table counts again wherever it is used"));
        }
        self.program.push(instruction);
        Ok(self.program.len() as Address - 1)
    }

    /// Where a `then` or an `otherwise` goes.
    pub fn destination(&self, field: &Field) -> Result<Address> {
        let name = field.text()?;
        let unknown = || {
            unknown_name("step", name, self.labels.iter().map(|(known, _)| known))
                .at(&field.place())
        };
        self.labels
            .iter()
            .find(|(known, _)| *known == name)
            .map(|&(_, label)| label)
            .ok_or_else(unknown)
    }

    /// An effect, a step, or a list of those.
    pub fn block(&mut self, field: &Field, next: Address, subject: Subject) -> Result<Address> {
        if self.nesting == MAX_NESTING {
            return Err(field
                .refuse(format!("is nested too deeply: the limit is {MAX_NESTING} levels"))
                .hint("to roll on a table again, give its step a name and go there with `then`"));
        }
        self.nesting += 1;
        let start = if field.is_text() {
            self.effect(field, next, subject)
        } else if field.is_list() {
            let items = field.items(0..=MAX_STEPS);
            items.and_then(|items| {
                items.iter().try_rfold(next, |next, item| self.block(item, next, subject))
            })
        } else {
            self.step(field, next, subject, Site::Nested)
        };
        self.nesting -= 1;
        start
    }

    pub fn step(
        &mut self,
        step: &Field,
        next: Address,
        subject: Subject,
        site: Site,
    ) -> Result<Address> {
        let action = read_action(step, site)?;
        let subject_after = action
            .as_ref()
            .map_or(Ok(subject), |action| self.subject_after(step, action, subject))?;
        let mut start = step.optional("then").map_or(Ok(next), |then| self.destination(&then))?;
        if let Some(effects) = step.optional("do") {
            start = self.block(&effects, start, subject_after)?;
        }
        if let Some(text) = step.optional("say") {
            start = self.add(Operation::Say(text.name()?.into()), start, text.place())?;
        }
        if let Some(action) = &action {
            start = self.action(step, action, start, (subject, site))?;
        }
        if site != Site::Nested || step.optional("when").is_some() {
            start = self.add(Operation::Mark, start, step.place())?;
        }
        match self.scope.optional_formula(step, "when", subject)?.filter(|_| site != Site::Choice) {
            Some(when) => self.push(Instruction {
                otherwise: next,
                ..Instruction::new(Operation::Test(when), start, step.place())
            }),
            None => Ok(start),
        }
    }

    pub fn pool(&self, field: &Field) -> Result<usize> {
        self.scope.layout.pool(field.text()?).map_err(|error| error.at(&field.place()))
    }

    fn subject_after(&self, step: &Field, action: &Field, before: Subject) -> Result<Subject> {
        Ok(match action.key() {
            "set_aside" if step.optional("face").is_none() => Subject::Kept(self.pool(action)?),
            "amount" => Subject::Amount,
            "choose" | "boxes" => subject_of_choices(action),
            _ => before,
        })
    }

    fn action(
        &mut self,
        step: &Field,
        action: &Field,
        next: Address,
        (subject, site): (Subject, Site),
    ) -> Result<Address> {
        let count = self.scope.optional_formula(step, "count", subject)?;
        match (action.key(), step.optional("face")) {
            ("roll", _) => {
                let pool = self.pool(action)?;
                let dice = &self.scope.layout.pools[pool];
                if count.is_none() && (dice.dice, dice.sides.len()) == (1, 6) {
                    return self.add(Operation::RollOnlyDie(pool), next, action.place());
                }
                let roll = self.add(Operation::Roll(pool), next, action.place())?;
                self.add(Operation::PickUp(pool, count), roll, action.place())
            }
            ("gather", _) => self.add(Operation::Gather(self.pool(action)?), next, action.place()),
            ("table", _) => self.roll_on_table(step, action, next, subject),
            ("move", _) => self.move_on_track(step, action, next, subject),
            ("set_aside", Some(face)) => {
                let pool = self.pool(action)?;
                let face = self.face_rule(&face, pool, subject)?;
                self.add(Operation::SetAside(pool, face, count), next, action.place())
            }
            _ if site == Site::Turn => self.decision(step, action, next),
            _ => Err(Error::refusal("a player can choose only in a step of the turn itself")
                .at(&action.key_place())
                .hint("make this such a step, with a name, and go there with `then`")),
        }
    }

    fn face_rule(&self, field: &Field, pool: usize, subject: Subject) -> Result<FaceRule> {
        let pool = &self.scope.layout.pools[pool];
        match pool.face(field.text().unwrap_or(field.as_written())) {
            Ok(face) => Ok(FaceRule::Fixed(face)),
            Err(_) if field.is_text() && pool.has_numbers() => {
                self.scope.formula(field, subject).map(Box::new).map(FaceRule::WithNumber)
            }
            Err(unknown) => Err(unknown.at(&field.place())),
        }
    }
}

/// The step's one action, if it has any. It refuses the keys that do not go with that.
fn read_action<'a>(step: &Field<'a>, site: Site) -> Result<Option<Field<'a>>> {
    let mut present =
        ACTIONS.iter().filter_map(|&(key, others)| Some((step.optional(key)?, others)));
    let (action, second) = (present.next(), present.next());
    if let Some(((first, _), (second, _))) = action.as_ref().zip(second) {
        return Err(Error::refusal(format!(
            "one step cannot have both `{}` and `{}`",
            first.key(),
            second.key()
        ))
        .at(&second.key_place())
        .hint("make two steps of it"));
    }
    let own: &[&str] = match site {
        Site::Turn => &["name", "about"],
        Site::Nested => &[],
        Site::Choice => &["points"],
    };
    let others: &[&str] = match &action {
        Some((action, _)) if action.key() == "set_aside" && step.optional("face").is_some() => {
            &["face", "count"]
        }
        Some((action, others)) if action.key() == "set_aside" => &others[..3],
        Some((_, others)) => others,
        None => &[],
    };
    step.with_keys(
        &[own, &["when", "say", "do", "then"], &ACTIONS.map(|(key, _)| key), others].concat(),
    )?;
    Ok(action.map(|(action, _)| action))
}

/// `points` has a meaning among boxes, and among choices of which some have points.
pub(super) fn subject_of_choices(action: &Field) -> Subject {
    let has_points =
        |choice: &Field| action.key() == "boxes" || choice.optional("points").is_some();
    if action.entries().is_ok_and(|all| all.iter().any(has_points)) {
        Subject::Points
    } else {
        Subject::Nothing
    }
}
