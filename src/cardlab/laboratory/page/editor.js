// The Python editor, which is Ace. It is unpacked when it is first shown.

import { byId, make, parsed } from "lab/dom.js";
import { unpack } from "lab/unpack.js";

// These would load more of Ace, which the page does not have.
const NOT_HELD =
  "find replace showSettingsMenu openCommandPalette gotoline goToNextError goToPreviousError".split(
    " ",
  );

/** @type {Promise<import("ace-builds").Ace.Editor> | undefined} */
let opened;
/** @type {number | undefined} */
let marker;

async function open() {
  await parsed;
  document.head.append(make("script", {}, await unpack(byId("editor.js").textContent).text()));
  /** @type {typeof import("ace-builds")} */
  const ace = Reflect.get(window, "ace");
  const editor = ace.edit("code", {
    minLines: 10,
    maxLines: 30,
    showPrintMargin: false,
    showFoldWidgets: false,
    highlightActiveLine: false,
    enableKeyboardAccessibility: true,
    enableMobileMenu: false,
    textInputAriaLabel: "The game's Python",
  });
  for (const command of NOT_HELD) editor.commands.removeCommand(command);
  editor.commands.addCommand({
    name: "play",
    bindKey: { win: "Ctrl-Enter", mac: "Ctrl-Enter|Command-Enter" },
    exec: () => byId("run").click(),
  });
  return editor;
}

/** Each code has its own history to undo. @param {string} code @param {(code: string) => void} onChange */
export async function showCode(code, onChange) {
  opened ??= open();
  const editor = await opened;
  const session = Reflect.get(window, "ace").createEditSession(code, "ace/mode/python");
  session.setOptions({ useWorker: false, wrap: true, tabSize: 4, newLineMode: "unix" });
  session.on("change", () => onChange(session.getValue()));
  editor.setSession(session);
}

/** It can be undone. @param {string} code */
export async function replaceCode(code) {
  (await opened)?.setValue(code, -1);
}

export async function focusCode() {
  (await opened)?.focus();
}

/** @param {Remark | undefined} remark @param {"error" | "warning"} type */
export async function markLine(remark, type) {
  const editor = await opened;
  if (!editor) return;
  const { session } = editor;
  if (marker) session.removeMarker(marker);
  session.clearAnnotations();
  if (!remark?.line) return;
  const row = Math.min(remark.line, session.getLength()) - 1;
  session.setAnnotations([{ row, column: 0, text: remark.text, type }]);
  marker = session.highlightLines(row, row, `marked ${type}`).id;
}
