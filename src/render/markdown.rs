//! Markdown as GitHub renders it, mathematics included.

use super::Linked;
use super::math::tex;
use crate::document::{Block, Document, Span, Table, printable, spans};

pub fn render(document: &Document, figures: &[Linked]) -> String {
    let mut parts = vec![format!("# {}", inline(&document.title))];
    for section in &document.sections {
        parts.push(format!("## {}", inline(&section.heading())));
        parts.extend(section.blocks.iter().filter_map(|block| markdown_of(block, figures)));
    }
    parts.join("\n\n") + "\n"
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

fn inline(markup: &str) -> String {
    let pieces = spans(markup).into_iter().map(|span| match span {
        Span::Text(text) => escaped(&text),
        // Backticks inside the dollars keep Markdown's own rules out of the formula.
        Span::Math(formula) => format!("$`{}`$", tex(&formula)),
        Span::Code(code) if code.contains(['`', '|']) => escaped(&code),
        Span::Code(code) => format!("`{code}`"),
    });
    pieces.collect()
}

/// The same, where a leading "- " or "1. " must not start a list.
fn paragraph(markup: &str) -> String {
    let text = inline(markup.trim_start());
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

fn markdown_of(block: &Block, figures: &[Linked]) -> Option<String> {
    Some(match block {
        Block::Prose(text) | Block::Finding(text) => paragraph(text),
        Block::List(items) => items.iter().map(|item| format!("- {}", paragraph(item))).collect::<Vec<_>>().join("\n"),
        Block::Formula(formula) | Block::Worked(formula) => {
            formula.lines().map(|line| fenced("math", &tex(line))).collect::<Vec<_>>().join("\n\n")
        }
        Block::Facts(facts) => fenced("text", &facts.join("\n")),
        Block::Listing(text) => fenced("text", text),
        Block::Code(language, code) => fenced(language, code),
        Block::Table(table) => table_of(table),
        Block::Check(passed, text) => format!("{} {}", if *passed { '✓' } else { '✗' }, inline(text)),
        Block::Figure(name) => {
            let figure = figures.iter().find(|figure| figure.name == *name)?;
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

fn table_of(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let row = |cells: &[String]| line(cells.iter().map(|cell| inline(cell)).collect());
    let rule =
        line((0..table.head.len()).map(|column| if table.is_numeric(column) { "--:" } else { ":--" }.into()).collect());
    [row(&table.head), rule]
        .into_iter()
        .chain(table.rows.iter().map(|each| row(&each.cells)))
        .collect::<Vec<_>>()
        .join("\n")
}
