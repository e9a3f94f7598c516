//! The distance to a hyperplane, and why the margin's width is 2/‖w‖.

use crate::lesson::document::{Block, Section, Table, Worked};
use crate::lesson::explain::kernel;
use crate::lesson::expr::{Expr, math};
use crate::lesson::figures::FigureId;
use crate::lesson::numbers::to_figures;
use crate::lesson::words::say;
use crate::lesson::{Lesson, Solved};
use crate::math::{Kernel, Real};

pub fn section(lesson: Lesson) -> Section {
    let mut section = Section::new(say!("distance-title"));
    section.text(say!("distance-hyperplane"));
    section.text(say!("distance-walk"));
    section.formula(math!("f(x − d w / ‖w‖) = f(x) − d ‖w‖ = 0,   {}   d = f(x) / ‖w‖", say!("math-so")));
    section.text(say!("distance-margins"));
    section.text(say!("distance-scale"));
    section.formula(math!("{} = 2 / ‖w‖", say!("math-margin-width")));
    if lesson.qp().k.kernel != Kernel::Linear {
        section.text(say!("distance-kernel"));
        section.formula(math!("K(x, z) = {}", kernel::formula(lesson.qp().k.kernel, math!("x"), math!("z"))));
        kernel::add_feature_map(&mut section, lesson);
        section.add(Block::Figure(FigureId::Lift));
    }
    match lesson.solved() {
        Some(solved) if solved.answer.optimum.certificate.is_flat => section.finding(say!("distance-flat")),
        Some(solved) => in_numbers(&mut section, solved),
        None => {}
    }
    section
}

fn in_numbers(section: &mut Section, solved: Solved) {
    let (length, square) = (solved.length_of_w(), solved.beside(solved.square(), solved.square().value));
    let distance = |place: f64| match solved.tolerance() {
        None => to_figures(place / length, 5),
        Some(_) => solved.beside(Real::new(place / length, None), 1.0 / length),
    };
    section.text(say!("distance-numbers"));
    let width = say!("math-margin-width");
    section.add(match solved.tolerance() {
        None => Block::Worked(vec![
            vec![Worked::new(math!("‖w‖²"), [square.clone()])],
            vec![Worked::new(width, [math!("2 / √{} ≈ {}", square.factor(), distance(2.0))])],
        ]),
        Some(_) => Block::Formula(vec![math!("‖w‖² ≈ {}", square), math!("{} ≈ {}", width, distance(2.0))]),
    });
    let head = [say!("head-functional"), say!("head-geometric")];
    let mut table = Table::new(2, [math!("i").into(), say!("head-row")].into_iter().chain(head));
    for place in super::listed(*solved) {
        let Some(i) = place else {
            table.push_gap();
            continue;
        };
        let functional = solved.machine().place(solved.answer, i).without_noise(1.0).value;
        let margins = [solved.place(i), distance(functional)].map(Expr::into_number);
        table.push(Some(solved.machine().members[i]), solved.stub(i).into_iter().chain(margins));
    }
    section.add(Block::Table(table));
    section.add(Block::Figure(FigureId::Geometry));
}
