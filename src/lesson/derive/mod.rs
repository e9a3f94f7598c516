//! The derivation: from the widest margin to the answer, as on paper. There is a file for each step.

mod by_hand;
mod distance;
mod dual;
mod kkt;
pub mod primal;

use super::arrays::ends;
use super::document::{Block, Document, Section};
use super::explain::{data, framed, kernel};
use super::words::say;
use super::{Lesson, Solved};
use crate::stages::Svm;

pub fn document(lesson: Lesson) -> Document {
    let (is_c_svc, solved) = (matches!(lesson.machine().svm, Svm::CSvc { .. }), lesson.solved());
    let steps = [
        is_c_svc.then(|| distance::section(lesson)),
        Some(primal::section(lesson)),
        Some(dual::section(lesson)),
        solved.filter(|_| is_c_svc).map(by_hand::section),
        solved.map(kkt::section),
    ];
    let numbered = |(section, number): (Section, usize)| Section {
        stage: Some(number),
        title: say!("derive-step", number, title = section.title),
        ..section
    };
    let steps = steps.into_iter().flatten().zip(1..).map(numbered);
    framed(
        lesson,
        [data::section(lesson)].into_iter().chain(steps).chain(super::explain::questions(lesson)).collect(),
        false,
    )
}

/// Only the steps that solve a problem of C-SVC, with the K that they start from.
pub fn solution(solved: Solved) -> Vec<Section> {
    let mut multipliers = by_hand::section(solved);
    multipliers.blocks.splice(0..0, [Block::Formula(vec![kernel::definition(*solved)]), kernel::matrix(*solved)]);
    vec![multipliers, kkt::model(solved)]
}

/// The training points to write a line for. `None` stands for those left out.
fn listed(lesson: Lesson) -> Vec<Option<usize>> {
    ends(lesson.n(), if lesson.lists_all(lesson.n()) { lesson.n() } else { 0 }, (3, 1))
}
