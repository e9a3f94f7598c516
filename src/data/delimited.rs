//! CSV and its relatives: finds the separator, and splits the lines into cells.

use super::number::{is_missing, is_number};
use super::options::Options;
use super::orange;
use super::table::{Record, Table, most_common};
use crate::data::limits;
use crate::error::{Result, bail, error};
use std::borrow::Cow;

/// In the order that wins a tie, each with a character that may stand in for it.
const SEPARATORS: [(u8, Option<char>); 9] = [
    (b'\t', None),
    (b';', None),
    (b'|', None),
    (b',', None),
    (b' ', None),
    (b' ', Some('\t')),
    (b',', Some('，')),
    (b';', Some('；')),
    (b' ', Some('\u{3000}')),
];
const SAMPLE_LINES: usize = 100;
const SAMPLE_CELLS: usize = 4_000;

pub fn read(text: &str, options: &Options) -> Result<Table> {
    let lines = text.lines().filter(|line| line.contains(char::is_alphanumeric)).take(SAMPLE_LINES);
    let sample = lines.map(|line| &line[..line.floor_char_boundary(SAMPLE_CELLS)]).collect::<Vec<_>>().join("\n");
    let scores = SEPARATORS.map(|(separator, stand_in)| match stand_in {
        Some(other) if !sample.contains(other) => 0.0,
        _ => score(&unified(&sample, separator, stand_in), separator),
    });
    let best = (0..SEPARATORS.len()).fold(0, |best, k| if scores[k] > scores[best] { k } else { best });
    let (separator, stand_in) = SEPARATORS[best];
    let text = unified(text, separator, stand_in.or((separator == b' ').then_some('\t')));
    let longest = text
        .lines()
        .take(SAMPLE_LINES)
        .map(|line| line.split(char::from(separator)).filter(|cell| !cell.is_empty()).count())
        .max();
    limits::check_size(1, longest.unwrap_or(0).saturating_sub(2))?;
    let mut records = Vec::new();
    let mut cells = 0;
    for record in split(&text, separator) {
        let (record, start) = record?;
        if record.cells.as_slice().contains('\n') && !is_properly_quoted(&record, &text[start..], separator) {
            bail!("line {}: a quotation mark opens here and is not closed. Close it or remove it.", record.line);
        }
        cells += record.cells.len();
        if cells > limits::CELLS {
            bail!("more than {} cells, which is the limit. Save fewer rows or columns.", limits::CELLS);
        }
        records.push(record);
    }
    let declared = orange::take_declarations(&mut records);
    let has_header = if declared.is_empty() { options.header } else { Some(true) };
    Ok(Table { declared, ..Table::lay_out(records, Some(separator), has_header, options)? })
}

/// A quote that is never closed swallows the lines after it. One that is closed ends its cell.
pub fn is_properly_quoted(record: &Record, mut rest: &str, separator: u8) -> bool {
    for cell in record.cells.iter().filter(|cell| cell.contains('\n')) {
        let first_line = rest.find('\n').unwrap_or(0);
        let written = |quote: &str| format!("{quote}{}{quote}", cell.replace(quote, &quote.repeat(2)));
        let found = ["\"", "'"].map(written).into_iter().find_map(|written| {
            let near = &rest[..rest.floor_char_boundary(first_line + written.len())];
            Some(near.find(&written)? + written.len())
        });
        match found.map(|end| &rest[end..]) {
            Some(after) if after.is_empty() || after.starts_with([char::from(separator), '\n']) => rest = after,
            _ => return false,
        }
    }
    true
}

fn unified(text: &str, separator: u8, stand_in: Option<char>) -> Cow<'_, str> {
    match stand_in.filter(|&other| text.contains(other)) {
        Some(other) => text.replace(other, &char::from(separator).to_string()).into(),
        None => text.into(),
    }
}

/// Each record, and the byte that it starts at.
pub fn split(text: &str, separator: u8) -> impl Iterator<Item = Result<(Record, usize)>> {
    // Weka quotes its cells with apostrophes.
    let mark = char::from(separator);
    let has_apostrophes = !text.contains('"')
        && text.contains(&format!("{mark}'"))
        && (text.contains(&format!("'{mark}")) || text.contains("'\n"));
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .quote(if has_apostrophes { b'\'' } else { b'"' })
        .from_reader(text.as_bytes());
    reader.into_records().map(move |cells| {
        let cells = cells.map_err(|cause| error!("cannot be read as a table: {cause}"))?;
        // The reader's position is from before any empty lines that it skipped.
        let (line, byte) = cells.position().map_or((0, 0), |at| (at.line() as usize, at.byte() as usize));
        let skipped = text.as_bytes()[byte..].iter().take_while(|&&byte| byte == b'\n').count();
        let cells = if separator == b' ' { cells.iter().filter(|cell| !cell.is_empty()).collect() } else { cells };
        Ok((Record { line: line + skipped, cells }, byte + skipped))
    })
}

/// The right separator gives rows of equal length, and cells that are numbers.
fn score(sample: &str, separator: u8) -> f64 {
    let records: Vec<Record> = split(sample, separator).flatten().map(|(record, _)| record).collect();
    // Lines that were cut short differ in length for that reason alone.
    let length = |record: &Record| record.cells.len().min(SAMPLE_CELLS / 40);
    let Some(width) = most_common(records.iter().map(length).filter(|&length| length > 1)) else { return 0.0 };
    let even: Vec<&Record> = records.iter().filter(|record| length(record) == width).collect();
    let cells: Vec<&str> = even.iter().rev().flat_map(|record| record.texts()).take(SAMPLE_CELLS).collect();
    let numbers = cells.iter().filter(|cell| is_number(cell) || is_missing(cell)).count();
    even.len() as f64 / records.len() as f64 * (0.25 + numbers as f64 / cells.len() as f64)
}
