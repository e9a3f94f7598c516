//! Solves a support vector machine in six stages, and proves the answer or says why it cannot.
//!
//! ```
//! use svm_trace::{Dataset, KernelKind, Margin, Params};
//!
//! let data = Dataset::new(&[[3.0, 3.0], [4.0, 3.0], [1.0, 1.0]], &["yes", "yes", "no"])?;
//! let params = Params { kernel: KernelKind::Linear, margin: Margin::Hard, ..Params::default() };
//! let trace = svm_trace::trace(&data, &params)?;
//!
//! let answer = trace.machines[0].answer().expect("these points are separable");
//! assert_eq!(answer.optimum.alpha, [0.25, 0.0, 0.25]);
//! assert_eq!(answer.intercept.value, -2.0);
//! assert_eq!(trace.predict(&[5.0, 4.0]), Some("yes"));
//! # Ok::<(), svm_trace::Error>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod check;
#[doc(hidden)]
pub mod cli;
mod data;
mod diagnosis;
mod document;
mod error;
mod explain;
mod job;
mod json;
mod kernel;
mod limits;
mod machine;
mod model;
mod params;
mod pca;
mod plot;
mod points;
mod progress;
mod render;
mod settings;
mod solver;
mod stages;
mod sweep;
mod trace;
mod view;
mod walkthrough;

pub use data::Dataset;
pub use diagnosis::Diagnosis;
pub use error::{Error, Result};
pub use kernel::Kernel;
pub use machine::Machine;
pub use params::{ClassWeight, Gamma, InterceptRule, KernelKind, Margin, Params, Scale, Solver};
pub use solver::Optimum;
pub use solver::certificate::{Certificate, Standard};
pub use solver::exact::Exact;
pub use stages::Answer;
pub use stages::intercept::Intercept;
pub use stages::support::State;
pub use trace::Trace;

/// Runs the six stages for each pair of classes, and predicts the test rows.
///
/// Only unusable parameters are an error. A problem with no answer gives a trace with a diagnosis.
pub fn trace<'a>(data: &'a Dataset, params: &Params) -> Result<Trace<'a>> {
    Trace::run(data, params, &trace::Watch::default())
}

/// Property tests draw the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
