//! Formulas in TeX, for the formats that typeset them.

use crate::lesson::expr::{Atom, Dress};
use crate::lesson::words::Words;

#[rustfmt::skip]
const SYMBOLS: &[(char, &str)] = &[
    ('α', r"\alpha "), ('β', r"\beta "), ('γ', r"\gamma "), ('δ', r"\delta "), ('ε', r"\varepsilon "), ('η', r"\eta "),
    ('λ', r"\lambda "), ('μ', r"\mu "), ('ν', r"\nu "), ('ξ', r"\xi "), ('ρ', r"\rho "), ('σ', r"\sigma "),
    ('φ', r"\varphi "), ('Σ', r"\sum "), ('−', "-"), ('·', r"\cdot "), ('×', r"\times "), ('≤', r"\le "), ('≥', r"\ge "),
    ('≠', r"\ne "), ('≈', r"\approx "), ('±', r"\pm "), ('∓', r"\mp "), ('∞', r"\infty "), ('‖', r"\Vert "),
    ('|', r"\vert "), ('½', r"\tfrac{1}{2}"), ('…', r"\dots "), ('→', r"\to "), ('√', r"\surd "), ('%', r"\%"),
    ('∂', r"\partial "), ('′', r"{}^{\prime}"), ('Δ', r"\Delta "),
    // Only an author's notes use the rest.
    ('ζ', r"\zeta "), ('θ', r"\theta "), ('ι', r"\iota "), ('κ', r"\kappa "), ('π', r"\pi "), ('τ', r"\tau "),
    ('υ', r"\upsilon "), ('χ', r"\chi "), ('ψ', r"\psi "), ('ω', r"\omega "), ('Γ', r"\Gamma "), ('Θ', r"\Theta "),
    ('Λ', r"\Lambda "), ('Ξ', r"\Xi "), ('Π', r"\Pi "), ('Φ', r"\Phi "), ('Ψ', r"\Psi "), ('Ω', r"\Omega "),
    ('ℓ', r"\ell "), ('∇', r"\nabla "), ('∏', r"\prod "), ('∫', r"\int "), ('∈', r"\in "), ('∉', r"\notin "),
    ('⊂', r"\subset "), ('⊆', r"\subseteq "), ('∪', r"\cup "), ('∩', r"\cap "), ('∅', r"\emptyset "), ('∀', r"\forall "),
    ('∃', r"\exists "), ('⇒', r"\Rightarrow "), ('⟹', r"\Longrightarrow "), ('⇔', r"\Leftrightarrow "),
    ('⟺', r"\Longleftrightarrow "), ('←', r"\leftarrow "), ('↦', r"\mapsto "), ('≡', r"\equiv "), ('∝', r"\propto "),
    ('∼', r"\sim "), ('≪', r"\ll "), ('≫', r"\gg "), ('⩽', r"\leqslant "), ('⩾', r"\geqslant "), ('⪰', r"\succeq "),
    ('⟂', r"\perp "), ('⊥', r"\bot "), ('∘', r"\circ "), ('⊗', r"\otimes "), ('⊙', r"\odot "), ('÷', r"\div "),
    ('⋆', r"\star "), ('⋮', r"\vdots "), ('⟨', r"\langle "), ('⟩', r"\rangle "), ('{', r"\{"), ('}', r"\}"),
];

/// `None` for a character that no formula should hold.
pub fn command(symbol: char) -> Option<String> {
    let known = SYMBOLS.iter().find(|(known, _)| *known == symbol).map(|(_, command)| command.to_string());
    known.or((symbol.is_ascii_alphanumeric() || "+=<>()[],./:;!*".contains(symbol)).then(|| symbol.into()))
}

fn dress_command(dress: Dress) -> &'static str {
    match dress {
        Dress::Root => "sqrt",
        Dress::Bold => "boldsymbol",
        Dress::Upright => "mathrm",
        Dress::Script => "mathcal",
        Dress::Blackboard => "mathbb",
        Dress::Hat => "hat",
        Dress::Bar => "overline",
        Dress::Tilde => "tilde",
        Dress::Arrow => "vec",
    }
}

pub fn tex(atoms: &[Atom], words: &Words) -> String {
    let mut out = String::new();
    for (at, atom) in atoms.iter().enumerate() {
        let is_words = |at: Option<usize>| matches!(at.and_then(|at| atoms.get(at)), Some(Atom::Words(_)));
        let is_before_operator = matches!(atoms.get(at + 1), Some(Atom::Symbol('=' | '+' | '−')));
        // TeX allows one script of each kind on a base.
        let mut scripts = atoms[..at].iter().rev().take_while(|earlier| matches!(earlier, Atom::Sub(_) | Atom::Sup(_)));
        let has_no_base = at == 0 || matches!(atoms[at - 1], Atom::Symbol('′') | Atom::Space | Atom::Gap);
        let base =
            if has_no_base || scripts.any(|earlier| std::mem::discriminant(earlier) == std::mem::discriminant(atom)) {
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
                let text = words.plain(inline).replace(|c| "\\{}$^~`|".contains(c), " ");
                format!(
                    "\\text{{{}}}",
                    ['%', '&', '#', '_'].iter().fold(text, |text, &c| text.replace(c, &format!("\\{c}")))
                )
            }
            Atom::Fraction(top, bottom) => format!("\\frac{{{}}}{{{}}}", tex(&top.0, words), tex(&bottom.0, words)),
            Atom::Dressed(dress, inner) => format!("\\{}{{{}}}", dress_command(*dress), tex(&inner.0, words)),
            Atom::Sup(inner) if inner.0 == [Atom::Symbol('T')] => format!("{base}^{{\\mathsf{{T}}}}"),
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
        let words = Words::new(Default::default(), |_| String::new());
        assert_eq!(
            tex(&math!("½ αᵀPα*² + νε").0, &words),
            r"\tfrac{1}{2} \alpha ^{\mathsf{T}}P\alpha ^{*}{}^{2} + \nu \varepsilon"
        );
        let formula = math!("b = {} + x₁₂² + {}", fraction(&Fraction::new((-1).into(), 17.into())), short(3e-9));
        assert_eq!(tex(&formula.0, &words), r"b = -\tfrac{1}{17} + x_{12}^{2} + {3\times 10^{-9}}");
    }
}
