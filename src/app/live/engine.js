// The way to the Rust engine: a server, or WebAssembly inside this file. Both take and give the same JSON.
/* exported connect, said */

/**
 * @typedef {{area: number[], ranges: number[][]}} Plane
 * @typedef {{choices: Record<string, string>, sliders: Record<string, [number, string]>, classes: string[], hint: string}} Controls
 * @typedef {object} Answer
 * @property {string} [error]
 * @property {string} [state]
 * @property {{svg: string, certified: boolean, plane: Plane | null}} [picture]
 * @property {Controls} [controls]
 * @property {{html: string, steps: number, command: string}} [stages]
 * @property {{name: string, text: string}} [file]
 */

/** In the language of the page. @param {string | undefined} every JSON of some words in every language. @returns {string} */
const said = (every) => JSON.parse(every ?? "{}")[document.documentElement.lang];

/** @param {string} packed The WebAssembly, gzipped, in base 64. */
function unpacked(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** @returns {(request: object) => Promise<Answer>} It takes one request at a time. */
function connect() {
  const [module, script] = ["module", "worker"].map((id) => document.getElementById(id)?.textContent ?? "");
  const start = async () => {
    const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
    worker.postMessage(module ? await unpacked(module) : new URL("respond", location.href).href);
    return worker;
  };
  let started = start();
  return async (request) => {
    const worker = await started;
    /** @type {string | null} */
    const text = await new Promise((resolve) => {
      worker.onmessage = (event) => resolve(event.data);
      worker.postMessage(JSON.stringify(request));
    });
    if (text !== null) return JSON.parse(text);
    // An engine that has failed cannot be trusted again.
    worker.terminate();
    started = start();
    return { error: said(document.body.dataset.failed) };
  };
}
