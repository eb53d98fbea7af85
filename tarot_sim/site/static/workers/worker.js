// The worker that holds Pyodide and the service. site/in_browser/worker.py is the other half.

import { Helpers } from "./helpers.js";
import { compileKernel, loadKernel } from "./kernel.js";
import { fetchFiles } from "./packs.js";

/** @import { FromWorker, Order, ToWorker } from "../messages.js" */
/** @import { Files } from "./packs.js" */

const LIBRARY = "site-packages/";
// Importing makes many objects, and no garbage. And most visits use few of the service's models.
const QUICK_START = "import gc; gc.disable(); import pydantic; pydantic.BaseModel.model_config['defer_build'] = True";
const BETWEEN_LOOKS = 20; // milliseconds. A look at the flag takes about one

/** @param {FromWorker} message */
const tell = (message) => postMessage(message);

/** @param {string} blob its address */
function isThere(blob) {
  const request = new XMLHttpRequest();
  request.open("GET", blob, false); // Python is waiting, so this must be synchronous
  try {
    request.send();
  } catch {
    return false;
  }
  return request.status === 200;
}

/**
 * What Python asks between chunks of deals: whether the page has revoked the flag.
 * @param {string} flag
 * @param {Helpers} helpers
 */
function watch(flag, helpers) {
  let lastLook = performance.now();
  return () => {
    if (!helpers.isInterrupted && performance.now() - lastLook > BETWEEN_LOOKS) {
      if (!isThere(flag)) helpers.interrupt();
      lastLook = performance.now();
    }
    return helpers.isInterrupted;
  };
}

/**
 * @param {any} service
 * @param {Helpers} helpers
 * @param {Order} order
 */
async function answer(service, helpers, { route, body, language, flag }) {
  helpers.begin();
  const say = (/** @type {string} */ line) => tell({ kind: "line", line });
  const given = [route, body, language, say, watch(flag, helpers)];
  await (helpers.count ? service.answer.callPromising(...given) : service.answer(...given));
  tell({ kind: "ended" });
}

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  tell({ kind: "failed", failure: error instanceof WebAssembly.CompileError ? "unsupported" : "engineStopped" });
}

/**
 * Pyodide would fetch its files, and would not say so if it could not compile them. It gets the packs' instead.
 * @param {Files} files
 */
async function startPython(files) {
  /** @param {string} name */
  const script = (name) => import(URL.createObjectURL(new Blob([files.get(name) ?? ""], { type: "text/javascript" })));
  const [{ loadPyodide }, { default: createPyodideModule }, module] = await Promise.all([
    script("pyodide.mjs"),
    script("pyodide.asm.mjs"),
    WebAssembly.compile(files.get("pyodide.asm.wasm") ?? new Uint8Array()),
  ]);
  globalThis.fetch = async (address) => new Response(files.get(String(address).split("/").at(-1) ?? ""));
  /** @type {WebAssembly.Memory | undefined} */
  let memory;
  WebAssembly.instantiateStreaming = async (_response, imports) => {
    const instance = await WebAssembly.instantiate(module, imports);
    memory = /** @type {WebAssembly.Memory} */ (imports?.env.memory ?? instance.exports.memory);
    return { module, instance };
  };
  /** @type {(system: any, places: {sitePackages: string}) => void} */
  const fsInit = (system, { sitePackages }) => {
    for (const [name, data] of files) {
      if (!name.startsWith(LIBRARY)) continue;
      const path = `${sitePackages}/${name.slice(LIBRARY.length)}`;
      system.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      system.writeFile(path, data);
    }
  };
  const pyodide = await loadPyodide({
    indexURL: ".",
    env: { PYDANTIC_DISABLE_PLUGINS: "1" },
    createPyodideModule,
    fsInit,
  });
  files.clear();
  return { pyodide, memory: /** @type {WebAssembly.Memory} */ (memory) };
}

async function start() {
  const downloaded = await fetchFiles((share) => tell({ kind: "downloading", share })).catch(() => null);
  if (!downloaded) return tell({ kind: "failed", failure: "downloadFailed" });
  const { files, isKept } = downloaded;
  tell({ kind: "downloaded", isKept });
  const kernel = await compileKernel(files.get("kernel.wasm") ?? new Uint8Array());
  const helpers = new Helpers(kernel);
  // A host's own policy may forbid blobs. Work would then stop each time as if it had been interrupted.
  if (!isThere(URL.createObjectURL(new Blob()))) return tell({ kind: "failed", failure: "unsupported" });
  const { pyodide, memory } = await startPython(files);
  const load = (/** @type {number} */ address) => loadKernel(kernel, memory, address);
  pyodide.runPython(QUICK_START);
  const service = pyodide.pyimport("tarot_sim.site.in_browser.worker").Worker(kernel.size, load, helpers);
  self.onmessage = (/** @type {MessageEvent<ToWorker>} */ { data }) => {
    if (typeof data === "object") answer(service, helpers, data).catch(fail);
  };
  tell({ kind: "ready" });
}

start().catch(fail);
