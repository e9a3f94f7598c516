//! Turns a table's columns into numbers, and sends other files through the same columns.

use super::categories::{Categories, Spelling};
use super::classes::Classes;
use super::column::{Column, columns};
use super::gaps::{Kept, Sheet};
use super::matching::Places;
use super::new_rows::Fault;
use super::note::Note;
use super::number::{Decimal, is_missing_number};
use super::options::{Labels, Options};
use super::roles::{self, find_columns};
use super::table::Table;
use super::{Rows, is_modest, shortened};
use crate::data::limits;
use crate::error::{Result, Setting, error};
use crate::math::points::Points;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

/// How the training file's columns become features.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Layout {
    /// The name of every column, used or not, where the file has a header.
    pub(super) header: Option<Vec<String>>,
    pub(super) width: usize,
    /// The mark that its numbers showed, or that the user gave.
    decimal: Option<Decimal>,
    pub(super) label: Option<usize>,
    pub(super) inputs: Vec<Input>,
    /// Otherwise nobody has seen where a table of these features has its label.
    pub(super) is_from_a_table: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Input {
    pub column: usize,
    title: String,
    /// For a text column: its values, each of which becomes a 0/1 feature.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub categories: Option<Categories>,
}

fn sheet<'a>(label: Option<&Column<'a>>, used: &[&Column], options: &Options) -> Result<Sheet<'a>> {
    let amounts = label.filter(|_| options.labels == Labels::Amounts);
    if let Some(target) = amounts.filter(|target| target.is_text && !target.is_categorical) {
        let words = error!("the target, {}, holds words, and regression needs numbers.", target.full_name());
        return Err(words.remedy(Setting::Label, "COLUMN", "name another").remedy(
            Setting::Type,
            "c-svc",
            "predict them as classes",
        ));
    }
    if let Some(label) = label.filter(|label| amounts.is_some() || label.has_stray_words()) {
        label.require_numbers()?;
    }
    let text = |row: usize| label.map_or(Some(""), |label| (!label.is_missing(row)).then(|| label.text(row)));
    let with_gaps = used.iter().filter(|column| !column.gaps.is_empty());
    Ok(Sheet {
        labels: (0..used[0].values.len()).map(text).collect(),
        has_classes: label.is_some() && amounts.is_none(),
        amounts: amounts.map_or(Vec::new(), |target| target.values.clone()),
        label_column: label.map(Column::full_name),
        spelling: label.map_or(Spelling::Loose, |label| label.spelling),
        gaps: with_gaps.map(|column| (column.full_name(), column.gaps.clone())).collect(),
    })
}

impl Layout {
    /// So many columns of numbers, and a label. Each feature comes as its column and the number that it is known by.
    pub(super) fn of_numbers(count: usize, features: impl Iterator<Item = (usize, usize)>) -> Self {
        let input = |(column, number)| Input { column, title: format!("feature {number}"), categories: None };
        let inputs = features.map(input).collect();
        Self { header: None, width: count + 1, decimal: None, label: Some(count), inputs, is_from_a_table: false }
    }

    pub(super) fn learn(table: &Table, options: &Options) -> Result<(Self, Classes, Rows)> {
        let decimal = options.decimal.or_else(|| table.shown_decimal());
        let mut columns = columns(table, decimal.or_else(|| table.usual_decimal(options.is_vouched_for)));
        let titles: Vec<String> = columns.iter().map(Column::title).collect();
        for k in find_columns(&titles, &options.categorical, Setting::Categorical)? {
            columns[k].read_as_categories();
        }
        let roles = roles::assign(&columns, options)?;
        let used: Vec<&Column> = roles.features.iter().map(|&k| &columns[k]).collect();
        for column in used.iter().filter(|column| !column.is_categorical) {
            if column.is_text && !options.is_kernel { column.require_categories() } else { column.require_numbers() }?;
        }
        let (classes, mut kept) = sheet(roles.label.map(|label| &columns[label]), &used, options)?.learn(options)?;
        kept.notes.splice(0..0, table.notes.iter().cloned().chain(roles.notes));
        let inputs = used.iter().map(|column| Input::learn(column, &mut kept)).collect::<Result<Vec<_>>>()?;
        let expanded: Vec<(String, usize)> = inputs
            .iter()
            .filter(|input| input.categories.is_some())
            .map(|input| (input.title.clone(), input.width()))
            .collect();
        kept.notes.extend((!expanded.is_empty()).then_some(Note::Expanded(expanded)));
        let layout = Self {
            header: table.header.clone(),
            width: table.width,
            decimal,
            label: roles.label,
            inputs,
            is_from_a_table: true,
        };
        let rows = layout.encode(&used, kept)?;
        Ok((layout, classes, rows))
    }

    /// Another table's columns, with those of categories read as the training file's were.
    pub(super) fn find_in<'a>(
        &self,
        table: &'a Table,
        classes: &Classes,
        options: &Options,
    ) -> Result<(Vec<Column<'a>>, Places)> {
        let decimal = options.decimal.or_else(|| table.shown_decimal()).or(self.decimal);
        let mut columns = columns(table, decimal.or_else(|| table.usual_decimal(options.is_vouched_for)));
        let places = self.places(&columns, classes)?;
        for (input, &place) in self.inputs.iter().zip(&places.inputs) {
            if let Some(categories) = &input.categories {
                columns[place].expect(categories);
            }
        }
        Ok((columns, places))
    }

    pub(super) fn apply(&self, table: &Table, classes: &Classes, options: &Options) -> Result<Rows> {
        let (mut columns, Places { inputs, label }) = self.find_in(table, classes, options)?;
        for (_, &place) in self.inputs.iter().zip(&inputs).filter(|(input, _)| input.categories.is_none()) {
            columns[place].require_numbers()?;
        }
        if let Some(label) = label.filter(|_| options.labels != Labels::Amounts) {
            columns[label].expect(classes.categories());
        }
        let used: Vec<&Column> = inputs.iter().map(|&place| &columns[place]).collect();
        let label = label.map(|label| &columns[label]).filter(|label| label.count() > 0);
        let mut sheet = sheet(label, &used, options)?;
        if label.is_none() && (options.labels == Labels::Amounts || !classes.names().is_empty()) {
            sheet.labels.fill(None);
        }
        let mut kept = sheet.apply(classes, options)?;
        kept.notes.splice(0..0, table.notes.iter().cloned());
        self.encode(&used, kept)
    }

    /// All that is wrong with the rows of another table.
    pub(super) fn faults(&self, columns: &[Column], places: &Places) -> Result<Vec<(usize, Fault)>> {
        let table = columns[0].table;
        let mut faults: Vec<(usize, Fault)> =
            table.ragged.iter().map(|&row| (row, Fault::Malformed(table.records[row].line))).collect();
        for (input, &place) in self.inputs.iter().zip(&places.inputs) {
            let column = &columns[place];
            if input.categories.is_some() {
                faults.extend(column.gaps.iter().map(|&row| (row, Fault::Gap(column.full_name()))));
                continue;
            }
            for row in (0..column.values.len()).filter(|&row| !is_modest(column.values[row])) {
                column.require_one_reading(row)?;
                faults.push(match column.text(row) {
                    text if is_missing_number(text) => (row, Fault::Gap(column.full_name())),
                    text => (row, Fault::NotANumber(column.full_name(), shortened(text, 40))),
                });
            }
        }
        Ok(faults)
    }

    pub(super) fn checked_width(&self) -> Option<usize> {
        let columns = self.inputs.iter().map(|input| input.column).chain(self.label);
        let distinct: BTreeSet<usize> = columns.filter(|&column| column < self.width).collect();
        let fits = distinct.len() == self.inputs.len() + usize::from(self.label.is_some())
            && self.width <= limits::FEATURES + 1
            && self.header.as_ref().is_none_or(|header| header.len() == self.width)
            && self.inputs.iter().all(|input| input.width() > 0);
        fits.then(|| self.inputs.iter().map(Input::width).sum())
    }

    pub fn features(&self) -> Vec<String> {
        let names = |input: &Input| match &input.categories {
            Some(values) => values.names.iter().map(|value| format!("{}={value}", input.title)).collect(),
            None => vec![input.title.clone()],
        };
        self.inputs.iter().flat_map(names).collect()
    }

    /// Each input, and the features that it becomes.
    fn spans(&self) -> impl Iterator<Item = (&Input, Range<usize>)> {
        let mut end = 0;
        self.inputs.iter().map(move |input| {
            end += input.width();
            (input, end - input.width()..end)
        })
    }

    /// The features of each text column.
    pub fn one_hot(&self) -> Vec<Range<usize>> {
        self.spans().filter(|(input, _)| input.categories.is_some()).map(|(_, span)| span).collect()
    }

    /// A missing value becomes NaN in each of its features.
    pub(super) fn encode(&self, columns: &[&Column], mut kept: Kept) -> Result<Rows> {
        let width = self.inputs.iter().map(Input::width).sum();
        limits::check_size(kept.rows.len(), width).map_err(|error| error.within("with its text columns expanded"))?;
        let mut x = Points::new(vec![0.0; kept.rows.len() * width], width);
        for ((input, span), column) in self.spans().zip(columns) {
            let (mut places, mut unknown) = (HashMap::new(), 0);
            for (point, &row) in x.values_mut().chunks_mut(width).zip(&kept.rows) {
                let (features, text) = (&mut point[span.clone()], || column.text(row));
                match &input.categories {
                    None => features[0] = column.values[row],
                    Some(_) if column.is_missing(row) => features.fill(f64::NAN),
                    Some(categories) => {
                        match *places.entry(text()).or_insert_with(|| categories.place_of_typed(text())) {
                            Some(place) => features[place] = 1.0,
                            None => unknown += 1,
                        }
                    }
                }
            }
            kept.notes.extend((unknown > 0).then(|| Note::UnknownValue(input.title.clone(), unknown)));
        }
        Ok(Rows { x, kept })
    }
}

impl Input {
    fn learn(column: &Column, kept: &mut Kept) -> Result<Self> {
        let mut input = Self { column: column.index, title: column.title(), categories: None };
        if !column.is_text {
            return Ok(input);
        }
        // Values that hardly repeat name rows, not kinds of row.
        let is_trusted = column.is_categorical || column.count() < 12;
        let most = if is_trusted { limits::CATEGORIES } else { limits::CATEGORIES.min(column.count() * 3 / 4) };
        let texts = || kept.rows.iter().filter(|&&row| !column.is_missing(row)).map(|&row| column.text(row));
        let fault = match (Categories::sort(texts(), column.spelling, most), texts().next()) {
            (Some(sorted), Some(_)) => {
                kept.notes
                    .extend((!sorted.merged.is_empty()).then(|| Note::Merged(Some(column.full_name()), sorted.merged)));
                input.categories = Some(sorted.categories);
                return Ok(input);
            }
            (None, Some(example)) => error!(
                "{} is text with more than {most} different values, such as '{}'. Each would become a feature of its own.",
                column.full_name(),
                shortened(example, 40)
            ),
            (_, None) => error!("{} has no value in the rows that are used.", column.full_name()),
        };
        Err(fault.remedy(Setting::Drop, column.index + 1, "leave it out"))
    }

    fn width(&self) -> usize {
        self.categories.as_ref().map_or(1, |categories| categories.names.len())
    }
}
