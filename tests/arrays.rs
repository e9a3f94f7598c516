//! `check --arrays`, on arrays that are worked out by hand. `.ci/test_outside.py` has those of real programs.

mod common;

use common::{Desk, seeded};
use npyz::WriterBuilder;
use proptest::prelude::*;
use serde_json::{Value, json};
use std::io::Write;

const CHECK: &str = "check points.csv --kernel linear -C 1/2";

/// With C = 1/2 the middle two are at C. The outer two are on their edges, so w = 2/3 and b = −1.
/// Then w = 1/2 + 3α gives them α = 1/18.
fn desk() -> Desk {
    Desk::with_points("0,-1 1,-1 2,1 3,1")
}

fn verdict(desk: &Desk, arrays: Value) -> Value {
    desk.write("mine.json", arrays.to_string());
    desk.json(&format!("{CHECK} --arrays mine.json"))["check"].take()
}

const ALPHA: [f64; 4] = [1.0 / 18.0, 0.5, 0.5, 1.0 / 18.0];

fn identity(scale: f64) -> Vec<Vec<f64>> {
    (0..4).map(|i| (0..4).map(|j| if i == j { scale } else { 0.0 }).collect()).collect()
}

fn p(scale: f64) -> Value {
    json!([0.0, -1.0, 2.0, 3.0].map(|a| [0.0, -1.0, 2.0, 3.0].map(|b| scale * a * b)))
}

#[test]
fn every_form_of_the_same_problem_passes() {
    let (desk, caps_first) = (desk(), [identity(2.0), identity(-1.0)].concat());
    for arrays in [
        json!({ "P": p(1.0), "q": [[-1], [-1], [-1], [-1]], "A": [[-1, -1, 1, 1]], "b": 0, "alpha": [ALPHA], "w": 2.0 / 3.0, "intercept": [-1] }),
        json!({ "P": p(2.0), "q": [-2, -2, -2, -2], "G": caps_first, "h": [1, 1, 1, 1, 0, 0, 0, 0] }),
        json!({ "A": [1, 1, -1, -1], "intercept": -1 }),
        json!({ "A": [1, 1, -1, -1], "w": [-2.0 / 3.0], "intercept": 1, "X": "not checked" }),
        json!({ "alpha": ALPHA, "b": -1 }),
    ] {
        assert_eq!(verdict(&desk, arrays.clone())["correct"], true, "{arrays}");
    }
}

#[test]
fn the_first_difference_is_found_and_a_cause_only_where_it_gives_the_numbers() {
    let desk = desk();
    let k = json!([0, 1, 2, 3].map(|a| [0, 1, 2, 3].map(|b| a * b)));
    for (arrays, stage, causes) in [
        (json!({ "K": [[1, 2], [3, 4]] }), 1, json!([])),
        (json!({ "K": k, "P": k, "q": [1, 1, 1, 1] }), 2, json!(["labels-missing"])),
        (json!({ "P": p(0.5) }), 2, json!(["factor-of-a-half"])),
        (json!({ "P": p(0.7) }), 2, json!([])),
        (json!({ "A": [0, 0, 1, 1] }), 2, json!(["zero-one-labels"])),
        (json!({ "A": [] }), 2, json!(["no-equality"])),
        (json!({ "G": identity(-1.0), "h": [0, 0, 0, 0] }), 3, json!(["no-upper-bound"])),
        (json!({ "G": ([identity(-1.0), identity(1.0)].concat()), "h": [0, 0, 0, 0, 1, 1, 1, 1] }), 3, json!([])),
        // The hard margin between 1 and 2 has w = 2.
        (json!({ "alpha": [0, 2, 2, 0] }), 4, json!(["no-upper-bound"])),
        (
            json!({ "alpha": [0, 0, 0, 0], "A": [-1, -1, 1, 1], "G": ([identity(-1.0), identity(1.0)].concat()) }),
            4,
            json!(["sign-of-q"]),
        ),
        (json!({ "alpha": [0.1, 0.2, 0.2, 0.1] }), 4, json!([])),
        (json!({ "alpha": ALPHA, "w": 0.5 }), 5, json!(["fixed-cut"])),
        // Point 2 would give −1 − 2/3, and it is the first above a cut of 0.1.
        (json!({ "alpha": ALPHA, "intercept": -5.0 / 3.0 }), 6, json!(["b-from-first", "fixed-cut"])),
        (json!({ "A": [-1, -1, 1, 1], "intercept": 1 }), 6, json!([])),
    ] {
        let fault = verdict(&desk, arrays.clone())["fault"].take();
        assert_eq!((&fault["stage"], &fault["causes"]), (&json!(stage), &causes), "{arrays}: {fault}");
    }
    assert_eq!(
        verdict(&desk, json!({ "P": p(0.5) }))["fault"]["entry"],
        json!({ "at": [2, 2], "yours": 0.5, "right": 1.0 })
    );
}

fn npz(name: &str, npy: &[u8]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive.start_file(format!("{name}.npy"), zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(npy).unwrap();
    archive.finish().unwrap().into_inner()
}

/// G, column by column and in single precision.
fn g_as_npy() -> Vec<u8> {
    let (rows, mut bytes) = ([identity(-1.0), identity(1.0)].concat(), Vec::new());
    let options = npyz::WriteOptions::<f32>::new().default_dtype().shape(&[8, 4]).order(npyz::Order::Fortran);
    let mut writer = options.writer(&mut bytes).begin_nd().unwrap();
    writer.extend((0..32).map(|k| rows[k % 8][k / 8] as f32)).unwrap();
    writer.finish().unwrap();
    bytes
}

#[test]
fn a_file_is_read_or_refused_with_the_remedy() {
    let desk = desk();
    desk.write("mine.npz", npz("G", &g_as_npy()));
    assert_eq!(desk.json(&format!("{CHECK} --arrays mine.npz"))["check"]["passed"], json!(["G"]));
    desk.refuses(&format!("{CHECK} --arrays mine.npz --format text -o mine.npz"), &["an input"]);
    for (bytes, cause) in [
        (npz("arr_0", &g_as_npy()), "arr_0"),
        (npz("G", &g_as_npy()[..150]), "np.asarray"),
        (br#"{"K": [[1, 2], [3]]}"#.to_vec(), "equal length"),
        (b"1,2,3".to_vec(), "np.savez"),
    ] {
        desk.write("mine.npz", bytes);
        desk.refuses(&format!("{CHECK} --arrays mine.npz"), &["mine.npz", cause]);
    }
}

fn any_array() -> impl Strategy<Value = Value> {
    let number = prop::sample::select(vec![0.0, 1.0, -1.0, 0.5, 1e300, -1e-300]);
    (
        prop::sample::select(vec![(0, 0), (1, 1), (1, 4), (4, 1), (4, 4), (8, 4), (2, 4), (1, 8), (3, 0)]),
        prop::collection::vec(number, 32),
    )
        .prop_map(|((rows, columns), numbers)| (0..rows).map(|i| numbers[i * columns..][..columns].to_vec()).collect())
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_arrays_get_a_verdict(
        arrays in prop::collection::btree_map("[KPqAbGhw]|alpha|intercept", any_array(), 1..3),
        options in prop::sample::select(vec!["--kernel linear", "--hard-margin", "--type nu-svc", "--type svr", "--type one-class"]),
    ) {
        let desk = desk();
        desk.write("mine.json", json!(arrays).to_string());
        let run = desk.run(&format!("check points.csv {options} --arrays mine.json"));
        prop_assert!(run.status < 2 && run.out.contains(['✓', '✗']) == (arrays.keys().any(|name| name != "w") || options.contains("linear")), "{}", run.err);
    }

    #[test]
    fn a_damaged_array_never_panics(at in 6..128_usize, byte in prop::sample::select(b"09(),'<f{}- \xff".to_vec())) {
        let (desk, mut npy) = (desk(), g_as_npy());
        npy[at] = byte;
        desk.write("mine.npz", npz("G", &npy));
        let run = desk.run(&format!("{CHECK} --arrays mine.npz"));
        prop_assert!(run.status <= 2, "{}", run.err);
    }
}
