use super::*;
use crate::lesson::render::math::command;
use proptest::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

fn sources(folder: &Path) -> Vec<String> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: std::path::PathBuf| match path.extension() {
        None => sources(&path),
        Some(end) if end == "rs" && !path.ends_with("tests.rs") => vec![std::fs::read_to_string(path).unwrap()],
        Some(_) => Vec::new(),
    };
    paths.flat_map(read).collect()
}

/// The text between the brackets of each use of a macro, outside comments.
fn calls(name: &str) -> Vec<String> {
    let code = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).concat();
    let code: String = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
    let inside = |(at, start): (usize, &str)| {
        let (rest, mut depth, mut is_quoted) = (&code[at + start.len()..], 1, false);
        let end = rest.find(|c| {
            is_quoted ^= c == '"';
            depth += if is_quoted { 0 } else { i32::from(c == '(') - i32::from(c == ')') };
            depth == 0
        });
        rest[..end.unwrap()].trim().to_string()
    };
    code.match_indices(&format!("{name}!(")).map(inside).filter(|call| call.starts_with('"')).collect()
}

/// Each key's text, variants and all.
fn entries(language: Language) -> BTreeMap<String, String> {
    let (mut entries, mut key) = (BTreeMap::<String, String>::new(), String::new());
    for line in language.sentences().iter().flat_map(|file| file.lines()).filter(|line| !line.starts_with('#')) {
        if line.starts_with(char::is_alphabetic) {
            key = line.split(' ').next().unwrap().into();
        }
        *entries.entry(key.clone()).or_default() += &format!("{line}\n");
    }
    entries.remove("");
    entries
}

fn words_of(text: &str) -> BTreeSet<&str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').collect()
}

#[test]
fn no_key_or_placeholder_is_missing_and_no_key_is_unused() {
    let (entries, calls, words) =
        (entries(Language::ENGLISH), calls("say"), Words::new(Default::default(), |_| String::new()));
    let key_of = |call: &String| call.split('"').nth(1).unwrap().to_string();
    assert_eq!(calls.iter().map(key_of).collect::<BTreeSet<_>>(), entries.keys().cloned().collect());
    for call in &calls {
        assert!(words.bundle.has_message(&key_of(call)));
        for after in entries[&key_of(call)].split("{ $").skip(1) {
            let placeholder = after.split(' ').next().unwrap();
            assert!(words_of(call.splitn(3, '"').nth(2).unwrap()).contains(placeholder), "{call} lacks {placeholder}");
        }
    }
}

/// What a sentence shows, and the variants that it chooses among. Plurals differ from one language to another.
fn parts(text: &str) -> BTreeSet<&str> {
    let shown =
        text.split("{ $").skip(1).filter_map(|after| after.split_once(' ').filter(|(_, rest)| rest.starts_with('}')));
    let variants =
        text.lines().filter_map(|line| line.trim_start_matches([' ', '*']).strip_prefix('[')?.split_once(']'));
    shown.chain(variants).map(|(name, _)| name).filter(|name| !["one", "other", "1"].contains(name)).collect()
}

#[test]
fn every_language_has_the_same_sentences_placeholders_and_variants() {
    let english = entries(Language::ENGLISH);
    for language in Language::all().skip(1) {
        let (own, words) = (entries(language), Words::new(language, |_| String::new()));
        assert_eq!(Vec::from_iter(own.keys()), Vec::from_iter(english.keys()));
        for (key, text) in &own {
            assert!(words.bundle.has_message(key));
            assert_eq!(parts(text), parts(&english[key]), "{key} in {}", language.tag());
            let is_given = |after: &str| words_of(&english[key]).contains(after.split(' ').next().unwrap());
            assert!(text.split("{ $").skip(1).all(is_given), "{key} in {}", language.tag());
        }
    }
}

#[test]
fn every_symbol_in_a_formula_can_be_typeset() {
    let in_code = calls("math")
        .into_iter()
        .map(|call| call.split('"').nth(1).unwrap().replace("_{}", "").replace("^{}", "").replace("{}", ""));
    let in_sentences = Language::all().flat_map(|language| entries(language).into_values()).map(|text| {
        let bare: String =
            text.split("{ $").map(|piece| piece.split_once(" }").map_or(piece, |(_, rest)| rest)).collect();
        assert_eq!(bare.matches('$').count() % 2, 0, "{text}");
        alternating(&bare, '$').filter(|piece| piece.0).map(|piece| piece.1.replace('_', "")).collect()
    });
    for source in in_code.chain(in_sentences) {
        for atom in Expr::parse(&source, &[]).0 {
            assert!(
                !matches!(atom, crate::lesson::expr::Atom::Symbol(c) if command(c).is_none()),
                "{atom:?} in {source}"
            );
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn a_users_text_stays_text(name in "[a-z$`\\\\ <é好{}\u{e000}]{1,12}") {
        let spans = Words::new(Default::default(), |_| String::new()).spans(&say!("title", name));
        prop_assert_eq!(spans, [Span::Text(format!("Support vector machine: {name}"))]);
    }
}
