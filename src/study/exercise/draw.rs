//! Makes problems that are fit to set. Each is built backwards from its support vectors, and then proved by solving it.
//!
//! Problems of a kind are alike in difficulty: they have the same number of points in each state, and so as many equations.

use super::steps::Working;
use super::{Kind, Setup};
use crate::data::Dataset;
use crate::error::{Result, error};
use crate::math::Kernel;
use crate::math::points::dot;
use crate::qp::{self, State};
use crate::study::fit::Watch;
use crate::study::trace::Trace;
use nalgebra::{Matrix4, Vector4};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rayon::prelude::*;
use std::collections::HashSet;

const MOST_DENOMINATOR: u8 = 10;
const MOST_TRIES: usize = 2_000_000;
/// A steeper f leaves a margin too narrow to draw.
const MOST_W_SQUARED: f64 = 5.0;

#[derive(Debug, Clone, PartialEq)]
pub struct Problem {
    pub x: Vec<[f64; 2]>,
    pub y: Vec<f64>,
    pub setup: Setup,
    /// No two students' are the same, so that copying is no use.
    answer: String,
}

#[derive(Clone, Copy)]
struct Point {
    x: [f64; 2],
    y: f64,
    alpha: f64,
}

/// The free support vectors, those at C, and the other points.
fn counts(kind: Kind) -> (usize, usize, usize) {
    match kind {
        Kind::HardMargin | Kind::Kernel => (3, 0, 3),
        Kind::SoftMargin => (2, 1, 3),
        Kind::Smo => (2, 1, 1),
    }
}

pub fn is_simple(value: f64) -> bool {
    (1..=MOST_DENOMINATOR).map(|bottom| value * f64::from(bottom)).any(|top| (top - top.round()).abs() < 1e-9)
}

/// A student's problem depends on the seed and the name, so a longer list leaves the others as they were.
pub fn set(kind: Kind, seed: u64, students: &[String]) -> Result<Vec<Problem>> {
    let first_draw = |name: &String| {
        let mut draw = Draw::new(kind, seed, name);
        (draw.problem(), draw)
    };
    let (drawn, mut seen): (Vec<_>, _) = (students.par_iter().map(first_draw).collect(), HashSet::new());
    let mut problems = Vec::new();
    for (mut problem, mut draw) in drawn {
        while problem.as_ref().is_some_and(|problem| !seen.insert(problem.answer.clone())) {
            problem = draw.problem();
        }
        problems
            .push(problem.ok_or_else(|| error!("there are not enough different problems of this kind. Set fewer."))?);
    }
    Ok(problems)
}

struct Draw {
    kind: Kind,
    kernel: Kernel,
    random: ChaCha8Rng,
    tries: usize,
}

impl Draw {
    fn new(kind: Kind, seed: u64, name: &str) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(
            name.bytes().fold(kind as u64, |hash: u64, byte| hash.wrapping_mul(257).wrapping_add(byte.into())),
        );
        let kernel =
            if kind == Kind::Kernel { Kernel::Poly { gamma: 1.0, coef: 1.0, degree: 2 } } else { Kernel::Linear };
        Self { kind, kernel, random, tries: 0 }
    }

    fn below(&mut self, count: usize) -> usize {
        self.random.next_u32() as usize % count
    }

    fn place(&mut self) -> [f64; 2] {
        let reach = self.kind.reach();
        [(); 2].map(|()| self.below(2 * reach as usize + 1) as f64 - f64::from(reach))
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }

    fn problem(&mut self) -> Option<Problem> {
        while self.tries < MOST_TRIES {
            self.tries += 1;
            if let Some(problem) = self.support_vectors().and_then(|(points, b)| self.completed(points, b)) {
                return Some(problem);
            }
        }
        None
    }

    fn output(&self, points: &[Point], x: [f64; 2]) -> f64 {
        points.iter().map(|point| point.alpha * point.y * self.kernel.value(&point.x, &x)).sum()
    }

    /// Three random points, if the equations that put the free ones on their edges have simple multipliers and b.
    fn support_vectors(&mut self) -> Option<(Vec<Point>, f64)> {
        let (free, sign) = (counts(self.kind).0, if self.below(2) == 0 { 1.0 } else { -1.0 });
        let mut points = [1.0, 1.0, -1.0].map(|y| Point { x: self.place(), y: sign * y, alpha: 1.0 });
        self.shuffle(&mut points);
        // The unknowns are the three multipliers and b. One that is at C has the equation α = 1.
        let system = Matrix4::from_fn(|i, j| match (i, j) {
            (3, 3) => 0.0,
            (3, _) => points[j].y,
            _ if i >= free => f64::from(i == j),
            (_, 3) => 1.0,
            _ => points[j].y * self.kernel.value(&points[j].x, &points[i].x),
        });
        let sides = Vector4::from_fn(|i, _| points.get(i).map_or(0.0, |point| if i < free { point.y } else { 1.0 }));
        let solved = system.lu().solve(&sides)?;
        let cap = if free == 3 { 4.01 } else { 0.99 };
        let is_fit =
            (0..free).all(|i| (0.01..cap).contains(&solved[i])) && solved.iter().all(|&value| is_simple(value));
        let points = (0..3).map(|i| Point { alpha: solved[i], ..points[i] });
        // A b of 0 would hide a wrong sign.
        (is_fit && solved[3].abs() > 0.01).then(|| (points.collect(), solved[3]))
    }

    /// With points that lie clear of the margin, as many in each class.
    fn completed(&mut self, mut points: Vec<Point>, b: f64) -> Option<Problem> {
        let ((free, capped, clear), w) =
            (counts(self.kind), [[1.0, 0.0], [0.0, 1.0]].map(|unit| self.output(&points, unit)));
        let is_slanted = w.iter().all(|&w| w.abs() > 0.01 && is_simple(w)) && dot(&w, &w) <= MOST_W_SQUARED + 1e-9;
        let has_slack = |point: &Point| point.y * (self.output(&points, point.x) + b) < 0.99;
        if (self.kernel == Kernel::Linear && !is_slanted) || !points[free..].iter().all(has_slack) {
            return None;
        }
        let each = (free + capped + clear) / 2;
        for _ in 0..60 {
            let x = self.place();
            let f = self.output(&points, x) + b;
            let has_room = points.iter().filter(|point| point.y == f.signum()).count() < each;
            points.extend((f.abs() > 1.01 && has_room).then_some(Point { x, y: f.signum(), alpha: 0.0 }));
        }
        let new_point = self.place();
        let mut places: Vec<[i8; 2]> =
            points.iter().map(|point| point.x).chain([new_point]).map(|x| x.map(|x| x as i8)).collect();
        places.sort_unstable();
        places.dedup();
        let f = self.output(&points, new_point) + b;
        let suits_a_kernel = || !is_parted_by_a_line(&points) && f.abs() > 0.01 && is_simple(f);
        if places.len() != 2 * each + 1 || (self.kind == Kind::Kernel && !suits_a_kernel()) {
            return None;
        }
        self.shuffle(&mut points);
        let (x, y) = points.iter().map(|point| (point.x, point.y)).unzip();
        self.proved(Problem {
            x,
            y,
            setup: Setup { kind: self.kind, new_point, pairs: [(0, 1); 2] },
            answer: if self.kind == Kind::Kernel { format!("{f:.6}") } else { String::new() },
        })
    }

    /// The problem, if the solver finds one optimum in simple fractions, with the states intended and nothing to remark on.
    fn proved(&mut self, mut problem: Problem) -> Option<Problem> {
        let data = Dataset::new(&problem.x, &problem.y).ok()?;
        let params = crate::Params { solver: qp::Solver::Smo, ..self.kind.params() };
        if self.kind == Kind::Smo {
            problem.setup.pairs = self.pairs(&problem)?;
        }
        let trace = Trace::run(&data, &params, &Watch::default()).ok()?;
        let answer = trace.machines[0].answer().filter(|_| trace.diagnoses.is_empty())?;
        let exact = answer.optimum.exact.as_ref()?;
        let numbers: Vec<_> = exact.alpha.iter().chain(exact.w.iter().flatten()).chain(&exact.prices).collect();
        let states = (answer.count(State::Free), answer.count(State::AtC), answer.count(State::Zero));
        problem.answer += &format!("{numbers:?} {:?}", problem.setup.pairs);
        (states == counts(self.kind) && numbers.iter().all(|number| *number.denom() <= MOST_DENOMINATOR.into()))
            .then_some(problem)
    }

    /// Two steps in simple fractions. The first is not clipped, and the second is.
    fn pairs(&mut self, problem: &Problem) -> Option<[(usize, usize); 2]> {
        let qp = super::steps::program(&problem.x, &problem.y);
        let prepared = qp::Problem::precise(&qp);
        let mut all: Vec<(usize, usize)> = (0..4).flat_map(|i| (i + 1..4).map(move |j| (i, j))).collect();
        self.shuffle(&mut all);
        let mut sequences = all.iter().flat_map(|&first| all.iter().map(move |&second| [first, second]));
        sequences.find(|&pairs| {
            let [first, second] = Working::of(&prepared, pairs);
            let is_plain = |step: &Working| step.numbers().all(is_simple) && step.moves();
            is_plain(&first)
                && is_plain(&second)
                && first.ends_free(&qp) == 2
                && second.ends_free(&qp) == 1
                && second.is_clipped()
        })
    }
}

/// Between such small points, any gap has a direction in small whole numbers.
fn is_parted_by_a_line(points: &[Point]) -> bool {
    let mut directions = (-8..=8).flat_map(|a| (-8..=8).map(move |b| [f64::from(a), f64::from(b)]));
    directions.any(|along| {
        let least = |y: f64| {
            points
                .iter()
                .filter(|point| point.y == y)
                .map(|point| y * dot(&along, &point.x))
                .fold(f64::INFINITY, f64::min)
        };
        least(1.0) + least(-1.0) > 0.0
    })
}
