//! The terminal. Colour codes are always written; the output stream strips them where they are unwanted.

use crate::document::{Block, Document, Section, Span, Table, plain, printable, spans};
use crate::settings::shell_word;
use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, ContentLineStyle, presets};
use textwrap::core::display_width;

const INDENT: &str = "    ";
const HEADING: Style = AnsiColor::Cyan.on_default().bold();
const BOLD: Style = Style::new().bold();
/// Stands for a space at which a line should not break.
const TIE: char = '\u{a0}';

/// One piece of text for each section, so that a lecturer can pause between them.
pub fn render(document: &Document, width: usize) -> Vec<String> {
    let mut pages: Vec<String> = document.sections.iter().map(|section| page(section, width)).collect();
    if let Some(first) = pages.first_mut() {
        first.insert_str(0, &format!("{BOLD}{}{BOLD:#}\n", wrapped(&plain(&document.title), "", "", width)));
    }
    pages
}

fn page(section: &Section, width: usize) -> String {
    let heading = plain(&section.heading());
    let rule = "─".repeat(width.saturating_sub(display_width(&heading) + 1));
    let blocks: Vec<String> = section.blocks.iter().filter_map(|block| text_of(block, width)).collect();
    format!("\n{HEADING}{heading} {rule}{HEADING:#}\n{}\n", blocks.join("\n\n"))
}

fn wrapped(text: &str, first: &str, others: &str, width: usize) -> String {
    let options = textwrap::Options::new(width).initial_indent(first).subsequent_indent(others);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation)).replace(TIE, " ")
}

fn paragraph(markup: &str, bullet: &str, width: usize) -> String {
    let tied = spans(markup).into_iter().map(|span| match span {
        Span::Math(text) | Span::Code(text) if text.chars().count() < 30 => text.replace(' ', &TIE.to_string()),
        Span::Math(text) | Span::Code(text) | Span::Text(text) => text,
    });
    let hanging = " ".repeat(INDENT.len() + display_width(bullet));
    wrapped(&tied.collect::<String>(), &format!("{INDENT}{bullet}"), &hanging, width)
}

fn lines<'a>(items: impl IntoIterator<Item = &'a str>, each: impl Fn(&str) -> String) -> String {
    items.into_iter().map(each).collect::<Vec<_>>().join("\n")
}

fn text_of(block: &Block, width: usize) -> Option<String> {
    Some(match block {
        Block::Prose(text) | Block::Finding(text) => paragraph(text, "", width),
        Block::List(items) => lines(items.iter().map(String::as_str), |item| paragraph(item, "• ", width)),
        Block::Formula(formula) | Block::Worked(formula) => lines(formula.lines(), |line| {
            // Lines break before an operator, never inside a term.
            let tied = ["=", "+", "−"].iter().fold(line.replace(' ', &TIE.to_string()), |line, sign| {
                line.replace(&format!("{TIE}{sign}{TIE}"), &format!(" {sign}{TIE}"))
            });
            let tied = tied.replace(&format!(",{TIE}"), ", ").replace(&format!("{TIE}{TIE}"), "  ");
            format!("{BOLD}{}{BOLD:#}", wrapped(&tied, "      ", "          ", width))
        }),
        Block::Facts(facts) => {
            lines(facts.iter().map(String::as_str), |fact| wrapped(&printable(fact), INDENT, "      ", width))
        }
        Block::Listing(text) => lines(text.lines(), |line| format!("{INDENT}{}", printable(line))),
        Block::Code("sh", command) => shell_lines(&printable(command), width),
        Block::Code(_, text) => lines(text.lines(), |line| format!("{INDENT}  {line}")),
        Block::Table(table) => {
            let parts: Vec<String> =
                table.parts(width - INDENT.len() - 1, 3).iter().map(|columns| boxed(table, columns)).collect();
            lines(parts.iter().flat_map(|part| part.lines()), |line| format!("{INDENT}{line}"))
        }
        Block::Check(passed, text) => {
            let (mark, colour) = if *passed { ('✓', AnsiColor::Green) } else { ('✗', AnsiColor::Red) };
            let style = colour.on_default().bold();
            paragraph(text, &format!("{style}{mark}{style:#} "), width)
        }
        Block::Figure(_) => return None,
    })
}

/// A long command continues over lines before an option, so that it can still be pasted.
fn shell_lines(command: &str, width: usize) -> String {
    let words: Vec<String> = shlex::split(command).unwrap_or_default().iter().map(|word| shell_word(word)).collect();
    let mut text = format!("{INDENT} ");
    for part in words.chunk_by(|_, next| !next.starts_with("--")).map(|words| words.join(" ")) {
        let used = display_width(text.lines().last().unwrap_or(""));
        text += if used + display_width(&part) + 3 > width && !text.trim().is_empty() { " \\\n        " } else { " " };
        text += &part;
    }
    text
}

fn boxed(table: &Table, columns: &[usize]) -> String {
    let cells = |row: &[String]| columns.iter().map(|&column| plain(&row[column])).collect::<Vec<_>>();
    let bars = ContentLineStyle::new('│', '│', '│');
    let mut drawn = comfy_table::Table::new();
    drawn
        .load_style(presets::UTF8_FULL_CONDENSED.header_lines(bars).content_lines(bars))
        .set_header(cells(&table.head));
    drawn.add_rows(table.rows.iter().map(|row| cells(&row.cells)));
    for (column, _) in drawn.column_iter_mut().zip(columns).filter(|(_, column)| table.is_numeric(**column)) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    drawn.to_string()
}
