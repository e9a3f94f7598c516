//! Labels as an ordered list of classes.

use super::categories::{Categories, Sorted, Spelling, key, numeric};
use super::options::{Labels, Options};
use super::some_of;
use crate::data::limits;
use crate::error::{Error, Result, Setting, bail, error};
use std::collections::HashMap;

#[derive(Debug, Clone, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct Classes {
    categories: Categories,
    /// Only some were asked for, so rows of any other class are left out without complaint.
    #[serde(skip)]
    is_selection: bool,
}

/// The classes of a file's labels.
pub struct Labelled {
    pub classes: Classes,
    /// Each label's class, or `None` where it was not asked for.
    pub places: Vec<Option<usize>>,
    pub merged: Vec<Vec<String>>,
}

/// Adds the way out for a label that gives no two classes.
pub fn not_classes(error: Error) -> Error {
    error.remedy(Setting::Label, "COLUMN", "name the column with the classes")
}

/// The same, for a label with too many values to be classes.
pub fn may_be_amounts(error: Error) -> Error {
    not_classes(error.remedy(Setting::Type, "svr", "predict an amount"))
}

impl Classes {
    pub fn of<'a>(labels: impl Iterator<Item = &'a str>, spelling: Spelling, options: &Options) -> Result<Labelled> {
        let wanted = &options.classes;
        let is_selection = !(wanted.is_empty() || (wanted.len() == 1 && key(&wanted[0]) == "all"));
        let most = if is_selection { 100 * limits::CLASSES } else { limits::CLASSES };
        let Some(Sorted { categories, places, merged }) = Categories::sort(labels, spelling, most) else {
            return Err(may_be_amounts(error!(
                "the label has more than {most} different values, the limit for classes."
            )));
        };
        let all = Self { categories, is_selection };
        let names = all.names();
        let chosen: Vec<usize> = match is_selection {
            true => wanted.iter().map(|name| all.named(name, Setting::Classes)).collect::<Result<_>>()?,
            false => (0..names.len()).collect(),
        };
        let has_repeats = (1..chosen.len()).any(|k| chosen[..k].contains(&chosen[k]));
        if is_selection && (!(2..=limits::CLASSES).contains(&chosen.len()) || has_repeats) {
            bail!(Setting::Classes => "needs two or more different classes, as in A,B, with the one that counts as +1 last. The classes are {}.", some_of(names, 30));
        }
        match names {
            [] => return Err(not_classes(error!("no row has a class."))),
            [one] if options.labels == Labels::Classes => {
                return Err(not_classes(error!("every usable row has the class '{one}', and an SVM needs two.")));
            }
            _ => {}
        }
        let has_fractions = names.iter().any(|name| numeric(name).is_some_and(|value| value.fract() != 0.0));
        if !is_selection && names.len() > 10 && (has_fractions || names.len() * 2 > places.len()) {
            let (values, rows) = (names.len(), places.len());
            return Err(may_be_amounts(error!(
                "the label has {values} different values in {rows} rows, so it is not a class."
            )));
        }
        let places = places.into_iter().map(|place| chosen.iter().position(|&kept| kept == place)).collect();
        Ok(Labelled { classes: Self { categories: all.categories.only(&chosen), is_selection }, places, merged })
    }

    pub fn none() -> Self {
        Self::exactly(Vec::new())
    }

    pub fn exactly(names: Vec<String>) -> Self {
        Self { categories: Categories::named(names, Spelling::Exact), is_selection: false }
    }

    pub fn is_selection(&self) -> bool {
        self.is_selection
    }

    pub fn categories(&self) -> &Categories {
        &self.categories
    }

    pub fn names(&self) -> &[String] {
        &self.categories.names
    }

    /// The place of the class that a setting names.
    pub fn named(&self, name: &str, setting: Setting) -> Result<usize> {
        let unknown = || error!(setting => "names '{name}', which is not a class. The classes are {}.", some_of(self.names(), 30));
        self.categories.place_of_typed(name).ok_or_else(unknown)
    }

    /// The class of each of a test file's (row, label) pairs.
    pub fn match_up<'a>(&self, labels: impl Iterator<Item = (usize, &'a str)>) -> Result<Vec<Option<usize>>> {
        let mut known = HashMap::new();
        let class = |(row, label): (usize, &'a str)| {
            let class = *known.entry(label).or_insert_with(|| self.categories.place_of_typed(label));
            if class.is_none() && !self.is_selection {
                let (number, names) = (row + 1, some_of(self.names(), 30));
                let unknown = error!("row {number} has the class '{label}'. The training rows have only {names}.");
                return Err(unknown.remedy(Setting::Classes, "A,B", "keep only the known classes"));
            }
            Ok(class)
        };
        labels.map(class).collect()
    }
}
