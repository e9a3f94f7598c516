//! φ and w written out, for the kernels whose feature space is small enough.

use super::expr::{Expr, math};
use super::numbers::{as_data, product};
use super::{Lesson, Solved};
use crate::math::features::{Coordinate, coordinates};
use crate::math::number::as_written;
use crate::math::{Kernel, Real};

/// A φ with more entries than this is not put into formulas.
const SHORT: usize = 10;

/// value × √weight, with no root where that is a fraction.
fn times_root(value: Real, weight: f64, written: impl Fn(Real) -> Expr) -> Expr {
    let (root, square) = (Real::typed(weight.sqrt()), Real::typed(weight));
    if root.exact.is_some() && (root.clone() * root.clone()).exact == square.exact {
        return written(value * root);
    }
    let size = written(value.clone().abs()).factor().times(math!("√{}", as_data(square).factor()));
    size.map_or_else(|| math!("0"), |size| if value.value < 0.0 { size.negated() } else { size })
}

impl Lesson<'_> {
    /// The entries of φ, if there are few. The linear kernel's are the features.
    pub(super) fn short_map(&self) -> Option<Vec<Coordinate>> {
        coordinates(self.qp().k.kernel, self.qp().k.x.width(), SHORT)
    }

    /// What w is multiplied by: x, or φ(x) with a kernel.
    pub(super) fn mapped(&self, point: Expr) -> Expr {
        if self.qp().k.kernel == Kernel::Linear { point } else { math!("φ({})", point) }
    }

    /// An entry of φ as a formula in the features.
    pub(super) fn coordinate_name(&self, coordinate: &Coordinate) -> Expr {
        let root = times_root(Real::typed(1.0), coordinate.weight, as_data);
        root.times(product(&coordinate.factors, self.qp().k.x.width())).unwrap_or_default()
    }

    fn product_at(&self, coordinate: &Coordinate, i: usize) -> Real {
        let cell = |&feature: &usize| self.qp().k.point(i)[feature];
        let is_typed = self.fit.rows.params.scale == crate::data::scale::Scale::None;
        let cells =
            coordinate.factors.iter().map(cell).map(|cell| Real::new(cell, as_written(cell).filter(|_| is_typed)));
        cells.fold(Real::typed(1.0), |product, cell| product * cell)
    }

    /// An entry of φ(xᵢ).
    pub(super) fn coordinate_at(&self, coordinate: &Coordinate, i: usize) -> Expr {
        times_root(self.product_at(coordinate, i), coordinate.weight, as_data)
    }
}

impl Solved<'_> {
    /// An entry of w = Σᵢ cᵢ φ(xᵢ), as it is written and as a number.
    pub(super) fn w_along(&self, coordinate: &Coordinate) -> (Expr, f64) {
        let term = |i: usize| self.machine().weight(self.answer, i) * self.product_at(coordinate, i);
        let terms: Vec<Real> = self.answer.support_vectors().into_iter().map(term).collect();
        let size = terms.iter().map(|term| term.value.abs()).sum();
        let sum = terms.into_iter().sum::<Real>().without_noise(size) / self.answer.constants.divisor.clone();
        let value = sum.value * coordinate.weight.sqrt();
        match sum.exact {
            Some(_) => (times_root(sum, coordinate.weight, |value| self.exactly(value)), value),
            None => (self.beside(Real::new(value, None), self.length_of_w()), value),
        }
    }

    pub(super) fn length_of_w(&self) -> f64 {
        self.answer.optimum.certificate.w_squared.sqrt() / self.answer.constants.divisor.value
    }

    /// αᵀPα, which is ‖w‖² before any division by ρ.
    pub(super) fn square(&self) -> Real {
        match self.answer.optimum.exact {
            Some(_) => (self.answer.objective() - self.linear_term()) * Real::typed(2.0),
            None => Real::new(self.answer.optimum.certificate.w_squared, None),
        }
    }

    /// qᵀα.
    pub(super) fn linear_term(&self) -> Real {
        (0..self.qp().m()).map(|j| self.answer.alpha(j) * self.machine().q(self.answer, j)).sum()
    }
}
