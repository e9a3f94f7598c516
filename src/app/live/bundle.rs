//! Builds the live page as one HTML file, with the engine inside it as WebAssembly (docs/live.md).

use base64::prelude::{BASE64_STANDARD, Engine as _};
use std::error::Error;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::process::Command;
use svm_trace::page::{Engine, page};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

fn main() -> Result<(), Box<dyn Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (folder, file) =
        (root.join("target"), std::env::args_os().nth(1).map_or("svm-trace-live.html".into(), PathBuf::from));
    // The file is for handing out, so the builder's own folders are kept out of it.
    let home = std::env::var("CARGO_HOME")
        .unwrap_or_else(|_| std::env::home_dir().unwrap_or_default().join(".cargo").display().to_string());
    let mut flags = vec!["-Ctarget-feature=+simd128".to_string()];
    for registry in std::fs::read_dir(Path::new(&home).join("registry/src")).into_iter().flatten().flatten() {
        flags.push(format!("--remap-path-prefix={}=", registry.path().display()));
    }
    let built = Command::new("cargo")
        .args(["rustc", "--lib", "--crate-type", "cdylib", "--profile", "web", "--target", TARGET, "--target-dir"])
        .arg(&folder)
        .current_dir(root)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .status()?;
    if !built.success() {
        return Err(format!("the build failed. If the target is missing, run: rustup target add {TARGET}").into());
    }

    let mut bindgen = Bindgen::new();
    bindgen.input_path(folder.join(TARGET).join("web/svm_trace.wasm")).no_modules(true)?.remove_name_section(true);
    let mut output = bindgen.generate_output()?;
    let mut packed = Vec::new();
    let options = zopfli::Options { iteration_count: NonZeroU64::MIN, ..Default::default() };
    zopfli::compress(options, zopfli::Format::Gzip, &output.wasm_mut().emit_wasm()[..], &mut packed)?;
    let html = page(&Engine::Inside { glue: output.js().into(), module: BASE64_STANDARD.encode(packed) });
    std::fs::write(&file, &html)?;
    println!("Wrote {} ({:.2} MB)", file.display(), html.len() as f64 / 1e6);
    Ok(())
}
