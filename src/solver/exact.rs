//! The answer in fractions, for problems small enough to do on paper.
//!
//! The active-set method is run again in rational numbers, on the decimals that the user typed. The
//! optimality conditions are then checked with no tolerance, so a fraction is proved and never guessed.

use super::active_set::Program;
use super::gram::{Gram, Number, indexed};
use super::{Optimum, Plan};
use crate::kernel::Kernel;
use crate::kernel::features::monomials;
use crate::points::dot;
use crate::stages::bounds::Bounds;
use crate::stages::intercept::is_floor;
use crate::stages::objective::Objective;
use crate::stages::support::{self, State};
use num_bigint::BigInt;
use num_rational::BigRational as Fraction;
use num_traits::Zero;

const MOST_ROWS: usize = 40;
const MOST_FEATURES: usize = 12;
/// With more free support vectors than this, the fractions are too long to be worth finding.
const MOST_FREE: usize = 14;
const MOST_CHARACTERS: usize = 20;
const MOST_TERMS: usize = 20;

/// An optimum in rational numbers.
#[derive(Debug, Clone)]
pub struct Exact {
    /// Shape (n).
    pub alpha: Vec<Fraction>,
    /// f(xᵢ) without the intercept. Shape (n).
    pub outputs: Vec<Fraction>,
    /// For the linear kernel. Shape (features).
    pub w: Option<Vec<Fraction>>,
    /// b.
    pub intercept: Fraction,
    /// ½ αᵀPα + qᵀα.
    pub objective: Fraction,
    /// f(x) − b written out: the features multiplied in each term, and its coefficient.
    pub terms: Option<Vec<(Vec<usize>, Fraction)>>,
}

pub fn is_readable(fraction: &Fraction) -> bool {
    fraction.to_string().len() <= MOST_CHARACTERS
}

/// The decimal that was typed: any decimal of up to 15 digits survives the trip through f64.
fn typed(value: f64) -> Fraction {
    let text = format!("{value:.14e}");
    let (digits, exponent) = text.split_once('e').expect("scientific notation");
    let digits: BigInt = digits.replace('.', "").parse().expect("digits");
    Fraction::from(digits) * Fraction::of(10.0).pow(exponent.parse::<i32>().expect("an exponent") - 14)
}

/// Whether `typed` loses nothing, and stays small enough to compute with quickly.
fn is_short(value: f64) -> bool {
    value == 0.0 || ((1e-12..1e15).contains(&value.abs()) && format!("{value:.12e}").parse() == Ok(value))
}

/// Adds the fractions where they can be had, and rounds the decimals from them.
pub fn in_fractions(mut optimum: Optimum, objective: &Objective, bounds: &Bounds, plan: &Plan) -> Optimum {
    let hand_sized = objective.k.n() <= MOST_ROWS && objective.k.x.width() <= MOST_FEATURES;
    if plan.as_typed && plan.polished && hand_sized {
        optimum.exact = solve(&optimum.alpha, objective, bounds);
    }
    if let Some(exact) = &optimum.exact {
        let decimals = |fractions: &Vec<Fraction>| fractions.iter().map(Number::approximate).collect::<Vec<f64>>();
        let capped = decimals(&exact.alpha).into_iter().zip(bounds.caps);
        optimum.alpha = capped.map(|(alpha, &cap)| if alpha >= cap * (1.0 - 1e-15) { cap } else { alpha }).collect();
        optimum.outputs = decimals(&exact.outputs);
        optimum.w = exact.w.as_ref().map(decimals);
        optimum.certificate.objective = exact.objective.approximate();
        optimum.certificate.cost = -optimum.certificate.objective;
        (optimum.certificate.relative_gap, optimum.certificate.balance, optimum.certificate.violation) =
            (0.0, 0.0, 0.0);
    }
    optimum
}

fn solve(alpha: &[f64], objective: &Objective, bounds: &Bounds) -> Option<Exact> {
    let (k, y, n) = (objective.k, objective.y, objective.k.n());
    let (gamma, coef, degree) = match k.kernel {
        Kernel::Linear => (1.0, 0.0, 1),
        Kernel::Poly { gamma, coef, degree } if degree <= 6 => (gamma, coef, degree),
        _ => return None,
    };
    let states = support::sort(alpha, bounds.caps);
    let mut inputs = (0..n).flat_map(|i| k.point(i)).chain([&gamma, &coef]);
    if !inputs.all(|&value| is_short(value)) || states.iter().filter(|&&state| state == State::Free).count() > MOST_FREE
    {
        return None;
    }
    let x: Vec<Vec<Fraction>> = (0..n).map(|i| k.point(i).iter().map(|&value| typed(value)).collect()).collect();
    let (gamma, coef) = (typed(gamma), typed(coef));
    let mut entries = vec![Fraction::zero(); n * n];
    for (i, j) in (0..n).flat_map(|i| (0..=i).map(move |j| (i, j))) {
        entries[i * n + j] = (&gamma * dot(&x[i], &x[j]) + &coef).pow(degree as i32);
        entries[j * n + i] = entries[i * n + j].clone();
    }
    let gram = Gram::dense(entries.into(), vec![0.0; n]);
    let range = |i: usize| if y[i] > 0.0 { (0.0, bounds.caps[i]) } else { (-bounds.caps[i], 0.0) };
    let program = Program::new(&gram, y, range, typed);
    let (beta, _) = program.minimise((0..n).map(|i| typed(alpha[i] * y[i])).collect());

    let alpha: Vec<Fraction> = beta.iter().zip(y).map(|(beta, &y)| beta * Fraction::of(y)).collect();
    let outputs = gram.times(&indexed(&beta));
    let intercept = prove(&alpha, &outputs, y, bounds.caps)?;
    let terms = monomials(k.x.width(), degree, coef.approximate(), MOST_TERMS).map(|monomials| {
        let terms = monomials.into_iter().map(|monomial| {
            let at_rows: Vec<Fraction> =
                x.iter().map(|row| monomial.factors.iter().map(|&f| &row[f]).product()).collect();
            let order = monomial.factors.len() as i32;
            let weight = Fraction::of(monomial.ways.round()) * gamma.pow(order) * coef.pow(degree as i32 - order);
            (monomial.factors, weight * dot(&beta, &at_rows))
        });
        terms.collect::<Vec<_>>()
    });
    let coefficients = terms.as_ref().map(|terms| terms.iter().map(|(_, value)| value.clone()).collect::<Vec<_>>());
    let terms = terms.filter(|_| coefficients.iter().flatten().all(is_readable));
    let w = coefficients.filter(|_| k.kernel == Kernel::Linear);
    let objective = dot(&beta, &outputs) / Fraction::of(2.0) - alpha.iter().sum::<Fraction>();
    let readable = alpha.iter().chain(w.iter().flatten()).chain([&intercept]).all(is_readable);
    readable.then_some(Exact { alpha, outputs, w, intercept, objective, terms })
}

/// Checks every optimality condition exactly, and returns the intercept if they all hold.
fn prove(alpha: &[Fraction], outputs: &[Fraction], y: &[f64], caps: &[f64]) -> Option<Fraction> {
    let (mut floors, mut ceilings, mut balance) = (Vec::new(), Vec::new(), Fraction::zero());
    for i in 0..alpha.len() {
        let cap = caps[i].is_finite().then(|| typed(caps[i]));
        if alpha[i] < Fraction::zero() || cap.as_ref().is_some_and(|cap| alpha[i] > *cap) {
            return None;
        }
        balance += &alpha[i] * Fraction::of(y[i]);
        let candidate = Fraction::of(y[i]) - &outputs[i];
        // A row must stay out of the margin unless α = C, and must reach it unless α = 0.
        for (binds, state) in [(cap.as_ref() != Some(&alpha[i]), State::Zero), (!alpha[i].is_zero(), State::AtC)] {
            if binds {
                if is_floor(y[i], state) { &mut floors } else { &mut ceilings }.push(candidate.clone());
            }
        }
    }
    let (low, high) = (floors.into_iter().max()?, ceilings.into_iter().min()?);
    (balance.is_zero() && low <= high).then(|| (low + high) / Fraction::of(2.0))
}
