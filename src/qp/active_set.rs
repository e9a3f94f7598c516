//! An active-set method for
//!
//! ```text
//! minimise ½ βᵀKβ − targetᵀβ   subject to   Σβ = total in each group,   low ≤ β ≤ high
//! ```
//!
//! It solves the optimality equations of the free multipliers, lets go of any that hits a bound, and takes
//! in the one that most wants to move, until none does. K may be singular. From a good start that takes a
//! step or two, and multipliers end exactly on their bounds.

use super::Problem;
use super::basis::Basis;
use super::gram::{Gram, indexed};
use crate::math::number::Number;

/// The last multiplier that rounding left this near a bound, relative to the other free ones, is put on it.
const SNAP: f64 = 1e-10;
/// How often the outputs are recomputed to shed the rounding of the steps so far.
const REFRESHES: usize = 6;

pub struct Program<'a, T: Number> {
    pub gram: &'a Gram<'a, T>,
    pub groups: &'a [usize],
    pub totals: Vec<T>,
    pub target: Vec<T>,
    /// (low, high), with `None` for no bound.
    pub ranges: Vec<(Option<T>, Option<T>)>,
}

pub struct Found<T> {
    pub beta: Vec<T>,
    pub end: End<T>,
    pub steps: usize,
}

pub enum End<T> {
    Minimum,
    /// The objective falls for ever along this direction.
    Ray(Vec<(usize, T)>),
    GaveUp,
}

impl<'a, T: Number> Program<'a, T> {
    pub fn of(problem: &'a Problem, gram: &'a Gram<'a, T>) -> Self {
        let numbers = |values: &[f64]| values.iter().map(|&value| T::of(value)).collect();
        let (totals, target) = (numbers(&problem.totals), numbers(&problem.target));
        Self { gram, groups: &problem.group, totals, target, ranges: Vec::new() }.within(|i| problem.range(i))
    }

    /// The same with other bounds.
    pub fn within(self, range: impl Fn(usize) -> (f64, f64)) -> Self {
        let bound = |value: f64| value.is_finite().then(|| T::of(value));
        Self { ranges: (0..self.gram.m()).map(range).map(|(low, high)| (bound(low), bound(high))).collect(), ..self }
    }

    /// `start` must be within the bounds and meet the totals, up to rounding.
    pub fn minimise(&self, start: Vec<T>) -> Found<T> {
        let mut search = Search::new(self, start);
        let end = search.run();
        Found { beta: search.beta, end, steps: search.steps }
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
    steps: usize,
}

impl<'a, T: Number> Search<'a, T> {
    fn new(program: &'a Program<'a, T>, beta: Vec<T>) -> Self {
        let gram = program.gram;
        let depth = |i: usize| program.nearest_bound(i, &beta[i]).0;
        let mut free: Vec<usize> = (0..gram.m()).filter(|&i| depth(i) > 0.0).collect();
        free.sort_by(|&i, &j| depth(j).total_cmp(&depth(i)));
        // A small reference loses the fewest digits when it is subtracted from the others.
        let mut by_size = free.clone();
        by_size.sort_by(|&i, &j| gram.sizes[i].total_cmp(&gram.sizes[j]));
        let mut basis = Basis::new(gram, program.groups, &by_size);
        for i in free {
            if !basis.is_reference(i) {
                basis.take(i);
            }
        }
        let mut search = Self { program, beta, outputs: Vec::new(), basis, steps: 0 };
        search.refresh();
        search
    }

    fn run(&mut self) -> End<T> {
        let (mut solved, mut fresh, mut snapped, mut refreshes) = (false, false, false, 0);
        for _ in 0..self.program.gram.step_limit() {
            self.steps += 1;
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
        let (r, target) = (self.basis.reference(i), &self.program.target);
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
        let (sizes, target) = (&self.program.gram.sizes, &self.program.target);
        let mass: f64 = self.beta.iter().zip(sizes).map(|(beta, size)| beta.approximate().abs() * size).sum();
        let mut outside = vec![true; sizes.len()];
        for i in self.basis.all() {
            outside[i] = false;
        }
        let mut best = None;
        let mut steepest = 0.0;
        for j in (0..sizes.len()).filter(|&j| outside[j]) {
            let (slope, r) = (self.slope(j).approximate(), self.basis.reference(j));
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
                if !self.basis.is_reference(j) {
                    self.basis.take(j);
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

    /// Restores each group's total on its multiplier with the most room, and recomputes the outputs.
    fn refresh(&mut self) {
        for (group, total) in self.program.totals.iter().enumerate() {
            let is_own = |i: &usize| self.program.groups[*i] == group;
            let sum = (0..self.beta.len()).filter(is_own).fold(T::zero(), |sum, i| sum + self.beta[i].clone());
            let excess = sum - total.clone();
            let depths = self.basis.all().filter(is_own).map(|i| (i, self.program.nearest_bound(i, &self.beta[i]).0));
            if let Some((i, depth)) = depths.max_by(|a, b| a.1.total_cmp(&b.1))
                && depth >= excess.approximate().abs()
            {
                self.beta[i] = self.beta[i].clone() - excess;
            }
        }
        self.outputs = self.program.gram.times(&indexed(&self.beta));
    }
}
