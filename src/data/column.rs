//! What each column of a table holds: numbers, words, or numbers with a slip among them.

use super::number::{self, Decimal, is_missing, is_missing_number};
use super::shortened;
use super::table::Table;
use crate::error::{Result, bail};
use crate::limits;
use rayon::prelude::*;
use std::collections::HashSet;

/// Columns parsed together, so that a wide table is still read a cache line at a time.
const BAND: usize = 16;

pub struct Column<'a> {
    pub table: &'a Table,
    pub index: usize,
    /// NaN wherever the cell is not a number.
    pub values: Vec<f64>,
    numbers: usize,
    /// Rows whose cell is neither a number nor a mark for a missing one.
    words: Vec<usize>,
    pub is_text: bool,
}

pub fn columns<'a>(table: &'a Table, decimal: Option<Decimal>) -> Vec<Column<'a>> {
    let decimal = decimal.or_else(|| decimal_mark(table));
    let parse = |text: &str| decimal.map_or_else(|| number::either(text).ok().flatten(), |decimal| decimal.parse(text));
    let indices: Vec<usize> = (0..table.width).collect();
    let bands = indices.par_chunks(BAND).with_min_len(4_000 / table.records.len().max(1) + 1).map(|band| {
        let blank = |&index| Column {
            table,
            index,
            values: Vec::with_capacity(table.records.len()),
            numbers: 0,
            words: Vec::new(),
            is_text: false,
        };
        let mut columns: Vec<Column> = band.iter().map(blank).collect();
        for (row, record) in table.records.iter().enumerate() {
            for column in &mut columns {
                let text = record.text(column.index);
                let value = parse(text);
                column.values.push(value.unwrap_or(f64::NAN));
                column.numbers += usize::from(value.is_some());
                if value.is_none() && !is_missing_number(text) {
                    column.words.push(row);
                }
            }
        }
        for column in &mut columns {
            let words = column.words.iter().filter(|&&row| !number::is_number(column.text(row))).count();
            column.is_text = table.declared_text.contains(&column.index)
                || 2 * words > column.numbers + column.words.len()
                || column.numbers + column.words.len() == 0;
        }
        columns
    });
    bands.collect::<Vec<_>>().into_iter().flatten().collect()
}

/// The mark that the table's own numbers show. `None` if they show both, or leave it open.
fn decimal_mark(table: &Table) -> Option<Decimal> {
    let with_comma =
        table.records.iter().filter(|record| record.cells.as_slice().contains(',')).flat_map(|record| record.texts());
    let mut with_comma = with_comma.filter(|text| text.contains(',') && number::is_number(text)).peekable();
    if with_comma.peek().is_none() {
        return Some(Decimal::Point);
    }
    let comma = with_comma.any(|text| Decimal::Point.parse(text).is_none());
    let mut cells = table.records.iter().flat_map(|record| record.texts()).filter(|text| text.contains(['.', ',']));
    let point = cells.any(|text| Decimal::Point.parse(text).is_some() && Decimal::Comma.parse(text).is_none());
    match (point, comma) {
        (true, false) => Some(Decimal::Point),
        (false, true) => Some(Decimal::Comma),
        (false, false) => table.usual_decimal,
        (true, true) => None,
    }
}

impl<'a> Column<'a> {
    pub fn text(&self, row: usize) -> &'a str {
        self.table.records[row].text(self.index)
    }

    pub fn title(&self) -> String {
        self.table.title(self.index)
    }

    pub fn is_missing(&self, row: usize) -> bool {
        if self.is_text {
            is_missing(self.text(row))
        } else {
            self.values[row].is_nan() && is_missing_number(self.text(row))
        }
    }

    pub fn is_empty(&self) -> bool {
        (0..self.values.len()).all(|row| self.is_missing(row))
    }

    pub fn is_whole_numbers(&self) -> bool {
        !self.is_text && self.values.iter().all(|value| value.is_nan() || value.fract() == 0.0)
    }

    /// How many different values there are, counting no further than `most + 1`.
    pub fn distinct(&self, most: usize) -> usize {
        let (mut numbers, mut spellings, mut words) = (HashSet::new(), HashSet::new(), HashSet::new());
        for row in (0..self.values.len()).filter(|&row| !self.is_missing(row)) {
            let value = self.values[row];
            let is_new = match value.is_nan() {
                true => spellings.insert(self.text(row)) && words.insert(super::key(self.text(row))),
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
        !self.is_text
            && !self.words.is_empty()
            && ((self.words.len() == 1 && self.numbers > 2) || self.words.len() * 50 < self.numbers)
    }

    /// Fails at the first cell that is not a usable number.
    pub fn require_numbers(&self) -> Result<()> {
        if let Some(&row) = self.words.first() {
            let (place, text) = (self.table.place(row, self.index), shortened(self.text(row), 40));
            if let Err((point, comma)) = number::either(&text) {
                bail!(
                    "{place}: '{text}' could be {point} or {comma}. Say which with --decimal point or --decimal comma."
                );
            }
            bail!(
                "{place}: '{text}' is not a number. Correct it, or empty the cell to skip the row. If the column holds categories, add --categorical {}.",
                self.index + 1
            );
        }
        if let Some(row) = self.values.iter().position(|value| value.abs() > limits::MAGNITUDE) {
            let (place, text) = (self.table.place(row, self.index), shortened(self.text(row), 40));
            bail!(
                "{place}: '{text}' is infinite or past the limit of 1e100. Correct it, or empty the cell to skip the row."
            );
        }
        Ok(())
    }

    /// Fails for amounts such as 12% or $4.50, which as categories would lose their order.
    pub fn reject_amounts(&self) -> Result<()> {
        let is_amount =
            |&&row: &&usize| number::is_number(self.text(row).replace(['%', '$', '€', '£', '¥', '(', ')'], "").trim());
        let mut amounts = self.words.iter().take(100).filter(is_amount);
        if let Some(&row) = amounts.next().filter(|_| 2 * (amounts.count() + 1) > self.words.len().min(100)) {
            let (place, text) = (self.table.place(row, self.index), shortened(self.text(row), 40));
            bail!(
                "{place}: '{text}' is a number with a sign for its unit. Save the column as plain numbers, or add --drop {}.",
                self.index + 1
            );
        }
        Ok(())
    }
}
