//! The verdict on someone's own arrays, in words.

use super::check;
use crate::data::arrays::Arrays;
use crate::lesson::Solved;
use crate::lesson::document::{Block, Section};
use crate::lesson::expr::{Expr, math};
use crate::lesson::numbers::{precise, short};
use crate::lesson::words::{Inline, say};
use crate::study::arrays::{Bug, Cause, Review, STAGES, Symptom};
use crate::study::check::Mark;

pub fn section(solved: Solved, arrays: &Arrays, review: &Review) -> Section {
    let title = review.bug.as_ref().map_or(say!("arrays-right"), |bug| say!("arrays-wrong", stage = bug.stage()));
    let mut section = Section::new(title);
    let unused_w = (arrays.named.contains_key("w") && solved.answer.optimum.w.is_none()).then(|| "w".to_string());
    let others: Vec<String> = arrays.others.iter().cloned().chain(unused_w).collect();
    let notes = [
        (!others.is_empty()).then(|| say!("arrays-others", names = Inline::some_of(others, 8))),
        review.b_is_the_intercept.then(|| say!("arrays-b-is-the-intercept")),
        review.is_swapped.then(|| say!("arrays-swapped", class = solved.classes().0)),
    ];
    let notes: Vec<Inline> = notes.into_iter().flatten().collect();
    section.blocks.extend((!notes.is_empty()).then_some(Block::Notice(notes)));
    for stage in 1..=6 {
        let passed = STAGES.iter().filter(|(name, own)| *own == stage && review.passed.contains(name));
        let names: Vec<Inline> = passed.map(|(name, _)| name.to_string().into()).collect();
        if !names.is_empty() {
            section.add(Block::Check(
                true,
                say!("arrays-passed", stage, count = names.len(), names = Inline::List(names)),
            ));
        }
    }
    if let Some(bug) = &review.bug {
        section.add(Block::Check(false, message(solved, bug)));
        section.finding(cause(solved, bug).unwrap_or(say!("arrays-no-cause")));
        section.finding(say!("arrays-stopped"));
    }
    section
}

fn number(value: f64) -> Inline {
    if value.is_nan() { Inline::Number("NaN".into()) } else { precise(value).into() }
}

pub fn message(solved: Solved, bug: &Bug) -> Inline {
    let (name, stage) = (bug.array.to_string(), bug.stage());
    let listed = |numbers: &[usize], first: usize| {
        numbers.iter().map(|k| (k + first).to_string()).collect::<Vec<_>>().join(", ")
    };
    let symptom = match bug.symptom.clone() {
        Symptom::Shape { theirs, ours } => Inline::Sentences(vec![
            say!("arrays-shape", name, theirs = listed(&theirs, 0), ours = listed(&ours, 0)),
            say!("arrays-shape-hint", is_alpha = stage == 4, n = solved.n()),
        ]),
        Symptom::Entry { place, theirs, ours } if place.is_empty() => {
            say!("arrays-value", name, theirs = number(theirs), ours = number(ours))
        }
        Symptom::Entry { place, theirs, ours } => {
            let (entry, in_numpy) = (format!("{name}[{}]", listed(&place, 1)), format!("[{}]", listed(&place, 0)));
            say!("arrays-entry", entry, in_numpy, theirs = number(theirs), ours = number(ours))
        }
        Symptom::Limit { unknown, is_upper, theirs, ours } => {
            let limit = |end: f64| match (end.is_finite(), is_upper) {
                (false, _) => say!("arrays-no-limit", is_upper, alpha = solved.unknown(unknown)),
                (true, true) => math!("{} ≤ {}", solved.unknown(unknown), precise(end)).into(),
                (true, false) => math!("{} ≥ {}", solved.unknown(unknown), precise(end)).into(),
            };
            say!("arrays-limit", theirs = limit(theirs), ours = limit(ours))
        }
        Symptom::MixedRow(row) => say!("arrays-mixed-row", row = row + 1),
        Symptom::TooFewEqualities => say!("arrays-too-few", count = solved.qp().balances.len()),
    };
    let fault =
        if let Some(Mark::Wrong(fault, _)) = bug.mark { Some(check::fault_in_words(solved, fault)) } else { None };
    Inline::sentences([Some(say!("arrays-stage", stage)), Some(symptom), fault])
}

/// `None` where no known bug gives their numbers.
pub fn cause(solved: Solved, bug: &Bug) -> Option<Inline> {
    let one = |cause: &Cause| {
        let detail: Expr = match *cause {
            Cause::SigmaForGamma { factor, power } => {
                let sigma = if power == 2 { math!("σ²") } else { math!("σ") };
                if factor == 2 { math!("(2{})", sigma) } else { sigma }
            }
            Cause::Factor(value) | Cause::FixedCut(value) => short(value),
            _ => Expr::default(),
        };
        say!("arrays-cause", code = Inline::Choice(cause.code()), detail)
    };
    match (&bug.causes[..], bug.mark) {
        ([], Some(Mark::Wrong(_, Some(slip)))) => Some(check::slip_in_words(solved, slip)),
        ([], _) => None,
        (causes, _) => {
            let lead = say!("arrays-reproduced", is_either = causes.len() > 1 && bug.stage() == 4);
            Some(Inline::Sentences([lead].into_iter().chain(causes.iter().map(one)).collect()))
        }
    }
}
