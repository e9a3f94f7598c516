//! Rows that are a precomputed kernel matrix, not features.

use super::Rows;
use crate::error::{Result, bail};
use crate::math::points::{Points, largest_magnitude};

/// How far K[i,j] and K[j,i] may differ, relative to the largest entry: the rounding of six saved digits.
const ROUNDING: f64 = 2e-6;

/// Checks the training file's K, evens out its rounding, and ends each row with its own column, as
/// `Kernel::Precomputed` expects. `columns` gives that column for each row of the file.
pub fn of_training(rows: &mut Rows, columns: &[usize]) -> Result<()> {
    let (x, own): (_, Vec<usize>) = (&rows.x, rows.kept.rows.iter().map(|&row| columns[row]).collect());
    if columns.len() != x.width() {
        bail!(
            "a precomputed K must be square, and this has {} rows and {} columns. Give one column for each row.",
            columns.len(),
            x.width()
        );
    }
    require_whole(rows)?;
    let (mut values, allowed) =
        (Vec::with_capacity(x.count() * (x.width() + 1)), ROUNDING * largest_magnitude(x.values()));
    for i in 0..x.count() {
        let start = values.len();
        values.extend_from_slice(&x.row(i));
        for j in 0..x.count() {
            let (here, mirrored) = (x.point(i)[own[j]], x.point(j)[own[i]]);
            if (here - mirrored).abs() > allowed {
                let (a, b) = (own[i] + 1, own[j] + 1);
                bail!(
                    "K is not symmetric: K[{a},{b}] is {here}, but K[{b},{a}] is {mirrored}. List the columns in the order of the rows."
                );
            }
            values[start + own[j]] = here.midpoint(mirrored);
        }
        values.push(own[i] as f64);
    }
    rows.x = Points::new(values, x.width() + 1);
    Ok(())
}

/// A test row has no column of its own.
pub fn of_test(rows: &mut Rows) -> Result<()> {
    require_whole(rows)?;
    rows.x = Points::new(
        rows.x.points().flat_map(|row| row.dense().into_owned().into_iter().chain([0.0])).collect(),
        rows.x.width() + 1,
    );
    Ok(())
}

fn require_whole(rows: &Rows) -> Result<()> {
    match rows.x.points().position(|row| row.values.iter().any(|value| value.is_nan())) {
        Some(at) => bail!(
            "row {} of K has a missing value, and a kernel's cannot be filled in. Give every entry.",
            rows.kept.rows[at] + 1
        ),
        None => Ok(()),
    }
}
