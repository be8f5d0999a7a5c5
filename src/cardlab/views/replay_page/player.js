// The sentence, the controls and the keys.

const byId = (id) => document.getElementById(id);
const game = JSON.parse(byId("game").textContent);

let piles = game.piles.map(() => []);
const steps = game.steps.map(([number, text, changes, marks]) => {
  piles = [...piles];
  for (const [pile, before, start, end, after] of changes) {
    piles[pile] = [...before, ...piles[pile].slice(start, end), ...after];
  }
  return { ...marks, number, text: game.texts[text], piles };
});
const last = steps.length - 1;
const total = steps[last].number;

const table = new CardTable(byId("table"), game, steps);
const graph = new Graph(byId("graph"), game, steps);
const jumps = new Map(); // Each button that jumps, and what finds the index that it goes to.
let current = 0;
let timer = null;

// The tab remembers its step through a reload, unless the file now holds another game.
const memory = [location.pathname, document.title, byId("origin").textContent, total].join("\n");
function remembering(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null; // A notebook's frame has no storage.
  }
}

function tell(step) {
  const [story, sentence] = [byId("story"), byId("sentence")];
  const skipped = step.number - (steps[current - 1]?.number ?? 0) - 1;
  sentence.replaceChildren();
  for (const part of step.text) {
    if (typeof part === "string") sentence.append(part);
    else writeCard(sentence, part);
  }
  if (step.number === game.loopStart) sentence.append(" The loop starts here.");
  byId("skipped").hidden = !skipped;
  byId("skipped").textContent = `${counted(skipped, "step")} left out`;
  byId("outcome").hidden = current < last;
  for (let fit = 1; fit > 0.3; fit *= 0.92) {
    story.style.setProperty("--fit", fit);
    if (story.scrollHeight <= story.clientHeight) break;
  }
}

function go(index) {
  current = Math.max(0, Math.min(last, index));
  const step = steps[current];
  const place = `Step ${figure(step.number)} of ${figure(total)}`;
  table.show(step, current === last);
  graph.show(step);
  tell(step);
  byId("slider").value = step.number;
  byId("slider").setAttribute("aria-valuetext", place);
  byId("place").textContent = place;
  for (const [button, target] of jumps) button.setAttribute("aria-disabled", target() === current);
  remembering((storage) => storage.setItem(memory, current));
  if (current === last) pause();
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
  document.body.style.removeProperty("--move");
}

function play() {
  const delay = Number(byId("speed").value);
  pause();
  byId("play").textContent = "Pause";
  document.body.style.setProperty("--move", `${Math.min(400, delay * 0.8)}ms`);
  timer = setInterval(() => go(current + 1), delay);
}

function playOrPause() {
  if (timer) return pause();
  play();
  go(current === last ? 0 : current + 1);
}

function jump(index) {
  pause();
  go(index);
}

// The index of the kept step that is nearest to this number.
function nearest(number) {
  const distance = (index) => Math.abs(steps[index].number - number);
  return steps.reduce((best, _, index) => (distance(index) < distance(best) ? index : best), 0);
}

// The index of the next event that way, or else the current one. With no name, any event will do.
function eventFrom(way, name) {
  for (let index = current + way; steps[index]; index += way) {
    if (name ? steps[index].event === name : steps[index].event) return index;
  }
  return current;
}

function addJump(text, target) {
  const button = add(byId("extras"), "button", "", text);
  byId("place").before(button);
  jumps.set(button, target);
}

jumps.set(byId("first"), () => 0);
jumps.set(byId("back"), () => Math.max(0, current - 1));
jumps.set(byId("forward"), () => Math.min(last, current + 1));
jumps.set(byId("last"), () => last);
const events = [...new Set(steps.map((step) => step.event).filter(Boolean))];
if (events.length > 3) addJump("Next event", () => eventFrom(1));
else for (const name of events) addJump(`Next ${name}`, () => eventFrom(1, name));
if (game.loopStart) addJump("Loop start", () => steps.findIndex((step) => step.number >= game.loopStart));

for (const [button, target] of jumps) button.onclick = () => jump(target());
byId("play").onclick = playOrPause;
byId("speed").onchange = () => timer && play();
byId("slider").max = total;
byId("slider").oninput = (event) => jump(nearest(Number(event.target.value)));
byId("plot").onclick = (event) => {
  const { left, width } = byId("plot").getBoundingClientRect();
  jump(nearest(1 + ((total - 1) * (event.clientX - left)) / width));
};

// These keys do the same wherever the focus is. Only a control that was just reached with Tab
// keeps Space for itself, as someone who has no mouse expects.
const back = () => jump(current - 1);
const forward = () => jump(current + 1);
const KEYS = {
  " ": playOrPause,
  ArrowLeft: back,
  PageUp: back,
  ArrowRight: forward,
  PageDown: forward,
  Home: () => jump(0),
  End: () => jump(last),
  n: () => jump(eventFrom(1)),
  p: () => jump(eventFrom(-1)),
  Escape: () => parent.postMessage("escape", "*"), // A page that frames this one may close it.
};
const HELP_KEYS = { Escape: () => (byId("help").open = false) }; // The others scroll it.
const SLIDER_KEYS = { ...KEYS, ArrowDown: back, ArrowUp: forward };
let tabbed = false;

function actionOf(event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.altKey || event.ctrlKey || event.metaKey) return null;
  if (byId("help").open) return HELP_KEYS[key];
  if (key === " " && tabbed && event.target.matches("button, select, summary")) return null;
  return (event.target === byId("slider") ? SLIDER_KEYS : KEYS)[key];
}

document.onkeydown = (event) => {
  const action = actionOf(event);
  tabbed = event.key === "Tab" || (tabbed && !action);
  if (!action) return;
  event.preventDefault();
  if (!(event.repeat && action === playOrPause)) action();
};
document.onkeyup = (event) => actionOf(event) && event.preventDefault();
byId("help").ontoggle = () => byId("help").open && byId("help").querySelector("div").focus();
byId("controls").addEventListener("focusin", () => (byId("help").open = false));
document.onpointerdown = (event) => {
  tabbed = false;
  if (!byId("help").contains(event.target)) byId("help").open = false;
};

function redraw() {
  document.body.classList.remove("cramped");
  if (!table.measure()) {
    document.body.classList.add("cramped");
    table.measure();
  }
  go(current);
}

byId("outcome").className = game.verdict;
for (const [name, value] of game.outcome) add(byId("outcome"), "span", "", `${name}: ${value}`).after(" ");
byId("place").style.minWidth = `${7 + 2 * figure(total).length}ch`; // So that nothing shifts.
current = Number(remembering((storage) => storage.getItem(memory)));
new ResizeObserver(redraw).observe(document.querySelector("main")); // A frame may have no size yet.
redraw();
