//! The terminal. Colour codes are always written; the output stream strips them where they are unwanted.

use crate::lesson::document::{Block, Command, Document, Section, Table, Worked};
use crate::lesson::expr::Expr;
use crate::lesson::words::{Inline, Look, Span, Words, breaks, printable, say};
use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, ContentLineStyle, presets};
use textwrap::core::display_width;

const INDENT: &str = "    ";
const HEADING: Style = AnsiColor::Cyan.on_default().bold();
const BOLD: Style = Style::new().bold();
const ITALIC: Style = Style::new().italic();
/// Stands for a space at which a line should not break.
const TIE: &str = "\u{a0}";

struct Terminal<'a> {
    words: &'a Words,
    width: usize,
}

/// One piece of text for each section, so that a lecturer can pause between them.
pub fn render(document: &Document, words: &Words, width: usize) -> Vec<String> {
    let terminal = Terminal { words, width };
    let mut pages: Vec<String> = document.sections.iter().map(|section| terminal.page(section)).collect();
    if let Some(first) = pages.first_mut() {
        first.insert_str(0, &format!("{BOLD}{}{BOLD:#}\n", terminal.wrapped(&words.plain(&document.title), "", "")));
    }
    pages
}

fn lines<T>(items: impl IntoIterator<Item = T>, each: impl Fn(T) -> String) -> String {
    items.into_iter().map(each).collect::<Vec<_>>().join("\n")
}

impl Terminal<'_> {
    fn page(&self, section: &Section) -> String {
        let heading = self.words.plain(&section.title);
        let rule = "─".repeat(self.width.saturating_sub(display_width(&heading) + 1));
        let mut text =
            if heading.is_empty() { "\n".into() } else { format!("\n{HEADING}{heading} {rule}{HEADING:#}\n") };
        let mut previous = None;
        for block in section.content() {
            let Some(own) = self.block(block) else { continue };
            let goes_on = matches!((previous, block), (None, _) | (Some(&Block::Notice(_)), Block::List(_)));
            text += &format!("{}{own}\n", if goes_on { "" } else { "\n" });
            previous = Some(block);
        }
        text
    }

    fn wrapped(&self, text: &str, first: &str, others: &str) -> String {
        let options = breaks::columns(self.width).initial_indent(first).subsequent_indent(others);
        textwrap::fill(text, options).replace(TIE, " ")
    }

    fn inline(&self, inline: &Inline) -> String {
        let tied = |text: String| if text.chars().count() < 30 { text.replace(' ', TIE) } else { text };
        let pieces = self.words.spans(inline).into_iter().map(|span| match span {
            Span::Text(text) => text,
            Span::Math(expr) => tied(self.words.formula(&expr)),
            Span::Code(code) => tied(code),
            Span::Styled(look, inside) => match (look, self.inline(&Inline::Spans(inside))) {
                (Look::Bold, inside) => format!("{BOLD}{inside}{BOLD:#}"),
                (Look::Italic, inside) => format!("{ITALIC}{inside}{ITALIC:#}"),
                (Look::Link(address), inside) => format!("{inside} ({address})"),
            },
        });
        pieces.collect()
    }

    fn paragraph(&self, inline: &Inline, bullet: &str) -> String {
        let hanging = " ".repeat(INDENT.len() + display_width(bullet));
        self.wrapped(&self.inline(inline), &format!("{INDENT}{bullet}"), &hanging)
    }

    /// Lines break before an operator, never inside a term.
    fn formula(&self, formula: &Expr) -> String {
        let piece = |atoms: &[_]| {
            let text = self.words.formula(&Expr(atoms.to_vec()));
            let body = text.trim_start();
            format!("{}{}", &text[..text.len() - body.len()], body.replace(' ', TIE))
        };
        format!(
            "{BOLD}{}{BOLD:#}",
            self.wrapped(&formula.pieces().into_iter().map(piece).collect::<String>(), "      ", "          ")
        )
    }

    fn block(&self, block: &Block) -> Option<String> {
        let indented = |text: &str| lines(text.lines(), |line| format!("{INDENT}{}", printable(line)));
        Some(match block {
            Block::Text(text) | Block::Finding(text) => self.paragraph(text, ""),
            Block::Notice(items) | Block::List(items) => lines(items, |item| self.paragraph(item, "• ")),
            Block::Formula(formulas) => lines(formulas, |formula| self.formula(formula)),
            Block::Worked(worked) => lines(worked, |results| self.formula(&Worked::line(results))),
            Block::Facts(facts) => lines(facts, |fact| self.wrapped(&fact.text(self.words), INDENT, "      ")),
            Block::Listing { name, text } => indented(&format!("{}:{text}", printable(name))),
            Block::Output(text) => indented(text),
            Block::Code(_, text) => lines(text.lines(), |line| format!("{INDENT}  {line}")),
            Block::Command(command) => self.command(command),
            Block::Table(table) => {
                let parts = table.parts(self.width - INDENT.len() - 1, 3, self.words);
                lines(parts, |columns| lines(self.boxed(table, &columns).lines(), |line| format!("{INDENT}{line}")))
            }
            Block::Check(passed, text) => {
                let (mark, colour) = if *passed { ('✓', AnsiColor::Green) } else { ('✗', AnsiColor::Red) };
                let style = colour.on_default().bold();
                self.paragraph(text, &format!("{style}{mark}{style:#} "))
            }
            Block::Figure(_) => return None,
            Block::Beside(blocks, _) => {
                blocks.iter().filter_map(|block| self.block(block)).collect::<Vec<_>>().join("\n\n")
            }
            Block::Question { number, text, marks } => {
                self.paragraph(&say!("sheet-question", text, marks), &format!("{BOLD}{number}.{BOLD:#} "))
            }
            Block::Room(count) => "\n".repeat(count.saturating_sub(2)),
        })
    }

    /// A long command continues over lines where its shell allows, so that it can still be pasted.
    fn command(&self, command: &Command) -> String {
        let mut text = format!("{INDENT} ");
        for part in command.parts.iter().map(|part| printable(part)) {
            let is_full = display_width(text.lines().last().unwrap_or("")) + display_width(&part) + 3 > self.width;
            match command.continuation.filter(|_| is_full && !text.trim().is_empty()) {
                Some(mark) => text += &format!(" {mark}\n        {part}"),
                None => text += &format!(" {part}"),
            }
        }
        text
    }

    fn boxed(&self, table: &Table, columns: &[usize]) -> String {
        let cells = |row: &[Inline]| columns.iter().map(|&column| self.words.plain(&row[column])).collect::<Vec<_>>();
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
}
