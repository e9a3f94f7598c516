//! α as a student finds it: case by case for a few points, and otherwise from the support vectors' equations.

use crate::lesson::Solved;
use crate::lesson::arrays::ends;
use crate::lesson::document::{Block, Section, Table, Worked};
use crate::lesson::explain::diagnoses::what_may_vary;
use crate::lesson::expr::{Expr, math};
use crate::lesson::numbers::{as_data, short};
use crate::lesson::words::{Inline, say};
use crate::math::Real;
use crate::qp::State;
use crate::study::by_hand::{self, Affine, Case, Outcome};

/// Up to this many boundary cases, each is worked in full.
const WORKED_CASES: usize = 4;
/// Up to this many free support vectors, all their equations are written out.
const WHOLE_SYSTEM: usize = 8;
/// Support vectors that could still be picked from a plot.
const GUESSABLE: usize = 12;

pub fn section(solved: Solved) -> Section {
    let mut section = Section::new(say!("hand-title"));
    match by_hand::cases(solved.machine(), solved.answer) {
        Some((cases, winner)) => by_cases(&mut section, solved, &cases, winner),
        None => by_support_vectors(&mut section, solved),
    }
    if solved.answer.optimum.freedom.is_some() {
        section.finding(Inline::sentences([Some(say!("hand-one-of-many")), what_may_vary(solved)]));
    }
    section
}

fn by_cases(section: &mut Section, solved: Solved, cases: &[Case], winner: usize) {
    let best = solved.answer.objective().abs();
    section.text(say!("hand-substitute"));
    work(section, solved, &cases[0]);
    section.finding(verdict(solved, &cases[0], &best));
    let boundary = &cases[1..];
    if !boundary.is_empty() {
        section.finding(say!("hand-boundary", is_capped = solved.qp().is_capped()));
    }
    if boundary.len() > WORKED_CASES {
        let mut table = Table::new(1, [say!("head-case"), math!("α").into(), say!("head-so")]);
        for case in boundary {
            table.push(
                None,
                [held(solved, case).into(), flat_spot(solved, case).unwrap_or_default().into(), in_brief(solved, case)],
            );
        }
        section.add(Block::Table(table));
    }
    for (at, case) in cases.iter().enumerate().skip(1) {
        if boundary.len() <= WORKED_CASES || at == winner {
            section.text(say!("hand-case", held = held(solved, case)));
            work(section, solved, case);
            section.finding(verdict(solved, case, &best));
        }
    }
    section.text(say!("hand-result"));
    section.add(Worked::new(math!("α"), [Expr::tuple((0..solved.n()).map(|i| solved.alpha(i)))]));
}

/// α₁ = 0, α₃ = C
fn held(solved: Solved, case: &Case) -> Expr {
    let limit = |i: usize| match case.states[i] {
        State::Zero => Some(math!("α_{} = 0", i + 1)),
        State::AtC => Some(math!("α_{} = {}", i + 1, solved.exactly(solved.answer.given(solved.qp().upper[i])))),
        State::Free => None,
    };
    Expr::joined((0..solved.n()).filter_map(limit), &math!(", "))
}

fn flat_spot(solved: Solved, case: &Case) -> Option<Expr> {
    let (Outcome::Allowed(alpha, _) | Outcome::Outside(alpha, _)) = &case.outcome else { return None };
    Some(Expr::tuple(alpha.iter().map(|alpha| solved.exactly(alpha.clone()))))
}

fn work(section: &mut Section, solved: Solved, case: &Case) {
    section.add(Block::Worked(working(solved, case)));
}

/// The substitution, W, its derivatives, and where they are 0.
fn working(solved: Solved, case: &Case) -> Vec<Vec<Worked>> {
    let name = |k: usize| solved.unknown(case.unknowns[k]);
    let term = |coefficient: &Real, variable: Expr| as_data(coefficient.clone()).times(variable);
    let affine = |Affine { constant, coefficients }: &Affine| {
        let terms = coefficients.iter().enumerate().filter_map(|(k, coefficient)| term(coefficient, name(k)));
        Expr::sum(term(constant, Expr::default()).into_iter().chain(terms), usize::MAX)
    };
    // W's coefficients can be read off its derivatives.
    let (slopes, count) = (&case.slopes, case.unknowns.len());
    let linear = (0..count).map(|k| term(&slopes[k].constant, name(k)));
    let squares =
        (0..count).map(|k| term(&(slopes[k].coefficients[k].clone() / Real::typed(2.0)), math!("{}²", name(k))));
    let pairs = (0..count).flat_map(|k| (k + 1..count).map(move |l| (k, l)));
    let products = pairs.map(|(k, l)| term(&slopes[k].coefficients[l], math!("{}{}", name(k), name(l))));
    let w = [term(&case.constant, Expr::default())].into_iter().chain(linear).chain(squares).chain(products);

    let mut lines = vec![
        Worked::new(solved.unknown(case.last), [affine(&case.substitution)]),
        Worked::new(math!("W"), [Expr::sum(w.flatten(), usize::MAX)]),
    ];
    lines.extend((0..count).map(|k| Worked::new(math!("∂W/∂{}", name(k)), [affine(&slopes[k])])));
    lines.extend(flat_spot(solved, case).map(|alpha| Worked::new(math!("α"), [alpha])));
    lines.into_iter().map(|line| vec![line]).collect()
}

/// α₂ = −1 < 0
fn breaches(solved: Solved, alpha: &[Real], passed: &[(usize, State)], with_values: bool) -> Expr {
    let breach = |&(i, limit): &(usize, State)| {
        let value =
            if with_values { math!("α_{} = {}", i + 1, solved.exactly(alpha[i].clone())) } else { solved.unknown(i) };
        let cap = || solved.exactly(solved.answer.given(solved.qp().upper[i]));
        if limit == State::Zero { math!("{} < 0", value) } else { math!("{} > {}", value, cap()) }
    };
    Expr::joined(passed.iter().map(breach), &math!(", "))
}

fn verdict(solved: Solved, case: &Case, best: &Real) -> Inline {
    let has_unknowns = !case.unknowns.is_empty();
    match &case.outcome {
        Outcome::NoFlatSpot => say!("hand-no-flat-spot"),
        Outcome::FlatLine => say!("hand-flat-line"),
        Outcome::Outside(alpha, passed) => {
            say!("hand-outside", has_unknowns, breaches = breaches(solved, alpha, passed, true))
        }
        Outcome::Allowed(_, value) => {
            let is_best = (value.clone() - best.clone()).without_noise(best.value).value == 0.0;
            say!(
                "hand-allowed",
                has_unknowns,
                is_best,
                value = solved.exactly(value.clone()),
                best = solved.exactly(best.clone())
            )
        }
    }
}

fn in_brief(solved: Solved, case: &Case) -> Inline {
    match &case.outcome {
        Outcome::NoFlatSpot => say!("hand-brief-no-flat-spot"),
        Outcome::FlatLine => say!("hand-brief-flat-line"),
        Outcome::Outside(alpha, passed) => breaches(solved, alpha, passed, false).into(),
        Outcome::Allowed(_, value) => math!("W = {}", solved.exactly(value.clone())).into(),
    }
}

fn by_support_vectors(section: &mut Section, solved: Solved) {
    let (free, capped) = (solved.in_state(State::Free), solved.in_state(State::AtC));
    let listed = |points: &[usize]| Inline::some_of(points.iter().map(|&i| i + 1), GUESSABLE);
    section.text(say!("hand-guess", is_capped = solved.qp().is_capped()));
    section.formula(math!("Σⱼ αⱼ yⱼ K[j,i] + b = yᵢ,   Σⱼ αⱼ yⱼ = 0"));
    section.finding(Inline::sentences([
        Some(say!("hand-right-guess", count = free.len(), points = listed(&free))),
        (!capped.is_empty()).then(|| say!("hand-capped", count = capped.len(), points = listed(&capped))),
    ]));
    if free.len() + capped.len() > GUESSABLE {
        section.finding(say!("hand-too-many"));
    }
    if solved.tolerance().is_some() {
        return;
    }
    if !free.is_empty() {
        let shown = ends(free.len(), if solved.detail.full { usize::MAX } else { WHOLE_SYSTEM }, (2, 1));
        let shown: Vec<Option<usize>> = shown.into_iter().map(|place| place.map(|k| free[k])).collect();
        section.add(Block::Formula(equations(solved, &shown, &capped)));
        section.finding(say!("hand-eliminate"));
        let value = |place: &Option<usize>| place.map_or(math!("…"), |i| math!("α_{} = {}", i + 1, solved.alpha(i)));
        let values = shown.iter().map(value).chain([math!("b = {}", solved.b())]);
        section.add(Block::Formula(vec![Expr::joined(values, &math!(",   "))]));
    }
    section.text(say!("hand-check-the-rest"));
    for (state, sign) in [(State::Zero, 1.0), (State::AtC, -1.0)] {
        let place = |&i: &usize| sign * solved.machine().place(solved.answer, i).value;
        if let Some(i) = solved.in_state(state).into_iter().min_by(|i, j| place(i).total_cmp(&place(j))) {
            section.add(Block::Check(true, say!("hand-rest", state, point = solved.point(i), place = solved.place(i))));
        }
    }
    if solved.lists_all(solved.n()) {
        section.add(Worked::new(math!("α"), [Expr::tuple((0..solved.n()).map(|i| solved.alpha(i)))]));
    }
}

/// f(xᵢ) = yᵢ for each free support vector that is shown, and then Σ yα = 0. Those at C add up to one constant.
fn equations(solved: Solved, free: &[Option<usize>], capped: &[usize]) -> Vec<Expr> {
    let (machine, answer) = (solved.machine(), solved.answer);
    let sum = |coefficient: &dyn Fn(usize) -> Real, b: Option<Expr>| {
        let signed = |j: usize| answer.given(machine.y[j]) * coefficient(j);
        let term =
            |place: &Option<usize>| place.map_or(Some(math!("…")), |j| as_data(signed(j)).times(solved.unknown(j)));
        let constant = as_data(capped.iter().map(|&j| signed(j) * answer.alpha(j)).sum()).times(Expr::default());
        Expr::sum(free.iter().filter_map(term).chain(constant).chain(b), usize::MAX)
    };
    let on_edge = |place: &Option<usize>| {
        let equation =
            |i: usize| math!("{} = {}", sum(&|j| machine.k(answer, j, i), Some(math!("b"))), short(machine.y[i]));
        place.map_or(math!("…"), equation)
    };
    free.iter().map(on_edge).chain([math!("{} = 0", sum(&|_| answer.given(1.0), None))]).collect()
}
