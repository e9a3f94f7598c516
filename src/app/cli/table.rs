//! Where a command that writes one table sends it.

use super::args::{TableFormat, TableOutput};
use super::destinations::by_extension;
use super::files;
use crate::error::{Result, error};
use crate::lesson::words::printable;
use std::path::PathBuf;

impl TableOutput {
    /// The format, if the file can be written.
    pub fn check(&self, inputs: &[PathBuf]) -> Result<TableFormat> {
        files::check(&Vec::from_iter(self.output.clone().map(|path| ("-o", path))), None, inputs)?;
        match (self.format, &self.output) {
            (Some(format), _) => Ok(format),
            (None, Some(path)) if path.extension().is_some_and(|end| end != "txt") => {
                by_extension(path).ok_or_else(|| {
                    error!("cannot write {}: the result is CSV or JSON. End it in .csv or .json.", path.display())
                })
            }
            (None, _) => Ok(TableFormat::Csv),
        }
    }

    pub fn deliver(&self, bytes: Vec<u8>, what: &str) -> Result<()> {
        let Some(path) = &self.output else { return files::print(&String::from_utf8_lossy(&bytes), false) };
        files::write_all(&[(path.clone(), bytes)], false)?;
        files::print(&format!("Wrote {what} to {}\n", printable(&path.display().to_string())), false)
    }
}
