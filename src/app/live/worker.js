// The page's worker. Its first message is the server's address or the WebAssembly, and each later one a request.
// Even a fetch is quicker from here: during a drag, Chromium makes the page's own wait for the next frame.
/* global wasm_bindgen */

/** @type {((request: string) => string | Promise<string>) | undefined} */
let engine;

/** @param {string | ArrayBuffer} source @returns {NonNullable<typeof engine>} */
function engineFrom(source) {
  if (typeof source === "string") return async (body) => (await fetch(source, { method: "POST", body })).text();
  // @ts-expect-error: wasm-bindgen's script defines it.
  const bindings = wasm_bindgen;
  bindings.initSync({ module: source });
  return bindings.respond;
}

addEventListener("message", async ({ data }) => {
  try {
    if (engine) postMessage(await engine(data));
    else engine = engineFrom(data);
  } catch {
    postMessage(null);
  }
});
