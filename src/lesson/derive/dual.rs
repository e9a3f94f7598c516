//! The Lagrangian, its derivatives, and the dual problem that they leave.

use super::primal::{cost, names, output, price};
use crate::lesson::Lesson;
use crate::lesson::document::{Block, Section};
use crate::lesson::explain::{bounds, kernel, objective};
use crate::lesson::expr::{Expr, math};
use crate::lesson::figures::FigureId;
use crate::lesson::words::say;
use crate::math::Kernel;
use crate::stages::{Goal, Svm};

/// Each constraint as (its multiplier, the room that it leaves).
pub fn rooms(lesson: Lesson) -> Vec<(Expr, Expr)> {
    let (f, slack) = (output(lesson), (math!("μᵢ"), math!("ξᵢ")));
    let of_alpha = |room: Expr| (math!("αᵢ"), math!("({})", room));
    match lesson.machine().svm {
        Svm::CSvc { .. } if !lesson.qp().is_capped() => vec![of_alpha(math!("yᵢ ({}) − 1", f))],
        Svm::CSvc { .. } => vec![of_alpha(math!("yᵢ ({}) − 1 + ξᵢ", f)), slack],
        Svm::NuSvc { .. } => vec![of_alpha(math!("yᵢ ({}) − ρ + ξᵢ", f)), slack],
        Svm::OneClass { .. } => vec![of_alpha(math!("{} + ξᵢ", f)), slack],
        Svm::Svr { .. } | Svm::NuSvr { .. } => vec![
            of_alpha(math!("{} − tᵢ + ε + ξᵢ", f.clone())),
            (math!("αᵢ*"), math!("(tᵢ + ε + ξᵢ* − ({}))", f)),
            slack,
            (math!("μᵢ*"), math!("ξᵢ*")),
        ],
    }
}

/// Each unknown of the primal problem, w first, and the derivative of L by it.
fn derivatives(lesson: Lesson) -> Vec<(Expr, Expr)> {
    let ((w, b), c, svm) = (names(lesson), lesson.coefficient(math!("i")), lesson.machine().svm);
    let by_b =
        if lesson.goal() == Goal::Enclose { math!("νn − Σᵢ αᵢ") } else { math!("−Σᵢ {}", c.clone()) };
    let mut all = vec![(w.clone(), math!("{} − Σᵢ {} {}", w, c, lesson.mapped(math!("xᵢ")))), (b, by_b)];
    all.extend(lesson.qp().is_capped().then(|| (math!("ξᵢ"), math!("{} − αᵢ − μᵢ", price(lesson)))));
    all.extend((lesson.goal() == Goal::Regress).then(|| (math!("ξᵢ*"), math!("C − αᵢ* − μᵢ*"))));
    all.extend(match svm {
        Svm::NuSvc { .. } => Some((math!("ρ"), math!("Σᵢ αᵢ − νn"))),
        Svm::NuSvr { .. } => Some((math!("ε"), math!("Cνn − Σᵢ (αᵢ + αᵢ*)"))),
        Svm::CSvc { .. } | Svm::Svr { .. } | Svm::OneClass { .. } => None,
    });
    all
}

/// L, sorted by unknown. Each but w is multiplied by its own derivative.
fn multiplied_out(lesson: Lesson) -> Expr {
    let (w, c) = (names(lesson).0, lesson.coefficient(math!("i")));
    let in_w = [math!("½ ‖{}‖²", w.clone()), math!("−{}·Σᵢ {} {}", w, c, lesson.mapped(math!("xᵢ")))];
    let term = |(unknown, derivative): (Expr, Expr)| match unknown.0.len() {
        1 => math!("{} ({})", unknown, derivative),
        _ => math!("Σᵢ {} ({})", unknown, derivative),
    };
    let others = derivatives(lesson).into_iter().skip(1).map(term);
    Expr::sum(in_w.into_iter().chain(others).chain(reward(lesson)), usize::MAX)
}

/// The part of W that is linear in α, if there is one.
pub fn reward(lesson: Lesson) -> Option<Expr> {
    match lesson.machine().svm {
        Svm::CSvc { .. } => Some(math!("Σᵢ αᵢ")),
        Svm::Svr { .. } => Some(math!("Σᵢ tᵢ cᵢ − ε Σᵢ (αᵢ + αᵢ*)")),
        Svm::NuSvr { .. } => Some(math!("Σᵢ tᵢ cᵢ")),
        Svm::NuSvc { .. } | Svm::OneClass { .. } => None,
    }
}

fn equalities(lesson: Lesson) -> Expr {
    match lesson.machine().svm {
        Svm::CSvc { .. } => math!("Σᵢ αᵢ yᵢ = 0"),
        Svm::NuSvc { .. } => math!("Σᵢ αᵢ yᵢ = 0,   Σᵢ αᵢ = νn"),
        Svm::Svr { .. } => math!("Σᵢ cᵢ = 0"),
        Svm::NuSvr { .. } => math!("Σᵢ cᵢ = 0,   Σᵢ (αᵢ + αᵢ*) = Cνn"),
        Svm::OneClass { .. } => math!("Σᵢ αᵢ = νn"),
    }
}

pub fn section(lesson: Lesson) -> Section {
    let (mut section, qp, w) = (Section::new(say!("dual-title")), lesson.qp(), names(lesson).0);
    let is_capped = qp.is_capped();
    section.text(say!("dual-lagrangian", is_capped));
    let refunds = rooms(lesson).into_iter().map(|(multiplier, room)| math!("−Σᵢ {} {}", multiplier, room));
    section.formula(math!("L = {}", Expr::sum([cost(lesson)].into_iter().chain(refunds), usize::MAX)));
    section.text(say!("dual-multiply-out", goal = lesson.goal()));
    section.formula(math!("L = {}", multiplied_out(lesson)));
    section.text(say!("dual-derivatives", w));
    let is_zero = |(by, value): (Expr, Expr)| math!("∂L/∂{} = {} = 0", by, value);
    section.add(Block::Formula(derivatives(lesson).into_iter().map(is_zero).collect()));
    section.text(match is_capped {
        true => say!("dual-cap", cap = price(lesson)),
        false => say!("dual-no-cap"),
    });

    let (c_i, c_j) = (lesson.coefficient(math!("i")), lesson.coefficient(math!("j")));
    let (x_i, x_j) = (lesson.mapped(math!("xᵢ")), lesson.mapped(math!("xⱼ")));
    let with_reward = |rest: Expr| Expr::sum(reward(lesson).into_iter().chain([rest.negated()]), 2);
    let sum = math!("Σᵢ {} {}", c_i.clone(), x_i.clone());
    section.text(say!("dual-put-back", w, term = math!("−{}·{}", w.clone(), sum.clone()), sum));
    let left = [math!("½ ‖{}‖² − ‖{}‖²", w.clone(), w.clone())].into_iter().chain(reward(lesson));
    let double_sum = math!("½ Σᵢ Σⱼ {} {} {}·{}", c_i, c_j, x_i.clone(), x_j.clone());
    section.formula(math!("W(α) = {} = {}", Expr::sum(left, 2), with_reward(double_sum)));
    section.text(say!("dual-floor"));
    let limits = bounds::limits(lesson, price(lesson));
    section.formula(math!(
        "{}   W(α)   {}   {},   {}",
        say!("math-maximise"),
        say!("math-subject-to"),
        equalities(lesson),
        limits
    ));

    section.text(say!("dual-kernel", product = math!("{}·{}", x_i, x_j), is_linear = qp.k.kernel == Kernel::Linear));
    section.formula(kernel::definition(lesson));
    section.add(kernel::matrix(lesson));
    if qp.m() <= objective::HANDFUL {
        section.text(say!("dual-numbers"));
        objective::add_on_paper(&mut section, lesson);
    }
    section.text(say!("dual-for-a-solver", is_split = qp.balances.len() > 1));
    section.add(objective::standard_form(lesson, math!("Aα = b′,   Gα ≤ h")));
    section.add(Block::Facts([objective::shapes(lesson), bounds::shapes(lesson)].concat()));
    section.add(Block::Figure(FigureId::Path));
    section
}
