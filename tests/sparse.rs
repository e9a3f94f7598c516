//! Rows that are nearly all zeros, in more features than could be written out.

mod common;

use common::{Desk, Random, assert_close, codes, numbers};

/// Row i has only feature 1000·i, with the value 1, so K is the identity.
fn one_word_each(rows: usize) -> String {
    (1..=rows).map(|i| format!("{} {}:1\n", i % 2, 1_000 * i)).collect()
}

/// By hand: with K = I and equal classes, every α is 1 and the objective is −n/2. With RBF, K = (1 − s) I + s, where
/// s = exp(−2γ), so every α is 1/(1 − s).
#[test]
fn two_million_features_are_solved_drawn_saved_and_predicted() {
    let desk = Desk::new();
    desk.write("words.svm", one_word_each(2_000));
    for (kernel, alpha) in [("linear", 1.0), ("rbf --gamma 0.5", 1.0 / (1.0 - (-1.0_f64).exp()))] {
        let run = desk.succeeds(&format!("words.svm --kernel {kernel} -C 10 --test-size 0 --brief --save model.json"));
        let objective = run.words().split("objective: ").nth(1).unwrap().split(' ').next().unwrap().replace('−', "-");
        assert_close(&[objective.parse().unwrap()], &[-1_000.0 * alpha], 1e-3, kernel);
        desk.write("new.svm", "0 1000:1\n0 2000:1\n");
        let new: serde_json::Value =
            serde_json::from_str(&desk.succeeds("predict model.json new.svm --format json").out).unwrap();
        assert_close(&numbers(&new["decision"]), &[1.0, -1.0], 2e-3, kernel);
    }
    desk.refuses("words.svm --scale standard", &["fill in the zeros", "--scale unit"]);
}

#[test]
fn a_sparse_file_gives_what_its_table_gives() {
    let (desk, mut random) = (Desk::new(), Random::new(3));
    let mut row = |class: usize| {
        let mut row = vec![0.0; 1_100];
        (0..6).for_each(|_| row[random.below(40) + 10 * class] = random.bell());
        row[1_099 - random.below(1_000)] = 1.0;
        row[1_099] = f64::from(class == 0);
        row
    };
    let labels: Vec<usize> = (0..240).map(|i| i % 3).collect();
    let rows: Vec<Vec<f64>> = labels.iter().map(|&class| row(class)).collect();
    let line = |(row, class): (&Vec<f64>, &usize)| {
        let entries = row.iter().zip(1..).filter(|(value, _)| **value != 0.0).map(|(value, k)| format!(" {k}:{value}"));
        format!("{class}{}\n", entries.collect::<String>())
    };
    desk.write("rows.svm", rows.iter().zip(&labels).map(line).collect::<String>());
    desk.write("rows.csv", common::csv(&rows, &labels));
    for options in ["--kernel linear --scale unit", "--gamma scale", "--kernel poly --degree 2", "--scale minmax"] {
        let [sparse, table] = ["rows.svm", "rows.csv"].map(|file| desk.json(&format!("{file} {options}")));
        for machine in 0..3 {
            let coefficients = |trace: &serde_json::Value| numbers(&trace["machines"][machine]["coefficients"]);
            assert_close(&coefficients(&sparse), &coefficients(&table), 1e-8, options);
        }
        assert_eq!(sparse["accuracy"], table["accuracy"]);
    }
}

#[test]
fn smo_gives_up_early_on_unscaled_data_and_says_what_helps() {
    let (desk, (mut rows, labels)) = (Desk::new(), Random::new(1).clouds(1_500, 30));
    rows.iter_mut().for_each(|row| row[0] *= 1e4);
    desk.write("rows.csv", common::csv(&rows, &labels));
    let run = desk.run("rows.csv --kernel poly --test-size 0 --no-plot --format json");
    let trace: serde_json::Value = serde_json::from_str(&run.out).unwrap();
    assert!(codes(&trace).contains(&"not-certified") && run.out.contains("--scale standard"));
    // The work limit alone would allow 20 million steps.
    assert!(trace["machines"][0]["solver"]["iterations"].as_u64().unwrap() < 2_000_000);
}
