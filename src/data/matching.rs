//! Finds the training file's columns in another table, which may lack the label or have an id.

use super::categories::key;
use super::classes::Classes;
use super::column::Column;
use super::encode::Layout;
use super::note::Useless;
use super::{ids, some_of};
use crate::error::{Result, bail, error};

/// Columns of the other table.
#[derive(Debug, Clone)]
pub struct Places {
    pub inputs: Vec<usize>,
    pub label: Option<usize>,
}

impl Places {
    /// The first unused column that names the rows.
    pub fn id<'a>(&self, columns: &'a [Column<'a>]) -> Option<&'a Column<'a>> {
        let unused = || columns.iter().filter(|column| Some(column.index) != self.label);
        let mut unused = unused().filter(|column| !self.inputs.contains(&column.index));
        let leads = |column: &Column| {
            let is_mostly_unique = 10 * column.distinct(column.count()) >= 8 * column.values.len();
            column.index == 0 && (column.is_text || column.is_whole_numbers()) && is_mostly_unique
        };
        unused.find(|column| leads(column) || ids::useless(column) == Some(Useless::Id))
    }
}

impl Layout {
    /// By name if both files have names, and otherwise by position.
    pub(super) fn places(&self, columns: &[Column], classes: &Classes) -> Result<Places> {
        let (Some(ours), Some(theirs)) = (&self.header, &columns[0].table.header) else {
            return self.by_position(columns, classes);
        };
        let (our_keys, their_keys) = (keys(ours), keys(theirs));
        let locate = |column: usize| {
            let earlier = our_keys[..column].iter().filter(|name| **name == our_keys[column]).count();
            (0..theirs.len()).filter(|&k| their_keys[k] == our_keys[column]).nth(earlier)
        };
        let required = |column: usize| {
            locate(column).ok_or_else(|| {
                let (name, others) = (&ours[column], some_of(theirs, 20));
                error!(
                    "there is no column '{name}', which the training file uses. Add it; the columns here are {others}."
                )
            })
        };
        let inputs = self.inputs.iter().map(|input| required(input.column)).collect::<Result<_>>()?;
        Ok(Places { inputs, label: self.label.and_then(locate) })
    }

    fn by_position(&self, columns: &[Column], classes: &Classes) -> Result<Places> {
        let mut readings = self.readings(columns);
        let label = |places: &Places| places.label.map(|label| &columns[label]);
        let is_sure = |places: &Places| label(places).is_some_and(|label| holds_the_classes(label, classes));
        if readings.iter().any(is_sure) {
            readings.retain(is_sure);
        } else if !classes.names().is_empty() {
            readings.retain(|places| label(places).is_none_or(|label| label.is_text || label.is_whole_numbers()));
        }
        let (count, features) = (columns.len(), self.inputs.len());
        let remedy = "Give it the training file's columns in their order, or give both files a header.";
        let Some(first) = readings.first() else {
            bail!("the {count} columns here cannot be matched with the model's {features} and a label. {remedy}")
        };
        let is_as_trained = self.is_from_a_table && count == self.width && first.label == self.label;
        if !is_as_trained && readings.iter().any(|other| other.inputs != first.inputs) {
            bail!("cannot tell which {features} of the {count} columns here are the model's. {remedy}");
        }
        Ok(first.clone())
    }

    /// Each way that the table could be the training file, less its label or its unused columns, or with a new id.
    fn readings(&self, columns: &[Column]) -> Vec<Places> {
        let mut is_input = vec![false; self.width];
        for input in &self.inputs {
            is_input[input.column] = true;
        }
        let those = |test: &dyn Fn(usize) -> bool| (0..self.width).filter(|&k| test(k)).collect::<Vec<usize>>();
        let unlabelled = those(&|k| Some(k) != self.label);
        let mut orders = vec![
            those(&|_| true),
            unlabelled.clone(),
            those(&|k| is_input[k] || Some(k) == self.label),
            those(&|k| is_input[k]),
        ];
        if !self.is_from_a_table {
            orders.push(self.label.into_iter().chain(unlabelled).collect());
        }
        let has_an_id = ids::useless(&columns[0]) == Some(Useless::Id);
        let mut readings = Vec::new();
        for skipped in 0..=usize::from(has_an_id) {
            for order in orders.iter().filter(|order| skipped + order.len() == columns.len()) {
                let mut places = vec![None; self.width];
                for (at, &column) in order.iter().enumerate() {
                    places[column] = Some(skipped + at);
                }
                let inputs = self.inputs.iter().filter_map(|input| places[input.column]).collect();
                readings.push(Places { inputs, label: self.label.and_then(|label| places[label]) });
            }
        }
        readings
    }

    /// Whether a line that was taken for a header holds values that the training rows have.
    pub(super) fn is_data(&self, header: &[String]) -> bool {
        let categories = || self.inputs.iter().filter_map(|input| input.categories.as_ref());
        let is_value = |text: &String| categories().any(|categories| categories.place(text).is_some());
        let names = keys(header);
        header.iter().any(is_value) && self.names().iter().all(|name| !names.contains(name))
    }

    /// Those of the columns that are used, as keys. There are none without a header.
    pub(super) fn names(&self) -> Vec<String> {
        self.header.iter().flat_map(|header| self.inputs.iter().map(|input| key(&header[input.column]))).collect()
    }
}

fn keys(names: &[String]) -> Vec<String> {
    names.iter().map(|name| key(name)).collect()
}

fn holds_the_classes(column: &Column, classes: &Classes) -> bool {
    let is_label = |&row: &usize| column.is_missing(row) || classes.categories().place(column.text(row)).is_some();
    let sample = column.values.len().min(200);
    super::label::is_label_name(column.name()) || 10 * (0..sample).filter(is_label).count() >= 9 * sample
}
