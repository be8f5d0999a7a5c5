// cardlab's messages, each beside the field that it is about.

import { byId, say, showNotes } from "lab/dom.js";
import { markLine } from "lab/editor.js";

/** All that one job has had to say. */
export class Remarks {
  /** @type {Remark[]} */
  notes = [];
  /** @type {Mistake | undefined} */
  mistake;
  printed = "";
  wasStopped = false;

  /** @param {Reply} reply */
  take(reply) {
    this.notes.push(...(reply.notes ?? []));
    this.wasStopped ||= reply.wasStopped ?? false;
    this.mistake ??= reply.mistake;
    if (this.printed.length < 20_000) this.printed += reply.printed ?? "";
  }

  /** @param {boolean} wasAsked If so, the mistake is brought into view. */
  show(wasAsked) {
    const { mistake, notes } = this;
    for (const old of document.querySelectorAll(".mistake")) old.textContent = "";
    for (const old of document.querySelectorAll("[aria-invalid]")) old.ariaInvalid = null;
    say("printed", this.printed);
    showNotes("cautions", wasAsked ? [] : notes.map((note) => note.text));
    if (mistake) markLine(mistake, "error");
    else
      markLine(
        notes.find((note) => note.line),
        "warning",
      );
    if (!mistake) return;

    const place = byId(`${mistake.field}-mistake`) ?? byId("mistake");
    const input = byId(mistake.field ?? "");
    place.textContent = mistake.text;
    if (input) input.ariaInvalid = "true";
    place.closest("details")?.toggleAttribute("open", true);
    if (!wasAsked) return;
    input?.focus({ preventScroll: true });
    (input?.parentElement ?? place).scrollIntoView({ block: "nearest" });
  }
}
