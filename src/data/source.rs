//! A file's bytes, and which reader they go to. The content decides, not the file's name.

use super::options::Options;
use super::table::Table;
use super::{arff, delimited, libsvm, xlsx};
use crate::data::limits;
use crate::error::{Result, bail};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use std::borrow::Cow;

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
    pub fn new(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Such as a workbook.
    pub(super) fn is_zip(&self) -> bool {
        self.bytes.starts_with(b"PK\x03\x04")
    }

    /// The text, with every line end as `\n`.
    pub fn text(&self) -> Cow<'_, str> {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&self.bytes, true);
        let text = detector.guess(None, Utf8Detection::Allow).decode(&self.bytes).0;
        if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
    }

    pub(super) fn content(&self, options: &Options) -> Result<Content> {
        if self.is_zip() {
            return xlsx::read(&self.bytes, options).map(Content::Table);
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
            libsvm::read(text, options).map(Content::Libsvm)
        } else if ["{\"", "{\n", "[{", "[\n", "<?xml", "<!", "<html"]
            .iter()
            .any(|start| text.trim_start().starts_with(start))
        {
            bail!("this looks like JSON, HTML or XML. {FORMATS}")
        } else {
            delimited::read(text, options).map(Content::Table)
        }
    }
}
