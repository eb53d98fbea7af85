// A worker that holds the kernel alone. The page briefs it, and the service's worker sends it errands.

import { loadKernel } from "./kernel.js";

/** @import { Briefing, Errand } from "../messages.js" */

const PAGE = 65_536; // bytes
const memory = new WebAssembly.Memory({ initial: 1 });

/** @param {number} size */
function growTo(size) {
  memory.grow(Math.max(Math.ceil((size - memory.buffer.byteLength) / PAGE), 0));
}

/**
 * @param {ReturnType<typeof loadKernel>} run
 * @param {MessagePort} port
 * @param {Errand} errand
 */
function carryOut(run, port, { address, data, call }) {
  growTo(address + data.length);
  const inMemory = new Uint8Array(memory.buffer, address, data.length);
  inMemory.set(data);
  if (!call) return;
  if (!run(call.name, call.words)) throw new Error(`${call.name} failed`);
  data.set(inMemory);
  port.postMessage({ round: call.round, parcel: data }, [data.buffer]);
}

self.onmessage = (/** @type {MessageEvent<Briefing>} */ { data: { kernel, port } }) => {
  growTo(kernel.size);
  const run = loadKernel(kernel, memory, 0);
  port.onmessage = ({ data }) => carryOut(run, port, data);
};
