//! Finds the table among a file's lines: titles above it, its header, remarks below it.

use super::number::{Decimal, is_missing, is_missing_number, is_number};
use super::roles::is_label_name;
use super::{counted, shortened, some_of};
use crate::error::{Result, bail};
use crate::limits;
use csv::StringRecord;

/// Rows looked at to learn which columns hold numbers.
const SAMPLE: usize = 60;
/// A last row that starts with one of these sums up the others.
const TOTALS: [&str; 7] = ["total", "totals", "grand total", "sum", "mean", "合计", "总计"];

pub struct Record {
    /// In the file, from 1.
    pub line: usize,
    pub cells: StringRecord,
}

/// Without spaces around it, or the quotes that a space after the separator hides from the reader.
fn clean(cell: &str) -> &str {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || c == '\u{200b}');
    ['"', '\''].iter().find_map(|&quote| cell.strip_prefix(quote)?.strip_suffix(quote)).map_or(cell, str::trim)
}

impl Record {
    pub fn text(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", clean)
    }

    pub fn texts(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.cells.iter().map(clean)
    }

    fn filled(&self) -> impl Iterator<Item = &str> {
        self.texts().filter(|text| !text.is_empty())
    }

    /// The number of cells, not counting empty ones at the end.
    fn reach(&self) -> usize {
        self.cells.len() - self.texts().rev().take_while(|text| text.is_empty()).count()
    }
}

pub struct Table {
    /// One name for each column; a name may be empty.
    pub header: Option<Vec<String>>,
    /// The data rows. Row number r is `records[r - 1]`.
    pub records: Vec<Record>,
    pub width: usize,
    /// Columns that the format itself declares to be categories.
    pub declared_text: Vec<usize>,
    /// The decimal mark to assume where the numbers themselves leave it open.
    pub usual_decimal: Option<Decimal>,
    pub notes: Vec<String>,
}

/// The larger value wins a tie.
pub fn most_common(values: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts = std::collections::BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(value, _)| value)
}

impl Table {
    /// `separator` is `None` for a workbook.
    pub fn lay_out(mut records: Vec<Record>, separator: Option<u8>) -> Result<Self> {
        records.retain(|record| record.filled().next().is_some());
        if records.is_empty() {
            bail!("there is no data. Give a table with one row for each point: its features and its class.");
        }
        let Some(length) = most_common(records.iter().map(|record| record.cells.len()).filter(|&length| length > 1))
        else {
            bail!(
                "each line holds one value, and a row needs a feature and a class. Separate them with commas, as in CSV."
            );
        };
        let shape = Shape::of(&records, length, separator == Some(b' '));
        let first = records
            .iter()
            .enumerate()
            .position(|(at, record)| shape.starts_the_data(&records[..at], record, &records[at + 1..]));
        let Some(first) = first else { bail!("there is a header but no data rows below it. Add the rows.") };
        let mut remarks: Vec<Record> = records.drain(..first).collect();
        let header = shape.pick_header(&remarks).map(|at| remarks.remove(at));
        let last = records.iter().rposition(|record| !shape.is_footer(record)).unwrap_or(0);
        remarks.extend(records.drain(last + 1..));
        let repeats_header =
            |record: &Record| header.as_ref().is_some_and(|header| header.filled().eq(record.filled()));
        remarks.extend(records.extract_if(.., |record| shape.is_comment(record) || repeats_header(record)));

        let width =
            records.iter().filter(|record| record.cells.len() == length).map(Record::reach).max().unwrap_or(length);
        let width = width.max(header.as_ref().map_or(0, Record::reach).min(length));
        for record in &mut records {
            // Tabs that were doubled to line the columns up.
            if separator == Some(b'\t') && record.reach() > width && record.filled().count() == width {
                record.cells = record.filled().collect();
            }
            if record.reach() > width || record.cells.len() < width {
                let (line, values) = (record.line, counted(record.cells.len(), "value"));
                bail!(
                    "line {line} has {values}, but the other rows have {width}. Look there for a missing or extra separator."
                );
            }
        }
        let header = header.map(|header| shape.names(&header, width)).transpose()?;
        remarks.sort_by_key(|record| record.line);
        let quoted = |record: &Record| {
            format!("line {} ({})", record.line, shortened(&record.filled().collect::<Vec<_>>().join(" "), 40))
        };
        let notes =
            (!remarks.is_empty()).then(|| format!("Not read as data: {}.", some_of(remarks.iter().map(quoted), 4)));
        let mut table = Self {
            header,
            records,
            width,
            declared_text: Vec::new(),
            usual_decimal: None,
            notes: notes.into_iter().collect(),
        };
        table.drop_blank_columns();
        limits::check_size(table.records.len(), table.width.saturating_sub(1))?;
        Ok(table)
    }

    /// Columns with no name and no values are spacing, and are not counted.
    fn drop_blank_columns(&mut self) {
        let is_used = |&column: &usize| {
            !self.name(column).is_empty() || self.records.iter().any(|record| !record.text(column).is_empty())
        };
        let used: Vec<usize> = (0..self.width).filter(is_used).collect();
        if used.len() < self.width {
            self.header = self.header.take().map(|names| used.iter().map(|&column| names[column].clone()).collect());
            for record in &mut self.records {
                record.cells = used.iter().map(|&column| record.text(column)).collect();
            }
            self.width = used.len();
        }
    }

    /// The header's text for a column, which may be empty.
    pub fn name(&self, column: usize) -> &str {
        self.header.as_ref().map_or("", |names| &names[column])
    }

    /// What to call a column.
    pub fn title(&self, column: usize) -> String {
        if self.name(column).is_empty() { format!("column {}", column + 1) } else { self.name(column).into() }
    }

    /// "row 3 (line 5), column 2 (age)", for messages.
    pub fn place(&self, row: usize, column: usize) -> String {
        let name = if self.name(column).is_empty() {
            String::new()
        } else {
            format!(" ({})", shortened(self.name(column), 40))
        };
        format!("row {} (line {}), column {}{name}", row + 1, self.records[row].line, column + 1)
    }
}

/// +1 for a number, even a damaged one such as (0.5), and −1 for a word. A damaged row must not pass for a title.
fn vote(text: &str) -> i32 {
    if is_number(text) || (text.contains(char::is_numeric) && !text.contains(char::is_alphabetic)) { 1 } else { -1 }
}

/// What the data rows look like, against which titles and headers stand out.
struct Shape {
    length: usize,
    /// Columns that hold anything.
    used: usize,
    numeric: Vec<bool>,
    by_whitespace: bool,
}

impl Shape {
    fn of(records: &[Record], length: usize, by_whitespace: bool) -> Self {
        let full = || records.iter().filter(|record| record.cells.len() == length && record.filled().nth(1).is_some());
        let mut sample: Vec<&Record> =
            full().take(4 * SAMPLE).filter(|record| record.texts().any(|text| vote(text) > 0)).take(SAMPLE).collect();
        if sample.len() * 4 < full().take(SAMPLE).count() {
            sample = full().take(SAMPLE).collect();
        }
        let is_numeric = |column: usize| {
            let votes = sample.iter().map(|record| record.text(column)).filter(|text| !is_missing_number(text));
            votes.map(vote).sum::<i32>() > 0
        };
        let used = (0..length).filter(|&column| sample.iter().any(|record| !record.text(column).is_empty())).count();
        Self { length, used, numeric: (0..length).map(is_numeric).collect(), by_whitespace }
    }

    /// Whether at least half the cells that should be numbers are.
    fn has_its_numbers(&self, record: &Record) -> bool {
        let cells = record.texts().zip(&self.numeric).filter(|(text, numeric)| **numeric && !is_missing_number(text));
        cells.map(|(text, _)| vote(text)).sum::<i32>() >= 0
    }

    fn is_lone_text(record: &Record) -> bool {
        record.filled().nth(1).is_none() && record.filled().all(|text| !is_number(text) && !is_missing(text))
    }

    fn is_comment(&self, record: &Record) -> bool {
        let text = record.text(0);
        text.starts_with('#')
            && !is_missing(text)
            && (record.cells.len() != self.length || Self::is_lone_text(record) || !self.has_its_numbers(record))
    }

    fn is_footer(&self, record: &Record) -> bool {
        let is_sentence = record.cells.len() != self.length
            && !record.texts().next().is_some_and(is_number)
            && !self.has_its_numbers(record);
        let is_total = record
            .filled()
            .next()
            .is_some_and(|text| TOTALS.contains(&text.trim_end_matches(':').to_lowercase().as_str()));
        (Self::is_lone_text(record) && !record.text(0).is_empty()) || is_sentence || is_total
    }

    fn starts_the_data(&self, above: &[Record], record: &Record, below: &[Record]) -> bool {
        if Self::is_lone_text(record) || self.is_comment(record) {
            return false;
        }
        let recurs = |column: usize| {
            let text = record.text(column);
            let others =
                below.iter().filter(|other| !other.texts().eq(record.texts()) || !record.texts().any(is_label_name));
            !text.is_empty() && others.take(20 * SAMPLE).any(|other| other.text(column).eq_ignore_ascii_case(text))
        };
        let mut text_columns = (0..self.length).filter(|&column| !self.numeric[column]);
        if record.cells.len() == self.length && text_columns.any(recurs) {
            return true;
        }
        if !self.numeric.contains(&true) {
            return self.pick_header(above).is_some();
        }
        // Names may be numbers too: years beside a label's name, or the 0, 1, 2 that pandas writes.
        let named = record.texts().any(is_label_name);
        let numbers: Vec<&str> = record.texts().filter(|text| is_number(text)).collect();
        let counts_up = numbers.len() > 1 && numbers.iter().enumerate().all(|(k, text)| *text == k.to_string());
        let has_fractions = || {
            below
                .iter()
                .take(SAMPLE)
                .any(|other| other.texts().any(|text| is_number(text) && text.contains(['.', ','])))
        };
        let is_unlike_the_rest =
            below.len() >= 10 && !recurs(self.length - 1) && (numbers.len() > 3 || has_fractions());
        let is_sentence = record.cells.len() != self.length
            && !is_number(record.text(0))
            && numbers.len() * 2 <= record.filled().count();
        self.has_its_numbers(record) && !named && !is_sentence && !(counts_up && is_unlike_the_rest)
    }

    /// Among the lines above the data: one that names the label, or else the last that could be names.
    fn pick_header(&self, above: &[Record]) -> Option<usize> {
        let is_wide = |record: &Record| {
            let count = record.filled().filter(|&text| text != "#").count();
            let fits = if self.by_whitespace {
                count == self.length || count + 1 == self.length
            } else {
                count * 2 > self.used
            };
            count > 1 && fits
        };
        let is_units = |record: &Record| {
            let texts: Vec<&str> = record.filled().collect();
            texts.iter().all(|text| text.starts_with(['(', '[', '-', '=']))
                || texts.windows(2).any(|pair| pair[0] == pair[1])
        };
        let rank = |record: &Record| (record.texts().any(is_label_name), !is_units(record));
        (0..above.len()).filter(|&at| is_wide(&above[at])).max_by_key(|&at| rank(&above[at]))
    }

    fn names(&self, header: &Record, width: usize) -> Result<Vec<String>> {
        let mut names: Vec<String> =
            header.texts().map(|name| name.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
        // NumPy writes its header as a comment.
        if names[0] == "#" && self.by_whitespace && names.len() > width {
            names.remove(0);
        } else if let Some(name) = names[0].strip_prefix("# ") {
            names[0] = name.into();
        }
        // R gives its column of row names no header cell.
        if names.len() + 1 == width {
            names.insert(0, String::new());
        }
        if names.len() < width || names[width..].iter().any(|name| !name.is_empty()) {
            let (line, count) = (header.line, header.reach());
            bail!(
                "the header on line {line} has {count} names, but the rows have {width} values. Give each column one name."
            );
        }
        names.truncate(width);
        Ok(names)
    }
}
