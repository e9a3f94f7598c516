//! A sheet for any problem. It asks only what a person can work out, and gives what the questions need and do not ask.

use super::{MOST_FEATURES, Question, listed, problem, rules_of_smo, sheet};
use crate::lesson::arrays::matrix_part;
use crate::lesson::document::{Block, Document, Worked};
use crate::lesson::explain::{self, framed, kernel};
use crate::lesson::expr::{Expr, math};
use crate::lesson::numbers::{as_data, precise, short};
use crate::lesson::words::{Inline, say};
use crate::lesson::{HAND_SIZED, Lesson, Solved};
use crate::math::{Kernel, Real};
use crate::qp::{Report, State};
use crate::stages::{Goal, Svm};

/// Up to this many points, a whole matrix is asked for.
const WHOLE_MATRIX: usize = 4;
/// The most equations to solve by hand, and terms to add up.
const MOST_FREE: usize = 4;
const MOST_TERMS: usize = 8;
const MOST_STEPS: usize = 3;

/// The part of a trace or a derivation to ask about.
#[derive(Debug, Clone)]
pub struct Scope {
    pub is_derivation: bool,
    /// Empty for all.
    pub stages: Vec<usize>,
}

/// In the order in which they are asked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Topic {
    Constraints,
    Kernel,
    Matrices,
    Dual,
    Limits,
    Multipliers,
    States,
    W,
    B,
    Margin,
}

impl Scope {
    fn topics(&self, lesson: Lesson) -> Vec<Topic> {
        use Topic::*;
        let by_stage: &[&[Topic]] = match (self.is_derivation, lesson.machine().svm) {
            (false, _) => &[&[Kernel], &[Matrices], &[Limits], &[Multipliers], &[States, W], &[B, Margin]],
            (true, Svm::CSvc { .. }) => &[&[Margin], &[Constraints], &[Kernel, Dual], &[Multipliers], &[States, W, B]],
            (true, _) => &[&[Constraints], &[Kernel, Dual], &[States, W, B]],
        };
        by_stage
            .iter()
            .zip(1..)
            .filter(|(_, stage)| self.has(*stage))
            .flat_map(|(topics, _)| *topics)
            .copied()
            .collect()
    }

    fn has(&self, stage: usize) -> bool {
        self.stages.is_empty() || self.stages.contains(&stage)
    }
}

struct Writer<'a> {
    lesson: Lesson<'a>,
    topics: Vec<Topic>,
    givens: Vec<Block>,
    questions: Vec<Question>,
}

/// Whether the points can be plotted on squared paper.
pub fn has_a_grid(lesson: Lesson) -> bool {
    !lesson.data().is_kernel()
        && lesson.qp().k.x.width() == 2
        && lesson.n() <= HAND_SIZED
        && lesson.goal() == Goal::Classify
}

pub fn document(lesson: Lesson, scope: &Scope) -> Document {
    let (notes, topics) = (&lesson.authored.notes, scope.topics(lesson));
    let mut writer = Writer { lesson, topics, givens: problem(lesson), questions: Vec::new() };
    let pair = (lesson.fit.machines.len() > 1).then(|| lesson.classes());
    let pair = pair.map(|(negative, positive)| Block::Text(say!("sheet-pair", negative, positive)));
    writer.givens.splice(0..0, notes.intro.iter().cloned().chain(pair));
    writer.givens.extend(explain::bounds::weights(lesson).map(Block::Text));
    writer.about_the_problem();
    if let Some(solved) = lesson.solved() {
        writer.about_the_answer(solved, scope.is_derivation);
    }
    let own = lesson.authored.questions.iter().filter(|own| {
        scope.stages.is_empty() || (!scope.is_derivation && own.stage.is_some_and(|stage| scope.has(stage)))
    });
    writer.questions.extend(own.map(|own| own.question.clone()));
    let has_grid =
        has_a_grid(lesson) && writer.topics.iter().any(|topic| matches!(topic, Topic::Multipliers | Topic::B));
    let mut document = sheet(lesson.authored.heading(), None, writer.givens, has_grid, &writer.questions);
    // The data's notes say only how the file was read, unless it took more than finding the label.
    let notice = Some(explain::data::notice(lesson.data())).filter(|_| lesson.data().notes.len() > 1);
    document.sections = framed(lesson, document.sections.into_iter().chain(notice).collect(), false).sections;
    document
}

fn numbers(points: &[usize]) -> Inline {
    Inline::List(points.iter().map(|&i| (i + 1).into()).collect())
}

impl Writer<'_> {
    fn wants(&self, topic: Topic) -> bool {
        self.topics.contains(&topic)
    }

    fn ask(&mut self, text: Inline, marks: usize, room: usize) {
        self.questions.push(Question::new(text, marks, room));
    }

    fn give(&mut self, values: impl IntoIterator<Item = (Expr, Expr)>) {
        let lines = values.into_iter().map(|(name, value)| Worked::new(name, [value])).collect();
        self.givens.push(Block::Worked(vec![lines]));
    }

    /// Whether every point is on the sheet, or all of a small K is.
    fn lists_the_points(&self) -> bool {
        let is_short = if self.lesson.data().is_kernel() {
            self.lesson.n() <= MOST_TERMS
        } else {
            self.lesson.qp().k.x.width() <= MOST_FEATURES
        };
        self.lesson.n() <= HAND_SIZED && is_short
    }

    /// Entries that the trace prints too, among them one between the classes where the sheet lists both.
    fn entries(&self) -> Vec<(usize, usize)> {
        let (n, sign) = (self.lesson.n(), &self.lesson.qp().sign);
        if n <= WHOLE_MATRIX && self.lists_the_points() {
            return (0..n).flat_map(|i| (i..n).map(move |j| (i, j))).collect();
        }
        let mut entries = vec![(0, 0), (0, 1), (0, if sign[n - 1] != sign[0] { n - 1 } else { 2.min(n - 1) })];
        entries.dedup();
        entries
    }

    fn about_the_problem(&mut self) {
        let (lesson, qp, entries) = (self.lesson, self.lesson.qp(), self.entries());
        let named = |letter: Expr| {
            Inline::List(entries.iter().map(|(i, j)| math!("{}[{},{}]", letter.clone(), i + 1, j + 1).into()).collect())
        };
        let is_whole = entries.len() == lesson.n() * (lesson.n() + 1) / 2;
        if self.wants(Topic::Constraints) {
            let count = lesson.n().min(3);
            self.ask(
                say!("ask-constraints", count, is_linear = qp.k.kernel == Kernel::Linear && self.lists_the_points()),
                2,
                count + 1,
            );
        }
        let needs_k = self.wants(Topic::Matrices) || self.wants(Topic::Dual);
        if lesson.data().is_kernel() {
            let shown = if self.lists_the_points() {
                listed(lesson)
            } else {
                crate::lesson::arrays::corners(lesson.n(), false)
            };
            self.givens.push(matrix_part(math!("K"), &shown, &shown, |i, j| qp.k.entry(i, j)).into());
            self.questions.extend(self.wants(Topic::Kernel).then(|| Question::new(say!("ask-most-alike"), 1, 2)));
        } else if self.wants(Topic::Kernel) {
            if qp.k.x.width() > MOST_FEATURES {
                self.give(entries.iter().map(|&(i, j)| kernel::inner(lesson, i, j)));
            }
            self.ask(
                if is_whole { say!("ask-whole-k") } else { say!("ask-entries", entries = named(math!("K"))) },
                2,
                4,
            );
        } else if needs_k {
            self.give(entries.iter().map(|&(i, j)| (math!("K[{},{}]", i + 1, j + 1), precise(qp.k.entry(i, j)))));
        }
        let is_short = is_whole && qp.m() <= WHOLE_MATRIX;
        if self.wants(Topic::Dual) && is_short {
            self.ask(say!("ask-dual"), 3, 4);
        } else if self.wants(Topic::Dual) {
            self.ask(say!("ask-shapes"), 2, 2);
        } else if needs_k {
            self.ask(if is_short { say!("ask-whole-p") } else { say!("ask-p", entries = named(math!("P"))) }, 2, 4);
        }
        if self.wants(Topic::Limits) {
            self.ask(say!("ask-limits", is_capped = qp.is_capped(), row = qp.m() + 1), 2, 2);
        }
    }

    /// Returns whether the last of them ends at the answer.
    fn steps_of_smo(&mut self) -> bool {
        let (lesson, qp) = (self.lesson, self.lesson.qp());
        let run = lesson
            .machine()
            .run
            .as_ref()
            .filter(|_| lesson.detail.iterations && self.lists_the_points() && lesson.goal() == Goal::Classify);
        let Some((Report::Smo(report), count)) =
            run.filter(|_| qp.balances.len() == 1).map(|run| (&run.report, run.iterations))
        else {
            return false;
        };
        let start = report.script.alpha.as_ref().unwrap_or(&qp.start).iter().map(|&alpha| as_data(Real::typed(alpha)));
        self.givens.push(Block::Text(say!(
            "sheet-smo-start",
            alpha = Expr::tuple(start),
            b = short(report.script.intercept.unwrap_or(0.0))
        )));
        self.givens.push(rules_of_smo());
        for logged in report.steps.iter().take(MOST_STEPS) {
            self.ask(
                say!("ask-step", number = logged.number, i = logged.step.pair.0 + 1, j = logged.step.pair.1 + 1),
                3,
                5,
            );
        }
        (1..=MOST_STEPS).contains(&count)
    }

    /// Returns whether the student has found α by the end of it.
    fn multipliers(&mut self, solved: Solved, is_short: bool) -> bool {
        let (free, capped) = (solved.in_state(State::Free), solved.in_state(State::AtC));
        let can_be_solved = is_short && solved.answer.optimum.exact.is_some() && free.len() <= MOST_FREE;
        let steps_before = self.questions.len();
        if self.steps_of_smo() {
            return true;
        }
        if !can_be_solved || !matches!(solved.machine().svm, Svm::CSvc { .. }) {
            if self.questions.len() == steps_before {
                let number = |value: Real| solved.beside(value.clone(), value.value.abs());
                self.give([(math!("αᵀPα"), number(solved.square())), (math!("qᵀα"), number(solved.linear_term()))]);
                self.ask(say!("ask-objective"), 1, 2);
            }
            return false;
        }
        let is_plain_to_see =
            !solved.qp().is_capped() && solved.qp().k.kernel == Kernel::Linear && solved.qp().k.x.width() <= 2;
        let hint = match (solved.n() <= 3, is_plain_to_see) {
            (_, true) => vec![say!("ask-by-eye")],
            (true, false) => Vec::new(),
            (false, false) => [
                (!free.is_empty()).then(|| say!("ask-given-free", count = free.len(), points = numbers(&free))),
                (!capped.is_empty()).then(|| say!("ask-given-capped", count = capped.len(), points = numbers(&capped))),
            ]
            .into_iter()
            .flatten()
            .collect(),
        };
        let task = say!("ask-alpha", is_unique = solved.answer.optimum.freedom.is_none());
        self.ask(Inline::Sentences(hint.into_iter().chain([task]).collect()), 4, 9);
        true
    }

    fn about_the_answer(&mut self, solved: Solved, is_derivation: bool) {
        let (qp, answer) = (solved.qp(), solved.answer);
        let is_short =
            self.lists_the_points() && answer.support_vectors().len() <= MOST_TERMS && qp.balances.len() == 1;
        let has_alpha = self.wants(Topic::Multipliers) && self.multipliers(solved, is_short);
        let asks_w = self.wants(Topic::W) && is_short && answer.optimum.w.is_some();
        let finds_b = self.wants(Topic::B) && is_short;
        if !has_alpha && (self.wants(Topic::States) || asks_w || finds_b) {
            let name = |i: usize| math!("{}_{}", solved.multiplier_name(), i + 1);
            match solved.n() <= HAND_SIZED {
                true => {
                    self.give([(solved.multiplier_name(), Expr::tuple((0..solved.n()).map(|i| solved.multiplier(i))))])
                }
                false => self.give(listed(*solved).into_iter().flatten().map(|i| (name(i), solved.multiplier(i)))),
            }
        }
        if self.wants(Topic::States) && !has_alpha {
            self.ask(say!("ask-states", is_capped = qp.is_capped(), place = solved.place_name()), 2, 2);
        }
        if asks_w {
            self.ask(say!("ask-w"), 2, 3);
        }
        if self.wants(Topic::B) {
            self.intercept(solved, finds_b);
        }
        let has_a_width = solved.goal() == Goal::Classify && !answer.optimum.certificate.is_flat;
        if self.wants(Topic::Margin) && has_a_width && (is_derivation || answer.optimum.w.is_some()) {
            match solved.w().filter(|w| w.len() <= MOST_FEATURES) {
                _ if asks_w => {}
                Some(w) => self.give([(math!("w"), Expr::tuple(w))]),
                None => self.give([(math!("‖w‖"), crate::lesson::numbers::to_figures(solved.length_of_w(), 4))]),
            }
            self.ask(say!("ask-margin"), 1, 2);
        }
    }

    fn intercept(&mut self, solved: Solved, is_short: bool) {
        let (qp, answer) = (solved.qp(), solved.answer);
        let free = qp.states(&answer.optimum.alpha).iter().position(|&state| state == State::Free);
        match (qp.balances.len(), free) {
            (1, Some(_)) if is_short => {
                let draws = has_a_grid(*solved) && qp.k.kernel == Kernel::Linear && !answer.optimum.certificate.is_flat;
                self.ask(Inline::sentences([Some(say!("ask-b")), draws.then(|| say!("ask-draw"))]), 2, 3);
            }
            (1, Some(j)) => {
                let (i, sum) = (qp.row_of[j], math!("Σⱼ {} K[j,i]", solved.coefficient(math!("j"))));
                let edge = solved.exactly(solved.machine().edge(answer, j));
                self.ask(say!("ask-b-given", i = i + 1, edge, sum, value = solved.raw_level(answer.output(i))), 2, 2);
            }
            (1, None) if is_short => self.ask(say!("ask-b-range"), 3, 5),
            (1, None) => self.ask(say!("ask-b-why"), 2, 3),
            _ => {
                self.give([0, 1].map(|row| (solved.price_name(row), solved.raw_level(answer.price(row)))));
                self.ask(say!("ask-b-from-two", goal = solved.goal()), 2, 3);
            }
        }
    }
}
