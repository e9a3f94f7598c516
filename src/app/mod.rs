//! What users touch: settings as typed, walkthrough files, reports in each format, and the command line.
//! Only this layer knows of options' names, paths, the clock and the terminal.

mod choices;
pub mod cli;
mod commands;
mod input;
mod job;
mod json;
mod report;
mod settings;
mod walkthrough;
