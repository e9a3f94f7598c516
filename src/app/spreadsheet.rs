//! CSV that is safe to open in a spreadsheet.

use crate::lesson::words::printable;

pub fn csv(lines: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for line in lines {
        writer.write_record(line.into_iter().map(as_text)).expect("memory can be written");
    }
    writer.into_inner().expect("memory can be written")
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn as_text(cell: String) -> String {
    let cell = if cell.bytes().all(|byte| byte.is_ascii_graphic()) { cell } else { printable(&cell) };
    let rest = cell.trim_start().strip_prefix(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_number = || cell.parse::<f64>().is_ok_and(f64::is_finite);
    if rest.is_some_and(|rest| !rest.is_empty()) && !is_number() { format!("'{cell}") } else { cell }
}
