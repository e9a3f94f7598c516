//! Saved models, new rows and probabilities. f is worked out by hand.

mod common;

use common::{Desk, Random, assert_close, numbers, seeded};
use proptest::prelude::*;
use serde_json::{Value, json};
use svm_trace::Model;

/// The widest margin between (0, 0) and (2, 1) has f = 0.8 a + 0.4 b − 1.
fn desk() -> Desk {
    let desk = Desk::with_points("id,a,b,kind p,0,0,no q,2,1,yes r,-1,-1,no s,4,4,yes");
    desk.write("points.svm", "-1\n1 1:2 2:1\n-1 1:-1 2:-1\n1 1:4 2:4\n");
    desk.write("bare.csv", "0,0,no\n2,1,yes\n-1,-1,no\n4,4,yes\n");
    for (data, model) in [("points.csv", "named"), ("points.svm", "libsvm"), ("bare.csv", "bare")] {
        desk.succeeds(&format!("{data} --kernel linear --hard-margin --no-plot --save {model}.json"));
    }
    desk
}

fn predict(desk: &Desk, model: &str, rows: &str) -> Value {
    desk.write("new", rows);
    serde_json::from_str(&desk.succeeds(&format!("predict {model} new --format json")).out).unwrap()
}

#[test]
fn every_form_of_the_new_rows_gives_the_same_f() {
    let (desk, all) = (desk(), &["named", "libsvm", "bare"][..]);
    for (rows, models) in [
        ("a,b\n5,0.5\n-5,2.5\n", all),
        ("5,0.5\n-5,2.5\n", all),
        ("a,b,label\n5,0.5,?\n-5,2.5,?\n", all),
        ("id,a,b\n1,5,0.5\n2,-5,2.5\n", &["named", "libsvm"]),
        ("id,a,b\n,cm,kg\nt1,5,0.5\nt2,-5,2.5\n", &["named"]),
        ("5,0.5,0\n-5,2.5,0\n", &["bare"]),
        ("1,5,0.5\n-1,-5,2.5\n", &["libsvm"]),
        ("0 1:5 2:0.5\n0 1:-5 2:2.5\n", all),
        ("1:5 2:0.5\n1:-5 2:2.5\n", all),
        ("7 0:5 1:0.5\n7 0:-5 1:2.5\n", &["named", "bare"]),
        ("New rows\n\nKIND;B;other;A\nmaybe;0,5;x;5\n\nnever;2,5;y;-5\n", &["named"]),
        ("@relation r\n@attribute b numeric\n@attribute a numeric\n@data\n0.5,5\n2.5,-5\n", &["named"]),
    ] {
        for model in models {
            let f = numbers(&predict(&desk, &format!("{model}.json"), rows)["decision"]);
            assert_close(&f, &[3.2, -4.0], 1e-12, &format!("{model}: {rows}"));
        }
    }
}

#[test]
fn columns_that_cannot_be_matched_are_refused() {
    let desk = desk();
    for (model, rows, cause) in [
        ("named", "a,c\n1,2\n", "no column 'b'"),
        ("bare", "1.5,2.5,3.5\n4.5,5.5,6.5\n", "cannot be matched"),
        ("libsvm", "7,2,3\n8,5,6\n", "cannot tell which"),
        ("named", "0 1:1 3:2\n", "cannot be matched"),
    ] {
        desk.write("new", rows);
        desk.refuses(&format!("predict {model}.json new"), &["new", cause]);
    }
    desk.refuses("predict named.json points.csv -o points.csv", &["an input"]);
    desk.refuses("predict named.json points.csv -o named.json", &["an input"]);
    desk.refuses("points.csv --save points.csv", &["an input", "--save"]);
}

#[test]
fn no_row_is_dropped_and_no_cell_is_a_formula() {
    let desk = desk();
    desk.write("new", "id,a,b\nt1,much,more\n=1+1,5,0\n-3,0,0\n@x,1,\nt5,1\nt6,1,2,3\nt7,1e200,0\n-2+3,5,0\nt9,,\n");
    let out = desk.succeeds("predict named.json new").out;
    let lines: Vec<Vec<String>> = csv::Reader::from_reader(out.as_bytes())
        .into_records()
        .map(|line| line.unwrap().iter().map(String::from).collect())
        .collect();
    let column = |k: usize| lines.iter().map(|line| line[k].as_str()).collect::<Vec<_>>();
    assert_eq!(column(0), ["t1", "'=1+1", "-3", "'@x", "t5", "t6", "t7", "'-2+3", "t9"]);
    assert_eq!(column(1), ["", "yes", "no", "", "", "", "", "yes", ""]);
    assert!(column(3).iter().zip(column(1)).all(|(note, class)| note.is_empty() != class.is_empty()));
    assert!(lines[0][3].contains("'much'") && lines[4][3].contains("line 6"));
    assert_eq!(predict(&desk, "libsvm.json", "0 1:5\n0 1:x\n0 1:-5\n")["predicted"], json!(["1", null, "-1"]));
}

#[test]
fn a_model_keeps_its_categories_filling_and_scaling() {
    // Standardised, x is ±1 and has the mean 20. Its two colours are (±1, ∓1), so f = (x + blue − red) / 3.
    let desk = Desk::with_points("x,colour,kind 10,red,a 10,red,a 30,blue,b 30,blue,b");
    desk.succeeds("points.csv --kernel linear --hard-margin --scale standard --missing fill --no-plot --save m.json");
    let f = numbers(&predict(&desk, "m.json", "colour,x\nRED,40\nblue,\n,20\ngreen,50\n")["decision"]);
    assert_close(&f, &[0.0, 2.0 / 3.0, 2.0 / 3.0, 1.0], 1e-9, "f");
}

#[test]
fn one_column_of_words_needs_no_header() {
    let desk = Desk::with_points("colour,kind red,a red,a blue,b blue,b");
    desk.succeeds("points.csv --kernel linear --no-plot --save m.json");
    for rows in ["colour\nblue\nred\n", "blue\nred\n"] {
        assert_eq!(predict(&desk, "m.json", rows)["predicted"], json!(["b", "a"]), "{rows}");
    }
}

#[test]
fn test_rows_without_a_label_are_predicted_and_not_scored() {
    let desk = desk();
    for (rows, accuracy) in
        [("a,b\n5,0\n-5,0\n", None), ("a,b,kind\n5,0,0\n-5,0,0\n", None), ("a,b,kind\n5,0,\n-5,0,yes\n", Some(0.0))]
    {
        desk.write("new", rows);
        let trace = desk.json("points.csv --kernel linear --hard-margin --test new");
        assert_eq!(
            (&trace["test"]["predicted"], &trace["test"]["accuracy"]),
            (&json!(["yes", "no"]), &json!(accuracy))
        );
        assert_eq!(trace["data"]["test_rows"], json!([1, 2]));
        assert!(desk.succeeds("points.csv --test new --no-plot").words().contains("test rows that have no label"));
    }
}

#[test]
fn every_machine_predicts_from_its_file_as_with_test() {
    let (desk, mut random) = (Desk::new(), Random::new(4));
    for (name, count) in [("train.csv", 60), ("new.csv", 40)] {
        let (rows, _) = random.clouds(count, 9);
        let sparse: Vec<Vec<f64>> = rows.iter().map(|row| row.iter().map(|x| (x - 1.0).max(0.0)).collect()).collect();
        desk.write(name, common::csv(&sparse, &(0..count).map(|row| row % 3).collect::<Vec<_>>()));
    }
    for options in [
        "--probability",
        "--kernel linear --scale minmax --probability --positive 1",
        "--type nu-svc --kernel poly --degree 2 --scale unit",
        "--type svr --scale standard",
        "--type nu-svr --kernel linear",
        "--type one-class --label 10",
    ] {
        let test = desk.json(&format!("train.csv --test new.csv --save m.json {options}"))["test"].take();
        let saved = predict(&desk, "m.json", &desk.read("new.csv"));
        assert_eq!(saved["predicted"].as_array().unwrap().len(), 40);
        for key in ["predicted", "decision", "probability"] {
            assert_eq!(saved[key], test[key], "{options}: {key}");
        }
    }
}

#[test]
fn a_precomputed_kernel_is_saved_too() {
    // The points 1 and −1 with the linear kernel: f(x) = x, and K(3, ·) = (3, −3).
    let desk = Desk::with_points("1,-1,yes -1,1,no");
    desk.succeeds("points.csv --kernel precomputed --no-plot --save m.json");
    assert_close(&numbers(&predict(&desk, "m.json", "3,-3\n-2,2\n")["decision"]), &[3.0, -2.0], 1e-12, "f");
}

#[test]
fn probabilities_rise_with_f_and_give_the_log_loss() {
    let (desk, (rows, labels)) = (Desk::new(), Random::new(2).clouds(120, 2));
    desk.write("points.csv", common::csv(&rows, &labels));
    let trace = desk.json("points.csv --probability");
    let (sigmoid, test) = (&trace["machines"][0]["sigmoid"], &trace["test"]);
    let (a, b) = (sigmoid["A"].as_f64().unwrap(), sigmoid["B"].as_f64().unwrap());
    let p: Vec<f64> = numbers(&test["decision"]).iter().map(|f| 1.0 / (1.0 + (a * f + b).exp())).collect();
    assert!(a < -1.0);
    assert_close(&numbers(&test["probability"]), &p, 1e-12, "p");
    let own = numbers(&trace["data"]["test_rows"]).into_iter().zip(&p);
    let loss: f64 = own.map(|(row, p)| -if labels[row as usize - 1] == 1 { p.ln() } else { (1.0 - p).ln() }).sum();
    assert_close(&[test["metrics"]["log_loss"].as_f64().unwrap()], &[loss / p.len() as f64], 1e-12, "log loss");
    desk.refuses("curve --probability", &["--probability", "c-svc"]);
    desk.refuses("three-points --probability", &["one training row"]);
}

const STORED: [&str; 2] = [include_str!("stored/model-1-table.json"), include_str!("stored/model-1-libsvm.json")];

#[test]
fn the_first_format_still_opens() {
    let desk = Desk::new();
    desk.write("table.json", STORED[0]);
    desk.write("libsvm.json", STORED[1]);
    // Scaled, these rows are the vector (1, 1, −1) and (0, 1, −1), at squared distances 1 and 9 from the two.
    let table = predict(&desk, "table.json", "colour;x\nblue;30\nblue;\n");
    let f = [1.0 - (-6.0_f64).exp() + 0.25, (-0.5_f64).exp() - (-4.5_f64).exp() + 0.25];
    assert_close(&numbers(&table["decision"]), &f, 1e-12, "f");
    assert_close(&numbers(&table["probability"]), &f.map(|f| 1.0 / (1.0 + (0.5 - 2.0 * f).exp())), 1e-12, "p");
    // At unit length, the row is 0.6 in feature 1 and 0.8 in feature 4.
    let libsvm = predict(&desk, "libsvm.json", "0 1:3 3:99 4:4\n");
    assert_close(&numbers(&libsvm["predicted"]), &[3.0 * (2.0 * 0.8 + 1.0_f64).powi(2) - 1.0], 1e-12, "f");
}

#[test]
fn a_file_that_is_no_whole_model_says_so() {
    let desk = desk();
    for (text, cause) in [
        (STORED[0].replace("\"format\": 1", "\"format\": 2"), "newer svm-trace"),
        ("{\"kind\": \"svm-trace model\", \"format\": 7}".into(), "newer svm-trace"),
        (STORED[0][..200].into(), "damaged"),
        (STORED[0].replace("[0, 1], \"coefficients", "[0, 2], \"coefficients"), "damaged"),
        (desk.succeeds("iris --format json --no-plot").out, "--save"),
        (String::new(), "--save"),
    ] {
        desk.write("m.json", text);
        desk.refuses("predict m.json points.csv", &["m.json", cause]);
    }
    assert_eq!(desk.run("xor --kernel linear --hard-margin --no-plot --save none.json").status, 1);
    assert!(!desk.path("none.json").exists());
}

/// Every number, list and object in a JSON value, as a pointer.
fn places(value: &Value, at: String) -> Vec<String> {
    let inside: Vec<(String, &Value)> = match value {
        Value::Array(items) => items.iter().enumerate().map(|(k, item)| (k.to_string(), item)).collect(),
        Value::Object(fields) => fields.iter().map(|(name, item)| (name.clone(), item)).collect(),
        _ => Vec::new(),
    };
    inside.into_iter().flat_map(|(name, item)| places(item, format!("{at}/{name}"))).chain([at.clone()]).collect()
}

proptest! {
    #![proptest_config(seeded(1_500))]

    #[test]
    fn a_changed_model_is_refused_or_can_be_used(which in 0..2usize, place in any::<prop::sample::Index>(), change in 0..9usize) {
        let mut file: Value = serde_json::from_str(STORED[which]).unwrap();
        let pointer = place.get(&places(&file, String::new())).clone();
        let changes = json!([0, 3, 4_000_000_000_u64, -1, 1e308, null, [], [0], "x"]);
        *file.pointer_mut(&pointer).unwrap() = changes[change].clone();
        match Model::from_json(&file.to_string()) {
            Ok(model) => {
                prop_assert!((1..7).any(|width| model.decision(&vec![1.0; width]).is_some()));
                prop_assert!(Model::from_json(&model.to_json()).is_ok() || change == 4);
            }
            Err(error) => prop_assert!(["--save", "newer"].iter().any(|remedy| error.to_string().contains(remedy))),
        }
    }
}
