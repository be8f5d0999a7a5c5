// One run: its answer first, and then the detail.

import { asFile, histogramChart, settlingChart } from "lab/charts.js";
import { byId, field, make, saveFile, say, showNotes, spelled } from "lab/dom.js";
import { asksTheSame, saveCode } from "lab/form.js";

/** @type {Run | undefined} */
let run;

export const runShown = () => run;

/** For the moment before the first games are in. */
export function showWaiting() {
  showRun(undefined);
  byId("invitation").hidden = byId("figures").hidden = true;
  byId("answer").hidden = byId("progress").hidden = false;
  byId("progress").removeAttribute("value");
  say("about", "Getting the game ready…");
}

/** @param {Run | undefined} shown @param {"playing" | "solving" | "done"} state */
export function showRun(shown, state = "done") {
  const isNew = shown !== run;
  run = shown;
  byId("invitation").hidden = Boolean(run);
  byId("answer").hidden = byId("figures").hidden = !run;
  sayIfEarlier();
  if (!run) return;
  const { figures, exact, form } = run;
  const isPlaying = state === "playing";
  say("about", `${figures.title}: ${figures.decks}, seed ${figures.seed}`);
  Object.assign(byId("progress"), { hidden: !isPlaying, max: figures.goal, value: figures.games });
  say("lead-name", figures.lead.name);
  say("lead", figures.lead.text);
  say("interval", figures.lead.interval);
  byId("facts").replaceChildren(
    ...figures.facts.map(([name, fact]) =>
      make("div", {}, make("dt", {}, name), make("dd", {}, fact)),
    ),
  );
  showNotes("notes", [...run.notes, ...(isPlaying ? [] : figures.notes)]);

  byId("exact").hidden = byId("working").hidden = !exact;
  byId("solve").hidden = state !== "done" || Boolean(exact || run.unsolved);
  say("unsolved", state === "solving" ? "Working out the exact odds…" : exact ? "" : run.unsolved);
  say("exact-name", exact?.name);
  say("exact-value", exact?.text);
  say("method-used", exact?.method);
  say("fraction", exact?.fraction);

  // What can have the focus is made anew only if it has changed.
  const replays = figures.replays.map(([caption, number]) =>
    make(
      "button",
      { type: "button", value: String(number), title: `Replay game ${spelled(number)}` },
      `▶\ufe0e ${caption}`,
    ),
  );
  for (const [place, button] of replays.entries()) {
    const old = byId("replays").children[place];
    if (!old?.isEqualNode(button)) old ? old.replaceWith(button) : byId("replays").append(button);
  }
  for (const old of [...byId("replays").children].slice(replays.length)) old.remove();
  if (isNew)
    byId("measure").replaceChildren(
      ...figures.histograms.map(({ name }, place) => new Option(name, String(place))),
    );
  byId("measure").hidden = figures.histograms.length < 2;
  say("measure-name", figures.histograms.length < 2 ? figures.histograms[0].name : "");
  say("command", figures.command);
  say(
    "save-its-code",
    form.file ? `Save what it needs: ${[form.file, ...form.needs].join(", ")}` : "",
  );
  draw();
}

function sayIfEarlier() {
  byId("earlier").hidden = !run || asksTheSame(run.form);
}

/** @param {Run} run */
function chartsOf(run) {
  const place = Number(field("measure").value);
  /** @type {Record<string, (size: import("lab/charts.js").Size) => Element>} */
  const charts = {
    settling: (size) =>
      run.trail.length ? settlingChart(run, size) : make("p", {}, "There is no estimate."),
    histogram: (size) =>
      histogramChart(run.figures.histograms[place], run.exact?.bars[place] ?? [], size),
  };
  return charts;
}

function draw() {
  if (!run) return;
  say("spread", run.figures.histograms[Number(field("measure").value)].summary);
  for (const [id, chart] of Object.entries(chartsOf(run))) {
    const { clientWidth: width, clientHeight: height } = byId(id);
    if (width < 100) continue; // It is hidden.
    byId(id).replaceChildren(
      chart({ width, height, type: Number.parseFloat(getComputedStyle(byId(id)).fontSize) }),
    );
  }
}

for (const id of ["settling", "histogram"]) {
  new ResizeObserver(draw).observe(byId(id));
  byId(`save-${id}`).onclick = () => {
    if (!run) return;
    const { title, decks, seed, games, lead } = run.figures;
    const lines = [
      `${title}: ${decks}, seed ${seed}`,
      `${lead.name} ${lead.text} in ${spelled(games)} games. ${lead.interval}`,
    ];
    saveFile(`${id}.svg`, asFile(chartsOf(run)[id], lines));
  };
}
byId("settings").addEventListener("edit", sayIfEarlier);
byId("measure").onchange = draw;
byId("save-counts").onclick = () =>
  run && saveFile("histogram.csv", run.figures.histograms[Number(field("measure").value)].csv);
byId("save-its-code").onclick = () => run && saveCode(run.form);
