// The way to the Rust engine: a server, or WebAssembly inside this file. Both take and give the same JSON.
/* exported connect */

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

/**
 * @param {string} packed The module, gzipped, in base 64.
 * @param {string} script
 * @returns {(request: string) => Promise<string>}
 */
function inWorker(packed, script) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const unpacked = new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
  const module = unpacked.arrayBuffer();
  const start = async () => {
    const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
    worker.postMessage(await module);
    return worker;
  };
  let started = start();
  return async (request) => {
    const worker = await started;
    return new Promise((resolve, reject) => {
      worker.onmessage = (event) => resolve(event.data);
      worker.onerror = (event) => {
        // A module that has stopped cannot be trusted again.
        worker.terminate();
        started = start();
        reject(event);
      };
      worker.postMessage(request);
    });
  };
}

/** @param {string} body */
async function onServer(body) {
  return (await fetch("respond", { method: "POST", body })).text();
}

/** @returns {(request: object) => Promise<Answer>} One request at a time. */
function connect() {
  const [module, glue] = ["module", "glue"].map((id) => document.getElementById(id)?.textContent);
  const send = module && glue ? inWorker(module, glue) : onServer;
  return (request) =>
    send(JSON.stringify(request))
      .then(JSON.parse)
      .catch(() => ({ error: document.body.dataset.failed }));
}
