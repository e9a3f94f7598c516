//! Weka's ARFF: `@attribute` lines that declare the columns, then `@data` and the rows.

use super::number::{Decimal, is_missing, is_number};
use super::table::{Record, Table};
use super::{counted, key, shortened};
use crate::error::{Result, bail, error};
use crate::limits;

enum Kind {
    Number,
    /// One of the listed values.
    Nominal(Vec<String>),
    Text,
}

fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('%'))
}

fn after_keyword<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    line.split_at_checked(keyword.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(keyword))
        .map(|(_, rest)| rest.trim())
}

pub fn is_arff(text: &str) -> bool {
    lines(text)
        .take(10)
        .any(|(_, line)| after_keyword(line, "@relation").or(after_keyword(line, "@attribute")).is_some())
}

/// Splits at commas and spaces outside quotes, and stops at a comment.
fn words(line: &str) -> Vec<String> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    let mut characters = line.chars();
    while let Some(c) = characters.next() {
        match (quote, c) {
            (Some(_), '\\') => word.get_or_insert_default().extend(characters.next()),
            (Some(open), _) if open == c => quote = None,
            (None, '\'' | '"') if word.is_none() => (quote, word) = (Some(c), Some(String::new())),
            (None, '%') => break,
            (None, _) if c == ',' || c.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    words
}

fn attribute(declaration: &str) -> Option<(String, Kind)> {
    let quoted_name = declaration.strip_prefix(['\'', '"']).and_then(|rest| rest.find(['\'', '"'])).unwrap_or(0);
    if let Some(open) = declaration[quoted_name..].find('{').map(|at| at + quoted_name) {
        let values = words(declaration[open + 1..].rsplit_once('}')?.0);
        return Some((words(&declaration[..open]).pop()?, Kind::Nominal(values)));
    }
    let mut words = words(declaration).into_iter();
    let (name, kind) = (words.next()?, words.next()?.to_lowercase());
    if ["numeric", "real", "integer"].iter().any(|known| kind.starts_with(known)) {
        Some((name, Kind::Number))
    } else {
        ["string", "date"].contains(&kind.as_str()).then_some((name, Kind::Text))
    }
}

pub fn read(text: &str) -> Result<Table> {
    let mut lines = lines(text);
    let (mut names, mut kinds) = (Vec::new(), Vec::new());
    for (number, line) in lines.by_ref().take_while(|(_, line)| after_keyword(line, "@data").is_none()) {
        if let Some(declaration) = after_keyword(line, "@attribute") {
            let unknown = || {
                error!(
                    "line {number}: cannot read this attribute. Write @attribute NAME and then numeric, string or {{a, b}}."
                )
            };
            let (name, kind) = attribute(declaration).ok_or_else(unknown)?;
            names.push(name);
            kinds.push(kind);
        }
    }
    let lines: Vec<(usize, &str)> = lines.collect();
    if lines.is_empty() || names.is_empty() {
        bail!("an ARFF file needs @attribute lines, then @data, then the rows. Add what is missing.");
    }
    limits::check_size(lines.len(), names.len())?;
    let record = |&(line, text): &(usize, &str)| {
        Ok(Record {
            line,
            cells: row(text, &names, &kinds).map_err(|error| error.within(format!("line {line}")))?.into(),
        })
    };
    let records = lines.iter().map(record).collect::<Result<_>>()?;
    let declared_text = (0..kinds.len()).filter(|&k| !matches!(kinds[k], Kind::Number)).collect();
    Ok(Table {
        width: names.len(),
        header: Some(names),
        records,
        declared_text,
        usual_decimal: Some(Decimal::Point),
        notes: Vec::new(),
    })
}

fn row(text: &str, names: &[String], kinds: &[Kind]) -> Result<Vec<String>> {
    let cells = match text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
        Some(pairs) => sparse_row(&words(pairs), kinds)?,
        None => words(text),
    };
    if cells.len() != kinds.len() {
        bail!(
            "{}, but {} are declared. Give one value for each, with ? for a missing one.",
            counted(cells.len(), "value"),
            counted(kinds.len(), "attribute")
        );
    }
    for ((cell, kind), name) in cells.iter().zip(kinds).zip(names).filter(|((cell, _), _)| !is_missing(cell)) {
        let is_allowed = match kind {
            Kind::Number => is_number(cell),
            Kind::Nominal(values) => values.contains(cell) || values.iter().any(|value| key(value) == key(cell)),
            Kind::Text => true,
        };
        if !is_allowed {
            bail!(
                "'{}' is not a value that the attribute {name} allows. Correct it, or its @attribute line.",
                shortened(cell, 40)
            );
        }
    }
    Ok(cells)
}

/// `{1 5, 3 yes}` lists cells by position from 0. The others are 0, or their attribute's first value.
fn sparse_row(words: &[String], kinds: &[Kind]) -> Result<Vec<String>> {
    let unlisted = |kind: &Kind| {
        if let Kind::Nominal(values) = kind { values.first().cloned().unwrap_or_default() } else { "0".into() }
    };
    let mut cells: Vec<String> = kinds.iter().map(unlisted).collect();
    for pair in words.chunks(2) {
        let cell = pair[0].parse::<usize>().ok().and_then(|position| cells.get_mut(position));
        let (Some(cell), Some(value)) = (cell, pair.get(1)) else {
            bail!(
                "'{}' is not a position from 0 to {} and a value. Correct it.",
                shortened(&pair.join(" "), 40),
                kinds.len() - 1
            );
        };
        cell.clone_from(value);
    }
    Ok(cells)
}
