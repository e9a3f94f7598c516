//! The different values of a text column or a label, and which spellings mean the same one.

use super::number::either;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};
use unicode_normalization::UnicodeNormalization;

/// Names that begin with one of these mean the class +1, or the class −1, whatever their place in the alphabet.
const POSITIVE: [char; 4] = ['+', '正', '阳', '陽'];
const NEGATIVE: [char; 5] = ['-', '负', '負', '阴', '陰'];

/// How alike two spellings must be to count as one value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Spelling {
    /// The file declares its values.
    Exact,
    /// Spacing, a final full stop, Unicode form and the way a number is written make no difference.
    Cased,
    /// Nor does letter case.
    Loose,
}

impl Spelling {
    /// `Loose`, unless these spellings show that case carries meaning, as in AA, Aa and aa.
    pub fn of<'a>(spellings: impl IntoIterator<Item = &'a str>) -> Self {
        let mut casings: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for text in spellings {
            let (known, cased) = (casings.entry(key(text)).or_default(), Spelling::Cased.key(text));
            if !known.contains(&cased) {
                known.push(cased);
            }
        }
        let clashes = || casings.iter().filter(|(_, casings)| casings.len() > 1);
        let is_code = |(word, spellings): (&String, &Vec<String>)| {
            let letters: Vec<char> = word.chars().collect();
            let is_genotype = letters.chunks(2).all(|pair| pair.len() == 2 && pair[0] == pair[1]);
            let is_all_there_is = letters.len() <= 2 && casings.len() == 1;
            is_genotype
                || is_all_there_is
                || (letters.len() <= 4 && !spellings.iter().all(|text| is_plainly_cased(text)))
        };
        let is_an_alphabet = clashes().filter(|(word, _)| word.chars().count() == 1).count() > 2;
        if is_an_alphabet || clashes().any(is_code) { Spelling::Cased } else { Spelling::Loose }
    }

    /// What two spellings share if they are one value.
    pub fn key(self, text: &str) -> String {
        if self == Spelling::Exact {
            return text.into();
        }
        if let Some(value) = numeric(text) {
            return (value + 0.0).to_string();
        }
        let plain = text.nfkc().collect::<String>().replace('−', "-");
        let words = plain.split_whitespace().collect::<Vec<_>>().join(" ");
        let words = words.strip_suffix('.').filter(|rest| !rest.is_empty()).unwrap_or(&words);
        if self == Spelling::Loose { words.to_lowercase() } else { words.into() }
    }
}

/// As in yes, Yes and YES.
fn is_plainly_cased(word: &str) -> bool {
    !word.chars().skip(1).any(char::is_uppercase) || !word.chars().any(char::is_lowercase)
}

/// For matching a name that a user typed.
pub fn key(text: &str) -> String {
    Spelling::Loose.key(text)
}

pub fn numeric(text: &str) -> Option<f64> {
    either(text.trim()).unwrap_or_else(|(point, _)| Some(point)).filter(|value| value.abs() < 1e15)
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(from = "Stored")]
pub struct Categories {
    /// In order, each under its most common spelling.
    pub names: Vec<String>,
    spelling: Spelling,
    #[serde(skip)]
    places: HashMap<String, usize>,
}

#[derive(Deserialize)]
struct Stored {
    names: Vec<String>,
    spelling: Spelling,
}

impl From<Stored> for Categories {
    fn from(stored: Stored) -> Self {
        Self::named(stored.names, stored.spelling)
    }
}

/// The categories of some texts.
pub struct Sorted {
    pub categories: Categories,
    /// Each text's place among them.
    pub places: Vec<usize>,
    /// The spellings of each category that has several.
    pub merged: Vec<Vec<String>>,
}

impl Categories {
    pub fn named(names: Vec<String>, spelling: Spelling) -> Self {
        let places = names.iter().map(|name| spelling.key(name)).zip(0..).collect();
        Self { names, spelling, places }
    }

    /// `None` if there are more than `most`.
    pub fn sort<'a>(texts: impl Iterator<Item = &'a str>, spelling: Spelling, most: usize) -> Option<Sorted> {
        let mut ids: HashMap<&str, usize> = HashMap::new();
        let mut counted: Vec<(&str, usize)> = Vec::new();
        let mut by_key: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        let mut text_ids = Vec::new();
        for text in texts {
            let id = *ids.entry(text).or_insert_with(|| {
                by_key.entry(spelling.key(text)).or_default().push(counted.len());
                counted.push((text, 0));
                counted.len() - 1
            });
            if by_key.len() > most {
                return None;
            }
            counted[id].1 += 1;
            text_ids.push(id);
        }
        let name = |(key, ids): (&String, &Vec<usize>)| match numeric(key) {
            Some(_) => key.clone(),
            None => {
                ids.iter().rev().map(|&id| counted[id]).max_by_key(|spelled| spelled.1).unwrap_or_default().0.into()
            }
        };
        let categories = Self::named(in_order(by_key.iter().map(name).collect()), spelling);
        let places: Vec<usize> = counted.iter().map(|(text, _)| categories.place(text).unwrap_or(0)).collect();
        let spellings = |ids: &Vec<usize>| ids.iter().map(|&id| counted[id].0.to_string()).collect();
        let merged = by_key.values().filter(|ids| ids.len() > 1).map(spellings).collect();
        Some(Sorted { categories, places: text_ids.into_iter().map(|id| places[id]).collect(), merged })
    }

    pub fn place(&self, text: &str) -> Option<usize> {
        self.places.get(&self.spelling.key(text)).copied()
    }

    /// The same, but any spelling will do where it fits only one.
    pub fn place_of_typed(&self, name: &str) -> Option<usize> {
        let mut alike = (0..self.names.len()).filter(|&k| key(&self.names[k]) == key(name));
        self.place(name).or(alike.next().filter(|_| alike.next().is_none()))
    }

    pub fn only(&self, places: &[usize]) -> Self {
        Self::named(places.iter().map(|&k| self.names[k].clone()).collect(), self.spelling)
    }
}

/// As numbers if all are numbers. Otherwise by the alphabet, except that a negative comes before its positive.
fn in_order(mut names: Vec<String>) -> Vec<String> {
    if names.iter().all(|name| numeric(name).is_some()) {
        names.sort_by(|a, b| numeric(a).unwrap_or(0.0).total_cmp(&numeric(b).unwrap_or(0.0)));
        return names;
    }
    names.sort_by_cached_key(|name| key(name));
    let starting_with = |marks: &[char]| names.iter().position(|name| key(name).starts_with(marks));
    if let (Some(positive), Some(negative)) = (starting_with(&POSITIVE), starting_with(&NEGATIVE))
        && positive < negative
    {
        names.swap(positive, negative);
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(texts: &str) -> Vec<String> {
        Categories::sort(texts.split(','), Spelling::of(texts.split(',')), 100).unwrap().categories.names
    }

    #[test]
    fn case_tells_values_apart_only_where_it_carries_meaning() {
        assert_eq!(names("Yes,yes ,YES,Yes,no,No,no"), ["no", "Yes"]);
        assert_eq!(names("M,m,M,F"), ["F", "M"]);
        assert_eq!(names("aa,Aa,AA,Bb"), ["AA", "Aa", "aa", "Bb"]);
        assert_eq!(names("hid,hId,hed"), ["hed", "hId", "hid"]);
        assert_eq!(names("A,a"), ["A", "a"]);
        assert_eq!(names("a,b,c,A,B,C").len(), 6);
    }

    #[test]
    fn a_positive_class_comes_last() {
        for pair in
            [["负", "正"], ["负例", "正例"], ["阴性", "阳性"], ["-", "+"], ["Negative", "positive"], ["-1", "1"]]
        {
            assert_eq!(names(&format!("{},{}", pair[1], pair[0])), pair);
        }
    }
}
