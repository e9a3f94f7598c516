//! Stage 1 in words.

use super::Lesson;
use super::numbers::{corners, factor, matrix_part, power, precise, product, short, sub, sum, term, tuple};
use crate::document::{Block, Section, say};
use crate::kernel::Kernel;
use crate::kernel::features::{FeatureMap, monomials};
use crate::points::{dot, squared_distance};

/// The kernel's formula around `inner`, which stands for x·z, or ‖x − z‖² for the RBF kernel.
fn around(kernel: Kernel, inner: &str, is_number: bool) -> String {
    let scaled = |gamma: f64| match (gamma == 1.0, is_number) {
        (true, _) => inner.to_string(),
        (false, true) => format!("{} × {}", short(gamma), factor(inner)),
        (false, false) => format!("{} {inner}", short(gamma)),
    };
    let shifted = |gamma: f64, coef: f64| sum([scaled(gamma)].into_iter().chain((coef != 0.0).then(|| short(coef))), 2);
    match kernel {
        Kernel::Linear => inner.into(),
        Kernel::Poly { gamma, coef, degree } => format!("({}){}", shifted(gamma, coef), power(degree as usize)),
        Kernel::Rbf { gamma } => format!("exp(−{})", scaled(gamma)),
        Kernel::Sigmoid { gamma, coef } => format!("tanh({})", shifted(gamma, coef)),
    }
}

fn inner_name(kernel: Kernel, x: &str, z: &str) -> String {
    if matches!(kernel, Kernel::Rbf { .. }) { format!("‖{x} − {z}‖²") } else { format!("{x}·{z}") }
}

/// The formula for two named points.
pub fn formula(kernel: Kernel, x: &str, z: &str) -> String {
    around(kernel, &inner_name(kernel, x, z), false)
}

/// The lines that work out K[i,j]: the product or distance, then the kernel around it.
pub fn worked(lesson: Lesson, i: usize, j: usize) -> [Block; 2] {
    let (kernel, k) = (lesson.trace.kernel, lesson.k());
    let (x, z) = (k.point(i), k.point(j));
    let is_rbf = matches!(kernel, Kernel::Rbf { .. });
    let term = |(&a, &b): (&f64, &f64)| match is_rbf {
        true => format!("({} − {})²", precise(a), factor(&precise(b))),
        false => format!("{} × {}", factor(&precise(a)), factor(&precise(b))),
    };
    let terms = sum(x.iter().zip(z).map(term), if lesson.detail.full { usize::MAX } else { 6 });
    let inner = precise(if is_rbf { squared_distance(x, z) } else { dot(x, z) });
    let name = inner_name(kernel, &format!("x{}", sub(i)), &format!("x{}", sub(j)));
    let steps = if kernel == Kernel::Linear { String::new() } else { format!("{} = ", around(kernel, &inner, true)) };
    [
        Block::Worked(format!("{name} = {terms} = {inner}")),
        Block::Worked(format!("K[{},{}] = {steps}{}", i + 1, j + 1, precise(k.entry(i, j)))),
    ]
}

/// The same entry as a plain dot product, where the polynomial kernel's feature map is short enough to list.
pub fn through_feature_map(section: &mut Section, lesson: Lesson, i: usize, j: usize) {
    let (k, width) = (lesson.k(), lesson.trace.x.width());
    let (Kernel::Poly { gamma, coef, degree }, Some(map)) = (k.kernel, FeatureMap::of(k.kernel, width, 9)) else {
        return;
    };
    let constant = (coef > 0.0).then(|| coef.powi(degree as i32));
    let root = |weight: f64| {
        if weight.sqrt().fract() == 0.0 { short(weight.sqrt()) } else { format!("√{}", factor(&short(weight))) }
    };
    let terms = monomials(width, degree, coef, 9).unwrap_or_default();
    let names =
        terms.iter().filter_map(|each| term(&root(each.weight(gamma, coef, degree)), &product(&each.factors, width)));
    say!(
        section,
        Prose,
        "The kernel is the dot product of these longer vectors, where the subscripts inside $φ(x)$ number the features:"
    );
    say!(section, Formula, "φ(x) = {}", tuple(names.chain(constant.map(root))));
    let mapped = map.apply(&k.x.select(&[k.members[i], k.members[j]]));
    let written = |row: usize| tuple(mapped.row(row).iter().copied().chain(constant.map(f64::sqrt)).map(short));
    let (first, second) = (format!("φ(x{})", sub(i)), format!("φ(x{})", sub(j)));
    let value = precise(dot(mapped.row(0), mapped.row(1)) + constant.unwrap_or(0.0));
    say!(section, Worked, "{first} = {}\n{second} = {}\n{first}·{second} = {value}", written(0), written(1));
}

pub fn definition(lesson: Lesson) -> Block {
    Block::Formula(format!("K[i,j] = K(xᵢ, xⱼ) = {}", formula(lesson.trace.kernel, "xᵢ", "xⱼ")))
}

pub fn section(lesson: Lesson) -> Section {
    let (n, k) = (lesson.n(), lesson.k());
    let mut section = Section::stage(1, "Kernel matrix");
    say!(
        section,
        Prose,
        "The kernel $K$ says how alike two points are. Its matrix holds that for every pair of training points, so its shape, (rows, columns), is square."
    );
    section.add(definition(lesson));
    section.add(Block::Facts(vec![lesson.shape("K", n, n)]));
    let shown = corners(n, lesson.detail.full);
    section.add(matrix_part("$K$", &shown, &shown, |i, j| k.entry(i, j)));
    section.blocks.extend(worked(lesson, 0, 1));
    let this_kernel = match k.kernel {
        Kernel::Linear => "With the plain dot product, $f$ is linear and the boundary is straight.".into(),
        Kernel::Poly { degree, .. } => format!("This one equals a dot product of longer vectors, made of products of up to {degree} features, so the boundary can curve although those vectors are never written down."),
        Kernel::Rbf { .. } => "This one is 1 for equal points and fades to 0 with distance, so $f$ is a sum of bumps and the boundary can take any shape.".into(),
        Kernel::Sigmoid { .. } => "This one squashes the dot product to between −1 and 1. For most data it is not itself a dot product of any vectors, and stage 4 tests for that.".to_string(),
    };
    say!(
        section,
        Prose,
        "Why: the widest margin depends on the points only through their dot products, so any function that acts as a dot product can take its place. {this_kernel}"
    );
    section.add(Block::Figure("kernel"));
    section
}
