//! What every figure has around its plot: a heading, a legend and footnotes, laid out for the size of the sheet.

use super::Heading;
use super::canvas::{Area, Canvas, Font, LEAST_TEXT};
use super::marks::{Key, MUTED, Mark};
use crate::lesson::words::{Inline, breaks};

/// The least share of a small sheet's height that is left to the plot and its axes.
const PLOT_SHARE: f64 = 0.5;
const JOINT: &str = "  ·  ";

/// In pixels of the sheet.
struct Spacing {
    edge: f64,
    /// Above the heading, and below it.
    head: (f64, f64),
    /// The size of the text, and the height of its line.
    title: (f64, f64),
    subtitle: (f64, f64),
    legend: (f64, f64),
    note_line: f64,
    /// Around the text of a legend's entry: for its mark, and after it.
    key: (f64, f64),
}

const ROOMY: Spacing = Spacing {
    edge: 22.0,
    head: (11.0, 11.0),
    title: (24.0, 38.0),
    subtitle: (17.0, 28.0),
    legend: (15.0, 26.0),
    note_line: 20.0,
    key: (38.0, 12.0),
};
const TIGHT: Spacing = Spacing {
    edge: 6.0,
    head: (3.0, 6.0),
    title: (17.0, 22.0),
    subtitle: (LEAST_TEXT, 17.0),
    legend: (LEAST_TEXT, 18.0),
    note_line: 16.0,
    key: (23.0, 8.0),
};

/// Joins as many pieces into each line as fit.
fn flowed<T>(pieces: impl IntoIterator<Item = T>, fits: impl Fn(&[T], &T) -> bool) -> Vec<Vec<T>> {
    let mut lines: Vec<Vec<T>> = Vec::new();
    for piece in pieces {
        match lines.last_mut().filter(|line| fits(line, &piece)) {
            Some(line) => line.push(piece),
            None => lines.push(vec![piece]),
        }
    }
    lines
}

fn wrapped<'a>(pieces: impl IntoIterator<Item = &'a str>, joint: &str, room: f64) -> Vec<String> {
    let font = Font { size: LEAST_TEXT, ..Font::SMALL };
    let fits = |line: &[&str], next: &&str| font.width([line, &[next]].concat().join(joint).trim_end()) <= room;
    flowed(pieces, fits).iter().map(|line| line.join(joint).trim_end().into()).collect()
}

impl Canvas<'_> {
    fn spacing(&self) -> Spacing {
        if self.is_small() { TIGHT } else { ROOMY }
    }

    fn room(&self) -> f64 {
        self.size.0 - 2.0 * self.spacing().edge
    }

    /// Draws everything around the plot, and returns the area that is left for it.
    pub fn frame(&self, title: String, subtitle: &[Inline], legend: &[Key], footnotes: &[Inline]) -> Area {
        let (spacing, height) = (self.spacing(), self.size.1);
        let notes = footnotes.iter().cloned().chain(self.lacks_a_font.get().then(super::font_advice));
        let notes: Vec<String> =
            notes.flat_map(|note| wrapped(breaks::pieces(&self.say(note)), "", self.room())).collect();
        let mut bottom = height - spacing.head.0.min(8.0);
        for line in notes.iter().rev().take((0.25 * height / spacing.note_line) as usize) {
            let font = Font { size: LEAST_TEXT, colour: MUTED, ..Font::LABEL };
            self.text((self.size.0 / 2.0, bottom - spacing.note_line / 2.0), &font.fitted(line, self.room()), font);
            bottom -= spacing.note_line;
        }
        // The legend has the first claim on what the plot can spare, because the plot cannot be read without it.
        let spare = |bottom: f64| bottom - PLOT_SHARE * height - spacing.head.0 - spacing.head.1;
        let title_line = if self.style.heading == Heading::None { 0.0 } else { spacing.title.1 };
        let most_lines = (((spare(bottom) - title_line) / spacing.legend.1) as usize).clamp(2, 5);
        bottom = self.legend(legend, bottom - 3.0, most_lines);
        if self.style.live.is_some() {
            // A live plot must not change size when its legend gains a line.
            bottom = bottom.min(height - 11.0 - if self.is_narrow() { 4.0 } else { 2.0 } * spacing.legend.1);
        }
        let top = self.heading(title, subtitle, spare(bottom));
        [spacing.edge, top, self.size.0 - spacing.edge, bottom - spacing.head.0.min(6.0)]
    }

    /// Draws as much of the subtitle as there is `spare` height for, and returns where the plot may start.
    fn heading(&self, title: String, subtitle: &[Inline], spare: f64) -> f64 {
        let (spacing, parts): (_, Vec<String>) =
            (self.spacing(), subtitle.iter().map(|part| self.say(part.clone())).collect());
        let mut top = spacing.head.0;
        let mut write = |text: &str, font: Font, line: f64| {
            let font = font.shrunk(text, self.room());
            self.text((spacing.edge, top + line / 2.0), &font.fitted(text, self.room()), font);
            top += line;
        };
        let plain = Font { size: spacing.subtitle.0, colour: MUTED, ..Font::SMALL };
        if self.style.live.is_some() {
            // The live page has the title elsewhere, and needs the room.
            let (first, rest) = parts.split_at(if self.is_narrow() { 1 } else { parts.len() });
            write(&first.join(JOINT), plain, 20.0);
            write(&rest.join(JOINT), plain, if self.is_narrow() { 20.0 } else { 0.0 });
        } else if self.style.heading != Heading::None {
            write(&title, Font { size: spacing.title.0, bold: true, ..Font::SMALL }, spacing.title.1);
            let lines = ((spare - spacing.title.1) / spacing.subtitle.1) as usize;
            let most = if self.style.heading == Heading::Full { lines.min(2) } else { 0 };
            let lines = wrapped(parts.iter().map(String::as_str), JOINT, self.room());
            for line in lines.iter().flat_map(|line| wrapped(breaks::pieces(line), "", self.room())).take(most) {
                write(&line, plain, spacing.subtitle.1);
            }
        }
        top + spacing.head.1
    }

    /// Flows the entries into centred lines above `bottom`, and returns their top.
    fn legend(&self, entries: &[Key], bottom: f64, most_lines: usize) -> f64 {
        let (spacing, room) = (self.spacing(), self.room());
        let font = Font { size: spacing.legend.0, ..Font::SMALL };
        let width = |(_, text): &Key| spacing.key.0 + font.width(text) + spacing.key.1;
        let used = |line: &[Key]| line.iter().map(width).sum::<f64>();
        let lines_with = |longest_name: f64| {
            let cut = |(mark, text): &Key| {
                (*mark, font.fitted(text, if matches!(mark, Mark::Solid(..)) { longest_name } else { room - 50.0 }))
            };
            let entries: Vec<Key> = entries.iter().map(cut).collect();
            let fewest = flowed(entries.clone(), |line, next| used(line) + width(next) <= room);
            // Lines of about equal length look better than a full one and a stub.
            let goal = used(&entries) / fewest.len() as f64;
            let even =
                flowed(entries, |line, next| used(line) + width(next) <= room && used(line) + width(next) / 3.0 < goal);
            if even.len() == fewest.len() { even } else { fewest }
        };
        let mut attempts = [290.0, 195.0, 120.0].into_iter().map(|longest| lines_with(f64::min(longest, room - 50.0)));
        let mut lines = attempts.find(|lines| lines.len() <= most_lines).unwrap_or_else(|| lines_with(83.0));
        // The last line explains the rings and crosses, so a long list of classes is cut before it.
        if lines.len() > most_lines {
            lines.drain(most_lines - 1..lines.len() - 1);
            self.text((self.size.0 - 15.0, bottom - spacing.legend.1), "…", font);
        }
        let top = bottom - spacing.legend.1 * lines.len() as f64;
        for (at, line) in lines.iter().enumerate() {
            let (mut x, y) = ((self.size.0 - used(line)) / 2.0, top + (at as f64 + 0.5) * spacing.legend.1);
            for entry in line {
                self.mark(entry.0, &[(x + 0.5 * spacing.key.0, y)], 5.0);
                self.text((x + spacing.key.0, y), &entry.1, font);
                x += width(entry);
            }
        }
        top
    }
}
