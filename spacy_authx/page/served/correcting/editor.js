// The dialog in which one reference is corrected.

import { app } from "../../app.js";
import { confidenceBadge } from "../../parts/confidence.js";
import { button } from "../../parts/controls.js";
import { openDialog } from "../../parts/dialog.js";
import { fill, h, turns } from "../../parts/dom.js";
import { fieldList } from "../../parts/fields.js";
import { inheritance } from "../../parts/printed.js";
import { download } from "../../parts/saving.js";
import { keepingFocus } from "../../shell/focus.js";
import { guarded, report, say } from "../../shell/notice.js";
import { t } from "../../words/words.js";
import { correct, sayDone, takeBack } from "./corrections.js";
import { changeQueue } from "./queue.js";
import { readingList } from "./readings.js";
import { recordTools } from "./record-tools.js";
import { stretchTools } from "./stretch-tools.js";

// After these, there is more to see in the list than in the dialog.
const LAST_ACTIONS = ["accept", "reject", "split"];

export async function openEditor(id) {
  let reference, dialog, drawn;
  const takeTurn = turns();
  const enqueue = changeQueue();

  const handler = (correctionOf, onSaved) => () => {
    const correction = correctionOf();
    stretch.endTapping();
    enqueue(JSON.stringify(correction), reference, async (base) => {
      const change = await correct(base, correction);
      if (LAST_ACTIONS.includes(correction.action)) dialog.close();
      else await drawn;
      if (!dialog.open) return sayDone(correction.action, change, id);
      if (onSaved) keepingFocusUsable(onSaved);
      say(t(`done.${correction.action}`));
    });
  };

  function undo() {
    enqueue("undo", reference, async (base) => {
      await takeBack(base.correction, id);
      await drawn;
      say(t("undone"));
    });
  }

  /** The button that was used may be disabled afterwards. */
  function keepingFocusUsable(change) {
    const focused = document.activeElement;
    keepingFocus(change);
    if (focused.disabled) stretch.text.focus();
  }

  const stretch = stretchTools(handler);
  const whole = recordTools(handler);
  const readings = readingList(id, handler);
  const inherited = h("div");
  const state = h("div.actions");
  const fields = h("div");

  async function draw() {
    const current = app.collection.reference(id);
    if (!current) return dialog?.close();
    if (current === reference) return;
    const isLatest = takeTurn();
    const { record } = (await app.source.references([current])).get(id) ?? {};
    if (!isLatest() || !record) return;
    const isCorrected = current.correction !== reference?.correction;
    reference = current;
    keepingFocusUsable(() => {
      stretch.show(record);
      whole.show(record, reference);
      if (isCorrected) readings.close();
      fill(inherited, inheritance(record));
      fill(fields, fieldList(record));
      fill(
        state,
        confidenceBadge(reference),
        reference.correction > 0 && button(t("undo"), undo, { key: "undo" }),
      );
    });
  }

  await draw();
  const accept = button(
    t("edit.accept"),
    handler(() => whole.pending() || { action: "accept" }),
    { kind: "primary" },
  );
  dialog = openDialog(
    t("edit.title"),
    h("p.remark", t("picker.how")),
    h("div", stretch.text, inherited, stretch.status),
    h("div.columns", stretch.tools, whole.tools),
    h("div.verdict", state, accept),
    readings.element,
    h("section.stack", h("h3", t("edit.fields")), fields),
    button(t("labels.download"), guarded(downloadLabels), { kind: "quiet" }),
  );
  dialog.classList.add("wide", "editor");

  const closing = new AbortController();
  const { signal } = closing;
  function redraw() {
    drawn = draw();
    drawn.catch(report);
  }
  app.collection.addEventListener("change", redraw, { signal });
  document.addEventListener("selectionchange", stretch.takeSelection, { signal });
  dialog.addEventListener("close", () => closing.abort());
}

async function downloadLabels() {
  const file = await app.source.file({ format: "labels" });
  download(file);
  say(t("export.downloaded", { name: file.name }));
}
