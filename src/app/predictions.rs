//! What `predict` writes: a line of CSV, or an entry of JSON, for every row of a file.

use super::{json, spreadsheet};
use crate::data::{Fault, NewRows};
use crate::lesson::explain::data;
use crate::lesson::words::{Words, say};
use crate::stages::Goal;
use crate::study::model::{Guess, Model};
use rayon::prelude::*;
use serde_json::{Value, json};

/// Rows that one thread writes at a time.
const BATCH: usize = 2_000;

pub struct Predicted<'a> {
    model: &'a Model,
    rows: NewRows,
    /// For every row of the file.
    guesses: Vec<Option<Guess>>,
}

impl<'a> Predicted<'a> {
    pub fn new(model: &'a Model, mut rows: NewRows) -> Self {
        let mut guesses = vec![None; rows.count()];
        for (guess, &row) in model.guess_new(&rows).into_iter().zip(&rows.usable) {
            rows.faults.extend(guess.is_none().then_some((row, Fault::Overflow)));
            guesses[row] = guess;
        }
        Self { model, rows, guesses }
    }

    /// What was decided while reading, and how many rows could not be used.
    pub fn notes(&self, words: &Words) -> Vec<String> {
        let (faults, all) = (&self.rows.faults, self.guesses.len());
        let unusable = faults.first_key_value().map(|(row, fault)| {
            say!("predict-unusable", count = faults.len(), all, row = row + 1, reason = data::fault(fault))
        });
        let has_gaps = faults.values().any(|fault| matches!(fault, Fault::Gap(_)));
        let advice = (has_gaps && !self.model.schema.is_kernel).then(data::how_to_fill);
        self.rows.notes.iter().map(data::note).chain(unusable).chain(advice).map(|note| words.plain(&note)).collect()
    }

    fn reason(&self, row: usize, words: &Words) -> Option<String> {
        self.rows.faults.get(&row).map(|fault| words.plain(&data::fault(fault)))
    }

    pub fn json(&self, words: &Words) -> Value {
        let mut value = json::guesses(self.model, &self.guesses);
        value["id"] = json!(self.rows.ids.as_ref().map(|(_, ids)| ids));
        value["unusable"] = (0..self.guesses.len()).map(|row| self.reason(row, words)).collect();
        value["classes"] = json!(self.model.outcomes());
        value["notes"] = self.notes(words).into();
        value["schema"] = json::SCHEMA.into();
        value
    }

    pub fn csv(&self, words: &Words) -> Vec<u8> {
        let (model, outcomes) = (self.model, self.model.outcomes());
        let shows_f = model.goal() != Goal::Regress && outcomes.len() == 2;
        let id = self.rows.ids.as_ref().map_or("row", |(name, _)| if name.is_empty() { "id" } else { name });
        let mut head = vec![id.to_string(), "predicted".into()];
        head.extend(shows_f.then(|| "decision".into()));
        head.extend(outcomes.iter().filter(|_| !model.sigmoids.is_empty()).map(|class| format!("P({class})")));
        head.push("note".into());

        let line = |row: usize| {
            let mut cells =
                vec![self.rows.ids.as_ref().map_or_else(|| (row + 1).to_string(), |(_, ids)| ids[row].clone())];
            if let Some(guess) = &self.guesses[row] {
                cells.extend(outcomes.get(guess.class).map(|name| name.to_string()));
                cells.extend(guess.f.iter().chain(&guess.probabilities).map(|number| format!("{number:?}")));
            }
            cells.resize(head.len() - 1, String::new());
            cells.push(self.reason(row, words).unwrap_or_default());
            cells
        };
        let rows = (0..self.guesses.len()).into_par_iter().chunks(BATCH);
        let batches: Vec<Vec<u8>> = rows.map(|rows| spreadsheet::csv(rows.into_iter().map(line))).collect();
        [spreadsheet::csv([head]), batches.concat()].concat()
    }
}
