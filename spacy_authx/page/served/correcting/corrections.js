// Makes a correction, and takes one back.

import { app } from "../../app.js";
import { button } from "../../parts/controls.js";
import { guarded, say } from "../../shell/notice.js";
import { t } from "../../words/words.js";
import { noteWork } from "../keeping.js";
import { write } from "../workspace.js";

/** `reference` is as the user sees it, so that the server can tell if someone else came between. */
export async function correct(reference, correction) {
  const { id, correction: after } = reference;
  const json = { ...correction, after };
  const change = await write("POST", `references/${id}/corrections`, { json }, id);
  noteWork();
  return change;
}

/** The correction that has rejected a reference which is gone, if one has. */
export function rejectionOf({ text, paper }) {
  const known = new Set(paper.rejected.map(([number]) => number));
  const { rejected = [] } = app.collection.papers.get(paper.id) ?? {};
  return rejected.findLast(([number, own]) => own === text && !known.has(number))?.[0];
}

/** `id` is that of the reference that it was made on, if the list shows that. */
export const takeBack = (correction, id) => write("DELETE", `corrections/${correction}`, {}, id);

export function undoButton(correction, id, attributes = {}) {
  async function undo() {
    await takeBack(correction, id);
    say(t("undone"));
  }
  return button(t("undo"), guarded(undo), { key: "undo", ...attributes });
}

export function sayDone(action, change, id) {
  say(t(`done.${action}`), { action: undoButton(change.correction, id) });
}
