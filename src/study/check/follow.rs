//! Follow-through: whether a wrong part was worked out rightly from the wrong parts before it.

use super::{Judge, Part, Typed};
use crate::math::points::dot;
use crate::qp::State;
use crate::stages::Svm;

/// A number that follows from what was typed, and how far the rounding of that could have moved it.
#[derive(Debug, Clone, Copy)]
pub struct Implied {
    pub value: f64,
    pub leeway: f64,
}

impl Typed {
    /// Σ entry × factor
    pub fn times(&self, factors: &[f64]) -> Implied {
        // Whoever writes 0 means exactly that.
        let doubts = (0..factors.len()).filter(|&k| self.values[k] != 0.0).map(|k| self.leeway[k] * factors[k].abs());
        Implied { value: dot(&self.values, factors), leeway: doubts.sum() }
    }

    pub fn follows(&self, implied: impl IntoIterator<Item = Implied>) -> bool {
        let mut entries = self.values.iter().zip(&self.leeway).zip(implied);
        entries.all(|((value, leeway), implied)| (value - implied.value).abs() <= leeway + implied.leeway + 1e-12)
    }

    pub fn is_all_zero(&self) -> bool {
        self.values.iter().all(|&value| value == 0.0)
    }
}

impl Judge<'_> {
    pub(super) fn follows(&self, part: Part, typed: &Typed) -> bool {
        // The others read w and b off α in ways of their own.
        if !matches!(self.machine.svm, Svm::CSvc { .. }) {
            return false;
        }
        match part {
            Part::Support | Part::Alpha => false,
            Part::W => self.w_from_alpha().is_some_and(|w| typed.follows(w)),
            Part::B => self.intercepts().into_iter().any(|b| typed.follows([b])),
            Part::Margin => self.own_w().is_some_and(|w| {
                let length = |part: fn(&Implied) -> f64| w.iter().map(|entry| part(entry).powi(2)).sum::<f64>().sqrt();
                let (length, doubt) = (length(|entry| entry.value), length(|entry| entry.leeway));
                length > 2.0 * doubt
                    && typed.follows([Implied { value: 2.0 / length, leeway: 2.0 / (length - doubt) - 2.0 / length }])
            }),
        }
    }

    /// Nothing follows from an α or a w that is all zeros, or handing in zeros would earn marks.
    fn own(&self, part: Part) -> Option<&Typed> {
        self.solution.typed(part).filter(|typed| !typed.is_all_zero())
    }

    fn w_from_alpha(&self) -> Option<Vec<Implied>> {
        let (alpha, qp) = (self.own(Part::Alpha)?, &self.machine.qp);
        let column = |k: usize| (0..qp.m()).map(|j| qp.sign[j] * qp.k.point(j)[k]).collect::<Vec<f64>>();
        Some((0..self.answer.optimum.w.as_ref()?.len()).map(|k| alpha.times(&column(k))).collect())
    }

    fn own_w(&self) -> Option<Vec<Implied>> {
        let typed =
            |w: &Typed| w.values.iter().zip(&w.leeway).map(|(&value, &leeway)| Implied { value, leeway }).collect();
        self.own(Part::W).map(typed).or_else(|| self.w_from_alpha())
    }

    /// The b that each point taken for a free support vector gives, and their mean.
    fn intercepts(&self) -> Vec<Implied> {
        let qp = &self.machine.qp;
        let is_free = |&i: &usize| match (self.own(Part::Alpha), &self.solution.support) {
            (Some(alpha), _) => State::of(alpha.values[i], qp.upper[i]) == State::Free,
            (None, Some(named)) => named.contains(&(i + 1)) && self.answer.states[i] != State::AtC,
            (None, None) => self.answer.states[i] == State::Free,
        };
        let by_w = |i: usize| Some(self.own(Part::W)?.times(&qp.k.point(i).dense()));
        let by_alpha = |i: usize| {
            Some(self.own(Part::Alpha)?.times(&(0..qp.m()).map(|j| qp.sign[j] * qp.k.entry(j, i)).collect::<Vec<_>>()))
        };
        let mut all = Vec::new();
        for output in [&by_w as &dyn Fn(usize) -> Option<Implied>, &by_alpha] {
            let from = |i: usize| output(i).map(|output| Implied { value: qp.sign[i] - output.value, ..output });
            let each: Vec<Implied> = (0..qp.m()).filter(is_free).filter_map(from).collect();
            let mean = |part: fn(&Implied) -> f64| each.iter().map(part).sum::<f64>() / each.len() as f64;
            all.push(Implied { value: mean(|b| b.value), leeway: mean(|b| b.leeway) });
            all.extend(each);
        }
        all
    }
}
