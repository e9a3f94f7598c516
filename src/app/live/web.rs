//! The engine as WebAssembly.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub fn respond(request: &str) -> String {
    super::respond_in_json(request)
}
