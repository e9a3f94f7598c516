use super::*;
use base64::prelude::{BASE64_STANDARD, Engine};
use proptest::prelude::*;
use serde_json::{Value, json};

/// A page's side of the conversation.
struct Page(String);

impl Page {
    fn at(name: &str) -> Self {
        let mut page = Self(name.into());
        page.act(Value::Null);
        page
    }

    fn ask(&self, action: Value, want: Value) -> Value {
        let view = json!({ "size": [700, 500], "focus": 5, "step": null, "explains": false });
        let request = json!({ "state": self.0, "action": action, "want": want, "view": view });
        serde_json::from_str(&respond_in_json(&request.to_string())).unwrap()
    }

    fn act(&mut self, action: Value) -> Value {
        let response = self.ask(action, json!("stages"));
        self.0 = response["state"].as_str().unwrap_or(&self.0).into();
        response
    }

    fn file(&self, kind: &str) -> String {
        self.ask(Value::Null, json!({ "file": kind }))["file"]["text"].as_str().unwrap().into()
    }

    fn machine(&self) -> Value {
        serde_json::from_str::<Value>(&self.file("json")).unwrap()["machines"][0].take()
    }

    fn load(&mut self, name: &str, text: &str) -> Value {
        self.act(json!({ "load": [name, BASE64_STANDARD.encode(text)] }))
    }
}

#[test]
fn edits_give_the_answers_worked_by_hand() {
    let mut page = Page::at("three-points");
    // (3, 3) against (2, 2): w = (1, 1), so α = 1.
    page.act(json!({ "edit": { "move": { "row": 2, "to": [2.04, 1.93], "snaps": true } } }));
    assert_eq!(page.machine()["exact"]["alpha"], json!(["1", "0", "1"]));
    // (4, 3) against (3, 3): w = (2, 0), so α = 2.
    page.act(json!({ "edit": { "relabel": { "row": 0 } } }));
    assert_eq!(page.machine()["exact"]["alpha"], json!(["2", "2", "0"]));
    // (4, 3) against (2, 3), and (2, 2) on the same edge.
    page.act(json!({ "edit": { "delete": { "row": 0 } } }));
    page.act(json!({ "edit": { "add": { "at": [2.0, 3.0], "class": 0, "snaps": true } } }));
    assert_eq!(page.machine()["exact"]["alpha"], json!(["1/2", "0", "1/2"]));
    page.act(json!({ "slide": ["C", 7] }));
    assert_eq!(page.machine()["exact"]["alpha"], json!(["1/5", "0", "1/5"]));
    let refused = page.act(json!({ "edit": { "delete": { "row": 0 } } }));
    assert!(refused["error"].as_str().unwrap().contains("last training point"));
}

#[test]
fn a_scaled_point_lands_where_it_was_dropped() {
    // With minmax, 10 and 30 are at −1 and 1, so 0.5 is 25.
    let mut page = Page(String::new());
    page.load("a.csv", "10,a\n12,a\n30,b\n");
    page.act(json!({ "choose": ["scale", "minmax"] }));
    page.act(json!({ "edit": { "move": { "row": 1, "to": [0.5, 0.0], "snaps": true } } }));
    assert!(page.file("walkthrough").contains("10,a\n25,a\n30,b"));
}

#[test]
fn crossing_a_hard_margin_shows_the_hulls() {
    let crossed =
        Page::at("seven-points").act(json!({ "edit": { "move": { "row": 3, "to": [6, 1], "snaps": true } } }));
    assert_eq!(crossed["picture"]["certified"], false);
    assert!(crossed["picture"]["svg"].as_str().unwrap().contains("a point in both hulls"));
    assert!(crossed["stages"]["html"].as_str().unwrap().contains("not-separable"));
}

#[test]
fn with_many_features_only_the_settings_move() {
    let mut page = Page::at("iris");
    let response = page.act(json!({ "choose": ["kernel", "linear"] }));
    assert!(response["picture"]["plane"].is_null());
    assert_eq!(response["stages"]["command"], "svm-trace iris --kernel linear");
    assert!(page.act(json!({ "edit": { "delete": { "row": 0 } } }))["error"].as_str().unwrap().contains("stay put"));
}

#[test]
fn every_walkthrough_is_the_same_problem_as_its_own_export() {
    for (name, _) in crate::app::walkthrough::BUILT_IN {
        let (original, mut copy) = (Page::at(name), Page(String::new()));
        assert_eq!(copy.load("copy.toml", &original.file("walkthrough"))["error"], Value::Null, "{name}");
        assert_eq!(original.machine()["alpha"], copy.machine()["alpha"], "{name}");
        assert!(original.machine()["certified"] == true && original.file("handout").contains("At a glance"), "{name}");
    }
}

#[test]
fn no_request_can_name_a_file() {
    let real = concat!(env!("CARGO_MANIFEST_DIR"), "/walkthroughs/iris.csv");
    let mut page = Page(String::new());
    let test = toml::Table::from_iter([("test".into(), real.into())]);
    let by_state =
        [state::Problem::BuiltIn("iris".into(), test), state::Problem::BuiltIn(real.into(), toml::Table::new())];
    let by_state = by_state
        .map(|problem| Page(State { problem, ranges: None, notes: Default::default() }.encode()).act(Value::Null));
    let by_action = [
        page.act(json!({ "open": real })),
        page.load("a.toml", &format!("data.path = '{real}'")),
        page.load("a.toml", &format!("data.text = '0,a'\nsettings.test = '{real}'")),
    ];
    for response in by_state.iter().chain(&by_action) {
        assert!(
            response["error"].as_str().unwrap().contains("iris.csv") && response["picture"].is_null(),
            "{response}"
        );
    }
}

#[test]
fn too_much_is_refused() {
    let mut page = Page(String::new());
    assert!(page.load("a.csv", &"1,a\n2,b\n".repeat(1_001))["error"].as_str().unwrap().contains("up to 2000 rows"));
    assert!(page.load("a.csv", &" ".repeat(LARGEST_REQUEST))["error"].as_str().unwrap().contains("2 MB"));
}

fn any_action() -> impl Strategy<Value = Value> {
    let place = || prop_oneof![-3.0..12.0f64, Just(1e300), Just(-1e300)];
    let choices = [
        ("type", "c-svc"),
        ("type", "nu-svc"),
        ("type", "svr"),
        ("type", "nu-svr"),
        ("type", "one-class"),
        ("kernel", "linear"),
        ("kernel", "poly"),
        ("kernel", "rbf"),
        ("kernel", "sigmoid"),
        ("kernel", "precomputed"),
        ("scale", "standard"),
        ("scale", "unit"),
        ("solver", "smo"),
    ];
    prop_oneof![
        (0..9usize, place(), place(), any::<bool>())
            .prop_map(|(row, x, y, snaps)| json!({ "edit": { "move": { "row": row, "to": [x, y], "snaps": snaps } } })),
        (place(), place(), 0..3usize)
            .prop_map(|(x, y, class)| json!({ "edit": { "add": { "at": [x, y], "class": class, "snaps": true } } })),
        (0..9usize, any::<(i8, i8)>()).prop_map(|(row, by)| json!({ "edit": { "nudge": { "row": row, "by": by } } })),
        (prop::sample::select(&["relabel", "delete"]), 0..9usize)
            .prop_map(|(verb, row)| json!({ "edit": { verb: { "row": row } } })),
        prop::sample::select(choices.to_vec()).prop_map(|choice| json!({ "choose": choice })),
        (prop::sample::select(&["C", "gamma", "degree", "epsilon", "nu"]), 0..19usize)
            .prop_map(|slide| json!({ "slide": slide })),
    ]
}

proptest! {
    #![proptest_config(crate::seeded(120))]

    #[test]
    fn whatever_is_done_leaves_a_state_that_opens(
        name in prop::sample::select(&["three-points", "xor", "one-dimension", "regression", "own-kernel", "trade-off"]),
        actions in prop::collection::vec(any_action(), 1..10),
    ) {
        let mut page = Page::at(name);
        for action in actions {
            let response = page.act(action);
            prop_assert!(response["error"].is_string() != response["stages"].is_object());
        }
        prop_assert_eq!(&page.act(Value::Null)["error"], &Value::Null);
    }

    #[test]
    fn a_damaged_link_is_an_error(cut in 1..60usize, junk in "[A-Za-z0-9_-]{0,3}") {
        let link = Page::at("moons").0;
        let response = Page(format!("{}{junk}", &link[..cut])).act(Value::Null);
        prop_assert!(response["error"].as_str().unwrap().contains("link"));
    }
}

#[test]
fn a_file_is_read_for_the_chosen_machine_and_what_was_skipped_is_said() {
    let mut page = Page::at("regression");
    let loaded = page.load("r.csv", "x,t\n1,1.5\n2,2.7\n3,\n4,4.9\n5,5.2\n");
    assert_eq!(loaded["controls"]["choices"]["type"], "svr");
    for response in [loaded, page.act(json!({ "slide": ["C", 7] }))] {
        let html = response["stages"]["html"].as_str().unwrap();
        assert!(html.contains("is skipped: 3") && html.contains("numbered afresh"), "{html}");
    }
}

#[test]
fn with_three_classes_the_pair_is_named_and_regression_is_refused_in_the_pages_terms() {
    let mut page = Page::at("three-classes");
    assert!(page.act(Value::Null)["stages"]["html"].as_str().unwrap().contains("setosa against versicolor"));
    let refused = page.act(json!({ "choose": ["type", "svr"] }));
    assert!(refused["error"].as_str().unwrap().starts_with("that machine cannot learn from these points"));
}

#[test]
fn the_exported_picture_is_the_step_on_the_screen() {
    let view = json!({ "size": [700, 500], "focus": null, "step": 1, "explains": false });
    let request = json!({ "state": "three-points", "want": { "file": "picture" }, "view": view });
    assert!(respond_in_json(&request.to_string()).contains("iteration 1 of"));
}
