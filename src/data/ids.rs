//! Columns that say nothing about a row's class: ids, dates and remarks.

use super::column::Column;
use super::note::Useless;
use super::table::Role;
use crate::error::{Result, Setting, error};
use crate::math::points::largest_magnitude;
use std::collections::HashSet;

/// What R, pandas and databases call their row names, which may restart or repeat.
const ROW_NAMES: &[&str] = &["id", "rownames", "row.names", "rowname", "rowid", "unnamed: 0", "编号", "序号"];
/// These also name measurements, so the values must number the rows too.
const COUNTER_NAMES: &[&str] = &[
    "no",
    "no.",
    "nr",
    "nr.",
    "#",
    "row",
    "i",
    "n",
    "point",
    "sample",
    "example",
    "case",
    "obs",
    "observation",
    "number",
];
/// With fewer rows than this, numbers that count up may be chance.
const ENOUGH_ROWS: usize = 12;

pub fn useless(column: &Column) -> Option<Useless> {
    if column.table.declared(column.index).role == Some(Role::Ignored) {
        Some(Useless::Marked)
    } else if column.count() == 0 {
        Some(Useless::Empty)
    } else if column.is_categorical || (column.is_text && column.first_amount().is_some()) {
        None
    } else if column.first_date().is_some() {
        Some(Useless::Dates)
    } else if column.is_text
        && 2 * column.count() < column.values.len()
        && (column.name().is_empty() || never_repeats(column))
    {
        Some(Useless::Remarks)
    } else {
        is_id(column).then_some(Useless::Id)
    }
}

pub fn never_repeats(column: &Column) -> bool {
    let mut seen = HashSet::new();
    column.filled().all(|row| seen.insert(column.spelling.key(column.text(row))))
}

fn is_id(column: &Column) -> bool {
    if column.is_text && never_repeats(column) {
        return true;
    }
    if !column.is_text && !column.is_whole_numbers() {
        return false;
    }
    let (name, lower) = (column.name(), column.name().to_lowercase());
    let is_blank_first = column.index == 0 && name.is_empty();
    let says_id = [" id", "_id", "-id", ".id", "code number"].iter().any(|end| lower.ends_with(end))
        || ["index", "idx"].contains(&lower.as_str())
        || lower.starts_with("id ")
        || name.ends_with("Id")
        || name.ends_with("ID");
    if ROW_NAMES.contains(&lower.as_str()) || (is_blank_first && column.table.header.is_some()) {
        true
    } else if says_id {
        counts(column) || column.distinct(column.count()) * 10 >= column.count() * 8
    } else if COUNTER_NAMES.contains(&lower.as_str()) {
        let rises = column.index == 0 && column.values.len() >= ENOUGH_ROWS && column.values.is_sorted_by(|a, b| a < b);
        column.table.width > 2 && (counts(column) || rises)
    } else {
        is_blank_first && counts_many_rows(column)
    }
}

/// Whether the values go 1, 2, 3, …, perhaps from 0, and perhaps starting again after ten or more.
fn counts(column: &Column) -> bool {
    let values = &column.values;
    let goes_on = |pair: &[f64]| pair[1] == pair[0] + 1.0 || (pair[1] == values[0] && pair[0] >= values[0] + 9.0);
    !column.is_text && (values[0] == 0.0 || values[0] == 1.0) && values.windows(2).all(goes_on)
}

fn counts_many_rows(column: &Column) -> bool {
    column.index == 0 && column.table.width > 2 && column.values.len() >= ENOUGH_ROWS && counts(column)
}

/// A first column that counts the rows under another name: `hours` is a measurement, and `flower` is not.
pub fn may_count_rows(column: &Column) -> bool {
    !column.is_categorical && counts_many_rows(column)
}

/// Fails where the first column, which would be a feature, could as well be an id.
pub fn require_a_measurement(columns: &[Column], features: &[usize]) -> Result<()> {
    let first = &columns[0];
    let doubt = if may_count_rows(first) {
        error!("{} counts 1, 2, 3, so it may be a measurement or only number the rows.", first.full_name())
    } else if dwarfs_the_others(columns) {
        error!("column 1 may be an id: it holds large whole numbers such as {}, nearly all different.", first.text(0))
    } else {
        return Ok(());
    };
    let span = |run: &[usize]| match run {
        [first, .., last] => format!("{}-{}", first + 1, last + 1),
        _ => (run[0] + 1).to_string(),
    };
    let all: Vec<String> = features.chunk_by(|a, b| a + 1 == *b).map(span).collect();
    Err(doubt.remedy(Setting::Drop, 1, "leave it out").remedy(Setting::Features, all.join(","), "keep it"))
}

/// With no header to say so, serial numbers show by dwarfing every measurement.
fn dwarfs_the_others(columns: &[Column]) -> bool {
    let (first, rows) = (&columns[0], columns[0].values.len());
    if first.table.header.is_some() || columns.len() < 4 || rows < 2 * ENOUGH_ROWS || !first.is_whole_numbers() {
        return false;
    }
    let largest_other = columns[1..].iter().map(|column| largest_magnitude(&column.values)).fold(0.0, f64::max);
    let dwarfing = first.values.iter().filter(|&&value| value >= 1e4 && value > 20.0 * largest_other).count();
    dwarfing * 2 > rows && first.distinct(rows) * 10 >= rows * 8
}
