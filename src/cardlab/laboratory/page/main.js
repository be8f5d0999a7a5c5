// What the buttons do.

import { runShown, showRun, showWaiting } from "lab/answer.js";
import { byId, say, spelled } from "lab/dom.js";
import { isAsNow, openForm, readForm } from "lab/form.js";
import { follow, isBusy } from "lab/jobs.js";
import { Remarks } from "lab/remarks.js";
import { drop, isKept, keep, store } from "lab/runs.js";

const TYPING = 500; // Milliseconds without an edit, before the form is checked.
const STUCK =
  "The game that came next would not stop, and may never end. Look for a loop with no way out.";

const viewer = /** @type {HTMLDialogElement} */ (byId("viewer"));
let typing = 0;

async function check() {
  const form = readForm();
  const remarks = await follow("unseen", "check", form);
  if (!isAsNow(form) || remarks.wasStopped) return;
  remarks.show(false);
  if (!(remarks.mistake || form.file || isBusy())) follow("unseen", "prepare", form);
}

/** @param {Run | undefined} run @param {Figures} figures @returns {Point[]} */
function trailTo(run, { games, lead: { value, low, high } }) {
  const trail = (run?.trail ?? []).filter(([earlier]) => earlier < games / 1.03);
  return value === null ? trail : [...trail, [games, value, low ?? value, high ?? value]];
}

async function play() {
  if (isBusy()) return;
  const [form, before] = [readForm(), runShown()];
  /** @type {Run | undefined} */
  let run;
  /** @type {string[]} */
  const notes = [];
  clearTimeout(typing);
  new Remarks().show(true);
  showWaiting();
  byId("about").scrollIntoView({ block: "nearest" });
  const remarks = await follow("own", "run", form, {}, (reply) => {
    const { figures, exact = null } = reply;
    notes.push(...(reply.notes ?? []).map((note) => note.text));
    if (reply.wasStuck && form.file) notes.push(STUCK);
    if (!figures) return;
    const [trail, isInView] = [trailTo(run, figures), !run || runShown() === run];
    run = Object.assign(run ?? { id: Date.now(), form, notes }, { figures, exact, trail });
    store(run);
    if (isInView) showRun(run, "playing");
  });
  if (run && remarks.mistake?.field === "code") {
    drop(run); // The games that happened to miss the mistake are no fair sample.
    run = undefined;
  }
  showRun(run ?? before);
  if (remarks.mistake || isAsNow(form)) remarks.show(true);
  if (!run && !remarks.mistake) say("mistake", "It was stopped before its first game had ended.");
  if (!run) return;
  keep(run);
  const { lead, games, goal } = run.figures;
  say("said", `${lead.name} ${lead.text}, in ${spelled(games)} games.`);
  if (!run.exact && games === goal && isAsNow(form)) solve(run, true);
}

/** @param {Run} run @param {boolean} quickly Only if it takes a moment, since nobody has asked. */
async function solve(run, quickly) {
  if (!quickly) showRun(run, "solving");
  const more = { quickly, histograms: run.figures.histograms };
  const { mistake } = await follow(
    quickly ? "unseen" : "own",
    "solve",
    run.form,
    more,
    ({ exact }) => exact && Object.assign(run, { exact }),
  );
  if (!quickly) run.unsolved = mistake?.text;
  if (isKept(run)) store(run);
  if (runShown() === run) showRun(run);
}

/** @param {Form} form @param {number} number @param {unknown} seed */
async function watch(form, number, seed = form.seed) {
  const remarks = await follow("own", "watch", form, { number, seed }, ({ replay, seed }) => {
    if (!replay) return;
    byId("next-game").hidden = seed === null;
    byId("next-game").onclick = () => watch(form, number + 1, seed);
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
byId("watch").onclick = () => watch(readForm(), 1);
byId("solve").onclick = () => {
  const run = runShown();
  if (run) solve(run, false);
};
byId("replays").onclick = ({ target }) => {
  const run = runShown();
  if (run && target instanceof HTMLButtonElement)
    watch(run.form, Number(target.value), run.figures.seed);
};
byId("close").onclick = () => viewer.close();
viewer.onclose = () => byId("replay").setAttribute("srcdoc", "");
addEventListener("message", ({ data }) => data === "escape" && viewer.close());
openForm();
performance.mark("controls");
