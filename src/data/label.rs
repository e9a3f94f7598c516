//! Which column holds the classes, when nobody says.

use super::classes::{may_be_amounts, not_classes};
use super::column::Column;
use super::some_of;
use super::table::Role;
use crate::data::limits;
use crate::error::{Error, Result, Setting, error};

const LABEL_NAMES: &[&str] = &[
    "class",
    "classes",
    "label",
    "labels",
    "target",
    "species",
    "variety",
    "diagnosis",
    "outcome",
    "survived",
    "类别",
    "标签",
    "分类",
];
/// With more two-valued columns than this, they are plainly features.
const MOST_RIVALS: usize = 3;

pub fn is_label_name(name: &str) -> bool {
    LABEL_NAMES.iter().any(|known| name.eq_ignore_ascii_case(known))
}

/// How many classes a column would give, if that is a likely number.
pub fn class_count(column: &Column) -> Option<usize> {
    let most = (column.values.len() / 2).clamp(3, limits::CLASSES);
    (column.is_text || column.is_whole_numbers())
        .then(|| column.distinct(most))
        .filter(|count| (2..=most).contains(count))
}

/// The columns that the file marks or names as its label.
pub fn named<'a>(columns: &[&'a Column<'a>]) -> Vec<&'a Column<'a>> {
    let those =
        |test: &dyn Fn(&Column) -> bool| columns.iter().copied().filter(|column| test(column)).collect::<Vec<_>>();
    let marked = those(&|column| column.table.declared(column.index).role == Some(Role::Label));
    let has_x = columns.iter().any(|column| column.name().eq_ignore_ascii_case("x"));
    let is_y = |column: &Column| column.name().eq_ignore_ascii_case("y") && !has_x && class_count(column).is_some();
    if marked.is_empty() { those(&|column| is_label_name(column.name()) || is_y(column)) } else { marked }
}

/// The label, and the columns that could be the label too.
pub fn find<'a>(columns: &[&'a Column<'a>]) -> Result<(&'a Column<'a>, Vec<&'a Column<'a>>)> {
    let (Some(&first), Some(&last)) = (columns.first(), columns.last()) else {
        return Err(not_classes(error!("no column is left to be the label.")));
    };
    let named = named(columns);
    if let [one] = named[..] {
        return Ok((one, Vec::new()));
    }
    let those =
        |test: &dyn Fn(&Column) -> bool| columns.iter().copied().filter(|column| test(column)).collect::<Vec<_>>();
    let candidates = those(&|column| class_count(column).is_some());
    let words = those(&|column| column.is_text && class_count(column).is_some());
    let binary: Vec<&Column> = candidates.iter().copied().filter(|column| class_count(column) == Some(2)).collect();
    let leads_in_words = first.table.header.is_none() && words.len() == 1 && words[0].index == first.index;
    let is_sex = ["sex", "gender"].contains(&last.name().to_lowercase().as_str());
    let found = match class_count(last) {
        _ if named.len() > 1 => named.iter().any(|column| column.index == last.index).then_some(last),
        _ if is_sex && binary.len() > 1 => None,
        // The last column is the convention, unless it looks like one more measurement and another column does not.
        Some(count) if last.is_text || count == 2 => Some(last),
        Some(count) if leads_in_words => (count > 10 && class_count(first) > Some(3)).then_some(first),
        Some(count) if words.is_empty() => (count <= 10 || class_count(first).is_none()).then_some(last),
        Some(_) => None,
        None if last.distinct(1) == 1 && columns.len() < 10 => None,
        None if candidates.len() == 1 && words.len() + binary.len() > 0 => Some(candidates[0]),
        None if words.len() == 1 => Some(words[0]).filter(|column| column.index == first.index),
        None => (class_count(first).is_some() && candidates[1..].iter().all(|column| class_count(column) > Some(30)))
            .then_some(first),
    };
    let label = found.ok_or_else(|| undecided(&candidates, last))?;
    let is_rival = |column: &&Column| {
        let is_among = |others: &[&Column]| others.iter().any(|other| other.index == column.index);
        let leads = column.index == first.index && class_count(column) <= Some(10) && candidates.len() <= MOST_RIVALS;
        column.index != label.index
            && (is_among(&named) || column.is_text || leads || (is_among(&binary) && binary.len() <= MOST_RIVALS + 1))
    };
    Ok((label, candidates.iter().copied().filter(is_rival).collect()))
}

fn undecided(candidates: &[&Column], last: &Column) -> Error {
    let with_count =
        |column: &&Column| format!("{} with {} values", column.full_name(), column.distinct(limits::CLASSES));
    match candidates.first() {
        None if last.distinct(1) == 1 => {
            not_classes(error!("{} holds only one class, and an SVM needs two. Add rows of another.", last.full_name()))
        }
        None => {
            may_be_amounts(error!("no column looks like classes: {} has too many different values.", last.full_name()))
        }
        Some(first) => {
            let listed = some_of(candidates.iter().map(with_count), 6);
            let doubt = error!("cannot tell which column holds the classes. Candidates: {listed}.");
            let doubt = doubt.remedy(Setting::Label, first.index + 1, "take the first");
            if last.is_text {
                doubt
            } else {
                doubt.remedy(Setting::Type, "svr", "predict the last column as an amount")
            }
        }
    }
}

/// In regression: the last column, and any other that is named like a target.
pub fn find_target<'a>(columns: &[&'a Column<'a>]) -> Result<(&'a Column<'a>, Vec<&'a Column<'a>>)> {
    let marked = columns.iter().find(|column| column.table.declared(column.index).role == Some(Role::Label));
    let Some(&target) = marked.or(columns.last()) else {
        return Err(error!("no column is left to be the target.").remedy(Setting::Label, "COLUMN", "name it"));
    };
    let is_rival = |column: &&Column| {
        column.index != target.index && !column.is_text && (is_label_name(column.name()) || column.name() == "y")
    };
    Ok((target, columns.iter().copied().filter(is_rival).collect()))
}
