//! The answer in fractions, for problems small enough to do on paper.
//!
//! The active-set method is run again in rational numbers, on the numbers that the user typed. The
//! optimality conditions are then checked with no tolerance, so a fraction is proved and never guessed.

use super::active_set::Program;
use super::gram::{Gram, indexed};
use super::{Optimum, Plan, Problem, State};
use crate::math::features::monomials;
use crate::math::number::{Fraction, Number, as_typed, as_written, to_digits};
use crate::math::points::{dot, largest_magnitude};
use crate::math::{Kernel, KernelMatrix};
use num_traits::Zero;

const MOST_ROWS: usize = 40;
const MOST_FEATURES: usize = 12;
/// With more free support vectors than this, the fractions are too long to be worth finding.
const MOST_FREE: usize = 14;
const MOST_CHARACTERS: usize = 20;
const MOST_TERMS: usize = 20;

/// An optimum in rational numbers. The fields mean what those of `Optimum` do.
#[derive(Debug, Clone)]
pub struct Exact {
    /// One for each unknown.
    pub alpha: Vec<Fraction>,
    /// One for each training row.
    pub outputs: Vec<Fraction>,
    /// For the linear kernel. Shape (features).
    pub w: Option<Vec<Fraction>>,
    /// One for each row of Aα = b. With a single row, it is the intercept.
    pub prices: Vec<Fraction>,
    /// ½ αᵀPα + qᵀα.
    pub objective: Fraction,
    /// The output as a polynomial: the features multiplied in each term, and its coefficient.
    pub terms: Option<Vec<(Vec<usize>, Fraction)>>,
    /// K, row by row.
    pub(crate) k: Vec<Fraction>,
}

pub fn is_readable(fraction: &Fraction) -> bool {
    fraction.to_string().len() <= MOST_CHARACTERS
}

/// Adds the fractions where they can be had, and rounds the decimals from them.
pub fn in_fractions(mut optimum: Optimum, problem: &Problem, plan: &Plan) -> Optimum {
    if plan.as_typed && plan.polished && problem.qp.k.n() <= MOST_ROWS {
        optimum.exact = solve(&optimum.alpha, problem);
    }
    if let Some(exact) = &optimum.exact {
        let decimals = |fractions: &Vec<Fraction>| fractions.iter().map(Number::approximate).collect::<Vec<f64>>();
        let capped = decimals(&exact.alpha).into_iter().zip(&problem.qp.upper);
        optimum.alpha = capped.map(|(alpha, &cap)| if alpha >= cap * (1.0 - 1e-15) { cap } else { alpha }).collect();
        optimum.outputs = decimals(&exact.outputs);
        optimum.w = exact.w.as_ref().map(decimals);
        optimum.prices = problem.qp.prices(&problem.qp.states(&optimum.alpha), &optimum.outputs);
        for (price, exact) in optimum.prices.iter_mut().zip(&exact.prices) {
            price.value = exact.approximate();
        }
        let proof = &mut optimum.certificate;
        (proof.objective, proof.cost) = (exact.objective.approximate(), -exact.objective.approximate());
        (proof.relative_gap, proof.balance, proof.violation) = (0.0, 0.0, 0.0);
    }
    optimum
}

/// The kernel (γ x·z + coef)^degree, on points in fractions.
struct Polynomial {
    x: Vec<Vec<Fraction>>,
    gamma: Fraction,
    coef: Fraction,
    degree: i32,
}

impl Polynomial {
    fn of(k: &KernelMatrix) -> Option<Self> {
        let (gamma, coef, degree) = match k.kernel {
            _ if k.x.width() > MOST_FEATURES => return None,
            Kernel::Linear => (1.0, 0.0, 1),
            Kernel::Poly { gamma, coef, degree } if degree <= 6 => (gamma, coef, degree as i32),
            _ => return None,
        };
        let x = (0..k.n())
            .map(|i| k.point(i).dense().iter().map(|&value| as_written(value)).collect())
            .collect::<Option<_>>()?;
        Some(Self { x, gamma: as_typed(gamma, gamma)?, coef: as_typed(coef, coef)?, degree })
    }

    fn entry(&self, i: usize, j: usize) -> Fraction {
        (&self.gamma * dot(&self.x[i], &self.x[j]) + &self.coef).pow(self.degree)
    }

    /// Σ weight · K(xᵢ, x) multiplied out, with its constant last.
    fn terms(&self, weights: &[Fraction]) -> Option<Vec<(Vec<usize>, Fraction)>> {
        let mut terms = Vec::new();
        for monomial in monomials(self.x[0].len(), self.degree as u32, self.coef.approximate(), MOST_TERMS)? {
            let at_rows: Vec<Fraction> =
                self.x.iter().map(|row| monomial.factors.iter().map(|&f| &row[f]).product()).collect();
            let order = monomial.factors.len() as i32;
            let factor =
                Fraction::of(monomial.ways.round()) * self.gamma.pow(order) * self.coef.pow(self.degree - order);
            terms.push((monomial.factors, factor * dot(weights, &at_rows)));
        }
        terms.push((Vec::new(), self.coef.pow(self.degree) * weights.iter().sum::<Fraction>()));
        Some(terms)
    }
}

fn solve(alpha: &[f64], problem: &Problem) -> Option<Exact> {
    let (qp, n, states) = (problem.qp, problem.qp.k.n(), problem.qp.states(alpha));
    let polynomial = Polynomial::of(&qp.k);
    let has_fractions = polynomial.is_some() || qp.k.kernel == Kernel::Precomputed;
    if !has_fractions || states.iter().filter(|&&state| state == State::Free).count() > MOST_FREE {
        return None;
    }
    let mut entries = vec![Fraction::zero(); n * n];
    for (i, j) in (0..n).flat_map(|i| (0..=i).map(move |j| (i, j))) {
        entries[i * n + j] =
            polynomial.as_ref().map_or_else(|| as_written(qp.k.entry(i, j)), |k| Some(k.entry(i, j)))?;
        entries[j * n + i] = entries[i * n + j].clone();
    }
    let gram = Gram::dense(entries.clone().into(), &qp.row_of, vec![0.0; qp.m()]);
    let program = program(problem, &gram)?;
    let start = |j: usize| match (states[j], &program.ranges[j]) {
        (State::AtC, (Some(low), Some(high))) => low + high,
        _ => to_digits(alpha[j] * qp.sign[j], 15),
    };
    let beta = program.minimise((0..qp.m()).map(start).collect()).beta;

    let prices = prove(&program, &beta)?;
    let outputs = gram.combine(&indexed(&beta));
    let mut weights = vec![Fraction::zero(); n];
    for (beta, &row) in beta.iter().zip(&qp.row_of) {
        weights[row] += beta;
    }
    let objective = dot(&weights, &outputs) / Fraction::of(2.0) - dot(&beta, &program.target);
    let alpha: Vec<Fraction> = beta.iter().zip(&qp.sign).map(|(beta, &sign)| beta * Fraction::of(sign)).collect();
    let terms = polynomial.and_then(|polynomial| polynomial.terms(&weights));
    let w: Option<Vec<Fraction>> = (terms.as_ref().filter(|_| qp.k.kernel == Kernel::Linear))
        .map(|terms| terms[..terms.len() - 1].iter().map(|(_, value)| value.clone()).collect());
    let terms = terms.filter(|terms| terms.iter().all(|(_, value)| is_readable(value)));
    let readable = alpha.iter().chain(w.iter().flatten()).chain(&prices).all(is_readable);
    readable.then_some(Exact { alpha, outputs, w, prices, objective, terms, k: entries })
}

/// The problem's targets, totals and bounds as the fractions that they were typed as.
fn program<'a>(problem: &'a Problem, gram: &'a Gram<'a, Fraction>) -> Option<Program<'a, Fraction>> {
    let size = largest_magnitude(&problem.target);
    let mut ranges = Vec::new();
    for (&cap, &sign) in problem.qp.upper.iter().zip(&problem.qp.sign) {
        let cap = if cap.is_finite() { Some(as_typed(cap, cap)?) } else { None };
        ranges.push(if sign > 0.0 {
            (Some(Fraction::zero()), cap)
        } else {
            (cap.map(|cap| -cap), Some(Fraction::zero()))
        });
    }
    Some(Program {
        gram,
        groups: &problem.group,
        totals: problem.totals.iter().map(|&total| as_typed(total, total)).collect::<Option<_>>()?,
        target: problem.target.iter().map(|&target| as_typed(target, size)).collect::<Option<_>>()?,
        ranges,
    })
}

/// Checks every optimality condition exactly, and returns the prices if they all hold.
fn prove(program: &Program<Fraction>, beta: &[Fraction]) -> Option<Vec<Fraction>> {
    let outputs = program.gram.times(&indexed(beta));
    let price = |(group, total): (usize, &Fraction)| {
        let (mut floors, mut ceilings, mut sum) = (Vec::new(), Vec::new(), Fraction::zero());
        for j in (0..beta.len()).filter(|&j| program.groups[j] == group) {
            let (low, high) = &program.ranges[j];
            if low.as_ref().is_some_and(|low| beta[j] < *low) || high.as_ref().is_some_and(|high| beta[j] > *high) {
                return None;
            }
            sum += &beta[j];
            // No β that can still rise, or fall, may gain by it.
            let candidate = &program.target[j] - &outputs[j];
            floors.extend((high.as_ref() != Some(&beta[j])).then(|| candidate.clone()));
            ceilings.extend((low.as_ref() != Some(&beta[j])).then_some(candidate));
        }
        let (low, high) = (floors.into_iter().max(), ceilings.into_iter().min());
        let (low, high) = (low.clone().or(high.clone())?, high.or(low)?);
        (sum == *total && low <= high).then(|| (low + high) / Fraction::of(2.0))
    };
    program.totals.iter().enumerate().map(price).collect()
}
