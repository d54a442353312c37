//! What the names in a policy file's expressions mean, and where each may be used.

use super::expr::{self, Expr, Number};
use super::parameter::Parameter;
use super::{DecisionKind, Vocabulary};
use crate::engine::Game;
use crate::input::{Error, Field, Result, and_list, unknown_name};

/// The names that a file's expressions may use: its own, and the game's variables.
pub(super) struct Scope<'a, G: Game> {
    pub vocabulary: &'a Vocabulary<G>,
    /// See [`PolicyFile::is_binary`](super::PolicyFile::is_binary).
    pub is_binary: bool,
    own: Vec<(String, Expr)>,
}

/// Where an expression is used: the decision, and whether it is worked out for each option.
type Use<'a, G> = Option<(&'a DecisionKind<G>, bool)>;

const MAX_NAMES: usize = 1000;

impl<'a, G: Game> Scope<'a, G> {
    pub fn read(
        root: &Field,
        parameters: &[Parameter],
        vocabulary: &'a Vocabulary<G>,
    ) -> Result<Self> {
        let mut scope = Self { vocabulary, is_binary: false, own: Vec::new() };
        for Parameter { name, value, .. } in parameters {
            scope.define(
                &root.get("parameters")?.get(name)?,
                Expr::Number(Number::written(*value)),
            )?;
        }
        for field in root.optional("definitions").map_or(Ok(Vec::new()), |all| all.entries())? {
            scope.define(&field, scope.parse(&field, None)?)?;
        }
        Ok(scope)
    }

    fn define(&mut self, field: &Field, meaning: Expr) -> Result<()> {
        let name = field.key();
        let fault = if !expr::is_name(name) {
            "is not a name: use letters, digits and `_`, and do not begin with a digit".into()
        } else if expr::is_reserved(name) || self.is_taken(name) {
            "has a meaning already: choose another name".into()
        } else if self.own.len() == MAX_NAMES {
            format!("is one too many: the limit is {MAX_NAMES} parameters and definitions")
        } else {
            self.own.push((name.to_owned(), meaning));
            return Ok(());
        };
        Err(Error::refusal(format!("`{name}` {fault}")).at(&field.key_place()))
    }

    fn is_taken(&self, name: &str) -> bool {
        let mut reserved = self.vocabulary.variables.iter().take(self.vocabulary.reserved);
        reserved.any(|known| known.name == name) || self.own.iter().any(|(own, _)| own == name)
    }

    fn meaning(&self, name: &str) -> Option<Expr> {
        let own = self.own.iter().find(|(own, _)| own == name).map(|(_, expr)| expr.clone());
        let variable = || self.vocabulary.variables.iter().position(|known| known.name == name);
        own.or_else(|| variable().map(Expr::Variable))
    }

    pub fn parse(&self, field: &Field, used: Use<G>) -> Result<Expr> {
        if let Ok(truth) = field.flag() {
            return Ok(Expr::Number(truth.into()));
        }
        if !field.is_text() {
            return field.number(-1e9..=1e9).map(|value| Expr::Number(Number::written(value)));
        }
        expr::parse(field.text()?, &field.place(), &|name| {
            let Some(meaning) = self.meaning(name) else {
                let variables = self.vocabulary.variables.iter().map(|variable| variable.name);
                let known = variables.chain(self.own.iter().map(|(own, _)| own.as_str()));
                let error = unknown_name("variable", name, known);
                return Err(error.hint("`list GAME` shows each decision's variables"));
            };
            meaning.variables().into_iter().try_for_each(|index| self.check_use(index, used))?;
            Ok(meaning)
        })
    }

    /// As [`Scope::parse`], for a condition or a score, which `all` cannot be.
    pub fn parse_number(&self, field: &Field, used: Use<G>) -> Result<Expr> {
        let parsed = self.parse(field, used)?;
        if parsed.depends_on_all() { Err(expr::not_a_number(&field.place())) } else { Ok(parsed) }
    }

    fn check_use(&self, variable: usize, used: Use<G>) -> Result<()> {
        let Some((kind, of_options)) = used else { return Ok(()) };
        let variable = &self.vocabulary.variables[variable];
        let name = variable.name;
        if !variable.decisions.contains(&kind.id) {
            let section =
                |&id: &G::Decision| format!("[[{}]]", self.vocabulary.decisions[id.into()].name);
            return Err(Error::refusal(format!("`{name}` is not known in [[{}]]", kind.name))
                .hint(format!(
                    "it is known in {}",
                    and_list(variable.decisions.iter().map(section))
                )));
        }
        if variable.is_of_option() && !of_options {
            return Err(Error::refusal(format!("`{name}` differs from option to option"))
                .hint("it can be used in `only` and `prefer`"));
        }
        Ok(())
    }
}
