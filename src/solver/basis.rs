//! The free multipliers that the active-set method solves for, with their equations kept factored.
//!
//! One of them, the *reference* r, absorbs every change in the others so that Σβ stays 0. What is left
//! is the matrix M[i,j] = (φᵢ − φᵣ)·(φⱼ − φᵣ), held as LDLᵀ. A row joins only if that keeps M regular.

use super::gram::{Gram, Number};
use crate::points::dot;

pub struct Basis<'a, T: Number> {
    gram: &'a Gram<'a, T>,
    pub reference: usize,
    /// The others.
    pub members: Vec<usize>,
    /// K[i,r] − K[r,r] for each member.
    offsets: Vec<T>,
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
    pub fn new(gram: &'a Gram<'a, T>, reference: usize) -> Self {
        Self { gram, reference, members: Vec::new(), offsets: Vec::new(), lower: Vec::new(), pivots: Vec::new() }
    }

    pub fn all(&self) -> impl Iterator<Item = usize> {
        std::iter::once(self.reference).chain(self.members.iter().copied())
    }

    fn offset(&self, i: usize) -> T {
        self.gram.entry(i, self.reference) - self.gram.entry(self.reference, self.reference)
    }

    pub fn probe(&self, j: usize) -> Probe<T> {
        let to_reference = self.gram.entry(j, self.reference);
        let entry = |i: usize, offset: T| self.gram.entry(j, i) - to_reference.clone() - offset;
        let column = self.members.iter().zip(&self.offsets).map(|(&i, offset)| entry(i, offset.clone()));
        let forward = self.forward(column.collect());
        let lower = self.divide(&forward);
        let curvature = entry(j, self.offset(j)) - dot(&forward, &lower);
        let direction = self.balanced(vec![(j, T::of(1.0))], lower.clone());
        let reach: f64 = direction.iter().map(|(i, change)| change.approximate().abs() * self.gram.sizes[*i]).sum();
        let curved = curvature > T::of(4.0 * T::ROUNDING * reach * reach);
        Probe { direction, curvature: curved.then_some(curvature), lower }
    }

    /// Adds the probed row, unless it depends on the rows already here.
    pub fn admit(&mut self, probe: Probe<T>) {
        let (Some(pivot), j) = (probe.curvature, probe.direction[0].0) else { return };
        self.offsets.push(self.offset(j));
        self.members.push(j);
        self.lower.push(probe.lower);
        self.pivots.push(pivot);
    }

    /// The change in β that brings every member's gradient, given relative to the reference's, to 0.
    pub fn newton(&self, gradient: Vec<T>) -> Vec<(usize, T)> {
        self.balanced(Vec::new(), self.divide(&self.forward(gradient)))
    }

    /// Takes a row out. If it is the only one, `successor` becomes the reference; without one it stays.
    pub fn remove(&mut self, row: usize, successor: Option<usize>) {
        if let Some(at) = self.members.iter().position(|&member| member == row) {
            return self.remove_member(at);
        }
        if let Some(&reference) = self.members.first().or(successor.as_ref()) {
            let others = std::mem::take(&mut self.members);
            *self = Self::new(self.gram, reference);
            others.into_iter().skip(1).for_each(|i| self.admit(self.probe(i)));
        }
    }

    /// The rows below the one that leaves take over its share, as a rank-one update.
    fn remove_member(&mut self, at: usize) {
        self.members.remove(at);
        self.offsets.remove(at);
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

    /// Adds −L⁻ᵀ · values as the members' changes, then the reference's change that brings the sum to 0.
    fn balanced(&self, mut direction: Vec<(usize, T)>, mut values: Vec<T>) -> Vec<(usize, T)> {
        for (k, row) in self.lower.iter().enumerate().rev() {
            let solved = values[k].clone();
            values
                .iter_mut()
                .zip(row)
                .for_each(|(value, entry)| *value = value.clone() - entry.clone() * solved.clone());
        }
        direction.extend(self.members.iter().copied().zip(values.into_iter().map(|value| -value)));
        let sum = direction.iter().fold(T::zero(), |sum, (_, change)| sum + change.clone());
        direction.push((self.reference, -sum));
        direction
    }
}
