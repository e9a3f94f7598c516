//! LIBSVM's format: a label, then `index:value` for each feature that is not 0.

use super::categories::Spelling;
use super::classes::Classes;
use super::gaps::{Kept, Sheet};
use super::new_rows::Fault;
use super::note::{ColumnName, Note};
use super::number::{is_missing, is_missing_number, is_number};
use super::options::{Labels, Options};
use super::roles::find_columns;
use super::{Rows, encode, shortened};
use crate::data::limits;
use crate::error::{Result, Setting, bail, error};
use crate::math::points::Points;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

pub struct File {
    rows: Vec<Row>,
    /// In LIBSVM's form for a kernel matrix, `0:i` gives each row's own column. These count from 0.
    pub serials: Option<Vec<usize>>,
}

#[derive(Default)]
struct Row {
    /// Empty where the line has none.
    label: String,
    /// The number of a line that could not be read, where such lines are kept.
    faulty_line: Option<usize>,
    /// (index, value) by rising index, with NaN for a missing value.
    entries: Vec<(usize, f64)>,
}

/// (line number, text) of each line with data.
fn data_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or("").trim());
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

pub fn is_libsvm<'a>(text: &'a str) -> bool {
    let is_index = |index: &str| index == "qid" || index.bytes().all(|byte| byte.is_ascii_digit());
    let is_pair = |word: &str| word.split_once(':').is_some_and(|(index, value)| is_index(index) && is_number(value));
    // A line of one word is a label alone, which says nothing, or the one feature of a row without a label.
    let telling = |line: &'a str| line.split_whitespace().nth(1).or(Some(line).filter(|word| is_pair(word)));
    let words: Vec<&str> = data_lines(text).take(500).filter_map(|(_, line)| telling(line)).collect();
    words.iter().filter(|word| is_pair(word)).count() * 2 > words.len()
}

/// In a precomputed kernel, a test row may give its own number as `0:?`.
pub fn read(text: &str, options: &Options) -> Result<File> {
    let lines: Vec<(usize, &str)> = data_lines(text).collect();
    let parse = |&(number, line): &(usize, &str)| match parse_row(line, options) {
        Err(_) if options.keeps_faulty_lines => Ok(Row { faulty_line: Some(number), ..Row::default() }),
        row => row.map_err(|error| error.within(format!("line {number}"))),
    };
    // Collected in order first, so that the error reported is always the earliest.
    let rows: Vec<Result<Row>> =
        lines.par_iter().with_min_len(1 + 100_000 * lines.len() / text.len().max(1)).map(parse).collect();
    let mut file = File { rows: rows.into_iter().collect::<Result<_>>()?, serials: None };
    file.serials = file.find_serials();
    if options.is_kernel {
        for row in &mut file.rows {
            row.entries.retain(|&(index, _)| index > 0);
        }
    }
    Ok(file)
}

fn parse_row(line: &str, options: &Options) -> Result<Row> {
    let mut words = line.split_whitespace().peekable();
    let label = words.next_if(|word| !word.contains(':') || options.expected.is_none()).unwrap_or("");
    if label.contains(':') {
        bail!("the line starts with '{}'. In LIBSVM format the label comes first.", shortened(label, 40));
    }
    if label.contains(',') && !options.keeps_faulty_lines {
        bail!(
            "the row has several labels, '{}', and an SVM predicts one. Save a file for each label.",
            shortened(label, 40)
        );
    }
    let mut entries = Vec::with_capacity(line.bytes().map(|byte| usize::from(byte == b':')).sum());
    for word in words.filter(|word| !word.starts_with("qid:")) {
        let malformed = || {
            error!(
                "'{}' is not index:value, as in 3:0.25. Correct it, or start the line with # if it is a remark.",
                shortened(word, 40)
            )
        };
        let (index, value) = word
            .bytes()
            .position(|byte| byte == b':')
            .map(|at| (&word[..at], &word[at + 1..]))
            .ok_or_else(malformed)?;
        let index: u128 = index.parse().map_err(|_| malformed())?;
        if index > limits::SPARSE_FEATURES as u128 {
            bail!(
                "feature index {index} is past the limit of {}. Renumber the features from 1, or keep fewer.",
                limits::SPARSE_FEATURES
            );
        }
        let value: f64 =
            if !value.starts_with(|c: char| c.is_ascii_digit()) && !value.is_empty() && is_missing_number(value) {
                f64::NAN
            } else {
                fast_float2::parse(value).map_err(|_| malformed())?
            };
        if value.abs() > limits::MAGNITUDE {
            bail!("'{word}' is infinite or past the limit of 1e100. Correct it.");
        }
        entries.push((index as usize, value));
    }
    entries.sort_by_key(|&(index, _)| index);
    if let Some(pair) = entries.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        bail!("feature {} is given twice. Keep one.", pair[0].0);
    }
    Ok(Row { label: label.into(), faulty_line: None, entries })
}

impl File {
    pub fn count(&self) -> usize {
        self.rows.len()
    }

    /// The index that it counts from, and its highest. scikit-learn counts from 0 unless told otherwise.
    pub fn span(&self) -> (usize, usize) {
        let lowest = self.rows.iter().filter_map(|row| Some(row.entries.first()?.0)).min();
        let highest = self.rows.iter().filter_map(|row| Some(row.entries.last()?.0)).max();
        (lowest.unwrap_or(1).min(1), highest.unwrap_or(0))
    }

    fn find_serials(&self) -> Option<Vec<usize>> {
        let last = self.span().1;
        let serial = |row: &Row| {
            row.entries.first().filter(|entry| entry.0 == 0 && entry.1.fract() == 0.0).map(|entry| entry.1 as usize)
        };
        let serials: Vec<usize> = self.rows.iter().map(|row| serial(row)?.checked_sub(1)).collect::<Option<_>>()?;
        let is_each_its_own = serials.iter().collect::<BTreeSet<_>>().len() == serials.len();
        // A K that is short of a column or two is still meant as one.
        let is_wide_enough = 2 * last > serials.len() && serials.iter().all(|&serial| serial < last.max(serials.len()));
        (is_each_its_own && is_wide_enough).then_some(serials)
    }

    /// Each used feature that has gaps, and the rows that they are in.
    fn gaps(&self, places: &[Option<usize>]) -> Vec<(ColumnName, Vec<usize>)> {
        let mut gaps: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for (at, row) in self.rows.iter().enumerate() {
            for &(index, _) in row.entries.iter().filter(|(_, value)| value.is_nan()) {
                if places.get(index).is_some_and(Option::is_some) {
                    gaps.entry(index).or_default().push(at);
                }
            }
        }
        gaps.into_iter().map(|(number, rows)| (ColumnName { number, name: String::new() }, rows)).collect()
    }

    fn sheet(&self, places: &[Option<usize>], options: &Options) -> Result<Sheet<'_>> {
        let is_ignored = options.labels == Labels::Optional && options.label.is_none();
        let labels: Vec<Option<&str>> =
            self.rows.iter().map(|row| Some(&*row.label).filter(|label| is_ignored || !is_missing(label))).collect();
        let amount = |(at, label): (usize, &Option<&str>)| {
            let value = label
                .map_or(Some(0.0), |label| label.parse().ok())
                .filter(|value: &f64| value.abs() <= limits::MAGNITUDE);
            value.ok_or_else(|| {
                error!(
                    "row {} has the target '{}', which is not a number. Correct it.",
                    at + 1,
                    shortened(&self.rows[at].label, 40)
                )
            })
        };
        let is_regression = options.labels == Labels::Amounts;
        let amounts =
            if is_regression { labels.iter().enumerate().map(amount).collect::<Result<_>>()? } else { Vec::new() };
        let has_classes = !is_ignored && !is_regression;
        let spelling = Spelling::of(labels.iter().flatten().copied().filter(|_| has_classes).collect::<BTreeSet<_>>());
        Ok(Sheet { labels, has_classes, amounts, label_column: None, spelling, gaps: self.gaps(places) })
    }
}

/// How the training file's indices become features.
#[derive(Debug, Clone, serde::Serialize, serde::Deserialize)]
pub struct Layout {
    /// The file's index of each feature that is used.
    indices: Vec<usize>,
    /// The lowest and highest index that the training file allows.
    span: (usize, usize),
}

impl Layout {
    pub(super) fn learn(file: &File, options: &Options) -> Result<(Self, Classes, Rows)> {
        for (setting, is_given) in [
            (Setting::Label, options.label.as_ref().is_some_and(|label| label != "1")),
            (Setting::Categorical, !options.categorical.is_empty()),
        ] {
            if is_given {
                bail!(setting => "does not apply: in LIBSVM format the label comes first and every feature is a number. Leave it out.");
            }
        }
        if file.serials.is_some() && !options.is_kernel {
            let square = error!("each row starts with 0:i, so this is a precomputed kernel matrix and not features.");
            return Err(square.remedy(Setting::Kernel, "precomputed", "read it as one"));
        }
        let span = file.span();
        let is_choosy = !options.drop.is_empty() || !options.features.is_empty();
        let titles: Vec<String> =
            (span.0..=span.1).filter(|_| is_choosy).map(|index| format!("feature {index}")).collect();
        let dropped: BTreeSet<usize> = find_columns(&titles, &options.drop, Setting::Drop)?.into_iter().collect();
        let chosen = match &options.features[..] {
            [] => (0..(span.1 + 1).saturating_sub(span.0)).collect(),
            names => find_columns(&titles, names, Setting::Features)?,
        };
        let indices: Vec<usize> = chosen.into_iter().filter(|k| !dropped.contains(k)).map(|k| k + span.0).collect();
        if indices.is_empty() {
            bail!("no feature is left. Keep at least one.");
        }
        let layout = Self { indices, span };
        let (classes, mut kept) = file.sheet(&layout.places(), options)?.learn(options)?;
        let is_unlabelled = options.labels == Labels::Optional && options.label.is_none();
        kept.notes.splice(0..0, [Note::Libsvm].into_iter().chain(is_unlabelled.then_some(Note::NoLabel(None))));
        kept.notes.extend(
            (!dropped.is_empty()).then(|| Note::DroppedAsAsked(dropped.iter().map(|&k| titles[k].clone()).collect())),
        );
        let rows = layout.encode(file, kept)?;
        Ok((layout, classes, rows))
    }

    pub(super) fn apply(&self, file: &File, classes: &Classes, options: &Options) -> Result<Rows> {
        self.encode_other(file, file.sheet(&self.places(), options)?.apply(classes, options)?, options.is_kernel)
    }

    /// So many features, numbered from `first`.
    pub(super) fn counting(first: usize, count: usize) -> Self {
        Self { indices: (first..first + count).collect(), span: (first, first + count - 1) }
    }

    pub(super) fn as_a_table(&self) -> encode::Layout {
        let (first, last) = self.span;
        encode::Layout::of_numbers(last + 1 - first, self.indices.iter().map(|&index| (index - first, index)))
    }

    /// All that is wrong with the rows of another file.
    pub(super) fn faults(&self, file: &File) -> Vec<(usize, Fault)> {
        let lines = file.rows.iter().enumerate().filter_map(|(at, row)| Some((at, Fault::Malformed(row.faulty_line?))));
        let gaps = file.gaps(&self.places()).into_iter();
        lines
            .chain(gaps.flat_map(|(column, rows)| rows.into_iter().map(move |row| (row, Fault::Gap(column.clone())))))
            .collect()
    }

    pub(super) fn checked_width(&self) -> Option<usize> {
        let (first, last) = self.span;
        let distinct: BTreeSet<&usize> = self.indices.iter().filter(|index| (first..=last).contains(index)).collect();
        (last <= limits::SPARSE_FEATURES && distinct.len() == self.indices.len()).then_some(distinct.len())
    }

    pub(super) fn encode_other(&self, file: &File, mut kept: Kept, is_kernel: bool) -> Result<Rows> {
        let is_wider = |row: &&Row| row.entries.iter().any(|(index, _)| !(self.span.0..=self.span.1).contains(index));
        let wider = file.rows.iter().filter(is_wider).count();
        let narrower = file.rows.iter().all(|row| row.entries.last().is_none_or(|last| last.0 < self.span.1));
        if is_kernel && (wider > 0 || narrower) {
            bail!(
                "K(test, train) needs one column for each of the {} training rows. Give each test row that many.",
                self.span.1
            );
        }
        kept.notes.extend((wider > 0).then_some(Note::UnknownFeatures(wider)));
        self.encode(file, kept)
    }

    pub fn features(&self) -> Vec<String> {
        self.indices.iter().map(|index| format!("feature {index}")).collect()
    }

    /// For each index, its place among the features.
    fn places(&self) -> Vec<Option<usize>> {
        let mut places = vec![None; self.span.1 + 1];
        for (place, &index) in self.indices.iter().enumerate() {
            places[index] = Some(place);
        }
        places
    }

    fn encode(&self, file: &File, kept: Kept) -> Result<Rows> {
        let (width, places) = (self.indices.len(), self.places());
        limits::check_size(kept.rows.len(), 1)?;
        let places = &places;
        let used = |&row: &usize| {
            file.rows[row].entries.iter().filter_map(move |&(index, value)| Some(((*places.get(index)?)?, value)))
        };
        // --features may have put them in another order.
        let in_order = |row: &usize| {
            let mut entries: Vec<(usize, f64)> = used(row).collect();
            entries.sort_unstable_by_key(|entry| entry.0);
            entries.into_iter()
        };
        let stored = kept.rows.iter().map(|&row| file.rows[row].entries.len()).sum();
        let x = Points::of_entries(kept.rows.iter().map(in_order), width, stored);
        Ok(Rows { x, kept })
    }
}
