//! The main plot, and the same picture before there is a model.

use super::canvas::{Canvas, Spot, units};
use super::marks::{MUTED, Mark, Shape};
use super::scene::Scene;
use super::{Figure, Subject, labels, regions};
use crate::data::counted;
use crate::explain::numbers::{percent, short};
use crate::stages::support::State;
use crate::view::{Axes, Shown};

/// Up to this many rows, each carries its number and α.
const LABELLED: usize = 20;
/// More rows than this would bury the boundary, so it is drawn again over them.
const CROWDED: usize = 300;

/// A mark, its entry in the legend, and the rows that get it.
type Overlay<'a> = (Mark, &'a str, &'a dyn Fn(&Shown) -> bool);

pub fn data(subject: Subject) -> Figure {
    draw(subject, false)
}

pub fn boundary(subject: Subject) -> Figure {
    draw(subject, subject.trace().is_certified())
}

fn draw(subject: Subject, is_solved: bool) -> Figure {
    let (trace, view, canvas) = (subject.trace(), subject.view, Canvas::new(subject.style));
    // With w = 0 the contours of f would be rounding noise.
    let is_flat =
        trace.machines.iter().all(|machine| machine.answer().is_some_and(|answer| answer.optimum.certificate.is_flat));
    let scene = Scene::new(trace, view, trace.model.as_ref().filter(|_| is_solved && !is_flat));
    let states = if is_solved { states_by_row(subject) } else { vec![State::Zero; trace.data.len()] };
    let is_wrong = |shown: &Shown| {
        is_solved
            && (shown.is_test || trace.split.test.is_empty())
            && shown.predicted != Some(trace.data.labels[shown.row])
    };
    let free = if trace.machine().caps[0].is_infinite() || trace.machines.len() > 1 {
        "support vector"
    } else {
        "support vector, 0 < α < C"
    };
    let overlays: [Overlay; 3] = [
        (
            Mark::LightRing,
            if trace.machines.len() > 1 { "support vector" } else { "support vector, α = C" },
            &|shown| states[shown.row] == State::AtC,
        ),
        (Mark::HeavyRing, free, &|shown| states[shown.row] == State::Free),
        (Mark::Cross, if trace.split.test.is_empty() { "misclassified" } else { "misclassified test row" }, &is_wrong),
    ];
    let (mut legend, lines) = scene.keys(&canvas);
    legend.extend((!trace.split.test.is_empty()).then(|| (Mark::Hollow(Shape::Circle, MUTED), "test row".into())));
    legend.extend(lines);
    legend.extend(
        overlays
            .iter()
            .filter(|(.., test)| view.shown.iter().any(test))
            .map(|(mark, text, _)| (*mark, text.to_string())),
    );

    let (axes, subtitle) = (scene.axes(&canvas), subtitle(subject, is_solved));
    let mut notes = footnote(subject, is_solved, is_flat);
    if is_solved && regions::is_too_fine(trace.kernel, (axes.0.span(), axes.1.span())) {
        notes += "\nThe kernel is so narrow that f has islands too small to show here.";
    }
    let area = canvas.frame(&subject.title(&canvas), &subtitle, &legend, notes.trim_start());
    let chart = scene.chart(axes, area, false);
    let lines = scene.draw_model(&canvas, &chart);
    chart.draw_axes(&canvas);
    let overlay = |(mark, _, test): &Overlay| canvas.mark(*mark, &scene.spots(&chart, test), scene.radius());
    overlays[..2].iter().for_each(overlay);
    scene.draw_rows(&canvas, &chart, scene.radius(), true);
    overlay(&overlays[2]);
    let spots = scene.spots(&chart, |_| true);
    if spots.len() <= LABELLED {
        let texts = view.shown.iter().map(|shown| label(subject, shown.row, is_solved));
        labels::place(
            &canvas,
            chart.area,
            &spots.iter().copied().zip(texts).collect::<Vec<_>>(),
            &[lines.heavy, lines.light].concat(),
        );
    } else if spots.len() > CROWDED {
        lines.draw_heavy(&canvas);
    }
    if subject.style.is_interactive {
        view.shown.iter().zip(spots).for_each(|(shown, spot)| add_target(&canvas, subject, shown, spot, is_solved));
    }
    match is_solved {
        true => canvas.finish(
            "boundary",
            format!("The rows, the support vectors and the model's boundary. {}.", subtitle.replace("  ·  ", "; ")),
        ),
        false => canvas.finish("data", format!("The rows by class. {}.", subtitle.replace("  ·  ", "; "))),
    }
}

/// With many pairs a row can be in several states, so every support vector gets the light ring.
fn states_by_row(subject: Subject) -> Vec<State> {
    let trace = subject.trace();
    let mut states = vec![State::Zero; trace.data.len()];
    for (machine, answer) in trace.machines.iter().filter_map(|machine| Some((machine, machine.answer()?))) {
        for i in answer.support_vectors() {
            states[machine.members[i]] = if trace.machines.len() > 1 { State::AtC } else { answer.states[i] };
        }
    }
    states
}

/// The row's number, and its α if it is a support vector.
fn label(subject: Subject, row: usize, is_solved: bool) -> String {
    let (trace, lesson) = (subject.trace(), subject.lesson);
    let position = lesson
        .machine
        .members
        .iter()
        .position(|&member| member == row)
        .filter(|_| is_solved && trace.machines.len() == 1);
    let alpha = lesson.solved().zip(position).filter(|(solved, i)| solved.answer.states[*i] != State::Zero).map(
        |(solved, i)| match solved.answer.optimum.exact {
            Some(_) => solved.alpha(i),
            None => short(format!("{:.2e}", solved.answer.optimum.alpha[i]).parse().unwrap_or_default()),
        },
    );
    format!("{}{}", trace.data.numbers[row], alpha.map_or(String::new(), |alpha| format!(": α = {alpha}")))
}

/// An invisible disc that the page's script ties to the row's entries in the tables.
fn add_target(canvas: &Canvas, subject: Subject, shown: &Shown, spot: Spot, is_solved: bool) {
    let ((x, y), data) = (units(spot), subject.trace().data);
    let class = crate::document::printable(&data.classes[data.labels[shown.row]]);
    let text = format!(
        "{} {} ({class})",
        if shown.is_test { "test row" } else { "row" },
        label(subject, shown.row, is_solved)
    );
    canvas.svg.element(
        &maud::html! { circle data-point=(shown.row) cx=(x) cy=(y) r="110" fill="transparent" { title { (text) } } }
            .into_string(),
    );
}

fn subtitle(subject: Subject, is_solved: bool) -> String {
    let trace = subject.trace();
    let result = match (trace.accuracy(), trace.diagnoses.iter().find(|diagnosis| diagnosis.is_fatal())) {
        (_, Some(diagnosis)) => format!("No answer: {}", diagnosis.code()),
        _ if !is_solved => {
            return format!(
                "{}, {}",
                counted(trace.split.train.len(), "training row"),
                counted(trace.x.width(), "feature")
            );
        }
        (Some(accuracy), _) => format!(
            "Accuracy: {} ({} of {})",
            percent(accuracy),
            trace.test_rows_right(),
            counted(trace.predicted.len(), "test row")
        ),
        (None, _) => counted(trace.split.train.len(), "training row"),
    };
    format!("{result}  ·  {}", subject.settings())
}

fn footnote(subject: Subject, is_solved: bool, is_flat: bool) -> String {
    let (view, width, rows) = (subject.view, subject.trace().x.width(), subject.trace().data.len());
    let plane = if matches!(view.axes, Axes::Components(..)) {
        "on the PCA plane"
    } else {
        "with other features at their means"
    };
    let notes = [
        (view.shown.len() < rows).then(|| format!("Shows an even sample of {} of the {rows} rows.", view.shown.len())),
        (is_solved && is_flat).then(|| "w = 0, so f is the same everywhere and there is no boundary.".into()),
        (is_solved && !is_flat && width > 2).then(|| format!("Lines show f {plane}; {} of {} rows appear on the other side from where the {width}-D model puts them.", view.misplaced, view.shown.len())),
    ];
    notes.into_iter().flatten().collect::<Vec<_>>().join("\n")
}
