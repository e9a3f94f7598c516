//! An active-set method for
//!
//! ```text
//! minimise ½ βᵀKβ − targetᵀβ   subject to   Σβ = 0,   low ≤ β ≤ high
//! ```
//!
//! It solves the optimality equations of the free multipliers, lets go of any that hits a bound, and takes
//! in the one that most wants to move, until none does. K may be singular. From a good start that takes a
//! step or two, and multipliers end exactly on their bounds.

use super::basis::Basis;
use super::gram::{Gram, Number, indexed};
use super::problem::Problem;

/// The last multiplier that rounding left this near a bound, relative to the other free ones, is put on it.
const SNAP: f64 = 1e-10;
/// How often the outputs are recomputed to shed the rounding of the steps so far.
const REFRESHES: usize = 6;

pub struct Program<'a, T: Number> {
    pub gram: &'a Gram<'a, T>,
    pub target: Vec<T>,
    /// (low, high), with `None` for no bound.
    pub ranges: Vec<(Option<T>, Option<T>)>,
}

pub enum End<T> {
    Minimum,
    /// The objective falls for ever along this direction.
    Ray(Vec<(usize, T)>),
    GaveUp,
}

impl<'a, T: Number> Program<'a, T> {
    pub fn new(
        gram: &'a Gram<'a, T>,
        target: &[f64],
        range: impl Fn(usize) -> (f64, f64),
        number: impl Fn(f64) -> T,
    ) -> Self {
        let bound = |value: f64| value.is_finite().then(|| number(value));
        let ranges = (0..gram.n()).map(range).map(|(low, high)| (bound(low), bound(high))).collect();
        Self { gram, target: target.iter().map(|&value| T::of(value)).collect(), ranges }
    }

    pub fn of(problem: &Problem, gram: &'a Gram<'a, T>) -> Self {
        Self::new(gram, problem.y, |i| problem.range(i), T::of)
    }

    /// `start` must be within the bounds and sum to 0, up to rounding.
    pub fn minimise(&self, start: Vec<T>) -> (Vec<T>, End<T>) {
        let mut search = Search::new(self, start);
        let end = search.run();
        (search.beta, end)
    }

    /// How far βᵢ = `value` is from its bound in the direction of `change`, and that bound.
    fn room(&self, i: usize, value: &T, rising: bool) -> Option<(T, &T)> {
        let (low, high) = &self.ranges[i];
        match rising {
            true => high.as_ref().map(|high| (high.clone() - value.clone(), high)),
            false => low.as_ref().map(|low| (value.clone() - low.clone(), low)),
        }
    }

    fn can_move(&self, i: usize, value: &T, rising: bool) -> bool {
        self.room(i, value, rising).is_none_or(|(room, _)| room > T::zero())
    }

    fn nearest_bound(&self, i: usize, value: &T) -> (f64, Option<&T>) {
        let rooms = [false, true].into_iter().filter_map(|rising| self.room(i, value, rising));
        let nearest = rooms.map(|(room, bound)| (room.approximate(), Some(bound))).min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.unwrap_or((f64::INFINITY, None))
    }
}

struct Search<'a, T: Number> {
    program: &'a Program<'a, T>,
    beta: Vec<T>,
    /// Kβ. The target is kept apart because it would swamp very small outputs.
    outputs: Vec<T>,
    basis: Basis<'a, T>,
}

impl<'a, T: Number> Search<'a, T> {
    fn new(program: &'a Program<'a, T>, beta: Vec<T>) -> Self {
        let gram = program.gram;
        let depth = |i: usize| program.nearest_bound(i, &beta[i]).0;
        let mut free: Vec<usize> = (0..gram.n()).filter(|&i| depth(i) > 0.0).collect();
        free.sort_by(|&i, &j| depth(j).total_cmp(&depth(i)));
        // A small reference loses the fewest digits when it is subtracted from the others.
        let reference = free.iter().copied().min_by(|&i, &j| gram.sizes[i].total_cmp(&gram.sizes[j])).unwrap_or(0);
        let mut basis = Basis::new(gram, reference);
        free.into_iter().filter(|&i| i != reference).for_each(|i| basis.admit(basis.probe(i)));
        let mut search = Self { program, beta, outputs: Vec::new(), basis };
        search.refresh();
        search
    }

    fn run(&mut self) -> End<T> {
        let (mut solved, mut fresh, mut snapped, mut refreshes) = (false, false, false, 0);
        for _ in 0..self.program.gram.step_limit() {
            if !solved {
                solved = self.solve_basis();
            } else if let Some((j, rising)) = self.most_eager() {
                fresh = false;
                match self.enter(j, rising) {
                    Ok(still_solved) => solved = still_solved,
                    Err(ray) => return End::Ray(ray),
                }
            } else if (fresh && snapped) || refreshes == REFRESHES || T::ROUNDING == 0.0 {
                return End::Minimum;
            } else {
                if fresh {
                    self.snap();
                    snapped = true;
                }
                self.refresh();
                (solved, fresh, refreshes) = (false, true, refreshes + 1);
            }
        }
        End::GaveUp
    }

    /// The objective's slope when βᵢ rises and the reference falls.
    fn slope(&self, i: usize) -> T {
        let (r, target) = (self.basis.reference, &self.program.target);
        (self.outputs[i].clone() - self.outputs[r].clone()) - (target[i].clone() - target[r].clone())
    }

    /// Moves to the minimum over the basis. False if a bound got in the way.
    fn solve_basis(&mut self) -> bool {
        if self.basis.members.is_empty() {
            return true;
        }
        let direction = self.basis.newton(self.basis.members.iter().map(|&i| self.slope(i)).collect());
        let blocker = self.advance(&direction, Some(T::of(1.0))).flatten();
        blocker.inspect(|&i| self.basis.remove(i, None)).is_none()
    }

    /// The multiplier outside the basis with the steepest way down, and whether that way is up.
    fn most_eager(&self) -> Option<(usize, bool)> {
        let (sizes, target, r) = (&self.program.gram.sizes, &self.program.target, self.basis.reference);
        let mass: f64 = self.beta.iter().zip(sizes).map(|(beta, size)| beta.approximate().abs() * size).sum();
        let mut outside = vec![true; sizes.len()];
        self.basis.all().for_each(|i| outside[i] = false);
        let mut best = None;
        let mut steepest = 0.0;
        for j in (0..sizes.len()).filter(|&j| outside[j]) {
            let slope = self.slope(j).approximate();
            let step_in_target = (target[j].approximate() - target[r].approximate()).abs();
            let noise = 4.0 * T::ROUNDING * ((sizes[j] + sizes[r]) * mass + step_in_target);
            if slope.abs() > noise.max(steepest) && self.program.can_move(j, &self.beta[j], slope < 0.0) {
                (best, steepest) = (Some((j, slope < 0.0)), slope.abs());
            }
        }
        best
    }

    /// Moves βⱼ downhill. Returns whether the basis is still solved, or a ray if nothing ever stops it.
    fn enter(&mut self, j: usize, rising: bool) -> Result<bool, Vec<(usize, T)>> {
        let probe = self.basis.probe(j);
        let downhill = |value: T| if rising { value } else { -value };
        let mut direction: Vec<_> = probe.direction.iter().map(|(i, change)| (*i, downhill(change.clone()))).collect();
        let length = probe.curvature.clone().map(|curvature| downhill(-self.slope(j)) / curvature);
        if length.is_none() {
            // On a flat direction, a change that is only rounding would end an endless step far away.
            let real = |change: &T| change.approximate().abs() > 1e4 * T::ROUNDING;
            direction.retain(|(_, change)| real(change));
        }
        match self.advance(&direction, length) {
            None => return Err(direction),
            Some(None) => self.basis.admit(probe),
            Some(Some(blocker)) if blocker == j => {}
            Some(Some(blocker)) => {
                self.basis.remove(blocker, Some(j));
                if self.basis.reference != j {
                    self.basis.admit(self.basis.probe(j));
                }
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Goes `length` along `direction`, or until a multiplier meets its bound, and returns that one.
    /// `None` if the step has no end.
    fn advance(&mut self, direction: &[(usize, T)], mut length: Option<T>) -> Option<Option<usize>> {
        let mut blocker = None;
        for (i, change) in direction.iter().filter(|(_, change)| !change.is_zero()) {
            let rising = *change > T::zero();
            let Some((room, bound)) = self.program.room(*i, &self.beta[*i], rising) else { continue };
            let allowed = room / if rising { change.clone() } else { -change.clone() };
            if length.as_ref().is_none_or(|length| allowed < *length) {
                length = Some(if allowed > T::zero() { allowed } else { T::zero() });
                blocker = Some((*i, bound.clone()));
            }
        }
        let length = length?;
        let changes: Vec<_> = direction.iter().map(|(i, change)| (*i, change.clone() * length.clone())).collect();
        for (output, change) in self.outputs.iter_mut().zip(self.program.gram.times(&changes)) {
            *output = output.clone() + change;
        }
        for (i, change) in changes {
            self.beta[i] = self.beta[i].clone() + change;
        }
        Some(blocker.map(|(i, bound)| {
            self.beta[i] = bound;
            i
        }))
    }

    /// A row can lie on the margin with α exactly at a bound. Rounding leaves it a hair inside.
    fn snap(&mut self) {
        let rows: Vec<usize> = self.basis.all().collect();
        let largest = self.beta.iter().map(|beta| beta.approximate().abs()).fold(0.0, f64::max);
        let widest = self.program.gram.sizes.iter().copied().fold(0.0, f64::max);
        for i in rows {
            let (distance, bound) = self.program.nearest_bound(i, &self.beta[i]);
            let is_rounding = distance <= 64.0 * T::ROUNDING * largest
                || (distance <= SNAP * largest && distance * self.program.gram.sizes[i] * widest <= 1e3 * SNAP);
            if let Some(bound) = bound.filter(|_| is_rounding) {
                self.beta[i] = bound.clone();
                if self.basis.all().any(|member| member == i) {
                    self.basis.remove(i, None);
                }
            }
        }
    }

    /// Restores Σβ = 0 on the multiplier with the most room, and recomputes the outputs.
    fn refresh(&mut self) {
        let excess = self.beta.iter().fold(T::zero(), |sum, beta| sum + beta.clone());
        let depths = self.basis.all().map(|i| (i, self.program.nearest_bound(i, &self.beta[i]).0));
        if let Some((i, depth)) = depths.max_by(|a, b| a.1.total_cmp(&b.1))
            && depth >= excess.approximate().abs()
        {
            self.beta[i] = self.beta[i].clone() - excess;
        }
        self.outputs = self.program.gram.times(&indexed(&self.beta));
    }
}
