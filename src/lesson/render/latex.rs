//! A LaTeX article that compiles as it is with pdfLaTeX, XeLaTeX or LuaLaTeX.

use super::Linked;
use super::math::{command, tex};
use crate::lesson::document::{Block, Document, Layout, Row, Table, Worked};
use crate::lesson::expr::{Expr, SUBSCRIPTS, SUPERSCRIPTS, translated};
use crate::lesson::words::{Inline, Look, Span, Words, printable};
use std::collections::BTreeSet;

const PREAMBLE: &str = include_str!("preamble.tex");
/// Characters in a line of a table, at its type size, across a page and across a column.
const TABLE_ROOM: (usize, usize) = (92, 64);
/// A longer table is cut into parts, so that a page never breaks inside one and a single pass of LaTeX is enough.
const TABLE_ROWS: usize = 24;

pub fn render(document: &Document, words: &Words, figures: &[Linked]) -> String {
    bound(document.layout, &[&body(document, words, figures)])
}

pub fn body(document: &Document, words: &Words, figures: &[Linked]) -> String {
    let title = format!("\\heading{{{}}}", inline(&document.title, words));
    let (mut body, room) = match document.layout {
        Layout::Article | Layout::Sheet => (format!("{title}\n\n"), TABLE_ROOM.0),
        Layout::Report => (format!("\\twocolumn[{{{title}\\bigskip}}]\n\n"), TABLE_ROOM.1),
    };
    for section in document.sections.iter().filter(|section| !section.blocks.is_empty()) {
        body.extend(
            (section.title != Inline::EMPTY).then(|| format!("\\section*{{{}}}\n\n", inline(&section.title, words))),
        );
        body.extend(
            section.content().filter_map(|block| latex_of(block, words, figures, room)).map(|block| block + "\n\n"),
        );
    }
    body
}

/// One file, in which each body starts a page.
pub fn bound(layout: Layout, bodies: &[&str]) -> String {
    let body = bodies.join("\\newpage\\setcounter{page}{1}\n");
    let class = match layout {
        Layout::Article => include_str!("article.tex"),
        Layout::Report => include_str!("report.tex"),
        Layout::Sheet => include_str!("sheet.tex"),
    };
    // Only a document with Chinese text needs the packages for it.
    let (engine, packages) = if body.chars().any(is_chinese) {
        ("% !TEX program = xelatex\n", include_str!("chinese.tex"))
    } else {
        ("", "")
    };
    // At a character with no glyph, pdfLaTeX stops and XeLaTeX leaves a gap. This prints its code point instead.
    let unusual: BTreeSet<char> = body.chars().filter(|c| !c.is_ascii()).collect();
    let fallback = |c: char| {
        format!("\\{}{{{c}}}{{{:04X}}}\n", if is_chinese(c) { "hanfallback" } else { "fallback" }, u32::from(c))
    };
    let fallbacks: String = unusual.into_iter().map(fallback).collect();
    format!("{engine}{class}{PREAMBLE}{packages}{fallbacks}\\begin{{document}}\n{body}\\end{{document}}\n")
}

fn is_chinese(c: char) -> bool {
    matches!(c, '\u{3001}'..='\u{30ff}' | '\u{4e00}'..='\u{9fa5}' | '\u{ff01}'..='\u{ff5e}')
}

/// For a character that the text fonts lack, even in the middle of text.
fn as_mathematics(c: char) -> Option<String> {
    let script = |mark: char, table| Some(format!("{{}}{mark}{{{}}}", command(translated(c, table)?)?));
    (!c.is_ascii()).then(|| script('^', SUPERSCRIPTS).or_else(|| script('_', SUBSCRIPTS)).or_else(|| command(c)))?
}

fn escaped(text: &str) -> String {
    let character = |c: char| match c {
        '\\' => r"\textbackslash{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        // These keep [ and * from being read as arguments, and stop ligatures such as -- and <<.
        '[' | ']' | '*' => format!("{{{c}}}"),
        '-' | '<' | '>' | '`' => format!("\\mbox{{{c}}}"),
        '…' => r"\dots{}".into(),
        _ => as_mathematics(c).map_or(c.to_string(), |tex| format!("\\({tex}\\)")),
    };
    printable(text).chars().map(character).collect()
}

fn typewriter(line: &str) -> String {
    escaped(line).replace(' ', "\\ ").replace('\'', r"\textquotesingle{}")
}

fn inline(text: &Inline, words: &Words) -> String {
    let pieces = words.spans(text).into_iter().map(|span| match span {
        Span::Text(text) => escaped(&text),
        Span::Math(formula) => format!("\\({}\\)", tex(&formula.0, words)),
        Span::Code(code) => format!("\\texttt{{{}}}", typewriter(&code)),
        Span::Styled(look, inside) => match (look, inline(&Inline::Spans(inside), words)) {
            (Look::Bold, inside) => format!("\\textbf{{{inside}}}"),
            (Look::Italic, inside) => format!("\\emph{{{inside}}}"),
            (Look::Link(address), inside) => format!("{inside} (\\texttt{{{}}})", typewriter(&address)),
        },
    });
    pieces.collect()
}

fn listing(text: &str) -> String {
    let lines: String = text.lines().map(|line| format!("\\mbox{{}}{}\\par\n", typewriter(line))).collect();
    format!("\\begin{{listing}}\n{lines}\\end{{listing}}")
}

fn latex_of(block: &Block, words: &Words, figures: &[Linked], room: usize) -> Option<String> {
    let displayed = |formula: &Expr| format!("\\formula{{{}}}", tex(&formula.0, words).replace(", ", ",\\allowbreak "));
    Some(match block {
        Block::Text(text) | Block::Finding(text) => inline(text, words),
        Block::Notice(items) | Block::List(items) => {
            format!(
                "\\begin{{itemize}}\\itemsep0pt\\parskip0pt\n{}\\end{{itemize}}",
                items.iter().map(|item| format!("\\item {}\n", inline(item, words))).collect::<String>()
            )
        }
        Block::Formula(formulas) => formulas.iter().map(displayed).collect::<Vec<_>>().join("\n"),
        Block::Worked(worked) => {
            worked.iter().map(|results| displayed(&Worked::line(results))).collect::<Vec<_>>().join("\n")
        }
        Block::Facts(facts) => listing(&facts.iter().map(|fact| fact.text(words)).collect::<Vec<_>>().join("\n")),
        Block::Listing { name, text } => listing(&format!("{}:{text}", printable(name))),
        Block::Output(text) | Block::Code(_, text) => listing(text),
        Block::Command(command) => listing(&printable(&command.line())),
        Block::Table(table) => table
            .parts(room, 3, words)
            .iter()
            .map(|columns| table_of(table, columns, words))
            .collect::<Vec<_>>()
            .join("\n"),
        Block::Check(passed, text) => {
            format!("\\({}\\)~{}", if *passed { r"\checkmark" } else { r"\times" }, inline(text, words))
        }
        Block::Beside(blocks, id) => {
            let left = blocks
                .iter()
                .filter_map(|block| latex_of(block, words, figures, TABLE_ROOM.1))
                .collect::<Vec<_>>()
                .join("\n\n");
            let figure = figures.iter().find(|figure| figure.id == *id);
            figure.map_or(left.clone(), |figure| format!("\\beside{{{left}}}{{{}}}", figure.path))
        }
        Block::Question { number, text, marks } => {
            format!("\\question{{{number}}}{{{}}}{{{}}}", inline(text, words), inline(marks, words))
        }
        Block::Room(count) => format!("\\room{{{count}}}"),
        Block::Figure(id) => {
            let figure = figures.iter().find(|figure| figure.id == *id)?;
            format!("\\shown{{{}}}{{{}}}", figure.path, escaped(&figure.caption))
        }
    })
}

fn table_of(table: &Table, columns: &[usize], words: &Words) -> String {
    let row = |cells: &[Inline]| {
        columns.iter().map(|&column| inline(&cells[column], words)).collect::<Vec<_>>().join(" & ") + " \\\\\n"
    };
    let alignment: String = columns.iter().map(|&column| if table.is_numeric(column) { 'r' } else { 'l' }).collect();
    let part = |rows: &[Row]| {
        let (head, rows) = (row(&table.head), rows.iter().map(|each| row(&each.cells)).collect::<String>());
        format!(
            "\\whole{{\\begin{{tabular}}{{{alignment}}}\n\\toprule\n{head}\\midrule\n{rows}\\bottomrule\n\\end{{tabular}}}}"
        )
    };
    table.rows.chunks(TABLE_ROWS).map(part).collect::<Vec<_>>().join("\n")
}
