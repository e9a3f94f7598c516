//! The rows along f itself. A flat slice can put a row on the wrong side of the boundary, and this cannot.

use super::Subject;
use super::canvas::{Area, Canvas, Font, LEAST_TEXT, Spot};
use super::chart::{self, Axis, Chart, Ticks};
use super::marks::{INK, Key, MUTED, Mark, class_colour, radius_for, tint};
use super::regions::inside_colour;
use super::rows::{self, class_name};
use super::scene::plane_axes;
use super::standing::Standings;
use crate::lesson::words::{Inline, say};
use crate::math::points::{Points, dot};
use crate::stages::Goal;
use crate::study::view::{Axes, Shown};
use plotters::style::text_anchor::HPos;

/// With more classes than this, each gets a panel, and not each pair.
const MOST_CLASSES_IN_PAIRS: usize = 4;
/// In pixels.
const LEAST_NAME: f64 = 70.0;
/// Its multiples spread the rows of a panel evenly.
const GOLDEN: f64 = 0.618_033_988_749_895;

struct Panel {
    /// The class to the left of f = 0, unless that is all the others, and the class to the right.
    sides: (Option<usize>, usize),
    rows: Vec<(Shown, f64)>,
}

pub struct Panels<'a> {
    subject: Subject<'a>,
    panels: Vec<Panel>,
    /// Each class's name, if the panels are labelled.
    names: Vec<String>,
    across: Axis,
    /// For a single panel: the view's own axis that says most beyond f, and which it is.
    up: Option<(Axis, usize)>,
    has_strays: bool,
}

impl<'a> Panels<'a> {
    /// Made before the frame is drawn, because a name that cannot be drawn adds a footnote to it.
    pub fn new(subject: Subject<'a>, canvas: &Canvas) -> Option<Self> {
        let (lesson, shown) = (subject.lesson, &subject.view.shown);
        let (model, data) = (&lesson.fit.scored?.model, lesson.data());
        let f = match subject.sight?.predictions.as_ref().filter(|predictions| !predictions.f.is_empty()) {
            Some(predictions) => Points::new(predictions.f.clone(), 1),
            None => model.values(&lesson.fit.rows.x, &shown.iter().map(|shown| shown.row).collect::<Vec<_>>()),
        };
        let (pairs, classes) = (&model.decisions.pairs, lesson.fit.rows.outcomes());
        let panel = |sides: (Option<usize>, usize), value: &dyn Fn(&[f64]) -> f64| {
            let is_own = |class: usize| classes == 2 || Some(class) == sides.0 || class == sides.1;
            let own = shown.iter().zip(f.points()).filter(|(shown, _)| is_own(data.labels[shown.row]));
            Panel { sides, rows: own.map(|(shown, f)| (*shown, value(f.values))).collect() }
        };
        let closest_contest = |class: usize, f: &[f64]| {
            let lead = |(&(a, b), &f): (&(usize, usize), &f64)| {
                (a == class || b == class).then_some(if b == class { f } else { -f })
            };
            pairs.iter().zip(f).filter_map(lead).fold(f64::INFINITY, f64::min)
        };
        let panels: Vec<Panel> = match classes <= MOST_CLASSES_IN_PAIRS {
            true => pairs.iter().enumerate().map(|(k, &(a, b))| panel((Some(a), b), &|f| f[k])).collect(),
            false => (0..classes).map(|class| panel((None, class), &|f| closest_contest(class, f))).collect(),
        };

        let all: Vec<f64> = panels.iter().flat_map(|panel| panel.rows.iter().map(|row| row.1)).collect();
        let is_stray = rows::strays(&all);
        let usual = all.iter().zip(&is_stray).filter(|(_, is_stray)| !**is_stray).map(|(f, _)| *f);
        let edges = if lesson.goal() == Goal::Classify { [-1.2, 1.2] } else { [0.0; 2] };
        let title =
            if panels[0].sides.0.is_some() { "f(x)".into() } else { canvas.say(say!("figure-closest-contest")) };
        let names = (0..classes).filter(|_| classes > 2).map(|class| class_name(canvas, data, class)).collect();
        let up = (classes == 2).then(|| beside_f(subject, canvas, &all));
        let across = Axis::covering(title, usual.chain(edges), 0.05);
        Some(Self { subject, panels, names, across, up, has_strays: is_stray.contains(&true) })
    }

    /// With the labels and limits that were asked for, where these panels are the whole plot.
    pub fn alone(self) -> Self {
        let [across, up] = self.subject.style.axes;
        Self { across: self.across.chosen(across), up: self.up.map(|(axis, k)| (axis.chosen(up), k)), ..self }
    }

    pub fn keys(&self, canvas: &Canvas) -> Vec<Key> {
        let second = match self.subject.lesson.goal() {
            Goal::Enclose => (Mark::Patch(inside_colour()), canvas.say(say!("figure-inside"))),
            _ => (Mark::Dashes(MUTED), "f(x) = ±1".into()),
        };
        [(Mark::Line(INK), "f(x) = 0".into()), second]
            .into_iter()
            .chain(self.has_strays.then(|| rows::stray_key(canvas)))
            .collect()
    }

    /// Whether the panels say which class is which, where they have the whole width.
    pub fn name_the_classes(&self, canvas: &Canvas) -> bool {
        let has_room =
            canvas.size.0 >= 5.0 * LEAST_NAME && canvas.size.1 >= 2.5 * LEAST_TEXT * self.panels.len() as f64;
        self.panels[0].sides.0.is_none() && has_room
    }

    /// How to read a panel of one class.
    pub fn note(&self) -> Option<Inline> {
        self.panels[0].sides.0.is_none().then(|| say!("figure-contests"))
    }

    /// Returns where each row was drawn.
    pub fn draw(&self, canvas: &Canvas, area: Area, standings: &Standings) -> Vec<(Shown, Spot)> {
        let (count, font) = (self.panels.len(), Font { size: LEAST_TEXT, ..Font::SMALL });
        let room = 0.24 * (area[2] - area[0]);
        // Where names would be cut to nothing, the legend's markers stand for them.
        let names: Vec<String> =
            self.names.iter().filter(|_| room >= LEAST_NAME).map(|name| font.fitted(name, room)).collect();
        let gutter = names.iter().map(|name| font.width(name)).fold(12.0, f64::max) + 8.0;
        let spread = Axis::covering("", [0.0, 1.0], 0.2).with(Ticks::None);
        let up = self.up.as_ref().map_or(&spread, |(axis, _)| axis);
        let mut inside = chart::inside(area, up);
        if count > 1 {
            inside[0] = area[0] + gutter;
            inside[2] = area[2] - if self.panels[0].sides.0.is_some() { gutter } else { 8.0 };
        }
        let (height, mut all) = ((inside[3] - inside[1]) / count as f64, Vec::new());
        let radius = radius_for(self.subject.view.shown.len()).min(0.2 * height).max(1.5);
        for (at, panel) in self.panels.iter().enumerate() {
            let top = inside[1] + at as f64 * height;
            let own =
                [inside[0], top, inside[2], top + height - if at + 1 < count { (0.08 * height).min(6.0) } else { 0.0 }];
            let chart = Chart::new(own, self.across.clone(), up.clone());
            self.draw_sides(canvas, &chart, panel.sides);
            let label = |class: usize, edge: f64, way: f64, align: HPos| match names.get(class) {
                Some(name) if at % (font.size / height).ceil() as usize == 0 => {
                    canvas.text((edge + 6.0 * way, top + height / 2.0), name, Font { align, ..font })
                }
                Some(_) => {}
                None => canvas.mark(rows::class_mark(class), &[(edge + 10.0 * way, top + height / 2.0)], 5.0),
            };
            if count > 1 {
                label(panel.sides.0.unwrap_or(panel.sides.1), own[0], -1.0, HPos::Right);
            }
            if count > 1 && panel.sides.0.is_some() {
                label(panel.sides.1, own[2], 1.0, HPos::Left);
            }
            let mut placed = Vec::new();
            for (k, &(shown, f)) in panel.rows.iter().enumerate() {
                let place =
                    (f, self.up.as_ref().map_or((k as f64 * GOLDEN).fract(), |&(_, k)| <[f64; 2]>::from(shown.at)[k]));
                if chart.covers(place) {
                    placed.push((shown, chart.spot(place)));
                } else {
                    rows::point_to(canvas, &chart, place, self.subject.lesson.data().labels[shown.row]);
                }
            }
            standings.draw(canvas, self.subject, &placed, radius);
            all.extend(placed);
        }
        Chart::new(inside, self.across.clone(), up.clone()).draw_axes(canvas);
        all
    }

    fn draw_sides(&self, canvas: &Canvas, chart: &Chart, (left, right): (Option<usize>, usize)) {
        let [start, top, end, bottom] = chart.area;
        let upright = |f: f64| [top, bottom].map(|y| (chart.spot((f, 0.0)).0, y));
        let shade = |f: f64, edge: f64, colour| {
            canvas.fill([upright(f)[0].0.min(edge), top, upright(f)[0].0.max(edge), bottom], colour)
        };
        let is_on_the_axis = |f: f64| (chart.x.range.0..=chart.x.range.1).contains(&f);
        if self.subject.lesson.goal() == Goal::Enclose {
            shade(0.0, end, inside_colour());
        } else {
            for (sign, edge, colour) in
                [(-1.0, start, left.map_or(MUTED, class_colour)), (1.0, end, class_colour(right))]
            {
                shade(0.0, edge, tint(colour, 0.07));
                shade(sign, edge, tint(colour, 0.17));
                canvas.dashes(upright(sign).into_iter().filter(|_| is_on_the_axis(sign)), colour);
            }
        }
        canvas.line(upright(0.0).into_iter().filter(|_| is_on_the_axis(0.0)), INK, 2.4);
    }
}

/// Of the view's two axes, the one that is less correlated with f.
fn beside_f(subject: Subject, canvas: &Canvas, f: &[f64]) -> (Axis, usize) {
    let view = subject.view;
    let along = |k: usize| view.shown.iter().map(|shown| <[f64; 2]>::from(shown.at)[k]).collect::<Vec<f64>>();
    let likeness = |mut values: Vec<f64>| {
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        for value in &mut values {
            *value -= mean;
        }
        dot(&values, f).powi(2) / dot(&values, &values)
    };
    let k = usize::from(view.axes != Axes::Line && likeness(along(1)) < likeness(along(0)));
    let (values, is_stray) = (along(k), rows::strays(&along(k)));
    let usual = values.into_iter().zip(is_stray).filter(|(_, is_stray)| !is_stray).map(|(value, _)| value);
    let (title, units) = plane_axes(canvas, subject.lesson.data(), view)[k].clone();
    (Axis { units, ..Axis::covering(title, usual, 0.08) }, k)
}
