//! Homework that is set, answered and marked. The answers come from solving each problem here, by trying every case.

mod common;

use common::Desk;
use nalgebra::{DMatrix, DVector};
use std::collections::{BTreeMap, BTreeSet};

const CLASS: usize = 12;

struct Problem {
    x: Vec<[f64; 2]>,
    y: Vec<f64>,
    c: f64,
    is_linear: bool,
    exercise: toml::Value,
}

impl Problem {
    fn read(desk: &Desk, number: usize) -> Self {
        let file: toml::Table = desk.read(&format!("hw/problems/student-{number:03}.toml")).parse().unwrap();
        let lines = file["data"]["text"].as_str().unwrap().lines().skip(1);
        let rows: Vec<Vec<f64>> =
            lines.map(|line| line.split(',').map(|cell| cell.parse::<i8>().unwrap().into()).collect()).collect();
        Self {
            x: rows.iter().map(|row| [row[0], row[1]]).collect(),
            y: rows.iter().map(|row| row[2]).collect(),
            c: if file["settings"].get("hard-margin").is_some() { f64::INFINITY } else { 1.0 },
            is_linear: file["settings"]["kernel"].as_str() == Some("linear"),
            exercise: file["exercise"].clone(),
        }
    }

    fn k(&self, a: [f64; 2], b: [f64; 2]) -> f64 {
        let dot = a[0] * b[0] + a[1] * b[1];
        if self.is_linear { dot } else { (dot + 1.0).powi(2) }
    }

    fn output(&self, alpha: &[f64], x: [f64; 2]) -> f64 {
        (0..alpha.len()).map(|j| alpha[j] * self.y[j] * self.k(self.x[j], x)).sum()
    }

    /// α and b from each choice of states that meets the KKT conditions with room to spare.
    fn optima(&self) -> Vec<(Vec<f64>, f64)> {
        let (n, states) = (self.y.len(), if self.c.is_finite() { 3_usize } else { 2 });
        let solve = |case: usize| {
            let state = |i: usize| case / states.pow(i as u32) % states;
            let system = DMatrix::from_fn(n + 1, n + 1, |i, j| match (i == n, j == n) {
                (true, is_b) => {
                    if is_b {
                        0.0
                    } else {
                        self.y[j]
                    }
                }
                _ if state(i) != 1 => f64::from(i == j),
                (_, true) => 1.0,
                _ => self.y[j] * self.k(self.x[j], self.x[i]),
            });
            let sides = DVector::from_fn(n + 1, |i, _| if i == n { 0.0 } else { [0.0, self.y[i], self.c][state(i)] });
            let solved = system.try_inverse().filter(|inverse| inverse.amax() < 1e6)? * sides;
            let (alpha, b) = (
                solved.as_slice()[..n].iter().map(|alpha| (alpha * 2520.0).round() / 2520.0 + 0.0).collect::<Vec<_>>(),
                solved[n],
            );
            let margin = |i: usize| self.y[i] * (self.output(solved.as_slice().split_at(n).0, self.x[i]) + b);
            let holds = |i: usize| {
                [margin(i) > 1.001, solved[i] > 1e-6 && solved[i] < self.c - 1e-6, margin(i) < 0.999][state(i)]
            };
            (0..n).all(holds).then_some((alpha, b))
        };
        (0..states.pow(n as u32)).filter_map(solve).collect()
    }

    /// Each part's entry, worked out from α.
    fn answers(&self, alpha: &[f64]) -> BTreeMap<&'static str, String> {
        let support: Vec<usize> = (0..alpha.len()).filter(|&i| alpha[i] > 0.0).collect();
        let (optimal, w) = (&self.optima()[0].0, [[1.0, 0.0], [0.0, 1.0]].map(|unit| self.output(alpha, unit)));
        let free = *support.iter().find(|&&i| optimal[i] < self.c && alpha[i] < self.c).unwrap();
        let b = self.y[free] - self.output(alpha, self.x[free]);
        let capped = optimal.iter().position(|&alpha| alpha == self.c).unwrap_or(0);
        let pairs = support.iter().flat_map(|&i| support.iter().filter(move |&&j| j >= i).map(move |&j| (i, j)));
        let new_point =
            self.exercise.get("new-point").map_or([0.0; 2], |point| [0, 1].map(|k| point[k].as_float().unwrap()));
        BTreeMap::from([
            ("support", list(support.iter().map(|&i| i as f64 + 1.0))),
            ("alpha", list(alpha.iter().copied())),
            ("w", format!("({})", list(w))),
            ("b", list([b])),
            ("margin", format!("2/sqrt({})", list([w[0] * w[0] + w[1] * w[1]]))),
            ("slack", list([(1.0 - self.y[capped] * (self.output(alpha, self.x[capped]) + b)).max(0.0)])),
            ("K", list(pairs.map(|(i, j)| self.k(self.x[i], self.x[j])))),
            ("f", list([self.output(alpha, new_point) + b])),
        ])
    }

    /// Platt's formulas. The first η is `slip` times the right one.
    fn steps(&self, slip: f64) -> BTreeMap<&'static str, String> {
        let (mut alpha, mut b, mut answers) = (vec![0.0; 4], 0.0, BTreeMap::new());
        for (step, names) in
            [["errors1", "eta1", "alpha1", "b1"], ["errors2", "eta2", "alpha2", "b2"]].into_iter().enumerate()
        {
            let [i, j] = [0, 1].map(|k| self.exercise["pairs"][step][k].as_integer().unwrap() as usize - 1);
            let (k, y) = (|a: usize, b: usize| self.k(self.x[a], self.x[b]), &self.y);
            let errors = [i, j].map(|own| self.output(&alpha, self.x[own]) + b - y[own]);
            let eta = (k(i, i) + k(j, j) - 2.0 * k(i, j)) * if step == 0 { slip } else { 1.0 };
            let (low, high): (f64, f64) = if y[i] == y[j] {
                (alpha[i] + alpha[j] - 1.0, alpha[i] + alpha[j])
            } else {
                (alpha[j] - alpha[i], 1.0 + alpha[j] - alpha[i])
            };
            let new = (alpha[j] + y[j] * (errors[0] - errors[1]) / eta).clamp(low.max(0.0), high.min(1.0));
            (alpha[i], alpha[j]) = (alpha[i] + y[i] * y[j] * (alpha[j] - new), new);
            let from = |own: usize| y[own] - self.output(&alpha, self.x[own]);
            b = [i, j]
                .into_iter()
                .find(|&own| (1e-9..1.0 - 1e-9).contains(&alpha[own]))
                .map_or(from(i).midpoint(from(j)), from);
            answers.extend(names.into_iter().zip([list(errors), list([eta]), list(alpha.iter().copied()), list([b])]));
        }
        answers
    }
}

fn denominator(value: f64) -> f64 {
    (1..100_000).map(f64::from).find(|bottom| (value * bottom - (value * bottom).round()).abs() < 1e-7).unwrap()
}

fn list(values: impl IntoIterator<Item = f64>) -> String {
    let fraction = |value: f64| format!("{}/{}", (value * denominator(value)).round() + 0.0, denominator(value));
    values.into_iter().map(|value| fraction(value).trim_end_matches("/1").to_string()).collect::<Vec<_>>().join(", ")
}

fn table(text: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).into_deserialize().map(Result::unwrap).collect()
}

/// Sets homework, answers it, and returns the marks and what the instructor is told.
fn graded(
    kind: &str,
    answer: impl Fn(usize, &Problem) -> BTreeMap<&'static str, String>,
) -> (Vec<BTreeMap<String, String>>, String) {
    let desk = Desk::new();
    desk.succeeds(&format!("exercise --kind {kind} --count {CLASS} --seed 5 -o hw --format markdown"));
    let head: Vec<String> = desk.read("hw/answers.csv").lines().next().unwrap().split(',').map(String::from).collect();
    let mut text = head.join(",") + "\n";
    for number in 1..=CLASS {
        let answers = answer(number, &Problem::read(&desk, number));
        text += &format!(
            "student-{number:03}{}\n",
            head[1..].iter().map(|part| format!(",\"{}\"", answers[part.as_str()])).collect::<String>()
        );
    }
    desk.write("answers.csv", text);
    let run = desk.succeeds("grade hw answers.csv");
    (table(&run.out), run.err)
}

#[test]
fn each_problem_is_fit_to_set_and_its_own() {
    for (kind, states) in [("hard-margin", (3, 3)), ("soft-margin", (3, 2)), ("kernel", (3, 3)), ("smo", (1, 2))] {
        let (desk, mut seen) = (Desk::new(), BTreeSet::new());
        desk.succeeds(&format!("exercise --kind {kind} --count 40 -o hw"));
        for number in 1..=40 {
            let problem = Problem::read(&desk, number);
            let [(alpha, b)] = &problem.optima()[..] else { panic!("{kind} {number} has not one optimum") };
            let count = |test: &dyn Fn(f64) -> bool| alpha.iter().filter(|&&alpha| test(alpha)).count();
            assert_eq!(
                (count(&|alpha| alpha == 0.0), count(&|alpha| alpha > 0.0 && alpha < problem.c)),
                states,
                "{kind} {number}"
            );
            assert!(alpha.iter().chain([b]).all(|&value| denominator(value) <= 10.0), "{kind} {number}");
            assert!(problem.x.concat().iter().all(|x| x.abs() <= 4.0) && seen.insert(format!("{:?}", problem.x)));
        }
        assert_eq!(desk.json("hw/problems/student-040.toml")["diagnoses"], serde_json::json!([]));
        assert_eq!(desk.read("hw/sheets.html").matches("<article").count(), 40);
    }
}

#[test]
fn right_answers_get_every_mark_and_each_slip_costs_only_its_own() {
    for (kind, of_alpha, last) in [("hard-margin", 3, "margin"), ("soft-margin", 3, "slack"), ("kernel", 4, "f")] {
        let (marks, summary) = graded(kind, |number, problem| {
            let (alpha, b) = &problem.optima()[0];
            let mut answers = problem.answers(
                &alpha.iter().map(|alpha| alpha * if number % 4 == 1 { 0.5 } else { 1.0 }).collect::<Vec<_>>(),
            );
            match number % 4 {
                2 => drop(answers.insert("b", list([-b]))),
                3 => drop(answers.insert(last, "77".into())),
                _ => {}
            }
            answers
        });
        for (line, number) in marks.iter().zip(1..) {
            let of_last = if kind == "kernel" { 2 } else { 1 };
            let (lost, slip) =
                [(0, "All right"), (of_alpha, "α is wrong"), (2, "b is wrong"), (of_last, "77")][number % 4];
            assert!(
                line["mark"] == (10 - lost).to_string() && line["out_of"] == "10" && line["feedback"].contains(slip),
                "{kind}: {line:?}"
            );
        }
        assert!(summary.contains("alpha: off by a factor") && summary.contains("12 of 12"), "{summary}");
    }
    let (marks, _) = graded("smo", |number, problem| problem.steps(if number % 2 == 0 { 1.0 } else { 2.0 }));
    for (line, number) in marks.iter().zip(1..) {
        assert_eq!((line["mark"].as_str(), line["eta1"].as_str()), [("10", "1"), ("9", "0")][number % 2], "{line:?}");
    }
}

#[test]
fn the_sheets_own_notation_is_read() {
    let (marks, _) = graded("soft-margin", |_, problem| {
        let alpha = &problem.optima()[0].0;
        let mut answers = problem.answers(alpha);
        let named = alpha
            .iter()
            .zip(1..)
            .filter(|(alpha, _)| **alpha > 0.0)
            .map(|(&alpha, i)| format!("α{i} = {}", if alpha == problem.c { "C".into() } else { list([alpha]) }));
        answers.insert("alpha", named.collect::<Vec<_>>().join(", "));
        answers.insert("w", format!("({})^T", answers["w"]));
        answers.insert("slack", format!("ξ5 = {}", answers["slack"]));
        answers
    });
    assert!(marks.iter().all(|line| line["mark"] == "10"), "{marks:?}");
}

/// By hand: η = 9 and α = 2/9, and b = 1 − 3α is 1/3. From α = 0.22 it is 0.34.
#[test]
fn going_on_from_ones_own_rounding_costs_nothing() {
    let desk = Desk::new();
    desk.write("class.txt", "Ana\n");
    desk.succeeds("exercise --kind smo --students class.txt --seed 7 -o hw");
    let head = "student,1. Work out η. (eta1) [1 mark],alpha1,b1,errors2,eta2,alpha2,b2";
    for (b, errors) in [("0.34", "-1.98,0.02"), ("0.33", "-1.99,0.01"), ("1/3", "E2=-2, E4=0")] {
        desk.write("answers.csv", format!("{head}\nAna,9,\"0.22,0,0,0.22\",{b},\"{errors}\",1,,\n"));
        assert_eq!(table(&desk.succeeds("grade hw answers.csv").out)[0]["mark"], "7", "{b}");
    }
}

#[test]
fn a_class_list_gives_whole_names_or_says_why_not() {
    let desk = Desk::new();
    for (text, folder) in
        [("Name,Surname\nAna,Silva\nAna,Li\n", "a"), ("Student,ID\n  Points Possible,\nAna Silva,1\nAna Li,2\n", "b")]
    {
        desk.write("class.csv", text);
        desk.succeeds(&format!("exercise --kind smo --students class.csv -o {folder}"));
        let names: Vec<String> =
            table(&desk.read(&format!("{folder}/answers.csv"))).iter().map(|line| line["student"].clone()).collect();
        assert_eq!(names, ["Ana Silva", "Ana Li"]);
    }
    desk.write("class.csv", "Vorname;Nachname\nAna;Silva\n");
    desk.refuses("exercise --kind smo --students class.csv -o c", &["none is headed 'name'"]);
}

#[test]
fn zeros_earn_nothing() {
    let parts = [("support", "1"), ("alpha", "0,0,0,0,0,0"), ("w", "0,0"), ("b", "0"), ("margin", "0")];
    let (marks, _) = graded("hard-margin", |_, _| parts.map(|(part, text)| (part, text.into())).into());
    assert!(marks.iter().all(|line| line["mark"] == "0"));
}

/// Li Hang's three points: α = (1/4, 0, 1/4), w = (1/2, 1/2), b = −2, and a margin of 2√2.
fn with_three_points(students: &[&str]) -> Desk {
    let desk = Desk::new();
    std::fs::create_dir_all(desk.path("hw/problems")).unwrap();
    for (student, number) in students.iter().zip(1..) {
        let file = include_str!("stored/format-2.toml")
            .replace("Ann", student)
            .replace("number = 1", &format!("number = {number}"));
        desk.write(&format!("hw/problems/{number}.toml"), file);
    }
    desk
}

#[test]
fn a_bad_entry_is_reported_and_stops_nothing() {
    let desk = with_three_points(&["Ann", "Bo", "=Cy", "Di", "Ed", "Flo", "Gus", "Hal"]);
    let answers = r#"Week 3
Timestamp;Your name;1. Support vectors;2. α;Work out w. (w);B;5. How wide? (margin)
9:01;ANN ;x1 and x3;1/4, 1/4;w = (½, ½);−2;2√2
9:02;Bo;1,3;0,0,0;0,0;0;0

9:03;'=Cy;{1, 3};"0,25; 0; 0,25";0.5 0.5;-2,0;2,83
9:04;Di;1,3;no idea;1/2;2-Jan;
9:05;Ed;"1,3;1/4,0,1/4;1/2,1/2;-2;sqrt(8)
9:06;Flo;0,2;1/4,0,1/4;1/2,1/2;-2;√2
9:07;Bo;1,3;1/2,0,1/2;1,1;-5;2/sqrt(2)
9:08;Zed;1,3;;;;
9:09;Hal;1;3;1/4,0,1/4;1/2,1/2;-2;sqrt(8)
"#;
    desk.write("answers.csv", answers);
    let run = desk.succeeds("grade hw answers.csv -o marks.csv");
    let wanted = [
        ("Ann", "10", "All right"),
        ("Bo", "7", "lines 4, 10"),
        ("'=Cy", "10", "All right"),
        ("Di", "2", "is a date"),
        ("Ed", "0", "Line 8"),
        ("Flo", "7", "counting from 0"),
        ("Gus", "0", "No answers"),
        ("Hal", "0", "Line 12"),
        ("Zed", "", "No problem was set"),
    ];
    let marks = table(&desk.read("marks.csv"));
    assert_eq!(marks.len(), wanted.len());
    for (line, (student, mark, feedback)) in marks.iter().zip(wanted) {
        assert!(line["student"] == student && line["mark"] == mark && line["feedback"].contains(feedback), "{line:?}");
    }
    assert!(
        ["Zed:", "Di:", "Bo:", "margin: half the width"].iter().all(|entry| run.out.contains(entry)),
        "{}",
        run.out
    );
    desk.refuses("grade hw answers.csv -o answers.csv", &["an input"]);
    desk.refuses("grade nowhere answers.csv", &["svm-trace exercise"]);
    desk.write("answers.csv", "one,two\n1,2\n");
    desk.refuses("grade hw answers.csv", &["student,support,alpha,w,b,margin"]);
}

#[test]
fn names_stay_text_and_work_is_never_overwritten() {
    let desk = Desk::new();
    desk.write("class.txt", "Lee, Ann\n\n../up\n=cmd()\n<b>\\input{x}\nlee ann\nCON\n李航\n");
    desk.succeeds("exercise --kind hard-margin --students class.txt -o hw");
    let files: BTreeSet<String> = std::fs::read_dir(desk.path("hw/problems"))
        .unwrap()
        .map(|file| file.unwrap().file_name().into_string().unwrap())
        .collect();
    assert_eq!(
        files,
        ["Lee-Ann", "up", "cmd", "b-input-x", "lee-ann-2", "CON-2", "李航"].map(|stem| format!("{stem}.toml")).into()
    );
    assert!(desk.read("hw/sheets.html").contains("&lt;b&gt;") && desk.read("hw/answers.csv").contains("\n'=cmd(),"));

    let (first, filled) = (desk.read("hw/problems/up.toml"), desk.read("hw/answers.csv").replace("CON,", "CON,1"));
    desk.write("hw/answers.csv", &filled);
    desk.write("class.txt", desk.read("class.txt") + "Late\n");
    desk.succeeds("exercise --kind hard-margin --students class.txt -o hw --format latex");
    assert_eq!((desk.read("hw/problems/up.toml"), desk.read("hw/answers.csv")), (first, filled));
    assert!(desk.read("hw/sheets.tex").contains(r"\textbackslash{}input"));
    desk.refuses("exercise --kind hard-margin --students class.txt -o hw --seed 2", &["new folder"]);

    desk.write("class.txt", "Class 2B\nID;First name;Surname\n1;Ann;Lee\n2;ann;lee\n");
    desk.refuses("exercise --kind smo --students class.txt -o other", &["line 4", "'ann lee'", "line 3"]);
}

#[test]
fn a_worksheet_asks_each_thing_once_and_gives_what_a_stage_needs() {
    let desk = with_three_points(&["Ann"]);
    let sheet = |arguments: &str| desk.succeeds(&format!("{arguments} --worksheet --no-plot")).words();
    let whole = sheet("seven-points");
    assert_eq!(whole.matches(" marks]").count() + whole.matches(" mark]").count(), 7);
    assert!(["Name:", "Find every multiplier"].iter().all(|part| whole.contains(part)));
    assert!(["minimization", "raw alpha", "289"].iter().all(|part| !whole.contains(part)));
    let last = sheet("three-points --stage 6");
    assert!(last.contains("α = (1/4, 0, 1/4)") && last.contains("Find b") && !last.contains("kernel matrix"));
    assert!(sheet("three-points --stage 2").contains("K[1,2] = 21"));
    assert!(!sheet("iris").contains("Find every multiplier"));

    let own = sheet("hw/problems/1.toml");
    assert!(own.contains("Why is point 2 no support vector? [3 marks]") && !own.contains("clear of"));
    assert!(desk.succeeds("hw/problems/1.toml --no-plot").words().contains("It is clear of the margin."));
    assert!(!sheet("hw/problems/1.toml --stage 1").contains("Why is"));
    for name in desk.succeeds("list").out.lines().map(|line| line.split(' ').next().unwrap()) {
        for stage in ["", "--stage 1", "--stage 2", "--stage 3", "--stage 4", "--stage 5", "--stage 6"] {
            assert!(sheet(&format!("{name} {stage}")).contains(" 1. "), "{name} {stage}");
        }
    }
}
