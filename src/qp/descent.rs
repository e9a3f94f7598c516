//! A starting point for SMO with the linear kernel: move one multiplier at a time, and keep w = Σβx up to date. A step
//! then costs one row's values, where SMO's costs a row of K.
//!
//! One multiplier alone cannot keep Σβ at its total. So an imbalance is charged a price, and a penalty on its square.
//! After each pass the price takes over what the penalty was doing (an *augmented Lagrangian*).

use super::{Attempt, Event, Method, Plan, Problem, Status};
use crate::math::points::dot;
use pulp::Arch;

const MOST_PASSES: usize = 300;
/// For each row, as a mean.
const MOST_LOOKS: usize = 100;
/// A row on its bound is set aside if its slope is this share of the steepest that moved any in the last pass.
const SET_ASIDE: f64 = 0.1;
/// With few features SMO finishes sooner from a rough start, and with this many its steps cost too much.
const WIDE: usize = 2_000;
const ROUGH: f64 = 0.03;
/// The penalty, relative to a row's own ‖x‖².
const PENALTY: f64 = 0.03;

/// A feasible β, from one that is.
pub fn estimate(problem: &Problem, plan: &Plan, mut beta: Vec<f64>) -> (Vec<f64>, Attempt) {
    let (x, m, groups) = (problem.rows(), problem.m(), problem.totals.len());
    let penalty = PENALTY * dot(&problem.sizes, &problem.sizes) / m as f64;
    let goal = if x.width() > WIDE { 0.4 * plan.tol } else { ROUGH };
    let (mut w, mut prices, mut imbalances) = (problem.w(&beta), vec![0.0; groups], vec![0.0; groups]);
    let (mut rows, mut steepest_before) = (Vec::from_iter(0..m), f64::INFINITY);
    let (mut passes, mut looked, mut is_done, mut shuffler) = (0, 0, false, 1);
    Arch::new().dispatch(
        #[inline(always)]
        || {
            while !is_done && passes < MOST_PASSES && looked < MOST_LOOKS * m && penalty > 0.0 {
                let (is_whole, mut steepest) = (rows.len() == m, 0.0_f64);
                (passes, looked) = (passes + 1, looked + rows.len());
                shuffle(&mut rows, &mut shuffler);
                let mut kept = 0;
                for at in 0..rows.len() {
                    let i = rows[at];
                    let (point, group, (low, high)) =
                        (x.point(problem.qp.row_of[i]), problem.group[i], problem.range(i));
                    let slope = point.times(&w) - problem.target[i] + prices[group] + penalty * imbalances[group];
                    let moved = (beta[i] - slope / (problem.sizes[i].powi(2) + penalty)).clamp(low, high);
                    rows[kept] = i;
                    kept += usize::from(moved != beta[i] || slope.abs() <= steepest_before);
                    if moved != beta[i] {
                        point.add_to(&mut w, moved - beta[i]);
                        imbalances[group] += moved - beta[i];
                        (beta[i], steepest) = (moved, steepest.max(slope.abs()));
                    }
                }
                rows.truncate(kept);
                for (price, imbalance) in prices.iter_mut().zip(&imbalances) {
                    *price += penalty * imbalance;
                    steepest = steepest.max((penalty * imbalance).abs() / PENALTY);
                }
                steepest_before = steepest * SET_ASIDE;
                if steepest <= goal * problem.unit(&prices) {
                    (is_done, rows) = (is_whole, Vec::from_iter(0..m));
                }
                plan.listener.tell(Event::Estimate { iteration: passes });
            }
        },
    );
    problem.rebalance(&mut beta);
    (beta, Attempt { method: Method::Descent, status: Status::of(is_done), iterations: passes })
}

/// A new order for each pass makes it converge many times faster. The generator is Knuth's linear congruence.
fn shuffle(rows: &mut [usize], state: &mut u64) {
    for last in 1..rows.len() {
        *state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        rows.swap(last, (((*state >> 32) * (last as u64 + 1)) >> 32) as usize);
    }
}
