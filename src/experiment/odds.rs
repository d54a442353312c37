//! `odds`: the exact odds that a game works out for a position, under each policy.

use std::io::Write;
use std::path::PathBuf;

use serde_json::json;

use super::advise::position_lines;
use super::position::{Found, from_keys};
use super::request::{Output, Play};
use super::result::{Render, write_object, write_text};
use super::setup::Entry;
use super::tables_folder::TablesFolder;
use crate::data::{DataTable, Warning};
use crate::input::{Error, Result};
use crate::plugin::position_hooks::NamedPolicy;
use crate::plugin::{Odds, Plugin};

/// What [`Workspace::odds`](crate::Workspace::odds) is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OddsRequest {
    /// Its policies are those whose odds are wanted, and its flags may give a position.
    pub play: Play,
    /// A position file. Without one or flags, it is the start of the first turn.
    pub position: Option<PathBuf>,
    /// Where the tables go.
    pub output: Output,
}

impl OddsRequest {
    /// It writes nothing.
    pub fn new(play: Play) -> Self {
        Self { play, position: None, output: Output::default() }
    }
}

/// Exact odds, with no sampling noise.
#[non_exhaustive]
pub struct OddsResult {
    /// The tables of its CSV files.
    pub tables: Vec<DataTable>,
    /// The parts of the rules that are invented.
    pub stand_in: Vec<String>,
    /// What was found in the input.
    pub warnings: Vec<Warning>,
    /// Where the tables were written, if anywhere.
    pub folder: Option<PathBuf>,
    text: String,
}

pub(super) fn odds<G: Plugin>(entry: &Entry, request: &OddsRequest) -> Result<OddsResult> {
    let odds_of = G::POSITIONS
        .odds
        .ok_or_else(|| Error::refusal(format!("{} has no dice to keep", G::NAME)))?;
    let (mut setup, Found { game, state, notes, .. }) =
        from_keys::<G>(entry, request.position.as_deref(), &request.play)?;
    let default = setup.default_policy();
    let (specs, mut policies) = (setup.policies(&request.play, &[default])?, Vec::new());
    for spec in &specs {
        // Odds seldom depend on every decision, so a part of a policy is accepted.
        let whole = setup.resolver::<G>().strategy(&game, &format!("{default}+{spec}"));
        let mut policy = whole.map_err(|error| error.for_flag("-p", spec))?;
        policy.label.clone_from(spec);
        policies.push(policy);
    }
    let (position, file) = (game.tell_position(&state, 0), &setup.rule_set.file);
    let files: Vec<_> = setup.policies.files().into_iter().map(|file| file.stored.digest).collect();
    let asked = json!([
        file.document().digest(),
        game.difficulty(),
        position,
        request.play.flags,
        specs,
        files
    ]);
    // Odds are worked out again in an instant, so nothing is lost with the old ones.
    let folder = TablesFolder::claim(&entry.context, "odds", &request.output, &asked, true)?;
    let warnings = setup.warn();

    let mut policies: Vec<_> =
        policies.iter().map(|policy| NamedPolicy::new(&*game, policy)).collect();
    let Odds { text, tables } =
        entry.context.cancel.governing(|| odds_of(&game, &state, &mut policies))?;
    setup.rule_set.check_play()?;
    let tables: Vec<_> = tables.into_iter().map(DataTable::from).collect();
    let heading = setup.heading(game.difficulty());
    Ok(OddsResult {
        folder: folder.write(&tables)?,
        tables,
        stand_in: file.stand_in().into(),
        warnings,
        text: format!("{heading}\n{}\n{text}", position_lines(&position, &notes)),
    })
}

impl Render for OddsResult {
    fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        let files: Vec<_> = self.tables.iter().map(DataTable::file_name).collect();
        let written = self
            .folder
            .as_ref()
            .map(|folder| format!("\nWritten to {}: {}\n", folder.display(), files.join(", ")));
        write_text(out, &format!("{}{}", self.text, written.unwrap_or_default()))
    }

    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        write_object(out, &json!({ "stand_in": self.stand_in }), &self.tables)
    }
}
