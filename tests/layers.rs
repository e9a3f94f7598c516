//! The source's layers import one way (docs/development.md).

use std::path::{Path, PathBuf};

const LAYERS: [&str; 7] = ["math", "qp", "stages", "data", "study", "lesson", "app"];
/// Only app/ knows the world outside the program.
const OUTSIDE: [&str; 6] = ["clap", "indicatif", "std::path", "std::fs", "std::time", "std::env"];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn no_layer_knows_of_one_above_it() {
    for (level, layer) in LAYERS[..LAYERS.len() - 1].iter().enumerate() {
        let above = LAYERS[level + 1..].iter().map(|above| format!("crate::{above}"));
        let banned: Vec<String> = above.chain(OUTSIDE.map(String::from)).collect();
        for file in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer)) {
            if file.extension().is_some_and(|end| end == "rs") && !file.ends_with("tests.rs") {
                let code = std::fs::read_to_string(&file).unwrap();
                assert_eq!(banned.iter().find(|name| code.contains(*name)), None, "{}", file.display());
            }
        }
    }
}
