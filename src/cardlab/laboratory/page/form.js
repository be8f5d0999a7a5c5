// The left side: the game, its rules and keys, its code, and how the cards are dealt.

import { byId, field, make, saveFile, say } from "lab/dom.js";
import { focusCode, replaceCode, showCode } from "lab/editor.js";
import { listenToOtherTabs, recall, remember } from "lab/memory.js";

const DEALS = ["games", "seed", "method", "shuffles"];
const GROUPS = { "built-in": "Built in", named: "Added to this page", starter: "Write Python" };

/** @type {{ games: Game[], files: Record<string, string> }} */
const { games, files } = JSON.parse(byId("shelf").textContent);
let game = games[0];
let draft = game.start;
let keysShown = "";
let draftKept = "";

/** @returns {Form} */
export function readForm() {
  const deals = Object.fromEntries(DEALS.map((id) => [id, field(id).value]));
  return {
    ...structuredClone(draft),
    ...deals,
    newDeck: field("newDeck").checked,
    needs: game.needs,
  };
}

/** The name is cardlab's to change. @param {Form} form */
export const isAsNow = (form) =>
  JSON.stringify({ ...readForm(), name: form.name }) === JSON.stringify(form);

/** With any files that it needs. @param {Form} form */
export function saveCode({ file, code, needs }) {
  saveFile(file ?? "", code ?? "");
  for (const name of needs)
    saveFile(
      name,
      Uint8Array.from(atob(files[name]), (letter) => letter.charCodeAt(0)),
    );
}

/** Would it get the same odds as the form does now? @param {Form} form */
export function asksTheSame(form) {
  const [one, other] = [form, readForm()].map(({ games, seed, shuffles, newDeck, ...rest }) =>
    JSON.stringify([rest, rest.method && [shuffles, newDeck]]),
  );
  return one === other;
}

/** Keep the form, and tell whoever listens. */
function changed() {
  Object.assign(draft, { deck: field("deck").value, hands: field("hands").value });
  if (JSON.stringify(draft) !== draftKept) remember(`draft ${game.id}`, draft);
  draftKept = JSON.stringify(draft);
  const { file, name, code, keys, deck, hands, needs, ...deals } = readForm();
  remember("deals", deals);
  for (const part of document.querySelectorAll(".real"))
    part.toggleAttribute("hidden", !deals.method);
  const count = field("games").value.trim();
  const isCount = /^[1-9][\d,ekmb]{0,13}$/i.test(count); // cardlab reads it. This is only a label.
  byId("run").textContent = isCount ? `Play ${count} game${count === "1" ? "" : "s"}` : "Play";
  const names = Object.keys(keys).filter((key) => byId(`key-${key}`));
  byId("changed").textContent = names.length ? ` (changed: ${names.join(", ")})` : "";
  byId("settings").dispatchEvent(new Event("edit"));
}

/** @param {Partial<Sheet>} sheet @param {string} [name] The class or function that was found. */
export function showSheet(sheet, name = draft.name) {
  draft.name = name;
  if (sheet.rules) {
    say("question", sheet.question);
    say("summary", sheet.summary);
    byId("rules").replaceChildren(...sheet.rules.map((rule) => make("li", {}, rule)));
    byId("seated").hidden = sheet.players === 1;
  }
  if (sheet.names) {
    byId("choosing").hidden = sheet.names.length < 2;
    byId("name").replaceChildren(
      ...sheet.names.map((each) => new Option(each, each, false, each === name)),
    );
  }
  // A field that is being typed in must not be made anew.
  if (sheet.keys && JSON.stringify(sheet.keys) !== keysShown) {
    keysShown = JSON.stringify(sheet.keys);
    byId("keys").replaceChildren(...sheet.keys.map(fieldFor));
  }
}

/** @param {Key} key */
function inputFor({ usual, options }) {
  if (options.length) return make("select", {}, ...options.map((option) => new Option(option)));
  if (usual.length > 30) return make("textarea", { rows: 4, spellcheck: false });
  return make("input", { placeholder: usual, spellcheck: false, autocapitalize: "none" });
}

/** @param {Key} key */
function fieldFor(key) {
  const [{ name, meaning, usual }, input] = [key, inputFor(key)];
  const id = `key-${name}`;
  input.id = id;
  input.value = draft.keys[name] ?? usual;
  input.setAttribute("aria-describedby", `${id}-mistake ${id}-hint`);
  input.oninput = () => {
    delete draft.keys[name]; // The last to be changed comes last, and is blamed if keys clash.
    if (![usual, ""].includes(input.value.trim())) draft.keys[name] = input.value;
  };
  return make(
    "div",
    { className: `field key ${input.localName}` },
    make("label", { htmlFor: id }, name),
    input,
    make("p", { id: `${id}-hint`, className: "hint" }, meaning),
    make("p", { id: `${id}-mistake`, className: "mistake", role: "alert" }),
  );
}

/** @param {Game} chosen */
const starterFor = (chosen) =>
  games.find((each) => each.group === "starter" && [chosen.base, null].includes(each.base));

/** @param {Game | undefined} chosen @param {Draft["keys"]} keys For a draft that has none. */
function choose(chosen = games[0], keys = {}) {
  game = chosen;
  draft = recall(`draft ${game.id}`) ?? structuredClone(game.start);
  draftKept = JSON.stringify(draft);
  if (!Object.keys(draft.keys).length) draft.keys = { ...keys };
  [field("deck").value, field("hands").value] = [draft.deck ?? "", draft.hands ?? ""];
  remember("game", game.id);
  field("game").value = game.id;
  keysShown = "";
  showSheet({ ...game.sheet, names: [] });
  byId("coding").hidden = draft.code === null;
  say("file", draft.file ?? "");
  say(
    "to-python",
    draft.file ? "" : starterFor(game)?.base ? "Change a rule in Python" : "Write a game in Python",
  );
  if (draft.code !== null) {
    const own = draft;
    showCode(draft.code, (code) => {
      own.code = code;
      changed();
    });
  }
  changed();
}

export function openForm() {
  for (const [group, label] of Object.entries(GROUPS)) {
    const options = games
      .filter((each) => each.group === group)
      .map((each) => new Option(each.label, each.id));
    if (options.length) byId("game").append(make("optgroup", { label }, ...options));
  }
  const deals = recall("deals") ?? {};
  for (const id of DEALS) field(id).value = deals[id] ?? field(id).value;
  field("newDeck").checked = deals.newDeck ?? false;
  game = games.find((each) => each.id === recall("game")) ?? game;
  choose(game);

  byId("game").onchange = () => choose(games.find((each) => each.id === field("game").value));
  listenToOtherTabs((key) => key === `draft ${game.id}` && choose(game));
  byId("settings").oninput = changed;
  byId("name").oninput = () => Object.assign(draft, { name: field("name").value });
  byId("save-code").onclick = () => saveCode(readForm());
  byId("reset-code").onclick = () => {
    if (draft.code !== game.start.code && confirm("Throw away your changes to the code?"))
      replaceCode(game.start.code ?? "");
  };
  byId("reset-keys").onclick = () => {
    draft.keys = { ...game.start.keys };
    byId("keys").replaceChildren(...JSON.parse(keysShown).map(fieldFor));
    changed();
  };
  byId("to-python").onclick = () => {
    const starter = starterFor(game);
    choose(starter, starter?.base ? draft.keys : {});
    scrollTo(0, 0);
    focusCode();
  };
}
