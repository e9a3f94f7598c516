//! The feature map φ of the polynomial kernel: K(x, z) = φ(x)·φ(z) + a constant.

use crate::math::Kernel;
use crate::math::points::Points;

/// One product of features, such as x₁²x₂, and how it enters (γ x·z + coef)^degree.
#[derive(Debug, Clone)]
pub struct Monomial {
    /// The features multiplied, in order and with repeats: x₁²x₂ is [0, 0, 1].
    pub factors: Vec<usize>,
    /// The multinomial coefficient. The term is ways · γ^k · coef^(degree − k) · m(x) · m(z), for k factors.
    pub ways: f64,
}

impl Monomial {
    pub fn weight(&self, gamma: f64, coef: f64, degree: u32) -> f64 {
        let order = self.factors.len() as i32;
        self.ways * gamma.powi(order) * coef.powi(degree as i32 - order)
    }
}

/// Every monomial of the kernel but the constant, highest order first; `None` if there are more than `most`.
pub fn monomials(features: usize, degree: u32, coef: f64, most: usize) -> Option<Vec<Monomial>> {
    let mut all = Vec::new();
    let mut level = vec![Monomial { factors: Vec::new(), ways: 1.0 }];
    for order in 1..=degree {
        let mut next = Vec::new();
        for lower in &level {
            for feature in lower.factors.last().copied().unwrap_or(0)..features {
                let factors = [&lower.factors[..], &[feature]].concat();
                let repeats = factors.iter().filter(|&&f| f == feature).count();
                next.push(Monomial { factors, ways: lower.ways * f64::from(degree - order + 1) / repeats as f64 });
            }
            if all.len() + next.len() > most {
                return None;
            }
        }
        level = next;
        if coef != 0.0 || order == degree {
            all.splice(0..0, level.iter().cloned());
        }
    }
    Some(all)
}

/// One entry of φ(x): √weight times a product of features.
#[derive(Debug, Clone)]
pub struct Coordinate {
    pub factors: Vec<usize>,
    pub weight: f64,
}

/// All of φ, with any constant last. `None` if the kernel has no such list, or it has more than `most` entries.
pub fn coordinates(kernel: Kernel, features: usize, most: usize) -> Option<Vec<Coordinate>> {
    let (gamma, coef, degree) = match kernel {
        Kernel::Linear => (1.0, 0.0, 1),
        Kernel::Poly { gamma, coef, degree } if coef >= 0.0 => (gamma, coef, degree),
        _ => return None,
    };
    let constant = (coef > 0.0).then(|| Monomial { factors: Vec::new(), ways: 1.0 });
    let all = monomials(features, degree, coef, most - constant.iter().count())?.into_iter().chain(constant);
    Some(all.map(|each| Coordinate { weight: each.weight(gamma, coef, degree), factors: each.factors }).collect())
}

/// φ of a convex polynomial kernel, without its constant.
pub struct FeatureMap(Vec<(Vec<usize>, f64)>);

impl FeatureMap {
    /// `None` for other kernels, or if φ(x) would have more than `most` entries.
    pub fn of(kernel: Kernel, features: usize, most: usize) -> Option<Self> {
        let Kernel::Poly { gamma, coef, degree } = kernel else { return None };
        let terms = monomials(features, degree, coef, most).filter(|_| kernel.is_always_convex())?;
        Some(Self(terms.iter().map(|m| (m.factors.clone(), m.weight(gamma, coef, degree).sqrt())).collect()))
    }

    pub fn width(&self) -> usize {
        self.0.len()
    }

    /// Shape (rows, width).
    pub fn apply(&self, x: &Points) -> Points {
        let mut values = Vec::with_capacity(x.count() * self.width());
        for row in x.points() {
            values.extend(
                self.0.iter().map(|(factors, root)| factors.iter().fold(*root, |product, &k| product * row[k])),
            );
        }
        Points::new(values, self.width())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::points::dot;

    #[test]
    fn the_feature_map_reproduces_the_kernel() {
        let x = Points::new(vec![1.0, -2.0, 0.5, 3.0, 0.25, -1.0], 3);
        for (coef, degree) in [(0.0, 3), (1.0, 2), (2.5, 5)] {
            let kernel = Kernel::Poly { gamma: 0.7, coef, degree };
            let phi = FeatureMap::of(kernel, 3, 100).unwrap().apply(&x);
            let rebuilt = dot(phi.point(0).values, phi.point(1).values) + f64::powi(coef, degree as i32);
            assert!((rebuilt - kernel.value(x.point(0).values, x.point(1).values)).abs() < 1e-10);
        }
    }
}
