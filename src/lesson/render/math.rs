//! Formulas in TeX, for the formats that typeset them.

use crate::lesson::expr::Atom;
use crate::lesson::words::Words;

#[rustfmt::skip]
const SYMBOLS: &[(char, &str)] = &[
    ('α', r"\alpha "), ('β', r"\beta "), ('γ', r"\gamma "), ('δ', r"\delta "), ('ε', r"\varepsilon "), ('η', r"\eta "),
    ('λ', r"\lambda "), ('μ', r"\mu "), ('ν', r"\nu "), ('ξ', r"\xi "), ('ρ', r"\rho "), ('σ', r"\sigma "),
    ('φ', r"\varphi "), ('Σ', r"\sum "), ('−', "-"), ('·', r"\cdot "), ('×', r"\times "), ('≤', r"\le "), ('≥', r"\ge "),
    ('≠', r"\ne "), ('≈', r"\approx "), ('±', r"\pm "), ('∓', r"\mp "), ('∞', r"\infty "), ('‖', r"\Vert "),
    ('|', r"\vert "), ('½', r"\tfrac{1}{2}"), ('…', r"\dots "), ('→', r"\to "), ('√', r"\surd "), ('%', r"\%"),
    ('T', r"\mathsf{T}"),
];

/// `None` for a character that no formula should hold.
pub fn command(symbol: char) -> Option<String> {
    let known = SYMBOLS.iter().find(|(known, _)| *known == symbol).map(|(_, command)| command.to_string());
    known.or((symbol.is_ascii_alphanumeric() || "+=<>()[],./:;!*".contains(symbol)).then(|| symbol.into()))
}

pub fn tex(atoms: &[Atom], words: &Words) -> String {
    let mut out = String::new();
    for (at, atom) in atoms.iter().enumerate() {
        let is_words = |at: Option<usize>| matches!(at.and_then(|at| atoms.get(at)), Some(Atom::Words(_)));
        let is_before_operator = matches!(atoms.get(at + 1), Some(Atom::Symbol('=' | '+' | '−')));
        // TeX allows one script of each kind on a base.
        let mut scripts = atoms[..at].iter().rev().take_while(|earlier| matches!(earlier, Atom::Sub(_) | Atom::Sup(_)));
        let base = if at == 0 || scripts.any(|earlier| std::mem::discriminant(earlier) == std::mem::discriminant(atom))
        {
            "{}"
        } else {
            ""
        };
        out += &match atom {
            Atom::Decimal(digits) => digits.clone(),
            Atom::Scientific(digits, power) => format!(r"{{{digits}\times 10^{{{power}}}}}"),
            Atom::Ratio(top, bottom) => format!(r"\tfrac{{{top}}}{{{bottom}}}"),
            Atom::Symbol(symbol) => command(*symbol).unwrap_or("?".into()),
            Atom::Function(name) => format!("\\{name} "),
            Atom::Words(inline) => {
                format!("\\text{{{}}}", words.plain(inline).replace(|c| "\\{}$&#^_~%".contains(c), " "))
            }
            Atom::Sub(inner) => format!("{base}_{{{}}}", tex(&inner.0, words)),
            Atom::Sup(inner) => format!("{base}^{{{}}}", tex(&inner.0, words)),
            Atom::Space if is_words(at.checked_sub(1)) && !is_before_operator => r"\ ".into(),
            Atom::Space => " ".into(),
            Atom::Gap => r"\quad ".into(),
            Atom::Blank => r"\underline{\qquad\qquad\qquad}".into(),
        };
    }
    if out.ends_with(r"\ ") { out } else { out.trim_end().into() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::expr::math;
    use crate::lesson::numbers::{fraction, short};
    use crate::math::number::Fraction;

    #[test]
    fn typesets_scripts_fractions_and_powers_of_ten() {
        let words = Words::english(|_| String::new());
        assert_eq!(
            tex(&math!("½ αᵀPα*² + νε").0, &words),
            r"\tfrac{1}{2} \alpha ^{\mathsf{T}}P\alpha ^{*}{}^{2} + \nu \varepsilon"
        );
        let formula = math!("b = {} + x₁₂² + {}", fraction(&Fraction::new((-1).into(), 17.into())), short(3e-9));
        assert_eq!(tex(&formula.0, &words), r"b = -\tfrac{1}{17} + x_{12}^{2} + {3\times 10^{-9}}");
    }
}
