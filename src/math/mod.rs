//! Points, kernels and kinds of number. Nothing here knows what an SVM is.

mod conflicts;
pub mod features;
pub mod hull;
mod kernel;
mod microkernel;
pub mod number;
pub mod panels;
pub mod pca;
mod point;
pub mod points;
mod real;
pub mod rows;
pub mod store;
pub mod tiles;

pub use conflicts::{conflicts, first_equal};
pub use kernel::{Kernel, KernelMatrix};
pub use point::Point;
pub use real::Real;
