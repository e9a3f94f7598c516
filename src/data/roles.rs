//! Which column is the label, which are features, and which only number the rows.

use super::column::Column;
use super::{key, some_of};
use crate::error::{Result, bail, error};
use crate::limits;
use crate::settings::Settings;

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
const ID_NAMES: &[&str] = &[
    "id",
    "index",
    "idx",
    "no",
    "no.",
    "nr",
    "nr.",
    "#",
    "row",
    "rownames",
    "row.names",
    "rowid",
    "unnamed: 0",
    "编号",
    "序号",
];
/// These name an id only if the column counts 1, 2, 3.
const COUNTER_NAMES: &[&str] = &["i", "n", "point", "sample", "example", "case", "obs", "observation", "number"];
/// With fewer rows than this, values that all differ or count up may be chance.
const ENOUGH_ROWS: usize = 12;

pub fn is_label_name(name: &str) -> bool {
    LABEL_NAMES.iter().any(|known| name.eq_ignore_ascii_case(known))
}

/// The columns that an option names: by title, by number, or as a range of numbers.
pub fn find_columns(titles: &[String], wanted: &[String], option: &str) -> Result<Vec<usize>> {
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
                "{option} names '{name}', which is not a column. Give a number from 1 to {}, or one of: {}.",
                titles.len(),
                some_of(titles, 20)
            ),
            (many, ..) => bail!(
                "{option} names '{name}', and columns {} all have that name. Give the number instead.",
                some_of(many.iter().map(|k| k + 1), 8)
            ),
        }
    }
    let mut seen = vec![false; titles.len()];
    found.retain(|&k| !std::mem::replace(&mut seen[k], true));
    Ok(found)
}

pub struct Roles {
    pub label: usize,
    pub features: Vec<usize>,
    pub notes: Vec<String>,
}

pub fn assign(columns: &[Column], settings: &Settings) -> Result<Roles> {
    let titles: Vec<String> = columns.iter().map(Column::title).collect();
    let chosen = find_columns(&titles, &settings.features, "--features")?;
    let dropped = find_columns(&titles, &settings.drop, "--drop")?;
    let given_label = find_columns(&titles, settings.label.as_slice(), "--label")?;
    if given_label.len() > 1 {
        bail!("--label names {} columns. Give one.", given_label.len());
    }
    let mut notes = Vec::new();
    let mut usable: Vec<&Column> = columns.iter().filter(|column| !dropped.contains(&column.index)).collect();
    usable.retain(|column| {
        let is_wanted = given_label.contains(&column.index) || chosen.contains(&column.index);
        let reason = if is_wanted { None } else { reason_to_drop(column, columns.len()) };
        let reported = reason.filter(|_| chosen.is_empty());
        notes.extend(reported.map(|reason| format!("Dropped {}: {reason}.", described(column))));
        reason.is_none()
    });
    let label = match given_label.first() {
        Some(&label) => label,
        None => {
            find_label(&usable.iter().copied().filter(|column| !chosen.contains(&column.index)).collect::<Vec<_>>())?
        }
    };
    if chosen.contains(&label) {
        bail!("{} is both the label and one of --features. Take it out of --features.", described(&columns[label]));
    }
    let is_a_guess = given_label.is_empty()
        && !is_label_name(&titles[label])
        && usable.iter().any(|column| column.index != label && column.is_text);
    notes.insert(
        0,
        format!(
            "The label is {}{}.",
            described(&columns[label]),
            if is_a_guess { "; --label picks another" } else { "" }
        ),
    );
    let features: Vec<usize> = match chosen.is_empty() {
        true => usable.iter().map(|column| column.index).filter(|&k| k != label).collect(),
        false => chosen.iter().copied().filter(|k| !dropped.contains(k)).collect(),
    };
    if features.is_empty() {
        bail!(
            "no column is left to be a feature. Name some with --features; the columns are {}.",
            some_of(&titles, 20)
        );
    }
    if chosen.is_empty() && features[0] == 0 && may_be_an_id(columns) {
        let example = columns[0].text(0);
        bail!(
            "column 1 may be an id: it holds large whole numbers such as {example}, nearly all different. Add --drop 1 to leave it out, or name it in --features to keep it."
        );
    }
    if !dropped.is_empty() {
        notes.push(format!("Dropped as asked: {}.", some_of(dropped.iter().map(|&k| &titles[k]), 8)));
    }
    Ok(Roles { label, features, notes })
}

/// "column 5 (species)", or "column 5" where it has no name.
pub fn described(column: &Column) -> String {
    match column.table.name(column.index) {
        "" => column.title(),
        name => format!("column {} ({})", column.index + 1, super::shortened(name, 40)),
    }
}

fn reason_to_drop(column: &Column, width: usize) -> Option<&'static str> {
    if column.is_empty() {
        return Some("it is empty");
    }
    let (name, rows, is_first) = (column.table.name(column.index), column.values.len(), column.index == 0);
    let lower = name.to_lowercase();
    let mostly_distinct = || (column.is_text || column.is_whole_numbers()) && column.distinct(rows) * 10 >= rows * 8;
    let ends_in_id = [" id", "_id", "-id", ".id"].iter().any(|end| lower.ends_with(end))
        || name.ends_with("Id")
        || name.ends_with("ID");
    let is_unnamed_first = is_first && name.is_empty() && column.table.header.is_some();
    let named_as_id = ID_NAMES.contains(&lower.as_str())
        || ends_in_id
        || is_unnamed_first
        || lower.starts_with("id ")
        || lower.ends_with("code number");
    let counts_up = || {
        (0.0..=1.0).contains(&column.values[0])
            && column.is_whole_numbers()
            && column.values.windows(2).all(|pair| pair[1] == pair[0] + 1.0)
    };
    let names_rows = || column.is_text && column.distinct(rows) == rows && (rows >= ENOUGH_ROWS || lower == "name");
    let is_id = lower == "id"
        || (named_as_id && mostly_distinct())
        || (is_first
            && width > 2
            && (((rows >= ENOUGH_ROWS || COUNTER_NAMES.contains(&lower.as_str())) && counts_up()) || names_rows()));
    is_id.then_some("it only seems to identify the rows; --features can keep it")
}

/// With no header to say so, serial numbers show by dwarfing every measurement.
fn may_be_an_id(columns: &[Column]) -> bool {
    let (first, rows) = (&columns[0], columns[0].values.len());
    if first.table.header.is_some() || columns.len() < 4 || rows < 2 * ENOUGH_ROWS || !first.is_whole_numbers() {
        return false;
    }
    let largest_other =
        columns[1..].iter().map(|column| crate::points::largest_magnitude(&column.values)).fold(0.0, f64::max);
    let dwarfing = first.values.iter().filter(|&&value| value >= 1e4 && value > 20.0 * largest_other).count();
    dwarfing * 2 > rows && first.distinct(rows) * 10 >= rows * 8
}

/// How many classes a column would give, if that is a likely number.
fn class_count(column: &Column) -> Option<usize> {
    let most = (column.values.len() / 2).clamp(3, limits::CLASSES);
    (column.is_text || column.is_whole_numbers())
        .then(|| column.distinct(most))
        .filter(|count| (2..=most).contains(count))
}

fn find_label(columns: &[&Column]) -> Result<usize> {
    let (Some(&first), Some(&last)) = (columns.first(), columns.last()) else {
        bail!("no column is left to be the label. Name it with --label.");
    };
    let name = |column: &Column| column.table.name(column.index).to_lowercase();
    let has_x = columns.iter().any(|column| name(column) == "x");
    let is_named = |column: &&&Column| {
        is_label_name(&name(column)) || (name(column) == "y" && !has_x && class_count(column).is_some())
    };
    let named: Vec<&Column> = columns.iter().filter(is_named).copied().collect();
    if let [one] = named[..] {
        return Ok(one.index);
    }
    let candidates: Vec<&Column> = columns.iter().filter(|column| class_count(column).is_some()).copied().collect();
    let words: Vec<&Column> = candidates.iter().filter(|column| column.is_text).copied().collect();
    let leads_in_words = first.table.header.is_none() && words.len() == 1 && words[0].index == first.index;
    let found = match class_count(last) {
        _ if named.len() > 1 => named.iter().any(|column| column.index == last.index).then_some(last),
        _ if ["sex", "gender"].contains(&name(last).as_str())
            && candidates.iter().filter(|column| class_count(column) == Some(2)).count() > 1 =>
        {
            None
        }
        // The last column is the convention, unless it looks like one more measurement and another column does not.
        Some(count) if last.is_text || count == 2 => Some(last),
        Some(count) if leads_in_words => (count > 10 && class_count(first) > Some(3)).then_some(first),
        Some(count) if words.is_empty() => (count <= 10 || class_count(first).is_none()).then_some(last),
        Some(_) => None,
        None if last.distinct(1) == 1 && columns.len() < 10 => None,
        None if words.len() == 1 => {
            Some(words[0]).filter(|column| column.index == first.index || candidates.len() == 1)
        }
        None => (class_count(first).is_some() && candidates[1..].iter().all(|column| class_count(column) > Some(30)))
            .then_some(first),
    };
    found.map(|column| column.index).ok_or_else(|| {
        let listed = some_of(candidates.iter().map(|column| format!("{} with {} values", described(column), column.distinct(limits::CLASSES))), 6);
        match (candidates.is_empty(), last.distinct(1)) {
            (true, 1) => error!("{} holds only one class, and an SVM needs two. Add rows of another, or name the right column with --label.", described(last)),
            (true, _) => error!("no column looks like classes: {} has too many different values. An SVM predicts a class, not an amount. Name the class column with --label.", described(last)),
            (false, _) => error!("cannot tell which column holds the classes. Name it with --label, as in --label {}. Candidates: {listed}.", candidates[0].index + 1),
        }
    })
}
