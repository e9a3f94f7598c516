//! The answers that came back, as a spreadsheet or a form exports them.

use super::roster;
use crate::data::cells::{self, Cells, Line};
use crate::data::{Source, key};
use crate::error::{Result, bail};
use std::collections::HashMap;

pub struct Answers {
    /// For each part, where the file has a column for it.
    pub columns: Vec<Option<usize>>,
    /// For each student, the lines with anything on them, in order.
    pub by_student: Vec<Vec<Line>>,
    /// Those that belong to nobody, each with the name that it has.
    pub strays: Vec<(String, Line)>,
}

/// How surely a heading names a part: as all of it, in brackets as on the sheet, or as one of its words.
fn likeness(heading: &str, part: &str) -> u8 {
    let spelled = [("α", "alpha"), ("η", "eta"), ("alphas", "alpha"), ("intercept", "b"), ("_", "")];
    let (heading, part) = (spelled.iter().fold(key(heading), |text, (from, to)| text.replace(from, to)), key(part));
    let words: Vec<&str> = heading.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.concat() == part {
        4
    } else if heading.contains(&format!("({part})")) {
        3
    } else if words.iter().find(|word| !word.trim_start_matches('q').chars().all(char::is_numeric))
        == Some(&part.as_str())
    {
        2
    } else {
        u8::from(words.contains(&part.as_str()))
    }
}

/// Each heading goes to the part that it names best.
fn columns(header: &[String], parts: &[String]) -> std::result::Result<Vec<Option<usize>>, String> {
    let mut columns = vec![None; parts.len()];
    for level in (1..=4).rev() {
        for at in 0..parts.len() {
            let is_open = |column: &usize| columns[at].is_none() && !columns.contains(&Some(*column));
            let found: Vec<usize> =
                (0..header.len()).filter(is_open).filter(|&k| likeness(&header[k], &parts[at]) == level).collect();
            if let [first, second, ..] = found[..] {
                return Err(format!(
                    "the columns '{}' and '{}' could both be {}",
                    header[first], header[second], parts[at]
                ));
            }
            columns[at] = columns[at].or(found.first().copied());
        }
    }
    Ok(columns)
}

/// A name in any letter case, and without the apostrophe that kept it from being a formula.
fn name_key(name: &str) -> String {
    key(name.trim_start_matches('\''))
}

/// `students` has each one's name, and the name of their file.
pub fn read(source: &Source, parts: &[String], students: &[[String; 2]]) -> Result<Answers> {
    let is_heading = |cell: &str| parts.iter().any(|part| likeness(cell, part) > 0);
    let head = format!("student,{}", parts.join(","));
    let Cells::Table(header, lines) = cells::read(source, &is_heading)? else {
        bail!("{}: no line names the columns. Start it with {head}.", source.name)
    };
    let columns = columns(&header, parts)
        .map_err(|doubt| crate::error::error!("{}: {doubt}. Rename one; the names are {head}.", source.name))?;
    // A name wins over another student's file name.
    let known: HashMap<String, usize> =
        [1, 0].iter().flat_map(|&k| students.iter().map(move |names| name_key(&names[k])).zip(0..)).collect();
    let others = (0..header.len()).filter(|column| !columns.contains(&Some(*column))).map(|column| vec![column]);
    let matches = |own: &Vec<usize>| {
        lines.iter().filter(|line| known.contains_key(&name_key(&roster::name_in(line, own)))).count()
    };
    let Some(naming) = roster::name_columns(&header).into_iter().chain(others).rev().max_by_key(matches) else {
        bail!("{}: no column names the students. Start it with {head}.", source.name)
    };
    let mut answers = Answers { by_student: vec![Vec::new(); students.len()], strays: Vec::new(), columns };
    for line in lines.into_iter().filter(|line| line.cells != header) {
        let (name, is_filled) =
            (roster::name_in(&line, &naming), answers.texts(&line).iter().any(|text| !text.is_empty()));
        match known.get(&name_key(&name)) {
            _ if !is_filled && !line.is_broken => {}
            Some(&student) => answers.by_student[student].push(line),
            None => answers.strays.push((name, line)),
        }
    }
    Ok(answers)
}

impl Answers {
    /// For each part.
    pub fn texts<'a>(&self, line: &'a Line) -> Vec<&'a str> {
        let cell = |column: &Option<usize>| line.cells.get((*column)?);
        self.columns.iter().map(|column| cell(column).map_or("", |text| text.trim_start_matches('\''))).collect()
    }
}
