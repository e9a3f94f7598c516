//! Stage 3 in words.

use super::Lesson;
use super::numbers::{corners, matrix_part, short, sub, vector};
use crate::document::{Block, Section, say};
use crate::params::ClassWeight;

pub fn section(lesson: Lesson) -> Section {
    let (n, bounds, full) = (lesson.n(), lesson.bounds(), lesson.detail.full);
    let mut section = Section::stage(3, "G, h");
    say!(section, Prose, "The limits on each multiplier go into one more matrix, a row for each limit:");
    say!(section, Formula, "Gα ≤ h   means   {}", if bounds.is_hard() { "0 ≤ αᵢ" } else { "0 ≤ αᵢ ≤ C" });
    section.add(Block::Facts(vec![lesson.shape("G", bounds.count(), n), lesson.shape("h", bounds.count(), 1)]));
    let across = corners(n, full);
    let lower_half = across.iter().map(|place| place.map(|i| n + i)).filter(|_| !bounds.is_hard());
    let down: Vec<Option<usize>> = across.iter().copied().chain(lower_half).collect();
    section.add(matrix_part("$G$", &down, &across, |row, column| bounds.g(row, column)));
    section.add(vector(&lesson.name("h"), &(0..bounds.count()).map(|row| bounds.h(row)).collect::<Vec<_>>(), full));
    if bounds.is_hard() {
        say!(section, Finding, "Row 1 reads $−α{0} ≤ 0$, which is $α{0} ≥ 0$.", sub(0));
        say!(
            section,
            Prose,
            "Why: a point can push the margin away but never pull it closer, so no multiplier is negative. This is a hard margin: nothing caps the push, so no point may stay inside the margin."
        );
    } else {
        say!(
            section,
            Finding,
            "Row 1 reads $−α{0} ≤ 0$, and row {1} reads $α{0} ≤ {2}$.",
            sub(0),
            n + 1,
            short(bounds.h(n))
        );
        say!(
            section,
            Prose,
            "Why: a point can push the margin away but never pull it closer, so no multiplier is negative. The cap $C$ makes the margin soft: a point that pushes with all of $C$ and still cannot clear the margin is left inside it, so no outlier can dictate the boundary."
        );
    }
    if lesson.trace.params.class_weight != ClassWeight::Equal {
        let cap = |sign: f64| short(lesson.machine.y.iter().position(|&y| y == sign).map_or(0.0, |i| bounds.caps[i]));
        let (negative, positive) = lesson.machine.classes;
        say!(
            section,
            Prose,
            "The classes are weighted, so the cap is ${}$ for {} and ${}$ for {}.",
            cap(-1.0),
            lesson.class(negative),
            cap(1.0),
            lesson.class(positive)
        );
    }
    section.add(Block::Figure("blocks"));
    section
}
