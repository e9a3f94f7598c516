//! Weka's ARFF: `@attribute` lines that declare the columns, then `@data` and the rows.

use super::categories::key;
use super::number::{is_missing, is_number};
use super::table::{self, Declared, Record, Table};
use super::{counted, shortened};
use crate::data::limits;
use crate::error::{Result, bail, error};

enum Kind {
    /// One of the listed values.
    Nominal(Vec<String>),
    Other(table::Kind),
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

#[derive(PartialEq)]
enum Token {
    Word(String),
    Open,
    Close,
}

/// Splits at commas, spaces and braces outside quotes, and stops at a comment.
fn tokens(line: &str) -> Vec<Token> {
    let (mut tokens, mut word, mut quote) = (Vec::new(), None::<String>, None);
    let mut characters = line.chars();
    while let Some(c) = characters.next() {
        match (quote, c) {
            (Some(_), '\\') => word.get_or_insert_default().extend(characters.next()),
            (Some(open), _) if open == c => quote = None,
            (None, '\'' | '"') if word.is_none() => (quote, word) = (Some(c), Some(String::new())),
            (None, '%') => break,
            (None, '{' | '}') => tokens.extend(word.take().map(Token::Word).into_iter().chain([if c == '{' {
                Token::Open
            } else {
                Token::Close
            }])),
            (None, _) if c == ',' || c.is_whitespace() => tokens.extend(word.take().map(Token::Word)),
            _ => word.get_or_insert_default().push(c),
        }
    }
    tokens.extend(word.map(Token::Word));
    tokens
}

/// `None` if there is a brace among them.
fn words(tokens: &[Token]) -> Option<Vec<String>> {
    tokens.iter().map(|token| if let Token::Word(word) = token { Some(word.clone()) } else { None }).collect()
}

fn attribute(declaration: &str) -> Option<(String, Kind)> {
    let kinds = [
        ("numeric", table::Kind::Numbers),
        ("real", table::Kind::Numbers),
        ("integer", table::Kind::Numbers),
        ("string", table::Kind::Text),
        ("date", table::Kind::Dates),
    ];
    match &tokens(declaration)[..] {
        [Token::Word(name), Token::Open, values @ .., Token::Close] => {
            Some((name.clone(), Kind::Nominal(words(values)?)))
        }
        [Token::Word(name), Token::Word(kind), ..] => {
            let (_, kind) = kinds.into_iter().find(|(known, _)| kind.to_lowercase().starts_with(known))?;
            Some((name.clone(), Kind::Other(kind)))
        }
        _ => None,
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
    let declared = kinds.iter().map(|kind| Declared {
        kind: Some(if let Kind::Other(kind) = *kind { kind } else { table::Kind::Categories }),
        role: None,
    });
    Ok(Table {
        width: names.len(),
        header: Some(names),
        records,
        declared: declared.collect(),
        separator: None,
        ragged: Vec::new(),
        notes: Vec::new(),
    })
}

fn row(text: &str, names: &[String], kinds: &[Kind]) -> Result<Vec<String>> {
    let all = tokens(text);
    let values = match &all[..] {
        [values @ .., Token::Open, Token::Word(weight), Token::Close] if !values.is_empty() => {
            if weight.parse() != Ok(1.0) {
                bail!(
                    "the row has the weight {{{}}}, and here every row counts the same. Remove the weights.",
                    shortened(weight, 20)
                );
            }
            values
        }
        values => values,
    };
    let stray = || error!("a brace is out of place. Put a value that holds one in quotes.");
    let mut cells = match values {
        [Token::Open, pairs @ .., Token::Close] => sparse_row(&words(pairs).ok_or_else(stray)?, kinds)?,
        values => words(values).ok_or_else(stray)?,
    };
    if cells.len() != kinds.len() {
        bail!(
            "{}, but {} are declared. Give one value for each, with ? for a missing one.",
            counted(cells.len(), "value"),
            counted(kinds.len(), "attribute")
        );
    }
    for ((cell, kind), name) in cells.iter_mut().zip(kinds).zip(names) {
        let Some(value) = as_declared(cell, kind) else {
            bail!(
                "'{}' is not a value that the attribute {name} allows. Correct it, or its @attribute line.",
                shortened(cell, 40)
            );
        };
        *cell = value;
    }
    Ok(cells)
}

/// A value in its declared spelling, or `?` for a missing one.
fn as_declared(cell: &str, kind: &Kind) -> Option<String> {
    match kind {
        Kind::Nominal(values) if values.iter().any(|value| value == cell) => Some(cell.into()),
        _ if is_missing(cell) => Some("?".into()),
        Kind::Nominal(values) => {
            let mut alike = values.iter().filter(|value| key(value) == key(cell));
            alike.next().filter(|_| alike.next().is_none()).cloned()
        }
        Kind::Other(kind) => (*kind != table::Kind::Numbers || is_number(cell)).then(|| cell.into()),
    }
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
