//! Markdown, as pulldown-cmark reads it, into blocks. HTML stays text, and nothing is ever fetched or included.

use super::tex;
use crate::error::Result;
use crate::lesson::document::{Block, Table};
use crate::lesson::words::{Inline, Look, Span, printable};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// Emphasis and links inside more of their kind than this are set plain.
const DEEPEST: usize = 8;

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    /// The spans of the paragraph or cell being read.
    spans: Vec<Span>,
    /// Each emphasis or link that is open, and the spans that came before it.
    open: Vec<(Option<Look>, Vec<Span>)>,
    /// The next number of each list that is open, if it has numbers.
    lists: Vec<Option<u64>>,
    /// The next paragraph starts an item with a bullet.
    wants_a_bullet: bool,
    cells: Vec<Inline>,
    code: Option<String>,
    is_in_a_table: bool,
}

pub fn read(text: &str) -> Result<Vec<Block>> {
    let mut reader = Reader::default();
    for event in Parser::new_ext(text, Options::ENABLE_MATH | Options::ENABLE_TABLES) {
        reader.take(event)?;
    }
    reader.end_paragraph();
    Ok(reader.blocks)
}

impl Reader {
    fn take(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => match &mut self.code {
                Some(code) => *code += &text,
                None => self.add_text(&text),
            },
            Event::SoftBreak | Event::HardBreak => self.add_text(" "),
            Event::Code(code) => self.spans.push(Span::Code(printable(&code))),
            Event::DisplayMath(source) if self.open.is_empty() && !self.is_in_a_table => {
                self.end_paragraph();
                self.blocks.push(Block::Formula(tex::lines(&source)?));
            }
            Event::InlineMath(source) | Event::DisplayMath(source) => {
                self.spans.extend(tex::lines(&source)?.into_iter().map(Span::Math));
            }
            Event::Start(tag) => self.start(tag),
            Event::End(tag) => self.end(tag),
            _ => {}
        }
        Ok(())
    }

    fn add_text(&mut self, text: &str) {
        match self.spans.last_mut() {
            Some(Span::Text(earlier)) => *earlier += &printable(text),
            _ => self.spans.push(Span::Text(printable(text))),
        }
    }

    fn start(&mut self, tag: Tag) {
        let look = match tag {
            Tag::Emphasis => Some(Look::Italic),
            Tag::Strong | Tag::Heading { .. } => Some(Look::Bold),
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => Look::link(&dest_url),
            Tag::List(first) => {
                self.end_paragraph();
                return self.lists.push(first);
            }
            Tag::Item => {
                let number =
                    self.lists.last_mut().and_then(|list| list.as_mut().map(|next| std::mem::replace(next, *next + 1)));
                self.wants_a_bullet = number.is_none();
                return self.spans.extend(number.map(|number| Span::Text(format!("{number}. "))));
            }
            Tag::CodeBlock(_) | Tag::Table(_) => {
                self.end_paragraph();
                self.is_in_a_table = matches!(tag, Tag::Table(_));
                self.code = (!self.is_in_a_table).then(String::new);
                return;
            }
            _ => return,
        };
        let look = look.filter(|_| self.open.len() < DEEPEST);
        self.open.push((look, std::mem::take(&mut self.spans)));
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image => self.close(),
            TagEnd::Heading(_) => {
                self.close();
                self.end_paragraph();
            }
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::CodeBlock => {
                let lines: Vec<String> = self.code.take().unwrap_or_default().lines().map(printable).collect();
                self.blocks.push(Block::Code("", lines.join("\n")));
            }
            TagEnd::TableCell => self.cells.push(Inline::Spans(std::mem::take(&mut self.spans))),
            TagEnd::TableHead => self.blocks.push(Block::Table(Table::new(0, self.cells.drain(..)))),
            TagEnd::TableRow => {
                if let Some(Block::Table(table)) = self.blocks.last_mut() {
                    table.push(None, self.cells.drain(..));
                }
            }
            TagEnd::Table => self.is_in_a_table = false,
            _ => self.end_paragraph(),
        }
    }

    fn close(&mut self) {
        let Some((look, before)) = self.open.pop() else { return };
        let inside = std::mem::replace(&mut self.spans, before);
        match look {
            Some(look) => self.spans.push(Span::Styled(look, inside)),
            None => self.spans.extend(inside),
        }
    }

    fn end_paragraph(&mut self) {
        let mut spans = std::mem::take(&mut self.spans);
        if let Some(Span::Text(first)) = spans.first_mut() {
            *first = first.trim_start().into();
        }
        if let Some(Span::Text(last)) = spans.last_mut() {
            last.truncate(last.trim_end().len());
        }
        spans.retain(|span| *span != Span::Text(String::new()));
        match (self.blocks.last_mut(), std::mem::take(&mut self.wants_a_bullet)) {
            _ if spans.is_empty() => {}
            (Some(Block::List(items)), true) => items.push(Inline::Spans(spans)),
            (_, true) => self.blocks.push(Block::List(vec![Inline::Spans(spans)])),
            (_, false) => self.blocks.push(Block::Text(Inline::Spans(spans))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::document::{Document, Section};
    use crate::lesson::render;
    use crate::lesson::words::Words;
    use proptest::prelude::*;

    const PIECES: &[&str] = &[
        "*",
        "**",
        "_",
        "`",
        "$",
        "$$",
        "x",
        " ",
        "\n",
        "\n\n",
        "- ",
        "1. ",
        "# ",
        "> ",
        "```\n",
        "|a|b|\n|-|-|\n",
        "|",
        "[",
        "](javascript:x)",
        "](https://a.b/\"><script>%})",
        "![",
        "<script>",
        "\\input{f}",
        "\\text{\\input %}",
        "\x1b",
        "^^5c",
        "}",
    ];

    proptest! {
        #![proptest_config(crate::seeded(1_000))]

        #[test]
        fn a_note_stays_text_in_every_format(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..12)) {
            let Ok(blocks) = read(&pieces.concat()) else { return Ok(()) };
            let sections = vec![Section { blocks, ..Section::new(Inline::EMPTY) }];
            let (document, words) = (Document::new(Inline::EMPTY, sections), Words::new(Default::default(), |_| String::new()));
            let page = render::html::render(&document, &words, &[], &[]);
            prop_assert!(page.matches("<script").count() == 1 && !page.contains("href=\"javascript"), "{page}");
            let article = render::latex::render(&document, &words, &[]);
            prop_assert!(!article.contains("\\input") && !article.contains("^^"), "{article}");
            let terminal = render::text::render(&document, &words, 80).concat();
            prop_assert!(terminal.split('\x1b').skip(1).all(|code| code.starts_with('[')), "{terminal}");
        }
    }
}
