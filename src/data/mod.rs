//! From a file as people have it to rows of numbers with a class each.
//!
//! `source` holds the bytes, a reader for each format makes cells of them, `table` finds the header, `column` types
//! the columns, `roles` picks the label and the features, `gaps` picks the rows, and `encode` makes the numbers.

mod arff;
pub mod arrays;
mod categories;
pub mod cells;
mod classes;
mod column;
mod delimited;
mod encode;
mod gaps;
mod ids;
mod kernel_table;
mod label;
mod libsvm;
pub mod limits;
mod matching;
mod new_rows;
mod note;
pub mod number;
mod options;
mod orange;
mod roles;
pub mod scale;
mod schema;
mod shape;
mod source;
pub mod split;
mod table;
mod xlsx;

pub use categories::key;
pub use new_rows::{Fault, NewRows};
pub use note::{ColumnName, Note, Useless};
pub use options::{Labels, Missing, Options};
pub use roles::find_columns;
pub use schema::Schema;
pub use source::Source;

use crate::error::{Result, Setting, bail};
use crate::math::points::Points;
use categories::Spelling;
use classes::Classes;
use gaps::Kept;
use split::Split;
use std::sync::Arc;

/// Rows of numbers, each with a class, a target or neither, divided into training and test rows.
#[derive(Debug, Clone)]
pub struct Dataset {
    /// The name of each feature.
    pub features: Vec<String>,
    /// The name of each class. Of any two, the later one is +1.
    pub classes: Vec<String>,
    pub(crate) schema: Arc<Schema>,
    /// Unscaled, with NaN for a gap that is to be filled. Shape (rows, features); the rows of a test file come last.
    pub(crate) x: Arc<Points>,
    /// Each row's place in `classes`; 0 where there are none.
    pub(crate) labels: Vec<usize>,
    /// Each row's target, in regression.
    pub(crate) amounts: Vec<f64>,
    /// Each row's number in its file, from 1.
    pub(crate) numbers: Vec<usize>,
    pub(crate) split: Split,
    /// How many rows came from a test file.
    pub(crate) from_test_file: usize,
    /// The rows of a test file that have no label. They are predicted, and are no part of `x`.
    pub(crate) unlabelled: Option<NewRows>,
    /// The numbers of the rows left out for a missing value.
    pub(crate) skipped: Vec<usize>,
    pub(crate) notes: Vec<Note>,
}

/// The usable rows of one file.
struct Rows {
    x: Points,
    kept: Kept,
}

fn is_modest(value: f64) -> bool {
    value.abs() <= limits::MAGNITUDE
}

impl Rows {
    fn of_numbers(rows: &[impl AsRef<[f64]>], labels: usize) -> Result<Self> {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        if width == 0 || rows.len() < 2 || rows.len() != labels {
            bail!(
                "{} rows of {width} numbers and {labels} labels. Give two rows or more, and one label for each.",
                rows.len()
            );
        }
        limits::check_size(rows.len(), width)?;
        let is_usable = |row: &[f64]| row.len() == width && row.iter().all(|&value| is_modest(value));
        if let Some(at) = rows.iter().position(|row| !is_usable(row.as_ref())) {
            bail!("row {} is not {width} finite numbers. Mend it or leave it out.", at + 1);
        }
        let x = Points::new(rows.iter().flat_map(|row| row.as_ref()).copied().collect(), width);
        Ok(Self { x, kept: Kept { rows: (0..rows.len()).collect(), labels: vec![0; rows.len()], ..Kept::default() } })
    }
}

impl Dataset {
    /// One row of numbers and one label for each point. All the rows are training rows.
    pub fn new(rows: &[impl AsRef<[f64]>], labels: &[impl ToString]) -> Result<Self> {
        let mut rows = Rows::of_numbers(rows, labels.len())?;
        let labels: Vec<String> = labels.iter().map(ToString::to_string).collect();
        let texts = || labels.iter().map(String::as_str);
        let labelled = Classes::of(texts(), Spelling::of(texts()), &Options::default())?;
        rows.kept.labels = labelled.places.into_iter().flatten().collect();
        Ok(Self::of(Schema::of_numbers(rows.x.width(), labelled.classes), rows))
    }

    /// The same for regression, with one target for each point.
    pub fn with_targets(rows: &[impl AsRef<[f64]>], targets: &[f64]) -> Result<Self> {
        let mut rows = Rows::of_numbers(rows, targets.len())?;
        if let Some(at) = targets.iter().position(|target| !is_modest(*target)) {
            bail!("target {} is not a finite number. Mend it or leave its row out.", at + 1);
        }
        rows.kept.amounts = targets.to_vec();
        Ok(Self::of(Schema::of_numbers(rows.x.width(), Classes::none()), rows))
    }

    /// The same for one-class, with no labels.
    pub fn unlabelled(rows: &[impl AsRef<[f64]>]) -> Result<Self> {
        let rows = Rows::of_numbers(rows, rows.len())?;
        Ok(Self::of(Schema::of_numbers(rows.x.width(), Classes::none()), rows))
    }

    /// Makes one class +1, and all the others together −1.
    pub(crate) fn set_against_the_rest(&mut self, name: &str) -> Result<()> {
        let positive = self.schema.classes.named(name, Setting::Positive)?;
        let rest = if self.classes.len() == 2 {
            self.classes[1 - positive].clone()
        } else {
            format!("not {}", self.classes[positive])
        };
        for label in &mut self.labels {
            *label = usize::from(*label == positive);
        }
        self.classes = vec![rest, self.classes[positive].clone()];
        Arc::make_mut(&mut self.schema).classes = Classes::exactly(self.classes.clone());
        Ok(())
    }

    pub(crate) fn is_kernel(&self) -> bool {
        self.schema.is_kernel
    }

    /// What the file calls its regression target, if anything.
    pub(crate) fn target_name(&self) -> Option<&str> {
        let named = self
            .notes
            .iter()
            .find_map(|note| if let Note::Target { column, .. } = note { Some(&*column.name) } else { None });
        named.filter(|name| !name.is_empty())
    }

    /// How many of these rows each class has.
    pub(crate) fn class_counts(&self, rows: &[usize]) -> Vec<usize> {
        let mut counts = vec![0; self.classes.len().max(1)];
        for &row in rows {
            counts[self.labels[row]] += 1;
        }
        counts
    }

    /// The number of rows, training and test.
    #[allow(clippy::len_without_is_empty, reason = "a dataset has at least two rows")]
    pub fn len(&self) -> usize {
        self.labels.len()
    }

    fn of(schema: Schema, Rows { x, kept }: Rows) -> Self {
        Self {
            features: schema.features(),
            classes: schema.classes.names().to_vec(),
            schema: schema.into(),
            x: x.into(),
            amounts: kept.amounts,
            numbers: kept.rows.iter().map(|row| row + 1).collect(),
            split: Split { train: (0..kept.rows.len()).collect(), test: Vec::new() },
            labels: kept.labels,
            from_test_file: 0,
            unlabelled: None,
            skipped: kept.skipped,
            notes: kept.notes,
        }
    }

    fn add_test_file(&mut self, source: &Source, options: &Options) -> Result<()> {
        let content = self.schema.open(source, &Options { sheet: None, ..options.clone() })?;
        let Rows { x, mut kept } = self.schema.apply(&content, options)?;
        if !kept.unlabelled.is_empty() {
            let new = self.schema.new_rows(&content, options)?.only(&kept.unlabelled);
            // These notes are about every row, with a label or without.
            kept.notes.retain(|note| matches!(note, Note::Placeholder(_)));
            kept.notes.extend(new.notes.iter().cloned());
            kept.skipped.extend(new.faults.keys().map(|row| row + 1));
            kept.skipped.sort_unstable();
            kept.notes.extend((!kept.skipped.is_empty()).then(|| Note::Skipped(kept.skipped.clone())));
            kept.notes.extend((!new.usable.is_empty()).then_some(Note::Unlabelled(new.usable.len())));
            self.unlabelled = Some(new).filter(|new| !new.usable.is_empty());
        }
        if kept.rows.is_empty() && self.unlabelled.is_none() {
            bail!("every row has a missing value, or a class that was not chosen. Add some others.");
        }
        limits::check_size(
            self.len() + kept.rows.len(),
            if self.x.is_sparse() || x.is_sparse() { 1 } else { x.width() },
        )?;
        self.from_test_file = kept.rows.len();
        self.split.test = (self.len()..self.len() + kept.rows.len()).collect();
        Arc::make_mut(&mut self.x).append(&x);
        self.amounts.extend(kept.amounts);
        self.labels.extend(kept.labels);
        self.numbers.extend(kept.rows.iter().map(|row| row + 1));
        self.notes.extend(kept.notes.into_iter().map(|note| Note::InTestFile(note.into())));
        Ok(())
    }
}

/// Reads the data, and the test file through the data's columns.
pub fn read(source: &Source, test: Option<&Source>, options: &Options) -> Result<Dataset> {
    let learned = source.content(options).and_then(|content| Schema::learn(&content, options));
    let (schema, rows) = learned.map_err(|error| error.within(&source.name))?;
    let mut data = Dataset::of(schema, rows);
    if let Some(test) = test {
        data.add_test_file(test, options).map_err(|error| error.within(&test.name))?;
    }
    Ok(data)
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
