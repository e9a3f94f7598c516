//! What is said, apart from how it looks. Every format renders the same `Document`.
//!
//! Text is light markup: `$…$` is mathematics written in Unicode, backticks are code, and a backslash
//! makes the next character plain. Anything that a user wrote goes through `literal` first.

#[derive(Clone)]
pub struct Document {
    pub title: String,
    pub sections: Vec<Section>,
}

#[derive(Clone)]
pub struct Section {
    /// 1 to 6 for the stages.
    pub stage: Option<usize>,
    pub title: String,
    pub blocks: Vec<Block>,
    /// A worksheet keeps all of it: it sets the problem, or says that the problem has no answer.
    pub is_given: bool,
}

#[derive(Clone)]
pub enum Block {
    /// Teaching that gives no answer away.
    Prose(String),
    /// Sentences about this run's results.
    Finding(String),
    List(Vec<String>),
    /// Mathematics on a line of its own.
    Formula(String),
    /// The same with this run's numbers: "name = steps = result".
    Worked(String),
    /// One-line "name: value" facts, which are all that `--brief` keeps.
    Facts(Vec<String>),
    /// Text as a program would print it: "name: values", perhaps over many lines.
    Listing(String),
    /// Something to copy and run, and its language.
    Code(&'static str, String),
    Table(Table),
    Check(bool, String),
    /// The figure of this name, in the formats that show figures.
    Figure(&'static str),
}

#[derive(Clone, Default)]
pub struct Table {
    pub head: Vec<String>,
    pub rows: Vec<Row>,
    /// How many leading columns say which row this is. They repeat if the table is split, and a worksheet keeps them.
    pub stubs: usize,
    /// Which rows are listed, or their order, is itself an answer.
    pub is_ranked: bool,
}

#[derive(Clone)]
pub struct Row {
    pub cells: Vec<String>,
    /// The dataset's row that this is about, which ties it to a point in the plots.
    pub point: Option<usize>,
}

pub const BLANK: &str = "________";

impl Table {
    pub fn new(stubs: usize, head: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { head: head.into_iter().map(Into::into).collect(), stubs, ..Self::default() }
    }

    pub fn push(&mut self, point: Option<usize>, cells: impl IntoIterator<Item = String>) {
        self.rows.push(Row { cells: cells.into_iter().collect(), point });
    }

    /// A row that stands for rows left out.
    pub fn push_gap(&mut self) {
        self.push(None, vec!["…".to_string(); self.head.len()]);
    }

    /// Columns of numbers line up on the right, and columns of words on the left.
    pub fn is_numeric(&self, column: usize) -> bool {
        self.rows
            .iter()
            .all(|row| plain(&row.cells[column]).chars().all(|c| c.is_ascii_digit() || "+-−.e/%… _∞".contains(c)))
    }

    /// The columns of each part, when the table is cut into parts no wider than `room`.
    pub fn parts(&self, room: usize, padding: usize) -> Vec<Vec<usize>> {
        let cells = |column: usize| self.rows.iter().map(move |row| &row.cells[column]).chain([&self.head[column]]);
        let width = |column: usize| {
            cells(column).map(|cell| textwrap::core::display_width(&plain(cell))).max().unwrap_or(0) + padding
        };
        let stubs: Vec<usize> = (0..self.stubs).collect();
        let start: usize = stubs.iter().map(|&column| width(column)).sum();
        let (mut parts, mut used) = (vec![stubs.clone()], start);
        for column in self.stubs..self.head.len() {
            if used + width(column) > room && used > start {
                parts.push(stubs.clone());
                used = start;
            }
            parts.last_mut().expect("there is a first part").push(column);
            used += width(column);
        }
        parts
    }
}

impl Section {
    pub fn new(title: impl Into<String>) -> Self {
        Self { stage: None, title: title.into(), blocks: Vec::new(), is_given: false }
    }

    pub fn stage(number: usize, title: &str) -> Self {
        Self { stage: Some(number), ..Self::new(title) }
    }

    pub fn heading(&self) -> String {
        self.stage.map_or(self.title.clone(), |number| format!("({number}) {}", self.title))
    }

    pub fn add(&mut self, block: Block) {
        self.blocks.push(block);
    }
}

/// `say!(section, Prose, "text {value}")` adds a block of that kind with formatted text.
macro_rules! say {
    ($section:expr, $kind:ident, $($text:tt)*) => { $section.add($crate::document::Block::$kind(format!($($text)*))) };
}
pub(crate) use say;

impl Document {
    /// Keeps only the facts.
    pub fn make_brief(&mut self) {
        for section in &mut self.sections {
            section.blocks.retain(|block| matches!(block, Block::Facts(_)));
        }
        self.sections.retain(|section| !section.blocks.is_empty());
    }

    /// Blanks every answer, and drops what would give one away.
    pub fn make_worksheet(&mut self) {
        for section in self.sections.iter_mut().filter(|section| !section.is_given) {
            section.blocks = section.blocks.drain(..).filter_map(blanked).collect();
        }
        self.sections.retain(|section| !section.blocks.is_empty());
    }
}

fn blanked(block: Block) -> Option<Block> {
    let question =
        |text: &str, separator: &str| text.split_once(separator).map(|(name, _)| format!("{name}{separator}{BLANK}"));
    match block {
        Block::Prose(_) | Block::Formula(_) => Some(block),
        Block::Worked(text) => Some(Block::Formula(
            text.lines()
                .flat_map(|line| line.split(",   "))
                .filter_map(|line| question(line, " = "))
                .collect::<Vec<_>>()
                .join("\n"),
        )),
        Block::Facts(lines) => Some(Block::Facts(lines.iter().filter_map(|line| question(line, ": ")).collect())),
        Block::Listing(text) => question(&text.replacen(":\n", ": ", 1), ": ").map(Block::Listing),
        Block::Table(mut table) if !table.is_ranked => {
            let answers = table.rows.iter_mut().flat_map(|row| &mut row.cells[table.stubs..]);
            answers.filter(|cell| *cell != "…").for_each(|cell| *cell = BLANK[..5].into());
            Some(Block::Table(table))
        }
        Block::Table(_)
        | Block::Finding(_)
        | Block::List(_)
        | Block::Code(..)
        | Block::Check(..)
        | Block::Figure(_) => None,
    }
}

#[derive(Debug, PartialEq)]
pub enum Span {
    Text(String),
    Math(String),
    Code(String),
}

/// Markup that shows a user's text as it is.
pub fn literal(text: &str) -> String {
    let escaped = |c: char| "\\$`".contains(c).then_some('\\').into_iter().chain([c]);
    printable(text).chars().flat_map(escaped).collect()
}

/// One line, with nothing that a terminal would act on or that would reorder the text around it.
pub fn printable(text: &str) -> String {
    let is_unsafe = |c: char| {
        c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    text.chars()
        .map(|c| {
            if c.is_whitespace() {
                ' '
            } else if is_unsafe(c) {
                '\u{fffd}'
            } else {
                c
            }
        })
        .collect()
}

pub fn spans(markup: &str) -> Vec<Span> {
    let (mut spans, mut text, mut open) = (Vec::new(), String::new(), None);
    let mut characters = markup.chars();
    while let Some(c) = characters.next() {
        match c {
            '\\' => text.extend(characters.next()),
            '$' | '`' if open.is_none_or(|open| open == c) => {
                let kind = match open {
                    Some('$') => Span::Math,
                    Some(_) => Span::Code,
                    None => Span::Text,
                };
                spans.extend((!text.is_empty()).then(|| kind(std::mem::take(&mut text))));
                open = open.xor(Some(c));
            }
            _ => text.push(c),
        }
    }
    spans.extend((!text.is_empty()).then_some(Span::Text(text)));
    spans
}

/// The text without its markup.
pub fn plain(markup: &str) -> String {
    spans(markup).into_iter().map(|(Span::Text(text) | Span::Math(text) | Span::Code(text))| text).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn a_users_text_stays_text(name in "[a-z$`\\\\ <é好]{1,12}") {
            let markup = format!("$x${}`y`", literal(&name));
            prop_assert_eq!(spans(&markup), [Span::Math("x".into()), Span::Text(name), Span::Code("y".into())]);
        }
    }
}
