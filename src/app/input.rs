//! Reading files and standard input.

use crate::data::{self, Dataset, Options, Source, limits};
use crate::error::{Result, bail, error};
use crate::lesson::words::Language;
use std::io::{ErrorKind, Read};
use std::path::Path;

/// `-` is standard input.
pub fn open(path: &Path) -> Result<Source> {
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { "standard input".into() } else { path.display().to_string() };
    let mut bytes = Vec::new();
    let mut size = std::fs::metadata(path).map_or(0, |metadata| metadata.len());
    if size <= limits::FILE_BYTES {
        let mut read = |input: &mut dyn Read| input.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes);
        let read = if is_stdin {
            read(&mut std::io::stdin())
        } else {
            std::fs::File::open(path).and_then(|mut file| read(&mut file))
        };
        size = read.map_err(|cause| match cause.kind() {
            ErrorKind::NotFound => {
                error!("{name}: no such file. Check the path, or see the built-in walkthroughs with svm-trace list.")
            }
            _ => error!("{name}: cannot be read: {cause}. Give the path of a readable data file."),
        })? as u64;
    }
    if size > limits::FILE_BYTES {
        bail!("{name}: larger than the limit of {} MB. Save a sample of the rows.", limits::FILE_BYTES / 1_000_000);
    }
    Ok(Source::new(&name, bytes))
}

impl Dataset {
    /// Reads a file of classes in any format that the command line takes. All the rows are training rows.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        data::read(&open(path.as_ref())?, None, &Options::default())
    }
}

/// Where neither an option nor a walkthrough names one.
pub fn usual_language() -> Result<Language> {
    let Some(text) = std::env::var("SVM_TRACE_LANG").ok().filter(|text| !text.is_empty()) else {
        return Ok(Language::ENGLISH);
    };
    text.parse().map_err(|cause| crate::error::error!("SVM_TRACE_LANG is '{text}', and {cause}."))
}
