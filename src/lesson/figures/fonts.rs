//! The embedded fonts. The system's are looked at only for characters that they lack.

use resvg::usvg::fontdb::{Database, Source};
use skrifa::{FontRef, MetadataProvider};
use std::sync::{Arc, LazyLock};

/// Verdana has nearly the same widths, for viewers of the SVG who lack DejaVu.
pub const FAMILIES: &str = "'DejaVu Sans', Verdana, sans-serif";

/// Those in the languages' folders.
static OWN: &[&[u8]] = include!(concat!(env!("OUT_DIR"), "/fonts.rs"));
/// Each character of the embedded fonts, in order, with its regular and bold widths in thousandths (`build.rs`).
static WIDTHS: &[(u32, [u16; 2])] = include!(concat!(env!("OUT_DIR"), "/widths.rs"));
/// Of a character that another font has to supply.
const USUAL_WIDTH: u16 = 1050;

static SYSTEM: LazyLock<Database> = LazyLock::new(|| {
    let mut system = Database::new();
    system.load_system_fonts();
    system
});

static WITH_SYSTEM: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = embedded();
    // The first font that has a character is used, so plain sans-serif ones go first, in a fixed order.
    let mut faces: Vec<_> = SYSTEM.faces().cloned().collect();
    let is_sans = |name: &str| {
        ["Sans", " Hei", "YaHei", "Heiti", "Gothic", "PingFang"].iter().any(|part| name.contains(part))
            && !name.contains("Mono")
    };
    faces.sort_by_key(|face| {
        (
            !face.families.iter().any(|(name, _)| is_sans(name)),
            face.weight.0.abs_diff(400),
            face.post_script_name.clone(),
        )
    });
    for face in faces {
        fonts.push_face_info(face);
    }
    Arc::new(fonts)
});

fn embedded() -> Database {
    let mut fonts = Database::new();
    for data in [dejavu::sans::regular(), dejavu::sans::bold()].into_iter().chain(OWN.iter().copied()) {
        fonts.load_font_source(Source::Binary(Arc::new(data)));
    }
    fonts
}

fn widths(c: char) -> Option<[u16; 2]> {
    WIDTHS.binary_search_by_key(&u32::from(c), |entry| entry.0).ok().map(|at| WIDTHS[at].1)
}

fn missing(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&c| !c.is_ascii() && widths(c).is_none())
}

/// In multiples of the font's size.
pub fn width(text: &str, bold: bool) -> f64 {
    text.chars().map(|c| f64::from(widths(c).map_or(USUAL_WIDTH, |both| both[usize::from(bold)]))).sum::<f64>() / 1000.0
}

/// Whether some font on this machine has each character.
pub fn can_draw(text: &str) -> bool {
    let has = |c: char, data: &[u8], index: u32| {
        FontRef::from_index(data, index).is_ok_and(|font| font.charmap().map(c).is_some())
    };
    missing(text).all(|c| {
        SYSTEM.faces().any(|face| SYSTEM.with_face_data(face.id, |data, index| has(c, data, index)) == Some(true))
    })
}

pub fn for_text(text: &str) -> Arc<Database> {
    if missing(text).next().is_some() { WITH_SYSTEM.clone() } else { Arc::new(embedded()) }
}

#[cfg(test)]
mod tests {
    use crate::lesson::words::Language;

    #[test]
    fn our_own_words_need_no_system_font() {
        for language in Language::all() {
            let lacking: String = super::missing(&(language.sentences().concat() + &language.walkthroughs())).collect();
            assert_eq!(lacking, "", "make the font of {} again: docs/development.md", language.tag());
        }
    }
}
