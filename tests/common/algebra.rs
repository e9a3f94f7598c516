//! Reads a printed formula, and works it out in exact fractions.

use num_rational::BigRational as Fraction;
use std::collections::BTreeMap;

/// The value of each name. A plain number is a list of one.
pub type Names = BTreeMap<String, Vec<Fraction>>;

/// As in 3, −2.5 or 1/3.
pub fn number(text: &str) -> Fraction {
    let text = text.replace('−', "-");
    match text.split_once('.') {
        Some((whole, part)) => format!("{whole}{part}/1{}", "0".repeat(part.len())).parse().unwrap(),
        None => text.parse().unwrap(),
    }
}

/// α₁₂
pub fn indexed(name: &str, place: usize) -> String {
    let small = |digit: char| "₀₁₂₃₄₅₆₇₈₉".chars().nth(digit as usize - '0' as usize).unwrap();
    name.chars().chain((place + 1).to_string().chars().map(small)).collect()
}

pub fn evaluate(formula: &str, names: &Names) -> Vec<Fraction> {
    let mut rest = formula;
    let value = sum(&mut rest, names);
    assert_eq!(rest, "", "in {formula}");
    value
}

fn skip(rest: &mut &str, start: &str) -> bool {
    rest.strip_prefix(start).map(|after| *rest = after).is_some()
}

fn sum(rest: &mut &str, names: &Names) -> Vec<Fraction> {
    let mut total = product(rest, names);
    while let Some(sign) = [(" + ", "1"), (" − ", "-1")].into_iter().find(|sign| skip(rest, sign.0)) {
        let term = product(rest, names);
        assert_eq!(total.len(), term.len());
        total = total.iter().zip(term).map(|(total, term)| total + term * number(sign.1)).collect();
    }
    total
}

fn product(rest: &mut &str, names: &Names) -> Vec<Fraction> {
    let mut value = vec![number(if skip(rest, "−") { "-1" } else { "1" })];
    while !(rest.is_empty() || [" + ", " − ", ")", ","].iter().any(|end| rest.starts_with(end))) {
        *rest = rest.trim_start_matches([' ', '×']);
        let mut factor = factor(rest, names);
        if skip(rest, "²") {
            factor[0] = factor[0].pow(2);
        }
        value = factor.iter().map(|entry| entry * &value[0]).collect();
    }
    value
}

fn factor(rest: &mut &str, names: &Names) -> Vec<Fraction> {
    if let Some((name, value)) =
        names.iter().filter(|(name, _)| rest.starts_with(*name)).max_by_key(|(name, _)| name.len())
    {
        skip(rest, name);
        return value.clone();
    }
    if skip(rest, "½") {
        return vec![number("1/2")];
    }
    if skip(rest, "(") {
        let mut entries = sum(rest, names);
        while skip(rest, ", ") {
            entries.extend(sum(rest, names));
        }
        assert!(skip(rest, ")"));
        return entries;
    }
    let digits = rest.split(|c: char| !c.is_ascii_digit() && !"./".contains(c)).next().unwrap();
    assert!(!digits.is_empty(), "cannot read {rest}");
    skip(rest, digits);
    vec![number(digits)]
}
