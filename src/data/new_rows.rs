//! Rows to predict. Any labels are ignored, and a row that cannot be used is kept with the reason.

use super::gaps::Kept;
use super::note::{ColumnName, Note};
use crate::math::points::Points;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

#[derive(Debug, Clone)]
pub struct NewRows {
    /// The usable rows, unscaled.
    pub x: Arc<Points>,
    /// Their places in the file, from 0.
    pub usable: Vec<usize>,
    /// The others, by their places.
    pub faults: BTreeMap<usize, Fault>,
    /// The name of a column that identifies the rows, and all its cells.
    pub ids: Option<(String, Vec<String>)>,
    pub notes: Vec<Note>,
}

/// Why a row cannot be used.
#[derive(Debug, Clone, PartialEq)]
pub enum Fault {
    Gap(ColumnName),
    /// With the cell's text.
    NotANumber(ColumnName, String),
    /// The line with this number cannot be cut into the file's columns.
    Malformed(usize),
    /// f is too large for a number.
    Overflow,
}

/// Of so many rows, those without a fault. `faults` is left with the first of each other row's, in order.
pub(super) fn usable(count: usize, faults: &mut Vec<(usize, Fault)>, fills_gaps: bool) -> Kept {
    let gaps = faults.extract_if(.., |(_, fault)| fills_gaps && matches!(fault, Fault::Gap(_)));
    let mut filled: Vec<usize> = gaps.map(|(row, _)| row).collect();
    faults.sort_by_key(|fault| fault.0);
    faults.dedup_by_key(|fault| fault.0);
    let is_usable = |row: &usize| faults.binary_search_by_key(row, |fault| fault.0).is_err();
    filled.retain(is_usable);
    let rows = filled.iter().collect::<BTreeSet<_>>().len();
    let notes = Vec::from_iter((rows > 0).then_some(Note::Filled { values: filled.len(), rows }));
    Kept { rows: (0..count).filter(is_usable).collect(), notes, ..Kept::default() }
}

impl NewRows {
    pub fn count(&self) -> usize {
        self.usable.len() + self.faults.len()
    }

    /// Only the rows at these places, which are in order.
    pub(super) fn only(self, rows: &[usize]) -> Self {
        let is_wanted = |row: &usize| rows.binary_search(row).is_ok();
        let kept: Vec<usize> = (0..self.usable.len()).filter(|&at| is_wanted(&self.usable[at])).collect();
        Self {
            x: self.x.select(&kept).into(),
            usable: kept.iter().map(|&at| self.usable[at]).collect(),
            faults: self.faults.into_iter().filter(|(row, _)| is_wanted(row)).collect(),
            ..self
        }
    }
}
