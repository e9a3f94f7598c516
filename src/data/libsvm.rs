//! LIBSVM's format: a label, then `index:value` for each feature that is not 0.

use super::classes::Classes;
use super::number::{is_missing, is_number};
use super::roles::find_columns;
use super::{Rows, counted, shortened, skipped_note};
use crate::error::{Result, bail, error};
use crate::limits;
use crate::points::Points;
use crate::settings::Settings;
use rayon::prelude::*;

pub struct File {
    rows: Vec<Row>,
}

struct Row {
    label: String,
    /// (index, value) by rising index, with NaN for a missing value.
    entries: Vec<(usize, f64)>,
}

/// (line number, text) of each line with data.
fn data_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or("").trim());
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

pub fn is_libsvm(text: &str) -> bool {
    let is_index = |index: &str| index == "qid" || index.bytes().all(|byte| byte.is_ascii_digit());
    let is_pair = |word: &str| word.split_once(':').is_some_and(|(index, value)| is_index(index) && is_number(value));
    let second_words: Vec<&str> =
        data_lines(text).take(500).filter_map(|(_, line)| line.split_whitespace().nth(1)).collect();
    second_words.iter().filter(|word| is_pair(word)).count() * 2 > second_words.len()
}

pub fn read(text: &str) -> Result<File> {
    let lines: Vec<(usize, &str)> = data_lines(text).collect();
    let parse =
        |&(number, line): &(usize, &str)| parse_row(line).map_err(|error| error.within(format!("line {number}")));
    // Collected in order first, so that the error reported is always the earliest.
    let rows: Vec<Result<Row>> = lines.par_iter().with_min_len(2_000).map(parse).collect();
    Ok(File { rows: rows.into_iter().collect::<Result<_>>()? })
}

fn parse_row(line: &str) -> Result<Row> {
    let mut words = line.split_whitespace();
    let label = words.next().unwrap_or("");
    if label.contains(':') {
        bail!("the line starts with '{}'. In LIBSVM format the label comes first.", shortened(label, 40));
    }
    let mut entries = Vec::with_capacity(line.len() / 4);
    for word in words.filter(|word| !word.starts_with("qid:")) {
        let malformed = || {
            error!(
                "'{}' is not index:value, as in 3:0.25. Correct it, or start the line with # if it is a remark.",
                shortened(word, 40)
            )
        };
        let (index, value) = word.split_once(':').ok_or_else(malformed)?;
        let index: u128 = index.parse().map_err(|_| malformed())?;
        if index > limits::FEATURES as u128 {
            bail!(
                "feature index {index} is past the limit of {}. Renumber the features from 1, or keep fewer.",
                limits::FEATURES
            );
        }
        let value: f64 = if is_missing(value) && !value.is_empty() {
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
    Ok(Row { label: label.into(), entries })
}

pub struct Schema {
    pub classes: Classes,
    /// The file's index of each feature that is used.
    indices: Vec<usize>,
    /// The lowest and highest index that the training file allows.
    span: (usize, usize),
}

impl File {
    /// Row numbers with every value, and those without.
    fn complete_rows(&self) -> (Vec<usize>, Vec<usize>) {
        let is_complete = |row: &Row| !is_missing(&row.label) && row.entries.iter().all(|(_, value)| !value.is_nan());
        (1..=self.rows.len()).partition(|&number| is_complete(&self.rows[number - 1]))
    }
}

impl Schema {
    pub(super) fn learn(file: &File, settings: &Settings) -> Result<(Self, Rows)> {
        if settings.label.is_some() || !settings.categorical.is_empty() {
            bail!(
                "in LIBSVM format the label comes first and every feature is a number. Leave out --label and --categorical."
            );
        }
        let all = || file.rows.iter().flat_map(|row| &row.entries).map(|&(index, _)| index);
        // scikit-learn counts from 0 unless told otherwise.
        let span = (all().min().unwrap_or(1).min(1), all().max().unwrap_or(0));
        let titles: Vec<String> = (span.0..=span.1).map(|index| format!("feature {index}")).collect();
        let dropped = find_columns(&titles, &settings.drop, "--drop")?;
        let chosen = if settings.features.is_empty() {
            (0..titles.len()).collect()
        } else {
            find_columns(&titles, &settings.features, "--features")?
        };
        let indices: Vec<usize> = chosen.into_iter().filter(|k| !dropped.contains(k)).map(|k| k + span.0).collect();
        if indices.is_empty() {
            bail!("no feature is left. Check --features and --drop.");
        }
        let (complete, skipped) = file.complete_rows();
        let (classes, labels) =
            Classes::of(complete.iter().map(|&number| file.rows[number - 1].label.as_str()), &settings.classes)?;
        let schema = Self { classes, indices, span };
        let mut rows = schema.encode(file, complete, labels, skipped)?;
        rows.notes.insert(0, "LIBSVM format: the label comes first, and a feature that is not listed is 0.".into());
        Ok((schema, rows))
    }

    pub(super) fn apply(&self, file: &File) -> Result<Rows> {
        let (complete, skipped) = file.complete_rows();
        let labels =
            self.classes.match_up(complete.iter().map(|&number| (number, file.rows[number - 1].label.as_str())))?;
        let mut rows = self.encode(file, complete, labels, skipped)?;
        let wider = file
            .rows
            .iter()
            .filter(|row| row.entries.iter().any(|(index, _)| !(self.span.0..=self.span.1).contains(index)))
            .count();
        if wider > 0 {
            rows.notes
                .push(format!("Features that the training file lacks were left out of {}.", counted(wider, "row")));
        }
        Ok(rows)
    }

    pub fn features(&self) -> Vec<String> {
        self.indices.iter().map(|index| format!("feature {index}")).collect()
    }

    fn encode(
        &self,
        file: &File,
        numbers: Vec<usize>,
        labels: Vec<Option<usize>>,
        skipped: Vec<usize>,
    ) -> Result<Rows> {
        let (numbers, labels): (Vec<usize>, Vec<usize>) =
            numbers.into_iter().zip(labels).filter_map(|(number, label)| Some((number, label?))).unzip();
        limits::check_size(numbers.len(), self.indices.len())?;
        let mut places = vec![None; self.span.1 + 1];
        self.indices.iter().enumerate().for_each(|(place, &index)| places[index] = Some(place));
        let mut x = Points::new(vec![0.0; numbers.len() * self.indices.len()], self.indices.len());
        for (point, number) in x.rows_mut().zip(&numbers) {
            for &(index, value) in &file.rows[number - 1].entries {
                if let Some(&Some(place)) = places.get(index) {
                    point[place] = value;
                }
            }
        }
        Ok(Rows { x, labels, numbers, notes: skipped_note(&skipped).into_iter().collect(), skipped })
    }
}
