//! Why there is no answer, with the evidence.

use crate::lesson::Lesson;
use crate::lesson::expr::{Expr, math};
use crate::lesson::numbers::{precise, rounded, short, tiny, to_figures};
use crate::lesson::words::{Inline, say};
use crate::math::Kernel;
use crate::qp::certificate::{Certificate, GAP_LIMIT, Standard};
use crate::qp::{DENSE_ROWS, Failure, Status};
use crate::study::remedy::most_nu;

pub fn message(lesson: Lesson, failure: &Failure) -> Inline {
    match *failure {
        Failure::Infeasible { sign } => {
            let (n, nu) = (lesson.n(), lesson.fit.rows.params.nu);
            let class = if sign > 0.0 { lesson.classes().1 } else { lesson.classes().0 };
            let count = lesson.qp().sign.iter().filter(|&&own| own == sign).count();
            let (own, least) = (most_nu(lesson.machine()), lesson.fit.machines.iter().map(most_nu).fold(1.0, f64::min));
            let (total, most) = (short(nu * n as f64 / 2.0), rounded(own, 4));
            Inline::sentences([
                Some(say!("failure-nu-infeasible", total, class, count, n, most)),
                (least < own).then(|| say!("failure-nu-other-pair", most = rounded(least, 4))),
            ])
        }
        Failure::Overlap(ref weights) => overlap(lesson, weights),
        Failure::Conflict(i, j) => say!("failure-conflict", first = lesson.row(i), second = lesson.row(j)),
        Failure::NotConvex { eigenvalue, rows_tested } => Inline::sentences([
            Some(match lesson.data().is_kernel() {
                true => say!("failure-not-psd", eigenvalue = short(eigenvalue)),
                false => say!("failure-not-convex", eigenvalue = short(eigenvalue)),
            }),
            (rows_tested < lesson.n()).then(|| say!("failure-among-some", count = rows_tested)),
        ]),
        Failure::ConvexityUnknown => say!("failure-convexity-unknown", most = DENSE_ROWS),
        Failure::Overflow => say!("failure-overflow", limit = short(1e120)),
        Failure::Vanishes(squared) => say!("failure-vanishes", goal = lesson.goal(), squared = tiny(squared)),
        Failure::Unproved(ref proof) => unproved(lesson, proof),
    }
}

fn unproved(lesson: Lesson, proof: &Certificate) -> Inline {
    let stopped = match (proof.standard, &lesson.machine().run) {
        (Standard::Violation(tol), Some(run)) if run.attempt().status == Status::Stopped => {
            say!("failure-work-limit", count = run.iterations, tolerance = to_figures(tol * proof.unit, 2))
        }
        (Standard::Violation(tol), _) => say!("failure-tolerance", tolerance = to_figures(tol * proof.unit, 2)),
        _ if !lesson.qp().is_capped() && proof.violation >= 0.5 => return say!("failure-no-hard-margin"),
        _ => say!("failure-unproved", limit = short(GAP_LIMIT)),
    };
    let largest = tiny((0..lesson.n()).map(|i| lesson.qp().k.entry(i, i)).fold(0.0, f64::max));
    Inline::Sentences(vec![
        stopped,
        say!("failure-evidence", violation = tiny(proof.violation), doubt = tiny(proof.doubt), largest),
    ])
}

fn overlap(lesson: Lesson, weights: &[(usize, f64)]) -> Inline {
    let (k, y) = (&lesson.qp().k, &lesson.machine().y);
    let side = |sign: f64| weights.iter().filter(move |(i, _)| y[*i] == sign);
    let name = |i: usize| if k.kernel == Kernel::Linear { math!("x_{}", i + 1) } else { math!("φ(x_{})", i + 1) };
    let average = |sign: f64| Expr::sum(side(sign).filter_map(|&(i, weight)| short(weight).times(name(i))), 8);
    let coordinate = |feature: usize| {
        let terms = || side(1.0).map(|&(i, weight)| weight * k.point(i)[feature]);
        let total: f64 = terms().sum();
        precise(if total.abs() < 1e-12 * terms().map(f64::abs).sum::<f64>() { 0.0 } else { total })
    };
    let (negative, positive) = lesson.classes();
    let place = match k.kernel {
        Kernel::Linear => say!("failure-overlap-point", point = Expr::tuple((0..k.x.width()).map(coordinate))),
        _ => say!("failure-overlap-mapped"),
    };
    let averages = say!("failure-overlap", low = average(-1.0), negative, high = average(1.0), positive);
    Inline::Sentences(vec![averages, place, say!("failure-overlap-so")])
}
