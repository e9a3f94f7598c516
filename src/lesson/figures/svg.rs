//! The back end that plotters draws on. It writes compact SVG, which `raster.rs` turns into pixels.
//!
//! plotters has whole-number coordinates, so they are kept in tenths of a pixel to stay smooth.

use super::fonts;
use maud::html;
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind, FontStyle,
    FontTransform,
};
use std::cell::RefCell;
use std::convert::Infallible;
use std::rc::Rc;

pub const UNITS: f64 = 10.0;

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

#[derive(Clone)]
pub struct Svg {
    size: (u32, u32),
    sheet: Rc<RefCell<Sheet>>,
}

#[derive(Default)]
struct Sheet {
    body: String,
    /// The attributes of the path that is still open.
    open_path: Option<String>,
    is_dashed: bool,
}

fn paint(attribute: &str, colour: BackendColor) -> String {
    let (r, g, b) = colour.rgb;
    let opacity = if colour.alpha < 1.0 { format!(" {attribute}-opacity=\"{}\"", colour.alpha) } else { String::new() };
    format!("{attribute}=\"#{r:02x}{g:02x}{b:02x}\"{opacity}")
}

fn outline(points: impl IntoIterator<Item = BackendCoord>) -> String {
    let mut last = None;
    let step = |point: BackendCoord| match last.replace(point) {
        None => format!("M{} {}", point.0, point.1),
        Some(from) => format!("l{} {}", point.0 - from.0, point.1 - from.1),
    };
    points.into_iter().map(step).collect()
}

impl Svg {
    pub fn new(size: (u32, u32)) -> Self {
        Self { size, sheet: Rc::default() }
    }

    pub fn set_dashed(&self, is_dashed: bool) {
        self.sheet.borrow_mut().is_dashed = is_dashed;
    }

    /// Adds an element that plotters has no word for.
    pub fn element(&self, markup: &str) {
        let mut sheet = self.sheet.borrow_mut();
        if sheet.open_path.take().is_some() {
            sheet.body += "\"/>\n";
        }
        sheet.body += markup;
    }

    /// An empty path that carries these lines. The live page draws the last ones in it, as a ghost of the boundary.
    pub fn ghost(&self, lines: impl Iterator<Item = Vec<BackendCoord>>) {
        self.element(&html! { path.ghost data-outline=(lines.map(outline).collect::<String>()) {} }.into_string());
    }

    /// Shapes drawn one after another in the same style become one path. That keeps files small, and lets
    /// a loop that runs the other way round cut a hole.
    fn shape(&self, data: &str, style: &impl BackendStyle, is_filled: bool) -> Drawn {
        let dashes = if self.sheet.borrow().is_dashed { " stroke-dasharray=\"80 55\"" } else { "" };
        let attributes = match is_filled {
            true => paint("fill", style.color()),
            false => format!("{} stroke-width=\"{}\"{dashes}", paint("stroke", style.color()), style.stroke_width()),
        };
        if style.color().alpha > 0.0 {
            if self.sheet.borrow().open_path.as_ref() != Some(&attributes) {
                self.element(&format!("<path {attributes} d=\""));
                self.sheet.borrow_mut().open_path = Some(attributes);
            }
            self.sheet.borrow_mut().body += data;
        }
        Ok(())
    }

    /// `inches` is the size that the figure asks to be shown at.
    pub fn finish(&self, description: &str, inches: (f64, f64)) -> String {
        self.element("");
        let (width, height) = self.size;
        let markup = html! {
            svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label=(description) viewBox={ "0 0 " (width) " " (height) }
                width={ (inches.0) "in" } height={ (inches.1) "in" } fill="none" stroke-linejoin="round" font-family=(fonts::FAMILIES) {
                (maud::PreEscaped(&self.sheet.borrow().body))
            }
        };
        markup.into_string() + "\n"
    }
}

impl DrawingBackend for Svg {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Drawn {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn draw_line<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S) -> Drawn {
        self.draw_path([from, to], style)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        (x, y): BackendCoord,
        (right, bottom): BackendCoord,
        style: &S,
        fill: bool,
    ) -> Drawn {
        self.shape(&format!("M{x} {y}h{}v{}h{}z", right - x, bottom - y, x - right), style, fill)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> Drawn {
        self.shape(&outline(path), style, false)
    }

    fn draw_circle<S: BackendStyle>(&mut self, (x, y): BackendCoord, r: u32, style: &S, fill: bool) -> Drawn {
        let (left, across) = (x - r as i32, 2 * r);
        self.shape(&format!("M{left} {y}a{r} {r} 0 0 1 {across} 0a{r} {r} 0 0 1-{across} 0z"), style, fill)
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, corners: I, style: &S) -> Drawn {
        self.shape(&(outline(corners) + "z"), style, true)
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, (x, y): BackendCoord) -> Drawn {
        let anchor = match style.anchor().h_pos {
            HPos::Left => None,
            HPos::Center => Some("middle"),
            HPos::Right => Some("end"),
        };
        let drop = match style.anchor().v_pos {
            VPos::Top => 0.76,
            VPos::Center => 0.36,
            VPos::Bottom => 0.0,
        };
        let (r, g, b) = style.color().rgb;
        let turn = matches!(style.transform(), FontTransform::Rotate270).then(|| format!("rotate(-90 {x} {y})"));
        let weight = matches!(style.style(), FontStyle::Bold).then_some("bold");
        let markup = html! {
            text x=(x) y=(y + (drop * style.size()) as i32) font-size=(style.size().round()) fill=(format!("#{r:02x}{g:02x}{b:02x}"))
                text-anchor=[anchor] font-weight=[weight] transform=[turn] { (crate::lesson::words::printable(text)) }
        };
        if !text.is_empty() {
            self.element(&(markup.into_string() + "\n"));
        }
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(
        &self,
        text: &str,
        style: &S,
    ) -> Result<(u32, u32), DrawingErrorKind<Infallible>> {
        Ok(((fonts::width(text, matches!(style.style(), FontStyle::Bold)) * style.size()) as u32, style.size() as u32))
    }
}
