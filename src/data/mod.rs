//! From a file as people have it to rows of numbers with a class each.
//!
//! `source` gets the bytes, a reader for each format makes cells of them, `table` finds the header,
//! `column` types the columns, `roles` picks the label and the features, and `encode` makes the numbers.

mod arff;
mod classes;
mod column;
mod conflicts;
mod delimited;
mod encode;
mod libsvm;
pub mod number;
mod roles;
pub mod scale;
mod shape;
mod source;
pub mod split;
mod table;
mod xlsx;

pub use classes::key;
pub use conflicts::conflicts;
pub use roles::find_columns;
pub use source::Source;

use crate::error::{Result, bail};
use crate::limits;
use crate::points::Points;
use crate::settings::Settings;
use classes::Classes;
use source::Content;
use split::Split;
use std::path::Path;

/// Rows of numbers, each with a class, divided into training and test rows.
#[derive(Debug, Clone)]
pub struct Dataset {
    /// The name of each feature.
    pub features: Vec<String>,
    /// The name of each class. Of any two, the later one is +1.
    pub classes: Vec<String>,
    /// Unscaled. Shape (rows, features); the rows of a test file come last.
    pub(crate) x: Points,
    /// Each row's place in `classes`.
    pub(crate) labels: Vec<usize>,
    /// Each row's number in its file, from 1.
    pub(crate) numbers: Vec<usize>,
    pub(crate) split: Split,
    /// How many rows came from a test file.
    pub(crate) from_test_file: usize,
    /// The numbers of the rows left out for a missing value.
    pub(crate) skipped: Vec<usize>,
    /// What was decided while reading, in plain sentences.
    pub(crate) notes: Vec<String>,
}

/// The usable rows of one file.
struct Rows {
    x: Points,
    labels: Vec<usize>,
    numbers: Vec<usize>,
    skipped: Vec<usize>,
    notes: Vec<String>,
}

impl Dataset {
    /// One row of numbers and one label for each point. All the rows are training rows.
    pub fn new(rows: &[impl AsRef<[f64]>], labels: &[impl ToString]) -> Result<Self> {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        if width == 0 || rows.len() != labels.len() {
            bail!("{} rows of {width} numbers and {} labels. Give one label for each row.", rows.len(), labels.len());
        }
        limits::check_size(rows.len(), width)?;
        let is_usable = |row: &[f64]| row.len() == width && row.iter().all(|value| value.abs() <= limits::MAGNITUDE);
        if let Some(at) = rows.iter().position(|row| !is_usable(row.as_ref())) {
            bail!("row {} is not {width} finite numbers. Mend it or leave it out.", at + 1);
        }
        let labels: Vec<String> = labels.iter().map(ToString::to_string).collect();
        let (classes, labels) = Classes::of(labels.iter().map(String::as_str), &[])?;
        let x = Points::new(rows.iter().flat_map(|row| row.as_ref()).copied().collect(), width);
        let (labels, numbers) = (labels.into_iter().flatten().collect(), (1..=rows.len()).collect());
        let features = (1..=width).map(|k| format!("feature {k}")).collect();
        Self::assemble(features, classes, Rows { x, labels, numbers, skipped: Vec::new(), notes: Vec::new() }, None)
    }

    /// Reads a file in any format that the command line takes. All the rows are training rows.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        read(&Source::open(path.as_ref())?, None, &Settings::default())
    }

    /// The number of rows, training and test.
    #[allow(clippy::len_without_is_empty, reason = "a dataset has at least two rows")]
    pub fn len(&self) -> usize {
        self.labels.len()
    }

    /// The place in `classes` of the class with this name, however it is spelled.
    pub(crate) fn class_named(&self, name: &str, option: &str) -> Result<usize> {
        classes::position(&self.classes, name, option)
    }

    fn assemble(features: Vec<String>, classes: Classes, mut rows: Rows, test: Option<Rows>) -> Result<Self> {
        let count = rows.labels.len();
        if let Some(test) = test {
            if test.labels.is_empty() {
                bail!(
                    "the --test file has no row with every value and one of the chosen classes. Its rows need labels too; to predict a row without one, use svm-trace explain."
                );
            }
            limits::check_size(count + test.labels.len(), features.len())?;
            rows.x.append(&test.x);
            rows.labels.extend(test.labels);
            rows.numbers.extend(test.numbers);
            rows.notes.extend(test.notes.into_iter().map(|note| format!("Test file: {note}")));
        }
        let Rows { x, labels, numbers, skipped, notes } = rows;
        let split = Split { train: (0..count).collect(), test: (count..labels.len()).collect() };
        Ok(Self {
            features,
            classes: classes.names,
            x,
            from_test_file: split.test.len(),
            labels,
            numbers,
            split,
            skipped,
            notes,
        })
    }
}

/// Reads DATA, and the test file through DATA's columns.
pub fn read(source: &Source, test: Option<&Source>, settings: &Settings) -> Result<Dataset> {
    let (in_data, in_test) = (
        |error: crate::Error| error.within(&source.name),
        |error: crate::Error| error.within(test.map_or("", |test| &test.name)),
    );
    let content = source.content(settings).map_err(in_data)?;
    let test =
        test.map(|test| test.content(&Settings { sheet: None, ..settings.clone() })).transpose().map_err(in_test)?;
    let mismatch = || {
        in_test(crate::error::error!("one file is in LIBSVM format and the other is a table. Save both the same way."))
    };
    match content {
        Content::Table(table) => {
            let (schema, rows) = encode::Schema::learn(&table, settings).map_err(in_data)?;
            let test = test.map(|test| {
                if let Content::Table(test) = test {
                    schema.apply(&test, settings).map_err(in_test)
                } else {
                    Err(mismatch())
                }
            });
            Dataset::assemble(schema.features(), schema.classes, rows, test.transpose()?)
        }
        Content::Libsvm(file) => {
            let (schema, rows) = libsvm::Schema::learn(&file, settings).map_err(in_data)?;
            let test = test.map(|test| {
                if let Content::Libsvm(test) = test { schema.apply(&test).map_err(in_test) } else { Err(mismatch()) }
            });
            Dataset::assemble(schema.features(), schema.classes, rows, test.transpose()?)
        }
    }
}

/// "a, b, c and 4 more", for messages.
pub fn some_of<T: ToString>(items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>, most: usize) -> String {
    let items = items.into_iter();
    let more = items.len().saturating_sub(most);
    let listed = items.take(most).map(|item| shortened(&item.to_string(), 60)).collect::<Vec<_>>().join(", ");
    if more > 0 { format!("{listed} and {more} more") } else { listed }
}

/// Cut in the middle, because long names often differ only at their ends.
pub fn shortened(text: &str, most: usize) -> String {
    let (length, tail) = (text.chars().count(), most / 3);
    if length <= most {
        return text.into();
    }
    text.chars().take(most - tail - 1).chain(['…']).chain(text.chars().skip(length - tail)).collect()
}

/// "1 row", "2 rows".
pub fn counted(count: usize, noun: &str) -> String {
    let plural = if noun.ends_with('s') { "es" } else { "s" };
    format!("{count} {noun}{}", if count == 1 { "" } else { plural })
}

fn skipped_note(skipped: &[usize]) -> Option<String> {
    let rows = counted(skipped.len(), "row");
    (!skipped.is_empty()).then(|| format!("Skipped {rows} with a missing value: {}.", some_of(skipped, 12)))
}
