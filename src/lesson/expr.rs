//! Formulas. Ours are written in Unicode with `{}` for each part that a run supplies, and parsed once into atoms.
//! The parts go in as atoms too, so no format ever has to recognise a number or a name in text.

use super::words::Inline;

pub const SUPERSCRIPTS: (&str, &str) = ("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁿⁱᵀ", "0123456789−+niT");
pub const SUBSCRIPTS: (&str, &str) = ("₀₁₂₃₄₅₆₇₈₉₊₋₌ᵢⱼₖₙ", "0123456789+−=ijkn");
const FUNCTIONS: [&str; 4] = ["exp", "tanh", "max", "min"];
/// In characters.
const SHORT_BRACKET: usize = 28;
/// A formula's k-th part is marked by the character this far into Unicode's private area.
const FIRST_SLOT: u32 = 0xe000;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Expr(pub Vec<Atom>);

/// Numbers have no sign: that is a symbol before them.
#[derive(Debug, Clone, PartialEq)]
pub enum Atom {
    Decimal(String),
    /// Digits, and the power of ten that they are multiplied by.
    Scientific(String, i32),
    Ratio(String, String),
    Symbol(char),
    Function(&'static str),
    /// Words from the catalogue, set upright.
    Words(Box<Inline>),
    /// Attached to the atom before.
    Sub(Expr),
    Sup(Expr),
    Fraction(Expr, Expr),
    Dressed(Dress, Expr),
    Space,
    /// A wide space between two statements.
    Gap,
    /// Room for an answer.
    Blank,
}

/// What an author's formula can put on or around its letters.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Dress {
    Root,
    Bold,
    Upright,
    Script,
    Blackboard,
    Hat,
    Bar,
    Tilde,
    Arrow,
}

/// `math!("K[{},{}] = {}", 1, 2, value)`. `_{}` and `^{}` put the part in a subscript or a superscript.
macro_rules! math {
    ($source:literal $(, $part:expr)* $(,)?) => {
        $crate::lesson::expr::Expr::filled($source, &[$($crate::lesson::expr::Expr::from($part)),*])
    };
}
pub(crate) use math;

pub fn slot(index: usize) -> char {
    char::from_u32(FIRST_SLOT + index as u32).expect("a character of the private area")
}

pub fn slot_index(c: char) -> Option<usize> {
    (u32::from(c).checked_sub(FIRST_SLOT)).filter(|&index| index < 0x100).map(|index| index as usize)
}

/// The character at the same place in another list.
pub fn translated(c: char, (from, to): (&str, &str)) -> Option<char> {
    to.chars().nth(from.chars().position(|known| known == c)?)
}

/// Splits off the leading characters that pass the test.
fn take<'a>(rest: &mut &'a str, test: impl Fn(char) -> bool) -> &'a str {
    let (taken, left) = rest.split_at(rest.find(|c| !test(c)).unwrap_or(rest.len()));
    *rest = left;
    taken
}

impl Expr {
    pub fn filled(source: &str, parts: &[Expr]) -> Self {
        let mut marked = String::new();
        for (index, piece) in source.split("{}").enumerate() {
            marked.extend(index.checked_sub(1).map(slot));
            marked += piece;
        }
        Self::parse(&marked, parts)
    }

    /// `source` marks each part with `slot`.
    pub fn parse(source: &str, parts: &[Expr]) -> Self {
        let (mut atoms, mut rest) = (Vec::new(), source);
        while let Some(c) = rest.chars().next() {
            let script = |rest: &mut &str, table| {
                let run = take(rest, |c| translated(c, table).is_some());
                Self::parse(&run.chars().filter_map(|c| translated(c, table)).collect::<String>(), &[])
            };
            if translated(c, SUBSCRIPTS).is_some() {
                atoms.push(Atom::Sub(script(&mut rest, SUBSCRIPTS)));
            } else if translated(c, SUPERSCRIPTS).is_some() {
                atoms.push(Atom::Sup(script(&mut rest, SUPERSCRIPTS)));
            } else if c.is_ascii_digit() {
                atoms.push(Atom::Decimal(take(&mut rest, |c| c.is_ascii_digit() || c == '.').into()));
            } else if c.is_whitespace() {
                atoms.push(if take(&mut rest, char::is_whitespace).len() > 1 { Atom::Gap } else { Atom::Space });
            } else if let Some(name) = FUNCTIONS.into_iter().find(|name| rest.starts_with(name)) {
                rest = &rest[name.len()..];
                atoms.push(Atom::Function(name));
            } else {
                rest = &rest[c.len_utf8()..];
                match (slot_index(c), atoms.last()) {
                    (Some(index), Some(&Atom::Symbol(mark @ ('_' | '^')))) => {
                        atoms.pop();
                        atoms.push(if mark == '_' { Atom::Sub } else { Atom::Sup }(parts[index].clone()));
                    }
                    (Some(index), _) => atoms.extend_from_slice(&parts[index].0),
                    (None, _) if c == '*' => atoms.push(Atom::Sup(Expr(vec![Atom::Symbol('*')]))),
                    (None, _) => atoms.push(Atom::Symbol(c)),
                }
            }
        }
        Self(atoms)
    }

    pub fn joined(items: impl IntoIterator<Item = Expr>, separator: &Expr) -> Self {
        Self(items.into_iter().map(|item| item.0).collect::<Vec<_>>().join(&separator.0[..]))
    }

    pub fn is_number(&self, digits: &str) -> bool {
        matches!(&self.0[..], [Atom::Decimal(own)] if own == digits)
    }

    /// The rest, if it starts with a minus.
    fn without_minus(&self) -> Option<Self> {
        self.0.strip_prefix(&[Atom::Symbol('−')]).map(|rest| Self(rest.to_vec()))
    }

    pub fn negated(self) -> Self {
        if self.is_number("0") { self } else { self.without_minus().unwrap_or_else(|| math!("−{}", self)) }
    }

    /// In brackets if it would be misread inside a product or under a power.
    pub fn factor(self) -> Self {
        let is_signed = matches!(self.0.first(), Some(Atom::Symbol('−' | '+')));
        if is_signed || matches!(self.0[..], [Atom::Ratio(..) | Atom::Scientific(..)]) {
            math!("({})", self)
        } else {
            self
        }
    }

    /// "3 x", but "x" and "−x" for ±1, and nothing for 0.
    pub fn times(self, variable: Expr) -> Option<Self> {
        match self.without_minus() {
            _ if self.is_number("0") => None,
            _ if variable.0.is_empty() => Some(self),
            _ if self.is_number("1") => Some(variable),
            Some(size) if size.is_number("1") => Some(variable.negated()),
            _ => Some(math!("{} {}", self, variable)),
        }
    }

    /// Terms joined with + and −. A sum of more than `most` keeps its first three and its last.
    pub fn sum(terms: impl IntoIterator<Item = Expr>, most: usize) -> Self {
        let mut terms: Vec<Expr> = terms.into_iter().collect();
        if terms.len() > most.max(4) {
            terms.splice(3..terms.len() - 1, [math!("…")]);
        }
        let mut terms = terms.into_iter();
        let mut sum = terms.next().unwrap_or_else(|| math!("0"));
        for term in terms {
            let (sign, size) = term.without_minus().map_or(('+', term), |size| ('−', size));
            sum.0.extend([Atom::Space, Atom::Symbol(sign), Atom::Space].into_iter().chain(size.0));
        }
        sum
    }

    pub fn tuple(items: impl IntoIterator<Item = Expr>) -> Self {
        let mut items: Vec<Expr> = items.into_iter().collect();
        if items.len() > 20 {
            items.splice(4..items.len() - 1, [math!("…")]);
        }
        math!("({})", Self::joined(items, &math!(", ")))
    }

    /// The pieces between which a line may break: before a relation or a sum, and after a comma. A short bracket stays whole.
    pub fn pieces(&self) -> Vec<&[Atom]> {
        let is_joint = |at: usize| {
            matches!(
                &self.0[at - 1..],
                [_, Atom::Space, Atom::Symbol('=' | '+' | '−' | '≤' | '≥'), Atom::Space, ..]
                    | [Atom::Symbol(','), Atom::Space, ..]
                    | [_, Atom::Gap, ..]
            )
        };
        let (mut opened, mut is_held) = (Vec::new(), vec![false; self.0.len()]);
        for (at, atom) in self.0.iter().enumerate() {
            opened.extend((*atom == Atom::Symbol('(')).then_some(at));
            let is_short = |&start: &usize| Self(self.0[start..at].to_vec()).symbols().chars().count() <= SHORT_BRACKET;
            if let Some(start) = opened.pop_if(|_| *atom == Atom::Symbol(')')).filter(is_short) {
                is_held[start + 1..=at].fill(true);
            }
        }
        let cuts: Vec<usize> = [0]
            .into_iter()
            .chain((1..self.0.len()).filter(|&at| is_joint(at) && !is_held[at]))
            .chain([self.0.len()])
            .collect();
        cuts.windows(2).map(|cut| &self.0[cut[0]..cut[1]]).collect()
    }

    /// In Unicode. `words` spells out any words.
    pub fn text(&self, words: &dyn Fn(&Inline) -> String) -> String {
        let grouped = |inner: &Expr| {
            let text = inner.text(words);
            let is_one =
                text.chars().count() == 1 || text.parse::<f64>().is_ok() || matches!(inner.0[..], [Atom::Dressed(..)]);
            if is_one { text } else { format!("({text})") }
        };
        // Unicode has only some letters as subscripts and superscripts.
        let script = |inner: &Expr, (written, meant), mark: char| {
            let small = |c: char| translated(c, (meant, written)).or("*′,".contains(c).then_some(c));
            let text: Option<String> = inner.text(words).chars().filter(|&c| c != ' ').map(small).collect();
            text.unwrap_or_else(|| format!("{mark}{}", grouped(inner)))
        };
        let atom = |atom: &Atom| match atom {
            Atom::Decimal(digits) => digits.clone(),
            Atom::Scientific(digits, power) => format!("{digits}e{power}"),
            Atom::Ratio(top, bottom) => format!("{top}/{bottom}"),
            Atom::Symbol(c) => c.to_string(),
            Atom::Function(name) => name.to_string(),
            Atom::Words(inline) => words(inline),
            Atom::Sub(inner) => script(inner, SUBSCRIPTS, '_'),
            Atom::Sup(inner) => script(inner, SUPERSCRIPTS, '^'),
            Atom::Fraction(top, bottom) if self.0.len() == 1 => format!("{}/{}", grouped(top), grouped(bottom)),
            Atom::Fraction(top, bottom) => format!("({}/{})", grouped(top), grouped(bottom)),
            Atom::Dressed(dress, inner) => match dress {
                Dress::Root => format!("√{}", grouped(inner)),
                Dress::Bold | Dress::Upright | Dress::Script | Dress::Blackboard => inner.text(words),
                Dress::Hat => grouped(inner) + "\u{302}",
                Dress::Bar => grouped(inner) + "\u{304}",
                Dress::Tilde => grouped(inner) + "\u{303}",
                Dress::Arrow => grouped(inner) + "\u{20d7}",
            },
            Atom::Space => " ".into(),
            Atom::Gap => "   ".into(),
            Atom::Blank => "________".into(),
        };
        self.0.iter().map(atom).collect()
    }

    /// For a formula without words, such as a number.
    pub fn symbols(&self) -> String {
        self.text(&|_| String::new())
    }

    /// As a cell of a table, where a number is set as text.
    pub fn into_number(self) -> Inline {
        Inline::Number(self.symbols())
    }

    /// As a program would print a number.
    pub fn into_ascii(self) -> Inline {
        Inline::Number(self.symbols().replace('−', "-"))
    }
}

impl From<usize> for Expr {
    fn from(count: usize) -> Self {
        Self(vec![Atom::Decimal(count.to_string())])
    }
}

impl From<Inline> for Expr {
    fn from(inline: Inline) -> Self {
        match inline {
            Inline::Math(expr) => expr,
            Inline::Count(count) => count.into(),
            words => Self(vec![Atom::Words(words.into())]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn parts_go_in_as_they_are() {
        let terms =
            [math!("x₁"), math!("−3").times(math!("x_{}^{}", 12, 2)).unwrap(), math!("−1").times(math!("y")).unwrap()];
        assert_eq!(Expr::sum(terms, 9).symbols(), "x₁ − 3 x₁₂² − y");
        assert_eq!(
            math!("αᵢ*").0,
            [Atom::Symbol('α'), Atom::Sub(math!("i")), Atom::Sup(Expr(vec![Atom::Symbol('*')]))]
        );
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn a_formula_prints_as_it_was_written(source in "([αεν½Σ‖xK=+−(),*0-9₁ᵢ₊²ᵀ]{1,5} ?|exp){0,6}") {
            let expr = Expr::parse(&source, &[]);
            prop_assert_eq!(expr.symbols(), source);
            prop_assert_eq!(expr.pieces().concat(), expr.0);
        }
    }
}
