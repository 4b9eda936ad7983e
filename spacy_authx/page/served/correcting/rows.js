// The buttons on a reference's row, and the row of one that is rejected.

import { isChecked } from "../../collection/ranking.js";
import { button } from "../../parts/controls.js";
import { h, newId } from "../../parts/dom.js";
import { guarded } from "../../shell/notice.js";
import { t } from "../../words/words.js";
import { correct, rejectionOf, sayDone, undoButton } from "./corrections.js";
import { openEditor } from "./editor.js";

export function recordActions(reference) {
  const { id, correction } = reference;
  const accept = async () => sayDone("accept", await correct(reference, { action: "accept" }), id);
  return [
    correction > 0 && undoButton(correction, id, { kind: "quiet" }),
    !isChecked(reference) && button(t("accept"), guarded(accept), { kind: "quiet", key: "accept" }),
    button(
      t("correct"),
      guarded(() => openEditor(id)),
      { kind: "quiet", key: "correct" },
    ),
  ];
}

export function rejectedRow(reference) {
  const correction = rejectionOf(reference);
  return correction && rejectedItem(reference, correction);
}

export function rejectedItem({ id, text }, correction) {
  const textId = newId();
  const undo = undoButton(correction, id, { kind: "quiet", "aria-describedby": textId });
  return h(
    "li.record.rejected",
    { "data-key": id, tabindex: -1 },
    h("p.printed", { id: textId, dir: "auto" }, h("s", text)),
    h("div.record-foot", h("p", h("span.badge", t("rejected"))), h("div.actions", undo)),
  );
}
