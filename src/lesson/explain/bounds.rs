//! Stage 3 in words.

use crate::lesson::Lesson;
use crate::lesson::arrays::{corners, matrix_part, vector};
use crate::lesson::document::{Block, Section};
use crate::lesson::expr::math;
use crate::lesson::figures::FigureId;
use crate::lesson::numbers::short;
use crate::lesson::words::say;
use crate::stages::{Goal, Svm};

pub fn section(lesson: Lesson) -> Section {
    let (qp, m, full) = (lesson.qp(), lesson.qp().m(), lesson.detail.full);
    let mut section = Section::stage(3, "G, h".to_string());
    section.text(say!("bounds-intro"));
    let each = if lesson.goal() == Goal::Regress { math!("αᵢ, αᵢ*") } else { math!("αᵢ") };
    let limits = if qp.is_capped() { math!("0 ≤ {} ≤ {}", each, lesson.cap()) } else { math!("0 ≤ {}", each) };
    section.formula(math!("Gα ≤ h   {}   {}", say!("math-means"), limits));
    section.add(Block::Facts(vec![lesson.shape("G", qp.limits(), m), lesson.shape("h", qp.limits(), 1)]));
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
    if let Svm::CSvc { caps } = lesson.machine().svm
        && lesson.fit.rows.params.class_weight != crate::study::params::ClassWeight::Equal
    {
        let (negative, positive) = lesson.classes();
        section.text(say!("bounds-weighted", low = short(caps.0), negative, high = short(caps.1), positive));
    }
    section.add(Block::Figure(FigureId::Blocks));
    section
}
