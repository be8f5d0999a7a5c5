// The jobs that are under way. Those that the user asked for have a Stop button. The others, such
// as checking the form, go on unseen, and give way to whatever comes next.

import { byId } from "lab/dom.js";
import { isAsNow, showSheet } from "lab/form.js";
import { ask } from "lab/python.js";
import { Remarks } from "lab/remarks.js";

// Milliseconds for a job to stop by itself, before it is taken never to end.
const GRACE = { own: 1500, unseen: 8000 };
const MOMENT = 300; // A job that is over so soon needs no Stop button.

/** @type {Record<"own" | "unseen", Set<ReturnType<typeof ask>>>} */
const jobs = { own: new Set(), unseen: new Set() };

export const isBusy = () => jobs.own.size > 0;

/**
 * @param {"own" | "unseen"} kind @param {string} name @param {Form} form
 * @param {object} more What this job needs besides. @param {(reply: Reply) => void} hear
 */
export async function follow(kind, name, form, more = {}, hear = () => {}) {
  for (const other of jobs.unseen) other.stop(GRACE.unseen);
  const remarks = new Remarks();
  const job = ask(name, { ...form, ...more }, (reply) => {
    if (reply.name) form.name = reply.name;
    if (reply.sheet && isAsNow(form)) showSheet(reply.sheet, reply.name);
    remarks.take(reply);
    hear(reply);
  });
  jobs[kind].add(job);
  setTimeout(showStop, name === "run" ? 0 : MOMENT);
  await job.done;
  jobs[kind].delete(job);
  showStop();
  return remarks;
}

function showStop() {
  const [gone, shown] = isBusy() ? [byId("run"), byId("stop")] : [byId("stop"), byId("run")];
  const hadFocus = document.activeElement === gone;
  [gone.hidden, shown.hidden] = [true, false];
  if (hadFocus) shown.focus({ preventScroll: true });
}

// The two buttons share a place, so the second half of a double click would press the other one.
byId("run").onclick = (event) => event.detail < 2;
byId("stop").onclick = (event) => {
  if (event.detail < 2) for (const job of [...jobs.own, ...jobs.unseen]) job.stop(GRACE.own);
};
