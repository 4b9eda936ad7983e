// The form for a pasted bibliography, or pasted notes.

import { app } from "../../app.js";
import { labelled, select } from "../../parts/controls.js";
import { h } from "../../parts/dom.js";
import { paperHref } from "../../parts/links.js";
import { guarded, say } from "../../shell/notice.js";
import { go } from "../../shell/route.js";
import { t } from "../../words/words.js";
import { patiently, request } from "../http.js";
import { store } from "./storing.js";

const INPUTS = ["auto", "references", "notes"];

// It outlasts a look at another view.
let draft = "";

export function pasteForm() {
  function oninput() {
    draft = text.value;
  }
  const text = h("textarea", { rows: 8, required: true, spellcheck: "false", oninput }, draft);
  const input = select(INPUTS.map((name) => [name, t(`paste.${name}`)]));

  async function parse() {
    if (!text.value.trim()) return say(t("paste.empty"), { isError: true });
    const json = { text: text.value, input: input.value, name: unusedName() };
    if (new Blob([JSON.stringify(json)]).size > app.settings.max_body_bytes) {
      return say(t("paste.long"), { isError: true });
    }
    say(t("upload.reading"));
    const response = await patiently(
      () => request("POST", "parse", { json }),
      () => say(t("upload.busy")),
    );
    const paper = await store(await response.text());
    draft = "";
    await go(paperHref(paper));
  }

  return h(
    "form.stack",
    { onsubmit: guarded(parse) },
    labelled(t("paste.text"), text),
    h("div.fields", labelled(t("paste.input"), input), h("button.primary", t("paste.submit"))),
  );
}

function unusedName() {
  const used = new Set([...app.collection.papers.values()].map(({ source }) => source));
  for (let n = 1; ; n++) {
    if (!used.has(t("paste.name", { n }))) return t("paste.name", { n });
  }
}
