//! Each diagnosis as a small lesson: what happened, the evidence, and a command that helps.

use super::{failures, intercept};
use crate::lesson::Next;
use crate::lesson::document::Command;
use crate::lesson::document::{Block, Section};
use crate::lesson::expr::Expr;
use crate::lesson::numbers::{percent, rounded, short, to_figures, to_places};
use crate::lesson::words::{Inline, say};
use crate::lesson::{Lesson, Solved};
use crate::qp::State;
use crate::stages::Goal;
use crate::study::diagnosis::{Diagnosis, Finding};
use crate::study::params::{Change, Gamma};
use crate::study::remedy::{self, Remedy, Trial};
use crate::study::scores::Score;

pub struct Advice {
    pub message: Inline,
    /// What leads up to the command, or stands in for it.
    pub lead: Inline,
    pub command: Option<Command>,
}

/// One line for the top of a run that has no answer.
pub fn warning(lesson: Lesson) -> Option<Section> {
    let code = lesson.diagnoses.iter().find(|diagnosis| diagnosis.is_fatal())?.code().to_string();
    let mut section = Section { is_essential: true, ..Section::new(say!("warning-title")) };
    section.finding(say!("warning", code, is_pair = lesson.has_pairs()));
    Some(section)
}

/// The fatal diagnoses, and the others too if `with_notes`.
pub fn sections(lesson: Lesson, with_notes: bool) -> Vec<Section> {
    let section = |diagnosis: &Diagnosis| {
        let (Advice { message, lead, command }, is_fatal) = (advice(lesson, diagnosis), diagnosis.is_fatal());
        let title = say!("diagnosis-title", is_fatal, code = diagnosis.code().to_string());
        let mut section = Section { is_essential: true, ..Section::new(title) };
        section.finding(message);
        section.finding(lead);
        section.blocks.extend(command.map(Block::Command));
        section
    };
    let is_skipped =
        |finding: &Finding| lesson.detail.skips_plane_note && matches!(finding, Finding::ProjectionMisleads(..));
    lesson
        .diagnoses
        .iter()
        .filter(|each| (with_notes && !is_skipped(&each.finding)) || each.is_fatal())
        .map(section)
        .collect()
}

pub fn advice(whole: Lesson, diagnosis: &Diagnosis) -> Advice {
    let lesson = diagnosis.machine.map_or(whole, |machine| whole.through(machine));
    let pair = diagnosis.machine.filter(|_| lesson.has_pairs()).map(|_| {
        let (negative, positive) = lesson.classes();
        say!("diagnosis-pair", negative, positive, others = diagnosis.others)
    });
    let message = Inline::sentences([evidence(lesson, &diagnosis.finding), pair]);
    let (lead, command) = match remedy::find(lesson.fit, diagnosis) {
        Remedy::Rerun(changes, trial) => {
            (lead(lesson, &changes, trial), Some(lesson.interface.command(Next::Trace(&changes))))
        }
        Remedy::Explain(machine, question) => {
            let (a, b) = lesson.fit.machines[machine].classes;
            let pair = (machine > 0).then(|| [a, b].map(|class| lesson.data().classes[class].as_str()));
            (
                say!("remedy-look", code = Inline::Choice(diagnosis.code())),
                Some(lesson.interface.command(Next::Explain(&question, pair))),
            )
        }
        Remedy::DecisionView => (say!("remedy-view"), Some(lesson.interface.command(Next::DecisionView))),
        Remedy::None => {
            let has_company = lesson.diagnoses.iter().filter(|diagnosis| diagnosis.is_fatal()).count() > 1;
            let hint = if has_company {
                "others"
            } else if lesson.data().is_kernel() {
                "kernel"
            } else {
                "data"
            };
            (say!("remedy-none", hint = Inline::Choice(hint)), None)
        }
    };
    Advice { message, lead, command }
}

fn lead(lesson: Lesson, changes: &[Change], trial: Trial) -> Inline {
    let reason = |change: &Change| match *change {
        Change::Kernel(_) => Some(say!("remedy-rbf")),
        Change::Degree(_) => None,
        Change::Coef(_) => Some(say!("remedy-coef")),
        Change::Gamma(Gamma::Scale) => Some(say!("remedy-gamma-scale")),
        Change::Gamma(_) => Some(say!("remedy-gamma-auto")),
        Change::C(_) if !lesson.qp().is_capped() => Some(say!("remedy-soft")),
        Change::C(c) => {
            Some(say!("remedy-c", is_larger = crate::study::params::Margin::Soft { c } > lesson.fit.rows.params.margin))
        }
        Change::Nu(nu) => Some(say!("remedy-nu", is_larger = nu > lesson.fit.rows.params.nu)),
        Change::Epsilon(_) => Some(say!("remedy-epsilon")),
        Change::Balanced => Some(say!("remedy-balanced")),
        Change::Scale(_) => Some(say!("remedy-scale")),
        Change::Solver(_) => Some(say!("remedy-solver")),
        Change::Tol(_) => Some(say!("remedy-tol")),
    };
    let tried = match trial.score {
        Some(r2) if lesson.goal() == Goal::Regress => say!("remedy-tried-r2", r2 = to_places(r2, 2)),
        Some(share) => say!("remedy-tried-accuracy", share = Inline::Number(format!("{:.0}%", 100.0 * share))),
        None => say!("remedy-tried"),
    };
    Inline::sentences(
        changes.iter().map(reason).chain([(!trial.is_cured).then(|| say!("remedy-not-cured")), Some(tried)]),
    )
}

fn evidence(lesson: Lesson, finding: &Finding) -> Option<Inline> {
    let (numbers, n) = (&lesson.data().numbers, lesson.n());
    let with_score = |message: Inline| {
        let score = lesson.fit.test().map(|test| match test.score() {
            Score::Accuracy(share) | Score::Rating(share) => say!("finding-test-accuracy", share = percent(share)),
            Score::Rmse(rmse) => say!("finding-test-rmse", rmse = to_figures(rmse, 3)),
            Score::Outside(share) => say!("finding-test-outside", share = percent(share)),
        });
        Inline::sentences([Some(message), score])
    };
    Some(match *finding {
        Finding::Failed(ref failure) => failures::message(lesson, failure),
        Finding::ConflictingRows(ref pairs) => {
            let pair = |&(a, b): &(usize, usize)| say!("finding-two-rows", first = numbers[a], second = numbers[b]);
            say!("finding-conflicting-rows", pairs = Inline::some_of(pairs.iter().map(pair), 4))
        }
        Finding::NoFreeSupportVector(row) => Inline::sentences([
            Some(say!("finding-no-free", name = lesson.price_name(row))),
            intercept::room(lesson.solved()?, row),
            Some(say!("finding-no-free-books")),
        ]),
        Finding::AlphaNotUnique => Inline::sentences([
            Some(say!("finding-not-unique")),
            what_may_vary(lesson.solved()?),
            Some(say!("finding-not-unique-books")),
        ]),
        Finding::ZeroW => {
            let solved = lesson.solved()?;
            let (f, is_idle) = (solved.level(solved.answer.f(0)), solved.answer.support_vectors().is_empty());
            if is_idle { say!("finding-all-in-tube", f) } else { say!("finding-zero-w", f) }
        }
        Finding::NearlyIdentity(total) => with_score(say!(
            "finding-identity",
            total = rounded(total, 2),
            support = lesson.solved()?.answer.support_vectors().len(),
            n
        )),
        Finding::NearlyConstant(low, high) => {
            let stuck = lesson.solved()?.answer.count(State::AtC);
            with_score(say!("finding-constant", low = rounded(low, 4), high = rounded(high, 4), stuck, n))
        }
        Finding::Drowning(feature, share) => {
            let share = Inline::Number(format!("{:.2}%", (1e4 * share).floor() / 100.0));
            with_score(say!("finding-drowning", feature = lesson.feature(feature), share))
        }
        Finding::Stiff(targets, f) => {
            with_score(say!("finding-stiff", targets = to_figures(targets, 3), f = to_figures(f, 3)))
        }
        Finding::ClassMissed(ref classes) => {
            let scored = lesson.fit.scored?;
            let tally = |&(class, right, all): &(usize, usize, usize)| {
                say!("finding-class-tally", class = lesson.class(class), right, all)
            };
            let (accuracy, balanced) =
                (percent(scored.predictions.accuracy()?), percent(scored.predictions.balanced_accuracy()?));
            let tallies = Inline::some_of(classes.iter().map(tally), 5);
            say!("finding-class-missed", count = classes.len(), is_test = scored.is_test, tallies, accuracy, balanced)
        }
        Finding::ProjectionMisleads(misplaced, shown) => say!("finding-projection", misplaced, shown),
    })
}

/// How far α can move along its freedom before a multiplier meets a limit.
pub fn what_may_vary(solved: Solved) -> Option<Inline> {
    let (freedom, alpha) = (solved.answer.optimum.freedom.as_ref()?, &solved.answer.optimum.alpha);
    let room = |way: f64| {
        let own = |&(j, change): &(usize, f64)| if change * way > 0.0 { solved.qp().upper[j] - alpha[j] } else { alpha[j] } / change.abs();
        freedom.iter().map(own).fold(f64::INFINITY, f64::min)
    };
    let names = Expr::tuple(freedom.iter().map(|&(j, _)| solved.unknown(j)));
    let changes = Expr::tuple(freedom.iter().map(|&(_, change)| short(change)));
    Some(say!("finding-may-vary", changes, names, low = short(-room(-1.0)), high = short(room(1.0))))
}
