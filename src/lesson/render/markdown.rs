//! Markdown as GitHub renders it, mathematics included.

use super::Linked;
use super::math::tex;
use crate::lesson::document::{Block, Document, Table, Worked};
use crate::lesson::expr::Expr;
use crate::lesson::words::{Inline, Look, Span, Words, printable, say};

pub fn render(document: &Document, words: &Words, figures: &[Linked]) -> String {
    let mut parts = vec![format!("# {}", inline(&document.title, words))];
    for section in &document.sections {
        parts.extend((section.title != Inline::EMPTY).then(|| format!("## {}", inline(&section.title, words))));
        parts.extend(section.content().filter_map(|block| markdown_of(block, words, figures)));
    }
    parts.join("\n\n") + "\n"
}

/// Several documents, each of which starts a page where Markdown is printed through HTML.
pub fn bound(documents: &[&str]) -> String {
    documents.join("\n<div style=\"break-after: page\"></div>\n\n")
}

fn escaped(text: &str) -> String {
    let mut out = String::new();
    for c in text.chars() {
        // The last three would make a link of a name that looks like an address.
        let starts_a_link = (c == ':' && text.contains("://")) || (c == '.' && out.ends_with("www")) || c == '@';
        out.extend(("\\`*_[]<>|$&~#".contains(c) || starts_a_link).then_some('\\'));
        out.push(c);
    }
    out
}

fn inline(text: &Inline, words: &Words) -> String {
    let pieces = words.spans(text).into_iter().map(|span| match span {
        Span::Text(text) => escaped(&text),
        // Backticks inside the dollars keep Markdown's own rules out of the formula.
        Span::Math(formula) => format!("$`{}`$", tex(&formula.0, words)),
        Span::Code(code) if code.contains(['`', '|']) => escaped(&code),
        Span::Code(code) => format!("`{code}`"),
        Span::Styled(look, inside) => match (look, inline(&Inline::Spans(inside), words)) {
            (Look::Bold, inside) => format!("**{inside}**"),
            (Look::Italic, inside) => format!("*{inside}*"),
            (Look::Link(address), inside) => format!("[{inside}]({address})"),
        },
    });
    pieces.collect()
}

/// The same, where a leading "- " or "1. " must not start a list.
fn paragraph(text: &Inline, words: &Words) -> String {
    let text = inline(text, words).trim_start().to_string();
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let starts_a_list = if rest.len() == text.len() {
        rest.starts_with(['-', '+', '='])
    } else {
        rest.starts_with(". ") || rest.starts_with(") ")
    };
    if starts_a_list { format!("{}\\{rest}", &text[..text.len() - rest.len()]) } else { text }
}

fn fenced(language: &str, text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", text.lines().map(printable).collect::<Vec<_>>().join("\n"))
}

fn markdown_of(block: &Block, words: &Words, figures: &[Linked]) -> Option<String> {
    let displayed = |formula: &Expr| fenced("math", &tex(&formula.0, words));
    Some(match block {
        Block::Text(text) | Block::Finding(text) => paragraph(text, words),
        Block::Notice(items) | Block::List(items) => {
            items.iter().map(|item| format!("- {}", paragraph(item, words))).collect::<Vec<_>>().join("\n")
        }
        Block::Formula(formulas) => formulas.iter().map(displayed).collect::<Vec<_>>().join("\n\n"),
        Block::Worked(worked) => {
            worked.iter().map(|results| displayed(&Worked::line(results))).collect::<Vec<_>>().join("\n\n")
        }
        Block::Facts(facts) => {
            fenced("text", &facts.iter().map(|fact| fact.text(words)).collect::<Vec<_>>().join("\n"))
        }
        Block::Listing { name, text } => fenced("text", &format!("{}:{text}", printable(name))),
        Block::Output(text) => fenced("text", text),
        Block::Code(language, code) => fenced(language, code),
        Block::Command(command) => fenced("sh", &printable(&command.line())),
        Block::Table(table) => table_of(table, words),
        Block::Check(passed, text) => format!("{} {}", if *passed { '✓' } else { '✗' }, inline(text, words)),
        Block::Beside(blocks, id) => {
            let figure = Block::Figure(*id);
            blocks
                .iter()
                .chain([&figure])
                .filter_map(|block| markdown_of(block, words, figures))
                .collect::<Vec<_>>()
                .join("\n\n")
        }
        Block::Question { number, text, marks } => {
            format!("**{number}.** {}", inline(&say!("sheet-question", text, marks), words))
        }
        Block::Room(count) => "<br>".repeat(*count),
        Block::Figure(id) => {
            let figure = figures.iter().find(|figure| figure.id == *id)?;
            let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_./".contains(&byte);
            let address: String = figure
                .path
                .bytes()
                .map(|byte| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") })
                .collect();
            format!("![{0}]({address})\n\n*{0}*", escaped(&figure.caption))
        }
    })
}

fn table_of(table: &Table, words: &Words) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let row = |cells: &[Inline]| line(cells.iter().map(|cell| inline(cell, words)).collect());
    let rule =
        line((0..table.head.len()).map(|column| if table.is_numeric(column) { "--:" } else { ":--" }.into()).collect());
    [row(&table.head), rule]
        .into_iter()
        .chain(table.rows.iter().map(|each| row(&each.cells)))
        .collect::<Vec<_>>()
        .join("\n")
}
