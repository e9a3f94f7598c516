//! Finds the table among a file's lines: titles above it, its header, remarks below it.

use super::number::Decimal;
use super::shape::Shape;
use super::{counted, shortened, some_of};
use crate::error::{Result, bail};
use crate::limits;
use csv::StringRecord;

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

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.texts().filter(|text| !text.is_empty())
    }

    /// The number of cells, not counting empty ones at the end.
    pub fn reach(&self) -> usize {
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
    /// `separator` is `None` for a workbook, and `has_header` is `None` unless the user said.
    pub fn lay_out(mut records: Vec<Record>, separator: Option<u8>, has_header: Option<bool>) -> Result<Self> {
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
        let first_full = records
            .iter()
            .position(|record| record.cells.len() == length && record.filled().nth(1).is_some())
            .unwrap_or(0);
        let first = match has_header {
            Some(has_header) => Some(first_full + usize::from(has_header)).filter(|&first| first < records.len()),
            None => {
                (0..records.len()).find(|&at| shape.starts_the_data(&records[..at], &records[at], &records[at + 1..]))
            }
        };
        let Some(first) = first else { bail!("there is a header but no data rows below it. Add the rows.") };
        let header_at = has_header
            .map_or_else(|| shape.pick_header(&records[..first]), |has_header| has_header.then_some(first_full));
        if has_header.is_none()
            && header_at.is_none()
            && shape.may_be_numeric_names(&records[first], &records[first + 1..])
        {
            bail!(
                "line {} could be the names of the columns, or a row with a class of its own. Say which with --header yes or --header no.",
                records[first].line
            );
        }
        let mut remarks: Vec<Record> = records.drain(..first).collect();
        let header = header_at.map(|at| remarks.remove(at));
        let last = records.iter().rposition(|record| !shape.is_footer(record, &records)).unwrap_or(0);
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
