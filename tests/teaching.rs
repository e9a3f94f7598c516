//! `explain`, `check`, `sweep` and the solver's steps, against work done by hand.

mod common;

use common::{Desk, assert_close, numbers};
use serde_json::json;

#[test]
fn explain_gives_each_kind_of_number() {
    let desk = Desk::new();
    let cases = [
        ("K[1,2]", json!(21.0)),
        ("P[1,3]", json!(-6.0)),
        ("alpha[3]", json!(0.25)),
        ("w", json!([0.5, 0.5])),
        ("b", json!(-2.0)),
        ("f[2]", json!(1.5)),
        ("f(1/2,0)", json!(-1.75)),
    ];
    for (what, value) in cases {
        assert_eq!(desk.json(&format!("explain three-points '{what}'"))["explain"]["value"], value, "{what}");
    }
    assert!(desk.run("explain three-points K[1,2]").words().contains("3 × 4 + 3 × 3 = 21"));
    desk.refuses("explain three-points K[1,4]", &["from 1 to 3"]);
    desk.refuses("explain three-points alpha[0]", &["counts from 1"]);
    desk.refuses("explain iris f[3]", &["row 3"]);
    desk.refuses("explain iris f(1,2)", &["needs 4"]);
    desk.refuses("explain moons w", &["--kernel linear"]);
    // f = −x[1] x[2], and φ has √2 x[1] x[2] second.
    let w = numbers(&desk.json("explain xor w")["explain"]["value"]);
    assert_close(&w, &[0.0, -0.5f64.sqrt(), 0.0, 0.0, 0.0, 0.0], 1e-12, "w in feature space");
}

#[test]
fn a_scaled_model_is_also_given_in_the_files_units() {
    // The boundary is at 20 and the margin's edges at 10 and 30, whatever the scaling.
    let run =
        Desk::with_points("10,a 30,b 50,b").run("explain points.csv w --kernel linear --hard-margin --scale standard");
    assert!(run.words().contains("original w = (0.1) original b = −2"));
}

#[test]
fn small_problems_are_written_out() {
    let desk = Desk::new();
    assert!(desk.run("one-dimension").words().contains("f(x) = 2/3 x² − 16/3 x + 9"));
    assert!(desk.run("xor").words().contains("f(x) = −x[1] x[2]"));
    assert!(desk.run("three-points").words().contains("½ (18 α₁² + 25 α₂² + 2 α₃² + 42 α₁α₂ − 12 α₁α₃ − 14 α₂α₃)"));
    assert!(desk.run("seven-points").words().contains("= 6.0104"));
    assert!(desk.json("moons --kernel linear")["machines"][0]["exact"].is_null());
}

#[test]
fn smo_shows_the_steps_that_it_takes() {
    let desk = Desk::new();
    // By hand: E = (−1, −1, 1), η = 18 + 2 − 12, and one step of 2/8 ends at the optimum.
    let steps = &desk.json("three-points --solver smo --iterations")["machines"][0]["solver"]["steps"];
    assert_eq!(
        *steps,
        json!([{ "step": 1, "pair": [1, 3], "errors": [-1.0, 1.0], "eta": 8.0, "alpha": [0.25, 0.25], "intercept": -2.0, "objective": -0.25 }])
    );

    let machine = &desk.json("iris --solver smo --iterations --tol 1e-9")["machines"][0];
    let mut replayed = vec![0.0; 67];
    for step in machine["solver"]["steps"].as_array().unwrap() {
        numbers(&step["pair"])
            .into_iter()
            .zip(numbers(&step["alpha"]))
            .for_each(|(i, alpha)| replayed[i as usize - 1] = alpha);
    }
    assert_close(&replayed, &numbers(&machine["alpha"]), 1e-6, "the steps, replayed");
}

#[test]
fn smo_follows_an_exercise() {
    // By hand, from α = (0, 1, 1) and b = 1: w = (3, 2), so E₂ = 18 and E₁ = 15, and η = 25 + 18 − 42 = 1. α₁ wants to be 3
    // and is clipped to 1. Neither ends free, so b is the mean of 1 − 18 + 25 − 21 and 1 − 15 + 21 − 18.
    let (desk, exercise) = (Desk::new(), "three-points --smo-start 0,1,1 --smo-b 1 -C 1 --smo-pairs 2-1,1-3");
    let words = desk.succeeds(exercise).words();
    let first = "i = 2, j = 1 Eᵢ = 18, Eⱼ = 15 η = K[i,i] + K[j,j] − 2 K[i,j] = 25 + 18 − 2 × 21 = 1 L = 0, H = 1";
    assert!(
        [first, "= 3 clipped αⱼ = 1", "= −13 bⱼ", "= −11 new b = (bᵢ + bⱼ) / 2 = −12"]
            .iter()
            .all(|part| words.contains(part)),
        "{words}"
    );
    // Then w = (2, 2): E₁ = −1 and E₃ = −7, and α₃ falls by 6/8.
    assert!(
        words.contains("Eᵢ = −1, Eⱼ = −7") && words.contains("clipped αⱼ = 0.25") && words.contains("new b = bᵢ = −2")
    );
    assert_eq!(desk.json(exercise)["machines"][0]["exact"]["alpha"], json!(["1/4", "0", "1/4"]));
    for (options, part) in [
        ("--smo-start 1,0,0", "equality"),
        ("--smo-start 1,1", "Give 3"),
        ("--smo-start -1,1,0", "0 or more"),
        ("--smo-pairs 1-4", "from 1 to 3"),
        ("--smo-pairs 1", "pairs"),
        ("--smo-pairs 1-2 --solver clarabel", "--solver"),
    ] {
        desk.refuses(&format!("three-points {options}"), &[part]);
    }
}

#[test]
fn clarabels_path_ends_with_everything_settled() {
    assert!(Desk::new().run("iris --iterations --stage 4").out.contains("67/67"));
}

#[test]
fn check_accepts_every_optimum_in_any_notation() {
    let desk = Desk::with_points("0,-1 1,1");
    for arguments in [
        "seven-points --alpha 0,0,0,16/289,6/289,0,10/289 --w -4/17,4/17 --b -1/17",
        "seven-points --alpha 0,0,0,0.0554,0.0208,0,0.0346 --w=-0.24,0.24 --b -0.059",
        "many-optima --alpha 0,7/2,1/2,0,5/2,3/2,0",
        "many-optima --alpha 0,3.67,0.33,0,2.67,1.33,0",
        "many-optima --alpha 0,2,2,0,1,3,0",
        "points.csv --kernel linear -C 0.5 --w 0.5 --b 0.4",
    ] {
        assert_eq!(desk.run(&format!("check {arguments}")).status, 0, "{arguments}");
    }
}

#[test]
fn check_judges_a_program_by_its_distance_from_the_optimum() {
    let desk = Desk::new();
    // The optimum is (1/4, 0, 1/4). At (a, 0, a) the objective is 4a² − 2a, so 0.2501 is 1.6e-7 of it too high.
    let check = |alpha: &str| desk.json(&format!("check three-points --alpha {alpha}"))["check"].clone();
    let near = check("0.25010001,0.00000000,0.25010001");
    assert_eq!(near["correct"], true);
    assert_close(&[near["distance"].as_f64().unwrap()], &[1.6e-7], 1e-3, "distance");
    assert_eq!(check("2.49999998e-01,4.1e-09,2.50000002e-01")["correct"], true);
    assert_eq!(check("0.26000001,0.00000000,0.26000001")["correct"], false);
    assert_eq!(check("0.25010001,0.00000000,0.24000000")["correct"], false);
    assert_eq!(check("0.2501,0,0.2501")["correct"], false);
}

#[test]
fn check_names_the_fault_and_the_likely_slip() {
    let desk = Desk::with_points("5,-1 0,-1 1,-1 3,1 4,1");
    for (arguments, parts) in [
        ("three-points --alpha 3/2,-1,1/2", ["α₂ = −1", "every point as a support vector"]),
        ("three-points --alpha 1/4,0,-1/4", ["point 3", "dual_coef_"]),
        ("three-points --alpha 1/4,0,1/2", ["must balance", "−0.25"]),
        ("three-points --alpha 0.3,0,0.3", ["KKT", "1.2 times"]),
        ("three-points --alpha 0,2/13,2/13", ["point 1", "leaving out a support vector"]),
        ("three-points --w 1,1 --b -4", ["unnormalised", "by 2"]),
        ("three-points --w -1/2,-1/2 --b 2", ["flipped sign", "point 2"]),
        ("three-points --w 1/2,1/2 --b 2", ["flipped sign", "off by 4"]),
        ("three-points --alpha 1/4,0,1/4 --w 1/2,1/3", ["α is optimal", "w₂"]),
        ("regression --alpha 0,-2/9,2,-2,2/9", ["α = C there", "t − f(x) ≥ ε"]),
        ("three-points --type one-class --drop 3 --alpha 1/3,0,2/3", ["is wrong", "Textbooks divide"]),
        ("many-optima --alpha 0,1,3,0,0,4,1/100", ["is wrong", "must balance"]),
        ("many-optima --alpha 0,3,1,0,1,3,0", ["is wrong", "KKT"]),
        ("points.csv --kernel linear --w 2/3 --b -13/3", ["from point 1", "at C"]),
        ("three-points -C 0.2 --alpha 1/4,0,1/4", ["may pass C = 0.2", "hard margin"]),
    ] {
        let run = desk.run(&format!("check {arguments}"));
        assert!(run.status == 1 && parts.iter().all(|part| run.words().contains(part)), "{arguments}: {}", run.out);
    }
    assert_eq!(Desk::with_points("0,a 400,b").run("check points.csv --kernel linear --w 0.00").status, 1);
    // Capping these two would not give the optimum either, so no slip is offered.
    assert!(!desk.run("check points.csv --kernel linear --alpha 2,0,0,2,0").out.contains("slip"));
    desk.refuses("check three-points --alpha 1,2", &["2 values", "Give 3"]);
    desk.refuses("check three-points --b 1/0", &["'1/0'"]);
}

#[test]
fn check_scores_a_wrong_line_on_the_test_rows() {
    // The optimum's boundary is at 2 and this one's at 1, so it misses the test row at 1.5.
    let desk = Desk::with_points("0,a 4,b");
    desk.write("test.csv", "0.5,a\n1.5,a\n3,b\n");
    let run = desk.run("check points.csv --kernel linear --hard-margin --w 1 --b -1 --test test.csv");
    assert!(run.words().contains("Of the 3 test rows, your solution gets 2 right, and the optimum 3."));
}

#[test]
fn sweep_scores_rows_that_the_model_has_not_seen() {
    // By hand, leaving one out: without 3 the boundary is at 2.5, and without 4 it is at 6.5. Both are then missed.
    let desk = Desk::with_points("0,a 1,a 3,a 4,b 10,b 11,b");
    let cell = &desk.json("sweep points.csv --kernel linear -C 1000 --folds 6 --scale standard")["cells"][0];
    assert_eq!((&cell["support_vectors"], &cell["training_accuracy"]), (&json!(2), &json!(1.0)));
    assert_close(&[cell["cv_accuracy"].as_f64().unwrap()], &[4.0 / 6.0], 1e-12, "cross-validation");
    desk.refuses("sweep points.csv --folds 7", &["from 2 to 6"]);
    desk.refuses("points.csv -C 1,10", &["sweep"]);
}
