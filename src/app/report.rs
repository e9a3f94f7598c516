//! What a command has to show: a document, the same as JSON, and figures.

use super::job::Job;
use super::json;
use crate::data::arrays::Arrays;
use crate::error::Result;
use crate::lesson::document::{Document, Section};
use crate::lesson::explain::{self, one_number};
use crate::lesson::figures::{self, Figure, FigureId, Style, Subject};
use crate::lesson::render::html;
use crate::lesson::sheet::worksheet::{self, Scope};
use crate::lesson::words::Words;
use crate::lesson::{Detail, Lesson, derive};
use crate::qp::Record;
use crate::study::arrays::{self, Review};
use crate::study::check::{Mark, Part, Solution};
use crate::study::model::Model;
use crate::study::prepared::Prepared;
use crate::study::question::Question;
use crate::study::sweep::Sweep;
use crate::study::trace::Trace;
use crate::study::view::{Sight, View};
use rayon::prelude::*;
use serde_json::Value;

const MOST_ROWS_FOR_SLIDER: usize = 300;

/// What to do with one fitted model.
pub enum Task {
    /// With the diagnoses that are only notes, unless just a part is to be shown.
    Trace {
        with_notes: bool,
    },
    Summary,
    Derive,
    Worksheet(Scope),
    Explain(Question),
    Check(Box<Solution>),
    /// With the file that they came from.
    Debug(Arrays, std::path::PathBuf),
}

pub enum Report<'a> {
    Run { lesson: Lesson<'a>, picture: &'a (View, Option<Sight>), outcome: Outcome },
    Sweep { job: &'a Job, sweep: &'a Sweep },
}

/// A task's result. It is `None` where it needs an answer and there is none.
pub enum Outcome {
    Trace { with_notes: bool },
    Summarised,
    Derived,
    Asked(Scope),
    Explained(Option<Box<(Section, one_number::Value)>>),
    Checked(Option<Box<Verdict>>),
    Debugged(Option<Box<(Section, Review)>>),
}

pub struct Verdict {
    section: Section,
    marks: Vec<(Part, Mark)>,
    /// A wrong solution, as the plot shows it.
    sight: Option<Sight>,
}

impl<'a> Report<'a> {
    pub fn of_run(
        job: &'a Job,
        trace: &'a Trace,
        picture: &'a (View, Option<Sight>),
        task: &Task,
        detail: Detail,
    ) -> Result<Self> {
        let lesson =
            Lesson { fit: trace.fit(), diagnoses: &trace.diagnoses, authored: &job.authored, interface: job, detail };
        let outcome = match task {
            &Task::Trace { with_notes } => Outcome::Trace { with_notes },
            Task::Summary => Outcome::Summarised,
            Task::Derive => Outcome::Derived,
            Task::Worksheet(scope) => Outcome::Asked(scope.clone()),
            Task::Explain(question) => Outcome::Explained(one_number::explain(lesson, question)?.map(Box::new)),
            Task::Check(solution) => Outcome::Checked(lesson.solved().map(|solved| {
                let marks = solution.judge(lesson.fit.machine, solved.answer);
                let is_in_f = |part: Part| matches!(part, Part::Alpha | Part::W | Part::B);
                let (rows, is_wrong) =
                    (lesson.fit.rows, marks.iter().any(|&(part, mark)| is_in_f(part) && mark.is_wrong()));
                let decision = is_wrong.then(|| solution.decision(lesson.fit.machine, solved.answer)).flatten();
                let rival = decision.map(|decision| Model::of(rows, &[decision], 0.0));
                let section = explain::check::section(solved, &marks, rival.as_ref(), job.settings.test_size.is_none());
                Box::new(Verdict { section, marks, sight: rival.map(|model| picture.0.outline(rows, &model)) })
            })),
            Task::Debug(theirs, _) => Outcome::Debugged(lesson.solved().map(|solved| {
                let review = arrays::review(theirs, lesson.fit.machine, solved.answer);
                Box::new((explain::arrays::section(solved, theirs, &review), review))
            })),
        };
        Ok(Report::Run { lesson, picture, outcome })
    }

    /// Whether the answer is certified, and right if it was checked.
    pub fn is_success(&self) -> bool {
        match self {
            Report::Run { outcome: Outcome::Checked(Some(verdict)), .. }
                if verdict.marks.iter().any(|(_, mark)| mark.is_wrong()) =>
            {
                false
            }
            Report::Run { outcome: Outcome::Debugged(Some(found)), .. } if found.1.bug.is_some() => false,
            Report::Run { lesson, .. } => lesson.fit.scored.is_some(),
            Report::Sweep { sweep, .. } => sweep.best().is_some(),
        }
    }

    pub fn document(&self) -> Document {
        match self {
            Report::Run { lesson, outcome, .. } => match outcome {
                &Outcome::Trace { with_notes } => explain::walk_through(*lesson, with_notes),
                Outcome::Summarised => explain::summary::document(*lesson),
                Outcome::Derived => derive::document(*lesson),
                Outcome::Asked(scope) => worksheet::document(*lesson, scope),
                Outcome::Explained(found) => {
                    explain::single(*lesson, found.as_deref().map(|(section, _)| section.clone()))
                }
                Outcome::Debugged(found) => {
                    explain::single(*lesson, found.as_deref().map(|(section, _)| section.clone()))
                }
                Outcome::Checked(found) => {
                    explain::single(*lesson, found.as_ref().map(|verdict| verdict.section.clone()))
                }
            },
            Report::Sweep { job, sweep } => explain::sweep::document(sweep, &job.data, &job.authored, *job),
        }
    }

    pub fn json(&self, words: &Words) -> Value {
        match self {
            Report::Run { lesson, outcome, .. } => {
                let mut value = json::trace(*lesson, words);
                match outcome {
                    Outcome::Trace { .. } | Outcome::Summarised | Outcome::Asked(_) => {}
                    Outcome::Derived => value["derive"] = json::derivation(&self.document(), words),
                    Outcome::Explained(found) => {
                        value["explain"] = json::explained(found.as_deref().map(|(_, value)| value))
                    }
                    Outcome::Debugged(found) => {
                        let both = lesson.solved().zip(found.as_deref());
                        value["check"] = both.map(|(solved, (_, review))| json::review(solved, review, words)).into();
                    }
                    Outcome::Checked(found) => {
                        value["check"] = lesson
                            .solved()
                            .zip(found.as_ref())
                            .map(|(solved, verdict)| json::verdict(solved, &verdict.marks, words))
                            .into();
                    }
                }
                value
            }
            Report::Sweep { job, sweep } => json::sweep(sweep, &job.data, words),
        }
    }

    /// `None` without an answer.
    pub fn model(&self) -> Option<&Model> {
        if let Report::Run { lesson, .. } = self { Some(&lesson.fit.scored?.model) } else { None }
    }

    /// `None` if the run did not get that far.
    pub fn figure(&self, id: FigureId, style: Style) -> Option<Figure> {
        match self {
            Report::Run { .. } => self.subject(style)?.figure(id),
            Report::Sweep { job, sweep } if id == FigureId::Path => {
                let range = sweep.range_of_c()?;
                let rows = Prepared::new(&job.data, &job.data.split, &sweep.cells[0].params).ok()?;
                figures::against_c::figure(&rows, range, None, style)
            }
            Report::Sweep { job, sweep } => Some(figures::sweep::figure(sweep, &job.data, &job.authored.name, style)),
        }
    }

    /// The model, or only the data where there is none or it is not to be shown.
    pub fn main_plot(&self, shows_answer: bool, style: Style) -> Option<Figure> {
        let model = shows_answer.then(|| self.figure(FigureId::Boundary, style)).flatten();
        model.or_else(|| self.figure(FigureId::Data, style))
    }

    /// The model at one of the solver's recorded iterates.
    pub fn frame(&self, step: usize, style: Style) -> Option<Figure> {
        figures::frame_at(self.subject(style)?, step)
    }

    /// What to keep of the solver's path for a trace's page. Its slider needs a solve for each of Clarabel's iterates.
    pub fn record_for_a_page(rows: usize) -> Record {
        if rows <= MOST_ROWS_FOR_SLIDER { Record::Multipliers } else { Record::Scalars }
    }

    /// One HTML file, with its figures inside.
    pub fn page(&self, mut document: Document, style: Style) -> String {
        let style = Style { is_raster: false, is_interactive: true, ..style };
        if matches!(self, Report::Run { outcome: Outcome::Trace { .. }, .. }) {
            document.open_with_the_result();
        }
        let shown = document.figures();
        let drawn: Vec<Figure> = shown.par_iter().filter_map(|&id| self.figure(id, style)).collect();
        let frames = if shown.contains(&FigureId::Iterates) { self.frames(style) } else { Vec::new() };
        html::render(&document, style.words, &drawn, &frames)
    }

    pub fn frames(&self, style: Style) -> Vec<Figure> {
        self.subject(style).map_or(Vec::new(), figures::frames)
    }

    fn subject<'b>(&'b self, style: Style<'b>) -> Option<Subject<'b>> {
        let Report::Run { lesson, picture: (view, sight), outcome } = self else { return None };
        let rival = if let Outcome::Checked(Some(verdict)) = outcome { verdict.sight.as_ref() } else { None };
        Some(Subject { lesson: *lesson, view, sight: sight.as_ref(), rival, style })
    }
}
