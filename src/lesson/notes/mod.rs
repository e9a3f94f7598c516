//! A walkthrough author's own words. They become blocks like ours, so no format ever copies them out unescaped.

mod markdown;
mod tex;

use super::document::Block;
use super::sheet::Question;
use crate::error::{Result, bail};
use serde::Deserialize;

/// One note for each place that takes one: as typed, or as blocks.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Notes<T: Default = Vec<Block>> {
    pub intro: T,
    pub kernel: T,
    pub objective: T,
    pub bounds: T,
    pub solve: T,
    pub support: T,
    pub intercept: T,
    pub prediction: T,
}

impl Notes<String> {
    pub fn read(&self, is_markdown: bool) -> Result<Notes> {
        let read = |name: &str, text: &str| match is_markdown {
            true => markdown::read(text).map_err(|error| error.within(format!("notes.{name}"))),
            false => Ok(paragraphs(text)),
        };
        Ok(Notes {
            intro: read("intro", &self.intro)?,
            kernel: read("kernel", &self.kernel)?,
            objective: read("objective", &self.objective)?,
            bounds: read("bounds", &self.bounds)?,
            solve: read("solve", &self.solve)?,
            support: read("support", &self.support)?,
            intercept: read("intercept", &self.intercept)?,
            prediction: read("prediction", &self.prediction)?,
        })
    }
}

/// A question of the author's, for the worksheet.
#[derive(Debug, Clone)]
pub struct OwnQuestion {
    pub question: Question,
    pub answer: Vec<Block>,
    /// The stage of the trace that it goes with.
    pub stage: Option<usize>,
}

impl OwnQuestion {
    pub fn read(text: &str, answer: &str, marks: usize, stage: Option<usize>) -> Result<Self> {
        if text.trim().is_empty() || !(1..=100).contains(&marks) || stage.is_some_and(|stage| !(1..=6).contains(&stage))
        {
            bail!("it needs a text, marks from 1 to 100, and a stage from 1 to 6 if it has one.");
        }
        let question = Question { blocks: markdown::read(text)?, marks, room: (2 * marks).min(10) };
        Ok(Self { question, answer: markdown::read(answer)?, stage })
    }
}

/// Plain text, split at its empty lines.
fn paragraphs(note: &str) -> Vec<Block> {
    let texts = note.split("\n\n").map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
    texts.filter(|text| !text.is_empty()).map(|text| Block::Text(text.into())).collect()
}
