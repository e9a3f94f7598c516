//! The verdict on a solution, in words.

use crate::data::split::{FEWEST_ROWS_TO_SPLIT, USUAL_TEST_SIZE};
use crate::error::Setting;
use crate::lesson::document::{Block, Section};
use crate::lesson::expr::{Expr, math};
use crate::lesson::figures::FigureId;
use crate::lesson::numbers::{beside_one, rounded, short, signed, tiny, to_figures};
use crate::lesson::words::{Inline, say};
use crate::lesson::{Lesson, Solved};
use crate::qp::State;
use crate::stages::{Goal, Svm};
use crate::study::check::{Fault, Mark, Part, Slip};
use crate::study::model::Model;
use crate::study::scores::Predictions;

/// `rival` is the model that a wrong solution gives. `has_usual_split` is whether nothing said which rows to hold out.
pub fn section(solved: Solved, marks: &[(Part, Mark)], rival: Option<&Model>, has_usual_split: bool) -> Section {
    let is_right = !marks.iter().any(|(_, mark)| mark.is_wrong());
    let mut section = Section::new(say!("check-title", is_right));
    for &(part, mark) in marks {
        let name = part_name(part);
        let verdict = match (mark, part) {
            (Mark::Right, Part::Support) => say!("check-right-support"),
            (Mark::Right, Part::Alpha) => say!("check-right-alpha"),
            (Mark::Right, Part::W) => say!("check-right-w", sum = w_sum(*solved)),
            (Mark::Right, Part::B) => say!("check-right-b"),
            (Mark::Right | Mark::Near(_), Part::Margin) => say!("check-right-margin"),
            (Mark::Follows, _) => say!("check-follows", name),
            (Mark::Near(share), Part::Alpha) => {
                say!("check-near-alpha", share = tiny(share), least = solved.objective())
            }
            (Mark::Near(off), _) => say!("check-near", name, off = tiny(off)),
            (Mark::Wrong(fault, _), _) => {
                Inline::Sentences(vec![say!("check-wrong", name), fault_in_words(solved, fault)])
            }
        };
        section.add(Block::Check(!mark.is_wrong(), verdict));
        if let Mark::Wrong(_, Some(slip)) = mark {
            section.finding(slip_in_words(solved, slip));
        }
    }
    if let (Some(rival), Some(test), Goal::Classify, false) =
        (rival, solved.fit.test(), solved.goal(), solved.has_pairs())
    {
        let yours = Predictions::new(solved.fit.rows, rival, &test.rows).right();
        section.finding(say!("check-on-test-rows", all = test.rows.len(), yours, right = test.right()));
    }
    let rows = solved.data().len();
    if !is_right && has_usual_split && rows >= FEWEST_ROWS_TO_SPLIT && solved.fit.rows.split.test.is_empty() {
        section.finding(say!("check-all-rows", rows, option = Inline::setting(Setting::TestSize, USUAL_TEST_SIZE)));
    }
    if is_right && marks.iter().any(|(part, _)| *part == Part::Alpha) && solved.answer.optimum.freedom.is_some() {
        section.finding(say!("check-others-too"));
    }
    section.add(Block::Figure(FigureId::Boundary));
    section
}

/// As a sentence starts with it.
pub fn part_name(part: Part) -> Inline {
    match part {
        Part::Support => say!("part-support"),
        Part::Alpha => math!("α").into(),
        Part::W => math!("w").into(),
        Part::B => math!("b").into(),
        Part::Margin => say!("part-margin"),
    }
}

fn w_sum(lesson: Lesson) -> Expr {
    lesson.scaled(math!("Σᵢ {} xᵢ", lesson.coefficient(math!("i"))))
}

pub fn fault_in_words(solved: Solved, fault: Fault) -> Inline {
    let qp = solved.qp();
    let stated = |unknown: usize, value: f64| math!("{} = {}", solved.unknown(unknown), short(value));
    match fault {
        Fault::PointZero => say!("fault-point-zero"),
        Fault::SupportMissed(i) => say!(
            "fault-support-missed",
            point = solved.point(i),
            multiplier = math!("{} = {}", solved.multiplier_name(), solved.multiplier(i))
        ),
        Fault::NoSupport(i) => say!(
            "fault-no-support",
            point = solved.point(i),
            place = math!("{} = {}", solved.place_name(), solved.place(i))
        ),
        Fault::Width(_) if solved.answer.optimum.certificate.is_flat => say!("distance-flat"),
        Fault::Width(given) => {
            say!("fault-width", given = short(given), right = to_figures(2.0 / solved.length_of_w(), 5))
        }
        Fault::Negative { unknown, value } => {
            say!("fault-negative", point = solved.point(qp.row_of[unknown]), alpha = stated(unknown, value))
        }
        Fault::AboveCap { unknown, value } => {
            let (point, limit) = (solved.point(qp.row_of[unknown]), qp.upper[unknown]);
            let cap = if solved.cap().is_number("1") { solved.cap() } else { math!("C = {}", short(limit)) };
            say!("fault-above-cap", cap, point, alpha = stated(unknown, value), excess = short(value - limit))
        }
        Fault::Unbalanced { sum, .. } if matches!(solved.machine().svm, Svm::CSvc { .. }) => {
            say!("fault-classes-unbalanced", sum = short(sum), y = signed(sum))
        }
        Fault::Unbalanced { row, sum } => {
            say!("fault-unbalanced", row = row + 1, total = short(qp.b(row)), sum = short(sum))
        }
        Fault::Misplaced { point, state, is_below, place, off, b } => {
            let rule = if solved.goal() == Goal::Regress {
                signed_rule(solved, state, is_below)
            } else {
                solved.state_rule(state)
            };
            let ((multiplier, demand), found) = (rule, math!("{} = {}", solved.place_name(), beside_one(place)));
            say!(
                "fault-misplaced",
                point = solved.point(point),
                multiplier,
                demand,
                b = beside_one(b),
                found,
                off = short(off)
            )
        }
        Fault::FarFromOptimum { objective, share } => {
            say!("fault-far", objective = short(objective), least = solved.objective(), share = to_figures(share, 2))
        }
        Fault::NotFromAlpha { feature, value, off } => {
            say!(
                "fault-not-from-alpha",
                sum = w_sum(*solved),
                entry = math!("w_{} = {}", feature + 1, short(value)),
                off = short(off)
            )
        }
        Fault::InsideMargin { point, margin } => {
            say!(
                "fault-inside-margin",
                point = solved.point(point),
                margin = beside_one(margin),
                off = short(1.0 - margin)
            )
        }
        Fault::Costlier { cost, point, margin } => {
            let (is_soft, excess) = (qp.is_capped(), short(cost + solved.answer.optimum.certificate.objective));
            say!(
                "fault-costlier",
                is_soft,
                cost = short(cost),
                excess,
                margin = beside_one(margin),
                point = solved.point(point)
            )
        }
    }
}

/// In regression each of a point's two multipliers has its own edge of the tube.
fn signed_rule(solved: Solved, state: State, is_below: bool) -> (Expr, Expr) {
    let (name, edge) = if is_below { (math!("α*"), math!("−ε")) } else { (math!("α"), math!("ε")) };
    let relation = match (state, (state == State::AtC) == is_below) {
        (State::Free, _) => math!("="),
        (_, true) => math!("≤"),
        (_, false) => math!("≥"),
    };
    let multiplier = match state {
        State::Zero => math!("{} = 0", name),
        State::Free => math!("0 < {} < C", name),
        State::AtC => math!("{} = C", name),
    };
    (multiplier, math!("{} {} {}", solved.place_name(), relation, edge))
}

pub fn slip_in_words(solved: Solved, slip: Slip) -> Inline {
    match slip {
        Slip::CountedFromZero => say!("slip-from-zero"),
        Slip::HalfWidth => say!("slip-half-width"),
        Slip::NoRoot => say!("slip-no-root"),
        Slip::NeedlessSupportVector => say!("slip-needless"),
        Slip::LabelsInAlpha => say!("slip-signed"),
        Slip::ForgotCap => say!("slip-forgot-cap", cap = solved.cap()),
        Slip::MissedSupportVector => say!("slip-missed"),
        Slip::ScaledAlpha(factor) => say!("slip-scaled-alpha", svm = solved.svm(), factor = rounded(factor, 2)),
        Slip::ScaledW { factor, with_b } if (factor + 1.0).abs() < 0.01 => {
            let class = (solved.goal() == Goal::Classify).then(|| say!("slip-towards", class = solved.classes().1));
            Inline::sentences([Some(say!("slip-flipped-w", with_b)), class])
        }
        Slip::ScaledW { factor, with_b } => say!("slip-scaled-w", with_b, factor = short(factor)),
        Slip::FlippedB => say!("slip-flipped-b"),
        Slip::BFrom(i) => say!(
            "slip-b-from",
            point = solved.point(i),
            is_support = solved.answer.states[i] == State::AtC,
            cap = solved.cap()
        ),
    }
}
