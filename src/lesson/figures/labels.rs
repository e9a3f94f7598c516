//! Puts a label beside each of a few points, where it covers the least.

use super::canvas::{Area, Canvas, Font, Spot};
use super::marks::FAINT;

const HEIGHT: f64 = 19.0;
/// How far a marker and its ring reach.
const MARKER: f64 = 17.0;

fn overlap(a: Area, b: Area) -> f64 {
    (a[2].min(b[2]) - a[0].max(b[0])).max(0.0) * (a[3].min(b[3]) - a[1].max(b[1])).max(0.0)
}

fn around((x, y): Spot, reach: f64) -> Area {
    [x - reach, y - reach, x + reach, y + reach]
}

pub fn place(canvas: &Canvas, area: Area, labels: &[(Spot, String)], lines: &[Vec<Spot>]) {
    let font = Font::SMALL;
    // Points that coincide share a label.
    let mut merged: Vec<(Spot, String)> = Vec::new();
    for (spot, text) in labels {
        match merged.iter_mut().find(|(other, _)| (other.0 - spot.0).hypot(other.1 - spot.1) < 3.0) {
            Some((_, known)) => *known += &format!(";  {text}"),
            None => merged.push((*spot, text.clone())),
        }
    }
    merged.sort_by_key(|(_, text)| std::cmp::Reverse(text.len()));
    let mut taken: Vec<Area> = merged.iter().map(|(spot, _)| around(*spot, MARKER - 2.0)).collect();
    let along = |pair: &[Spot]| {
        let (from, to) = (pair[0], pair[1]);
        let steps = ((to.0 - from.0).hypot(to.1 - from.1) / 4.0).ceil();
        (0..steps as usize).map(move |k| {
            around((from.0 + (to.0 - from.0) * k as f64 / steps, from.1 + (to.1 - from.1) * k as f64 / steps), 3.0)
        })
    };
    let on_lines: Vec<Area> = lines.iter().flat_map(|line| line.windows(2).flat_map(along)).collect();
    for ((x, y), text) in merged {
        let text = font.fitted(&text, 0.45 * (area[2] - area[0]));
        let half = (font.width(&text) / 2.0 + 2.0, HEIGHT / 2.0);
        let candidate = |k: usize| {
            let (angle, gap) = (std::f64::consts::TAU * (k % 16) as f64 / 16.0, MARKER + 1.0 + 17.0 * (k / 16) as f64);
            let (across, down) = (angle.cos(), -angle.sin());
            let near = (x + gap * across, y + gap * down);
            let centre =
                (near.0 + half.0 * (2.0 * across).clamp(-1.0, 1.0), near.1 + half.1 * (2.0 * down).clamp(-1.0, 1.0));
            let frame = [centre.0 - half.0, centre.1 - half.1, centre.0 + half.0, centre.1 + half.1];
            let covered = |others: &[Area]| others.iter().map(|&other| overlap(frame, other)).sum::<f64>();
            let outside = overlap(frame, frame) - overlap(frame, area);
            (50.0 * outside + 10.0 * covered(&taken) + covered(&on_lines) + gap, frame, near, gap)
        };
        let Some((_, frame, near, gap)) = (0..80).map(candidate).min_by(|a, b| a.0.total_cmp(&b.0)) else { continue };
        if gap > MARKER + 2.0 {
            canvas.line([(x + (near.0 - x) * 9.0 / gap, y + (near.1 - y) * 9.0 / gap), near], FAINT, 1.0);
        }
        canvas.text((frame[0] + 2.0, frame[1] + half.1), &text, font);
        taken.push(frame);
    }
}
