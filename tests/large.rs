//! Past 1,000 rows: blocks, shrinking and the interior-point start must cost no truth.

mod common;

use common::{Desk, Random, assert_close, codes, csv, numbers};

type Formula = fn(&[f64], &[f64]) -> f64;

fn dot(x: &[f64], z: &[f64]) -> f64 {
    x.iter().zip(z).map(|(x, z)| x * z).sum()
}

fn rbf(x: &[f64], z: &[f64]) -> f64 {
    (-0.25 * x.iter().zip(z).map(|(x, z)| (x - z).powi(2)).sum::<f64>()).exp()
}

#[test]
fn every_row_meets_its_condition_by_the_textbook_formulas() {
    let cases: [(usize, bool, &str, f64, Formula); 6] = [
        (4, false, "--kernel rbf --gamma 0.25", 30.0, rbf),
        (40, true, "--kernel rbf --gamma 0.25", 1.0, rbf),
        (6, false, "--kernel linear", 100.0, dot),
        (40, true, "--kernel linear", 10.0, dot),
        (6, false, "--kernel linear --solver smo", 1.0, dot),
        (3, false, "--kernel poly --degree 3 --gamma 0.5", 10.0, |x, z| (0.5 * dot(x, z) + 1.0).powi(3)),
    ];
    for (features, is_sparse, options, c, kernel) in cases {
        let (mut rows, labels) = Random::new(1).clouds(3_000, features);
        rows.iter_mut().flatten().filter(|_| is_sparse).for_each(|value| *value = f64::from(u8::from(*value > 1.3)));
        let desk = Desk::new();
        desk.write("data.csv", csv(&rows, &labels));
        let trace = desk.json(&format!("data.csv {options} -C {c} --test-size 0.1"));
        let machine = &trace["machines"][0];
        let (alpha, y, b) =
            (numbers(&machine["alpha"]), numbers(&machine["y"]), machine["intercept"].as_f64().unwrap());
        let points =
            |numbers: Vec<f64>| numbers.into_iter().map(|number| &rows[number as usize - 1]).collect::<Vec<_>>();
        let train = points(numbers(&machine["rows"]));
        let f = |x: &[f64]| {
            b + (0..alpha.len()).filter(|&j| alpha[j] > 0.0).map(|j| alpha[j] * y[j] * kernel(train[j], x)).sum::<f64>()
        };
        assert!(dot(&alpha, &y).abs() < 1e-9 * c && alpha.iter().all(|alpha| (0.0..=c).contains(alpha)), "{options}");
        for i in 0..alpha.len() {
            let margin = y[i] * f(train[i]);
            assert!(
                (alpha[i] == c || margin >= 1.0 - 1e-3) && (alpha[i] == 0.0 || margin <= 1.0 + 1e-3),
                "{options}: point {i}"
            );
        }
        let predicted: Vec<&str> = points(numbers(&trace["data"]["test_rows"]))
            .into_iter()
            .map(|x| if f(x) >= 0.0 { "1" } else { "0" })
            .collect();
        assert_eq!(trace["test"]["predicted"], serde_json::json!(predicted), "{options}");
    }
}

#[test]
fn the_number_of_threads_changes_no_byte() {
    let desk = Desk::new();
    for (count, options) in
        [(5_000, "-C 10"), (5_000, "--kernel linear"), (3_000, "--kernel poly --degree 2"), (900, "--solver clarabel")]
    {
        let (rows, labels) = Random::new(2).clouds(count, 10);
        desk.write("data.csv", csv(&rows, &labels));
        let output = |threads: &str| {
            let out = desk
                .command(&format!("data.csv {options} --format json --plot plot.png"))
                .env("RAYON_NUM_THREADS", threads)
                .output()
                .unwrap();
            assert!(out.status.success());
            (out.stdout, std::fs::read(desk.path("plot.png")).unwrap())
        };
        assert!(output("1") == output("5"), "{options}");
    }
}

#[test]
fn unscaled_linear_data_gets_the_same_answer_by_every_route() {
    let (mut rows, labels) = Random::new(3).clouds(1_500, 3);
    rows.iter_mut().for_each(|row| row[0] = 1e6 + 5e4 * row[0]);
    let desk = Desk::new();
    desk.write("data.csv", csv(&rows, &labels));
    let objective = |solver: &str| {
        desk.json(&format!("data.csv --kernel linear --test-size 0 --solver {solver}"))["machines"][0]["solver"]["primal_objective"].as_f64().unwrap()
    };
    assert_close(&[objective("auto")], &[objective("clarabel")], 1e-5, "objective");
}

#[test]
fn overlap_is_proved_at_size_and_output_stays_bounded() {
    let (rows, labels) = Random::new(4).clouds(20_000, 2);
    let desk = Desk::new();
    desk.write("data.csv", csv(&rows, &labels));
    assert_eq!(codes(&desk.json("data.csv --kernel linear --hard-margin")), ["not-separable"]);
    assert!(desk.run("data.csv --iterations").out.lines().count() < 600);
    assert_eq!(desk.run("data.csv -o page.html").status, 0);
    assert!(desk.read("page.html").len() < 1_000_000);
    desk.refuses("data.csv --solver clarabel", &["5000", "--solver auto"]);
    desk.refuses("data.csv --full", &["1000", "explain"]);
}
