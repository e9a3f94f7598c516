//! What SMO remembers of its path: the first and last steps whole, and a thinning sample between.

use super::Script;
use super::step::Step;
use crate::qp::{self, Iterate, Plan, Problem, Record, Run, Status};
use std::collections::VecDeque;

const FIRST_STEPS: usize = 1_000;
const LAST_STEPS: usize = 10;

#[derive(Debug, Clone)]
pub struct Report {
    pub status: Status,
    pub objective: f64,
    /// The largest Eⱼ − Eᵢ over the pairs that can move.
    pub violation: f64,
    /// The violation at which it was to stop.
    pub goal: f64,
    /// It worked on blocks of rows, not on all at once.
    pub in_blocks: bool,
    pub script: Script,
    pub steps: Vec<Logged>,
}

/// A step in the terms of the printed problem.
#[derive(Debug, Clone, Copy)]
pub struct Logged {
    /// Counted from 1.
    pub number: usize,
    pub step: Step,
    /// After the step.
    pub objective: f64,
}

pub struct Log<'a> {
    problem: &'a Problem<'a>,
    record: Record,
    script: Script,
    /// Of the steps so far.
    pub count: usize,
    pub objective: f64,
    pub in_blocks: bool,
    /// `Problem::offset`, kept up to date while recording.
    offset: f64,
    steps: VecDeque<Logged>,
    path: Vec<Iterate>,
}

impl<'a> Log<'a> {
    pub fn new(problem: &'a Problem, plan: &Plan, beta: &[f64], outputs: &[f64]) -> Self {
        let (objective, offset) = (problem.objective(beta, outputs), problem.offset(beta));
        Self {
            problem,
            record: plan.record,
            script: plan.script.clone(),
            count: 0,
            objective,
            in_blocks: false,
            offset,
            steps: VecDeque::new(),
            path: Vec::new(),
        }
    }

    /// `violation` and `beta` are from before the step.
    #[inline(always)]
    pub fn note(&mut self, step: Step, violation: f64, beta: impl FnOnce() -> Vec<f64>) {
        if self.record != Record::Nothing {
            // Every step at first, then one each time that the count has grown by a sixth.
            if self.path.last().is_none_or(|last| self.count > last.number + last.number / 6) {
                self.note_iterate(&beta(), violation);
            }
            self.note_step(step);
        }
        self.count += 1;
        self.objective += step.change();
    }

    fn note_step(&mut self, step: Step) {
        if self.steps.len() == FIRST_STEPS + LAST_STEPS {
            self.steps.remove(FIRST_STEPS);
        }
        let printed = Step { errors: (step.errors.0 + self.offset, step.errors.1 + self.offset), ..step };
        self.steps.push_back(Logged {
            number: self.count + 1,
            step: printed,
            objective: self.objective + step.change(),
        });
        let problem = self.problem;
        if !problem.origin.is_empty() {
            let along = |j: usize| problem.rows().dot(problem.qp.row_of[j], &problem.origin);
            self.offset += step.delta * (along(step.pair.0) - along(step.pair.1));
        }
    }

    fn note_iterate(&mut self, beta: &[f64], violation: f64) {
        let problem = self.problem;
        let model = (self.record == Record::Multipliers).then(|| {
            let alpha = problem.signed(beta);
            let prices = problem.qp.prices(&problem.qp.states(&alpha), &problem.outputs(beta));
            (alpha, prices.iter().map(|price| price.value - self.offset).collect())
        });
        self.path.push(Iterate {
            number: self.count,
            objective: self.objective,
            gap: violation.max(0.0),
            dual: None,
            model,
        });
    }

    pub fn finish(mut self, beta: &[f64], (violation, goal): (f64, f64)) -> Run {
        if self.record != Record::Nothing {
            self.note_iterate(beta, violation);
        }
        let Self { objective, in_blocks, .. } = self;
        let report = Report {
            status: Status::of(violation <= goal),
            objective,
            violation,
            goal,
            in_blocks,
            script: self.script,
            steps: self.steps.into(),
        };
        let raw_alpha = self.problem.signed(beta);
        Run {
            iterations: self.count,
            raw_alpha,
            report: qp::Report::Smo(report),
            path: self.path,
            attempts: Vec::new(),
        }
    }
}
