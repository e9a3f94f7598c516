//! From a file as people have it to rows of numbers with a class each.
//!
//! `source` holds the bytes, a reader for each format makes cells of them, `table` finds the header, `column` types
//! the columns, `roles` picks the label and the features, `gaps` picks the rows, and `encode` makes the numbers.

mod arff;
mod categories;
mod classes;
mod column;
mod conflicts;
mod delimited;
mod encode;
mod gaps;
mod ids;
mod label;
mod libsvm;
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
pub use conflicts::conflicts;
pub use note::{ColumnName, Note, Useless};
pub use options::{Missing, Options};
pub use roles::find_columns;
pub use schema::Schema;
pub use source::Source;

use crate::error::{Result, bail};
use crate::limits;
use crate::points::Points;
use categories::Spelling;
use classes::Classes;
use gaps::Kept;
use split::Split;
use std::path::Path;

/// Rows of numbers, each with a class, divided into training and test rows.
#[derive(Debug, Clone)]
pub struct Dataset {
    /// The name of each feature.
    pub features: Vec<String>,
    /// The name of each class. Of any two, the later one is +1.
    pub classes: Vec<String>,
    pub(crate) schema: Schema,
    /// Unscaled, with NaN for a gap that is to be filled. Shape (rows, features); the rows of a test file come last.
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
    pub(crate) notes: Vec<Note>,
}

/// The usable rows of one file.
struct Rows {
    x: Points,
    kept: Kept,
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
        let texts = || labels.iter().map(String::as_str);
        let labelled = Classes::of(texts(), Spelling::of(texts()), &[])?;
        let x = Points::new(rows.iter().flat_map(|row| row.as_ref()).copied().collect(), width);
        let labels = labelled.places.into_iter().flatten().collect();
        let kept = Kept { rows: (0..rows.len()).collect(), labels, ..Kept::default() };
        Ok(Self::of(Schema::of_numbers(width, labelled.classes), Rows { x, kept }))
    }

    /// Reads a file in any format that the command line takes. All the rows are training rows.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        read(&Source::open(path.as_ref())?, None, &Options::default())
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
            schema,
            x,
            numbers: kept.rows.iter().map(|row| row + 1).collect(),
            split: Split { train: (0..kept.rows.len()).collect(), test: Vec::new() },
            labels: kept.labels,
            from_test_file: 0,
            skipped: kept.skipped,
            notes: kept.notes,
        }
    }

    fn add_test_file(&mut self, source: &Source, options: &Options) -> Result<()> {
        let content = source.content(&Options { sheet: None, ..options.clone() })?;
        let Rows { x, kept } = self.schema.apply(&content, options)?;
        if kept.rows.is_empty() {
            bail!("no row has every value and one of the chosen classes. A test file needs labels too.");
        }
        limits::check_size(self.len() + kept.rows.len(), x.width())?;
        self.from_test_file = kept.rows.len();
        self.split.test = (self.len()..self.len() + kept.rows.len()).collect();
        self.x.append(&x);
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
