//! The build script. It tabulates the font's widths, so that figures can be laid out in a browser without the font.

use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

fn main() {
    let faces = [dejavu::sans::regular(), dejavu::sans::bold()].map(|data| FontRef::new(data).expect("a valid font"));
    let width = |face: &FontRef, code: u32| {
        let metrics = face.glyph_metrics(Size::new(1000.0), LocationRef::default());
        face.charmap().map(code).and_then(|glyph| metrics.advance_width(glyph)).unwrap_or(1050.0).round() as u16
    };
    let entry = |(code, _)| (code, faces.each_ref().map(|face| width(face, code)));
    let mut table: Vec<(u32, [u16; 2])> = faces[0].charmap().mappings().map(entry).collect();
    table.sort_unstable();
    let folder = std::env::var("OUT_DIR").expect("cargo sets it");
    std::fs::write(format!("{folder}/widths.rs"), format!("&{table:?}")).expect("cargo's folder can be written");
    println!("cargo::rerun-if-changed={}", file!());
}
