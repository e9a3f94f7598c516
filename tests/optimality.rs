//! Random problems of every awkward kind. Each certificate is worked out again here in exact fractions.

mod common;

use common::{Random, assert_close};
use num_rational::BigRational as Fraction;
use num_traits::{Signed, ToPrimitive, Zero};
use rayon::prelude::*;
use svm_trace::{Answer, ClassWeight, Dataset, Gamma, Kernel, KernelKind, Margin, Params, Solver};

#[derive(Debug, Clone)]
struct Problem {
    rows: Vec<Vec<f64>>,
    labels: Vec<i32>,
    params: Params,
}

fn draw(seed: u64) -> Problem {
    let mut random = Random::new(seed);
    let (count, features) = (3 + random.below(28), 1 + random.below(4));
    let (one_in, apart, has_ties) = (random.pick(&[2, 2, 8]), random.pick(&[0.0, 1.0, 3.0, 8.0]), random.below(3) == 0);
    let kernel = random.pick(&[KernelKind::Linear, KernelKind::Linear, KernelKind::Poly, KernelKind::Rbf]);
    let unit = random.pick(&[1e-5, 1e-2, 1.0, 1.0, 1e3, 1e6]);
    // Moving the origin changes a polynomial kernel's problem, and no other's.
    let offset = if kernel == KernelKind::Poly || unit < 1.0 { 0.0 } else { random.pick(&[0.0, 0.0, 1e6]) };
    let labels: Vec<i32> =
        (0..count).map(|row| if row == 0 || (row > 1 && random.below(one_in) == 0) { 1 } else { -1 }).collect();
    let mut cell = |label: i32| {
        let value = random.bell() + apart * f64::from(label) / 2.0;
        offset + unit * if has_ties { value.round() } else { value }
    };
    let rows = labels.iter().map(|&label| (0..features).map(|_| cell(label)).collect()).collect();
    let margin = random.pick(&[1e-6, 1e-2, 1.0, 1.0, 100.0, 1e4, 1e10, f64::INFINITY]);
    let params = Params {
        kernel,
        degree: random.pick(&[2, 3, 4]),
        gamma: Some(Gamma::Value(if kernel == KernelKind::Rbf && random.below(3) == 0 {
            0.5
        } else {
            random.pick(&[0.3, 1.0]) / (unit * unit)
        })),
        margin: if margin.is_finite() { Margin::Soft { c: margin } } else { Margin::Hard },
        class_weight: if margin.is_finite() && random.below(5) == 0 {
            ClassWeight::Named(vec![("1".into(), 4.0)])
        } else {
            ClassWeight::Equal
        },
        solver: random.pick(&[Solver::Clarabel, Solver::Smo]),
        ..Params::default()
    };
    Problem { rows, labels, params }
}

fn exact(value: f64) -> Fraction {
    Fraction::from_float(value).unwrap()
}

fn dot(a: &[f64], b: &[f64]) -> Fraction {
    a.iter().zip(b).map(|(&a, &b)| exact(a) * exact(b)).sum()
}

fn entry(kernel: Kernel, x: &[f64], z: &[f64]) -> Fraction {
    match kernel {
        Kernel::Poly { gamma, coef, degree } => (exact(gamma) * dot(x, z) + exact(coef)).pow(degree as i32),
        Kernel::Rbf { gamma } => {
            exact(1.0)
                + exact((-gamma * x.iter().zip(z).map(|(x, z)| (x - z).powi(2)).sum::<f64>()).max(-80.0).exp_m1())
        }
        _ => dot(x, z),
    }
}

/// (cost of the best model tried − score of α) / score, and the largest KKT violation.
fn gap_and_violation(problem: &Problem, kernel: Kernel, answer: &Answer) -> (f64, f64) {
    let (x, alpha, n) = (&problem.rows, &answer.optimum.alpha, problem.rows.len());
    let y: Vec<Fraction> = problem.labels.iter().map(|&label| exact(label.into())).collect();
    let weight =
        |i: usize| if problem.labels[i] > 0 && problem.params.class_weight != ClassWeight::Equal { 4.0 } else { 1.0 };
    let cap = |i: usize| if let Margin::Soft { c } = problem.params.margin { c * weight(i) } else { 1e200 };
    assert!((0..n).all(|i| (0.0..=cap(i)).contains(&alpha[i])));
    // The score bounds the optimum only if yᵀα is exactly 0, so the last rounding is taken off one multiplier.
    let mut beta: Vec<Fraction> = (0..n).map(|i| exact(alpha[i]) * &y[i]).collect();
    let excess: Fraction = beta.iter().sum();
    assert!(excess.abs() <= exact(1e-10 * alpha.iter().sum::<f64>()));
    let heaviest =
        (0..n).filter(|&i| beta[i].is_positive() == excess.is_positive()).max_by_key(|&i| beta[i].abs()).unwrap();
    beta[heaviest] -= excess;
    let support: Vec<usize> = (0..n).filter(|&i| alpha[i] > 0.0).collect();
    let mut outputs: Vec<Fraction> =
        (0..n).map(|i| support.iter().map(|&j| &beta[j] * entry(kernel, &x[j], &x[i])).sum()).collect();
    let mut w_squared: Fraction = (0..n).map(|i| &beta[i] * &outputs[i]).sum();
    let score = beta.iter().map(Signed::abs).sum::<Fraction>() - &w_squared / exact(2.0);
    if let Some(w) = &answer.optimum.w {
        (outputs, w_squared) = (x.iter().map(|row| dot(w, row)).collect(), dot(w, w));
    }
    let margins: Vec<Fraction> = (0..n).map(|i| &y[i] * (&outputs[i] + exact(answer.intercept.value))).collect();
    let cost = |stretch: f64| {
        let slacks = (0..n).map(|i| exact(cap(i)) * (exact(1.0) - &margins[i] * exact(stretch)).max(Fraction::zero()));
        &w_squared * exact(stretch * stretch / 2.0) + slacks.sum::<Fraction>()
    };
    let cost = [1.0, 1.0 + 1e-12, 1.0 + 1e-8, 1.0 + 4e-7].map(cost).into_iter().min().unwrap();
    let violation = |i: usize| {
        let excess = margins[i].to_f64().unwrap() - 1.0;
        f64::max(if alpha[i] > 0.0 { excess } else { 0.0 }, if alpha[i] < cap(i) { -excess } else { 0.0 })
    };
    assert_close(&[-answer.optimum.certificate.objective], &[score.to_f64().unwrap()], 1e-6, "objective");
    (((cost - &score) / score).to_f64().unwrap(), (0..n).map(violation).fold(0.0, f64::max))
}

/// The squared distance between the two classes' weighted averages, beside the largest between two points.
fn distance_between_hulls(problem: &Problem, kernel: Kernel, witness: &[(usize, f64)]) -> f64 {
    assert!(witness.iter().all(|&(_, weight)| weight > 0.0));
    let total = |label: i32| -> Fraction {
        witness.iter().filter(|&&(i, _)| problem.labels[i] == label).map(|&(_, weight)| exact(weight)).sum()
    };
    let signed =
        |&(i, weight): &(usize, f64)| (i, exact(weight * f64::from(problem.labels[i])) / total(problem.labels[i]));
    let (weights, x): (Vec<(usize, Fraction)>, _) = (witness.iter().map(signed).collect(), &problem.rows);
    let k = |i: usize, j: usize| entry(kernel, &x[i], &x[j]);
    let between: Fraction = weights.iter().flat_map(|(i, a)| weights.iter().map(move |(j, b)| a * b * k(*i, *j))).sum();
    let widest = (1..x.len()).map(|i| k(0, 0) + k(i, i) - exact(2.0) * k(0, i)).max().unwrap();
    if between.is_zero() { 0.0 } else { (between / widest).to_f64().unwrap() }
}

#[test]
fn nothing_is_wrongly_certified_and_nearly_everything_is_settled() {
    let count = std::env::var("PROBLEMS").map_or(400, |count| count.parse().unwrap());
    let is_unsettled = |&seed: &u64| {
        let problem = draw(seed);
        let data = Dataset::new(&problem.rows, &problem.labels).unwrap();
        let trace = svm_trace::trace(&data, &problem.params).unwrap();
        let Some(answer) = trace.machines[0].answer() else {
            let code = trace.diagnoses[0].code();
            if code != "not-certified" {
                assert_eq!(problem.params.margin, Margin::Hard, "seed {seed}: {code}");
                let distance = distance_between_hulls(&problem, trace.kernel, &trace.diagnoses[0].overlap().unwrap());
                assert!(distance <= 1e-18, "seed {seed}: {code}, but the witness is off by {distance:e}");
            }
            return code == "not-certified";
        };
        let (gap, violation) = gap_and_violation(&problem, trace.kernel, answer);
        assert!(
            gap.abs() <= 1e-6 && violation <= 1e-4,
            "seed {seed}: gap {gap:e}, violation {violation:e}, {:?}",
            problem.params
        );
        false
    };
    let unsettled: Vec<u64> = (0..count).into_par_iter().filter(is_unsettled).collect();
    let described: Vec<String> = unsettled
        .iter()
        .map(|&seed| format!("{seed}: {:?} {:?}", draw(seed).params.kernel, draw(seed).params.margin))
        .collect();
    println!("{} of {count} not certified: {described:#?}", unsettled.len());
    assert!(unsettled.len() * 50 <= count as usize);
}

/// w, then b.
fn linear_model(rows: &[Vec<f64>], labels: &[i32], c: f64, solver: Solver) -> Vec<f64> {
    let data = Dataset::new(rows, labels).unwrap();
    let params = Params { kernel: KernelKind::Linear, margin: Margin::Soft { c }, solver, ..Params::default() };
    let trace = svm_trace::trace(&data, &params).unwrap();
    let answer = trace.machines[0].answer().unwrap();
    [answer.optimum.w.clone().unwrap(), vec![answer.intercept.value]].concat()
}

#[test]
fn the_model_does_not_depend_on_order_units_origin_or_solver() {
    for seed in 0..60 {
        let mut random = Random::new(seed);
        let mut labels: Vec<i32> = (0..24).map(|row| if row % 3 == 0 { 1 } else { -1 }).collect();
        let mut rows: Vec<Vec<f64>> =
            labels.iter().map(|&y| (0..2).map(|_| (1.5 * random.bell()).round() + f64::from(y)).collect()).collect();
        let plain = linear_model(&rows, &labels, 1.0, Solver::Clarabel);
        rows.reverse();
        labels.reverse();
        // Features × u with C / u² is the same problem, with w / u. An offset t moves b by −w·t.
        let (unit, offset) = random.pick(&[(1e-5, 0.0), (1e6, 0.0), (1.0, 1e6)]);
        let moved: Vec<Vec<f64>> =
            rows.iter().map(|row| row.iter().map(|value| value * unit + offset).collect()).collect();
        let other = linear_model(&moved, &labels, 1.0 / (unit * unit), Solver::Smo);
        let restored = [other[0] * unit, other[1] * unit, other[2] + offset * (other[0] + other[1])];
        assert_close(&restored, &plain, 1e-7, &format!("seed {seed}"));
    }
}

#[test]
fn both_solvers_print_the_same_multipliers_even_where_many_are_optimal() {
    let mut unanswered = Vec::new();
    for seed in 1_000..1_200 {
        let Problem { rows, labels, params } = draw(seed);
        let data = Dataset::new(&rows, &labels).unwrap();
        let alpha = |solver: Solver| {
            let trace =
                svm_trace::trace(&data, &Params { solver, margin: Margin::Soft { c: 1.0 }, ..params.clone() }).unwrap();
            trace.machines[0].answer().map(|answer| answer.optimum.alpha.clone())
        };
        match (alpha(Solver::Clarabel), alpha(Solver::Smo)) {
            (Some(first), Some(second)) => assert_close(&first, &second, 1e-6, &format!("seed {seed}")),
            _ => unanswered.push(seed),
        }
    }
    assert!(unanswered.len() <= 2, "{unanswered:?}");
}
