//! What was learned from a training file, and so how any other file becomes the same features.

use super::classes::Classes;
use super::options::Options;
use super::source::Content;
use super::{Rows, encode, kernel_table, libsvm};
use crate::error::{Result, bail};
use std::ops::Range;

#[derive(Debug, Clone)]
pub struct Schema {
    pub classes: Classes,
    /// The rows are a precomputed kernel matrix. Each then ends with one more value, its own column.
    pub is_kernel: bool,
    layout: Layout,
}

#[derive(Debug, Clone)]
enum Layout {
    Table(encode::Layout),
    Libsvm(libsvm::Layout),
    /// This many features, from a program and not from a file.
    Numbers(usize),
}

impl Schema {
    pub(super) fn of_numbers(width: usize, classes: Classes) -> Self {
        Self { classes, is_kernel: false, layout: Layout::Numbers(width) }
    }

    pub(super) fn learn(content: &Content, options: &Options) -> Result<(Self, Rows)> {
        let (layout, classes, mut rows, own_columns) = match content {
            Content::Table(table) => {
                let (layout, classes, rows) = encode::Layout::learn(table, options)?;
                (Layout::Table(layout), classes, rows, (0..table.records.len()).collect())
            }
            Content::Libsvm(file) => {
                let (layout, classes, rows) = libsvm::Layout::learn(file, options)?;
                (
                    Layout::Libsvm(layout),
                    classes,
                    rows,
                    file.serials.clone().unwrap_or((0..file.count()).collect::<Vec<_>>()),
                )
            }
        };
        if options.is_kernel {
            kernel_table::of_training(&mut rows, &own_columns)?;
        }
        Ok((Self { classes, is_kernel: options.is_kernel, layout }, rows))
    }

    pub(super) fn apply(&self, content: &Content, options: &Options) -> Result<Rows> {
        let mut rows = match (&self.layout, content) {
            (Layout::Table(layout), Content::Table(table)) => layout.apply(table, &self.classes, options)?,
            (Layout::Libsvm(layout), Content::Libsvm(file)) => layout.apply(file, &self.classes, options)?,
            _ => bail!("one file is in LIBSVM format and the other is a table. Save both the same way."),
        };
        if self.is_kernel {
            kernel_table::of_test(&mut rows)?;
        }
        Ok(rows)
    }

    pub fn features(&self) -> Vec<String> {
        match &self.layout {
            Layout::Table(layout) => layout.features(),
            Layout::Libsvm(layout) => layout.features(),
            Layout::Numbers(width) => (1..=*width).map(|k| format!("feature {k}")).collect(),
        }
    }

    /// The 0/1 features of each text column.
    pub fn one_hot(&self) -> Vec<Range<usize>> {
        if let Layout::Table(layout) = &self.layout { layout.one_hot() } else { Vec::new() }
    }
}
