// A modal dialog, which exists while it is open.

import { keptFocus } from "../shell/focus.js";
import { closeButton } from "./controls.js";
import { h, newId } from "./dom.js";

export function openDialog(title, ...content) {
  const id = newId();
  const restoreFocus = keptFocus();
  const close = closeButton(() => dialog.close());
  const dialog = h(
    "dialog",
    { "aria-labelledby": id },
    h("div.dialog-head", h("h2", { id, tabindex: -1 }, title), close),
    content,
    h("div.dialog-notice", { role: "status" }),
  );
  dialog.addEventListener("close", () => {
    dialog.remove();
    restoreFocus();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
