//! The free multipliers that the active-set method solves for, with their equations kept factored.
//!
//! One in each group, its *reference* r, absorbs every change in the others so that the group's sum stays. What is
//! left is the matrix M[i,j] = (φᵢ − φᵣ₍ᵢ₎)·(φⱼ − φᵣ₍ⱼ₎), held as LDLᵀ. An unknown joins only if that keeps M regular.

use super::gram::Gram;
use crate::math::number::Number;
use crate::math::points::dot;

const CLEAR: f64 = 1e-4;

pub struct Basis<'a, T: Number> {
    gram: &'a Gram<'a, T>,
    groups: &'a [usize],
    /// For each group that has any unknown.
    references: Vec<Option<usize>>,
    /// The others.
    pub members: Vec<usize>,
    /// The rows of L, left of the diagonal.
    lower: Vec<Vec<T>>,
    pivots: Vec<T>,
}

/// What raising one outside multiplier by 1 would do, if the basis follows so as to stay on the margin.
pub struct Probe<T> {
    /// (position, change in β), starting with the outsider.
    pub direction: Vec<(usize, T)>,
    /// The objective's second derivative along `direction`; `None` where it cannot be told from 0.
    pub curvature: Option<T>,
    lower: Vec<T>,
}

impl<'a, T: Number> Basis<'a, T> {
    /// Each group's reference is the first of `preferred` that is in it, or else its first unknown.
    pub fn new(gram: &'a Gram<'a, T>, groups: &'a [usize], preferred: &[usize]) -> Self {
        let first = |group: usize| preferred.iter().copied().chain(0..groups.len()).find(|&i| groups[i] == group);
        let references = (0..groups.iter().max().map_or(0, |last| last + 1)).map(first).collect();
        Self { gram, groups, references, members: Vec::new(), lower: Vec::new(), pivots: Vec::new() }
    }

    pub fn all(&self) -> impl Iterator<Item = usize> {
        self.references.iter().flatten().chain(&self.members).copied()
    }

    pub fn reference(&self, i: usize) -> usize {
        self.references[self.groups[i]].unwrap_or(i)
    }

    pub fn is_reference(&self, i: usize) -> bool {
        self.reference(i) == i
    }

    /// The row of L that an outsider would have, and its pivot.
    fn factor(&self, j: usize) -> (Vec<T>, T) {
        // (φⱼ − φᵣ)·φᵢ, for each member, then for j, then for each reference.
        let each = || self.members.iter().copied().chain([j]).chain(self.references.iter().map(|r| r.unwrap_or(j)));
        let (own, references) = (self.gram.entries(j, each()), self.gram.entries(self.reference(j), each()));
        let (along, count) = (|at: usize| own[at].clone() - references[at].clone(), self.members.len());
        let entry = |at: usize, i: usize| along(at) - along(count + 1 + self.groups[i]);
        let forward = self.forward(self.members.iter().enumerate().map(|(at, &i)| entry(at, i)).collect());
        let lower = self.divide(&forward);
        let curvature = entry(count, j) - dot(&forward, &lower);
        (lower, curvature)
    }

    /// Adds an outsider, unless it depends on the members. Then its probe is returned.
    pub fn take(&mut self, j: usize) -> Option<Probe<T>> {
        let (lower, curvature) = self.factor(j);
        // So large a curvature is no rounding, which spares working out its direction.
        let size = self.gram.sizes[j] + self.gram.sizes[self.reference(j)];
        let probe = match curvature.approximate() > CLEAR * size * size {
            true => Probe { direction: vec![(j, T::of(1.0))], curvature: Some(curvature), lower },
            false => self.probed(j, lower, curvature),
        };
        if probe.curvature.is_none() {
            return Some(probe);
        }
        self.admit(probe);
        None
    }

    pub fn probe(&self, j: usize) -> Probe<T> {
        let (lower, curvature) = self.factor(j);
        self.probed(j, lower, curvature)
    }

    fn probed(&self, j: usize, lower: Vec<T>, curvature: T) -> Probe<T> {
        let direction = self.balanced(vec![(j, T::of(1.0))], lower.clone());
        let reach: f64 = direction.iter().map(|(i, change)| change.approximate().abs() * self.gram.sizes[*i]).sum();
        let curved = curvature > T::of(4.0 * T::ROUNDING * reach * reach);
        Probe { direction, curvature: curved.then_some(curvature), lower }
    }

    /// Adds the probed row, unless it depends on the rows already here.
    pub fn admit(&mut self, probe: Probe<T>) {
        let (Some(pivot), j) = (probe.curvature, probe.direction[0].0) else { return };
        self.members.push(j);
        self.lower.push(probe.lower);
        self.pivots.push(pivot);
    }

    /// The change in β that brings every member's gradient, given relative to the reference's, to 0.
    pub fn newton(&self, gradient: Vec<T>) -> Vec<(usize, T)> {
        self.balanced(Vec::new(), self.divide(&self.forward(gradient)))
    }

    /// Takes an unknown out. If it is the only one of its group, `successor` becomes the reference; without one it stays.
    pub fn remove(&mut self, leaver: usize, successor: Option<usize>) {
        if let Some(at) = self.members.iter().position(|&member| member == leaver) {
            return self.remove_member(at);
        }
        let group = self.groups[leaver];
        if let Some(heir) = self.members.iter().copied().chain(successor).find(|&i| self.groups[i] == group) {
            self.references[group] = Some(heir);
            self.lower.clear();
            self.pivots.clear();
            for i in std::mem::take(&mut self.members).into_iter().filter(|&i| i != heir) {
                self.take(i);
            }
        }
    }

    /// The rows below the one that leaves take over its share, as a rank-one update.
    fn remove_member(&mut self, at: usize) {
        self.members.remove(at);
        self.lower.remove(at);
        let mut share = self.pivots.remove(at);
        let mut updates: Vec<(T, T)> = Vec::new();
        for (row, pivot) in self.lower.iter_mut().zip(&mut self.pivots).skip(at) {
            let mut carried = row.remove(at);
            for (entry, (earlier, gain)) in row[at..].iter_mut().zip(&updates) {
                carried = carried - earlier.clone() * entry.clone();
                *entry = entry.clone() + gain.clone() * carried.clone();
            }
            let grown = pivot.clone() + share.clone() * carried.clone() * carried.clone();
            updates.push((carried.clone(), carried * share.clone() / grown.clone()));
            share = share * pivot.clone() / grown.clone();
            *pivot = grown;
        }
    }

    /// L⁻¹ · values
    fn forward(&self, mut values: Vec<T>) -> Vec<T> {
        for (k, row) in self.lower.iter().enumerate() {
            values[k] = values[k].clone() - dot(row, &values[..k]);
        }
        values
    }

    /// D⁻¹ · values
    fn divide(&self, values: &[T]) -> Vec<T> {
        values.iter().zip(&self.pivots).map(|(value, pivot)| value.clone() / pivot.clone()).collect()
    }

    /// Adds −L⁻ᵀ · values as the members' changes, then each reference's change that keeps its group's sum.
    fn balanced(&self, mut direction: Vec<(usize, T)>, mut values: Vec<T>) -> Vec<(usize, T)> {
        for (k, row) in self.lower.iter().enumerate().rev() {
            let solved = values[k].clone();
            for (value, entry) in values.iter_mut().zip(row) {
                *value = value.clone() - entry.clone() * solved.clone();
            }
        }
        direction.extend(self.members.iter().copied().zip(values.into_iter().map(|value| -value)));
        let mut sums = vec![T::zero(); self.references.len()];
        for (i, change) in &direction {
            sums[self.groups[*i]] = sums[self.groups[*i]].clone() + change.clone();
        }
        direction.extend(self.references.iter().zip(sums).filter_map(|(reference, sum)| Some(((*reference)?, -sum))));
        direction
    }
}
