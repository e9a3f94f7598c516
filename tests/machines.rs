//! ν-SVC, both regressions, one-class and precomputed kernels: by hand, and against their own primal problems.

mod common;

use common::{Desk, Random, assert_close, codes, numbers};
use nalgebra::{DMatrix, DVector};
use rayon::prelude::*;
use serde_json::{Value, json};
use svm_trace::{Answer, Dataset, Gamma, Kernel, KernelKind, Margin, Params, Solver, SvmType};

#[test]
fn each_machine_matches_work_done_by_hand() {
    let cases = [
        // The flattest line within 1/2 of (0, 0) and (2, 3) rises by 2, so w = 2c = 1.
        ("0,0 2,3", "--type svr --epsilon 0.5 -C 10", json!(["-1/2", "1/2"]), "1", "1/2"),
        // Each side must pull with Cνn/2 = 1/4, so w = 1/2. The tube's edges pass through both points: ε = 1.
        ("0,0 2,3", "--type nu-svr --nu 0.25", json!(["-1/4", "1/4"]), "1/2", "1"),
        // Each class pushes with νn/2 = 1/2, all on its nearest point. Then u = x, ρ = 1 and f = x − 2.
        ("0,a 1,a 3,b 5,b", "--type nu-svc --nu 0.25", json!(["0", "-1/2", "1/2", "0"]), "1", "-2"),
        // νn = 3/2 goes to the points nearest the origin, so w = 1 + 2/2, and the edge is at x = 2.
        ("1 2 4", "--type one-class --nu 0.5", json!(["1", "1/2", "0"]), "2", "-4"),
    ];
    for (points, options, coefficients, w, b) in cases {
        for solver in ["clarabel", "smo"] {
            let trace =
                Desk::with_points(points).json(&format!("points.csv --kernel linear {options} --solver {solver}"));
            let exact = &trace["machines"][0]["exact"];
            assert_eq!(
                (&exact["coefficients"], &exact["w"], &exact["intercept"]),
                (&coefficients, &json!([w]), &json!(b)),
                "{options}"
            );
        }
    }
}

#[test]
fn a_precomputed_kernel_gives_the_answer_of_its_points() {
    // The dot products of (3, 3), (4, 3) and (1, 1), and of (5, 4) with them.
    let desk = Desk::with_points("18,21,6,1 21,25,7,1 6,7,2,-1");
    desk.write("k.svm", "1 0:1 1:18 2:21 3:6\n1 0:2 1:21 2:25 3:7\n-1 0:3 1:6 2:7 3:2\n");
    desk.write("test.csv", "27,32,9,1\n");
    desk.write("test.svm", "1 0:1 1:27 2:32 3:9\n");
    for files in ["points.csv --test test.csv", "k.svm --test test.svm"] {
        let trace = desk.json(&format!("{files} --kernel precomputed --hard-margin"));
        assert_eq!(trace["machines"][0]["exact"]["alpha"], json!(["1/4", "0", "1/4"]));
        assert_eq!(trace["test"]["decision"], json!([2.5]));
    }
    Desk::with_points("1,2,a 2,5,b 3,3,a").refuses("points.csv --kernel precomputed", &["square", "3 rows and 2"]);
    Desk::with_points("1,2,a 3,5,b").refuses("points.csv --kernel precomputed", &["symmetric", "K[1,2]"]);
    assert_eq!(codes(&Desk::with_points("1,2,a 2,1,b").json("points.csv --kernel precomputed")), ["kernel-not-psd"]);
}

#[test]
fn a_setting_of_another_machine_is_refused() {
    let desk = Desk::with_points("0,0.5 1,1.7 2,2.1");
    desk.refuses("points.csv --type svr --nu 0.3", &["--nu", "svr"]);
    desk.refuses("points.csv --type one-class -C 2", &["-C", "one-class"]);
    desk.refuses("points.csv --type nu-svr --nu 1.5", &["--nu"]);
    desk.refuses("points.csv --type svr --epsilon -1", &["--epsilon"]);
    let amounts: String = (0..40).map(|k| format!("{}.5,{k}.25 ", k % 7)).collect();
    Desk::with_points(&amounts).refuses("points.csv", &["--type svr"]);
}

#[test]
fn every_command_takes_every_machine() {
    let desk = Desk::new();
    for name in ["nu", "regression", "curve", "curve --type nu-svr", "one-class", "own-kernel"] {
        let machine = &desk.json(name)["machines"][0];
        let listed = |alpha: Vec<f64>| alpha.iter().map(|alpha| format!("{alpha:.9}")).collect::<Vec<_>>().join(",");
        let held_out = if name.starts_with("curve") || name == "nu" { "--test-size 0.33" } else { "" };
        let check = |alpha: Vec<f64>| desk.run(&format!("check {name} {held_out} --alpha {}", listed(alpha))).status;
        let alpha = numbers(&machine["alpha"]);
        assert_eq!((check(alpha.clone()), check(alpha.iter().map(|alpha| alpha * 0.9).collect())), (0, 1), "{name}");
        assert_eq!(desk.json(&format!("explain {name} b"))["explain"]["value"], machine["intercept"], "{name}");
        for question in ["alpha[2]", "P[1,2]", "f[1]"] {
            desk.succeeds(&format!("explain {name} '{question}'"));
        }
        desk.succeeds(&format!("sweep {name} --folds 3 --dpi 30"));
    }
}

fn matrix(rows: &Value) -> DMatrix<f64> {
    let rows: Vec<Vec<f64>> = rows.as_array().unwrap().iter().map(numbers).collect();
    DMatrix::from_fn(rows.len(), rows[0].len(), |i, j| rows[i][j])
}

/// Tries every set of rows of Gα ≤ h as equalities, and keeps the best α that meets all the constraints.
fn by_brute_force(matrices: &Value) -> Vec<f64> {
    let [p, q, a, b, g, h] = ["P", "q", "A", "b", "G", "h"].map(|name| matrix(&matrices[name]));
    let (m, objective) = (p.nrows(), |alpha: &DVector<f64>| 0.5 * alpha.dot(&(&p * alpha)) + alpha.dot(&q.column(0)));
    let candidate = |tight: usize| {
        let limits = (0..g.nrows()).filter(|row| tight >> row & 1 == 1).map(|row| (g.row(row), h[row]));
        let equations: Vec<_> = (0..a.nrows()).map(|row| (a.row(row), b[row])).chain(limits).collect();
        let size = m + equations.len();
        let system = DMatrix::from_fn(size, size, |i, j| match (i.min(j), i.max(j)) {
            (_, last) if last < m => p[(i, j)],
            (first, last) if first < m => equations[last - m].0[first],
            _ => 0.0,
        });
        let right = DVector::from_fn(size, |i, _| if i < m { -q[i] } else { equations[i - m].1 });
        let alpha = system.lu().solve(&right)?.rows(0, m).into_owned();
        ((&g * &alpha - &h).max() < 1e-9 && (&a * &alpha - &b).amax() < 1e-9).then_some(alpha)
    };
    let best = (0..1 << g.nrows()).filter_map(candidate).min_by(|x, y| objective(x).total_cmp(&objective(y)));
    best.unwrap().as_slice().to_vec()
}

#[test]
fn the_printed_program_is_the_one_that_was_solved() {
    let classes = "0,0,a 1,2,a 2,1,b 3,3,b 1,1,b 4,0,a";
    for (points, options) in [
        (classes, "-C 3 --class-weight a=2"),
        (classes, "--hard-margin"),
        (classes, "--type nu-svc --nu 0.7"),
        (classes, "--type one-class --nu 0.6 --drop 3"),
        ("0,1 1,3 3,2", "--type svr -C 1.2"),
        ("0,1 1,3 3,2", "--type nu-svr --nu 0.3"),
    ] {
        let machine =
            &Desk::with_points(points).json(&format!("points.csv --gamma 0.3 {options} --full"))["machines"][0];
        assert_close(&numbers(&machine["alpha"]), &by_brute_force(&machine["matrices"]), 1e-8, options);
    }
}

struct Problem {
    rows: Vec<Vec<f64>>,
    y: Vec<f64>,
    params: Params,
}

fn draw(seed: u64, count: usize) -> Problem {
    let mut random = Random::new(seed);
    let svm = [SvmType::NuSvc, SvmType::Svr, SvmType::NuSvr, SvmType::OneClass][seed as usize % 4];
    let (features, has_ties) = (1 + random.below(3), random.below(3) == 0);
    let sign = |i: usize| if i.is_multiple_of(2) { 1.0 } else { -1.0 };
    let mut cell =
        |i: usize| Some(random.bell() + sign(i) + 4.0).map(|x| if has_ties { x.round() } else { x }).unwrap();
    let rows: Vec<Vec<f64>> = (0..count).map(|i| (0..features).map(|_| cell(i)).collect()).collect();
    let y = (0..count)
        .map(|i| if svm == SvmType::NuSvc { sign(i) } else { rows[i][0].sin() + 0.3 * random.bell() })
        .collect();
    let mut params = Params {
        svm,
        kernel: random.pick(&[KernelKind::Linear, KernelKind::Poly, KernelKind::Rbf]),
        degree: 2,
        gamma: Some(Gamma::Value(0.2)),
        solver: random.pick(&[Solver::Auto, Solver::Smo]),
        ..Params::default()
    };
    match svm {
        SvmType::Svr => params.epsilon = random.pick(&[0.0, 0.1, 0.4]),
        SvmType::NuSvc => params.nu = random.pick(&[0.5, 0.8]),
        _ => params.nu = random.pick(&[0.1, 0.5, 1.0]),
    }
    if matches!(svm, SvmType::Svr | SvmType::NuSvr) {
        params.margin = Margin::Soft { c: random.pick(&[0.01, 1.0, 10.0]) };
    }
    Problem { rows, y, params }
}

/// The textbook's primal cost of the model, less the dual's score of α, beside their size. Both are worked out here.
fn relative_gap(Problem { rows, y, params }: &Problem, kernel: Kernel, answer: &Answer) -> f64 {
    let k = |x: &[f64], z: &[f64]| {
        let dot: f64 = x.iter().zip(z).map(|(x, z)| x * z).sum();
        match kernel {
            Kernel::Poly { gamma, coef, degree } => (gamma * dot + coef).powi(degree as i32),
            Kernel::Rbf { gamma } => (-gamma * x.iter().zip(z).map(|(x, z)| (x - z).powi(2)).sum::<f64>()).exp(),
            _ => dot,
        }
    };
    let (n, alpha, b, nu) = (rows.len(), &answer.optimum.alpha, answer.intercept.value, params.nu);
    let cap = if let Margin::Soft { c } = params.margin { c } else { unreachable!() };
    let weight = |i: usize| match params.svm {
        SvmType::NuSvc => alpha[i] * y[i],
        SvmType::OneClass => alpha[i],
        _ => alpha[i] - alpha[n + i],
    };
    let sum = |term: &dyn Fn(usize) -> f64| (0..n).map(term).sum::<f64>();
    let u: Vec<f64> = (0..n).map(|i| sum(&|j| weight(j) * k(&rows[j], &rows[i]))).collect();
    let (half_square, total, budget) =
        (0.5 * sum(&|i| weight(i) * u[i]), alpha.iter().sum::<f64>(), cap * nu * n as f64);
    assert!(alpha.iter().all(|alpha| (0.0..=cap).contains(alpha)));
    assert!(params.svm == SvmType::Svr || (total - budget).abs() <= 1e-9 * budget);
    assert!(params.svm == SvmType::OneClass || sum(&weight).abs() <= 1e-9 * total);
    let outside = |epsilon: f64| cap * sum(&|i| ((y[i] - u[i] - b).abs() - epsilon).max(0.0));
    let (cost, score) = match params.svm {
        SvmType::Svr => (outside(params.epsilon), sum(&|i| y[i] * weight(i)) - params.epsilon * total),
        SvmType::NuSvr => {
            let widths = (0..n).map(|i| (y[i] - u[i] - b).abs()).chain([0.0]);
            (
                widths.map(|epsilon| budget * epsilon + outside(epsilon)).fold(f64::INFINITY, f64::min),
                sum(&|i| y[i] * weight(i)),
            )
        }
        SvmType::NuSvc => {
            let first = answer.support_vectors()[0];
            let rho = weight(first) / answer.coefficients[first];
            (sum(&|i| (rho - y[i] * (u[i] + rho * b)).max(0.0)) - budget * rho, 0.0)
        }
        _ => (budget * b + sum(&|i| (-u[i] - b).max(0.0)), 0.0),
    };
    (cost + 2.0 * half_square - score) / (half_square + cost.abs()).max(1e-9)
}

/// `None` where ν-SVC finds that the classes leave no margin.
fn gap_of(problem: &Problem) -> Option<f64> {
    let data = match problem.params.svm {
        SvmType::NuSvc => Dataset::new(&problem.rows, &problem.y),
        SvmType::OneClass => Dataset::unlabelled(&problem.rows),
        _ => Dataset::with_targets(&problem.rows, &problem.y),
    };
    let data = data.unwrap();
    let trace = svm_trace::trace(&data, &problem.params).unwrap();
    let answer = trace.machines[0].answer();
    assert!(answer.is_some() || trace.diagnoses[0].code() == "no-margin", "{:?}", problem.params);
    answer.map(|answer| relative_gap(problem, trace.kernel, answer))
}

#[test]
fn random_problems_close_their_duality_gap() {
    let count = std::env::var("PROBLEMS").map_or(400, |count| count.parse().unwrap());
    let has_no_margin = |&seed: &u64| {
        let gap = gap_of(&draw(seed, 6 + seed as usize % 27));
        assert!(gap.is_none_or(|gap| gap.abs() <= 1e-6), "seed {seed}: {gap:?}");
        gap.is_none()
    };
    assert!((0..count).into_par_iter().filter(has_no_margin).count() * 50 <= count as usize);
}

#[test]
fn smo_closes_it_at_size() {
    for seed in 0..12 {
        let mut problem = draw(seed, 1_300);
        problem.params.solver = Solver::Auto;
        assert!(gap_of(&problem).unwrap().abs() <= 2e-3, "seed {seed}");
    }
}

#[test]
fn a_model_predicts_without_its_training_data() {
    let model = {
        let data = Dataset::with_targets(&[[0.0], [2.0]], &[0.0, 3.0]).unwrap();
        let margin = Margin::Soft { c: 10.0 };
        let params =
            Params { svm: SvmType::Svr, kernel: KernelKind::Linear, epsilon: 0.5, margin, ..Params::default() };
        svm_trace::trace(&data, &params).unwrap().into_model().unwrap()
    };
    assert_eq!(model.decision(&[4.0]), Some(vec![4.5]));
}

#[test]
fn one_class_takes_a_single_column() {
    let desk = Desk::new();
    for text in ["1\n2\n4\n", "x\n1\n2\n4\n", "My own title\n\nweight\n1\n2\n\n4\n"] {
        desk.write("one.csv", text);
        assert_eq!(
            desk.json("one.csv --type one-class --kernel linear")["machines"][0]["alpha"],
            json!([1.0, 0.5, 0.0])
        );
        desk.refuses("one.csv", &["one value", "commas"]);
    }
}
