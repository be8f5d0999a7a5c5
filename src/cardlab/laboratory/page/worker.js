// Python, off the page's own thread. A worker has no import map, so it is told where unpack.js is.

const MOST_BYTES = 350e6; // Python gets a MemoryError, where the browser would close the tab.
const MOST_PRINTED = 20_000;

/** @type {any} */
let bench;
let printed = "";
let isSpent = false; // Memory never shrinks, so the page then starts another worker.
const stopped = new Set();

/** @param {FromWorker} message */
const post = (message) => postMessage(message);

/** @param {string} line */
function print(line) {
  if (printed.length < MOST_PRINTED) printed += `${line}\n`;
}

/** @param {{ held: Record<string, string>, shelf: string, unpacker: string }} start */
async function begin({ held, shelf, unpacker }) {
  /** @type {typeof import("./unpack.js")} */
  const { unpack } = await import(unpacker);
  /** @param {string} name */
  const load = async (name) =>
    import(`data:text/javascript,${encodeURIComponent(await unpack(held[name]).text())}`);
  // Pyodide fetches its files, and only those are to be had.
  self.fetch = async (address) =>
    unpack(held[String(address).replace(/.*\//, "")], "application/wasm");
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * 2 ** 16 <= MOST_BYTES) return grow.call(this, pages);
    isSpent = true;
    throw new RangeError("too much memory");
  };

  /** @type {[typeof import("pyodide"), any, string, Record<string, string>]} */
  const [{ loadPyodide }, machine, lockFileContents, source] = await Promise.all([
    load("pyodide.mjs"),
    load("pyodide.asm.mjs"),
    unpack(held["pyodide-lock.json"]).text(),
    unpack(held["cardlab.json"]).json(),
  ]);
  const nowhere = "https://lab.invalid/";
  const python = await loadPyodide({
    indexURL: nowhere,
    packageBaseUrl: nowhere,
    lockFileContents,
    createPyodideModule: machine.default,
    stdin: () => null,
    stdout: print,
    stderr: print,
    async fsInit(files, { sitePackages }) {
      for (const [name, text] of Object.entries(source)) {
        files.mkdirTree(`${sitePackages}/${name.replace(/\/[^/]*$/, "")}`);
        files.writeFile(`${sitePackages}/${name}`, text);
      }
    },
  });
  bench = python.pyimport("cardlab.laboratory.bench").Bench(shelf);
  post({ isReady: true });
}

/** @param {number} id @param {string} request */
async function answer(id, request) {
  const replies = bench.replies(request);
  for (;;) {
    post({ id }); // If nothing follows, the page knows which job is stuck.
    const next = replies.next();
    if (next.done) break;
    post({ id, reply: { ...JSON.parse(next.value), printed } });
    printed = "";
    await new Promise((resolve) => setTimeout(resolve)); // Other messages get their turn.
    if (stopped.delete(id)) break;
  }
  replies.close();
  replies.destroy();
  post({ id, isDone: true, isSpent });
}

/** @param {MessageEvent<ToWorker>} event */
self.onmessage = async ({ data }) => {
  try {
    if ("start" in data) await begin(data.start);
    else if ("stop" in data) stopped.add(data.stop);
    else await answer(data.id, data.request);
  } catch (error) {
    post({ failure: String(error) });
  }
};
