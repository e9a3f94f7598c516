//! How to read a file, where its content leaves a choice.

use super::number::Decimal;

/// Columns are given by name, by number, or as a range of numbers.
#[derive(Debug, Clone, Default)]
pub struct Options {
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
}

/// What becomes of a row with a missing value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Missing {
    Skip,
    /// With the training rows' mean, or their commonest value.
    Fill,
}
