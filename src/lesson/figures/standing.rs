//! What the model makes of each row, as the rings and crosses of the main plot.

use super::Subject;
use super::canvas::{Canvas, Spot};
use super::marks::{Key, Mark};
use crate::lesson::words::say;
use crate::qp::State;
use crate::stages::Goal;
use crate::study::view::Shown;

#[derive(Clone, Copy, Default)]
pub struct Standing {
    is_free: bool,
    /// With many pairs a row can be in several states, so every support vector counts as this.
    is_capped: bool,
    pub is_past_the_edge: bool,
    /// Misclassified, or an outlier.
    is_crossed: bool,
}

/// For each of the dataset's rows.
pub struct Standings(pub Vec<Standing>);

impl Standing {
    fn has(self, mark: Mark) -> bool {
        match mark {
            Mark::LightRing => self.is_capped,
            Mark::HeavyRing => self.is_free,
            _ => self.is_crossed,
        }
    }
}

impl Standings {
    pub fn of(subject: Subject) -> Self {
        let (lesson, mut standings) = (subject.lesson, vec![Standing::default(); subject.lesson.data().len()]);
        let Some(predictions) = subject.sight.and_then(|sight| sight.predictions.as_ref()) else {
            return Self(standings);
        };
        let mut is_shown = vec![false; standings.len()];
        for shown in &subject.view.shown {
            is_shown[shown.row] = true;
        }
        for (machine, answer) in lesson.fit.machines.iter().filter_map(|machine| Some((machine, machine.answer()?))) {
            for i in answer.support_vectors().into_iter().filter(|&i| is_shown[machine.members[i]]) {
                let is_free = answer.states[i] == State::Free && !lesson.has_pairs();
                let is_past_the_edge = lesson.goal() != Goal::Classify && machine.is_past_the_edge(answer, i);
                standings[machine.members[i]] =
                    Standing { is_free, is_capped: !is_free, is_past_the_edge, is_crossed: false };
            }
        }
        for (at, shown) in subject.view.shown.iter().enumerate() {
            standings[shown.row].is_crossed = match lesson.goal() {
                Goal::Classify => (shown.is_test || lesson.fit.rows.split.test.is_empty()) && predictions.is_wrong(at),
                Goal::Enclose if shown.is_test => predictions.classes[at] == 0,
                Goal::Enclose => standings[shown.row].is_past_the_edge,
                Goal::Regress => false,
            };
        }
        Self(standings)
    }

    pub fn keys(&self, subject: Subject, canvas: &Canvas) -> Vec<Key> {
        let lesson = subject.lesson;
        let ring = |state: State| match lesson.qp().is_capped() && !lesson.has_pairs() {
            true => say!("figure-support-with", is_brief = canvas.is_small(), rule = lesson.state_rule(state).0),
            false => say!("figure-support"),
        };
        let cross = match lesson.goal() {
            Goal::Enclose => say!("figure-outlier"),
            _ => say!("figure-misclassified", is_test = !lesson.fit.rows.split.test.is_empty() && !canvas.is_small()),
        };
        let keys = [(Mark::LightRing, ring(State::AtC)), (Mark::HeavyRing, ring(State::Free)), (Mark::Cross, cross)];
        let is_drawn = |mark: Mark| subject.view.shown.iter().any(|shown| self.0[shown.row].has(mark));
        keys.into_iter().filter(|key| is_drawn(key.0)).map(|(mark, text)| (mark, canvas.say(text))).collect()
    }

    /// The rings, then the rows themselves, then the crosses.
    pub fn draw(&self, canvas: &Canvas, subject: Subject, placed: &[(Shown, Spot)], radius: f64) {
        let overlay = |mark: Mark| {
            let own = placed.iter().filter(|(shown, _)| self.0[shown.row].has(mark));
            canvas.mark(mark, &own.map(|(_, spot)| *spot).collect::<Vec<_>>(), radius);
        };
        overlay(Mark::LightRing);
        overlay(Mark::HeavyRing);
        super::rows::draw(canvas, subject.lesson.data(), placed, radius);
        overlay(Mark::Cross);
    }
}
