//! When SMO gives up.

use crate::math::points::{dot, largest_magnitude};
use crate::qp::{Plan, Problem};

/// A step moves a multiplier by about 1/K[i,i]. Past this C × K[i,i], too many are needed to reach the cap.
const STIFF: f64 = 2e5;
/// A stiff problem is first judged after this much work, and this many steps for each unknown.
const FIRST_LOOK: (f64, usize) = (1.5e10, 30);
/// The violation of a classifier at α = 0, in the problem's own unit.
const AT_THE_START: f64 = 2.0;

/// The work, in multiplications, after which SMO gives up on one of several problems that share the time.
pub fn work_limit(rows: usize, problems: usize) -> f64 {
    5e11 / (problems as f64).sqrt() + 1e3 * (rows as f64).powi(2)
}

/// Only the data can make it so: a huge C alone does no harm where the classes part.
pub fn is_stiff(problem: &Problem) -> bool {
    largest_magnitude(&problem.qp.upper).min(1e3) * dot(&problem.sizes, &problem.sizes) / problem.m() as f64 > STIFF
}

/// Tells early that a run on unscaled data will not finish.
pub struct Pace {
    first_look: f64,
    fewest_steps: usize,
    /// The work when the violation was last below where it starts.
    last_good: f64,
}

impl Pace {
    pub fn new(problem: &Problem, plan: &Plan) -> Self {
        let first_look = if is_stiff(problem) { FIRST_LOOK.0 / (plan.problems as f64).sqrt() } else { f64::INFINITY };
        Self { first_look, fewest_steps: FIRST_LOOK.1 * problem.m(), last_good: 0.0 }
    }

    /// Whether the later half of all the work so far has left it no nearer than at the start.
    pub fn is_hopeless(&mut self, work: f64, steps: usize, violation: f64) -> bool {
        if violation < AT_THE_START {
            self.last_good = work;
        }
        work >= self.first_look && steps >= self.fewest_steps && work > 2.0 * self.last_good
    }
}
