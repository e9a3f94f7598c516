//! The catalogue of sentences, in Fluent's format, and the text that a document is made of.
//!
//! In a sentence, `$…$` is a formula as `expr.rs` reads it, and backticks are code. What a run supplies never passes
//! through that markup, so a user's text stays text.

pub mod breaks;
mod language;

pub use language::Language;

use super::expr::{Expr, slot, slot_index};
use crate::error::Setting;
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

#[derive(Debug, Clone, PartialEq)]
pub enum Inline {
    /// A sentence of the catalogue, and what goes into it.
    Said(&'static str, Vec<(&'static str, Inline)>),
    /// A user's text, or a name that is the same in every language.
    Literal(String),
    /// A whole number, which a sentence may choose its plural by.
    Count(usize),
    /// A number that is set as text.
    Number(String),
    /// Picks one of a sentence's variants, and is never shown.
    Choice(&'static str),
    Math(Expr),
    /// A setting as the interface calls it, and a value for it.
    Setting(Setting, String),
    /// An author's note, already read.
    Spans(Vec<Span>),
    List(Vec<Inline>),
    Sentences(Vec<Inline>),
}

/// `say!("key", n, b = value)` is the sentence with that key, given `$n` and `$b`.
macro_rules! say {
    ($key:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::lesson::words::Inline::Said($key, vec![$((stringify!($name), say!(@ $name $($value)?).into())),*])
    };
    (@ $name:ident) => { $name.clone() };
    (@ $name:ident $value:expr) => { $value };
}
pub(crate) use say;

impl Inline {
    pub const EMPTY: Inline = Inline::Number(String::new());

    /// The first `most` items, and how many more there are.
    pub fn some_of(
        items: impl IntoIterator<Item = impl Into<Inline>, IntoIter: ExactSizeIterator>,
        most: usize,
    ) -> Self {
        let items = items.into_iter();
        let more = items.len().saturating_sub(most);
        let items = Inline::List(items.take(most).map(Into::into).collect());
        if more > 0 { say!("list-and-more", items, more) } else { items }
    }

    pub fn sentences(sentences: impl IntoIterator<Item = Option<Inline>>) -> Self {
        Inline::Sentences(sentences.into_iter().flatten().collect())
    }

    pub fn setting(setting: Setting, value: impl ToString) -> Self {
        Inline::Setting(setting, value.to_string())
    }
}

impl From<String> for Inline {
    fn from(text: String) -> Self {
        Inline::Literal(text)
    }
}

impl From<usize> for Inline {
    fn from(count: usize) -> Self {
        Inline::Count(count)
    }
}

impl From<bool> for Inline {
    fn from(holds: bool) -> Self {
        Inline::Choice(if holds { "yes" } else { "no" })
    }
}

impl From<Expr> for Inline {
    fn from(expr: Expr) -> Self {
        Inline::Math(expr)
    }
}

/// Text as the formats take it.
#[derive(Debug, Clone, PartialEq)]
pub enum Span {
    Text(String),
    Math(Expr),
    Code(String),
    Styled(Look, Vec<Span>),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Look {
    Bold,
    Italic,
    /// A web address, with nothing in it that any format would act on.
    Link(String),
}

impl Look {
    /// `None` for an address that is not on the web.
    pub fn link(address: &str) -> Option<Self> {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_./:?=&#%+,~".contains(&byte);
        let written = |byte: u8| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") };
        (address.starts_with("https://") || address.starts_with("http://"))
            .then(|| Look::Link(address.bytes().map(written).collect()))
    }
}

/// One language's sentences, and one interface's names for its settings.
pub struct Words {
    pub language: Language,
    bundle: FluentBundle<FluentResource>,
    name_of: fn(Setting) -> String,
}

impl Words {
    pub fn new(language: Language, name_of: fn(Setting) -> String) -> Self {
        let mut bundle = FluentBundle::new_concurrent(vec![language.tag().parse().expect("a language tag")]);
        bundle.set_use_isolating(false);
        for &file in language.sentences() {
            let resource = FluentResource::try_new(file.into()).expect("the catalogue is tested");
            bundle.add_resource(resource).expect("the catalogue is tested");
        }
        Self { language, bundle, name_of }
    }

    pub fn spans(&self, inline: &Inline) -> Vec<Span> {
        let mut spans = Vec::new();
        self.add(inline, &mut spans);
        spans
    }

    pub fn plain(&self, inline: &Inline) -> String {
        self.spans(inline).iter().map(|span| self.plain_span(span)).collect()
    }

    fn plain_span(&self, span: &Span) -> String {
        match span {
            Span::Text(text) | Span::Code(text) => text.clone(),
            Span::Math(expr) => self.formula(expr),
            Span::Styled(_, inside) => inside.iter().map(|span| self.plain_span(span)).collect(),
        }
    }

    /// In Unicode.
    pub fn formula(&self, expr: &Expr) -> String {
        expr.text(&|words| self.plain(words))
    }

    fn add(&self, inline: &Inline, spans: &mut Vec<Span>) {
        match inline {
            Inline::Said(key, args) => self.add_sentence(key, args, spans),
            Inline::Literal(text) => add_text(&printable(text), spans),
            Inline::Count(count) => add_text(&count.to_string(), spans),
            Inline::Number(text) => add_text(text, spans),
            Inline::Choice(_) => {}
            Inline::Spans(own) => spans.extend_from_slice(own),
            Inline::Math(expr) => spans.push(Span::Math(expr.clone())),
            Inline::Setting(setting, value) => {
                spans.push(Span::Code(format!("{} {value}", (self.name_of)(*setting)).trim().into()))
            }
            Inline::List(items) => self.add_all(items, &say!("list-separator"), spans),
            Inline::Sentences(items) => self.add_all(items, &say!("sentence-separator"), spans),
        }
    }

    fn add_all(&self, items: &[Inline], separator: &Inline, spans: &mut Vec<Span>) {
        for (at, item) in items.iter().enumerate() {
            if at > 0 {
                self.add(separator, spans);
            }
            self.add(item, spans);
        }
    }

    fn add_sentence(&self, key: &str, args: &[(&str, Inline)], spans: &mut Vec<Span>) {
        let value = |index: usize, arg: &Inline| match *arg {
            Inline::Count(count) => FluentValue::from(count),
            Inline::Choice(choice) => FluentValue::from(choice),
            _ => FluentValue::from(slot(index).to_string()),
        };
        let values: FluentArgs =
            args.iter().enumerate().map(|(index, (name, arg))| (*name, value(index, arg))).collect();
        let pattern =
            self.bundle.get_message(key).and_then(|message| message.value()).expect("the catalogue is tested");
        let mut errors = Vec::new();
        let markup = self.bundle.format_pattern(pattern, Some(&values), &mut errors).replace('\n', " ");
        debug_assert!(errors.is_empty(), "{key}: {errors:?}");
        for (is_math, piece) in alternating(&markup, '$') {
            if is_math {
                let parts: Vec<Expr> = args.iter().map(|(_, arg)| arg.clone().into()).collect();
                spans.push(Span::Math(Expr::parse(piece, &parts)));
                continue;
            }
            for (is_code, piece) in alternating(piece, '`') {
                if is_code {
                    spans.push(Span::Code(piece.into()));
                    continue;
                }
                for text in piece.split_inclusive(|c| slot_index(c).is_some()) {
                    add_text(text.trim_end_matches(|c| slot_index(c).is_some()), spans);
                    if let Some(index) = text.chars().next_back().and_then(slot_index) {
                        self.add(&args[index].1, spans);
                    }
                }
            }
        }
    }
}

/// The pieces between the marks, and whether each is inside a pair of them.
fn alternating(text: &str, mark: char) -> impl Iterator<Item = (bool, &str)> {
    [false, true].into_iter().cycle().zip(text.split(mark))
}

fn add_text(text: &str, spans: &mut Vec<Span>) {
    match spans.last_mut() {
        // A full-width bracket has its space built in.
        Some(Span::Text(earlier)) if earlier.ends_with('）') => *earlier += text.trim_start(),
        Some(Span::Text(earlier)) => *earlier += text,
        _ => spans.extend((!text.is_empty()).then(|| Span::Text(text.into()))),
    }
}

/// One line, with nothing that a terminal would act on or that would reorder the text around it.
pub fn printable(text: &str) -> String {
    let is_unsafe = |c: char| {
        c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    let safe = |c: char| match c {
        _ if c.is_whitespace() => ' ',
        _ if is_unsafe(c) => '\u{fffd}',
        _ => c,
    };
    text.chars().map(safe).collect()
}

#[cfg(test)]
mod tests;
