//! One more axis that makes a kernel's boundary flat.
//!
//! f(x) = w·φ(x) + b is the sum of a part that is linear in x and a curved rest. That rest is a coordinate in feature
//! space. With it as a point's height, f(x) = slopes·x + steepness × height + intercept.

use super::machine::Machine;
use crate::math::Kernel;
use crate::math::features::coordinates;
use crate::math::points::dot;
use crate::stages::{Answer, Goal};

pub struct Lift {
    pub slopes: Vec<f64>,
    pub steepness: f64,
    pub intercept: f64,
    /// The features multiplied, if the height is just one product.
    pub product: Option<Vec<usize>>,
}

impl Lift {
    /// `None` unless a classifier with one or two features has a curved boundary.
    pub fn of(machine: &Machine, answer: &Answer) -> Option<Self> {
        let (k, width) = (&machine.qp.k, machine.qp.k.x.width());
        let is_curved =
            !matches!(k.kernel, Kernel::Linear | Kernel::Precomputed) && !answer.optimum.certificate.is_flat;
        if machine.goal() != Goal::Classify || width > 2 || !is_curved {
            return None;
        }
        let mut lift =
            Self { slopes: vec![0.0; width], steepness: 1.0, intercept: answer.intercept.value, product: None };
        let Some(map) = coordinates(k.kernel, width, 1_000) else { return Some(lift) };
        let mut curved = Vec::new();
        for each in map {
            let term = |i: usize| answer.coefficients[i] * each.factors.iter().map(|&f| k.point(i)[f]).product::<f64>();
            let (sum, size) =
                (0..machine.n()).map(term).fold((0.0, 0.0), |(sum, size), term| (sum + term, size + term.abs()));
            match each.factors[..] {
                _ if f64::abs(sum) <= 1e-9 * size => {}
                [] => lift.intercept += each.weight * sum,
                [feature] => lift.slopes[feature] = each.weight * sum,
                _ => curved.push((each.factors, each.weight * sum)),
            }
        }
        if let [(product, coefficient)] = &curved[..] {
            (lift.product, lift.steepness) = (Some(product.clone()), *coefficient);
        }
        (!curved.is_empty()).then_some(lift)
    }

    /// The height at which a point would have this f.
    pub fn height(&self, x: &[f64], f: f64) -> f64 {
        (f - dot(&self.slopes, x) - self.intercept) / self.steepness
    }
}
