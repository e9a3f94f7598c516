//! Labels of any spelling, as an ordered list of classes.

use super::number::either;
use super::some_of;
use crate::error::{Result, bail, error};
use crate::limits;
use std::collections::HashMap;
use unicode_normalization::UnicodeNormalization;

/// What two spellings share if they mean the same: `Yes`, `yes ` and `yes.`, or `+1` and `1.0`.
pub fn key(text: &str) -> String {
    match numeric(text) {
        Some(value) => (value + 0.0).to_string(),
        None => {
            let plain = text.nfkc().collect::<String>().to_lowercase().replace('−', "-");
            let words = plain.split_whitespace().collect::<Vec<_>>().join(" ");
            words.strip_suffix('.').filter(|rest| !rest.is_empty()).unwrap_or(&words).into()
        }
    }
}

fn numeric(text: &str) -> Option<f64> {
    either(text.trim()).unwrap_or_else(|(point, _)| Some(point)).filter(|value| value.abs() < 1e15)
}

/// The distinct values in order, each under its most common spelling, and the place of each text among them.
/// `None` once there are more than `most`.
pub fn categories<'a>(texts: impl Iterator<Item = &'a str>, most: usize) -> Option<(Vec<String>, Vec<usize>)> {
    let mut spelling_ids: HashMap<&str, usize> = HashMap::new();
    // (text, key, count)
    let mut spellings: Vec<(&str, String, usize)> = Vec::new();
    let mut keys = std::collections::BTreeSet::new();
    let mut ids = Vec::new();
    for text in texts {
        let id = *spelling_ids.entry(text).or_insert_with(|| {
            keys.insert(key(text));
            spellings.push((text, key(text), 0));
            spellings.len() - 1
        });
        if keys.len() > most {
            return None;
        }
        spellings[id].2 += 1;
        ids.push(id);
    }
    let mut keys: Vec<String> = keys.into_iter().collect();
    if keys.iter().all(|key| numeric(key).is_some()) {
        keys.sort_by(|a, b| numeric(a).unwrap_or(0.0).total_cmp(&numeric(b).unwrap_or(0.0)));
    } else if keys == ["+", "-"] {
        keys.reverse();
    }
    let places: Vec<usize> =
        spellings.iter().map(|(_, key, _)| keys.iter().position(|known| known == key).unwrap_or(0)).collect();
    let name = |key: &String| {
        let usual = spellings.iter().rev().filter(|spelling| spelling.1 == *key).max_by_key(|spelling| spelling.2);
        usual.filter(|_| numeric(key).is_none()).map_or(key.clone(), |spelling| spelling.0.trim().into())
    };
    Some((keys.iter().map(name).collect(), ids.into_iter().map(|id| places[id]).collect()))
}

pub fn position(names: &[String], name: &str, option: &str) -> Result<usize> {
    let found = names.iter().position(|known| key(known) == key(name));
    found
        .ok_or_else(|| error!("{option} names '{name}', which is not a class. The classes are {}.", some_of(names, 30)))
}

pub struct Classes {
    pub names: Vec<String>,
    /// `--classes` chose some, so rows of any other class are left out without complaint.
    is_selection: bool,
}

impl Classes {
    /// Also returns each label's class, or `None` where `wanted` leaves it out.
    pub fn of<'a>(labels: impl Iterator<Item = &'a str>, wanted: &[String]) -> Result<(Self, Vec<Option<usize>>)> {
        let is_selection = !(wanted.is_empty() || (wanted.len() == 1 && key(&wanted[0]) == "all"));
        let most = if is_selection { 100 * limits::CLASSES } else { limits::CLASSES };
        let Some((all, places)) = categories(labels, most) else {
            bail!(
                "the label has more than {most} different values, which is the limit for classes. An SVM predicts a class, not an amount: name the class column with --label, or group the values first."
            );
        };
        let chosen: Vec<usize> = match is_selection {
            true => wanted.iter().map(|name| position(&all, name, "--classes")).collect::<Result<_>>()?,
            false => (0..all.len()).collect(),
        };
        if is_selection
            && (!(2..=limits::CLASSES).contains(&chosen.len())
                || (1..chosen.len()).any(|k| chosen[..k].contains(&chosen[k])))
        {
            bail!(
                "--classes needs two or more different classes, as in --classes A,B. The classes are {}.",
                some_of(&all, 30)
            );
        }
        match &all[..] {
            [] => bail!(
                "every row has a missing value, so there is no class to learn. Use --drop on the columns with the gaps."
            ),
            [one] => bail!(
                "every usable row has the class '{one}', and an SVM needs two. Add rows of another class, or name the right column with --label."
            ),
            _ => {}
        }
        let is_amounts = all.iter().any(|name| numeric(name).is_some_and(|value| value.fract() != 0.0));
        if !is_selection && all.len() > 10 && (is_amounts || all.len() * 2 > places.len()) {
            bail!(
                "the label has {} different values in {} rows, so it is not a class. Name the class column with --label, or group the values first.",
                all.len(),
                places.len()
            );
        }
        let labels = places.into_iter().map(|place| chosen.iter().position(|&kept| kept == place)).collect();
        Ok((Self { names: chosen.iter().map(|&k| all[k].clone()).collect(), is_selection }, labels))
    }

    /// The class of each of a test file's (row number, label) pairs.
    pub fn match_up<'a>(&self, labels: impl Iterator<Item = (usize, &'a str)>) -> Result<Vec<Option<usize>>> {
        let keys: Vec<String> = self.names.iter().map(|name| key(name)).collect();
        let mut known = HashMap::new();
        let class = |(number, label): (usize, &'a str)| {
            let class = *known.entry(label).or_insert_with(|| keys.iter().position(|known| *known == key(label)));
            if class.is_none() && !self.is_selection {
                bail!(
                    "row {number} has the class '{label}', which no training row has. Correct it, or keep only the known classes with --classes: {}.",
                    some_of(&self.names, 30)
                );
            }
            Ok(class)
        };
        labels.map(class).collect()
    }
}
