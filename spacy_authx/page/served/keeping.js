// Says whether the user's work is kept, and warns before it is lost.

import { app } from "../app.js";
import { h } from "../parts/dom.js";
import { t } from "../words/words.js";
import { uploads } from "./adding/uploads.js";
import { request } from "./http.js";

// These hold all that corrections have changed.
const COMPLETE_FORMATS = ["labels", "jsonl"];

let hasUnsavedWork = false;

export function noteWork() {
  hasUnsavedWork = !app.settings.has_index;
}

export function noteExport(format) {
  if (COMPLETE_FORMATS.includes(format)) hasUnsavedWork = false;
}

export function keepingBanner() {
  return !app.settings.has_index && h("p.keeping", t("keeping.nothing"));
}

export function watchLeaving() {
  addEventListener("beforeunload", (event) => {
    if (hasUnsavedWork || uploads.isBusy) event.preventDefault();
  });
  addEventListener("pagehide", ({ persisted }) => {
    if (persisted || app.settings.has_index) return;
    request("DELETE", "page", { keepalive: true }).catch(() => {});
  });
}
