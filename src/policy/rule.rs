//! One rule of a policy file: when it applies, and what it then does.

use super::DecisionKind;
use super::expr::{Expr, Number};
use super::ranking::{Ranking, Ties};
use super::scope::Scope;
use crate::engine::Game;
use crate::input::{Error, Field, Place, Result, every};

pub(super) struct Rule<G: Game> {
    /// Its `name`, or else its decision and number.
    pub name: String,
    pub place: Place,
    pub when: Expr,
    pub action: Action<G>,
}

pub(super) enum Action<G: Game> {
    Amounts(Vec<Expr>),
    Named(G::Choice),
    First,
    Random,
    /// The layers below decide.
    Inherit,
    Best(Box<Ranking<G>>),
}

impl<G: Game> Rule<G> {
    /// The rules of one decision, and the names of those left out because they can never apply.
    pub fn read_all(
        fields: &[Field],
        kind: &DecisionKind<G>,
        scope: &Scope<G>,
    ) -> Result<(Vec<Self>, Vec<String>)> {
        let read = |(number, field)| Self::read(field, number, kind, scope);
        let all = every((1..).zip(fields).map(read))?.into_iter();
        let (mut rules, mut unreachable): (Vec<_>, Vec<_>) =
            all.partition(|rule| !rule.when.is_never_true());
        let Some(last) = rules.iter().position(|rule| rule.always_decides(kind)) else {
            let fallback = kind.actions.first().map_or("first", |(name, _)| name);
            return Err(Error::refusal(format!(
                "the [[{}]] rules may leave it undecided",
                kind.name
            ))
            .at(&fields[fields.len() - 1].place())
            .hint(format!("end with one that always applies, such as `choose = \"{fallback}\"`")));
        };
        unreachable.extend(rules.drain(last + 1..));
        Ok((rules, unreachable.iter().map(Self::describe).collect()))
    }

    /// Its name and where it is written.
    pub fn describe(&self) -> String {
        format!("{}, {}", self.name, self.place)
    }

    fn read(
        field: &Field,
        number: usize,
        kind: &DecisionKind<G>,
        scope: &Scope<G>,
    ) -> Result<Self> {
        let has_options = scope.vocabulary.has_options(kind.id);
        let ranking_keys: &[&str] = if has_options { &["only", "prefer", "ties"] } else { &[] };
        field.with_keys(&[&["name", "when", "choose"], kind.amounts, ranking_keys].concat())?;
        check_one_form(field, &[&["choose"], kind.amounts, ranking_keys])?;

        let parse = |key: &str, of_options: bool, left_out: f64| match field.optional(key) {
            Some(value) if kind.amounts.contains(&key) => scope.parse(&value, Some((kind, false))),
            Some(value) => scope.parse_number(&value, Some((kind, of_options))),
            None => Ok(Expr::Number(Number::exact(left_out))),
        };
        let parse = |key: &str, of_options, left_out| {
            let parsed: Result<Expr> = parse(key, of_options, left_out);
            if scope.is_binary { parsed.map(|expr| expr.in_binary()) } else { parsed }
        };
        let when = parse("when", false, 1.0)?.folded()?;
        let (only, prefer) = (parse("only", true, 1.0)?, parse("prefer", true, 0.0)?);
        let amounts = every(kind.amounts.iter().map(|name| parse(name, false, 0.0)))?;
        let ties = field.optional("ties").map_or(Ok(Ties::First), |ties| {
            ties.word(&[("first", Ties::First), ("random", Ties::Random)])
        })?;
        let chosen =
            field.optional("choose").map(|word| read_choice(&word, kind, scope)).transpose()?;
        let name = match field.optional("name") {
            Some(name) => name.name()?.to_owned(),
            None => format!("{} rule {number}", kind.name),
        };
        let action = match chosen {
            // Skip the action of a rule that never applies: it may divide by the same 0 that makes
            // the condition false.
            _ if when.is_never_true() => Action::First,
            Some(action) => action,
            None if kind.amounts.iter().any(|name| field.optional(name).is_some()) => {
                Action::Amounts(amounts.iter().map(Expr::folded).collect::<Result<_, _>>()?)
            }
            None => {
                let (only, prefer) = (only.folded()?, prefer.folded()?);
                Action::Best(Ranking::new(only, prefer, ties, kind, scope.vocabulary).into())
            }
        };
        Ok(Self { name, place: field.place(), when, action })
    }

    /// Whether it may find no option, and so hand the decision to the next rule.
    pub fn may_pass(&self, kind: &DecisionKind<G>) -> bool {
        // Where there are named actions, they may be the only legal choices.
        matches!(&self.action, Action::Best(ranking) if ranking.filters() || !kind.actions.is_empty())
    }

    fn always_decides(&self, kind: &DecisionKind<G>) -> bool {
        self.when.constant().is_some() && !self.may_pass(kind)
    }

    /// The expressions that read the position alone.
    pub fn position_expressions(&self) -> impl Iterator<Item = &Expr> {
        let amounts = if let Action::Amounts(amounts) = &self.action { &amounts[..] } else { &[] };
        [&self.when].into_iter().chain(amounts)
    }
}

/// A rule takes its keys from exactly one of `forms`.
fn check_one_form(rule: &Field, forms: &[&[&str]]) -> Result<()> {
    let mut used = forms.iter().filter_map(|keys| keys.iter().find_map(|key| rule.optional(key)));
    match (used.next(), used.next()) {
        (Some(_), None) => Ok(()),
        (Some(first), Some(second)) => {
            let (first, key) = (first.key(), second.key());
            let error = Error::refusal(format!("one rule cannot have both `{first}` and `{key}`"));
            Err(error.at(&second.key_place()))
        }
        (None, _) => Err(Error::refusal("this rule does not say what to do")
            .at(&rule.place())
            .hint(format!("give it one of: {}", forms.concat().join(", ")))),
    }
}

fn read_choice<G: Game>(
    word: &Field,
    kind: &DecisionKind<G>,
    scope: &Scope<G>,
) -> Result<Action<G>> {
    let names = kind.choice_names().chain(["first", "random", "inherit"]);
    let name = word.word(&names.map(|name| (name, name)).collect::<Vec<_>>())?;
    if let Some(&(_, choice)) = kind.actions.iter().find(|(known, _)| *known == name) {
        return Ok(Action::Named(choice));
    }
    if let Some(option) = kind.named_options.iter().find(|option| option.name == name) {
        let (is_it, any) = (Expr::Variable(option.variable), Expr::Number(Number::ONE));
        let (only, prefer) = if option.is_always_legal { (any, is_it) } else { (is_it, any) };
        return Ok(Action::Best(
            Ranking::new(only, prefer, Ties::First, kind, scope.vocabulary).into(),
        ));
    }
    Ok(match name {
        "first" => Action::First,
        "random" => Action::Random,
        _ => Action::Inherit,
    })
}
