//! The build script. It lists the languages' folders, and tabulates the fonts' widths so that figures can be laid out in a
//! browser without the fonts.

use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const WORDS: &str = "src/lesson/words";

/// In order.
fn inside(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    inside(folder).into_iter().filter(|path| path.extension().is_some_and(|own| own == extension)).collect()
}

fn included(by: &str, paths: &[PathBuf]) -> String {
    format!("&[{}]", paths.iter().map(|path| format!("{by}!({path:?}),")).collect::<String>())
}

/// For each character: regular and bold, in thousandths. The first font that has it counts.
fn widths(fonts: &[[Vec<u8>; 2]]) -> BTreeMap<u32, [u16; 2]> {
    let width = |face: &FontRef, code: u32| {
        let metrics = face.glyph_metrics(Size::new(1000.0), LocationRef::default());
        face.charmap().map(code).and_then(|glyph| metrics.advance_width(glyph)).unwrap_or(1050.0).round() as u16
    };
    let mut table = BTreeMap::new();
    for faces in fonts.iter().map(|both| both.each_ref().map(|data| FontRef::new(data).expect("a valid font"))) {
        for (code, _) in faces[0].charmap().mappings() {
            table.entry(code).or_insert(faces.each_ref().map(|face| width(face, code)));
        }
    }
    table
}

fn main() {
    let cargo = |name: &str| PathBuf::from(std::env::var_os(name).expect("cargo sets it"));
    let write =
        |name: &str, code: String| std::fs::write(cargo("OUT_DIR").join(name), code).expect("it can be written");
    let mut folders = inside(&cargo("CARGO_MANIFEST_DIR").join(WORDS));
    folders.retain(|folder| !files(folder, "ftl").is_empty());
    folders.sort_by_key(|folder| !folder.ends_with("en"));
    let language = |folder: &PathBuf| {
        let [sentences, walkthroughs] = ["ftl", "toml"].map(|kind| included("include_str", &files(folder, kind)));
        format!(
            "Folder {{ tag: {:?}, sentences: {sentences}, walkthroughs: {walkthroughs} }},",
            folder.file_name().unwrap_or_default()
        )
    };
    write("languages.rs", format!("&[{}]", folders.iter().map(language).collect::<String>()));

    let own: Vec<PathBuf> =
        folders.iter().flat_map(|folder| [files(folder, "otf"), files(folder, "ttf")].concat()).collect();
    write("fonts.rs", included("include_bytes", &own));
    let mut fonts = vec![[dejavu::sans::regular().to_vec(), dejavu::sans::bold().to_vec()]];
    fonts.extend(own.iter().map(|path| [path, path].map(|path| std::fs::read(path).expect("it can be read"))));
    write("widths.rs", format!("&{:?}", Vec::from_iter(widths(&fonts))));
    println!("cargo::rerun-if-changed={}", file!());
    println!("cargo::rerun-if-changed={WORDS}");
}
