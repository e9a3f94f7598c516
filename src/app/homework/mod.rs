//! Homework as files: a class list, a problem for each student, sheets and keys, and the answers that come back.

pub mod answers;
pub mod marks;
pub mod roster;

use super::choices::name_of;
use super::job::Job;
use super::settings::Settings;
use super::walkthrough::FORMAT;
use crate::data::Source;
use crate::error::{Result, bail, error};
use crate::lesson::{Detail, Lesson, Solved};
use crate::qp::Record;
use crate::stages::Svm;
use crate::study::exercise::{Kind, Problem, Setup};
use crate::study::fit::Watch;
use crate::study::trace::Trace;
use std::path::Path;

/// A walkthrough file for one student. `number` is the place on the class list.
pub fn walkthrough(problem: &Problem, title: &str, student: &str, number: usize) -> String {
    let rows: String = problem.x.iter().zip(&problem.y).map(|([a, b], y)| format!("{a},{b},{y}\n")).collect();
    let (Setup { kind, new_point, pairs }, [title, student]) =
        (&problem.setup, [title, student].map(toml::Value::from));
    let (settings, extra) = match kind {
        Kind::HardMargin => ("kernel = \"linear\"\nhard-margin = true", String::new()),
        Kind::SoftMargin => ("kernel = \"linear\"\nC = 1", String::new()),
        Kind::Kernel => ("kernel = \"poly\"\ndegree = 2\nhard-margin = true", format!("new-point = {new_point:?}\n")),
        Kind::Smo => (
            "kernel = \"linear\"\nC = 1\nsolver = \"smo\"",
            format!("pairs = {:?}\n", pairs.map(|(i, j)| [i + 1, j + 1])),
        ),
    };
    format!(
        "format = {FORMAT}\ntitle = {title}\n\n[data]\ntext = \"\"\"\nx1,x2,class\n{rows}\"\"\"\n\n[settings]\n{settings}\n\n\
         [exercise]\nkind = \"{}\"\nstudent = {student}\nnumber = {number}\n{extra}",
        name_of(kind)
    )
}

/// One student's problem, as its file has it.
pub struct Homework {
    pub job: Job,
    pub student: String,
    pub number: usize,
    pub setup: Setup,
}

impl Homework {
    pub fn open(path: &Path, open: &dyn Fn(&Path) -> Result<Source>) -> Result<Self> {
        let job = Job::open(path, (&Settings::default(), Default::default()), false, open)?;
        let Some(exercise) = &job.exercise else {
            bail!(
                "{}: it has no [exercise] table, so it was not made by svm-trace exercise. Move it elsewhere.",
                path.display()
            )
        };
        let setup = exercise.setup().map_err(|error| error.within(path.display()))?;
        Ok(Self { student: exercise.student.clone(), number: exercise.number, setup, job })
    }

    pub fn trace(&self) -> Result<Trace<'_>> {
        let script = self.setup.script();
        let watch = Watch {
            record: if script.is_some() { Record::Scalars } else { Record::Nothing },
            script,
            ..Watch::default()
        };
        // Every solver ends at the same fractions, and this one is the quickest to start.
        let params = crate::Params { solver: crate::Solver::Smo, ..self.job.settings.params()? };
        Trace::run(&self.job.data, &params, &watch).map_err(|error| error.within(&self.job.argument))
    }

    /// Fails for a file that was edited into another kind of problem.
    pub fn solved<'a>(&'a self, trace: &'a Trace) -> Result<Solved<'a>> {
        let (job, fit) = (&self.job, trace.fit());
        let lesson = Lesson {
            fit,
            diagnoses: &trace.diagnoses,
            authored: &job.authored,
            interface: job,
            detail: Detail::default(),
        };
        let has_its_kernel = fit.rows.params.kernel == self.setup.kind.params().kernel;
        let is_of_its_kind = has_its_kernel
            && matches!(fit.machine.svm, Svm::CSvc { .. })
            && !lesson.has_pairs()
            && fit.rows.x.width() == 2;
        lesson.solved().filter(|_| is_of_its_kind).ok_or_else(|| {
            error!(
                "{}: this is no {} problem with two features and an answer. Set it again.",
                job.argument,
                name_of(&self.setup.kind)
            )
        })
    }
}
