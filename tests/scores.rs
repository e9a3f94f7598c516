//! Scores beyond accuracy, the summary, and choosing by them, against work done by hand.

mod common;

use common::{Desk, Random, assert_close, numbers};
use serde_json::json;

/// f(x) = x − 2. The test rows have f = −1, 1, 1, −1, 1, 3, with the first two in class a.
fn desk() -> Desk {
    let desk = Desk::with_points("width,kind 0,a 1,a 3,b");
    desk.write("test.csv", "width,kind\n1,a\n3,a\n3,b\n1,b\n3,b\n5,b\n");
    desk
}

const RUN: &str = "points.csv --kernel linear --hard-margin --test test.csv";

#[test]
fn each_score_is_as_counted_by_hand() {
    let trace = desk().json(RUN);
    let metrics = &trace["test"]["metrics"];
    // Of the 8 pairs of an a and a b, 4 are in order, 3 are tied and 1 is not.
    let wanted = [("baseline", 2.0 / 6.0), ("balanced_accuracy", (0.5 + 0.75) / 2.0), ("auc", 5.5 / 8.0)];
    for (name, value) in wanted {
        assert_eq!(metrics[name], value, "{name}");
    }
    assert_eq!(metrics["per_class"][1], json!({ "class": "b", "precision": 0.75, "recall": 0.75, "f1": 0.75 }));
    assert_eq!((&trace["train"]["accuracy"], &trace["train"]["metrics"]["auc"]), (&json!(1.0), &json!(1.0)));
}

#[test]
fn auc_is_the_share_of_pairs_in_order() {
    for seed in 0..20 {
        let (desk, mut random) = (desk(), Random::new(seed));
        let rows: Vec<(usize, bool)> = (0..12).map(|k| (random.below(6), k % 3 == 0)).collect();
        desk.write(
            "test.csv",
            rows.iter().map(|&(x, is_b)| format!("{x},{}\n", if is_b { 'b' } else { 'a' })).collect::<String>(),
        );
        let pairs = rows.iter().filter(|b| b.1).flat_map(|b| rows.iter().filter(|a| !a.1).map(|a| b.0.cmp(&a.0) as i8));
        let wanted = pairs.map(|order| f64::from(order + 1) / 2.0).sum::<f64>() / 32.0;
        assert_eq!(desk.json(RUN)["test"]["metrics"]["auc"], wanted);
    }
}

#[test]
fn the_summary_has_the_model_its_scores_and_its_weights() {
    let desk = desk();
    let words = desk.succeeds(&format!("{RUN} --summary")).words();
    for part in [
        "support vectors: 2 of 3",
        "│ accuracy │ 1.000 │ 0.667 │",
        "│ b │ 4 │ 0.750 │",
        "│ width │ 1 │",
        "intercept: -2",
    ] {
        assert!(words.contains(part), "{part} in {words}");
    }
    assert!(!words.contains("Kernel matrix"));
    for name in ["curve", "one-class", "three-classes", "own-kernel"] {
        desk.succeeds(&format!("{name} --summary -o a.tex --dpi 30"));
        assert!(desk.read("a.tex").contains("{tabular}"), "{name}");
    }
    assert_eq!(desk.run("xor --kernel linear --summary").status, 1);
}

#[test]
fn one_class_can_be_set_against_the_rest() {
    let desk = Desk::with_points("0,a 2,b 6,c");
    let trace = desk.json("points.csv --kernel linear --hard-margin --positive A");
    assert_eq!(trace["data"]["classes"], json!(["not a", "a"]));
    assert_eq!((&trace["machines"][0]["w"], &trace["machines"][0]["intercept"]), (&json!([-1.0]), &json!(1.0)));
    desk.refuses("points.csv --positive d", &["--positive", "a, b, c"]);
    desk.refuses("regression --positive 1", &["--positive", "svr"]);
}

#[test]
fn with_class_weights_a_sweep_chooses_by_balanced_accuracy() {
    // The ten b lie among 20 of the 90 a. Naming them all b gets 0.8 right, or (1 + 7/9) / 2 balanced.
    let points: String =
        (0..100).map(|k| format!("{},{} ", u8::from(k < 30), if k < 10 { 'b' } else { 'a' })).collect();
    let desk = Desk::with_points(&points);
    let sweep = |options: &str| {
        desk.json(&format!("sweep points.csv --kernel linear --test-size 0 --class-weight balanced -C 1,10 {options}"))
    };
    let scores =
        |best: &serde_json::Value| numbers(&json!([best["cv_score"], best["cv_accuracy"], best["training_score"]]));
    assert_close(&scores(&sweep("")["best"]), &[8.0 / 9.0, 0.8, 8.0 / 9.0], 1e-12, "balanced");
    assert_close(&scores(&sweep("--metric accuracy")["best"]), &[0.8; 3], 1e-12, "accuracy");
    assert_eq!(sweep("--metric f1")["best"]["training_score"], 0.5);
    desk.refuses("sweep points.csv --metric rmse", &["--metric", "regression"]);
    desk.refuses("sweep three-classes --metric auc", &["--metric", "two classes"]);
}

#[test]
fn the_spread_is_the_deviation_of_the_folds() {
    // As in teaching.rs, four of the six single rows are right.
    let desk = Desk::with_points("0,a 1,a 3,a 4,b 10,b 11,b");
    let cell = &desk.json("sweep points.csv --kernel linear -C 1000 --folds 6 --scale standard")["cells"][0];
    assert_close(&[cell["cv_deviation"].as_f64().unwrap()], &[(2.0f64 / 9.0).sqrt()], 1e-12, "spread");
}

#[test]
fn settings_can_be_powers() {
    let desk = Desk::new();
    let cells = desk.json("sweep trade-off --folds 3 -C 10^-3..10^2:2,2^3")["cells"].clone();
    assert_eq!(
        cells.as_array().unwrap().iter().map(|cell| cell["C"].as_f64().unwrap()).collect::<Vec<_>>(),
        [0.001, 0.1, 10.0, 8.0]
    );
    assert_eq!(desk.json("three-points -C 2^-3")["machines"][0]["exact"]["alpha"][2], "1/8");
    for range in ["2^3..2^1", "2^1..3^2", "2^1..2^3:0", "2^0.5", "^", "2^999"] {
        desk.refuses(&format!("sweep moons -C {range}"), &["-C", "2^-5..2^15:2"]);
    }
    desk.refuses("moons -C 2^1..2^2", &["sweep"]);
}

#[test]
fn folds_that_lack_the_rare_class_are_scored_as_one() {
    // Left out in turn, only the b at 4 is missed: the boundary is then midway from 3 to 20.
    let desk = Desk::with_points("0,a 1,a 2,a 2.5,a 3,a 3,a 4,b 20,b");
    let best = desk.json("sweep points.csv --kernel linear -C 1000 --folds 8 --metric balanced")["best"].clone();
    assert_close(&numbers(&json!([best["cv_score"], best["cv_accuracy"]])), &[0.75, 7.0 / 8.0], 1e-12, "pooled");
    assert!(best["cv_deviation"].is_null());
}

#[test]
fn with_no_lists_an_rbf_sweep_varies_gamma_too() {
    let gammas = |options: &str| {
        let sweep = Desk::new().json(&format!("sweep moons {options}"));
        sweep["cells"].as_array().unwrap().iter().map(|cell| cell["gamma"].as_f64().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(gammas(""), [[0.2; 4], [2.0; 4], [20.0; 4]].concat());
    assert_eq!(gammas("--gamma 3"), [3.0; 4]);
    assert_eq!(gammas("-C 1,10"), [2.0; 2]);
}

#[test]
fn a_summary_has_the_figures_that_apply() {
    let desk = desk();
    desk.succeeds(&format!("{RUN} --summary --figures two --figure-format svg --no-plot"));
    assert!(desk.read("two/curves.svg").contains("AUC 0.688") && desk.read("two/confusion.svg").contains(">3<"));
    desk.succeeds("curve --summary --figures amounts --figure-format svg --no-plot");
    let has = |name: &str| desk.path(&format!("{name}.svg")).exists();
    assert!(has("amounts/residuals") && !has("amounts/curves") && !has("amounts/confusion") && !has("two/residuals"));
}

#[test]
fn each_kernel_of_a_list_gets_only_its_own_settings() {
    let desk = Desk::new();
    let sweep = desk.json("sweep circles --kernel linear,poly,rbf --degree 1,2 --gamma 1,2 -C 10 --coef 2");
    let cells = sweep["cells"].as_array().unwrap();
    let settings: Vec<_> = cells.iter().map(|cell| json!([cell["kernel"], cell["gamma"], cell["degree"]])).collect();
    let wanted = json!([
        ["linear", null, null],
        ["poly", 1.0, 1],
        ["poly", 2.0, 1],
        ["poly", 1.0, 2],
        ["poly", 2.0, 2],
        ["rbf", 1.0, null],
        ["rbf", 2.0, null]
    ]);
    assert_eq!(json!(settings), wanted);
    // No line parts two rings, and a circle does.
    assert!(
        cells[..3].iter().all(|cell| cell["cv_accuracy"].as_f64() < Some(0.8))
            && cells[3]["cv_accuracy"].as_f64() > Some(0.9)
    );
    desk.refuses("circles --kernel linear,rbf", &["--kernel", "sweep"]);
    desk.refuses("sweep circles --kernel rbf --degree 2,3", &["--degree", "rbf"]);
}

#[test]
fn one_varied_setting_is_an_axis_of_the_plot() {
    let desk = Desk::new();
    desk.succeeds("sweep circles --kernel poly --degree 1,2,3 --plot plot.svg");
    assert!([">degree<", ">error rate<"].iter().all(|word| desk.read("plot.svg").contains(word)));
}
