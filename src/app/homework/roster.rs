//! A class list, and a file name for each name on it.

use crate::data::cells::{self, Cells, Line};
use crate::data::{Source, key};
use crate::error::{Result, bail};
use std::collections::{HashMap, HashSet};

pub const MOST_STUDENTS: usize = 2_000;
const LONGEST_NAME: usize = 100;
/// The best first.
const WHOLE_NAMES: [&str; 9] =
    ["student", "name", "student name", "full name", "students", "names", "姓名", "学生", "名字"];
const FIRST_NAMES: [&str; 3] = ["first name", "firstname", "given name"];
const LAST_NAMES: [&str; 4] = ["last name", "lastname", "surname", "family name"];
/// Canvas puts this below its header.
const NO_STUDENT: &str = "points possible";

/// The column that names the student, or those of the first and the last name.
pub fn name_columns(header: &[String]) -> Option<Vec<usize>> {
    let find = |names: &[&str]| {
        names.iter().find_map(|name| header.iter().position(|cell| key(&cell.replace('_', " ")) == *name))
    };
    // Beside a surname, "name" is the first name.
    let halves = || Some(vec![find(&FIRST_NAMES).or(find(&["name"]))?, find(&LAST_NAMES)?]);
    match find(&WHOLE_NAMES) {
        Some(whole) if Some(whole) != find(&["name"]) => Some(vec![whole]),
        whole => halves().or(whole.map(|whole| vec![whole])),
    }
}

pub fn name_in(line: &Line, columns: &[usize]) -> String {
    columns
        .iter()
        .filter_map(|&column| line.cells.get(column))
        .flat_map(|cell| cell.split_whitespace())
        .collect::<Vec<_>>()
        .join(" ")
}

/// One comma may be that of "Silva, Ana".
fn has_columns(line: &Line) -> bool {
    line.cells.len() > 1 || line.cells[0].contains([';', '\t']) || line.cells[0].matches(',').count() > 1
}

pub fn read(source: &Source) -> Result<Vec<String>> {
    let is_heading = |cell: &str| {
        [&WHOLE_NAMES[..], &FIRST_NAMES, &LAST_NAMES].concat().contains(&key(&cell.replace('_', " ")).as_str())
    };
    let (columns, lines) = match cells::read(source, &is_heading)? {
        Cells::Table(header, lines) => {
            (name_columns(&header).unwrap_or(Vec::from_iter(header.iter().position(|cell| is_heading(cell)))), lines)
        }
        Cells::Plain(lines) if !lines.is_empty() && lines.iter().all(has_columns) => {
            bail!("{}: it has several columns, and none is headed 'name'. Give that heading to the names.", source.name)
        }
        Cells::Plain(lines) => (vec![0], lines),
    };
    let (mut names, mut seen) = (Vec::new(), HashMap::new());
    for line in lines.iter().filter(|line| key(&name_in(line, &columns)) != NO_STUDENT) {
        let (name, place) = (name_in(line, &columns), format!("{}: line {}", source.name, line.number));
        if line.is_broken || name.is_empty() || name.chars().count() > LONGEST_NAME {
            bail!(
                "{place} does not hold one name of up to {LONGEST_NAME} characters. Put a name with a comma in quotation marks."
            );
        }
        if let Some(earlier) = seen.insert(key(&name), line.number) {
            bail!("{place} has '{name}', and so has line {earlier}. Tell the two apart, as with a student number.");
        }
        names.push(name);
    }
    if !(1..=MOST_STUDENTS).contains(&names.len()) {
        bail!("{}: it has {} names. Give from 1 to {MOST_STUDENTS}, one to a line.", source.name, names.len());
    }
    Ok(names)
}

/// Not 001, of which a spreadsheet would make 1.
pub fn numbered(count: usize) -> Vec<String> {
    (1..=count).map(|number| format!("student-{number:03}")).collect()
}

/// Different even where letter case is not, and with nothing that a shell or a file system acts on.
pub fn file_names(students: &[String]) -> Vec<String> {
    let mut taken = HashSet::new();
    let file_name = |name: &String| {
        let words: Vec<&str> =
            name.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect();
        let stem: String = if words.is_empty() { "student".into() } else { words.join("-").chars().take(50).collect() };
        let is_a_device =
            ["con", "prn", "aux", "nul", "com", "lpt"].contains(&key(&stem).trim_end_matches(char::is_numeric));
        let others = (2..).map(|number| format!("{stem}-{number}"));
        (!is_a_device)
            .then(|| stem.clone())
            .into_iter()
            .chain(others)
            .find(|stem| taken.insert(key(stem)))
            .expect("the numbers never end")
    };
    students.iter().map(file_name).collect()
}
