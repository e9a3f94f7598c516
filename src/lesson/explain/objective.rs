//! Stage 2 in words.

use crate::lesson::Lesson;
use crate::lesson::arrays::{corners, matrix_part, vector};
use crate::lesson::document::{Block, Fact, Section, Worked};
use crate::lesson::expr::{Expr, math};
use crate::lesson::numbers::{as_data, precise, short, signed};
use crate::lesson::words::{Inline, say};
use crate::math::Real;
use crate::stages::{Goal, Svm};

/// Up to this many unknowns, the problem is also written out term by term.
pub const HANDFUL: usize = 7;

pub fn definition(lesson: Lesson) -> Expr {
    match lesson.goal() {
        Goal::Classify => math!("P[i,j] = yᵢ yⱼ K[i,j]"),
        Goal::Regress => math!("P = [K, −K; −K, K]"),
        Goal::Enclose => math!("P = K"),
    }
}

fn entries(svm: Svm) -> Expr {
    match svm {
        Svm::CSvc { .. } => math!("qᵢ = −1,   A = yᵀ,   b′ = 0"),
        Svm::NuSvc { .. } => math!("qᵢ = 0,   b′ = (νn/2, νn/2)"),
        Svm::Svr { .. } => math!("q = (ε − t, ε + t),   A = (1, …, −1, …),   b′ = 0"),
        Svm::NuSvr { .. } => math!("q = (−t, t),   b′ = (Cνn/2, Cνn/2)"),
        Svm::OneClass { .. } => math!("qᵢ = 0,   A = (1, …, 1),   b′ = νn"),
    }
}

pub fn worked(lesson: Lesson, i: usize, j: usize) -> Worked {
    let qp = lesson.qp();
    let entry = precise(qp.k.entry(qp.row_of[i], qp.row_of[j])).factor();
    let signs = (lesson.goal() != Goal::Enclose)
        .then(|| math!("({}) × ({}) × {}", signed(qp.sign[i]), signed(qp.sign[j]), entry));
    Worked::new(math!("P[{},{}]", i + 1, j + 1), signs.into_iter().chain([precise(qp.p(i, j))]))
}

pub fn section(lesson: Lesson) -> Section {
    let (qp, m, full) = (lesson.qp(), lesson.qp().m(), lesson.detail.full);
    let balances = qp.balances.len();
    let mut section = Section::stage(2, "P, q, A, b".to_string());
    section.text(Inline::sentences([
        (m > lesson.n()).then(|| say!("objective-two-halves")),
        Some(say!("objective-intro")),
    ]));
    section.add(standard_form(lesson, math!("Aα = b′")));
    section.add(Block::Facts(shapes(lesson)));
    let shown = corners(m, full);
    section.add(matrix_part(math!("P"), &shown, &shown, |i, j| qp.p(i, j)));
    section.add(worked(lesson, 0, qp.sign.iter().position(|&sign| sign != qp.sign[0]).unwrap_or(1)));
    section.add(vector(&lesson.name("q"), &qp.q, full));
    for row in 0..balances {
        let name = if balances == 1 { lesson.name("A") } else { format!("{}[{}]", lesson.name("A"), row + 1) };
        section.add(vector(&name, &(0..m).map(|j| qp.a(row, j)).collect::<Vec<_>>(), full));
    }
    section.add(vector(&lesson.name("b"), &(0..balances).map(|row| qp.b(row)).collect::<Vec<_>>(), full));
    section.text(say!("objective-why", svm = lesson.svm()));
    if m <= HANDFUL {
        section.text(say!("objective-on-paper"));
        add_on_paper(&mut section, lesson);
    }
    section
}

pub fn standard_form(lesson: Lesson, constraints: Expr) -> Block {
    Block::Formula(vec![
        math!("{}   ½ αᵀPα + qᵀα   {}   {}", say!("math-minimise"), say!("math-subject-to"), constraints),
        math!("{},   {}", definition(lesson), entries(lesson.machine().svm)),
    ])
}

pub fn shapes(lesson: Lesson) -> Vec<Fact> {
    let (m, balances) = (lesson.qp().m(), lesson.qp().balances.len());
    let shapes = [("P", m, m), ("q", m, 1), ("A", balances, m), ("b", balances, 1)];
    shapes.map(|(name, rows, columns)| lesson.shape(name, rows, columns)).into()
}

/// W(α) and the equalities, term by term.
pub fn add_on_paper(section: &mut Section, lesson: Lesson) {
    let (machine, qp, m) = (lesson.machine(), lesson.qp(), lesson.qp().m());
    let p = |i, j| machine.answer().map_or(Real::new(qp.p(i, j), None), |answer| machine.p(answer, i, j));
    let squares = (0..m).filter_map(|i| as_data(p(i, i)).times(math!("{}²", lesson.unknown(i))));
    let pairs = (0..m).flat_map(|i| (i + 1..m).map(move |j| (i, j)));
    let product =
        |(i, j)| as_data(p(i, j) * Real::typed(2.0)).times(math!("{}{}", lesson.unknown(i), lesson.unknown(j)));
    let linear = (0..m).filter_map(|j| precise(-qp.q[j]).times(lesson.unknown(j)));
    let quadratic = math!("−½ ({})", Expr::sum(squares.chain(pairs.filter_map(product)), usize::MAX));
    section.add(Worked::new(math!("W(α)"), [Expr::sum(linear.chain([quadratic]), usize::MAX)]));
    let balance = |row: usize| {
        let sum = Expr::sum((0..m).filter_map(|j| short(qp.a(row, j)).times(lesson.unknown(j))), m);
        math!("{} = {}", sum, as_data(Real::typed(qp.b(row))))
    };
    let balances = Expr::joined((0..qp.balances.len()).map(balance), &math!(",   "));
    section.formula(math!("{}   {}", say!("math-subject-to"), balances));
}
