//! Fitting one decision's list of rules, in which the first that applies decides.

use super::actions::{ActionSearch, cheapest};
use super::conditions::ConditionSearch;
use super::examples::{Examples, FIRST, Grammar, RANDOM, varying};
use super::rules::{Action, Amount, Rule, Sum, Test};
use crate::engine::Stream;

/// How often a new rule's condition and action are fitted to each other.
const ROUNDS: usize = 3;

pub(super) struct ListFitter<'a> {
    grammar: &'a Grammar,
    examples: &'a Examples,
    /// Those that vary, of the position and of an option.
    variables: [Vec<usize>; 2],
    /// Those of the position that count something. A sum with a flag or a small fraction in it means nothing to a reader.
    addable: Vec<usize>,
    /// The regret that each unit of length must save.
    pub price: f32,
}

/// The examples that come to a place in a list, and their regrets by the rules after it.
struct Arrivals {
    rows: Vec<u32>,
    /// None at the last place.
    otherwise: Option<Vec<f32>>,
}

impl<'a> ListFitter<'a> {
    pub fn new(grammar: &'a Grammar, examples: &'a Examples) -> Self {
        let variables =
            [&examples.positions, &examples.option_columns].map(|columns| varying(columns));
        let counts = |variable: &usize| {
            let column = &examples.positions[*variable];
            !grammar.of_position[*variable].is_flag
                && column.iter().any(|value| (value - column[0]).abs() >= 1.0)
        };
        let addable = variables[0].iter().copied().filter(counts).collect();
        Self { grammar, examples, variables, addable, price: 0.0 }
    }

    fn regret_of(&self, rules: &[Rule], example: usize) -> Option<f32> {
        rules.iter().find_map(|rule| rule.regret(self.examples, example))
    }

    pub fn regret(&self, rules: &[Rule]) -> f32 {
        let regrets = (0..self.examples.len()).filter_map(|example| self.regret_of(rules, example));
        regrets.map(f64::from).sum::<f64>() as f32
    }

    /// Its regret, and the price of its length.
    pub fn cost(&self, rules: &[Rule]) -> f32 {
        self.regret(rules) + self.price * rules.iter().map(Rule::length).sum::<f32>()
    }

    fn arrivals(&self, before: &[Rule], after: &[Rule]) -> Arrivals {
        let is_left = |row: &u32| self.regret_of(before, *row as usize).is_none();
        let rows: Vec<u32> = (0..self.examples.len() as u32).filter(is_left).collect();
        let regrets = rows.iter().map(|&row| self.regret_of(after, row as usize).unwrap_or(0.0));
        Arrivals { otherwise: (!after.is_empty()).then(|| regrets.collect()), rows }
    }

    /// An action of each form that a rule may have, to start from.
    fn forms(&self, is_last: bool) -> Vec<Action> {
        let Grammar { amounts, actions, of_option, .. } = self.grammar;
        if !amounts.is_empty() {
            return vec![Action::Amounts(vec![Amount::of(Amount::ALL); amounts.len()])];
        }
        // Where there are named actions there may be no option, so a ranking cannot come last.
        let may_rank = !of_option.is_empty() && (actions.is_empty() || !is_last);
        let ranking = may_rank.then(|| Action::Best { only: None, prefer: Sum::default() });
        ranking.into_iter().chain([Action::Fixed(FIRST)]).collect()
    }

    /// Trying new variables in amounts takes most of the time, so only a thorough search does.
    fn improve_action(&self, rule: &mut Rule, arrivals: &Arrivals, is_thorough: bool) {
        let places = (0..arrivals.rows.len())
            .filter(|&place| rule.applies(self.examples, arrivals.rows[place] as usize));
        let (places, rows): (Vec<usize>, Vec<u32>) =
            places.map(|place| (place, arrivals.rows[place])).unzip();
        let otherwise: Option<Vec<f32>> =
            arrivals.otherwise.as_ref().map(|all| places.iter().map(|&place| all[place]).collect());
        let search = ActionSearch {
            examples: self.examples,
            option_words: &self.grammar.of_option,
            variables: [if is_thorough { &self.addable } else { &[] }, &self.variables[1]],
            price: self.price,
            rows: &rows,
            otherwise: otherwise.as_deref(),
        };
        search.improve(&mut rule.action);
    }

    fn improve_condition(&self, rule: &mut Rule, arrivals: &Arrivals) {
        let Some(otherwise) = &arrivals.otherwise else { return };
        let gain = |(&row, otherwise): (&u32, &f32)| {
            let gain = otherwise - rule.action.regret(self.examples, row as usize)?;
            (gain != 0.0).then_some((row, gain))
        };
        let gains: Vec<_> = arrivals.rows.iter().zip(otherwise).filter_map(gain).collect();
        let search = ConditionSearch {
            columns: &self.examples.positions,
            words: &self.grammar.of_position,
            variables: &self.variables[0],
            addable: &self.addable,
            price: self.price,
        };
        search.improve(&mut rule.when, &gains);
    }

    /// The best list of one rule.
    pub fn first_list(&self) -> Vec<Rule> {
        let fitted = self.forms(true).into_iter().map(|form| {
            let mut list = vec![Rule::always(form)];
            (0..ROUNDS).for_each(|_| self.refit(&mut list, || true));
            (self.cost(&list), list)
        });
        cheapest(fitted).unwrap_or_else(|| vec![Rule::always(Action::Fixed(RANDOM))])
    }

    /// Improves in turn each rule that is picked, and drops it if it is not worth its length.
    pub fn refit(&self, rules: &mut Vec<Rule>, mut is_picked: impl FnMut() -> bool) {
        for place in (0..rules.len()).rev().filter(|_| is_picked()) {
            let arrivals = self.arrivals(&rules[..place], &rules[place + 1..]);
            self.improve_action(&mut rules[place], &arrivals, true);
            self.improve_condition(&mut rules[place], &arrivals);
            if let Some(shorter) =
                self.without(rules, place).filter(|shorter| self.cost(shorter) <= self.cost(rules))
            {
                *rules = shorter;
            }
        }
    }

    /// None if that leaves no rule which can come last.
    pub fn without(&self, rules: &[Rule], place: usize) -> Option<Vec<Rule>> {
        let mut rest = [&rules[..place], &rules[place + 1..]].concat();
        let last = rest.last_mut()?;
        last.when.clear();
        match &mut last.action {
            Action::Best { .. } if !self.grammar.actions.is_empty() => return None,
            Action::Best { only, .. } => *only = None,
            _ => {}
        }
        Some(rest)
    }

    /// The list with one more rule, which is grown from the examples that are like one it gets wrong.
    pub fn with_new_rule(&self, rules: &[Rule], stream: &mut Stream) -> Option<Vec<Rule>> {
        let seed = self.draw_by_regret(rules, stream)?;
        let decider = rules.iter().position(|rule| rule.regret(self.examples, seed).is_some())?;
        let place =
            if stream.happens(0.7) { decider } else { stream.pick(decider as u32 + 1) as usize };
        let mut forms = self.forms(false);
        let form = forms.swap_remove(stream.pick(forms.len() as u32) as usize);
        let is_same_form =
            std::mem::discriminant(&form) == std::mem::discriminant(&rules[decider].action);
        let is_afresh = matches!(form, Action::Best { .. }) && stream.happens(0.5);
        let mut rule = Rule::always(if is_same_form && !is_afresh {
            rules[decider].action.clone()
        } else {
            form
        });
        if let (Action::Best { prefer, .. }, true, options @ [_, ..]) =
            (&mut rule.action, is_afresh, &self.variables[1][..])
        {
            let sign = if stream.happens(0.5) { 1.0 } else { -1.0 };
            *prefer = Sum(vec![(options[stream.pick(options.len() as u32) as usize], sign)]);
        }

        let arrivals = self.arrivals(&rules[..place], &rules[place..]);
        if matches!(rule.action, Action::Best { .. }) || stream.happens(0.5) {
            rule.when = self.some_tests_that_hold(seed, stream);
            rule.when.extend(rules[decider].when.first().cloned());
            self.improve_action(&mut rule, &arrivals, false);
        } else {
            self.mend_for(seed, &mut rule.action, stream);
        }
        for round in 0..ROUNDS {
            self.improve_condition(&mut rule, &arrivals);
            self.improve_action(&mut rule, &arrivals, round == 1);
        }
        let mut longer = [&rules[..place], &[rule], &rules[place..]].concat();
        let left = self.arrivals(&longer[..=decider], &longer[decider + 2..]);
        self.improve_action(&mut longer[decider + 1], &left, true);
        Some(longer)
    }

    fn draw_by_regret(&self, rules: &[Rule], stream: &mut Stream) -> Option<usize> {
        let mut left =
            f64::from(self.regret(rules)) * f64::from(stream.pick(1 << 24)) / f64::from(1 << 24);
        (0..self.examples.len()).find(|&example| {
            left -= f64::from(self.regret_of(rules, example).unwrap_or(0.0));
            left < 0.0
        })
    }

    /// One or two tests of single variables, which hold in this example and only just.
    fn some_tests_that_hold(&self, example: usize, stream: &mut Stream) -> Vec<Test> {
        let variables = &self.variables[0];
        let count = (1 + stream.pick(2) as usize).min(variables.len());
        let test = |_| {
            let variable = variables[stream.pick(variables.len() as u32) as usize];
            let (value, is_below) =
                (self.examples.positions[variable][example].floor(), stream.happens(0.5));
            Test { sum: Sum(vec![(variable, 1.0)]), limit: value + f32::from(is_below), is_below }
        };
        (0..count).map(test).collect()
    }

    /// Changes an action so that it does better in this example.
    fn mend_for(&self, example: usize, action: &mut Action, stream: &mut Stream) {
        let mut changed = Vec::new();
        match &*action {
            Action::Amounts(amounts) => {
                for (place, caps) in self.examples.caps.iter().enumerate() {
                    for constant in [Amount::ALL].into_iter().chain(0..caps[example].into()) {
                        let mut amounts = amounts.clone();
                        amounts[place] = Amount::of(constant);
                        changed.push(Action::Amounts(amounts));
                    }
                }
            }
            _ => changed.extend((0..self.examples.fixed.len()).rev().map(Action::Fixed)),
        }
        let costed =
            changed.into_iter().filter_map(|new| Some((new.regret(self.examples, example)?, new)));
        if let Some(best) = cheapest(costed) {
            *action = best;
            if stream.happens(0.4) {
                self.mend_for(example, action, stream);
            }
        }
    }
}
