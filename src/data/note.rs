//! What was decided while reading a file. Every form of output reports these.

use super::shortened;
use std::fmt;

#[derive(Debug, Clone, PartialEq)]
pub enum Note {
    /// A walkthrough gives a second name to something that has no first.
    UnusedName(String),
    /// `rivals` could be the label too, where nothing but its place chose this one.
    Label {
        column: ColumnName,
        rivals: Vec<ColumnName>,
    },
    Target {
        column: ColumnName,
        rivals: Vec<ColumnName>,
    },
    Libsvm,
    /// One-class was given no label to score against.
    /// With a feature that looks like one.
    NoLabel(Option<ColumnName>),
    Sheet(String),
    /// The number and text of each title, remark or footer.
    NotData(Vec<(usize, String)>),
    Dropped(ColumnName, Useless),
    DroppedAsAsked(Vec<String>),
    /// The numbers of the rows left out for a missing value.
    Skipped(Vec<usize>),
    /// Without this column, that many of the skipped rows would be kept.
    GapsIn(ColumnName, usize),
    /// How many missing values are filled in, and in how many rows.
    Filled {
        values: usize,
        rows: usize,
    },
    /// Each list of spellings was taken as one value.
    Merged(Option<ColumnName>, Vec<Vec<String>>),
    /// Text columns, and how many 0/1 features each became.
    Expanded(Vec<(String, usize)>),
    /// How many test rows have a value in this column that no training row has.
    UnknownValue(String, usize),
    /// How many test rows list a feature that the training file lacks.
    UnknownFeatures(usize),
    /// Every row has this label, which is no class.
    Placeholder(String),
    /// How many test rows have no label.
    Unlabelled(usize),
    InTestFile(Box<Note>),
}

/// Why a column is no feature.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Useless {
    Empty,
    Id,
    Dates,
    Remarks,
    /// The file itself says to leave it out.
    Marked,
}

#[derive(Debug, Clone, PartialEq)]
pub struct ColumnName {
    /// From 1.
    pub number: usize,
    /// Empty without a header.
    pub name: String,
}

impl fmt::Display for ColumnName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.name.as_str() {
            "" => write!(f, "column {}", self.number),
            name => write!(f, "column {} ({})", self.number, shortened(name, 40)),
        }
    }
}
