//! Which rows are used: those with a label of a wanted class, and with every value unless gaps are filled.

use super::categories::{Spelling, key};
use super::classes::{Classes, Labelled};
use super::note::{ColumnName, Note};
use super::options::{Labels, Missing, Options};
use crate::error::{Error, Result, Setting, error};

const PLACEHOLDERS: [&str; 8] = ["0", "1", "-1", "-999", "-", "unknown", "none", "dummy"];

/// What a file of any format has to say about its rows, which count from 0.
pub struct Sheet<'a> {
    /// `None` where it is missing. Without a label column, each is empty.
    pub labels: Vec<Option<&'a str>>,
    /// Whether the labels are classes.
    pub has_classes: bool,
    /// Each label as a number, in regression.
    pub amounts: Vec<f64>,
    pub label_column: Option<ColumnName>,
    pub spelling: Spelling,
    /// Each used column that has gaps, and the rows that they are in.
    pub gaps: Vec<(ColumnName, Vec<usize>)>,
}

/// The rows that are used.
#[derive(Default)]
pub struct Kept {
    pub rows: Vec<usize>,
    /// The class of each; 0 where there are none.
    pub labels: Vec<usize>,
    /// The target of each, in regression.
    pub amounts: Vec<f64>,
    /// The numbers of the rows left out for a missing value, from 1.
    pub skipped: Vec<usize>,
    /// A test file's rows with no label. They are neither kept nor skipped.
    pub unlabelled: Vec<usize>,
    pub notes: Vec<Note>,
}

impl Sheet<'_> {
    /// Finds the classes of a training file.
    pub fn learn(&self, options: &Options) -> Result<(Classes, Kept)> {
        let labelled = self.labelled();
        let classes_of = |rows: &[usize]| match self.has_classes {
            true => Classes::of(rows.iter().filter_map(|&row| self.labels[row]), self.spelling, options),
            false => Ok(Labelled { classes: Classes::none(), places: vec![Some(0); rows.len()], merged: Vec::new() }),
        };
        let Labelled { mut classes, places, merged } = classes_of(&labelled)?;
        let mut kept = self.keep(&labelled, &places, options);
        kept.notes.extend((!merged.is_empty()).then(|| Note::Merged(self.label_column.clone(), merged)));

        let wanted: Vec<usize> = labelled.iter().zip(&places).filter_map(|(&row, class)| class.map(|_| row)).collect();
        let (lost, all) = (wanted.len() - kept.rows.len(), wanted.len());
        if all < 2 {
            return Err(error!("there are fewer than two rows to learn from. Add more."));
        }
        if lost == 0 {
            return Ok((classes, kept));
        }
        let (lost_classes, left): (Vec<usize>, Vec<usize>) =
            (0..classes.names().len()).partition(|class| !kept.labels.contains(class));
        let can_skip = if options.labels == Labels::Classes { left.len() >= 2 } else { kept.rows.len() >= 2 };
        let may_skip = (options.missing.is_some() || options.is_vouched_for) && can_skip;
        let culprit = self.culprit(&wanted);
        if !may_skip && (!lost_classes.is_empty() || 2 * lost > all || !can_skip) {
            let names: Vec<&String> = lost_classes.iter().map(|&class| &classes.names()[class]).collect();
            return Err(too_many_gaps((lost, all), &names, culprit, can_skip));
        }
        kept.notes.extend(culprit.filter(|_| 4 * lost > all).map(|(column, rows)| Note::GapsIn(column, rows)));
        if !lost_classes.is_empty() {
            let remaining = classes_of(&kept.rows)?;
            (classes, kept.labels) = (remaining.classes, remaining.places.into_iter().flatten().collect());
        }
        Ok((classes, kept))
    }

    /// Sorts a test file's rows into the training file's classes.
    pub fn apply(&self, classes: &Classes, options: &Options) -> Result<Kept> {
        let placeholder = self.placeholder(classes);
        let labelled = if placeholder.is_some() { Vec::new() } else { self.labelled() };
        let places = match self.has_classes {
            true => classes.match_up(labelled.iter().filter_map(|&row| Some((row, self.labels[row]?))))?,
            false => vec![Some(0); labelled.len()],
        };
        let mut kept = self.keep(&labelled, &places, options);
        kept.unlabelled = (0..self.labels.len()).filter(|row| labelled.binary_search(row).is_err()).collect();
        kept.skipped.retain(|number| kept.unlabelled.binary_search(&(number - 1)).is_err());
        kept.notes.extend(placeholder.map(|text| Note::Placeholder(text.into())));
        Ok(kept)
    }

    /// What every row has in place of a label, where a format demands one.
    fn placeholder(&self, classes: &Classes) -> Option<&str> {
        let first = self.labels.iter().flatten().next().filter(|_| self.has_classes)?;
        let is_usual = PLACEHOLDERS.contains(&key(first).as_str()) && classes.categories().place(first).is_none();
        (is_usual && self.labels.iter().flatten().all(|label| label == first)).then_some(first)
    }

    fn labelled(&self) -> Vec<usize> {
        (0..self.labels.len()).filter(|&row| self.labels[row].is_some()).collect()
    }

    fn gaps_by_row(&self) -> Vec<usize> {
        let mut counts = vec![0; self.labels.len()];
        for &row in self.gaps.iter().flat_map(|(_, rows)| rows) {
            counts[row] += 1;
        }
        counts
    }

    fn keep(&self, labelled: &[usize], classes: &[Option<usize>], options: &Options) -> Kept {
        let (gaps, fills) = (self.gaps_by_row(), options.missing == Some(Missing::Fill));
        let is_skipped = |row: usize| self.labels[row].is_none() || (gaps[row] > 0 && !fills);
        let skipped = (0..gaps.len()).filter(|&row| is_skipped(row)).map(|row| row + 1).collect();
        let mut kept = Kept { skipped, ..Kept::default() };
        for (&row, &class) in labelled.iter().zip(classes) {
            if let Some(class) = class.filter(|_| !is_skipped(row)) {
                kept.rows.push(row);
                kept.labels.push(class);
                kept.amounts.extend(self.amounts.get(row));
            }
        }
        let filled: Vec<usize> = kept.rows.iter().map(|&row| gaps[row]).filter(|&count| count > 0).collect();
        kept.notes.extend((!kept.skipped.is_empty()).then(|| Note::Skipped(kept.skipped.clone())));
        kept.notes
            .extend((!filled.is_empty()).then(|| Note::Filled { values: filled.iter().sum(), rows: filled.len() }));
        kept
    }

    /// The column whose dropping would bring back the most of these rows, and how many.
    fn culprit(&self, rows: &[usize]) -> Option<(ColumnName, usize)> {
        let gaps = self.gaps_by_row();
        let regained =
            |own: &[usize]| own.iter().filter(|row| gaps[**row] == 1 && rows.binary_search(row).is_ok()).count();
        let (column, count) =
            self.gaps.iter().map(|(column, own)| (column, regained(own))).rev().max_by_key(|each| each.1)?;
        (count > 0).then(|| (column.clone(), count))
    }
}

fn too_many_gaps(
    (lost, all): (usize, usize),
    lost_classes: &[&String],
    culprit: Option<(ColumnName, usize)>,
    can_skip: bool,
) -> Error {
    let classes = match lost_classes {
        [] => String::new(),
        names => format!(", among them every row of the class {}", super::some_of(names, 5)),
    };
    let regained = culprit
        .as_ref()
        .map_or(String::new(), |(column, rows)| format!(" Without {column}, {rows} of them would be kept."));
    let mut error = error!("{lost} of the {all} rows have a missing value{classes}.{regained}");
    if let Some((column, _)) = culprit {
        error = error.remedy(Setting::Drop, column.number, "leave that column out");
    }
    error = error.remedy(Setting::Missing, "fill", "fill the gaps");
    if can_skip { error.remedy(Setting::Missing, "skip", "go on without those rows") } else { error }
}
