//! Stage 2 in words.

use super::Lesson;
use super::numbers::{corners, factor, matrix_part, precise, short, signed, sub, sum, term, vector};
use crate::document::{Block, Section, say};
use crate::stages::objective::Objective;

/// Up to this many points, the problem is also written out term by term.
const HANDFUL: usize = 7;

pub const DEFINITION: &str = "P[i,j] = yᵢ yⱼ K[i,j]";

pub fn worked(lesson: Lesson, i: usize, j: usize) -> Block {
    let (objective, y) = (lesson.objective(), &lesson.machine.y);
    let (entry, result) = (factor(&precise(objective.k.entry(i, j))), precise(objective.p(i, j)));
    Block::Worked(format!("P[{},{}] = ({}) × ({}) × {entry} = {result}", i + 1, j + 1, signed(y[i]), signed(y[j])))
}

pub fn section(lesson: Lesson) -> Section {
    let (n, objective, full) = (lesson.n(), lesson.objective(), lesson.detail.full);
    let mut section = Section::stage(2, "P, q, A, b");
    say!(
        section,
        Prose,
        "The best multipliers minimise a quadratic function, the objective. Solvers take such a problem in a standard form:"
    );
    say!(section, Formula, "minimise  ½ αᵀPα + qᵀα   subject to  Aα = b\n{DEFINITION},   qᵢ = −1,   A = yᵀ,   b = 0");
    section.add(Block::Facts(vec![
        lesson.shape("P", n, n),
        lesson.shape("q", n, 1),
        lesson.shape("A", 1, n),
        lesson.shape("b", 1, 1),
    ]));
    let shown = corners(n, full);
    section.add(matrix_part("$P$", &shown, &shown, |i, j| objective.p(i, j)));
    section.add(worked(lesson, 0, objective.y.iter().position(|&y| y != objective.y[0]).unwrap_or(1)));
    section.add(vector(&lesson.name("q"), &vec![Objective::Q; n], full));
    section.add(vector(&lesson.name("A"), &(0..n).map(|j| objective.a(j)).collect::<Vec<_>>(), full));
    section.add(vector(&lesson.name("b"), &[Objective::B], full));
    say!(
        section,
        Prose,
        "Why: think of $αᵢ$ as how hard point $i$ pushes the margin away. The term $qᵀα = −Σᵢ αᵢ$ rewards pushing, and $½ αᵀPα$ charges for the steeper $f$, and so the narrower margin, that results. $Aα = b$ says that the two classes push equally hard; this $b$ is always 0 and is not the intercept of stage 6."
    );
    if n <= HANDFUL {
        say!(section, Prose, "On paper it is usual to flip the sign and maximise. This is called the dual problem:");
        section.add(on_paper(lesson));
        let balance = sum((0..n).filter_map(|i| term(&short(objective.y[i]), &format!("α{}", sub(i)))), n);
        say!(section, Formula, "subject to  {balance} = 0");
    }
    section
}

fn on_paper(lesson: Lesson) -> Block {
    let (n, objective) = (lesson.n(), lesson.objective());
    let squares = (0..n).filter_map(|i| term(&short(objective.p(i, i)), &format!("α{}²", sub(i))));
    let pairs = (0..n).flat_map(|i| (i + 1..n).map(move |j| (i, j)));
    let products = pairs.filter_map(|(i, j)| term(&short(2.0 * objective.p(i, j)), &format!("α{}α{}", sub(i), sub(j))));
    let linear = sum((0..n).map(|i| format!("α{}", sub(i))), n);
    Block::Worked(format!("W(α) = {linear} − ½ ({})", sum(squares.chain(products), usize::MAX)))
}
