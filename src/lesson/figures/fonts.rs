//! The embedded font. The system's fonts are looked at only for characters that it lacks.

use resvg::usvg::FontdbResolver;
use resvg::usvg::fontdb::{Database, Source};
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};
use std::sync::{Arc, LazyLock};

/// Verdana has nearly the same widths, for viewers of the SVG who lack DejaVu.
pub const FAMILIES: &str = "'DejaVu Sans', Verdana, sans-serif";

static WITH_SYSTEM: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let (mut fonts, mut system) = (embedded(), Database::new());
    system.load_system_fonts();
    // The first font that has a character is used, so plain sans-serif ones go first, in a fixed order.
    let mut faces: Vec<_> = system.faces().cloned().collect();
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
    faces.into_iter().for_each(|face| _ = fonts.push_face_info(face));
    Arc::new(fonts)
});

fn embedded() -> Database {
    let mut fonts = Database::new();
    for data in [dejavu::sans::regular(), dejavu::sans::bold()] {
        fonts.load_font_source(Source::Binary(Arc::new(data)));
    }
    fonts
}

fn face(bold: bool) -> FontRef<'static> {
    FontRef::new(if bold { dejavu::sans::bold() } else { dejavu::sans::regular() }).expect("the embedded font is valid")
}

fn missing(text: &str) -> impl Iterator<Item = char> {
    let characters = face(false).charmap();
    text.chars().filter(move |&c| !c.is_ascii() && characters.map(c).is_none())
}

/// In multiples of the font's size.
pub fn width(text: &str, bold: bool) -> f64 {
    let face = face(bold);
    let (characters, metrics) = (face.charmap(), face.glyph_metrics(Size::new(1000.0), LocationRef::default()));
    text.chars()
        .map(|c| {
            characters
                .map(c)
                .and_then(|glyph| metrics.advance_width(glyph))
                .map_or(1.05, |width| f64::from(width) / 1000.0)
        })
        .sum()
}

/// Whether some font on this machine has each character.
pub fn can_draw(text: &str) -> bool {
    let has = |c: char, data: &[u8], index: u32| {
        FontRef::from_index(data, index).is_ok_and(|font| font.charmap().map(c).is_some())
    };
    missing(text).all(|c| {
        WITH_SYSTEM
            .faces()
            .any(|face| WITH_SYSTEM.with_face_data(face.id, |data, index| has(c, data, index)) == Some(true))
    })
}

pub fn for_text(text: &str) -> FontdbResolver {
    if missing(text).next().is_some() {
        FontdbResolver::new(|| WITH_SYSTEM.clone())
    } else {
        FontdbResolver::new(embedded)
    }
}
