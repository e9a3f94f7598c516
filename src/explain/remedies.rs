//! The command that each diagnosis ends with.

use super::Lesson;
use crate::kernel::Kernel;
use crate::params::{KernelKind, Margin, Scale, Solver};
use crate::settings::Settings;
use crate::solver::certificate::Standard;

/// A sentence that leads up to a command, and the command.
pub type Remedy = (&'static str, String);

pub fn rerun(lesson: Lesson, lead: &'static str, change: impl FnOnce(&mut Settings)) -> Remedy {
    let mut changes = Settings::default();
    change(&mut changes);
    (lead, lesson.job.command("", &changes, &[]))
}

pub fn look_closer(lesson: Lesson, lead: &'static str, what: &str) -> Remedy {
    let (classes, (negative, positive)) = (&lesson.trace.data.classes, lesson.machine.classes);
    let pair = format!("--pair={},{}", classes[negative], classes[positive]);
    (
        lead,
        lesson.job.command(
            "explain",
            &Settings::default(),
            &[what, &pair][..if (negative, positive) == (0, 1) { 1 } else { 2 }],
        ),
    )
}

pub fn soften(lesson: Lesson) -> Remedy {
    rerun(lesson, "A soft margin lets some points stay inside, at a price:", |changes| changes.c = vec!["1".into()])
}

/// Brings the kernel's inputs to a size near 1, by whichever means has not been tried.
pub fn rescale(lesson: Lesson) -> Remedy {
    let (params, kernel) = (&lesson.trace.params, lesson.trace.kernel);
    let usual_gamma = 1.0 / lesson.trace.x.width() as f64;
    let resets_gamma = kernel.gamma().is_some_and(|gamma| gamma != usual_gamma);
    let lead = match (params.scale == Scale::Standard, resets_gamma) {
        (true, false) if kernel.gamma().is_some() => {
            return (
                "Compare other values of $γ$:",
                lesson.job.command(
                    "sweep",
                    &Settings {
                        gamma: [0.01, 0.1, 1.0, 10.0].map(|factor| format!("{:.1e}", factor * usual_gamma)).into(),
                        ..Settings::default()
                    },
                    &[],
                ),
            );
        }
        (true, _) => "Let $γ$ follow the number of features:",
        (false, true) => "Put the features on a common scale, with a $γ$ to match:",
        (false, false) => "Put the features on a common scale:",
    };
    rerun(lesson, lead, |changes| {
        changes.scale = Some(Scale::Standard);
        changes.gamma.extend(resets_gamma.then(|| "auto".into()));
    })
}

pub fn convex_kernel(lesson: Lesson) -> Remedy {
    match lesson.trace.kernel {
        Kernel::Poly { .. } => {
            rerun(lesson, "A constant of 0 or more always gives a bowl:", |changes| changes.coef = Some(1.0))
        }
        _ => rerun(lesson, "The RBF kernel always gives a bowl:", |changes| changes.kernel = Some(KernelKind::Rbf)),
    }
}

/// The likeliest way to make a problem that could not be certified tractable.
pub fn tame(lesson: Lesson, standard: Standard) -> Remedy {
    let (params, kernel) = (&lesson.trace.params, lesson.trace.kernel);
    let large_gamma = matches!(kernel, Kernel::Poly { gamma, .. } if gamma > 1.0 / lesson.trace.x.width() as f64);
    match (params.margin, standard) {
        (_, Standard::Violation(tol)) if tol < 1e-6 => {
            rerun(lesson, "Ask for fewer digits:", |changes| changes.tol = Some(1e-3))
        }
        (Margin::Hard, _) if matches!(kernel, Kernel::Rbf { .. } | Kernel::Sigmoid { .. }) => soften(lesson),
        _ if params.scale == Scale::None || large_gamma => rescale(lesson),
        (Margin::Hard, _) => soften(lesson),
        (Margin::Soft { c }, _) if c > 1.0 => {
            rerun(lesson, "A smaller $C$ is far easier to solve:", |changes| changes.c = vec!["1".into()])
        }
        _ if params.solver != Solver::Auto => {
            rerun(lesson, "Let svm-trace choose the solver:", |changes| changes.solver = Some(Solver::Auto))
        }
        _ => rerun(lesson, "The RBF kernel keeps every value between 0 and 1:", |changes| {
            changes.kernel = Some(KernelKind::Rbf)
        }),
    }
}
