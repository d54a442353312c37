//! Decisions that were met in play, with what each choice loses by the teacher's values: its regret.
//! A policy's regret, summed over its own games, is how far it falls short of its teacher.

use std::ops::Range;

/// What the rules of one kind of decision can read and do.
#[derive(Clone)]
pub(crate) struct Grammar {
    pub decision: &'static str,
    pub about: &'static str,
    pub amounts: &'static [&'static str],
    pub actions: Vec<&'static str>,
    /// The variables of the position, and those of an option.
    pub of_position: Vec<Word>,
    pub of_option: Vec<Word>,
}

#[derive(Clone)]
pub(crate) struct Word {
    pub name: &'static str,
    pub about: &'static str,
    pub is_whole: bool,
    /// Whether it is a whole number that is never below 0, and whether it is only ever 0 or 1.
    pub is_count: bool,
    pub is_flag: bool,
}

/// The examples of one kind of decision. Regrets are per game.
#[derive(Clone)]
pub(crate) struct Examples {
    /// A column for each variable of the position.
    pub positions: Vec<Vec<f32>>,
    /// The regret of the first choice, of a random one, and then of each named action.
    pub fixed: Vec<Vec<f32>>,
    /// For each example, its rows in the two fields that follow.
    pub options: Vec<Range<u32>>,
    pub option_columns: Vec<Vec<f32>>,
    pub option_regrets: Vec<f32>,
    /// For each amount, the most that makes a difference in each example.
    pub caps: Vec<Vec<u8>>,
    /// Where each example's table begins in `amount_regrets`. The first amount counts fastest in it.
    pub tables: Vec<u32>,
    pub amount_regrets: Vec<f32>,
}

/// The columns of [`Examples::fixed`].
pub(super) const FIRST: usize = 0;
pub(super) const RANDOM: usize = 1;
pub(super) const NAMED: usize = 2;

impl Examples {
    pub fn new(grammar: &Grammar) -> Self {
        Self {
            positions: vec![Vec::new(); grammar.of_position.len()],
            fixed: vec![Vec::new(); NAMED + grammar.actions.len()],
            options: Vec::new(),
            option_columns: vec![Vec::new(); grammar.of_option.len()],
            option_regrets: Vec::new(),
            caps: vec![Vec::new(); grammar.amounts.len()],
            tables: Vec::new(),
            amount_regrets: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.tables.len()
    }

    /// How many numbers it holds, roughly.
    pub fn size(&self) -> usize {
        self.len() * (self.positions.len() + self.fixed.len())
            + self.option_regrets.len() * (self.option_columns.len() + 1)
            + self.amount_regrets.len()
    }

    pub fn rows_of(&self, example: usize) -> Range<usize> {
        self.options[example].start as usize..self.options[example].end as usize
    }

    /// Adds the other's examples, with their regrets multiplied by `weight`.
    pub fn append(&mut self, other: &Self, weight: f32) {
        fn join<T: Copy>(ours: &mut [Vec<T>], theirs: &[Vec<T>]) {
            ours.iter_mut().zip(theirs).for_each(|(ours, theirs)| ours.extend(theirs));
        }
        let (rows, cells) = (self.option_regrets.len() as u32, self.amount_regrets.len() as u32);
        self.options.extend(other.options.iter().map(|own| rows + own.start..rows + own.end));
        self.tables.extend(other.tables.iter().map(|table| cells + table));
        join(&mut self.positions, &other.positions);
        join(&mut self.option_columns, &other.option_columns);
        join(&mut self.caps, &other.caps);
        let rest = [
            (&mut self.option_regrets, &other.option_regrets),
            (&mut self.amount_regrets, &other.amount_regrets),
        ];
        for (ours, theirs) in self.fixed.iter_mut().zip(&other.fixed).chain(rest) {
            ours.extend(theirs.iter().map(|regret| regret * weight));
        }
    }
}

/// The places of the columns that are not the same in every row.
pub(super) fn varying(columns: &[Vec<f32>]) -> Vec<usize> {
    let varies = |column: &[f32]| column.iter().any(|value| *value != column[0]);
    (0..columns.len()).filter(|&place| varies(&columns[place])).collect()
}
