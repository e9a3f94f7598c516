//! How to read a file, where its content leaves a choice.

use super::number::Decimal;

/// Columns are given by name, by number, or as a range of numbers.
#[derive(Debug, Clone, Default)]
pub struct Options {
    pub labels: Labels,
    /// The rows are a precomputed kernel matrix, not features.
    pub is_kernel: bool,
    pub label: Option<String>,
    pub features: Vec<String>,
    pub drop: Vec<String>,
    pub categorical: Vec<String>,
    pub classes: Vec<String>,
    pub missing: Option<Missing>,
    pub header: Option<bool>,
    pub decimal: Option<Decimal>,
    pub sheet: Option<String>,
    /// The data comes with a lesson, whose author saw how it is read. So a doubt is settled the usual way, not asked.
    pub is_vouched_for: bool,
    /// Set for a file that follows a training file, and so needs no labels: the names to look for, as keys.
    pub expected: Option<Vec<String>>,
    /// A line that cannot be cut into its values is kept and marked, and is no error.
    pub keeps_faulty_lines: bool,
}

/// What becomes of a row with a missing value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Missing {
    Skip,
    /// With the training rows' mean, or their commonest value.
    Fill,
}

/// What the label column holds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Labels {
    #[default]
    Classes,
    Amounts,
    /// There is none unless one is named. Then it holds classes, and one is enough.
    Optional,
}
