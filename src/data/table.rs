//! Finds the table among a file's lines: titles above it, its header, remarks below it.

use super::note::Note;
use super::number::{Decimal, is_number};
use super::options::Options;
use super::shape::{self, Shape};
use super::{counted, shortened};
use crate::data::limits;
use crate::error::{Result, Setting, bail, error};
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
    /// Whether it has this many cells, and more in them than a title has.
    pub fn is_full(&self, length: usize) -> bool {
        self.cells.len() == length && self.filled().take(2).count() == length.min(2)
    }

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
    /// For each column, where the format has declarations.
    pub declared: Vec<Declared>,
    /// `None` for a format with numbers of its own.
    pub separator: Option<u8>,
    /// The rows with too few or too many cells, where those are kept.
    pub ragged: Vec<usize>,
    pub notes: Vec<Note>,
}

/// What the file itself says about a column.
#[derive(Debug, Clone, Copy, Default)]
pub struct Declared {
    pub kind: Option<Kind>,
    pub role: Option<Role>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Numbers,
    Categories,
    Text,
    Dates,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Label,
    Ignored,
}

/// Takes out whatever stands to the right of the table, past an empty column.
fn cut_margin(records: &mut [Record]) -> Vec<Record> {
    let reaches = || records.iter().map(Record::reach);
    let (Some(usual), Some(widest)) = (most_common(reaches().filter(|&reach| reach > 1)), reaches().max()) else {
        return Vec::new();
    };
    let is_blank = |&column: &usize| records.iter().all(|record| record.text(column).is_empty());
    let Some(edge) = (usual..widest).find(is_blank) else { return Vec::new() };
    let mut cut = Vec::new();
    for record in records.iter_mut().filter(|record| record.cells.len() > edge) {
        cut.extend(
            (record.reach() > edge).then(|| Record { line: record.line, cells: record.texts().skip(edge).collect() }),
        );
        record.cells.truncate(edge);
    }
    cut
}

/// The larger value wins a tie.
pub fn most_common(values: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts = std::collections::BTreeMap::new();
    for value in values {
        *counts.entry(value).or_insert(0) += 1;
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(value, _)| value)
}

impl Table {
    /// `separator` is `None` for a workbook, and `has_header` is `None` unless the user said.
    pub fn lay_out(
        mut records: Vec<Record>,
        separator: Option<u8>,
        has_header: Option<bool>,
        options: &Options,
    ) -> Result<Self> {
        let margin = cut_margin(&mut records);
        records.retain(|record| record.filled().next().is_some());
        if records.is_empty() {
            bail!("there is no data. Give a table with one row for each point: its features and its class.");
        }
        // A line of one cell is a title, unless that cell is a number.
        let rows = records.iter().filter(|record| record.cells.len() > 1 || is_number(record.text(0)));
        let length = most_common(rows.map(|record| record.cells.len())).unwrap_or(1);
        let shape = Shape::of(&records, length, separator == Some(b' '));
        let first_full = records.iter().position(|record| record.is_full(length)).unwrap_or(0);
        let known_header = options.expected.as_ref().filter(|_| has_header != Some(false));
        let known_header = known_header.and_then(|names| shape::find_names(&records, names));
        let first = match (known_header, has_header) {
            (Some(header), _) => (header + 1..records.len()).find(|&at| shape.follows_a_header(&records[at])),
            (None, Some(has_header)) => {
                Some(first_full + usize::from(has_header)).filter(|&first| first < records.len())
            }
            // One column of words, and its name is not among them.
            (None, None) if options.expected.is_some() && records.iter().all(|record| shape.is_bare_id(record)) => {
                Some(0)
            }
            (None, None) => {
                (0..records.len()).find(|&at| shape.starts_the_data(&records[..at], &records[at], &records[at + 1..]))
            }
        };
        let Some(first) = first else { bail!("there is a header but no data rows below it. Add the rows.") };
        let header_at = known_header.or_else(|| {
            has_header
                .map_or_else(|| shape.pick_header(&records[..first]), |has_header| has_header.then_some(first_full))
        });
        if has_header.is_none()
            && header_at.is_none()
            && shape.may_be_numeric_names(&records[first], &records[first + 1..])
        {
            let doubt = error!("line {} could be the names of the columns, or a row of data.", records[first].line);
            return Err(doubt.remedy(Setting::Header, "yes", "read it as names").remedy(
                Setting::Header,
                "no",
                "keep it",
            ));
        }
        let mut remarks: Vec<Record> = records.drain(..first).collect();
        let header = header_at.map(|at| remarks.remove(at));
        let is_row = |record: &Record| {
            !shape.is_footer(record, &records) || (options.expected.is_some() && shape.is_bare_id(record))
        };
        let last = records.iter().rposition(is_row).unwrap_or(0);
        remarks.extend(records.drain(last + 1..));
        let repeats_header =
            |record: &Record| header.as_ref().is_some_and(|header| header.filled().eq(record.filled()));
        remarks.extend(records.extract_if(.., |record| shape.is_comment(record) || repeats_header(record)));

        let width =
            records.iter().filter(|record| record.cells.len() == length).map(Record::reach).max().unwrap_or(length);
        let width = width.max(header.as_ref().map_or(0, Record::reach).min(length));
        let mut ragged = Vec::new();
        for (row, record) in records.iter_mut().enumerate() {
            // Tabs that were doubled to line the columns up.
            if separator == Some(b'\t') && record.reach() > width && record.filled().count() == width {
                record.cells = record.filled().collect();
            }
            if record.reach() > width || record.cells.len() < width {
                if options.keeps_faulty_lines {
                    ragged.push(row);
                    continue;
                }
                let (line, values) = (record.line, counted(record.cells.len(), "value"));
                bail!(
                    "line {line} has {values}, but the other rows have {width}. Look there for a missing or extra separator."
                );
            }
        }
        let header = header.map(|header| shape.names(&header, width)).transpose()?;
        remarks.extend(margin);
        remarks.sort_by_key(|record| record.line);
        let quoted = |record: &Record| (record.line, shortened(&record.filled().collect::<Vec<_>>().join(" "), 40));
        let notes = (!remarks.is_empty()).then(|| Note::NotData(remarks.iter().map(quoted).collect()));
        let mut table = Self {
            header,
            records,
            width,
            declared: Vec::new(),
            separator,
            ragged,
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

    pub fn declared(&self, column: usize) -> Declared {
        self.declared.get(column).copied().unwrap_or_default()
    }

    /// The cells that hold this character and are numbers.
    fn numbers_with(&self, marks: [char; 2]) -> impl Iterator<Item = &str> {
        let has_mark = move |text: &str| text.contains(marks[0]) || (!text.is_ascii() && text.contains(marks[1]));
        let lines = self.records.iter().filter(move |record| has_mark(record.cells.as_slice()));
        lines.flat_map(Record::texts).filter(move |text| has_mark(text) && is_number(text))
    }

    /// The decimal mark, if some number can be read in only that way, and none in only the other.
    pub fn shown_decimal(&self) -> Option<Decimal> {
        let point = self.numbers_with(['.', '．']).any(|text| Decimal::Comma.parse(text).is_none());
        let comma = self.numbers_with([',', '，']).any(|text| Decimal::Point.parse(text).is_none());
        (point != comma).then_some(if point { Decimal::Point } else { Decimal::Comma })
    }

    /// The mark to assume where no number shows it. Between semicolons, 19.000 is as often thousands as not.
    pub fn usual_decimal(&self, must_choose: bool) -> Option<Decimal> {
        let has_commas = self.numbers_with([',', '，']).next().is_some();
        let mut with_points = self.numbers_with(['.', '．']);
        match (self.separator == Some(b';'), has_commas) {
            (true, true) => with_points.all(|text| Decimal::Comma.parse(text).is_some()).then_some(Decimal::Comma),
            (true, false) => (must_choose || with_points.next().is_none()).then_some(Decimal::Point),
            (false, _) => (!has_commas).then_some(Decimal::Point),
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
