//! A file's bytes, and which reader they go to. The content decides, not the file's name.

use super::options::Options;
use super::table::Table;
use super::{arff, delimited, libsvm, xlsx};
use crate::error::{Result, bail, error};
use crate::limits;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use std::borrow::Cow;
use std::io::{ErrorKind, Read};
use std::path::Path;

pub const FORMATS: &str = "svm-trace reads CSV, TSV, whitespace tables, LIBSVM, ARFF and xlsx. Save the data as CSV.";

pub struct Source {
    pub name: String,
    bytes: Vec<u8>,
}

pub(super) enum Content {
    Table(Table),
    Libsvm(libsvm::File),
}

impl Source {
    pub fn of_text(name: &str, text: &str) -> Self {
        Self { name: name.into(), bytes: text.into() }
    }

    /// `-` is standard input.
    pub fn open(path: &Path) -> Result<Self> {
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
                ErrorKind::NotFound => error!(
                    "{name}: no such file. Check the path, or see the built-in walkthroughs with svm-trace list."
                ),
                _ => error!("{name}: cannot be read: {cause}. Give the path of a readable data file."),
            })? as u64;
        }
        if size > limits::FILE_BYTES {
            bail!("{name}: larger than the limit of {} MB. Save a sample of the rows.", limits::FILE_BYTES / 1_000_000);
        }
        Ok(Self { name, bytes })
    }

    /// The text, with every line end as `\n`.
    pub fn text(&self) -> Cow<'_, str> {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&self.bytes, true);
        let text = detector.guess(None, Utf8Detection::Allow).decode(&self.bytes).0;
        if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
    }

    pub(super) fn content(&self, options: &Options) -> Result<Content> {
        if self.bytes.starts_with(b"PK\x03\x04") {
            return xlsx::read(&self.bytes, options.sheet.as_deref(), options.header).map(Content::Table);
        }
        let text = self.text();
        if text.contains('\0') {
            bail!("this is not a text table. {FORMATS}");
        }
        let text = text.trim_end_matches('\x1a');
        // Counted before any row is stored. The slack is for headers and empty lines.
        limits::check_size(text.lines().filter(|line| !line.is_empty()).count().saturating_sub(1_000), 1)?;
        if arff::is_arff(text) {
            arff::read(text).map(Content::Table)
        } else if libsvm::is_libsvm(text) {
            libsvm::read(text).map(Content::Libsvm)
        } else if ["{\"", "{\n", "[{", "[\n", "<?xml", "<!", "<html"]
            .iter()
            .any(|start| text.trim_start().starts_with(start))
        {
            bail!("this looks like JSON, HTML or XML. {FORMATS}")
        } else {
            delimited::read(text, options.header).map(Content::Table)
        }
    }
}
