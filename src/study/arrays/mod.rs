//! Finds the first wrong stage in someone's own program, from its arrays. A form that poses the same problem passes.

mod causes;
mod constraints;

pub use causes::Cause;

use super::check::{self, Mark, Part, Solution, Typed};
use super::machine::Machine;
use crate::data::arrays::{Array, Arrays};
use crate::math::points::{dot, largest_magnitude};
use crate::qp::{Qp, State};
use crate::stages::{Answer, Goal};
use causes::Suspects;

/// Each array, in the order in which it is checked, and its stage.
pub const STAGES: [(&str, usize); 10] =
    [("K", 1), ("P", 2), ("q", 2), ("A", 2), ("b", 2), ("G", 3), ("h", 3), ("alpha", 4), ("w", 5), ("intercept", 6)];
/// How far an entry may be off, relative to the largest. It allows for single precision, and for a ridge on P.
const CLOSE: f64 = 1e-5;

#[derive(Debug, Clone, Default)]
pub struct Review {
    pub passed: Vec<&'static str>,
    pub bug: Option<Bug>,
    /// Their w or intercept is right for the classes the other way round.
    pub is_swapped: bool,
    /// Their `b` was taken for the intercept.
    pub b_is_the_intercept: bool,
    /// How far their α is from the least objective.
    pub distance: Option<f64>,
}

#[derive(Debug, Clone)]
pub struct Bug {
    pub array: &'static str,
    pub symptom: Symptom,
    /// Only those that give their numbers.
    pub causes: Vec<Cause>,
    /// What `check` has to say of a wrong α, w or intercept.
    pub mark: Option<Mark>,
}

#[derive(Debug, Clone)]
pub enum Symptom {
    Shape {
        theirs: Vec<usize>,
        ours: Vec<usize>,
    },
    /// The entry's place counts from 0.
    Entry {
        place: Vec<usize>,
        theirs: f64,
        ours: f64,
    },
    /// The tightest limit that G and h put on this unknown. It is infinite where there is none.
    Limit {
        unknown: usize,
        is_upper: bool,
        theirs: f64,
        ours: f64,
    },
    /// This row of G is about several multipliers.
    MixedRow(usize),
    /// A does not hold every equality.
    TooFewEqualities,
}

impl Bug {
    fn new(array: &'static str, symptom: Symptom, causes: impl IntoIterator<Item = Cause>) -> Self {
        Self { array, symptom, causes: causes.into_iter().collect(), mark: None }
    }

    pub fn stage(&self) -> usize {
        STAGES.iter().find(|(name, _)| *name == self.array).map_or(0, |(_, stage)| *stage)
    }
}

fn entries(shape: &[usize], entry: impl Fn(usize, usize) -> f64) -> Array {
    let columns = shape.get(1).copied().unwrap_or(1);
    Array { shape: shape.into(), values: (0..shape[0] * columns).map(|k| entry(k / columns, k % columns)).collect() }
}

/// The place of the first entry that is off.
fn first_off(theirs: &[f64], ours: &[f64], allowed: f64) -> Option<usize> {
    theirs.iter().zip(ours).position(|(theirs, ours)| theirs.is_nan() || (theirs - ours).abs() > allowed)
}

fn is_close(theirs: &[f64], ours: &[f64]) -> bool {
    let size = largest_magnitude(ours);
    theirs.len() == ours.len() && size.is_finite() && first_off(theirs, ours, CLOSE * size + 1e-300).is_none()
}

fn wrong_shape(theirs: &Array, ours: &[usize]) -> Option<Symptom> {
    let fits =
        if let [length] = *ours { theirs.is_a_vector() && theirs.values.len() == length } else { theirs.shape == ours };
    (!fits).then(|| Symptom::Shape { theirs: theirs.shape.clone(), ours: ours.into() })
}

fn entry_at(at: usize, theirs: &[f64], ours: &Array) -> Symptom {
    let place = match ours.shape[..] {
        [1] => Vec::new(),
        [_, columns] => vec![at / columns, at % columns],
        _ => vec![at],
    };
    Symptom::Entry { place, theirs: theirs[at], ours: ours.values[at] }
}

fn difference(theirs: &Array, ours: &Array) -> Option<Symptom> {
    let at = || first_off(&theirs.values, &ours.values, CLOSE * largest_magnitude(&ours.values) + 1e-300);
    wrong_shape(theirs, &ours.shape).or_else(|| Some(entry_at(at()?, &theirs.values, ours)))
}

struct Reviewer<'a> {
    arrays: &'a Arrays,
    machine: &'a Machine,
    qp: &'a Qp,
    answer: &'a Answer,
    suspects: Suspects<'a>,
    review: Review,
}

pub fn review(arrays: &Arrays, machine: &Machine, answer: &Answer) -> Review {
    let (qp, get) = (&machine.qp, |name: &str| arrays.named.get(name));
    // Many programs call the intercept b, and then have no array of that name from stage 2.
    let is_no_total = |b: &Array| b.values.len() == 1 && b.values[0] != 0.0 && b.values[0] != qp.b(0);
    let b_is_the_intercept = get("A").is_none() && get("intercept").is_none() && get("b").is_some_and(is_no_total);
    let review = Review { b_is_the_intercept, ..Review::default() };
    let mut reviewer = Reviewer { arrays, machine, qp, answer, suspects: Suspects { machine, answer }, review };
    let bug = reviewer.first_bug().err();
    let Reviewer { mut review, .. } = reviewer;
    let reached =
        STAGES.iter().map(|(name, _)| *name).take_while(|name| bug.as_ref().is_none_or(|bug| bug.array != *name));
    let is_given = |name: &&str| match *name {
        "b" | "intercept" if b_is_the_intercept => *name == "intercept",
        // G and h are judged together.
        "G" if bug.as_ref().is_some_and(|bug| bug.array == "h" && matches!(bug.symptom, Symptom::Shape { .. })) => {
            false
        }
        "w" => get("w").is_some() && answer.optimum.w.is_some(),
        name => get(name).is_some(),
    };
    review.passed = reached.filter(is_given).collect();
    Review { bug: bug.map(|bug| *bug), ..review }
}

type Checked = Result<(), Box<Bug>>;

impl<'a> Reviewer<'a> {
    fn get(&self, name: &str) -> Option<&'a Array> {
        match name {
            "b" if self.review.b_is_the_intercept => None,
            "intercept" if self.review.b_is_the_intercept => self.arrays.named.get("b"),
            _ => self.arrays.named.get(name),
        }
    }

    fn first_bug(&mut self) -> Checked {
        let (qp, n, m) = (self.qp, self.qp.k.n(), self.qp.m());
        self.compare("K", || entries(&[n, n], |i, j| qp.k.entry(i, j)), |k| self.suspects.of_k(k))?;
        let scale = self.scale_of_the_objective();
        self.compare("P", || entries(&[m, m], |i, j| scale * qp.p(i, j)), |p| self.suspects.of_p(p))?;
        self.compare("q", || entries(&[m], |i, _| scale * qp.q[i]), |q| self.suspects.of_q(q))?;
        constraints::equalities(self.get("A"), self.get("b"), qp)?;
        constraints::limits(self.get("G"), self.get("h"), qp, self.answer)?;
        self.solution()
    }

    fn compare(
        &self,
        name: &'static str,
        ours: impl Fn() -> Array,
        cause: impl Fn(&[f64]) -> Option<Cause>,
    ) -> Checked {
        let Some(theirs) = self.get(name) else { return Ok(()) };
        difference(theirs, &ours()).map_or(Ok(()), |symptom| Err(Bug::new(name, symptom, cause(&theirs.values)).into()))
    }

    /// P and q may both be multiplied by the same positive number.
    fn scale_of_the_objective(&self) -> f64 {
        let (Some(p), Some(q), qp) = (self.get("P"), self.get("q"), self.qp) else { return 1.0 };
        let factor = dot(&q.values, &qp.q) / dot(&qp.q, &qp.q);
        let is_shared = || is_close(&p.values, &entries(&[qp.m(), qp.m()], |i, j| factor * qp.p(i, j)).values);
        if factor > 0.0 && (factor - 1.0).abs() > CLOSE && is_shared() { factor } else { 1.0 }
    }

    /// α, w and the intercept, judged as `check` judges any program's.
    fn solution(&mut self) -> Checked {
        let (optimum, mut solution) = (&self.answer.optimum, Solution::default());
        let w: Option<Vec<f64>> = self.answer.w().map(|w| w.iter().map(|w| w.value).collect());
        let parts = [
            ("alpha", Part::Alpha, Some(optimum.alpha.clone())),
            ("w", Part::W, w),
            ("intercept", Part::B, Some(vec![self.answer.intercept.value])),
        ];
        let mut sign = None;
        for (name, part, ours) in parts {
            let Some((theirs, values)) = self.get(name).zip(ours) else { continue };
            let ours = Array { shape: vec![values.len()], values };
            let is_by_row = part == Part::Alpha && wrong_shape(theirs, &[self.machine.n()]).is_none();
            let unfit = theirs.values.iter().position(|value| value.is_nan() || value.abs() > 1e60);
            let symptom = wrong_shape(theirs, &ours.shape).filter(|_| !is_by_row);
            if let Some(symptom) = symptom.or_else(|| Some(entry_at(unfit?, &theirs.values, &ours))) {
                return Err(Bug::new(name, symptom, None).into());
            }
            let mut judged = |sign: f64| {
                solution.set(part, Typed::of_a_program(theirs.values.iter().map(|value| sign * value).collect()));
                solution.judge(self.machine, self.answer).pop().expect("a part was just set").1
            };
            let own = sign.unwrap_or(
                if part != Part::Alpha && self.may_be_swapped() && !judged(-1.0).is_wrong() && judged(1.0).is_wrong() {
                    -1.0
                } else {
                    1.0
                },
            );
            let mark = judged(own);
            sign = (part != Part::Alpha).then_some(own);
            self.review.is_swapped = own < 0.0;
            self.review.distance = if part == Part::Alpha { mark.distance() } else { self.review.distance };
            let bug = || self.wrong_solution(name, &solution.in_full(self.machine), part, &ours, mark);
            // Slack in the two classes can nearly cancel, and leave this bug's b as near as a solver's.
            let is_masked = || {
                part == Part::B && matches!(mark, Mark::Near(off) if off > 1e-4) && self.answer.count(State::AtC) > 0
            };
            if mark.is_wrong() || (is_masked() && bug().causes == [Cause::BFromEvery]) {
                return Err(bug().into());
            }
        }
        Ok(())
    }

    /// Unless their A shows that their labels are ours.
    fn may_be_swapped(&self) -> bool {
        self.machine.goal() == Goal::Classify && self.get("A").is_none_or(|a| !is_close(&a.values, &self.qp.sign))
    }

    fn wrong_solution(&self, name: &'static str, solution: &Solution, part: Part, ours: &Array, mark: Mark) -> Bug {
        let values = &solution.typed(part).expect("it was judged").values;
        let alpha = solution.alpha.as_ref().map_or(&self.answer.optimum.alpha, |alpha| &alpha.values);
        let causes = match part {
            Part::Alpha => self.suspects.of_alpha(values, |array| self.get(array).is_none()),
            Part::W => Vec::from_iter(self.suspects.of_w(values, alpha)),
            _ => {
                let signs = if self.may_be_swapped() && solution.w.is_none() { &[1.0, -1.0][..] } else { &[1.0] };
                let mut found = signs.iter().map(|sign| self.suspects.of_intercept(sign * values[0], alpha));
                found.find(|causes| !causes.is_empty()).unwrap_or_default()
            }
        };
        let off = |k: &usize| (values[*k] - ours.values[*k]).abs();
        let worst = match mark {
            Mark::Wrong(check::Fault::Negative { unknown, .. } | check::Fault::AboveCap { unknown, .. }, _) => unknown,
            _ => (0..values.len()).rev().max_by(|a, b| off(a).total_cmp(&off(b))).unwrap_or(0),
        };
        // Both are given with the classes as their program has them.
        let shown = |values: &[f64]| {
            values.iter().map(|value| if self.review.is_swapped { -value } else { *value }).collect::<Vec<f64>>()
        };
        let symptom =
            entry_at(worst, &shown(values), &Array { shape: ours.shape.clone(), values: shown(&ours.values) });
        Bug { mark: Some(mark).filter(|_| !self.review.is_swapped), ..Bug::new(name, symptom, causes) }
    }
}
