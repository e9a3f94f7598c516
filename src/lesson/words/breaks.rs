//! Where a line may end: at a space, and in Chinese between characters, but never before a stop or after an opening bracket.

use textwrap::core::{Word, display_width};

/// The text, cut at each such place. A piece keeps the spaces after it.
pub fn pieces(text: &str) -> Vec<&str> {
    let is_wide = |c: char| !c.is_ascii() && display_width(c.encode_utf8(&mut [0; 4])) == 2;
    let allowed: Vec<usize> = unicode_linebreak::linebreaks(text).map(|(at, _)| at).collect();
    let (mut pieces, mut start) = (Vec::new(), 0);
    for (before, (at, after)) in text.chars().zip(text.char_indices().skip(1)) {
        // Unicode's rules would also break a path or a formula, so they count only beside a wide character.
        let may_end = match is_wide(before) || is_wide(after) {
            true => allowed.binary_search(&at).is_ok(),
            false => before == ' ' && after != ' ',
        };
        if may_end {
            pieces.push(&text[start..at]);
            start = at;
        }
    }
    pieces.extend((start < text.len()).then(|| &text[start..]));
    pieces
}

/// For lines of so many columns in a terminal.
pub fn columns<'a>(width: usize) -> textwrap::Options<'a> {
    let words = textwrap::WordSeparator::Custom(|text| Box::new(pieces(text).into_iter().map(Word::from)));
    textwrap::Options::new(width).word_separator(words).word_splitter(textwrap::WordSplitter::NoHyphenation)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn punctuation_stays_with_its_word() {
        assert_eq!(pieces("a/b  c-d ."), ["a/b  ", "c-d ", "."]);
        assert_eq!(pieces("点 3 是（自由），b。"), ["点 ", "3 ", "是", "（自", "由），", "b。"]);
    }
}
