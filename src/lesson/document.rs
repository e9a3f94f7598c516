//! What is said, apart from how it looks. Every format renders the same `Document`.

use super::expr::{Expr, math};
use super::figures::FigureId;
use super::words::{Inline, Words, say};

#[derive(Debug, Clone)]
pub struct Document {
    pub title: Inline,
    pub sections: Vec<Section>,
    pub layout: Layout,
}

/// How a document goes on paper.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Article,
    /// Two columns, to fit one page.
    Report,
    /// A page to work on, with no headings.
    Sheet,
}

#[derive(Debug, Clone)]
pub struct Section {
    /// Its number among the stages of a trace, or the steps of a derivation.
    pub stage: Option<usize>,
    pub title: Inline,
    pub blocks: Vec<Block>,
    /// What a walkthrough's author adds at its end.
    pub remarks: Vec<Block>,
    /// It only describes the data.
    pub is_about_the_data: bool,
    /// It is shown whatever else is left out.
    pub is_essential: bool,
}

#[derive(Debug, Clone)]
pub enum Block {
    Text(Inline),
    /// What was decided about the data. Every form of output keeps it.
    Notice(Vec<Inline>),
    /// Mathematics on lines of its own.
    Formula(Vec<Expr>),
    /// Sentences about this run's results.
    Finding(Inline),
    List(Vec<Inline>),
    /// Lines of this run's arithmetic, with one or more results on each.
    Worked(Vec<Vec<Worked>>),
    /// The results that a brief trace keeps.
    Facts(Vec<Fact>),
    /// An array as a program would print it. Its text starts with a space or a new line.
    Listing {
        name: String,
        text: String,
    },
    /// A solver's own output.
    Output(String),
    /// Source to copy, and its language.
    Code(&'static str, String),
    Command(Command),
    Table(Table),
    Check(bool, Inline),
    /// In the formats that show figures.
    Figure(FigureId),
    /// The same, with other blocks to its left where there is room.
    Beside(Vec<Block>, FigureId),
    Question {
        number: usize,
        text: Inline,
        marks: Inline,
    },
    /// So many empty lines, to work in.
    Room(usize),
}

/// name = step = … = result
#[derive(Debug, Clone)]
pub struct Worked {
    pub name: Expr,
    pub steps: Vec<Expr>,
}

/// name: value
#[derive(Debug, Clone)]
pub struct Fact {
    pub name: Inline,
    pub value: Option<Inline>,
}

/// Something to paste into a shell.
#[derive(Debug, Clone)]
pub struct Command {
    /// Already quoted. A line may break between them.
    pub parts: Vec<String>,
    /// What ends a line that goes on, if this shell has a sure way.
    pub continuation: Option<&'static str>,
}

#[derive(Debug, Clone, Default)]
pub struct Table {
    pub head: Vec<Inline>,
    pub rows: Vec<Row>,
    /// How many leading columns say which row this is. They repeat if the table is split.
    pub stubs: usize,
    /// For each column, the dataset's row that it is about, as `Row::point` is for rows.
    pub column_points: Vec<Option<usize>>,
}

#[derive(Debug, Clone)]
pub struct Row {
    pub cells: Vec<Inline>,
    /// The dataset's row that this is about, which ties it to a point in the plots.
    pub point: Option<usize>,
}

impl Worked {
    pub fn new(name: impl Into<Expr>, steps: impl IntoIterator<Item = Expr>) -> Self {
        let mut steps: Vec<Expr> = steps.into_iter().collect();
        steps.dedup();
        Self { name: name.into(), steps }
    }

    /// One line of a `Block::Worked`.
    pub fn line(results: &[Worked]) -> Expr {
        let chain =
            |worked: &Worked| Expr::joined([&worked.name].into_iter().chain(&worked.steps).cloned(), &math!(" = "));
        Expr::joined(results.iter().map(chain), &math!(",   "))
    }
}

impl From<Worked> for Block {
    fn from(worked: Worked) -> Self {
        Block::Worked(vec![vec![worked]])
    }
}

impl From<Table> for Block {
    fn from(table: Table) -> Self {
        Block::Table(table)
    }
}

impl Fact {
    pub fn new(name: impl Into<Inline>, value: impl Into<Inline>) -> Self {
        Self { name: name.into(), value: Some(value.into()) }
    }

    pub fn text(&self, words: &Words) -> String {
        let name = words.plain(&self.name);
        match (&self.name, &self.value) {
            (_, None) => name,
            (Inline::Said(..), Some(value)) => words.plain(&super::words::say!("fact-line", name, value)),
            // An array's name is printed as its source prints it, in every language.
            (_, Some(value)) => format!("{name}: {}", words.plain(value)),
        }
    }
}

impl Command {
    pub fn line(&self) -> String {
        self.parts.join(" ")
    }
}

impl Table {
    pub fn new(stubs: usize, head: impl IntoIterator<Item = Inline>) -> Self {
        Self { head: head.into_iter().collect(), stubs, ..Self::default() }
    }

    pub fn push(&mut self, point: Option<usize>, cells: impl IntoIterator<Item = Inline>) {
        self.rows.push(Row { cells: cells.into_iter().collect(), point });
    }

    /// A cell that stands for cells left out.
    pub fn gap() -> Inline {
        Inline::Number("…".into())
    }

    pub fn push_gap(&mut self) {
        self.push(None, vec![Self::gap(); self.head.len()]);
    }

    /// Columns of numbers line up on the right, and columns of words on the left.
    pub fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().all(|row| matches!(row.cells[column], Inline::Number(_) | Inline::Count(_)))
    }

    /// The columns of each part, when the table is cut into parts no wider than `room`.
    pub fn parts(&self, room: usize, padding: usize, words: &Words) -> Vec<Vec<usize>> {
        let cells = |column: usize| self.rows.iter().map(move |row| &row.cells[column]).chain([&self.head[column]]);
        let width = |column: usize| {
            cells(column).map(|cell| textwrap::core::display_width(&words.plain(cell))).max().unwrap_or(0) + padding
        };
        let stubs: Vec<usize> = (0..self.stubs).collect();
        let start: usize = stubs.iter().map(|&column| width(column)).sum();
        let (mut parts, mut used) = (vec![stubs.clone()], start);
        for column in self.stubs..self.head.len() {
            let width = width(column);
            if used + width > room && used > start {
                parts.push(stubs.clone());
                used = start;
            }
            parts.last_mut().expect("there is a first part").push(column);
            used += width;
        }
        parts
    }
}

impl Section {
    pub fn new(title: impl Into<Inline>) -> Self {
        Self {
            stage: None,
            title: title.into(),
            blocks: Vec::new(),
            remarks: Vec::new(),
            is_about_the_data: false,
            is_essential: false,
        }
    }

    pub fn stage(number: usize, title: impl Into<Inline>) -> Self {
        Self { stage: Some(number), ..Self::new(Inline::Sentences(vec![format!("({number})").into(), title.into()])) }
    }

    pub fn content(&self) -> impl Iterator<Item = &Block> {
        self.blocks.iter().chain(&self.remarks)
    }

    pub fn add(&mut self, block: impl Into<Block>) {
        self.blocks.push(block.into());
    }

    pub fn text(&mut self, text: Inline) {
        self.add(Block::Text(text));
    }

    pub fn finding(&mut self, text: Inline) {
        self.add(Block::Finding(text));
    }

    pub fn formula(&mut self, formula: Expr) {
        self.add(Block::Formula(vec![formula]));
    }
}

impl Document {
    pub fn new(title: Inline, sections: Vec<Section>) -> Self {
        Self { title, sections, layout: Layout::Article }
    }

    /// Keeps the essential sections, the notices, and the blocks that pass the test.
    fn keep(&mut self, test: impl Fn(Option<usize>, &Block) -> bool) {
        for section in self.sections.iter_mut().filter(|section| !section.is_essential) {
            section.blocks.retain(|block| matches!(block, Block::Notice(_)) || test(section.stage, block));
            section.remarks.retain(|block| test(section.stage, block));
        }
        self.sections.retain(|section| !section.blocks.is_empty());
    }

    pub fn keep_stages(&mut self, stages: &[usize]) {
        self.keep(|stage, _| stage.is_some_and(|stage| stages.contains(&stage)));
    }

    pub fn make_brief(&mut self) {
        self.keep(|_, block| matches!(block, Block::Facts(_)));
    }

    /// Only the numbers, so that all six stages are in sight at once. Stage 4 stays whole if its steps are wanted.
    pub fn make_compact(&mut self, with_steps: bool) {
        self.keep(|stage, block| match (stage, block) {
            (Some(4), Block::Text(_) | Block::Table(_)) => with_steps,
            (Some(1 | 5), Block::Table(table)) => table.rows.iter().any(|row| row.point.is_some()),
            (Some(2), Block::Worked(lines)) => lines[0][0].name != math!("W(α)"),
            (Some(4 | 6), Block::Worked(_)) | (Some(1..), Block::Facts(_)) => true,
            (Some(5), Block::Worked(lines)) => lines[0][0].name == math!("w"),
            (None, block) => matches!(block, Block::Facts(_) | Block::Check(..)),
            _ => false,
        });
        self.sections.retain(|section| !section.is_about_the_data);
    }

    /// Puts the main plot first too, with the results that go with it.
    pub fn open_with_the_result(&mut self) {
        let has_plot =
            |section: &Section| section.blocks.iter().any(|block| matches!(block, Block::Figure(FigureId::Boundary)));
        if !self.sections.iter().any(has_plot) {
            return;
        }
        let results = self.sections.iter().filter(|section| matches!(section.stage, Some(5 | 6)) || has_plot(section));
        let facts = results
            .flat_map(|section| &section.blocks)
            .flat_map(|block| if let Block::Facts(facts) = block { &facts[..] } else { &[] });
        let blocks = vec![Block::Figure(FigureId::Boundary), Block::Facts(facts.cloned().collect())];
        self.sections.insert(0, Section { blocks, ..Section::new(say!("page-glance")) });
    }

    /// Each once.
    pub fn figures(&self) -> Vec<FigureId> {
        let mut ids = Vec::new();
        for block in self.sections.iter().flat_map(|section| &section.blocks) {
            if let Block::Figure(id) | Block::Beside(_, id) = block {
                ids.extend((!ids.contains(id)).then_some(*id));
            }
        }
        ids
    }
}
