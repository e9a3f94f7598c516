//! A `Document` in each format. Each file does its own escaping.

pub mod html;
pub mod latex;
pub mod markdown;
pub(super) mod math;
pub mod text;

use super::figures::FigureId;

/// A figure that was written to a file, for the formats that link to their figures.
pub struct Linked {
    pub id: FigureId,
    pub caption: String,
    /// From the document's folder, with forward slashes.
    pub path: String,
}
