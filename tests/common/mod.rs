//! Runs the real program in a folder of its own.
#![allow(dead_code, reason = "each test file uses a different part")]

pub mod algebra;

use proptest::test_runner::{Config, RngSeed};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::Value;
use std::path::PathBuf;
use std::process::{Command, Output};

pub struct Desk(tempfile::TempDir);

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Run {
    /// The output as one line, so that a test does not depend on where lines wrap.
    pub fn words(&self) -> String {
        self.out.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With `points.csv` made from rows that spaces separate.
    pub fn with_points(points: &str) -> Self {
        let desk = Self::new();
        desk.write("points.csv", points.replace(' ', "\n"));
        desk
    }

    /// With the data files that the course's pages name.
    pub fn with_course_files() -> Self {
        let desk = Self::new();
        desk.write("seedlings.csv", include_str!("../../walkthroughs/seedlings.csv"));
        desk.write("seedlings-new.csv", include_str!("../../walkthroughs/seedlings-new.csv"));
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// `arguments` are split as a shell would split them.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_svm-trace"));
        command.args(shlex::split(arguments.trim_start_matches("svm-trace ")).unwrap()).current_dir(self.0.path());
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR").env_remove("SVM_TRACE_LANG");
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.command(arguments).output().unwrap().into()
    }

    /// Asserts a certified answer.
    #[track_caller]
    pub fn succeeds(&self, arguments: &str) -> Run {
        let run = self.run(arguments);
        assert_eq!(run.status, 0, "{arguments}: {}{}", run.out, run.err);
        run
    }

    pub fn json(&self, arguments: &str) -> Value {
        let run = self.run(&format!("{arguments} --format json --no-plot"));
        serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{arguments}: {}", run.err))
    }

    /// Asserts a refusal whose message has all these parts.
    pub fn refuses(&self, arguments: &str, parts: &[&str]) {
        let run = self.run(arguments);
        assert_eq!(run.status, 2, "{arguments}: wanted {parts:?}: {}", run.err);
        assert!(parts.iter().all(|part| run.err.contains(part)), "{arguments}: wanted {parts:?} in {}", run.err);
    }
}

pub fn numbers(value: &Value) -> Vec<f64> {
    value.as_array().unwrap().iter().map(|number| number.as_f64().unwrap()).collect()
}

pub fn codes(trace: &Value) -> Vec<&str> {
    trace["diagnoses"].as_array().unwrap().iter().map(|diagnosis| diagnosis["code"].as_str().unwrap()).collect()
}

#[track_caller]
pub fn assert_close(got: &[f64], want: &[f64], tolerance: f64, what: &str) {
    let size = want.iter().fold(0.0_f64, |size, value| size.max(value.abs()));
    let allowed = tolerance * if size > 0.0 { size } else { 1.0 };
    assert!(
        got.len() == want.len() && got.iter().zip(want).all(|(a, b)| (a - b).abs() <= allowed),
        "{what}: {got:?} is not {want:?}"
    );
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.0.next_u64() % count as u64) as usize
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// Bell-shaped, with mean 0 and deviation 1.
    pub fn bell(&mut self) -> f64 {
        (0..3).map(|_| self.below(1 << 40) as f64 / (1u64 << 39) as f64 - 1.0).sum()
    }

    /// Two overlapping clouds, with the classes 0 and 1.
    pub fn clouds(&mut self, rows: usize, features: usize) -> (Vec<Vec<f64>>, Vec<usize>) {
        let labels: Vec<usize> = (0..rows).map(|row| row % 2).collect();
        let apart = 2.5 / (features as f64).sqrt();
        (
            labels.iter().map(|&class| (0..features).map(|_| self.bell() + apart * class as f64).collect()).collect(),
            labels,
        )
    }
}

pub fn csv(rows: &[Vec<f64>], labels: &[usize]) -> String {
    rows.iter()
        .zip(labels)
        .map(|(row, label)| format!("{}{label}\n", row.iter().map(|value| format!("{value},")).collect::<String>()))
        .collect()
}
