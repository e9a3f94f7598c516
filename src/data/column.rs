//! What each column of a table holds: numbers, words, or numbers with a slip among them.

use super::categories::{Categories, Spelling};
use super::note::ColumnName;
use super::number::{self, Decimal, is_missing, is_missing_number};
use super::shortened;
use super::table::{Kind, Table};
use crate::data::limits;
use crate::error::{Error, Result, Setting, error};
use rayon::prelude::*;
use std::collections::HashSet;

/// Columns parsed together, so that a wide table is still read a cache line at a time.
const BAND: usize = 16;

pub struct Column<'a> {
    pub table: &'a Table,
    pub index: usize,
    /// NaN wherever the cell is not a number.
    pub values: Vec<f64>,
    /// Rows whose cell is neither a number nor a mark for a missing one.
    words: Vec<usize>,
    /// Rows whose cell is missing.
    pub gaps: Vec<usize>,
    pub is_text: bool,
    /// The file or the user says that it holds categories.
    pub is_categorical: bool,
    pub spelling: Spelling,
}

/// Without a `decimal` mark, a number that reads differently under the two is left unread.
pub fn columns(table: &Table, decimal: Option<Decimal>) -> Vec<Column<'_>> {
    let parse = |text: &str| decimal.map_or_else(|| number::either(text).ok().flatten(), |decimal| decimal.parse(text));
    let indices: Vec<usize> = (0..table.width).collect();
    let bands = indices.par_chunks(BAND).with_min_len(4_000 / table.records.len().max(1) + 1).map(|band| {
        let mut values: Vec<Vec<f64>> = band.iter().map(|_| Vec::with_capacity(table.records.len())).collect();
        for record in &table.records {
            for (values, &index) in values.iter_mut().zip(band) {
                values.push(parse(record.text(index)).unwrap_or(f64::NAN));
            }
        }
        band.iter().zip(values).map(|(&index, values)| Column::new(table, index, values)).collect::<Vec<_>>()
    });
    bands.collect::<Vec<_>>().into_iter().flatten().collect()
}

impl<'a> Column<'a> {
    fn new(table: &'a Table, index: usize, values: Vec<f64>) -> Self {
        let text = |row: usize| table.records[row].text(index);
        let unread = (0..values.len()).filter(|&row| values[row].is_nan());
        let (gaps, words): (Vec<usize>, Vec<usize>) = unread.partition(|&row| is_missing_number(text(row)));
        let filled = values.len() - gaps.len();
        let is_wordy = filled == 0 || 2 * words.iter().filter(|&&row| !number::is_number(text(row))).count() > filled;
        let mut column = Self {
            table,
            index,
            values,
            words,
            gaps,
            is_text: false,
            is_categorical: false,
            spelling: Spelling::Loose,
        };
        match table.declared(index).kind {
            Some(Kind::Categories) => column.read_as_categories(),
            Some(Kind::Text | Kind::Dates) => column.read_as_text(),
            None if is_wordy => column.read_as_text(),
            Some(Kind::Numbers) | None => {}
        }
        column
    }

    fn read_as_text(&mut self) {
        let mut spellings = HashSet::new();
        for row in 0..self.values.len() {
            if spellings.insert(self.text(row)) && spellings.len() > 2 * limits::CATEGORIES {
                break;
            }
        }
        // Among EU, AS and SA, NA is one more code.
        let is_code = |text: &str| text.len() == 2 && text.bytes().all(|byte| byte.is_ascii_uppercase());
        let others: Vec<&str> = spellings.into_iter().filter(|text| !is_missing(text)).collect();
        let has_codes = others.len() >= 2 && others.iter().all(|text| is_code(text));
        let is_declared = self.table.declared(self.index).kind == Some(Kind::Categories);
        let is_gap = |text: &str| match is_declared {
            true => text.is_empty() || text == "?",
            false => is_missing(text) && !(has_codes && is_code(text)),
        };
        self.gaps = (0..self.values.len()).filter(|&row| is_gap(self.text(row))).collect();
        self.spelling = if is_declared { Spelling::Exact } else { Spelling::of(others) };
        self.is_text = true;
    }

    pub fn read_as_categories(&mut self) {
        self.read_as_text();
        self.is_categorical = true;
        if self.spelling == Spelling::Loose {
            self.spelling = Spelling::Cased;
        }
    }

    /// Reads a test file's column as the training file's was read, where NA may have been a value.
    pub fn expect(&mut self, categories: &Categories) {
        self.read_as_text();
        let is_gap = |row: &usize| categories.names.iter().all(|name| name != self.text(*row));
        self.gaps = self.gaps.iter().copied().filter(is_gap).collect();
    }

    pub fn text(&self, row: usize) -> &'a str {
        self.table.records[row].text(self.index)
    }

    /// The header's text, which may be empty.
    pub fn name(&self) -> &'a str {
        self.table.name(self.index)
    }

    pub fn title(&self) -> String {
        self.table.title(self.index)
    }

    pub fn full_name(&self) -> ColumnName {
        ColumnName { number: self.index + 1, name: self.name().into() }
    }

    pub fn is_missing(&self, row: usize) -> bool {
        self.gaps.binary_search(&row).is_ok()
    }

    /// The rows that have a value.
    pub fn filled(&self) -> impl Iterator<Item = usize> {
        (0..self.values.len()).filter(|&row| !self.is_missing(row))
    }

    pub fn count(&self) -> usize {
        self.values.len() - self.gaps.len()
    }

    pub fn is_whole_numbers(&self) -> bool {
        !self.is_text && self.values.iter().all(|value| value.is_nan() || value.fract() == 0.0)
    }

    /// How many different values there are, counting no further than `most + 1`.
    pub fn distinct(&self, most: usize) -> usize {
        let (mut numbers, mut spellings, mut words) = (HashSet::new(), HashSet::new(), HashSet::new());
        for row in self.filled() {
            let value = self.values[row];
            let is_new = match value.is_nan() {
                true => spellings.insert(self.text(row)) && words.insert(self.spelling.key(self.text(row))),
                false => (row == 0 || value != self.values[row - 1]) && numbers.insert((value + 0.0).to_bits()),
            };
            if is_new && numbers.len() + words.len() > most {
                break;
            }
        }
        numbers.len() + words.len()
    }

    /// Whether words among numeric labels are few enough to be slips, and not classes of their own.
    pub fn has_stray_words(&self) -> bool {
        let (words, numbers) = (self.words.len(), self.count().saturating_sub(self.words.len()));
        !self.is_text && words > 0 && ((words == 1 && numbers > 2) || words * 50 < numbers)
    }

    /// An error about one cell.
    fn at(&self, row: usize, fault: &str) -> Error {
        error!("'{}' {fault}", shortened(self.text(row), 40)).within(self.table.place(row, self.index))
    }

    fn or_drop(&self, error: Error) -> Error {
        error.remedy(Setting::Drop, self.index + 1, "leave the column out")
    }

    /// Fails for a number that was left unread because its decimal mark is in doubt.
    pub fn require_one_reading(&self, row: usize) -> Result<()> {
        let Err((point, comma)) = number::either(self.text(row)) else { return Ok(()) };
        let doubt = self.at(row, &format!("could be {point} or {comma}."));
        Err(doubt.remedy(Setting::Decimal, "point", "read the first").remedy(
            Setting::Decimal,
            "comma",
            "read the second",
        ))
    }

    /// Fails at the first cell that is not a usable number.
    pub fn require_numbers(&self) -> Result<()> {
        if let Some(&row) = self.words.first() {
            self.require_one_reading(row)?;
            let error =
                self.or_drop(self.at(row, "is not a number. Correct it, or empty the cell to mark it as missing."));
            let may_be_categories = self.count() < 12 || 4 * self.distinct(self.count()) <= 3 * self.count();
            return Err(match may_be_categories {
                true => error.remedy(Setting::Categorical, self.index + 1, "read it as categories"),
                false => error,
            });
        }
        match self.values.iter().position(|value| value.abs() > limits::MAGNITUDE) {
            Some(row) => Err(self.at(
                row,
                "is infinite or past the limit of 1e100. Correct it, or empty the cell to mark it as missing.",
            )),
            None => Ok(()),
        }
    }

    /// Fails for amounts such as 12% or $4.50, and for dates. As categories they would lose their order.
    pub fn require_categories(&self) -> Result<()> {
        if let Some(row) = self.first_amount() {
            return Err(self.or_drop(self.at(row, "is a number with its unit. Save the column as plain numbers.")));
        }
        match self.first_date() {
            Some(row) => {
                Err(self.or_drop(self.at(row, "is a date or a time. Save the column as plain numbers, such as days.")))
            }
            None => Ok(()),
        }
    }

    /// The row of the first number with a unit, if the column holds those: 12%, $4.50, or 3 kg and 5 kg.
    pub fn first_amount(&self) -> Option<usize> {
        let first = self.text(*self.words.first()?);
        let unit = &first[first.trim_end_matches(char::is_alphabetic).len()..];
        let signs = ['%', '$', '€', '£', '¥', '(', ')', '°'];
        let is_amount =
            |text: &str| text.strip_suffix(unit).is_some_and(|rest| number::is_number(rest.replace(signs, "").trim()));
        // Letters may as well end a code, such as 1a, 2a, so those must not repeat.
        self.first_if_mostly(is_amount).filter(|_| unit.is_empty() || self.distinct(self.count()) == self.count())
    }

    /// The row of the first date, if the column holds dates or times.
    pub fn first_date(&self) -> Option<usize> {
        match self.table.declared(self.index).kind {
            Some(Kind::Dates) => self.filled().next(),
            _ => self.first_if_mostly(number::is_date).filter(|_| self.is_text && !self.is_categorical),
        }
    }

    fn first_if_mostly(&self, test: impl Fn(&str) -> bool) -> Option<usize> {
        let sample = &self.words[..self.words.len().min(100)];
        let passing: Vec<usize> = sample.iter().copied().filter(|&row| test(self.text(row))).collect();
        passing.first().copied().filter(|_| 2 * passing.len() > sample.len())
    }
}
