//! What users touch: settings as typed, walkthrough files, reports in each format, the command line and the live page.
//! Only this layer knows of options' names, paths, the clock and the terminal.

mod choices;
#[cfg(not(target_family = "wasm"))]
pub mod cli;
mod commands;
mod homework;
mod input;
mod job;
mod json;
pub mod live;
mod predictions;
mod report;
mod settings;
mod spreadsheet;
mod walkthrough;
