//! Sequential minimal optimisation: two multipliers move at a time, and the rest stay fixed.
//!
//! `step` is that move. `plain` repeats it in the simplest way, and runs on hand-sized problems. `blocked` is the
//! same method tuned for a hundred thousand rows.

mod block;
mod blocked;
mod choose;
mod log;
mod pace;
pub mod plain;
mod scan;
mod step;

pub use blocked::Blocked;
pub use log::{Logged, Report};
pub use pace::{is_stiff, work_limit};
pub use step::Step;

/// Up to this many unknowns, `plain` runs.
pub const HAND_SIZED: usize = 100;

/// How an exercise sets the first steps. After its pairs, SMO chooses its own.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Script {
    /// Where to start.
    pub alpha: Option<Vec<f64>>,
    /// The b that the first errors are shown with. It cancels out of every step.
    pub intercept: Option<f64>,
    /// Positions among the unknowns.
    pub pairs: Vec<(usize, usize)>,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::points::Points;
    use crate::math::{Kernel, KernelMatrix};
    use crate::qp::{Balance, Plan, Problem, Qp, Solver, Status};
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded(40))]

        /// No polish runs here, so a fault in either solver shows.
        #[test]
        fn the_tuned_solver_agrees_with_the_plain_one(
            cells in prop::collection::vec(-2.0..2.0f64, 3 * 150),
            (twins, two_groups, is_rbf) in (any::<bool>(), any::<bool>(), any::<bool>()),
        ) {
            let (n, m) = (150, if twins { 300 } else { 150 });
            let kernel = if is_rbf { Kernel::Rbf { gamma: 0.5 } } else { Kernel::Linear };
            let k = KernelMatrix { kernel, x: Points::new(cells[n..].to_vec(), 2).into(), members: (0..n).collect() };
            let sign: Vec<f64> = (0..m).map(|j| if j < m / 2 { 1.0 } else { -1.0 }).collect();
            let sides = [1.0, -1.0].map(|sign| Balance::Side { sign, total: m as f64 / 8.0 });
            let qp = Qp {
                k,
                row_of: (0..m).map(|j| j % n).collect(),
                q: (0..m).map(|j| 0.1 - sign[j] * cells[j % n]).collect(),
                sign,
                balances: if two_groups { sides.into() } else { vec![Balance::Signed(0.0)] },
                upper: vec![1.0; m],
                start: vec![if two_groups { 0.25 } else { 0.0 }; m],
            };
            let (problem, plan) = (Problem::precise(&qp), Plan { polished: false, ..Plan::plain(Solver::Smo, 1e-6) });
            let mut tuned = Blocked::new(&problem, &plan, None);
            tuned.converge(1e12);
            let objectives = [plain::solve(&problem, &plan, None), tuned.finish()].map(|run| {
                assert_eq!(run.attempt().status, Status::Optimal);
                let alpha = &run.raw_alpha;
                (0..m).map(|i| alpha[i] * (qp.q[i] + 0.5 * (0..m).map(|j| qp.p(i, j) * alpha[j]).sum::<f64>())).sum::<f64>()
            });
            prop_assert!((objectives[0] / objectives[1] - 1.0).abs() < 1e-7, "{objectives:?}");
        }
    }
}
