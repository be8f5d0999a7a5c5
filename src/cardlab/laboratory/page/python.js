// Asking cardlab, which runs in a worker. A worker that does not stop when told to is replaced.

import { byId, parsed } from "lab/dom.js";

/** @typedef {{ request: string, hear: (reply: Reply) => void, end: () => void, hasBegun?: boolean, isStopped?: boolean, busySince?: number }} Job */

/** @type {Map<number, Job>} */
const jobs = new Map();
/** @type {Worker} */
let worker;
let state = "starting";
let lastId = 0;

/** @param {ToWorker} message */
const post = (message) => worker.postMessage(message);

/** @param {string} now @param {string} text */
function become(now, text) {
  state = byId("python").className = now;
  byId("python").textContent = text;
}

async function start() {
  become("starting", "Starting Python…");
  await parsed;
  const files = [...document.querySelectorAll('script[type="application/gzip"]')];
  const held = Object.fromEntries(files.map((file) => [file.id, file.textContent]));
  worker = new Worker(import.meta.resolve("lab/worker.js"), { type: "module" });
  worker.onmessage = (event) => receive(event.data);
  worker.onerror = (event) => receive({ failure: event.message ?? "no worker" });
  post({
    start: {
      held,
      shelf: byId("shelf").textContent,
      unpacker: import.meta.resolve("lab/unpack.js"),
    },
  });
}

/** @param {FromWorker} message */
function receive(message) {
  if ("isReady" in message) {
    become("ready", "Python is ready");
    for (const [id, { request }] of jobs) post({ id, request });
  } else if ("failure" in message) {
    fail(message.failure.trim().split("\n").at(-1) ?? "");
  } else {
    const job = jobs.get(message.id);
    if (job) Object.assign(job, { hasBegun: true, busySince: message.reply ? 0 : Date.now() });
    if (message.reply) job?.hear(message.reply);
    if (message.isDone) finish(message.id);
    if (message.isSpent) replace();
  }
}

/** @param {string} cause */
function fail(cause) {
  if (state === "ready") return replace(`Python has crashed (${cause}), and is starting again.`);
  become("broken", "Python cannot start in this browser. Try a newer one.");
  for (const id of jobs.keys())
    finish(id, `Python cannot start here (${cause}). Try a newer browser.`);
}

/** @param {number} id @param {string} [text] Why it has failed. */
function finish(id, text) {
  const job = jobs.get(id);
  jobs.delete(id);
  if (text) job?.hear({ mistake: { text, line: null, field: null } });
  job?.end();
}

/** Jobs that have not begun go to the new worker. @param {string} [why] */
function replace(why) {
  worker.onmessage = null;
  worker.terminate();
  start();
  for (const [id, job] of jobs) if (job.hasBegun || job.isStopped) finish(id, why);
}

/**
 * `job` names a file in jobs/. `done` comes after the last reply, however the job has ended.
 * @param {string} job @param {Form} form @param {(reply: Reply) => void} hear
 */
export function ask(job, form, hear) {
  const [id, request] = [++lastId, JSON.stringify({ ...form, job })];
  /** @type {Promise<void>} */
  const done = new Promise((end) => jobs.set(id, { request, hear, end }));
  if (state === "ready") post({ id, request });
  if (state === "broken") fail("it failed as the page opened");

  return { done, stop: (/** @type {number} */ grace) => stop(id, grace) };
}

/** @param {number} id @param {number} grace In milliseconds, for the job to stop by itself. */
function stop(id, grace) {
  const job = jobs.get(id);
  if (!job) return;
  job.isStopped = true;
  job.hear({ wasStopped: true });
  if (state !== "ready") return finish(id);
  post({ stop: id });
  const look = () => {
    if (!jobs.has(id)) return;
    // It is not to blame while it waits behind another job.
    if (!job.busySince || Date.now() - job.busySince < grace) return void setTimeout(look, 100);
    job.hear({ wasStuck: true });
    replace();
  };
  look();
}

start().catch((error) => fail(String(error))); // A browser may forbid workers.
