//! What `solve` found.

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::experiment::result::{Render, stored_already, write_object, write_text};
use crate::input::{Result, plural};
use crate::plugin::GAME_COPY;
use crate::report::{solution_finding, solution_page, solution_text};
use crate::store::{Intent, OutputDir, OutputKind, PAGE_FILE, Solution, path_word, seal};

/// A solution, as `solution.json` records it.
pub struct SolveResult {
    pub(super) solution: Solution,
    pub(super) policy: Vec<u8>,
    pub(super) folder: Option<PathBuf>,
    /// Whether the folder held it already, so that nothing was solved.
    pub(super) was_stored: bool,
    pub(super) has_game_file: bool,
    /// The files that were read, which no result may replace.
    pub(super) inputs: Vec<PathBuf>,
}

impl SolveResult {
    /// Writes the folder that the request would have written with [`Output::to`](crate::Output::to).
    /// It refuses a solution that has a folder already.
    pub fn save(&mut self, folder: impl AsRef<Path>, force: bool) -> Result<()> {
        if self.folder.is_some() {
            return Err(stored_already(self.folder()));
        }
        let intent = Intent {
            identity: self.solution.identity.clone(),
            inputs: self.inputs.clone(),
            ..Intent::new(OutputKind::Result, force)
        };
        let (mut dir, _) = OutputDir::claim(folder.as_ref(), intent)?;
        self.store(&mut dir).map(|()| self.folder = Some(folder.as_ref().into()))
    }

    pub(super) fn store(&self, dir: &mut OutputDir) -> Result<()> {
        if self.has_game_file {
            dir.folder.stage(GAME_COPY, self.solution.rules.text.as_bytes())?;
        }
        dir.folder.stage(PAGE_FILE, self.to_html().as_bytes())?;
        dir.folder.stage(&self.solution.policy_file, &self.policy)?;
        dir.stage_record(Solution::FILE, &self.solution)?;
        dir.commit()
    }

    /// The result in a sentence.
    pub fn finding(&self) -> String {
        solution_finding(&self.solution)
    }

    /// What the policy is worth at the usual difficulty. [`SolveResult::value_means`] says of what.
    pub fn value(&self) -> f64 {
        self.solution.value
    }

    /// What the value measures, in words.
    pub fn value_means(&self) -> &str {
        self.solution.meaning_of_value()
    }

    /// For an exact value, a bound on its error. For an estimate, half of its 95% interval.
    pub fn error(&self) -> f64 {
        self.solution.error
    }

    /// Whether the value is that of the best play, and not an estimate.
    pub fn is_exact(&self) -> bool {
        self.solution.solver.is_some()
    }

    /// Whether the policy is exact, or was measured to be better than its baseline.
    pub fn is_recommended(&self) -> bool {
        self.solution.earns_recommendation()
    }

    /// The bytes of `policy.bin`, or for a tuned or distilled policy the text of `policy.toml`.
    pub fn policy(&self) -> &[u8] {
        &self.policy
    }

    /// Where it is stored, if anywhere. That folder is the name of the policy.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The text of its `report.html`.
    pub fn to_html(&self) -> String {
        solution_page(&self.solution)
    }
}

impl Render for SolveResult {
    fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        let solution = &self.solution;
        let work = [(solution.states, "state"), (solution.steps, "step")];
        let work: String =
            work.iter().filter_map(|&(count, unit)| Some(plural(count?, unit) + " and ")).collect();
        let mut text =
            format!("{}\nIt took {work}{:.1} s.", solution_text(solution), solution.seconds);
        if let Some(folder) = &self.folder {
            text += if self.was_stored { " It was already in " } else { " Written to " };
            text += &folder.display().to_string();
            if self.is_recommended() {
                text += &format!("; play it with -p {}", path_word(folder));
            }
        }
        let again = if self.was_stored { "To solve it afresh, add --force.\n" } else { "" };
        write_text(out, &format!("{text}\n{again}"))
    }

    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        write_object(out, &seal(&self.solution), &[])
    }
}
