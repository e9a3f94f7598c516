//! What the stages are for: the primal problem in a few lines.

use crate::lesson::Lesson;
use crate::lesson::derive::primal;
use crate::lesson::document::Section;
use crate::lesson::expr::{Expr, math};
use crate::lesson::words::{Inline, say};
use crate::math::Kernel;
use crate::stages::Goal;

pub fn section(lesson: Lesson) -> Section {
    let mut section = Section::new(say!("problem-title"));
    let has_map = lesson.qp().k.kernel != Kernel::Linear;
    section.text(say!("problem-aim", svm = lesson.svm(), x = lesson.mapped(math!("x"))));
    section.add(primal::statement(lesson));
    section.text(Inline::sentences([
        has_map.then(|| say!("problem-map")),
        Some(say!("problem-dual", goal = lesson.goal())),
    ]));
    let differences = (lesson.goal() == Goal::Regress).then(|| math!("cᵢ = αᵢ − αᵢ*"));
    let f = math!("f(x) = {}", lesson.f_formula());
    section.formula(Expr::joined([f].into_iter().chain(differences), &math!(",   ")));
    section
}
