//! One self-contained page. maud escapes all text; only our own SVG and MathML go in raw.

use super::math::tex;
use crate::lesson::document::{Block, Document, Table, Worked};
use crate::lesson::expr::{Atom, Expr};
use crate::lesson::figures::{Figure, FigureId};
use crate::lesson::words::{Inline, Look, Span, Words, printable, say};
use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use maud::{DOCTYPE, Markup, PreEscaped, html};

/// A formula longer than this is cut into pieces, because browsers do not break MathML across lines.
const LONGEST_UNBROKEN: usize = 24;

struct Page<'a> {
    words: &'a Words,
    figures: &'a [Figure],
    frames: &'a [Figure],
    math: LatexToMathML,
}

/// `frames` show the solver's iterates, one after another.
pub fn render(document: &Document, words: &Words, figures: &[Figure], frames: &[Figure]) -> String {
    let page = Page {
        words,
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
                title { (words.plain(&document.title)) }
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                nav aria-label=(words.plain(&say!("page-sections"))) {
                    @for (at, section) in document.sections.iter().enumerate() {
                        a href={ "#section-" (at + 1) } { (words.plain(&section.title)) }
                    }
                    button #present hidden title=(words.plain(&say!("page-present-hint"))) data-other=(words.plain(&say!("page-leave"))) { (words.plain(&say!("page-present"))) }
                }
                main {
                    h1 { (page.inline(&document.title)) }
                    @for (at, section) in document.sections.iter().enumerate() {
                        section id={ "section-" (at + 1) } {
                            h2 { (page.inline(&section.title)) }
                            @for block in section.content() { (page.block(block)) }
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

/// Joins a formula's shortest pieces, and all of a short formula.
fn pieces(formula: &Expr) -> Vec<Vec<Atom>> {
    let shortest = if formula.symbols().chars().count() > LONGEST_UNBROKEN { 5 } else { usize::MAX };
    let mut pieces: Vec<Vec<Atom>> = Vec::new();
    for piece in formula.pieces() {
        match pieces.last_mut().filter(|last| last.len() < shortest) {
            Some(last) => last.extend_from_slice(piece),
            None => pieces.push(piece.to_vec()),
        }
    }
    pieces
}

impl Page<'_> {
    fn math(&self, formula: &Expr) -> Markup {
        html! {
            @for (at, piece) in pieces(formula).into_iter().enumerate() {
                // The empty group keeps the space before a leading operator.
                @let source = format!("{}{}", if at > 0 { "{}" } else { "" }, tex(&piece, self.words));
                @match self.math.convert_with_local_state(&source, MathDisplay::Inline) {
                    Ok(converted) => { @if at > 0 { wbr; } (PreEscaped(converted.mathml)) }
                    Err(_) => span.untypeset { (self.words.formula(&Expr(piece))) },
                }
            }
        }
    }

    fn inline(&self, text: &Inline) -> Markup {
        html! {
            @for span in self.words.spans(text) {
                @match span {
                    Span::Text(text) => (text),
                    Span::Math(formula) => (self.math(&formula)),
                    Span::Code(code) => code { (code) },
                    Span::Styled(Look::Bold, inside) => strong { (self.inline(&Inline::Spans(inside))) },
                    Span::Styled(Look::Italic, inside) => em { (self.inline(&Inline::Spans(inside))) },
                    Span::Styled(Look::Link(address), inside) => a href=(address) { (self.inline(&Inline::Spans(inside))) },
                }
            }
        }
    }

    fn block(&self, block: &Block) -> Markup {
        let lines = |text: &str| text.lines().map(printable).collect::<Vec<_>>().join("\n");
        html! {
            @match block {
                Block::Text(text) | Block::Finding(text) => p { (self.inline(text)) },
                Block::Notice(items) | Block::List(items) => ul { @for item in items { li { (self.inline(item)) } } },
                Block::Formula(formulas) | Block::Statements(formulas) => div.formula { @for formula in formulas { div { (self.math(formula)) } } },
                Block::Worked(worked) => div.formula { @for results in worked { div { (self.math(&Worked::line(results))) } } },
                Block::Facts(facts) => pre.facts { (facts.iter().map(|fact| fact.text(self.words)).collect::<Vec<_>>().join("\n")) },
                Block::Listing { name, text } => pre { (printable(name)) ":" (lines(text)) },
                Block::Output(text) => pre { (lines(text)) },
                Block::Code(_, code) => pre.code { (lines(code)) },
                Block::Command(command) => pre.code { (printable(&command.line())) },
                Block::Table(table) => (self.table(table)),
                Block::Check(passed, text) => p class=(if *passed { "passed" } else { "failed" }) { b { (if *passed { "✓ " } else { "✗ " }) } (self.inline(text)) },
                Block::Figure(FigureId::Iterates) => (self.player()),
                Block::Figure(id) => @if let Some(figure) = self.figures.iter().find(|figure| figure.id == *id) { (shown(figure, false)) },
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
                    label hidden { (self.words.plain(&say!("page-solver-step"))) " " input type="range" min="0" max=(last) value=(last); }
                    @for (at, frame) in self.frames.iter().enumerate() { (shown(frame, at != last)) }
                }
            }
        }
    }
}

fn shown(figure: &Figure, hidden: bool) -> Markup {
    html! { figure hidden[hidden] { (PreEscaped(&figure.svg)) figcaption { (figure.caption) } } }
}
