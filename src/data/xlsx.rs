//! Excel workbooks. Cells are streamed, so a stray one in a far corner costs nothing.

use super::note::Note;
use super::options::Options;
use super::roles::find_columns;
use super::some_of;
use super::source::FORMATS;
use super::table::{Record, Table};
use crate::data::limits;
use crate::error::{Error, Result, Setting, bail, error};
use calamine::{DataRef, Reader, SheetVisible, Xlsx};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Read};

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

fn unreadable(cause: impl std::fmt::Display) -> Error {
    error!("not a readable xlsx workbook ({cause}). {FORMATS}")
}

/// A sheet's name, and its lines.
type Sheet = (String, Vec<Record>);

/// How many sheets there are, and the one that is named or else all that are visible.
pub fn sheets(bytes: &[u8], named: Option<&str>) -> Result<(usize, Vec<Sheet>)> {
    check_unpacked_size(bytes)?;
    let mut workbook = Workbook::new(Cursor::new(bytes)).map_err(unreadable)?;
    let names = workbook.sheet_names();
    let wanted: Vec<usize> = match named {
        Some(sheet) => find_columns(&names, &[sheet.into()], Setting::Sheet).map_err(
            |_| error!(Setting::Sheet => "names '{sheet}', which is not a sheet. The sheets are {}.", some_of(&names, 20)),
        )?,
        None => (0..names.len()).filter(|&k| workbook.sheets_metadata()[k].visible == SheetVisible::Visible).collect(),
    };
    let mut sheets = Vec::new();
    for k in wanted {
        sheets.push((names[k].clone(), records(&mut workbook, &names[k])?));
    }
    Ok((names.len(), sheets))
}

pub fn read(bytes: &[u8], options: &Options) -> Result<Table> {
    let (count, mut sheets) = sheets(bytes, options.sheet.as_deref())?;
    // A cover sheet or a sheet of notes is no rival to the one with the numbers.
    let is_table = |records: &[Record]| {
        records
            .iter()
            .filter(|record| {
                record.texts().filter(|text| !text.is_empty()).count() > 1
                    && record.texts().any(super::number::is_number)
            })
            .nth(1)
            .is_some()
    };
    sheets.retain(|(_, records)| !records.is_empty());
    if sheets.iter().any(|(_, records)| is_table(records)) {
        sheets.retain(|(_, records)| is_table(records));
    }
    if sheets.len() > 1 {
        let several = error!("several sheets hold data: {}.", some_of(sheets.iter().map(|(name, _)| name), 20));
        return Err(several.remedy(Setting::Sheet, "NAME", "choose one"));
    }
    let Some((name, records)) = sheets.pop() else {
        bail!("the workbook is empty. Put the data on a sheet, one row for each point.")
    };
    let mut table = Table::lay_out(records, None, options.header, options)?;
    table.notes.extend((count > 1).then_some(Note::Sheet(name)));
    Ok(table)
}

/// The sizes that a zip file declares can be false, so its parts are also unpacked and counted.
fn check_unpacked_size(bytes: &[u8]) -> Result<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut room =
        if archive.decompressed_size().unwrap_or(0) > u128::from(limits::FILE_BYTES) { 0 } else { limits::FILE_BYTES };
    for part in 0..archive.len() {
        room -= std::io::copy(&mut archive.by_index(part).map_err(unreadable)?.take(room), &mut std::io::sink())
            .map_err(unreadable)?;
    }
    if room == 0 {
        bail!(
            "the workbook unpacks to more than the limit of {} MB. Save the rows that you need as CSV.",
            limits::FILE_BYTES / 1_000_000
        );
    }
    Ok(())
}

fn records(workbook: &mut Workbook, sheet: &str) -> Result<Vec<Record>> {
    let mut reader = match workbook.worksheet_cells_reader(sheet) {
        Err(calamine::XlsxError::NotAWorksheet(_)) => return Ok(Vec::new()),
        reader => reader.map_err(unreadable)?,
    };
    let mut grid = Grid::default();
    while let Some(cell) = reader.next_cell_with_formula().map_err(unreadable)? {
        let (row, column) = cell.pos;
        let text = match &cell.value {
            DataRef::Empty if cell.formula.is_some() => {
                bail!(
                    "sheet {sheet}, line {}, column {}: the formula has no saved value. Open the workbook in a spreadsheet program and save it again.",
                    row + 1,
                    column + 1
                )
            }
            DataRef::Empty => continue,
            // Excel shows 15 digits; the rest is the rounding of its formulas.
            DataRef::Float(value) => format!("{value:.14e}").parse().unwrap_or(*value).to_string(),
            DataRef::DateTime(date) => {
                let (year, month, day, hour, minute, second, _) = date.to_ymd_hms_milli();
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}").replace(" 00:00:00", "")
            }
            other => calamine::Data::from(other.clone()).to_string(),
        };
        grid.put((row, column), text).map_err(|error| error.within(format!("sheet {sheet}")))?;
    }
    drop(reader);
    // A cell that is merged downwards holds its value for each of its rows.
    for merged in workbook.merge_cells_by_sheet_name(sheet).map_err(unreadable)? {
        let ((top, column), bottom) = (merged.start, merged.end.0.max(merged.start.0));
        let Some(text) = grid.rows.get(&top).and_then(|cells| cells.get(&column)).cloned() else { continue };
        for row in grid.rows.range(top..=bottom).map(|(&row, _)| row).collect::<Vec<_>>() {
            grid.put((row, column), text.clone())?;
        }
    }
    let record = |(row, cells): (u32, BTreeMap<u32, String>)| Record {
        line: row as usize + 1,
        cells: grid.columns.iter().map(|column| cells.get(column).map_or("", String::as_str)).collect(),
    };
    Ok(grid.rows.into_iter().map(record).collect())
}

/// The cells of a sheet, by row and column.
#[derive(Default)]
struct Grid {
    rows: BTreeMap<u32, BTreeMap<u32, String>>,
    /// Those in use, each with the one after it, so that an empty column between two parts is still seen.
    columns: BTreeSet<u32>,
    characters: u64,
}

impl Grid {
    fn put(&mut self, (row, column): (u32, u32), text: String) -> Result<()> {
        // One shared string can stand in any number of cells.
        self.characters += text.len() as u64 + 1;
        if self.characters > limits::FILE_BYTES / 2 {
            bail!(
                "more text than the limit of {} MB. Save the rows that you need as CSV.",
                limits::FILE_BYTES / 2_000_000
            );
        }
        self.rows.entry(row).or_default().insert(column, text);
        self.columns.extend([column, column.saturating_add(1)]);
        limits::check_size(self.rows.len(), self.columns.len() - 1)
    }
}
