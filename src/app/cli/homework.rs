//! `svm-trace exercise` and `svm-trace grade`.

use super::args::{Exercise, Grade, TableFormat};
use super::{files, papers};
use crate::app::homework::marks::Marks;
use crate::app::homework::{self, Homework, answers, roster};
use crate::app::{input, spreadsheet};
use crate::data::{Source, counted};
use crate::error::{Result, bail, error};
use crate::lesson::render;
use crate::lesson::sheet::exercise::title;
use crate::lesson::words::printable;
use crate::study::exercise::{self, Kind};
use rayon::prelude::*;
use std::io::Write;
use std::path::{Path, PathBuf};

const WIDTH: usize = 80;

/// The walkthroughs in a folder's `problems`.
fn problem_files(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder.join("problems")).into_iter().flatten().flatten();
    let is_a_problem =
        |path: &PathBuf| path.extension().is_some_and(|end| end == "toml") && !stem(path).starts_with('.');
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(is_a_problem).collect();
    paths.sort();
    paths
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

fn columns(kind: Kind) -> Vec<String> {
    kind.items().iter().map(|(item, _)| item.name()).collect()
}

pub fn set(
    Exercise { kind, count, students, seed, output: folder, format, title: own_title, lang }: Exercise,
) -> Result<bool> {
    let names = match &students {
        Some(path) => roster::read(&input::open(path)?)?,
        None => roster::numbered(count.unwrap_or_default().into()),
    };
    let (words, stems) = (lang.words()?, roster::file_names(&names));
    let title = own_title.unwrap_or_else(|| words.plain(&title(kind)));
    let problems = exercise::set(kind, seed, &names)?;
    let file = |at: usize| {
        (
            folder.join("problems").join(format!("{}.toml", stems[at])),
            homework::walkthrough(&problems[at], &title, &names[at], at + 1).into_bytes(),
        )
    };
    let mut written: Vec<(PathBuf, Vec<u8>)> = (0..names.len()).map(file).collect();
    let open =
        |(path, text): &(PathBuf, Vec<u8>)| Homework::open(path, &|_| Ok(Source::new("a new problem", text.clone())));
    let class: Vec<Homework> = written.par_iter().map(open).collect::<Result<_>>()?;
    require_the_same_problems(&folder, &written, &class)?;

    written.extend(
        papers::all(&class, &stems, format, &words)?.into_iter().map(|(path, bytes)| (folder.join(path), bytes)),
    );
    let head = ["student".into()].into_iter().chain(columns(kind)).collect::<Vec<String>>();
    let blank_line = |name: &String| [vec![name.clone()], vec![String::new(); head.len() - 1]].concat();
    let (answers, blank) =
        (folder.join("answers.csv"), spreadsheet::csv([head.clone()].into_iter().chain(names.iter().map(blank_line))));
    // One that holds anything but our own empty lines may hold somebody's work.
    let is_ours = |old: Vec<u8>| {
        old.split(|&byte| byte == b'\n').all(|line| blank.split(|&byte| byte == b'\n').any(|own| own == line))
    };
    let keeps_answers = answers.exists() && !std::fs::read(&answers).is_ok_and(is_ours);
    written.extend((!keeps_answers).then_some((answers, blank)));
    files::check_many(&written, &Vec::from_iter(students))?;
    files::write_all(&written, true)?;

    let (end, place) = (format.extension(), printable(&folder.display().to_string()));
    let answers =
        if keeps_answers { "was there already, and is left as it is" } else { "to fill in, for svm-trace grade" };
    let report = format!(
        "Wrote {} in {place}:\n  sheets.{end} and keys.{end}, to print\n  sheets/, keys/ and problems/, with a file for each student\n  answers.csv {answers}\n",
        counted(names.len(), "problem")
    );
    files::print(&report, false).map(|()| true)
}

/// Sheets that were handed out must go on being marked against their own problems.
fn require_the_same_problems(folder: &Path, files: &[(PathBuf, Vec<u8>)], class: &[Homework]) -> Result<()> {
    let is_kept = |path: &PathBuf| {
        let (Some(at), Ok(old)) = (files.iter().position(|(own, _)| own == path), Homework::open(path, &input::open))
        else {
            return false;
        };
        let (new, data) =
            (&class[at], |homework: &Homework| (homework.job.data.x.clone(), homework.job.data.labels.clone()));
        old.setup == new.setup && data(&old) == data(new) && old.job.settings == new.job.settings
    };
    match problem_files(folder).into_par_iter().find_first(|path| !is_kept(path)) {
        Some(path) => {
            bail!("{} is another problem than the one that would be set now. Give -o a new folder.", path.display())
        }
        None => Ok(()),
    }
}

pub fn grade(Grade { folder, answers, table, lang }: Grade) -> Result<bool> {
    let paths = problem_files(&folder);
    if !(1..=roster::MOST_STUDENTS).contains(&paths.len()) {
        bail!(
            "{} holds {}. Name a folder that svm-trace exercise wrote.",
            folder.join("problems").display(),
            counted(paths.len(), "problem")
        );
    }
    let format = table.check(&[&paths[..], std::slice::from_ref(&answers)].concat())?;
    let mut class: Vec<Homework> =
        paths.par_iter().map(|path| Homework::open(path, &input::open)).collect::<Result<_>>()?;
    class.sort_by_key(|homework| homework.number);
    let (kind, words) = (class[0].setup.kind, lang.words()?);
    if let Some(other) = class.iter().find(|homework| homework.setup.kind != kind) {
        return Err(error!(
            "{} and {} are of different kinds. Keep a folder for each kind.",
            class[0].job.argument, other.job.argument
        ));
    }
    let students: Vec<[String; 2]> =
        class.iter().map(|each| [each.student.clone(), each.job.authored.name.clone()]).collect();
    let marks = Marks::new(&class, &answers::read(&input::open(&answers)?, &columns(kind), &students)?)?;
    let bytes = match format {
        TableFormat::Csv => marks.csv(&words),
        TableFormat::Json => format!("{}\n", marks.json(&words)).into(),
    };
    let summary = render::text::render(&marks.summary(class[0].job.authored.heading()), &words, WIDTH).concat();
    table.deliver(bytes, "the marks")?;
    if table.output.is_some() {
        files::print(&format!("\n{summary}"), true)?;
    } else {
        let _ = write!(anstream::stderr(), "{summary}");
    }
    Ok(true)
}
