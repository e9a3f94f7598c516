//! Stage 1 in words.

use crate::lesson::Lesson;
use crate::lesson::arrays::{corners, ends, matrix_part};
use crate::lesson::document::{Block, Section, Table, Worked};
use crate::lesson::expr::{Expr, math};
use crate::lesson::figures::FigureId;
use crate::lesson::numbers::{power, precise, short};
use crate::lesson::words::{Inline, say};
use crate::math::{Kernel, Point};

/// The kernel's formula around `inner`, which stands for x·z, or ‖x − z‖² for the RBF kernel.
fn around(kernel: Kernel, inner: Expr, is_number: bool) -> Expr {
    let scaled = |gamma: f64| match (gamma == 1.0, is_number) {
        (true, _) => inner.clone(),
        (false, true) => math!("{} × {}", short(gamma), inner.clone().factor()),
        (false, false) => math!("{} {}", short(gamma), inner.clone()),
    };
    let shifted =
        |gamma: f64, coef: f64| Expr::sum([scaled(gamma)].into_iter().chain((coef != 0.0).then(|| short(coef))), 2);
    match kernel {
        Kernel::Linear | Kernel::Precomputed => inner,
        Kernel::Poly { gamma, coef, degree } => power(math!("({})", shifted(gamma, coef)), degree as usize),
        Kernel::Rbf { gamma } => math!("exp(−{})", scaled(gamma)),
        Kernel::Sigmoid { gamma, coef } => math!("tanh({})", shifted(gamma, coef)),
    }
}

fn inner_name(kernel: Kernel, x: Expr, z: Expr) -> Expr {
    match kernel {
        Kernel::Rbf { .. } => math!("‖{} − {}‖²", x, z),
        Kernel::Precomputed => say!("math-as-given").into(),
        _ => math!("{}·{}", x, z),
    }
}

/// The formula for two named points.
pub fn formula(kernel: Kernel, x: Expr, z: Expr) -> Expr {
    around(kernel, inner_name(kernel, x, z), false)
}

/// The name and the value of the product or the distance that K[i,j] is made from.
pub fn inner(lesson: Lesson, i: usize, j: usize) -> (Expr, Expr) {
    let (k, name) = (&lesson.qp().k, |i: usize| math!("x_{}", i + 1));
    let value = if matches!(k.kernel, Kernel::Rbf { .. }) { Point::squared_distance } else { Point::dot }(
        k.point(i),
        k.point(j),
    );
    (inner_name(k.kernel, name(i), name(j)), precise(value))
}

/// The lines that work out K[i,j]: the product or distance, then the kernel around it.
pub fn worked(lesson: Lesson, i: usize, j: usize) -> Vec<Block> {
    let k = &lesson.qp().k;
    let (name, entry) = (math!("K[{},{}]", i + 1, j + 1), precise(k.entry(i, j)));
    if k.kernel == Kernel::Precomputed {
        return vec![Worked::new(name, [entry]).into()];
    }
    let (x, z, is_rbf) = (k.point(i), k.point(j), matches!(k.kernel, Kernel::Rbf { .. }));
    let term = |feature: usize| match is_rbf {
        true => math!("({} − {})²", precise(x[feature]), precise(z[feature]).factor()),
        false => math!("{} × {}", precise(x[feature]).factor(), precise(z[feature]).factor()),
    };
    let terms = ends(x.width, if lesson.detail.full { usize::MAX } else { 6 }, (3, 1));
    let terms = Expr::sum(terms.into_iter().map(|feature| feature.map_or(math!("…"), term)), usize::MAX);
    let (its_name, inner) = inner(lesson, i, j);
    vec![
        Worked::new(its_name, [terms, inner.clone()]).into(),
        Worked::new(name, [around(k.kernel, inner, true), entry]).into(),
    ]
}

/// φ as a formula, where it is short enough to list.
pub fn add_feature_map(section: &mut Section, lesson: Lesson) {
    if let Some(map) = lesson.short_map() {
        section.text(say!("kernel-feature-map", features = lesson.qp().k.x.width()));
        section.formula(math!("φ(x) = {}", Expr::tuple(map.iter().map(|each| lesson.coordinate_name(each)))));
    }
}

/// The same entry as a plain dot product of two mapped points.
pub fn through_feature_map(section: &mut Section, lesson: Lesson, i: usize, j: usize) {
    let k = &lesson.qp().k;
    let Some(map) = lesson.short_map().filter(|_| k.kernel != Kernel::Linear) else { return };
    add_feature_map(section, lesson);
    let name = |i: usize| math!("φ(x_{})", i + 1);
    let mapped = |i: usize| Worked::new(name(i), [Expr::tuple(map.iter().map(|each| lesson.coordinate_at(each, i)))]);
    let both = Worked::new(math!("{}·{}", name(i), name(j)), [precise(k.entry(i, j))]);
    section.add(Block::Worked(vec![vec![mapped(i)], vec![mapped(j)], vec![both]]));
}

pub fn matrix(lesson: Lesson) -> Block {
    let (n, k) = (lesson.n(), &lesson.qp().k);
    let mut shown = corners(n, lesson.detail.full);
    if let Some(focus) = lesson.focus().filter(|&focus| !shown.contains(&Some(focus))) {
        shown = [Some(0), Some(1), None, Some(focus)]
            .into_iter()
            .chain((focus + 2 < n).then_some(None))
            .chain([Some(n - 1)])
            .collect();
    }
    let mut table = matrix_part(math!("K"), &shown, &shown, |i, j| k.entry(i, j));
    let points = shown.iter().map(|place| place.map(|i| k.members[i]));
    for (row, point) in table.rows.iter_mut().zip(points.clone()) {
        row.point = point;
    }
    Block::Table(Table { column_points: [None].into_iter().chain(points).collect(), ..table })
}

pub fn definition(lesson: Lesson) -> Expr {
    math!("K[i,j] = K(xᵢ, xⱼ) = {}", formula(lesson.qp().k.kernel, math!("xᵢ"), math!("xⱼ")))
}

pub fn section(lesson: Lesson) -> Section {
    let (n, k) = (lesson.n(), &lesson.qp().k);
    let mut section = Section::stage(1, say!("kernel-title"));
    section.text(say!("kernel-intro"));
    section.formula(definition(lesson));
    section.add(Block::Facts(vec![lesson.shape("K", n, n)]));
    section.add(matrix(lesson));
    section.blocks.extend(worked(lesson, 0, 1));
    let this_kernel = match k.kernel {
        Kernel::Linear => say!("kernel-linear"),
        Kernel::Poly { degree: 1, .. } => say!("kernel-poly-straight"),
        Kernel::Poly { coef, .. } if coef < 0.0 => say!("kernel-poly-negative"),
        Kernel::Poly { degree, .. } => say!("kernel-poly", degree = degree as usize),
        Kernel::Rbf { .. } => say!("kernel-rbf"),
        Kernel::Sigmoid { .. } => say!("kernel-sigmoid"),
        Kernel::Precomputed => say!("kernel-precomputed"),
    };
    section.text(Inline::Sentences(vec![say!("kernel-why"), this_kernel]));
    section.add(Block::Figure(FigureId::Kernel));
    section.add(Block::Figure(FigureId::Lift));
    section
}
