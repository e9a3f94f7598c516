//! Sheets to work on: a name line, what is given, and numbered questions with marks and room.

pub mod exercise;
pub mod feedback;
pub mod worksheet;

use super::Lesson;
use super::arrays::ends;
use super::document::{Block, Document, Layout, Section, Table};
use super::explain::kernel;
use super::explain::sweep::stated;
use super::expr::{Atom, Expr, math};
use super::figures::FigureId;
use super::numbers::coordinates;
use super::words::{Inline, say};
use crate::math::Kernel;
use crate::stages::Goal;

/// Points with more features than this are not written out.
const MOST_FEATURES: usize = 4;

#[derive(Debug, Clone)]
pub struct Question {
    /// A paragraph, and anything that follows it.
    pub blocks: Vec<Block>,
    pub marks: usize,
    /// In lines.
    pub room: usize,
}

impl Question {
    fn new(text: Inline, marks: usize, room: usize) -> Self {
        Self { blocks: vec![Block::Text(text)], marks, room }
    }

    /// Without its room.
    pub fn numbered(&self, number: usize) -> Vec<Block> {
        let (text, rest) = match &self.blocks[..] {
            [Block::Text(text), rest @ ..] => (text.clone(), rest),
            all => (Inline::EMPTY, all),
        };
        let marks = say!("sheet-marks", count = self.marks);
        [Block::Question { number, text, marks }].into_iter().chain(rest.iter().cloned()).collect()
    }
}

/// `student` fills in the name line. The grid goes beside the givens.
fn sheet(title: Inline, student: Option<&str>, givens: Vec<Block>, has_grid: bool, questions: &[Question]) -> Document {
    let mut section = Section::new(Inline::EMPTY);
    let total: usize = questions.iter().map(|question| question.marks).sum();
    let name = student.map_or(Expr(vec![Atom::Blank; 3]).into(), |name| Inline::from(name.to_string()));
    section.text(say!("sheet-name", name, blank = Expr(vec![Atom::Blank]), total));
    section.blocks.extend(if has_grid { vec![Block::Beside(givens, FigureId::Grid)] } else { givens });
    for (question, number) in questions.iter().zip(1..) {
        section.blocks.extend(question.numbered(number));
        section.add(Block::Room(question.room));
    }
    Document { layout: Layout::Sheet, ..Document::new(title, vec![section]) }
}

/// The training points that a sheet lists: all of a few, or else the first three and the last.
fn listed(lesson: Lesson) -> Vec<Option<usize>> {
    ends(lesson.n(), super::HAND_SIZED, (3, 1))
}

/// The machine, its settings, and the points as the kernel sees them.
fn problem(lesson: Lesson) -> Vec<Block> {
    let (k, params) = (&lesson.qp().k, &lesson.fit.rows.params);
    let settings = if lesson.qp().is_capped() { stated(params) } else { Expr::default() };
    let kernel = match k.kernel {
        Kernel::Precomputed => say!("sheet-given-k"),
        kernel => math!("K(x, z) = {}", kernel::formula(kernel, math!("x"), math!("z"))).into(),
    };
    let f = if lesson.goal() == Goal::Regress {
        math!("{},   cᵢ = αᵢ − αᵢ*", lesson.f_formula())
    } else {
        lesson.f_formula()
    };
    let has_points = k.kernel != Kernel::Precomputed && k.x.width() <= MOST_FEATURES;
    let head = [Some(math!("i").into()), has_points.then(|| math!("xᵢ").into()), lesson.y_name()];
    let mut table = Table::new(1, head.into_iter().flatten());
    for place in listed(lesson) {
        let Some(i) = place else {
            table.push_gap();
            continue;
        };
        let cells = [has_points.then(|| coordinates(k.point(i))), lesson.y_name().map(|_| lesson.y(i))];
        table.push(None, [(i + 1).into()].into_iter().chain(cells.into_iter().flatten().map(Expr::into_number)));
    }
    let text = say!("sheet-problem", svm = lesson.svm(), n = lesson.n(), settings, kernel, f);
    [Block::Text(text)].into_iter().chain((table.head.len() > 1).then_some(Block::Table(table))).collect()
}

/// How SMO's steps are to be taken.
fn rules_of_smo() -> Block {
    Block::Text(say!("sheet-smo-rules"))
}
