//! The derivation: from the widest margin to the answer, as on paper. There is a file for each step.

mod by_hand;
mod distance;
mod dual;
mod kkt;
pub mod primal;

use super::Lesson;
use super::arrays::ends;
use super::document::{Document, Section};
use super::explain::{data, framed};
use super::words::say;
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
    framed(lesson, [data::section(lesson)].into_iter().chain(steps).collect(), false)
}

/// The training points to write a line for. `None` stands for those left out.
fn listed(lesson: Lesson) -> Vec<Option<usize>> {
    ends(lesson.n(), if lesson.lists_all(lesson.n()) { lesson.n() } else { 0 }, (3, 1))
}
