// What the buttons do. One job at a time is the user's, and Stop ends that. Others go on unseen.

import { runShown, showRun, showWaiting } from "lab/answer.js";
import { byId, say, spelled } from "lab/dom.js";
import { openForm, readForm, showSheet } from "lab/form.js";
import { ask } from "lab/python.js";
import { Remarks } from "lab/remarks.js";
import { drop, keep, store } from "lab/runs.js";

// In milliseconds. An unseen job gets this long before it is taken never to end.
const [TYPING, PATIENCE, MOMENT] = [500, 8000, 300];

/** @type {Set<ReturnType<typeof ask>>[]} */
const [own, unseen] = [new Set(), new Set()];
const viewer = /** @type {HTMLDialogElement} */ (byId("viewer"));
let typing = 0;

/** @param {typeof own} jobs @param {Parameters<typeof ask>} asked */
async function follow(jobs, ...[name, form, hear]) {
  const remarks = new Remarks();
  const job = ask(name, form, (reply) => {
    remarks.take(reply);
    hear(reply);
  });
  if (jobs === own) for (const other of unseen) other.stop(PATIENCE);
  jobs.add(job);
  setTimeout(showStop, name === "run" ? 0 : MOMENT);
  await job.done;
  jobs.delete(job);
  showStop();
  return remarks;
}

function showStop() {
  const [gone, shown] = own.size ? [byId("run"), byId("stop")] : [byId("stop"), byId("run")];
  const hadFocus = document.activeElement === gone;
  [gone.hidden, shown.hidden] = [true, false];
  if (hadFocus) shown.focus({ preventScroll: true });
}

async function check() {
  for (const other of unseen) other.stop(PATIENCE);
  const form = readForm();
  const isCurrent = () =>
    JSON.stringify({ ...readForm(), name: form.name }) === JSON.stringify(form);
  const remarks = await follow(
    unseen,
    "check",
    form,
    ({ sheet, name }) => sheet && isCurrent() && showSheet(sheet, name),
  );
  if (!isCurrent() || own.size) return;
  remarks.show(false);
  if (!remarks.mistake && !form.file) follow(unseen, "prepare", form, () => {});
}

async function play() {
  if (own.size) return;
  const [form, before] = [readForm(), runShown()];
  /** @type {Run | undefined} */
  let run;
  /** @type {string[]} */
  const notes = [];
  clearTimeout(typing);
  new Remarks().show(true);
  showWaiting();
  byId("about").scrollIntoView({ block: "nearest" });
  const remarks = await follow(own, "run", form, (reply) => {
    const { figures, exact = null } = reply;
    notes.push(...(reply.notes ?? []).map((note) => note.text));
    if (!figures) return;
    const { value, low, high } = figures.lead;
    const trail = (run?.trail ?? []).filter(([games]) => games < figures.games / 1.03);
    if (value !== null) trail.push([figures.games, value, low ?? value, high ?? value]);
    run = Object.assign(run ?? { id: Date.now(), form, notes }, { figures, exact, trail });
    store(run);
    showRun(run, "playing");
  });
  if (run && remarks.mistake?.field === "code") {
    drop(run); // The games that happened to miss the mistake are no fair sample.
    run = undefined;
  }
  showRun(run ?? before);
  remarks.show(true);
  if (!run && !remarks.mistake) say("mistake", "It was stopped before its first game had ended.");
  if (!run) return;
  keep(run);
  say(
    "said",
    `${run.figures.lead.name} ${run.figures.lead.text}, in ${spelled(run.figures.games)} games.`,
  );
  if (!run.exact && !remarks.mistake && run.figures.games === run.figures.goal) solve(run, true);
}

/** @param {Run} run @param {boolean} quickly Only if it takes a moment, since nobody has asked. */
async function solve(run, quickly) {
  if (!quickly) showRun(run, "solving");
  const form = { ...run.form, quickly, histograms: run.figures.histograms };
  const { mistake } = await follow(
    quickly ? unseen : own,
    "solve",
    form,
    ({ exact }) => exact && Object.assign(run, { exact }),
  );
  if (!quickly) run.unsolved = mistake?.text;
  store(run);
  if (runShown() === run) showRun(run);
}

/** @param {Form} form @param {number} number */
async function watch(form, number) {
  const remarks = await follow(own, "watch", { ...form, number }, ({ replay, seed }) => {
    if (!replay) return;
    byId("next-game").hidden = seed === null;
    byId("next-game").onclick = () => watch({ ...form, seed }, number + 1);
    Object.assign(byId("replay"), { srcdoc: replay, onload: () => byId("replay").focus() });
    if (!viewer.open) viewer.showModal();
  });
  if (remarks.mistake) viewer.close();
  remarks.show(true);
}

byId("settings").addEventListener("edit", () => {
  clearTimeout(typing);
  typing = setTimeout(check, TYPING);
});
byId("settings").onsubmit = (event) => {
  event.preventDefault();
  play();
};
byId("stop").onclick = () => {
  for (const job of [...own, ...unseen]) job.stop();
};
byId("watch").onclick = () => watch(readForm(), 1);
byId("solve").onclick = () => {
  const run = runShown();
  if (run) solve(run, false);
};
byId("replays").onclick = ({ target }) => {
  const run = runShown();
  if (run && target instanceof HTMLButtonElement)
    watch({ ...run.form, seed: run.figures.seed }, Number(target.value));
};
byId("close").onclick = () => viewer.close();
viewer.onclose = () => byId("replay").setAttribute("srcdoc", "");
addEventListener("message", ({ data }) => data === "escape" && viewer.close());
openForm();
performance.mark("controls");
