//! Tells a table's data rows from its titles, its header and its footers.

use super::categories::key;
use super::label::is_label_name;
use super::number::{Decimal, is_missing, is_missing_number, is_number};
use super::table::Record;
use crate::error::{Result, bail};
use std::collections::{HashMap, HashSet};

/// Rows looked at to learn which columns hold numbers.
const SAMPLE: usize = 60;
/// A last row that starts with one of these sums up the others.
const TOTALS: [&str; 7] = ["total", "totals", "grand total", "sum", "mean", "合计", "总计"];

/// +1 for a number, even a damaged one such as (0.5), and −1 for a word. A damaged row must not pass for a title.
fn vote(text: &str) -> i32 {
    if is_number(text) || (text.contains(char::is_numeric) && !text.contains(char::is_alphabetic)) { 1 } else { -1 }
}

/// How far a line's numbers count from 0, starting again where frames were joined. 0 if they do not count.
fn numbered_up_to(record: &Record) -> usize {
    let (mut next, mut highest) = (0, 0);
    for text in record.texts().filter(|text| is_number(text)) {
        match text.parse() {
            Ok(number) if number == next || (number == 0 && next > 1) => {
                (next, highest) = (number + 1, highest.max(number))
            }
            _ => return 0,
        }
    }
    highest
}

/// The first line that has most of these names, which are keys.
pub fn find_names(records: &[Record], names: &[String]) -> Option<usize> {
    // A row of data could hold a name that is a number.
    let words: HashSet<&String> = names.iter().filter(|name| !name.is_empty() && !is_number(name)).collect();
    let known = |record: &Record| record.texts().map(key).filter(|text| words.contains(text)).count();
    records.iter().take(if words.is_empty() { 0 } else { SAMPLE }).position(|record| 2 * known(record) > words.len())
}

/// Such as (cm), or a line that underlines the names.
fn is_units(text: &str) -> bool {
    text.starts_with(['(', '[', '-', '='])
}

/// What the data rows look like, against which titles and headers stand out.
pub struct Shape {
    length: usize,
    /// Columns that hold anything.
    used: usize,
    numeric: Vec<bool>,
    by_whitespace: bool,
}

impl Shape {
    pub fn of(records: &[Record], length: usize, by_whitespace: bool) -> Self {
        let full = || records.iter().filter(|record| record.is_full(length));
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

    pub fn is_comment(&self, record: &Record) -> bool {
        let text = record.text(0);
        text.starts_with('#')
            && !is_missing(text)
            && (record.cells.len() != self.length || Self::is_lone_text(record) || !self.has_its_numbers(record))
    }

    /// A row to predict that has nothing but its name, or whose only feature is a word.
    pub fn is_bare_id(&self, record: &Record) -> bool {
        let is_a_name = self.length == 1 || !record.text(0).contains(' ');
        record.cells.len() == self.length && Self::is_lone_text(record) && is_a_name
    }

    /// Below a header that is known, only a remark or a line of units is no row.
    pub fn follows_a_header(&self, record: &Record) -> bool {
        let is_remark = Self::is_lone_text(record) && !self.is_bare_id(record);
        // A row that is only damaged still has its name.
        let is_unnamed = (0..self.length).any(|column| !self.numeric[column] && record.text(column).is_empty());
        let has_only_words = !record.texts().any(is_number) && !self.has_its_numbers(record);
        let is_in_brackets = record.filled().all(|text| is_units(text) && !is_number(text));
        !(is_remark || is_in_brackets || (is_unnamed && has_only_words))
    }

    pub fn is_footer(&self, record: &Record, all: &[Record]) -> bool {
        let is_sentence = record.cells.len() != self.length
            && !record.texts().next().is_some_and(is_number)
            && !self.has_its_numbers(record);
        // A word that other rows start with too is a class or a category, not a total.
        let word = record.filled().next().unwrap_or("");
        let is_total = TOTALS.contains(&word.trim_end_matches(':').to_lowercase().as_str())
            && all
                .iter()
                .filter(|other| other.filled().next().is_some_and(|text| text.eq_ignore_ascii_case(word)))
                .count()
                == 1;
        (Self::is_lone_text(record) && !record.text(0).is_empty()) || is_sentence || is_total
    }

    pub fn starts_the_data(&self, above: &[Record], record: &Record, below: &[Record]) -> bool {
        if Self::is_lone_text(record) || self.is_comment(record) {
            return false;
        }
        let recurs = |column: usize| {
            let text = record.text(column);
            let others =
                below.iter().filter(|other| !other.texts().eq(record.texts()) || !record.texts().any(is_label_name));
            !text.is_empty() && others.take(20 * SAMPLE).any(|other| other.text(column).eq_ignore_ascii_case(text))
        };
        if self.is_numbered_header(record, below) {
            return false;
        }
        let mut text_columns = (0..self.length).filter(|&column| !self.numeric[column]);
        if record.cells.len() == self.length && text_columns.any(recurs) {
            return true;
        }
        if !self.numeric.contains(&true) {
            return self.pick_header(above).is_some();
        }
        // Names may be numbers too, such as years beside a label's name.
        let named = record.texts().any(is_label_name);
        let numbers = record.texts().filter(|text| is_number(text)).count();
        let is_sentence =
            record.cells.len() != self.length && !is_number(record.text(0)) && numbers * 2 <= record.filled().count();
        self.has_its_numbers(record) && !(named || is_sentence)
    }

    /// pandas' 0, 1, 2, above a column in which no other row is written as a whole number.
    fn is_numbered_header(&self, record: &Record, below: &[Record]) -> bool {
        let is_whole = |text: &str| text.parse::<i64>().is_ok();
        let stands_out = |column: usize| {
            is_whole(record.text(column)) && below.iter().take(SAMPLE).all(|other| !is_whole(other.text(column)))
        };
        let enough_rows = if numbered_up_to(record) >= 2 { 3 } else { 10 };
        numbered_up_to(record) >= 1 && below.len() >= enough_rows && (0..self.length).any(stands_out)
    }

    /// Whether a first row of rising numbers, with a label that no other row has, could be names such as years.
    /// So could 0, 1, 2, 3 above other whole numbers.
    pub fn may_be_numeric_names(&self, first: &Record, below: &[Record]) -> bool {
        let is_lone_label = |column: usize| {
            let mut counts: HashMap<&str, usize> = HashMap::new();
            below.iter().take(20 * SAMPLE).for_each(|record| *counts.entry(record.text(column)).or_default() += 1);
            let is_alone = counts.keys().all(|text| key(text) != key(first.text(column)));
            counts.len() > 1 && counts.values().all(|&count| count > 1) && is_alone
        };
        let numbers: Vec<f64> = first.texts().filter_map(|text| Decimal::Point.parse(text)).collect();
        let word = first.texts().position(|text| vote(text) < 0 && !is_missing_number(text));
        let label = word.or((numbers.len() > 3).then_some(self.length - 1));
        (numbers.len() > 1 && numbers.is_sorted_by(|a, b| a < b) && label.is_some_and(is_lone_label))
            || (numbered_up_to(first) >= 3 && below.len() >= 10)
    }

    /// Among the lines above the data: one that names the label, or else the last that could be names.
    pub fn pick_header(&self, above: &[Record]) -> Option<usize> {
        let is_wide = |record: &Record| {
            let count = record.filled().filter(|&text| text != "#").count();
            let fits = if self.by_whitespace {
                count == self.length || count + 1 == self.length
            } else {
                count * 2 > self.used
            };
            count >= self.length.min(2) && fits
        };
        let is_no_header = |record: &Record| {
            let texts: Vec<&str> = record.filled().collect();
            texts.iter().all(|text| is_units(text)) || texts.windows(2).any(|pair| pair[0] == pair[1])
        };
        let rank = |record: &Record| (record.texts().any(is_label_name), !is_no_header(record));
        (0..above.len()).filter(|&at| is_wide(&above[at])).max_by_key(|&at| rank(&above[at]))
    }

    pub fn names(&self, header: &Record, width: usize) -> Result<Vec<String>> {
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
