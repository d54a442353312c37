//! The folder of a command that writes only tables.

use std::path::PathBuf;

use super::context::Context;
use super::request::Output;
use crate::data::DataTable;
use crate::input::Result;
use crate::store::{Intent, OutputDir, OutputKind};

pub(super) struct TablesFolder(Option<OutputDir>);

impl TablesFolder {
    /// Tables that nobody has edited give way when the very same thing is `asked` again. With
    /// `replaces_untouched`, they give way to any others.
    pub fn claim(
        context: &Context,
        command: &'static str,
        output: &Output,
        asked: &serde_json::Value,
        replaces_untouched: bool,
    ) -> Result<Self> {
        let Some(folder) = output.folder(|| command.into()) else { return Ok(Self(None)) };
        let intent = Intent {
            identity: blake3::hash(asked.to_string().as_bytes()).to_string(),
            replaces_untouched,
            names: vec![format!("{command}.csv")],
            ..Intent::new(OutputKind::Tables(command), output.force)
        };
        Ok(Self(Some(OutputDir::claim(&context.path(folder), intent)?.0)))
    }

    /// Gives the folder, if there is one.
    pub fn write(self, tables: &[DataTable]) -> Result<Option<PathBuf>> {
        let Some(mut dir) = self.0 else { return Ok(None) };
        for table in tables {
            dir.folder.stage_with(&table.file_name(), |out| table.write_csv(out))?;
        }
        dir.commit().map(|()| Some(dir.path().into()))
    }
}
