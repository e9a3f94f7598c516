//! One student's homework, and its key.

use super::{Question, problem, rules_of_smo, sheet};
use crate::lesson::document::{Block, Document, Section, Table};
use crate::lesson::explain::smo_steps;
use crate::lesson::expr::{Atom, Dress, Expr, math};
use crate::lesson::figures::FigureId;
use crate::lesson::numbers::{coordinates, exactly, to_figures};
use crate::lesson::words::{Inline, say};
use crate::lesson::{Solved, derive};
use crate::qp::Report;
use crate::study::check::Part;
use crate::study::exercise::{Item, Kind, Setup, capped};

impl From<Kind> for Inline {
    fn from(kind: Kind) -> Self {
        Inline::Choice(match kind {
            Kind::HardMargin => "hard-margin",
            Kind::SoftMargin => "soft-margin",
            Kind::Kernel => "kernel",
            Kind::Smo => "smo",
        })
    }
}

/// The entries of K that are asked for, by name.
pub fn entries_of_k(solved: Solved) -> Vec<Expr> {
    let support = solved.answer.support_vectors();
    support
        .iter()
        .flat_map(|i| support.iter().filter(move |j| *j >= i).map(move |j| math!("K[{},{}]", i + 1, j + 1)))
        .collect()
}

fn question(solved: Solved, setup: &Setup, item: Item, marks: usize) -> Question {
    let pair = |step: usize| [setup.pairs[step].0 + 1, setup.pairs[step].1 + 1];
    let (text, room) = match item {
        Item::Of(Part::Support) => (say!("set-support", kind = setup.kind), 1),
        Item::Of(Part::Alpha) => (say!("set-alpha", kind = setup.kind, n = solved.n()), 10),
        Item::Of(Part::W) => (say!("ask-w"), 3),
        Item::Of(Part::B) if setup.kind == Kind::Kernel => (say!("ask-b"), 3),
        Item::Of(Part::B) => (Inline::Sentences(vec![say!("ask-b"), say!("ask-draw")]), 3),
        Item::Of(Part::Margin) => (say!("ask-margin"), 2),
        Item::Slack => (say!("set-slack", i = capped(solved.answer) + 1), 2),
        Item::K => (
            say!("ask-entries", entries = Inline::List(entries_of_k(solved).into_iter().map(Inline::from).collect())),
            4,
        ),
        Item::F => (say!("set-f", point = coordinates(&setup.new_point)), 3),
        Item::Errors(step) => {
            (say!("set-errors", first = math!("E_{}", pair(step)[0]), second = math!("E_{}", pair(step)[1])), 3)
        }
        Item::Eta(step) => (say!("set-eta", number = step + 1, i = pair(step)[0], j = pair(step)[1]), 2),
        Item::AlphaAfter(step) => (say!("set-alpha-after", number = step + 1), 4),
        Item::BAfter(step) => (say!("set-b-after", number = step + 1), 2),
    };
    Question::new(Inline::Sentences(vec![text, say!("set-column", name = item.name())]), marks, room)
}

pub fn title(kind: Kind) -> Inline {
    say!("set-title", kind)
}

pub fn document(solved: Solved, setup: &Setup, student: &str) -> Document {
    let (mut givens, support) = (problem(*solved), solved.answer.support_vectors());
    match setup.kind {
        Kind::HardMargin => {}
        Kind::SoftMargin => givens.push(Block::Text(say!("set-given-capped", i = capped(solved.answer) + 1))),
        Kind::Kernel => givens.push(Block::Text(say!(
            "set-given-support",
            points = Inline::List(support.iter().map(|&i| (i + 1).into()).collect())
        ))),
        Kind::Smo => {
            givens.push(Block::Text(say!("sheet-smo-start", alpha = math!("0"), b = math!("0"))));
            givens.push(rules_of_smo());
        }
    }
    givens.push(Block::Text(say!("set-forms")));
    let questions: Vec<Question> =
        setup.kind.items().iter().map(|&(item, marks)| question(solved, setup, item, marks)).collect();
    sheet(solved.authored.heading(), Some(student), givens, true, &questions)
}

fn written(solved: Solved, setup: &Setup, item: Item) -> Expr {
    match (item, &setup.answer(item, solved.machine(), solved.answer)[..]) {
        (Item::Of(Part::Margin), &[width]) => {
            let root = Expr(vec![Atom::Dressed(Dress::Root, solved.exactly(solved.square()))]);
            math!("2 / {} ≈ {}", root, to_figures(width, 4))
        }
        (_, &[only]) => exactly(only),
        (Item::Of(Part::Support) | Item::K, values) => {
            Expr::joined(values.iter().map(|&value| exactly(value)), &math!(", "))
        }
        (_, values) => Expr::tuple(values.iter().map(|&value| exactly(value))),
    }
}

/// The answers, and then the working.
pub fn key(solved: Solved, setup: &Setup, student: &str) -> Document {
    let mut table = Table::new(2, [Inline::EMPTY, say!("head-part"), say!("head-answer"), say!("head-marks")]);
    for (&(item, marks), number) in setup.kind.items().iter().zip(1_usize..) {
        table.push(None, [number.into(), item.name().into(), written(solved, setup, item).into_number(), marks.into()]);
    }
    let (mut answers, mut blocks) = (Section::new(Inline::EMPTY), problem(*solved));
    blocks.push(table.into());
    answers.add(Block::Beside(blocks, FigureId::Boundary));
    let working = match solved.machine().run.as_ref().map(|run| &run.report).filter(|_| setup.kind == Kind::Smo) {
        Some(Report::Smo(report)) => vec![smo_steps::given(*solved, report)],
        _ => derive::solution(solved),
    };
    let title = say!("set-key-title", title = solved.authored.heading(), name = student.to_string());
    Document::new(title, [answers].into_iter().chain(working).collect())
}
