//! The certificate in words.

use crate::error::Setting;
use crate::lesson::Solved;
use crate::lesson::document::{Block, Section};
use crate::lesson::numbers::{short, tiny, to_figures, to_places};
use crate::lesson::words::{Inline, say};
use crate::stages::Svm;

pub fn section(solved: Solved) -> Section {
    let (optimum, proof) = (&solved.answer.optimum, &solved.answer.optimum.certificate);
    let mut section = Section::new(say!("checks-title"));
    section
        .finding(Inline::sentences([Some(say!("checks-intro")), optimum.exact.as_ref().map(|_| say!("checks-exact"))]));
    let (is_exact, error) = (proof.balance == 0.0, tiny(proof.balance.abs()));
    section.add(Block::Check(
        true,
        match solved.machine().svm {
            Svm::CSvc { .. } => say!("checks-labels-balance", is_exact, error),
            _ => say!("checks-balance", is_exact, error),
        },
    ));
    let (n, error) = (solved.n(), tiny(proof.violation));
    section.add(Block::Check(
        true,
        match solved.tolerance() {
            _ if proof.violation == 0.0 => say!("checks-kkt-exact", n),
            None => say!("checks-kkt", n, error),
            Some(allowed) => say!(
                "checks-kkt-tolerance",
                n,
                error,
                allowed = to_figures(allowed, 2),
                option = Inline::setting(Setting::Tol, "")
            ),
        },
    ));
    if proof.relative_gap.is_finite() {
        let bound = solved.objective().negated();
        let cost = match (&optimum.exact, solved.tolerance()) {
            (Some(_), _) => bound.clone(),
            (None, None) => short(proof.cost),
            (None, Some(_)) => to_places(proof.cost, solved.places_of_objective()),
        };
        let gap = say!("checks-gap", cost, bound, gap = tiny(proof.relative_gap));
        section.add(Block::Check(true, Inline::Sentences(vec![say!("checks-cost", svm = solved.svm()), gap])));
    }
    let answers: Vec<_> = solved.fit.machines.iter().filter_map(|machine| machine.answer()).collect();
    if solved.has_pairs() {
        let worst = answers.iter().map(|answer| answer.optimum.certificate.violation).fold(0.0, f64::max);
        let (passed, all) = (answers.len(), solved.fit.machines.len());
        section.add(Block::Check(passed == all, say!("checks-pairs", passed, all, error = tiny(worst))));
    }
    section
}
