//! From f to a probability.

use crate::lesson::Solved;
use crate::lesson::document::{Block, Fact, Section, Worked};
use crate::lesson::expr::{Expr, math};
use crate::lesson::figures::FigureId;
use crate::lesson::numbers::to_figures;
use crate::lesson::words::{Inline, say};
use crate::study::probability::Sigmoid;

/// P(y = +1) = 1 / (1 + exp(−1.9 f + 0.2))
pub fn formula(sigmoid: Sigmoid) -> Expr {
    let exponent = Expr::sum([math!("{} f", to_figures(sigmoid.a, 3)), to_figures(sigmoid.b, 3)], 2);
    math!("1 / (1 + exp({}))", exponent)
}

pub fn section(solved: Solved) -> Option<Section> {
    let (scored, mut section) = (solved.fit.scored?, Section::new(say!("probability-title")));
    let (calibration, predictions) = (scored.calibration.as_ref()?, &scored.predictions);
    let sigmoid = calibration.sigmoids[solved.fit.traced()];
    section.text(say!("probability-intro", folds = calibration.folds));
    section.add(Worked::new(math!("P(y = +1)"), [math!("1 / (1 + exp(A f + B))"), formula(sigmoid)]));
    section.add(Block::Figure(FigureId::Probability));
    if solved.has_pairs() {
        section.text(say!("probability-coupling"));
    }
    let share = |(class, &p): (usize, &f64)| say!("probability-of", class = solved.class(class), p = to_figures(p, 3));
    let shares = Inline::some_of(predictions.probabilities[0].iter().enumerate().map(share), 10);
    let row = solved.data().numbers[predictions.rows[0]];
    section.finding(say!("probability-first-row", is_test = scored.is_test, row, shares));
    let loss = to_figures(predictions.log_loss()?, 3).into_ascii();
    section.add(Block::Facts(vec![Fact::new(say!("fact-log-loss", is_test = scored.is_test), loss)]));
    let why = match (solved.has_pairs(), sigmoid.a < 0.0) {
        (true, _) => say!("probability-by-vote"),
        (false, true) => say!("probability-midpoint", f = to_figures(sigmoid.midpoint(), 2)),
        (false, false) => say!("probability-backwards"),
    };
    let count = say!("probability-disagree", count = predictions.disagreements(), all = predictions.rows.len());
    section.finding(Inline::Sentences(vec![say!("probability-loss"), say!("probability-may-disagree"), why, count]));
    Some(section)
}
