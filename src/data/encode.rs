//! Turns a table's columns into numbers, and sends a test file through the same columns.

use super::classes::{Classes, categories};
use super::column::{Column, columns};
use super::roles::{self, described, find_columns};
use super::table::Table;
use super::{Rows, counted, key, skipped_note, some_of};
use crate::error::{Result, bail, error};
use crate::limits;
use crate::points::Points;
use crate::settings::Settings;
use std::collections::HashMap;

/// What was learned from the training file.
pub struct Schema {
    pub classes: Classes,
    /// The name of every column, used or not, where the file has a header.
    header: Option<Vec<String>>,
    width: usize,
    label: usize,
    inputs: Vec<Input>,
}

struct Input {
    column: usize,
    title: String,
    /// For a text column: its values, each of which becomes a 0/1 feature.
    categories: Option<Vec<String>>,
}

/// The rows that have every used cell, and the numbers of those that do not.
fn complete_rows(used: &[&Column]) -> (Vec<usize>, Vec<usize>) {
    let mut complete = vec![true; used[0].values.len()];
    for column in used {
        complete.iter_mut().enumerate().for_each(|(row, complete)| *complete &= !column.is_missing(row));
    }
    let (kept, skipped): (Vec<usize>, Vec<usize>) = (0..complete.len()).partition(|&row| complete[row]);
    (kept, skipped.into_iter().map(|row| row + 1).collect())
}

fn of_kept_classes(rows: Vec<usize>, labels: Vec<Option<usize>>) -> (Vec<usize>, Vec<usize>) {
    rows.into_iter().zip(labels).filter_map(|(row, label)| Some((row, label?))).unzip()
}

impl Schema {
    pub(super) fn learn(table: &Table, settings: &Settings) -> Result<(Self, Rows)> {
        let mut columns = columns(table, settings.decimal);
        let titles: Vec<String> = columns.iter().map(Column::title).collect();
        let categorical = find_columns(&titles, &settings.categorical, "--categorical")?;
        categorical.iter().for_each(|&k| columns[k].is_text = true);
        let roles = roles::assign(&columns, settings)?;
        let label = &columns[roles.label];
        if label.has_stray_words() {
            label.require_numbers()?;
        }
        let mut used: Vec<&Column> = roles.features.iter().map(|&k| &columns[k]).collect();
        for column in used.iter().filter(|column| !categorical.contains(&column.index)) {
            if column.is_text { column.reject_amounts() } else { column.require_numbers() }?;
        }
        used.push(label);
        let (complete, skipped) = complete_rows(&used);
        let mut notes = [table.notes.clone(), roles.notes].concat();
        notes.extend(skipped_note(&skipped));
        let gaps = |column: &&&Column| skipped.iter().filter(|&&number| column.is_missing(number - 1)).count();
        if let Some(worst) = used.iter().max_by_key(gaps).filter(|_| skipped.len() * 4 > table.records.len()) {
            let advice = format!(
                "Most of the gaps are in {}; --drop {} would keep those rows.",
                described(worst),
                worst.index + 1
            );
            if complete.is_empty() {
                bail!("every row has a missing value. {advice}");
            }
            notes.extend((worst.index != label.index).then_some(advice));
        }
        used.pop();
        let (classes, labels) = Classes::of(complete.iter().map(|&row| label.text(row)), &settings.classes)?;
        let (rows, labels) = of_kept_classes(complete, labels);
        let inputs = used
            .iter()
            .map(|column| Input::learn(column, &rows, categorical.contains(&column.index)))
            .collect::<Result<Vec<_>>>()?;
        let expanded = inputs
            .iter()
            .filter_map(|input| Some(format!("{} ({})", input.title, input.categories.as_ref()?.len())))
            .collect::<Vec<_>>();
        if !expanded.is_empty() {
            notes.push(format!("Text columns became one 0/1 feature for each value: {}.", some_of(&expanded, 10)));
        }
        let schema = Self { classes, header: table.header.clone(), width: table.width, label: roles.label, inputs };
        let x = schema.encode(&used, &rows, &mut notes)?;
        Ok((schema, Rows { x, labels, numbers: rows.iter().map(|row| row + 1).collect(), skipped, notes }))
    }

    pub(super) fn apply(&self, table: &Table, settings: &Settings) -> Result<Rows> {
        let mut columns = columns(table, settings.decimal);
        let places = self.inputs.iter().map(|input| self.locate(input.column, table)).collect::<Result<Vec<_>>>()?;
        for (input, &place) in self.inputs.iter().zip(&places) {
            columns[place].is_text = input.categories.is_some();
            if input.categories.is_none() {
                columns[place].require_numbers()?;
            }
        }
        let used: Vec<&Column> = places.iter().map(|&place| &columns[place]).collect();
        let label = &columns[self.locate(self.label, table)?];
        let (complete, skipped) = complete_rows(&[&used[..], &[label]].concat());
        let labels = self.classes.match_up(complete.iter().map(|&row| (row + 1, label.text(row))))?;
        let (rows, labels) = of_kept_classes(complete, labels);
        let mut notes: Vec<String> = table.notes.iter().cloned().chain(skipped_note(&skipped)).collect();
        let x = self.encode(&used, &rows, &mut notes)?;
        Ok(Rows { x, labels, numbers: rows.iter().map(|row| row + 1).collect(), skipped, notes })
    }

    /// A training column's place in the test file: by name if both have names, else by position.
    fn locate(&self, column: usize, test: &Table) -> Result<usize> {
        if let (Some(ours), Some(theirs)) = (&self.header, &test.header) {
            let is_same = |name: &&String| key(name) == key(&ours[column]);
            let earlier = ours[..column].iter().filter(is_same).count();
            let found = (0..theirs.len()).filter(|&k| is_same(&&theirs[k])).nth(earlier);
            return found.ok_or_else(|| {
                error!(
                    "there is no column '{}', which the training file uses. Add it; the columns here are {}.",
                    ours[column],
                    some_of(theirs, 20)
                )
            });
        }
        if test.width != self.width {
            bail!(
                "there are {} columns, and the training file has {}. Give both the same columns, or give both a header.",
                test.width,
                self.width
            );
        }
        Ok(column)
    }

    pub fn features(&self) -> Vec<String> {
        let names = |input: &Input| match &input.categories {
            Some(values) => values.iter().map(|value| format!("{}={value}", input.title)).collect(),
            None => vec![input.title.clone()],
        };
        self.inputs.iter().flat_map(names).collect()
    }

    fn encode(&self, columns: &[&Column], rows: &[usize], notes: &mut Vec<String>) -> Result<Points> {
        let width = self.inputs.iter().map(|input| input.categories.as_ref().map_or(1, Vec::len)).sum();
        limits::check_size(rows.len(), width).map_err(|error| error.within("with its text columns expanded"))?;
        let mut x = Points::new(vec![0.0; rows.len() * width], width);
        let mut start = 0;
        for (input, column) in self.inputs.iter().zip(columns) {
            let Some(values) = &input.categories else {
                x.rows_mut().zip(rows).for_each(|(point, &row)| point[start] = column.values[row]);
                start += 1;
                continue;
            };
            let places: HashMap<String, usize> = values.iter().map(|value| key(value)).zip(start..).collect();
            let mut unseen = 0;
            for (point, &row) in x.rows_mut().zip(rows) {
                places.get(&key(column.text(row))).map_or_else(|| unseen += 1, |&place| point[place] = 1.0);
            }
            if unseen > 0 {
                notes.push(format!(
                    "In {}, {} has a value that DATA lacks, so all its features are 0.",
                    counted(unseen, "row"),
                    input.title
                ));
            }
            start += values.len();
        }
        Ok(x)
    }
}

impl Input {
    fn learn(column: &Column, rows: &[usize], is_asked_for: bool) -> Result<Self> {
        let all = column.values.len();
        // Values that hardly repeat name rows, not kinds of row.
        let most = if is_asked_for || all < 12 { limits::CATEGORIES } else { limits::CATEGORIES.min(all * 3 / 4) };
        let found = column.is_text.then(|| categories(rows.iter().map(|&row| column.text(row)), most));
        let Some(categories) = found.map_or(Some(None), |found| found.map(|(names, _)| Some(names))) else {
            let (place, number) = (described(column), column.index + 1);
            bail!(
                "{place} is text with more than {most} different values, such as '{}'. Each would become a feature of its own. Leave it out with --drop {number}.",
                super::shortened(column.text(rows[0]), 40)
            );
        };
        Ok(Self { column: column.index, title: column.title(), categories })
    }
}
