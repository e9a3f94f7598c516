//! Turns a run into a document, once for all formats. There is a file for each stage.

pub mod arrays;
pub mod bounds;
pub mod check;
mod checks;
pub mod data;
pub mod diagnoses;
mod failures;
pub mod intercept;
mod iterations;
pub mod kernel;
pub mod objective;
pub mod one_number;
mod prediction;
pub mod probability;
mod problem;
mod scikit;
pub mod smo_steps;
mod solve;
pub mod summary;
pub mod support;
pub mod sweep;

use super::Lesson;
use super::document::{Block, Document, Section};
use super::words::say;

/// The whole trace: the data, the stages that were reached, and what follows from them.
pub fn walk_through(lesson: Lesson, with_notes: bool) -> Document {
    let notes = &lesson.authored.notes;
    let mut sections = vec![data::section(lesson), problem::section(lesson)];
    let mut add = |section: Section, note: &[Block]| sections.push(Section { remarks: note.to_vec(), ..section });
    add(kernel::section(lesson), &notes.kernel);
    add(objective::section(lesson), &notes.objective);
    add(bounds::section(lesson), &notes.bounds);
    add(solve::section(lesson), &notes.solve);
    if let Some(solved) = lesson.solved() {
        add(support::section(solved), &notes.support);
        add(intercept::section(solved), &notes.intercept);
        add(prediction::section(solved), &notes.prediction);
        if let Some(section) = probability::section(solved) {
            add(section, &[]);
        }
        add(checks::section(solved), &[]);
        add(scikit::section(solved), &[]);
    }
    sections.extend(questions(lesson));
    framed(lesson, sections, with_notes)
}

/// A walkthrough's own questions, with the answers that its worksheet leaves out.
pub fn questions(lesson: Lesson) -> Option<Section> {
    let numbered = lesson.authored.questions.iter().zip(1..);
    let blocks: Vec<Block> =
        numbered.flat_map(|(own, number)| [own.question.numbered(number), own.answer.clone()].concat()).collect();
    (!blocks.is_empty()).then(|| Section { blocks, ..Section::new(say!("questions-title")) })
}

/// A document of one section, or of none where it would need an answer that there is not.
pub fn single(lesson: Lesson, section: Option<Section>) -> Document {
    framed(lesson, [data::notice(lesson.data())].into_iter().chain(section).collect(), false)
}

/// A run with no answer says so first. The diagnoses come last, where a terminal leaves them in sight.
pub fn framed(lesson: Lesson, sections: Vec<Section>, with_notes: bool) -> Document {
    let sections =
        diagnoses::warning(lesson).into_iter().chain(sections).chain(diagnoses::sections(lesson, with_notes));
    Document::new(lesson.authored.heading(), sections.collect())
}
