// Runs after wasm-bindgen's script, in a worker. The first message is the module, and each later one a request.
/* global wasm_bindgen */

/** @type {{initSync: (from: {module: unknown}) => void, respond: (request: string) => string}} */
// @ts-expect-error: wasm-bindgen's script defines it.
const bindings = wasm_bindgen;

addEventListener("message", ({ data }) => {
  if (typeof data === "string") postMessage(bindings.respond(data));
  else bindings.initSync({ module: data });
});
