//! The steps that the solver took.

use crate::lesson::Lesson;
use crate::lesson::document::{Block, Section, Table};
use crate::lesson::expr::Expr;
use crate::lesson::numbers::{short, tiny};
use crate::lesson::words::{Inline, say};
use crate::math::points::largest_magnitude;
use crate::qp::{Report, Run};

pub fn add(section: &mut Section, lesson: Lesson, run: &Run) {
    match &run.report {
        Report::Clarabel(_) if run.path.is_empty() => {}
        Report::Clarabel(_) => clarabel(section, lesson, run),
        Report::Smo(report) => super::smo_steps::add(section, lesson, run.iterations, report),
    }
}

fn clarabel(section: &mut Section, lesson: Lesson, run: &Run) {
    section.text(say!("steps-clarabel"));
    let unique = lesson.machine().answer().filter(|answer| answer.optimum.freedom.is_none());
    let last = unique.map_or(&run.raw_alpha, |answer| &answer.optimum.alpha);
    let near = 1e-3 * largest_magnitude(last);
    let head = [
        say!("head-step"),
        say!("head-primal"),
        say!("head-dual"),
        say!("head-gap"),
        say!("head-residuals"),
        say!("head-settled"),
    ];
    let mut table = Table::new(1, head);
    for iterate in &run.path {
        let (dual, primal_residual, dual_residual) = iterate.dual.unwrap_or_default();
        let count = |alpha: &[f64]| alpha.iter().zip(last).filter(|(now, last)| (*now - *last).abs() <= near).count();
        let settled =
            iterate.model.as_ref().map_or(String::new(), |(alpha, _)| format!("{}/{}", count(alpha), last.len()));
        let residuals = format!("{primal_residual:.0e} {dual_residual:.0e}").replace("0e0", "0");
        let numbers =
            [iterate.number.into(), short(iterate.objective), short(dual), tiny(iterate.gap)].map(Expr::into_number);
        table.push(None, numbers.into_iter().chain([residuals, settled].map(Inline::Number)));
    }
    section.add(Block::Table(table));
    section.finding(say!("steps-settled", near = tiny(near)));
}
