// All of a game's text reaches the page as textContent, so it stays text.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {number} number */
export const spelled = (number) => number.toLocaleString("en");

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** An element with nothing to say is hidden. @param {string} id @param {string | undefined} text */
export function say(id, text) {
  Object.assign(byId(id), { textContent: text ?? "", hidden: !text });
}

/** @param {string} id @param {string[]} notes */
export function showNotes(id, notes) {
  byId(id).replaceChildren(
    ...[...new Set(notes)].map((note) => make("p", { className: "note" }, note)),
  );
}

/** @param {string} name @param {string | Uint8Array<ArrayBuffer>} data */
export function saveFile(name, data) {
  // Excel reads a CSV file as UTF-8 only if it starts with this mark.
  const mark =
    typeof data === "string" && name.endsWith(".csv") && /\P{ASCII}/u.test(data) ? "\ufeff" : "";
  const href = URL.createObjectURL(new Blob([mark, data], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The large files come last in the page. */
export const parsed = new Promise((resolve) => {
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", resolve);
  else resolve(null);
});
