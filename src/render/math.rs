//! Mathematics is written once, in Unicode. This turns it into TeX for the formats that typeset it.

const SUPERSCRIPTS: (&str, &str) = ("⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿᵀ", "0123456789-nT");
const SUBSCRIPTS: (&str, &str) = ("₀₁₂₃₄₅₆₇₈₉ᵢⱼₖ", "0123456789ijk");
const FUNCTIONS: [&str; 4] = ["exp", "tanh", "max", "min"];

#[rustfmt::skip]
const SYMBOLS: &[(char, &str)] = &[
    ('α', r"\alpha "), ('β', r"\beta "), ('γ', r"\gamma "), ('δ', r"\delta "), ('η', r"\eta "), ('λ', r"\lambda "),
    ('ξ', r"\xi "), ('φ', r"\varphi "), ('μ', r"\mu "), ('σ', r"\sigma "), ('Σ', r"\sum "), ('−', "-"), ('·', r"\cdot "),
    ('×', r"\times "), ('≤', r"\le "), ('≥', r"\ge "), ('≠', r"\ne "), ('≈', r"\approx "), ('±', r"\pm "),
    ('∞', r"\infty "), ('‖', r"\Vert "), ('|', r"\vert "), ('½', r"\tfrac{1}{2}"), ('…', r"\dots "), ('→', r"\to "),
    ('√', r"\surd "), ('%', r"\%"),
];

fn script(c: char, (written, meant): (&str, &str)) -> Option<char> {
    meant.chars().nth(written.chars().position(|known| known == c)?)
}

/// Whether a character has to be set as mathematics, even in the middle of text.
pub fn is_mathematical(c: char) -> bool {
    !c.is_ascii()
        && (script(c, SUPERSCRIPTS).or(script(c, SUBSCRIPTS)).is_some() || SYMBOLS.iter().any(|(known, _)| *known == c))
}

/// Splits off the leading characters that pass the test.
fn take<'a>(rest: &mut &'a str, test: impl Fn(char) -> bool) -> &'a str {
    let (taken, left) = rest.split_at(rest.find(|c| !test(c)).unwrap_or(rest.len()));
    *rest = left;
    taken
}

/// Only known characters get through, so the result never holds a command that is not ours.
pub fn tex(formula: &str) -> String {
    let (mut tex, mut rest) = (String::new(), formula);
    while let Some(c) = rest.chars().next() {
        if let Some((mark, table)) =
            [('^', SUPERSCRIPTS), ('_', SUBSCRIPTS)].into_iter().find(|(_, table)| script(c, *table).is_some())
        {
            let run: String =
                take(&mut rest, |c| script(c, table).is_some()).chars().filter_map(|c| script(c, table)).collect();
            let base = if tex.is_empty() { "{}" } else { "" };
            tex += &format!("{base}{mark}{{{}}}", run.replace('T', r"\mathsf{T}"));
        } else if c.is_ascii_digit() {
            tex += &number(&mut rest);
        } else if c.is_ascii_alphabetic() {
            let word = take(&mut rest, |c| c.is_ascii_alphabetic());
            tex += &match word.len() {
                1 => word.into(),
                _ if FUNCTIONS.contains(&word) => format!("\\{word} "),
                _ => format!(
                    "\\text{{{word}}}{}",
                    if rest.starts_with(' ') && rest.trim_start().starts_with(char::is_alphanumeric) {
                        r"\ "
                    } else {
                        ""
                    }
                ),
            };
        } else if c == ' ' {
            tex += if take(&mut rest, |c| c == ' ').len() > 1 { r"\quad " } else { " " };
        } else if c == '_' {
            take(&mut rest, |c| c == '_');
            tex += r"\underline{\qquad\qquad\qquad}";
        } else {
            rest = &rest[c.len_utf8()..];
            match SYMBOLS.iter().find(|(known, _)| *known == c) {
                Some((_, command)) => tex += command,
                None => tex.push(if "+-=<>()[],./:;!".contains(c) { c } else { '?' }),
            }
        }
    }
    tex.trim_end_matches(' ').into()
}

/// 12, 0.25, 16/289 or 1.5e-9.
fn number(rest: &mut &str) -> String {
    let digits = take(rest, |c| c.is_ascii_digit() || c == '.');
    for (prefix, sign) in [("e-", "-"), ("e", ""), ("/", "")] {
        let Some(mut after) = rest.strip_prefix(prefix) else { continue };
        let second = take(&mut after, |c| c.is_ascii_digit());
        if !second.is_empty() && !after.starts_with('.') {
            *rest = after;
            return if prefix == "/" {
                format!(r"\tfrac{{{digits}}}{{{second}}}")
            } else {
                format!(r"{{{digits}\times 10^{{{sign}{second}}}}}")
            };
        }
    }
    digits.into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn typesets_scripts_fractions_and_powers_of_ten() {
        assert_eq!(tex("½ αᵀPα"), r"\tfrac{1}{2} \alpha ^{\mathsf{T}}P\alpha");
        assert_eq!(tex("b = −1/17 + x₁₂² + 3e-9"), r"b = -\tfrac{1}{17} + x_{12}^{2} + {3\times 10^{-9}}");
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn nothing_can_break_out(formula in "[\\\\{}$&#^~a-z0-9ᵢ² _/.-]{0,20}") {
            let tex = tex(&formula);
            prop_assert_eq!(tex.matches('{').count(), tex.matches('}').count());
            let is_clean = !tex.contains(['$', '&', '#', '~']);
            prop_assert!(is_clean);
        }
    }
}
