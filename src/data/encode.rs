//! Turns a table's columns into numbers, and sends a test file through the same columns.

use super::categories::{Categories, Spelling, key};
use super::classes::Classes;
use super::column::{Column, columns};
use super::gaps::{Kept, Sheet};
use super::note::Note;
use super::number::Decimal;
use super::options::{Labels, Options};
use super::roles::{self, find_columns};
use super::table::Table;
use super::{Rows, shortened, some_of};
use crate::data::limits;
use crate::error::{Result, Setting, bail, error};
use crate::math::points::Points;
use std::collections::HashMap;
use std::ops::Range;

/// How the training file's columns become features.
#[derive(Debug, Clone)]
pub struct Layout {
    /// The name of every column, used or not, where the file has a header.
    header: Option<Vec<String>>,
    width: usize,
    /// The mark that its numbers showed, or that the user gave.
    decimal: Option<Decimal>,
    label: Option<usize>,
    inputs: Vec<Input>,
}

#[derive(Debug, Clone)]
struct Input {
    column: usize,
    title: String,
    /// For a text column: its values, each of which becomes a 0/1 feature.
    categories: Option<Categories>,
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
        let layout = Self { header: table.header.clone(), width: table.width, decimal, label: roles.label, inputs };
        let rows = layout.encode(&used, kept)?;
        Ok((layout, classes, rows))
    }

    pub(super) fn apply(&self, table: &Table, classes: &Classes, options: &Options) -> Result<Rows> {
        let decimal = options.decimal.or_else(|| table.shown_decimal()).or(self.decimal);
        let mut columns = columns(table, decimal.or_else(|| table.usual_decimal(options.is_vouched_for)));
        let places = self.inputs.iter().map(|input| self.locate(input.column, table)).collect::<Result<Vec<_>>>()?;
        for (input, &place) in self.inputs.iter().zip(&places) {
            match &input.categories {
                Some(categories) => columns[place].expect(categories),
                None => columns[place].require_numbers()?,
            }
        }
        let label = self.label.map(|label| self.locate(label, table)).transpose()?;
        if let Some(label) = label.filter(|_| options.labels != Labels::Amounts) {
            columns[label].expect(classes.categories());
        }
        let used: Vec<&Column> = places.iter().map(|&place| &columns[place]).collect();
        let mut kept = sheet(label.map(|label| &columns[label]), &used, options)?.apply(classes, options)?;
        kept.notes.splice(0..0, table.notes.iter().cloned());
        self.encode(&used, kept)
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
    fn encode(&self, columns: &[&Column], mut kept: Kept) -> Result<Rows> {
        let width = self.inputs.iter().map(Input::width).sum();
        limits::check_size(kept.rows.len(), width).map_err(|error| error.within("with its text columns expanded"))?;
        let mut x = Points::new(vec![0.0; kept.rows.len() * width], width);
        for ((input, span), column) in self.spans().zip(columns) {
            let (mut places, mut unknown) = (HashMap::new(), 0);
            for (point, &row) in x.rows_mut().zip(&kept.rows) {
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
