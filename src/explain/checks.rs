//! The certificate in words.

use super::Solved;
use super::numbers::{short, tiny};
use crate::document::{Block, Section, say};
use crate::solver::certificate::Standard;

pub fn section(solved: Solved) -> Section {
    let optimum = &solved.answer.optimum;
    let certificate = &optimum.certificate;
    let mut section = Section::new("Checks");
    let how = if optimum.exact.is_some() { " They were done in exact fractions, with no rounding." } else { "" };
    say!(section, Finding, "These use only the data and the answer, and take nothing on trust from the solver.{how}");
    let mut check = |text: String| section.add(Block::Check(true, text));
    let balance = if certificate.balance == 0.0 {
        String::new()
    } else {
        format!(", to within ${}$", tiny(certificate.balance.abs()))
    };
    check(format!("`check y*alpha`: $yᵀα = 0${balance}, and each $α$ is inside its limits."));
    let kkt = match certificate.standard {
        _ if certificate.violation == 0.0 => "exactly".into(),
        Standard::Gap => format!("to within ${}$", tiny(certificate.violation)),
        Standard::Violation(tol) => {
            format!("to within ${}$; `--tol` allows ${}$", tiny(certificate.violation), short(tol))
        }
    };
    check(format!("KKT conditions: all {} points lie where their state says, {kkt}.", solved.n()));
    let formula = if solved.bounds().is_hard() {
        "$½ αᵀPα$, which grows as the margin narrows"
    } else {
        "$½ αᵀPα$, which grows as the margin narrows, plus $C$ times the total slack"
    };
    if certificate.relative_gap.is_finite() {
        let cost = solved.either(|exact| -exact.objective.clone(), short(certificate.cost));
        let bound = solved.either(|exact| -exact.objective.clone(), short(-certificate.objective));
        check(format!(
            "Duality gap: a model's cost is {formula}. This one's is ${cost}$. No model can cost less than minus the objective, ${bound}$. The relative gap between the two is ${}$.",
            tiny(certificate.relative_gap)
        ));
    }
    let others: Vec<_> = solved.trace.machines.iter().filter_map(|machine| machine.answer()).collect();
    if others.len() > 1 {
        let worst = others.iter().map(|answer| answer.optimum.certificate.violation).fold(0.0, f64::max);
        let (passed, all) = (others.len(), solved.trace.machines.len());
        section.add(Block::Check(
            passed == all,
            format!(
                "{passed} of {all} pairs pass these checks, with the KKT conditions met to within ${}$.",
                tiny(worst)
            ),
        ));
    }
    section
}
