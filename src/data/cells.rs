//! A table of words, such as a class list or the answers that a form collected. Nothing is typed, and no line is refused.

use super::delimited;
use super::source::{FORMATS, Source};
use super::table::Record;
use super::xlsx;
use crate::error::{Result, bail};

/// Lines that may be a title above the header.
const MOST_ABOVE: usize = 20;

#[derive(Debug, Clone)]
pub struct Line {
    /// In the file, from 1.
    pub number: usize,
    pub cells: Vec<String>,
    /// Its cells may be in the wrong columns: it has too many, or a quotation mark that is never closed.
    pub is_broken: bool,
}

pub enum Cells {
    /// The header, and the lines below it that are not empty.
    Table(Vec<String>, Vec<Line>),
    /// No line holds a heading. Each line of text is then one cell.
    Plain(Vec<Line>),
}

fn line(record: &Record, is_broken: bool) -> Line {
    Line { number: record.line, cells: record.texts().take(record.reach()).map(String::from).collect(), is_broken }
}

/// The header is the line with the most cells that pass the test, under whichever separator or on whichever sheet.
pub fn read(source: &Source, is_heading: &dyn Fn(&str) -> bool) -> Result<Cells> {
    let text = if source.is_zip() { "".into() } else { source.text() };
    if text.contains('\0') {
        bail!("{}: this is not a text table. {FORMATS}", source.name);
    }
    let mut readings: Vec<Vec<Line>> = match source.is_zip() {
        true => {
            let sheets = xlsx::sheets(source.bytes(), None).map_err(|error| error.within(&source.name))?.1;
            sheets.iter().map(|(_, records)| records.iter().map(|record| line(record, false)).collect()).collect()
        }
        // No text has a zero byte, so that one leaves each line whole.
        false => [0, b',', b';', b'\t', b'|'].map(|separator| lines(&text, separator)).into(),
    };
    for lines in &mut readings {
        lines.retain(|line| !line.cells.is_empty());
    }
    let headings = |line: &Line| line.cells.iter().filter(|cell| is_heading(cell)).count();
    let places = (0..readings.len()).flat_map(|k| (0..readings[k].len().min(MOST_ABOVE)).map(move |at| (k, at)));
    let Some((k, at)) = places
        .rev()
        .max_by_key(|&(k, at)| (headings(&readings[k][at]), readings[k][at].cells.len()))
        .filter(|&(k, at)| headings(&readings[k][at]) > 0)
    else {
        return Ok(Cells::Plain(readings.into_iter().find(|lines| !lines.is_empty()).unwrap_or_default()));
    };
    let mut lines = readings.swap_remove(k).split_off(at);
    let header = lines.remove(0).cells;
    for line in &mut lines {
        line.is_broken |= line.cells.len() > header.len();
    }
    Ok(Cells::Table(header, lines))
}

/// A quotation mark that is never closed spoils only its own line.
fn lines(text: &str, separator: u8) -> Vec<Line> {
    let (mut lines, mut rest, mut before) = (Vec::new(), text, 0);
    'again: while !rest.is_empty() {
        for (mut record, start) in delimited::split(rest, separator).flatten() {
            let is_open = record.cells.as_slice().contains('\n')
                && !delimited::is_properly_quoted(&record, &rest[start..], separator);
            record.line += before;
            lines.push(line(&record, is_open));
            if is_open {
                (rest, before) = (rest[start..].split_once('\n').map_or("", |(_, after)| after), record.line);
                continue 'again;
            }
        }
        break;
    }
    lines
}
