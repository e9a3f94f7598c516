//! A class's marks: a line for each student, and a few for the instructor.

use super::Homework;
use super::answers::Answers;
use crate::app::spreadsheet;
use crate::error::Result;
use crate::lesson::document::{Block, Document, Section, Table};
use crate::lesson::sheet::feedback;
use crate::lesson::words::{Inline, Words, say};
use crate::study::exercise::{self, Item, Verdict};
use rayon::prelude::*;
use serde_json::{Value, json};

const MOST_SLIPS: usize = 8;

struct Marked {
    student: String,
    /// `None` for a name that no problem was set for. Empty where nothing could be marked.
    verdicts: Option<Vec<Verdict>>,
    feedback: Inline,
    /// What the instructor should know about the entry itself.
    trouble: Option<Inline>,
}

pub struct Marks {
    items: &'static [(Item, usize)],
    lines: Vec<Marked>,
    missing_columns: Vec<Inline>,
}

impl Marks {
    /// `class` is not empty, and is all of one kind.
    pub fn new(class: &[Homework], answers: &Answers) -> Result<Self> {
        let one = |(homework, lines): (&Homework, &Vec<crate::data::cells::Line>)| {
            let repeated = (lines.len() > 1)
                .then(|| say!("feedback-repeated", lines = Inline::some_of(lines.iter().map(|line| line.number), 6)));
            let (verdicts, feedback, trouble) = match lines.last() {
                None => (Vec::new(), Some(say!("feedback-none")), None),
                Some(line) if line.is_broken => (Vec::new(), None, Some(say!("feedback-broken", line = line.number))),
                Some(line) => {
                    let trace = homework.trace()?;
                    let solved = homework.solved(&trace)?;
                    let verdicts =
                        exercise::mark(&homework.setup, solved.fit.machine, solved.answer, &answers.texts(line));
                    let feedback = feedback::for_a_student(solved, &homework.setup, &verdicts);
                    (verdicts, Some(feedback), repeated)
                }
            };
            let feedback = Inline::sentences([feedback, trouble.clone()]);
            Ok(Marked { student: homework.student.clone(), verdicts: Some(verdicts), feedback, trouble })
        };
        let mut lines: Vec<Marked> = class.par_iter().zip(&answers.by_student).map(one).collect::<Result<_>>()?;
        for (name, line) in &answers.strays {
            let feedback = if name.is_empty() {
                say!("feedback-nameless", line = line.number)
            } else {
                say!("feedback-unknown", line = line.number)
            };
            lines.push(Marked { student: name.clone(), verdicts: None, trouble: Some(feedback.clone()), feedback });
        }
        let items = class[0].setup.kind.items();
        let missing = items.iter().zip(&answers.columns).filter(|(_, column)| column.is_none());
        Ok(Self { items, lines, missing_columns: missing.map(|((item, _), _)| item.name().into()).collect() })
    }

    fn total(&self) -> usize {
        self.items.iter().map(|(_, marks)| marks).sum()
    }

    fn by_part(&self, line: &Marked) -> Option<Vec<usize>> {
        let verdicts = line.verdicts.as_ref()?;
        let earned = |(at, &(_, marks)): (usize, &(Item, usize))| {
            if verdicts.get(at).is_some_and(Verdict::earns_marks) { marks } else { 0 }
        };
        Some(self.items.iter().enumerate().map(earned).collect())
    }

    fn head(&self) -> Vec<String> {
        let parts = self.items.iter().map(|(item, _)| item.name());
        ["student", "mark", "out_of"].map(String::from).into_iter().chain(parts).chain(["feedback".into()]).collect()
    }

    fn cells(&self, line: &Marked, words: &Words) -> Vec<Value> {
        let mut cells = vec![json!(line.student)];
        cells.extend(
            self.by_part(line)
                .into_iter()
                .flat_map(|parts| [vec![parts.iter().sum(), self.total()], parts].concat())
                .map(Value::from),
        );
        cells.resize(self.items.len() + 3, Value::Null);
        cells.push(words.plain(&line.feedback).into());
        cells
    }

    pub fn csv(&self, words: &Words) -> Vec<u8> {
        let text = |cell: Value| {
            cell.as_str().map(String::from).or(cell.as_u64().map(|mark| mark.to_string())).unwrap_or_default()
        };
        spreadsheet::csv(
            [self.head()]
                .into_iter()
                .chain(self.lines.iter().map(|line| self.cells(line, words).into_iter().map(text).collect())),
        )
    }

    pub fn json(&self, words: &Words) -> Value {
        let students: Value = self
            .lines
            .iter()
            .map(|line| self.head().into_iter().zip(self.cells(line, words)).collect::<Value>())
            .collect();
        let slips: Value =
            self.slips().iter().map(|(slip, count)| json!({ "slip": words.plain(slip), "students": count })).collect();
        json!({ "schema": crate::app::json::SCHEMA, "students": students, "slips": slips })
    }

    /// The commonest first.
    fn slips(&self) -> Vec<(Inline, usize)> {
        let mut tally: Vec<(Inline, usize)> = Vec::new();
        let verdicts = self.lines.iter().flat_map(|line| self.items.iter().zip(line.verdicts.iter().flatten()));
        for slip in verdicts.filter_map(|((item, _), verdict)| feedback::heading(*item, verdict)) {
            match tally.iter_mut().find(|(known, _)| *known == slip) {
                Some((_, count)) => *count += 1,
                None => tally.push((slip, 1)),
            }
        }
        tally.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        tally
    }

    pub fn summary(&self, title: Inline) -> Document {
        let mut section = Section::new(say!("grade-title"));
        let marked =
            self.lines.iter().filter(|line| line.verdicts.as_ref().is_some_and(|verdicts| !verdicts.is_empty()));
        let marks: Vec<usize> = marked.filter_map(|line| Some(self.by_part(line)?.iter().sum())).collect();
        let mean = Inline::Number(format!("{:.1}", marks.iter().sum::<usize>() as f64 / marks.len() as f64));
        let all = self.lines.iter().filter(|line| line.verdicts.is_some()).count();
        section.finding(say!("grade-mean", count = marks.len(), all, mean, total = self.total()));
        if !self.missing_columns.is_empty() {
            section.finding(say!("grade-no-column", names = Inline::List(self.missing_columns.clone())));
        }
        let mut table = Table::new(1, [say!("head-slip"), say!("head-students")]);
        for (slip, count) in self.slips().into_iter().take(MOST_SLIPS) {
            table.push(None, [slip, count.into()]);
        }
        section.blocks.extend((!table.rows.is_empty()).then_some(Block::Table(table)));
        let entries = self.lines.iter().filter_map(|line| {
            let is_unread = line.verdicts.iter().flatten().any(Verdict::is_unread);
            let trouble = if is_unread { Some(line.feedback.clone()) } else { line.trouble.clone() };
            Some(say!("grade-entry", name = line.student.clone(), trouble = trouble?))
        });
        let entries: Vec<Inline> = entries.collect();
        if !entries.is_empty() {
            section.blocks.extend([Block::Text(say!("grade-look")), Block::List(entries)]);
        }
        Document::new(title, vec![section])
    }
}
