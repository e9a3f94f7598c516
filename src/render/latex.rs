//! A LaTeX article that compiles as it is with pdfLaTeX, XeLaTeX or LuaLaTeX.

use super::Linked;
use super::math::{is_mathematical, tex};
use crate::document::{Block, Document, Span, Table, printable, spans};
use std::collections::BTreeSet;

const PREAMBLE: &str = include_str!("preamble.tex");
/// Characters in a line of a table, at its type size.
const TABLE_ROOM: usize = 92;

pub fn render(document: &Document, figures: &[Linked]) -> String {
    let mut body = format!("\\begin{{center}}\\LARGE\\bfseries {}\\end{{center}}\n\n", inline(&document.title));
    for section in &document.sections {
        body += &format!("\\section*{{{}}}\n\n", inline(&section.heading()));
        body.extend(section.blocks.iter().filter_map(|block| latex_of(block, figures)).map(|block| block + "\n\n"));
    }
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
    format!("{engine}{PREAMBLE}{packages}{fallbacks}\\begin{{document}}\n{body}\\end{{document}}\n")
}

fn is_chinese(c: char) -> bool {
    matches!(c, '\u{3001}'..='\u{30ff}' | '\u{4e00}'..='\u{9fa5}' | '\u{ff01}'..='\u{ff5e}')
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
        _ if is_mathematical(c) => format!("\\({}\\)", tex(&c.to_string())),
        _ => c.to_string(),
    };
    printable(text).chars().map(character).collect()
}

fn typewriter(line: &str) -> String {
    escaped(line).replace(' ', "\\ ").replace('\'', r"\textquotesingle{}")
}

fn inline(markup: &str) -> String {
    let pieces = spans(markup).into_iter().map(|span| match span {
        Span::Text(text) => escaped(&text),
        Span::Math(formula) => format!("\\({}\\)", tex(&formula)),
        Span::Code(code) => format!("\\texttt{{{}}}", typewriter(&code)),
    });
    pieces.collect()
}

fn listing<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let lines: String = lines.map(|line| format!("\\mbox{{}}{}\\par\n", typewriter(line))).collect();
    format!("\\begin{{listing}}\n{lines}\\end{{listing}}")
}

fn latex_of(block: &Block, figures: &[Linked]) -> Option<String> {
    Some(match block {
        Block::Prose(text) | Block::Finding(text) => inline(text),
        Block::List(items) => {
            format!(
                "\\begin{{itemize}}\\itemsep0pt\\parskip0pt\n{}\\end{{itemize}}",
                items.iter().map(|item| format!("\\item {}\n", inline(item))).collect::<String>()
            )
        }
        Block::Formula(formula) | Block::Worked(formula) => {
            formula.lines().map(|line| format!("\\formula{{{}}}", tex(line))).collect::<Vec<_>>().join("\n")
        }
        Block::Facts(facts) => listing(facts.iter().map(String::as_str)),
        Block::Listing(text) | Block::Code(_, text) => listing(text.lines()),
        Block::Table(table) => {
            table.parts(TABLE_ROOM, 3).iter().map(|columns| table_of(table, columns)).collect::<Vec<_>>().join("\n")
        }
        Block::Check(passed, text) => {
            format!("\\({}\\)~{}", if *passed { r"\checkmark" } else { r"\times" }, inline(text))
        }
        Block::Figure(name) => {
            let figure = figures.iter().find(|figure| figure.name == *name)?;
            format!("\\shown{{{}}}{{{}}}", figure.path, escaped(&figure.caption))
        }
    })
}

fn table_of(table: &Table, columns: &[usize]) -> String {
    let row = |cells: &[String]| {
        columns.iter().map(|&column| inline(&cells[column])).collect::<Vec<_>>().join(" & ") + " \\\\\n"
    };
    let alignment: String = columns.iter().map(|&column| if table.is_numeric(column) { 'r' } else { 'l' }).collect();
    let (head, rows) = (row(&table.head), table.rows.iter().map(|each| row(&each.cells)).collect::<String>());
    format!(
        "{{\\small\\begin{{longtable}}{{{alignment}}}\n\\toprule\n{head}\\midrule\n\\endhead\n{rows}\\bottomrule\n\\end{{longtable}}}}"
    )
}
