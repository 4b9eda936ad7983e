// All references. Where there is room, the most cited stand beside them.

import { app } from "../app.js";
import { citedRows, PERSONS, WORKS } from "../parts/cited.js";
import { fill, h } from "../parts/dom.js";
import { troubleLinks } from "../parts/paper-state.js";
import { referenceList } from "../parts/reference-list.js";
import { keepingFocus } from "../shell/focus.js";
import { report } from "../shell/notice.js";
import { hrefOf } from "../shell/route.js";
import { t } from "../words/words.js";
import { heading } from "./frame.js";

const N_MOST_CITED = 6;

export function referencesView() {
  const list = referenceList();
  const trouble = h("div");
  const aside = h("aside", { "aria-label": t("mostCited"), "data-key": "aside" });
  let revision;

  async function drawAside() {
    if (revision === app.collection.revision) return;
    revision = app.collection.revision;
    const sections = await Promise.all([PERSONS, WORKS].map(mostCited));
    keepingFocus(() => fill(aside, sections));
  }

  async function draw(params, change) {
    keepingFocus(() => fill(trouble, troubleLinks()));
    await Promise.all([list.draw(params, change), drawAside().catch(report)]);
  }

  const content = h("div", heading(t("references")), trouble, list.element);
  return { element: h("div.with-aside", content, aside), draw };
}

async function mostCited(kind) {
  const section = `${kind.name}s`;
  const top = kind
    .all()
    .slice(0, N_MOST_CITED)
    .filter((own) => own.references.length);
  if (!top.length) return null;
  return h(
    "section",
    h("h2", t(`mostCited.${section}`)),
    h("ol.rows.compact", await citedRows(kind, top, { isShort: true })),
    h("a", { href: hrefOf(section) }, t(`all.${section}`)),
  );
}
