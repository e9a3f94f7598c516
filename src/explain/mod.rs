//! Every sentence that teaches, written once for all formats. There is a file for each stage.

mod bounds;
pub mod check;
mod checks;
pub mod data;
pub mod diagnoses;
mod intercept;
mod iterations;
pub mod kernel;
pub mod numbers;
mod objective;
pub mod one_number;
mod prediction;
pub mod query;
mod remedies;
mod scikit;
mod solve;
mod support;
pub mod sweep;

use crate::data::shortened;
use crate::document::{Block, Document, Section, literal};
use crate::job::Job;
use crate::machine::Machine;
use crate::solver::exact::is_readable;
use crate::stages::Answer;
use crate::stages::bounds::Bounds;
use crate::stages::intercept::candidate;
use crate::stages::kernel::KernelMatrix;
use crate::stages::objective::Objective;
use crate::stages::support::{State, slack};
use crate::trace::Trace;
use num_rational::BigRational;
use numbers::{beside_one, short, typeset};

/// Up to this many rows, tables list every one.
const HAND_SIZED: usize = 20;

#[derive(Debug, Clone, Copy, Default)]
pub struct Detail {
    /// Leave nothing out.
    pub full: bool,
    /// Show the solver's steps.
    pub iterations: bool,
    /// Tables can scroll, so they may list every row of a modest problem.
    pub scrolls: bool,
}

/// One run, seen through the machine that is traced in full.
#[derive(Clone, Copy)]
pub struct Lesson<'a> {
    pub job: &'a Job,
    pub trace: &'a Trace<'a>,
    pub machine: &'a Machine,
    pub detail: Detail,
}

/// The whole trace: the data, the stages that were reached, and what follows from them.
pub fn walk_through(lesson: Lesson) -> Document {
    let notes = &lesson.job.notes;
    let mut sections = vec![data::section(lesson)];
    let mut add = |mut section: Section, note: &str| {
        section.blocks.extend(paragraphs(note).map(Block::Finding));
        sections.push(section);
    };
    add(kernel::section(lesson), &notes.kernel);
    add(objective::section(lesson), &notes.objective);
    add(bounds::section(lesson), &notes.bounds);
    add(solve::section(lesson), &notes.solve);
    if let Some(solved) = lesson.solved() {
        add(support::section(solved), &notes.support);
        add(intercept::section(solved), &notes.intercept);
        add(prediction::section(solved), &notes.prediction);
        add(checks::section(solved), "");
        add(scikit::section(solved), "");
    }
    Document { title: lesson.title(), sections }
}

/// A walkthrough author's note, split at its empty lines.
fn paragraphs(note: &str) -> impl Iterator<Item = String> {
    note.split("\n\n")
        .map(|text| literal(&text.split_whitespace().collect::<Vec<_>>().join(" ")))
        .filter(|text| !text.is_empty())
}

impl<'a> Lesson<'a> {
    pub fn new(job: &'a Job, trace: &'a Trace<'a>, detail: Detail) -> Self {
        Self { job, trace, machine: trace.machine(), detail }
    }

    pub fn solved(self) -> Option<Solved<'a>> {
        self.machine.answer().map(|answer| Solved { lesson: self, answer })
    }

    pub fn title(&self) -> String {
        literal(&self.job.heading())
    }

    fn n(&self) -> usize {
        self.machine.y.len()
    }

    fn k(&self) -> KernelMatrix<'a> {
        self.trace.kernel_matrix(self.machine)
    }

    fn objective(&self) -> Objective<'a> {
        Objective { k: self.k(), y: &self.machine.y }
    }

    fn bounds(&self) -> Bounds<'a> {
        Bounds { caps: &self.machine.caps }
    }

    /// The file's number for the training row at position `i`.
    fn row(&self, i: usize) -> usize {
        self.trace.row_number(self.machine, i)
    }

    /// "point 3", with its row in the file where that differs.
    fn point(&self, i: usize) -> String {
        if self.row(i) == i + 1 { format!("point {}", i + 1) } else { format!("point {} (row {})", i + 1, self.row(i)) }
    }

    fn class(&self, class: usize) -> String {
        literal(&shortened(&self.trace.data.classes[class], 24))
    }

    fn feature(&self, feature: usize) -> String {
        literal(&shortened(&self.trace.data.features[feature], 24))
    }

    /// One of our names, after any second name that the walkthrough gives it.
    fn name(&self, name: &str) -> String {
        self.job.names.get(name).map_or(name.into(), |other| format!("{other} = {name}"))
    }

    fn shape(&self, name: &str, rows: usize, columns: usize) -> String {
        format!("{}: ({rows}, {columns})", self.name(name))
    }

    /// Whether a table of `count` rows lists them all.
    fn lists_all(&self, count: usize) -> bool {
        self.detail.full || count <= if self.detail.scrolls { 300 } else { HAND_SIZED }
    }

    /// The first two cells of a table row about the training row at position `i`.
    fn stub(&self, i: usize) -> [String; 2] {
        [(i + 1).to_string(), self.row(i).to_string()]
    }
}

/// A lesson whose machine has an answer. Its numbers come as fractions where those are known.
#[derive(Clone, Copy)]
pub struct Solved<'a> {
    lesson: Lesson<'a>,
    pub answer: &'a Answer,
}

impl<'a> std::ops::Deref for Solved<'a> {
    type Target = Lesson<'a>;

    fn deref(&self) -> &Lesson<'a> {
        &self.lesson
    }
}

fn whole(y: f64) -> BigRational {
    BigRational::from_integer((y as i32).into())
}

impl Solved<'_> {
    fn either(&self, exact: impl Fn(&crate::Exact) -> BigRational, decimal: String) -> String {
        self.answer.optimum.exact.as_ref().map(exact).filter(is_readable).map_or(decimal, typeset)
    }

    pub fn alpha(&self, i: usize) -> String {
        self.either(|exact| exact.alpha[i].clone(), short(self.answer.optimum.alpha[i]))
    }

    pub fn b(&self) -> String {
        let b = self.answer.intercept.value;
        self.either(|exact| exact.intercept.clone(), if b.abs() < 1e-12 { "0".into() } else { short(b) })
    }

    fn w(&self) -> Option<Vec<String>> {
        let w = self.answer.optimum.w.as_ref()?;
        let exact = self.answer.optimum.exact.as_ref().and_then(|exact| exact.w.as_ref());
        Some(exact.map_or_else(|| w.iter().map(|&value| short(value)).collect(), |w| w.iter().map(typeset).collect()))
    }

    /// f(xᵢ) without the intercept.
    fn output(&self, i: usize) -> String {
        self.either(|exact| exact.outputs[i].clone(), beside_one(self.answer.optimum.outputs[i]))
    }

    fn candidate(&self, i: usize) -> String {
        let y = self.machine.y[i];
        self.either(|exact| whole(y) - &exact.outputs[i], beside_one(candidate(y, self.answer.optimum.outputs[i])))
    }

    fn exact_margin(&self, exact: &crate::Exact, i: usize) -> BigRational {
        whole(self.machine.y[i]) * (&exact.outputs[i] + &exact.intercept)
    }

    fn margin(&self, i: usize) -> String {
        self.either(|exact| self.exact_margin(exact, i), beside_one(self.machine.margin(self.answer, i)))
    }

    fn slack(&self, i: usize) -> String {
        let exact = |exact: &crate::Exact| (whole(1.0) - self.exact_margin(exact, i)).max(whole(0.0));
        self.either(exact, beside_one(slack(self.machine.margin(self.answer, i))))
    }

    fn in_state(&self, state: State) -> Vec<usize> {
        (0..self.n()).filter(|&i| self.answer.states[i] == state).collect()
    }
}

pub fn state_name(state: State) -> &'static str {
    match state {
        State::Zero => "zero",
        State::Free => "free",
        State::AtC => "at C",
    }
}

/// What a state says about α, and what it then demands of y·f(x).
fn state_rule(state: State, is_hard: bool) -> (&'static str, &'static str) {
    match state {
        State::Zero => ("α = 0", "y·f(x) ≥ 1"),
        State::Free if is_hard => ("α > 0", "y·f(x) = 1"),
        State::Free => ("0 < α < C", "y·f(x) = 1"),
        State::AtC => ("α = C", "y·f(x) ≤ 1"),
    }
}
