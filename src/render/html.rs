//! One self-contained page. maud escapes all text; only our own SVG and MathML go in raw.

use super::math::tex;
use crate::document::{Block, Document, Span, Table, plain, printable, spans};
use crate::plot::Figure;
use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use maud::{DOCTYPE, Markup, PreEscaped, html};

/// A formula longer than this is cut into pieces, because browsers do not break MathML across lines.
const LONGEST_UNBROKEN: usize = 24;

struct Page<'a> {
    figures: &'a [Figure],
    frames: &'a [Figure],
    math: LatexToMathML,
}

/// `frames` show the solver's iterates, one after another.
pub fn render(document: &Document, figures: &[Figure], frames: &[Figure]) -> String {
    let page = Page {
        figures,
        frames,
        math: LatexToMathML::new(MathCoreConfig::default()).expect("there are no macros to go wrong"),
    };
    let markup = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (plain(&document.title)) }
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                nav aria-label="Sections" {
                    @for (at, section) in document.sections.iter().enumerate() {
                        a href={ "#section-" (at + 1) } { (plain(&section.heading())) }
                    }
                    button #present hidden title="Arrow keys move, Escape leaves" { "Present" }
                }
                main {
                    h1 { (page.inline(&document.title)) }
                    @for (at, section) in document.sections.iter().enumerate() {
                        section id={ "section-" (at + 1) } {
                            h2 { (page.inline(&section.heading())) }
                            @for block in &section.blocks { (page.block(block)) }
                        }
                    }
                }
                output #readout hidden {}
                script { (PreEscaped(include_str!("page.js"))) }
            }
        }
    };
    markup.into_string() + "\n"
}

/// Cuts before each relation or sum that is not inside brackets.
fn pieces(formula: &str) -> Vec<&str> {
    let (mut pieces, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, c) in formula.char_indices() {
        depth += i32::from(c == '(') - i32::from(c == ')');
        let is_joint = [" = ", " + ", " − ", "   "].iter().any(|joint| formula[at..].starts_with(joint));
        let length = formula[start..at].chars().count();
        if is_joint
            && length > if depth == 0 { 4 } else { LONGEST_UNBROKEN }
            && formula.chars().count() > LONGEST_UNBROKEN
        {
            pieces.push(&formula[start..at]);
            start = at;
        }
    }
    pieces.push(&formula[start..]);
    pieces
}

impl Page<'_> {
    fn math(&self, formula: &str) -> Markup {
        html! {
            @for (at, piece) in pieces(formula).into_iter().enumerate() {
                // The empty group keeps the space before a leading operator.
                @match self.math.convert_with_local_state(&format!("{}{}", if at > 0 { "{}" } else { "" }, tex(piece)), MathDisplay::Inline) {
                    Ok(converted) => { @if at > 0 { wbr; } (PreEscaped(converted.mathml)) }
                    Err(_) => span.untypeset { (piece) },
                }
            }
        }
    }

    fn inline(&self, markup: &str) -> Markup {
        html! {
            @for span in spans(markup) {
                @match span {
                    Span::Text(text) => (text),
                    Span::Math(formula) => (self.math(&formula)),
                    Span::Code(code) => code { (code) },
                }
            }
        }
    }

    fn block(&self, block: &Block) -> Markup {
        let lines = |text: &str| text.lines().map(printable).collect::<Vec<_>>().join("\n");
        html! {
            @match block {
                Block::Prose(text) | Block::Finding(text) => p { (self.inline(text)) },
                Block::List(items) => ul { @for item in items { li { (self.inline(item)) } } },
                Block::Formula(formula) | Block::Worked(formula) => div.formula { @for line in formula.lines() { div { (self.math(line)) } } },
                Block::Facts(facts) => pre.facts { (lines(&facts.join("\n"))) },
                Block::Listing(text) => pre { (lines(text)) },
                Block::Code(_, code) => pre.code { (lines(code)) },
                Block::Table(table) => (self.table(table)),
                Block::Check(passed, text) => p class=(if *passed { "passed" } else { "failed" }) { b { (if *passed { "✓ " } else { "✗ " }) } (self.inline(text)) },
                Block::Figure("iterates") => (self.player()),
                Block::Figure(name) => @if let Some(figure) = self.figures.iter().find(|figure| figure.name == *name) { (shown(figure, false)) },
            }
        }
    }

    fn table(&self, table: &Table) -> Markup {
        let classes: Vec<Option<&str>> =
            (0..table.head.len()).map(|column| (!table.is_numeric(column)).then_some("words")).collect();
        html! {
            div.table tabindex="0" { table {
                thead { tr { @for (cell, class) in table.head.iter().zip(&classes) { th scope="col" class=[class] { (self.inline(cell)) } } } }
                tbody { @for row in &table.rows {
                    tr data-point=[row.point] { @for (cell, class) in row.cells.iter().zip(&classes) { td class=[class] { (self.inline(cell)) } } }
                } }
            } }
        }
    }

    /// Without scripts, and in print, only the last frame shows.
    fn player(&self) -> Markup {
        html! {
            @if let Some(last) = self.frames.len().checked_sub(1) {
                div.player {
                    label hidden { "Solver step " input type="range" min="0" max=(last) value=(last); }
                    @for (at, frame) in self.frames.iter().enumerate() { (shown(frame, at != last)) }
                }
            }
        }
    }
}

fn shown(figure: &Figure, hidden: bool) -> Markup {
    html! { figure hidden[hidden] { (PreEscaped(&figure.svg)) figcaption { (figure.caption) } } }
}
