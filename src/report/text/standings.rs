//! The tables `ranking` and `comparisons`, read for one difficulty at a time.

use std::collections::HashMap;

use crate::data::columns::DIFFERENCE;
use crate::data::{DataTable, SheetRow};
use crate::stats::{Estimate, Verdict};
use crate::study::compare::VERDICTS;

pub(super) struct Standings {
    pub difficulty: String,
    /// The lines of `ranking`, best first. There are at least two.
    pub ranking: Vec<SheetRow>,
    /// How many pairs were compared.
    pub pairs: usize,
    leads: HashMap<[String; 2], Lead>,
}

/// How far one policy is ahead of another.
#[derive(Clone, Copy)]
pub(super) struct Lead {
    pub estimate: Estimate,
    pub verdict: Verdict,
    pub rests_on_cut_offs: bool,
}

impl Lead {
    fn read(line: &SheetRow) -> Self {
        let known = VERDICTS.iter().find(|(_, words)| *words == line.text("verdict"));
        Self {
            estimate: line.interval(DIFFERENCE),
            verdict: known.map_or(Verdict::CannotTell, |(verdict, _)| *verdict),
            rests_on_cut_offs: line.flag("rests_on_cut_offs"),
        }
    }

    fn reversed(self) -> Self {
        let verdict = match self.verdict {
            Verdict::FirstIsBetter => Verdict::SecondIsBetter,
            Verdict::SecondIsBetter => Verdict::FirstIsBetter,
            other => other,
        };
        Self { estimate: self.estimate.negated(), verdict, ..self }
    }

    pub fn is_clear(&self) -> bool {
        self.verdict == Verdict::FirstIsBetter
    }
}

impl Standings {
    /// One for each difficulty.
    pub fn read(tables: &[DataTable], entrants: usize) -> Vec<Self> {
        let ranking: Vec<_> = DataTable::rows_of(tables, "ranking").collect();
        let mut comparisons = DataTable::rows_of(tables, "comparisons");
        let mut all = Vec::new();
        for ranking in ranking.chunks_exact(entrants.max(2)) {
            let (pairs, mut leads) = (ranking.len() * (ranking.len() - 1) / 2, HashMap::new());
            for line in comparisons.by_ref().take(pairs) {
                let names = ["policy_a", "policy_b"].map(|column| line.text(column).into());
                leads.insert(names, Lead::read(&line));
            }
            let difficulty = ranking[0].text("difficulty").into();
            all.push(Self { difficulty, ranking: ranking.into(), pairs, leads });
        }
        all
    }

    /// The policy at this place in the ranking, from 0.
    pub fn name(&self, place: usize) -> String {
        self.ranking[place].text("policy").into()
    }

    /// The lead of the policy at one place over that at another.
    pub fn lead(&self, upper: usize, lower: usize) -> Lead {
        let listed = |a, b| self.leads.get(&[self.name(a), self.name(b)]).copied();
        listed(upper, lower)
            .or_else(|| listed(lower, upper).map(Lead::reversed))
            .unwrap_or_else(|| Lead::read(&SheetRow::default()))
    }
}
