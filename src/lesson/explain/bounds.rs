//! Stage 3 in words.

use crate::lesson::Lesson;
use crate::lesson::arrays::{corners, matrix_part, vector};
use crate::lesson::document::{Block, Fact, Section};
use crate::lesson::expr::{Expr, math};
use crate::lesson::figures::FigureId;
use crate::lesson::numbers::short;
use crate::lesson::words::{Inline, say};
use crate::stages::{Goal, Svm};
use crate::study::params::ClassWeight;

pub fn section(lesson: Lesson) -> Section {
    let (qp, m, full) = (lesson.qp(), lesson.qp().m(), lesson.detail.full);
    let mut section = Section::stage(3, "G, h".to_string());
    section.text(say!("bounds-intro"));
    section.formula(math!("Gα ≤ h   {}   {}", say!("math-means"), limits(lesson, lesson.cap())));
    section.add(Block::Facts(shapes(lesson)));
    let across = corners(m, full);
    let lower_half = across.iter().map(|place| place.map(|j| m + j)).filter(|_| qp.is_capped());
    let down: Vec<Option<usize>> = across.iter().copied().chain(lower_half).collect();
    section.add(matrix_part(math!("G"), &down, &across, |row, column| qp.g(row, column)));
    section.add(vector(&lesson.name("h"), &(0..qp.limits()).map(|row| qp.h(row)).collect::<Vec<_>>(), full));
    section.finding(if qp.is_capped() {
        say!("bounds-rows", row = m + 1, cap = short(qp.h(m)))
    } else {
        say!("bounds-row")
    });
    section.text(say!("bounds-why", svm = lesson.svm()));
    section.blocks.extend(weights(lesson).map(Block::Text));
    section.add(Block::Figure(FigureId::Blocks));
    section
}

pub fn limits(lesson: Lesson, cap: Expr) -> Expr {
    let each = if lesson.goal() == Goal::Regress { math!("αᵢ, αᵢ*") } else { math!("αᵢ") };
    if lesson.qp().is_capped() { math!("0 ≤ {} ≤ {}", each, cap) } else { math!("0 ≤ {}", each) }
}

pub fn shapes(lesson: Lesson) -> Vec<Fact> {
    vec![lesson.shape("G", lesson.qp().limits(), lesson.qp().m()), lesson.shape("h", lesson.qp().limits(), 1)]
}

/// Each class's own C, where the classes are weighted.
pub fn weights(lesson: Lesson) -> Option<Inline> {
    let Svm::CSvc { caps } = lesson.machine().svm else { return None };
    let (negative, positive) = lesson.classes();
    let is_weighted = lesson.fit.rows.params.class_weight != ClassWeight::Equal;
    is_weighted.then(|| say!("bounds-weighted", low = short(caps.0), negative, high = short(caps.1), positive))
}
