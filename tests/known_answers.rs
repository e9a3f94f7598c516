//! Both solvers against answers that did not come from this program.

mod common;

use common::{Desk, assert_close, codes, numbers};
use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize)]
struct Cases {
    case: Vec<Case>,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct Case {
    name: String,
    points: String,
    args: String,
    status: i32,
    diagnosis: Option<String>,
    /// No diagnosis at all.
    quiet: bool,
    /// A solver that is known to need the active-set method's help.
    too_hard_for: Option<String>,
    /// The fractions themselves must be given.
    exact: bool,
    objective: Option<f64>,
    intercept: Option<String>,
    w: Option<Vec<String>>,
    alpha: Option<Vec<String>>,
    support: Option<usize>,
    accuracy: Option<f64>,
    tolerance: Option<f64>,
}

fn value(text: &str) -> f64 {
    let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
    top.parse::<f64>().unwrap() / bottom.parse::<f64>().unwrap()
}

fn judge(case: &Case, solver: &str) {
    let (desk, args) = (Desk::with_points(&case.points), format!("{} --solver {solver}", case.args));
    let (trace, name) = (desk.json(&args), format!("{} by {solver}", case.name));
    let (machine, tolerance) = (&trace["machines"][0], case.tolerance.unwrap_or(1e-9));
    assert_eq!(desk.run(&args).status, case.status, "{name}");
    assert_eq!(machine["certified"], case.status == 0, "{name}");
    // The polish can repair any start, so the solver must be seen to get there itself.
    let last = machine["solver"]["attempts"].as_array().unwrap().last().cloned().unwrap_or_default();
    let by_itself = last["name"] == solver && last["status"] == "optimal";
    assert!(case.status != 0 || by_itself || case.too_hard_for.as_deref() == Some(solver), "{name}: {last}");
    assert!(case.diagnosis.iter().all(|code| codes(&trace).contains(&code.as_str())), "{name}: {:?}", codes(&trace));
    assert!(!case.quiet || codes(&trace).is_empty(), "{name}: {:?}", codes(&trace));
    for (key, want) in [("alpha", &case.alpha), ("w", &case.w)] {
        if let Some(want) = want {
            assert_close(
                &numbers(&machine[key]),
                &want.iter().map(|text| value(text)).collect::<Vec<_>>(),
                tolerance,
                &name,
            );
            assert!(!case.exact || machine["exact"][key] == json!(want), "{name}: {}", machine["exact"]);
        }
    }
    if let Some(want) = &case.intercept {
        assert_close(&[machine["intercept"].as_f64().unwrap(), 1.0], &[value(want), 1.0], tolerance, &name);
        assert!(!case.exact || machine["exact"]["intercept"] == json!(want), "{name}");
    }
    if let Some(want) = case.objective {
        assert_close(&[machine["solver"]["primal_objective"].as_f64().unwrap()], &[want], tolerance, &name);
    }
    assert!(
        case.support.is_none_or(|want| numbers(&machine["alpha"]).iter().filter(|&&alpha| alpha > 0.0).count() == want),
        "{name}"
    );
    assert!(case.accuracy.is_none_or(|want| trace["test"]["accuracy"] == want), "{name}");
}

#[test]
fn both_solvers_reach_the_known_answers() {
    for case in toml::from_str::<Cases>(include_str!("known_answers.toml")).unwrap().case {
        judge(&case, "clarabel");
        judge(&case, "smo");
    }
}

#[test]
fn the_iris_trace_prints_the_tutorials_names_and_figures() {
    let run = Desk::new().run("iris --kernel poly");
    let shapes = [
        "n_samples=67",
        "K: (67, 67)",
        "P: (67, 67)",
        "q: (67, 1)",
        "A: (1, 67)",
        "b: (1, 1)",
        "G: (134, 67)",
        "h: (134, 1)",
    ];
    let names = [
        "'relative gap'",
        "'dual slack'",
        "lagr_mult:",
        "idx:",
        "lagr_multipliers:",
        "support_vectors:",
        "support_vector_labels:",
    ];
    let figures = [
        "0.72785195",
        "15.97102651",
        "31 of 67 (3 free, 28 at C)",
        "−0.071844",
        "0.64937",
        "26 of 33",
        "Accuracy: 0.8787878787878788",
    ];
    for part in shapes.iter().chain(&names).chain(&figures) {
        assert!(run.words().contains(part), "{part}");
    }
}

#[test]
fn class_weights_set_each_cap() {
    // By hand: the two multipliers are equal, and the unconstrained best, 2, is cut to the lower cap.
    let trace = Desk::with_points("0,a 1,b").json("points.csv --kernel linear --class-weight a=0.5,b=3 --full");
    assert_eq!(trace["machines"][0]["matrices"]["h"], json!([[0.0], [0.0], [0.5], [3.0]]));
    assert_eq!(numbers(&trace["machines"][0]["alpha"]), [0.5, 0.5]);
    assert_eq!(trace["machines"][0]["intercept"], 0.5);
}

#[test]
fn three_classes_vote() {
    // By hand: each pair's boundary is the midpoint of its two points, at 1, 3 and 4.
    let desk = Desk::with_points("0,a 2,b 6,c");
    desk.write("test.csv", "0.9,a\n1.1,b\n3.9,b\n4.1,b\n");
    let trace = desk.json("points.csv --kernel linear --hard-margin --test test.csv");
    let intercepts: Vec<_> =
        trace["machines"].as_array().unwrap().iter().map(|machine| machine["exact"]["intercept"].clone()).collect();
    assert_eq!(intercepts, ["-1", "-1", "-2"]);
    assert_eq!(trace["test"]["predicted"], json!(["a", "b", "b", "c"]));
    assert_eq!(trace["test"]["accuracy"], 0.75);
}

#[test]
fn a_fixed_cut_loses_small_multipliers_and_says_so() {
    let run = Desk::with_points("30000,30000,1 40000,30000,1 10000,10000,-1")
        .run("points.csv --kernel linear --hard-margin --sv-threshold 1e-7");
    assert!(run.words().contains("which is 0 points; the optimum has 2. The recipe is wrong"));
}

#[test]
fn a_multiplier_just_under_c_is_not_printed_as_c() {
    // Two points have α = 1 / (1 − K₁₂), and this γ makes K₁₂ = 10⁻⁷.
    let desk = Desk::new();
    desk.write("far.csv", "x,class\n0,a\n1,b\n");
    let run = desk.succeeds("far.csv --gamma 16.11809565 -C 1.0000003 --stage 5 --no-plot");
    assert!(run.out.contains("│ 1.0000001 │ free"), "{}", run.out);
}
