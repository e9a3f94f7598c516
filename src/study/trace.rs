//! A whole run: fit the machines, predict, and look for trouble.

use super::diagnosis::{self, Diagnosis};
use super::fit::{self, Care, Event, Watch};
use super::machine::Machine;
use super::model::{Guess, Model};
use super::params::Params;
use super::prepared::Prepared;
use super::probability::Calibration;
use super::scores::Predictions;
use super::view::{Sight, View};
use crate::data::Dataset;
use crate::error::Result;
use crate::math::Kernel;

/// Everything that one run found.
#[derive(Debug)]
pub struct Trace<'a> {
    /// The kernel, with its defaults filled in.
    pub kernel: Kernel,
    /// One for each pair of classes, or just one where there are no classes to tell apart.
    pub machines: Vec<Machine>,
    /// Why there is no answer, or what to know about the one there is.
    pub diagnoses: Vec<Diagnosis>,
    rows: Prepared<'a>,
    scored: Option<Scored>,
    /// Which machine is shown in full.
    traced: usize,
    picture: (View, Option<Sight>),
}

/// A model, and what it says about the rows that judge it.
#[derive(Debug)]
pub struct Scored {
    pub model: Model,
    /// For the test rows, or for the training rows where there are none.
    pub predictions: Predictions,
    pub is_test: bool,
    /// For each usable test row without a label.
    pub unlabelled: Vec<Option<Guess>>,
    pub calibration: Option<Calibration>,
}

/// The parts of a run that the later steps read.
#[derive(Clone, Copy)]
pub struct Fit<'a> {
    pub rows: &'a Prepared<'a>,
    pub machines: &'a [Machine],
    /// The one that is shown in full.
    pub machine: &'a Machine,
    /// `None` unless every machine is certified.
    pub scored: Option<&'a Scored>,
}

impl Scored {
    pub fn of(rows: &Prepared, machines: &[Machine]) -> Option<Self> {
        let (model, is_test) = (Model::new(rows, machines)?, !rows.split.test.is_empty());
        let predictions = match is_test {
            true => Predictions::new(rows, &model, &rows.split.test),
            false => Predictions::of_training(rows, machines, &model),
        };
        Some(Self { model, predictions, is_test, unlabelled: Vec::new(), calibration: None })
    }

    /// With what only a whole run needs.
    fn completed(mut self, rows: &Prepared, calibration: Option<Calibration>) -> Self {
        self.model.sigmoids = calibration.iter().flat_map(|calibration| &calibration.sigmoids).copied().collect();
        let unlabelled = rows.data.unlabelled.as_ref().map_or(Vec::new(), |new| self.model.guess_new(new));
        Self { predictions: self.predictions.with_probabilities(rows, &self.model), unlabelled, calibration, ..self }
    }
}

impl<'a> Fit<'a> {
    /// With several machines this predicts every training row, so it is worked out only where it is shown.
    pub fn training(&self) -> Option<Predictions> {
        let scored = self.scored?;
        Some(if scored.is_test {
            Predictions::of_training(self.rows, self.machines, &scored.model)
                .with_probabilities(self.rows, &scored.model)
        } else {
            scored.predictions.clone()
        })
    }

    /// The place of the machine that is shown in full.
    pub fn traced(&self) -> usize {
        self.machines.iter().position(|machine| std::ptr::eq(machine, self.machine)).unwrap_or(0)
    }

    pub fn test(&self) -> Option<&'a Predictions> {
        self.scored.filter(|scored| scored.is_test).map(|scored| &scored.predictions)
    }
}

impl<'a> Trace<'a> {
    pub(crate) fn run(data: &'a Dataset, params: &Params, watch: &Watch) -> Result<Self> {
        Self::with_care(data, params, Care::Full, watch)
    }

    pub(crate) fn with_care(data: &'a Dataset, params: &Params, care: Care, watch: &Watch) -> Result<Self> {
        let rows = Prepared::new(data, &data.split, params)?;
        let folds = params.probability.then(|| Calibration::folds(data)).transpose()?;
        watch.listener.tell(Event::Expecting(fit::pairs(&rows).len() * (1 + folds.as_ref().map_or(0, Vec::len))));
        let machines = fit::fit(&rows, care, watch, None)?;
        let folds = folds.filter(|_| machines.iter().all(|machine| machine.outcome.is_ok()));
        let calibration = folds.map(|folds| Calibration::of(&rows, &machines, &folds, watch)).transpose()?;
        watch.listener.tell(Event::AllFitted);
        let scored = Scored::of(&rows, &machines).map(|scored| scored.completed(&rows, calibration));
        watch.listener.tell(Event::Predicted);

        let is_wanted = |machine: &Machine| watch.pair.map_or(machine.outcome.is_err(), |pair| machine.classes == pair);
        let traced = machines.iter().position(is_wanted).unwrap_or(0);
        let fit = Fit { rows: &rows, machines: &machines, machine: &machines[traced], scored: scored.as_ref() };
        let (picture, mut diagnoses) = rayon::join(|| View::of_fit(fit, None), || diagnosis::diagnose(fit));
        diagnoses.extend(diagnosis::of_the_picture(fit, &picture));
        Ok(Self { kernel: rows.kernel, machines, diagnoses, rows, scored, traced, picture })
    }

    /// Whether every machine has an answer that passed the optimality check.
    pub fn is_certified(&self) -> bool {
        self.scored.is_some()
    }

    /// The share of test rows predicted right. `None` without labelled test rows, or without an answer.
    pub fn accuracy(&self) -> Option<f64> {
        self.fit().test()?.accuracy()
    }

    /// The class of a new point, given in the data's own units.
    /// `None` without an answer or without classes, or if the point does not have one value for each feature.
    pub fn predict(&self, point: &[f64]) -> Option<&'a str> {
        let name = self.scored.as_ref()?.model.predict(point)?;
        self.rows.data.classes.iter().map(String::as_str).find(|class| *class == name)
    }

    /// The model alone, which outlives the data. `None` without an answer.
    pub fn into_model(self) -> Option<Model> {
        Some(self.scored?.model)
    }

    pub(crate) fn fit(&self) -> Fit<'_> {
        Fit {
            rows: &self.rows,
            machines: &self.machines,
            machine: &self.machines[self.traced],
            scored: self.scored.as_ref(),
        }
    }

    /// The plane that the plot shows unless told otherwise, and the model on it.
    pub(crate) fn picture(&self) -> &(View, Option<Sight>) {
        &self.picture
    }
}
