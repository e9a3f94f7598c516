//! One self-contained page. maud escapes all text; only our own SVG and MathML go in raw.

use super::math::tex;
use crate::lesson::document::{Block, Document, Layout, Table, Worked};
use crate::lesson::expr::{Atom, Expr};
use crate::lesson::figures::{Figure, FigureId};
use crate::lesson::words::{Inline, Look, Span, Words, printable, say};
use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use maud::{DOCTYPE, Markup, PreEscaped, html};

/// A formula longer than this is cut into pieces, because browsers do not break MathML across lines.
const LONGEST_UNBROKEN: usize = 24;

/// Characters in a line of a table that fits a sheet of paper. A wider table is cut into parts.
const TABLE_ROOM: usize = 84;
/// Up to this many rows, a table is kept whole on one slide or sheet.
const SHORT_TABLE: usize = 20;

pub const POINTING: &str = include_str!("pointing.js");

struct Page<'a> {
    words: &'a Words,
    figures: &'a [Figure],
    frames: &'a [Figure],
    math: LatexToMathML,
}

/// What the handout and the live page both begin with.
pub fn head(title: &str) -> Markup {
    html! {
        meta charset="utf-8";
        meta name="viewport" content="width=device-width, initial-scale=1";
        title { (title) }
        link rel="icon" href="data:,";
        style { (PreEscaped(include_str!("page.css"))) }
    }
}

/// `frames` show the solver's iterates, one after another.
pub fn render(document: &Document, words: &Words, figures: &[Figure], frames: &[Figure]) -> String {
    if document.layout == Layout::Sheet {
        return bound(&words.plain(&document.title), words, &[&paper(document, words, figures.first())]);
    }
    let page = Page::new(words, figures, frames);
    let markup = html! {
        (DOCTYPE)
        html lang=(words.language.tag()) {
            head { (head(&words.plain(&document.title))) }
            body {
                nav aria-label=(words.plain(&say!("page-sections"))) {
                    @for (at, section) in document.sections.iter().enumerate() {
                        a href={ "#section-" (at + 1) } { (words.plain(&section.title)) }
                    }
                    button #present hidden title=(words.plain(&say!("page-present-hint"))) data-other=(words.plain(&say!("page-leave"))) { (words.plain(&say!("page-present"))) }
                }
                main {
                    h1 { (page.inline(&document.title)) }
                    (page.sections(document))
                }
                output #readout hidden {
                    span {}
                    button data-row=(words.plain(&say!("page-go-to-row"))) data-plot=(words.plain(&say!("page-go-to-plot"))) {}
                }
                script { (PreEscaped(POINTING)) (PreEscaped(include_str!("page.js"))) }
            }
        }
    };
    markup.into_string() + "\n"
}

/// A document to print, with no navigation and no script.
pub fn paper(document: &Document, words: &Words, figure: Option<&Figure>) -> String {
    let page = Page::new(words, figure.map_or(&[], std::slice::from_ref), &[]);
    let markup = html! {
        article.paper {
            h1 { (page.inline(&document.title)) }
            @for section in document.sections.iter().filter(|section| !section.blocks.is_empty()) {
                @if section.title != Inline::EMPTY { h2 { (page.inline(&section.title)) } }
                @for block in section.content() { (page.block(block)) }
            }
        }
    };
    markup.into_string() + "\n"
}

/// One file, in which each paper starts a page.
pub fn bound(title: &str, words: &Words, papers: &[&str]) -> String {
    let markup = html! {
        (DOCTYPE)
        html lang=(words.language.tag()) {
            head { (head(title)) style { (PreEscaped(include_str!("sheet.css"))) } }
            body { @for paper in papers { (PreEscaped(paper)) } }
        }
    };
    markup.into_string() + "\n"
}

/// Only the sections, without figures, for another page to hold.
pub fn sections(document: &Document, words: &Words) -> String {
    Page::new(words, &[], &[]).sections(document).into_string()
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

impl<'a> Page<'a> {
    fn new(words: &'a Words, figures: &'a [Figure], frames: &'a [Figure]) -> Self {
        let math = LatexToMathML::new(MathCoreConfig::default()).expect("there are no macros to go wrong");
        Self { words, figures, frames, math }
    }

    fn sections(&self, document: &Document) -> Markup {
        html! {
            @for (at, section) in document.sections.iter().enumerate() {
                section id={ "section-" (at + 1) } data-stage=[section.stage] {
                    h2 { (self.inline(&section.title)) }
                    @for block in section.content() { (self.block(block)) }
                }
            }
        }
    }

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
                Block::Formula(formulas) => div.formula { @for formula in formulas { div { (self.math(formula)) } } },
                Block::Worked(worked) => div.formula { @for results in worked { div { (self.math(&Worked::line(results))) } } },
                Block::Facts(facts) => pre.facts { @for fact in facts { span { (fact.text(self.words)) } } },
                Block::Listing { name, text } => pre { (printable(name)) ":" (lines(text)) },
                Block::Output(text) => pre { (lines(text)) },
                Block::Code(_, code) => pre.code { (lines(code)) },
                Block::Command(command) => pre.code { (printable(&command.line())) },
                Block::Table(table) => @for columns in table.parts(TABLE_ROOM, 3, self.words) { (self.table(table, &columns)) },
                Block::Check(passed, text) => p class=(if *passed { "passed" } else { "failed" }) { b { (if *passed { "✓ " } else { "✗ " }) } (self.inline(text)) },
                Block::Beside(blocks, id) => div.beside {
                    div { @for block in blocks { (self.block(block)) } }
                    @for figure in self.figures.iter().filter(|figure| figure.id == *id) { (PreEscaped(&figure.svg)) }
                },
                Block::Question { number, text, marks } => p.question { span { "[" (self.inline(marks)) "]" } b { (number) ". " } (self.inline(text)) },
                Block::Room(count) => div.room style={ "--lines: " (count) } {},
                Block::Figure(FigureId::Iterates) => (self.player()),
                Block::Figure(id) => @if let Some(figure) = self.figures.iter().find(|figure| figure.id == *id) { (shown(figure, false)) },
            }
        }
    }

    fn table(&self, table: &Table, columns: &[usize]) -> Markup {
        let about = |&column: &usize| {
            (column, (!table.is_numeric(column)).then_some("words"), table.column_points.get(column).copied().flatten())
        };
        let columns: Vec<_> = columns.iter().map(about).collect();
        html! {
            div.table.short[table.rows.len() <= SHORT_TABLE] { table {
                thead { tr { @for &(at, class, point) in &columns {
                    th scope="col" class=[class] data-column=[point] { (self.inline(&table.head[at])) }
                } } }
                tbody { @for row in &table.rows { tr data-point=[row.point] { @for &(at, class, point) in &columns {
                    td class=[class] data-column=[point] { (self.inline(&row.cells[at])) }
                } } } }
            } }
        }
    }

    /// Without scripts, and in print, only the last frame shows.
    fn player(&self) -> Markup {
        html! {
            @if let Some(last) = self.frames.len().checked_sub(1) {
                div.player {
                    label hidden { (self.words.plain(&say!("page-solver-step"))) " " input type="range" autocomplete="off" min="0" max=(last) value=(last); }
                    @for (at, frame) in self.frames.iter().enumerate() { (shown(frame, at != last)) }
                }
            }
        }
    }
}

fn shown(figure: &Figure, hidden: bool) -> Markup {
    html! { figure class=(figure.id.name()) hidden[hidden] { div.sheet { (PreEscaped(&figure.svg)) } figcaption { (figure.caption) } } }
}
