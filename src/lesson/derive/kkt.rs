//! The KKT conditions, the model that follows from α, and the two objectives meeting.

use super::{dual, primal};
use crate::lesson::Solved;
use crate::lesson::document::{Block, Section, Worked};
use crate::lesson::explain::{intercept, support};
use crate::lesson::expr::{Expr, math};
use crate::lesson::figures::FigureId;
use crate::lesson::numbers::{tiny, to_places};
use crate::lesson::words::say;
use crate::math::Real;
use crate::qp::State;
use crate::stages::Svm;

pub fn section(solved: Solved) -> Section {
    let mut section = Section::new(say!("kkt-title"));
    section.text(say!("kkt-slackness"));
    let products = dual::rooms(*solved).into_iter().map(|(multiplier, room)| math!("{} {} = 0", multiplier, room));
    section.add(Block::Formula(products.collect()));
    section.text(say!("kkt-states", svm = solved.svm(), cap = primal::price(*solved)));
    section.add(support::states(solved));
    if !matches!(solved.machine().svm, Svm::CSvc { .. }) {
        section.text(say!("kkt-from-a-solver"));
        section.add(support::by_point(solved));
    }
    section.text(say!("kkt-w", svm = solved.svm()));
    section.blocks.extend(model(solved).blocks);
    objectives_meet(&mut section, solved);
    section.add(Block::Figure(FigureId::Boundary));
    section
}

/// w and b from α, and where that puts each point.
pub fn model(solved: Solved) -> Section {
    let mut section = Section::new(say!("kkt-model-title"));
    support::add_w(&mut section, solved);
    intercept::add_working(&mut section, solved, None);
    intercept::add_written_out(&mut section, solved);
    if matches!(solved.machine().svm, Svm::CSvc { .. }) {
        section.text(say!("kkt-every-point", is_capped = solved.qp().is_capped()));
        section.add(support::by_point(solved));
    }
    section
}

/// The terms of the primal cost after ½‖w‖², each as (its price, what it is paid on).
fn charges(solved: Solved) -> Vec<(Real, Real)> {
    let (machine, answer, constants) = (solved.machine(), solved.answer, &solved.answer.constants);
    let capped = solved.in_state(State::AtC);
    let slack = |cap: f64| {
        let own = capped.iter().filter(|&&i| machine.qp.upper[i] == cap);
        (answer.given(cap), own.map(|&i| machine.slack(answer, i)).sum::<Real>() * constants.divisor.clone())
    };
    let share = |nu: f64| answer.given(nu) * answer.given(solved.n() as f64);
    match machine.svm {
        Svm::CSvc { .. } if !machine.qp.is_capped() => Vec::new(),
        Svm::CSvc { caps } if caps.0 != caps.1 => vec![slack(caps.0), slack(caps.1)],
        Svm::CSvc { caps: (c, _) } | Svm::Svr { c, .. } => vec![slack(c)],
        Svm::NuSvc { nu } => vec![(-share(nu), constants.divisor.clone()), slack(1.0)],
        Svm::NuSvr { c, nu } => vec![(answer.given(c) * share(nu), constants.tube.clone()), slack(c)],
        Svm::OneClass { nu } => vec![(share(nu), constants.intercept.clone()), slack(1.0)],
    }
}

fn objectives_meet(section: &mut Section, solved: Solved) {
    let (proof, number) = (&solved.answer.optimum.certificate, |value: Real| solved.exactly(value));
    let half_square = math!("½ × {}", number(solved.square()).factor());
    let (mut cost, mut floor) = (Vec::new(), Vec::new());
    if solved.tolerance().is_none() {
        let charge = |(price, amount): (Real, Real)| math!("{} × {}", number(price), number(amount).factor());
        cost.push(Expr::sum([half_square.clone()].into_iter().chain(charges(solved).into_iter().map(charge)), 4));
        let reward = dual::reward(*solved).map(|_| number(-solved.linear_term()));
        floor.push(Expr::sum(reward.into_iter().chain([half_square.negated()]), 2));
        let paid: Real = charges(solved).into_iter().map(|(price, amount)| price * amount).sum();
        cost.push(number(solved.square() / Real::typed(2.0) + paid));
    } else {
        cost.push(to_places(proof.cost, solved.places_of_objective()));
    }
    floor.push(solved.objective().negated());
    section
        .blocks
        .extend(matches!(solved.machine().svm, Svm::NuSvc { .. }).then(|| Block::Text(say!("kkt-slack-scale"))));
    section.text(say!("kkt-objectives"));
    section.add(Block::Worked(vec![
        vec![Worked::new(primal::cost(*solved), cost)],
        vec![Worked::new(math!("W(α)"), floor)],
    ]));
    let is_exact = solved.answer.optimum.exact.is_some();
    section.add(Block::Check(true, say!("kkt-meet", is_exact, gap = tiny(proof.relative_gap.abs().max(f64::EPSILON)))));
}
