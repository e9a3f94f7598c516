//! Each diagnosis appears when it should, and the command that it gives really helps.

mod common;

use common::{Desk, Random, codes, csv};
use serde_json::Value;

fn command<'a>(trace: &'a Value, code: &str) -> &'a str {
    let diagnosis = trace["diagnoses"].as_array().unwrap().iter().find(|diagnosis| diagnosis["code"] == code);
    diagnosis.unwrap_or_else(|| panic!("no {code} in {:?}", codes(trace)))["command"].as_str().unwrap()
}

#[test]
fn the_suggested_command_removes_the_trouble() {
    let (mut rows, labels) = Random::new(1).clouds(60, 2);
    rows.iter_mut().flatten().for_each(|value| *value = 1e5 + 1e4 * *value);
    let far_apart = csv(&rows, &labels).replace('\n', " ");
    let one_rare_class: String =
        (0..100).map(|k| format!("{}.5,{} ", k % 10, u8::from(k % 10 == 9 && k < 40))).collect();
    let cases = [
        ("0,1 1,-1 2,1 -3,-1", "points.csv --kernel linear --hard-margin", "not-separable"),
        ("0,1 1,-1 2,1 3,-1", "points.csv --kernel poly --degree 2 --hard-margin", "not-separable"),
        ("1,-1 2,1 3,1", "points.csv --kernel poly --degree 3 --coef -5", "kernel-not-psd"),
        ("1,-1 2,1", "points.csv --kernel sigmoid --gamma 1 -C 10", "kernel-not-psd"),
        (&far_apart, "points.csv --kernel poly", "not-certified"),
        ("", "xor --kernel sigmoid", "not-certified"),
        ("1e90,-1 2e90,1 3e90,1", "points.csv --kernel poly", "not-certified"),
        ("-1,1,1 1,-1,1 -1,-1,-1 1,1,-1", "points.csv --kernel linear", "zero-w"),
        ("100,-1 200,-1 300,1 400,1", "points.csv --gamma 1", "poor-scale"),
        ("", "scaling --kernel linear", "poor-scale"),
        ("0,a 1,a 2,a 3,a 9,b", "points.csv --type nu-svc --kernel linear --nu 0.9", "nu-infeasible"),
        ("0,a 2,a 1,b 3,b 4,b -1,a", "points.csv --type nu-svc --kernel linear --nu 0.1", "no-margin"),
        (&one_rare_class, "points.csv --kernel linear --test-size 0", "class-missed"),
    ];
    for (points, arguments, code) in cases {
        let desk = Desk::with_points(points);
        let after = desk.json(command(&desk.json(arguments), code));
        assert!(
            after["machines"][0]["certified"] == true && !codes(&after).contains(&code),
            "{arguments}: {:?}",
            codes(&after)
        );
    }
}

#[test]
fn rescaling_restores_accuracy() {
    let desk = Desk::new();
    for arguments in ["iris --kernel rbf", "scaling"] {
        let before = desk.json(arguments);
        let after = desk.json(command(&before, "poor-scale"));
        assert!(
            before["test"]["accuracy"].as_f64() < Some(0.7) && after["test"]["accuracy"].as_f64() > Some(0.85),
            "{arguments}"
        );
        assert!(codes(&after).is_empty());
    }
}

#[test]
fn a_note_leads_to_its_evidence() {
    let cases = [
        ("0,-1 1,-1 1,1 2,1", "--hard-margin", "conflicting-rows", "Training accuracy: 0.75"),
        ("0,-1 1,-1 1,1 2,1", "--kernel linear", "conflicting-rows", "f at row 2"),
        ("0,-1 1,1", "--kernel linear -C 0.5", "no-free-support-vector", "Every b from −1 to 0.5"),
        ("0,-1 2,1 2,1", "--kernel linear --hard-margin", "alpha-not-unique", "one of many"),
        (
            "9,0,0.1,1 9,0,-0.1,-1 -9,0,0.1,1 -9,0,-0.1,-1 0,5,0.1,1 0,5,-0.1,-1",
            "--kernel linear --hard-margin",
            "projection-misleads",
            "Wrote svm-trace-points-linear.png",
        ),
    ];
    for (points, options, code, evidence) in cases {
        let desk = Desk::with_points(points);
        let run = desk.run(command(&desk.json(&format!("points.csv {options}")), code));
        assert!(run.status == 0 && run.words().contains(evidence), "{code}: {}{}", run.out, run.err);
    }
}

#[test]
fn a_run_with_no_answer_shows_its_stages_its_evidence_and_its_data() {
    let desk = Desk::with_points("0,0,1 4,2,1 2,1,-1");
    let run = desk.run("points.csv --kernel linear --hard-margin");
    assert_eq!(run.status, 1);
    assert!(run.out.contains("(3) G, h") && !run.out.contains("(5) Support"));
    assert!(run.words().contains("0.5 x₁ + 0.5 x₂") && run.words().contains("the point (2, 1)"));
    assert!(desk.path("svm-trace-points-linear.png").exists());
    // By hand: centring [[−64, −27], [−27, −1]] leaves the eigenvalue (−64 − 1 + 54) / 2.
    assert!(
        Desk::with_points("1,-1 2,1")
            .run("points.csv --kernel poly --degree 3 --coef -5")
            .words()
            .contains("eigenvalue −5.5")
    );
}

#[test]
fn a_narrow_margin_is_not_called_overlap() {
    let trace = Desk::with_points("0,-1 1,-1 1.000001,1 2,1").json("points.csv --kernel linear --hard-margin");
    assert_eq!(trace["machines"][0]["exact"]["w"][0], "2000000");
}

#[test]
fn healthy_runs_raise_no_alarm() {
    for arguments in [
        "iris",
        "iris --classes all --scale standard --kernel rbf",
        "three-points",
        "vertical-boundary",
        "xor",
        "moons",
        "circles",
        "own-kernel",
        "nu",
        "regression",
        "curve",
        "one-class",
        "three-points --kernel rbf -C 10",
    ] {
        assert_eq!(codes(&Desk::new().json(arguments)), [""; 0], "{arguments}");
    }
}

#[test]
fn a_run_tells_of_every_attempt() {
    let desk = Desk::new();
    let attempts = &desk.json("scaling --kernel linear -C 1e4")["machines"][0]["solver"]["attempts"];
    assert_eq!((attempts.as_array().unwrap().len(), &attempts[0]["status"]), (1, &Value::from("optimal")));
    let words = desk.run("xor --kernel linear --no-plot").words();
    assert!(words.find("no certified answer") < words.find("Kernel matrix") && !words.contains("little left to gain"));
}
