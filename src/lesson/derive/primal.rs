//! The primal problem: what each machine is asking for, in terms of w and b.

use crate::lesson::Lesson;
use crate::lesson::document::{Block, Section};
use crate::lesson::explain::sweep::stated;
use crate::lesson::explain::{bounds, kernel};
use crate::lesson::expr::{Expr, math};
use crate::lesson::numbers::precise;
use crate::lesson::words::{Inline, say};
use crate::math::Kernel;
use crate::stages::{Goal, Svm};

/// The names of the weights and the intercept. ν-SVC's become w and b only once they are divided by ρ.
pub fn names(lesson: Lesson) -> (Expr, Expr) {
    match lesson.machine().svm {
        Svm::NuSvc { .. } => (math!("v"), math!("a")),
        _ => (math!("w"), math!("b")),
    }
}

/// w·xᵢ + b
pub fn output(lesson: Lesson) -> Expr {
    let (w, b) = names(lesson);
    math!("{}·{} + {}", w, lesson.mapped(math!("xᵢ")), b)
}

/// The price of point i's slack.
pub fn price(lesson: Lesson) -> Expr {
    if matches!(lesson.machine().svm, Svm::CSvc { caps } if caps.0 != caps.1) { math!("Cᵢ") } else { lesson.cap() }
}

pub fn cost(lesson: Lesson) -> Expr {
    match lesson.machine().svm {
        Svm::CSvc { .. } if !lesson.qp().is_capped() => math!("½ ‖w‖²"),
        Svm::CSvc { caps } if caps.0 != caps.1 => math!("½ ‖w‖² + Σᵢ Cᵢ ξᵢ"),
        Svm::CSvc { .. } => math!("½ ‖w‖² + C Σᵢ ξᵢ"),
        Svm::NuSvc { .. } => math!("½ ‖v‖² − νnρ + Σᵢ ξᵢ"),
        Svm::Svr { .. } => math!("½ ‖w‖² + C Σᵢ (ξᵢ + ξᵢ*)"),
        Svm::NuSvr { .. } => math!("½ ‖w‖² + Cνnε + C Σᵢ (ξᵢ + ξᵢ*)"),
        Svm::OneClass { .. } => math!("½ ‖w‖² + νnb + Σᵢ ξᵢ"),
    }
}

/// The constraint on `output`, which in a classifier has the label multiplied in. `i` is the point's subscript.
fn constraint(lesson: Lesson, output: Expr, i: Expr, target: Expr) -> Expr {
    let slack = math!("ξ_{}", i);
    match lesson.machine().svm {
        Svm::CSvc { .. } if !lesson.qp().is_capped() => math!("{} ≥ 1", output),
        Svm::CSvc { .. } => math!("{} ≥ 1 − {}", output, slack),
        Svm::NuSvc { .. } => math!("{} ≥ ρ − {}", output, slack),
        Svm::OneClass { .. } => math!("{} ≥ −{}", output, slack),
        Svm::Svr { .. } | Svm::NuSvr { .. } => {
            math!("{} − ε − {} ≤ {} ≤ {} + ε + {}*", target.clone(), slack.clone(), output, target, slack)
        }
    }
}

/// What to minimise, and subject to what.
pub fn statement(lesson: Lesson) -> Block {
    let is_signed = lesson.goal() == Goal::Classify;
    let output = if is_signed { math!("yᵢ ({})", output(lesson)) } else { output(lesson) };
    let slack = if lesson.goal() == Goal::Regress { math!("ξᵢ, ξᵢ* ≥ 0") } else { math!("ξᵢ ≥ 0") };
    let constraints = [constraint(lesson, output, math!("i"), math!("tᵢ"))];
    let constraints = constraints.into_iter().chain(lesson.qp().is_capped().then_some(slack));
    Block::Formula(vec![
        math!("{}   {}", say!("math-minimise"), cost(lesson)),
        math!("{}   {}", say!("math-subject-to"), Expr::joined(constraints, &math!(",   "))),
    ])
}

/// Point i's constraint, with its numbers put in.
fn written_out(lesson: Lesson, i: usize) -> Expr {
    let ((w, b), y) = (names(lesson), lesson.machine().y[i]);
    let terms: Vec<Expr> = match lesson.short_map() {
        Some(map) => {
            let entry = |k: usize| if map.len() == 1 { w.clone() } else { math!("{}_{}", w.clone(), k + 1) };
            (0..map.len()).filter_map(|k| lesson.coordinate_at(&map[k], i).times(entry(k))).collect()
        }
        None => vec![math!("{}·{}", w, lesson.mapped(math!("x_{}", i + 1)))],
    };
    let signed = |term: Expr| if lesson.goal() == Goal::Classify && y < 0.0 { term.negated() } else { term };
    let output = Expr::sum(terms.into_iter().chain([b]).map(signed), usize::MAX);
    constraint(lesson, output, (i + 1).into(), precise(y))
}

pub fn section(lesson: Lesson) -> Section {
    let (mut section, svm) = (Section::new(say!("primal-title")), lesson.machine().svm);
    section.text(say!("primal-why", svm = lesson.svm(), x = lesson.mapped(math!("x"))));
    section.add(statement(lesson));
    if lesson.qp().k.kernel != Kernel::Linear && !matches!(svm, Svm::CSvc { .. }) {
        section.text(say!("primal-kernel"));
        kernel::add_feature_map(&mut section, lesson);
    }
    section.blocks.extend(bounds::weights(lesson).map(Block::Text));
    let own = stated(&lesson.fit.rows.params);
    let settings = if svm.nu().is_some() { math!("{}, n = {}", own, lesson.n()) } else { own };
    let given = lesson.qp().is_capped().then(|| say!("primal-settings", settings));
    section.text(Inline::sentences([given, Some(say!("primal-constraints", goal = lesson.goal(), n = lesson.n()))]));
    let line = |place: Option<usize>| place.map_or(math!("…"), |i| written_out(lesson, i));
    section.add(Block::Formula(super::listed(lesson).into_iter().map(line).collect()));
    section
}
