//! Points, kernels and kinds of number. Nothing here knows what an SVM is.

mod conflicts;
pub mod features;
pub mod hull;
mod kernel;
mod microkernel;
pub mod number;
pub mod pca;
pub mod points;
mod real;
pub mod rows;
pub mod tiles;

pub use conflicts::conflicts;
pub use kernel::{Kernel, KernelMatrix};
pub use real::Real;
