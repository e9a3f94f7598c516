//! What was learned from a training file, and so how any other file becomes the same features.
//!
//! A saved model holds a `Schema` as serde writes it, so the names of its fields are part of that format.

use super::classes::Classes;
use super::column::Column;
use super::new_rows::{NewRows, usable};
use super::options::{Missing, Options};
use super::source::{Content, Source};
use super::{Rows, encode, kernel_table, libsvm, limits};
use crate::error::{Result, bail};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::ops::Range;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Schema {
    pub classes: Classes,
    /// The rows are a precomputed kernel matrix. Each then ends with one more value, its own column.
    #[serde(skip)]
    pub is_kernel: bool,
    pub fills_gaps: bool,
    #[serde(flatten)]
    layout: Layout,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Layout {
    Table(encode::Layout),
    Libsvm(libsvm::Layout),
}

impl Schema {
    /// For features from a program, and not from a file.
    pub(super) fn of_numbers(width: usize, classes: Classes) -> Self {
        let layout = Layout::Table(encode::Layout::of_numbers(width, (0..width).map(|k| (k, k + 1))));
        Self { classes, is_kernel: false, fills_gaps: false, layout }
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
        let fills_gaps = options.missing == Some(Missing::Fill) && !options.is_kernel;
        Ok((Self { classes, is_kernel: options.is_kernel, fills_gaps, layout }, rows))
    }

    /// Reads another file, with the help of what the training file showed.
    pub(super) fn open(&self, source: &Source, options: &Options) -> Result<Content> {
        let names = if let Layout::Table(layout) = &self.layout { layout.names() } else { Vec::new() };
        let options = Options { expected: Some(names), is_kernel: self.is_kernel, ..options.clone() };
        match (source.content(&options)?, &self.layout) {
            (Content::Table(table), Layout::Table(layout))
                if options.header.is_none() && table.header.as_ref().is_some_and(|header| layout.is_data(header)) =>
            {
                source.content(&Options { header: Some(false), ..options })
            }
            (content, _) => Ok(content),
        }
    }

    /// The labelled rows of a test file.
    pub(super) fn apply(&self, content: &Content, options: &Options) -> Result<Rows> {
        let mut rows = match content {
            Content::Table(table) => self.for_a_table().apply(table, &self.classes, options)?,
            Content::Libsvm(file) => self.for_libsvm(file)?.apply(file, &self.classes, options)?,
        };
        if self.is_kernel {
            kernel_table::of_test(&mut rows)?;
        }
        Ok(rows)
    }

    /// `options` need only say how the file is written: its header, its decimal mark and its sheet.
    pub fn read_new(&self, source: &Source, options: &Options) -> Result<NewRows> {
        let content = self.open(source, &Options { keeps_faulty_lines: true, ..options.clone() });
        content.and_then(|content| self.new_rows(&content, options)).map_err(|error| error.within(&source.name))
    }

    pub(super) fn new_rows(&self, content: &Content, options: &Options) -> Result<NewRows> {
        let (mut rows, faults, ids) = match content {
            Content::Table(table) => {
                let layout = self.for_a_table();
                let (columns, places) = layout.find_in(table, &self.classes, options)?;
                let mut faults = layout.faults(&columns, &places)?;
                let mut kept = usable(table.records.len(), &mut faults, self.fills_gaps);
                kept.notes.splice(0..0, table.notes.iter().cloned());
                let cells = |id: &Column| (0..id.values.len()).map(|row| id.text(row).into()).collect();
                let ids = places.id(&columns).map(|id| (id.name().to_string(), cells(id)));
                (layout.encode(&places.inputs.iter().map(|&k| &columns[k]).collect::<Vec<_>>(), kept)?, faults, ids)
            }
            Content::Libsvm(file) => {
                let layout = self.for_libsvm(file)?;
                let mut faults = layout.faults(file);
                (
                    layout.encode_other(file, usable(file.count(), &mut faults, self.fills_gaps), self.is_kernel)?,
                    faults,
                    None,
                )
            }
        };
        if self.is_kernel {
            kernel_table::of_test(&mut rows)?;
        }
        let Rows { x, kept } = rows;
        Ok(NewRows { x: x.into(), usable: kept.rows, faults: faults.into_iter().collect(), ids, notes: kept.notes })
    }

    fn for_a_table(&self) -> Cow<'_, encode::Layout> {
        match &self.layout {
            Layout::Table(layout) => Cow::Borrowed(layout),
            Layout::Libsvm(layout) => Cow::Owned(layout.as_a_table()),
        }
    }

    /// A table's features count from 1 in a LIBSVM file, or from 0 in one that does so.
    fn for_libsvm(&self, file: &libsvm::File) -> Result<Cow<'_, libsvm::Layout>> {
        let layout = match &self.layout {
            Layout::Libsvm(layout) => return Ok(Cow::Borrowed(layout)),
            Layout::Table(layout) => layout,
        };
        let ((first, last), count) = (file.span(), layout.inputs.len());
        if !layout.one_hot().is_empty()
            || !layout.inputs.is_sorted_by_key(|input| input.column)
            || last >= first + count
        {
            bail!(
                "the indices of this LIBSVM file cannot be matched with the {count} columns of the training table. Save both the same way."
            );
        }
        Ok(Cow::Owned(libsvm::Layout::counting(first, count)))
    }

    pub fn features(&self) -> Vec<String> {
        match &self.layout {
            Layout::Table(layout) => layout.features(),
            Layout::Libsvm(layout) => layout.features(),
        }
    }

    /// The 0/1 features of each text column.
    pub fn one_hot(&self) -> Vec<Range<usize>> {
        if let Layout::Table(layout) = &self.layout { layout.one_hot() } else { Vec::new() }
    }

    /// For one that was stored: the number of features, if its parts fit together.
    pub fn checked_width(&self) -> Option<usize> {
        let width = match &self.layout {
            Layout::Table(layout) => layout.checked_width(),
            Layout::Libsvm(layout) => layout.checked_width(),
        };
        width.filter(|width| {
            (1..=limits::SPARSE_FEATURES).contains(width) && self.classes.names().len() <= limits::CLASSES
        })
    }
}
