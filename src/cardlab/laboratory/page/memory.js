// What lasts through a reload. Each thing has a key of its own, since other tabs write too.

import { byId } from "lab/dom.js";

const PREFIX = "cardlab-lab-1 ";

/** @template T @param {(storage: Storage) => T} use */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    byId("forgetful").hidden = false; // It is full, or the browser forbids it.
    return null;
  }
}

/** @param {string} key @returns {any} */
export const recall = (key) =>
  withStorage((storage) => JSON.parse(storage.getItem(PREFIX + key) ?? "null"));

/** @param {string} key @param {unknown} value */
export const remember = (key, value) =>
  withStorage((storage) => storage.setItem(PREFIX + key, JSON.stringify(value)));

/** @param {string} key */
export const forget = (key) => withStorage((storage) => storage.removeItem(PREFIX + key));

/** @param {(key: string) => void} hear What another tab has changed. */
export const listenToOtherTabs = (hear) =>
  addEventListener(
    "storage",
    ({ key }) => key?.startsWith(PREFIX) && hear(key.slice(PREFIX.length)),
  );

/** @param {string} start */
export function recallAll(start) {
  const keys = withStorage(Object.keys) ?? [];
  return keys
    .filter((key) => key.startsWith(PREFIX + start))
    .map((key) => recall(key.slice(PREFIX.length)));
}
