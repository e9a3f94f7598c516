//! What SMO remembers of its path: the first and last steps whole, and a thinning sample between.

use super::step::Step;
use crate::solver::Iterate;
use std::collections::VecDeque;

const FIRST_STEPS: usize = 1_000;
const LAST_STEPS: usize = 10;

#[derive(Debug, Clone, Copy)]
pub struct Logged {
    /// Counted from 1.
    pub number: usize,
    pub step: Step,
    /// After the step.
    pub objective: f64,
}

#[derive(Debug, Clone, Default)]
pub struct Log {
    pub steps: VecDeque<Logged>,
    pub path: Vec<Iterate>,
}

impl Log {
    pub fn push(&mut self, logged: Logged) {
        if self.steps.len() == FIRST_STEPS + LAST_STEPS {
            self.steps.remove(FIRST_STEPS);
        }
        self.steps.push_back(logged);
    }

    /// Every step at first, then one each time that the count has grown by a sixth.
    pub fn wants_iterate(&self, number: usize) -> bool {
        self.path.last().is_none_or(|last| number > last.number + last.number / 6)
    }
}
