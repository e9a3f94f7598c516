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
// The browser has no terminal and no files, and leaves their code unused.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod app;
mod data;
mod error;
mod lesson;
mod math;
mod qp;
mod stages;
mod study;

#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub use app::cli;
#[doc(hidden)]
pub use app::live::page;
pub use data::Dataset;
pub use data::scale::Scale;
pub use error::{Error, Result};
pub use math::Kernel;
pub use qp::certificate::{Certificate, Standard};
pub use qp::exact::Exact;
pub use qp::{Optimum, Price, Solver, State};
pub use stages::Answer;
pub use stages::intercept::Intercept;
pub use study::diagnosis::Diagnosis;
pub use study::machine::Machine;
pub use study::model::Model;
pub use study::params::{ClassWeight, Gamma, InterceptRule, KernelKind, Margin, Params, SvmType};
pub use study::trace::Trace;

/// Runs the six stages for each pair of classes, and predicts the test rows.
///
/// Only unusable parameters are an error. A problem with no answer gives a trace with a diagnosis.
pub fn trace<'a>(data: &'a Dataset, params: &Params) -> Result<Trace<'a>> {
    Trace::run(data, params, &study::fit::Watch::default())
}

/// Property tests draw the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
