//! An author's TeX mathematics, as pulldown-latex reads it, into our own formulas.

use crate::data::shortened;
use crate::error::{Result, bail, error};
use crate::lesson::expr::{Atom, Dress, Expr, math, translated};
use crate::lesson::render::math::command;
use crate::lesson::words::Inline;
use pulldown_latex::event::{
    Content, EnvironmentFlow, Event, Font, Grouping, ScriptPosition, ScriptType, StateChange, Visual,
};
use pulldown_latex::{Parser, Storage};

const LONGEST: usize = 2_000;
const DEEPEST: usize = 24;
/// Macros could make a short formula take for ever.
const DEFINITIONS: [&str; 4] = ["\\def", "\\let", "\\futurelet", "command"];
/// The library's characters, and ours for the same symbol.
const SYNONYMS: (&str, &str) = ("∑⋅∥∣⊤∗ϵϕ⋯⟶", "Σ·‖|T*εφ…→");

type Events<'a, 'b> = std::iter::Peekable<std::slice::Iter<'a, Event<'b>>>;

/// One formula for each line.
pub fn lines(source: &str) -> Result<Vec<Expr>> {
    let read = || {
        if source.len() > LONGEST || DEFINITIONS.iter().any(|word| source.contains(word)) {
            bail!("it defines a macro, or is longer than {LONGEST} characters. Write it out in smaller parts.");
        }
        let storage = Storage::new();
        let events: Vec<Event> =
            Parser::new(source, &storage).collect::<std::result::Result<_, _>>().map_err(|cause| {
                let cause = cause.to_string();
                error!("{}. Correct it, or write \\$ for a dollar sign.", cause.lines().next().unwrap_or_default())
            })?;
        let Expr(atoms) = group(&mut events.iter().peekable(), false, 0)?;
        let lines = atoms.split(|atom| *atom == Atom::Blank).filter(|line| !line.is_empty());
        Ok(lines.map(|line| Expr(line.to_vec())).collect())
    };
    read().map_err(|error| error.within(format!("the formula ${}$", shortened(source.trim(), 50))))
}

/// Everything up to the end of the group. A matrix is set on one line; any other new line is marked by a blank.
fn group(events: &mut Events, is_matrix: bool, depth: usize) -> Result<Expr> {
    let (mut atoms, mut dress) = (Vec::new(), None);
    while let Some(&event) = events.peek() {
        let symbol = match event {
            Event::End => break,
            Event::Content(Content::Relation { .. }) => Some(true),
            Event::Content(Content::BinaryOp { .. }) => Some(false),
            _ => None,
        };
        let is_after_a_term =
            !matches!(atoms.last(), None | Some(Atom::Space | Atom::Gap | Atom::Blank | Atom::Symbol('(' | '[' | '{')));
        let own = element(events, depth)?;
        match event {
            Event::StateChange(StateChange::Font(font)) => dress = font.and_then(dress_of),
            Event::EnvironmentFlow(EnvironmentFlow::Alignment) if is_matrix => atoms.extend(math!(", ").0),
            Event::EnvironmentFlow(EnvironmentFlow::NewLine { .. }) if is_matrix => atoms.extend(math!("; ").0),
            Event::EnvironmentFlow(EnvironmentFlow::NewLine { .. }) => {
                atoms.push(if depth <= 1 { Atom::Blank } else { Atom::Gap })
            }
            Event::Content(Content::Punctuation(',' | ';')) => atoms.extend(math!("{} ", own).0),
            _ if symbol.is_some() && is_after_a_term => atoms.extend(math!(" {} ", own).0),
            _ if symbol == Some(true) => atoms.extend(math!("{} ", own).0),
            _ => atoms.extend(own.0),
        }
    }
    events.next();
    atoms.dedup_by(|next, last| *next == Atom::Space && matches!(last, Atom::Space | Atom::Gap));
    Ok(match dress {
        Some(dress) => Expr(vec![Atom::Dressed(dress, whole(Expr(atoms)))]),
        None => Expr(atoms),
    })
}

/// For a part of a formula, which cannot span lines.
fn whole(Expr(atoms): Expr) -> Expr {
    Expr(atoms.into_iter().map(|atom| if atom == Atom::Blank { Atom::Gap } else { atom }).collect())
}

fn dress_of(font: Font) -> Option<Dress> {
    match font {
        Font::Bold | Font::BoldItalic | Font::BoldSymbol => Some(Dress::Bold),
        Font::UpRight => Some(Dress::Upright),
        Font::Script => Some(Dress::Script),
        Font::DoubleStruck => Some(Dress::Blackboard),
        _ => None,
    }
}

fn symbols(text: &str) -> Result<Expr> {
    let atom = |c: char| {
        let own = translated(c, SYNONYMS).unwrap_or(c);
        command(own)
            .map(|_| Atom::Symbol(own))
            .ok_or_else(|| error!("'{c}' cannot be typeset. Put it outside the formula."))
    };
    text.chars().map(atom).collect::<Result<_>>().map(Expr)
}

/// One symbol or group, with any parts that belong to it.
fn element(events: &mut Events, depth: usize) -> Result<Expr> {
    if depth > DEEPEST {
        bail!("it is nested more than {DEEPEST} deep. Write it in smaller parts.");
    }
    let Some(event) = events.next() else { return Ok(Expr::default()) };
    let mut part = || element(events, depth + 1).map(whole);
    let one = |atom: Atom| Ok(Expr(vec![atom]));
    match event {
        &Event::Content(Content::Text(text)) => Ok(Inline::from(text.replace('\\', "")).into()),
        &Event::Content(Content::Function(name)) => Ok(math!("{} ", Inline::from(name.to_string()))),
        &Event::Content(Content::Number(digits)) => symbols(digits),
        &Event::Content(Content::Relation { content, .. }) => {
            symbols(&String::from_utf8_lossy(content.encode_utf8_to_buf(&mut [0; 8])))
        }
        &Event::Content(
            Content::Ordinary { content, .. }
            | Content::LargeOp { content, .. }
            | Content::BinaryOp { content, .. }
            | Content::Delimiter { content, .. }
            | Content::Punctuation(content),
        ) => symbols(&content.to_string()),
        Event::Visual(Visual::Fraction(None)) => one(Atom::Fraction(part()?, part()?)),
        Event::Visual(Visual::SquareRoot) => one(Atom::Dressed(Dress::Root, part()?)),
        Event::Visual(_) => bail!("only \\frac and \\sqrt are supported among such commands. Write it another way."),
        Event::Script { ty, position } => scripted(events, (*ty, *position), depth + 1),
        Event::Begin(Grouping::LeftRight(left, right)) => {
            let fence = |fence: &Option<char>| symbols(&String::from_iter(*fence));
            Ok(math!("{}{}{}", fence(left)?, whole(group(events, false, depth + 1)?), fence(right)?))
        }
        Event::Begin(Grouping::Cases { .. }) => Ok(math!("({})", group(events, true, depth + 1)?)),
        Event::Begin(kind) => group(events, matches!(kind, Grouping::Matrix { .. } | Grouping::Array(_)), depth + 1),
        Event::Space { width: Some(width), .. } if width.value >= 1.0 => one(Atom::Gap),
        Event::Space { .. } => one(Atom::Space),
        Event::End | Event::StateChange(_) | Event::EnvironmentFlow(_) => Ok(Expr::default()),
    }
}

fn scripted(events: &mut Events, (kind, position): (ScriptType, ScriptPosition), depth: usize) -> Result<Expr> {
    let mut base = whole(element(events, depth)?);
    if let (ScriptPosition::AboveBelow, Some(&&Event::Content(Content::Ordinary { content, .. }))) =
        (position, events.peek())
    {
        let accents = [('^', Dress::Hat), ('‾', Dress::Bar), ('~', Dress::Tilde), ('→', Dress::Arrow)];
        if let Some((_, dress)) = accents.into_iter().find(|accent| accent.0 == content) {
            events.next();
            return Ok(Expr(vec![Atom::Dressed(dress, base)]));
        }
    }
    let is_operator = base.0.pop_if(|atom| *atom == Atom::Space).is_some() || position == ScriptPosition::Movable;
    if kind != ScriptType::Superscript {
        base.0.push(Atom::Sub(whole(element(events, depth)?)));
    }
    if kind != ScriptType::Subscript {
        base.0.push(Atom::Sup(whole(element(events, depth)?)));
    }
    base.0.extend(is_operator.then_some(Atom::Space));
    Ok(base)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::render::math::tex;
    use crate::lesson::words::Words;
    use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
    use proptest::prelude::*;

    fn shown(source: &str) -> String {
        let words = Words::new(Default::default(), |_| String::new());
        lines(source).unwrap().iter().map(|line| words.formula(line)).collect::<Vec<_>>().join("\n")
    }

    #[test]
    fn a_terminal_gets_plain_mathematics() {
        assert_eq!(shown(r"\frac{1}{2}\|w\|^2 + C\sum_{i=1}^n \xi_i"), "(1/2)‖w‖² + CΣᵢ₌₁ⁿ ξᵢ");
        assert_eq!(shown(r"y_i(\mathbf{w}^\top x_i+b)\ge -1"), "yᵢ(wᵀxᵢ + b) ≥ −1");
        assert_eq!(shown(r"\frac{a+b}{\sqrt{2x}} = e^{-\gamma d} x_{q}"), "((a + b)/√(2x)) = e^(−γd)x_q");
        assert_eq!(shown(r"\begin{aligned} a &= 1 \\ b &= \hat{y} \end{aligned}"), "a = 1\nb = y\u{302}");
        assert_eq!(shown(r"\begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix}"), "[1, 2; 3, 4]");
    }

    const PIECES: &[&str] = &[
        "x",
        "2.5",
        "^",
        "_",
        "{",
        "}",
        "'",
        "*",
        "+",
        "=",
        ",",
        "\\frac",
        "\\sqrt",
        "\\hat",
        "\\mathbb",
        "\\mathbf",
        "\\alpha ",
        "\\sum",
        "\\log ",
        "\\left(",
        "\\right)",
        "\\{",
        "\\text{a%&_}",
        "\\\\",
        "&",
        "\\begin{aligned}",
        "\\end{aligned}",
        "\\quad ",
    ];

    proptest! {
        #![proptest_config(crate::seeded(3_000))]

        #[test]
        fn whatever_is_accepted_can_be_typeset(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..7)) {
            let (words, converter) = (Words::new(Default::default(), |_| String::new()), LatexToMathML::new(MathCoreConfig::default()).unwrap());
            for line in lines(&pieces.concat()).unwrap_or_default() {
                let source = tex(&line.0, &words);
                prop_assert!(converter.convert_with_local_state(&source, MathDisplay::Inline).is_ok(), "{source}");
            }
        }
    }
}
