//! Each diagnosis as a small lesson: what happened, the evidence, and a command that helps.

use super::Lesson;
use super::numbers::{beside_one, percent, precise, rounded, short, sub, sum, term, tiny, tuple};
use super::remedies::{Remedy, convex_kernel, look_closer, rerun, rescale, soften, tame};
use crate::data::{counted, some_of};
use crate::diagnosis::{Diagnosis, Finding};
use crate::document::{Block, Section, plain, say};
use crate::kernel::Kernel;
use crate::limits;
use crate::params::KernelKind;
use crate::settings::Settings;
use crate::solver::Failure;
use crate::solver::certificate::{GAP_LIMIT, Standard};
use crate::stages::support::State;

pub struct Advice {
    /// Markup.
    pub message: String,
    /// A sentence that leads up to the command.
    pub lead: &'static str,
    pub command: String,
}

impl Advice {
    pub fn plain_message(&self) -> String {
        format!("{} {} {}", plain(&self.message), plain(self.lead), self.command)
    }
}

/// The fatal diagnoses, and the others too if `with_notes`.
pub fn sections(lesson: Lesson, with_notes: bool) -> Vec<Section> {
    let section = |diagnosis: &Diagnosis| {
        let Advice { message, lead, command } = advice(lesson, diagnosis);
        let mut section =
            Section::new(format!("{}: {}", if diagnosis.is_fatal() { "No answer" } else { "Note" }, diagnosis.code()));
        section.is_given = diagnosis.is_fatal();
        say!(section, Finding, "{message}");
        say!(section, Finding, "{lead}");
        section.add(Block::Code("sh", command));
        section
    };
    lesson.trace.diagnoses.iter().filter(|diagnosis| with_notes || diagnosis.is_fatal()).map(section).collect()
}

pub fn advice(lesson: Lesson, diagnosis: &Diagnosis) -> Advice {
    let lesson = Lesson { machine: &lesson.trace.machines[diagnosis.machine], ..lesson };
    let (mut message, (lead, command)) = match &diagnosis.finding {
        Finding::Failed(failure) => no_answer(lesson, failure),
        finding => about_an_answer(lesson, finding),
    };
    let is_about_a_pair =
        !matches!(diagnosis.finding, Finding::ConflictingRows(_) | Finding::Drowning(..) | Finding::ProjectionMisleads);
    if lesson.trace.machines.len() > 1 && is_about_a_pair {
        let others = if diagnosis.others > 0 {
            format!(", and likewise {}", counted(diagnosis.others, "other pair"))
        } else {
            String::new()
        };
        message += &format!(
            " This is {} against {}{others}.",
            lesson.class(lesson.machine.classes.0),
            lesson.class(lesson.machine.classes.1)
        );
    }
    Advice { message, lead, command }
}

fn no_answer(lesson: Lesson, failure: &Failure) -> (String, Remedy) {
    match failure {
        Failure::Overlap(weights) => (overlap(lesson, weights), soften(lesson)),
        &Failure::Conflict(i, j) => {
            let (a, b) = (lesson.row(i), lesson.row(j));
            (
                format!(
                    "Rows {a} and {b} have the same features but different classes. A hard margin would need $f$ to be at least $+1$ and at most $−1$ at the same point, whatever the kernel."
                ),
                soften(lesson),
            )
        }
        &Failure::NotConvex { eigenvalue, rows_tested } => {
            let rows = if rows_tested < lesson.n() {
                format!(", already among {rows_tested} of the rows")
            } else {
                String::new()
            };
            (
                format!(
                    "On these points the kernel is not a dot product of any vectors: $P$ has the eigenvalue ${}$ in a direction that keeps $yᵀα = 0${rows}. The objective curves downwards there, so it is not a bowl, and a flat spot that a solver finds need not be the lowest.",
                    short(eigenvalue)
                ),
                convex_kernel(lesson),
            )
        }
        Failure::ConvexityUnknown => (
            format!(
                "This kernel need not make the objective a bowl, and that can be tested only up to {} rows. Without the test, no minimum can be proved.",
                limits::DENSE_ROWS
            ),
            convex_kernel(lesson),
        ),
        Failure::Overflow => (
            "Entries of $K$ pass $1e120$, so the products that a solver needs would overflow.".into(),
            tame(lesson, Standard::Gap),
        ),
        Failure::Unproved(certificate) => {
            let stopped = match (certificate.standard, &lesson.machine.run) {
                (Standard::Violation(tol), Some(run)) => format!(
                    "SMO stopped at its work limit after {}, short of the tolerance ${}$.",
                    counted(run.iterations, "step"),
                    short(tol)
                ),
                _ if lesson.bounds().is_hard() && certificate.violation >= 0.5 => {
                    let message = "No hard margin was found: with this kernel the classes overlap, or come closer than 16 digits can resolve.";
                    return (message.into(), tame(lesson, certificate.standard));
                }
                _ => format!(
                    "No route proved a relative duality gap under ${}$; the last reached ${}$.",
                    short(GAP_LIMIT),
                    tiny(certificate.gap_bound)
                ),
            };
            let largest = (0..lesson.n()).map(|i| lesson.k().entry(i, i)).fold(0.0, f64::max);
            (
                format!(
                    "{stopped} It leaves a point ${}$ from where its $y·f(x)$ should be, and rounding alone could move that by ${}$. Entries of $K$ reach ${}$; the larger they and $C$ are, the more digits cancel in $f$.",
                    tiny(certificate.violation),
                    tiny(certificate.doubt),
                    tiny(largest)
                ),
                tame(lesson, certificate.standard),
            )
        }
    }
}

fn overlap(lesson: Lesson, weights: &[(usize, f64)]) -> String {
    let (k, y) = (lesson.k(), &lesson.machine.y);
    let side = |sign: f64| weights.iter().filter(move |(i, _)| y[*i] == sign);
    let name = |i: usize| if k.kernel == Kernel::Linear { format!("x{}", sub(i)) } else { format!("φ(x{})", sub(i)) };
    let average = |sign: f64| sum(side(sign).filter_map(|&(i, weight)| term(&short(weight), &name(i))), 8);
    let coordinate = |feature: usize| {
        let terms = || side(1.0).map(|&(i, weight)| weight * k.point(i)[feature]);
        let total: f64 = terms().sum();
        precise(if total.abs() < 1e-12 * terms().map(f64::abs).sum::<f64>() { 0.0 } else { total })
    };
    let place = match k.kernel {
        Kernel::Linear => format!("Both are the point ${}$", tuple((0..k.x.width()).map(coordinate))),
        _ => "Here $φ(x)$ is the longer vector that the kernel stands for. Both are the same point".into(),
    };
    let (negative, positive) = (lesson.class(lesson.machine.classes.0), lesson.class(lesson.machine.classes.1));
    format!(
        "The classes overlap, so no hard margin exists. Take the weighted average ${}$ of class {negative}, and ${}$ of class {positive}. {place}, which therefore lies in the convex hull of each class. $f$ would have to be at most $−1$ and at least $+1$ there.",
        average(-1.0),
        average(1.0)
    )
}

fn about_an_answer(lesson: Lesson, finding: &Finding) -> (String, Remedy) {
    let (trace, answer) = (lesson.trace, lesson.machine.answer());
    let support = answer.map_or(0, |answer| answer.support_vectors().len());
    let score = trace.accuracy().map_or(String::new(), |accuracy| format!(" Test accuracy is {}.", percent(accuracy)));
    match *finding {
        Finding::ConflictingRows(ref pairs) => {
            let named = some_of(
                pairs.iter().map(|&(a, b)| format!("{} and {}", trace.data.numbers[a], trace.data.numbers[b])),
                4,
            );
            let (a, b) = (trace.data.labels[pairs[0].0], trace.data.labels[pairs[0].1]);
            let machine = trace.machines.iter().find(|machine| machine.classes == (a.min(b), a.max(b)));
            let between = Lesson { machine: machine.unwrap_or(lesson.machine), ..lesson };
            let row = format!("f[{}]", trace.data.numbers[pairs[0].0]);
            (
                format!(
                    "Some training rows have the same features but different classes: rows {named}. No model can get both rows of such a pair right. The answer still holds; check whether a label is mistyped or a feature is missing."
                ),
                look_closer(between, "See how the model settles the first of them:", &row),
            )
        }
        Finding::NoFreeSupportVector => {
            let (low, high) = answer.and_then(|answer| answer.intercept.interval).unwrap_or_default();
            (
                format!(
                    "Every support vector has $α = C$, so none pins $b$ down. Any $b$ from ${}$ to ${}$ is optimal. The midpoint is used, as in LIBSVM; a book may print another.",
                    beside_one(low),
                    beside_one(high)
                ),
                look_closer(lesson, "See which points set the two ends:", "b"),
            )
        }
        Finding::AlphaNotUnique => {
            let freedom = answer.and_then(|answer| answer.optimum.freedom.as_deref()).unwrap_or_default();
            let what = format!("alpha[{}]", freedom.first().map_or(1, |(i, _)| i + 1));
            (
                format!(
                    "The points on the margin's edges can share out their push in more than one way. {} A book or another solver may print a different $α$ for the same $f$, and `svm-trace check` accepts them all.",
                    what_may_vary(lesson, freedom)
                ),
                look_closer(lesson, "Look at one of them:", &what),
            )
        }
        Finding::ZeroW => {
            let remedy = match trace.kernel {
                Kernel::Rbf { .. } => {
                    look_closer(lesson, "See how the pushes cancel:", &format!("f[{}]", lesson.row(0)))
                }
                _ => rerun(lesson, "A boundary that can curve freely does better:", |changes| {
                    changes.kernel = Some(KernelKind::Rbf)
                }),
            };
            (
                format!(
                    "The two classes' pushes cancel exactly, so $w = 0$ and $f(x) = {}$ everywhere. That is the true optimum: with this kernel, no boundary does better than none.",
                    beside_one(answer.map_or(0.0, |answer| answer.decision(0)))
                ),
                remedy,
            )
        }
        Finding::NearlyIdentity(total) => (
            format!(
                "$K$ is nearly the identity matrix: a typical point's kernel value with itself is 1, and those with all the others add up to only ${}$. One point tells the model little about another, so it memorises them: {support} of {} are support vectors, and away from them $f$ is just $b$.{score}",
                rounded(total, 2),
                lesson.n()
            ),
            rescale(lesson),
        ),
        Finding::NearlyConstant(lowest, highest) => {
            let at_c = answer.map_or(0, |answer| answer.count(State::AtC));
            (
                format!(
                    "$K$ is nearly constant: its entries run from about ${}$ to ${}$, so to this kernel all the points look alike. Telling them apart would take multipliers far above $C$. Instead {at_c} of {} are stuck at $C$, and $f$ hardly varies.{score}",
                    rounded(lowest, 4),
                    rounded(highest, 4),
                    lesson.n()
                ),
                rescale(lesson),
            )
        }
        Finding::Drowning(feature, share) => (
            format!(
                "One feature, {}, holds about {:.2}% of all the variance, because of its units. It dominates $K$, so the others count for far less than they would on a common scale.{score}",
                lesson.feature(feature),
                (1e4 * share).floor() / 100.0
            ),
            rescale(lesson),
        ),
        Finding::ProjectionMisleads | Finding::Failed(_) => {
            let view = trace.view();
            let command = lesson.job.command("", &Settings::default(), &["--figures", "figures"]);
            (
                format!(
                    "The plot flattens {} features onto the plane in which the rows vary most (PCA), and the model depends on directions outside it. So {} of the {} rows drawn appear on the other side from where the model puts them. The numbers above are unaffected.",
                    trace.x.width(),
                    view.misplaced,
                    view.shown.len()
                ),
                ("The figure of $y·f(x)$, `margins.png`, is true in any number of dimensions:", command),
            )
        }
    }
}

/// How far α can move along `freedom` before a multiplier meets a limit.
pub fn what_may_vary(lesson: Lesson, freedom: &[(usize, f64)]) -> String {
    let Some(answer) = lesson.machine.answer() else { return String::new() };
    let room = |sign: f64| {
        let each = freedom.iter().map(|&(i, change)| if change * sign > 0.0 { lesson.machine.caps[i] - answer.optimum.alpha[i] } else { answer.optimum.alpha[i] } / change.abs());
        each.fold(f64::INFINITY, f64::min)
    };
    let names = tuple(freedom.iter().map(|&(i, _)| format!("α{}", sub(i))));
    let changes = tuple(freedom.iter().map(|&(_, change)| short(change)));
    format!(
        "Adding $t × {changes}$ to ${names}$ gives another optimum for any $t$ from ${}$ to ${}$.",
        short(-room(-1.0)),
        short(room(1.0))
    )
}
