// Where the user pastes a text, or adds files.

import { app } from "../../app.js";
import { button } from "../../parts/controls.js";
import { h } from "../../parts/dom.js";
import { heading } from "../../views/frame.js";
import { t } from "../../words/words.js";
import { pasteForm } from "./paste.js";
import { progressList } from "./progress.js";
import { maxMegabytes, uploads } from "./uploads.js";

export function addView() {
  const element = h(
    "div",
    heading(t("add.title")),
    h("p.remark", t(app.settings.has_index ? "keeping.index" : "keeping.how")),
    h(
      "div.ways",
      h("section.stack", h("h2", t("files")), dropZone()),
      h("section.stack", h("h2", t("paste")), pasteForm()),
    ),
    progressList(),
  );
  return { element, draw: async () => {} };
}

function dropZone() {
  function onchange() {
    uploads.add([...input.files].map((file) => ({ file, name: file.name })));
    input.value = "";
  }
  // Its own button would speak the browser's language, and not the page's.
  const input = h("input", { type: "file", multiple: true, hidden: true, onchange });
  return h(
    "div.drop-zone",
    h("p.title", t("files.drop")),
    button(t("files.choose"), () => input.click(), { kind: "primary" }),
    input,
    h("p.remark", t("files.kinds", { megabytes: maxMegabytes() })),
  );
}
