//! The policies of any game, as the commands that only plan and count games see them.

use std::any::Any;
use std::path::Path;
use std::sync::Arc;

use super::{Plugin, PolicyResolver, PolicySources, ReadLog, Rules, WhichExpert};
use crate::data::Warning;
use crate::input::Result;
use crate::run::{Lineup, PlanRow, Playable};
use crate::store::{StoredPolicy, StoredSolution};

/// With more rows than this, each is compiled only while it is played.
const MAX_ROWS_COMPILED: usize = 64;

/// Rules, and a policy for each seat or one for them all.
pub(crate) struct Seating {
    pub rules: Rules,
    pub policies: Vec<String>,
}

/// A [`PolicyResolver`] of any game. The methods without a comment are those of the resolver.
pub(crate) trait Policies: Any {
    fn expand(&mut self, spec: &str) -> Result<Vec<String>>;

    fn expand_as_typed(&self, spec: &str) -> Result<Vec<String>>;

    fn seats_of(&self, spec: &str) -> Vec<String>;

    fn parameters_of(&mut self, spec: &str) -> Result<Vec<String>>;

    /// A row for each seating, or the place of the first that is refused with the reason.
    /// `rows_in_run` is how many rows the whole run has.
    fn rows(&mut self, seatings: Vec<Seating>, rows_in_run: usize) -> RowsOrFault;

    /// A row for each of `tables`, which gives the entrant in each seat. All share the entrants.
    fn tables(
        &mut self,
        rules: &Rules,
        entrants: &[String],
        tables: &[Vec<usize>],
    ) -> Result<Vec<PlanRow>>;

    /// A resolver of the same game that knows only the built-in policies, for a short trial of them.
    fn of_built_in(&self, rules: &Rules) -> Box<dyn Policies>;

    /// It must be called before any policy is read.
    fn set_expert(&mut self, which: WhichExpert);

    /// Makes a policy file known that is not on disk.
    fn hold(&mut self, name: &str, text: &str);
    fn strongest(&self) -> Option<String>;

    fn forget_all_but(&mut self, rules: &[Rules]);

    fn is_users_file(&self, name: &str) -> bool;

    fn files(&self) -> Vec<StoredPolicy>;

    fn solutions(&self) -> Vec<StoredSolution>;

    fn log(&self) -> &ReadLog;

    fn strays(&self) -> Vec<Warning>;
}

type RowsOrFault = Result<Vec<PlanRow>, (usize, crate::input::Error)>;

impl<G: Plugin> Policies for PolicyResolver<G> {
    fn expand(&mut self, spec: &str) -> Result<Vec<String>> {
        self.expand(spec)
    }

    fn expand_as_typed(&self, spec: &str) -> Result<Vec<String>> {
        self.expand_as_typed(spec)
    }

    fn seats_of(&self, spec: &str) -> Vec<String> {
        self.seats_of(spec).into_iter().map(String::from).collect()
    }

    fn parameters_of(&mut self, spec: &str) -> Result<Vec<String>> {
        self.parameters_of(spec)
    }

    fn rows(&mut self, seatings: Vec<Seating>, rows_in_run: usize) -> RowsOrFault {
        let is_held = rows_in_run <= MAX_ROWS_COMPILED;
        let (mut rows, source) = (Vec::new(), Arc::new(std::sync::OnceLock::<Self>::new()));
        for (place, Seating { rules, policies }) in seatings.into_iter().enumerate() {
            let game = rules.typed::<G>();
            let row = PlanRow::from(self.lineup(&game, &policies).map_err(|error| (place, error))?);
            if is_held {
                rows.push(row);
                continue;
            }
            self.forget_compiled();
            let source = source.clone();
            rows.push(row.compiled_on_demand(move || {
                let mut resolver =
                    source.get().expect("it is set before any row is played").fresh_copy();
                Ok(Arc::new(resolver.lineup(&game, &policies)?) as Arc<dyn Playable>)
            }));
        }
        source.get_or_init(|| self.fresh_copy());
        Ok(rows)
    }

    fn tables(
        &mut self,
        rules: &Rules,
        entrants: &[String],
        tables: &[Vec<usize>],
    ) -> Result<Vec<PlanRow>> {
        let game = rules.typed::<G>();
        let entrant = |spec: &String| {
            self.strategy(&game, spec).map(Arc::new).map_err(|error| error.for_flag("-p", spec))
        };
        let entrants = entrants.iter().map(entrant).collect::<Result<Vec<_>>>()?;
        let row = |table: &Vec<usize>| {
            let seats = table.iter().map(|&entrant| entrants[entrant].clone()).collect();
            Lineup::new(&game, &rules.difficulty, seats).into()
        };
        Ok(tables.iter().map(row).collect())
    }

    fn of_built_in(&self, rules: &Rules) -> Box<dyn Policies> {
        let sources =
            PolicySources::open(self.game_type(), &rules.typed::<G>().vocabulary(), Path::new(""));
        let mut resolver = Self::new(sources.without_files(), Vec::new());
        resolver.is_for_few_games = true;
        Box::new(resolver)
    }

    fn set_expert(&mut self, which: WhichExpert) {
        self.which_expert = which;
    }

    fn hold(&mut self, name: &str, text: &str) {
        self.sources.hold(name, text);
    }

    fn strongest(&self) -> Option<String> {
        self.strongest()
    }

    fn forget_all_but(&mut self, rules: &[Rules]) {
        self.forget_all_but(rules);
    }

    fn is_users_file(&self, name: &str) -> bool {
        self.is_users_file(name)
    }

    fn files(&self) -> Vec<StoredPolicy> {
        self.files()
    }

    fn solutions(&self) -> Vec<StoredSolution> {
        self.solutions()
    }

    fn log(&self) -> &ReadLog {
        &self.log
    }

    fn strays(&self) -> Vec<Warning> {
        self.strays()
    }
}
