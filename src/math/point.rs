//! One point, whether all its values are stored or only those that are not 0.

use super::points::{dot, squared_distance};
use std::borrow::Cow;
use std::ops::Index;

/// Shape (width).
#[derive(Debug, Clone, Copy)]
pub struct Point<'a> {
    pub values: &'a [f64],
    /// The feature of each value, in rising order. `None` where every feature has one.
    pub features: Option<&'a [u32]>,
    pub width: usize,
}

impl<'a, T: AsRef<[f64]> + ?Sized> From<&'a T> for Point<'a> {
    #[inline(always)]
    fn from(values: &'a T) -> Self {
        Self { values: values.as_ref(), features: None, width: values.as_ref().len() }
    }
}

impl<'a> Point<'a> {
    /// (feature, value) for each value that is stored.
    #[inline(always)]
    pub fn entries(self) -> impl Iterator<Item = (usize, f64)> + Clone + 'a {
        let feature = move |at: usize| self.features.map_or(at, |features| features[at] as usize);
        self.values.iter().enumerate().map(move |(at, &value)| (feature(at), value))
    }

    pub fn non_zero(self) -> impl Iterator<Item = (usize, f64)> + Clone + 'a {
        self.entries().filter(|&(_, value)| value != 0.0)
    }

    /// With its zeros written out.
    #[inline(always)]
    pub fn dense(self) -> Cow<'a, [f64]> {
        if self.features.is_none() {
            return self.values.into();
        }
        let mut values = vec![0.0; self.width];
        self.add_to(&mut values, 1.0);
        values.into()
    }

    /// sum += weight · x
    #[inline(always)]
    pub fn add_to(self, sum: &mut [f64], weight: f64) {
        match self.features {
            Some(features) => features.iter().zip(self.values).for_each(|(&k, x)| sum[k as usize] += weight * x),
            None => sum.iter_mut().zip(self.values).for_each(|(sum, x)| *sum += weight * x),
        }
    }

    /// w·x
    #[inline(always)]
    pub fn times(self, w: &[f64]) -> f64 {
        match self.features {
            Some(features) => features.iter().zip(self.values).fold(0.0, |sum, (&k, x)| sum + w[k as usize] * x),
            None => dot(self.values, w),
        }
    }

    /// ‖x‖²
    pub fn square(self) -> f64 {
        dot(self.values, self.values)
    }

    pub fn dot(self, other: Point<'a>) -> f64 {
        match other.features {
            Some(_) => self.beside(other).map(|(x, z)| x * z).sum(),
            None => self.times(other.values),
        }
    }

    pub fn squared_distance(self, other: Point<'a>) -> f64 {
        match self.features.or(other.features) {
            Some(_) => self.beside(other).map(|(x, z)| (x - z) * (x - z)).sum(),
            None => squared_distance(self.values, other.values),
        }
    }

    /// Both points' values, for each feature that either of them stores.
    pub fn beside(self, other: Point<'a>) -> impl Iterator<Item = (f64, f64)> + 'a {
        let (mut own, mut others) = (self.entries().peekable(), other.entries().peekable());
        std::iter::from_fn(move || {
            let next = own.peek().into_iter().chain(others.peek()).map(|entry| entry.0).min()?;
            let value = |entry: Option<(usize, f64)>| entry.map_or(0.0, |entry| entry.1);
            Some((value(own.next_if(|entry| entry.0 == next)), value(others.next_if(|entry| entry.0 == next))))
        })
    }
}

impl PartialEq for Point<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.beside(*other).all(|(x, z)| x == z)
    }
}

impl Index<usize> for Point<'_> {
    type Output = f64;

    fn index(&self, feature: usize) -> &f64 {
        match self.features {
            Some(features) => features.binary_search(&(feature as u32)).map_or(&0.0, |at| &self.values[at]),
            None => &self.values[feature],
        }
    }
}
