//! Gives each column its role: the label, a feature, or neither.

use super::categories::key;
use super::column::Column;
use super::note::{Note, Useless};
use super::options::{Labels, Options};
use super::{ids, label, some_of};
use crate::error::{Result, Setting, bail, error};

/// The columns that a setting names: by title, by number, or as a range of numbers.
pub fn find_columns(titles: &[String], wanted: &[String], setting: Setting) -> Result<Vec<usize>> {
    let number = |text: &str| text.trim().parse::<usize>().ok().filter(|number| (1..=titles.len()).contains(number));
    let mut found = Vec::new();
    for name in wanted {
        let exact: Vec<usize> = (0..titles.len()).filter(|&k| titles[k] == *name).collect();
        let named = if exact.is_empty() {
            (0..titles.len()).filter(|&k| key(&titles[k]) == key(name)).collect()
        } else {
            exact
        };
        let range = name.split_once('-').unwrap_or((name, name));
        match (&named[..], number(range.0), number(range.1)) {
            (_, Some(first), Some(last)) if first <= last => found.extend(first - 1..last),
            ([one], ..) => found.push(*one),
            ([], ..) => bail!(
                setting => "names '{name}', which is not a column. Give a number from 1 to {}, or one of: {}.",
                titles.len(),
                some_of(titles, 20)
            ),
            (many, ..) => bail!(
                setting => "names '{name}', and columns {} all have that name. Give the number instead.",
                some_of(many.iter().map(|k| k + 1), 8)
            ),
        }
    }
    let mut seen = vec![false; titles.len()];
    found.retain(|&k| !std::mem::replace(&mut seen[k], true));
    Ok(found)
}

pub struct Roles {
    pub label: Option<usize>,
    pub features: Vec<usize>,
    pub notes: Vec<Note>,
}

pub fn assign(columns: &[Column], options: &Options) -> Result<Roles> {
    if columns.len() == 1 && options.labels != Labels::Optional {
        bail!(
            "each line holds one value, and a row needs a feature and a label. Separate them with commas, as in CSV."
        );
    }
    let titles: Vec<String> = columns.iter().map(Column::title).collect();
    let chosen = find_columns(&titles, &options.features, Setting::Features)?;
    let dropped = find_columns(&titles, &options.drop, Setting::Drop)?;
    // In a square table of numbers, each column belongs to K whatever its name.
    let is_all_k =
        options.is_kernel && columns.iter().filter(|column| !column.is_text).count() <= columns[0].values.len();
    let is_bare = columns.len() == columns[0].values.len() && columns.iter().all(|column| !column.is_text);
    if options.is_kernel && options.labels != Labels::Optional && is_bare {
        bail!(
            "a precomputed K must be square, with a column of labels beside it. This has {} rows and only as many columns.",
            columns.len()
        );
    }
    let useless = |column: &Column| {
        if is_all_k && !column.is_text {
            return None;
        }
        ids::useless(column).or((options.is_vouched_for && ids::may_count_rows(column)).then_some(Useless::Id))
    };
    let open: Vec<(&Column, Option<Useless>)> = columns
        .iter()
        .filter(|column| !dropped.contains(&column.index) && !chosen.contains(&column.index))
        .map(|column| (column, useless(column)))
        .collect();
    let found = match (&find_columns(&titles, options.label.as_slice(), Setting::Label)?[..], options.labels) {
        (&[given], _) => Some((&columns[given], Vec::new())),
        ([], Labels::Classes) => Some(label::find(&label_candidates(&open))?),
        ([], Labels::Amounts) => Some(label::find_target(&label_candidates(&open))?),
        // A square table has no column to spare, so any other must be its label.
        ([], Labels::Optional)
            if options.is_kernel && open.iter().filter(|(_, why)| why.is_none()).count() > columns[0].values.len() =>
        {
            Some(label::find(&label_candidates(&open))?)
        }
        ([], Labels::Optional) => None,
        (many, _) => bail!(Setting::Label => "names {} columns. Give one.", many.len()),
    };
    let label = found.as_ref().map(|(label, _)| label.index);
    if let Some(label) = label.filter(|label| chosen.contains(label)) {
        bail!(Setting::Features => "names {}, which is the label. Take it out.", columns[label].full_name());
    }
    let unused = || label::find(&label_candidates(&open)).ok().filter(|_| chosen.is_empty() && !options.is_kernel);
    let no_label = || Note::NoLabel(unused().map(|(column, _)| column.full_name()));
    let mut notes = vec![found.map_or_else(no_label, |(label, rivals)| {
        let (column, rivals) = (label.full_name(), rivals.iter().map(|rival| rival.full_name()).collect());
        if options.labels == Labels::Amounts { Note::Target { column, rivals } } else { Note::Label { column, rivals } }
    })];
    let mut features: Vec<usize> = chosen.iter().copied().filter(|k| !dropped.contains(k)).collect();
    for &(column, reason) in open.iter().filter(|(column, _)| chosen.is_empty() && Some(column.index) != label) {
        match reason {
            Some(reason) => notes.push(Note::Dropped(column.full_name(), reason)),
            None => features.push(column.index),
        }
    }
    if features.is_empty() {
        let none = error!("no column is left to be a feature. The columns are {}.", some_of(&titles, 20));
        return Err(none.remedy(Setting::Features, "COLUMNS", "name some"));
    }
    if chosen.is_empty() && features[0] == 0 && !options.is_kernel {
        ids::require_a_measurement(columns, &features)?;
    }
    if !dropped.is_empty() {
        notes.push(Note::DroppedAsAsked(dropped.iter().map(|&k| titles[k].clone()).collect()));
    }
    Ok(Roles { label, features, notes })
}

/// Words that never repeat are names. But two or three points may each have a class of their own.
fn label_candidates<'a>(open: &[(&'a Column<'a>, Option<Useless>)]) -> Vec<&'a Column<'a>> {
    let all: Vec<&Column> = open.iter().map(|&(column, _)| column).collect();
    let named = label::named(&all);
    let is_candidate = |column: &Column, reason: Option<Useless>| {
        let is_last = all.last().is_some_and(|last| last.index == column.index);
        let may_be_classes = column.is_text && label::class_count(column).is_some() && (is_last || all.len() == 2);
        let is_named = named.iter().any(|named| named.index == column.index);
        reason.is_none() || (reason == Some(Useless::Id) && (may_be_classes || is_named))
    };
    open.iter().filter(|&&(column, reason)| is_candidate(column, reason)).map(|&(column, _)| column).collect()
}
