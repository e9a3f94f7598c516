//! A marker for each row, and an arrow for one that lies too far out to share the axes with the rest.

use super::canvas::{Canvas, Spot};
use super::chart::Chart;
use super::marks::{Key, MUTED, Mark, Shape, class_colour};
use crate::data::{Dataset, shortened};
use crate::lesson::numbers::signed;
use crate::lesson::words::say;
use crate::stages::Goal;
use crate::study::view::Shown;

/// Among fewer rows than this, none stands out.
const FEWEST_FOR_A_STRAY: usize = 8;
/// How many times the spread of the other rows a stray lies beyond them.
const FAR: f64 = 2.5;

pub fn class_name(canvas: &Canvas, data: &Dataset, class: usize) -> String {
    shortened(&canvas.legible(&data.classes[class], say!("figure-class", number = class + 1)), 24)
}

pub fn class_mark(class: usize) -> Mark {
    Mark::Solid(Shape::of_class(class), class_colour(class))
}

/// The legend's entry for a class, with its sign where it is one of a classifier's two.
pub fn class_key(canvas: &Canvas, data: &Dataset, goal: Goal, class: usize) -> Key {
    let sign = signed(class as f64 - 0.5).symbols();
    let text = match &data.classes[..] {
        [] => canvas.say(say!("figure-training-row")),
        [low, high] if goal == Goal::Classify && low == "-1" && high == "1" => format!("y = {sign}"),
        [_, _] if goal == Goal::Classify => format!("{} ({sign})", class_name(canvas, data, class)),
        _ => class_name(canvas, data, class),
    };
    (class_mark(class), text)
}

pub fn draw(canvas: &Canvas, data: &Dataset, placed: &[(Shown, Spot)], radius: f64) {
    // The fewer go on top.
    let has_more_test_rows = 2 * placed.iter().filter(|(shown, _)| shown.is_test).count() > placed.len();
    for is_test in [has_more_test_rows, !has_more_test_rows] {
        for class in 0..data.classes.len().max(1) {
            let mark =
                if is_test { Mark::Hollow(Shape::of_class(class), class_colour(class)) } else { class_mark(class) };
            let own = placed.iter().filter(|(shown, _)| shown.is_test == is_test && data.labels[shown.row] == class);
            canvas.mark(mark, &own.map(|(_, spot)| *spot).collect::<Vec<_>>(), radius);
        }
    }
}

/// Which values would squeeze the others into a corner. At most one in a hundred at each end.
pub fn strays(values: &[f64]) -> Vec<bool> {
    if values.len() < FEWEST_FOR_A_STRAY {
        return vec![false; values.len()];
    }
    let (mut sorted, skipped) = (values.to_vec(), (values.len() / 100).max(1));
    sorted.sort_by(f64::total_cmp);
    let (low, high) = (sorted[skipped], sorted[values.len() - 1 - skipped]);
    let reach = FAR * (high - low);
    values.iter().map(|&value| reach > 1e-9 * high.abs() && !(low - reach..=high + reach).contains(&value)).collect()
}

pub fn stray_key(canvas: &Canvas) -> Key {
    (Mark::Arrow(MUTED), canvas.say(say!("figure-stray")))
}

/// An arrow at the edge, in the direction of a place beyond it.
pub fn point_to(canvas: &Canvas, chart: &Chart, place: (f64, f64), class: usize) {
    let tip = chart.spot(place);
    let way = |value: f64, (low, high): (f64, f64)| f64::from(value > high) - f64::from(value < low);
    let (across, up) = (way(place.0, chart.x.range), way(place.1, chart.y.range));
    let length = 24.0 / across.hypot(up);
    canvas.arrow((tip.0 - length * across, tip.1 + length * up), tip, class_colour(class), 2.0);
}
