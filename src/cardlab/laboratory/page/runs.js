// The runs that are kept, side by side. The newest comes first.

import { runShown, showRun } from "lab/answer.js";
import { intervalChart } from "lab/charts.js";
import { byId, make, saveFile, spelled } from "lab/dom.js";
import { forget, recallAll, remember } from "lab/memory.js";

/** @type {Run[]} */
let runs = recallAll("run ").sort((one, other) => other.id - one.id);

/** @param {Run} run */
export const store = (run) => remember(`run ${run.id}`, run);

/** @param {Run} run */
export const isKept = (run) => runs.includes(run);

/** @param {Run} run */
export function keep(run) {
  runs.unshift(run);
  store(run);
  list();
}

/** @param {Run} run */
export function drop(run) {
  runs = runs.filter((each) => each !== run);
  forget(`run ${run.id}`);
  if (runShown() === run) showRun(runs[0]);
  list();
}

/** Runs of one file are told apart by its versions. @param {Run} run */
function titleOf({ form, figures }) {
  const codes = new Set(
    runs
      .filter((each) => each.form.file === form.file)
      .map((each) => each.form.code)
      .reverse(),
  );
  return figures.title + (codes.size > 1 ? `, version ${[...codes].indexOf(form.code) + 1}` : "");
}

/** @param {Run} run */
function rowFor(run) {
  const { decks, games, lead } = run.figures;
  const alike = runs
    .map((each) => each.figures.lead)
    .filter((each) => (lead.isShare ? each.isShare : each.name === lead.name));
  const show = make("button", { type: "button", className: "link" }, titleOf(run));
  const remove = make(
    "button",
    { type: "button", ariaLabel: `Remove ${titleOf(run)}`, title: "Remove this run" },
    "×",
  );
  show.onclick = () => {
    showRun(run);
    byId("answer").scrollIntoView({ block: "nearest" });
  };
  remove.onclick = () => {
    drop(run);
    byId(runs.length ? "save-runs" : "run").focus({ preventScroll: true });
  };
  return make(
    "tr",
    {},
    make("th", { scope: "row" }, show, make("small", {}, `${spelled(games)} games, ${decks}`)),
    make("td", {}, make("b", {}, lead.text), make("small", {}, lead.name)),
    make(
      "td",
      {},
      intervalChart(lead, alike),
      make("small", {}, lead.interval.replace("95% interval ", "")),
    ),
    make("td", {}, remove),
  );
}

function list() {
  byId("kept").hidden = !runs.length;
  byId("runs").replaceChildren(...runs.map(rowFor));
}

byId("save-runs").onclick = () =>
  saveFile("runs.csv", runs[0].figures.csv[0] + runs.map((run) => run.figures.csv[1]).join(""));
list();
showRun(runs[0]);
