//! The stated limits (docs/data.md). Input past one is refused before memory is set aside for it.

use crate::error::{Result, bail};

pub const FILE_BYTES: u64 = 500_000_000;
pub const ROWS: usize = 1_000_000;
pub const FEATURES: usize = 100_000;
/// In LIBSVM format, where zeros take no room.
pub const SPARSE_FEATURES: usize = 5_000_000;
/// Rows × features, wherever zeros are stored too.
pub const CELLS: usize = crate::math::points::MOST_CELLS;
pub const CLASSES: usize = 100;
/// Distinct values in one text column.
pub const CATEGORIES: usize = 1_000;
pub const MAGNITUDE: f64 = 1e100;

pub fn check_size(rows: usize, features: usize) -> Result<()> {
    if rows > ROWS {
        bail!("more than {ROWS} rows, which is the limit. Save a sample of the rows.");
    }
    if features > FEATURES {
        bail!("{features} features, and the limit is {FEATURES}. Save fewer columns.");
    }
    if rows.saturating_mul(features) > CELLS {
        bail!("{rows} rows × {features} features is past the limit of {CELLS} cells. Save fewer rows or columns.");
    }
    Ok(())
}
