//! CSV and its relatives: finds the separator, and splits the lines into cells.

use super::number::{Decimal, is_missing, is_number};
use super::table::{Record, Table, most_common};
use crate::error::{Result, bail, error};
use crate::limits;

/// In the order that wins a tie.
const SEPARATORS: [u8; 5] = [b'\t', b';', b'|', b',', b' '];
const SAMPLE_LINES: usize = 100;
const SAMPLE_CELLS: usize = 4_000;

pub fn read(text: &str, has_header: Option<bool>) -> Result<Table> {
    let scores = SEPARATORS.map(|separator| score(text, separator));
    let best = (0..SEPARATORS.len()).fold(0, |best, k| if scores[k] > scores[best] { k } else { best });
    let separator = SEPARATORS[best];
    let longest = text
        .lines()
        .take(SAMPLE_LINES)
        .map(|line| line.split(char::from(separator)).filter(|cell| !cell.is_empty()).count())
        .max();
    limits::check_size(1, longest.unwrap_or(0).saturating_sub(2))?;
    let mut records = Vec::new();
    let mut cells = 0;
    for record in split(&spaced(text, separator), separator) {
        let record = record?;
        // A quote that is never closed swallows the lines after it, separators and all.
        let swallows = |cell: &str| {
            cell.split_once('\n')
                .is_some_and(|(_, rest)| rest.matches(char::from(separator)).count() + 1 >= record.cells.len().max(2))
        };
        if record.cells.as_slice().contains('\n') && record.cells.iter().any(swallows) {
            bail!("line {}: a quotation mark opens here and is not closed. Close it or remove it.", record.line);
        }
        cells += record.cells.len();
        if cells > limits::CELLS {
            bail!("more than {} cells, which is the limit. Save fewer rows or columns.", limits::CELLS);
        }
        records.push(record);
    }
    let mut table = Table::lay_out(records, Some(separator), has_header)?;
    table.usual_decimal = (separator == b';').then_some(Decimal::Comma);
    Ok(table)
}

/// In a whitespace table, tabs count as spaces.
fn spaced(text: &str, separator: u8) -> std::borrow::Cow<'_, str> {
    if separator == b' ' && text.contains('\t') { text.replace('\t', " ").into() } else { text.into() }
}

fn split(text: &str, separator: u8) -> impl Iterator<Item = Result<Record>> {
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
        let line = line + text.as_bytes()[byte..].iter().take_while(|&&byte| byte == b'\n').count();
        let cells = if separator == b' ' { cells.iter().filter(|cell| !cell.is_empty()).collect() } else { cells };
        Ok(Record { line, cells })
    })
}

/// The right separator gives rows of equal length, and cells that are numbers.
fn score(text: &str, separator: u8) -> f64 {
    let lines = text.lines().filter(|line| line.contains(char::is_alphanumeric)).take(SAMPLE_LINES);
    let sample = lines.map(|line| &line[..line.floor_char_boundary(SAMPLE_CELLS)]).collect::<Vec<_>>().join("\n");
    let records: Vec<Record> = split(&spaced(&sample, separator), separator).flatten().collect();
    // Lines that were cut short differ in length for that reason alone.
    let length = |record: &Record| record.cells.len().min(SAMPLE_CELLS / 40);
    let Some(width) = most_common(records.iter().map(length).filter(|&length| length > 1)) else { return 0.0 };
    let even: Vec<&Record> = records.iter().filter(|record| length(record) == width).collect();
    let cells: Vec<&str> = even.iter().rev().flat_map(|record| record.texts()).take(SAMPLE_CELLS).collect();
    let numbers = cells.iter().filter(|cell| is_number(cell) || is_missing(cell)).count();
    even.len() as f64 / records.len() as f64 * (0.25 + numbers as f64 / cells.len() as f64)
}
