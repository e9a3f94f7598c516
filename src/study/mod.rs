//! Everything that is done with the stages: fitting, predicting, scoring, diagnosing, checking and comparing.
//! It gives values, and no words.

pub mod arrays;
pub mod by_hand;
pub mod check;
pub mod decisions;
pub mod diagnosis;
pub mod exercise;
pub mod fit;
pub mod lift;
pub mod machine;
pub mod metrics;
pub mod model;
pub mod params;
pub mod path;
pub mod prepared;
pub mod probability;
pub mod question;
pub mod remedy;
mod saved;
pub mod scores;
mod script;
pub mod sweep;
pub mod trace;
mod validation;
pub mod view;
